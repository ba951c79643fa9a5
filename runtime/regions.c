/* The list is sorted by root, and then along a Z curve so that neighbours stay together. It doubles
 * as a tree: the middle of each range holds the bounds of that range. */
#include "runtime/regions.h"

#include <stdlib.h>

vx_tensor vxl_tensor_of(vx_reference object)
{
    if (object->type == VX_TYPE_IMAGE)
        return ((vx_image)object)->root->tensor;
    return object->type == VX_TYPE_TENSOR ? (vx_tensor)object : nullptr;
}

vx_reference vxl_root(vx_reference object)
{
    vx_tensor tensor = vxl_tensor_of(object);
    if (tensor)
        return &tensor->root->base;
    return object->type == VX_TYPE_IMAGE ? &((vx_image)object)->root->base : object;
}

/* A root's size may not be inferred yet, so it covers everything. */
static const vx_rectangle_t EVERYTHING = {0, 0, UINT32_MAX, UINT32_MAX};

static vx_rectangle_t image_extent(vx_image image)
{
    return image == image->root ? EVERYTHING
                                : (vx_rectangle_t){image->x, image->y, image->x + image->width,
                                                   image->y + image->height};
}

static bool meet(vx_rectangle_t a, vx_rectangle_t b)
{
    return a.start_x < b.end_x && b.start_x < a.end_x && a.start_y < b.end_y && b.start_y < a.end_y;
}

bool vxl_overlap(vx_reference a, vx_reference b)
{
    if (a == b || vxl_root(a) != vxl_root(b))
        return a == b;
    if (a->type != VX_TYPE_IMAGE || b->type != VX_TYPE_IMAGE ||
        ((vx_image)a)->root != ((vx_image)b)->root)
        return vxl_tensors_overlap(vxl_tensor_of(a), vxl_tensor_of(b));
    return meet(image_extent((vx_image)a), image_extent((vx_image)b));
}

/* Objects that overlap have extents that meet. A tensor's is its last dimension. */
static vx_rectangle_t extent(vx_reference object)
{
    vx_tensor tensor = vxl_tensor_of(object);
    if (!tensor)
        return object->type == VX_TYPE_IMAGE ? image_extent((vx_image)object) : EVERYTHING;
    size_t last = VXL_MAX(tensor->root->dim_count, 1) - 1;
    size_t start = tensor->origin[last], end = start + tensor->dims[last];
    return tensor == tensor->root || end > UINT32_MAX
               ? EVERYTHING
               : (vx_rectangle_t){(uint32_t)start, 0, (uint32_t)end, 1};
}

static uint64_t interleave(uint32_t x, uint32_t y)
{
    uint64_t key = 0;
    for (unsigned shift = 0; x | y; x >>= 1, y >>= 1, shift += 2)
        key |= (uint64_t)((x & 1) | (y & 1) << 1) << shift;
    return key;
}

static int compare_regions(const void *left, const void *right)
{
    const struct vxl_region *a = left, *b = right;
    if (a->root != b->root)
        return (uintptr_t)a->root < (uintptr_t)b->root ? -1 : 1;
    if (a->key != b->key)
        return a->key < b->key ? -1 : 1;
    return a->owner != b->owner ? (a->owner < b->owner ? -1 : 1) : (int)a->member - (int)b->member;
}

static vx_rectangle_t unite(vx_rectangle_t a, vx_rectangle_t b)
{
    return (vx_rectangle_t){VXL_MIN(a.start_x, b.start_x), VXL_MIN(a.start_y, b.start_y),
                            VXL_MAX(a.end_x, b.end_x), VXL_MAX(a.end_y, b.end_y)};
}

static vx_rectangle_t set_bounds(struct vxl_region *regions, size_t low, size_t high)
{
    if (low == high)
        return (vx_rectangle_t){UINT32_MAX, UINT32_MAX, 0, 0};
    size_t middle = (low + high) / 2;
    vx_rectangle_t rest =
        unite(set_bounds(regions, low, middle), set_bounds(regions, middle + 1, high));
    return regions[middle].bounds = unite(regions[middle].bounds, rest);
}

void vxl_index_regions(struct vxl_region *regions, size_t count)
{
    for (struct vxl_region *region = regions; region < regions + count; region++) {
        region->root = vxl_root(region->object);
        region->bounds = extent(region->object);
        region->key = interleave(region->bounds.start_x, region->bounds.start_y);
    }
    qsort(regions, count, sizeof *regions, compare_regions);
    set_bounds(regions, 0, count);
}

struct query {
    const struct vxl_region *regions;
    vx_reference object, root;
    vx_rectangle_t extent;
    size_t from;
};

static const struct vxl_region *search(const struct query *query, size_t low, size_t high)
{
    while (low < high && query->from < high) {
        size_t middle = (low + high) / 2;
        const struct vxl_region *region = &query->regions[middle];
        if (!meet(region->bounds, query->extent))
            return nullptr;
        if ((uintptr_t)query->root < (uintptr_t)region->root) {
            high = middle;
            continue;
        }
        if (query->root == region->root && middle >= query->from) {
            const struct vxl_region *earlier = search(query, low, middle);
            if (earlier || vxl_overlap(region->object, query->object))
                return earlier ? earlier : region;
        }
        low = middle + 1;
    }
    return nullptr;
}

const struct vxl_region *vxl_next_overlap(const struct vxl_region *regions, size_t count,
                                          vx_reference object, size_t *position)
{
    const struct query query = {regions, object, vxl_root(object), extent(object), *position};
    const struct vxl_region *found = search(&query, 0, count);
    *position = found ? (size_t)(found - regions) + 1 : count;
    return found;
}

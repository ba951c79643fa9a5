/* Valid regions: the pixels that depend on no undefined one. */
#include <stdlib.h>
#include <string.h>

#include "runtime/plan.h"

struct span {
    int64_t start, end;
};

static const struct span EVERYTHING = {0, VXL_MAX_DIMENSION};

static struct span intersect(struct span a, struct span b)
{
    return (struct span){VXL_MAX(a.start, b.start), VXL_MIN(a.end, b.end)};
}

/* A defined border makes up for pixels beyond the image, but not for invalid ones inside it. */
static struct span shrink(struct span valid, uint32_t size, int radius, bool undefined)
{
    return (struct span){valid.start + (undefined || valid.start > 0 ? radius : 0),
                         valid.end - (undefined || valid.end < size ? radius : 0)};
}

static vx_rectangle_t clip(vx_image image, struct span x, struct span y)
{
    x = intersect(x, (struct span){0, image->width});
    y = intersect(y, (struct span){0, image->height});
    return x.start < x.end && y.start < y.end
               ? (vx_rectangle_t){(uint32_t)x.start, (uint32_t)y.start, (uint32_t)x.end,
                                  (uint32_t)y.end}
               : (vx_rectangle_t){};
}

static struct span columns_of(vx_image image, int64_t origin)
{
    return (struct span){image->valid.start_x - origin, image->valid.end_x - origin};
}

static struct span rows_of(vx_image image, int64_t origin)
{
    return (struct span){image->valid.start_y - origin, image->valid.end_y - origin};
}

static bool contains(vx_image outer, vx_image inner)
{
    return outer->root == inner->root && outer->x <= inner->x && outer->y <= inner->y &&
           inner->x + inner->width <= outer->x + outer->width &&
           inner->y + inner->height <= outer->y + outer->height;
}

static bool is_read_roi(const struct vxl_use *use)
{
    return use->intent == VXL_READ && use->object->type == VX_TYPE_IMAGE &&
           use->object != use->value->root;
}

static void find_writers(const struct vxl_step *step, const struct vxl_plan *plan,
                         const struct vxl_region *writes, size_t count)
{
    size_t earlier = (size_t)(step->uses - plan->uses);
    for (struct vxl_use *use = step->uses; use < step->uses + step->use_count; use++) {
        if (!is_read_roi(use))
            continue;
        const struct vxl_region *write;
        for (size_t position = 0;
             !use->writer && (write = vxl_next_overlap(writes, count, use->object, &position));)
            use->writer = write->owner < earlier ? &plan->uses[write->owner] : nullptr;
    }
}

vx_status vxl_plan_regions(struct vxl_plan *plan)
{
    struct vxl_region *writes = calloc(plan->use_count + 1, sizeof *writes);
    if (!writes)
        return vxl_plan_out_of_memory();
    size_t count = 0;
    for (unsigned i = 0; i < plan->use_count; i++)
        if (plan->uses[i].intent != VXL_READ && plan->uses[i].value->aliased)
            writes[count++] = (struct vxl_region){plan->uses[i].object, i};
    vxl_index_regions(writes, count);
    for (unsigned i = 0; i < plan->step_count; i++)
        find_writers(&plan->steps[i], plan, writes, count);
    free(writes);
    return VX_SUCCESS;
}

/* Frames that only read the ROI may do this at once, so it stores only a change. */
static void inherit(vx_image roi, vx_image outer)
{
    struct span x = EVERYTHING, y = EVERYTHING;
    if (outer->base.type == VX_TYPE_IMAGE && contains(outer, roi)) {
        x = columns_of(outer, roi->x - outer->x);
        y = rows_of(outer, roi->y - outer->y);
    }
    const vx_rectangle_t valid = clip(roi, x, y);
    if (memcmp(&valid, &roi->valid, sizeof valid) != 0)
        roi->valid = valid;
}

/* An ROI takes its region from the output that it lies in, and is all valid if it only overlaps
 * one. Outputs are disjoint, so any that overlaps it decides. Otherwise it keeps its own, unless it
 * follows a delay, whose slots each have theirs. */
void vxl_inherit_valid(const struct vxl_step *step)
{
    for (const struct vxl_use *use = step->uses; use < step->uses + step->use_count; use++) {
        vx_image roi = (vx_image)use->object;
        if (use->writer)
            inherit(roi, (vx_image)use->writer->object);
        else if (use->value->aliased && is_read_roi(use) && vxl_delay_of(use->object))
            inherit(roi, roi->root);
    }
}

/* The standard resets a parent's region when a node writes to an ROI that is only part of it. */
static void set_output(vx_image output, struct span x, struct span y)
{
    bool is_whole = contains(output, output->root);
    output->root->valid = clip(output->root, is_whole ? x : EVERYTHING, is_whole ? y : EVERYTHING);
    output->valid = clip(output, x, y);
}

void vxl_set_output_region(vx_image output, vx_rectangle_t region)
{
    region.end_x = VXL_MIN(region.end_x, output->width);
    region.end_y = VXL_MIN(region.end_y, output->height);
    if (region.start_x >= region.end_x || region.start_y >= region.end_y)
        region = (vx_rectangle_t){};
    for (unsigned plane = 0; plane < vxl_count_leaves(&output->base); plane++) {
        const vx_rectangle_t part = vxl_plane_rectangle(output, plane, region);
        set_output(vxl_plane(output, plane), (struct span){part.start_x, part.end_x},
                   (struct span){part.start_y, part.end_y});
    }
}

void vxl_update_valid(const struct vxl_stage *stage)
{
    struct span x = EVERYTHING, y = EVERYTHING;
    bool undefined = stage->node->border.mode == VX_BORDER_UNDEFINED;
    for (int port = 0; port < VXL_PORTS; port++) {
        vx_image image = vxl_input(stage, port);
        if (!image || image->base.type != VX_TYPE_IMAGE)
            continue;
        if (stage->access == VXL_ACCESS_RESAMPLE)
            continue;
        int radius_x = stage->keeps_valid ? 0 : stage->radius_x;
        int radius_y = stage->keeps_valid ? 0 : stage->radius_y;
        x = intersect(x, shrink(columns_of(image, 0), image->width, radius_x, undefined));
        y = intersect(y, shrink(rows_of(image, 0), image->height, radius_y, undefined));
    }
    if (stage->valid) {
        vx_rectangle_t valid = stage->valid(stage);
        x = (struct span){valid.start_x, valid.end_x};
        y = (struct span){valid.start_y, valid.end_y};
    }
    for (int port = 0; port < VXL_PORTS && !stage->updates; port++)
        if (stage->out[port] && stage->out[port]->type == VX_TYPE_IMAGE)
            set_output(vxl_output(stage, port), x, y);
}

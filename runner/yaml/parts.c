/* Where each ROI, channel and element lies in the object that owns its memory, and which of the
 * parts that nodes write it overlaps. */
#include <stdint.h>
#include <stdlib.h>

#include "runner/yaml/model.h"

static vx_uint32 add_saturated(vx_uint32 a, vx_uint32 b)
{
    return a > UINT32_MAX - b ? UINT32_MAX : a + b;
}

static bool place_part(struct vxy_data *data)
{
    const struct vxy_data *from = data->from;
    memcpy(data->steps, from->steps, sizeof data->steps);
    data->depth = from->depth;
    data->area = from->area;
    data->is_chroma = from->is_chroma || (data->part == VXY_CHANNEL && data->index != VX_CHANNEL_Y);
    if (data->part == VXY_ROI && !data->is_chroma) {
        vx_uint32 x = from->area.start_x;
        vx_uint32 y = from->area.start_y;
        data->area = (vx_rectangle_t){
            add_saturated(x, data->roi.start_x), add_saturated(y, data->roi.start_y),
            add_saturated(x, data->roi.end_x), add_saturated(y, data->roi.end_y)};
    } else if (data->part == VXY_CHANNEL || data->part == VXY_ELEMENT) {
        if (data->depth == VXY_MAX_STEPS)
            return VXY_FAIL_AT(data->key, "'%s' has no elements or channels", from->port.name);
        data->steps[data->depth++] = data->index;
    }
    data->root = from->root;
    data->next_relative = data->root->next_relative;
    data->root->next_relative = data;
    return true;
}

static bool report_long_chain(const struct vxy_data *data)
{
    return VXY_FAIL_AT(data->key,
                       "'%s' is in a chain of like, from and of that is over the limit of %d links",
                       data->port.name, VXY_MAX_LINKS);
}

/* The search has followed that many links to get here. */
static bool place(struct vxy_data *data, unsigned followed)
{
    struct vxy_data *model = vxy_model_of(data);
    if (!model || data->visit == VXY_DONE)
        return true;
    if (data->visit == VXY_OPEN)
        return VXY_FAIL_AT(data->key, "a cycle: '%s' is declared in terms of itself",
                           data->port.name);
    if (followed == VXY_MAX_LINKS)
        return report_long_chain(data);
    data->visit = VXY_OPEN;
    if (!place(model, followed + 1))
        return false;
    data->visit = VXY_DONE;
    data->links = model->links + 1;
    if (data->links > VXY_MAX_LINKS)
        return report_long_chain(data);
    if (data->part == VXY_CHANNEL) {
        data->port.formats[data->port.format_count++] = VX_DF_IMAGE_U8;
    } else if (data->has_model_format || data->from) {
        memcpy(data->port.formats, model->port.formats, sizeof data->port.formats);
        data->port.format_count = model->port.format_count;
    }
    return !data->from || place_part(data);
}

bool vxy_place_data(struct vxy_data *data)
{
    return place(data, 0);
}

enum {
    AXES = VXY_MAX_STEPS + 2
};

/* A part as a range of each step, of rows and of columns. It spans the steps that it does not take.
 */
struct box {
    int64_t start[AXES], end[AXES];
};

static struct box box_of(const struct vxy_data *data)
{
    const vx_rectangle_t *area = &data->area;
    struct box box = {{[VXY_MAX_STEPS] = area->start_y, area->start_x},
                      {[VXY_MAX_STEPS] = area->end_y, area->end_x}};
    for (int i = 0; i < VXY_MAX_STEPS; i++) {
        box.start[i] = i < data->depth ? data->steps[i] : INT64_MIN;
        box.end[i] = i < data->depth ? data->steps[i] + 1 : INT64_MAX;
    }
    return box;
}

static bool overlap(const struct box *a, const struct box *b)
{
    for (int i = 0; i < AXES; i++) {
        if (a->start[i] >= b->end[i] || b->start[i] >= a->end[i])
            return false;
    }
    return true;
}

/* A root's writes are sorted by where they start, and searched as a tree: the middle one of each
 * run has the bounds of that run, whose two sides are its branches. */
struct vxy_write {
    const struct vxy_data *data;
    struct box own, bounds;
};

static int compare_writes(const void *a, const void *b)
{
    const int64_t *first = ((const struct vxy_write *)a)->own.start;
    const int64_t *second = ((const struct vxy_write *)b)->own.start;
    int i = 0;
    while (i + 1 < AXES && first[i] == second[i])
        i++;
    return (first[i] > second[i]) - (first[i] < second[i]);
}

static void include(struct box *bounds, const struct box *box)
{
    for (int i = 0; box && i < AXES; i++) {
        bounds->start[i] = box->start[i] < bounds->start[i] ? box->start[i] : bounds->start[i];
        bounds->end[i] = box->end[i] > bounds->end[i] ? box->end[i] : bounds->end[i];
    }
}

static const struct box *find_bounds(struct vxy_write *writes, size_t first, size_t end)
{
    if (first == end)
        return nullptr;
    size_t middle = (first + end) / 2;
    struct box *bounds = &writes[middle].bounds;
    *bounds = writes[middle].own;
    include(bounds, find_bounds(writes, first, middle));
    include(bounds, find_bounds(writes, middle + 1, end));
    return bounds;
}

static bool index_root(struct vxy_pool *pool, struct vxy_data *root)
{
    size_t count = 0;
    for (const struct vxy_data *part = root; part; part = part->next_relative)
        count += part->writer != nullptr;
    root->writes = vxy_allocate(pool, count, sizeof *root->writes);
    if (!root->writes)
        return false;
    for (const struct vxy_data *part = root; part; part = part->next_relative) {
        if (part->writer)
            root->writes[root->write_count++] = (struct vxy_write){part, box_of(part)};
    }
    qsort(root->writes, count, sizeof *root->writes, compare_writes);
    find_bounds(root->writes, 0, count);
    return true;
}

bool vxy_index_writes(vxl_graph_file file)
{
    bool ok = true;
    for (size_t i = 0; ok && i < file->data_count; i++)
        ok = file->data[i]->root != file->data[i] || index_root(&file->pool, file->data[i]);
    return ok;
}

static const struct vxy_data *search(const struct vxy_write *writes, size_t first, size_t end,
                                     const struct box *box, size_t *cursor)
{
    size_t middle = (first + end) / 2;
    if (first == end || end <= *cursor || !overlap(&writes[middle].bounds, box))
        return nullptr;
    const struct vxy_data *found = search(writes, first, middle, box, cursor);
    if (found)
        return found;
    if (middle < *cursor || !overlap(&writes[middle].own, box))
        return search(writes, middle + 1, end, box, cursor);
    *cursor = middle + 1;
    return writes[middle].data;
}

const struct vxy_data *vxy_next_written(const struct vxy_data *data, size_t *cursor)
{
    const struct box box = box_of(data);
    return search(data->root->writes, 0, data->root->write_count, &box, cursor);
}

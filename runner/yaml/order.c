/* Sorts the nodes so that each comes after the writers of the memory that it reads, and after the
 * nodes that decide what its objects are like. */
#include <stdint.h>

#include "runner/yaml/model.h"

/* The data that the search has come through, latest first. */
struct trail {
    const struct vxy_data *data;
    const struct vxy_value *at;
    const struct vxy_node *node; /* the writer that it went on to, if any */
    bool is_model;               /* only its description is wanted */
    const struct trail *previous;
};

struct sorter {
    vxl_graph_file file;
    size_t sorted;
};

static bool overlap(const struct vxy_data *a, const struct vxy_data *b)
{
    for (int i = 0; i < a->depth && i < b->depth; i++) {
        if (a->steps[i] != b->steps[i])
            return false;
    }
    return a->area.start_x < b->area.end_x && b->area.start_x < a->area.end_x &&
           a->area.start_y < b->area.end_y && b->area.start_y < a->area.end_y;
}

/* In this run, or in an earlier one. */
static bool feeds(const struct vxy_data *written, const struct vxy_data *read)
{
    return written->writer && (read->root->port.type == VX_TYPE_DELAY || overlap(written, read));
}

static struct vxy_data *model_of(const struct vxy_data *data)
{
    return data->from ? data->from : data->like ? data->like : data->of;
}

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

bool vxy_place_data(struct vxy_data *data)
{
    struct vxy_data *model = model_of(data);
    if (!model || data->visit == VXY_DONE)
        return true;
    if (data->visit == VXY_OPEN)
        return VXY_FAIL_AT(data->key, "a cycle: '%s' is declared in terms of itself",
                           data->port.name);
    data->visit = VXY_OPEN;
    if (!vxy_place_data(model))
        return false;
    data->visit = VXY_DONE;
    if (data->part == VXY_CHANNEL) {
        data->port.formats[data->port.format_count++] = VX_DF_IMAGE_U8;
    } else if (data->has_model_format || data->from) {
        memcpy(data->port.formats, model->port.formats, sizeof data->port.formats);
        data->port.format_count = model->port.format_count;
    }
    return !data->from || place_part(data);
}

static bool check_writer(const struct vxy_data *data)
{
    if (data->root->is_input)
        return VXY_FAIL_AT(data->written_at, "'%s' is an input, so no node may write it",
                           data->root->port.name);
    for (const struct vxy_data *other = data->root; other; other = other->next_relative) {
        if (other != data && other->writer && other->writer <= data->writer && overlap(data, other))
            return VXY_FAIL_AT(data->written_at,
                               "'%s' has a second writer here: it overlaps '%s', which is written "
                               "on line %u",
                               data->port.name, other->port.name, other->written_at->place.line);
    }
    return true;
}

static bool check_written(const struct vxy_data *data, const struct vxy_value *at)
{
    if (data->root->is_input || data->root->port.has_value)
        return true;
    for (const struct vxy_data *other = data->root; other; other = other->next_relative) {
        if (feeds(other, data))
            return true;
    }
    return VXY_FAIL_AT(at, "'%s' is declared on line %u, but it has no value and no node writes it",
                       data->port.name, (data->declaration ? data : data->root)->key->place.line);
}

static bool report_cycle(const struct trail *trail)
{
    const struct vxy_data *open = trail->is_model ? trail->data : nullptr;
    vxy_set_error("a cycle: %s", trail->data->port.name);
    for (const struct trail *step = trail->previous; step && step->node != trail->node;
         step = step->previous) {
        vxy_set_error("%s -> %s", vxy_error_text(), step->data->port.name);
        open = step->is_model ? step->data : open;
    }
    if (open)
        return VXY_FAIL_AT(trail->at,
                           "a cycle: what '%s' is like follows from itself; declare it in full "
                           "under data, with its size and format, or its item, capacity or shape",
                           open->port.name);
    return VXY_FAIL_AT(trail->at, "%s -> %s", vxy_error_text(), trail->data->port.name);
}

static bool visit_node(struct sorter *sorter, struct vxy_node *node, const struct trail *trail);

static bool visit_writer(struct sorter *sorter, struct trail trail)
{
    struct vxy_node *writer = trail.data->writer;
    trail.node = writer;
    if (!writer)
        return true;
    return writer->visit == VXY_OPEN ? report_cycle(&trail) : visit_node(sorter, writer, &trail);
}

bool vxy_is_complete(const struct vxy_data *data)
{
    bool has_item = data->layout.item || (data->param && data->param->item_type);
    if (data->from)
        return true;
    switch (data->port.type) {
    case VX_TYPE_PYRAMID:
    case VX_TYPE_IMAGE:
        return data->port.format_count && (data->port.width || data->like) &&
               (data->count || data->port.type == VX_TYPE_IMAGE);
    case VX_TYPE_OBJECT_ARRAY:
        return data->count && (!data->of->owner || vxy_is_complete(data->of));
    case VX_TYPE_SCALAR:
        return has_item;
    case VX_TYPE_ARRAY:
        return has_item && data->count;
    case VX_TYPE_TENSOR:
        return has_item && data->layout.rank;
    default:
        return data->declaration != nullptr;
    }
}

/* Visits the nodes that complete the data that this is declared by. */
static bool visit_models(struct sorter *sorter, struct vxy_data *data, const struct vxy_value *at,
                         const struct trail *trail)
{
    struct vxy_data *model = model_of(data);
    if (!model || data->has_sorted_models)
        return true;
    if ((!vxy_is_complete(model) &&
         !visit_writer(sorter, (struct trail){model, at, .is_model = true, .previous = trail})) ||
        !visit_models(sorter, model, at, trail))
        return false;
    data->has_sorted_models = true;
    return true;
}

static bool visit_node(struct sorter *sorter, struct vxy_node *node, const struct trail *trail)
{
    if (node->visit == VXY_DONE)
        return true;
    node->visit = VXY_OPEN;
    VXY_EACH_ARGUMENT (argument, node) {
        struct vxy_data *data = argument->data;
        const struct vxy_value *at = argument->key;
        if (vxy_reads(argument) && !check_written(data, at))
            return false;
        for (const struct vxy_data *other = vxy_reads(argument) ? data->root : nullptr; other;
             other = other->next_relative) {
            if (overlap(data, other) &&
                !visit_writer(sorter, (struct trail){other, at, .previous = trail}))
                return false;
        }
        if (data && !visit_models(sorter, data, at, trail))
            return false;
    }
    node->visit = VXY_DONE;
    sorter->file->order[sorter->sorted++] = node;
    return true;
}

bool vxy_sort_nodes(vxl_graph_file file)
{
    struct sorter sorter = {file};
    bool ok = true;
    for (size_t i = 0; ok && i < file->data_count; i++)
        ok = !file->data[i]->writer || check_writer(file->data[i]);
    for (size_t i = 0; ok && i < file->node_count; i++)
        ok = visit_node(&sorter, &file->nodes[i], nullptr);
    for (size_t i = 0; ok && i < file->output_count; i++)
        ok = check_written(file->outputs[i], file->outputs[i]->key);
    return ok;
}

static void need_writers(const struct vxy_data *data)
{
    for (const struct vxy_data *other = data->root; other; other = other->next_relative) {
        if (!feeds(other, data) || other->writer->built.is_needed)
            continue;
        other->writer->built.is_needed = true;
        VXY_EACH_ARGUMENT (argument, other->writer) {
            if (vxy_reads(argument))
                need_writers(argument->data);
        }
    }
}

void vxy_mark_needed(vxl_graph_file file)
{
    for (size_t i = 0; i < file->output_count; i++) {
        if (file->outputs[i]->built.is_wanted)
            need_writers(file->outputs[i]);
    }
}

/* Sorts the nodes so that each comes after the writers of the pixels that it reads, and after the
 * nodes that decide the sizes of its images. */
#include <stdint.h>
#include <string.h>

#include "runner/yaml/model.h"

/* The data that the search has come through, latest first. */
struct trail {
    const struct vxy_data *data;
    const struct vxy_value *at;
    const struct vxy_node *node; /* the writer that it went on to, if any */
    const struct trail *previous;
};

struct sorter {
    vxl_graph_file file;
    size_t sorted;
};

static bool overlap(const struct vxy_data *a, const struct vxy_data *b)
{
    return a->area.start_x < b->area.end_x && b->area.start_x < a->area.end_x &&
           a->area.start_y < b->area.end_y && b->area.start_y < a->area.end_y;
}

static bool reads(const struct vxy_node *node, vx_uint32 index)
{
    return node->arguments[index].data && vxlGetOpParam(node->op, index)->direction == VX_INPUT;
}

static vx_uint32 add_saturated(vx_uint32 a, vx_uint32 b)
{
    return a > UINT32_MAX - b ? UINT32_MAX : a + b;
}

/* Follows like and from, hands formats on, and puts each ROI in its root's list. */
static bool place(struct vxy_data *data)
{
    struct vxy_data *model = data->from ? data->from : data->like;
    if (!model || data->visit == VXY_DONE)
        return true;
    if (data->visit == VXY_OPEN)
        return VXY_FAIL_AT(data->key, "a cycle: '%s' is declared in terms of itself",
                           data->port.name);
    data->visit = VXY_OPEN;
    if (!place(model))
        return false;
    data->visit = VXY_DONE;
    if (data->has_model_format) {
        memcpy(data->port.formats, model->root->port.formats, sizeof data->port.formats);
        data->port.format_count = model->root->port.format_count;
    }
    if (data->from) {
        vx_uint32 x = model->area.start_x;
        vx_uint32 y = model->area.start_y;
        data->area = (vx_rectangle_t){
            add_saturated(x, data->roi.start_x), add_saturated(y, data->roi.start_y),
            add_saturated(x, data->roi.end_x), add_saturated(y, data->roi.end_y)};
        data->root = model->root;
        data->next_relative = data->root->next_relative;
        data->root->next_relative = data;
    }
    return true;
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
        if (other->writer && overlap(data, other))
            return true;
    }
    return VXY_FAIL_AT(at, "'%s' is declared on line %u, but it has no value and no node writes it",
                       data->port.name, data->key->place.line);
}

static bool report_cycle(const struct trail *trail)
{
    vxy_set_error("a cycle: %s", trail->data->port.name);
    for (const struct trail *step = trail->previous; step && step->node != trail->node;
         step = step->previous)
        vxy_set_error("%s -> %s", vxy_error_text(), step->data->port.name);
    return VXY_FAIL_AT(trail->at, "%s -> %s", vxy_error_text(), trail->data->port.name);
}

static bool visit_node(struct sorter *sorter, struct vxy_node *node, const struct trail *trail);

static bool visit_writer(struct sorter *sorter, const struct vxy_data *data,
                         const struct vxy_value *at, const struct trail *previous)
{
    struct trail trail = {data, at, data->writer, previous};
    if (!data->writer)
        return true;
    return data->writer->visit == VXY_OPEN ? report_cycle(&trail)
                                           : visit_node(sorter, data->writer, &trail);
}

/* Visits the nodes that decide the size and format of the images that data is declared by. */
static bool visit_models(struct sorter *sorter, const struct vxy_data *data,
                         const struct vxy_value *at, const struct trail *trail)
{
    while ((data = data->from ? data->from : data->like)) {
        bool is_complete =
            data->from || (data->port.format_count && (data->port.width || data->like));
        if (!is_complete && !visit_writer(sorter, data, at, trail))
            return false;
    }
    return true;
}

static bool visit_node(struct sorter *sorter, struct vxy_node *node, const struct trail *trail)
{
    if (node->visit == VXY_DONE)
        return true;
    node->visit = VXY_OPEN;
    for (vx_uint32 i = 0; i < node->op->param_count; i++) {
        const struct vxy_data *data = node->arguments[i].data;
        const struct vxy_value *at = node->arguments[i].key;
        if (data && !visit_models(sorter, data, at, trail))
            return false;
        if (!data || !reads(node, i))
            continue;
        if (!check_written(data, at))
            return false;
        for (const struct vxy_data *other = data->root; other; other = other->next_relative) {
            if (overlap(data, other) && !visit_writer(sorter, other, at, trail))
                return false;
        }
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
        ok = place(file->data[i]);
    for (size_t i = 0; ok && i < file->data_count; i++)
        ok = !file->data[i]->writer || check_writer(file->data[i]);
    for (size_t i = 0; ok && i < file->node_count; i++)
        ok = visit_node(&sorter, &file->nodes[i], NULL);
    for (size_t i = 0; ok && i < file->output_count; i++)
        ok = check_written(file->outputs[i], file->outputs[i]->key);
    return ok;
}

static void need_writers(const struct vxy_data *data)
{
    for (const struct vxy_data *other = data->root; other; other = other->next_relative) {
        if (other->writer && overlap(data, other))
            other->writer->built.is_needed = true;
    }
}

void vxy_mark_needed(vxl_graph_file file)
{
    for (size_t i = 0; i < file->output_count; i++) {
        if (file->outputs[i]->built.is_wanted)
            need_writers(file->outputs[i]);
    }
    for (size_t i = file->node_count; i-- > 0;) {
        const struct vxy_node *node = file->order[i];
        for (vx_uint32 p = 0; node->built.is_needed && p < node->op->param_count; p++) {
            if (reads(node, p))
                need_writers(node->arguments[p].data);
        }
    }
}

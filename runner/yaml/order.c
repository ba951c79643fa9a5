/* Sorts the nodes so that each comes after the writers of the memory that it reads, and after the
 * nodes that decide what its objects are like. Nothing here recurses along a chain of nodes, which
 * may be longer than a stack allows. */
#include <stdlib.h>

#include "runner/yaml/model.h"

enum {
    MOST_NAMED = 32 /* data of a cycle, in a message */
};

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

/* The memory whose writers give the data its value, in this run or in an earlier one. */
static struct vxy_data *fed_by(struct vxy_data *data)
{
    return data->root->port.type == VX_TYPE_DELAY ? data->root : data;
}

static bool check_writer(const struct vxy_data *data)
{
    if (data->root->is_input)
        return VXY_FAIL_AT(data->written_at, "'%s' is an input, so no node may write it",
                           data->root->port.name);
    const struct vxy_data *other;
    for (size_t cursor = 0; (other = vxy_next_written(data, &cursor));) {
        const struct vxy_data *first = other->writer <= data->writer ? other : data;
        const struct vxy_data *second = first == other ? data : other;
        if (other != data)
            return VXY_FAIL_AT(second->written_at,
                               "'%s' has a second writer here: it overlaps '%s', which is written "
                               "on line %u",
                               second->port.name, first->port.name, first->written_at->place.line);
    }
    return true;
}

static bool check_written(struct vxy_data *data, const struct vxy_value *at)
{
    return data->root->is_input || data->root->port.has_value ||
           vxy_next_written(fed_by(data), &(size_t){}) ||
           VXY_FAIL_AT(at, "'%s' is declared on line %u, but it has no value and no node writes it",
                       data->port.name, (data->declaration ? data : data->root)->key->place.line);
}

/* A node on the search's path, and how far it has come. */
struct step {
    struct vxy_node *node;
    size_t argument;
    size_t cursor;                 /* among the writes that the argument overlaps */
    const struct vxy_data *model;  /* the latest in the argument's chain, once those are done */
    const struct vxy_data *awaits; /* whose writer the search has gone on to */
};

/* The next data whose writer must come before the step's argument, or NULL. */
static const struct vxy_data *next_for_argument(struct step *step)
{
    const struct vxy_argument *argument = &step->node->arguments[step->argument];
    struct vxy_data *data = argument->data;
    if (vxy_reads(argument) && !data->has_sorted_writers) {
        const struct vxy_data *written = vxy_next_written(data, &step->cursor);
        if (written)
            return written;
        data->has_sorted_writers = true;
    }
    while (data && (step->model = vxy_model_of(step->model ? step->model : data))) {
        if (step->model->writer && !vxy_is_complete(step->model))
            return step->model;
    }
    return nullptr;
}

static const struct vxy_data *next_awaited(struct step *step)
{
    for (; step->argument < step->node->argument_count; step->argument++, step->cursor = 0) {
        step->awaits = next_for_argument(step);
        if (step->awaits)
            return step->awaits;
    }
    return nullptr;
}

static bool report_cycle(const struct step *last)
{
    const struct vxy_value *at = last->node->arguments[last->argument].key;
    const struct vxy_data *open = nullptr;
    vxy_set_error("a cycle:");
    for (const struct step *step = last;; step--) {
        if (last - step <= MOST_NAMED)
            vxy_set_error("%s %s ->", vxy_error_text(),
                          last - step < MOST_NAMED ? step->awaits->port.name : "...");
        open = step->model ? step->model : open;
        if (step->node == last->awaits->writer)
            break;
    }
    if (open)
        return VXY_FAIL_AT(at,
                           "a cycle: what '%s' is like follows from itself; declare it in full "
                           "under data, with its size and format, or its item, capacity or shape",
                           open->port.name);
    return VXY_FAIL_AT(at, "%s %s", vxy_error_text(), last->awaits->port.name);
}

static bool enter(struct step *step, struct vxy_node *node)
{
    *step = (struct step){node};
    node->visit = VXY_OPEN;
    VXY_EACH_ARGUMENT (argument, node) {
        if (vxy_reads(argument) && !check_written(argument->data, argument->key))
            return false;
    }
    return true;
}

/* Appends the node to the order, after all that it depends on. */
static bool visit(struct vxy_node *node, struct step *path, struct vxy_node ***order)
{
    size_t length = 1;
    bool ok = enter(path, node);
    while (ok && length > 0) {
        struct step *step = &path[length - 1];
        const struct vxy_data *awaited = next_awaited(step);
        if (!awaited) {
            step->node->visit = VXY_DONE;
            *(*order)++ = step->node;
            length--;
        } else if (awaited->writer->visit == VXY_OPEN) {
            ok = report_cycle(step);
        } else if (awaited->writer->visit == VXY_UNSEEN) {
            ok = enter(&path[length++], awaited->writer);
        }
    }
    return ok;
}

bool vxy_sort_nodes(vxl_graph_file file)
{
    struct step *path = calloc(file->node_count + 1, sizeof *path);
    struct vxy_node **order = file->order;
    bool ok = vxy_allocated(path);
    for (size_t i = 0; ok && i < file->data_count; i++)
        ok = !file->data[i]->writer || check_writer(file->data[i]);
    for (size_t i = 0; ok && i < file->node_count; i++)
        ok = file->nodes[i].visit == VXY_DONE || visit(&file->nodes[i], path, &order);
    for (size_t i = 0; ok && i < file->output_count; i++)
        ok = check_written(file->outputs[i], file->outputs[i]->key);
    free(path);
    return ok;
}

static void need_writers(struct vxy_data *data, struct vxy_node **pending)
{
    const struct vxy_data *written;
    data = fed_by(data);
    for (size_t cursor = 0;
         !data->built.has_needed_writers && (written = vxy_next_written(data, &cursor));) {
        struct vxy_node *writer = written->writer;
        if (writer->built.is_needed)
            continue;
        writer->built.is_needed = true;
        writer->built.next_needed = *pending;
        *pending = writer;
    }
    data->built.has_needed_writers = true;
}

void vxy_mark_needed(vxl_graph_file file)
{
    struct vxy_node *pending = nullptr;
    for (size_t i = 0; i < file->output_count; i++) {
        if (file->outputs[i]->built.is_wanted)
            need_writers(file->outputs[i], &pending);
    }
    while (pending) {
        const struct vxy_node *node = pending;
        pending = node->built.next_needed;
        VXY_EACH_ARGUMENT (argument, node) {
            if (vxy_reads(argument))
                need_writers(argument->data, &pending);
        }
    }
}

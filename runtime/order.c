/* The shape of a graph: who writes what, and an order in which its nodes can run. */
#include <stdlib.h>

#include "runtime/plan.h"

struct visit {
    vx_node node;
    enum {
        NEW,
        OPEN,
        DONE
    } state;
    bool is_read;
    unsigned param; /* the input being followed, and its leaf */
    size_t leaf;
    size_t position; /* among the writes */
    unsigned caller;
};

/* How far a leaf that is read has come, so that its many writers are not searched for each of its
 * many readers. */
enum {
    UNSEEN,
    CHECKED,
    ORDERED
};

struct sorter {
    vx_graph graph;
    struct visit *visits;
    unsigned count;
    struct vxl_region *writes; /* the owner is a visit, and the member a parameter */
    size_t write_count, read_count;
    struct vxl_table progress;
};

static vx_reference param_going(vx_node node, unsigned index, vx_enum direction)
{
    return node->op->params[index].direction == direction ? node->params[index] : nullptr;
}

/* Without a list, it only counts. */
static void list_writes(struct sorter *sorter)
{
    sorter->write_count = sorter->read_count = 0;
    for (unsigned n = 0; n < sorter->count; n++) {
        vx_node node = sorter->visits[n].node;
        for (unsigned p = 0; p < node->op->info.param_count; p++) {
            vx_reference object = param_going(node, p, VX_OUTPUT);
            size_t count = vxl_count_leaves(object);
            for (size_t i = 0; i < count && sorter->writes; i++)
                sorter->writes[sorter->write_count + i] =
                    (struct vxl_region){vxl_leaf(object, i), n, p};
            sorter->write_count += count;
            sorter->read_count += vxl_count_leaves(param_going(node, p, VX_INPUT));
        }
    }
}

static const struct vxl_region *next_write(const struct sorter *sorter, vx_reference object,
                                           size_t *position)
{
    return vxl_next_overlap(sorter->writes, sorter->write_count, object, position);
}

static vx_status check_single_writers(const struct sorter *sorter)
{
    for (size_t i = 0; i + 1 < sorter->write_count; i++) {
        const struct vxl_region *first = &sorter->writes[i];
        size_t position = i + 1;
        const struct vxl_region *second =
            first[1].root == first->root ? next_write(sorter, first->object, &position) : nullptr;
        if (!second)
            continue;
        if (second->owner < first->owner) {
            first = second;
            second = &sorter->writes[i];
        }
        vx_node other = sorter->visits[first->owner].node;
        char label[128];
        return vxl_refuse(sorter->visits[second->owner].node, second->member,
                          VX_ERROR_MULTIPLE_WRITERS,
                          "expected an object with no other writer, given one that %s \"%s\" of %s",
                          first->object == second->object ? "is also" : "overlaps",
                          other->op->params[first->member].name, vxl_node_label(other, label));
    }
    return VX_SUCCESS;
}

static vx_status check_leaf(struct sorter *sorter, vx_node node, unsigned index,
                            vx_reference object)
{
    size_t position = 0, *progress = vxl_table_enter(&sorter->progress, object, UNSEEN);
    const struct vxl_region *write = next_write(sorter, object, &position);
    if (!write && vxl_is_planned(object) && vxl_is_own(sorter->graph, object))
        return vxl_refuse(node, index, VX_ERROR_INVALID_GRAPH,
                          "expected data, given a virtual %s that no node writes",
                          vxl_type_name(object->type));
    if (write && node->op->params[index].shapes_plan)
        return vxl_refuse(node, index, VX_ERROR_INVALID_PARAMETERS,
                          "expected a value that is known at verification, given a node's output");
    for (; write && *progress == UNSEEN; write = next_write(sorter, object, &position))
        sorter->visits[write->owner].is_read = true;
    *progress = CHECKED;
    return VX_SUCCESS;
}

static vx_status check_inputs(struct sorter *sorter, vx_node node)
{
    vx_status status = VX_SUCCESS;
    for (unsigned p = 0; p < node->op->info.param_count; p++) {
        vx_reference object = param_going(node, p, VX_INPUT);
        for (size_t i = 0; i < vxl_count_leaves(object) && status == VX_SUCCESS; i++)
            status = check_leaf(sorter, node, p, vxl_leaf(object, i));
    }
    return status;
}

static vx_status refuse_cycle(const struct sorter *sorter, unsigned reader, unsigned writer)
{
    vx_node node = sorter->visits[reader].node;
    unsigned param = sorter->visits[reader].param;
    char label[128];
    if (reader == writer)
        return vxl_refuse(node, param, VX_ERROR_INVALID_GRAPH,
                          "expected an input apart from the node's outputs, given one that the "
                          "node also writes (a cycle)");
    return vxl_refuse(node, param, VX_ERROR_INVALID_GRAPH,
                      "expected an input that does not depend on this node, given an output of "
                      "%s, which does (a cycle)",
                      vxl_node_label(sorter->visits[writer].node, label));
}

/* Depth first, so that each chain of nodes ends up together, where the planner can fuse it. */
static vx_status order_from(struct sorter *sorter, unsigned start)
{
    for (unsigned n = start; sorter->visits[start].state != DONE;) {
        struct visit *visit = &sorter->visits[n];
        vx_node node = visit->node;
        visit->state = OPEN;
        if (visit->param == node->op->info.param_count) {
            visit->state = DONE;
            sorter->graph->order[sorter->graph->order_count++] = node;
            n = visit->caller;
            continue;
        }
        vx_reference input = param_going(node, visit->param, VX_INPUT);
        if (visit->leaf == vxl_count_leaves(input)) {
            visit->param++;
            visit->leaf = 0;
            continue;
        }
        vx_reference leaf = vxl_leaf(input, visit->leaf);
        size_t *progress = vxl_table_enter(&sorter->progress, leaf, UNSEEN);
        const struct vxl_region *write =
            *progress == ORDERED ? nullptr : next_write(sorter, leaf, &visit->position);
        if (!write) {
            *progress = ORDERED;
            visit->leaf++;
            visit->position = 0;
        } else if (sorter->visits[write->owner].state == OPEN) {
            return refuse_cycle(sorter, n, write->owner);
        } else if (sorter->visits[write->owner].state == NEW) {
            sorter->visits[write->owner].caller = n;
            n = write->owner;
        }
    }
    return VX_SUCCESS;
}

static vx_status sort(struct sorter *sorter)
{
    list_writes(sorter);
    vxl_index_regions(sorter->writes, sorter->write_count);
    vx_status status = check_single_writers(sorter);
    for (unsigned n = 0; n < sorter->count && status == VX_SUCCESS; n++)
        status = check_inputs(sorter, sorter->visits[n].node);
    for (unsigned n = 0; n < sorter->count && status == VX_SUCCESS; n++)
        if (!sorter->visits[n].is_read)
            status = order_from(sorter, n);
    /* What no final node needs can only be in or before a cycle. */
    for (unsigned n = 0; n < sorter->count && status == VX_SUCCESS; n++)
        status = order_from(sorter, n);
    return status;
}

static bool set_up(struct sorter *sorter)
{
    vx_graph graph = sorter->graph;
    size_t count = 1;
    for (unsigned n = 0; n < graph->node_count; n++)
        count += 1 + graph->nodes[n]->state->replica_count;
    free(graph->order);
    graph->order_count = 0;
    graph->order = calloc(count, sizeof(vx_node));
    sorter->visits = calloc(count, sizeof(struct visit));
    if (!graph->order || !sorter->visits)
        return false;
    for (unsigned n = 0; n < graph->node_count; n++) {
        const struct vxl_node_state *state = graph->nodes[n]->state;
        sorter->visits[sorter->count++].node = graph->nodes[n];
        for (unsigned r = 0; r < state->replica_count; r++)
            sorter->visits[sorter->count++].node = state->replicas[r];
    }
    list_writes(sorter);
    sorter->writes = calloc(sorter->write_count + 1, sizeof(struct vxl_region));
    return sorter->writes && vxl_table_init(&sorter->progress, sorter->read_count);
}

vx_status vxl_order_nodes(vx_graph graph)
{
    struct sorter sorter = {.graph = graph};
    vx_status status = set_up(&sorter) ? sort(&sorter)
                                       : vxl_fail(graph, VX_ERROR_NO_MEMORY,
                                                  "out of memory for %u nodes", graph->node_count);
    free(sorter.progress.entries);
    free(sorter.writes);
    free(sorter.visits);
    return status;
}

/* The "auto" target: times the graph in each place, writing to stand-ins for its outputs. */
#include <stdlib.h>
#include <string.h>

#include "runtime/doubles.h"
#include "runtime/plan.h"

enum {
    MAX_TIMED_RUNS = 5,
    BUDGET_NANOSECONDS = 50000000
};

struct rehearsal {
    vx_graph graph;
    struct vxl_doubles doubles;
    vx_reference *params; /* of all nodes in order: the ones that are not in them at present */
};

/* Outputs need doubles, and so does an input that gets its memory only after verification. A user
 * kernel does not run, so its outputs stay as they are. */
static bool add_outermost(struct rehearsal *rehearsal, vx_node node, unsigned index)
{
    vx_reference object = node->params[index];
    bool is_written = node->op->params[index].direction == VX_OUTPUT && !node->kernel;
    return !(is_written || vxl_lacks_memory(object)) ||
           vxl_add_double(&rehearsal->doubles, object, 0);
}

/* Doubles what the trial runs may not use, then finds each parameter's part of that. */
static bool make_doubles(struct rehearsal *rehearsal)
{
    vx_graph graph = rehearsal->graph;
    for (int parts = 0; parts <= 1; parts++) {
        vx_reference *param = rehearsal->params;
        for (unsigned n = 0; n < graph->order_count; n++) {
            vx_node node = graph->order[n];
            for (unsigned i = 0; i < node->op->info.param_count; i++, param++) {
                vx_reference object = *param = node->params[i];
                if (!object || vxl_is_own(graph, object))
                    continue;
                if (parts && vxl_table_find(&rehearsal->doubles.indices, vxl_outermost(object)))
                    *param = vxl_double_of(&rehearsal->doubles, object);
                if (parts ? !*param : !add_outermost(rehearsal, node, i))
                    return false;
            }
        }
    }
    return true;
}

/* Exchanges each original for its copy in the nodes, or the other way round. */
static void exchange(const struct rehearsal *rehearsal)
{
    vx_graph graph = rehearsal->graph;
    vx_reference *other = rehearsal->params;
    pthread_mutex_lock(&graph->base.context->lock);
    for (unsigned n = 0; n < graph->order_count; n++) {
        vx_node node = graph->order[n];
        for (unsigned i = 0; i < node->op->info.param_count; i++, other++) {
            vx_reference present = node->params[i];
            node->params[i] = *other;
            *other = present;
        }
    }
    pthread_mutex_unlock(&graph->base.context->lock);
}

/* One frame as an application sees it: new inputs at home, and the outputs brought home. */
static vx_status run_frame(const struct rehearsal *rehearsal, struct vxl_plan *plan, uint64_t *time)
{
    vx_status status = VX_SUCCESS;
    for (unsigned i = 0; i < plan->value_count && status == VX_SUCCESS; i++)
        if (!plan->values[i].is_virtual)
            status = vxl_buffer_hand_back(plan->values[i].buffer, plan->queues);
    uint64_t start = vxl_nanoseconds();
    if (status == VX_SUCCESS)
        status = vxl_plan_run(plan, true, false);
    for (size_t i = 0; i < rehearsal->doubles.count && status == VX_SUCCESS; i++) {
        const struct vxl_double *entry = &rehearsal->doubles.list[i];
        for (size_t k = 0; k < vxl_count_leaves(entry->copy) && status == VX_SUCCESS; k++) {
            const struct vxl_value *value = vxl_plan_value(plan, vxl_leaf(entry->copy, k));
            if (value)
                status =
                    vxl_buffer_acquire(value->buffer, vxl_leaf(entry->original, k)->buffer->home,
                                       VXL_READ, plan->queues);
        }
    }
    *time = vxl_nanoseconds() - start;
    return status;
}

/* The best time of a few runs, or UINT64_MAX if the graph cannot run there. */
static uint64_t time_place(const struct rehearsal *rehearsal, enum vxl_place place)
{
    struct vxl_plan *plan = nullptr;
    if (vxl_plan_create(rehearsal->graph, place, &plan) != VX_SUCCESS)
        return UINT64_MAX;
    uint64_t best = UINT64_MAX, spent = 0, time = 0;
    vx_status status = run_frame(rehearsal, plan, &time); /* warms up */
    for (int run = 0; run < MAX_TIMED_RUNS && spent < BUDGET_NANOSECONDS && status == VX_SUCCESS;
         run++) {
        status = run_frame(rehearsal, plan, &time);
        best = VXL_MIN(best, time);
        spent += time;
    }
    vxl_plan_destroy(plan);
    return status == VX_SUCCESS ? best : UINT64_MAX;
}

static bool has_auto_node(vx_graph graph)
{
    for (unsigned n = 0; n < graph->node_count; n++) {
        struct vxl_choice target = graph->nodes[n]->target;
        if (vxl_resolve_target(graph->base.context, &target) == VX_SUCCESS &&
            target.kind == VXL_CHOICE_AUTO)
            return true;
    }
    return false;
}

/* Leaves the times of places that were not measured as they are. */
static void rehearse(vx_graph graph, uint64_t times[VXL_PLACES])
{
    unsigned devices = 0;
    for (enum vxl_place place = VXL_HOST + 1; place < VXL_PLACES; place++) {
        struct vxl_device *device = nullptr;
        if (vxl_open_device(graph->base.context, place, &device) == VX_SUCCESS)
            devices |= 1u << place;
    }
    size_t params = 1;
    for (unsigned n = 0; n < graph->order_count; n++)
        params += graph->order[n]->op->info.param_count;
    struct rehearsal rehearsal = {graph, .params = calloc(params, sizeof(vx_reference))};
    if (devices && rehearsal.params && vxl_doubles_init(&rehearsal.doubles, params) &&
        vxl_settle(graph->base.context, nullptr) == VX_SUCCESS && make_doubles(&rehearsal)) {
        exchange(&rehearsal);
        for (enum vxl_place place = 0; place < VXL_PLACES; place++)
            if (place == VXL_HOST || devices & 1u << place)
                times[place] = time_place(&rehearsal, place);
        exchange(&rehearsal);
    }
    vxl_doubles_free(&rehearsal.doubles);
    free(rehearsal.params);
}

vx_status vxl_plan_fastest(vx_graph graph, struct vxl_plan **result)
{
    uint64_t times[VXL_PLACES];
    memset(times, 0xff, sizeof(times));
    if (has_auto_node(graph))
        rehearse(graph, times);
    enum vxl_place best = VXL_HOST;
    for (enum vxl_place place = 0; place < VXL_PLACES; place++)
        best = times[place] < times[best] ? place : best;
    vx_status status = vxl_plan_create(graph, best, result);
    if (status == VX_SUCCESS)
        memcpy((*result)->auto_times, times, sizeof(times));
    return status;
}

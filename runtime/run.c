/* Runs a plan's steps. */
#include <string.h>
#include <time.h>

#include "runtime/kernel.h"
#include "runtime/plan.h"
#include "runtime/pool.h"
#include "runtime/runner.h"
#include "runtime/trace.h"

uint64_t vxl_nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000u + (uint64_t)now.tv_nsec;
}

static void record(vx_context context, vx_perf_t *performance, uint64_t begin, uint64_t end)
{
    uint64_t time = end - begin;
    pthread_mutex_lock(&context->lock);
    performance->beg = begin;
    performance->end = end;
    performance->tmp = time;
    performance->sum += time;
    performance->min = performance->num ? VXL_MIN(performance->min, time) : time;
    performance->max = VXL_MAX(performance->max, time);
    performance->avg = performance->sum / ++performance->num;
    pthread_mutex_unlock(&context->lock);
}

vx_status vxl_read_performance(vx_reference object, const vx_perf_t *performance, void *value)
{
    pthread_mutex_lock(&object->context->lock);
    memcpy(value, performance, sizeof *performance);
    pthread_mutex_unlock(&object->context->lock);
    return VX_SUCCESS;
}

/* Comes before any transfer, since acquiring an output gives up its contents. */
static vx_status check_again(vx_node node, unsigned index)
{
    vx_reference object = node->params[index];
    if (!object)
        return VX_SUCCESS;
    if (object->scope && vxl_check_scope(node, index) != VX_SUCCESS)
        return VX_ERROR_INVALID_SCOPE;
    if (vxl_lacks_memory(object))
        return vxl_refuse(node, index, VX_ERROR_NO_MEMORY,
                          "expected %s with memory, given one whose handle was swapped out",
                          vxl_type_phrase(object->type));
    return vxl_is_checked_scalar(node, index) && !node->op->params[index].shapes_plan
               ? vxl_check_scalar(node, index)
               : VX_SUCCESS;
}

/* Reads what may have changed since verification. */
static vx_status load_stage(struct vxl_stage *stage)
{
    for (unsigned i = 0; i < stage->node->op->info.param_count; i++) {
        vx_status status = check_again(stage->node, i);
        if (status != VX_SUCCESS)
            return status;
    }
    vxl_update_valid(stage);
    if (stage->load)
        stage->load(stage);
    return VX_SUCCESS;
}

static vx_status report(const struct vxl_plan *plan, vx_status status)
{
    return status == VX_SUCCESS ? status
                                : vxl_fail(plan->graph->principal, status, "%s", vxlGetLastError());
}

/* The application's code reaches the devices' results through other queues than the plan's. */
vx_status vxl_wait_for_devices(const struct vxl_plan *plan)
{
    vx_status status = VX_SUCCESS;
    for (enum vxl_place place = VXL_HOST + 1; place < VXL_PLACES; place++) {
        struct vxl_queue *queue = plan->queues[place];
        vx_status waited = queue ? queue->device->backend->wait(queue) : VX_SUCCESS;
        status = status == VX_SUCCESS ? waited : status;
    }
    return status;
}

static vx_status run_user_step(const struct vxl_plan *plan, const struct vxl_step *step,
                               bool counted)
{
    /* A virtual array keeps nothing from the run before. */
    for (const struct vxl_use *use = step->uses; use < step->uses + step->use_count; use++)
        if (use->intent != VXL_READ && use->value->is_virtual && use->object->type == VX_TYPE_ARRAY)
            vxl_array_set_count((vx_array)use->object, 0);
    vx_status status = report(plan, vxl_wait_for_devices(plan));
    return status == VX_SUCCESS && counted ? vxl_run_user_node(step->stages->node) : status;
}

/* Background threads, of which there may be many, take a seat even for work on one thread. */
vx_status vxl_run_on_target(struct vxl_step *step)
{
    bool needs_seat = step->place == VXL_HOST && vxl_is_crew_thread();
    if (needs_seat)
        vxl_pool_sit(step->pool, step->threads);
    vx_status status = vxl_target_list[step->place].run(step);
    if (needs_seat)
        vxl_pool_rise(step->pool);
    return status;
}

static vx_status dispatch(const struct vxl_plan *plan, struct vxl_step *step)
{
    if (plan->lane)
        return vxl_lane_compute(plan->lane, step);
    return plan->graph->runner || plan->branches ? vxl_run_on_target(step)
                                                 : vxl_target_list[step->place].run(step);
}

static vx_status compute(struct vxl_plan *plan, struct vxl_step *step, bool counted)
{
    vxl_inherit_valid(step);
    for (unsigned s = 0; s < step->count; s++) {
        vx_status status = load_stage(&step->stages[s]);
        if (status != VX_SUCCESS)
            return status;
    }
    vx_status status = vxl_step_fetch(plan, step);
    uint64_t traced = vxl_trace_begin(plan->graph->base.context);
    if (status == VX_SUCCESS && step->stages->node->kernel)
        return vxl_trace_step(plan, step, traced, run_user_step(plan, step, counted));
    if (status == VX_SUCCESS)
        status = vxl_trace_step(plan, step, traced, dispatch(plan, step));
    if (status == VX_SUCCESS)
        status = vxl_step_publish(step);
    return status == VX_SUCCESS ? status : report(plan, vxl_step_failed(step, status));
}

static vx_status finish(struct vxl_plan *plan, bool wait)
{
    if (!vxl_uses_devices(plan))
        return VX_SUCCESS;
    vx_status status = vxl_plan_publish(plan);
    vx_status waited = wait ? vxl_wait_for_devices(plan) : VX_SUCCESS;
    for (enum vxl_place place = VXL_HOST + 1; place < VXL_PLACES && !wait; place++)
        if (plan->queues[place])
            vxl_leave_pending(plan->graph->base.context, &plan->pending[place]);
    return report(plan, status == VX_SUCCESS ? waited : status);
}

/* A node's time runs from the start of its first step to the end of its last, or its last
 * replica's. begin is 0 if the run is not measured. */
static void account(const struct vxl_plan *plan, const struct vxl_step *step, uint64_t begin,
                    vx_status status)
{
    uint64_t end = begin ? vxl_nanoseconds() : 0;
    for (const struct vxl_stage *stage = step->stages; stage < step->stages + step->count;
         stage++) {
        vx_node node = stage->node->state->original;
        atomic_store_explicit(&node->state->principal->status, status, memory_order_relaxed);
        if (plan->stages + node->state->first_stage == stage)
            node->state->began = begin;
        if (begin && node->state->began && vxl_completed_node(plan, stage))
            record(node->base.context, &node->state->principal->performance, node->state->began,
                   end);
    }
}

/* Only a step's last stage can complete a node that has a callback. */
static vx_status call_back(const struct vxl_plan *plan, const struct vxl_step *step)
{
    vx_node node = vxl_completed_node(plan, &step->stages[step->count - 1]);
    node = node ? node->state->principal : nullptr;
    vx_nodecomplete_f callback = node ? node->callback : nullptr;
    if (!callback)
        return VX_SUCCESS;
    vx_status status = report(plan, vxl_wait_for_devices(plan));
    if (status != VX_SUCCESS || callback(node) != VX_ACTION_ABANDON)
        return status;
    char label[128];
    return vxl_fail(nullptr, VX_ERROR_GRAPH_ABANDONED, "%s: its callback abandoned the run",
                    vxl_node_label(node, label));
}

void vxl_announce_step(const struct vxl_plan *plan, const struct vxl_step *step, vx_status status)
{
    /* A callback abandons the run after its node has completed. */
    status = status == VX_ERROR_GRAPH_ABANDONED ? VX_SUCCESS : status;
    for (const struct vxl_stage *stage = step->stages; stage < step->stages + step->count;
         stage++) {
        vx_node node = stage->node->state->original;
        bool is_due = status == VX_SUCCESS
                          ? vxl_completed_node(plan, stage) != nullptr
                          : stage == step->stages || stage[-1].node->state->original != node;
        if (node->state->is_watched && is_due)
            vxl_announce_node(node->state->principal, status);
    }
}

static bool is_watched(const struct vxl_step *step)
{
    for (unsigned s = 0; s < step->count; s++)
        if (step->stages[s].node->state->original->state->is_watched)
            return true;
    return false;
}

static vx_status run_step(struct vxl_plan *plan, struct vxl_step *step, bool counted)
{
    if (!counted)
        return compute(plan, step, false);
    if (plan->lane)
        vxl_lane_enter(plan->lane, step);
    uint64_t begin = plan->graph->base.context->measures ? vxl_nanoseconds() : 0;
    bool has_events = plan->graph->principal->runner && is_watched(step);
    vx_status status = compute(plan, step, true);
    if (status == VX_SUCCESS && has_events)
        status = report(plan, vxl_wait_for_devices(plan));
    if (status == VX_SUCCESS && plan->lane)
        status = report(plan, vxl_lane_flush(plan->lane, step));
    account(plan, step, begin, status);
    if (status == VX_SUCCESS)
        status = call_back(plan, step);
    if (plan->lane)
        vxl_lane_leave(plan->lane, step, status);
    else if (has_events)
        vxl_announce_step(plan, step, status);
    return status;
}

vx_status vxl_run_step(struct vxl_plan *plan, struct vxl_step *step, bool counted)
{
    return run_step(plan, step, counted);
}

/* Flattened, since a small graph's run is mostly the calls between these functions. */
__attribute__((flatten)) vx_status vxl_plan_run(struct vxl_plan *plan, bool wait, bool counted)
{
    vx_context context = plan->graph->base.context;
    vx_status status = vxl_settle(context, plan->pending);
    if (status != VX_SUCCESS)
        return report(plan, status);
    if (plan->handles && (status = vxl_check_handles(plan)) != VX_SUCCESS)
        return status;
    bool measured = counted && context->measures;
    uint64_t start = measured ? vxl_nanoseconds() : 0;
    if (counted && plan->branches)
        status = vxl_run_branches(plan->branches);
    else
        for (unsigned i = 0; i < plan->step_count && status == VX_SUCCESS; i++)
            status = run_step(plan, &plan->steps[i], counted);
    vx_status finished = finish(plan, wait || status != VX_SUCCESS);
    if (measured)
        record(context, &plan->graph->principal->performance, start, vxl_nanoseconds());
    return status == VX_SUCCESS ? finished : status;
}

vx_status vxl_graph_execute(vx_graph graph, bool wait)
{
    vx_status status = vxl_graph_refresh(graph);
    if (status != VX_SUCCESS)
        return status;
    atomic_store_explicit(&graph->state, VX_GRAPH_STATE_RUNNING, memory_order_release);
    status = vxl_plan_run(graph->plan, wait, true);
    if (status == VX_SUCCESS || status == VX_ERROR_GRAPH_ABANDONED)
        vxl_age_delays(graph);
    return status;
}

void vxl_graph_conclude(vx_graph graph, vx_status status)
{
    vx_enum state = status == VX_SUCCESS ? VX_GRAPH_STATE_COMPLETED : VX_GRAPH_STATE_ABANDONED;
    if (graph->order)
        atomic_store_explicit(&graph->state, state, memory_order_release);
}

static vx_status process(const char *function, vx_graph graph, bool wait)
{
    if (!vxl_expect(function, graph, VX_TYPE_GRAPH))
        return VX_ERROR_INVALID_REFERENCE;
    const struct vxl_runner *runner = graph->runner;
    if (runner && (runner->is_pipelined || (wait && runner->timeout != VX_TIMEOUT_WAIT_FOREVER)))
        return vxl_process_in_background(function, graph);
    vx_status status = vxl_graph_lock(function, graph);
    if (status != VX_SUCCESS)
        return status;
    status = vxl_graph_execute(graph, wait);
    vxl_graph_conclude(graph, status);
    if (runner && graph->order)
        vxl_announce_frame(runner);
    vxl_graph_unlock(graph);
    return status;
}

vx_status VX_API_CALL vxProcessGraph(vx_graph graph)
{
    return process(__func__, graph, true);
}

vx_status VX_API_CALL vxlEnqueueGraph(vx_graph graph)
{
    return process(__func__, graph, false);
}

/* A runner's life and settings, and how the graph's lock keeps clear of its runs. */
#include "runtime/runner.h"

#include <stdio.h>
#include <stdlib.h>

#include "runtime/pipeline.h"

static void destroy(struct vxl_runner *runner)
{
    vxl_monitor_destroy(&runner->monitor);
    vxl_events_destroy(runner->events);
    vxl_free_watches(runner);
    vxl_free_feeds(runner->feeds, runner->feed_count);
    vxl_drop(runner->trigger);
    vxl_crew_unbook(runner->graph->base.context->crew, runner->is_booked);
    free(runner);
}

struct vxl_runner *vxl_runner_of(vx_graph graph)
{
    struct vxl_runner *present = graph->runner;
    if (present)
        return present;
    struct vxl_runner *runner = calloc(1, sizeof *runner);
    if (!runner || !(runner->events = vxl_events_create())) {
        free(runner);
        vxl_fail(nullptr, VX_ERROR_NO_MEMORY, "out of memory for the graph's background state");
        return nullptr;
    }
    runner->graph = graph;
    runner->timeout = VX_TIMEOUT_WAIT_FOREVER;
    runner->mode = VX_GRAPH_SCHEDULE_MODE_NORMAL;
    vxl_monitor_init(&runner->monitor);
    if (atomic_compare_exchange_strong(&graph->runner, &present, runner))
        return runner;
    destroy(runner);
    return present;
}

vx_status vxl_expect_runner(const char *function, vx_graph graph, struct vxl_runner **runner)
{
    if (!vxl_expect(function, graph, VX_TYPE_GRAPH))
        return VX_ERROR_INVALID_REFERENCE;
    *runner = vxl_runner_of(graph);
    if (*runner)
        return VX_SUCCESS;
    vxl_report(function, graph, VX_ERROR_NO_MEMORY);
    return VX_ERROR_NO_MEMORY;
}

vx_status vxl_begin_setup(const char *function, vx_graph graph)
{
    struct vxl_runner *runner = nullptr;
    vx_status status = vxl_expect_runner(function, graph, &runner);
    if (status == VX_SUCCESS)
        status = vxl_graph_lock(function, graph);
    if (status != VX_SUCCESS || !graph->order)
        return status;
    vxl_graph_unlock(graph);
    return vxl_fail(graph, VX_ERROR_NOT_SUPPORTED,
                    "%s: expected a graph that is not yet verified, given one that is", function);
}

void vxl_free_runner(vx_graph graph)
{
    if (graph->runner)
        destroy(graph->runner);
    graph->runner = nullptr;
}

bool vxl_is_scheduled(vx_graph graph)
{
    const struct vxl_runner *runner = graph->runner;
    return runner && runner->runs > 0;
}

/* Under the monitor. */
static bool drain(struct vxl_runner *runner)
{
    while (runner->runs > 0 && !runner->is_streaming)
        pthread_cond_wait(&runner->monitor.changed, &runner->monitor.lock);
    return !runner->is_streaming;
}

bool vxl_await_runs(vx_graph graph)
{
    if (!vxl_is_scheduled(graph))
        return true;
    struct vxl_runner *runner = graph->runner;
    pthread_mutex_lock(&runner->monitor.lock);
    bool is_idle = drain(runner);
    pthread_mutex_unlock(&runner->monitor.lock);
    return is_idle;
}

bool vxl_pause_frames(struct vxl_runner *runner)
{
    pthread_mutex_lock(&runner->monitor.lock);
    runner->is_paused = true;
    bool is_idle = drain(runner);
    pthread_mutex_unlock(&runner->monitor.lock);
    return is_idle;
}

bool vxl_has_stranded_frames(const struct vxl_runner *runner)
{
    return !runner->pipeline && !runner->is_halted &&
           runner->mode == VX_GRAPH_SCHEDULE_MODE_QUEUE_AUTO && vxl_count_ready(runner) > 0;
}

void vxl_resume_frames(struct vxl_runner *runner)
{
    pthread_mutex_lock(&runner->monitor.lock);
    bool is_stranded = vxl_has_stranded_frames(runner);
    pthread_mutex_unlock(&runner->monitor.lock);
    if (runner->graph->order && is_stranded)
        vxl_graph_refresh(runner->graph);
    pthread_mutex_lock(&runner->monitor.lock);
    runner->is_paused = false;
    vxl_start_frames(runner);
    /* A graph that must be verified again is left to a dequeue, which can return the failure. */
    if (vxl_has_stranded_frames(runner))
        pthread_cond_broadcast(&runner->monitor.changed);
    pthread_mutex_unlock(&runner->monitor.lock);
}

void vxl_halt(vx_graph graph)
{
    struct vxl_runner *runner = graph->runner;
    if (!runner)
        return;
    pthread_mutex_lock(&runner->monitor.lock);
    runner->is_halted = true;
    runner->is_streaming = false;
    runner->credits = 0;
    pthread_mutex_unlock(&runner->monitor.lock);
    vxl_monitor_close(&runner->monitor);
    vxl_events_close(runner->events);
}

void vxl_note_request(struct vxl_runner *runner)
{
    if (runner->is_reported)
        runner->status = VX_SUCCESS;
    runner->is_reported = false;
    runner->was_scheduled = true;
}

void vxl_note_result(struct vxl_runner *runner, vx_status status, const char *error)
{
    if (runner->status != VX_SUCCESS || status == VX_SUCCESS)
        return;
    runner->status = status;
    snprintf(runner->error, sizeof runner->error, "%s", error);
}

vx_status vxl_get_schedule_mode(void *graph, void *value)
{
    struct vxl_runner *runner = vxl_runner_of(graph);
    if (!runner)
        return VX_ERROR_NO_MEMORY;
    pthread_mutex_lock(&runner->monitor.lock);
    *(vx_enum *)value = runner->mode;
    pthread_mutex_unlock(&runner->monitor.lock);
    return VX_SUCCESS;
}

vx_status vxl_get_timeout(void *graph, void *value)
{
    const struct vxl_runner *runner = ((vx_graph)graph)->runner;
    *(vx_uint32 *)value = runner ? runner->timeout : VX_TIMEOUT_WAIT_FOREVER;
    return VX_SUCCESS;
}

vx_status vxl_set_timeout(void *graph, const void *value)
{
    struct vxl_runner *runner = vxl_runner_of(graph);
    if (!runner)
        return VX_ERROR_NO_MEMORY;
    runner->timeout = *(const vx_uint32 *)value;
    return VX_SUCCESS;
}

vx_status vxl_get_depth(void *object, void *value)
{
    vx_graph graph = object;
    const struct vxl_runner *runner = graph->runner;
    if (graph->state == VX_GRAPH_STATE_UNVERIFIED)
        *(vx_uint32 *)value = runner ? runner->wanted_depth : 0;
    else
        *(vx_uint32 *)value = vxl_is_pipelined(graph) ? runner->depth : 1;
    return VX_SUCCESS;
}

vx_status vxl_set_depth(void *graph, const void *value)
{
    vx_uint32 depth = *(const vx_uint32 *)value;
    if (depth > VXL_MAX_DEPTH)
        return vxl_fail(nullptr, VX_ERROR_INVALID_VALUE, "expected a depth from 0 to %d, given %u",
                        VXL_MAX_DEPTH, depth);
    struct vxl_runner *runner = vxl_runner_of(graph);
    vx_status status = runner ? vxl_graph_begin_change(nullptr, graph) : VX_ERROR_NO_MEMORY;
    if (!runner || status != VX_SUCCESS)
        return status;
    runner->wanted_depth = depth;
    vxl_graph_unlock(graph);
    return VX_SUCCESS;
}

/* Starting runs and streams in the background, and waiting for them. */
#include "runtime/runner.h"

/* The errand of a graph that is not pipelined. */
static void run_scheduled(void *argument)
{
    struct vxl_runner *runner = argument;
    vx_graph graph = runner->graph;
    for (bool has_more = true; has_more;) {
        vxl_graph_seize(graph);
        vx_status status = vxl_graph_execute(graph, true);
        pthread_mutex_lock(&runner->monitor.lock);
        vxl_note_result(runner, status, vxlGetLastError());
        has_more = runner->runs > 1;
        if (!has_more)
            vxl_graph_conclude(graph, status);
        runner->runs--;
        vxl_announce_frame(runner);
        vxl_graph_unlock(graph);
        pthread_cond_broadcast(&runner->monitor.changed);
        pthread_mutex_unlock(&runner->monitor.lock);
    }
}

/* This and the next are under the monitor. They set the error text but do not log it. */
static vx_status add_frames(struct vxl_runner *runner)
{
    if (runner->mode == VX_GRAPH_SCHEDULE_MODE_QUEUE_AUTO || runner->is_streaming)
        return vxl_fail(nullptr, VX_ERROR_NOT_SUPPORTED,
                        "expected a graph that waits to be scheduled, given one %s",
                        runner->is_streaming ? "that is streaming" : "in the automatic mode");
    size_t frames = runner->feed_count ? vxl_count_ready(runner) : runner->credits + 1;
    if (frames == runner->credits)
        return vxl_fail(
            nullptr, VX_ERROR_NOT_SUFFICIENT,
            "expected a new reference in each of the graph's queues, given an empty one");
    runner->credits = frames;
    vxl_start_frames(runner);
    return VX_SUCCESS;
}

static vx_status add_run(struct vxl_runner *runner)
{
    struct vxl_crew *crew = runner->graph->base.context->crew;
    vx_status status = runner->is_booked ? VX_SUCCESS : vxl_crew_book(crew, 1);
    if (status != VX_SUCCESS)
        return status;
    runner->is_booked = true;
    vxl_note_request(runner);
    if (runner->runs++ == 0) {
        runner->graph->state = VX_GRAPH_STATE_RUNNING;
        runner->errand = (struct vxl_errand){run_scheduled, runner};
        vxl_crew_send(crew, &runner->errand);
    }
    return VX_SUCCESS;
}

/* Without the graph's lock, a run is added only behind another. */
static bool request(struct vxl_runner *runner, bool has_lock, vx_status *status)
{
    pthread_mutex_lock(&runner->monitor.lock);
    bool may_add = has_lock || runner->runs > 0;
    if (may_add)
        *status = runner->is_pipelined ? add_frames(runner) : add_run(runner);
    pthread_mutex_unlock(&runner->monitor.lock);
    return may_add;
}

static vx_status schedule(const char *function, vx_graph graph)
{
    struct vxl_runner *runner = nullptr;
    vx_status status = vxl_expect_runner(function, graph, &runner);
    if (status != VX_SUCCESS)
        return status;
    if (request(runner, false, &status))
        return vxl_report(function, graph, status);
    status = vxl_graph_lock(function, graph);
    if (status != VX_SUCCESS)
        return status;
    status = vxl_graph_refresh(graph);
    bool is_requested = status == VX_SUCCESS && request(runner, true, &status);
    vxl_graph_unlock(graph);
    return is_requested ? vxl_report(function, graph, status) : status;
}

vx_status vxScheduleGraph(vx_graph graph)
{
    return schedule(__func__, graph);
}

static bool is_idle(const void *runner)
{
    return ((const struct vxl_runner *)runner)->runs == 0;
}

static vx_status wait_for(const char *function, vx_graph graph)
{
    struct vxl_runner *runner = nullptr;
    vx_status status = vxl_expect_runner(function, graph, &runner);
    if (status != VX_SUCCESS)
        return status;
    if (vxl_is_inside(graph))
        return vxl_refuse_from_inside(function, graph);
    pthread_mutex_lock(&runner->monitor.lock);
    bool is_due = runner->was_scheduled || runner->is_pipelined;
    status = vxl_monitor_await(function, &runner->monitor, is_idle, runner, runner->timeout);
    runner->is_reported |= status == VX_SUCCESS;
    /* The run's own thread has logged it. */
    if (status == VX_SUCCESS && runner->status != VX_SUCCESS)
        status = vxl_fail(nullptr, runner->status, "%s", runner->error);
    pthread_mutex_unlock(&runner->monitor.lock);
    return is_due ? status
                  : vxl_fail(graph, VX_FAILURE,
                             "%s: expected a graph that was scheduled, given one that never was",
                             function);
}

vx_status vxWaitGraph(vx_graph graph)
{
    return wait_for(__func__, graph);
}

vx_status vxl_process_in_background(const char *function, vx_graph graph)
{
    vx_enum mode = 0;
    vxl_get_schedule_mode(graph, &mode);
    if (mode != VX_GRAPH_SCHEDULE_MODE_NORMAL)
        return vxl_fail(graph, VX_ERROR_NOT_SUPPORTED,
                        "%s: expected a graph in the normal schedule mode, given one with queues",
                        function);
    if (vxl_is_inside(graph))
        return vxl_refuse_from_inside(function, graph);
    vx_status status = schedule(function, graph);
    return status == VX_SUCCESS ? wait_for(function, graph) : status;
}

vx_status vxEnableGraphStreaming(vx_graph graph, vx_node trigger)
{
    if (!vxl_expect(__func__, graph, VX_TYPE_GRAPH) ||
        (trigger && !vxl_expect(__func__, trigger, VX_TYPE_NODE)))
        return VX_ERROR_INVALID_REFERENCE;
    if (trigger && (trigger->graph != graph || trigger->state->original != trigger))
        return vxl_fail(graph, VX_ERROR_INVALID_PARAMETERS,
                        "%s: expected a node of the graph as the trigger, given another", __func__);
    vx_status status = vxl_begin_setup(__func__, graph);
    if (status != VX_SUCCESS)
        return status;
    struct vxl_runner *runner = graph->runner;
    vxl_hold(trigger);
    vxl_drop(runner->trigger);
    runner->trigger = trigger;
    pthread_mutex_lock(&runner->monitor.lock);
    runner->is_pipelined = runner->may_stream = true;
    pthread_mutex_unlock(&runner->monitor.lock);
    vxl_graph_unlock(graph);
    return VX_SUCCESS;
}

vx_status vxStartGraphStreaming(vx_graph graph)
{
    struct vxl_runner *runner = nullptr;
    vx_status status = vxl_expect_runner(__func__, graph, &runner);
    if (status == VX_SUCCESS)
        status = vxl_graph_lock(__func__, graph);
    if (status != VX_SUCCESS)
        return status;
    status = runner->may_stream
                 ? vxl_graph_refresh(graph)
                 : vxl_fail(graph, VX_ERROR_NOT_SUPPORTED,
                            "%s: expected a graph that vxEnableGraphStreaming has prepared, given "
                            "another",
                            __func__);
    pthread_mutex_lock(&runner->monitor.lock);
    runner->is_started = runner->is_streaming = status == VX_SUCCESS;
    pthread_mutex_unlock(&runner->monitor.lock);
    /* This starts the first frame. */
    vxl_graph_unlock(graph);
    return status;
}

vx_status vxStopGraphStreaming(vx_graph graph)
{
    struct vxl_runner *runner = nullptr;
    vx_status status = vxl_expect_runner(__func__, graph, &runner);
    if (status != VX_SUCCESS)
        return status;
    pthread_mutex_lock(&runner->monitor.lock);
    bool was_started = runner->is_started;
    runner->is_streaming = false;
    /* A kernel may end its own stream, but cannot wait for that. */
    if (was_started && !vxl_is_inside(graph)) {
        status = vxl_monitor_await(__func__, &runner->monitor, is_idle, runner, runner->timeout);
        runner->is_started = status != VX_SUCCESS;
    }
    pthread_mutex_unlock(&runner->monitor.lock);
    return was_started
               ? status
               : vxl_fail(graph, VX_FAILURE,
                          "%s: expected a graph whose stream was started, given another", __func__);
}

/* The graph as an object, and its list of nodes. */
#include <stdlib.h>

#include "runtime/counts.h"
#include "runtime/kernel.h"
#include "runtime/runner.h"

static _Atomic uint64_t latest_id;
static thread_local const struct vxl_entry *entered;

bool vxl_is_inside(vx_graph graph)
{
    const struct vxl_entry *entry = entered;
    while (entry && entry->graph != graph)
        entry = entry->outer;
    return entry != nullptr;
}

const struct vxl_entry *vxl_entries(void)
{
    return entered;
}

void vxl_set_entries(const struct vxl_entry *entries)
{
    entered = entries;
}

vx_node vxl_acting_node(vx_node node)
{
    for (const struct vxl_entry *entry = entered; entry; entry = entry->outer) {
        vx_graph lane = entry->graph;
        bool is_its_lane = lane != node->graph && lane->principal == node->graph;
        for (unsigned n = 0; is_its_lane && n < lane->node_count; n++)
            if (lane->nodes[n]->state->principal == node)
                return lane->nodes[n];
    }
    return node;
}

void vxl_graph_seize(vx_graph graph)
{
    pthread_mutex_lock(&graph->lock);
    graph->entry = (struct vxl_entry){graph, entered};
    entered = &graph->entry;
}

static vx_status refuse(const char *function, vx_graph graph, const char *text)
{
    vx_status status = vxl_fail(nullptr, VX_ERROR_GRAPH_SCHEDULED, "%s", text);
    return function ? vxl_report(function, graph, status) : status;
}

vx_status vxl_refuse_from_inside(const char *function, vx_graph graph)
{
    return refuse(
        function, graph,
        "expected a call from outside the graph, given one from its own kernel or callback");
}

vx_status vxl_graph_lock(const char *function, vx_graph graph)
{
    if (!graph)
        return VX_SUCCESS;
    if (vxl_is_inside(graph))
        return vxl_refuse_from_inside(function, graph);
    if (!graph->runner || vxl_await_runs(graph)) {
        vxl_graph_seize(graph);
        if (!vxl_is_pipelined(graph) || vxl_pause_frames(graph->runner))
            return VX_SUCCESS;
        vxl_graph_unlock(graph);
    }
    return refuse(function, graph, "expected a graph at rest, given one that is streaming");
}

void vxl_graph_unlock(vx_graph graph)
{
    if (!graph)
        return;
    if (vxl_is_pipelined(graph))
        vxl_resume_frames(graph->runner);
    entered = graph->entry.outer;
    pthread_mutex_unlock(&graph->lock);
}

vx_status vxl_graph_begin_change(const char *function, vx_graph graph)
{
    vx_status status = vxl_graph_lock(function, graph);
    if (graph && status == VX_SUCCESS)
        vxl_graph_invalidate(graph);
    return status;
}

/* The application's code runs for the last time here, while its handles still work. */
static vx_status wind_down_graph(const char *function, vx_reference self)
{
    vx_graph graph = (vx_graph)self;
    if (vxl_is_pipelined(graph) && !vxl_is_inside(graph))
        vxl_halt(graph);
    vx_status status = vxl_graph_begin_change(function, graph);
    if (status != VX_SUCCESS)
        return status;
    for (unsigned i = 0; i < graph->node_count; i++)
        vxl_deinitialise_node(graph->nodes[i]);
    graph->has_user_state = false;
    vxl_graph_unlock(graph);
    vxl_halt(graph);
    return VX_SUCCESS;
}

static bool is_entered(const void *graph)
{
    return vxl_is_inside((vx_graph)graph);
}

static bool is_scheduled(const void *graph)
{
    return vxl_is_scheduled((vx_graph)graph);
}

static bool may_start_frames(const void *object)
{
    vx_graph graph = (vx_graph)object;
    return vxl_is_pipelined(graph) && !graph->runner->is_halted;
}

static bool needs_winding_down(const void *object)
{
    vx_graph graph = (vx_graph)object;
    const struct vxl_runner *runner = graph->runner;
    return graph->has_user_state || (runner && (!runner->is_halted || runner->pipeline));
}

vx_status vxl_wind_down_graphs(const char *function, vx_context context)
{
    vx_graph graph = vxl_find_object(context, VX_TYPE_GRAPH, is_entered);
    if (graph) {
        vx_status status = vxl_refuse_from_inside(function, graph);
        vxl_drop(graph);
        return status;
    }
    vxl_events_close(context->events);
    while ((graph = vxl_find_object(context, VX_TYPE_GRAPH, may_start_frames))) {
        vxl_halt(graph);
        vxl_drop(graph);
    }
    /* One graph's kernels may use another graph, so all runs end first. */
    while ((graph = vxl_find_object(context, VX_TYPE_GRAPH, is_scheduled))) {
        vxl_await_runs(graph);
        vxl_drop(graph);
    }
    while ((graph = vxl_find_object(context, VX_TYPE_GRAPH, needs_winding_down))) {
        wind_down_graph(function, &graph->base);
        vxl_drop(graph);
    }
    return VX_SUCCESS;
}

static void let_go(vx_node node)
{
    vxl_deinitialise_node(node);
    vxl_drop_replicas(node);
    node->graph = nullptr;
}

static void destroy_graph(vx_reference self)
{
    vx_graph graph = (vx_graph)self;
    vxl_graph_invalidate(graph);
    vxl_free_runner(graph);
    for (unsigned i = 0; i < graph->node_count; i++) {
        let_go(graph->nodes[i]);
        /* The standard has a graph release the nodes that the application has not. */
        vxl_unretain(graph->nodes[i]);
        vxl_drop(graph->nodes[i]);
    }
    for (unsigned i = 0; i < graph->parameter_count; i++)
        vxl_drop(graph->parameters[i].node);
    for (unsigned i = 0; i < graph->aged_count; i++)
        vxl_drop(graph->aged[i]);
    free(graph->nodes);
    free(graph->parameters);
    free(graph->aged);
    pthread_mutex_destroy(&graph->lock);
}

vx_graph vxCreateGraph(vx_context context)
{
    /* The Khronos suite requires NULL for NULL. */
    if (!vxl_expect(__func__, context, VX_TYPE_CONTEXT))
        return context ? vxl_error_object(VX_ERROR_INVALID_REFERENCE) : nullptr;
    vx_graph graph = vxl_create(__func__, context, VX_TYPE_GRAPH, sizeof *graph, destroy_graph);
    if (!graph)
        return vxl_error_object(VX_ERROR_NO_MEMORY);
    graph->base.wind_down = wind_down_graph;
    graph->id = ++latest_id;
    graph->principal = graph;
    graph->state = VX_GRAPH_STATE_UNVERIFIED;
    pthread_mutex_init(&graph->lock, nullptr);
    return graph;
}

vx_status vxReleaseGraph(vx_graph *graph)
{
    return vxl_release(__func__, graph, VX_TYPE_GRAPH);
}

/* Sets the error text but does not log it. */
static vx_status make_room(vx_graph graph)
{
    if (graph->node_count == VXL_MAX_NODES)
        return vxl_fail(nullptr, VX_ERROR_NO_RESOURCES,
                        "expected at most %d nodes in a graph, given one more", VXL_MAX_NODES);
    if (graph->node_count < graph->node_capacity)
        return VX_SUCCESS;
    unsigned capacity = VXL_MAX(2 * graph->node_capacity, 8);
    vx_node *nodes = realloc(graph->nodes, capacity * sizeof *nodes);
    if (!nodes)
        return vxl_fail(nullptr, VX_ERROR_NO_MEMORY, "out of memory for another node");
    graph->nodes = nodes;
    graph->node_capacity = capacity;
    return VX_SUCCESS;
}

vx_node vxl_graph_add(const char *function, vx_node node)
{
    vx_graph graph = node->graph;
    vx_status status = vxl_graph_lock(function, graph);
    if (status != VX_SUCCESS)
        return vxl_abandon(node, status);
    status = make_room(graph);
    if (status == VX_SUCCESS) {
        vxl_graph_invalidate(graph);
        vxl_hold(node);
        node->state->position = graph->node_count;
        graph->nodes[graph->node_count++] = node;
    }
    vxl_graph_unlock(graph);
    return status == VX_SUCCESS ? node : vxl_abandon(node, vxl_report(function, graph, status));
}

vx_status vxl_graph_remove(const char *function, vx_node node)
{
    vx_graph graph = node->graph;
    if (!graph || node->state->original != node)
        return VX_SUCCESS;
    vx_status status = vxl_graph_begin_change(function, graph);
    if (status != VX_SUCCESS)
        return status;
    let_go(node);
    graph->node_count--;
    for (unsigned i = node->state->position; i < graph->node_count; i++) {
        graph->nodes[i] = graph->nodes[i + 1];
        graph->nodes[i]->state->position = i;
    }
    vxl_graph_unlock(graph);
    vxl_drop(node);
    return VX_SUCCESS;
}

vx_bool vxIsGraphVerified(vx_graph graph)
{
    return vxl_expect(__func__, graph, VX_TYPE_GRAPH) && graph->state != VX_GRAPH_STATE_UNVERIFIED;
}

vx_status vxlSetGraphCudaStream(vx_graph graph, void *stream)
{
    if (!vxl_expect(__func__, graph, VX_TYPE_GRAPH))
        return VX_ERROR_INVALID_REFERENCE;
    vx_status status = vxl_graph_begin_change(__func__, graph);
    if (status != VX_SUCCESS)
        return status;
    graph->has_cuda_stream = true;
    graph->cuda_stream = stream;
    vxl_graph_unlock(graph);
    return VX_SUCCESS;
}

static vx_status get_state(void *graph, void *value)
{
    *(vx_enum *)value = ((vx_graph)graph)->state;
    return VX_SUCCESS;
}

static vx_status read_plan(vx_graph graph, vx_size *host_memory, const vx_char **text, bool as_dot)
{
    bool is_pipelined = vxl_is_pipelined(graph);
    struct vxl_plan *plan = is_pipelined ? vxl_pipeline_plan(graph->runner) : graph->plan;
    if (!plan)
        return vxl_fail(nullptr, VX_ERROR_GRAPH_NOT_VERIFIED,
                        "expected a verified graph, given one that is not");
    if (host_memory)
        *host_memory = vxl_plan_host_memory(plan) * (is_pipelined ? graph->runner->depth : 1);
    if (text) {
        *text = vxl_plan_text(plan, as_dot);
        if (!*text)
            return vxl_fail(nullptr, VX_ERROR_NO_MEMORY, "out of memory for the plan's text");
    }
    return VX_SUCCESS;
}

static vx_status query_plan(vx_graph graph, vx_size *host_memory, const vx_char **text, bool as_dot)
{
    if (vxl_is_inside(graph) && !vxl_is_pipelined(graph))
        return read_plan(graph, host_memory, text, as_dot);
    vx_status status = vxl_graph_lock(nullptr, graph);
    if (status != VX_SUCCESS)
        return status;
    status = graph->state == VX_GRAPH_STATE_UNVERIFIED ? VX_SUCCESS : vxl_graph_refresh(graph);
    if (status == VX_SUCCESS)
        status = read_plan(graph, host_memory, text, as_dot);
    vxl_graph_unlock(graph);
    return status;
}

static vx_status get_host_memory(void *graph, void *value)
{
    return query_plan(graph, value, nullptr, false);
}

static vx_status get_plan(void *graph, void *value)
{
    return query_plan(graph, nullptr, value, false);
}

static vx_status get_drawing(void *graph, void *value)
{
    return query_plan(graph, nullptr, value, true);
}

static vx_status get_performance(void *graph, void *value)
{
    return vxl_read_performance(graph, &((vx_graph)graph)->performance, value);
}

static const struct vxl_attribute attributes[] = {
    {VXL_FIELD(VX_GRAPH_NUMNODES, vx_graph, node_count)},
    {VXL_COMPUTED(VX_GRAPH_PERFORMANCE, vx_perf_t, get_performance)},
    {VXL_FIELD(VX_GRAPH_NUMPARAMETERS, vx_graph, parameter_count)},
    {VXL_COMPUTED(VX_GRAPH_STATE, vx_enum, get_state)},
    {VXL_COMPUTED(VX_GRAPH_SCHEDULE_MODE, vx_enum, vxl_get_schedule_mode)},
    {VXL_COMPUTED(VX_GRAPH_TIMEOUT, vx_uint32, vxl_get_timeout), .set = vxl_set_timeout},
    {VXL_COMPUTED(VX_GRAPH_EVENT_TIMEOUT, vx_uint32, vxl_get_event_timeout),
     .set = vxl_set_event_timeout},
    {VXL_COMPUTED(VX_GRAPH_PIPELINE_DEPTH, vx_uint32, vxl_get_depth), .set = vxl_set_depth},
    {VXL_COMPUTED(VXL_GRAPH_HOST_MEMORY, vx_size, get_host_memory)},
    {VXL_COMPUTED(VXL_GRAPH_PLAN, const vx_char *, get_plan)},
    {VXL_COMPUTED(VXL_GRAPH_PLAN_DOT, const vx_char *, get_drawing)},
    {},
};

vx_status vxQueryGraph(vx_graph graph, vx_enum attribute, void *ptr, vx_size size)
{
    return vxl_query(__func__, graph, VX_TYPE_GRAPH, attributes, attribute, ptr, size);
}

vx_status vxSetGraphAttribute(vx_graph graph, vx_enum attribute, const void *ptr, vx_size size)
{
    return vxl_set_attribute(__func__, graph, VX_TYPE_GRAPH, attributes, attribute, ptr, size);
}

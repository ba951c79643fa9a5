/* The events that are registered for a graph and its nodes. */
#include <stdlib.h>

#include "runtime/runner.h"

struct vxl_watch {
    struct vxl_events *events;
    vx_enum type;
    vx_node node;    /* held; NULL for the graph's events */
    vx_uint32 index; /* 0 unless it is a parameter's event */
    vx_uint32 app_value;
};

static bool matches(const struct vxl_watch *watch, vx_enum type, vx_node node, vx_uint32 index)
{
    return watch->type == type && watch->node == node && watch->index == index;
}

static vx_status add_watch(vx_graph graph, struct vxl_watch watch)
{
    struct vxl_runner *runner = graph->runner;
    if (watch.type == VX_EVENT_GRAPH_PARAMETER_CONSUMED && watch.index >= graph->parameter_count)
        return vxl_fail(nullptr, VX_ERROR_INVALID_PARAMETERS,
                        "expected an index below the graph's %u parameters, given %u",
                        graph->parameter_count, watch.index);
    for (unsigned i = 0; i < runner->watch_count; i++) {
        struct vxl_watch *other = &runner->watches[i];
        if (other->events == watch.events && matches(other, watch.type, watch.node, watch.index)) {
            other->app_value = watch.app_value;
            return VX_SUCCESS;
        }
    }
    struct vxl_watch *list = realloc(runner->watches, (runner->watch_count + 1) * sizeof *list);
    if (!list)
        return vxl_fail(nullptr, VX_ERROR_NO_MEMORY, "out of memory for another event");
    runner->watches = list;
    list[runner->watch_count++] = watch;
    vxl_hold(watch.node);
    if (watch.node)
        watch.node->state->is_watched = true;
    return VX_SUCCESS;
}

static vx_status register_event(const char *function, vx_reference ref, struct vxl_watch watch,
                                bool is_for_graph)
{
    if (!vxl_expect(function, ref, VX_TYPE_REFERENCE))
        return VX_ERROR_INVALID_REFERENCE;
    watch.node = ref->type == VX_TYPE_NODE ? ((vx_node)ref)->state->original : nullptr;
    vx_graph graph = ref->type == VX_TYPE_GRAPH ? (vx_graph)ref
                     : watch.node               ? watch.node->graph
                                                : nullptr;
    if (!graph)
        return vxl_fail(ref, VX_ERROR_INVALID_REFERENCE,
                        "%s: expected a graph or a node in one, given %s", function,
                        watch.node ? "a removed node" : vxl_describe(ref));
    if (watch.node ? watch.type != VX_EVENT_NODE_COMPLETED && watch.type != VX_EVENT_NODE_ERROR
                   : watch.type != VX_EVENT_GRAPH_COMPLETED &&
                         watch.type != VX_EVENT_GRAPH_PARAMETER_CONSUMED)
        return vxl_fail(ref, VX_ERROR_NOT_SUPPORTED, "%s: expected an event of %s, given %#x",
                        function, vxl_describe(ref), watch.type);
    vx_status status = vxl_begin_setup(function, graph);
    if (status != VX_SUCCESS)
        return status;
    watch.events = is_for_graph ? graph->runner->events : ref->context->events;
    if (watch.type != VX_EVENT_GRAPH_PARAMETER_CONSUMED)
        watch.index = 0;
    status = add_watch(graph, watch);
    vxl_graph_unlock(graph);
    return vxl_report(function, ref, status);
}

vx_status vxRegisterEvent(vx_reference ref, enum vx_event_type_e type, vx_uint32 index,
                          vx_uint32 app_value)
{
    return register_event(__func__, ref,
                          (struct vxl_watch){nullptr, type, nullptr, index, app_value}, false);
}

vx_status vxRegisterGraphEvent(vx_reference ref, enum vx_event_type_e type, vx_uint32 index,
                               vx_uint32 app_value)
{
    return register_event(__func__, ref,
                          (struct vxl_watch){nullptr, type, nullptr, index, app_value}, true);
}

void vxl_free_watches(struct vxl_runner *runner)
{
    for (unsigned i = 0; i < runner->watch_count; i++)
        vxl_drop(runner->watches[i].node);
    free(runner->watches);
}

static void post(const struct vxl_runner *runner, const struct vxl_watch *watch, vx_status status)
{
    vx_event_t event = {.type = watch->type, .app_value = watch->app_value};
    vx_event_info_t *info = &event.event_info;
    if (watch->type == VX_EVENT_GRAPH_PARAMETER_CONSUMED)
        info->graph_parameter_consumed =
            (vx_event_graph_parameter_consumed){runner->graph, watch->index};
    else if (watch->type == VX_EVENT_GRAPH_COMPLETED)
        info->graph_completed = (vx_event_graph_completed){runner->graph};
    else if (watch->type == VX_EVENT_NODE_COMPLETED)
        info->node_completed = (vx_event_node_completed){runner->graph, watch->node};
    else
        info->node_error = (vx_event_node_error){runner->graph, watch->node, status};
    vxl_events_post(watch->events, event);
}

static void announce(const struct vxl_runner *runner, vx_enum type, vx_node node, vx_uint32 index,
                     vx_status status)
{
    for (unsigned i = 0; i < runner->watch_count; i++)
        if (matches(&runner->watches[i], type, node, index))
            post(runner, &runner->watches[i], status);
}

void vxl_announce_node(vx_node node, vx_status status)
{
    announce(node->graph->runner,
             status == VX_SUCCESS ? VX_EVENT_NODE_COMPLETED : VX_EVENT_NODE_ERROR, node, 0, status);
}

void vxl_announce_parameter(const struct vxl_runner *runner, vx_uint32 index)
{
    announce(runner, VX_EVENT_GRAPH_PARAMETER_CONSUMED, nullptr, index, VX_SUCCESS);
}

void vxl_announce_frame(const struct vxl_runner *runner)
{
    for (unsigned i = 0; i < runner->watch_count; i++) {
        const struct vxl_watch *watch = &runner->watches[i];
        if (watch->type == VX_EVENT_GRAPH_PARAMETER_CONSUMED &&
            !vxl_find_feed(runner, watch->index))
            post(runner, watch, VX_SUCCESS);
    }
    announce(runner, VX_EVENT_GRAPH_COMPLETED, nullptr, 0, VX_SUCCESS);
}

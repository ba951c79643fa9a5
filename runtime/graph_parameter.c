/* A graph's parameters: other names for some of its nodes' parameters. */
#include <stdlib.h>

#include "runtime/graph_state.h"

struct vxl_graph_parameter vxl_graph_parameter(vx_graph graph, vx_uint32 index)
{
    struct vxl_graph_parameter parameter = {};
    pthread_mutex_lock(&graph->base.context->lock);
    if (index < graph->parameter_count)
        parameter = graph->parameters[index];
    pthread_mutex_unlock(&graph->base.context->lock);
    return parameter;
}

static vx_status append(vx_graph graph, struct vxl_graph_parameter parameter, vx_uint32 times)
{
    pthread_mutex_lock(&graph->base.context->lock);
    struct vxl_graph_parameter *list =
        realloc(graph->parameters, ((size_t)graph->parameter_count + times) * sizeof *list);
    if (list)
        graph->parameters = list;
    for (vx_uint32 i = 0; list && i < times; i++)
        list[graph->parameter_count++] = parameter;
    pthread_mutex_unlock(&graph->base.context->lock);
    return list ? VX_SUCCESS
                : vxl_fail(nullptr, VX_ERROR_NO_MEMORY, "out of memory for another parameter");
}

vx_status vxl_extend_parameters(vx_graph graph, vx_uint32 count)
{
    return count > graph->parameter_count
               ? append(graph, (struct vxl_graph_parameter){}, count - graph->parameter_count)
               : VX_SUCCESS;
}

void vxl_define_parameter(vx_graph graph, vx_uint32 index, struct vxl_graph_parameter parameter)
{
    vxl_hold(parameter.node);
    pthread_mutex_lock(&graph->base.context->lock);
    vx_node previous = graph->parameters[index].node;
    graph->parameters[index] = parameter;
    pthread_mutex_unlock(&graph->base.context->lock);
    vxl_drop(previous);
}

static vx_status add_parameter(vx_graph graph, struct vxl_graph_parameter parameter)
{
    if (!parameter.node || parameter.node->graph != graph)
        return vxl_fail(nullptr, VX_ERROR_INVALID_PARAMETERS,
                        "expected a parameter of one of the graph's nodes, given one of %s",
                        parameter.node ? "another node" : "a kernel");
    vx_status status = append(graph, parameter, 1);
    if (status == VX_SUCCESS)
        vxl_hold(parameter.node);
    return status;
}

vx_status vxAddParameterToGraph(vx_graph graph, vx_parameter parameter)
{
    if (!vxl_expect(__func__, graph, VX_TYPE_GRAPH) ||
        !vxl_expect(__func__, parameter, VX_TYPE_PARAMETER))
        return VX_ERROR_INVALID_REFERENCE;
    return vxl_report(__func__, graph, add_parameter(graph, vxl_parameter_source(parameter)));
}

static vx_status look_up(const char *function, vx_graph graph, vx_uint32 index,
                         struct vxl_graph_parameter *parameter)
{
    if (!vxl_expect(function, graph, VX_TYPE_GRAPH))
        return VX_ERROR_INVALID_REFERENCE;
    *parameter = vxl_graph_parameter(graph, index);
    if (parameter->node && parameter->node->graph)
        return VX_SUCCESS;
    if (parameter->node)
        vxl_fail(graph, VX_ERROR_INVALID_PARAMETERS,
                 "%s: expected a parameter in use, given %u, whose node was removed", function,
                 index);
    else
        vxl_fail(graph, VX_ERROR_INVALID_PARAMETERS,
                 "%s: expected an index below the graph's %u parameters, given %u", function,
                 graph->parameter_count, index);
    return VX_ERROR_INVALID_PARAMETERS;
}

vx_status vxSetGraphParameterByIndex(vx_graph graph, vx_uint32 index, vx_reference value)
{
    struct vxl_graph_parameter parameter;
    vx_status status = look_up(__func__, graph, index, &parameter);
    return status == VX_SUCCESS
               ? vxl_set_parameter(__func__, parameter.node, parameter.index, value)
               : status;
}

vx_parameter vxGetGraphParameterByIndex(vx_graph graph, vx_uint32 index)
{
    struct vxl_graph_parameter parameter;
    vx_status status = look_up(__func__, graph, index, &parameter);
    return status == VX_SUCCESS ? vxGetParameterByIndex(parameter.node, parameter.index)
                                : vxl_error_object(status);
}

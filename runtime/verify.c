/* From a graph to a plan: order, check, plan. */
#include <stdlib.h>

#include "runtime/plan.h"

void vxl_graph_invalidate(vx_graph graph)
{
    vxl_plan_destroy(graph->plan);
    graph->plan = NULL;
    graph->state = VX_GRAPH_STATE_UNVERIFIED;
}

static vx_status verify_in_order(vx_graph graph, vx_node *order)
{
    vx_status status = vxl_order_nodes(graph, order);
    for (unsigned i = 0; i < graph->node_count && status == VX_SUCCESS; i++)
        status = vxl_check_node(order[i]);
    if (status != VX_SUCCESS)
        return status;
    status = vxl_plan_fastest(graph, order, &graph->plan);
    if (status != VX_SUCCESS)
        return vxl_fail(graph, status, "%s", vxlGetLastError());
    graph->state = VX_GRAPH_STATE_VERIFIED;
    return VX_SUCCESS;
}

vx_status vxl_verify(vx_graph graph)
{
    vxl_graph_invalidate(graph);
    if (graph->node_count == 0)
        return vxl_fail(graph, VX_ERROR_INVALID_GRAPH, "expected a graph with nodes, given none");
    vx_node *order = malloc(graph->node_count * sizeof(vx_node));
    if (!order)
        return vxl_fail(graph, VX_ERROR_NO_MEMORY, "out of memory for %u nodes", graph->node_count);
    vx_status status = verify_in_order(graph, order);
    free(order);
    return status;
}

vx_status VX_API_CALL vxVerifyGraph(vx_graph graph)
{
    if (!vxl_is(graph, VX_TYPE_GRAPH))
        return vxl_fail(NULL, VX_ERROR_INVALID_REFERENCE, "vxVerifyGraph: expected a live graph");
    pthread_mutex_lock(&graph->lock);
    vx_status status = vxl_verify(graph);
    pthread_mutex_unlock(&graph->lock);
    return status;
}

vx_status VX_API_CALL vxlInferNode(vx_node node)
{
    if (!vxl_is(node, VX_TYPE_NODE) || !node->graph)
        return vxl_fail(NULL, VX_ERROR_INVALID_REFERENCE,
                        "vxlInferNode: expected a live node in a graph");
    pthread_mutex_lock(&node->graph->lock);
    vxl_graph_invalidate(node->graph);
    vx_status status = vxl_check_node(node);
    pthread_mutex_unlock(&node->graph->lock);
    return status;
}

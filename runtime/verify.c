/* From a graph to a plan: order, check, plan, initialise. */
#include <stdlib.h>

#include "runtime/counts.h"
#include "runtime/kernel.h"
#include "runtime/plan.h"
#include "runtime/runner.h"

void vxl_graph_drop_plan(vx_graph graph)
{
    vxl_plan_destroy(graph->plan);
    graph->plan = nullptr;
    if (graph->runner)
        vxl_drop_pipeline(graph->runner);
}

void vxl_graph_invalidate(vx_graph graph)
{
    vxl_graph_drop_plan(graph);
    free(graph->order);
    graph->order = nullptr;
    graph->order_count = 0;
    graph->state = VX_GRAPH_STATE_UNVERIFIED;
}

static vx_status make_plan(vx_graph graph)
{
    if (vxl_is_pipelined(graph))
        return vxl_build_pipeline(graph->runner);
    vx_status status = vxl_plan_fastest(graph, &graph->plan);
    graph->is_rebound = false;
    return status == VX_SUCCESS ? status : vxl_fail(graph, status, "%s", vxlGetLastError());
}

/* Undoes what the previous verification did to the nodes, and makes their replicas anew. */
static vx_status renew_nodes(vx_graph graph)
{
    for (unsigned n = 0, total = graph->node_count; n < graph->node_count; n++) {
        vx_node node = graph->nodes[n];
        vxl_deinitialise_node(node);
        vxl_drop_replicas(node);
        vxl_follow_delays(node);
        vx_status status = vxl_make_replicas(node);
        if (status != VX_SUCCESS)
            return status;
        total += node->state->replica_count;
        if (total > VXL_MAX_NODES)
            return vxl_fail(graph, VX_ERROR_NO_RESOURCES,
                            "expected at most %d nodes with their replicas, given %u or more",
                            VXL_MAX_NODES, total);
    }
    return VX_SUCCESS;
}

static vx_status verify(vx_graph graph)
{
    vxl_graph_invalidate(graph);
    if (graph->node_count == 0)
        return vxl_fail(graph, VX_ERROR_INVALID_GRAPH, "expected a graph with nodes, given none");
    vx_status status = renew_nodes(graph);
    if (status == VX_SUCCESS)
        status = vxl_order_nodes(graph);
    for (unsigned i = 0; i < graph->order_count && status == VX_SUCCESS; i++)
        status = vxl_check_node(graph->order[i]);
    if (status == VX_SUCCESS)
        status = make_plan(graph);
    /* Last, so that an initialiser finds memory behind the node's virtual objects. */
    for (unsigned i = 0; i < graph->order_count && status == VX_SUCCESS; i++)
        if (graph->order[i]->kernel)
            status = vxl_initialise_user_node(graph->order[i]);
    if (status == VX_SUCCESS)
        graph->state = VX_GRAPH_STATE_VERIFIED;
    else
        vxl_graph_invalidate(graph);
    return status;
}

bool vxl_keeps_shape(vx_node node)
{
    for (unsigned i = 0; i < node->op->info.param_count; i++)
        if (node->op->params[i].shapes_plan && vxl_is_checked_scalar(node, i) &&
            vxl_scalar_signature((vx_scalar)node->params[i]) != node->verified_values[i])
            return false;
    return true;
}

/* The nodes' checks still hold, but who writes what may have changed. */
static vx_status plan_again(vx_graph graph)
{
    vxl_graph_drop_plan(graph);
    vx_status status = vxl_order_nodes(graph);
    if (status == VX_SUCCESS)
        status = make_plan(graph);
    if (status != VX_SUCCESS)
        vxl_graph_invalidate(graph);
    return status;
}

vx_status vxl_graph_refresh(vx_graph graph)
{
    if (!graph->order)
        return verify(graph);
    for (unsigned n = 0; n < graph->order_count; n++) {
        graph->is_rebound |= vxl_follow_delays(graph->order[n]);
        if (!vxl_keeps_shape(graph->order[n]))
            return verify(graph);
    }
    if (vxl_is_pipelined(graph))
        return graph->runner->pipeline ? VX_SUCCESS : plan_again(graph);
    if (!graph->plan || (graph->is_rebound && (!vxl_plan_accepts(graph->plan) ||
                                               vxl_plan_rebind(graph->plan) != VX_SUCCESS)))
        return plan_again(graph);
    graph->is_rebound = false;
    return VX_SUCCESS;
}

vx_status VX_API_CALL vxVerifyGraph(vx_graph graph)
{
    if (!vxl_expect(__func__, graph, VX_TYPE_GRAPH))
        return VX_ERROR_INVALID_REFERENCE;
    vx_status status = vxl_graph_lock(__func__, graph);
    if (status != VX_SUCCESS)
        return status;
    status = verify(graph);
    vxl_graph_unlock(graph);
    return status;
}

vx_status VX_API_CALL vxlInferNode(vx_node node)
{
    if (!vxl_is(node, VX_TYPE_NODE) || !node->graph)
        return vxl_fail(nullptr, VX_ERROR_INVALID_REFERENCE,
                        "vxlInferNode: expected a live node in a graph");
    vx_status status = vxl_graph_begin_change(__func__, node->graph);
    if (status != VX_SUCCESS)
        return status;
    vxl_deinitialise_node(node);
    status = vxl_check_node(node);
    vxl_graph_unlock(node->graph);
    return status;
}

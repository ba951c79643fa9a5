/* Graphs and their nodes. */
#ifndef VXL_RUNTIME_GRAPH_H
#define VXL_RUNTIME_GRAPH_H

#include "runtime/context.h"
#include "runtime/objects.h"
#include "runtime/op.h"

struct _vx_node {
    struct _vx_reference base;
    vx_graph graph; /* not held; NULL once the node is removed or the graph is gone */
    const struct vxl_op *op;
    vx_reference params[VXL_MAX_PARAMS]; /* held; NULL where unset */
    vx_border_t border;
    struct vxl_choice target;
    vx_status status; /* of the latest run */
    vx_perf_t performance;
    double verified_values[VXL_MAX_PARAMS]; /* of the scalars that shape the plan */
};

struct _vx_graph {
    struct _vx_reference base;
    uint64_t id;    /* never 0, and never used again in the process */
    vx_node *nodes; /* held, in the order of their creation */
    unsigned node_count, node_capacity;
    /* VX_GRAPH_STATE_UNVERIFIED whenever the plan is missing or out of date. Written under the
     * lock, and read without it. */
    _Atomic vx_enum state;
    vx_perf_t performance;
    pthread_mutex_t lock; /* held while verifying or running */
    struct vxl_plan *plan;
    bool has_cuda_stream;
    void *cuda_stream;
};

/* For messages: node "NAME" (OP), or node N (OP) with its position in the graph from 1. */
const char *vxl_node_label(vx_node node, char text[static 128]);

/* A node for the graph, but not yet in it. NULL, with the error text set, if memory ran out. */
vx_node vxl_node_create(const char *function, vx_graph graph, const struct vxl_op *op);

/* Refuses a value that is not a live object of the node's context and of the parameter's type. */
vx_status vxl_check_argument(vx_node node, unsigned index, const void *value);
/* Refuses a scalar's, array's or matrix's data type unless it is the parameter's. */
vx_status vxl_check_param_type(vx_node node, unsigned index, vx_enum given);

/* Puts a new node in its graph and returns it, or abandons it and returns an error object. */
vx_node vxl_graph_add(const char *function, vx_node node);
void vxl_graph_remove(vx_node node);
/* The index of a node in its graph, or the one that a new node is about to get. */
unsigned vxl_node_position(vx_node node);

/* Bracket a change to a graph or to one of its nodes: they hold the lock, and the first invalidates
 * the graph. Both ignore NULL. */
void vxl_graph_begin_change(vx_graph graph);
void vxl_graph_end_change(vx_graph graph);

/* Call before changing a graph's nodes, or a node's parameters, border or target, and before
 * destroying a graph. Frees the plan, which does not hold the objects that it uses. */
void vxl_graph_invalidate(vx_graph graph);

/* The values of VXL_GRAPH_HOST_MEMORY and VXL_GRAPH_PLAN. The text is NULL if memory ran out. */
size_t vxl_plan_host_memory(const struct vxl_plan *plan);
const char *vxl_plan_text(struct vxl_plan *plan);

#endif

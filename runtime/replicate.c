/* Replicated nodes. Verification makes a hidden node for each further level or item, which the
 * later passes treat as any other. */
#include <stdlib.h>

#include "runtime/access.h"
#include "runtime/kernel.h"

/* The pyramid or object array whose first part the object is, or NULL. */
static vx_reference whole_of(vx_reference object)
{
    vx_reference owner = object ? object->owner : nullptr;
    bool is_list = owner && (owner->type == VX_TYPE_PYRAMID || owner->type == VX_TYPE_OBJECT_ARRAY);
    return is_list && owner->parts[0] == object ? owner : nullptr;
}

/* Counts the node and its replicas. */
static vx_status count_instances(vx_node node, const vx_bool flags[], unsigned *count)
{
    *count = 0;
    for (unsigned i = 0; i < node->op->info.param_count; i++) {
        vx_reference object = node->params[i], whole = whole_of(object);
        if (!object || !(flags ? flags[i] : node->state->slots[i].is_replicated))
            continue;
        if (!whole)
            return vxl_refuse(node, i, VX_ERROR_NOT_COMPATIBLE,
                              "expected level 0 of a pyramid or item 0 of an object array to "
                              "replicate, given %s that is neither",
                              vxl_type_phrase(object->type));
        if (*count && whole->part_count != *count)
            return vxl_refuse(node, i, VX_FAILURE,
                              "expected the first of %u objects to replicate, given that of %u",
                              *count, whole->part_count);
        *count = whole->part_count;
    }
    *count = VXL_MAX(*count, 1);
    return VX_SUCCESS;
}

vx_status vxReplicateNode(vx_graph graph, vx_node node, vx_bool replicate[], vx_uint32 count)
{
    if (!vxl_expect(__func__, graph, VX_TYPE_GRAPH) || !vxl_expect(__func__, node, VX_TYPE_NODE))
        return VX_ERROR_INVALID_REFERENCE;
    if (node->graph != graph || node->state->original != node)
        return vxl_fail(node, VX_FAILURE, "%s: expected a node of the graph, given another",
                        __func__);
    if (!replicate)
        return vxl_refuse_null(__func__, node, "replicate");
    if (count != node->op->info.param_count)
        return vxl_fail(node, VX_ERROR_INVALID_PARAMETERS,
                        "%s: expected a flag for each of the %u parameters of %s, given %u",
                        __func__, node->op->info.param_count, node->op->info.name, count);
    vx_status status = vxl_graph_lock(__func__, graph);
    if (status != VX_SUCCESS)
        return status;
    unsigned instances;
    status = count_instances(node, replicate, &instances);
    if (status == VX_SUCCESS) {
        vxl_graph_invalidate(graph);
        node->state->is_replicated = true;
        for (unsigned i = 0; i < count; i++) {
            node->state->slots[i].is_replicated = replicate[i] != vx_false_e;
            vxl_bind(node, i, vxl_current_param(node, i));
        }
    }
    vxl_graph_unlock(graph);
    return status;
}

void vxl_bind_replicas(vx_node node, unsigned index)
{
    const struct vxl_node_state *state = node->state;
    vx_reference whole = state->slots[index].whole;
    for (unsigned r = 0; r < state->replica_count; r++)
        vxl_bind(state->replicas[r], index, whole ? whole->parts[r + 1] : node->params[index]);
}

bool vxl_fits_replicas(vx_node node, unsigned index, vx_reference value)
{
    vx_reference whole = node->state->slots[index].whole;
    return !whole || (whole_of(value) && vxl_is_interchangeable(whole, whole_of(value)));
}

vx_status vxl_make_replicas(vx_node node)
{
    struct vxl_node_state *state = node->state;
    unsigned instances = 1;
    vx_status status =
        state->is_replicated ? count_instances(node, nullptr, &instances) : VX_SUCCESS;
    if (status != VX_SUCCESS || instances == 1)
        return status;
    state->replicas = calloc(instances - 1, sizeof(vx_node));
    if (!state->replicas)
        return vxl_fail(node, VX_ERROR_NO_MEMORY, "out of memory for %u replicas", instances - 1);
    while (state->replica_count < instances - 1) {
        vx_node replica =
            vxl_hide(vxl_node_create("a replica", node->graph, node->op, node->kernel));
        if (!replica)
            return VX_ERROR_NO_MEMORY;
        replica->border = node->border;
        replica->target = node->target;
        replica->state->original = node;
        replica->state->position = state->replica_count + 1;
        state->replicas[state->replica_count++] = replica;
    }
    for (unsigned i = 0; i < node->op->info.param_count; i++)
        vxl_bind_replicas(node, i);
    return VX_SUCCESS;
}

void vxl_drop_replicas(vx_node node)
{
    struct vxl_node_state *state = node->state;
    for (unsigned r = 0; r < state->replica_count; r++) {
        /* A user kernel may have retained the replica that it was called with. */
        state->replicas[r]->graph = nullptr;
        state->replicas[r]->state->original = state->replicas[r];
        vxl_drop(state->replicas[r]);
    }
    free(state->replicas);
    state->replicas = nullptr;
    state->replica_count = 0;
}

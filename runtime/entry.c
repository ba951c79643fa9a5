/* What the vx...Node functions share. */
#include <string.h>

#include "runtime/graph_state.h"
#include "runtime/views.h"

void vxl_store_argument(vx_scalar scalar, struct vxl_argument argument)
{
    if (argument.record)
        memcpy(scalar->value, argument.record, scalar->size);
    else
        vxl_scalar_set(scalar, argument.number);
}

/* A missing object, or a scalar of the wrong type, is left for vxVerifyGraph to refuse, which is
 * where programs written to the standard expect to hear of it. */
static vx_status bind(vx_node node, unsigned index, struct vxl_argument argument)
{
    if (argument.is_number) {
        vx_enum type = node->op->params[index].item_type;
        vx_scalar scalar = vxl_hide(vxCreateScalar(node->base.context, type, nullptr));
        if (!scalar)
            return VX_ERROR_NO_MEMORY;
        vxl_store_argument(scalar, argument);
        node->params[index] = &scalar->base;
        node->state->slots[index].is_number = true;
    } else if (argument.object) {
        vx_status status = vxl_check_argument(node, index, argument.object);
        if (status != VX_SUCCESS)
            return status;
        /* No delay ages during a vxu call, whose graph the application does not hold. */
        vx_delay ring = nullptr;
        status = vxl_retained(node->graph) ? vxl_hold_ring(argument.object, &ring) : VX_SUCCESS;
        if (status != VX_SUCCESS)
            return vxl_refuse(node, index, status, "%s", vxlGetLastError());
        vxl_bind(node, index, argument.object);
        vxl_drop(ring);
    }
    return VX_SUCCESS;
}

vx_node vxl_make_node(vx_graph graph, const struct vxl_op *op, const struct vxl_argument *args)
{
    if (!vxl_expect(op->info.name, graph, VX_TYPE_GRAPH))
        return vxl_error_object(VX_ERROR_INVALID_REFERENCE);
    vx_node node = vxl_node_create(op->info.name, graph, op, nullptr);
    if (!node)
        return vxl_error_object(VX_ERROR_NO_MEMORY);
    for (unsigned i = 0; i < op->info.param_count; i++) {
        vx_status status = bind(node, i, args[i]);
        if (status != VX_SUCCESS)
            return vxl_abandon(node, status);
    }
    return vxl_graph_add(op->info.name, node);
}

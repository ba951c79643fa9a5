/* Setting a node's parameters, and the objects that describe them. */
#include "runtime/kernel.h"
#include "runtime/runner.h"
#include "runtime/views.h"

struct _vx_parameter {
    struct _vx_reference base;
    vx_node node; /* held; NULL for a kernel's parameter */
    vx_uint32 index;
    vx_enum direction, type, state;
    vx_enum item_type;
};

static vx_status check_index(const char *function, const void *owner, const struct vxl_op *op,
                             vx_uint32 index)
{
    if (index < op->info.param_count)
        return VX_SUCCESS;
    if (op->info.param_count == 0)
        return vxl_fail(owner, VX_ERROR_INVALID_PARAMETERS,
                        "%s: expected a kernel with parameters, given %s", function, op->info.name);
    return vxl_fail(owner, VX_ERROR_INVALID_PARAMETERS,
                    "%s: expected a parameter index of %s, from 0 to %u, given %u", function,
                    op->info.name, op->info.param_count - 1, index);
}

vx_status vxl_check_argument(vx_node node, unsigned index, const void *value)
{
    vx_enum type = node->op->params[index].type;
    if (!value || !vxl_is(value, type)) {
        bool is_live = vxl_is(value, VX_TYPE_REFERENCE);
        return vxl_refuse(node, index, is_live ? VX_ERROR_INVALID_TYPE : VX_ERROR_INVALID_REFERENCE,
                          "expected %s, given %s", vxl_type_phrase(type), vxl_describe(value));
    }
    if (type == VX_TYPE_REFERENCE && !vxl_is_data_type(((const struct _vx_reference *)value)->type))
        return vxl_refuse(node, index, VX_ERROR_INVALID_TYPE, "expected a data object, given %s",
                          vxl_describe(value));
    if (((const struct _vx_reference *)value)->context != node->base.context)
        return vxl_refuse(node, index, VX_ERROR_INVALID_SCOPE,
                          "expected %s of the node's context, given one of another context",
                          vxl_type_phrase(type));
    return VX_SUCCESS;
}

vx_status vxl_check_param_type(vx_node node, unsigned index, vx_enum given)
{
    const vxl_param_info_t *param = &node->op->params[index];
    /* Programs for OpenVX 1.1 take counts as 32 bits. */
    bool is_old_count = param->type == VX_TYPE_SCALAR && param->direction == VX_OUTPUT &&
                        param->item_type == VX_TYPE_SIZE && given == VX_TYPE_UINT32;
    if (given == param->item_type || !param->item_type || is_old_count)
        return VX_SUCCESS;
    return vxl_refuse(node, index, VX_ERROR_INVALID_TYPE,
                      "expected the %s's type to be %s, given %s", vxl_type_name(param->type),
                      vxl_type_name(param->item_type), vxl_type_name(given));
}

static vx_status check_value(vx_node node, unsigned index, vx_reference value)
{
    const vxl_param_info_t *param = &node->op->params[index];
    if (!value && (param->optional || param->has_default))
        return VX_SUCCESS;
    vx_status status = vxl_check_argument(node, index, value);
    if (status != VX_SUCCESS || !value || param->type != VX_TYPE_SCALAR)
        return status;
    return vxl_check_param_type(node, index, ((vx_scalar)value)->data_type);
}

void vxl_bind_at_age(vx_node node, unsigned index, vx_reference value, uint64_t age)
{
    struct vxl_slot *slot = &node->state->slots[index];
    vx_delay delay = vxl_delay_of(value);
    vx_reference whole = value && slot->is_replicated ? value->owner : nullptr;
    void *previous[] = {node->params[index], slot->whole, slot->delay};
    vxl_hold(value);
    vxl_hold(whole);
    vxl_hold(delay);
    pthread_mutex_lock(&node->base.context->lock);
    node->state->delayed += (delay != nullptr) - (slot->delay != nullptr);
    node->params[index] = value;
    slot->whole = whole;
    slot->delay = delay;
    slot->age = age;
    pthread_mutex_unlock(&node->base.context->lock);
    for (size_t i = 0; i < VXL_COUNT(previous); i++)
        vxl_drop(previous[i]);
}

void vxl_bind(vx_node node, unsigned index, vx_reference value)
{
    vxl_bind_at_age(node, index, value, vxl_delay_age(vxl_delay_of(value)));
}

static bool stays_verified(vx_node node, unsigned index, vx_reference value)
{
    vx_graph graph = node->graph;
    vx_reference previous = node->params[index];
    return graph->state != VX_GRAPH_STATE_UNVERIFIED && previous && value &&
           !vxl_is_own(graph, previous) && !vxl_is_own(graph, value) &&
           vxl_is_interchangeable(previous, value) && vxl_fits_replicas(node, index, value);
}

static vx_status replace(vx_node node, unsigned index, vx_reference value)
{
    vx_graph graph = node->graph;
    if (vxl_is_fed(node, index))
        return vxl_fail(nullptr, VX_ERROR_NOT_SUPPORTED,
                        "expected a parameter without a queue, given one that takes its objects "
                        "from vxGraphParameterEnqueueReadyRef");
    bool rebinds = graph && stays_verified(node, index, value);
    /* Queued work may still use the previous object, which nothing may hold after this. */
    vx_status status = rebinds ? vxl_settle(graph->base.context, nullptr) : VX_SUCCESS;
    vx_delay ring = nullptr;
    if (status == VX_SUCCESS)
        status = vxl_hold_ring(value, &ring);
    if (status != VX_SUCCESS)
        return status;
    if (graph && !rebinds)
        vxl_graph_invalidate(graph);
    else if (graph && vxl_is_pipelined(graph))
        vxl_graph_drop_plan(graph);
    vxl_bind(node, index, value);
    vxl_drop(ring);
    if (rebinds) {
        vxl_bind_replicas(node, index);
        graph->is_rebound = true;
    }
    return VX_SUCCESS;
}

vx_status vxl_set_parameter(const char *function, vx_node node, unsigned index, vx_reference value)
{
    vx_status status = check_value(node, index, value);
    if (status == VX_SUCCESS)
        status = vxl_graph_lock(function, node->graph);
    if (status != VX_SUCCESS)
        return status;
    if (value != vxl_current_param(node, index))
        status = replace(node, index, value);
    vxl_graph_unlock(node->graph);
    return vxl_report(function, node, status);
}

vx_status vxSetParameterByIndex(vx_node node, vx_uint32 index, vx_reference value)
{
    if (!vxl_expect(__func__, node, VX_TYPE_NODE))
        return VX_ERROR_INVALID_REFERENCE;
    vx_status status = check_index(__func__, node, node->op, index);
    return status == VX_SUCCESS ? vxl_set_parameter(__func__, node, index, value) : status;
}

vx_status vxSetParameterByReference(vx_parameter parameter, vx_reference value)
{
    if (!vxl_expect(__func__, parameter, VX_TYPE_PARAMETER))
        return VX_ERROR_INVALID_REFERENCE;
    if (!parameter->node)
        return vxl_fail(parameter, VX_ERROR_INVALID_PARAMETERS,
                        "%s: expected a node's parameter, given a kernel's", __func__);
    return vxl_set_parameter(__func__, parameter->node, parameter->index, value);
}

static void destroy_parameter(vx_reference self)
{
    vxl_drop(((vx_parameter)self)->node);
}

/* owner is a node or a kernel. */
static vx_parameter create_parameter(const char *function, vx_reference owner,
                                     const struct vxl_op *op, vx_uint32 index)
{
    vx_status status = check_index(function, owner, op, index);
    if (status != VX_SUCCESS)
        return vxl_error_object(status);
    vx_parameter parameter = vxl_create(function, owner->context, VX_TYPE_PARAMETER,
                                        sizeof *parameter, destroy_parameter);
    if (!parameter)
        return vxl_error_object(VX_ERROR_NO_MEMORY);
    const vxl_param_info_t *info = &op->params[index];
    parameter->node = owner->type == VX_TYPE_NODE ? (vx_node)owner : nullptr;
    vxl_hold(parameter->node);
    parameter->index = index;
    parameter->direction = info->direction;
    parameter->type = info->type;
    parameter->item_type = info->item_type;
    parameter->state = info->optional ? VX_PARAMETER_STATE_OPTIONAL : VX_PARAMETER_STATE_REQUIRED;
    return parameter;
}

vx_parameter vxGetParameterByIndex(vx_node node, vx_uint32 index)
{
    if (!vxl_expect(__func__, node, VX_TYPE_NODE))
        return vxl_error_object(VX_ERROR_INVALID_REFERENCE);
    return create_parameter(__func__, &node->base, node->op, index);
}

vx_parameter vxGetKernelParameterByIndex(vx_kernel kernel, vx_uint32 index)
{
    if (!vxl_expect(__func__, kernel, VX_TYPE_KERNEL))
        return vxl_error_object(VX_ERROR_INVALID_REFERENCE);
    return create_parameter(__func__, &kernel->base, kernel->op, index);
}

vx_status vxReleaseParameter(vx_parameter *parameter)
{
    return vxl_release(__func__, parameter, VX_TYPE_PARAMETER);
}

struct vxl_graph_parameter vxl_parameter_source(vx_parameter parameter)
{
    return (struct vxl_graph_parameter){parameter->node, parameter->index};
}

static vx_reference retain_value(vx_parameter parameter)
{
    pthread_mutex_lock(&parameter->base.context->lock);
    vx_reference value =
        vxl_retain(vxl_current_param(vxl_acting_node(parameter->node), parameter->index));
    pthread_mutex_unlock(&parameter->base.context->lock);
    return value;
}

static vx_status get_value(void *object, void *value)
{
    vx_parameter parameter = object;
    if (!parameter->node)
        return vxl_fail(nullptr, VX_ERROR_NOT_SUPPORTED,
                        "expected a node's parameter for VX_PARAMETER_REF, given a kernel's");
    *(vx_reference *)value = retain_value(parameter);
    return VX_SUCCESS;
}

/* Of the node's object, or else as much as the kernel states. */
static vx_status get_meta_format(void *object, void *value)
{
    vx_parameter parameter = object;
    vx_meta_format format =
        vxl_meta_format_create("vxQueryParameter", parameter->base.context, parameter->type);
    if (!format)
        return VX_ERROR_NO_MEMORY;
    format->meta.item_type = parameter->item_type;
    vx_reference current = parameter->node ? retain_value(parameter) : nullptr;
    if (current) {
        format->meta = vxl_meta_of(current);
        vxl_unretain(current);
    }
    *(vx_meta_format *)value = format;
    return VX_SUCCESS;
}

static const struct vxl_attribute attributes[] = {
    {VXL_FIELD(VX_PARAMETER_INDEX, vx_parameter, index)},
    {VXL_FIELD(VX_PARAMETER_DIRECTION, vx_parameter, direction)},
    {VXL_FIELD(VX_PARAMETER_TYPE, vx_parameter, type)},
    {VXL_FIELD(VX_PARAMETER_STATE, vx_parameter, state)},
    {VXL_COMPUTED(VX_PARAMETER_REF, vx_reference, get_value)},
    {VXL_COMPUTED(VX_PARAMETER_META_FORMAT, vx_meta_format, get_meta_format)},
    {},
};

vx_status vxQueryParameter(vx_parameter parameter, vx_enum attribute, void *ptr, vx_size size)
{
    return vxl_query(__func__, parameter, VX_TYPE_PARAMETER, attributes, attribute, ptr, size);
}

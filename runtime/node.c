/* The node as an object. Its parameters are in parameter.c. */
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include <VX/vx_khr_pipelining.h>

#include "runtime/attribute.h"
#include "runtime/kernel.h"

static void destroy_node(vx_reference self)
{
    vx_node node = (vx_node)self;
    for (unsigned i = 0; i < node->op->info.param_count; i++)
        vxl_bind(node, i, nullptr);
    vxl_free_user_data(node);
    if (node->kernel)
        node->kernel->user->nodes--;
    vxl_drop(node->kernel);
}

vx_node vxl_node_create(const char *function, vx_graph graph, const struct vxl_op *op,
                        vx_kernel user_kernel)
{
    size_t count = op->info.param_count, params = VXL_MAX(count, VXL_MAX_PARAMS);
    size_t size = sizeof(struct _vx_node) + params * sizeof(vx_reference) +
                  sizeof(struct vxl_node_state) + count * sizeof(struct vxl_slot);
    vx_node node = vxl_create(function, graph->base.context, VX_TYPE_NODE, size, destroy_node);
    if (!node)
        return nullptr;
    node->graph = graph;
    node->op = op;
    node->border.mode = VX_BORDER_UNDEFINED;
    node->state = (struct vxl_node_state *)(node->params + params);
    node->state->original = node->state->principal = node;
    node->state->position = graph->node_count;
    node->kernel = user_kernel;
    vxl_hold(user_kernel);
    if (user_kernel)
        user_kernel->user->nodes++;
    return node;
}

vx_node vxCreateGenericNode(vx_graph graph, vx_kernel kernel)
{
    if (!vxl_expect(__func__, graph, VX_TYPE_GRAPH) ||
        !vxl_expect(__func__, kernel, VX_TYPE_KERNEL))
        return vxl_error_object(VX_ERROR_INVALID_REFERENCE);
    if (kernel->base.context != graph->base.context)
        return vxl_error_object(
            vxl_fail(graph, VX_ERROR_INVALID_SCOPE,
                     "%s: expected a kernel of the graph's context, given one of another context",
                     __func__));
    if (kernel->user && !kernel->user->is_final)
        return vxl_error_object(
            vxl_fail(graph, VX_ERROR_INVALID_PARAMETERS,
                     "%s: expected a kernel that is finalised and not removed, given %s", __func__,
                     kernel->user->name));
    vx_node node = vxl_node_create(__func__, graph, kernel->op, kernel->user ? kernel : nullptr);
    return node ? vxl_graph_add(__func__, node) : vxl_error_object(VX_ERROR_NO_MEMORY);
}

vx_status vxReleaseNode(vx_node *node)
{
    return vxl_release(__func__, node, VX_TYPE_NODE);
}

vx_status vxRemoveNode(vx_node *node)
{
    /* Any other handle is for the release to refuse. */
    bool is_held = node && vxl_is(*node, VX_TYPE_NODE) && vxl_retained(*node) > 0;
    vx_status status = is_held ? vxl_graph_remove(__func__, *node) : VX_SUCCESS;
    return status == VX_SUCCESS ? vxl_release(__func__, node, VX_TYPE_NODE) : status;
}

const char *vxl_node_label(vx_node node, char text[static 128])
{
    const size_t size = 128;
    const char *op = node->op->info.name;
    char original[128];
    node = node->state->principal;
    if (node->state->original != node)
        snprintf(text, size, "replica %u of %.100s", node->state->position,
                 vxl_node_label(node->state->original, original));
    else if (node->base.name[0])
        snprintf(text, size, "node \"%s\" (%s)", node->base.name, op);
    else if (node->graph)
        snprintf(text, size, "node %u (%s)", node->state->position + 1, op);
    else
        snprintf(text, size, "removed node (%s)", op);
    return text;
}

vx_status vxl_refuse(vx_node node, unsigned index, vx_status status, const char *format, ...)
{
    char label[128];
    char reason[VX_MAX_LOG_MESSAGE_LEN];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    return vxl_fail(node->state->principal, status, "%s, parameter \"%s\": %s",
                    vxl_node_label(node, label), node->op->params[index].name, reason);
}

vx_image vxl_first_image(vx_node node)
{
    vx_image first = nullptr;
    for (unsigned i = 0; i < node->op->info.param_count && !first; i++)
        first = vxl_base_image(node->params[i]);
    return first;
}

double vxl_node_number(vx_node node, unsigned index)
{
    vx_scalar scalar = (vx_scalar)node->params[index];
    const vxl_param_info_t *param = &node->op->params[index];
    if (!scalar)
        return param->default_value;
    /* A callback may write the scalar during a run, whose memory is for the verified value. */
    return param->shapes_plan ? node->verified_values[index] : vxl_scalar_get(scalar);
}

vx_status vxSetNodeTarget(vx_node node, vx_enum target, const char *name)
{
    if (!vxl_expect(__func__, node, VX_TYPE_NODE))
        return VX_ERROR_INVALID_REFERENCE;
    struct vxl_choice choice;
    vx_status status = vxl_choose_target(node->base.context, target, name, &choice);
    if (status != VX_SUCCESS) {
        char label[128];
        return vxl_report(vxl_node_label(node, label), node, status);
    }
    status = vxl_graph_begin_change(__func__, node->graph);
    if (status != VX_SUCCESS)
        return status;
    node->target = choice;
    vxl_graph_unlock(node->graph);
    return VX_SUCCESS;
}

vx_status vxAssignNodeCallback(vx_node node, vx_nodecomplete_f callback)
{
    if (!vxl_expect(__func__, node, VX_TYPE_NODE))
        return VX_ERROR_INVALID_REFERENCE;
    if (callback && node->callback) {
        char label[128];
        return vxl_fail(node, VX_ERROR_NOT_SUPPORTED,
                        "%s: expected a node with no callback, given %s; assign NULL first",
                        __func__, vxl_node_label(node, label));
    }
    /* The plan stays correct without it, so a callback may remove itself. */
    vx_graph graph = node->graph && !callback && vxl_is_inside(node->graph) ? nullptr : node->graph;
    vx_status status = vxl_graph_lock(__func__, graph);
    if (status != VX_SUCCESS)
        return status;
    if (graph && callback != node->callback)
        vxl_graph_drop_plan(graph);
    node->callback = callback;
    vxl_graph_unlock(graph);
    return VX_SUCCESS;
}

vx_nodecomplete_f vxRetrieveNodeCallback(vx_node node)
{
    return vxl_expect(__func__, node, VX_TYPE_NODE) ? node->callback : nullptr;
}

static vx_status set_border(void *object, const void *value)
{
    vx_node node = object;
    vx_status status = vxl_check_border(value);
    if (status != VX_SUCCESS)
        return status;
    status = vxl_graph_begin_change(nullptr, node->graph);
    if (status != VX_SUCCESS)
        return status;
    node->border = *(const vx_border_t *)value;
    vxl_graph_unlock(node->graph);
    return VX_SUCCESS;
}

static size_t count_parameters(void *node)
{
    return ((vx_node)node)->op->info.param_count;
}

static vx_status get_parameters(void *node, void *value)
{
    *(vx_uint32 *)value = count_parameters(node);
    return VX_SUCCESS;
}

static vx_status get_status(void *node, void *value)
{
    *(vx_status *)value = ((vx_node)node)->state->original->status;
    return VX_SUCCESS;
}

static vx_status get_performance(void *node, void *value)
{
    return vxl_read_performance(node, &((vx_node)node)->state->original->performance, value);
}

static vx_status get_is_replicated(void *node, void *value)
{
    *(vx_bool *)value = ((vx_node)node)->state->original->state->is_replicated;
    return VX_SUCCESS;
}

static vx_status get_replicate_flags(void *node, void *value)
{
    for (size_t i = 0; i < count_parameters(node); i++)
        ((vx_bool *)value)[i] = ((vx_node)node)->state->original->state->slots[i].is_replicated;
    return VX_SUCCESS;
}

/* Warps and remaps: a parameter says where their pixels come from. */
static bool has_free_geometry(const struct vxl_op *op)
{
    bool has_map = false;
    for (unsigned i = 0; i < op->info.param_count; i++)
        has_map |= op->params[i].type == VX_TYPE_MATRIX || op->params[i].type == VX_TYPE_REMAP;
    return has_map && op->info.access == VXL_ACCESS_RESAMPLE;
}

static vx_status get_valid_rect_reset(void *object, void *value)
{
    vx_node node = object;
    bool resets = node->kernel || has_free_geometry(node->op);
    for (size_t i = 0; i < count_parameters(node); i++)
        resets &= !node->state->slots[i].valid_rectangle;
    *(vx_bool *)value = resets;
    return VX_SUCCESS;
}

static vx_status get_state(void *node, void *value)
{
    *(vx_enum *)value =
        ((vx_node)node)->state->user.is_piping_up ? VX_NODE_STATE_PIPEUP : VX_NODE_STATE_STEADY;
    return VX_SUCCESS;
}

static vx_status get_data_size(void *node, void *value)
{
    *(vx_size *)value = ((vx_node)node)->state->user.size;
    return VX_SUCCESS;
}

static vx_status get_data(void *node, void *value)
{
    memcpy(value, &((vx_node)node)->state->user.data, sizeof(void *));
    return VX_SUCCESS;
}

static vx_status set_data_member(vx_node node, void *member, const void *value, size_t size)
{
    if (!node->state->user.may_set_data)
        return vxl_fail(nullptr, VX_ERROR_NOT_SUPPORTED, "expected %s",
                        node->state->user.owns_data
                            ? "a node that provides its local data, given one that has vxlite's"
                            : "a call from the node's initialiser or deinitialiser, given another");
    memcpy(member, value, size);
    return VX_SUCCESS;
}

static vx_status set_data_size(void *node, const void *value)
{
    return set_data_member(node, &((vx_node)node)->state->user.size, value, sizeof(vx_size));
}

static vx_status set_data(void *node, const void *value)
{
    return set_data_member(node, &((vx_node)node)->state->user.data, value, sizeof(void *));
}

static const struct vxl_attribute attributes[] = {
    {VXL_COMPUTED(VX_NODE_STATUS, vx_status, get_status)},
    {VXL_COMPUTED(VX_NODE_PERFORMANCE, vx_perf_t, get_performance)},
    {VXL_FIELD(VX_NODE_BORDER, vx_node, border), .set = set_border},
    {VXL_COMPUTED(VX_NODE_LOCAL_DATA_SIZE, vx_size, get_data_size), .set = set_data_size},
    {VXL_COMPUTED(VX_NODE_LOCAL_DATA_PTR, void *, get_data), .set = set_data},
    {VXL_COMPUTED(VX_NODE_PARAMETERS, vx_uint32, get_parameters)},
    {VXL_COMPUTED(VX_NODE_IS_REPLICATED, vx_bool, get_is_replicated)},
    {VXL_COMPUTED(VX_NODE_REPLICATE_FLAGS, vx_bool, get_replicate_flags),
     .count = count_parameters},
    {VXL_COMPUTED(VX_NODE_VALID_RECT_RESET, vx_bool, get_valid_rect_reset)},
    {VXL_COMPUTED(VX_NODE_STATE, vx_enum, get_state)},
    {},
};

vx_status vxQueryNode(vx_node node, vx_enum attribute, void *ptr, vx_size size)
{
    return vxl_query(__func__, node, VX_TYPE_NODE, attributes, attribute, ptr, size);
}

vx_status vxSetNodeAttribute(vx_node node, vx_enum attribute, const void *ptr, vx_size size)
{
    return vxl_set_attribute(__func__, node, VX_TYPE_NODE, attributes, attribute, ptr, size);
}

/* Builds the nodes in order, and has each one inferred, so that every size and format is known by
 * the time that something depends on it. All nodes are checked; those not needed then go. */
#include "runner/yaml/model.h"

void vxy_release_built(vxl_graph_file file)
{
    for (size_t i = 0; i < file->node_count; i++) {
        vxy_release(file->nodes[i].built.node);
        memset(&file->nodes[i].built, 0, sizeof file->nodes[i].built);
    }
    for (size_t i = 0; i < file->data_count; i++) {
        vxy_release(file->data[i]->built.object);
        memset(&file->data[i]->built, 0, sizeof file->data[i]->built);
    }
    vxy_release(file->graph);
    file->graph = nullptr;
}

static const char *port_at(const void *list, size_t index)
{
    const struct vxl_graph_file_t *file = list;
    if (index < file->input_count)
        return file->data[index]->port.name;
    index -= file->input_count;
    return index < file->output_count ? file->outputs[index]->port.name : nullptr;
}

static bool has_file(vx_enum type)
{
    return vxy_has_grid(type) || type == VX_TYPE_THRESHOLD || type == VXL_PORT_CALIBRATION;
}

static bool bind(vxl_graph_file file, const vxl_binding_t *binding, bool *has_output)
{
    struct vxy_data *data = vxy_data_named(file, binding->name);
    if (!data || (!data->is_input && !data->is_output)) {
        vxy_find("input or output", binding->name, (struct vxy_names){port_at, file});
        return false;
    }
    if (data->twin)
        data = data->twin;
    if (data->built.binding)
        return VXY_FAIL("'%s' is bound twice", binding->name);
    if (binding->path && (binding->object || data->is_output || !has_file(data->port.type)))
        return VXY_FAIL("'%s': a path binds only an input that has no object, and holds neither "
                        "images nor other objects",
                        binding->name);
    data->built.binding = binding;
    data->built.is_wanted = data->is_output;
    *has_output |= data->is_output;
    return true;
}

static bool bind_all(vxl_graph_file file, const vxl_binding_t *bindings)
{
    bool has_output = false;
    for (; bindings && bindings->name; bindings++) {
        if (!bind(file, bindings, &has_output))
            return VXY_FAIL("%s: %s", file->path, vxy_error_text());
    }
    for (size_t i = 0; !has_output && i < file->output_count; i++)
        file->outputs[i]->built.is_wanted = true;
    for (size_t i = 0; i < file->data_count; i++) {
        struct vxy_data *data = file->data[i];
        data->root->built.needs_memory |=
            data->built.is_wanted || data->part == VXY_ROI || data->part == VXY_CHANNEL;
    }
    vxy_mark_needed(file);
    return true;
}

/* The argument whose parameter the latest refusal names, or NULL. */
static struct vxy_argument *refused_argument(const struct vxy_node *node)
{
    VXY_EACH_ARGUMENT (argument, node) {
        char mention[96];
        snprintf(mention, sizeof mention, ", parameter \"%s\":", argument->param->name);
        if (argument->key && strstr(vxy_error_text(), mention))
            return argument;
    }
    return nullptr;
}

static bool locate_refusal(const struct vxy_node *node)
{
    const struct vxy_argument *argument = refused_argument(node);
    return VXY_LOCATE(argument ? argument->key : node->mapping);
}

static bool check_accepted(const struct vxy_node *node, vx_status status)
{
    return vxy_ok(status) || locate_refusal(node);
}

/* A node with no name of its own goes by that of its first output. */
static const char *name_of(const struct vxy_node *node)
{
    VXY_EACH_ARGUMENT (argument, node) {
        if (!node->name && vxy_writes(argument))
            return argument->data->port.name;
    }
    return node->name ? node->name : node->op ? node->op->name : node->kernel_name;
}

static bool create_node(const struct vxy_use *use, struct vxy_node *node)
{
    char name[VX_MAX_REFERENCE_NAME];
    vx_kernel kernel = node->op ? vxGetKernelByEnum(use->context, node->op->kernel)
                                : vxGetKernelByName(use->context, node->kernel_name);
    if (!vxy_created(kernel))
        return node->op ? VXY_LOCATE(node->mapping)
                        : VXY_FAIL_AT(node->mapping,
                                      "'%.80s' is neither an op nor a kernel that is loaded",
                                      node->kernel_name);
    vx_node created = vxCreateGenericNode(use->graph, kernel);
    bool ok = vxy_created(created) || VXY_LOCATE(node->mapping);
    node->built.node = ok ? created : nullptr;
    ok = ok && (node->op || vxy_match_user_kernel(node, kernel));
    vxy_release(kernel);
    snprintf(name, sizeof name, "%s", name_of(node));
    return ok && check_accepted(node, vxSetReferenceName((vx_reference)created, name));
}

/* A float if either is one, and otherwise an integer that holds both. */
static vx_enum wider_type(vx_enum first, vx_enum second)
{
    static const vx_enum ranks[] = {VX_TYPE_FLOAT64, VX_TYPE_FLOAT32, VX_TYPE_INT64};
    const struct vxy_type *type = vxy_type_of(second);
    if (type && type->kind != 'f' && type->max > INT32_MAX)
        second = VX_TYPE_INT64;
    for (size_t i = 0; i < VXY_COUNT(ranks); i++) {
        if (first == ranks[i] || second == ranks[i])
            return ranks[i];
    }
    return VX_TYPE_INT32;
}

/* What the node's later arguments can take from this one. */
static void learn(struct vxy_use *use, const struct vxy_node *node,
                  const struct vxy_argument *argument, vx_reference object)
{
    const vxl_param_info_t *param = argument->param;
    vx_enum type = vxy_object_type(object);
    bool has_pixels = type == VX_TYPE_IMAGE || type == VX_TYPE_PYRAMID;
    if (param->direction != VX_INPUT) {
        if (has_pixels && !use->output_format)
            use->output_format = vxy_base_shape(object).format;
        return;
    }
    if (has_pixels && !use->image.format)
        use->image = vxy_base_shape(object);
    if (argument->is_replicated && !use->whole)
        use->whole = argument->data->built.object;
    if (node->op && !use->model &&
        (param->type == VX_TYPE_REFERENCE || param->type == VX_TYPE_TENSOR))
        use->model = argument->data->built.object;
    if (param->type == VX_TYPE_SCALAR && !param->item_type)
        use->number = wider_type(use->number, vxy_layout_of(object).item);
}

static bool set_argument(struct vxy_use *use, const struct vxy_node *node,
                         const struct vxy_argument *argument)
{
    struct vxy_data *data = argument->data;
    vx_reference made = nullptr;
    if (data->port.type == VXL_PORT_CALIBRATION ? !vxy_make_calibrated(use, argument, &made)
                                                : !vxy_make_object(use, data))
        return false;
    if (argument->is_replicated)
        made = vxy_element_of(data->built.object, 0);
    vx_reference object = made ? made : data->built.object;
    bool ok = !object || check_accepted(node, vxSetParameterByIndex(node->built.node,
                                                                    argument->index, object));
    if (ok && object)
        learn(use, node, argument, object);
    vxy_release(made);
    return ok;
}

/* A constant takes what it leaves open from the node's other data, and an output from its inputs.
 */
enum turn {
    OTHER_INPUTS,
    OTHER_IMAGES,
    CONSTANTS,
    OTHER_OUTPUTS,
    TURNS
};

static enum turn turn_of(const struct vxy_argument *argument)
{
    const struct vxy_data *data = argument->data;
    if (vxy_writes(argument))
        return argument->param->type == VX_TYPE_IMAGE && !argument->is_replicated ? OTHER_IMAGES
                                                                                  : OTHER_OUTPUTS;
    if (data->port.type == VX_TYPE_IMAGE)
        return data->value && !vxy_is_complete(data) && !data->like ? OTHER_IMAGES : OTHER_INPUTS;
    bool is_constant = data->port.has_value || vxy_path_of(data);
    return is_constant && !(data->is_named && data->port.type == VX_TYPE_TENSOR) &&
                   !(data->layout.item && data->port.type == VX_TYPE_SCALAR)
               ? CONSTANTS
               : OTHER_INPUTS;
}

static bool set_arguments(struct vxy_use *use, const struct vxy_node *node)
{
    for (enum turn turn = 0; turn < TURNS; turn++) {
        VXY_EACH_ARGUMENT (argument, node) {
            if (argument->data && turn_of(argument) == turn && !set_argument(use, node, argument))
                return false;
        }
    }
    return true;
}

/* The library would give such an output the input's size, and the node would only copy. */
static bool check_free_sizes(const struct vxy_node *node)
{
    VXY_EACH_ARGUMENT (argument, node) {
        const struct vxy_data *data = argument->data;
        if (vxy_writes(argument) && argument->param->any_size && data->port.type == VX_TYPE_IMAGE &&
            vxy_shape_of((vx_image)data->built.object).width == 0)
            return VXY_FAIL_AT(argument->key,
                               "'%s' needs a size; under data, declare it with size: [width, "
                               "height], or with like and scale or fit",
                               data->port.name);
    }
    return true;
}

static bool set_border(const struct vxy_use *use, const struct vxy_node *node)
{
    vx_border_t border = {.mode = node->border};
    if (node->op ? !node->op->uses_border : !vxy_get(node->mapping, "border"))
        return true;
    if (node->border_constant && use->image.format &&
        !vxy_pixel(node->border_constant, use->image.format, &border.constant_value))
        return false;
    return check_accepted(
        node, vxSetNodeAttribute(node->built.node, VX_NODE_BORDER, &border, sizeof border));
}

/* A node that is not needed may name a target that this machine does not have. */
static bool set_target(const struct vxy_node *node)
{
    return !node->target || !node->built.is_needed ||
           vxy_ok(vxSetNodeTarget(node->built.node, VX_TARGET_STRING, node->target->text)) ||
           VXY_LOCATE(node->target);
}

/* A scalar result whose type is open is first offered as a number, and then as a truth value. */
static bool infer(struct vxy_use *use, const struct vxy_node *node)
{
    vxDirective((vx_reference)node->built.node, VX_DIRECTIVE_DISABLE_LOGGING);
    bool is_accepted = vxy_ok(vxlInferNode(node->built.node));
    vxDirective((vx_reference)node->built.node, VX_DIRECTIVE_ENABLE_LOGGING);
    if (is_accepted)
        return true;
    const struct vxy_argument *refused = refused_argument(node);
    struct vxy_data *data = refused && vxy_writes(refused) ? refused->data : nullptr;
    if (!data || data->port.type != VX_TYPE_SCALAR || vxy_is_complete(data) || !use->number ||
        (data->built.binding && data->built.binding->object))
        return locate_refusal(node);
    return vxy_adopt(data, vxCreateScalar(use->context, VX_TYPE_BOOL, nullptr), false) &&
           set_argument(use, node, refused) && check_accepted(node, vxlInferNode(node->built.node));
}

static bool complete_outputs(struct vxy_use *use, const struct vxy_node *node)
{
    VXY_EACH_ARGUMENT (argument, node) {
        if (vxy_writes(argument) &&
            (!vxy_complete_object(use, argument->data, argument->is_replicated) ||
             !set_argument(use, node, argument)))
            return false;
    }
    return true;
}

static bool replicate(const struct vxy_use *use, const struct vxy_node *node)
{
    vx_bool flags[VXL_MAX_KERNEL_PARAMETERS] = {vx_false_e};
    vx_uint32 count = 0;
    bool has_any = false;
    VXY_EACH_ARGUMENT (argument, node) {
        flags[argument->index] = argument->is_replicated;
        has_any |= argument->is_replicated;
    }
    vxQueryNode(node->built.node, VX_NODE_PARAMETERS, &count, sizeof count);
    return !has_any ||
           check_accepted(node, vxReplicateNode(use->graph, node->built.node, flags, count));
}

/* At once, while the graph has no later nodes to move up. Its outputs stay as it has inferred them.
 */
static bool remove_unless_needed(struct vxy_node *node)
{
    return node->built.is_needed || check_accepted(node, vxRemoveNode(&node->built.node));
}

static bool build_node(struct vxy_use use, struct vxy_node *node)
{
    return create_node(&use, node) && set_arguments(&use, node) && check_free_sizes(node) &&
           set_border(&use, node) && set_target(node) && infer(&use, node) &&
           complete_outputs(&use, node) && replicate(&use, node) && remove_unless_needed(node);
}

bool vxy_build(vxl_graph_file file, vx_context context, vx_graph graph,
               const vxl_binding_t *bindings)
{
    const struct vxy_use use = {context, graph, file};
    vxy_release_built(file);
    vxRetainReference((vx_reference)graph);
    file->graph = graph;
    bool ok = bind_all(file, bindings);
    for (size_t i = 0; ok && i < file->node_count; i++)
        ok = build_node(use, file->order[i]);
    /* What no node uses: it may be an output all the same, or hold a mistake. */
    for (size_t i = 0; ok && i < file->data_count; i++)
        ok = file->data[i]->owner || vxy_make_object(&use, file->data[i]);
    return ok;
}

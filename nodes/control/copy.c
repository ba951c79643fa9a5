/* copy and select. Each plane, level or item is a stage of its own. */
#include "nodes/tensor/tensor.h"
#include "runtime/graph_state.h"

VXL_DEPTH_BODIES(select_samples, "nodes/control/select.body.c");

#define OBJECT_IN(key, text) VXL_PARAM(VX_INPUT, VX_TYPE_REFERENCE, key, text)
#define OBJECT_OUT(key, text) VXL_PARAM(VX_OUTPUT, VX_TYPE_REFERENCE, key, text)

static const vxl_param_info_t copy_params[] = {
    {OBJECT_IN("input", "Any data object.")},
    {OBJECT_OUT("output", "An object of the same description.")},
};

enum {
    CONDITION,
    TRUE_VALUE,
    FALSE_VALUE,
    SELECTED
};

static const vxl_param_info_t select_params[] = {
    [CONDITION] = {VXL_PARAM(VX_INPUT, VX_TYPE_SCALAR, "condition", "Which input to copy."),
                   .item_type = VX_TYPE_BOOL, .max = 1},
    [TRUE_VALUE] = {OBJECT_IN("true_value", "Any data object.")},
    [FALSE_VALUE] = {OBJECT_IN("false_value", "An object of the same description.")},
    [SELECTED] = {OBJECT_OUT("output", "Likewise.")},
};

/* The parameter that the later ones must be like. */
static unsigned model_index(vx_node node)
{
    return node->op->info.kernel == VX_KERNEL_SELECT ? TRUE_VALUE : 0;
}

static void shape(vx_node node, unsigned index, struct vxl_meta *meta)
{
    vx_reference model = node->params[model_index(node)];
    if (model->type == node->params[index]->type)
        *meta = vxl_meta_of(model);
    meta->type = model->type;
}

static vx_status check_like(vx_node node, unsigned index)
{
    vx_reference model = node->params[model_index(node)], object = node->params[index];
    const struct vxl_meta meta = vxl_meta_of(model);
    vx_status status = vxl_check_meta(node, index, &meta);
    if (status != VX_SUCCESS || vxl_same_meta(model, object))
        return status;
    return vxl_refuse(node, index, VX_ERROR_INVALID_PARAMETERS,
                      "expected %s just like \"%s\", given one whose %s",
                      vxl_type_phrase(model->type), node->op->params[model_index(node)].name,
                      object->part_count ? "parts differ"
                                         : "offset, fixed-point position or type name differs");
}

/* A filter is planned for its mask's origin, so a copy needs that before the first run. */
static vx_status pass_origin(vx_node node, unsigned first, unsigned output)
{
    const vx_coordinates2d_t origin = ((vx_matrix)node->params[first])->origin;
    const vx_coordinates2d_t other = ((vx_matrix)node->params[output - 1])->origin;
    if (other.x != origin.x || other.y != origin.y)
        return vxl_refuse(node, output - 1, VX_ERROR_INVALID_PARAMETERS,
                          "expected the origin (%u, %u), as in \"%s\", given (%u, %u)", origin.x,
                          origin.y, node->op->params[first].name, other.x, other.y);
    ((vx_matrix)node->params[output])->origin = origin;
    return VX_SUCCESS;
}

static vx_status check(vx_node node)
{
    unsigned first = model_index(node), last = node->op->info.param_count - 1;
    vx_reference model = node->params[first], output = node->params[last];
    if (model->type == VX_TYPE_DELAY)
        return vxl_refuse(node, first, VX_ERROR_INVALID_TYPE,
                          "expected a delay's slot, given the whole delay");
    vx_status status =
        model->type == VX_TYPE_TENSOR ? vxl_check_tensor(node, first, nullptr) : VX_SUCCESS;
    if (status == VX_SUCCESS && output->type == VX_TYPE_OBJECT_ARRAY &&
        vxl_is_own(node->graph, output)) {
        status = vxl_infer_like(output, model);
        if (status != VX_SUCCESS)
            return vxl_refuse(node, last, status, "%s", vxlGetLastError());
    }
    for (unsigned index = first + 1; index <= last && status == VX_SUCCESS; index++)
        status = check_like(node, index);
    if (status == VX_SUCCESS && model->type == VX_TYPE_MATRIX)
        return pass_origin(node, first, last);
    return status;
}

/* Argument 0 says whether the first port is the one to copy. Both sides are on the host by now, so
 * nothing is left that can fail. */
static void copy_on_host(const struct vxl_step *step)
{
    const struct vxl_stage *stage = step->stages;
    vxl_copy_contents(stage->out[0], stage->in[!stage->args[0].i]);
}

static const struct vxl_algorithm host_copy = {.cpu_run = copy_on_host, .serial = true};

static void expand_copy(struct vxl_plan *plan, vx_node node)
{
    for (size_t i = 0; i < vxl_count_leaves(node->params[0]); i++) {
        vx_reference from = vxl_leaf(node->params[0], i), to = vxl_leaf(node->params[1], i);
        if (from->type == VX_TYPE_IMAGE)
            vxl_add_copy(plan, node, from, to);
        else if (from->type == VX_TYPE_TENSOR)
            vxl_add_transposition(plan, node, from, to, 0, 0);
        else
            vxl_add_stage(plan, node,
                          &(struct vxl_stage){.access = VXL_ACCESS_WHOLE,
                                              .in = {from},
                                              .out = {to},
                                              .algorithm = &host_copy,
                                              .args = {{.i = true}}});
    }
}

static bool condition_of(const struct vxl_stage *stage)
{
    return vxl_node_number(stage->node, CONDITION) != 0;
}

static void load(struct vxl_stage *stage)
{
    stage->args[0].i = condition_of(stage);
}

static vx_rectangle_t selected_region(const struct vxl_stage *stage)
{
    return vxl_input(stage, !condition_of(stage))->valid;
}

static void expand_select(struct vxl_plan *plan, vx_node node)
{
    for (size_t i = 0; i < vxl_count_leaves(node->params[SELECTED]); i++) {
        vx_reference output = vxl_leaf(node->params[SELECTED], i);
        struct vxl_stage stage = {
            .in = {vxl_leaf(node->params[TRUE_VALUE], i), vxl_leaf(node->params[FALSE_VALUE], i)},
            .out = {output},
            .load = load,
            .arg_count = 1,
        };
        if (output->type == VX_TYPE_TENSOR) {
            stage.body = vxl_body_for_tensor(&select_samples, output);
            vxl_add_elementwise(plan, node, &stage);
            continue;
        }
        if (output->type == VX_TYPE_IMAGE) {
            stage.body = vxl_body_for(&select_samples, output);
            stage.valid = selected_region;
        } else {
            stage.access = VXL_ACCESS_WHOLE;
            stage.algorithm = &host_copy;
        }
        vxl_add_stage(plan, node, &stage);
    }
}

const struct vxl_op vxl_copy_op = {
    .info.name = "copy",
    .info.kernel_name = "org.khronos.openvx.copy",
    .info.kernel = VX_KERNEL_COPY,
    .info.summary = "Copies a data object.",
    .info.details = "It copies every level of a pyramid and every item of an object array, with "
                    "valid regions and counts. Images and tensors are copied on the node's target, "
                    "and other objects on the CPU.",
    .info.access = VXL_ACCESS_POINT,
    .params = copy_params,
    .info.param_count = VXL_COUNT(copy_params),
    .check = check,
    .shape = shape,
    .expand = expand_copy,
};

const struct vxl_op vxl_select_op = {
    .info.name = "select",
    .info.kernel_name = "org.khronos.openvx.select",
    .info.kernel = VX_KERNEL_SELECT,
    .info.summary = "Copies one of two data objects, as a condition says.",
    .info.details =
        "As `copy`, of `true_value` if the condition is true and otherwise of `false_value`. The "
        "condition may be another node's output. The nodes that lead to either input always run.",
    .info.access = VXL_ACCESS_POINT,
    .params = select_params,
    .info.param_count = VXL_COUNT(select_params),
    .check = check,
    .shape = shape,
    .expand = expand_select,
};

vx_node VX_API_CALL vxCopyNode(vx_graph graph, vx_reference input, vx_reference output)
{
    return vxl_make_node(graph, &vxl_copy_op, VXL_ARGUMENTS(VXL_OBJECT(input), VXL_OBJECT(output)));
}

vx_status VX_API_CALL vxuCopy(vx_context context, vx_reference input, vx_reference output)
{
    return vxl_run_now(context, &vxl_copy_op, VXL_ARGUMENTS(VXL_OBJECT(input), VXL_OBJECT(output)));
}

vx_node VX_API_CALL vxSelectNode(vx_graph graph, vx_scalar condition, vx_reference true_value,
                                 vx_reference false_value, vx_reference output)
{
    return vxl_make_node(graph, &vxl_select_op,
                         VXL_ARGUMENTS(VXL_OBJECT(condition), VXL_OBJECT(true_value),
                                       VXL_OBJECT(false_value), VXL_OBJECT(output)));
}

#include "nodes/rank/rank.h"

enum {
    FUNCTION,
    INPUT,
    MASK,
    OUTPUT
};

static const vxl_choice_t functions[] = {{"median", VX_NONLINEAR_FILTER_MEDIAN},
                                         {"min", VX_NONLINEAR_FILTER_MIN},
                                         {"max", VX_NONLINEAR_FILTER_MAX},
                                         {}};

static const vxl_param_info_t params[] = {
    [FUNCTION] = {VXL_SCALAR_IN(VX_TYPE_ENUM, "function", "Which of the pixels to keep.",
                                VX_NONLINEAR_FILTER_MEDIAN),
                  .choices = functions, .shapes_plan = vx_true_e},
    [INPUT] = {VXL_IMAGE_IN("input", "The image.")},
    [MASK] = {VXL_PARAM(VX_INPUT, VX_TYPE_MATRIX, "mask", "The pixels that count: those not 0."),
              .item_type = VX_TYPE_UINT8},
    [OUTPUT] = {VXL_IMAGE_OUT("output", "The filtered image.")},
};

static const vxl_signature_t signatures[] = {{{U8, U8}}, {{U1, U1}}};

static vx_status check(vx_node node)
{
    vx_matrix mask = (vx_matrix)node->params[MASK];
    if (VXL_MAX(mask->columns, mask->rows) <= VXL_MAX_NONLINEAR)
        return VX_SUCCESS;
    return vxl_refuse(node, MASK, VX_ERROR_INVALID_DIMENSION,
                      "expected at most %d columns and rows, given %zu and %zu", VXL_MAX_NONLINEAR,
                      mask->columns, mask->rows);
}

static void expand(struct vxl_plan *plan, vx_node node)
{
    vx_matrix mask = (vx_matrix)node->params[MASK];
    const struct vxl_ranking ranking = {(vx_enum)vxl_node_number(node, FUNCTION),
                                        node->params[INPUT],
                                        node->params[OUTPUT],
                                        (int)mask->columns,
                                        (int)mask->rows,
                                        MASK};
    /* A pattern's cells cannot change. */
    bool is_centred_box = mask->pattern == VX_PATTERN_BOX &&
                          mask->columns == 2 * (size_t)mask->origin.x + 1 &&
                          mask->rows == 2 * (size_t)mask->origin.y + 1;
    if (is_centred_box && ranking.function != VX_NONLINEAR_FILTER_MEDIAN)
        vxl_add_morphology(plan, node, &ranking);
    else if (is_centred_box && ranking.columns == ranking.rows)
        vxl_add_median(plan, node, &ranking);
    else
        vxl_add_masked(plan, node, &ranking);
}

const struct vxl_op vxl_non_linear_filter_op = {
    .info.name = "non_linear_filter",
    .info.kernel_name = "org.khronos.openvx.non_linear_filter",
    .info.kernel = VX_KERNEL_NON_LINEAR_FILTER,
    .info.summary = "The median, minimum or maximum of the pixels under a mask.",
    .info.details = "The mask's origin lies on the output's pixel. The median of an even number of "
                    "pixels is the higher of the middle two. A mask of zeros gives black for "
                    "`max`, and otherwise white.",
    .info.access = VXL_ACCESS_WINDOW,
    .info.uses_border = vx_true_e,
    VXL_TABLES(params, signatures),
    .check = check,
    .expand = expand,
};

vx_node VX_API_CALL vxNonLinearFilterNode(vx_graph graph, vx_enum function, vx_image input,
                                          vx_matrix mask, vx_image output)
{
    return vxl_make_node(graph, &vxl_non_linear_filter_op,
                         VXL_ARGUMENTS(VXL_NUMBER(function), VXL_OBJECT(input), VXL_OBJECT(mask),
                                       VXL_OBJECT(output)));
}

vx_status VX_API_CALL vxuNonLinearFilter(vx_context context, vx_enum function, vx_image input,
                                         vx_matrix mask, vx_image output)
{
    return vxl_run_now(context, &vxl_non_linear_filter_op,
                       VXL_ARGUMENTS(VXL_NUMBER(function), VXL_OBJECT(input), VXL_OBJECT(mask),
                                     VXL_OBJECT(output)));
}

/* The standard's bilateral filter, on tensors. */
#include "nodes/filter/bilateral.h"
#include "nodes/filter/bilateral_tensor.h"
#include "nodes/node.h"
#include "runtime/tensor.h"

#define SIGMA_RANGE .min = FLT_TRUE_MIN, .max = 20

static const vxl_param_info_t params[] = {
    [INPUT] = {VXL_PARAM(VX_INPUT, VX_TYPE_TENSOR, "input",
                         "Of `u8` or `s16`: width by height, or 1 to 3 channels by those.")},
    [SIZE] = {VXL_SCALAR_IN(VX_TYPE_INT32, "diameter", "Of the round window.", 5), .min = 5,
              .max = MAX_DIAMETER, .odd = vx_true_e, .shapes_plan = vx_true_e},
    [SIGMA_SPACE] = {VXL_SCALAR_IN(VX_TYPE_FLOAT32, "sigma_space", "Of distances, in pixels.", 10),
                     SIGMA_RANGE},
    [SIGMA_VALUES] = {VXL_SCALAR_IN(VX_TYPE_FLOAT32, "sigma_values",
                                    "Of differences between the stored integers.", 20),
                      SIGMA_RANGE},
    [OUTPUT] = {VXL_PARAM(VX_OUTPUT, VX_TYPE_TENSOR, "output", "Of the same type and size.")},
};

static void shape(vx_node node, unsigned, struct vxl_meta *meta)
{
    *meta = vxl_meta_of(node->params[INPUT]);
}

static vx_status check(vx_node node)
{
    vx_tensor input = (vx_tensor)node->params[INPUT];
    if (input->data_type != VX_TYPE_UINT8 && input->data_type != VX_TYPE_INT16)
        return vxl_refuse(node, INPUT, VX_ERROR_INVALID_TYPE, "expected %s or %s, given %s",
                          vxl_type_name(VX_TYPE_UINT8), vxl_type_name(VX_TYPE_INT16),
                          vxl_type_name(input->data_type));
    if (input->dim_count != 2 && input->dim_count != 3)
        return vxl_refuse(node, INPUT, VX_ERROR_INVALID_DIMENSION,
                          "expected 2 or 3 dimensions, given %zu", input->dim_count);
    if (input->dim_count == 3 && input->dims[0] > MAX_CHANNELS)
        return vxl_refuse(node, INPUT, VX_ERROR_INVALID_DIMENSION,
                          "expected up to %d channels in the first dimension, given %zu",
                          MAX_CHANNELS, input->dims[0]);
    size_t side = VXL_MAX(input->dims[input->dim_count - 2], input->dims[input->dim_count - 1]);
    if (side > VXL_MAX_DIMENSION)
        return vxl_refuse(node, INPUT, VX_ERROR_INVALID_DIMENSION,
                          "expected a width and a height up to %d, given %zu", VXL_MAX_DIMENSION,
                          side);
    return VX_SUCCESS;
}

static void expand(struct vxl_plan *plan, vx_node node)
{
    vx_tensor input = (vx_tensor)node->params[INPUT];
    int type = with_channels(input->data_type == VX_TYPE_UINT8 ? PIXEL_U8 : PIXEL_S16,
                             input->dim_count == 3 ? (int)input->dims[0] : 1);
    const struct vxl_stage stage = {
        .access = VXL_ACCESS_WHOLE,
        .in = {node->params[INPUT]},
        .out = {node->params[OUTPUT]},
        .algorithm = &vxl_tensor_bilateral,
        .constants = {[BILATERAL_TYPE] = type,
                      [BILATERAL_DISC_RADIUS] = (int)vxl_node_number(node, SIZE) / 2},
        .load = vxl_load_bilateral,
        .arg_count = BILATERAL_ARGS,
    };
    vxl_add_stage(plan, node, &stage);
}

const struct vxl_op vxl_bilateral_filter_op = {
    .info.name = "bilateral_filter",
    .info.kernel_name = "org.khronos.openvx.bilateral_filter",
    .info.kernel = VX_KERNEL_BILATERAL_FILTER,
    .info.summary = "Smooths a tensor, and keeps its edges.",
    .info.details = "As `bilateral`, over the positions within ⌊diameter/2⌋ of the centre. A "
                    "constant border gives its one value to every channel.",
    .info.access = VXL_ACCESS_WHOLE,
    .info.uses_border = vx_true_e,
    .info.tolerance = 1,
    .info.param_count = VXL_COUNT(params),
    .params = params,
    .shape = shape,
    .check = check,
    .expand = expand,
};

vx_node VX_API_CALL vxBilateralFilterNode(vx_graph graph, vx_tensor src, vx_int32 diameter,
                                          vx_float32 sigmaSpace, vx_float32 sigmaValues,
                                          vx_tensor dst)
{
    return vxl_make_node(graph, &vxl_bilateral_filter_op,
                         VXL_ARGUMENTS(VXL_OBJECT(src), VXL_NUMBER(diameter),
                                       VXL_NUMBER(sigmaSpace), VXL_NUMBER(sigmaValues),
                                       VXL_OBJECT(dst)));
}

vx_status VX_API_CALL vxuBilateralFilter(vx_context context, vx_tensor src, vx_int32 diameter,
                                         vx_float32 sigmaSpace, vx_float32 sigmaValues,
                                         vx_tensor dst)
{
    return vxl_run_now(context, &vxl_bilateral_filter_op,
                       VXL_ARGUMENTS(VXL_OBJECT(src), VXL_NUMBER(diameter), VXL_NUMBER(sigmaSpace),
                                     VXL_NUMBER(sigmaValues), VXL_OBJECT(dst)));
}

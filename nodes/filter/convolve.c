#include "nodes/filter/correlate.h"

static_assert((int64_t)VXL_MAX_CONVOLUTION * VXL_MAX_CONVOLUTION * UINT8_MAX * INT16_MIN >
                  INT32_MIN,
              "every sum fits 32 bits");

static const vxl_param_info_t params[] = {
    [INPUT] = {VXL_IMAGE_IN("input", "The image.")},
    [KERNEL] = {VXL_PARAM(VX_INPUT, VX_TYPE_CONVOLUTION, "kernel",
                          "The 16-bit coefficients, and their scale.")},
    [OUTPUT] = {VXL_IMAGE_OUT("output", "The filtered image.")},
};

static const vxl_signature_t signatures[] = {{{U8, S16}}, {{U8, U8}}};

static void load(struct vxl_stage *stage)
{
    vx_convolution kernel = (vx_convolution)stage->node->params[KERNEL];
    int16_t turned[VXL_MAX_CONVOLUTION * VXL_MAX_CONVOLUTION];
    size_t count = kernel->columns * kernel->rows;
    for (size_t i = 0; i < count; i++)
        turned[i] = kernel->data[count - 1 - i];
    vxl_set_whole_weights(stage, turned, 0, __builtin_ctz(kernel->scale));
}

static void expand(struct vxl_plan *plan, vx_node node)
{
    vx_convolution kernel = (vx_convolution)node->params[KERNEL];
    vxl_add_correlation(plan, node, kernel->columns, kernel->rows, load);
}

const struct vxl_op vxl_convolve_op = {
    .info.name = "convolve",
    .info.kernel_name = "org.khronos.openvx.custom_convolution",
    .info.kernel = VX_KERNEL_CUSTOM_CONVOLUTION,
    .info.summary = "Convolves with whole coefficients, up to 15x15.",
    .info.details = "The kernel is turned by 180°, unlike that of `filter2d`: its first "
                    "coefficient weighs the pixel below and to the right. The exact sum is divided "
                    "by the scale, rounded toward zero and saturated.",
    .info.access = VXL_ACCESS_WINDOW,
    .info.uses_border = vx_true_e,
    VXL_TABLES(params, signatures),
    .expand = expand,
};

vx_node VX_API_CALL vxConvolveNode(vx_graph graph, vx_image input, vx_convolution conv,
                                   vx_image output)
{
    return vxl_make_node(graph, &vxl_convolve_op,
                         VXL_ARGUMENTS(VXL_OBJECT(input), VXL_OBJECT(conv), VXL_OBJECT(output)));
}

vx_status VX_API_CALL vxuConvolve(vx_context context, vx_image input, vx_convolution conv,
                                  vx_image output)
{
    return vxl_run_now(context, &vxl_convolve_op,
                       VXL_ARGUMENTS(VXL_OBJECT(input), VXL_OBJECT(conv), VXL_OBJECT(output)));
}

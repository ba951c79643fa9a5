#include "nodes/pyramid/resample.h"

enum {
    INPUT,
    OUTPUT,
    SIZE
};

static const vxl_param_info_t params[] = {
    [INPUT] = {VXL_IMAGE_IN("input", "The image to shrink.")},
    [OUTPUT] = {VXL_IMAGE_OUT("output", "Half as wide and high, rounded up.")},
    [SIZE] = {VXL_WINDOW_SIZE("size", "The side of the Gaussian.", 1, 5)},
};

static const vxl_signature_t signatures[] = {VXL_PHOTO_SIGNATURES, {{S16, S16}}, {{U1, U1}}};

static void shape(vx_node, unsigned, struct vxl_meta *meta)
{
    meta->width = vxl_half_size(meta->width);
    meta->height = vxl_half_size(meta->height);
}

static void expand(struct vxl_plan *plan, vx_node node)
{
    vxl_add_shrink(plan, node, node->params[INPUT], node->params[OUTPUT],
                   (int)vxl_node_number(node, SIZE) / 2, true);
}

const struct vxl_op vxl_half_scale_gaussian_op = {
    .info.name = "half_scale_gaussian",
    .info.kernel_name = "org.khronos.openvx.halfscale_gaussian",
    .info.kernel = VX_KERNEL_HALFSCALE_GAUSSIAN,
    .info.summary = "Smooths with a Gaussian, and keeps every other row and column.",
    .info.details =
        "The output at (x, y) is the weighted mean around (2x, 2y). The weights along each axis "
        "are 1, or 1 2 1, or 1 4 6 4 1. Integers round to nearest with halves up, U1 too, and the "
        "tolerance is that of floats, relative to the window's largest sample. With size 5 and a "
        "mirror border it equals OpenCV's `pyrDown`.",
    .info.access = VXL_ACCESS_RESAMPLE,
    .info.uses_border = vx_true_e,
    .info.tolerance = 1e-6,
    VXL_TABLES(params, signatures),
    .shape = shape,
    .expand = expand,
};

vx_node VX_API_CALL vxHalfScaleGaussianNode(vx_graph graph, vx_image input, vx_image output,
                                            vx_int32 kernel_size)
{
    return vxl_make_node(
        graph, &vxl_half_scale_gaussian_op,
        VXL_ARGUMENTS(VXL_OBJECT(input), VXL_OBJECT(output), VXL_NUMBER(kernel_size)));
}

vx_status VX_API_CALL vxuHalfScaleGaussian(vx_context context, vx_image input, vx_image output,
                                           vx_int32 kernel_size)
{
    return vxl_run_now(
        context, &vxl_half_scale_gaussian_op,
        VXL_ARGUMENTS(VXL_OBJECT(input), VXL_OBJECT(output), VXL_NUMBER(kernel_size)));
}

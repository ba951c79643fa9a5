#include "nodes/node.h"

#define BODIES "nodes/filter/gaussian3x3.body.c"
VXL_BODY(gaussian3x3_columns, BODIES);
VXL_BODY(gaussian3x3_rows, BODIES);
VXL_BODY(gaussian3x3_byte_columns, BODIES);
VXL_BODY(gaussian3x3_byte_rows, BODIES);

enum {
    INPUT,
    OUTPUT
};

static const vxl_param_info_t params[] = {
    [INPUT] = {VXL_IMAGE_IN("input", "The image to smooth.")},
    [OUTPUT] = {VXL_IMAGE_OUT("output", "The smoothed image.")},
};

static const vxl_signature_t signatures[] = {{{U8, U8}}};

static void expand(struct vxl_plan *plan, vx_node node)
{
    /* A GPU has no narrow lanes to gain from. */
    bool in_bytes = vxl_expansion_place(plan) == VXL_HOST;
    const struct vxl_stage stage = {
        .access = VXL_ACCESS_WINDOW,
        .in = {node->params[INPUT]},
        .out = {node->params[OUTPUT]},
        .radius_x = 1,
        .radius_y = 1,
        .columns = in_bytes ? &gaussian3x3_byte_columns : &gaussian3x3_columns,
        .column_formats = {in_bytes ? U8 : S16, in_bytes ? U8 : 0},
        .body = in_bytes ? &gaussian3x3_byte_rows : &gaussian3x3_rows,
    };
    vxl_add_stage(plan, node, &stage);
}

const struct vxl_op vxl_gaussian3x3_op = {
    .info.name = "gaussian3x3",
    .info.kernel_name = "org.khronos.openvx.gaussian_3x3",
    .info.kernel = VX_KERNEL_GAUSSIAN_3x3,
    .info.summary = "Smooths with a 3x3 Gaussian.",
    .info.details =
        "The weights are 1 2 1 along each axis. The sum is divided by 16 and rounded down.",
    .info.access = VXL_ACCESS_WINDOW,
    .info.uses_border = vx_true_e,
    VXL_TABLES(params, signatures),
    .expand = expand,
};

vx_node VX_API_CALL vxGaussian3x3Node(vx_graph graph, vx_image input, vx_image output)
{
    return vxl_make_node(graph, &vxl_gaussian3x3_op,
                         VXL_ARGUMENTS(VXL_OBJECT(input), VXL_OBJECT(output)));
}

vx_status VX_API_CALL vxuGaussian3x3(vx_context context, vx_image input, vx_image output)
{
    return vxl_run_now(context, &vxl_gaussian3x3_op,
                       VXL_ARGUMENTS(VXL_OBJECT(input), VXL_OBJECT(output)));
}

#include "nodes/node.h"

#define BODIES "nodes/point/gray.body.c"
VXL_BODY(gray_rgb, BODIES);
VXL_BODY(gray_rgbx, BODIES);
VXL_BODY(gray_u8, BODIES);

enum {
    INPUT,
    OUTPUT
};

static const vxl_param_info_t params[] = {
    [INPUT] = {VXL_IMAGE_IN("input", "The image.")},
    [OUTPUT] = {VXL_IMAGE_OUT("output", "Its brightness.")},
};

static const vxl_signature_t signatures[] = {{{RGB, U8}}, {{RGBX, U8}}, {{U8, U8}}};

static void expand(struct vxl_plan *plan, vx_node node)
{
    vx_df_image format = vxl_node_image(node, INPUT)->format;
    const struct vxl_stage stage = {
        .in = {node->params[INPUT]},
        .out = {node->params[OUTPUT]},
        .body = format == U8    ? &gray_u8
                : format == RGB ? &gray_rgb
                                : &gray_rgbx,
    };
    vxl_add_stage(plan, node, &stage);
}

const struct vxl_op vxl_gray_op = {
    .info.name = "gray",
    .info.kernel_name = "org.vxlite.gray",
    .info.kernel = VXL_KERNEL_GRAY,
    .info.summary = "Converts colour to grey.",
    .info.details =
        "0.299 R + 0.587 G + 0.114 B, rounded to nearest with halves up. A grey image is copied.",
    .info.access = VXL_ACCESS_POINT,
    VXL_TABLES(params, signatures),
    .expand = expand,
};

vx_node VX_API_CALL vxlGrayNode(vx_graph graph, vx_image input, vx_image output)
{
    return vxl_make_node(graph, &vxl_gray_op, VXL_ARGUMENTS(VXL_OBJECT(input), VXL_OBJECT(output)));
}

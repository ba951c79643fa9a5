#include "nodes/node.h"

#define BODIES "nodes/texture/lbp.body.c"
VXL_BODY(lbp3, BODIES);
VXL_BODY(lbp5, BODIES);
VXL_BODY(lbp_modified, BODIES);

enum {
    INPUT,
    FORMAT,
    SIZE,
    OUTPUT
};

static const vxl_choice_t formats[] = {{"lbp", VX_LBP}, {"mlbp", VX_MLBP}, {"ulbp", VX_ULBP}, {}};

static const vxl_param_info_t params[] = {
    [INPUT] = {VXL_IMAGE_IN("input", "The image.")},
    [FORMAT] = {VXL_SCALAR_IN(VX_TYPE_ENUM, "format", "Plain, modified or uniform patterns.",
                              VX_LBP),
                .choices = formats, .shapes_plan = vx_true_e},
    [SIZE] = {VXL_SCALAR_IN(VX_TYPE_INT8, "size", "The side of the window.", 3), .min = 3, .max = 5,
              .odd = vx_true_e, .shapes_plan = vx_true_e},
    [OUTPUT] = {VXL_IMAGE_OUT("output", "Each pixel's pattern.")},
};

static const vxl_signature_t signatures[] = {{{U8, U8}}};

static vx_status check(vx_node node)
{
    if (vxl_node_number(node, FORMAT) != VX_MLBP || vxl_node_number(node, SIZE) == 5)
        return VX_SUCCESS;
    return vxl_refuse(node, SIZE, VX_ERROR_INVALID_VALUE, "expected 5 for mlbp, given 3");
}

static void expand(struct vxl_plan *plan, vx_node node)
{
    vx_enum format = (vx_enum)vxl_node_number(node, FORMAT);
    int radius = (int)vxl_node_number(node, SIZE) / 2;
    const struct vxl_stage stage = {
        .access = VXL_ACCESS_WINDOW,
        .in = {node->params[INPUT]},
        .out = {node->params[OUTPUT]},
        .radius_x = radius,
        .radius_y = radius,
        .body = format == VX_MLBP ? &lbp_modified
                : radius == 1     ? &lbp3
                                  : &lbp5,
        .constants = {format == VX_ULBP},
    };
    vxl_add_stage(plan, node, &stage);
}

const struct vxl_op vxl_lbp_op = {
    .info.name = "lbp",
    .info.kernel_name = "org.khronos.openvx.lbp",
    .info.kernel = VX_KERNEL_LBP,
    .info.summary = "Local binary patterns.",
    .info.details =
        "Bits 0 to 7 stand for eight neighbours, clockwise from the top left. With size 5, those "
        "on "
        "the axes are 2 pixels away. In `lbp` a bit is set where its neighbour is ≥ the centre. "
        "`ulbp` gives 9 instead where the ring of bits changes more than twice. `mlbp` needs size "
        "5, takes the window's corners too, and sets a bit where its neighbour is > (the sum of "
        "the "
        "eight + 1) / 8, rounded down.",
    .info.access = VXL_ACCESS_WINDOW,
    .info.uses_border = vx_true_e,
    VXL_TABLES(params, signatures),
    .check = check,
    .expand = expand,
};

#define ARGUMENTS                                                                                  \
    VXL_ARGUMENTS(VXL_OBJECT(input), VXL_NUMBER(format), VXL_NUMBER(kernel_size),                  \
                  VXL_OBJECT(output))

vx_node VX_API_CALL vxLBPNode(vx_graph graph, vx_image input, vx_enum format, vx_int8 kernel_size,
                              vx_image output)
{
    return vxl_make_node(graph, &vxl_lbp_op, ARGUMENTS);
}

vx_status VX_API_CALL vxuLBP(vx_context context, vx_image input, vx_enum format,
                             vx_int8 kernel_size, vx_image output)
{
    return vxl_run_now(context, &vxl_lbp_op, ARGUMENTS);
}

#include "nodes/node.h"

VXL_BODY(gradient_phase, "nodes/arithmetic/phase.body.c");

enum {
    GRAD_X,
    GRAD_Y,
    OUTPUT
};

static const vxl_param_info_t params[] = {
    [GRAD_X] = {VXL_IMAGE_IN("grad_x", "The horizontal gradient.")},
    [GRAD_Y] = {VXL_IMAGE_IN("grad_y", "The vertical gradient.")},
    [OUTPUT] = {VXL_IMAGE_OUT("output", "The gradient's direction.")},
};

static const vxl_signature_t signatures[] = {{{S16, S16, U8}}};

static void expand(struct vxl_plan *plan, vx_node node)
{
    const struct vxl_stage stage = {
        .in = {node->params[GRAD_X], node->params[GRAD_Y]},
        .out = {node->params[OUTPUT]},
        .anywhere = true,
        .body = &gradient_phase,
    };
    vxl_add_stage(plan, node, &stage);
}

const struct vxl_op vxl_phase_op = {
    .info.name = "phase",
    .info.kernel_name = "org.khronos.openvx.phase",
    .info.kernel = VX_KERNEL_PHASE,
    .info.summary = "The direction of a gradient.",
    .info.details = "atan2(y, x) in 256ths of a turn, rounded to nearest, modulo 256. It is 0 to "
                    "the right, 64 downward, and 0 where there is no gradient.",
    .info.access = VXL_ACCESS_POINT,
    VXL_TABLES(params, signatures),
    .info.tolerance = 0.502,
    .expand = expand,
};

vx_node VX_API_CALL vxPhaseNode(vx_graph graph, vx_image grad_x, vx_image grad_y,
                                vx_image orientation)
{
    return vxl_make_node(
        graph, &vxl_phase_op,
        VXL_ARGUMENTS(VXL_OBJECT(grad_x), VXL_OBJECT(grad_y), VXL_OBJECT(orientation)));
}

vx_status VX_API_CALL vxuPhase(vx_context context, vx_image grad_x, vx_image grad_y,
                               vx_image orientation)
{
    return vxl_run_now(
        context, &vxl_phase_op,
        VXL_ARGUMENTS(VXL_OBJECT(grad_x), VXL_OBJECT(grad_y), VXL_OBJECT(orientation)));
}

#include "nodes/node.h"

VXL_BODY(magnitude, "nodes/point/magnitude.body.c");
VXL_BODY(test_square_sum, "nodes/point/magnitude.body.c");

enum {
    GRAD_X,
    GRAD_Y,
    OUTPUT
};

static const vxl_param_info_t params[] = {
    [GRAD_X] = {VXL_IMAGE_IN("grad_x", "The horizontal gradient.")},
    [GRAD_Y] = {VXL_IMAGE_IN("grad_y", "The vertical gradient.")},
    [OUTPUT] = {VXL_IMAGE_OUT("output", "The gradient's length.")},
};

static const vxl_signature_t signatures[] = {{{S16, S16, S16}}};

/* A root rounds to more than r exactly when its square is above r^2 + r. */
static void move_test(const struct vxl_stage *, union vxl_word *args)
{
    int32_t bound = args[VXL_TEST_BOUND].i;
    if (bound < 0)
        args[VXL_TEST_UP_TO] = args[VXL_TEST_ABOVE];
    if (bound == INT16_MAX)
        args[VXL_TEST_ABOVE] = args[VXL_TEST_UP_TO];
    args[VXL_TEST_BOUND].i = bound * (bound + 1);
}

static const struct vxl_rising square_sum = {move_test, &test_square_sum};

static void expand(struct vxl_plan *plan, vx_node node)
{
    const struct vxl_stage stage = {
        .in = {node->params[GRAD_X], node->params[GRAD_Y]},
        .out = {node->params[OUTPUT]},
        .anywhere = true,
        .body = &magnitude,
        .rising = &square_sum,
    };
    vxl_add_stage(plan, node, &stage);
}

const struct vxl_op vxl_magnitude_op = {
    .info.name = "magnitude",
    .info.kernel_name = "org.khronos.openvx.magnitude",
    .info.kernel = VX_KERNEL_MAGNITUDE,
    .info.summary = "The length of a gradient.",
    .info.details = "sqrt(x² + y²), rounded to the nearest whole number, and at most 32767.",
    .info.access = VXL_ACCESS_POINT,
    VXL_TABLES(params, signatures),
    .expand = expand,
};

vx_node VX_API_CALL vxMagnitudeNode(vx_graph graph, vx_image grad_x, vx_image grad_y, vx_image mag)
{
    return vxl_make_node(graph, &vxl_magnitude_op,
                         VXL_ARGUMENTS(VXL_OBJECT(grad_x), VXL_OBJECT(grad_y), VXL_OBJECT(mag)));
}

vx_status VX_API_CALL vxuMagnitude(vx_context context, vx_image grad_x, vx_image grad_y,
                                   vx_image mag)
{
    return vxl_run_now(context, &vxl_magnitude_op,
                       VXL_ARGUMENTS(VXL_OBJECT(grad_x), VXL_OBJECT(grad_y), VXL_OBJECT(mag)));
}

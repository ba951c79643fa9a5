#include "nodes/node.h"

VXL_BODY(weighted_average, "nodes/arithmetic/weighted_average.body.c");

enum {
    INPUT1,
    ALPHA,
    INPUT2,
    OUTPUT
};

static const vxl_param_info_t params[] = {
    [INPUT1] = {VXL_IMAGE_IN("input1", "The first image.")},
    [ALPHA] = {VXL_SCALAR_IN(VX_TYPE_FLOAT32, "alpha", "The first image's weight.", 0.5), .max = 1},
    [INPUT2] = {VXL_IMAGE_IN("input2", "The second image.")},
    [OUTPUT] = {VXL_IMAGE_OUT("output", "The blend.")},
};

static const vxl_signature_t signatures[] = {{{U8, U8, U8}}};

static void load(struct vxl_stage *stage)
{
    stage->args[0].f = (float)vxl_node_number(stage->node, ALPHA);
    stage->args[1].f = 1 - stage->args[0].f;
}

static void expand(struct vxl_plan *plan, vx_node node)
{
    const struct vxl_stage stage = {
        .in = {node->params[INPUT1], node->params[INPUT2]},
        .out = {node->params[OUTPUT]},
        .anywhere = true,
        .body = &weighted_average,
        .load = load,
        .arg_count = 2,
    };
    vxl_add_stage(plan, node, &stage);
}

const struct vxl_op vxl_weighted_average_op = {
    .info.name = "weighted_average",
    .info.kernel_name = "org.khronos.openvx.weighted_average",
    .info.kernel = VX_KERNEL_WEIGHTED_AVERAGE,
    .info.summary = "Blends two images.",
    .info.details = "alpha · input1 + (1 − alpha) · input2, with each step rounded to a float, and "
                    "the sum rounded down.",
    .info.access = VXL_ACCESS_POINT,
    VXL_TABLES(params, signatures),
    .expand = expand,
};

vx_node VX_API_CALL vxWeightedAverageNode(vx_graph graph, vx_image a, vx_scalar alpha, vx_image b,
                                          vx_image output)
{
    return vxl_make_node(
        graph, &vxl_weighted_average_op,
        VXL_ARGUMENTS(VXL_OBJECT(a), VXL_OBJECT(alpha), VXL_OBJECT(b), VXL_OBJECT(output)));
}

vx_status VX_API_CALL vxuWeightedAverage(vx_context context, vx_image a, vx_scalar alpha,
                                         vx_image b, vx_image output)
{
    return vxl_run_now(
        context, &vxl_weighted_average_op,
        VXL_ARGUMENTS(VXL_OBJECT(a), VXL_OBJECT(alpha), VXL_OBJECT(b), VXL_OBJECT(output)));
}

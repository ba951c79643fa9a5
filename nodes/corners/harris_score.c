#include "nodes/corners/stages.h"

#define BODIES "nodes/corners/harris_score.body.c"
VXL_BODY(harris3_columns_s16, BODIES);
VXL_BODY(harris5_columns_s16, BODIES);
VXL_BODY(harris7_columns_s16, BODIES);
VXL_BODY(harris3_columns_s32, BODIES);
VXL_BODY(harris5_columns_s32, BODIES);
VXL_BODY(harris7_columns_s32, BODIES);
VXL_BODY(harris3_rows, BODIES);
VXL_BODY(harris5_rows, BODIES);
VXL_BODY(harris7_rows, BODIES);

static void load(struct vxl_stage *stage)
{
    stage->args[0].f = (float)vxl_node_number(stage->node, stage->params[0]);
    stage->args[1].f = -(float)vxl_node_number(stage->node, stage->params[1]);
}

struct vxl_stage vxl_score_stage(vx_reference grad_x, vx_reference grad_y, int gradient_size,
                                 int block_size, unsigned threshold, unsigned sensitivity,
                                 vx_reference score)
{
    static const struct vxl_body *const bodies[][3] = {
        {&harris3_columns_s16, &harris3_columns_s32, &harris3_rows},
        {&harris5_columns_s16, &harris5_columns_s32, &harris5_rows},
        {&harris7_columns_s16, &harris7_columns_s32, &harris7_rows},
    };
    int radius = block_size / 2;
    double range = 255.0 * (1 << (gradient_size - 1)) * block_size;
    return (struct vxl_stage){
        .access = VXL_ACCESS_WINDOW,
        .in = {grad_x, grad_y},
        .out = {score},
        .radius_x = radius,
        .radius_y = radius,
        .columns = bodies[radius - 1][gradient_size == 7],
        .column_formats = {F32, F32, F32},
        .body = bodies[radius - 1][2],
        .params = {threshold, sensitivity},
        .load = load,
        .arg_count = 3,
        .args[2].f = (float)(1 / (range * range)),
    };
}

enum {
    GRAD_X,
    GRAD_Y,
    THRESHOLD,
    SENSITIVITY,
    GRADIENT_SIZE,
    BLOCK_SIZE,
    OUTPUT
};

static const vxl_param_info_t params[] = {
    [GRAD_X] = {VXL_IMAGE_IN("grad_x", "The horizontal gradient, from `sobel`.")},
    [GRAD_Y] = {VXL_IMAGE_IN("grad_y", "The vertical gradient.")},
    [THRESHOLD] = {HARRIS_THRESHOLD},
    [SENSITIVITY] = {HARRIS_SENSITIVITY},
    [GRADIENT_SIZE] = {HARRIS_GRADIENT_SIZE},
    [BLOCK_SIZE] = {HARRIS_BLOCK_SIZE},
    [OUTPUT] = {VXL_IMAGE_OUT("output", "The score.")},
};

static const vxl_signature_t signatures[] = {
    {{S16, S16, F32}, GRADIENT_SIZE, 3, 5},
    {{S32, S32, F32}, GRADIENT_SIZE, 7, 7},
};

static void expand(struct vxl_plan *plan, vx_node node)
{
    const struct vxl_stage stage = vxl_score_stage(
        node->params[GRAD_X], node->params[GRAD_Y], (int)vxl_node_number(node, GRADIENT_SIZE),
        (int)vxl_node_number(node, BLOCK_SIZE), THRESHOLD, SENSITIVITY, node->params[OUTPUT]);
    vxl_add_stage(plan, node, &stage);
}

const struct vxl_op vxl_harris_score_op = {
    .info.name = "harris_score",
    .info.kernel_name = "org.vxlite.harris_score",
    .info.kernel = VXL_KERNEL_HARRIS_SCORE,
    .info.summary = "The Harris corner score of each pixel.",
    .info.details = "det - k · trace² of the block sums of Gx², Gy² and GxGy, with the gradients "
                    "divided by 255 · 4^⌊gradient_size / 2⌋ · block_size. The tolerance is "
                    "relative to max(1, |k|) · trace².",
    .info.access = VXL_ACCESS_WINDOW,
    .info.uses_border = vx_true_e,
    .info.tolerance = 1e-6,
    VXL_TABLES(params, signatures),
    .expand = expand,
};

vx_node VX_API_CALL vxlHarrisScoreNode(vx_graph graph, vx_image grad_x, vx_image grad_y,
                                       vx_scalar threshold, vx_scalar sensitivity,
                                       vx_int32 gradient_size, vx_int32 block_size, vx_image output)
{
    return vxl_make_node(graph, &vxl_harris_score_op,
                         VXL_ARGUMENTS(VXL_OBJECT(grad_x), VXL_OBJECT(grad_y),
                                       VXL_OBJECT(threshold), VXL_OBJECT(sensitivity),
                                       VXL_NUMBER(gradient_size), VXL_NUMBER(block_size),
                                       VXL_OBJECT(output)));
}

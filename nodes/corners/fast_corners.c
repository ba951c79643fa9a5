#include "nodes/corners/stages.h"

VXL_BODY(fast_score, "nodes/corners/fast_corners.body.c");

enum {
    INPUT,
    THRESHOLD,
    NONMAX_SUPPRESSION,
    CORNERS,
    NUM_CORNERS
};

static const vxl_param_info_t params[] = {
    [INPUT] = {VXL_IMAGE_IN("input", "The image.")},
    [THRESHOLD] = {VXL_SCALAR_IN(VX_TYPE_FLOAT32, "threshold",
                                 "An arc differs from the centre by more than this.", 20),
                   .max = 256 - 0x1p-16},
    [NONMAX_SUPPRESSION] = {VXL_SCALAR_IN(VX_TYPE_BOOL, "nonmax_suppression",
                                          "Whether a stronger neighbour suppresses a corner.", 1),
                            .max = 1, .shapes_plan = vx_true_e},
    [CORNERS] = {LIST_CORNERS},
    [NUM_CORNERS] = {LIST_COUNT},
};

static const vxl_signature_t signatures[] = {{{U8}}};

static void load(struct vxl_stage *stage)
{
    vxl_load_region(stage, vxl_output(stage, 0));
    stage->args[4].i = (int32_t)vxl_node_number(stage->node, THRESHOLD);
}

static void expand(struct vxl_plan *plan, vx_node node)
{
    vx_image input = vxl_node_image(node, INPUT);
    vx_reference scores = vxl_add_image(plan, input, U8);
    const struct vxl_stage score = {
        .name = "score",
        .access = VXL_ACCESS_WINDOW,
        .in = {&input->base},
        .out = {scores},
        .radius_x = 3,
        .radius_y = 3,
        .body = &fast_score,
        .load = load,
        .arg_count = 5,
    };
    vxl_add_stage(plan, node, &score);
    size_t capacity = vxl_pixel_count(input->width, input->height);
    if (vxl_node_number(node, NONMAX_SUPPRESSION) != 0) {
        vx_reference peaks = vxl_add_image(plan, input, U8);
        struct vxl_stage suppression = vxl_suppression_stage(scores, U8, nullptr, 3, peaks);
        suppression.name = "suppression";
        vxl_add_stage(plan, node, &suppression)->borders[0] = (vx_border_t){VX_BORDER_CONSTANT, {}};
        scores = peaks;
        capacity = vxl_most_peaks(input->width, input->height);
    }
    vxl_add_score_list(plan, node, scores, capacity, node->params[CORNERS],
                       node->params[NUM_CORNERS]);
}

const struct vxl_op vxl_fast_corners_op = {
    .info.name = "fast_corners",
    .info.kernel_name = "org.khronos.openvx.fast_corners",
    .info.kernel = VX_KERNEL_FAST_CORNERS,
    .info.summary = "Finds corners by the FAST-9 segment test.",
    .info.details =
        "A pixel is a corner if, on the circle of 16 pixels at radius 3, nine in a row are all "
        "brighter, or all darker, by more than the threshold. Its strength is the largest whole "
        "threshold for which that holds. Only a pixel whose 7x7 window is valid can be a corner, "
        "so an undefined border leaves a frame of 3 without any. Suppression keeps a corner that "
        "is ≥ the corners next to it that come before it in raster order, and > those after it. "
        "The order, the keypoints and the size limit are those of `corner_list`. On a GPU target "
        "the corners are found on the device, and sorted on the host.",
    .info.access = VXL_ACCESS_REDUCTION,
    .info.uses_border = vx_true_e,
    VXL_TABLES(params, signatures),
    .check = vxl_check_pixel_count,
    .capacity = vxl_pixel_count,
    .expand = expand,
};

#define ARGUMENTS                                                                                  \
    VXL_ARGUMENTS(VXL_OBJECT(input), VXL_OBJECT(strength_thresh),                                  \
                  VXL_NUMBER(nonmax_suppression != vx_false_e), VXL_OBJECT(corners),               \
                  VXL_OBJECT(num_corners))

vx_node VX_API_CALL vxFastCornersNode(vx_graph graph, vx_image input, vx_scalar strength_thresh,
                                      vx_bool nonmax_suppression, vx_array corners,
                                      vx_scalar num_corners)
{
    return vxl_make_node(graph, &vxl_fast_corners_op, ARGUMENTS);
}

vx_status VX_API_CALL vxuFastCorners(vx_context context, vx_image input, vx_scalar strength_thresh,
                                     vx_bool nonmax_suppression, vx_array corners,
                                     vx_scalar num_corners)
{
    return vxl_run_now(context, &vxl_fast_corners_op, ARGUMENTS);
}

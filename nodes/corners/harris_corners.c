#include "nodes/corners/stages.h"
#include "nodes/filter/sobel.h"

enum {
    INPUT,
    THRESHOLD,
    MIN_DISTANCE,
    SENSITIVITY,
    GRADIENT_SIZE,
    BLOCK_SIZE,
    CORNERS,
    NUM_CORNERS
};

static const vxl_param_info_t params[] = {
    [INPUT] = {VXL_IMAGE_IN("input", "The image.")},
    [THRESHOLD] = {HARRIS_THRESHOLD},
    [MIN_DISTANCE] = {LIST_MIN_DISTANCE},
    [SENSITIVITY] = {HARRIS_SENSITIVITY},
    [GRADIENT_SIZE] = {HARRIS_GRADIENT_SIZE},
    [BLOCK_SIZE] = {HARRIS_BLOCK_SIZE},
    [CORNERS] = {LIST_CORNERS},
    [NUM_CORNERS] = {LIST_COUNT},
};

static const vxl_signature_t signatures[] = {{{U8}}};

/* A border's constant is a pixel of the input, so the later stages extend by 0. */
static void add_inner_stage(struct vxl_plan *plan, vx_node node, const char *name,
                            struct vxl_stage stage)
{
    stage.name = name;
    struct vxl_stage *added = vxl_add_stage(plan, node, &stage);
    for (int port = 0; port < VXL_PORTS; port++)
        added->borders[port].constant_value = (vx_pixel_value_t){};
}

static void expand(struct vxl_plan *plan, vx_node node)
{
    vx_image input = vxl_node_image(node, INPUT);
    int gradient_size = (int)vxl_node_number(node, GRADIENT_SIZE);
    int block_size = (int)vxl_node_number(node, BLOCK_SIZE);
    vx_reference grad_x = vxl_add_image(plan, input, vxl_sobel_format(gradient_size));
    vx_reference grad_y = vxl_add_image(plan, input, vxl_sobel_format(gradient_size));
    vx_reference score = vxl_add_image(plan, input, F32);
    vx_reference peaks = vxl_add_image(plan, input, F32);

    struct vxl_stage sobel = vxl_sobel_stage(&input->base, gradient_size, grad_x, grad_y);
    sobel.name = "gradients";
    vxl_add_stage(plan, node, &sobel);
    add_inner_stage(
        plan, node, "score",
        vxl_score_stage(grad_x, grad_y, gradient_size, block_size, THRESHOLD, SENSITIVITY, score));
    add_inner_stage(plan, node, "suppression",
                    vxl_suppression_stage(score, F32, nullptr, 3, peaks));
    vxl_add_strength_list(plan, node, peaks, vxl_most_peaks(input->width, input->height),
                          MIN_DISTANCE, node->params[CORNERS], node->params[NUM_CORNERS]);
}

const struct vxl_op vxl_harris_corners_op = {
    .info.name = "harris_corners",
    .info.kernel_name = "org.khronos.openvx.harris_corners",
    .info.kernel = VX_KERNEL_HARRIS_CORNERS,
    .info.summary = "Finds corners by their Harris score.",
    .info.details =
        "The same as `sobel`, `harris_score`, a 3x3 `non_max_suppression` and `corner_list` "
        "in a chain, each with this node's border. A border's constant extends the input "
        "only: gradients and scores extend by 0.",
    .info.access = VXL_ACCESS_REDUCTION,
    .info.uses_border = vx_true_e,
    .info.tolerance = 1e-6,
    VXL_TABLES(params, signatures),
    .check = vxl_check_pixel_count,
    .capacity = vxl_most_peaks,
    .expand = expand,
};

#define ARGUMENTS                                                                                  \
    VXL_ARGUMENTS(VXL_OBJECT(input), VXL_OBJECT(strength_thresh), VXL_OBJECT(min_distance),        \
                  VXL_OBJECT(sensitivity), VXL_NUMBER(gradient_size), VXL_NUMBER(block_size),      \
                  VXL_OBJECT(corners), VXL_OBJECT(num_corners))

vx_node VX_API_CALL vxHarrisCornersNode(vx_graph graph, vx_image input, vx_scalar strength_thresh,
                                        vx_scalar min_distance, vx_scalar sensitivity,
                                        vx_int32 gradient_size, vx_int32 block_size,
                                        vx_array corners, vx_scalar num_corners)
{
    return vxl_make_node(graph, &vxl_harris_corners_op, ARGUMENTS);
}

vx_status VX_API_CALL vxuHarrisCorners(vx_context context, vx_image input,
                                       vx_scalar strength_thresh, vx_scalar min_distance,
                                       vx_scalar sensitivity, vx_int32 gradient_size,
                                       vx_int32 block_size, vx_array corners, vx_scalar num_corners)
{
    return vxl_run_now(context, &vxl_harris_corners_op, ARGUMENTS);
}

#include "nodes/corners/stages.h"

VXL_BODY(find_candidates, "nodes/corners/corner_list.body.c");

/* The valid region is final once the stage that finds the candidates has loaded. */
static void load_region(struct vxl_stage *stage)
{
    vx_rectangle_t valid = vxl_input(stage - 1, 0)->valid;
    stage->args[0].i = (int32_t)valid.start_x;
    stage->args[1].i = (int32_t)valid.start_y;
    stage->args[2].i = (int32_t)valid.end_x;
    stage->args[3].i = (int32_t)valid.end_y;
    stage->args[4].f = (float)vxl_node_number(stage->node, stage->params[0]);
}

void vxl_add_list_stages(struct vxl_plan *plan, vx_node node, vx_reference image, size_t capacity,
                         unsigned min_distance, vx_reference corners, vx_reference count)
{
    vx_reference candidates = vxl_add_list(plan, capacity);
    const struct vxl_stage find = {
        .name = "candidates",
        .access = VXL_ACCESS_REDUCTION,
        .in = {image},
        .out = {candidates},
        .body = &find_candidates,
    };
    const struct vxl_stage select = {
        .name = "selection",
        .access = VXL_ACCESS_WHOLE,
        .in = {candidates},
        .out = {corners, count},
        .algorithm = &vxl_select_corners,
        .params = {min_distance},
        .load = load_region,
    };
    vxl_add_stage(plan, node, &find);
    vxl_add_stage(plan, node, &select);
}

vx_status vxl_check_candidates(vx_node node)
{
    vx_image input = vxl_node_image(node, 0);
    size_t most = node->op->capacity(input->width, input->height);
    if (most <= INT32_MAX)
        return VX_SUCCESS;
    return vxl_refuse(
        node, 0, VX_ERROR_INVALID_DIMENSION,
        "expected an image with room for at most %d corners, given %ux%u, with room for %zu",
        INT32_MAX, input->width, input->height, most);
}

enum {
    INPUT,
    MIN_DISTANCE,
    CORNERS,
    NUM_CORNERS
};

static const vxl_param_info_t params[] = {
    [INPUT] = {VXL_IMAGE_IN("input", "Strengths, and 0 where there is no corner.")},
    [MIN_DISTANCE] = {LIST_MIN_DISTANCE},
    [CORNERS] = {LIST_CORNERS},
    [NUM_CORNERS] = {LIST_COUNT},
};

static const vxl_signature_t signatures[] = {{{F32}}};

static size_t capacity(size_t width, size_t height)
{
    return width * height;
}

static void expand(struct vxl_plan *plan, vx_node node)
{
    vx_image input = vxl_node_image(node, INPUT);
    vxl_add_list_stages(plan, node, &input->base, capacity(input->width, input->height),
                        MIN_DISTANCE, node->params[CORNERS], node->params[NUM_CORNERS]);
}

const struct vxl_op vxl_corner_list_op = {
    .info.name = "corner_list",
    .info.kernel_name = "org.vxlite.corner_list",
    .info.kernel = VXL_KERNEL_CORNER_LIST,
    .info.summary = "Lists the strongest pixels, a minimum distance apart.",
    .info.details =
        "The candidates are the pixels in the valid region that are neither 0 nor NaN, in order of "
        "strength (descending), then y, then x. One that is closer than min_distance to a "
        "corner already kept is dropped. A full array keeps the first of that order. A "
        "keypoint's tracking_status is 1, and its scale, orientation and error are 0. On a "
        "GPU target the candidates are found on the device, and chosen on the host.",
    .info.access = VXL_ACCESS_REDUCTION,
    VXL_TABLES(params, signatures),
    .check = vxl_check_candidates,
    .capacity = capacity,
    .expand = expand,
};

vx_node VX_API_CALL vxlCornerListNode(vx_graph graph, vx_image input, vx_scalar min_distance,
                                      vx_array corners, vx_scalar num_corners)
{
    return vxl_make_node(graph, &vxl_corner_list_op,
                         VXL_ARGUMENTS(VXL_OBJECT(input), VXL_OBJECT(min_distance),
                                       VXL_OBJECT(corners), VXL_OBJECT(num_corners)));
}

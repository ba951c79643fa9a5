#include "nodes/rank/large.h"
#include "nodes/rank/rank.h"

#define BODIES "nodes/rank/morphology.body.c"
VXL_DEPTH_BODIES(highest_columns, BODIES);
VXL_DEPTH_BODIES(tall_columns, BODIES);
VXL_DEPTH_BODIES(highest_rows, BODIES);

enum {
    MAX_FUSED_RADIUS = 3,
    MAX_SIDE = 2 * VXL_MAX_DIMENSION + 1,
};

void vxl_add_morphology(struct vxl_plan *plan, vx_node node, const struct vxl_ranking *ranking)
{
    struct vxl_stage stage = {
        .in = {ranking->input},
        .out = {ranking->output},
        .radius_x = ranking->columns / 2,
        .radius_y = ranking->rows / 2,
        .constants = {ranking->function == VX_NONLINEAR_FILTER_MIN},
    };
    if (VXL_MAX(stage.radius_x, stage.radius_y) <= MAX_FUSED_RADIUS) {
        stage.access = VXL_ACCESS_WINDOW;
        bool is_tall = stage.radius_y > 1;
        stage.columns = vxl_body_for(is_tall ? &tall_columns : &highest_columns, ranking->input);
        stage.memo_bytes = is_tall ? VXL_MAX(1, vxl_pixel_bytes(vxl_input(&stage, 0)->format)) : 0;
        stage.column_formats[0] = vxl_key_format(ranking->input);
        stage.body = vxl_body_for(&highest_rows, ranking->input);
        stage.prefetches = true;
        vxl_add_stage(plan, node, &stage);
        return;
    }
    stage.access = VXL_ACCESS_WHOLE;
    stage.algorithm = &vxl_large_morphology;
    if (vxl_output(&stage, 0)->format == U1)
        stage.out[0] = vxl_add_image(plan, vxl_output(&stage, 0), U8);
    vxl_add_unpacking_stage(plan, node, &stage);
    if (stage.out[0] != ranking->output)
        vxl_add_copy(plan, node, stage.out[0], ranking->output);
}

/* The standard's 3x3 kernels have the first two. */
enum {
    INPUT,
    OUTPUT,
    WIDTH,
    HEIGHT
};

static const vxl_param_info_t params[] = {
    [INPUT] = {VXL_IMAGE_IN("input", "The image.")},
    [OUTPUT] = {VXL_IMAGE_OUT("output", "The filtered image.")},
    [WIDTH] = {VXL_WINDOW_SIZE("width", "The window's width.", 1, MAX_SIDE)},
    [HEIGHT] = {VXL_WINDOW_SIZE("height", "The window's height.", 1, MAX_SIDE)},
};

static const vxl_signature_t signatures[] = {VXL_PHOTO_SIGNATURES, {{U1, U1}}};

static void expand(struct vxl_plan *plan, vx_node node, vx_enum function)
{
    bool is_sized = node->op->info.param_count > WIDTH;
    const struct vxl_ranking ranking = {function, node->params[INPUT], node->params[OUTPUT],
                                        is_sized ? (int)vxl_node_number(node, WIDTH) : 3,
                                        is_sized ? (int)vxl_node_number(node, HEIGHT) : 3};
    vxl_add_morphology(plan, node, &ranking);
}

static void expand_dilate(struct vxl_plan *plan, vx_node node)
{
    expand(plan, node, VX_NONLINEAR_FILTER_MAX);
}

static void expand_erode(struct vxl_plan *plan, vx_node node)
{
    expand(plan, node, VX_NONLINEAR_FILTER_MIN);
}

#define MORPHOLOGY(count)                                                                          \
    .info.access = VXL_ACCESS_WINDOW, .info.uses_border = vx_true_e, .info.param_count = (count),  \
    .info.signature_count = VXL_COUNT(signatures), .params = params, .signatures = signatures

static const char details[] =
    "Each channel is filtered alone. -0 is below 0, and NaN is left out unless the window holds "
    "nothing else. A window up to 7x7 fuses with other nodes. Beyond that, the cost does not grow "
    "with the window on the CPU, and grows with its logarithm on a GPU.";

const struct vxl_op vxl_dilate_op = {
    .info.name = "dilate",
    .info.kernel_name = "org.vxlite.dilate",
    .info.kernel = VXL_KERNEL_DILATE,
    .info.summary = "The maximum of each rectangular window.",
    .info.details = details,
    MORPHOLOGY(VXL_COUNT(params)),
    .expand = expand_dilate,
};

const struct vxl_op vxl_erode_op = {
    .info.name = "erode",
    .info.kernel_name = "org.vxlite.erode",
    .info.kernel = VXL_KERNEL_ERODE,
    .info.summary = "The minimum of each rectangular window.",
    .info.details = details,
    MORPHOLOGY(VXL_COUNT(params)),
    .expand = expand_erode,
};

const struct vxl_op vxl_dilate3x3_op = {
    .info.name = "dilate3x3",
    .info.kernel_name = "org.khronos.openvx.dilate_3x3",
    .info.kernel = VX_KERNEL_DILATE_3x3,
    .info.summary = "The maximum of each 3x3 window.",
    .info.details = "The standard's name for `dilate` with width and height 3.",
    MORPHOLOGY(WIDTH),
    .expand = expand_dilate,
};

const struct vxl_op vxl_erode3x3_op = {
    .info.name = "erode3x3",
    .info.kernel_name = "org.khronos.openvx.erode_3x3",
    .info.kernel = VX_KERNEL_ERODE_3x3,
    .info.summary = "The minimum of each 3x3 window.",
    .info.details = "The standard's name for `erode` with width and height 3.",
    MORPHOLOGY(WIDTH),
    .expand = expand_erode,
};

vx_node VX_API_CALL vxlDilateNode(vx_graph graph, vx_image input, vx_int32 width, vx_int32 height,
                                  vx_image output)
{
    return vxl_make_node(graph, &vxl_dilate_op,
                         VXL_ARGUMENTS(VXL_OBJECT(input), VXL_OBJECT(output), VXL_NUMBER(width),
                                       VXL_NUMBER(height)));
}

vx_node VX_API_CALL vxDilate3x3Node(vx_graph graph, vx_image input, vx_image output)
{
    return vxl_make_node(graph, &vxl_dilate3x3_op,
                         VXL_ARGUMENTS(VXL_OBJECT(input), VXL_OBJECT(output)));
}

vx_status VX_API_CALL vxuDilate3x3(vx_context context, vx_image input, vx_image output)
{
    return vxl_run_now(context, &vxl_dilate3x3_op,
                       VXL_ARGUMENTS(VXL_OBJECT(input), VXL_OBJECT(output)));
}

vx_node VX_API_CALL vxlErodeNode(vx_graph graph, vx_image input, vx_int32 width, vx_int32 height,
                                 vx_image output)
{
    return vxl_make_node(graph, &vxl_erode_op,
                         VXL_ARGUMENTS(VXL_OBJECT(input), VXL_OBJECT(output), VXL_NUMBER(width),
                                       VXL_NUMBER(height)));
}

vx_node VX_API_CALL vxErode3x3Node(vx_graph graph, vx_image input, vx_image output)
{
    return vxl_make_node(graph, &vxl_erode3x3_op,
                         VXL_ARGUMENTS(VXL_OBJECT(input), VXL_OBJECT(output)));
}

vx_status VX_API_CALL vxuErode3x3(vx_context context, vx_image input, vx_image output)
{
    return vxl_run_now(context, &vxl_erode3x3_op,
                       VXL_ARGUMENTS(VXL_OBJECT(input), VXL_OBJECT(output)));
}

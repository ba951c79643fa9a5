#include "nodes/rank/rank.h"

#define BODIES "nodes/rank/median.body.c"
VXL_DEPTH_BODIES(median3_columns, BODIES);
VXL_DEPTH_BODIES(median3_rows, BODIES);
VXL_DEPTH_BODIES(median5, BODIES);

enum {
    LARGEST_NETWORK = 5
};

void vxl_add_median(struct vxl_plan *plan, vx_node node, const struct vxl_ranking *ranking)
{
    if (ranking->columns != 3 && ranking->columns != LARGEST_NETWORK) {
        vxl_add_masked(plan, node, ranking);
        return;
    }
    vx_df_image keys = vxl_key_format(ranking->input);
    bool is_small = ranking->columns == 3;
    const struct vxl_stage stage = {
        .access = VXL_ACCESS_WINDOW,
        .in = {ranking->input},
        .out = {ranking->output},
        .radius_x = ranking->columns / 2,
        .radius_y = ranking->rows / 2,
        .columns = is_small ? vxl_body_for(&median3_columns, ranking->input) : nullptr,
        .column_formats = {keys, keys, keys},
        .body = vxl_body_for(is_small ? &median3_rows : &median5, ranking->input),
        .prefetches = is_small,
        .extra_work = is_small ? 0 : 4,
    };
    vxl_add_stage(plan, node, &stage);
}

/* The standard's median3x3 has the first two. */
enum {
    INPUT,
    OUTPUT,
    SIZE
};

static const vxl_param_info_t params[] = {
    [INPUT] = {VXL_IMAGE_IN("input", "The image.")},
    [OUTPUT] = {VXL_IMAGE_OUT("output", "The medians.")},
    [SIZE] = {VXL_WINDOW_SIZE("size", "The side of the window.", 3, 15)},
};

static const vxl_signature_t signatures[] = {
    {{U8, U8}},
    {{RGB, RGB}},
    {{RGBX, RGBX}},
    {{U16, U16}, SIZE, 3, LARGEST_NETWORK},
    {{U16X3, U16X3}, SIZE, 3, LARGEST_NETWORK},
    {{U16X4, U16X4}, SIZE, 3, LARGEST_NETWORK},
    {{F32, F32}, SIZE, 3, LARGEST_NETWORK},
    {{F32X3, F32X3}, SIZE, 3, LARGEST_NETWORK},
    {{F32X4, F32X4}, SIZE, 3, LARGEST_NETWORK},
    {{U1, U1}},
};

static const vxl_signature_t signatures_3x3[] = {VXL_PHOTO_SIGNATURES, {{U1, U1}}};

static void expand(struct vxl_plan *plan, vx_node node)
{
    int size = node->op->info.param_count > SIZE ? (int)vxl_node_number(node, SIZE) : 3;
    const struct vxl_ranking ranking = {VX_NONLINEAR_FILTER_MEDIAN, node->params[INPUT],
                                        node->params[OUTPUT], size, size};
    vxl_add_median(plan, node, &ranking);
}

const struct vxl_op vxl_median_op = {
    .info.name = "median",
    .info.kernel_name = "org.vxlite.median",
    .info.kernel = VXL_KERNEL_MEDIAN,
    .info.summary = "The median of each square window.",
    .info.details = "Each channel is filtered alone. -0 is below 0, and NaN is above every number, "
                    "so the result is NaN only where most of the window is.",
    .info.access = VXL_ACCESS_WINDOW,
    .info.uses_border = vx_true_e,
    VXL_TABLES(params, signatures),
    .expand = expand,
};

const struct vxl_op vxl_median3x3_op = {
    .info.name = "median3x3",
    .info.kernel_name = "org.khronos.openvx.median_3x3",
    .info.kernel = VX_KERNEL_MEDIAN_3x3,
    .info.summary = "The median of each 3x3 window.",
    .info.details = "The standard's name for `median` with size 3.",
    .info.access = VXL_ACCESS_WINDOW,
    .info.uses_border = vx_true_e,
    .info.param_count = SIZE,
    .info.signature_count = VXL_COUNT(signatures_3x3),
    .params = params,
    .signatures = signatures_3x3,
    .expand = expand,
};

vx_node VX_API_CALL vxlMedianNode(vx_graph graph, vx_image input, vx_int32 size, vx_image output)
{
    return vxl_make_node(graph, &vxl_median_op,
                         VXL_ARGUMENTS(VXL_OBJECT(input), VXL_OBJECT(output), VXL_NUMBER(size)));
}

vx_node VX_API_CALL vxMedian3x3Node(vx_graph graph, vx_image input, vx_image output)
{
    return vxl_make_node(graph, &vxl_median3x3_op,
                         VXL_ARGUMENTS(VXL_OBJECT(input), VXL_OBJECT(output)));
}

vx_status VX_API_CALL vxuMedian3x3(vx_context context, vx_image input, vx_image output)
{
    return vxl_run_now(context, &vxl_median3x3_op,
                       VXL_ARGUMENTS(VXL_OBJECT(input), VXL_OBJECT(output)));
}

#include "nodes/corners/stages.h"

#define BODIES "nodes/corners/suppression.body.c"
VXL_BODY(suppress3_u8, BODIES);
VXL_BODY(suppress3_s16, BODIES);
VXL_BODY(suppress3_f32, BODIES);
VXL_BODY(suppress_columns_u8, BODIES);
VXL_BODY(suppress_columns_s16, BODIES);
VXL_BODY(suppress_columns_f32, BODIES);
VXL_BODY(suppress_rows_u8, BODIES);
VXL_BODY(suppress_rows_s16, BODIES);
VXL_BODY(suppress_rows_f32, BODIES);

struct vxl_stage vxl_suppression_stage(vx_reference input, vx_df_image format, vx_reference mask,
                                       int size, vx_reference output)
{
    static const struct variant {
        const struct vxl_body *usual, *columns, *rows;
        vx_df_image ranks;
    } variants[] = {
        {&suppress3_u8, &suppress_columns_u8, &suppress_rows_u8, U8},
        {&suppress3_s16, &suppress_columns_s16, &suppress_rows_s16, S16},
        {&suppress3_f32, &suppress_columns_f32, &suppress_rows_f32, S32},
    };
    const struct variant *variant = &variants[vxl_pixel_bytes(format) / 2];
    struct vxl_stage stage = {
        .access = VXL_ACCESS_WINDOW,
        .in = {input, mask},
        .out = {output},
        .radius_x = size / 2,
        .radius_y = size / 2,
        .columns = variant->columns,
        .column_formats = {variant->ranks, variant->ranks, format, mask ? U8 : 0},
        .body = variant->rows,
        .constants = {mask != nullptr},
    };
    if (size == 3 && !mask) {
        stage.columns = nullptr;
        stage.body = variant->usual;
    }
    return stage;
}

enum {
    INPUT,
    MASK,
    SIZE,
    OUTPUT
};

static const vxl_param_info_t params[] = {
    [INPUT] = {VXL_IMAGE_IN("input", "The image.")},
    [MASK] = {VXL_IMAGE_IN("mask", "Where it is not 0, a pixel is kept, and suppresses no other."),
              .optional = vx_true_e},
    [SIZE] = {VXL_WINDOW_SIZE("size", "The side of the window.", 1, 2047)},
    [OUTPUT] = {VXL_IMAGE_OUT("output", "The local maxima.")},
};

static const vxl_signature_t signatures[] = {
    {{U8, U8, U8}}, {{S16, U8, S16}}, {{F32, U8, F32}},
    {{U8, U1, U8}}, {{S16, U1, S16}}, {{F32, U1, F32}},
};

static void expand(struct vxl_plan *plan, vx_node node)
{
    const struct vxl_stage stage = vxl_suppression_stage(
        node->params[INPUT], vxl_node_image(node, INPUT)->format, node->params[MASK],
        (int)vxl_node_number(node, SIZE), node->params[OUTPUT]);
    vxl_add_stage(plan, node, &stage)->borders[1].constant_value = (vx_pixel_value_t){};
}

const struct vxl_op vxl_non_max_suppression_op = {
    .info.name = "non_max_suppression",
    .info.kernel_name = "org.khronos.openvx.non_max_suppression",
    .info.kernel = VX_KERNEL_NON_MAX_SUPPRESSION,
    .info.summary = "Keeps the local maxima.",
    .info.details =
        "A pixel is kept if it is ≥ its neighbours before it in raster order, and > those "
        "after it; a comparison with NaN fails. Other pixels become 0, or -32768 in s16. "
        "Under a constant border, the mask extends by 0.",
    .info.access = VXL_ACCESS_WINDOW,
    .info.uses_border = vx_true_e,
    VXL_TABLES(params, signatures),
    .expand = expand,
};

vx_node VX_API_CALL vxNonMaxSuppressionNode(vx_graph graph, vx_image input, vx_image mask,
                                            vx_int32 win_size, vx_image output)
{
    return vxl_make_node(graph, &vxl_non_max_suppression_op,
                         VXL_ARGUMENTS(VXL_OBJECT(input), VXL_OBJECT(mask), VXL_NUMBER(win_size),
                                       VXL_OBJECT(output)));
}

vx_status VX_API_CALL vxuNonMaxSuppression(vx_context context, vx_image input, vx_image mask,
                                           vx_int32 win_size, vx_image output)
{
    return vxl_run_now(context, &vxl_non_max_suppression_op,
                       VXL_ARGUMENTS(VXL_OBJECT(input), VXL_OBJECT(mask), VXL_NUMBER(win_size),
                                     VXL_OBJECT(output)));
}

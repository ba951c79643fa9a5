#include "nodes/node.h"

#define BODIES "nodes/point/threshold.body.c"
VXL_BODY(threshold_u8, BODIES);
VXL_BODY(threshold_s16, BODIES);
VXL_BODY(threshold_u16, BODIES);
VXL_BODY(threshold_f32, BODIES);

enum {
    INPUT,
    THRESHOLD,
    OUTPUT
};

static const vxl_param_info_t params[] = {
    [INPUT] = {VXL_IMAGE_IN("input", "The image.")},
    [THRESHOLD] = {VXL_PARAM(VX_INPUT, VX_TYPE_THRESHOLD, "threshold", "A value, or a range.")},
    [OUTPUT] = {VXL_IMAGE_OUT("output", "The mask.")},
};

static const vxl_signature_t signatures[] = {
    {{U8, U8}}, {{S16, U8}}, {{U16, U8}}, {{F32, U8}},
    {{U8, U1}}, {{S16, U1}}, {{U16, U1}}, {{F32, U1}},
};

static void shape(vx_node node, unsigned index, struct vxl_meta *meta)
{
    vx_df_image format = ((vx_threshold)node->params[THRESHOLD])->output_format;
    if (format == U1 && node->params[index]->scope)
        meta->format = U1;
}

static vx_status check(vx_node node)
{
    vx_threshold threshold = (vx_threshold)node->params[THRESHOLD];
    vx_df_image from = vxl_node_image(node, INPUT)->format,
                to = vxl_node_image(node, OUTPUT)->format;
    if (threshold->input_format == from && threshold->output_format == to)
        return VX_SUCCESS;
    return vxl_refuse(node, THRESHOLD, VX_ERROR_INVALID_FORMAT,
                      "expected a threshold from %s to %s, given one from %s to %s",
                      vxl_format_name(from), vxl_format_name(to),
                      vxl_format_name(threshold->input_format),
                      vxl_format_name(threshold->output_format));
}

/* The bytes past a value's own are 0. */
static int32_t bound(const vx_pixel_value_t *value, vx_df_image format)
{
    return format == S16 ? value->S16 : value->S32;
}

static int32_t result(const vx_pixel_value_t *value, vx_df_image format)
{
    return format == U1 ? value->U1 != 0 : value->U8;
}

static void load(struct vxl_stage *stage)
{
    vx_threshold threshold = (vx_threshold)stage->node->params[THRESHOLD];
    bool is_range = stage->constants[0];
    stage->args[0].i = bound(&threshold->lower, threshold->input_format);
    stage->args[1].i =
        bound(is_range ? &threshold->upper : &threshold->value, threshold->input_format);
    stage->args[is_range ? 2 : 3].i = result(&threshold->when_true, threshold->output_format);
    stage->args[is_range ? 3 : 2].i = result(&threshold->when_false, threshold->output_format);
}

static void expand(struct vxl_plan *plan, vx_node node)
{
    vx_df_image format = vxl_node_image(node, INPUT)->format;
    bool is_range = ((vx_threshold)node->params[THRESHOLD])->kind == VX_THRESHOLD_TYPE_RANGE;
    const struct vxl_stage stage = {
        .in = {node->params[INPUT]},
        .out = {node->params[OUTPUT]},
        .anywhere = true,
        .body = format == U8    ? &threshold_u8
                : format == S16 ? &threshold_s16
                : format == U16 ? &threshold_u16
                                : &threshold_f32,
        .constants = {is_range},
        .is_test = !is_range && format != F32,
        .load = load,
        .arg_count = 4,
    };
    vxl_add_stage(plan, node, &stage);
}

const struct vxl_op vxl_threshold_op = {
    .info.name = "threshold",
    .info.kernel_name = "org.khronos.openvx.threshold",
    .info.kernel = VX_KERNEL_THRESHOLD,
    .info.summary = "Marks the pixels above a value, or within a range.",
    .info.details =
        "A pixel is true if it is greater than the value, or if lower ≤ pixel ≤ upper. "
        "True is 255 and false is 0, unless the threshold says otherwise. NaN is false.",
    .info.access = VXL_ACCESS_POINT,
    VXL_TABLES(params, signatures),
    .check = check,
    .shape = shape,
    .expand = expand,
};

vx_node VX_API_CALL vxThresholdNode(vx_graph graph, vx_image input, vx_threshold thresh,
                                    vx_image output)
{
    return vxl_make_node(graph, &vxl_threshold_op,
                         VXL_ARGUMENTS(VXL_OBJECT(input), VXL_OBJECT(thresh), VXL_OBJECT(output)));
}

vx_status VX_API_CALL vxuThreshold(vx_context context, vx_image input, vx_threshold thresh,
                                   vx_image output)
{
    return vxl_run_now(context, &vxl_threshold_op,
                       VXL_ARGUMENTS(VXL_OBJECT(input), VXL_OBJECT(thresh), VXL_OBJECT(output)));
}

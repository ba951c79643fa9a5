#include "nodes/arithmetic/binary.h"

#define BODIES "nodes/point/convert_depth.body.c"
VXL_BODY(widen_depth, BODIES);
VXL_BODY(wrap_depth, BODIES);
VXL_BODY(saturate_depth, BODIES);
VXL_BODY(widen_mask, BODIES);
VXL_BODY(narrow_to_mask, BODIES);
VXL_BODY(threshold_s16, "nodes/point/threshold.body.c");

enum {
    INPUT,
    OUTPUT,
    POLICY,
    SHIFT
};

static const vxl_param_info_t params[] = {
    [INPUT] = {VXL_IMAGE_IN("input", "The image.")},
    [OUTPUT] = {VXL_IMAGE_OUT("output", "The image in the other depth.")},
    [POLICY] = {VXL_OVERFLOW_PARAM},
    [SHIFT] = {VXL_SCALAR_IN(VX_TYPE_INT32, "shift", "Bits to shift by.", 0), .max = 7},
};

static const vxl_signature_t signatures[] = {
    {{U8, S16}}, {{S16, U8}}, {{U1, U8}}, {{U1, S16}}, {{U8, U1}}, {{S16, U1}},
};

static void load(struct vxl_stage *stage)
{
    stage->args[0].i = (int32_t)vxl_node_number(stage->node, SHIFT);
}

static void move_test(const struct vxl_stage *stage, union vxl_word *args)
{
    int32_t *bound = &args[VXL_TEST_BOUND].i;
    *bound = *bound == UINT8_MAX ? INT16_MAX : ((*bound + 1) << stage->args[0].i) - 1;
}

static const struct vxl_rising saturation = {move_test, &threshold_s16, .measures_input = true};

static void expand(struct vxl_plan *plan, vx_node node)
{
    vx_df_image from = vxl_node_image(node, INPUT)->format,
                to = vxl_node_image(node, OUTPUT)->format;
    if (from != S16 && to != S16) {
        vxl_add_copy(plan, node, node->params[INPUT], node->params[OUTPUT]);
        return;
    }
    bool wraps = vxl_node_number(node, POLICY) == VX_CONVERT_POLICY_WRAP;
    const struct vxl_body *narrow = wraps ? &wrap_depth : &saturate_depth;
    const struct vxl_stage stage = {
        .in = {node->params[INPUT]},
        .out = {node->params[OUTPUT]},
        .anywhere = true,
        .body = from == U1   ? &widen_mask
                : from == U8 ? &widen_depth
                : to == U1   ? &narrow_to_mask
                             : narrow,
        .rising = from == S16 && to == U8 && !wraps ? &saturation : nullptr,
        .load = load,
        .arg_count = 1,
    };
    vxl_add_stage(plan, node, &stage);
}

const struct vxl_op vxl_convert_depth_op = {
    .info.name = "convert_depth",
    .info.kernel_name = "org.khronos.openvx.convertdepth",
    .info.kernel = VX_KERNEL_CONVERTDEPTH,
    .info.summary = "Converts between u1, u8 and s16.",
    .info.details =
        "Shifts left on the way to s16. Shifts right on the way to u8, then applies the policy. "
        "`u1` ignores both: any value but 0 becomes 1, and 1 becomes 255 or −1.",
    .info.access = VXL_ACCESS_POINT,
    VXL_TABLES(params, signatures),
    .expand = expand,
};

vx_node VX_API_CALL vxConvertDepthNode(vx_graph graph, vx_image input, vx_image output,
                                       vx_enum policy, vx_scalar shift)
{
    return vxl_make_node(graph, &vxl_convert_depth_op,
                         VXL_ARGUMENTS(VXL_OBJECT(input), VXL_OBJECT(output), VXL_NUMBER(policy),
                                       VXL_OBJECT(shift)));
}

vx_status VX_API_CALL vxuConvertDepth(vx_context context, vx_image input, vx_image output,
                                      vx_enum policy, vx_int32 shift)
{
    return vxl_run_now(context, &vxl_convert_depth_op,
                       VXL_ARGUMENTS(VXL_OBJECT(input), VXL_OBJECT(output), VXL_NUMBER(policy),
                                     VXL_NUMBER(shift)));
}

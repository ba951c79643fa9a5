#include "nodes/arithmetic/binary.h"

const vxl_param_info_t vxl_binary_params[] = {
    {VXL_IMAGE_IN("input1", "The first image.")},
    {VXL_IMAGE_IN("input2", "The second image.")},
    {VXL_IMAGE_OUT("output", "The result.")},
};

const vxl_signature_t vxl_widening_signatures[] = {
    {{U8, U8, S16}}, {{U8, U8, U8}}, {{U8, S16, S16}}, {{S16, U8, S16}}, {{S16, S16, S16}},
};

const vxl_choice_t vxl_overflow_policies[] = {
    {"wrap", VX_CONVERT_POLICY_WRAP},
    {"saturate", VX_CONVERT_POLICY_SATURATE},
    {},
};

const vxl_choice_t vxl_rounding_policies[] = {
    {"to_zero", VX_ROUND_POLICY_TO_ZERO},
    {"to_nearest_even", VX_ROUND_POLICY_TO_NEAREST_EVEN},
    {},
};

static vx_enum sample_type_of(vx_reference object)
{
    return object->type == VX_TYPE_TENSOR ? ((vx_tensor)object)->data_type
                                          : vxlFindFormat(((vx_image)object)->format)->sample_type;
}

struct vxl_stage vxl_binary_stage(vx_node node, const struct vxl_binary_bodies *bodies)
{
    vx_reference output = node->params[node->op->info.param_count - 1];
    vx_enum type = sample_type_of(output);
    return (struct vxl_stage){
        .in = {node->params[0], node->params[1]},
        .out = {output},
        .anywhere = true,
        .body = type == VX_TYPE_INT16  ? bodies->s16
                : type == VX_TYPE_INT8 ? bodies->s8
                                       : bodies->u8,
        .constants = {[FIRST_IS_U8] = sample_type_of(node->params[0]) == VX_TYPE_UINT8,
                      [SECOND_IS_U8] = sample_type_of(node->params[1]) == VX_TYPE_UINT8},
    };
}

#include "nodes/warp/sampling.h"

#include "nodes/warp/transform.shared.h"
#include "runtime/valid.h"

VXL_BODY(round_to_mask, "nodes/warp/sampling.body.c");

const vxl_choice_t vxl_samplings[] = {
    {"nearest", VX_INTERPOLATION_NEAREST_NEIGHBOR},
    {"bilinear", VX_INTERPOLATION_BILINEAR},
    {},
};

void vxl_load_sampled_region(struct vxl_stage *stage)
{
    const vx_rectangle_t valid = vxl_zero_if_empty(vxl_input(stage, 0)->valid);
    stage->args[WARP_LEFT].i = (int32_t)valid.start_x;
    stage->args[WARP_TOP].i = (int32_t)valid.start_y;
    stage->args[WARP_WIDTH].i = (int32_t)(valid.end_x - valid.start_x);
    stage->args[WARP_HEIGHT].i = (int32_t)(valid.end_y - valid.start_y);
}

vx_reference vxl_add_blend(struct vxl_plan *plan, vx_reference output)
{
    return ((vx_image)output)->format == U1 ? vxl_add_image(plan, (vx_image)output, U8) : output;
}

void vxl_finish_blend(struct vxl_plan *plan, vx_node node, vx_reference blend, vx_reference output)
{
    const struct vxl_stage stage = {
        .name = "round", .in = {blend}, .out = {output}, .body = &round_to_mask};
    if (blend != output)
        vxl_add_stage(plan, node, &stage);
}

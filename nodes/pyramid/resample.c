#include "nodes/pyramid/resample.h"

#include "nodes/pyramid/taps.shared.h"
#include "runtime/valid.h"

VXL_BODY(shrink, "nodes/pyramid/resample.gpu.h");
VXL_BODY(enlarge, "nodes/pyramid/resample.gpu.h");

/* The first output pixel whose centre is at or after that pixel of the input. */
static int64_t first_from(const struct vxl_stage *stage, int axis, int64_t pixel)
{
    int64_t in = vxl_image_side(vxl_input(stage, 0), axis);
    int64_t out = vxl_image_side(vxl_output(stage, 0), axis);
    if (stage->constants[SHRINK_HALVES])
        return (pixel + 1) / 2;
    return (2 * out * pixel + in - 1) / (2 * in);
}

static struct vxl_range shrunk_range(const struct vxl_stage *stage, int axis)
{
    int radius = stage->constants[SHRINK_RADIUS];
    const struct vxl_range centres = vxl_window_range(stage, 0, axis, radius, radius);
    return (struct vxl_range){first_from(stage, axis, centres.start),
                              first_from(stage, axis, centres.end)};
}

static vx_rectangle_t shrunk_region(const struct vxl_stage *stage)
{
    return vxl_region_in(vxl_output(stage, 0), shrunk_range(stage, 0), shrunk_range(stage, 1));
}

/* Pixel i reads those from (i - 1) / 2 to (i + 2) / 2. */
static struct vxl_range enlarged_range(const struct vxl_stage *stage, int axis)
{
    const struct vxl_range readable = vxl_readable_range(stage, 0, axis);
    return (struct vxl_range){2 * readable.start + 1, 2 * readable.end - 2};
}

static vx_rectangle_t enlarged_region(const struct vxl_stage *stage)
{
    return vxl_region_in(vxl_output(stage, 0), enlarged_range(stage, 0), enlarged_range(stage, 1));
}

/* Unlike a warp, these stages replicate where the node has no border of its own. */
static void add_resampling(struct vxl_plan *plan, vx_node node, const struct vxl_stage *stage)
{
    struct vxl_stage *added = vxl_add_unpacking_stage(plan, node, stage);
    if (!node->op->info.uses_border || node->border.mode == VX_BORDER_UNDEFINED ||
        node->border.mode == VXL_BORDER_AUTO)
        added->borders[0].mode = VX_BORDER_REPLICATE;
}

/* Each line has room for the floats of that many of the input's pixels. */
static unsigned memo_bytes(vx_image input, uint32_t pixels)
{
    return MEMO_LINES * pixels * vxlFindFormat(input->format)->channels * sizeof(float);
}

static void set_step(union vxl_word *args, uint32_t in, uint32_t out)
{
    uint64_t step = (((uint64_t)in << STEP_BITS) + out - 1) / out;
    args[0].i = (int32_t)(uint32_t)step;
    args[1].i = (int32_t)(step >> 32);
}

void vxl_add_shrink(struct vxl_plan *plan, vx_node node, vx_reference from, vx_reference to,
                    int radius, bool halves)
{
    if (!from || !to)
        return;
    vx_image input = (vx_image)from, output = (vx_image)to;
    uint32_t stride = (input->width + output->width - 1) / output->width;
    struct vxl_stage stage = {
        .name = "shrink",
        .access = VXL_ACCESS_RESAMPLE,
        .in = {from},
        .out = {to},
        .body = &shrink,
        .valid = shrunk_region,
        .extra_work = 5,
        .memo_bytes = memo_bytes(input, VXL_MAX(stride, 2)),
        .constants = {[SHRINK_RADIUS] = radius,
                      [SHRINK_HALVES] = halves,
                      [SHRINK_IS_MASK] = input->format == U1},
        .arg_count = SHRINK_ARGS,
    };
    set_step(&stage.args[SHRINK_STEP_X], input->width, output->width);
    set_step(&stage.args[SHRINK_STEP_Y], input->height, output->height);
    add_resampling(plan, node, &stage);
}

vx_reference vxl_add_enlarged(struct vxl_plan *plan, vx_node node, vx_reference from,
                              vx_reference like)
{
    if (!from || !like)
        return nullptr;
    vx_image input = (vx_image)from;
    const struct vxl_stage stage = {
        .name = "enlarge",
        .access = VXL_ACCESS_RESAMPLE,
        .in = {from},
        .out = {vxl_add_image(plan, (vx_image)like, input->format)},
        .body = &enlarge,
        .valid = enlarged_region,
        .extra_work = 1,
        .memo_bytes = memo_bytes(input, 2),
    };
    add_resampling(plan, node, &stage);
    return stage.out[0];
}

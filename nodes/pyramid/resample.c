#include "nodes/pyramid/resample.h"

#include "nodes/pyramid/taps.shared.h"

VXL_BODY(shrink, "nodes/pyramid/resample.gpu.h");
VXL_BODY(enlarge, "nodes/pyramid/resample.gpu.h");

struct range {
    int64_t start, end;
};

static struct range valid_range(vx_image image, bool vertical)
{
    return vertical ? (struct range){image->valid.start_y, image->valid.end_y}
                    : (struct range){image->valid.start_x, image->valid.end_x};
}

static int64_t side_of(vx_image image, bool vertical)
{
    return vertical ? image->height : image->width;
}

static vx_rectangle_t rectangle_of(struct range x, struct range y)
{
    return (vx_rectangle_t){(uint32_t)x.start, (uint32_t)y.start, (uint32_t)VXL_MAX(x.end, 0),
                            (uint32_t)VXL_MAX(y.end, 0)};
}

/* The first output pixel whose centre is at or after that pixel of the input. */
static int64_t first_from(const struct vxl_stage *stage, bool vertical, int64_t pixel)
{
    int64_t in = side_of(vxl_input(stage, 0), vertical);
    int64_t out = side_of(vxl_output(stage, 0), vertical);
    if (stage->constants[SHRINK_HALVES])
        return (pixel + 1) / 2;
    return (2 * out * pixel + in - 1) / (2 * in);
}

static struct range shrunk_range(const struct vxl_stage *stage, bool vertical)
{
    vx_image input = vxl_input(stage, 0);
    struct range valid = valid_range(input, vertical);
    int radius = stage->constants[SHRINK_RADIUS];
    bool undefined =
        stage->node->op->info.uses_border && stage->node->border.mode == VX_BORDER_UNDEFINED;
    valid.start += undefined || valid.start > 0 ? radius : 0;
    valid.end -= undefined || valid.end < side_of(input, vertical) ? radius : 0;
    return (struct range){first_from(stage, vertical, valid.start),
                          first_from(stage, vertical, valid.end)};
}

static vx_rectangle_t shrunk_region(const struct vxl_stage *stage)
{
    return rectangle_of(shrunk_range(stage, false), shrunk_range(stage, true));
}

/* Pixel i reads those from (i - 1) / 2 to (i + 2) / 2. */
static struct range enlarged_range(vx_image input, bool vertical)
{
    struct range valid = valid_range(input, vertical);
    return (struct range){2 * valid.start + (valid.start > 0),
                          2 * valid.end - (valid.end < side_of(input, vertical) ? 2 : 0)};
}

static vx_rectangle_t enlarged_region(const struct vxl_stage *stage)
{
    vx_image input = vxl_input(stage, 0);
    return rectangle_of(enlarged_range(input, false), enlarged_range(input, true));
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

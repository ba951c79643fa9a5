#include "nodes/resize/stages.h"

#include "nodes/resize/passes.h"
#include "nodes/resize/windows.h"
#include "nodes/warp/sampling.h"
#include "runtime/valid.h"
#include "targets/port.h"

VXL_SAMPLE_BODY(resize_weighted, "nodes/resize/resize.gpu.h");
VXL_SAMPLE_BODY(resize_nearest, "nodes/resize/resize.gpu.h");
VXL_SAMPLE_BODY(resize_fixed, "nodes/resize/fixed.gpu.h");
VXL_WIDE_VARIANTS(vxl_row_f, resize_to_half);
/* The CPU's short cut for two taps of a half each, on both axes. */
static const struct vxl_body resize_to_half = {.row = VXL_WIDE_BY_ISA(resize_to_half),
                                               .per_sample = true};

enum {
    BUFFER_SAMPLES = 4096, /* of column sums, which should stay in the first cache */
    /* In fixed point, a GPU thread sums each row that it reads. Past this many, it stores them. */
    MAX_DIRECT_TAPS = 3,
};

static struct vxl_axis axis_of(const struct vxl_stage *stage, int axis)
{
    vx_image in = vxl_input(stage, 0), out = vxl_output(stage, 0);
    return (struct vxl_axis){(int)(axis ? in->height : in->width),
                             (int)(axis ? out->height : out->width), stage->args[RESIZE_FILTER].i};
}

/* The output's pixels whose filters reach only what is readable. */
static struct vxl_range valid_range(const struct vxl_stage *stage, int which)
{
    const struct vxl_axis axis = axis_of(stage, which);
    const struct vxl_range readable = vxl_readable_range(stage, RESIZE_INPUT, which);
    int first = 0, last = readable.start < readable.end ? axis.out - 1 : -1;
    while (first <= last && vxl_axis_reach(axis, first).first < readable.start)
        first++;
    while (first <= last && vxl_axis_reach(axis, last).last >= readable.end)
        last--;
    return (struct vxl_range){first, last + 1};
}

static vx_rectangle_t valid(const struct vxl_stage *stage)
{
    return vxl_region_in(vxl_output(stage, 0), valid_range(stage, 0), valid_range(stage, 1));
}

/* Sizes the CPU's buffer of column sums, and the chunks of a row that fit it. */
static void plan_chunks(struct vxl_stage *stage, struct vxl_axis axis, int channels)
{
    int64_t fitting = (int64_t)BUFFER_SAMPLES / channels * axis.out / VXL_MAX(axis.in, axis.out);
    int64_t pixels = VXL_MAX(fitting & -TABLE_PADDING, TABLE_PADDING);
    int64_t span = VXL_MIN((pixels + 1) * axis.in / axis.out, axis.in) +
                   2 * (int64_t)stage->args[RESIZE_TAPS_X].i + SUMS_SLACK;
    stage->args[RESIZE_CHUNK].i = (int32_t)pixels * channels;
    stage->memo_extra = (unsigned)vxl_round_up(span * channels * sizeof(float), VXL_MEMO_HEADER);
    stage->memo_bytes = channels * (1 + sizeof(int32_t));
}

static struct vxl_stage resize_stage(struct vxl_plan *plan, vx_reference input, int filter,
                                     vx_reference output)
{
    int type = vxl_pixel_type(((vx_image)output)->format);
    struct vxl_stage stage = {
        .access = VXL_ACCESS_RESAMPLE,
        .in = {input},
        .out = {output},
        .body = filter == VXL_NEAREST ? &resize_nearest
                : filter & VXL_FIXED  ? &resize_fixed
                                      : &resize_weighted,
        .valid = valid,
        .constants = {[RESIZE_TYPE] = type == PIXEL_U1 ? PIXEL_U8 : sample_type(type)},
        .arg_count = RESIZE_CHUNK,
        .args = {[RESIZE_FILTER] = {filter}},
    };
    for (int i = 0; i < 2; i++) {
        const struct vxl_axis axis = axis_of(&stage, i);
        int channels = i ? 1 : pixel_channels(type);
        stage.in[RESIZE_COLUMNS + i] = vxl_add_axis_table(plan, axis, channels);
        stage.args[RESIZE_TAPS_X + i].i = vxl_axis_taps(axis);
        stage.args[RESIZE_ENTRIES_X + i].i = axis.out * channels;
    }
    if (stage.args[RESIZE_TAPS_X].i == 2 && stage.args[RESIZE_TAPS_Y].i == 2)
        stage.constants[RESIZE_TWO_TAPS] = 1;
    else if (stage.body == &resize_weighted)
        stage.constants[RESIZE_DOWN] = vxl_input(&stage, 0)->width == ((vx_image)output)->width;
    if (filter == VXL_NEAREST)
        stage.memo_bytes = 2 * pixel_size(type);
    else if (!(filter & VXL_FIXED))
        plan_chunks(&stage, axis_of(&stage, 0), pixel_channels(type));
    return stage;
}

/* Unlike a warp's, an undefined border replicates. */
static struct vxl_stage *add_bordered(struct vxl_plan *plan, vx_node node,
                                      const struct vxl_stage *stage)
{
    struct vxl_stage *added = vxl_add_unpacking_stage(plan, node, stage);
    if (node->border.mode == VX_BORDER_UNDEFINED || node->border.mode == VXL_BORDER_AUTO)
        added->borders[RESIZE_INPUT].mode = VX_BORDER_REPLICATE;
    return added;
}

/* The same arithmetic as two stages, with the column sums in an image. */
static void add_separately(struct vxl_plan *plan, vx_node node, vx_reference input, int filter,
                           vx_reference output)
{
    static const vx_df_image floats[] = {[1] = F32, [3] = F32X3, [4] = F32X4};
    int type = vxl_pixel_type(((vx_image)output)->format);
    vx_reference sums = vxl_add_sized_image(
        plan, ((vx_image)input)->width, ((vx_image)output)->height, floats[pixel_channels(type)]);
    if (!sums)
        return;
    struct vxl_stage stage = resize_stage(plan, input, filter, sums);
    stage.name = "columns";
    const struct vxl_stage *columns = add_bordered(plan, node, &stage);
    const struct image bordered =
        columns->in[RESIZE_INPUT] ? vxl_port_image(columns, RESIZE_INPUT) : (struct image){};
    float fill[4] = {};
    for (int channel = 0; channel < pixel_channels(type); channel++)
        fill[channel] = fill_sample(&bordered, type, channel);

    stage = resize_stage(plan, sums, filter, output);
    stage.name = "rows";
    memcpy(&add_bordered(plan, node, &stage)->borders[RESIZE_INPUT].constant_value, fill,
           sizeof(fill));
}

/* The same in fixed point, with the levels in an image. */
static void add_levels_separately(struct vxl_plan *plan, vx_node node, vx_reference input,
                                  int filter, vx_reference output)
{
    static const vx_df_image formats[] = {[1] = U16, [3] = U16X3, [4] = U16X4};
    int channels = pixel_channels(vxl_pixel_type(((vx_image)output)->format));
    vx_reference levels = vxl_add_sized_image(plan, ((vx_image)output)->width,
                                              ((vx_image)input)->height, formats[channels]);
    if (!levels)
        return;
    struct vxl_stage stage = resize_stage(plan, input, filter, levels);
    stage.name = "rows";
    add_bordered(plan, node, &stage);
    uint16_t fill[4] = {};
    for (int channel = 0; channel < channels; channel++)
        fill[channel] =
            (uint16_t)(level_of(node->border.constant_value.reserved[channel]) + LEVEL_OFFSET);

    stage = resize_stage(plan, levels, filter, output);
    stage.name = "columns";
    memcpy(&add_bordered(plan, node, &stage)->borders[RESIZE_INPUT].constant_value, fill,
           sizeof(fill));
}

/* A U1 pixel needs the floats' precision. Past a shrink by 4, the CPU's windows hold so few samples
 * that floats are faster for a long filter. */
static bool suits_fixed_point(vx_df_image format, struct vxl_axis across, struct vxl_axis down)
{
    int most = across.in <= QUAD * across.out ? MAX_FIXED_TAPS : MAX_FIXED_TAPS / 2;
    return sample_type(vxl_pixel_type(format)) == PIXEL_U8 && across.filter != VXL_NEAREST &&
           vxl_axis_taps(across) <= most && vxl_axis_taps(down) <= MAX_FIXED_TAPS;
}

static bool has_zero_weights(const struct vxl_stage *stage)
{
    int entries = stage->args[RESIZE_ENTRIES_X].i;
    const struct taps taps =
        taps_of(vxl_host_data(stage->in[RESIZE_COLUMNS]), entries, stage->args[RESIZE_TAPS_X].i);
    for (int tap = 0; tap < taps.count; tap++)
        for (int entry = 0; entry < entries; entry++)
            if (taps.weights[tap * taps.pitch + entry] == 0)
                return true;
    return false;
}

static void add_on_host(struct vxl_plan *plan, vx_node node, vx_reference input, int filter,
                        vx_reference output)
{
    const struct vxl_stage stage = resize_stage(plan, input, filter, output);
    const struct vxl_axis across = axis_of(&stage, 0), down = axis_of(&stage, 1);
    struct vxl_stage *added = add_bordered(plan, node, &stage);
    if (stage.constants[RESIZE_TWO_TAPS] && across.in == 2 * across.out && down.in == 2 * down.out)
        added->body = &resize_to_half;
    else if (filter & VXL_FIXED)
        vxl_add_windows(plan, added);
    else if (stage.in[RESIZE_COLUMNS])
        added->args[RESIZE_HAS_ZEROS].i = has_zero_weights(&stage);
}

void vxl_add_resize(struct vxl_plan *plan, vx_node node, vx_reference input, int filter,
                    vx_reference output)
{
    vx_image from = (vx_image)input, to = (vx_image)output;
    if (from->width == to->width && from->height == to->height) {
        vxl_add_copy(plan, node, input, output);
        return;
    }
    vx_reference blend = filter == VXL_NEAREST ? output : vxl_add_blend(plan, output);
    if (!blend)
        return;
    const struct vxl_axis across = {(int)from->width, (int)to->width, filter},
                          down = {(int)from->height, (int)to->height, filter};
    bool is_fixed = suits_fixed_point(to->format, across, down);
    filter |= is_fixed ? VXL_FIXED : 0;
    if (vxl_expansion_place(plan) == VXL_HOST) {
        add_on_host(plan, node, input, filter, blend);
    } else if (is_fixed && vxl_axis_taps(down) > MAX_DIRECT_TAPS && across.in != across.out &&
               down.in < vxl_axis_taps(down) * down.out) {
        add_levels_separately(plan, node, input, filter, blend);
    } else if (!is_fixed && filter != VXL_NEAREST && across.in != across.out &&
               down.in != down.out && (vxl_axis_taps(across) != 2 || vxl_axis_taps(down) != 2)) {
        /* In floats, a GPU's stage weighs two taps on both axes, or any number on one. */
        add_separately(plan, node, input, filter, blend);
    } else {
        const struct vxl_stage stage = resize_stage(plan, input, filter, blend);
        add_bordered(plan, node, &stage);
    }
    vxl_finish_blend(plan, node, blend, output);
}

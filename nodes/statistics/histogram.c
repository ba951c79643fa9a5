#include <string.h>

#include "nodes/node.h"
#include "nodes/regions/pixels.h"
#include "nodes/statistics/counting.h"
#include "targets/portable.h"

#define BODIES "nodes/statistics/histogram.body.c"
VXL_BODY(count_values_u8, BODIES);
VXL_BODY(count_values_u16, BODIES);
VXL_BODY(count_bins_f32, BODIES);

enum {
    INPUT,
    DISTRIBUTION
};

static_assert(VXL_MAX_DIMENSION <= 1 << 24, "a float holds the number of any bin");

static const vxl_param_info_t params[] = {
    [INPUT] = {VXL_IMAGE_IN("input", "The image.")},
    [DISTRIBUTION] = {VXL_PARAM(VX_OUTPUT, VX_TYPE_DISTRIBUTION, "distribution",
                                "How many pixels each bin has.")},
};

static const vxl_signature_t signatures[] = {{{U8}}, {{U16}}, {{F32}}};

vx_reference vxl_add_value_counts(struct vxl_plan *plan, vx_node node, vx_reference image)
{
    bool deep = image && ((vx_image)image)->format == U16;
    const struct vxl_stage stage = {
        .name = "counts",
        .access = VXL_ACCESS_REDUCTION,
        .in = {image},
        .out = {vxl_add_totals(plan, deep ? 1 << 16 : 1 << 8)},
        .anywhere = true,
        .body = deep ? &count_values_u16 : &count_values_u8,
    };
    vxl_add_stage(plan, node, &stage);
    return stage.out[0];
}

static vx_reference add_bin_counts(struct vxl_plan *plan, vx_node node)
{
    vx_distribution distribution = (vx_distribution)node->params[DISTRIBUTION];
    const struct vxl_stage stage = {
        .name = "counts",
        .access = VXL_ACCESS_REDUCTION,
        .in = {node->params[INPUT]},
        .out = {vxl_add_totals(plan, distribution->bins)},
        .anywhere = true,
        .body = &count_bins_f32,
        .arg_count = 3,
        .args = {{.f = (float)distribution->offset},
                 {.f = (float)distribution->range},
                 {.f = (float)distribution->bins}},
    };
    vxl_add_stage(plan, node, &stage);
    return stage.out[0];
}

static void fill_distribution(const struct vxl_step *step)
{
    const struct vxl_stage *stage = step->stages;
    vx_distribution distribution = (vx_distribution)stage->out[0];
    const uint32_t *counts = total_bins(vxl_host_data(stage->in[0]));
    uint32_t *bins = vxl_host_data(stage->out[0]);
    vx_df_image format = vxl_node_image(stage->node, INPUT)->format;
    if (format == F32) {
        memcpy(bins, counts, distribution->bins * sizeof(*bins));
        return;
    }
    memset(bins, 0, distribution->bins * sizeof(*bins));
    int64_t offset = distribution->offset;
    int64_t end = VXL_MIN(offset + distribution->range, format == U16 ? 1 << 16 : 1 << 8);
    /* One bin at a time, so that there is no division for each value. */
    for (int64_t value = VXL_MAX(offset, 0); value < end;) {
        uint64_t bin = (uint64_t)(value - offset) * distribution->bins / distribution->range;
        int64_t next =
            offset + (int64_t)(((bin + 1) * distribution->range - 1) / distribution->bins) + 1;
        uint32_t sum = 0;
        for (next = VXL_MIN(next, end); value < next; value++)
            sum += counts[value];
        bins[bin] = sum;
    }
}

static void expand(struct vxl_plan *plan, vx_node node)
{
    static const struct vxl_algorithm fill = {.cpu_run = fill_distribution, .serial = true};
    const struct vxl_stage stage = {
        .name = "bins",
        .access = VXL_ACCESS_WHOLE,
        .in = {vxl_node_image(node, INPUT)->format == F32
                   ? add_bin_counts(plan, node)
                   : vxl_add_value_counts(plan, node, node->params[INPUT])},
        .out = {node->params[DISTRIBUTION]},
        .algorithm = &fill,
    };
    vxl_add_stage(plan, node, &stage);
}

const struct vxl_op vxl_histogram_op = {
    .info.name = "histogram",
    .info.kernel_name = "org.khronos.openvx.histogram",
    .info.kernel = VX_KERNEL_HISTOGRAM,
    .info.summary = "Counts the pixels in each bin of a distribution.",
    .info.details =
        "A pixel of the valid region with 0 ≤ pixel − offset < range counts in bin "
        "⌊(pixel − offset) · bins / range⌋. That is exact for integers. For `f32`, each "
        "step is in 32-bit floats, and NaN is not counted. On a GPU the device counts, "
        "and the host fills in the distribution.",
    .info.access = VXL_ACCESS_REDUCTION,
    VXL_TABLES(params, signatures),
    .check = vxl_check_countable,
    .expand = expand,
};

vx_node VX_API_CALL vxHistogramNode(vx_graph graph, vx_image input, vx_distribution distribution)
{
    return vxl_make_node(graph, &vxl_histogram_op,
                         VXL_ARGUMENTS(VXL_OBJECT(input), VXL_OBJECT(distribution)));
}

vx_status VX_API_CALL vxuHistogram(vx_context context, vx_image input, vx_distribution distribution)
{
    return vxl_run_now(context, &vxl_histogram_op,
                       VXL_ARGUMENTS(VXL_OBJECT(input), VXL_OBJECT(distribution)));
}

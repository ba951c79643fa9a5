#include "nodes/node.h"
#include "nodes/regions/pixels.h"
#include "nodes/statistics/counting.h"
#include "nodes/statistics/equalize.shared.h"

VXL_BODY(look_up_any_byte, "nodes/point/table_lookup.body.c");

enum {
    INPUT,
    OUTPUT
};

enum {
    VALUES = 256,
    GPU_THREADS = 32, /* as in the kernel */
};

static const vxl_param_info_t params[] = {
    [INPUT] = {VXL_IMAGE_IN("input", "The image.")},
    [OUTPUT] = {VXL_IMAGE_OUT("output", "The image with its values spread evenly.")},
};

static const vxl_signature_t signatures[] = {{{U8, U8}}};

static void table_on_cpu(const struct vxl_step *step)
{
    const uint32_t *counts = total_bins(vxl_host_data(step->stages->in[0]));
    uint8_t *table = vxl_host_data(step->stages->out[0]);
    uint32_t up_to[VALUES], darkest = 0, all = 0;
    for (int value = 0; value < VALUES; value++) {
        up_to[value] = all += darkest ? counts[value] : 0;
        darkest = darkest ? darkest : counts[value];
    }
    for (int value = 0; value < VALUES; value++)
        table[value] = equalized(value, up_to[value], all);
}

static vx_status table_on_gpu(const struct vxl_step *step)
{
    const struct vxl_view *totals = &step->stages->in[0]->buffer->at[step->place];
    const struct vxl_view *table = &step->stages->out[0]->buffer->at[step->place];
    const struct vxl_kernel_arg args[] = {VXL_ARG_VIEW(*totals), VXL_ARG_VIEW(*table)};
    const struct vxl_launch launch = {
        .kernel = step->kernels[0],
        .groups = {VALUES / GPU_THREADS, 1},
        .threads = {GPU_THREADS, 1},
        .args = args,
        .arg_count = VXL_COUNT(args),
    };
    return vxl_launch(step, &launch);
}

static void expand(struct vxl_plan *plan, vx_node node)
{
    static const struct vxl_algorithm make_table = {
        .cpu_run = table_on_cpu,
        .serial = true,
        .gpu_file = "nodes/statistics/equalize.gpu.h",
        .gpu_kernels = {"equalizing_table"},
        .gpu_run = table_on_gpu,
    };
    vx_reference counts = vxl_add_value_counts(plan, node, node->params[INPUT]);
    const struct vxl_stage table = {
        .name = "table",
        .access = VXL_ACCESS_WHOLE,
        .in = {counts},
        .out = {vxl_add_table(plan, VALUES)},
        .algorithm = &make_table,
    };
    const struct vxl_stage look_up = {
        .name = "look_up",
        .in = {node->params[INPUT], table.out[0]},
        .out = {node->params[OUTPUT]},
        .anywhere = true,
        .body = &look_up_any_byte,
    };
    vxl_add_stage(plan, node, &table);
    vxl_add_stage(plan, node, &look_up);
}

const struct vxl_op vxl_equalize_histogram_op = {
    .info.name = "equalize_histogram",
    .info.kernel_name = "org.khronos.openvx.equalize_histogram",
    .info.kernel = VX_KERNEL_EQUALIZE_HISTOGRAM,
    .info.summary = "Spreads the values so that their histogram is about flat.",
    .info.details = "Of the valid region's pixels that are brighter than its darkest, a pixel "
                    "becomes 255 times the share that are no brighter than it, rounded to nearest "
                    "with halves up. If there are none, the image is copied.",
    .info.access = VXL_ACCESS_WHOLE,
    VXL_TABLES(params, signatures),
    .check = vxl_check_countable,
    .expand = expand,
};

vx_node VX_API_CALL vxEqualizeHistNode(vx_graph graph, vx_image input, vx_image output)
{
    return vxl_make_node(graph, &vxl_equalize_histogram_op,
                         VXL_ARGUMENTS(VXL_OBJECT(input), VXL_OBJECT(output)));
}

vx_status VX_API_CALL vxuEqualizeHist(vx_context context, vx_image input, vx_image output)
{
    return vxl_run_now(context, &vxl_equalize_histogram_op,
                       VXL_ARGUMENTS(VXL_OBJECT(input), VXL_OBJECT(output)));
}

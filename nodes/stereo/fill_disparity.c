#include "nodes/node.h"
#include "nodes/stereo/rows.h"
#include "targets/lanes_scalar.h"

#include "nodes/stereo/fill.shared.h"

enum {
    INPUT,
    OUTPUT
};

static const vxl_param_info_t params[] = {
    [INPUT] = {VXL_IMAGE_IN("input", "Disparities, of which the negative ones are invalid.")},
    [OUTPUT] = {VXL_IMAGE_OUT("output", "The dense map.")},
};

static const vxl_signature_t signatures[] = {{{S16, S16}}, {{F32, F32}}};

INLINE void fill_typed_row(const struct vxl_rows *rows, int y, int type)
{
    const uint8_t *row = nullptr;
    for (int source = 0; source < FILL_SOURCES; source++) {
        row = vxl_view_row(rows->in[0], source_row(y, source, rows->height));
        if (find_key(row, 0, rows->width, 1, type) != NO_KEY)
            break;
    }
    fill_span(row, vxl_view_row(rows->out, y), 0, rows->width, NO_KEY, NO_KEY, type);
}

static void fill_row(const struct vxl_rows *rows, int y, int32_t *)
{
    if (rows->setting == PIXEL_F32)
        fill_typed_row(rows, y, PIXEL_F32);
    else
        fill_typed_row(rows, y, PIXEL_S16);
}

static void fill_on_cpu(const struct vxl_step *step)
{
    vxl_rows_on_cpu(step, fill_row);
}

static const struct vxl_algorithm fill = {
    .cpu_run = fill_on_cpu,
    .gpu_file = "nodes/stereo/fill.gpu.h",
    .gpu_kernels = {"fill"},
    .gpu_prepare = vxl_rows_defines,
    .gpu_run = vxl_launch_row_groups,
};

static void expand(struct vxl_plan *plan, vx_node node)
{
    const struct vxl_stage stage = {
        .access = VXL_ACCESS_WHOLE,
        .in = {node->params[INPUT]},
        .out = {node->params[OUTPUT]},
        .algorithm = &fill,
        .constants = {vxl_node_image(node, INPUT)->format == F32 ? PIXEL_F32 : PIXEL_S16},
    };
    vxl_add_stage(plan, node, &stage);
}

const struct vxl_op vxl_fill_disparity_op = {
    .info.name = "fill_disparity",
    .info.kernel_name = "org.vxlite.fill_disparity",
    .info.kernel = VXL_KERNEL_FILL_DISPARITY,
    .info.summary = "Fills a disparity map's invalid pixels from the background.",
    .info.details =
        "A pixel that is negative or NaN takes the lesser of the nearest valid disparities to its "
        "left and to its right. A row with no valid pixel is filled from the row below, or else "
        "from the row above, or else with 0.",
    .info.access = VXL_ACCESS_WHOLE,
    VXL_TABLES(params, signatures),
    .expand = expand,
};

vx_node VX_API_CALL vxlFillDisparityNode(vx_graph graph, vx_image input, vx_image output)
{
    return vxl_make_node(graph, &vxl_fill_disparity_op,
                         VXL_ARGUMENTS(VXL_OBJECT(input), VXL_OBJECT(output)));
}

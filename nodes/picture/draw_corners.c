#include "nodes/node.h"
#include "nodes/picture/draw_corners.shared.h"

#define BODIES "nodes/picture/draw_corners.body.c"
VXL_BODY(backdrop_u8, BODIES);
VXL_BODY(backdrop_rgb, BODIES);
VXL_BODY(backdrop_rgbx, BODIES);

enum {
    INPUT,
    CORNERS,
    RADIUS,
    OUTPUT
};
enum {
    GPU_THREADS = 64
};

static const vxl_param_info_t params[] = {
    [INPUT] = {VXL_IMAGE_IN("input", "The image to draw on.")},
    [CORNERS] = {VXL_PARAM(VX_INPUT, VX_TYPE_ARRAY, "corners", "The points to mark."),
                 .item_type = VX_TYPE_KEYPOINT},
    [RADIUS] = {VXL_SCALAR_IN(VX_TYPE_INT32, "radius", "The radius of a mark.", 3), .min = 1,
                .max = 64},
    [OUTPUT] = {VXL_IMAGE_OUT("output", "The picture.")},
};

static_assert(offsetof(vx_keypoint_t, tracking_status) == 5 * sizeof(int),
              "as the kernel reads it");

static const vxl_signature_t signatures[] = {{{U8, RGB}}, {{RGB, RGB}}, {{RGBX, RGB}}};

static void draw_on_cpu(const struct vxl_step *step)
{
    vx_array corners = (vx_array)step->stages->in[0];
    vx_image output = vxl_output(step->stages, 0);
    struct vxl_view view = vxl_image_view(output, VXL_HOST);
    const struct image picture = {vxl_view_row(view, 0), view.pitch, (int)output->width,
                                  (int)output->height};
    const vx_keypoint_t *points = (const void *)vxl_view_row(corners->buffer.at[VXL_HOST], 0);
    int radius = (int)vxl_node_number(step->stages->node, RADIUS);
    for (size_t i = 0; i < corners->count; i++)
        for (int dy = -radius; dy <= radius && points[i].tracking_status; dy++)
            draw_ring_row(&picture, points[i].x, points[i].y, radius, dy);
}

static size_t define_threads(const struct vxl_step *, FILE *defines)
{
    fprintf(defines, "#define THREADS %d\n", GPU_THREADS);
    return 0;
}

static vx_status draw_on_gpu(const struct vxl_step *step)
{
    vx_array corners = (vx_array)step->stages->in[0];
    vx_image output = vxl_output(step->stages, 0);
    struct vxl_view view = vxl_image_view(output, step->place),
                    points = corners->buffer.at[step->place];
    points.pitch = sizeof(vx_keypoint_t);
    int32_t radius = (int32_t)vxl_node_number(step->stages->node, RADIUS);
    const struct vxl_kernel_arg args[] = {
        VXL_ARG_VIEW(view),   VXL_ARG_VALUE(output->width),  VXL_ARG_VALUE(output->height),
        VXL_ARG_VIEW(points), VXL_ARG_VALUE(corners->count), VXL_ARG_VALUE(radius),
    };
    const struct vxl_launch launch = {
        .kernel = step->kernels[0],
        .groups = {(unsigned)((corners->count + GPU_THREADS - 1) / GPU_THREADS),
                   2 * (unsigned)radius + 1},
        .threads = {GPU_THREADS, 1},
        .args = args,
        .arg_count = VXL_COUNT(args),
    };
    return corners->count ? vxl_launch(step, &launch) : VX_SUCCESS;
}

static const struct vxl_algorithm draw_rings = {
    .cpu_run = draw_on_cpu,
    .serial = true,
    .gpu_file = "nodes/picture/draw_corners.gpu.h",
    .gpu_kernels = {"draw_rings"},
    .gpu_prepare = define_threads,
    .gpu_run = draw_on_gpu,
};

static void expand(struct vxl_plan *plan, vx_node node)
{
    vx_df_image format = vxl_node_image(node, INPUT)->format;
    const struct vxl_stage backdrop = {
        .name = "backdrop",
        .in = {node->params[INPUT]},
        .out = {node->params[OUTPUT]},
        .body = format == U8    ? &backdrop_u8
                : format == RGB ? &backdrop_rgb
                                : &backdrop_rgbx,
    };
    const struct vxl_stage marks = {
        .name = "marks",
        .access = VXL_ACCESS_WHOLE,
        .in = {node->params[CORNERS]},
        .out = {node->params[OUTPUT]},
        .updates = true,
        .algorithm = &draw_rings,
    };
    vxl_add_stage(plan, node, &backdrop);
    vxl_add_stage(plan, node, &marks);
}

const struct vxl_op vxl_draw_corners_op = {
    .info.name = "draw_corners",
    .info.kernel_name = "org.vxlite.draw_corners",
    .info.kernel = VXL_KERNEL_DRAW_CORNERS,
    .info.summary = "Draws a red ring around each keypoint.",
    .info.details = "The output is the input in colour, except that a pixel is 255, 0, 0 where its "
                    "distance from some keypoint rounds to the radius. A keypoint whose "
                    "`tracking_status` is 0 is lost, and is not drawn.",
    .info.access = VXL_ACCESS_WHOLE,
    VXL_TABLES(params, signatures),
    .expand = expand,
};

vx_node VX_API_CALL vxlDrawCornersNode(vx_graph graph, vx_image input, vx_array corners,
                                       vx_int32 radius, vx_image output)
{
    return vxl_make_node(graph, &vxl_draw_corners_op,
                         VXL_ARGUMENTS(VXL_OBJECT(input), VXL_OBJECT(corners), VXL_NUMBER(radius),
                                       VXL_OBJECT(output)));
}

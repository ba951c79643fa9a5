#include "nodes/node.h"
#include "nodes/statistics/integral.h"

enum {
    INPUT,
    OUTPUT
};

enum {
    GPU_BAND_ROWS = 8
};

static const vxl_param_info_t params[] = {
    [INPUT] = {VXL_IMAGE_IN("input", "The image.")},
    [OUTPUT] = {VXL_IMAGE_OUT("output", "The sums.")},
};

static const vxl_signature_t signatures[] = {{{U8, U32}}};

/* In words. */
static size_t columns_pitch(const struct vxl_step *step)
{
    return vxl_round_up(step->stages->width, INTEGRAL_STRIP);
}

static size_t cpu_scratch(const struct vxl_step *step)
{
    return vxl_area_workers(step) * columns_pitch(step) * sizeof(uint32_t);
}

static void clear_outside(vx_image output, const struct vxl_area *area)
{
    struct vxl_view view = vxl_image_view(output, VXL_HOST);
    int width = (int)output->width, height = (int)output->height, right = area->x + area->width;
    for (int y = 0; y < height && (area->width < width || area->height < height); y++) {
        uint32_t *row = (uint32_t *)vxl_view_row(view, y);
        bool crosses = y >= area->y && y < area->y + area->height;
        memset(row, 0, (crosses ? area->x : right) * sizeof(*row));
        memset(row + right, 0, (width - right) * sizeof(*row));
    }
}

static void run_on_cpu(const struct vxl_step *step)
{
    static vxl_task_f *const sum_above_bands[] = VXL_WIDE_BY_ISA(sum_above_bands);
    static vxl_task_f *const integrate[] = VXL_WIDE_BY_ISA(integrate_band);
    vx_image output = vxl_output(step->stages, 0);
    unsigned bands = vxl_area_workers(step);
    struct vxl_integral job = {
        .area = vxl_area_of(step),
        .output = vxl_image_view(output, VXL_HOST),
        .columns = (uint32_t *)vxl_view_row(step->scratch, 0),
        .pitch = (int64_t)columns_pitch(step),
        .bands = bands,
    };
    job.output.offset += job.area.y * job.output.pitch + job.area.x * (ptrdiff_t)sizeof(uint32_t);
    clear_outside(output, &job.area);
    vxl_pool_share(step->pool, bands, bands, sum_above_bands[step->isa], &job);
    vxl_pool_share(step->pool, bands, bands, integrate[step->isa], &job);
}

static size_t gpu_prepare(const struct vxl_step *step, FILE *defines)
{
    vxl_area_defines(step, defines);
    fprintf(defines, "#define BAND_ROWS %d\n", GPU_BAND_ROWS);
    return (step->stages->height / GPU_BAND_ROWS + 1) * columns_pitch(step) * sizeof(uint32_t);
}

static vx_status run_on_gpu(const struct vxl_step *step)
{
    const struct vxl_area area = vxl_area_of(step);
    struct vxl_view views[] = {step->scratch,
                               vxl_image_view(vxl_output(step->stages, 0), step->place)};
    views[0].pitch = (ptrdiff_t)(columns_pitch(step) * sizeof(uint32_t));
    unsigned across = (area.width + vxl_area_threads(step) - 1) / vxl_area_threads(step);
    vx_status status =
        vxl_launch_area(step, 0, (area.height - 1) / GPU_BAND_ROWS * across, views, 1);
    if (status == VX_SUCCESS)
        status = vxl_launch_area(step, 1, across, views, 1);
    return status == VX_SUCCESS ? vxl_launch_area(step, 2, step->stages->height, views, 2) : status;
}

static void expand(struct vxl_plan *plan, vx_node node)
{
    static const struct vxl_algorithm integrate = {
        .cpu_scratch = cpu_scratch,
        .cpu_run = run_on_cpu,
        .gpu_file = "nodes/statistics/integral.gpu.h",
        .gpu_kernels = {"sum_bands", "sum_down", "sum_across"},
        .gpu_prepare = gpu_prepare,
        .gpu_run = run_on_gpu,
    };
    const struct vxl_stage stage = {
        .access = VXL_ACCESS_WHOLE,
        .in = {node->params[INPUT]},
        .out = {node->params[OUTPUT]},
        .algorithm = &integrate,
    };
    vxl_add_stage(plan, node, &stage);
}

const struct vxl_op vxl_integral_image_op = {
    .info.name = "integral_image",
    .info.kernel_name = "org.khronos.openvx.integral_image",
    .info.kernel = VX_KERNEL_INTEGRAL_IMAGE,
    .info.summary = "Sums the rectangle from the top left corner to each pixel.",
    .info.details = "The sum includes the pixel's own row and column, and wraps at 2³². It starts "
                    "at the valid region's corner, and is 0 outside that region.",
    .info.access = VXL_ACCESS_WHOLE,
    VXL_TABLES(params, signatures),
    .expand = expand,
};

vx_node VX_API_CALL vxIntegralImageNode(vx_graph graph, vx_image input, vx_image output)
{
    return vxl_make_node(graph, &vxl_integral_image_op,
                         VXL_ARGUMENTS(VXL_OBJECT(input), VXL_OBJECT(output)));
}

vx_status VX_API_CALL vxuIntegralImage(vx_context context, vx_image input, vx_image output)
{
    return vxl_run_now(context, &vxl_integral_image_op,
                       VXL_ARGUMENTS(VXL_OBJECT(input), VXL_OBJECT(output)));
}

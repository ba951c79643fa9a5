#include "nodes/rank/large.h"

#include "nodes/algorithm.h"
#include "runtime/pool.h"
#include "targets/port.h"

enum {
    VECTOR_BYTES = 64,
    BYTES_PER_THREAD = 32 * 1024,
    GPU_THREADS = 128,
    GPU_ROWS = 4,  /* of one thread */
    GPU_REACH = 3, /* taps on either side, in one pass */
};

static size_t row_bytes(const struct vxl_stage *stage)
{
    return (size_t)stage->width * vxl_pixel_bytes(vxl_input(stage, 0)->format);
}

static struct vxl_sweep sweep_of(const struct vxl_stage *stage)
{
    struct vxl_sweep sweep = {
        .input = vxl_port_image(stage, 0),
        .radius_x = VXL_MIN(stage->radius_x, (int)stage->width),
        .radius_y = VXL_MIN(stage->radius_y, (int)stage->height),
        .reversed = stage->constants[0],
    };
    size_t pixels = stage->width + 2 * (size_t)sweep.radius_x;
    sweep.line_bytes = vxl_round_up(
        pixels * pixel_size(sweep.input.type) + 2 * (size_t)VECTOR_BYTES, VECTOR_BYTES);
    return sweep;
}

/* A band reads a window's height beyond its own, so each thread has only one. */
static unsigned count_bands(const struct vxl_step *step)
{
    size_t worth = row_bytes(step->stages) * step->stages->height / BYTES_PER_THREAD;
    return vxl_threads_for(step, VXL_MIN(step->stages->height, worth));
}

static size_t cpu_scratch(const struct vxl_step *step)
{
    return sweep_of(step->stages).line_bytes * VXL_SWEEP_LINES * count_bands(step);
}

static void run_band(const void *job, unsigned band, unsigned worker)
{
    static vxl_sweep_f *const sweep_band[] = VXL_WIDE_BY_ISA(sweep_band);
    const struct vxl_step *step = job;
    const struct vxl_stage *stage = step->stages;
    struct vxl_sweep sweep = sweep_of(stage);
    struct vxl_view input = vxl_image_view(vxl_input(stage, 0), VXL_HOST);
    sweep.input.pixels = vxl_view_row(input, 0);
    sweep.input.pitch = input.pitch;
    sweep.output = vxl_image_view(vxl_output(stage, 0), VXL_HOST);
    unsigned bands = count_bands(step);
    sweep_band[row_bytes(stage) < VECTOR_BYTES ? 0 : step->isa](
        &sweep, vxl_view_row(step->scratch, 0) + sweep.line_bytes * VXL_SWEEP_LINES * worker,
        (int)vxl_share_start(stage->height, bands, band),
        (int)vxl_share_start(stage->height, bands, band + 1));
}

static void cpu_run(const struct vxl_step *step)
{
    vxl_pool_run(step->pool, count_bands(step), count_bands(step), run_band, step);
}

static size_t scratch_pitch(const struct vxl_stage *stage)
{
    return vxl_round_up(row_bytes(stage), VECTOR_BYTES);
}

static size_t gpu_prepare(const struct vxl_step *step, FILE *defines)
{
    const struct vxl_stage *stage = step->stages;
    const struct image input = vxl_port_image(stage, 0);
    fprintf(defines,
            "#define THREADS %u\n#define REACH %d\n#define TYPE %d\n#define REVERSED %d\n"
            "#define HAS_CONSTANT %d\n#define ROWS %d\n",
            vxl_group_threads(step, GPU_THREADS), GPU_REACH, input.type, stage->constants[0],
            input.edge == EDGE_CONSTANT, GPU_ROWS);
    return scratch_pitch(stage) * stage->height;
}

/* Widens the window by `extent` on either side, with taps that are `spacing` apart. */
struct pass {
    int down, spacing, extent;
};

/* Each pass multiplies a side by up to 2 * GPU_REACH + 1. Returns how many there are. */
static int list_passes(const struct vxl_sweep *sweep, struct pass *passes)
{
    const int radii[] = {sweep->radius_x, sweep->radius_y};
    int count = 0;
    for (int down = 0; down < 2; down++) {
        for (int radius = 0; radius < radii[down]; radius += passes[count++].extent) {
            int side = 2 * radius + 1;
            passes[count] =
                (struct pass){down, side, VXL_MIN(GPU_REACH * side, radii[down] - radius)};
        }
    }
    return count;
}

static vx_status gpu_run(const struct vxl_step *step)
{
    const struct vxl_stage *stage = step->stages;
    const struct vxl_sweep sweep = sweep_of(stage);
    const struct image *image = &sweep.input;
    struct vxl_view from = vxl_image_view(vxl_input(stage, 0), step->place);
    /* The passes alternate between these two, and end in the first. */
    const struct vxl_view views[] = {
        vxl_image_view(vxl_output(stage, 0), step->place),
        {step->scratch.memory, step->scratch.offset, (ptrdiff_t)scratch_pitch(stage)},
    };
    struct pass passes[16]; /* 7^8 is more than any side */
    unsigned samples = stage->width * pixel_channels(image->type);
    vx_status status = VX_SUCCESS;
    for (int i = 0, count = list_passes(&sweep, passes); i < count && status == VX_SUCCESS; i++) {
        const struct vxl_view to = views[(count - 1 - i) % 2];
        const struct vxl_kernel_arg args[] = {
            VXL_ARG_VIEW(from),
            VXL_ARG_VIEW(to),
            VXL_ARG_VALUE(image->width),
            VXL_ARG_VALUE(image->height),
            VXL_ARG_VALUE(passes[i].down),
            VXL_ARG_VALUE(passes[i].spacing),
            VXL_ARG_VALUE(passes[i].extent),
            VXL_ARG_VALUE(image->fill[0]),
            VXL_ARG_VALUE(image->fill[1]),
            VXL_ARG_VALUE(image->fill[2]),
            VXL_ARG_VALUE(image->fill[3]),
        };
        const struct vxl_launch launch = {
            .kernel = step->kernels[0],
            .groups = {(stage->height - 1) / GPU_ROWS + 1,
                       (samples - 1) / vxl_group_threads(step, GPU_THREADS) + 1},
            .threads = {vxl_group_threads(step, GPU_THREADS), 1},
            .args = args,
            .arg_count = VXL_COUNT(args),
        };
        status = vxl_launch(step, &launch);
        from = to;
    }
    return status;
}

const struct vxl_algorithm vxl_large_morphology = {
    .cpu_scratch = cpu_scratch,
    .cpu_run = cpu_run,
    .gpu_file = "nodes/rank/large.gpu.h",
    .gpu_kernels = {"widen"},
    .gpu_prepare = gpu_prepare,
    .gpu_run = gpu_run,
};

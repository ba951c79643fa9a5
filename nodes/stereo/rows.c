#include "nodes/stereo/rows.h"

#include "nodes/algorithm.h"
#include "runtime/pool.h"

enum {
    TASK_PIXELS = 16384,
    MOST_GPU_THREADS = 64,
    VIEW_ARGS = 3,
};

struct job {
    const struct vxl_step *step;
    struct vxl_rows rows;
    vxl_rows_f *make_row;
};

static struct vxl_rows rows_of(const struct vxl_step *step)
{
    const struct vxl_stage *stage = step->stages;
    struct vxl_rows rows = {
        .out = vxl_image_view(vxl_output(stage, 0), step->place),
        .width = (int)stage->width,
        .height = (int)stage->height,
        .setting = stage->constants[0],
    };
    for (int port = 0; port < VXL_PORTS && stage->in[port]; port++)
        rows.in[port] = vxl_image_view(vxl_input(stage, port), step->place);
    return rows;
}

static unsigned rows_per_task(const struct vxl_step *step)
{
    return TASK_PIXELS / step->stages->width + 1;
}

static unsigned count_tasks(const struct vxl_step *step)
{
    return (step->stages->height - 1) / rows_per_task(step) + 1;
}

static unsigned count_workers(const struct vxl_step *step)
{
    return vxl_threads_for(step, count_tasks(step));
}

static size_t worker_bytes(const struct vxl_step *step)
{
    return vxl_round_up(step->stages->width * sizeof(int32_t), 64);
}

size_t vxl_rows_scratch(const struct vxl_step *step)
{
    return count_workers(step) * worker_bytes(step);
}

static void run_task(const void *argument, unsigned task, unsigned worker)
{
    const struct job *job = argument;
    const struct vxl_step *step = job->step;
    uint8_t *words =
        step->scratch_size ? vxl_view_row(step->scratch, 0) + worker * worker_bytes(step) : nullptr;
    unsigned first = task * rows_per_task(step);
    unsigned end = VXL_MIN(first + rows_per_task(step), step->stages->height);
    for (unsigned y = first; y < end; y++)
        job->make_row(&job->rows, (int)y, (int32_t *)words);
}

void vxl_rows_on_cpu(const struct vxl_step *step, vxl_rows_f *make_row)
{
    const struct job job = {step, rows_of(step), make_row};
    vxl_pool_run(step->pool, count_workers(step), count_tasks(step), run_task, &job);
}

size_t vxl_rows_defines(const struct vxl_step *step, FILE *defines)
{
    fprintf(defines, "#define THREADS %u\n#define SETTING %d\n",
            vxl_group_threads(step, MOST_GPU_THREADS), step->stages->constants[0]);
    return 0;
}

static vx_status launch_rows(const struct vxl_step *step, unsigned groups_per_row)
{
    const struct vxl_rows rows = rows_of(step);
    struct vxl_kernel_arg args[2 + VIEW_ARGS * (VXL_PORTS + 1)] = {VXL_ARG_VALUE(rows.width),
                                                                   VXL_ARG_VALUE(rows.height)};
    unsigned count = 2;
    for (int port = 0; port <= VXL_PORTS; port++) {
        if (port < VXL_PORTS && !step->stages->in[port])
            continue;
        const struct vxl_view *view = port < VXL_PORTS ? &rows.in[port] : &rows.out;
        const struct vxl_kernel_arg parts[VIEW_ARGS] = {VXL_ARG_VIEW(*view)};
        for (int i = 0; i < VIEW_ARGS; i++)
            args[count++] = parts[i];
    }
    const struct vxl_launch launch = {
        .kernel = step->kernels[0],
        .groups = {step->stages->height, groups_per_row},
        .threads = {vxl_group_threads(step, MOST_GPU_THREADS), 1},
        .args = args,
        .arg_count = count,
    };
    return vxl_launch(step, &launch);
}

vx_status vxl_launch_row_groups(const struct vxl_step *step)
{
    return launch_rows(step, 1);
}

vx_status vxl_launch_pixel_threads(const struct vxl_step *step)
{
    return launch_rows(step,
                       (step->stages->width - 1) / vxl_group_threads(step, MOST_GPU_THREADS) + 1);
}

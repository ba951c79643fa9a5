#include "nodes/statistics/area.h"

#include "nodes/algorithm.h"
#include "runtime/valid.h"

enum {
    PIXELS_PER_THREAD = 48 * 1024,
    RUNS_PER_THREAD = 4,
    MOST_GPU_THREADS = 128,
    VIEW_ARGS = 3,
    MOST_VIEWS = 2,
};

struct vxl_area vxl_area_of(const struct vxl_step *step)
{
    vx_image image = vxl_input(step->stages, 0);
    const vx_rectangle_t valid = vxl_zero_if_empty(image->valid);
    struct vxl_area area = {
        .view = vxl_image_view(image, step->place),
        .x = (int32_t)valid.start_x,
        .y = (int32_t)valid.start_y,
        .width = (int32_t)(valid.end_x - valid.start_x),
        .height = (int32_t)(valid.end_y - valid.start_y),
        .type = vxl_pixel_type(image->format),
    };
    area.view.offset += area.y * area.view.pitch + (ptrdiff_t)area.x * pixel_size(area.type);
    return area;
}

unsigned vxl_area_workers(const struct vxl_step *step)
{
    size_t pixels = (size_t)step->stages->width * step->stages->height;
    return vxl_threads_for(step, pixels / PIXELS_PER_THREAD);
}

struct job {
    const struct vxl_step *step;
    struct vxl_area area;
    vxl_run_f *run;
    int count;
    unsigned runs;
};

static void run_items(const void *argument, unsigned task, unsigned)
{
    const struct job *job = argument;
    job->run(job->step, &job->area, (int)vxl_share_start(job->count, job->runs, task),
             (int)vxl_share_start(job->count, job->runs, task + 1));
}

void vxl_share_area(const struct vxl_step *step, int count, vxl_run_f *run)
{
    unsigned workers = vxl_area_workers(step);
    const struct job job = {step, vxl_area_of(step), run, count,
                            VXL_MIN((unsigned)count, workers * RUNS_PER_THREAD)};
    vxl_pool_share(step->pool, workers, job.runs, run_items, &job);
}

unsigned vxl_area_threads(const struct vxl_step *step)
{
    return vxl_group_threads(step, MOST_GPU_THREADS);
}

size_t vxl_area_defines(const struct vxl_step *step, FILE *defines)
{
    fprintf(defines, "#define THREADS %u\n#define TYPE %d\n", vxl_area_threads(step),
            vxl_pixel_type(vxl_input(step->stages, 0)->format));
    return 0;
}

vx_status vxl_launch_area(const struct vxl_step *step, int kernel, unsigned groups,
                          const struct vxl_view *views, unsigned view_count)
{
    const struct vxl_area area = vxl_area_of(step);
    struct vxl_kernel_arg args[5 + VIEW_ARGS * (1 + MOST_VIEWS)] = {
        VXL_ARG_VIEW(area.view),   VXL_ARG_VALUE(area.x),      VXL_ARG_VALUE(area.y),
        VXL_ARG_VALUE(area.width), VXL_ARG_VALUE(area.height), VXL_ARG_VALUE(step->stages->width),
    };
    unsigned count = 5 + VIEW_ARGS;
    for (unsigned i = 0; i < view_count; i++, count += VIEW_ARGS) {
        const struct vxl_kernel_arg parts[VIEW_ARGS] = {VXL_ARG_VIEW(views[i])};
        memcpy(args + count, parts, sizeof(parts));
    }
    const struct vxl_launch launch = {
        .kernel = step->kernels[kernel],
        .groups = {groups, 1},
        .threads = {vxl_area_threads(step), 1},
        .args = args,
        .arg_count = count,
    };
    return groups ? vxl_launch(step, &launch) : VX_SUCCESS;
}

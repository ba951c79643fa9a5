#include "targets/gpu/gpu.h"

#include <stdlib.h>

#include "targets/gpu/compose.h"
#include "targets/gpu/program.h"

struct gpu_step {
    struct vxl_program *program;
    struct vxl_tiling tiling;
};

bool vxl_gpu_fits(const struct vxl_step *step, unsigned count)
{
    struct vxl_tiling tiling;
    return vxl_choose_tiling(step, count, &tiling) && vxl_arguments_fit(step, count);
}

static void write_source(FILE *out, struct vxl_step *step, struct gpu_step *state)
{
    const struct vxl_algorithm *algorithm = step->stages->algorithm;
    if (algorithm) {
        if (algorithm->gpu_prepare)
            step->scratch_size = algorithm->gpu_prepare(step, out);
        fprintf(out, "#include \"%s\"\n", algorithm->gpu_file);
        return;
    }
    vxl_choose_tiling(step, step->count, &state->tiling);
    vxl_compose(out, step, &state->tiling);
    for (unsigned s = 0; s < step->count; s++)
        if (step->stages[s].access == VXL_ACCESS_REDUCTION)
            step->scratch_size = step->count * sizeof(uint32_t);
}

vx_status vxl_gpu_prepare(struct vxl_step *step)
{
    struct gpu_step *state = calloc(1, sizeof(*state));
    step->state = state;
    char *source = NULL;
    size_t size = 0;
    FILE *out = state ? open_memstream(&source, &size) : NULL;
    if (out)
        write_source(out, step, state);
    vx_status status =
        !out || (ferror(out) | fclose(out)) || !source
            ? vxl_fail(NULL, VX_ERROR_NO_MEMORY, "out of memory for a kernel's source")
            : vxl_program_get(step->queue->device, source, &state->program);
    free(source);

    static const char *const fused[VXL_KERNELS] = {"fused"};
    const struct vxl_algorithm *algorithm = step->stages->algorithm;
    const char *const *names = algorithm ? algorithm->gpu_kernels : fused;
    for (int k = 0; k < VXL_KERNELS && names[k] && state && status == VX_SUCCESS; k++)
        status = vxl_program_kernel(state->program, names[k], &step->kernels[k]);
    return status;
}

/* Tells each reduction's list how long it has become. */
static vx_status read_counts(const struct vxl_step *step)
{
    vx_status status = VX_SUCCESS;
    for (unsigned s = 0; s < step->count && status == VX_SUCCESS; s++) {
        if (step->stages[s].access != VXL_ACCESS_REDUCTION)
            continue;
        uint32_t count = 0;
        struct vxl_view counter = {step->scratch.memory,
                                   step->scratch.offset + (ptrdiff_t)(s * sizeof(count)),
                                   sizeof(count)};
        status =
            vxl_copy_rows(step->queue, false, (struct vxl_view){&count, 0, sizeof(count)}, counter,
                          (struct vxl_transfer){.row_bytes = sizeof(count), .rows = 1});
        vxl_array_set_count((vx_array)step->stages[s].out[0], count);
    }
    return status;
}

static vx_status run_fused(const struct vxl_step *step)
{
    const struct vxl_tiling *tiling = &((const struct gpu_step *)step->state)->tiling;
    struct vxl_fused_args args;
    vxl_bind_fused(step, &args);
    const struct vxl_launch launch = {
        .kernel = step->kernels[0],
        .groups = {(step->stages->width + tiling->stride_x - 1) / tiling->stride_x,
                   (step->stages->height + tiling->stride_y - 1) / tiling->stride_y},
        .threads = {VXL_THREADS_X, (unsigned)tiling->threads_y},
        .args = args.list,
        .arg_count = args.count,
    };
    vx_status status = VX_SUCCESS;
    if (step->scratch_size)
        status = step->queue->device->backend->zero(
            step->queue, step->scratch.memory, (size_t)step->scratch.offset, step->scratch_size);
    if (status == VX_SUCCESS)
        status = vxl_launch(step, &launch);
    return status == VX_SUCCESS ? read_counts(step) : status;
}

vx_status vxl_gpu_run(struct vxl_step *step)
{
    return step->stages->body ? run_fused(step) : step->stages->algorithm->gpu_run(step);
}

void vxl_gpu_discard(struct vxl_step *step)
{
    struct gpu_step *state = step->state;
    for (int k = 0; k < VXL_KERNELS; k++)
        if (step->kernels[k])
            step->queue->device->backend->close_kernel(step->queue->device, step->kernels[k]);
    if (state)
        vxl_program_put(state->program);
    free(state);
}

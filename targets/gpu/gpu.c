#include "targets/gpu/gpu.h"

#include <stdlib.h>

#include "runtime/text.h"
#include "targets/gpu/compose.h"
#include "targets/gpu/program.h"
#include "targets/port.h"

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
    step->scratch_size = vxl_fused_scratch(step);
}

vx_status vxl_gpu_prepare(struct vxl_step *step)
{
    struct gpu_step *state = calloc(1, sizeof(*state));
    step->state = state;
    char *source = nullptr;
    size_t size = 0;
    FILE *out = state ? vxl_open_text(&source, &size) : nullptr;
    if (out)
        write_source(out, step, state);
    vx_status status =
        !out || (ferror(out) | fclose(out)) || !source
            ? vxl_fail(nullptr, VX_ERROR_NO_MEMORY, "out of memory for a kernel's source")
            : vxl_program_get(step->queue->device, source, &state->program);
    free(source);

    const char *const fused[VXL_KERNELS] = {"fused",
                                            vxl_stores_columns(step->stages) ? "columns" : nullptr};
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
        if (step->stages[s].access != VXL_ACCESS_REDUCTION || vxl_accumulates(&step->stages[s]))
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

static vx_status clear_reductions(const struct vxl_step *step)
{
    vx_status status = VX_SUCCESS;
    for (unsigned s = 0; s < step->count && status == VX_SUCCESS; s++) {
        if (step->stages[s].access != VXL_ACCESS_REDUCTION)
            continue;
        struct vxl_view view = step->scratch;
        size_t size = VXL_COUNTER_BYTES;
        if (vxl_accumulates(&step->stages[s])) {
            vx_array totals = (vx_array)step->stages[s].out[0];
            vxl_array_set_count(totals, totals->capacity);
            view = totals->buffer.at[step->place];
            size = totals->capacity * totals->item_size;
        }
        status =
            step->queue->device->backend->zero(step->queue, view.memory, (size_t)view.offset, size);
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
    vx_status status = clear_reductions(step);
    if (status == VX_SUCCESS && step->kernels[1]) {
        struct vxl_launch columns = launch;
        unsigned span = step->stages->width + 2 * step->stages->radius_x;
        columns.kernel = step->kernels[1];
        columns.groups[0] = (span + VXL_THREADS_X - 1) / VXL_THREADS_X;
        status = vxl_launch(step, &columns);
    }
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

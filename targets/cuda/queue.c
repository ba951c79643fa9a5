/* CUDA queues: a stream with its pinned staging, pooled because pinning memory is slow. */
#include <stdlib.h>

#include "targets/cuda/internal.h"

static CUstream stream_of(struct vxl_queue *queue)
{
    return ((struct vxl_cu_queue *)queue)->stream;
}

static void destroy(struct vxl_cu_queue *queue)
{
    if (vxl_cu_enter(queue->base.device) == CUDA_SUCCESS) {
        for (size_t i = 0; i < VXL_COUNT(queue->done); i++)
            if (queue->done[i])
                vxl_cu.cuEventDestroy(queue->done[i]);
        if (queue->staging)
            vxl_cu.cuMemFreeHost(queue->staging);
        if (queue->own_stream)
            vxl_cu.cuStreamDestroy(queue->own_stream);
        vxl_cu_leave(CUDA_SUCCESS);
    }
    free(queue);
}

static CUresult equip(struct vxl_cu_queue *queue)
{
    CUresult result = vxl_cu.cuStreamCreate(&queue->own_stream, CU_STREAM_NON_BLOCKING);
    for (size_t i = 0; i < VXL_COUNT(queue->done) && !result; i++)
        result = vxl_cu.cuEventCreate(&queue->done[i], CU_EVENT_DISABLE_TIMING);
    void *staging = nullptr;
    if (!result)
        result = vxl_cu.cuMemHostAlloc(&staging, 2 * VXL_CU_HALF_BYTES, 0);
    queue->staging = staging;
    return result;
}

static vx_status check_stream(struct vxl_device *device, CUstream stream)
{
    /* Any thread that needs the results waits for the stream. */
    if (stream == CU_STREAM_PER_THREAD)
        return vxl_fail(nullptr, VX_ERROR_INVALID_PARAMETERS,
                        "expected a stream that is the same in every thread, got the per-thread "
                        "default stream");
    CUcontext owner = nullptr;
    CUresult result = vxl_cu_enter(device);
    if (!result)
        result = vxl_cu_leave(vxl_cu.cuStreamGetCtx(stream, &owner));
    if (!result && owner != vxl_cu_device(device)->context)
        return vxl_fail(nullptr, VX_ERROR_INVALID_PARAMETERS,
                        "expected a stream of the primary context of CUDA device %d, got one of "
                        "another context",
                        vxl_cu_device(device)->ordinal);
    return vxl_cu_check(result, "query the application's stream");
}

vx_status vxl_cu_open_queue(struct vxl_device *device, bool adopt, void *stream,
                            struct vxl_queue **opened)
{
    vx_status status = adopt ? check_stream(device, stream) : VX_SUCCESS;
    if (status != VX_SUCCESS)
        return status;
    struct vxl_cu_queue *queue = vxl_take_idle_queue(&vxl_cu_device(device)->idle);
    if (!queue) {
        queue = calloc(1, sizeof *queue);
        if (!queue)
            return vxl_fail_host_full(sizeof *queue);
        queue->base.device = device;
        CUresult result = vxl_cu_enter(device);
        if (!result)
            result = vxl_cu_leave(equip(queue));
        if (result) {
            destroy(queue);
            return vxl_cu_check(result, "create a stream with 2 MiB of pinned memory");
        }
    }
    queue->stream = adopt ? stream : queue->own_stream;
    *opened = &queue->base;
    return VX_SUCCESS;
}

static CUresult synchronize(struct vxl_queue *queue)
{
    CUresult result = vxl_cu_enter(queue->device);
    return result ? result : vxl_cu_leave(vxl_cu.cuStreamSynchronize(stream_of(queue)));
}

void vxl_cu_close_queue(struct vxl_queue *queue)
{
    if (synchronize(queue) || !vxl_keep_idle_queue(&vxl_cu_device(queue->device)->idle, queue))
        destroy((struct vxl_cu_queue *)queue);
}

void vxl_cu_destroy_idle_queues(struct vxl_device *device)
{
    for (struct vxl_cu_queue *queue; (queue = vxl_take_idle_queue(&vxl_cu_device(device)->idle));)
        destroy(queue);
}

vx_status vxl_cu_wait(struct vxl_queue *queue)
{
    return vxl_cu_check(synchronize(queue), "finish its work");
}

vx_status vxl_cu_zero(struct vxl_queue *queue, void *memory, size_t offset, size_t size)
{
    if (!size)
        return VX_SUCCESS;
    CUresult result = vxl_cu_enter(queue->device);
    if (!result)
        result = vxl_cu_leave(
            vxl_cu.cuMemsetD32Async((CUdeviceptr)memory + offset, 0, size / 4, stream_of(queue)));
    return vxl_cu_check(result, "clear memory");
}

vx_status vxl_cu_launch(struct vxl_queue *queue, const struct vxl_launch *launch)
{
    if (!launch->groups[0] || !launch->groups[1])
        return VX_SUCCESS;
    void *parameters[VXL_MAX_KERNEL_ARGS];
    for (unsigned i = 0; i < launch->arg_count; i++) {
        const struct vxl_kernel_arg *arg = &launch->args[i];
        parameters[i] = arg->size ? (void *)arg->value : (void *)&arg->value;
    }
    CUresult result = vxl_cu_enter(queue->device);
    if (!result)
        result = vxl_cu_leave(vxl_cu.cuLaunchKernel(
            launch->kernel, launch->groups[0], launch->groups[1], 1, launch->threads[0],
            launch->threads[1], 1, 0, stream_of(queue), parameters, nullptr));
    return vxl_cu_check(result, "launch a kernel");
}

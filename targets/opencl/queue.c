/* OpenCL queues: copies and launches. */
#include <stdlib.h>

#include "targets/opencl/internal.h"

struct queue {
    struct vxl_queue base;
    cl_command_queue handle;
};

static cl_command_queue handle_of(struct vxl_queue *queue)
{
    return ((struct queue *)queue)->handle;
}

/* The application's queue comes with the device, so there is no stream to adopt here. */
vx_status vxl_cl_open_queue(struct vxl_device *device, bool, void *, struct vxl_queue **result)
{
    struct vxl_cl_device *owner = vxl_cl_device(device);
    struct queue *queue = malloc(sizeof *queue);
    if (!queue)
        return vxl_fail_host_full(sizeof *queue);
    queue->base.device = device;
    queue->handle =
        owner->application_queue ? owner->application_queue : vxl_take_idle_queue(&owner->idle);
    cl_int error = CL_SUCCESS;
    if (!queue->handle)
        queue->handle = vxl_cl.clCreateCommandQueue(owner->context, owner->id, 0, &error);
    if (error)
        free(queue);
    else
        *result = &queue->base;
    return vxl_cl_check(error, "create a queue");
}

void vxl_cl_close_queue(struct vxl_queue *queue)
{
    struct vxl_cl_device *device = vxl_cl_device(queue->device);
    cl_command_queue handle = handle_of(queue);
    bool sound = vxl_cl.clFinish(handle) == CL_SUCCESS;
    if (!device->application_queue && !(sound && vxl_keep_idle_queue(&device->idle, handle)))
        vxl_cl.clReleaseCommandQueue(handle);
    free(queue);
}

vx_status vxl_cl_wait(struct vxl_queue *queue)
{
    return vxl_cl_check(vxl_cl.clFinish(handle_of(queue)), "finish its work");
}

static cl_int copy_span(cl_command_queue queue, bool upload, cl_bool blocking, cl_mem memory,
                        size_t offset, size_t size, void *host)
{
    return upload ? vxl_cl.clEnqueueWriteBuffer(queue, memory, blocking, offset, size, host, 0,
                                                nullptr, nullptr)
                  : vxl_cl.clEnqueueReadBuffer(queue, memory, blocking, offset, size, host, 0,
                                               nullptr, nullptr);
}

static cl_int copy_rectangle(cl_command_queue queue, bool upload, const struct vxl_transfer *t)
{
    const size_t origin[3] = {t->offset % t->pitch, t->offset / t->pitch, 0};
    const size_t host_origin[3] = {0, 0, 0}, region[3] = {t->row_bytes, t->rows, 1};
    size_t host_pitch = (size_t)t->host_pitch;
    return upload ? vxl_cl.clEnqueueWriteBufferRect(queue, t->memory, CL_TRUE, origin, host_origin,
                                                    region, t->pitch, 0, host_pitch, 0, t->host, 0,
                                                    nullptr, nullptr)
                  : vxl_cl.clEnqueueReadBufferRect(queue, t->memory, CL_TRUE, origin, host_origin,
                                                   region, t->pitch, 0, host_pitch, 0, t->host, 0,
                                                   nullptr, nullptr);
}

static cl_int copy(cl_command_queue queue, bool upload, const struct vxl_transfer *t)
{
    if (!t->rows || !t->row_bytes)
        return CL_SUCCESS;
    if (t->rows == 1 || (t->pitch == t->row_bytes && t->host_pitch == (ptrdiff_t)t->row_bytes))
        return copy_span(queue, upload, CL_TRUE, t->memory, t->offset, t->row_bytes * t->rows,
                         t->host);
    if (t->host_pitch >= (ptrdiff_t)t->row_bytes)
        return copy_rectangle(queue, upload, t);

    /* OpenCL has no negative pitch. Even after an error, the host's rows must be let go. */
    cl_int error = CL_SUCCESS;
    for (size_t y = 0; y < t->rows && !error; y++)
        error = copy_span(queue, upload, CL_FALSE, t->memory, t->offset + y * t->pitch,
                          t->row_bytes, (char *)t->host + (ptrdiff_t)y * t->host_pitch);
    cl_int finished = vxl_cl.clFinish(queue);
    return error ? error : finished;
}

vx_status vxl_cl_upload(struct vxl_queue *queue, const struct vxl_transfer *transfer)
{
    return vxl_cl_check(copy(handle_of(queue), true, transfer), "copy to the device");
}

vx_status vxl_cl_download(struct vxl_queue *queue, const struct vxl_transfer *transfer)
{
    return vxl_cl_check(copy(handle_of(queue), false, transfer), "copy from the device");
}

vx_status vxl_cl_zero(struct vxl_queue *queue, void *memory, size_t offset, size_t size)
{
    const cl_uint zero = 0;
    if (!size)
        return VX_SUCCESS;
    return vxl_cl_check(vxl_cl.clEnqueueFillBuffer(handle_of(queue), memory, &zero, sizeof zero,
                                                   offset, size, 0, nullptr, nullptr),
                        "clear memory");
}

vx_status vxl_cl_launch(struct vxl_queue *queue, const struct vxl_launch *launch)
{
    if (!launch->groups[0] || !launch->groups[1])
        return VX_SUCCESS;
    for (unsigned i = 0; i < launch->arg_count; i++) {
        const struct vxl_kernel_arg *arg = &launch->args[i];
        cl_int error = arg->size
                           ? vxl_cl.clSetKernelArg(launch->kernel, i, arg->size, arg->value)
                           : vxl_cl.clSetKernelArg(launch->kernel, i, sizeof(cl_mem), &arg->value);
        if (error)
            return vxl_cl_check(error, "set a kernel's argument");
    }
    const size_t local[2] = {launch->threads[0], launch->threads[1]};
    const size_t global[2] = {local[0] * launch->groups[0], local[1] * launch->groups[1]};
    return vxl_cl_check(vxl_cl.clEnqueueNDRangeKernel(handle_of(queue), launch->kernel, 2, nullptr,
                                                      global, local, 0, nullptr, nullptr),
                        "launch a kernel");
}

/* An open OpenCL device, and its memory. */
#include <stdio.h>
#include <stdlib.h>

#include "targets/opencl/internal.h"
#include "targets/opencl/opencl.h"

#define OPTIONS "-cl-std=CL1.2 -w"

static cl_int device_of_queue(cl_command_queue queue, cl_device_id *id)
{
    return vxl_cl.clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof *id, id, nullptr);
}

static void list_devices(const struct vxl_device_request *request, vxl_device_f visit, void *user)
{
    struct vxl_cl_survey survey;
    vxl_cl_survey(&survey);
    int selected = request->queue ? -1 : vxl_find_device(&survey.list, request->selector);
    for (unsigned i = 0; request->queue && i < survey.list.count; i++) {
        cl_device_id id;
        if (device_of_queue(request->queue, &id) == CL_SUCCESS && id == survey.ids[i])
            selected = (int)i;
    }
    vxl_visit_devices(&survey.list, selected, visit, user);
}

static vx_status read_properties(struct vxl_cl_device *device)
{
    struct vxl_cl_traits traits;
    cl_int error = vxl_cl_read_traits(device->id, &traits);
    if (error)
        return vxl_cl_check(error, "query the device");
    const char *problem = vxl_cl_shortcoming(&traits);
    if (problem)
        return vxl_fail(nullptr, VX_ERROR_NOT_SUPPORTED, "%s cannot be used: %s", traits.name,
                        problem);
    device->platform = traits.platform;
    device->options = traits.floats & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT
                          ? OPTIONS " -cl-fp32-correctly-rounded-divide-sqrt"
                          : OPTIONS " -DVXL_INEXACT_DEVICE";
    device->max_allocation = traits.max_allocation;
    device->memory_bytes = traits.memory_bytes;

    struct vxl_device *base = &device->base;
    base->max_threads = (unsigned)traits.max_threads;
    base->shared_bytes = traits.shared_bytes;
    base->processors = traits.processors;
    base->is_gpu = traits.type & CL_DEVICE_TYPE_GPU;
    snprintf(base->name, sizeof base->name, "%.127s", traits.name);
    snprintf(base->identity, sizeof base->identity, "opencl|%.127s|%.100s|%.60s|%.140s|%.70s",
             traits.name, traits.version, traits.driver, traits.platform_version, device->options);
    return VX_SUCCESS;
}

static vx_status create_context(struct vxl_cl_device *device, const char *selector)
{
    struct vxl_cl_survey survey;
    vxl_cl_survey(&survey);
    if (survey.is_starved)
        return vxl_cl_check(CL_OUT_OF_HOST_MEMORY, "list its devices");
    unsigned index;
    vx_status status = vxl_select_device(&survey.list, selector, &index);
    if (status != VX_SUCCESS)
        return status;
    device->id = survey.ids[index];
    status = read_properties(device);
    if (status != VX_SUCCESS)
        return status;
    const cl_context_properties properties[] = {CL_CONTEXT_PLATFORM,
                                                (cl_context_properties)device->platform, 0};
    cl_int error;
    device->context = vxl_cl.clCreateContext(properties, 1, &device->id, nullptr, nullptr, &error);
    return vxl_cl_check(error, "create a context");
}

static vx_status adopt_context(struct vxl_cl_device *device, cl_command_queue queue)
{
    const char *missing = vxl_cl_load();
    if (missing)
        return vxl_fail(nullptr, VX_ERROR_NOT_SUPPORTED, "%s", missing);
    cl_context context = nullptr;
    cl_command_queue_properties properties = 0;
    cl_int error = device_of_queue(queue, &device->id);
    if (!error)
        error = vxl_cl.clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof context, &context,
                                             nullptr);
    if (!error)
        error = vxl_cl.clGetCommandQueueInfo(queue, CL_QUEUE_PROPERTIES, sizeof properties,
                                             &properties, nullptr);
    if (error)
        return vxl_cl_check(error, "query the application's queue");
    if (properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)
        return vxl_fail(nullptr, VX_ERROR_INVALID_PARAMETERS,
                        "expected an in-order OpenCL queue, got an out-of-order one");
    vx_status status = read_properties(device);
    if (status == VX_SUCCESS)
        status = vxl_cl_check(vxl_cl.clRetainContext(context), "retain the queue's context");
    if (status != VX_SUCCESS)
        return status;
    device->context = context;
    error = vxl_cl.clRetainCommandQueue(queue);
    device->application_queue = error ? nullptr : queue;
    return vxl_cl_check(error, "retain the application's queue");
}

static void close_device(struct vxl_device *base)
{
    struct vxl_cl_device *device = vxl_cl_device(base);
    for (cl_command_queue queue; (queue = vxl_take_idle_queue(&device->idle));)
        vxl_cl.clReleaseCommandQueue(queue);
    if (device->allocation_queue)
        vxl_cl.clReleaseCommandQueue(device->allocation_queue);
    if (device->application_queue)
        vxl_cl.clReleaseCommandQueue(device->application_queue);
    if (device->context)
        vxl_cl.clReleaseContext(device->context);
    pthread_mutex_destroy(&device->idle.lock);
    free(device);
}

static vx_status open_device(const struct vxl_device_request *request, struct vxl_device **result)
{
    struct vxl_cl_device *device = calloc(1, sizeof *device);
    if (!device)
        return vxl_fail_host_full(sizeof *device);
    device->base.backend = &vxl_opencl_backend;
    pthread_mutex_init(&device->idle.lock, nullptr);
    vx_status status = request->queue ? adopt_context(device, request->queue)
                                      : create_context(device, request->selector);
    if (status == VX_SUCCESS) {
        cl_int error;
        device->allocation_queue =
            vxl_cl.clCreateCommandQueue(device->context, device->id, 0, &error);
        status = vxl_cl_check(error, "create a queue");
    }
    if (status != VX_SUCCESS) {
        close_device(&device->base);
        return status;
    }
    *result = &device->base;
    return VX_SUCCESS;
}

static vx_status allocate(struct vxl_device *base, size_t size, void **memory)
{
    struct vxl_cl_device *device = vxl_cl_device(base);
    cl_int error = CL_INVALID_BUFFER_SIZE;
    cl_mem buffer = nullptr;
    if (size <= device->max_allocation)
        buffer = vxl_cl.clCreateBuffer(device->context, CL_MEM_READ_WRITE, VXL_MAX(size, 1),
                                       nullptr, &error);
    /* Drivers put off the allocation until first use, which would be in the middle of a run. */
    if (!error)
        error = vxl_cl.clEnqueueFillBuffer(device->allocation_queue, buffer, &(cl_uchar){}, 1, 0, 1,
                                           0, nullptr, nullptr);
    if (!error)
        error = vxl_cl.clFinish(device->allocation_queue);
    if (!error) {
        *memory = buffer;
        return VX_SUCCESS;
    }
    if (buffer)
        vxl_cl.clReleaseMemObject(buffer);
    if (error != CL_INVALID_BUFFER_SIZE && error != CL_MEM_OBJECT_ALLOCATION_FAILURE &&
        error != CL_OUT_OF_RESOURCES)
        return vxl_cl_check(error, "allocate memory");
    char detail[128];
    snprintf(detail, sizeof detail, "it has %llu in all and %llu for one buffer (error %d)",
             (unsigned long long)device->memory_bytes, (unsigned long long)device->max_allocation,
             error);
    return vxl_fail_device_full(base, size, detail);
}

static void release(struct vxl_device *, void *memory)
{
    if (memory)
        vxl_cl.clReleaseMemObject(memory);
}

static vx_status check_memory(struct vxl_device *device, void *memory, size_t size)
{
    cl_mem_object_type type = 0;
    cl_context context = nullptr;
    size_t actual = 0;
    cl_int error = vxl_cl.clGetMemObjectInfo(memory, CL_MEM_TYPE, sizeof type, &type, nullptr);
    if (!error)
        error =
            vxl_cl.clGetMemObjectInfo(memory, CL_MEM_CONTEXT, sizeof context, &context, nullptr);
    if (!error)
        error = vxl_cl.clGetMemObjectInfo(memory, CL_MEM_SIZE, sizeof actual, &actual, nullptr);
    if (error)
        return vxl_cl_check(error, "query the application's memory");
    if (type != CL_MEM_OBJECT_BUFFER)
        return vxl_fail(nullptr, VX_ERROR_INVALID_PARAMETERS,
                        "expected a cl_mem that is a buffer, got one of type 0x%x", type);
    if (context != vxl_cl_device(device)->context)
        return vxl_fail(nullptr, VX_ERROR_INVALID_PARAMETERS,
                        "the cl_mem belongs to another cl_context; pass a queue of that context to "
                        "vxlUseOpenCLQueue first");
    if (actual < size)
        return vxl_fail(nullptr, VX_ERROR_INVALID_PARAMETERS,
                        "expected a cl_mem of at least %zu bytes, got one of %zu", size, actual);
    return VX_SUCCESS;
}

const struct vxl_backend vxl_opencl_backend = {
    .dialect = "#define VXL_OPENCL_C 1\n",
    .list = list_devices,
    .open = open_device,
    .close = close_device,
    .allocate = allocate,
    .release = release,
    .check_memory = check_memory,
    .open_queue = vxl_cl_open_queue,
    .close_queue = vxl_cl_close_queue,
    .wait = vxl_cl_wait,
    .upload = vxl_cl_upload,
    .download = vxl_cl_download,
    .zero = vxl_cl_zero,
    .compile = vxl_cl_compile,
    .load = vxl_cl_load_binary,
    .unload = vxl_cl_unload,
    .open_kernel = vxl_cl_open_kernel,
    .close_kernel = vxl_cl_close_kernel,
    .launch = vxl_cl_launch,
};

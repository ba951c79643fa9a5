/* OpenCL devices and their memory. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "targets/opencl/internal.h"
#include "targets/opencl/opencl.h"

#define OPTIONS "-cl-std=CL1.2 -w"

struct survey {
    struct vxl_device_list list;
    cl_device_id ids[VXL_MAX_DEVICES];
};

struct info_text {
    char text[1024];
};

static struct info_text device_text(cl_device_id id, cl_device_info what)
{
    struct info_text info = {""};
    vxl_cl.clGetDeviceInfo(id, what, sizeof info.text - 1, info.text, nullptr);
    return info;
}

/* For a cl_ulong or a bit field. 0 if the device does not say. */
static cl_ulong device_ulong(cl_device_id id, cl_device_info what)
{
    cl_ulong value = 0;
    vxl_cl.clGetDeviceInfo(id, what, sizeof value, &value, nullptr);
    return value;
}

static cl_uint device_uint(cl_device_id id, cl_device_info what)
{
    cl_uint value = 0;
    vxl_cl.clGetDeviceInfo(id, what, sizeof value, &value, nullptr);
    return value;
}

static cl_platform_id platform_of(cl_device_id id)
{
    cl_platform_id platform = nullptr;
    vxl_cl.clGetDeviceInfo(id, CL_DEVICE_PLATFORM, sizeof platform, &platform, nullptr);
    return platform;
}

static struct info_text platform_text(cl_device_id id, cl_platform_info what)
{
    struct info_text info = {""};
    vxl_cl.clGetPlatformInfo(platform_of(id), what, sizeof info.text - 1, info.text, nullptr);
    return info;
}

static bool is_gpu(cl_device_id id)
{
    return device_ulong(id, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_GPU;
}

static bool has_extension(cl_device_id id, const char *name)
{
    char list[16384] = "";
    vxl_cl.clGetDeviceInfo(id, CL_DEVICE_EXTENSIONS, sizeof list - 1, list, nullptr);
    return strstr(list, name);
}

/* Why vxlite cannot use the device, or NULL. */
static const char *shortcoming(cl_device_id id)
{
    if (!device_uint(id, CL_DEVICE_AVAILABLE))
        return "its driver reports it as not available";
    if (!device_uint(id, CL_DEVICE_COMPILER_AVAILABLE))
        return "its driver has no compiler";
    if (strcmp(device_text(id, CL_DEVICE_OPENCL_C_VERSION).text, "OpenCL C 1.2") < 0)
        return "it lacks OpenCL C 1.2; update its driver";
    if (!device_uint(id, CL_DEVICE_ENDIAN_LITTLE))
        return "it is big-endian";
    if (strcmp(device_text(id, CL_DEVICE_PROFILE).text, "EMBEDDED_PROFILE") == 0 &&
        !has_extension(id, "cles_khr_int64"))
        return "it has no 64-bit integers";
    return nullptr;
}

static void describe(cl_device_id id, struct vxl_listed_device *device)
{
    snprintf(device->name, sizeof device->name, "%.127s", device_text(id, CL_DEVICE_NAME).text);
    const char *problem = shortcoming(id);
    device->unusable = problem != nullptr;
    char text[sizeof device->text];
    if (problem)
        snprintf(text, sizeof text, "%s cannot be used: %s", device->name, problem);
    else
        snprintf(text, sizeof text, "%s (%s, %u compute units, %llu MiB, %.100s)%s", device->name,
                 is_gpu(id) ? "GPU" : "not a GPU", device_uint(id, CL_DEVICE_MAX_COMPUTE_UNITS),
                 (unsigned long long)device_ulong(id, CL_DEVICE_GLOBAL_MEM_SIZE) >> 20,
                 platform_text(id, CL_PLATFORM_NAME).text,
                 device_ulong(id, CL_DEVICE_SINGLE_FP_CONFIG) & CL_FP_DENORM
                     ? ""
                     : "; it has no denormals, so floats below 1.2e-38 become 0");
    memcpy(device->text, text, sizeof text);
}

static void survey_devices(struct survey *survey)
{
    /* Some drivers set themselves up in the first query, and not safely between threads. */
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    struct vxl_device_list *list = &survey->list;
    *list = (struct vxl_device_list){.target = "opencl"};
    const char *missing = vxl_cl_load();
    snprintf(list->reason, sizeof list->reason, "%s",
             missing ? missing
                     : "no OpenCL driver offers a device; install your GPU's driver, or PoCL "
                       "(pocl-opencl-icd) to run on the CPU");
    if (missing)
        return;

    cl_platform_id platforms[VXL_MAX_DEVICES];
    cl_uint platform_count = 0;
    pthread_mutex_lock(&lock);
    if (vxl_cl.clGetPlatformIDs(VXL_MAX_DEVICES, platforms, &platform_count) != CL_SUCCESS)
        platform_count = 0;
    for (cl_uint i = 0; i < VXL_MIN(platform_count, VXL_MAX_DEVICES); i++) {
        cl_uint room = VXL_MAX_DEVICES - list->count, found = 0;
        if (room && vxl_cl.clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, room,
                                          survey->ids + list->count, &found) == CL_SUCCESS)
            list->count += VXL_MIN(found, room);
    }
    pthread_mutex_unlock(&lock);

    int best_rank = 0;
    for (unsigned i = 0; i < list->count; i++) {
        describe(survey->ids[i], &list->devices[i]);
        int rank = list->devices[i].unusable ? 0 : 1 + is_gpu(survey->ids[i]);
        if (rank > best_rank) {
            best_rank = rank;
            list->best = i;
        }
    }
}

static cl_int device_of_queue(cl_command_queue queue, cl_device_id *id)
{
    return vxl_cl.clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof *id, id, nullptr);
}

static void list_devices(const struct vxl_device_request *request, vxl_device_f visit, void *user)
{
    struct survey survey;
    survey_devices(&survey);
    int selected = request->queue ? -1 : vxl_find_device(&survey.list, request->selector);
    for (unsigned i = 0; request->queue && i < survey.list.count; i++) {
        cl_device_id id;
        if (device_of_queue(request->queue, &id) == CL_SUCCESS && id == survey.ids[i])
            selected = (int)i;
    }
    vxl_visit_devices(&survey.list, selected, visit, user);
}

static vx_status create_context(struct vxl_cl_device *device, const char *selector)
{
    struct survey survey;
    survey_devices(&survey);
    unsigned index;
    vx_status status = vxl_select_device(&survey.list, selector, &index);
    if (status != VX_SUCCESS)
        return status;
    device->id = survey.ids[index];
    const cl_context_properties properties[] = {CL_CONTEXT_PLATFORM,
                                                (cl_context_properties)platform_of(device->id), 0};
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
    const char *problem = shortcoming(device->id);
    if (problem)
        return vxl_fail(nullptr, VX_ERROR_NOT_SUPPORTED, "the queue's device cannot be used: %s",
                        problem);
    vxl_cl.clRetainContext(context);
    vxl_cl.clRetainCommandQueue(queue);
    device->context = context;
    device->application_queue = queue;
    return VX_SUCCESS;
}

static void read_properties(struct vxl_cl_device *device)
{
    cl_device_id id = device->id;
    struct vxl_device *base = &device->base;
    bool exact = device_ulong(id, CL_DEVICE_SINGLE_FP_CONFIG) & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT;
    device->options =
        exact ? OPTIONS " -cl-fp32-correctly-rounded-divide-sqrt" : OPTIONS " -DVXL_INEXACT_DEVICE";
    device->max_allocation = device_ulong(id, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
    device->memory_bytes = device_ulong(id, CL_DEVICE_GLOBAL_MEM_SIZE);

    size_t max_threads = 1;
    vxl_cl.clGetDeviceInfo(id, CL_DEVICE_MAX_WORK_GROUP_SIZE, sizeof max_threads, &max_threads,
                           nullptr);
    base->max_threads = (unsigned)max_threads;
    base->shared_bytes = device_ulong(id, CL_DEVICE_LOCAL_MEM_SIZE);
    base->processors = device_uint(id, CL_DEVICE_MAX_COMPUTE_UNITS);
    base->is_gpu = is_gpu(id);
    struct info_text name = device_text(id, CL_DEVICE_NAME);
    snprintf(base->name, sizeof base->name, "%.127s", name.text);
    snprintf(base->identity, sizeof base->identity, "opencl|%.127s|%.100s|%.60s|%.140s|%.70s",
             name.text, device_text(id, CL_DEVICE_VERSION).text,
             device_text(id, CL_DRIVER_VERSION).text, platform_text(id, CL_PLATFORM_VERSION).text,
             device->options);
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
    read_properties(device);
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

/* CUDA devices, their memory and their modules. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "targets/cuda/cuda_backend.h"
#include "targets/cuda/internal.h"

/* 0 if the driver does not say. */
static int attribute(CUdevice id, CUdevice_attribute what)
{
    int value = 0;
    vxl_cu.cuDeviceGetAttribute(&value, what, id);
    return value;
}

static int architecture_of(CUdevice id)
{
    return 10 * attribute(id, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR) +
           attribute(id, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
}

/* Names only. The driver lists the fastest device first. */
static void survey_devices(struct vxl_device_list *list, CUdevice ids[VXL_MAX_DEVICES])
{
    *list = (struct vxl_device_list){.target = "cuda"};
    const char *missing = vxl_cu_load();
    snprintf(list->reason, sizeof list->reason, "%s",
             missing ? missing
                     : "the NVIDIA driver offers no device; check nvidia-smi and "
                       "CUDA_VISIBLE_DEVICES");
    int count = 0;
    if (missing || vxl_cu.cuDeviceGetCount(&count) != CUDA_SUCCESS)
        return;
    for (int i = 0; i < VXL_MIN(count, VXL_MAX_DEVICES); i++, list->count++) {
        struct vxl_listed_device *device = &list->devices[i];
        if (vxl_cu.cuDeviceGet(&ids[i], i) ||
            vxl_cu.cuDeviceGetName(device->name, sizeof device->name - 1, ids[i]))
            break;
    }
}

static void describe(CUdevice id, struct vxl_listed_device *device)
{
    int architecture = architecture_of(id), driver = vxl_cu_driver_version();
    size_t bytes = 0;
    vxl_cu.cuDeviceTotalMem(&bytes, id);
    char compiler[256], text[sizeof device->text];
    device->unusable = !vxl_cu_describe_compiler(architecture, compiler, sizeof compiler);
    if (device->unusable)
        snprintf(text, sizeof text, "%s cannot be used: %s", device->name, compiler);
    else
        snprintf(text, sizeof text, "%s (sm_%d, %d multiprocessors, %zu MiB, CUDA %d.%d, %s)",
                 device->name, architecture,
                 attribute(id, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT), bytes >> 20,
                 driver / 1000, driver % 1000 / 10, compiler);
    memcpy(device->text, text, sizeof text);
}

static void list_devices(const struct vxl_device_request *request, vxl_device_f visit, void *user)
{
    struct vxl_device_list list;
    CUdevice ids[VXL_MAX_DEVICES] = {};
    survey_devices(&list, ids);
    for (unsigned i = 0; i < list.count; i++)
        describe(ids[i], &list.devices[i]);
    vxl_visit_devices(&list, vxl_find_device(&list, request->selector), visit, user);
}

static void read_properties(struct vxl_cu_device *device)
{
    struct vxl_device *base = &device->base;
    device->architecture = architecture_of(device->id);
    base->shared_bytes =
        (size_t)attribute(device->id, CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK);
    base->max_threads = (unsigned)attribute(device->id, CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK);
    base->processors = (unsigned)attribute(device->id, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT);
    base->is_gpu = true;

    /* NVRTC's version is left out. Every version gives the same results, and a process that finds
     * its binaries in the cache is spared loading 100 MB of compiler. */
    char identity[sizeof base->identity];
    size_t length = (size_t)snprintf(identity, sizeof identity, "cuda|%s|sm_%d|%d", base->name,
                                     device->architecture, vxl_cu_driver_version());
    for (size_t i = 0; vxl_cu_options[i] && length < sizeof identity; i++)
        length +=
            (size_t)snprintf(identity + length, sizeof identity - length, "|%s", vxl_cu_options[i]);
    memcpy(base->identity, identity, sizeof identity);
}

static vx_status open_device(const struct vxl_device_request *request, struct vxl_device **result)
{
    struct vxl_device_list list;
    CUdevice ids[VXL_MAX_DEVICES] = {};
    survey_devices(&list, ids);
    unsigned index;
    vx_status status = vxl_select_device(&list, request->selector, &index);
    if (status != VX_SUCCESS)
        return status;
    struct vxl_cu_device *device = calloc(1, sizeof *device);
    if (!device)
        return vxl_fail_host_full(sizeof *device);
    status = vxl_cu_check(vxl_cu.cuDevicePrimaryCtxRetain(&device->context, ids[index]),
                          "open the device's primary context");
    if (status != VX_SUCCESS) {
        free(device);
        return status;
    }
    device->base.backend = &vxl_cuda_backend;
    memcpy(device->base.name, list.devices[index].name, sizeof device->base.name);
    device->id = ids[index];
    device->ordinal = (int)index;
    pthread_mutex_init(&device->idle.lock, nullptr);
    read_properties(device);
    *result = &device->base;
    return VX_SUCCESS;
}

static void close_device(struct vxl_device *base)
{
    struct vxl_cu_device *device = vxl_cu_device(base);
    vxl_cu_destroy_idle_queues(base);
    vxl_cu.cuDevicePrimaryCtxRelease(device->id);
    pthread_mutex_destroy(&device->idle.lock);
    free(device);
}

static vx_status allocate(struct vxl_device *device, size_t size, void **memory)
{
    CUdeviceptr pointer = 0;
    size_t available = 0, total = 0;
    CUresult result = vxl_cu_enter(device);
    if (!result) {
        result = vxl_cu.cuMemAlloc(&pointer, VXL_MAX(size, 1));
        if (result)
            vxl_cu.cuMemGetInfo(&available, &total);
        vxl_cu_leave(result);
    }
    if (result == CUDA_ERROR_OUT_OF_MEMORY || (result && total && size > total)) {
        char detail[80];
        snprintf(detail, sizeof detail, "%zu of its %zu are free", available, total);
        return vxl_fail_device_full(device, size, detail);
    }
    if (!result)
        memcpy(memory, &pointer, sizeof pointer);
    return vxl_cu_check(result, "allocate memory");
}

/* The driver does not promise that freeing or unloading waits for queued work. */
static void release(struct vxl_device *device, void *memory)
{
    if (memory && vxl_cu_enter(device) == CUDA_SUCCESS) {
        vxl_cu.cuCtxSynchronize();
        vxl_cu_leave(vxl_cu.cuMemFree((CUdeviceptr)memory));
    }
}

static void unload(struct vxl_device *device, void *program)
{
    if (vxl_cu_enter(device) == CUDA_SUCCESS) {
        vxl_cu.cuCtxSynchronize();
        vxl_cu_leave(vxl_cu.cuModuleUnload(program));
    }
}

/* Managed memory and mapped host memory will do as well. For an address that the driver does not
 * know, it succeeds and reports no memory type. */
static vx_status check_memory(struct vxl_device *device, void *memory, size_t size)
{
    CUdeviceptr pointer = (CUdeviceptr)memory, start = 0, mapped = 0;
    unsigned type = 0, managed = 0;
    int ordinal = 0;
    size_t range = 0;
    CUpointer_attribute attributes[] = {
        CU_POINTER_ATTRIBUTE_MEMORY_TYPE,      CU_POINTER_ATTRIBUTE_IS_MANAGED,
        CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL,   CU_POINTER_ATTRIBUTE_DEVICE_POINTER,
        CU_POINTER_ATTRIBUTE_RANGE_START_ADDR, CU_POINTER_ATTRIBUTE_RANGE_SIZE,
    };
    void *values[] = {&type, &managed, &ordinal, &mapped, &start, &range};
    CUresult result = vxl_cu_enter(device);
    if (!result)
        result = vxl_cu_leave(
            vxl_cu.cuPointerGetAttributes(VXL_COUNT(attributes), attributes, values, pointer));
    if (result && result != CUDA_ERROR_INVALID_VALUE)
        return vxl_cu_check(result, "query the application's memory");
    if (type == CU_MEMORYTYPE_DEVICE && !managed && ordinal != vxl_cu_device(device)->ordinal)
        return vxl_fail(nullptr, VX_ERROR_INVALID_PARAMETERS,
                        "expected memory of CUDA device %d, got memory of device %d",
                        vxl_cu_device(device)->ordinal, ordinal);
    if (result || !type || (type == CU_MEMORYTYPE_HOST && mapped != pointer))
        return vxl_fail(nullptr, VX_ERROR_INVALID_PARAMETERS,
                        "expected a CUDA device pointer, got %p, which the device cannot reach",
                        memory);
    if (range && size > start + range - pointer)
        return vxl_fail(
            nullptr, VX_ERROR_INVALID_PARAMETERS,
            "expected at least %zu bytes at the CUDA pointer, but its allocation has %zu", size,
            (size_t)(start + range - pointer));
    return VX_SUCCESS;
}

/* A cubin knows its size, and PTX ends in a zero. */
static vx_status load(struct vxl_device *device, const void *binary, size_t, void **program)
{
    CUmodule module = nullptr;
    CUresult result = vxl_cu_enter(device);
    if (!result)
        result = vxl_cu_leave(vxl_cu.cuModuleLoadData(&module, binary));
    *program = module;
    return vxl_cu_check(result, "load a compiled kernel");
}

static vx_status compile(struct vxl_device *device, const char *source, void **program,
                         void **binary, size_t *size)
{
    void *code = nullptr;
    size_t code_size = 0;
    vx_status status = vxl_cu_translate(vxl_cu_device(device), source, &code, &code_size);
    if (status == VX_SUCCESS)
        status = load(device, code, code_size, program);
    if (status != VX_SUCCESS || !binary) {
        free(code);
        code = nullptr;
    }
    if (binary) {
        *binary = code;
        *size = code_size;
    }
    return status;
}

static vx_status open_kernel(struct vxl_device *device, void *program, const char *name,
                             void **kernel)
{
    CUfunction function = nullptr;
    CUresult result = vxl_cu_enter(device);
    if (!result)
        result = vxl_cu_leave(vxl_cu.cuModuleGetFunction(&function, program, name));
    *kernel = function;
    vx_status status = vxl_cu_check(result, "find a kernel");
    return result ? vxl_fail(nullptr, status, "%s: %s", name, vxlGetLastError()) : VX_SUCCESS;
}

/* A function belongs to its module, and holds no arguments. */
static void close_kernel(struct vxl_device *, void *) {}

const struct vxl_backend vxl_cuda_backend = {
    .dialect = "#define VXL_CUDA_C 1\n",
    .list = list_devices,
    .open = open_device,
    .close = close_device,
    .allocate = allocate,
    .release = release,
    .check_memory = check_memory,
    .pin = vxl_cu_pin,
    .unpin = vxl_cu_unpin,
    .open_queue = vxl_cu_open_queue,
    .close_queue = vxl_cu_close_queue,
    .wait = vxl_cu_wait,
    .upload = vxl_cu_upload,
    .download = vxl_cu_download,
    .zero = vxl_cu_zero,
    .compile = compile,
    .load = load,
    .unload = unload,
    .open_kernel = open_kernel,
    .close_kernel = close_kernel,
    .launch = vxl_cu_launch,
};

/* The stand-in's devices, contexts and errors. */
#include <pthread.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>

#include "conformance/standin/driver.h"

enum {
    MAX_DEVICES = 8,
    MAX_CONTEXT_DEPTH = 16,
};

struct standin_counters standin_counters;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static atomic_bool started;
static struct CUctx_st contexts[MAX_DEVICES];
static thread_local CUcontext stack[MAX_CONTEXT_DEPTH];
static thread_local int depth;

void standin_abort(const char *format, ...)
{
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    fprintf(stderr, "CUDA stand-in: %s\n", text);
    abort();
}

void *standin_new(size_t size)
{
    void *memory = calloc(1, size);
    REQUIRE(memory);
    return memory;
}

CUcontext standin_enter(void)
{
    if (!depth)
        standin_abort("a call that needs a current context has none");
    pthread_mutex_lock(&lock);
    REQUIRE(stack[depth - 1]->retained);
    return stack[depth - 1];
}

CUresult standin_leave(CUresult result)
{
    pthread_mutex_unlock(&lock);
    return result;
}

bool standin_fails(const char *call)
{
    bool fails =
        ++standin_counters.fallible_calls == (size_t)standin_setting("STANDIN_FAIL_CALL", 0);
    if (fails)
        standin_counters.failed_call = call;
    return fails;
}

void standin_read_counters(struct standin_counters *counters)
{
    pthread_mutex_lock(&lock);
    *counters = standin_counters;
    pthread_mutex_unlock(&lock);
}

static int device_count(void)
{
    long count = standin_setting("STANDIN_DEVICES", 1);
    REQUIRE(count >= 0 && count <= MAX_DEVICES);
    return (int)count;
}

static bool is_device(CUdevice device)
{
    REQUIRE(started);
    return device >= 0 && device < device_count();
}

CUresult cuInit(unsigned Flags)
{
    REQUIRE(Flags == 0);
    started = device_count() > 0;
    return started ? CUDA_SUCCESS : CUDA_ERROR_NO_DEVICE;
}

CUresult cuDriverGetVersion(int *driverVersion)
{
    *driverVersion = (int)standin_setting("STANDIN_DRIVER_VERSION", 13000);
    return CUDA_SUCCESS;
}

static CUresult explain(CUresult error, bool name, const char **text)
{
    static const struct {
        CUresult error;
        const char *name, *meaning;
    } errors[] = {
        {CUDA_ERROR_OUT_OF_MEMORY, "CUDA_ERROR_OUT_OF_MEMORY", "out of memory"},
        {CUDA_ERROR_NO_DEVICE, "CUDA_ERROR_NO_DEVICE", "there is no device"},
        {CUDA_ERROR_INVALID_IMAGE, "CUDA_ERROR_INVALID_IMAGE", "the binary is not valid"},
        {CUDA_ERROR_LAUNCH_FAILED, "CUDA_ERROR_LAUNCH_FAILED", "a launch failed"},
        {CUDA_ERROR_NOT_FOUND, "CUDA_ERROR_NOT_FOUND", "there is no such symbol"},
    };
    *text = nullptr;
    for (size_t i = 0; i < sizeof errors / sizeof *errors; i++)
        if (errors[i].error == error)
            *text = name ? errors[i].name : errors[i].meaning;
    return *text ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}

CUresult cuGetErrorName(CUresult error, const char **pStr)
{
    return explain(error, true, pStr);
}

CUresult cuGetErrorString(CUresult error, const char **pStr)
{
    return explain(error, false, pStr);
}

CUresult cuDeviceGetCount(int *count)
{
    REQUIRE(started);
    *count = device_count();
    return CUDA_SUCCESS;
}

CUresult cuDeviceGet(CUdevice *device, int ordinal)
{
    REQUIRE(is_device(ordinal));
    *device = ordinal;
    return CUDA_SUCCESS;
}

CUresult cuDeviceGetName(char *name, int len, CUdevice dev)
{
    REQUIRE(is_device(dev) && len > 0);
    snprintf(name, (size_t)len, "CUDA stand-in %c", 'A' + dev);
    return CUDA_SUCCESS;
}

CUresult cuDeviceGetAttribute(int *pi, CUdevice_attribute attrib, CUdevice dev)
{
    int architecture = (int)standin_setting("STANDIN_ARCHITECTURE", 90);
    const struct {
        CUdevice_attribute attribute;
        int value;
    } values[] = {
        {CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, architecture / 10},
        {CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, architecture % 10},
        {CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK, 48 << 10},
        {CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK, MAX_BLOCK_THREADS},
        {CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT, 132},
    };
    REQUIRE(is_device(dev));
    for (size_t i = 0; i < sizeof values / sizeof *values; i++) {
        if (values[i].attribute == attrib) {
            *pi = values[i].value;
            return CUDA_SUCCESS;
        }
    }
    standin_abort("device attribute %d is not modelled", (int)attrib);
}

CUresult cuDevicePrimaryCtxRetain(CUcontext *pctx, CUdevice dev)
{
    REQUIRE(is_device(dev));
    pthread_mutex_lock(&lock);
    if (standin_fails(__func__))
        return standin_leave(CUDA_ERROR_OUT_OF_MEMORY);
    *pctx = &contexts[dev];
    contexts[dev].ordinal = dev;
    contexts[dev].retained++;
    standin_counters.contexts++;
    return standin_leave(CUDA_SUCCESS);
}

CUresult cuDevicePrimaryCtxRelease(CUdevice dev)
{
    REQUIRE(is_device(dev));
    pthread_mutex_lock(&lock);
    REQUIRE(contexts[dev].retained);
    if (--contexts[dev].retained == 0)
        standin_drain_context(&contexts[dev]);
    standin_counters.contexts--;
    return standin_leave(CUDA_SUCCESS);
}

CUresult cuCtxPushCurrent(CUcontext ctx)
{
    REQUIRE(ctx >= contexts && ctx < contexts + MAX_DEVICES && depth < MAX_CONTEXT_DEPTH);
    stack[depth++] = ctx;
    return CUDA_SUCCESS;
}

CUresult cuCtxPopCurrent(CUcontext *pctx)
{
    REQUIRE(depth > 0);
    depth--;
    if (pctx)
        *pctx = stack[depth];
    return CUDA_SUCCESS;
}

CUresult cuCtxGetCurrent(CUcontext *pctx)
{
    *pctx = depth ? stack[depth - 1] : nullptr;
    return CUDA_SUCCESS;
}

/* The real NVRTC looks here for the driver's compile cache, and does without. */
CUresult cuGetExportTable(const void **ppExportTable, const CUuuid *)
{
    *ppExportTable = nullptr;
    return CUDA_ERROR_NOT_SUPPORTED;
}

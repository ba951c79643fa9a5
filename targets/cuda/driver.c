/* Loads the NVIDIA driver, and puts its errors into words. */
#include <dlfcn.h>
#include <stdio.h>

#include "targets/cuda/internal.h"

struct vxl_cu_functions vxl_cu;

static char reason[512];
static int driver_version;

static void explain(CUresult result, char *text, size_t size)
{
    const char *name = nullptr, *meaning = nullptr;
    vxl_cu.cuGetErrorName(result, &name);
    vxl_cu.cuGetErrorString(result, &meaning);
    if (name && meaning)
        snprintf(text, size, "%s (%s)", meaning, name);
    else
        snprintf(text, size, "error %d", (int)result);
}

static void load(void)
{
    static const char *const names[] = {VXL_CU_FUNCTIONS(VXL_FUNCTION_NAME) nullptr};
    void *library = dlopen("libcuda.so.1", RTLD_NOW | RTLD_LOCAL);
    if (!library) {
        snprintf(reason, sizeof reason,
                 "the NVIDIA driver is missing (%s); install it, or give the container a GPU",
                 dlerror());
        return;
    }
    const char *missing = vxl_bind_functions(library, names, &vxl_cu);
    if (missing) {
        snprintf(reason, sizeof reason, "the NVIDIA driver has no %s; install version 525 or later",
                 missing);
        return;
    }
    CUresult result = vxl_cu.cuInit(0);
    if (!result)
        result = vxl_cu.cuDriverGetVersion(&driver_version);
    if (result) {
        char text[256];
        explain(result, text, sizeof text);
        snprintf(reason, sizeof reason,
                 "the NVIDIA driver did not start: %s; check nvidia-smi and CUDA_VISIBLE_DEVICES",
                 text);
    } else if (driver_version < 12000) {
        snprintf(
            reason, sizeof reason,
            "the NVIDIA driver supports CUDA %d.%d, and 12.0 is needed; install version 525 or "
            "later",
            driver_version / 1000, driver_version % 1000 / 10);
    }
}

const char *vxl_cu_load(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    return *reason ? reason : nullptr;
}

int vxl_cu_driver_version(void)
{
    return driver_version;
}

vx_status vxl_cu_check(CUresult result, const char *action)
{
    if (result == CUDA_SUCCESS)
        return VX_SUCCESS;
    char text[256];
    explain(result, text, sizeof text);
    return vxl_fail(nullptr, result == CUDA_ERROR_OUT_OF_MEMORY ? VX_ERROR_NO_MEMORY : VX_FAILURE,
                    "CUDA could not %s: %s", action, text);
}

CUresult vxl_cu_enter(struct vxl_device *device)
{
    return vxl_cu.cuCtxPushCurrent(vxl_cu_device(device)->context);
}

CUresult vxl_cu_leave(CUresult result)
{
    CUcontext context;
    vxl_cu.cuCtxPopCurrent(&context);
    return result;
}

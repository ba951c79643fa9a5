/* Loads the ICD loader, and puts its errors into words. */
#include <dlfcn.h>
#include <stdio.h>

#include "targets/opencl/internal.h"

struct vxl_cl_functions vxl_cl;

static char reason[512];

static void load(void)
{
    static const char *const names[] = {VXL_CL_FUNCTIONS(VXL_FUNCTION_NAME) nullptr};
    void *library = dlopen("libOpenCL.so.1", RTLD_NOW | RTLD_LOCAL);
    if (!library) {
        snprintf(reason, sizeof reason,
                 "the OpenCL loader is missing (%s); install it (ocl-icd-libopencl1) and a driver "
                 "for your device",
                 dlerror());
        return;
    }
    const char *missing = vxl_bind_functions(library, names, &vxl_cl);
    if (missing)
        snprintf(reason, sizeof reason,
                 "libOpenCL.so.1 has no %s; install a loader for OpenCL 1.2 or later", missing);
}

const char *vxl_cl_load(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    return *reason ? reason : nullptr;
}

vx_status vxl_cl_check(cl_int error, const char *action)
{
    static const struct {
        cl_int error;
        vx_status status;
        const char *text;
    } known[] = {
        {CL_DEVICE_NOT_AVAILABLE, VX_ERROR_NOT_SUPPORTED, "the device is not available"},
        {CL_MEM_OBJECT_ALLOCATION_FAILURE, VX_ERROR_NO_MEMORY, "the device is out of memory"},
        {CL_OUT_OF_RESOURCES, VX_ERROR_NO_RESOURCES, "the device is out of resources"},
        {CL_OUT_OF_HOST_MEMORY, VX_ERROR_NO_MEMORY, "the host is out of memory"},
        {CL_INVALID_COMMAND_QUEUE, VX_ERROR_INVALID_PARAMETERS, "the queue is not valid"},
        {CL_INVALID_MEM_OBJECT, VX_ERROR_INVALID_PARAMETERS, "the cl_mem is not valid"},
        {CL_INVALID_KERNEL_NAME, VX_FAILURE, "the program has no such kernel"},
        {CL_INVALID_WORK_GROUP_SIZE, VX_ERROR_NO_RESOURCES, "the work group's size is refused"},
    };
    if (error == CL_SUCCESS)
        return VX_SUCCESS;
    for (size_t i = 0; i < VXL_COUNT(known); i++)
        if (known[i].error == error)
            return vxl_fail(nullptr, known[i].status, "OpenCL could not %s: %s (error %d)", action,
                            known[i].text, error);
    return vxl_fail(nullptr, VX_FAILURE, "OpenCL could not %s (error %d)", action, error);
}

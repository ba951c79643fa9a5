/* OpenCL programs and kernels. */
#include <stdlib.h>

#include "targets/opencl/internal.h"

static vx_status fail_build(struct vxl_cl_device *device, cl_program program, cl_int error)
{
    if (error == CL_OUT_OF_HOST_MEMORY || error == CL_OUT_OF_RESOURCES)
        return vxl_cl_check(error, "compile a kernel");
    size_t size = 0;
    vxl_cl.clGetProgramBuildInfo(program, device->id, CL_PROGRAM_BUILD_LOG, 0, nullptr, &size);
    char *log = calloc(size + 1, 1);
    if (log)
        vxl_cl.clGetProgramBuildInfo(program, device->id, CL_PROGRAM_BUILD_LOG, size, log, nullptr);
    vx_status status =
        vxl_fail(nullptr, VX_FAILURE, "OpenCL could not compile a kernel for %s (error %d):\n%s",
                 device->base.name, error, log ? log : "");
    free(log);
    return status;
}

/* Takes over a program whose creation gave error. */
static vx_status build(struct vxl_cl_device *device, cl_program program, cl_int error,
                       void **result)
{
    if (error)
        return vxl_cl_check(error, "create a program");
    error = vxl_cl.clBuildProgram(program, 1, &device->id, device->options, nullptr, nullptr);
    if (!error) {
        *result = program;
        return VX_SUCCESS;
    }
    vx_status status = fail_build(device, program, error);
    vxl_cl.clReleaseProgram(program);
    return status;
}

/* A program has a slot for each device of its context, and the application's may have several. */
static void *read_binary(cl_program program, cl_device_id id, size_t *size)
{
    cl_device_id ids[VXL_MAX_DEVICES];
    size_t sizes[VXL_MAX_DEVICES], bytes = 0;
    if (vxl_cl.clGetProgramInfo(program, CL_PROGRAM_DEVICES, sizeof ids, ids, &bytes))
        return nullptr;
    size_t count = bytes / sizeof *ids, slot = 0;
    while (slot < count && ids[slot] != id)
        slot++;
    if (slot == count ||
        vxl_cl.clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, count * sizeof *sizes, sizes,
                                nullptr) ||
        !sizes[slot])
        return nullptr;

    unsigned char *binary = malloc(sizes[slot]), *binaries[VXL_MAX_DEVICES] = {};
    binaries[slot] = binary;
    if (binary && vxl_cl.clGetProgramInfo(program, CL_PROGRAM_BINARIES, count * sizeof *binaries,
                                          binaries, nullptr) == CL_SUCCESS) {
        *size = sizes[slot];
        return binary;
    }
    free(binary);
    return nullptr;
}

vx_status vxl_cl_compile(struct vxl_device *device, const char *source, void **program,
                         void **binary, size_t *size)
{
    struct vxl_cl_device *owner = vxl_cl_device(device);
    cl_int error;
    cl_program created =
        vxl_cl.clCreateProgramWithSource(owner->context, 1, &source, nullptr, &error);
    vx_status status = build(owner, created, error, program);
    if (binary)
        *binary = status == VX_SUCCESS ? read_binary(created, owner->id, size) : nullptr;
    return status;
}

vx_status vxl_cl_load_binary(struct vxl_device *device, const void *binary, size_t size,
                             void **program)
{
    struct vxl_cl_device *owner = vxl_cl_device(device);
    const unsigned char *bytes = binary;
    cl_int error;
    cl_program created = vxl_cl.clCreateProgramWithBinary(owner->context, 1, &owner->id, &size,
                                                          &bytes, nullptr, &error);
    return build(owner, created, error, program);
}

void vxl_cl_unload(struct vxl_device *, void *program)
{
    vxl_cl.clReleaseProgram(program);
}

vx_status vxl_cl_open_kernel(struct vxl_device *, void *program, const char *name, void **kernel)
{
    cl_int error;
    *kernel = vxl_cl.clCreateKernel(program, name, &error);
    vx_status status = vxl_cl_check(error, "create a kernel");
    return error ? vxl_fail(nullptr, status, "%s: %s", name, vxlGetLastError()) : VX_SUCCESS;
}

void vxl_cl_close_kernel(struct vxl_device *, void *kernel)
{
    if (kernel)
        vxl_cl.clReleaseKernel(kernel);
}

/* What the files of the OpenCL back end share. */
#ifndef VXL_OPENCL_INTERNAL_H
#define VXL_OPENCL_INTERNAL_H

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include "targets/gpu/backend.h"

/* clang-format off */
#define VXL_CL_FUNCTIONS(X) \
    X(clGetPlatformIDs) X(clGetPlatformInfo) X(clGetDeviceIDs) X(clGetDeviceInfo) \
    X(clCreateContext) X(clRetainContext) X(clReleaseContext) \
    X(clCreateCommandQueue) X(clRetainCommandQueue) X(clReleaseCommandQueue) \
    X(clGetCommandQueueInfo) X(clFinish) \
    X(clCreateBuffer) X(clReleaseMemObject) X(clGetMemObjectInfo) X(clEnqueueFillBuffer) \
    X(clEnqueueReadBuffer) X(clEnqueueReadBufferRect) \
    X(clEnqueueWriteBuffer) X(clEnqueueWriteBufferRect) \
    X(clCreateProgramWithSource) X(clCreateProgramWithBinary) X(clBuildProgram) \
    X(clGetProgramInfo) X(clGetProgramBuildInfo) X(clReleaseProgram) \
    X(clCreateKernel) X(clReleaseKernel) X(clSetKernelArg) X(clEnqueueNDRangeKernel)
/* clang-format on */

extern struct vxl_cl_functions {
    VXL_CL_FUNCTIONS(VXL_FUNCTION_POINTER)
} vxl_cl;

/* Fills vxl_cl, once. Returns NULL, or why OpenCL cannot be used. */
const char *vxl_cl_load(void);

struct vxl_cl_device {
    struct vxl_device base;
    cl_platform_id platform;
    cl_device_id id;
    cl_context context;
    cl_command_queue application_queue; /* if there is one, all work goes on it */
    cl_command_queue allocation_queue;
    cl_ulong max_allocation, memory_bytes;
    const char *options;
    struct vxl_idle_queues idle;
};

static inline struct vxl_cl_device *vxl_cl_device(struct vxl_device *device)
{
    return (struct vxl_cl_device *)device;
}

/* VX_SUCCESS, or an error that reads "OpenCL could not <action>". */
vx_status vxl_cl_check(cl_int error, const char *action);

/* survey.c */
typedef char vxl_cl_text[1024];

struct vxl_cl_traits {
    cl_platform_id platform;
    cl_device_type type;
    cl_device_fp_config floats;
    cl_ulong memory_bytes, max_allocation, shared_bytes;
    size_t max_threads;
    cl_uint processors;
    cl_bool available, has_compiler, little_endian;
    bool has_int64;
    vxl_cl_text name, profile, version, language, driver, platform_name, platform_version;
};

cl_int vxl_cl_read_traits(cl_device_id id, struct vxl_cl_traits *traits);
/* Why vxlite cannot use the device, or NULL. */
const char *vxl_cl_shortcoming(const struct vxl_cl_traits *traits);

struct vxl_cl_survey {
    struct vxl_device_list list;
    cl_device_id ids[VXL_MAX_DEVICES];
    bool is_starved; /* the host's memory ran out, so the list may lack devices */
};

void vxl_cl_survey(struct vxl_cl_survey *survey);

/* queue.c */
vx_status vxl_cl_open_queue(struct vxl_device *device, bool adopt, void *stream,
                            struct vxl_queue **result);
void vxl_cl_close_queue(struct vxl_queue *queue);
vx_status vxl_cl_wait(struct vxl_queue *queue);
vx_status vxl_cl_upload(struct vxl_queue *queue, const struct vxl_transfer *transfer);
vx_status vxl_cl_download(struct vxl_queue *queue, const struct vxl_transfer *transfer);
vx_status vxl_cl_zero(struct vxl_queue *queue, void *memory, size_t offset, size_t size);
vx_status vxl_cl_launch(struct vxl_queue *queue, const struct vxl_launch *launch);

/* compiler.c */
vx_status vxl_cl_compile(struct vxl_device *device, const char *source, void **program,
                         void **binary, size_t *size);
vx_status vxl_cl_load_binary(struct vxl_device *device, const void *binary, size_t size,
                             void **program);
void vxl_cl_unload(struct vxl_device *device, void *program);
vx_status vxl_cl_open_kernel(struct vxl_device *device, void *program, const char *name,
                             void **kernel);
void vxl_cl_close_kernel(struct vxl_device *device, void *kernel);

#endif

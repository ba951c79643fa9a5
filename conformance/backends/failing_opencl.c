/* The machine's OpenCL, behind functions that count its objects and run out of memory on demand.
 * They take the real ones' place in the back end's table. */
#include <string.h>

#include "conformance/backends/failures.h"
#include "targets/opencl/internal.h"

static struct vxl_cl_functions real;
static size_t calls, failing, objects;
static const char *failed_call;
static bool is_binary; /* the latest program */

static bool fails(const char *call)
{
    if (strstr(call, "clCreateProgram"))
        is_binary = strstr(call, "Binary");
    if (++calls == failing)
        failed_call = call;
    return calls == failing;
}

static void *created(void *object)
{
    objects += object != nullptr;
    return object;
}

static void *refused(cl_int *error)
{
    *error = CL_OUT_OF_HOST_MEMORY;
    return nullptr;
}

/* Each takes a function's name, its parameters and their names. */
#define ANSWERS(name, parameters, arguments)                                                       \
    static cl_int failing_##name parameters                                                        \
    {                                                                                              \
        return fails(#name) ? CL_OUT_OF_HOST_MEMORY : real.name arguments;                         \
    }
#define QUERIES(name, type)                                                                        \
    ANSWERS(name, (type object, cl_uint what, size_t size, void *value, size_t *written),          \
            (object, what, size, value, written))
#define CREATES(type, name, parameters, arguments)                                                 \
    static type failing_##name parameters                                                          \
    {                                                                                              \
        return fails(#name) ? refused(error) : created(real.name arguments);                       \
    }
#define RELEASES(name, type)                                                                       \
    static cl_int failing_##name(type object)                                                      \
    {                                                                                              \
        objects--;                                                                                 \
        return real.name(object);                                                                  \
    }

#define EVENTS cl_uint waits, const cl_event *before, cl_event *after
#define COPIES(name, host_type)                                                                    \
    ANSWERS(name,                                                                                  \
            (cl_command_queue queue, cl_mem memory, cl_bool blocks, size_t offset, size_t size,    \
             host_type host, EVENTS),                                                              \
            (queue, memory, blocks, offset, size, host, waits, before, after))                     \
    ANSWERS(name##Rect,                                                                            \
            (cl_command_queue queue, cl_mem memory, cl_bool blocks, const size_t *origin,          \
             const size_t *host_origin, const size_t *region, size_t pitch, size_t slice,          \
             size_t host_pitch, size_t host_slice, host_type host, EVENTS),                        \
            (queue, memory, blocks, origin, host_origin, region, pitch, slice, host_pitch,         \
             host_slice, host, waits, before, after))

/* clang-format off */
QUERIES(clGetPlatformInfo, cl_platform_id)
QUERIES(clGetDeviceInfo, cl_device_id)
QUERIES(clGetProgramInfo, cl_program)
COPIES(clEnqueueReadBuffer, void *)
COPIES(clEnqueueWriteBuffer, const void *)
ANSWERS(clGetPlatformIDs, (cl_uint room, cl_platform_id *ids, cl_uint *count), (room, ids, count))
ANSWERS(clGetDeviceIDs,
        (cl_platform_id id, cl_device_type type, cl_uint room, cl_device_id *ids, cl_uint *count),
        (id, type, room, ids, count))
ANSWERS(clFinish, (cl_command_queue queue), (queue))
ANSWERS(clEnqueueFillBuffer,
        (cl_command_queue queue, cl_mem memory, const void *pattern, size_t period, size_t offset,
         size_t size, EVENTS),
        (queue, memory, pattern, period, offset, size, waits, before, after))
ANSWERS(clSetKernelArg, (cl_kernel kernel, cl_uint index, size_t size, const void *value),
        (kernel, index, size, value))
ANSWERS(clEnqueueNDRangeKernel,
        (cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t *offset,
         const size_t *global, const size_t *local, EVENTS),
        (queue, kernel, dimensions, offset, global, local, waits, before, after))
CREATES(cl_context, clCreateContext,
        (const cl_context_properties *properties, cl_uint count, const cl_device_id *ids,
         void (*notify)(const char *, const void *, size_t, void *), void *user, cl_int *error),
        (properties, count, ids, notify, user, error))
CREATES(cl_command_queue, clCreateCommandQueue,
        (cl_context context, cl_device_id id, cl_command_queue_properties flags, cl_int *error),
        (context, id, flags, error))
CREATES(cl_mem, clCreateBuffer,
        (cl_context context, cl_mem_flags flags, size_t size, void *host, cl_int *error),
        (context, flags, size, host, error))
CREATES(cl_program, clCreateProgramWithSource,
        (cl_context context, cl_uint count, const char **texts, const size_t *sizes, cl_int *error),
        (context, count, texts, sizes, error))
CREATES(cl_program, clCreateProgramWithBinary,
        (cl_context context, cl_uint count, const cl_device_id *ids, const size_t *sizes,
         const unsigned char **binaries, cl_int *each, cl_int *error),
        (context, count, ids, sizes, binaries, each, error))
CREATES(cl_kernel, clCreateKernel, (cl_program program, const char *name, cl_int *error),
        (program, name, error))
RELEASES(clReleaseContext, cl_context)
RELEASES(clReleaseCommandQueue, cl_command_queue)
RELEASES(clReleaseMemObject, cl_mem)
RELEASES(clReleaseProgram, cl_program)
RELEASES(clReleaseKernel, cl_kernel)

#define REPLACED(X) \
    X(clGetPlatformInfo) X(clGetDeviceInfo) X(clGetProgramInfo) X(clGetPlatformIDs) \
    X(clGetDeviceIDs) X(clEnqueueReadBuffer) X(clEnqueueReadBufferRect) X(clEnqueueWriteBuffer) \
    X(clEnqueueWriteBufferRect) X(clFinish) X(clEnqueueFillBuffer) X(clSetKernelArg) \
    X(clEnqueueNDRangeKernel) X(clCreateContext) X(clCreateCommandQueue) X(clCreateBuffer) \
    X(clCreateProgramWithSource) X(clCreateProgramWithBinary) X(clBuildProgram) X(clCreateKernel) \
    X(clReleaseContext) X(clReleaseCommandQueue) X(clReleaseMemObject) X(clReleaseProgram) \
    X(clReleaseKernel)
#define REPLACE(name) vxl_cl.name = failing_##name;
/* clang-format on */

static cl_int failing_clBuildProgram(cl_program program, cl_uint count, const cl_device_id *ids,
                                     const char *options, void (*notify)(cl_program, void *),
                                     void *user)
{
    if (fails(is_binary ? "clBuildProgram of a binary" : "clBuildProgram of a source"))
        return CL_OUT_OF_HOST_MEMORY;
    return real.clBuildProgram(program, count, ids, options, notify, user);
}

static const char *start(void)
{
    static struct vxl_cl_survey survey;
    vxl_cl_survey(&survey);
    if (!survey.list.count)
        return survey.list.reason;
    real = vxl_cl;
    REPLACED(REPLACE)
    return nullptr;
}

static void fail_at(size_t call)
{
    failing = call;
}

static struct driver_state state(void)
{
    return (struct driver_state){calls, failed_call, objects != 0};
}

const struct failing_driver failing_opencl = {
    .target = "opencl",
    .name = "OpenCL",
    /* A cached binary that does not load is compiled again, and a new one need not be kept. */
    .harmless = "clCreateProgramWithBinary, clBuildProgram of a binary, clGetProgramInfo",
    .status = VX_ERROR_NO_MEMORY,
    .start = start,
    .fail_at = fail_at,
    .state = state,
};

/* The opencl target's part in the tests. */
#include "targets/opencl/opencl.h"

#include "conformance/backends/harness.h"
#include "targets/opencl/internal.h"

/* NULL if the device cannot make such a queue. The queue keeps its cl_context alive. */
static cl_command_queue create_queue(cl_command_queue_properties properties)
{
    struct vxl_queue *queue = open_gpu();
    const struct vxl_cl_device *device = vxl_cl_device(queue->device);
    cl_command_queue created =
        vxl_cl.clCreateCommandQueue(device->context, device->id, properties, nullptr);
    close_gpu(queue);
    return created;
}

static void start_application(struct application *application, vx_context context)
{
    application->stream = create_queue(0);
    const struct vxl_device_request request = {.queue = application->stream};
    ASSERT_OK(target->backend->open(&request, &application->device));
    ASSERT_OK(
        target->backend->open_queue(application->device, false, nullptr, &application->queue));
    ASSERT_OK(vxlUseOpenCLQueue(context, application->stream));
    vxl_cl.clReleaseCommandQueue(application->stream); /* both have retained it */
}

/* The context has the queue already. */
static void use_stream(const struct application *, vx_graph) {}

START_TEST(an_out_of_order_queue_is_refused)
{
    vx_context context = vxCreateContext();
    cl_command_queue queue = create_queue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    if (queue) {
        ASSERT_FAILS(vxlUseOpenCLQueue(context, queue), VX_ERROR_NOT_SUPPORTED, "in-order");
        vxl_cl.clReleaseCommandQueue(queue);
    }
    queue = create_queue(0);
    ASSERT_OK(vxlUseOpenCLQueue(context, queue));
    vxl_cl.clReleaseCommandQueue(queue);
    struct listing listing = {"opencl"};
    ASSERT_OK(vxlListDevices(context, note_device, &listing));
    ck_assert_str_ne(listing.selected, "");
    ASSERT_OK(vxReleaseContext(&context));
}
END_TEST

START_TEST(memory_of_another_context_is_refused)
{
    struct vxl_queue *ours = open_gpu(), *theirs = open_gpu();
    void *memory = allocate(theirs, 16);
    ASSERT_FAILS(target->backend->check_memory(ours->device, memory, 16),
                 VX_ERROR_INVALID_PARAMETERS, "vxlUseOpenCLQueue");
    target->backend->release(theirs->device, memory);
    close_gpu(ours);
    close_gpu(theirs);
}
END_TEST

static void add_tests(TCase *tests)
{
    tcase_add_test(tests, an_out_of_order_queue_is_refused);
    tcase_add_test(tests, memory_of_another_context_is_refused);
}

const struct target opencl_target = {
    .name = "opencl",
    .backend = &vxl_opencl_backend,
    .required = OPENCL_REQUIRED,
    .memory_type = VXL_MEMORY_TYPE_OPENCL,
    .start_application = start_application,
    .use_stream = use_stream,
    .add_tests = add_tests,
};

/* The cuda target's part in the tests. These run on a GPU as well as on the stand-in. */
#include <dlfcn.h>

#include "conformance/backends/harness.h"
#include "targets/cuda/cuda_backend.h"
#include "targets/cuda/internal.h"

static void start_application(struct application *application, vx_context)
{
    application->queue = open_gpu();
    application->device = application->queue->device;
    application->stream = ((struct vxl_cu_queue *)application->queue)->stream;
}

static void use_stream(const struct application *application, vx_graph graph)
{
    ASSERT_OK(vxlSetGraphCudaStream(graph, application->stream));
}

static CUcontext current_context(void)
{
    typeof(cuCtxGetCurrent) *get_current;
    *(void **)&get_current = dlsym(dlopen("libcuda.so.1", RTLD_NOW), "cuCtxGetCurrent");
    CUcontext context;
    ck_assert_int_eq(get_current(&context), CUDA_SUCCESS);
    return context;
}

static void blur_on_default_stream(void)
{
    vx_context context = vxCreateContext();
    vx_image output = noise_image(context, 40, 30, 2);
    vx_graph graph = blur_graph("cuda", noise_image(context, 40, 30, 1), output);
    ASSERT_OK(vxlSetGraphCudaStream(graph, nullptr));
    ASSERT_OK(vxlEnqueueGraph(graph));
    assert_image(output, 1, 1);
    ASSERT_OK(vxReleaseContext(&context));
}

START_TEST(the_threads_current_context_is_left_alone)
{
    blur_on_default_stream();
    ck_assert_ptr_null(current_context());
    struct vxl_queue *queue = open_gpu();
    ck_assert_int_eq(vxl_cu_enter(queue->device), CUDA_SUCCESS);
    blur_on_default_stream();
    ck_assert_ptr_eq(current_context(), vxl_cu_device(queue->device)->context);
    vxl_cu_leave(CUDA_SUCCESS);
    ck_assert_ptr_null(current_context());
    close_gpu(queue);
}
END_TEST

START_TEST(the_per_thread_stream_is_refused)
{
    struct vxl_queue *queue = open_gpu(), *adopted = nullptr;
    ASSERT_FAILS(target->backend->open_queue(queue->device, true, CU_STREAM_PER_THREAD, &adopted),
                 VX_ERROR_INVALID_PARAMETERS, "the same in every thread");
    close_gpu(queue);
}
END_TEST

START_TEST(a_pointer_is_checked_against_its_allocation)
{
    struct vxl_queue *queue = open_gpu();
    char *memory = allocate(queue, 1024), on_host[4];
    ASSERT_OK(target->backend->check_memory(queue->device, memory + 24, 1000));
    ASSERT_FAILS(target->backend->check_memory(queue->device, memory + 24, 1001),
                 VX_ERROR_INVALID_PARAMETERS, "has 1000");
    ASSERT_FAILS(target->backend->check_memory(queue->device, on_host, 4),
                 VX_ERROR_INVALID_PARAMETERS, "expected a CUDA device pointer");
    target->backend->release(queue->device, memory);
    close_gpu(queue);
}
END_TEST

/* On a GPU, this shows that the test expects of the stand-in what the hardware does. */
START_TEST(warps_shuffle_and_vote)
{
    static const char text[] = "KERNEL(64, 1) test(GLOBAL int4 *out)\n"
                               "{\n"
                               "    int i = thread_x();\n"
                               "    out[i] = make_int4(__shfl_up_sync(~0u, i, 2, 8),\n"
                               "                       __shfl_down_sync(~0u, i, 3),\n"
                               "                       __shfl_xor_sync(~0u, i, 5), 0);\n"
                               "    if (i % 32 >= 16)\n"
                               "        return;\n"
                               "    out[i].w = __ballot_sync(0xffff, i % 2 == i / 32) +\n"
                               "               __shfl_sync(0xffff, i, 1, 4);\n"
                               "}\n";
    struct vxl_queue *queue = open_gpu();
    int out[64][4] = {};
    run_kernel(queue, text, out, sizeof out, 1, 64);
    for (int i = 0; i < 64; i++) {
        ck_assert_int_eq(out[i][0], i % 8 < 2 ? i : i - 2);
        ck_assert_int_eq(out[i][1], i % 32 > 28 ? i : i + 3);
        ck_assert_int_eq(out[i][2], i ^ 5);
        ck_assert_int_eq(out[i][3], i % 32 >= 16 ? 0 : (0x5555 << i / 32) + i / 4 * 4 + 1);
    }
    close_gpu(queue);
}
END_TEST

static void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_threads_current_context_is_left_alone);
    tcase_add_test(tests, the_per_thread_stream_is_refused);
    tcase_add_test(tests, a_pointer_is_checked_against_its_allocation);
    tcase_add_test(tests, warps_shuffle_and_vote);
}

const struct target cuda_target = {
    .name = "cuda",
    .backend = &vxl_cuda_backend,
    .required = CUDA_REQUIRED,
    .memory_type = VXL_MEMORY_TYPE_CUDA,
    .start_application = start_application,
    .use_stream = use_stream,
    .add_tests = add_tests,
};

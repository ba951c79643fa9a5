/* The cuda target on machines that only the stand-in can be, and the mistakes that it must catch.
 */
#include <dlfcn.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "conformance/backends/harness.h"
#include "targets/cuda/internal.h"

static const struct machine {
    const char *variable, *value;
    bool works;
    const char *text; /* in the list of devices, and in the error */
} machines[] = {
    {"STANDIN_DRIVER_VERSION", "11040", false, "supports CUDA 11.4"},
    {"STANDIN_DRIVER_VERSION", "12020", true, "NVRTC 12"},
    {"STANDIN_DRIVER_VERSION", "14000", true, "NVRTC 13"},
    {"STANDIN_ARCHITECTURE", "87", true, "sm_87"},
    {"STANDIN_ARCHITECTURE", "150", true, "sm_150"},
    {"STANDIN_ARCHITECTURE", "61", false, "no longer compiles for sm_61"},
    {"STANDIN_NO_NVRTC", "1", false, "NVRTC is missing"},
};

START_TEST(a_compiler_is_chosen_for_the_driver_and_the_device)
{
    const struct machine *machine = &machines[_i];
    setenv(machine->variable, machine->value, 1);
    setenv("VXLITE_CACHE_MB", "0", 1);
    vx_context context = vxCreateContext();
    struct listing listing = {"cuda"};
    ASSERT_OK(vxlListDevices(context, note_device, &listing));
    ck_assert_msg(strstr(listing.text, machine->text), "%s", listing.text);
    ck_assert_uint_eq(listing.available, machine->works);

    vx_image output = noise_image(context, 9, 9, 2);
    vx_graph graph = blur_graph("any", noise_image(context, 9, 9, 1), output);
    vx_status status = vxlSetDefaultTarget(context, "cuda");
    if (status == VX_SUCCESS)
        status = vxVerifyGraph(graph);
    if (!machine->works) {
        ASSERT_FAILS(status, VX_ERROR_NOT_SUPPORTED, machine->text);
        ASSERT_OK(vxlSetDefaultTarget(context, "cpu"));
    }
    ASSERT_OK(vxProcessGraph(graph));
    assert_image(output, 1, 1);
    ck_assert_uint_eq(counters().launches, machine->works);
    ASSERT_OK(vxReleaseContext(&context));
}
END_TEST

START_TEST(opening_a_device_does_not_load_nvrtc)
{
    close_gpu(open_gpu());
    ck_assert_ptr_null(dlopen("libnvrtc.so.13", RTLD_NOW | RTLD_NOLOAD));
}
END_TEST

START_TEST(several_devices_stay_apart)
{
    setenv("STANDIN_DEVICES", "3", 1);
    setenv("VXLITE_CUDA_DEVICE", "stand-in c", 1);
    vx_context context = vxCreateContext();
    struct listing listing = {"cuda"};
    ASSERT_OK(vxlListDevices(context, note_device, &listing));
    ck_assert_uint_eq(listing.available, 3);
    ck_assert_str_eq(listing.selected, "2");

    struct application other;
    target->start_application(&other, context);
    void *memory = allocate(other.queue, 81);
    const vx_imagepatch_addressing_t layout = {9, 9, 1, 9};
    vx_image refused =
        vxCreateImageFromHandle(context, VX_DF_IMAGE_U8, &layout, &memory, VXL_MEMORY_TYPE_CUDA);
    ASSERT_FAILS(vxGetStatus((vx_reference)refused), VX_ERROR_INVALID_PARAMETERS,
                 "device 2, got memory of device 0");

    vx_image input = noise_image(context, 9, 9, 1), output = noise_image(context, 9, 9, 2);
    vx_graph graph = blur_graph("cuda", input, output);
    vx_status status = vxlSetGraphCudaStream(graph, other.stream);
    ASSERT_FAILS(status == VX_SUCCESS ? vxVerifyGraph(graph) : status, VX_ERROR_INVALID_PARAMETERS,
                 "another context");

    ck_assert_int_eq(vxl_cu_enter(other.device), CUDA_SUCCESS);
    ASSERT_OK(vxProcessGraph(blur_graph("cuda", input, output)));
    assert_image(output, 1, 1);
    vxl_cu_leave(CUDA_SUCCESS);
    ASSERT_OK(vxReleaseContext(&context));
    target->backend->release(other.device, memory);
    close_gpu(other.queue);
}
END_TEST

START_TEST(a_graph_runs_once_the_fault_is_gone)
{
    setenv("VXLITE_CACHE_MB", "0", 1);
    vx_context context = vxCreateContext();
    vx_image input = noise_image(context, 1024, 600, 1),
             output = noise_image(context, 1024, 600, 2);
    vx_graph graph = blur_graph("cuda", input, output);

    setenv("STANDIN_FAIL_COMPILE", "1", 1);
    ASSERT_FAILS(vxProcessGraph(graph), VX_FAILURE, "STANDIN_FAIL_COMPILE is set");
    vx_graph automatic = blur_graph("auto", input, output);
    ASSERT_OK(vxVerifyGraph(automatic));
    unsetenv("STANDIN_FAIL_COMPILE");

    setenv("STANDIN_MEMORY_MB", "1", 1);
    ASSERT_FAILS(vxProcessGraph(graph), VX_ERROR_NO_MEMORY, "614400 bytes");
    assert_image(output, 2, 0);
    unsetenv("STANDIN_MEMORY_MB");

    ASSERT_OK(vxProcessGraph(graph));
    assert_image(output, 1, 1);
    ASSERT_OK(vxReleaseContext(&context));
}
END_TEST

START_TEST(a_small_frame_takes_few_calls)
{
    vx_context context = vxCreateContext();
    vx_image input = noise_image(context, 450, 375, 1), output = noise_image(context, 450, 375, 2);
    vx_graph graph = blur_graph("cuda", input, output);
    ASSERT_OK(vxVerifyGraph(graph));
    ASSERT_OK(vxProcessGraph(graph));
    assert_image(output, 1, 1);
    struct standin_counters used = counters();
    ck_assert_uint_eq(used.uploads, 1);
    ck_assert_uint_eq(used.launches, 1);
    ck_assert_uint_eq(used.downloads, 1);
    ck_assert_uint_eq(used.strided_copies, 0);
    ck_assert_uint_le(used.waits, 3);
    ASSERT_OK(vxReleaseContext(&context));
}
END_TEST

/* The second time, pinning fails, and the staging takes over. */
START_TEST(a_large_image_moves_in_one_piece)
{
    setenv("STANDIN_FAIL_PIN", _i ? "1" : "0", 1);
    vx_context context = vxCreateContext();
    vx_image input = noise_image(context, 1237, 911, 1),
             output = noise_image(context, 1237, 911, 2);
    vx_graph graph = blur_graph("cuda", input, output);
    for (uint32_t frame = 1; frame <= 2; frame++) {
        write_noise(input, frame);
        ASSERT_OK(vxProcessGraph(graph));
        assert_image(output, frame, 1);
        ck_assert_int_eq(counters().uploads == frame && counters().downloads == frame, _i == 0);
    }
    ASSERT_OK(vxReleaseContext(&context));
    ck_assert_uint_eq(counters().pinned_bytes, 0);
}
END_TEST

START_TEST(work_waits_and_new_memory_is_garbage)
{
    struct vxl_queue *first = open_gpu(), *second = open_gpu();
    uint32_t value = 7, found = 0;
    void *memory = allocate(first, sizeof value);
    upload(first, memory, &value, sizeof value);
    download(second, memory, &found, sizeof found);
    ck_assert_uint_eq(found, 0xA5A5A5A5);
    ASSERT_OK(target->backend->wait(first));
    download(second, memory, &found, sizeof found);
    ck_assert_uint_eq(found, 7);
    target->backend->release(first->device, memory);
    close_gpu(first);
    close_gpu(second);
}
END_TEST

START_TEST(a_missing_barrier_shows)
{
    static const char text[] = "KERNEL(64, 1) test(GLOBAL int *out)\n"
                               "{\n"
                               "    SHARED int tile[64];\n"
                               "    tile[thread_x()] = 1;\n"
                               "    fetch_add(out + group_x(), tile[63 - thread_x()] == 1);\n"
                               "}\n";
    struct vxl_queue *queue = open_gpu();
    int seen[2] = {};
    run_kernel(queue, text, seen, sizeof seen, 2, 64);
    ck_assert(seen[0] == 32 && seen[1] == 32);
    close_gpu(queue);
}
END_TEST

/* What the host's compiler accepts, but the real NVRTC does not, or not without spilling. */
static const char *const rejected[][2] = {
    {"KERNEL(1, 1) test(int *p) {\n#ifdef __CUDA_ARCH__\nasm(\"typo;\");\n#endif\n}", "typo"},
    {"KERNEL(1024, 1) test(volatile int *p) {\n"
     "    int held[80];\n"
     "    UNROLL for (int i = 0; i < 80; i++) held[i] = p[i + thread_x()];\n"
     "    UNROLL for (int i = 0; i < 80; i++) p[i + thread_x()] = held[79 - i];\n"
     "}",
     "registers spill"},
};

START_TEST(the_real_nvrtc_has_a_say)
{
    struct vxl_queue *queue = open_gpu();
    struct vxl_program *program;
    ASSERT_FAILS(vxl_program_get(queue->device, rejected[_i][0], &program), VX_FAILURE,
                 rejected[_i][1]);
    close_gpu(queue);
}
END_TEST

/* The test is about to die: no core file, no message, and no sanitizer's handler. */
static void expect_death(void)
{
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    ck_assert_ptr_nonnull(freopen("/dev/null", "w", stderr));
    signal(SIGSEGV, SIG_DFL);
}

__attribute__((no_sanitize("address", "thread"))) static char peek(const volatile char *at)
{
    return *at;
}

START_TEST(the_host_cannot_read_device_memory)
{
    void *memory = allocate(open_gpu(), 16);
    expect_death();
    peek(memory);
}
END_TEST

static const char *const faulty[] = {
    "KERNEL(2, 1) test(int *p) { *(int4 *)(p + thread_x()) = make_int4(1, 2, 3, 4); }",
    "KERNEL(2, 1) test(int *p) { int2 pair = *(int2 *)(p + thread_x()); p[4] = pair.y; }",
    "KERNEL(2, 1) test(int *p) { p[7 + thread_x()] = 1; }",
    "KERNEL(2, 1) test(int *p) { if (thread_x()) sync_threads(); else __syncwarp(); }",
    "KERNEL(1, 1) test(int *p) {}",
};

START_TEST(a_faulty_kernel_aborts)
{
    struct vxl_queue *queue = open_gpu();
    int data[8] = {};
    expect_death();
    run_kernel(queue, faulty[_i], data, sizeof data, 1, 2);
}
END_TEST

START_TEST(a_call_without_a_context_aborts)
{
    open_gpu();
    expect_death();
    vxl_cu.cuMemAlloc(&(CUdeviceptr){}, 16);
}
END_TEST

void add_standin_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_compiler_is_chosen_for_the_driver_and_the_device, 0,
                        VXL_COUNT(machines));
    tcase_add_test(tests, opening_a_device_does_not_load_nvrtc);
    tcase_add_test(tests, several_devices_stay_apart);
    tcase_add_test(tests, a_graph_runs_once_the_fault_is_gone);
    tcase_add_test(tests, a_small_frame_takes_few_calls);
    tcase_add_loop_test(tests, a_large_image_moves_in_one_piece, 0, 2);
    tcase_add_test(tests, work_waits_and_new_memory_is_garbage);
    tcase_add_test(tests, a_missing_barrier_shows);
    if (HAVE_REAL_NVRTC)
        tcase_add_loop_test(tests, the_real_nvrtc_has_a_say, 0, VXL_COUNT(rejected));
    else
        fputs("SKIPPED: the_real_nvrtc_has_a_say, since NVRTC is not installed\n", stderr);
    tcase_add_test_raise_signal(tests, the_host_cannot_read_device_memory, SIGSEGV);
    tcase_add_loop_test_raise_signal(tests, a_faulty_kernel_aborts, SIGABRT, 0, VXL_COUNT(faulty));
    tcase_add_test_raise_signal(tests, a_call_without_a_context_aborts, SIGABRT);
}

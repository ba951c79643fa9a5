/* Images over the application's device memory, on the application's stream or queue. */
#include <stdlib.h>

#include "conformance/backends/harness.h"

/* An odd pitch, and not a byte after the last row. */
enum {
    WIDTH = 131,
    HEIGHT = 23,
    PITCH = 137,
    AREA = WIDTH * HEIGHT,
    SIZE = (HEIGHT - 1) * PITCH + WIDTH,
    PADDING_SEED = 99,
};

static vx_context context;
static struct application application;
static void *memory[3];

static void start(void)
{
    context = vxCreateContext();
    target->start_application(&application, context);
    uint8_t *padding = noise(SIZE, PADDING_SEED);
    for (size_t i = 0; i < VXL_COUNT(memory); i++) {
        memory[i] = allocate(application.queue, SIZE);
        upload(application.queue, memory[i], padding, SIZE);
    }
    free(padding);
}

/* The application's memory and queue outlive the context. */
static void stop(void)
{
    ASSERT_OK(vxReleaseContext(&context));
    for (size_t i = 0; i < VXL_COUNT(memory); i++) {
        ASSERT_OK(target->backend->zero(application.queue, memory[i], 0, 4));
        target->backend->release(application.device, memory[i]);
    }
    close_gpu(application.queue);
}

static vx_image import(void *handle, vx_uint32 height)
{
    const vx_imagepatch_addressing_t layout = {WIDTH, height, 1, PITCH};
    return vxCreateImageFromHandle(context, VX_DF_IMAGE_U8, &layout, &handle, target->memory_type);
}

/* Queues the copy and does not wait for it. */
static void produce(void *handle, uint32_t seed)
{
    struct vxl_transfer rows = {noise(AREA, seed), WIDTH, handle, 0, PITCH, WIDTH, HEIGHT};
    ASSERT_OK(target->backend->upload(application.queue, &rows));
    free(rows.host);
}

static void assert_memory(void *handle, uint32_t seed, int times)
{
    uint8_t found[SIZE], pixels[AREA], *padding = noise(SIZE, PADDING_SEED);
    download(application.queue, handle, found, SIZE);
    for (int y = 0; y < HEIGHT; y++) {
        memcpy(pixels + y * WIDTH, found + y * PITCH, WIDTH);
        memcpy(found + y * PITCH, padding + y * PITCH, WIDTH);
    }
    assert_blurred(pixels, WIDTH, HEIGHT, seed, times);
    ck_assert_mem_eq(found, padding, SIZE);
    free(padding);
}

START_TEST(a_graph_joins_the_applications_work)
{
    start();
    vx_image input = import(memory[0], HEIGHT), output = import(memory[1], HEIGHT);
    vx_graph graph = blur_graph(target->name, input, output);
    target->use_stream(&application, graph);
    ASSERT_OK(vxVerifyGraph(graph));
    for (uint32_t seed = 1; seed <= 3; seed++) {
        produce(memory[0], seed);
        struct standin_counters before = counters();
        ASSERT_OK(vxlEnqueueGraph(graph));
        struct standin_counters after = counters();
        ck_assert_uint_eq(after.uploads + after.downloads, before.uploads + before.downloads);
        ck_assert_uint_eq(after.waits, before.waits);
        assert_memory(memory[1], seed, 1);
    }

    produce(memory[2], 4);
    void *previous = nullptr;
    ASSERT_OK(vxSwapImageHandle(input, &memory[2], &previous, 1));
    ck_assert_ptr_eq(previous, memory[0]);
    ASSERT_OK(vxlEnqueueGraph(graph));
    assert_image(output, 4, 1); /* a copy to the host waits by itself */
    stop();
}
END_TEST

START_TEST(the_host_and_the_cpu_reach_device_memory)
{
    start();
    vx_image input = import(memory[0], HEIGHT), output = import(memory[1], HEIGHT);
    vx_graph graph = blur_graph("cpu", input, output);
    for (uint32_t seed = 1; seed <= 2; seed++) {
        produce(memory[0], seed);
        ASSERT_OK(target->backend->wait(application.queue));
        ASSERT_OK(vxProcessGraph(graph));
        assert_memory(memory[1], seed, 1);
    }
    write_noise(output, 3);
    assert_memory(memory[1], 3, 0);
    stop();
}
END_TEST

START_TEST(a_cpu_node_waits_for_the_applications_stream)
{
    start();
    vx_graph graph = blur_graph("cpu", import(memory[0], HEIGHT), import(memory[1], HEIGHT));
    target->use_stream(&application, graph);
    ASSERT_OK(vxVerifyGraph(graph));
    produce(memory[0], 1);
    ASSERT_OK(vxlEnqueueGraph(graph));
    assert_memory(memory[1], 1, 1);
    stop();
}
END_TEST

START_TEST(too_little_memory_is_refused)
{
    start();
    ASSERT_FAILS(vxGetStatus((vx_reference)import(memory[0], HEIGHT + 1)),
                 VX_ERROR_INVALID_PARAMETERS, "3282 bytes");
    stop();
}
END_TEST

void add_zero_copy_tests(TCase *tests)
{
    tcase_add_test(tests, a_graph_joins_the_applications_work);
    tcase_add_test(tests, the_host_and_the_cpu_reach_device_memory);
    tcase_add_test(tests, a_cpu_node_waits_for_the_applications_stream);
    tcase_add_test(tests, too_little_memory_is_refused);
}

/* Graphs on a device, through the public API: where the data is, and what an error leaves behind.
 */
#include <malloc.h>
#include <pthread.h>
#include <stdlib.h>

#include "conformance/backends/harness.h"

enum {
    WIDTH = 150,
    HEIGHT = 37,
    AREA = WIDTH * HEIGHT,
};

START_TEST(a_device_always_reads_the_current_pixels)
{
    vx_context context = vxCreateContext();
    vx_image source = noise_image(context, WIDTH, HEIGHT, 1);
    vx_image x = noise_image(context, WIDTH, HEIGHT, 2), y = noise_image(context, WIDTH, HEIGHT, 3);
    vx_graph writer = blur_graph("cpu", source, x), reader = vxCreateGraph(context);
    vx_node node = add_blur(reader, target->name, x, y);
    for (uint32_t seed = 4; seed < 6; seed++) {
        ASSERT_OK(vxProcessGraph(reader));
        write_noise(source, seed);
        ASSERT_OK(vxProcessGraph(writer));
        ASSERT_OK(vxProcessGraph(reader));
        assert_image(y, seed, 2);
        write_noise(x, seed + 10);
        ASSERT_OK(vxProcessGraph(reader));
        assert_image(y, seed + 10, 1);
    }

    /* Rebound to the application's memory, which is then changed in place and swapped. */
    void *first = noise(AREA, 20), *second = noise(AREA, 21), *third = noise(AREA, 22);
    const vx_imagepatch_addressing_t layout = {WIDTH, HEIGHT, 1, WIDTH};
    vx_image imported =
        vxCreateImageFromHandle(context, VX_DF_IMAGE_U8, &layout, &first, VX_MEMORY_TYPE_HOST);
    ASSERT_OK(vxSetParameterByIndex(node, 0, (vx_reference)imported));
    ASSERT_OK(vxProcessGraph(reader));
    assert_image(y, 20, 1);
    memcpy(first, second, AREA);
    ASSERT_OK(vxProcessGraph(reader));
    assert_image(y, 21, 1);
    ASSERT_OK(vxSwapImageHandle(imported, &third, nullptr, 1));
    ASSERT_OK(vxProcessGraph(reader));
    assert_image(y, 22, 1);

    /* The other way: the CPU reads what the device wrote. */
    ASSERT_OK(vxSetParameterByIndex(node, 1, (vx_reference)source));
    ASSERT_OK(vxlEnqueueGraph(reader));
    ASSERT_OK(vxProcessGraph(writer));
    assert_image(x, 22, 2);
    ASSERT_OK(vxReleaseContext(&context));
    free(first);
    free(second);
    free(third);
}
END_TEST

START_TEST(writing_a_region_keeps_the_rest)
{
    vx_context context = vxCreateContext();
    vx_image parent = noise_image(context, WIDTH, HEIGHT, 1);
    vx_image region = vxCreateImageFromROI(parent, &(vx_rectangle_t){3, 5, 22, 12});
    ASSERT_OK(vxProcessGraph(blur_graph(target->name, noise_image(context, 19, 7, 2), region)));
    assert_image(region, 2, 1);
    uint8_t *found = read_pixels(parent), *before = noise(AREA, 1);
    for (int y = 5; y < 12; y++)
        memcpy(found + y * WIDTH + 3, before + y * WIDTH + 3, 19);
    ck_assert_mem_eq(found, before, AREA);
    free(found);
    free(before);
    ASSERT_OK(vxReleaseContext(&context));
}
END_TEST

/* Blurs input once for each of the targets, through virtual images. */
static vx_graph chain_graph(vx_image input, vx_image output, const char *const *targets, int count)
{
    vx_graph graph = vxCreateGraph(vxGetContext((vx_reference)input));
    vx_image from = input;
    for (int i = 0; i < count; i++) {
        vx_image to = i == count - 1 ? output : vxCreateVirtualImage(graph, 0, 0, VX_DF_IMAGE_U8);
        vx_node node = add_blur(graph, targets[i], from, to);
        ASSERT_OK(vxReleaseNode(&node));
        if (from != input)
            ASSERT_OK(vxReleaseImage(&from));
        from = to;
    }
    return graph;
}

/* Asserts what has crossed since the last call. Only the stand-in can tell. */
static void assert_moved(size_t uploads, size_t downloads)
{
    static struct standin_counters before;
    struct standin_counters now = counters();
    if (on_standin()) {
        ck_assert_uint_eq(now.uploads - before.uploads, uploads);
        ck_assert_uint_eq(now.downloads - before.downloads, downloads);
    }
    before = now;
}

START_TEST(a_mixed_graph_moves_only_what_it_needs)
{
    vx_context context = vxCreateContext();
    vx_image input = noise_image(context, WIDTH, HEIGHT, 1);
    vx_image output = noise_image(context, WIDTH, HEIGHT, 2);
    const char *const targets[] = {target->name, "cpu", "cpu", target->name};
    vx_graph graph = chain_graph(input, output, targets, VXL_COUNT(targets));
    ASSERT_OK(vxVerifyGraph(graph));
    const char *plan;
    ASSERT_OK(vxQueryGraph(graph, VXL_GRAPH_PLAN, &plan, sizeof plan));
    int transfers = 0;
    for (const char *at = plan; (at = strstr(at, "transfer:")); at++)
        transfers++;
    ck_assert_msg(transfers == 4, "%s", plan);
    assert_moved(0, 0);

    ASSERT_OK(vxProcessGraph(graph));
    assert_moved(2, 1);
    size_t allocations = counters().allocation_calls;
    ASSERT_OK(vxProcessGraph(graph));
    assert_moved(1, 1);
    ck_assert_uint_eq(counters().allocation_calls, allocations);
    assert_image(output, 1, 4);
    assert_image(output, 1, 4);
    assert_image(input, 1, 0);
    assert_moved(0, 1);

    /* The output is still on the device for the next graph. */
    ASSERT_OK(vxProcessGraph(blur_graph(target->name, output, input)));
    assert_moved(0, 0);
    assert_image(input, 1, 5);
    ASSERT_OK(vxReleaseContext(&context));
}
END_TEST

static uint8_t *resize_and_filter(vx_context context, const char *name, vx_enum interpolation)
{
    ASSERT_OK(vxlSetDefaultTarget(context, name));
    vx_graph graph = vxCreateGraph(context);
    vx_image resized = vxCreateVirtualImage(graph, WIDTH, HEIGHT, VX_DF_IMAGE_U8);
    vx_image output = noise_image(context, WIDTH, HEIGHT, 2);
    vx_matrix kernel = vxCreateMatrix(context, VX_TYPE_FLOAT32, 3, 3);
    float weights[] = {0, -0.3f, 0, -0.3f, 2.2f, -0.3f, 0, -0.3f, 0};
    ASSERT_OK(vxCopyMatrix(kernel, weights, VX_WRITE_ONLY, VX_MEMORY_TYPE_HOST));
    vxlResizeNode(graph, noise_image(context, 400, 90, 1), interpolation, VXL_ANTIALIAS_ON,
                  resized);
    const vx_border_t border = {VX_BORDER_REPLICATE};
    ASSERT_OK(vxSetNodeAttribute(vxlFilter2DNode(graph, resized, kernel, output), VX_NODE_BORDER,
                                 &border, sizeof border));
    ASSERT_OK(vxProcessGraph(graph));
    return read_pixels(output);
}

static const vx_enum interpolations[] = {VXL_INTERPOLATION_LANCZOS, VX_INTERPOLATION_BILINEAR};

/* The stand-in refuses a kernel that spills. */
START_TEST(a_resize_fused_with_a_window_keeps_to_registers)
{
    vx_context context = vxCreateContext();
    uint8_t *found = resize_and_filter(context, target->name, interpolations[_i]);
    uint8_t *expected = resize_and_filter(context, "cpu", interpolations[_i]);
    ck_assert_mem_eq(found, expected, AREA);
    free(found);
    free(expected);
    ASSERT_OK(vxReleaseContext(&context));
}
END_TEST

static size_t heap_bytes(void)
{
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

START_TEST(a_thousand_graphs_leave_memory_flat)
{
    vx_context context = vxCreateContext();
    const char *const targets[] = {target->name, "cpu", target->name};
    size_t heap = 0;
    struct standin_counters settled = {};
    for (uint32_t i = 0; i < 1000; i++) {
        vx_uint32 width = 8 + i * 7 % 100, height = 1 + i * 3 % 20;
        vx_image input = noise_image(context, width, height, i);
        vx_image output = noise_image(context, width, height, 0);
        vx_graph graph = chain_graph(input, output, targets, VXL_COUNT(targets));
        ASSERT_OK(vxProcessGraph(graph));
        assert_image(output, i, 3);
        ASSERT_OK(vxReleaseGraph(&graph));
        ASSERT_OK(vxReleaseImage(&input));
        ASSERT_OK(vxReleaseImage(&output));
        if (i == 199) {
            heap = heap_bytes();
            settled = counters();
        }
    }
    /* A driver's own pools may grow a little. One image lost in each round would be 1 MB. */
    ck_assert_uint_le(heap_bytes(), heap + (256 << 10));
    struct standin_counters now = counters();
    ck_assert_uint_eq(now.allocations, 0);
    ck_assert_uint_eq(now.pinned_bytes, settled.pinned_bytes);
    ck_assert_uint_eq(now.streams, settled.streams);
    ck_assert_uint_eq(now.module_loads, settled.module_loads);
    ASSERT_OK(vxReleaseContext(&context));
}
END_TEST

struct worker {
    vx_image input;
    uint8_t level;
    pthread_t thread;
};

/* Both workers get the same program, and give it different arguments. */
static void *threshold_repeatedly(void *argument)
{
    const struct worker *worker = argument;
    vx_context context = vxGetContext((vx_reference)worker->input);
    vx_threshold level = vxCreateThresholdForImage(context, VX_THRESHOLD_TYPE_BINARY,
                                                   VX_DF_IMAGE_U8, VX_DF_IMAGE_U8);
    ASSERT_OK(vxCopyThresholdValue(level, &(vx_pixel_value_t){.U8 = worker->level}, VX_WRITE_ONLY,
                                   VX_MEMORY_TYPE_HOST));
    vx_image output = noise_image(context, WIDTH, HEIGHT, 0);
    vx_graph graph = vxCreateGraph(context);
    ASSERT_OK(vxSetNodeTarget(vxThresholdNode(graph, worker->input, level, output),
                              VX_TARGET_STRING, target->name));
    uint8_t *expected = noise(AREA, 1);
    for (int i = 0; i < AREA; i++)
        expected[i] = expected[i] > worker->level ? 255 : 0;
    for (uint32_t run = 0; run < 100; run++) {
        write_noise(output, run);
        ASSERT_OK(vxProcessGraph(graph));
        uint8_t *found = read_pixels(output);
        ck_assert(memcmp(found, expected, AREA) == 0);
        free(found);
    }
    free(expected);
    return nullptr;
}

START_TEST(graphs_in_two_threads_do_not_meet)
{
    vx_context context = vxCreateContext();
    vx_image input = noise_image(context, WIDTH, HEIGHT, 1);
    struct worker workers[] = {{input, 50}, {input, 200}};
    for (size_t i = 0; i < VXL_COUNT(workers); i++)
        ck_assert(pthread_create(&workers[i].thread, nullptr, threshold_repeatedly, &workers[i]) ==
                  0);
    for (size_t i = 0; i < VXL_COUNT(workers); i++)
        pthread_join(workers[i].thread, nullptr);
    ASSERT_OK(vxReleaseContext(&context));
}
END_TEST

START_TEST(auto_touches_no_output_at_verification)
{
    vx_context context = vxCreateContext();
    vx_image input = noise_image(context, WIDTH, HEIGHT, 1);
    vx_image middle = noise_image(context, WIDTH, HEIGHT, 2);
    void *pixels = noise(AREA, 3);
    const vx_imagepatch_addressing_t layout = {WIDTH, HEIGHT, 1, WIDTH};
    vx_image output =
        vxCreateImageFromHandle(context, VX_DF_IMAGE_U8, &layout, &pixels, VX_MEMORY_TYPE_HOST);
    vx_graph graph = blur_graph("auto", input, middle);
    add_blur(graph, "auto", middle, output);
    ASSERT_OK(vxVerifyGraph(graph));
    const char *plan;
    ASSERT_OK(vxQueryGraph(graph, VXL_GRAPH_PLAN, &plan, sizeof plan));
    ck_assert_msg(strstr(plan, target->name), "%s was not timed:\n%s", target->name, plan);
    assert_image(input, 1, 0);
    assert_image(middle, 2, 0);
    assert_blurred(pixels, WIDTH, HEIGHT, 3, 0);
    ASSERT_OK(vxProcessGraph(graph));
    assert_blurred(pixels, WIDTH, HEIGHT, 1, 2);
    ASSERT_OK(vxReleaseContext(&context));
    free(pixels);
}
END_TEST

START_TEST(auto_times_a_graph_whose_input_is_swapped_out)
{
    vx_context context = vxCreateContext();
    void *pixels = noise(AREA, 1);
    const vx_imagepatch_addressing_t layout = {WIDTH, HEIGHT, 1, WIDTH};
    vx_image input =
        vxCreateImageFromHandle(context, VX_DF_IMAGE_U8, &layout, &pixels, VX_MEMORY_TYPE_HOST);
    vx_image output = noise_image(context, WIDTH, HEIGHT, 2);
    vx_graph graph = blur_graph("auto", input, output);
    ASSERT_OK(vxSwapImageHandle(input, nullptr, nullptr, 1));
    ASSERT_OK(vxVerifyGraph(graph));
    const char *plan;
    ASSERT_OK(vxQueryGraph(graph, VXL_GRAPH_PLAN, &plan, sizeof plan));
    ck_assert_msg(strstr(plan, target->name), "%s was not timed:\n%s", target->name, plan);
    ASSERT_OK(vxSwapImageHandle(input, &pixels, nullptr, 1));
    ASSERT_OK(vxProcessGraph(graph));
    assert_image(output, 1, 1);
    ASSERT_OK(vxReleaseContext(&context));
    free(pixels);
}
END_TEST

START_TEST(the_context_outlives_each_error)
{
    vx_context context = vxCreateContext();
    ASSERT_FAILS(vxlSelectDevice(context, target->name, "abacus"), VX_ERROR_NOT_SUPPORTED,
                 "abacus");
    vx_image input = noise_image(context, WIDTH, HEIGHT, 1);
    vx_image output = noise_image(context, WIDTH, HEIGHT, 2);
    vx_graph graph = blur_graph(target->name, input, output);

    setenv("VXLITE_CACHE_MB", "much", 1);
    ASSERT_FAILS(vxVerifyGraph(graph), VX_ERROR_INVALID_VALUE, "VXLITE_CACHE_MB");
    unsetenv("VXLITE_CACHE_MB");

    vx_graph greedy = vxCreateGraph(context);
    vx_image vast = vxCreateVirtualImage(greedy, 1 << 20, 1 << 19, VX_DF_IMAGE_U8);
    vx_matrix matrix = vxCreateMatrix(context, VX_TYPE_FLOAT32, 2, 3);
    vxWarpAffineNode(greedy, input, matrix, VX_INTERPOLATION_NEAREST_NEIGHBOR, vast);
    vxWarpAffineNode(greedy, vast, matrix, VX_INTERPOLATION_NEAREST_NEIGHBOR, output);
    ASSERT_OK(vxlSetDefaultTarget(context, target->name));
    ASSERT_FAILS(vxProcessGraph(greedy), VX_ERROR_NO_MEMORY, "549755813888 bytes");
    assert_image(output, 2, 0);

    ASSERT_OK(vxProcessGraph(graph));
    assert_image(output, 1, 1);
    ASSERT_OK(vxReleaseContext(&context));
}
END_TEST

void add_graph_tests(TCase *tests)
{
    tcase_add_test(tests, a_device_always_reads_the_current_pixels);
    tcase_add_test(tests, writing_a_region_keeps_the_rest);
    tcase_add_test(tests, a_mixed_graph_moves_only_what_it_needs);
    tcase_add_loop_test(tests, a_resize_fused_with_a_window_keeps_to_registers, 0,
                        VXL_COUNT(interpolations));
    tcase_add_test(tests, a_thousand_graphs_leave_memory_flat);
    tcase_add_test(tests, graphs_in_two_threads_do_not_meet);
    tcase_add_test(tests, auto_touches_no_output_at_verification);
    tcase_add_test(tests, auto_times_a_graph_whose_input_is_swapped_out);
    tcase_add_test(tests, the_context_outlives_each_error);
}

/* Many frames and many graphs hold memory, threads and descriptors flat. */
#include <malloc.h>
#include <time.h>

#include <VX/vx_khr_pipelining.h>

#include "conformance/graph/graph.h"
#include "conformance/process.h"
#include "conformance/switch.h"

enum {
    SIDE = 12,
    /* The quarantine varies by less. A leak in each round would be more. */
    HEAP_SLACK = 32768
};

struct usage {
    long long heap, mapped, threads, descriptors;
};

static struct usage usage_now(void)
{
    const struct mallinfo2 heap = mallinfo2();
    return (struct usage){(long long)(heap.uordblks + heap.hblkhd), status_number("VmData:"),
                          status_number("Threads:"), (long long)count_descriptors()};
}

static void soak(void (*round)(int number), int warming, int quick, int full)
{
    int count = is_on("VXLITE_TEST_FULL") ? full : quick;
    for (int i = 0; i < warming; i++)
        round(i);
    const struct usage before = usage_now();
    for (int i = 0; i < count; i++)
        round(warming + i);
    const struct usage after = usage_now();
    ck_assert_int_lt(after.heap - before.heap, HEAP_SLACK);
    ck_assert_int_lt(after.mapped - before.mapped, 1024);
    /* A thread that was joined may still be listed for a moment. */
    for (int looks = 0; looks < 1000 && status_number("Threads:") > before.threads; looks++)
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, nullptr);
    ck_assert_int_le(status_number("Threads:"), before.threads);
    ck_assert_int_eq(after.descriptors, before.descriptors);
}

static uint8_t buffers[2][SIDE][SIDE];
static vx_image camera, outputs[2];
static vx_node last_node;

/* With a swapped handle, a delay, a new parameter, a map and a vxu call. */
static void run_frame(int number)
{
    const vx_rectangle_t all = {0, 0, SIDE, SIDE};
    vx_image output = outputs[number % 2];
    memset(buffers[number % 2], number % 2 * 200 + number % 7, sizeof buffers[0]);
    REQUIRE(vxSwapImageHandle(camera, (void *[]){buffers[number % 2]}, nullptr, 1));
    REQUIRE(vxSetParameterByIndex(last_node, 2, (vx_reference)output));
    REQUIRE(vxProcessGraph(graph));
    REQUIRE(vxuNot(context, output, outputs[1 - number % 2]));
    vx_map_id id;
    void *pixels;
    REQUIRE(vxMapImagePatch(output, &all, 0, &id, &(vx_imagepatch_addressing_t){}, &pixels,
                            VX_READ_ONLY, VX_MEMORY_TYPE_HOST, 0));
    int expected = abs(buffers[0][0][0] - buffers[1][0][0]);
    if (*(uint8_t *)pixels != expected)
        fail_case("frame %d: expected %d, got %d", number, expected, *(uint8_t *)pixels);
    REQUIRE(vxUnmapImagePatch(output, id));
}

START_TEST(frames)
{
    camera =
        vxCreateImageFromHandle(context, U8, &(vx_imagepatch_addressing_t){SIDE, SIDE, 1, SIDE},
                                (void *[]){buffers}, VX_MEMORY_TYPE_HOST);
    vx_delay delay = vxCreateDelay(context, (vx_reference)camera, 2);
    vx_image now = (vx_image)vxGetReferenceFromDelay(delay, 0);
    for (int i = 0; i < 2; i++)
        outputs[i] = image_of(SIDE, SIDE, U8);
    vxBox3x3Node(graph, camera, now);
    last_node = vxAbsDiffNode(graph, now, (vx_image)vxGetReferenceFromDelay(delay, -1), outputs[0]);
    ASSERT_OK(vxRegisterAutoAging(graph, delay));
    ASSERT_OK(vxDirective((vx_reference)context, VX_DIRECTIVE_ENABLE_PERFORMANCE));
    soak(run_frame, 100, 50000, 1000000);
}
END_TEST

/* And enqueues two frames, each of which has an event. */
static void add_queues(vx_graph to, vx_reference refs[2][2])
{
    const vx_graph_parameter_queue_params_t lists[] = {{0, 2, refs[0]}, {1, 2, refs[1]}};
    add_edges(to, (vx_image)refs[0][0], 60, (vx_image)refs[1][0]);
    REQUIRE(vxSetGraphScheduleConfig(to, VX_GRAPH_SCHEDULE_MODE_QUEUE_AUTO, 2, lists));
    REQUIRE(vxRegisterGraphEvent((vx_reference)to, VX_EVENT_GRAPH_COMPLETED, 0, 0));
    for (vx_uint32 i = 0; i < 2; i++)
        REQUIRE(vxGraphParameterEnqueueReadyRef(to, i, refs[i], 2));
}

static void pass_frame(int)
{
    REQUIRE(vxWaitGraphEvent(graph, &(vx_event_t){}, vx_false_e));
    for (vx_uint32 i = 0; i < 2; i++) {
        vx_reference ref = nullptr;
        REQUIRE(vxGraphParameterDequeueDoneRef(graph, i, &ref, 1, &(vx_uint32){0}));
        REQUIRE(vxGraphParameterEnqueueReadyRef(graph, i, &ref, 1));
    }
}

START_TEST(pipelined_frames)
{
    vx_reference refs[2][2];
    for (int i = 0; i < 4; i++)
        refs[i / 2][i % 2] = (vx_reference)noise_of(SIDE, SIDE, U8, i);
    add_queues(graph, refs);
    soak(pass_frame, 100, 5000, 1000000);
}
END_TEST

/* At varying sizes, run in each way, and with a call that fails. */
static void cycle_graph(int number)
{
    vx_graph own = vxCreateGraph(context);
    vx_reference refs[2][2];
    for (int i = 0; i < 4; i++)
        refs[i / 2][i % 2] = (vx_reference)image_of(8 + number % 40, 8 + number % 5, U8);
    vx_array corners = add_harris(own, (vx_image)refs[0][0], 3);
    if (number % 4 == 0)
        add_queues(own, refs);
    else
        REQUIRE(number % 2 ? vxProcessGraph(own) : vxScheduleGraph(own));
    if (vxuBox3x3(context, (vx_image)refs[0][0], outputs[0]) != VX_ERROR_INVALID_DIMENSION)
        fail_case("an output of another size was not refused");
    REQUIRE(vxReleaseGraph(&own) | vxReleaseArray(&corners));
    for (int i = 0; i < 4; i++)
        REQUIRE(vxReleaseReference(&refs[i / 2][i % 2]));
}

START_TEST(graphs)
{
    outputs[0] = image_of(1, 1, U8);
    soak(cycle_graph, 200, 1600, 10000);
}
END_TEST

/* Each with the threads of its pool and of a scheduled run. */
static void cycle_context(int)
{
    context = require_object(vxCreateContext());
    set_threads(2);
    vx_graph own = vxCreateGraph(context);
    vxMedian3x3Node(own, image_of(512, 256, U8), image_of(512, 256, U8));
    REQUIRE(vxScheduleGraph(own));
    REQUIRE(vxReleaseContext(&context));
}

START_TEST(contexts)
{
    soak(cycle_context, 50, 200, 10000);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("soak");
    TCase *tests = add_cpu_case(suite, "frames");
    tcase_add_test(tests, frames);
    tcase_add_test(tests, pipelined_frames);
    tests = add_cpu_case(suite, "cycles");
    tcase_add_test(tests, graphs);
    tcase_add_test(tests, contexts);
    return suite;
}

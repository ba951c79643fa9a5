/* A steady-state run allocates nothing. This program's malloc and its kin stand in for the C
 * library's, so they also see what qsort or stdio allocate on the library's behalf. */
#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>

#include <VX/vx_khr_pipelining.h>

#include "conformance/graph/graph.h"

#ifdef __GLIBC__
#define INTERPOSED __attribute__((visibility("default")))

void *__libc_malloc(size_t size);
void *__libc_calloc(size_t nmemb, size_t size);
void *__libc_realloc(void *ptr, size_t size);
void *__libc_memalign(size_t alignment, size_t size);

static atomic_long allocations;

INTERPOSED void *malloc(size_t size)
{
    allocations++;
    return __libc_malloc(size);
}

INTERPOSED void *calloc(size_t nmemb, size_t size)
{
    allocations++;
    return __libc_calloc(nmemb, size);
}

INTERPOSED void *realloc(void *ptr, size_t size)
{
    allocations++;
    return __libc_realloc(ptr, size);
}

INTERPOSED void *aligned_alloc(size_t alignment, size_t size)
{
    allocations++;
    return __libc_memalign(alignment, size);
}

INTERPOSED int posix_memalign(void **memptr, size_t alignment, size_t size)
{
    *memptr = aligned_alloc(alignment, size);
    return *memptr ? 0 : ENOMEM;
}

START_TEST(the_librarys_allocations_are_seen)
{
    long before = allocations;
    image_of(8, 8, U8);
    ck_assert_int_gt(allocations, before);
}
END_TEST

static vx_status run_twice(vx_graph tried, const struct call *, const vx_reference *)
{
    REQUIRE(vxProcessGraph(tried));
    long before = allocations;
    vx_status status = vxProcessGraph(tried);
    if (allocations != before)
        fail_case("a second run allocated %ld times", allocations - before);
    return status;
}

/* The index past the last op stands for random graphs. */
START_TEST(a_second_run_allocates_nothing)
{
    if (_i == count_ops() || is_chosen(vxlGetOp(_i)))
        run_sample(&campaign, vxlGetOp(_i),
                   (struct variant){{"cpu"}, 4, vx_true_e, .run = run_twice});
}
END_TEST

START_TEST(more_corners_than_before_need_no_more_memory)
{
    vx_image input = image_of(640, 480, U8);
    struct value noise = contents_of(noise_of(640, 480, U8, 1));
    add_harris(graph, input, 2);
    ASSERT_OK(vxProcessGraph(graph));
    set_contents(input, &noise);
    long before = allocations;
    vx_status status = vxProcessGraph(graph);
    long made = allocations - before;
    ASSERT_OK(status);
    ck_assert_int_eq(made, 0);
    free_value(&noise);
}
END_TEST

/* Everything that gives a plan other objects, and runs it in the background too. */
START_TEST(new_objects_need_no_new_plan)
{
    vx_image inputs[] = {image_of(64, 48, U8), image_of(64, 48, U8)}, output = image_of(64, 48, U8);
    vx_delay delay = vxCreateDelay(context, (vx_reference)output, 3);
    vx_node node = vxBox3x3Node(graph, inputs[0], (vx_image)vxGetReferenceFromDelay(delay, 0));
    add_edges(graph, (vx_image)vxGetReferenceFromDelay(delay, -1), 9, output);
    vx_status status = vxRegisterAutoAging(graph, delay);
    long before = 0;
    for (int frame = 0; frame < 5; frame++) {
        before = frame == 1 ? allocations : before;
        status |= vxSetParameterByIndex(node, 0, (vx_reference)inputs[frame % 2]);
        status |= vxProcessGraph(graph);
        status |= vxScheduleGraph(graph);
        status |= vxWaitGraph(graph);
        status |= vxuBox3x3(context, inputs[frame % 2], output);
    }
    long made = allocations - before;
    ASSERT_OK(status);
    ck_assert_int_eq(made, 0);
}
END_TEST

/* With events, a real intermediate and a delay, and two frames in flight. */
START_TEST(a_pipelines_frames_allocate_nothing)
{
    vx_reference refs[2][2];
    for (int i = 0; i < 4; i++)
        refs[i / 2][i % 2] = (vx_reference)image_of(64, 48, U8);
    vx_delay delay = vxCreateDelay(context, refs[0][0], 2);
    vx_image middle = image_of(64, 48, U8), now = (vx_image)vxGetReferenceFromDelay(delay, 0);
    vxBox3x3Node(graph, (vx_image)refs[0][0], now);
    vxAbsDiffNode(graph, now, (vx_image)vxGetReferenceFromDelay(delay, -1), middle);
    add_edges(graph, middle, 9, (vx_image)refs[1][0]);
    const vx_graph_parameter_queue_params_t lists[] = {{0, 2, refs[0]}, {1, 2, refs[1]}};
    vx_status status = vxRegisterAutoAging(graph, delay);
    status |= vxSetGraphScheduleConfig(graph, VX_GRAPH_SCHEDULE_MODE_QUEUE_AUTO, 2, lists);
    status |= vxRegisterEvent((vx_reference)graph, VX_EVENT_GRAPH_COMPLETED, 0, 0);
    long before = 0;
    for (int round = 0; round < 20 && status == VX_SUCCESS; round++) {
        before = round == 1 ? allocations : before;
        vx_uint32 count = 0;
        vx_event_t event;
        for (vx_uint32 i = 0; i < 2; i++)
            status |= vxGraphParameterEnqueueReadyRef(graph, i, refs[i], 2);
        for (vx_uint32 i = 0; i < 2; i++)
            status |= vxWaitEvent(context, &event, vx_false_e);
        for (vx_uint32 i = 0; i < 2; i++)
            status |= vxGraphParameterDequeueDoneRef(graph, i, refs[i], 2, &count);
    }
    long made = allocations - before;
    ASSERT_OK(status);
    ck_assert_int_eq(made, 0);
}
END_TEST
#endif

Suite *test_suite(void)
{
    Suite *suite = suite_create("allocations");
#ifdef __GLIBC__
    TCase *tests = add_cpu_case(suite, "allocations");
    tcase_add_test(tests, the_librarys_allocations_are_seen);
    tcase_add_loop_test(tests, a_second_run_allocates_nothing, 0, count_ops() + 1);
    tcase_add_test(tests, new_objects_need_no_new_plan);
    tcase_add_test(tests, a_pipelines_frames_allocate_nothing);
    tcase_add_test(tests, more_corners_than_before_need_no_more_memory);
#else
    puts("Skipped: the count of allocations, which needs the GNU C library");
#endif
    return suite;
}

/* A forked child never waits for a thread that it does not have. */
#include <sys/wait.h>
#include <unistd.h>

#include "conformance/child.h"
#include "conformance/threads/suite.h"

static atomic_bool is_at_work, is_over;

static bool run_and_release(void)
{
    return vxScheduleGraph(graph) == VX_SUCCESS && vxWaitGraph(graph) == VX_SUCCESS &&
           vxProcessGraph(graph) == VX_SUCCESS && vxReleaseContext(&context) == VX_SUCCESS;
}

START_TEST(a_context_at_rest_goes_on)
{
    set_threads(3);
    vx_image output = image_of(LARGE_WIDTH, LARGE_HEIGHT, U8);
    vxMedian3x3Node(graph, noise_of(LARGE_WIDTH, LARGE_HEIGHT, U8, 1), output);
    for (int round = 0; round < 10; round++) {
        ASSERT_OK(vxScheduleGraph(graph));
        ASSERT_OK(vxWaitGraph(graph));
        assert_in_child(run_and_release);
    }
}
END_TEST

static vx_status VX_CALLBACK linger(vx_node, const vx_reference *, vx_uint32)
{
    is_at_work = true;
    while (!is_over)
        doze();
    return VX_SUCCESS;
}

static bool start_anew(void)
{
    return use_own_context(9);
}

static bool is_refused(void)
{
    return vxProcessGraph(graph) == VX_ERROR_INVALID_REFERENCE &&
           vxWaitGraph(graph) == VX_ERROR_INVALID_REFERENCE &&
           vxReleaseContext(&context) == VX_ERROR_INVALID_REFERENCE && start_anew();
}

START_TEST(a_context_at_work_is_refused)
{
    add_user_node(define_kernel((struct definition){linger}), flat_image(0), flat_image(0));
    ASSERT_OK(_i ? vxEnableGraphStreaming(graph, nullptr) : vxScheduleGraph(graph));
    if (_i)
        ASSERT_OK(vxStartGraphStreaming(graph));
    while (!is_at_work)
        doze();
    assert_in_child(is_refused);
    is_over = true;
    ASSERT_OK(_i ? vxStopGraphStreaming(graph) : vxWaitGraph(graph));
}
END_TEST

/* Most of its time is under the locks that all contexts share. */
static void *take_shared_locks(void *)
{
    while (!is_over) {
        vx_distribution bins = vxCreateDistribution(context, 1, 0, 1);
        vx_map_id id;
        REQUIRE(vxMapDistribution(bins, &id, &(void *){}, VX_READ_ONLY, VX_MEMORY_TYPE_HOST, 0));
        REQUIRE(vxReleaseDistribution(&bins));
        context_count(VX_CONTEXT_REFERENCES);
    }
    return nullptr;
}

START_TEST(a_new_context_works_whatever_other_threads_did)
{
    pthread_t thread;
    ck_assert_int_eq(pthread_create(&thread, nullptr, take_shared_locks, nullptr), 0);
    for (int round = 0; round < 30; round++)
        assert_in_child(start_anew);
    is_over = true;
    ck_assert_int_eq(pthread_join(thread, nullptr), 0);
}
END_TEST

void add_fork_tests(TCase *tests)
{
    tcase_add_test(tests, a_context_at_rest_goes_on);
    tcase_add_loop_test(tests, a_context_at_work_is_refused, 0, 2);
    tcase_add_test(tests, a_new_context_works_whatever_other_threads_did);
}

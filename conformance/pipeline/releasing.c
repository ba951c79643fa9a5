#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

#include "conformance/pipeline/pipeline.h"

static void release(bool whole_context)
{
    if (whole_context)
        finish();
    else
        ASSERT_OK(vxReleaseGraph(&(vx_graph){graph}));
}

static vx_status VX_CALLBACK dawdle(vx_node node, const vx_reference *params, vx_uint32 count)
{
    doze();
    return increment(node, params, count);
}

static void release_at_work(bool whole_context, bool streams)
{
    graph = vxCreateGraph(context);
    forget_calls();
    make_buffers();
    vx_image first = virtual_image(), second = flat_image(0);
    add_box(inputs[0], first);
    add_step(dawdle, first, second);
    add_user_node(increment_kernel(), second, outputs[0]);
    ASSERT_OK(streams ? vxEnableGraphStreaming(graph, nullptr) : set_queues(AUTO));
    ASSERT_OK(vxRegisterEvent(REF(graph), VX_EVENT_GRAPH_COMPLETED, 0, 0));
    for (int i = 0; i < BUFFERS && !streams; i++) {
        enqueue(0, inputs[i]);
        enqueue(1, outputs[i]);
    }
    if (streams)
        ASSERT_OK(vxStartGraphStreaming(graph));
    release(whole_context);
    ck_assert_int_gt(calls.runs, 0);
    ck_assert_int_eq(calls.runs % 2, 0);
    ck_assert_int_eq(calls.deinitialisations, 1);
    if (!whole_context)
        ck_assert_uint_eq(enqueue_count(outputs[2]), 0);
}

START_TEST(frames_in_flight_finish_before_a_release)
{
    for (int streams = 0; streams < 2; streams++) {
        if (!start_anywhere(_i))
            return;
        release_at_work(false, streams);
        release_at_work(true, streams);
    }
}
END_TEST

struct waiter {
    int kind;
    atomic_int thread_id;
    vx_status status;
};

static void *wait_in_vain(void *argument)
{
    struct waiter *waiter = argument;
    vx_event_t event;
    vx_reference ref;
    vx_uint32 count;
    vx_graph waited = graph;
    vx_context its_context = context;
    waiter->thread_id = gettid();
    waiter->status = waiter->kind == 0 ? vxGraphParameterDequeueDoneRef(waited, 0, &ref, 1, &count)
                     : waiter->kind == 1 ? vxWaitGraphEvent(waited, &event, vx_false_e)
                                         : vxWaitEvent(its_context, &event, vx_false_e);
    return nullptr;
}

static bool is_asleep(int thread_id)
{
    char path[64], state = 0;
    snprintf(path, sizeof path, "/proc/self/task/%d/stat", thread_id);
    FILE *file = fopen(path, "r");
    ck_assert_ptr_nonnull(file);
    ck_assert_int_eq(fscanf(file, "%*s %*s %c", &state), 1);
    fclose(file);
    return state == 'S';
}

START_TEST(a_release_sends_waiting_threads_away)
{
    make_buffers();
    add_box(inputs[0], outputs[0]);
    ASSERT_OK(set_queues(AUTO));
    ASSERT_OK(vxVerifyGraph(graph));
    struct waiter waiter = {_i / 2};
    pthread_t thread;
    ck_assert_int_eq(pthread_create(&thread, nullptr, wait_in_vain, &waiter), 0);
    await_count(&waiter.thread_id, 1);
    for (int naps = 0; naps < 5; doze())
        naps = is_asleep(waiter.thread_id) ? naps + 1 : 0;
    release(_i % 2 == 0);
    pthread_join(thread, nullptr);
    ck_assert_int_eq(waiter.status, VX_FAILURE);
}
END_TEST

static atomic_int releasing_thread;

/* The first call leaves a frame in the queues of a graph that is not verified. The second, from a
 * dequeue, lasts until the release waits for it. */
static vx_status VX_CALLBACK strand_a_frame(vx_node, const vx_reference *, vx_uint32)
{
    if (calls.initialisations++ == 0) {
        enqueue(0, inputs[0]);
        enqueue(1, outputs[0]);
        return VX_FAILURE;
    }
    gate = 1;
    await_count(&releasing_thread, 1);
    for (int naps = 0; naps < 5; doze())
        naps = is_asleep(releasing_thread) ? naps + 1 : 0;
    return VX_SUCCESS;
}

START_TEST(a_release_waits_for_a_dequeue_that_verifies)
{
    make_buffers();
    releasing_thread = 0;
    add_user_node(define_kernel((struct definition){increment, like_input, strand_a_frame}),
                  inputs[0], outputs[0]);
    ASSERT_OK(set_queues(AUTO));
    ck_assert_int_eq(vxVerifyGraph(graph), VX_FAILURE);
    struct waiter waiter = {};
    pthread_t thread;
    ck_assert_int_eq(pthread_create(&thread, nullptr, wait_in_vain, &waiter), 0);
    await_count(&gate, 1);
    releasing_thread = gettid();
    release(_i == 0);
    pthread_join(thread, nullptr);
    ck_assert_int_eq(waiter.status, VX_FAILURE);
    ck_assert_int_eq(calls.initialisations, 2);
}
END_TEST

void add_release_tests(TCase *anywhere, TCase *cpu)
{
    add_anywhere(anywhere, frames_in_flight_finish_before_a_release);
    tcase_add_loop_test(cpu, a_release_sends_waiting_threads_away, 0, 5);
    tcase_add_loop_test(cpu, a_release_waits_for_a_dequeue_that_verifies, 0, 2);
}

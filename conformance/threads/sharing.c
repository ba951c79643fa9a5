/* What several threads of an application may do at once. ThreadSanitizer runs these too. */
#include "conformance/threads/suite.h"

enum {
    THREADS = 4,
    ROUNDS = 12
};

static vx_image shared_input, expected_edges;
static vx_kernel shared_kernel;
static atomic_int logged;

static void run_in_threads(void *(*work)(void *number))
{
    pthread_t threads[THREADS];
    int numbers[THREADS];
    for (int i = 0; i < THREADS; i++) {
        numbers[i] = i;
        ck_assert_int_eq(pthread_create(&threads[i], nullptr, work, &numbers[i]), 0);
    }
    for (int i = 0; i < THREADS; i++)
        ck_assert_int_eq(pthread_join(threads[i], nullptr), 0);
}

static void *use_contexts(void *number)
{
    for (int round = 0; round < ROUNDS; round++)
        if (!use_own_context((vx_uint8)(*(int *)number * ROUNDS + round)))
            fail_case("round %d failed: %s", round, vxlGetLastError());
    return nullptr;
}

START_TEST(each_thread_has_contexts_of_its_own)
{
    run_in_threads(use_contexts);
}
END_TEST

static void VX_CALLBACK count_entry(vx_context, vx_reference, vx_status, const vx_char[])
{
    logged++;
}

static void *build_and_run(void *number)
{
    for (int round = 0; round < ROUNDS; round++) {
        vx_graph own = vxCreateGraph(context);
        vx_image input = roi_of(shared_input, 0, 0, LARGE_WIDTH, LARGE_HEIGHT);
        vx_image edges = image_of(LARGE_WIDTH, LARGE_HEIGHT, U8);
        vx_image unread = vxCreateVirtualImage(own, 0, 0, U8);
        vx_node node = require_object(vxCreateGenericNode(own, shared_kernel));
        REQUIRE(vxSetParameterByIndex(node, 0, REF(shared_input)));
        REQUIRE(vxSetParameterByIndex(node, 1, REF(unread)));
        add_edges(own, input, 60, edges);
        if ((round + *(int *)number) % 2)
            REQUIRE(vxScheduleGraph(own) ? VX_FAILURE : vxWaitGraph(own));
        else
            REQUIRE(vxProcessGraph(own));
        assert_same_images(expected_edges, edges);
        REQUIRE(vxuNot(context, shared_input, edges));
        if (vxuNot(context, shared_input, nullptr) == VX_SUCCESS)
            fail_case("a missing output was not refused");
        if (!vxRegisterUserStruct(context, 8) || context_count(VX_CONTEXT_REFERENCES) < 4)
            fail_case("%s", vxlGetLastError());
        REQUIRE(vxReleaseGraph(&own) | vxReleaseImage(&input) | vxReleaseImage(&edges) |
                vxReleaseImage(&unread));
    }
    return nullptr;
}

static void add_shared_edges(void)
{
    set_threads(3);
    shared_input = noise_of(LARGE_WIDTH, LARGE_HEIGHT, U8, 1);
    expected_edges = image_of(LARGE_WIDTH, LARGE_HEIGHT, U8);
    add_edges(graph, shared_input, 60, expected_edges);
}

START_TEST(graphs_share_a_context_an_input_and_a_kernel)
{
    add_shared_edges();
    ASSERT_OK(vxProcessGraph(graph));
    shared_kernel = define_kernel((struct definition){do_nothing, like_input});
    vxRegisterLogCallback(context, count_entry, vx_false_e);
    vx_uint32 references = context_count(VX_CONTEXT_REFERENCES);
    run_in_threads(build_and_run);
    ck_assert_int_eq(logged, THREADS * ROUNDS);
    ck_assert_int_eq(calls.runs, THREADS * ROUNDS);
    ck_assert_uint_eq(context_count(VX_CONTEXT_REFERENCES), references);
}
END_TEST

static void *use_one_graph(void *number)
{
    for (int round = 0; round < ROUNDS; round++) {
        vx_perf_t times;
        REQUIRE(vxRetainReference(REF(graph)));
        REQUIRE(*(int *)number % 2 ? vxProcessGraph(graph) : vxScheduleGraph(graph));
        REQUIRE(vxQueryGraph(graph, VX_GRAPH_PERFORMANCE, &times, sizeof times));
        state_of(graph);
        if (round % 4 == *(int *)number)
            REQUIRE(vxVerifyGraph(graph));
        REQUIRE(vxReleaseGraph(&(vx_graph){graph}));
    }
    return nullptr;
}

START_TEST(runs_of_one_graph_take_turns)
{
    add_shared_edges();
    ASSERT_OK(vxDirective(REF(context), VX_DIRECTIVE_ENABLE_PERFORMANCE));
    run_in_threads(use_one_graph);
    ASSERT_OK(vxWaitGraph(graph));
    vx_perf_t times;
    ASSERT_OK(vxQueryGraph(graph, VX_GRAPH_PERFORMANCE, &times, sizeof times));
    ck_assert_uint_eq(times.num, THREADS * ROUNDS);
}
END_TEST

void add_sharing_tests(TCase *tests)
{
    tcase_add_test(tests, each_thread_has_contexts_of_its_own);
    tcase_add_test(tests, graphs_share_a_context_an_input_and_a_kernel);
    tcase_add_test(tests, runs_of_one_graph_take_turns);
}

/* What the planner makes of a graph, as the application can see it. */
#include "conformance/graph/graph.h"

static vx_size host_memory(void)
{
    vx_size bytes = 0;
    ASSERT_OK(vxVerifyGraph(graph));
    ASSERT_OK(vxQueryGraph(graph, VXL_GRAPH_HOST_MEMORY, &bytes, sizeof(bytes)));
    return bytes;
}

static vx_uint32 count_references(void)
{
    vx_uint32 count = 0;
    ASSERT_OK(vxQueryContext(context, VX_CONTEXT_REFERENCES, &count, sizeof(count)));
    return count;
}

START_TEST(edges_at_4k_needs_under_a_megabyte)
{
    add_edges(graph, image_of(3840, 2160, U8), 60, image_of(3840, 2160, U8));
    set_threads(1);
    ck_assert_uint_lt(host_memory(), 1000000);
    set_threads(8);
    ck_assert_uint_lt(host_memory(), 1000000);
    assert_plan_has(1, "step ");
    assert_plan_has(5, "not stored");
    set_fusion(false);
    ck_assert_uint_gt(host_memory(), 3840 * 2160 * 5);
    assert_plan_has(5, "step ");
}
END_TEST

START_TEST(a_chain_takes_turns_in_two_images)
{
    enum {
        SIDE = 512
    };
    vx_image from = image_of(SIDE, SIDE, U8);
    for (int i = 0; i < 10; i++) {
        vx_image to = i < 9 ? virtual_image() : image_of(SIDE, SIDE, U8);
        require_object(vxGaussian3x3Node(graph, from, to));
        from = to;
    }
    set_threads(1);
    set_fusion(false);
    ck_assert_uint_ge(host_memory(), 2 * SIDE * SIDE);
    ck_assert_uint_lt(host_memory(), 5 * SIDE * SIDE / 2);
}
END_TEST

START_TEST(what_nothing_reads_is_dropped)
{
    vx_image input = image_of(640, 480, U8), gx = virtual_image(), unread = virtual_image();
    require_object(vxSobel3x3Node(graph, input, gx, image_of(640, 480, S16)));
    require_object(vxMagnitudeNode(graph, gx, gx, unread));
    require_object(vxlColorDisparityNode(graph, unread, 64, virtual_image()));
    require_object(vxHarrisCornersNode(graph, input, nullptr, nullptr, nullptr, 3, 3,
                                       vxCreateVirtualArray(graph, 0, 0), nullptr));
    set_threads(1);
    ck_assert_uint_lt(host_memory(), 640 * 480 / 10);
    assert_plan_has(1, "node ");
    assert_plan_has(1, "(s16");
    ASSERT_OK(vxProcessGraph(graph));
}
END_TEST

START_TEST(a_graph_with_no_result_runs)
{
    require_object(vxGaussian3x3Node(graph, image_of(8, 8, U8), virtual_image()));
    ASSERT_OK(vxProcessGraph(graph));
    assert_plan_has(0, "step ");
}
END_TEST

START_TEST(planning_adds_nothing_that_is_counted)
{
    vx_image input = noise_of(64, 48, U8, 1);
    vx_uint32 before = count_references(), nodes = 0;
    vx_graph own = vxCreateGraph(context);
    vx_array corners = add_harris(own, input, 3);
    vx_uint32 built = count_references();
    ASSERT_OK(vxProcessGraph(own));
    ck_assert_uint_eq(count_references(), built);
    ASSERT_OK(vxQueryGraph(own, VX_GRAPH_NUMNODES, &nodes, sizeof(nodes)));
    ck_assert_uint_eq(nodes, 1);
    ASSERT_OK(vxReleaseGraph(&own));
    ASSERT_OK(vxReleaseArray(&corners));
    ck_assert_uint_eq(count_references(), before);
}
END_TEST

START_TEST(small_images_skip_the_pool)
{
    add_edges(graph, image_of(32, 32, U8), 60, image_of(32, 32, U8));
    set_threads(8);
    ASSERT_OK(vxVerifyGraph(graph));
    assert_plan_has(1, ", 1 thread)");
}
END_TEST

void add_planner_tests(TCase *tests)
{
    tcase_add_test(tests, edges_at_4k_needs_under_a_megabyte);
    tcase_add_test(tests, a_chain_takes_turns_in_two_images);
    tcase_add_test(tests, what_nothing_reads_is_dropped);
    tcase_add_test(tests, a_graph_with_no_result_runs);
    tcase_add_test(tests, planning_adds_nothing_that_is_counted);
    tcase_add_test(tests, small_images_skip_the_pool);
}

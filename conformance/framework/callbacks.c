#include "conformance/framework/framework.h"

static vx_image watched;

static vx_action VX_CALLBACK look_at_result(vx_node node)
{
    vx_status status = VX_FAILURE;
    ASSERT_OK(vxQueryNode(node, VX_NODE_STATUS, &status, sizeof status));
    ASSERT_OK(status);
    ck_assert_int_eq(state_of(graph), VX_GRAPH_STATE_RUNNING);
    assert_plan_has(1, "then its callback");
    assert_filled(watched, 7);
    calls.runs++;
    return VX_ACTION_CONTINUE;
}

START_TEST(a_callback_ends_its_group_and_sees_the_result)
{
    if (!start_anywhere(_i))
        return;
    watched = flat_image(0);
    vx_image output = flat_image(0);
    vx_node first = add_box(flat_image(7), watched);
    add_box(watched, output);
    ASSERT_OK(vxVerifyGraph(graph));
    assert_plan_has(1, "2 stages fused");
    ASSERT_OK(vxAssignNodeCallback(first, look_at_result));
    ck_assert(vxIsGraphVerified(graph));
    assert_plan_has(0, "fused");
    ASSERT_OK(vxProcessGraph(graph));
    ck_assert_int_eq(calls.runs, 1);
    assert_filled(output, 7);
    ASSERT_OK(vxAssignNodeCallback(first, nullptr));
    assert_plan_has(1, "2 stages fused");
}
END_TEST

static vx_action VX_CALLBACK abandon_once(vx_node node)
{
    calls.runs++;
    ASSERT_OK(vxAssignNodeCallback(node, nullptr));
    return VX_ACTION_ABANDON;
}

START_TEST(a_callback_abandons_the_run_even_if_nothing_reads_its_node)
{
    vx_node unread = add_box(flat_image(1), virtual_image());
    vx_image output = flat_image(0);
    add_box(flat_image(2), output);
    ASSERT_OK(vxAssignNodeCallback(unread, abandon_once));
    ck_assert(vxRetrieveNodeCallback(unread) == abandon_once);
    ASSERT_REFUSED(vxAssignNodeCallback(unread, look_at_result), VX_ERROR_NOT_SUPPORTED,
                   "NULL first");
    ASSERT_REFUSED(vxProcessGraph(graph), VX_ERROR_GRAPH_ABANDONED, "node 1 (box3x3)");
    ck_assert_int_eq(state_of(graph), VX_GRAPH_STATE_ABANDONED);
    assert_filled(output, 0);
    ASSERT_OK(vxProcessGraph(graph));
    ck_assert_int_eq(state_of(graph), VX_GRAPH_STATE_COMPLETED);
    ck_assert_int_eq(calls.runs, 1);
    assert_filled(output, 2);
}
END_TEST

static vx_scalar shaping;
static const void *reshaped;

static vx_action VX_CALLBACK reshape(vx_node)
{
    ASSERT_OK(vxCopyScalar(shaping, (void *)reshaped, VX_WRITE_ONLY, VX_MEMORY_TYPE_HOST));
    return VX_ACTION_CONTINUE;
}

/* The new values would divide by 0, and outgrow the tensors. */
START_TEST(a_run_keeps_the_scalars_that_shaped_its_plan)
{
    const vx_hog_t hog = {8, 8, 16, 16, 8, 9, 16, 16, 8, 0.2F}, no_hog = {};
    const vx_size cell_dims[] = {WIDTH / 8, HEIGHT / 8, 9}, feature_dims[] = {4, 2, 36};
    const vx_int32 no_width = 0;
    vx_image smooth = flat_image(0);
    vx_tensor bins = vxCreateTensor(context, 3, cell_dims, VX_TYPE_INT16, 8);
    vx_tensor features = vxCreateTensor(context, 3, feature_dims, VX_TYPE_INT16, 8);
    ASSERT_OK(vxAssignNodeCallback(add_box(flat_image(7), smooth), reshape));
    vx_node cells = vxHOGCellsNode(graph, smooth, 8, 8, 9, nullptr, bins);
    vx_node windows = vxHOGFeaturesNode(graph, smooth, nullptr, bins, &hog, sizeof hog, features);
    shaping = (vx_scalar)(_i ? argument_of(windows, 3) : argument_of(cells, 1));
    reshaped = _i ? (const void *)&no_hog : &no_width;
    ASSERT_OK(vxProcessGraph(graph));
    ASSERT_REFUSED(vxProcessGraph(graph), VX_ERROR_INVALID_VALUE,
                   _i ? "\"params\"" : "\"cell_width\"");
}
END_TEST

static vx_node meddled;

static void try_to_change_the_graph(void)
{
    const vx_status busy = VX_ERROR_GRAPH_SCHEDULED;
    const vx_border_t border = {VX_BORDER_CONSTANT};
    ASSERT_REFUSED(vxProcessGraph(graph), busy, "its own kernel or callback");
    ck_assert_int_eq(vxVerifyGraph(graph), busy);
    ck_assert_int_eq(vxScheduleGraph(graph), busy);
    ck_assert_int_eq(vxSetParameterByIndex(meddled, 0, REF(flat_image(0))), busy);
    ck_assert_int_eq(vxSetNodeAttribute(meddled, VX_NODE_BORDER, &border, sizeof border), busy);
    ck_assert_int_eq(vxRemoveNode(&meddled), busy);
    ck_assert_int_eq(vxGetStatus(REF(vxBox3x3Node(graph, flat_image(0), flat_image(0)))), busy);
    ck_assert_int_eq(vxReleaseGraph(&graph), busy);
    ck_assert_int_eq(vxReleaseContext(&context), busy);
    ck_assert_ptr_nonnull(argument_of(meddled, 0));
    calls.runs++;
}

static vx_action VX_CALLBACK meddle(vx_node)
{
    try_to_change_the_graph();
    return VX_ACTION_CONTINUE;
}

START_TEST(a_callback_cannot_change_its_graph)
{
    meddled = add_box(flat_image(1), flat_image(0));
    ASSERT_OK(vxAssignNodeCallback(meddled, meddle));
    ASSERT_OK(vxProcessGraph(graph));
    ck_assert_int_eq(calls.runs, 1);
}
END_TEST

static void VX_CALLBACK meddle_in_log(vx_context, vx_reference, vx_status, const vx_char *)
{
    const vx_char *plan = nullptr;
    ck_assert_int_eq(vxQueryGraph(graph, VXL_GRAPH_PLAN, &plan, sizeof plan),
                     VX_ERROR_GRAPH_NOT_VERIFIED);
    try_to_change_the_graph();
}

START_TEST(the_log_callback_may_call_on_the_failing_graph)
{
    meddled = add_box(flat_image(1), image_of(3, 3, U8));
    vxRegisterLogCallback(context, meddle_in_log, vx_false_e);
    ASSERT_REFUSED(vxVerifyGraph(graph), VX_ERROR_INVALID_DIMENSION, "given 3x3");
    vxRegisterLogCallback(context, nullptr, vx_false_e);
    ck_assert_int_eq(calls.runs, 1);
}
END_TEST

START_TEST(fused_nodes_share_their_time)
{
    vx_image middle = virtual_image();
    vx_node nodes[] = {add_box(flat_image(1), middle), add_box(middle, flat_image(0))};
    ASSERT_OK(vxProcessGraph(graph));
    ASSERT_OK(vxDirective(REF(context), VX_DIRECTIVE_ENABLE_PERFORMANCE));
    ASSERT_OK(vxProcessGraph(graph));
    ASSERT_OK(vxProcessGraph(graph));
    vx_perf_t first, second, whole;
    ASSERT_OK(vxQueryNode(nodes[0], VX_NODE_PERFORMANCE, &first, sizeof first));
    ASSERT_OK(vxQueryNode(nodes[1], VX_NODE_PERFORMANCE, &second, sizeof second));
    ASSERT_OK(vxQueryGraph(graph, VX_GRAPH_PERFORMANCE, &whole, sizeof whole));
    ck_assert_mem_eq(&first, &second, sizeof first);
    ck_assert(first.num == 2 && whole.num == 2 && whole.beg <= first.beg && first.end <= whole.end);
}
END_TEST

void add_callback_tests(TCase *anywhere, TCase *cpu)
{
    add_anywhere(anywhere, a_callback_ends_its_group_and_sees_the_result);
    tcase_add_test(cpu, a_callback_abandons_the_run_even_if_nothing_reads_its_node);
    tcase_add_test(cpu, a_callback_cannot_change_its_graph);
    tcase_add_loop_test(cpu, a_run_keeps_the_scalars_that_shaped_its_plan, 0, 2);
    tcase_add_test(cpu, the_log_callback_may_call_on_the_failing_graph);
    tcase_add_test(cpu, fused_nodes_share_their_time);
}

#include "conformance/pipeline/pipeline.h"

static vx_event_info_t expect_event(vx_enum type, vx_uint32 app_value)
{
    vx_event_t event;
    ASSERT_OK(vxWaitEvent(context, &event, vx_false_e));
    ck_assert_int_eq(event.type, type);
    ck_assert_uint_eq(event.app_value, app_value);
    ck_assert_uint_gt(event.timestamp, 0);
    return event.event_info;
}

static void expect_no_event(void)
{
    vx_event_t event;
    ck_assert_int_eq(vxWaitEvent(context, &event, vx_true_e), VX_FAILURE);
}

/* Nothing reads the node's output, so only its event keeps it. */
START_TEST(an_ordinary_run_has_events)
{
    if (!start_anywhere(_i))
        return;
    vx_node node = add_box(flat_image(0), virtual_image());
    ASSERT_OK(vxAddParameterToGraph(graph, vxGetParameterByIndex(node, 0)));
    ASSERT_OK(vxRegisterEvent(REF(graph), VX_EVENT_GRAPH_COMPLETED, 0, 3));
    ASSERT_OK(vxRegisterEvent(REF(graph), VX_EVENT_GRAPH_PARAMETER_CONSUMED, 0, 2));
    ASSERT_OK(vxRegisterEvent(REF(node), VX_EVENT_NODE_COMPLETED, 0, 9));
    ASSERT_OK(vxRegisterEvent(REF(node), VX_EVENT_NODE_COMPLETED, 0, 1));
    ASSERT_OK(vxRegisterGraphEvent(REF(node), VX_EVENT_NODE_COMPLETED, 0, 4));
    ASSERT_OK(vxProcessGraph(graph));
    ASSERT_OK(vxScheduleGraph(graph));
    for (int run = 0; run < 2; run++) {
        vx_event_t event;
        ck_assert_ptr_eq(expect_event(VX_EVENT_NODE_COMPLETED, 1).node_completed.node, node);
        expect_event(VX_EVENT_GRAPH_PARAMETER_CONSUMED, 2);
        ck_assert_ptr_eq(expect_event(VX_EVENT_GRAPH_COMPLETED, 3).graph_completed.graph, graph);
        ASSERT_OK(vxWaitGraphEvent(graph, &event, vx_true_e));
        ck_assert_uint_eq(event.app_value, 4);
    }
    ASSERT_OK(vxDisableEvents(context));
    ASSERT_OK(vxProcessGraph(graph));
    expect_no_event();
}
END_TEST

static vx_status VX_CALLBACK refuse_ten(vx_node node, const vx_reference *params, vx_uint32 count)
{
    return level_of(params[0]) == 10 ? VX_ERROR_INVALID_VALUE : increment(node, params, count);
}

START_TEST(a_failure_ends_only_its_own_frame)
{
    if (!start_anywhere(_i))
        return;
    make_buffers();
    vx_image middle = sized_virtual_image();
    vx_node node = add_step(refuse_ten, inputs[0], middle);
    add_box(middle, outputs[0]);
    ASSERT_OK(set_queues(AUTO));
    ASSERT_OK(vxRegisterGraphEvent(REF(node), VX_EVENT_NODE_ERROR, 0, 0));
    ASSERT_OK(vxRegisterEvent(REF(graph), VX_EVENT_GRAPH_PARAMETER_CONSUMED, 1, 5));
    ASSERT_OK(vxGraphParameterEnqueueReadyRef(graph, 0, inputs, BUFFERS));
    ASSERT_OK(vxGraphParameterEnqueueReadyRef(graph, 1, outputs, BUFFERS));
    for (int i = 0; i < BUFFERS; i++) {
        vx_event_info_t info = expect_event(VX_EVENT_GRAPH_PARAMETER_CONSUMED, 5);
        ck_assert_uint_eq(info.graph_parameter_consumed.graph_parameter_index, 1);
        ck_assert_uint_ge(count_done(1), 1);
        ck_assert_int_eq(level_of(dequeue(1)), i == 1 ? 0 : 10 * i + 1);
    }
    ASSERT_REFUSED(vxWaitGraph(graph), VX_ERROR_INVALID_VALUE, "node 1 (step.");
    ck_assert_uint_eq(count_done(0), BUFFERS);
    vx_event_t event;
    ASSERT_OK(vxWaitGraphEvent(graph, &event, vx_true_e));
    ck_assert_ptr_eq(event.event_info.node_error.node, node);
    ck_assert_int_eq(event.event_info.node_error.status, VX_ERROR_INVALID_VALUE);
    ck_assert_int_eq(vxWaitGraphEvent(graph, &event, vx_true_e), VX_FAILURE);
}
END_TEST

START_TEST(user_events_keep_their_order_up_to_the_limit)
{
    vx_uint32 sent = 0;
    ASSERT_OK(vxSendUserEvent(context, 7, &sent));
    ck_assert_ptr_eq(expect_event(VX_EVENT_USER, 7).user_event.user_event_parameter, &sent);
    while (vxSendUserEvent(context, sent, nullptr) == VX_SUCCESS)
        sent++;
    ck_assert_uint_eq(sent, 65536);
    ASSERT_OK(vxDisableEvents(context));
    vx_uint32 taken = 0;
    for (vx_event_t event; vxWaitEvent(context, &event, vx_true_e) == VX_SUCCESS;)
        taken += event.app_value == taken;
    ck_assert_uint_eq(taken, sent);
    ASSERT_REFUSED(vxSendUserEvent(context, 0, nullptr), VX_FAILURE, "disabled");
    ASSERT_OK(vxEnableEvents(context));
    ASSERT_OK(vxSendUserEvent(context, 0, nullptr));
}
END_TEST

START_TEST(a_graphs_events_are_its_own)
{
    vx_event_t event;
    ASSERT_OK(vxDisableGraphEvents(graph));
    ASSERT_REFUSED(vxSendUserGraphEvent(graph, 1, nullptr), VX_FAILURE, "disabled");
    ASSERT_OK(vxEnableGraphEvents(graph));
    ASSERT_OK(vxSendUserGraphEvent(graph, 2, nullptr));
    ASSERT_OK(vxSetContextAttribute(context, VX_CONTEXT_EVENT_TIMEOUT, &(vx_uint32){1},
                                    sizeof(vx_uint32)));
    ASSERT_REFUSED(vxWaitEvent(context, &event, vx_false_e), VX_ERROR_TIMEOUT, "1 ms");
    set_graph_number(VX_GRAPH_EVENT_TIMEOUT, 0);
    ASSERT_OK(vxWaitGraphEvent(graph, &event, vx_false_e));
    ck_assert_uint_eq(event.app_value, 2);
    ASSERT_REFUSED(vxWaitGraphEvent(graph, &event, vx_false_e), VX_ERROR_TIMEOUT, "0 ms");
}
END_TEST

START_TEST(only_events_that_can_happen_are_registered)
{
    vx_node node = add_box(flat_image(0), flat_image(0));
    const vx_status no = VX_ERROR_NOT_SUPPORTED;
    ASSERT_REFUSED(vxRegisterEvent(REF(node), VX_EVENT_GRAPH_COMPLETED, 0, 0), no, "of a node");
    ASSERT_REFUSED(vxRegisterEvent(REF(graph), VX_EVENT_USER, 0, 0), no, "of a graph");
    ASSERT_REFUSED(vxRegisterEvent(REF(graph), VX_EVENT_GRAPH_PARAMETER_CONSUMED, 0, 0),
                   VX_ERROR_INVALID_PARAMETERS, "0 parameters");
    ASSERT_REFUSED(vxRegisterEvent(REF(context), VX_EVENT_NODE_ERROR, 0, 0),
                   VX_ERROR_INVALID_REFERENCE, "a context");
    ASSERT_OK(vxVerifyGraph(graph));
    ASSERT_REFUSED(vxRegisterEvent(REF(node), VX_EVENT_NODE_ERROR, 0, 0), no, "not yet verified");
}
END_TEST

void add_event_tests(TCase *anywhere, TCase *cpu)
{
    add_anywhere(anywhere, an_ordinary_run_has_events);
    add_anywhere(anywhere, a_failure_ends_only_its_own_frame);
    tcase_add_test(cpu, user_events_keep_their_order_up_to_the_limit);
    tcase_add_test(cpu, a_graphs_events_are_its_own);
    tcase_add_test(cpu, only_events_that_can_happen_are_registered);
}

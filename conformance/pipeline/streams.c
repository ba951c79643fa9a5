#include "conformance/pipeline/pipeline.h"

enum {
    FRAMES = 20,
    END = VX_ERROR_NO_RESOURCES
};

enum link {
    VIRTUAL,
    REAL,
    DELAYED
};

static vx_status VX_CALLBACK capture_some(vx_node node, const vx_reference *params, vx_uint32 count)
{
    return captured < FRAMES ? capture(node, params, count) : END;
}

static vx_status VX_CALLBACK show(vx_node, const vx_reference *params, vx_uint32)
{
    ck_assert_int_eq(level_of(params[0]), (shown + 2) % 256);
    shown++;
    return VX_SUCCESS;
}

/* It ends only when the two nodes before it are one and two frames ahead. */
static vx_status VX_CALLBACK show_late(vx_node node, const vx_reference *params, vx_uint32 count)
{
    await_count(&calls.runs, shown + 2 < FRAMES ? shown + 2 : FRAMES);
    await_count(&captured, shown + 3 < FRAMES ? shown + 3 : FRAMES);
    return show(node, params, count);
}

static vx_image make_link(enum link link)
{
    if (link != DELAYED)
        return link == REAL ? flat_image(0) : sized_virtual_image();
    vx_delay delay = vxCreateDelay(context, REF(flat_image(0)), 1);
    REQUIRE(vxRegisterAutoAging(graph, delay));
    return (vx_image)vxGetReferenceFromDelay(delay, 0);
}

START_TEST(three_frames_are_in_flight_at_once)
{
    if (!start_anywhere(_i))
        return;
    for (enum link link = VIRTUAL; link <= DELAYED; link++) {
        graph = vxCreateGraph(context);
        captured = shown = calls.runs = 0;
        vx_image links[] = {make_link(link), make_link(link), make_link(link)};
        add_step(capture_some, nullptr, links[0]);
        add_box(links[0], links[1]);
        add_step(increment, links[1], links[2]);
        add_step(show_late, links[2], nullptr);
        ASSERT_OK(vxEnableGraphStreaming(graph, nullptr));
        ASSERT_OK(vxStartGraphStreaming(graph));
        ASSERT_REFUSED(vxWaitGraph(graph), END, "node 1 (step.");
        ASSERT_OK(vxStopGraphStreaming(graph));
        ck_assert_int_eq(shown, FRAMES);
    }
}
END_TEST

static vx_status VX_CALLBACK show_alone(vx_node node, const vx_reference *params, vx_uint32 count)
{
    doze();
    ck_assert_int_eq(captured, shown + 1);
    return show(node, params, count);
}

START_TEST(a_late_trigger_or_a_depth_of_one_stops_the_overlap)
{
    vx_image first = sized_virtual_image(), second = sized_virtual_image();
    add_step(capture, nullptr, first);
    add_step(increment, first, second);
    vx_node sink = add_step(show_alone, second, nullptr);
    ASSERT_OK(vxEnableGraphStreaming(graph, _i ? sink : nullptr));
    set_graph_number(VX_GRAPH_PIPELINE_DEPTH, _i ? 0 : 1);
    for (int round = 1; round <= 2; round++) {
        int before = shown;
        ASSERT_OK(vxStartGraphStreaming(graph));
        ASSERT_REFUSED(vxVerifyGraph(graph), VX_ERROR_GRAPH_SCHEDULED, "streaming");
        ASSERT_REFUSED(vxScheduleGraph(graph), VX_ERROR_NOT_SUPPORTED, "streaming");
        await_count(&shown, before + 4);
        ASSERT_OK(vxStopGraphStreaming(graph));
        ASSERT_OK(vxProcessGraph(graph));
        ck_assert_int_eq(shown, captured);
    }
    vx_uint32 depth = 0;
    ASSERT_OK(vxQueryGraph(graph, VX_GRAPH_PIPELINE_DEPTH, &depth, sizeof depth));
    ck_assert_uint_eq(depth, _i ? 4 : 1);
}
END_TEST

static vx_status VX_CALLBACK capture_five(vx_node node, const vx_reference *params, vx_uint32 count)
{
    capture(node, params, count);
    return captured == 5 ? vxStopGraphStreaming(graph) : VX_SUCCESS;
}

START_TEST(a_stream_fills_a_queue_until_its_source_stops_it)
{
    make_buffers();
    add_step(capture_five, nullptr, outputs[0]);
    ASSERT_OK(vxSetGraphScheduleConfig(graph, AUTO, 1,
                                       &(vx_graph_parameter_queue_params_t){0, BUFFERS, outputs}));
    ASSERT_OK(vxEnableGraphStreaming(graph, nullptr));
    ASSERT_OK(vxGraphParameterEnqueueReadyRef(graph, 0, outputs, BUFFERS));
    ASSERT_OK(vxWaitGraph(graph));
    ck_assert_int_eq(captured, 0);
    ASSERT_OK(vxStartGraphStreaming(graph));
    for (int frame = 1; frame <= 5; frame++) {
        vx_reference result = dequeue(0);
        ck_assert_int_eq(level_of(result), frame);
        enqueue(0, result);
    }
    ASSERT_OK(vxWaitGraph(graph));
    ck_assert_int_eq(captured, 5);
}
END_TEST

static bool is_piping_up(vx_node node)
{
    vx_enum state = 0;
    REQUIRE(vxQueryNode(node, VX_NODE_STATE, &state, sizeof state));
    return state == VX_NODE_STATE_PIPEUP;
}

/* It fills each buffer at once, and gives it back two calls later. */
static vx_status VX_CALLBACK camera(vx_node node, const vx_reference *params, vx_uint32 count)
{
    static vx_reference held[3];
    int call = captured;
    ck_assert(is_piping_up(node) == (call < 2));
    held[call % 3] = params[1];
    vx_status status = capture_some(node, params, count);
    if (call >= 2)
        ((vx_reference *)params)[1] = held[(call - 2) % 3];
    return status;
}

/* The buffer that it kept must not have changed. */
static vx_status VX_CALLBACK display(vx_node node, const vx_reference *params, vx_uint32 count)
{
    static vx_reference kept;
    vx_reference given = params[0];
    ck_assert(is_piping_up(node) == (shown == 0));
    show(node, params, count);
    if (shown > 1) {
        ck_assert_int_eq(level_of(kept), shown);
        ((vx_reference *)params)[0] = kept;
    }
    kept = given;
    return VX_SUCCESS;
}

START_TEST(kernels_keep_buffers_during_their_pipe_up)
{
    if (!start_anywhere(_i))
        return;
    vx_image links[] = {sized_virtual_image(), virtual_image(), sized_virtual_image()};
    add_keeper(camera, nullptr, links[0], 1, 3);
    add_box(links[0], links[1]);
    add_step(increment, links[1], links[2]);
    add_keeper(display, links[2], nullptr, 2, 1);
    ASSERT_OK(vxProcessGraph(graph));
    ck_assert_int_eq(captured, 3);

    /* Verifying starts the pipe-up again. */
    captured = shown = 0;
    set_graph_number(VX_GRAPH_PIPELINE_DEPTH, 3);
    ASSERT_OK(vxEnableGraphStreaming(graph, nullptr));
    ASSERT_OK(vxStartGraphStreaming(graph));
    ck_assert_int_eq(vxWaitGraph(graph), END);
    ck_assert_int_eq(shown, FRAMES - 2);
}
END_TEST

void add_stream_tests(TCase *anywhere, TCase *cpu)
{
    add_anywhere(anywhere, three_frames_are_in_flight_at_once);
    add_anywhere(anywhere, kernels_keep_buffers_during_their_pipe_up);
    tcase_add_loop_test(cpu, a_late_trigger_or_a_depth_of_one_stops_the_overlap, 0, 2);
    tcase_add_test(cpu, a_stream_fills_a_queue_until_its_source_stops_it);
}

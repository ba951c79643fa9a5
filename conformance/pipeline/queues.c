#include <pthread.h>

#include "conformance/pipeline/pipeline.h"

enum {
    FRAMES = 12
};

static vx_image slot(vx_delay delay, int index)
{
    return (vx_image)vxGetReferenceFromDelay(delay, index);
}

static void fill_with_noise(void *image, int seed)
{
    struct value noise = contents_of(noise_of(WIDTH, HEIGHT, U8, seed + 1));
    set_contents(image, &noise);
    free_value(&noise);
}

struct feedback {
    vx_image real;
    vx_delay delay;
};

/* Virtual images with an ROI, a real intermediate, and a delay that feeds itself. */
static struct feedback add_feedback(void *input, void *output)
{
    struct feedback made = {flat_image(0), vxCreateDelay(context, input, 3)};
    vx_image canvas = vxCreateVirtualImage(graph, WIDTH + 8, HEIGHT, U8);
    vx_image stepped = sized_virtual_image(), part = roi_of(canvas, 8, 0, WIDTH, HEIGHT);
    add_box(input, part);
    add_step(increment, part, made.real);
    vxXorNode(graph, made.real, slot(made.delay, -2), slot(made.delay, 0));
    add_step(increment, slot(made.delay, 0), stepped);
    vxXorNode(graph, stepped, input, output);
    REQUIRE(vxRegisterAutoAging(graph, made.delay));
    return made;
}

START_TEST(frames_give_the_results_of_one_at_a_time)
{
    if (!start_anywhere(_i))
        return;
    vx_graph pipelined = graph;
    graph = vxCreateGraph(context);
    vx_graph plain = graph;
    vx_image input = flat_image(0), output = flat_image(0);
    const struct feedback expected = add_feedback(input, output);
    graph = pipelined;
    make_buffers();
    const struct feedback given = add_feedback(inputs[0], outputs[0]);
    ASSERT_OK(set_queues(AUTO));
    vx_uint32 references = context_count(VX_CONTEXT_REFERENCES);
    ASSERT_OK(vxVerifyGraph(graph));
    ck_assert_uint_eq(context_count(VX_CONTEXT_REFERENCES), references);
    for (int frame = 0; frame < FRAMES + BUFFERS; frame++) {
        int i = frame % BUFFERS;
        if (frame >= BUFFERS) {
            ck_assert_ptr_eq(dequeue(0), inputs[i]);
            ck_assert_ptr_eq(dequeue(1), outputs[i]);
            fill_with_noise(input, frame - BUFFERS);
            ASSERT_OK(vxProcessGraph(plain));
            assert_same_images(output, (vx_image)outputs[i]);
        }
        if (frame < FRAMES) {
            fill_with_noise(inputs[i], frame);
            enqueue(0, inputs[i]);
            enqueue(1, outputs[i]);
        }
    }
    assert_same_images(expected.real, given.real);
    for (int index = -2; index <= 0; index++)
        assert_same_images(slot(expected.delay, index), slot(given.delay, index));
}
END_TEST

START_TEST(a_batch_waits_to_be_scheduled)
{
    if (!start_anywhere(_i))
        return;
    make_buffers();
    vxNotNode(graph, (vx_image)inputs[0], (vx_image)outputs[0]);
    ASSERT_OK(set_queues(MANUAL));
    ASSERT_OK(vxGraphParameterEnqueueReadyRef(graph, 0, inputs, BUFFERS));
    ASSERT_REFUSED(vxScheduleGraph(graph), VX_ERROR_NOT_SUFFICIENT, "given an empty one");
    ASSERT_OK(vxGraphParameterEnqueueReadyRef(graph, 1, outputs, BUFFERS));
    ASSERT_OK(vxWaitGraph(graph));
    ck_assert_uint_eq(count_done(1), 0);
    ASSERT_OK(vxScheduleGraph(graph));
    ASSERT_OK(vxWaitGraph(graph));
    ck_assert_int_eq(state_of(graph), VX_GRAPH_STATE_COMPLETED);
    vx_reference done[BUFFERS + 1];
    vx_uint32 count = 0;
    ck_assert_uint_eq(enqueue_count(outputs[0]), 1);
    ASSERT_OK(vxGraphParameterDequeueDoneRef(graph, 1, done, BUFFERS + 1, &count));
    ck_assert_uint_eq(count, BUFFERS);
    ck_assert_uint_eq(enqueue_count(outputs[0]), 0);
    for (int i = 0; i < BUFFERS; i++)
        ck_assert_int_eq(level_of(done[i]), 255 - 10 * i);
}
END_TEST

static vx_reference member_of(vx_reference whole, bool is_pyramid, int index)
{
    return is_pyramid ? REF(vxGetPyramidLevel((vx_pyramid)whole, index))
                      : vxGetObjectArrayItem((vx_object_array)whole, index);
}

/* The inputs are listed by their first parts, and the outputs as wholes. */
static void check_replicas(bool is_pyramid)
{
    graph = vxCreateGraph(context);
    for (int i = 0; i < 2 * BUFFERS; i++) {
        vx_reference whole = is_pyramid ? REF(vxCreatePyramid(context, 2, 0.5F, WIDTH, HEIGHT, U8))
                                        : REF(vxCreateObjectArray(context, REF(flat_image(0)), 2));
        fill_image((vx_image)member_of(whole, is_pyramid, 1), i);
        if (i < BUFFERS)
            inputs[i] = member_of(whole, is_pyramid, 0);
        else
            outputs[i - BUFFERS] = whole;
    }
    vx_reference middle = is_pyramid
                              ? REF(vxCreateVirtualPyramid(graph, 2, 0.5F, WIDTH, HEIGHT, U8))
                              : REF(vxCreateObjectArray(context, inputs[0], 2));
    vx_node nodes[] = {
        vxNotNode(graph, (vx_image)inputs[0], (vx_image)member_of(middle, is_pyramid, 0)),
        add_step(increment, member_of(middle, is_pyramid, 0),
                 member_of(outputs[0], is_pyramid, 0))};
    for (int i = 0; i < 2; i++)
        ASSERT_OK(vxReplicateNode(graph, nodes[i], (vx_bool[]){vx_true_e, vx_true_e}, 2));
    ASSERT_OK(set_queues(AUTO));
    ASSERT_OK(vxGraphParameterEnqueueReadyRef(graph, 0, inputs, BUFFERS));
    ASSERT_OK(vxGraphParameterEnqueueReadyRef(graph, 1, outputs, BUFFERS));
    for (int i = 0; i < BUFFERS; i++) {
        ck_assert_ptr_eq(dequeue(0), inputs[i]);
        ck_assert_int_eq(level_of(member_of(dequeue(1), is_pyramid, 1)), (256 - i) % 256);
    }
    ASSERT_OK(vxWaitGraph(graph));
}

START_TEST(replicas_follow_their_queues)
{
    if (!start_anywhere(_i))
        return;
    check_replicas(false);
    check_replicas(true);
}
END_TEST

static vx_reference over_handle(vx_uint8 *pixels)
{
    const vx_imagepatch_addressing_t layout = {WIDTH, HEIGHT, 1, WIDTH};
    return require_object(
        vxCreateImageFromHandle(context, U8, &layout, (void *[]){pixels}, VX_MEMORY_TYPE_HOST));
}

START_TEST(a_list_may_mix_images_rois_and_handles)
{
    if (!start_anywhere(_i))
        return;
    static vx_uint8 pixels[2][WIDTH * HEIGHT];
    make_buffers();
    inputs[1] = over_handle(pixels[0]);
    outputs[2] = over_handle(pixels[1]);
    inputs[2] = REF(roi_of(image_of(WIDTH + 9, HEIGHT, U8), 9, 0, WIDTH, HEIGHT));
    vxNotNode(graph, (vx_image)inputs[0], (vx_image)outputs[0]);
    ASSERT_OK(set_queues(AUTO));
    for (int frame = 0; frame < 2 * BUFFERS; frame++) {
        fill_image((vx_image)inputs[frame % BUFFERS], frame);
        enqueue(0, inputs[frame % BUFFERS]);
        enqueue(1, outputs[frame % BUFFERS]);
        ck_assert_int_eq(level_of(dequeue(1)), 255 - frame);
        dequeue(0);
    }
    ck_assert_int_eq(pixels[1][0], 256 - 2 * BUFFERS);
}
END_TEST

/* On a device, reading one tile downloads them all, while later frames are writing theirs. */
START_TEST(outputs_may_be_tiles_of_one_image)
{
    if (!start_anywhere(_i))
        return;
    make_buffers();
    vx_image mosaic = image_of(WIDTH, BUFFERS * HEIGHT, U8);
    for (int i = 0; i < BUFFERS; i++)
        outputs[i] = REF(roi_of(mosaic, 0, i * HEIGHT, WIDTH, HEIGHT));
    vxNotNode(graph, (vx_image)inputs[0], (vx_image)outputs[0]);
    ASSERT_OK(set_queues(AUTO));
    for (int frame = 0; frame < 200; frame++) {
        fill_image((vx_image)inputs[0], frame);
        enqueue(0, inputs[0]);
        enqueue(1, outputs[frame % BUFFERS]);
        while (frame > 0 && count_done(1) == 0)
            ck_assert_int_eq(level_of(outputs[(frame - 1) % BUFFERS]), 256 - frame);
        ck_assert_int_eq(level_of(dequeue(1)), 255 - frame);
        dequeue(0);
    }
}
END_TEST

START_TEST(a_queue_into_a_delay_returns_what_leaves_it)
{
    if (!start_anywhere(_i))
        return;
    make_buffers();
    vx_delay delay = vxCreateDelay(context, inputs[0], 2);
    inputs[0] = REF(slot(delay, 0));
    inputs[2] = REF(slot(delay, -1));
    vxXorNode(graph, slot(delay, 0), slot(delay, -1), (vx_image)outputs[0]);
    ASSERT_OK(vxRegisterAutoAging(graph, delay));
    ASSERT_OK(set_queues(AUTO));
    for (int frame = 0; frame < FRAMES + 2; frame++) {
        if (frame >= 2) {
            ck_assert_int_eq(level_of(dequeue(1)), (frame - 1) ^ (frame - 2));
            ck_assert_ptr_eq(dequeue(0), inputs[frame % BUFFERS]);
        }
        fill_image((vx_image)inputs[frame % BUFFERS], frame + 1);
        enqueue(0, inputs[frame % BUFFERS]);
        enqueue(1, outputs[frame % BUFFERS]);
    }
}
END_TEST

START_TEST(an_roi_follows_its_slot_through_overlapping_frames)
{
    if (!start_anywhere(_i))
        return;
    make_buffers();
    vx_delay delay = vxCreateDelay(context, REF(image_of(WIDTH + 8, HEIGHT, U8)), 2);
    add_box(inputs[0], roi_of(slot(delay, 0), 8, 0, WIDTH, HEIGHT));
    add_step(increment, roi_of(slot(delay, -1), 8, 0, WIDTH, HEIGHT), outputs[0]);
    ASSERT_OK(vxRegisterAutoAging(graph, delay));
    ASSERT_OK(set_queues(AUTO));
    for (int frame = 0; frame < FRAMES + BUFFERS; frame++) {
        if (frame >= BUFFERS) {
            ck_assert_int_eq(level_of(dequeue(1)), frame - BUFFERS + 1);
            dequeue(0);
        }
        fill_image((vx_image)inputs[frame % BUFFERS], frame + 1);
        enqueue(0, inputs[frame % BUFFERS]);
        enqueue(1, outputs[frame % BUFFERS]);
    }
}
END_TEST

/* Frames overlap through a view of a virtual tensor, but not through images of one. */
START_TEST(a_virtual_tensor_may_have_views)
{
    const vx_size dims[] = {WIDTH, HEIGHT, 2}, start[] = {0, 0, 1}, slice[] = {WIDTH, HEIGHT, 1};
    const vx_rectangle_t all = {0, 0, WIDTH, HEIGHT};
    vx_tensor middle = vxCreateVirtualTensor(graph, 3, dims, VX_TYPE_UINT8, 0);
    vx_tensor view = vxCreateTensorFromView(middle, 3, start, dims);
    vx_object_array images[2][BUFFERS];
    for (int i = 0; i < 2 * BUFFERS; i++) {
        vx_tensor tensor = vxCreateTensor(context, 3, slice, VX_TYPE_UINT8, 0);
        images[i % 2][i / 2] = vxCreateImageObjectArrayFromTensor(tensor, &all, 1, 0, U8);
        fill_image((vx_image)vxGetObjectArrayItem(images[i % 2][i / 2], 0), i);
        (i % 2 ? outputs : inputs)[i / 2] = _i && i % 2 ? REF(images[1][i / 2]) : REF(tensor);
    }
    vxCopyNode(graph, inputs[0], REF(view));
    vxCopyNode(graph,
               _i ? REF(vxCreateImageObjectArrayFromTensor(view, &all, 1, 0, U8)) : REF(view),
               outputs[0]);
    set_graph_number(VX_GRAPH_PIPELINE_DEPTH, BUFFERS);
    ASSERT_OK(set_queues(AUTO));
    ASSERT_OK(vxGraphParameterEnqueueReadyRef(graph, 0, inputs, BUFFERS));
    ASSERT_OK(vxGraphParameterEnqueueReadyRef(graph, 1, outputs, BUFFERS));
    ASSERT_OK(vxWaitGraph(graph));
    vx_uint32 depth = 0;
    ASSERT_OK(vxQueryGraph(graph, VX_GRAPH_PIPELINE_DEPTH, &depth, sizeof depth));
    ck_assert_uint_eq(depth, _i ? 1 : BUFFERS);
    for (int i = 0; i < BUFFERS; i++)
        ck_assert_int_eq(level_of(vxGetObjectArrayItem(images[1][i], 0)), 2 * i);
}
END_TEST

static void *feed_frames(void *unused)
{
    while (!gate) {
        enqueue(0, inputs[0]);
        enqueue(1, outputs[0]);
        dequeue(0);
        dequeue(1);
        shown++;
    }
    return unused;
}

/* A frame that is enqueued while the graph is being changed still runs, even if the change
 * needs a new verification. */
START_TEST(a_parameter_can_be_set_while_another_thread_feeds)
{
    make_buffers();
    vx_image masks[] = {flat_image(1), flat_image(2)};
    vx_node node = vxOrNode(graph, (vx_image)inputs[0], masks[0], (vx_image)outputs[0]);
    ASSERT_OK(set_queues(AUTO));
    ASSERT_OK(vxVerifyGraph(graph));
    pthread_t feeder;
    ck_assert_int_eq(pthread_create(&feeder, nullptr, feed_frames, nullptr), 0);
    for (int change = 1; change < 200; change++) {
        if (_i)
            set_graph_number(VX_GRAPH_PIPELINE_DEPTH, 1 + change % 2);
        else
            ASSERT_OK(vxSetParameterByIndex(node, 1, REF(masks[change % 2])));
        await_count(&shown, shown + 1);
    }
    gate = 1;
    pthread_join(feeder, nullptr);
}
END_TEST

START_TEST(an_input_returns_before_its_frame_ends)
{
    make_buffers();
    vx_image middle = virtual_image();
    add_box(inputs[0], middle);
    add_step(pass_gate, middle, outputs[0]);
    ASSERT_OK(set_queues(AUTO));
    enqueue(0, inputs[1]);
    enqueue(1, outputs[1]);
    fill_image((vx_image)dequeue(0), 99);
    ck_assert_uint_eq(count_done(1), 0);
    ck_assert_int_eq(state_of(graph), VX_GRAPH_STATE_RUNNING);
    gate = 1;
    ck_assert_int_eq(level_of(dequeue(1)), 11);
}
END_TEST

START_TEST(a_parameter_without_a_queue_can_be_set)
{
    make_buffers();
    vx_node node = vxOrNode(graph, (vx_image)inputs[0], flat_image(1), (vx_image)outputs[0]);
    const vx_uint32 order[] = {0, 2, 1};
    for (int i = 0; i < 3; i++)
        ASSERT_OK(vxAddParameterToGraph(graph, vxGetParameterByIndex(node, order[i])));
    ASSERT_OK(set_queues(AUTO));
    for (int i = 0; i < BUFFERS; i++) {
        ASSERT_OK(vxSetGraphParameterByIndex(graph, 2, REF(flat_image(64 + i))));
        enqueue(0, inputs[i]);
        enqueue(1, outputs[i]);
    }
    for (int i = 0; i < BUFFERS; i++)
        ck_assert_int_eq(level_of(dequeue(1)), (10 * i) | (64 + i));

    vx_reference added = REF(flat_image(128)), listed[BUFFERS + 1];
    vx_graph_parameter_config_t configs[3];
    ASSERT_OK(vxAddReferencesToGraphParameterList(graph, 0, 1, &added));
    ASSERT_OK(vxGetGraphParameterConfig(graph, 3, configs));
    ck_assert_uint_eq(configs[0].refs_list_size, BUFFERS + 1);
    ck_assert_int_eq(configs[1].direction, VX_OUTPUT);
    ck_assert_int_eq(configs[2].type, VX_TYPE_IMAGE);
    ck_assert_uint_eq(configs[2].refs_list_size, 1);
    ASSERT_OK(vxGetGraphParameterRefsList(graph, 0, BUFFERS + 1, listed));
    ck_assert_ptr_eq(listed[BUFFERS], added);
    enqueue(0, added);
    enqueue(1, outputs[0]);
    ck_assert_int_eq(level_of(dequeue(1)), 128 + 64 + 2);
}
END_TEST

static vx_image watched;

static vx_action VX_CALLBACK inspect(vx_node node)
{
    ck_assert_ptr_eq(argument_of(node, 1), outputs[shown]);
    ck_assert_int_eq(level_of(watched), 10 * shown + 1);
    ck_assert_int_eq(vxVerifyGraph(graph), VX_ERROR_GRAPH_SCHEDULED);
    shown++;
    return VX_ACTION_CONTINUE;
}

START_TEST(a_callback_sees_its_own_frame)
{
    make_buffers();
    watched = flat_image(0);
    add_step(increment, inputs[0], watched);
    vx_node node = add_box(watched, outputs[0]);
    ASSERT_OK(vxAssignNodeCallback(node, inspect));
    ASSERT_OK(vxDirective(REF(context), VX_DIRECTIVE_ENABLE_PERFORMANCE));
    ASSERT_OK(set_queues(AUTO));
    ASSERT_OK(vxGraphParameterEnqueueReadyRef(graph, 0, inputs, BUFFERS));
    ASSERT_OK(vxGraphParameterEnqueueReadyRef(graph, 1, outputs, BUFFERS));
    ASSERT_OK(vxWaitGraph(graph));
    vx_perf_t performance;
    ASSERT_OK(vxQueryNode(node, VX_NODE_PERFORMANCE, &performance, sizeof performance));
    ck_assert_uint_eq(performance.num, BUFFERS);
    ck_assert_int_eq(shown, BUFFERS);
    assert_plan_has(1, "then its callback");
}
END_TEST

void add_queue_tests(TCase *anywhere, TCase *cpu)
{
    add_anywhere(anywhere, frames_give_the_results_of_one_at_a_time);
    add_anywhere(anywhere, a_batch_waits_to_be_scheduled);
    add_anywhere(anywhere, replicas_follow_their_queues);
    add_anywhere(anywhere, a_list_may_mix_images_rois_and_handles);
    add_anywhere(anywhere, outputs_may_be_tiles_of_one_image);
    add_anywhere(anywhere, a_queue_into_a_delay_returns_what_leaves_it);
    add_anywhere(anywhere, an_roi_follows_its_slot_through_overlapping_frames);
    tcase_add_loop_test(cpu, a_virtual_tensor_may_have_views, 0, 2);
    tcase_add_loop_test(cpu, a_parameter_can_be_set_while_another_thread_feeds, 0, 2);
    tcase_add_test(cpu, an_input_returns_before_its_frame_ends);
    tcase_add_test(cpu, a_parameter_without_a_queue_can_be_set);
    tcase_add_test(cpu, a_callback_sees_its_own_frame);
}

#include <pthread.h>

#include "conformance/framework/framework.h"

static vx_delay delay_of(void *exemplar, vx_size slots)
{
    return require_object(vxCreateDelay(context, exemplar, slots));
}

static void *slot(vx_delay delay, int index)
{
    return require_object(vxGetReferenceFromDelay(delay, index));
}

START_TEST(a_delay_gives_back_earlier_frames)
{
    if (!start_anywhere(_i))
        return;
    vx_image input = flat_image(0), output = flat_image(0);
    vx_delay delay = delay_of(input, 3);
    add_box(input, slot(delay, 0));
    vx_node reader = add_box(slot(delay, -2), output);
    ASSERT_OK(vxRegisterAutoAging(graph, delay));
    ASSERT_OK(vxRegisterAutoAging(graph, delay));
    for (int frame = 1; frame < 8; frame++) {
        fill_image(input, frame);
        ASSERT_OK(vxProcessGraph(graph));
        assert_filled(output, frame > 2 ? frame - 2 : 0);
        assert_filled(slot(delay, -1), frame);
        ck_assert_ptr_eq(argument_of(reader, 0), slot(delay, -2));
    }
}
END_TEST

START_TEST(ageing_verifies_nothing_and_outlasts_the_applications_handle)
{
    vx_image output = flat_image(0);
    vx_delay delay = delay_of(output, 2);
    add_user_node(increment_kernel(), slot(delay, -1), slot(delay, 0));
    add_box(slot(delay, 0), output);
    ASSERT_OK(vxRegisterAutoAging(graph, delay));
    ASSERT_OK(vxReleaseDelay(&delay));
    for (int frame = 0; frame < 5; frame++)
        ASSERT_OK(vxProcessGraph(graph));
    assert_filled(output, 5);
    ck_assert(calls.validations == 1 && calls.initialisations == 1);
}
END_TEST

static vx_image second_part(void *whole, bool is_pyramid)
{
    return require_object(is_pyramid ? (void *)vxGetPyramidLevel(whole, 1)
                                     : (void *)vxGetObjectArrayItem(whole, 1));
}

START_TEST(levels_and_items_follow_their_slot)
{
    void *exemplar = _i ? (void *)vxCreatePyramid(context, 2, 0.5f, 2 * WIDTH, 2 * HEIGHT, U8)
                        : (void *)vxCreateObjectArray(context, REF(flat_image(0)), 2);
    vx_delay delay = delay_of(exemplar, 3);
    vx_image output = flat_image(0);
    for (int i = 0; i < 3; i++)
        fill_image(second_part(slot(delay, -i), _i), 10 + i);
    add_box(second_part(slot(delay, -1), _i), output);
    ASSERT_OK(vxProcessGraph(graph));
    assert_filled(output, 11);
    ASSERT_OK(vxAgeDelay(delay));
    ASSERT_OK(vxAgeDelay(delay));
    ASSERT_OK(vxProcessGraph(graph));
    assert_filled(output, 12);
}
END_TEST

START_TEST(a_delay_of_scalars_feeds_a_node)
{
    vx_delay delay = delay_of(int_scalar(5), 2);
    set_int(slot(delay, -1), 3);
    vx_image output = image_of(WIDTH, HEIGHT, S16);
    require_object(
        vxConvertDepthNode(graph, flat_image(1), output, VX_CONVERT_POLICY_WRAP, slot(delay, 0)));
    for (int frame = 0; frame < 3; frame++) {
        ASSERT_OK(vxProcessGraph(graph));
        assert_filled(output, frame % 2 ? 8 : 1);
        ASSERT_OK(vxAgeDelay(delay));
    }
}
END_TEST

START_TEST(rois_and_channels_follow_their_slot)
{
    if (!start_anywhere(_i))
        return;
    vx_image input = image_of(WIDTH, HEIGHT, VX_DF_IMAGE_IYUV), output = image_of(8, 8, U8);
    vx_image source = vxCreateImageFromChannel(input, VX_CHANNEL_V);
    vx_image luma = image_of(8, 8, U8);
    vx_delay delay = delay_of(input, 3);
    vx_image channel = vxCreateImageFromChannel(slot(delay, -1), VX_CHANNEL_V);
    vx_image part = roi_of(channel, 4, 2, 8, 8), corner = roi_of(slot(delay, -2), 2, 2, 8, 8);
    vx_uint32 references = context_count(VX_CONTEXT_REFERENCES);
    vx_node reader = add_box(part, output);
    vxChannelExtractNode(graph, corner, VX_CHANNEL_Y, luma);
    vxCopyNode(graph, REF(input), slot(delay, 0));
    ck_assert_uint_eq(context_count(VX_CONTEXT_REFERENCES), references + 3);
    ASSERT_OK(vxRegisterAutoAging(graph, delay));
    ASSERT_OK(vxReleaseDelay(&delay) | vxReleaseImage(&corner));
    for (int frame = 1; frame < 7; frame++) {
        fill_image(vxCreateImageFromChannel(input, VX_CHANNEL_Y), 10 * frame);
        fill_image(source, frame);
        ASSERT_OK(vxProcessGraph(graph));
        assert_filled(output, frame - 1);
        assert_filled(luma, frame > 2 ? 10 * (frame - 2) : 0);
        ck_assert_int_eq(argument_of(reader, 0) == REF(part), frame % 3 == 0);
    }
    ASSERT_OK(vxReleaseGraph(&graph));
    ASSERT_OK(vxuNot(context, part, output));
    assert_filled(output, 255 - 6);
}
END_TEST

START_TEST(an_roi_has_the_valid_region_of_its_present_slot)
{
    vx_image output = image_of(8, 8, U8);
    vx_delay delay = delay_of(flat_image(0), 2);
    vx_node node = vxNotNode(graph, image_of(8, 8, U8), output);
    vxBox3x3Node(graph, flat_image(1), slot(delay, 0));
    ASSERT_OK(vxVerifyGraph(graph));
    ASSERT_OK(vxSetParameterByIndex(node, 0, REF(roi_of(slot(delay, -1), 0, 0, 8, 8))));
    for (vx_uint32 frame = 0; frame < 3; frame++) {
        vx_rectangle_t valid;
        ASSERT_OK(vxProcessGraph(graph) | vxAgeDelay(delay));
        ASSERT_OK(vxGetValidRegionImage(output, &valid));
        ck_assert_uint_eq(valid.start_x, frame > 0);
    }
}
END_TEST

START_TEST(a_view_of_a_tensor_follows_its_slot)
{
    const vx_size dims[] = {2, 1, 1}, one[] = {1, 1, 1}, start[] = {1, 0, 0}, origin[3] = {};
    vx_tensor output = vxCreateTensor(context, 3, one, VX_TYPE_UINT8, 0);
    vx_delay delay = delay_of(vxCreateTensor(context, 3, dims, VX_TYPE_UINT8, 0), 2);
    vxCopyNode(graph, REF(vxCreateTensorFromView(slot(delay, -1), 3, start, dims)), REF(output));
    for (vx_uint8 frame = 0; frame < 4; frame++) {
        vx_uint8 element = frame + 1;
        ASSERT_OK(vxCopyTensorPatch(slot(delay, 0), 3, start, dims, one, &element, VX_WRITE_ONLY,
                                    VX_MEMORY_TYPE_HOST));
        ASSERT_OK(vxProcessGraph(graph) | vxAgeDelay(delay));
        ASSERT_OK(vxCopyTensorPatch(output, 3, origin, one, one, &element, VX_READ_ONLY,
                                    VX_MEMORY_TYPE_HOST));
        ck_assert_uint_eq(element, frame);
    }
    vx_reference image = vxGetObjectArrayItem(
        vxCreateImageObjectArrayFromTensor(slot(delay, 0), &(vx_rectangle_t){0, 0, 2, 1}, 1, 2, U8),
        0);
    ASSERT_REFUSED(vxGetStatus(REF(vxNotNode(graph, (vx_image)image, image_of(2, 1, U8)))),
                   VX_ERROR_NOT_SUPPORTED, "given images of a tensor");
    ASSERT_OK(vxuNot(context, (vx_image)image, image_of(2, 1, U8)));
}
END_TEST

START_TEST(bad_delays_are_refused)
{
    vx_delay delay = delay_of(flat_image(0), 2);
    vx_size slots = 0;
    vx_enum type = 0;
    ASSERT_OK(vxQueryDelay(delay, VX_DELAY_SLOTS, &slots, sizeof slots));
    ASSERT_OK(vxQueryDelay(delay, VX_DELAY_TYPE, &type, sizeof type));
    ck_assert(slots == 2 && type == VX_TYPE_IMAGE);
    const vx_status bad = VX_ERROR_INVALID_PARAMETERS;
    ASSERT_REFUSED(vxGetStatus(vxGetReferenceFromDelay(delay, 1)), bad, "from -1 to 0, given 1");
    ASSERT_REFUSED(vxGetStatus(vxGetReferenceFromDelay(delay, -2)), bad, "given -2");
    ASSERT_REFUSED(vxGetStatus(REF(vxCreateDelay(context, slot(delay, 0), 0))), bad, "given 0");
    ASSERT_REFUSED(vxGetStatus(REF(vxCreateDelay(context, REF(delay), 2))), VX_ERROR_INVALID_TYPE,
                   "given a delay");
    ASSERT_REFUSED(vxAgeDelay((vx_delay)graph), VX_ERROR_INVALID_REFERENCE, "given a graph");
}
END_TEST

/* Returns NULL if every call succeeded. */
static void *use_roi(void *roi)
{
    vx_image output = vxCreateImage(context, 8, 8, U8);
    vx_status status = VX_SUCCESS;
    for (int i = 0; i < 3000 && status == VX_SUCCESS; i++) {
        vx_graph own = vxCreateGraph(context);
        vx_node node = vxNotNode(own, roi, output);
        status = vxGetStatus(REF(node)) | vxReleaseNode(&node) | vxReleaseGraph(&own);
    }
    return status == VX_SUCCESS ? nullptr : roi;
}

START_TEST(two_threads_may_bind_and_release_an_roi_of_a_slot)
{
    vx_image roi = roi_of(slot(delay_of(image_of(WIDTH, HEIGHT, U8), 2), -1), 2, 2, 8, 8);
    pthread_t other;
    void *failure = nullptr;
    ck_assert_int_eq(pthread_create(&other, nullptr, use_roi, roi), 0);
    ck_assert_ptr_null(use_roi(roi));
    pthread_join(other, &failure);
    ck_assert_ptr_null(failure);
}
END_TEST

void add_delay_tests(TCase *anywhere, TCase *cpu)
{
    add_anywhere(anywhere, a_delay_gives_back_earlier_frames);
    tcase_add_test(cpu, ageing_verifies_nothing_and_outlasts_the_applications_handle);
    tcase_add_loop_test(cpu, levels_and_items_follow_their_slot, 0, 2);
    tcase_add_test(cpu, a_delay_of_scalars_feeds_a_node);
    add_anywhere(anywhere, rois_and_channels_follow_their_slot);
    tcase_add_test(cpu, an_roi_has_the_valid_region_of_its_present_slot);
    tcase_add_test(cpu, a_view_of_a_tensor_follows_its_slot);
    tcase_add_test(cpu, two_threads_may_bind_and_release_an_roi_of_a_slot);
    tcase_add_test(cpu, bad_delays_are_refused);
}

/* Handles over the same memory. */
#include "conformance/graph/graph.h"

static uint8_t frame[16][64];

static vx_image handle_at(void *first, int width, int height, int pitch)
{
    return require_object(
        vxCreateImageFromHandle(context, U8, &(vx_imagepatch_addressing_t){width, height, 1, pitch},
                                &first, VX_MEMORY_TYPE_HOST));
}

static void assert_overlap(const char *other)
{
    ck_assert_int_eq(vxProcessGraph(graph), VX_ERROR_INVALID_PARAMETERS);
    ck_assert_msg(strstr(vxlGetLastError(), "given a handle that overlaps") &&
                      strstr(vxlGetLastError(), other),
                  "%s", vxlGetLastError());
}

START_TEST(each_run_looks_at_the_present_memory)
{
    vx_image input = handle_at(frame, 64, 8, 64), output = handle_at(frame, 64, 8, 64);
    fill_image(input, 1);
    vxNotNode(graph, input, output);
    ASSERT_OK(vxVerifyGraph(graph));
    for (int round = 0; round < 2; round++) {
        assert_overlap("node 1 (not), parameter \"output\": expected memory of its own, given a "
                       "handle that overlaps that of \"input\" of node 1 (not)");
        assert_overlap("\"input\"");
        assert_filled(input, 1);
        ASSERT_OK(vxSwapImageHandle(output, (void *[]){frame[8]}, nullptr, 1));
        ASSERT_OK(vxProcessGraph(graph));
        assert_filled(output, 254);
        ASSERT_OK(vxSwapImageHandle(output, (void *[]){frame[7]}, nullptr, 1));
    }
}
END_TEST

START_TEST(inputs_may_share_but_outputs_may_not)
{
    vx_image first = handle_at(frame, 8, 8, 64), second = handle_at(frame, 8, 8, 64);
    vxAndNode(graph, first, second, handle_at(frame[8], 8, 8, 64));
    ASSERT_OK(vxProcessGraph(graph));
    vxNotNode(graph, first, handle_at(&frame[8][7], 8, 8, 64));
    assert_overlap("that of \"output\"");
}
END_TEST

START_TEST(only_the_rois_in_use_count)
{
    vx_image one = handle_at(frame, 64, 16, 64), other = handle_at(frame, 64, 16, 64);
    vx_node node = vxNotNode(graph, roi_of(one, 0, 0, 32, 16), roi_of(other, 32, 0, 32, 16));
    ASSERT_OK(vxProcessGraph(graph));
    ASSERT_OK(vxSetParameterByIndex(node, 1, (vx_reference)roi_of(other, 31, 0, 32, 16)));
    assert_overlap("\"input\"");
}
END_TEST

static vx_tensor tensor_at(void *first)
{
    return require_object(vxCreateTensorFromHandle(context, 3, (vx_size[]){8, 2, 2}, VX_TYPE_UINT8,
                                                   0, (vx_size[]){1, 64, 256}, first,
                                                   VX_MEMORY_TYPE_HOST));
}

START_TEST(tensors_count_too)
{
    vx_tensor input = tensor_at(frame), output = tensor_at(&frame[0][8]);
    vxTensorAddNode(graph, input, input, VX_CONVERT_POLICY_WRAP, output);
    ASSERT_OK(vxProcessGraph(graph));
    ASSERT_OK(vxSwapTensorHandle(output, &frame[5][7], nullptr));
    assert_overlap("\"input");
}
END_TEST

/* Tiles, fields and upside-down images, against a count of each byte's owners. */
START_TEST(exactly_those_that_share_a_byte_are_refused)
{
    enum {
        HANDLES = 6
    };
    struct random random = {1};
    int refused = 0;
    for (int round = 0; round < 2000; round++) {
        vx_graph own = vxCreateGraph(context);
        uint8_t owners[sizeof frame] = {};
        bool overlaps = false;
        int width = between(&random, 1, 5), height = between(&random, 1, 4);
        vx_image input = image_of(width, height, U8);
        for (int i = 0; i < HANDLES; i++) {
            int pitch = one_in(&random, 2) ? 16 : between(&random, width, 30);
            int start = below(&random, 500), last = start + (height - 1) * pitch;
            for (int k = 0; k < width * height; k++)
                overlaps |= owners[start + k / width * pitch + k % width]++ > 0;
            bool is_upright = one_in(&random, 2);
            vxNotNode(own, input,
                      handle_at((uint8_t *)frame + (is_upright ? start : last), width, height,
                                is_upright ? pitch : -pitch));
        }
        if (vxProcessGraph(own) != (overlaps ? VX_ERROR_INVALID_PARAMETERS : VX_SUCCESS))
            fail_case("round %d: %s", round, overlaps ? "no refusal" : vxlGetLastError());
        refused += overlaps;
        REQUIRE(vxReleaseGraph(&own));
    }
    ck_assert(refused > 200 && refused < 1800);
}
END_TEST

void add_handle_tests(TCase *tests)
{
    tcase_add_test(tests, each_run_looks_at_the_present_memory);
    tcase_add_test(tests, inputs_may_share_but_outputs_may_not);
    tcase_add_test(tests, only_the_rois_in_use_count);
    tcase_add_test(tests, tensors_count_too);
    tcase_add_test(tests, exactly_those_that_share_a_byte_are_refused);
}

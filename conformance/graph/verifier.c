/* Graphs that the verifier accepts: their order, inference, valid regions and later changes. */
#include "conformance/graph/graph.h"

static void assert_shape(vx_image image, vx_uint32 width, vx_uint32 height, vx_df_image format)
{
    const struct {
        vx_enum attribute;
        vx_uint32 expected;
    } checks[] = {{VX_IMAGE_WIDTH, width}, {VX_IMAGE_HEIGHT, height}, {VX_IMAGE_FORMAT, format}};
    for (int i = 0; i < COUNT(checks); i++) {
        vx_uint32 given = 0;
        ASSERT_OK(vxQueryImage(image, checks[i].attribute, &given, sizeof(given)));
        ck_assert_uint_eq(given, checks[i].expected);
    }
}

static void assert_valid(vx_image image, vx_rectangle_t expected)
{
    vx_rectangle_t given;
    ASSERT_OK(vxGetValidRegionImage(image, &given));
    ck_assert_msg(same_region(given, expected), "the valid region is %u,%u to %u,%u", given.start_x,
                  given.start_y, given.end_x, given.end_y);
}

static vx_node add_shift(vx_image input, vx_image output, vx_scalar shift)
{
    return require_object(vxConvertDepthNode(graph, input, output, VX_CONVERT_POLICY_WRAP, shift));
}

START_TEST(a_long_chain_may_be_added_backwards)
{
    vx_image input = image_of(9, 3, U8), output = image_of(9, 3, U8), next = output;
    for (int i = 0; i < 3000; i++) {
        vx_image previous = virtual_image();
        require_object(vxGaussian3x3Node(graph, previous, next));
        next = previous;
    }
    require_object(vxlGrayNode(graph, input, next));
    fill_image(input, 77);
    ASSERT_OK(vxProcessGraph(graph));
    assert_filled(output, 77);
}
END_TEST

START_TEST(a_reader_of_a_parent_waits_for_the_writers_of_its_rois)
{
    vx_image parent = vxCreateVirtualImage(graph, 10, 8, U8), output = image_of(10, 8, U8);
    require_object(vxlGrayNode(graph, parent, output));
    for (int i = 0; i < 4; i++) {
        vx_image tile = image_of(5, 4, U8);
        fill_image(tile, 10 + i);
        require_object(vxlGrayNode(graph, tile, roi_of(parent, i % 2 * 5, i / 2 * 4, 5, 4)));
    }
    ASSERT_OK(vxProcessGraph(graph));
    for (int i = 0; i < 4; i++)
        assert_filled(roi_of(output, i % 2 * 5, i / 2 * 4, 5, 4), 10 + i);
}
END_TEST

START_TEST(a_node_may_read_one_half_and_write_the_other)
{
    vx_image parent = image_of(40, 6, U8), left = roi_of(parent, 0, 0, 20, 6);
    fill_image(left, 50);
    with_border(vxGaussian3x3Node(graph, left, roi_of(parent, 20, 0, 20, 6)), VX_BORDER_REPLICATE);
    ASSERT_OK(vxProcessGraph(graph));
    assert_filled(parent, 50);
}
END_TEST

START_TEST(virtual_objects_are_inferred_and_inferred_again)
{
    vx_image smooth = virtual_image(), gx = virtual_image(), gy = virtual_image();
    vx_image score = virtual_image();
    vx_array corners = vxCreateVirtualArray(graph, 0, 0);
    vx_scalar size = int_scalar(3);
    vx_node first = vxlGrayNode(graph, image_of(20, 10, VX_DF_IMAGE_RGB), smooth);
    ASSERT_OK(vxSetParameterByIndex(vxlSobelNode(graph, smooth, 3, gx, gy), 3, (vx_reference)size));
    ASSERT_OK(vxSetParameterByIndex(
        vxlHarrisScoreNode(graph, gx, gy, nullptr, nullptr, 3, 3, score), 4, (vx_reference)size));
    require_object(vxlCornerListNode(graph, score, nullptr, corners, nullptr));
    ASSERT_OK(vxVerifyGraph(graph));
    assert_shape(smooth, 20, 10, U8);
    assert_shape(gy, 20, 10, S16);
    assert_shape(score, 20, 10, F32);

    set_int(size, 7);
    ASSERT_OK(vxSetParameterByIndex(first, 0, (vx_reference)image_of(7, 30, U8)));
    ck_assert(!vxIsGraphVerified(graph));
    ASSERT_OK(vxVerifyGraph(graph));
    assert_shape(gy, 7, 30, S32);
    assert_shape(score, 7, 30, F32);
    vx_size capacity = 0;
    ASSERT_OK(vxQueryArray(corners, VX_ARRAY_CAPACITY, &capacity, sizeof(capacity)));
    ck_assert_uint_eq(capacity, 210);
}
END_TEST

START_TEST(a_warp_keeps_the_size_that_its_output_declares)
{
    vx_image input = image_of(20, 10, U8), like = virtual_image();
    vx_image wide = vxCreateVirtualImage(graph, 33, 0, VX_DF_IMAGE_VIRT);
    vx_matrix matrix = vxCreateMatrix(context, VX_TYPE_FLOAT32, 2, 3);
    require_object(vxWarpAffineNode(graph, input, matrix, VX_INTERPOLATION_BILINEAR, like));
    require_object(vxWarpAffineNode(graph, input, matrix, VX_INTERPOLATION_BILINEAR, wide));
    ASSERT_OK(vxVerifyGraph(graph));
    assert_shape(like, 20, 10, U8);
    assert_shape(wide, 33, 10, U8);
}
END_TEST

START_TEST(a_refused_graph_can_be_mended)
{
    vx_image input = image_of(8, 8, U8), output = image_of(8, 8, U8);
    vx_node node = vxGaussian3x3Node(graph, input, image_of(8, 9, U8));
    ck_assert_int_eq(vxVerifyGraph(graph), VX_ERROR_INVALID_DIMENSION);
    ASSERT_OK(vxSetParameterByIndex(node, 1, (vx_reference)output));
    vx_node second = vxlGrayNode(graph, input, output);
    ck_assert_int_eq(vxVerifyGraph(graph), VX_ERROR_MULTIPLE_WRITERS);
    ASSERT_OK(vxRemoveNode(&second));
    fill_image(input, 9);
    ASSERT_OK(vxProcessGraph(graph));
    assert_filled(output, 9);
}
END_TEST

START_TEST(a_scalar_is_read_and_checked_at_each_run)
{
    vx_image input = image_of(8, 8, U8), output = image_of(8, 8, S16);
    vx_scalar shift = int_scalar(1);
    add_shift(input, output, shift);
    fill_image(input, 3);
    ASSERT_OK(vxProcessGraph(graph));
    assert_filled(output, 6);
    set_int(shift, 40);
    ck_assert_int_eq(vxProcessGraph(graph), VX_ERROR_INVALID_VALUE);
    ck_assert_str_eq(vxlGetLastError(), "node 1 (convert_depth), parameter \"shift\": expected a "
                                        "number from 0 to 7, given 40");
    assert_filled(output, 6);
    set_int(shift, 4);
    ck_assert(vxIsGraphVerified(graph));
    ASSERT_OK(vxProcessGraph(graph));
    assert_filled(output, 48);
}
END_TEST

START_TEST(a_new_window_size_plans_the_graph_again)
{
    vx_image input = noise_of(40, 20, U8, 1), output = image_of(40, 20, U8);
    vx_image expected = image_of(40, 20, U8);
    vx_scalar size = int_scalar(3);
    ASSERT_OK(vxSetParameterByIndex(vxNonMaxSuppressionNode(graph, input, nullptr, 3, output), 2,
                                    (vx_reference)size));
    for (int side = 3; side <= 9; side += 2) {
        set_int(size, side);
        ASSERT_OK(vxProcessGraph(graph));
        ASSERT_OK(vxuNonMaxSuppression(context, input, nullptr, side, expected));
        assert_same_images(expected, output);
    }
    set_int(size, 4);
    ck_assert_int_eq(vxProcessGraph(graph), VX_ERROR_INVALID_VALUE);
    ck_assert_int_eq(vxProcessGraph(graph), VX_ERROR_INVALID_VALUE);
    assert_same_images(expected, output);
}
END_TEST

START_TEST(writing_an_roi_resets_its_parents_valid_region)
{
    vx_image parent = image_of(20, 10, U8), roi = roi_of(parent, 2, 2, 10, 6);
    ASSERT_OK(vxSetImageValidRectangle(parent, &(vx_rectangle_t){1, 1, 5, 5}));
    ASSERT_OK(vxuGaussian3x3(context, image_of(10, 6, U8), roi));
    assert_valid(roi, (vx_rectangle_t){1, 1, 9, 5});
    assert_valid(parent, (vx_rectangle_t){0, 0, 20, 10});
    ASSERT_OK(vxuGaussian3x3(context, image_of(20, 10, U8), roi_of(parent, 0, 0, 20, 10)));
    assert_valid(parent, (vx_rectangle_t){1, 1, 19, 9});
}
END_TEST

START_TEST(an_roi_of_a_written_roi_has_its_valid_region)
{
    vx_image written = roi_of(image_of(20, 10, U8), 2, 2, 10, 6), output = image_of(6, 4, U8);
    require_object(vxlGrayNode(graph, roi_of(written, 4, 0, 6, 4), output));
    require_object(vxGaussian3x3Node(graph, image_of(10, 6, U8), written));
    ASSERT_OK(vxProcessGraph(graph));
    assert_valid(output, (vx_rectangle_t){0, 1, 5, 4});
}
END_TEST

START_TEST(an_roi_that_is_not_written_keeps_its_valid_region)
{
    vx_image parent = image_of(40, 8, U8);
    vx_image left = roi_of(parent, 0, 0, 20, 8), right = roi_of(parent, 20, 0, 20, 8);
    const vx_rectangle_t valid = {2, 2, 10, 6};
    ASSERT_OK(vxSetImageValidRectangle(left, &valid));
    require_object(vxlGrayNode(graph, left, right));
    ASSERT_OK(vxProcessGraph(graph));
    assert_valid(left, valid);
    assert_valid(right, valid);
}
END_TEST

/* Readers come first, so each must be found a place after the writers that it overlaps. */
START_TEST(many_rois_are_ordered_and_kept_apart)
{
    enum {
        TILE = 4,
        ACROSS = 17,
        SIDE = TILE * ACROSS,
        READERS = 100
    };
    vx_image canvas = image_of(SIDE, SIDE, U8), input = image_of(TILE, TILE, U8), results[READERS];
    fill_image(input, 9);
    for (int i = 0; i < READERS; i++) {
        int side = 1 + i % 11;
        results[i] = image_of(side, side, U8);
        vxBox3x3Node(graph,
                     roi_of(canvas, i * 13 % (SIDE - side), i * 29 % (SIDE - side), side, side),
                     results[i]);
    }
    for (int i = 0; i < ACROSS * ACROSS; i++)
        vxBox3x3Node(graph, input,
                     roi_of(canvas, i * 5 % ACROSS * TILE, i / ACROSS * TILE, TILE, TILE));
    ASSERT_OK(vxProcessGraph(graph));
    for (int i = 0; i < READERS; i++)
        assert_filled(results[i], 9);
    for (int i = 0; i < SIDE; i += 7) {
        vx_node node =
            vxBox3x3Node(graph, image_of(1, 1, U8), roi_of(canvas, i, SIDE - 1 - i, 1, 1));
        ck_assert_int_eq(vxVerifyGraph(graph), VX_ERROR_MULTIPLE_WRITERS);
        ASSERT_OK(vxRemoveNode(&node));
    }
}
END_TEST

void add_verifier_tests(TCase *tests)
{
    tcase_add_test(tests, many_rois_are_ordered_and_kept_apart);
    tcase_add_test(tests, a_long_chain_may_be_added_backwards);
    tcase_add_test(tests, a_reader_of_a_parent_waits_for_the_writers_of_its_rois);
    tcase_add_test(tests, a_node_may_read_one_half_and_write_the_other);
    tcase_add_test(tests, virtual_objects_are_inferred_and_inferred_again);
    tcase_add_test(tests, a_warp_keeps_the_size_that_its_output_declares);
    tcase_add_test(tests, a_refused_graph_can_be_mended);
    tcase_add_test(tests, a_scalar_is_read_and_checked_at_each_run);
    tcase_add_test(tests, a_new_window_size_plans_the_graph_again);
    tcase_add_test(tests, writing_an_roi_resets_its_parents_valid_region);
    tcase_add_test(tests, an_roi_of_a_written_roi_has_its_valid_region);
    tcase_add_test(tests, an_roi_that_is_not_written_keeps_its_valid_region);
}

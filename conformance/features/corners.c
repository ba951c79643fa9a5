#include "conformance/features/features.h"

/* The brighter dot in the frame of an undefined border is no corner, so it suppresses nothing. */
START_TEST(fast_finds_dots_of_any_strength)
{
    if (!start_on(TARGETS[_i]))
        return;
    struct value picture = new_image(U8, 40, 20);
    paint(&picture, 2, 9, 1, 1, 200);
    paint(&picture, 3, 9, 1, 1, 100);
    paint(&picture, 15, 5, 1, 1, 1);
    paint(&picture, 36, 16, 1, 1, 255);
    vx_array corners = vxCreateArray(context, VX_TYPE_KEYPOINT, 8);
    ASSERT_OK(vxuFastCorners(context, image_from(picture), float_scalar(0.9F), vx_true_e, corners,
                             nullptr));
    const vx_keypoint_t expected[] = {{36, 16, 254}, {3, 9, 99}, {15, 5, 0}};
    vx_keypoint_t found[COUNT(expected)] = {{}};
    ck_assert_uint_eq(read_items(corners, found, COUNT(found)), COUNT(expected));
    for (int i = 0; i < COUNT(expected); i++) {
        ck_assert_int_eq(found[i].x, expected[i].x);
        ck_assert_int_eq(found[i].y, expected[i].y);
        ck_assert_float_eq(found[i].strength, expected[i].strength);
    }
}

/* Enough candidates for every thread to sort, with strengths that differ in any of their bits or in
 * none. The harness's reference judges each list. */
START_TEST(a_long_list_is_right_on_any_number_of_threads)
{
    if (!start_on(TARGETS[_i]))
        return;
    struct value strengths = new_image(F32, 300, 200);
    struct random random = {1};
    for (int i = 0; i < strengths.width * strengths.height; i++) {
        uint32_t bits = 0x40000000 ^ (uint32_t)(random_bits(&random) >> between(&random, 32, 63));
        memcpy(strengths.pixels + i * sizeof(bits), &bits, sizeof(bits));
    }
    struct value distance = {VX_TYPE_SCALAR, VX_TYPE_FLOAT32};
    struct value corners = {VX_TYPE_ARRAY, VX_TYPE_KEYPOINT, .capacity = 50000};
    corners = new_like(&corners);
    const struct call call = {
        find_op("corner_list"), {VX_BORDER_UNDEFINED}, {&strengths, &distance, &corners}};
    vx_image input = image_from(new_copy(&strengths));
    vx_array array = vxCreateArray(context, VX_TYPE_KEYPOINT, corners.capacity);
    for (int run = 0; run < 4; run++) {
        distance.number = run % 2 ? 2.5 : 0;
        set_threads(run < 2 ? 3 : 20);
        vx_graph each = vxCreateGraph(context);
        vxlCornerListNode(each, input, float_scalar((float)distance.number), array, nullptr);
        ASSERT_OK(vxProcessGraph(each));
        corners.count = read_items(array, corners.points, corners.capacity);
        char why[TEXT_SIZE] = "too few corners to tell";
        ck_assert_msg(corners.count > 4096 && judge(&call, nullptr, why), "%s", why);
    }
    free_value(&strengths);
    free_value(&corners);
}

void add_corner_tests(TCase *tests, int target)
{
    tcase_add_loop_test(tests, fast_finds_dots_of_any_strength, target, target + 1);
    tcase_add_loop_test(tests, a_long_list_is_right_on_any_number_of_threads, target, target + 1);
}

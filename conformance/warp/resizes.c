/* What the harness's small images cannot show of resize: long rows and long filters. */
#include <stdlib.h>
#include <string.h>

#include "conformance/warp/rig.h"

struct shape {
    int width, height, new_width, new_height;
};

static float *resized(vx_context context, vx_df_image format, struct shape shape,
                      const float *numbers, vx_enum interpolation, vx_enum border)
{
    vx_image input = image_of(context, format, shape.width, shape.height, numbers);
    vx_image output = image_of(context, format, shape.new_width, shape.new_height, nullptr);
    vx_graph graph = vxCreateGraph(context);
    run_once(graph,
             format == VX_DF_IMAGE_U1
                 ? vxScaleImageNode(graph, input, output, interpolation)
                 : vxlResizeNode(graph, input, interpolation, VXL_ANTIALIAS_AUTO, output),
             border);
    float *result = read_numbers(output);
    ASSERT_OK(vxReleaseImage(&input));
    ASSERT_OK(vxReleaseImage(&output));
    return result;
}

static float *new_numbers(int count, unsigned least, unsigned most)
{
    float *numbers = calloc(count, sizeof(float));
    ck_assert_ptr_nonnull(numbers);
    uint32_t state = 1;
    for (int i = 0; i < count; i++) {
        state = state * 1664525 + 1013904223;
        numbers[i] = (float)(least + (state >> 12) % (most - least + 1));
    }
    return numbers;
}

START_TEST(small_rows)
{
    static const struct {
        vx_df_image format;
        vx_enum interpolation;
        int width, new_width;
        float row[6], expected[3];
    } cases[] = {
        {VX_DF_IMAGE_U8, VX_INTERPOLATION_NEAREST_NEIGHBOR, 5, 3, {0, 1, 2, 3, 4}, {0, 2, 4}},
        {VX_DF_IMAGE_U8, VX_INTERPOLATION_NEAREST_NEIGHBOR, 4, 2, {0, 1, 2, 3}, {1, 3}},
        {VX_DF_IMAGE_U8, VX_INTERPOLATION_BILINEAR, 4, 2, {0, 100, 200, 40}, {50, 120}},
        {VX_DF_IMAGE_U8, VX_INTERPOLATION_AREA, 4, 2, {0, 1, 2, 3}, {1, 3}},
        {VX_DF_IMAGE_U8, VX_INTERPOLATION_AREA, 3, 2, {30, 60, 90}, {40, 80}},
        {VX_DF_IMAGE_U1, VX_INTERPOLATION_BILINEAR, 6, 3, {0, 1, 0, 0, 1, 1}, {1, 0, 1}},
        {VX_DF_IMAGE_U1, VX_INTERPOLATION_AREA, 6, 2, {0, 1, 0, 1, 0, 1}, {0, 1}},
        {VXL_DF_IMAGE_F32, VXL_INTERPOLATION_CUBIC, 3, 3, {1, INFINITY, 3}, {1, INFINITY, 3}},
        {VXL_DF_IMAGE_F32, VX_INTERPOLATION_BILINEAR, 6, 2, {NAN, 1, NAN, NAN, 2, NAN}, {1, 2}},
    };
    vx_context context = open_target(_i);
    for (int c = 0; context && c < COUNT(cases); c++) {
        const struct shape shape = {cases[c].width, 1, cases[c].new_width, 1};
        float *result = resized(context, cases[c].format, shape, cases[c].row,
                                cases[c].interpolation, VX_BORDER_REPLICATE);
        for (int x = 0; x < shape.new_width; x++)
            ck_assert_msg(result[x] == cases[c].expected[x], "case %d gave %g at %d", c, result[x],
                          x);
        free(result);
    }
    if (context)
        ASSERT_OK(vxReleaseContext(&context));
}
END_TEST

START_TEST(a_constant_stays_constant)
{
    static const struct shape shapes[] = {
        {100003, 1, 1, 1}, {1, 100003, 2, 3}, {701, 403, 3, 2}, {1, 1, 300, 7}, {333, 47, 101, 70}};
    static const vx_enum filters[] = {VX_INTERPOLATION_AREA, VXL_INTERPOLATION_LANCZOS,
                                      VXL_INTERPOLATION_CUBIC, VX_INTERPOLATION_BILINEAR};
    vx_context context = open_target(_i);
    if (!context)
        return;
    float *flat = new_numbers(701 * 403, 65533, 65533);
    for (int i = 0; i < COUNT(shapes) * COUNT(filters); i++) {
        const struct shape shape = shapes[i / COUNT(filters)];
        vx_enum border =
            i / COUNT(filters) == 2 && _i != ON_GPU ? VXL_BORDER_MIRROR : VX_BORDER_REPLICATE;
        float *result =
            resized(context, VX_DF_IMAGE_U16, shape, flat, filters[i % COUNT(filters)], border);
        ck_assert_mem_eq(result, flat, sizeof(float) * shape.new_width * shape.new_height);
        free(result);
    }
    free(flat);
    ASSERT_OK(vxReleaseContext(&context));
}
END_TEST

START_TEST(a_large_shrink_by_area_is_the_mean)
{
    const struct shape shape = {1800, 300, 12, 2};
    const int side = 150;
    vx_context context = open_target(_i);
    if (!context)
        return;
    float *noise = new_numbers(shape.width * shape.height, 0, 65535);
    float *result =
        resized(context, VX_DF_IMAGE_U16, shape, noise, VX_INTERPOLATION_AREA, VX_BORDER_REPLICATE);
    for (int i = 0; i < shape.new_width * shape.new_height; i++) {
        int left = i % shape.new_width * side, top = i / shape.new_width * side;
        double sum = 0;
        for (int k = 0; k < side * side; k++)
            sum += noise[(top + k / side) * shape.width + left + k % side];
        ck_assert_double_eq_tol(result[i], sum / (side * side), 0.6);
    }
    free(result);
    free(noise);
    ASSERT_OK(vxReleaseContext(&context));
}
END_TEST

/* Every number of windows and steps, gathers, several chunks of a row, and summing in blocks. */
static void compare_long_rows(int target, vx_df_image format, vx_enum border)
{
    static const int widths[] = {9001, 3000, 2100, 1500, 909, 500, 170, 17};
    static const vx_enum filters[] = {VX_INTERPOLATION_NEAREST_NEIGHBOR, VX_INTERPOLATION_BILINEAR,
                                      VXL_INTERPOLATION_LANCZOS};
    vx_context context = open_target(target), generic = open_target(ON_GENERIC);
    float *noise = new_numbers(3000 * 8 * 3, 0, 255);
    for (int i = 0; context && target != ON_GENERIC && i < COUNT(widths) * COUNT(filters); i++) {
        const struct shape shape = {3000, 8, widths[i / COUNT(filters)], 4 + i % 2 * 7};
        vx_enum filter = filters[i % COUNT(filters)];
        float *given = resized(context, format, shape, noise, filter, border);
        float *expected = resized(generic, format, shape, noise, filter, border);
        for (int k = 0; k < shape.new_width * shape.new_height * 3; k++)
            if (given[k] != expected[k])
                ck_abort_msg("case %d, sample %d: %g, not %g", i, k, given[k], expected[k]);
        free(given);
        free(expected);
    }
    free(noise);
    ASSERT_OK(vxReleaseContext(&generic));
    if (context)
        ASSERT_OK(vxReleaseContext(&context));
}

START_TEST(long_rows_are_the_same_everywhere)
{
    compare_long_rows(_i, VX_DF_IMAGE_RGB, VX_BORDER_CONSTANT);
    if (_i != ON_GPU)
        compare_long_rows(_i, VXL_DF_IMAGE_U16X3, VXL_BORDER_MIRROR);
}
END_TEST

TCase *resizes(void)
{
    TCase *cases = tcase_create("resizes");
    tcase_add_loop_test(cases, small_rows, 0, TARGETS);
    tcase_add_loop_test(cases, a_constant_stays_constant, 0, TARGETS);
    tcase_add_loop_test(cases, a_large_shrink_by_area_is_the_mean, 0, TARGETS);
    tcase_add_loop_test(cases, long_rows_are_the_same_everywhere, 0, TARGETS);
    return cases;
}

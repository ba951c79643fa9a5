/* Remap and rectify. */
#include <stdlib.h>
#include <string.h>

#include <VX/vxu.h>

#include "conformance/warp/rig.h"

enum {
    WIDTH = 160,
    HEIGHT = 120
};

static const float CAMERA[] = {100, 0, 81, 0, 102, 59, 0, 0, 1};
static const float PROJECTION[] = {120, 0, 80, -9, 0, 120, 60, 0, 0, 0, 1, 0};
static const float ROTATION[] = {0.9998f,  -0.0151f, -0.0199f, 0.0149f, 0.9998f,
                                 -0.0101f, 0.0201f,  0.0098f,  0.9998f};
static const float DISTORTION[] = {0.5f,  0.1f,  1e-3f,  -1e-3f, 0.01f, 0.8f,  0.2f,
                                   0.03f, 2e-3f, -1e-3f, 1e-3f,  2e-3f, 0.02f, -0.03f};

static void write_matrix(vx_matrix matrix, const float *entries)
{
    ASSERT_OK(vxCopyMatrix(matrix, (void *)entries, VX_WRITE_ONLY, VX_MEMORY_TYPE_HOST));
}

static vx_matrix matrix_of(vx_context context, int rows, int columns, const float *entries)
{
    vx_matrix matrix = vxCreateMatrix(context, VX_TYPE_FLOAT32, columns, rows);
    write_matrix(matrix, entries);
    return matrix;
}

/* Each pixel holds its x and y, so that a bilinear sample tells where it was taken. */
static vx_image new_ramps(vx_context context)
{
    static float numbers[HEIGHT][WIDTH][3];
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            numbers[y][x][0] = (float)x;
            numbers[y][x][1] = (float)y;
        }
    }
    return image_of(context, VXL_DF_IMAGE_F32X3, WIDTH, HEIGHT, (const float *)numbers);
}

static void assert_source(vx_image output, int x, int y, float source_x, float source_y)
{
    float *numbers = read_numbers(output);
    ck_assert_float_eq_tol(numbers[(y * WIDTH + x) * 3], source_x, 1e-3f);
    ck_assert_float_eq_tol(numbers[(y * WIDTH + x) * 3 + 1], source_y, 1e-3f);
    free(numbers);
}

/* The positions are those of OpenCV's initUndistortRectifyMap. */
START_TEST(each_lens_model_has_opencvs_map)
{
    static const struct {
        vx_enum model;
        int count;
        float at[4];
    } lenses[] = {
        {VXL_LENS_PLUMB_BOB, 5, {35.933823f, 22.722466f, 145.63487f, 101.21901f}},
        {VXL_LENS_RATIONAL_POLYNOMIAL, 14, {44.64668f, 29.732944f, 129.8507f, 90.98067f}},
        {VXL_LENS_EQUIDISTANT, 4, {40.049026f, 25.99268f, 136.46309f, 95.17084f}},
    };
    vx_context context = open_target(ON_VECTORS);
    vx_image output = image_of(context, VXL_DF_IMAGE_F32X3, WIDTH, HEIGHT, nullptr);
    vx_graph graph = vxCreateGraph(context);
    run_once(graph,
             vxlRectifyNode(graph, new_ramps(context), matrix_of(context, 3, 3, CAMERA),
                            matrix_of(context, 1, lenses[_i].count, DISTORTION),
                            matrix_of(context, 3, 3, ROTATION),
                            matrix_of(context, 3, 4, PROJECTION), lenses[_i].model,
                            VX_INTERPOLATION_BILINEAR, output),
             VX_BORDER_CONSTANT);
    assert_source(output, 30, 20, lenses[_i].at[0], lenses[_i].at[1]);
    assert_source(output, 140, 100, lenses[_i].at[2], lenses[_i].at[3]);
    ASSERT_OK(vxReleaseContext(&context));
}
END_TEST

START_TEST(the_map_follows_its_matrices)
{
    vx_context context = open_target(_i);
    if (!context)
        return;
    vx_image output = image_of(context, VXL_DF_IMAGE_F32X3, WIDTH, HEIGHT, nullptr);
    vx_matrix projection = vxCreateMatrix(context, VX_TYPE_FLOAT32, 3, 3);
    vx_graph graph = vxCreateGraph(context);
    vxlRectifyNode(graph, new_ramps(context), matrix_of(context, 3, 3, CAMERA), nullptr, nullptr,
                   projection, VXL_LENS_PLUMB_BOB, VX_INTERPOLATION_BILINEAR, output);
    ASSERT_OK(vxProcessGraph(graph));
    assert_source(output, 30, 20, 0, 0);
    float entries[9];
    memcpy(entries, CAMERA, sizeof(entries));
    for (int shift = 0; shift < 3; shift++) {
        write_matrix(projection, entries);
        for (int run = 0; run < 2; run++) {
            ASSERT_OK(vxProcessGraph(graph));
            assert_source(output, 30, 20, 30 + 2.5f * (float)shift, 20);
        }
        entries[2] -= 2.5f;
    }
    ASSERT_OK(vxReleaseContext(&context));
}
END_TEST

START_TEST(a_wrong_calibration_is_refused)
{
    static const float transposed[] = {100, 0, 0, 0, 102, 0, 81, 59, 1};
    static const float singular[] = {0, 0, 81, 0, 0, 59, 0, 0, 1}, not_finite[] = {0, NAN, 0, 0};
    static const struct {
        const float *camera, *distortion;
        int count, projection_rows;
        vx_enum model;
        const char *words;
    } mistakes[] = {
        {transposed, DISTORTION, 5, 3, VXL_LENS_PLUMB_BOB, "transposed"},
        {singular, DISTORTION, 5, 3, VXL_LENS_PLUMB_BOB, "has an inverse"},
        {CAMERA, DISTORTION, 6, 3, VXL_LENS_PLUMB_BOB, "4, 5, 8, 12 or 14"},
        {CAMERA, DISTORTION, 5, 3, VXL_LENS_EQUIDISTANT, "4 coefficients"},
        {CAMERA, not_finite, 4, 3, VXL_LENS_PLUMB_BOB, "finite coefficients"},
        {CAMERA, DISTORTION, 5, 2, VXL_LENS_PLUMB_BOB, "3 rows of 3 or 4"},
    };
    vx_context context = open_target(ON_VECTORS);
    vx_image image = vxCreateImage(context, WIDTH, HEIGHT, VX_DF_IMAGE_U8);
    for (int i = 0; i < COUNT(mistakes); i++) {
        vx_graph graph = vxCreateGraph(context);
        vxlRectifyNode(graph, image, matrix_of(context, 3, 3, mistakes[i].camera),
                       matrix_of(context, mistakes[i].count, 1, mistakes[i].distortion), nullptr,
                       matrix_of(context, mistakes[i].projection_rows, 4, PROJECTION),
                       mistakes[i].model, VX_INTERPOLATION_BILINEAR,
                       vxCreateImage(context, WIDTH, HEIGHT, VX_DF_IMAGE_U8));
        ck_assert_int_ne(vxVerifyGraph(graph), VX_SUCCESS);
        ck_assert_msg(strstr(vxlGetLastError(), mistakes[i].words), "%s", vxlGetLastError());
    }
    ASSERT_OK(vxReleaseContext(&context));
}
END_TEST

START_TEST(a_remap_must_suit_its_images)
{
    vx_context context = open_target(ON_VECTORS);
    vx_remap table = vxCreateRemap(context, 8, 6, 5, 4);
    vx_image source = vxCreateImage(context, 8, 6, VX_DF_IMAGE_U8),
             result = vxCreateImage(context, 5, 4, VX_DF_IMAGE_U8),
             other = vxCreateImage(context, 7, 7, VX_DF_IMAGE_U8);
    ASSERT_OK(vxuRemap(context, source, table, VX_INTERPOLATION_BILINEAR, result));
    ck_assert_int_eq(vxuRemap(context, other, table, VX_INTERPOLATION_BILINEAR, result),
                     VX_ERROR_INVALID_DIMENSION);
    ck_assert_ptr_nonnull(strstr(vxlGetLastError(), "expected 8x6"));
    ck_assert_int_eq(vxuRemap(context, source, table, VX_INTERPOLATION_BILINEAR, other),
                     VX_ERROR_INVALID_DIMENSION);
    ck_assert_ptr_nonnull(strstr(vxlGetLastError(), "expected 5x4"));
    ASSERT_OK(vxReleaseContext(&context));
}
END_TEST

TCase *maps(void)
{
    TCase *cases = tcase_create("maps");
    tcase_add_loop_test(cases, each_lens_model_has_opencvs_map, 0, 3);
    tcase_add_loop_test(cases, the_map_follows_its_matrices, 0, TARGETS);
    tcase_add_test(cases, a_wrong_calibration_is_refused);
    tcase_add_test(cases, a_remap_must_suit_its_images);
    return cases;
}

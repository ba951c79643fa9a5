/* What the harness does not draw: patterns, origins, the largest windows and templates, and
 * refusals. */
#include <stdlib.h>
#include <string.h>

#include <VX/vxu.h>

#include "conformance/suite.h"

#define COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))

enum {
    WIDTH = 333,
    HEIGHT = 270,
    MOST = 15
};

static vx_context context;
static uint8_t pixels[HEIGHT][WIDTH], results[HEIGHT][WIDTH];

static void set_up(void)
{
    context = vxCreateContext();
    uint32_t state = 1;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        state = state * 1664525 + 1013904223;
        pixels[i / WIDTH][i % WIDTH] = state >> 24;
    }
}

static void tear_down(void)
{
    ASSERT_OK(vxReleaseContext(&context));
}

/* Over the top left of one of the arrays. */
static vx_image image_of(void *memory, vx_uint32 width, vx_uint32 height, vx_df_image format)
{
    int size = (int)vxlFindFormat(format)->pixel_bytes;
    const vx_imagepatch_addressing_t layout = {width, height, size, size * WIDTH};
    return vxCreateImageFromHandle(context, format, &layout, &memory, VX_MEMORY_TYPE_HOST);
}

static void set_border(vx_enum mode, uint8_t constant)
{
    vx_border_t border = {mode, {.reserved = {constant}}};
    ASSERT_OK(vxSetContextAttribute(context, VX_CONTEXT_IMMEDIATE_BORDER, &border, sizeof(border)));
}

static const vx_enum functions[] = {VX_NONLINEAR_FILTER_MIN, VX_NONLINEAR_FILTER_MEDIAN,
                                    VX_NONLINEAR_FILTER_MAX};

static const struct mask {
    vx_enum pattern;
    int columns, rows, x, y;
} masks[] = {
    {VX_PATTERN_BOX, 1, 1, 0, 0},       {VX_PATTERN_BOX, 3, 3, 1, 1},
    {VX_PATTERN_BOX, 3, 3, 2, 0},       {VX_PATTERN_BOX, 5, 5, 2, 2},
    {VX_PATTERN_BOX, 9, 3, 4, 1},       {VX_PATTERN_BOX, 14, 2, 13, 1},
    {VX_PATTERN_BOX, MOST, MOST, 7, 7}, {VX_PATTERN_CROSS, 5, 5, 0, 4},
    {VX_PATTERN_CROSS, 9, 7, 4, 3},     {VX_PATTERN_DISK, 5, 5, 1, 1},
    {VX_PATTERN_DISK, 7, 7, 3, 3},      {VX_PATTERN_DISK, MOST, MOST, 14, 0},
};

enum {
    SMALL_WIDTH = 97,
    SMALL_HEIGHT = 20,
    OUTSIDE = 100
};

static int ranked(const struct mask *mask, const uint8_t *cells, vx_enum function, int x, int y)
{
    int counts[256] = {}, total = 0;
    for (int i = 0; i < mask->columns * mask->rows; i++) {
        int u = x + i % mask->columns - mask->x, v = y + i / mask->columns - mask->y;
        bool inside = u >= 0 && u < SMALL_WIDTH && v >= 0 && v < SMALL_HEIGHT;
        counts[inside ? pixels[v][u] : OUTSIDE] += cells[i] != 0;
        total += cells[i] != 0;
    }
    int rank = function == VX_NONLINEAR_FILTER_MIN   ? 0
               : function == VX_NONLINEAR_FILTER_MAX ? total - 1
                                                     : total / 2;
    int value = 0;
    while (value < 255 && rank >= counts[value])
        rank -= counts[value++];
    return value;
}

START_TEST(patterns_and_origins)
{
    const struct mask *mask = &masks[_i];
    vx_matrix matrix = vxCreateMatrixFromPatternAndOrigin(context, mask->pattern, mask->columns,
                                                          mask->rows, mask->x, mask->y);
    uint8_t cells[MOST * MOST];
    ASSERT_OK(vxCopyMatrix(matrix, cells, VX_READ_ONLY, VX_MEMORY_TYPE_HOST));
    vx_image input = image_of(pixels, SMALL_WIDTH, SMALL_HEIGHT, VX_DF_IMAGE_U8);
    vx_image output = image_of(results, SMALL_WIDTH, SMALL_HEIGHT, VX_DF_IMAGE_U8);
    set_border(VX_BORDER_CONSTANT, OUTSIDE);
    for (int i = 0; i < COUNT(functions); i++) {
        ASSERT_OK(vxuNonLinearFilter(context, functions[i], input, matrix, output));
        int wrong = 0;
        for (int y = 0; y < SMALL_HEIGHT; y++)
            for (int x = 0; x < SMALL_WIDTH; x++)
                wrong += results[y][x] != ranked(mask, cells, functions[i], x, y);
        ck_assert_int_eq(wrong, 0);
    }
    set_border(VX_BORDER_UNDEFINED, 0);
    ASSERT_OK(vxuNonLinearFilter(context, VX_NONLINEAR_FILTER_MAX, input, matrix, output));
    vx_rectangle_t valid;
    const vx_rectangle_t expected = {mask->x, mask->y, SMALL_WIDTH - (mask->columns - 1 - mask->x),
                                     SMALL_HEIGHT - (mask->rows - 1 - mask->y)};
    ASSERT_OK(vxGetValidRegionImage(output, &valid));
    ck_assert_mem_eq(&valid, &expected, sizeof(valid));
}
END_TEST

START_TEST(an_empty_mask_gives_black_or_white)
{
    vx_matrix matrix = vxCreateMatrix(context, VX_TYPE_UINT8, 2 * _i + 3, 3);
    for (int i = 0; i < COUNT(functions); i++) {
        memset(results, 7, sizeof(results));
        ASSERT_OK(vxuNonLinearFilter(context, functions[i],
                                     image_of(pixels, WIDTH, 9, VX_DF_IMAGE_U8), matrix,
                                     image_of(results, WIDTH, 9, VX_DF_IMAGE_U8)));
        ck_assert_int_eq(results[4][100], functions[i] == VX_NONLINEAR_FILTER_MAX ? 0 : 255);
    }
}
END_TEST

/* One bright pixel becomes the window, as far as the image reaches. */
START_TEST(dilation_draws_its_window)
{
    static const int sides[][2] = {
        {101, 101}, {301, 9}, {1, 151}, {2 * VXL_MAX_DIMENSION + 1, 2 * VXL_MAX_DIMENSION + 1}};
    const int left = 170, top = 60;
    memset(pixels, 0, sizeof(pixels));
    pixels[top][left] = 9;
    vx_graph graph = vxCreateGraph(context);
    vxlDilateNode(graph, image_of(pixels, WIDTH, HEIGHT, VX_DF_IMAGE_U8), sides[_i][0],
                  sides[_i][1], image_of(results, WIDTH, HEIGHT, VX_DF_IMAGE_U8));
    ASSERT_OK(vxProcessGraph(graph));
    int wrong = 0;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            wrong += results[y][x] !=
                     9 * (abs(x - left) <= sides[_i][0] / 2 && abs(y - top) <= sides[_i][1] / 2);
    ck_assert_int_eq(wrong, 0);
}
END_TEST

/* Its sums of products are near 2^32, and an error of 1 would change a mean that is whole. */
START_TEST(the_largest_template_is_exact)
{
    enum {
        COLUMNS = 257,
        ROWS = 255
    };
    static int16_t scores[HEIGHT][WIDTH];
    static const struct {
        vx_enum method;
        int score;
    } cases[] = {{VX_COMPARE_L2, 9},
                 {VX_COMPARE_L1, 3},
                 {VX_COMPARE_HAMMING, 3},
                 {VX_COMPARE_CCORR, INT16_MAX}};
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            pixels[y][x] |= 0xf3;
            results[y][x] = pixels[y][x] - 3;
        }
    }
    ASSERT_OK(vxuMatchTemplate(
        context, image_of(pixels, WIDTH, HEIGHT, VX_DF_IMAGE_U8),
        image_of(&results[11][40], COLUMNS, ROWS, VX_DF_IMAGE_U8), cases[_i].method,
        image_of(scores, WIDTH - COLUMNS + 1, HEIGHT - ROWS + 1, VX_DF_IMAGE_S16)));
    ck_assert_int_eq(scores[11][40], cases[_i].score);
    ck_assert(cases[_i].score == INT16_MAX || scores[11][41] > cases[_i].score);
}
END_TEST

static void assert_refused(vx_status status, const char *text)
{
    ck_assert_int_ne(status, VX_SUCCESS);
    ck_assert_msg(strstr(vxlGetLastError(), text), "%s", vxlGetLastError());
}

START_TEST(refusals_say_why)
{
    vx_image input = image_of(pixels, WIDTH, HEIGHT, VX_DF_IMAGE_U8);
    vx_image output = image_of(results, WIDTH, HEIGHT, VX_DF_IMAGE_U8);
    assert_refused(vxuNonLinearFilter(context, VX_NONLINEAR_FILTER_MIN, input,
                                      vxCreateMatrix(context, VX_TYPE_UINT8, MOST + 1, 3), output),
                   "at most 15 columns and rows, given 16");
    assert_refused(vxuLBP(context, input, VX_MLBP, 3, output), "expected 5 for mlbp");

    vx_image scores = vxCreateImage(context, WIDTH - 255, HEIGHT - 255, VX_DF_IMAGE_S16);
    assert_refused(vxuMatchTemplate(context, input,
                                    vxCreateImage(context, 256, 256, VX_DF_IMAGE_U8), VX_COMPARE_L2,
                                    scores),
                   "at most 65535 pixels");
    assert_refused(vxuMatchTemplate(context, input,
                                    vxCreateImage(context, WIDTH + 1, 1, VX_DF_IMAGE_U8),
                                    VX_COMPARE_L2, scores),
                   "given 334x1");

    vx_tensor bins =
        vxCreateTensor(context, 3, (vx_size[]){WIDTH / 8, HEIGHT / 8, 9}, VX_TYPE_INT16, 8);
    vx_tensor features = vxCreateTensor(context, 3, (vx_size[]){10, 8, 324}, VX_TYPE_INT16, 8);
    assert_refused(vxuHOGCells(context, input, 8, HEIGHT + 1, 9, nullptr, bins), "given 8x271");
    vx_hog_t hog = {8, 8, 16, 16, 8, 9, 32, 32, 32, 0.2f};
    ASSERT_OK(vxuHOGFeatures(context, input, nullptr, bins, &hog, sizeof(hog), features));
    assert_refused(vxuHOGFeatures(context, input, nullptr, bins, &hog, 4, features), "given 4");
    assert_refused(
        vxuHOGFeatures(context, input, nullptr, features, &hog, sizeof(hog),
                       vxCreateTensor(context, 3, (vx_size[]){10, 8, 324}, VX_TYPE_INT16, 8)),
        "to be 41, given 10");
    hog.block_stride = 0;
    assert_refused(vxuHOGFeatures(context, input, nullptr, bins, &hog, sizeof(hog), features),
                   "16x16 blocks every 0");
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("rank");
    TCase *cases = tcase_create("cases");
    tcase_set_timeout(cases, 60);
    tcase_add_checked_fixture(cases, set_up, tear_down);
    tcase_add_loop_test(cases, patterns_and_origins, 0, COUNT(masks));
    tcase_add_loop_test(cases, an_empty_mask_gives_black_or_white, 0, 3);
    tcase_add_loop_test(cases, dilation_draws_its_window, 0, 4);
    tcase_add_loop_test(cases, the_largest_template_is_exact, 0, 4);
    tcase_add_test(cases, refusals_say_why);
    suite_add_tcase(suite, cases);
    return suite;
}

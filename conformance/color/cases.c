/* What the harness cannot draw for the colour and statistics nodes: colour spaces, refusals, 32-bit
 * counts, and images whose sums are hard. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <VX/vxu.h>

#include "conformance/suite.h"

#define LENGTH(array) ((int)(sizeof(array) / sizeof(*(array))))

static vx_context context;

static void start(void)
{
    context = vxCreateContext();
}

static void finish(void)
{
    vxReleaseContext(&context);
}

static vx_status copy_plane(vx_image image, vx_rectangle_t rect, vx_uint32 plane, int pixel_bytes,
                            void *pixels, vx_enum usage)
{
    const vx_imagepatch_addressing_t layout = {rect.end_x, rect.end_y, pixel_bytes,
                                               (vx_int32)rect.end_x * pixel_bytes};
    return vxCopyImagePatch(image, &rect, plane, &layout, pixels, usage, VX_MEMORY_TYPE_HOST);
}

static vx_image image_of(vx_uint32 width, vx_uint32 height, vx_df_image format, void *pixels)
{
    vx_image image = vxCreateImage(context, width, height, format);
    ASSERT_OK(copy_plane(image, (vx_rectangle_t){0, 0, width, height}, 0,
                         (int)vxlFindFormat(format)->pixel_bytes, pixels, VX_WRITE_ONLY));
    return image;
}

struct color {
    vx_df_image format;
    vx_enum space; /* 0 to leave it unset */
    vx_uint8 samples[3];
};

#define RGB VX_DF_IMAGE_RGB
#define YUV VX_DF_IMAGE_YUV4
#define NTSC VX_COLOR_SPACE_BT601_525
#define PAL VX_COLOR_SPACE_BT601_625
#define HD VX_COLOR_SPACE_BT709

/* From the specification's formulas, in doubles. */
static const struct color conversions[][2] = {
    {{RGB, 0, {200, 90, 40}}, {YUV, 0, {110, 90, 185}}},
    {{RGB, 0, {200, 90, 40}}, {YUV, PAL, {117, 84, 187}}},
    {{YUV, NTSC, {120, 90, 180}}, {RGB, 0, {193, 96, 53}}},
    {{YUV, PAL, {120, 90, 180}}, {RGB, PAL, {193, 96, 53}}},
    {{YUV, PAL, {120, 90, 180}}, {RGB, HD, {196, 96, 53}}},
    {{RGB, HD, {200, 90, 40}}, {RGB, NTSC, {205, 87, 41}}},
    {{YUV, PAL, {120, 90, 180}}, {YUV, NTSC, {121, 90, 185}}},
    {{YUV, PAL, {120, 90, 180}}, {YUV, 0, {114, 95, 180}}},
};

static vx_image with_space(vx_image image, vx_enum space)
{
    if (space)
        ASSERT_OK(vxSetImageAttribute(image, VX_IMAGE_SPACE, &space, sizeof(space)));
    return image;
}

START_TEST(follows_the_color_spaces)
{
    const struct color *from = &conversions[_i][0], *to = &conversions[_i][1];
    vx_pixel_value_t value = {};
    memcpy(value.reserved, from->samples, sizeof(from->samples));
    vx_image input =
        with_space(vxCreateUniformImage(context, 70, 2, from->format, &value), from->space);
    vx_image output = with_space(vxCreateImage(context, 70, 2, to->format), to->space);
    ASSERT_OK(vxuColorConvert(context, input, output));
    vx_uint8 given[3];
    bool planar = to->format == YUV;
    for (int plane = 0; plane < (planar ? 3 : 1); plane++)
        ASSERT_OK(copy_plane(output, (vx_rectangle_t){0, 0, 1, 1}, plane, planar ? 1 : 3,
                             given + plane, VX_READ_ONLY));
    for (int channel = 0; channel < 3; channel++)
        ck_assert_int_le(abs(given[channel] - to->samples[channel]), 1);
}
END_TEST

static void expect_refusal(vx_status status, const char *text)
{
    ck_assert_int_ne(status, VX_SUCCESS);
    ck_assert_msg(strstr(vxlGetLastError(), text), "given: %s", vxlGetLastError());
}

START_TEST(refuses_the_wrong_channels)
{
    vx_image plane = vxCreateImage(context, 8, 4, VX_DF_IMAGE_U8);
    vx_image rgb = vxCreateImage(context, 8, 4, RGB);
    vx_image rgbx = vxCreateImage(context, 8, 4, VX_DF_IMAGE_RGBX);
    vx_image nv12 = vxCreateImage(context, 8, 4, VX_DF_IMAGE_NV12);
    expect_refusal(vxuChannelExtract(context, rgb, VX_CHANNEL_A, plane), "that rgb has, given a");
    expect_refusal(vxuChannelExtract(context, rgbx, VX_CHANNEL_Y, plane), "that rgbx has, given y");
    expect_refusal(vxuChannelExtract(context, nv12, VX_CHANNEL_U, plane), "expected 4x2");
    expect_refusal(vxuChannelCombine(context, plane, plane, plane, plane, rgb), "rgbx, given rgb");
    expect_refusal(vxuChannelCombine(context, plane, plane, plane, nullptr, rgbx), "given nothing");
    expect_refusal(vxuChannelCombine(context, plane, plane, plane, nullptr, nv12), "expected 4x2");
}
END_TEST

/* A fused window makes the conversion start at odd columns in the later strips. */
START_TEST(converts_from_an_odd_column)
{
    static const vx_df_image formats[] = {VX_DF_IMAGE_NV12, VX_DF_IMAGE_IYUV, VX_DF_IMAGE_UYVY};
    enum {
        WIDTH = 40000,
        HEIGHT = 2
    };
    static vx_uint8 pixels[WIDTH * HEIGHT * 3], results[2][WIDTH * HEIGHT];
    for (unsigned i = 0; i < sizeof(pixels); i++)
        pixels[i] = (vx_uint8)(i * i * 2654435761U >> 24);
    vx_image source = image_of(WIDTH, HEIGHT, RGB, pixels);
    for (int fused = 0; fused < 2; fused++) {
        vx_graph graph = vxCreateGraph(context);
        const vx_df_image chain[] = {formats[_i], RGB, VX_DF_IMAGE_U8};
        vx_image images[3], output = vxCreateImage(context, WIDTH, HEIGHT, VX_DF_IMAGE_U8);
        for (int i = 0; i < 3; i++)
            images[i] = vxCreateImage(context, WIDTH, HEIGHT, chain[i]);
        ASSERT_OK(vxuColorConvert(context, source, images[0]));
        ASSERT_OK(vxuColorConvert(context, images[0], images[1]));
        if (fused) {
            images[0] = vxCreateVirtualImage(graph, 0, 0, chain[0]);
            images[1] = vxCreateVirtualImage(graph, 0, 0, chain[1]);
            vxColorConvertNode(graph, source, images[0]);
            vxColorConvertNode(graph, images[0], images[1]);
        }
        vxlGrayNode(graph, images[1], images[2]);
        vxBox3x3Node(graph, images[2], output);
        ASSERT_OK(vxProcessGraph(graph));
        ASSERT_OK(copy_plane(output, (vx_rectangle_t){0, 0, WIDTH, HEIGHT}, 0, 1, results[fused],
                             VX_READ_ONLY));
    }
    ck_assert(memcmp(results[0], results[1], sizeof(results[0])) == 0);
}
END_TEST

START_TEST(counts_extremes_in_32_bits)
{
    vx_uint8 pixels[] = {3, 9, 3, 3, 5, 9};
    vx_scalar values[2], counts[2];
    for (int side = 0; side < 2; side++) {
        values[side] = vxCreateScalar(context, VX_TYPE_UINT8, nullptr);
        counts[side] = vxCreateScalar(context, VX_TYPE_UINT32, nullptr);
    }
    ASSERT_OK(vxuMinMaxLoc(context, image_of(3, 2, VX_DF_IMAGE_U8, pixels), values[0], values[1],
                           nullptr, nullptr, counts[0], counts[1]));
    for (int side = 0; side < 2; side++) {
        vx_uint32 count = 0;
        ASSERT_OK(vxCopyScalar(counts[side], &count, VX_READ_ONLY, VX_MEMORY_TYPE_HOST));
        ck_assert_uint_eq(count, 3 - side);
    }
}
END_TEST

/* Two values in equal numbers. */
static const float close_values[][2] = {
    {0.1F, 0.1F},    {1e6F, 1e6F + 0.125F},  {0.99999994F, 1.0000001F},
    {-3e38F, 3e38F}, {1e-30F, 1.00001e-30F}, {0, 1e-42F},
};

START_TEST(finds_a_small_deviation_of_floats)
{
    enum {
        WIDTH = 1001,
        HEIGHT = 50
    };
    static float pixels[WIDTH * HEIGHT];
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        pixels[i] = close_values[_i][i % 2];
    float mean = 0, deviation = 0;
    ASSERT_OK(vxuMeanStdDev(context, image_of(WIDTH, HEIGHT, VXL_DF_IMAGE_F32, pixels), &mean,
                            &deviation));
    double low = close_values[_i][0], high = close_values[_i][1], expected = (high - low) / 2;
    ck_assert(fabs(mean - (low + expected)) <= 0x1p-22 * high + 0x1p-149);
    ck_assert(fabs(deviation - expected) <= 4e-6 * expected + 0x1p-149);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("color");
    TCase *tests = tcase_create("cases");
    tcase_add_checked_fixture(tests, start, finish);
    tcase_add_loop_test(tests, follows_the_color_spaces, 0, LENGTH(conversions));
    tcase_add_test(tests, refuses_the_wrong_channels);
    tcase_add_loop_test(tests, converts_from_an_odd_column, 0, 3);
    tcase_add_test(tests, counts_extremes_in_32_bits);
    tcase_add_loop_test(tests, finds_a_small_deviation_of_floats, 0, LENGTH(close_values));
    suite_add_tcase(suite, tests);
    return suite;
}

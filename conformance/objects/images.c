/* Images that vxlite allocates, virtual images and ROIs. */
#include "conformance/objects/objects.h"

static const struct {
    vx_df_image format;
    unsigned pixel_bytes, channels;
} formats[] = {
    {VX_DF_IMAGE_U8, 1, 1},  {VX_DF_IMAGE_U16, 2, 1},  {VX_DF_IMAGE_S16, 2, 1},
    {VX_DF_IMAGE_U32, 4, 1}, {VX_DF_IMAGE_S32, 4, 1},  {VXL_DF_IMAGE_F32, 4, 1},
    {VX_DF_IMAGE_RGB, 3, 3}, {VX_DF_IMAGE_RGBX, 4, 4}, {VX_DF_IMAGE_RGBA, 4, 4},
};

enum {
    WIDTH = 7,
    HEIGHT = 5,
    MOST_BYTES = WIDTH * HEIGHT * 4
};

static const vx_rectangle_t whole = {0, 0, WIDTH, HEIGHT};

/* Byte i of its packed pixels is i. */
static vx_image new_ramp(vx_df_image format)
{
    uint8_t bytes[MOST_BYTES];
    for (unsigned i = 0; i < sizeof bytes; i++)
        bytes[i] = i;
    vx_image image = new_image(WIDTH, HEIGHT, format);
    ASSERT_OK(copy_image(image, bytes, VX_WRITE_ONLY));
    return image;
}

static void assert_valid_region(vx_image image, vx_rectangle_t expected)
{
    vx_rectangle_t valid;
    ASSERT_OK(vxGetValidRegionImage(image, &valid));
    ck_assert_mem_eq(&valid, &expected, sizeof valid);
}

START_TEST(a_new_image_is_described_and_zero)
{
    vx_image image = new_image(WIDTH, HEIGHT, formats[_i].format);
    ck_assert_uint_eq(vxlFindFormat(formats[_i].format)->channels, formats[_i].channels);
    ASSERT_ATTRIBUTE(vxQueryImage, image, VX_IMAGE_WIDTH, vx_uint32, WIDTH);
    ASSERT_ATTRIBUTE(vxQueryImage, image, VX_IMAGE_HEIGHT, vx_uint32, HEIGHT);
    ASSERT_ATTRIBUTE(vxQueryImage, image, VX_IMAGE_FORMAT, vx_df_image, formats[_i].format);
    ASSERT_ATTRIBUTE(vxQueryImage, image, VX_IMAGE_PLANES, vx_size, 1);
    ASSERT_ATTRIBUTE(vxQueryImage, image, VX_IMAGE_RANGE, vx_enum, VX_CHANNEL_RANGE_FULL);
    ASSERT_ATTRIBUTE(vxQueryImage, image, VX_IMAGE_MEMORY_TYPE, vx_enum, VX_MEMORY_TYPE_NONE);
    ASSERT_ATTRIBUTE(vxQueryImage, image, VX_IMAGE_IS_UNIFORM, vx_bool, vx_false_e);
    ASSERT_ATTRIBUTE(vxQueryImage, image, VX_IMAGE_SPACE, vx_enum,
                     formats[_i].channels == 1 ? VX_COLOR_SPACE_NONE : VX_COLOR_SPACE_BT709);
    assert_valid_region(image, whole);
    uint8_t bytes[MOST_BYTES];
    memset(bytes, 1, sizeof bytes);
    ASSERT_OK(copy_image(image, bytes, VX_READ_ONLY));
    ck_assert_mem_eq(bytes, (uint8_t[MOST_BYTES]){}, WIDTH * HEIGHT * formats[_i].pixel_bytes);
}
END_TEST

START_TEST(formats_are_listed_once)
{
    vx_uint32 count = 0;
    for (const vxl_format_info_t *info; (info = vxlGetFormat(count)); count++)
        ck_assert_ptr_eq(vxlFindFormat(info->format), info);
    ck_assert_uint_eq(count, 19);
    ck_assert_ptr_eq(vxlFindFormat(VX_DF_IMAGE_RGBA), vxlFindFormat(VX_DF_IMAGE_RGBX));
    ck_assert_ptr_null(vxlFindFormat(VX_DF_IMAGE_VIRT));
}
END_TEST

START_TEST(creation_has_limits)
{
    new_image(VXL_MAX_DIMENSION, 1, VX_DF_IMAGE_RGBX);
    ASSERT_NOT_CREATED(vxCreateImage(context, VXL_MAX_DIMENSION + 1, 1, VX_DF_IMAGE_U8),
                       VX_ERROR_INVALID_DIMENSION, "from 1 to 1048576, given 1048577x1");
    ASSERT_NOT_CREATED(vxCreateVirtualImage(graph, 1, UINT32_MAX, VX_DF_IMAGE_U8),
                       VX_ERROR_INVALID_DIMENSION, "given 1x4294967295");
    ASSERT_NOT_CREATED(vxCreateImage(context, 4, 5, VX_DF_IMAGE_NV12), VX_ERROR_INVALID_DIMENSION,
                       "even width and height for nv12, given 4x5");
    ASSERT_NOT_CREATED(vxCreateImage(context, 4, 4, VX_DF_IMAGE_VIRT), VX_ERROR_INVALID_FORMAT,
                       "unspecified");
    ASSERT_NOT_CREATED(vxCreateVirtualImage(graph, 4, 4, 9), VX_ERROR_INVALID_FORMAT, "given 0x9");
}
END_TEST

START_TEST(the_color_space_can_be_set)
{
    vx_image image = new_image(4, 4, VX_DF_IMAGE_RGB);
    vx_enum space = VX_COLOR_SPACE_BT601_625;
    ASSERT_OK(vxSetImageAttribute(image, VX_IMAGE_SPACE, &space, sizeof space));
    space = 3;
    ASSERT_FAILS(vxSetImageAttribute(image, VX_IMAGE_SPACE, &space, sizeof space),
                 VX_ERROR_INVALID_PARAMETERS, "given 0x3");
    ASSERT_ATTRIBUTE(vxQueryImage, image, VX_IMAGE_SPACE, vx_enum, VX_COLOR_SPACE_BT601_625);
}
END_TEST

START_TEST(copies_take_any_strides_and_leave_the_gaps)
{
    const int size = formats[_i].pixel_bytes;
    const vx_rectangle_t patch = {2, 1, 5, 3};
    vx_image image = new_ramp(formats[_i].format);
    /* Bottom-up, with a spare byte after each pixel. */
    vx_imagepatch_addressing_t layout = {3, 2, size + 1, -20};
    uint8_t rows[2][20];
    uint8_t expected[2][20];
    memset(rows, 0xEE, sizeof rows);
    memset(expected, 0xEE, sizeof expected);
    for (int y = 0; y < 2; y++) {
        for (int i = 0; i < 3 * size; i++)
            expected[1 - y][i + i / size] = ((y + 1) * WIDTH + 2) * size + i;
    }
    ASSERT_OK(vxCopyImagePatch(image, &patch, 0, &layout, rows[1], VX_READ_ONLY, HOST));
    ck_assert_mem_eq(rows, expected, sizeof rows);

    vx_image other = new_image(WIDTH, HEIGHT, formats[_i].format);
    ASSERT_OK(vxCopyImagePatch(other, &patch, 0, &layout, rows[1], VX_WRITE_ONLY, HOST));
    uint8_t bytes[MOST_BYTES];
    ASSERT_OK(copy_image(other, bytes, VX_READ_ONLY));
    for (int i = 0; i < WIDTH * HEIGHT * size; i++) {
        int x = i / size % WIDTH;
        int y = i / size / WIDTH;
        ck_assert_int_eq(bytes[i], x >= 2 && x < 5 && y >= 1 && y < 3 ? i : 0);
    }
}
END_TEST

START_TEST(bad_copies_are_refused)
{
    const vx_imagepatch_addressing_t packed = {WIDTH, HEIGHT, 2, 2 * WIDTH};
    const struct {
        vx_rectangle_t rect;
        vx_imagepatch_addressing_t layout;
        const char *text;
    } cases[] = {
        {{0, 0, WIDTH + 1, 1}, packed, "inside the 7x5 image, given (0, 0) to (8, 1)"},
        {{0, 0, 1, HEIGHT + 1}, packed, "inside the 7x5 image"},
        {{2, 0, 2, 1}, packed, "non-empty"},
        {{0, UINT32_MAX, 1, 1}, packed, "non-empty"},
        {whole, {WIDTH, HEIGHT, 1, 14}, "a pixel's 2 bytes, given 1"},
        {whole, {WIDTH, HEIGHT, 2, 13}, "a row's 14 bytes, given 13"},
        {whole, {WIDTH, 2, 2, 14}, "the 7x5 patch, given a layout of 7x2"},
    };
    const vx_status invalid = VX_ERROR_INVALID_PARAMETERS;
    vx_image image = new_image(WIDTH, HEIGHT, VX_DF_IMAGE_S16);
    uint8_t bytes[MOST_BYTES];
    for (size_t i = 0; i < COUNT(cases); i++)
        ASSERT_FAILS(
            vxCopyImagePatch(image, &cases[i].rect, 0, &cases[i].layout, bytes, VX_READ_ONLY, HOST),
            invalid, cases[i].text);
    ASSERT_FAILS(vxCopyImagePatch(image, nullptr, 0, &packed, bytes, VX_READ_ONLY, HOST), invalid,
                 "rect");
    ASSERT_FAILS(vxCopyImagePatch(image, &whole, 0, nullptr, bytes, VX_READ_ONLY, HOST), invalid,
                 "addr");
    ASSERT_FAILS(vxCopyImagePatch(image, &whole, 1, &packed, bytes, VX_READ_ONLY, HOST), invalid,
                 "plane 0");
    ASSERT_FAILS(vxCopyImagePatch(image, &whole, 0, &packed, bytes, VX_READ_ONLY, 0), invalid,
                 "memory type");
    ASSERT_FAILS(copy_image(image, nullptr, VX_READ_ONLY), invalid, "ptr");
    ASSERT_FAILS(copy_image(image, bytes, VX_READ_AND_WRITE), invalid, "usage");
}
END_TEST

START_TEST(several_maps_can_be_open)
{
    const unsigned size = formats[_i].pixel_bytes;
    vx_image image = new_ramp(formats[_i].format);
    vx_map_id reading;
    vx_map_id writing;
    vx_imagepatch_addressing_t layout;
    void *pixels;
    ASSERT_OK(vxMapImagePatch(image, &(vx_rectangle_t){0, 4, 1, 5}, 0, &writing, &layout, &pixels,
                              VX_READ_AND_WRITE, HOST, 0));
    *(uint8_t *)pixels += 100;
    ASSERT_OK(vxMapImagePatch(image, &(vx_rectangle_t){2, 1, 6, 4}, 0, &reading, &layout, &pixels,
                              VX_READ_ONLY, HOST, VX_NOGAP_X));
    ck_assert(layout.dim_x == 4 && layout.dim_y == 3 && layout.step_x == 1 && layout.step_y == 1);
    uint8_t *pixel = vxFormatImagePatchAddress2d(pixels, 3, 2, &layout);
    ck_assert_uint_eq(*pixel, (3 * WIDTH + 5) * size);
    ck_assert_ptr_eq(vxFormatImagePatchAddress1d(pixels, 11, &layout), pixel);
    ck_assert_ptr_null(vxFormatImagePatchAddress1d(pixels, 12, &layout));
    ck_assert_ptr_null(vxFormatImagePatchAddress1d(pixels, 0, nullptr));
    ck_assert_ptr_null(vxFormatImagePatchAddress2d(pixels, 4, 0, &layout));

    ASSERT_FAILS(vxUnmapImagePatch(new_image(1, 1, VX_DF_IMAGE_U8), writing),
                 VX_ERROR_INVALID_PARAMETERS, "open map");
    ASSERT_OK(vxUnmapImagePatch(image, writing));
    ASSERT_FAILS(vxUnmapImagePatch(image, writing), VX_ERROR_INVALID_PARAMETERS, "open map");
    ASSERT_OK(vxUnmapImagePatch(image, reading));
    ASSERT_FAILS(
        vxMapImagePatch(image, &whole, 0, nullptr, &layout, &pixels, VX_READ_ONLY, HOST, 0),
        VX_ERROR_INVALID_PARAMETERS, "map_id");
    uint8_t bytes[MOST_BYTES];
    ASSERT_OK(copy_image(image, bytes, VX_READ_ONLY));
    ck_assert_uint_eq(bytes[4 * WIDTH * size], 4 * WIDTH * size + 100);
}
END_TEST

START_TEST(an_roi_of_an_roi_shares_only_its_pixels)
{
    const unsigned size = formats[_i].pixel_bytes;
    vx_image image = new_ramp(formats[_i].format);
    vx_image outer = vxCreateImageFromROI(image, &(vx_rectangle_t){1, 1, 6, 5});
    vx_image inner = vxCreateImageFromROI(outer, &(vx_rectangle_t){2, 1, 4, 3});
    ASSERT_NOT_CREATED(vxCreateImageFromROI(outer, &(vx_rectangle_t){0, 0, 6, 1}),
                       VX_ERROR_INVALID_PARAMETERS, "inside the 5x4 image");
    ASSERT_OK(vxReleaseImage(&outer));
    ASSERT_OK(vxSetImagePixelValues(inner, &(vx_pixel_value_t){.RGBX = {200, 201, 202, 203}}));
    uint8_t bytes[MOST_BYTES];
    ASSERT_OK(copy_image(image, bytes, VX_READ_ONLY));
    for (unsigned i = 0; i < WIDTH * HEIGHT * size; i++) {
        unsigned x = i / size % WIDTH;
        unsigned y = i / size / WIDTH;
        ck_assert_uint_eq(bytes[i], x >= 3 && x < 5 && y >= 2 && y < 4 ? 200 + i % size : i);
    }
    ASSERT_OK(vxReleaseImage(&image));
    ASSERT_OK(copy_image(inner, bytes, VX_READ_ONLY));
    ck_assert_uint_eq(bytes[0], 200);
}
END_TEST

START_TEST(an_roi_starts_with_its_part_of_the_valid_region)
{
    vx_image image = new_image(WIDTH, HEIGHT, VX_DF_IMAGE_U8);
    ASSERT_OK(vxSetImageValidRectangle(image, &(vx_rectangle_t){2, 1, 5, 4}));
    ASSERT_FAILS(vxSetImageValidRectangle(image, &(vx_rectangle_t){3, 0, 2, 1}),
                 VX_ERROR_INVALID_PARAMETERS, "given (3, 0) to (2, 1)");
    ASSERT_FAILS(vxGetValidRegionImage(image, nullptr), VX_ERROR_INVALID_PARAMETERS, "rect");
    assert_valid_region(image, (vx_rectangle_t){2, 1, 5, 4});
    assert_valid_region(vxCreateImageFromROI(image, &(vx_rectangle_t){1, 2, 4, 5}),
                        (vx_rectangle_t){1, 0, 3, 2});
    assert_valid_region(vxCreateImageFromROI(image, &(vx_rectangle_t){6, 4, 7, 5}),
                        (vx_rectangle_t){0, 0, 0, 0});
    ASSERT_OK(vxSetImageValidRectangle(image, nullptr));
    assert_valid_region(image, whole);
}
END_TEST

START_TEST(virtual_pixels_are_out_of_reach)
{
    vx_image blank = vxCreateVirtualImage(graph, 0, 0, VX_DF_IMAGE_VIRT);
    ASSERT_ATTRIBUTE(vxQueryImage, blank, VX_IMAGE_FORMAT, vx_df_image, VX_DF_IMAGE_VIRT);
    ASSERT_NOT_CREATED(vxCreateImageFromROI(blank, &whole), VX_ERROR_INVALID_PARAMETERS,
                       "a parent with a size and a format");

    /* Far more than could be allocated. */
    vx_image image =
        vxCreateVirtualImage(graph, VXL_MAX_DIMENSION, VXL_MAX_DIMENSION, VX_DF_IMAGE_U8);
    vx_image roi = vxCreateImageFromROI(image, &whole);
    uint8_t bytes[MOST_BYTES];
    vx_map_id id;
    vx_imagepatch_addressing_t layout;
    void *pixels;
    ASSERT_FAILS(copy_image(roi, bytes, VX_READ_ONLY), VX_ERROR_OPTIMIZED_AWAY, "virtual");
    ASSERT_FAILS(vxMapImagePatch(image, &whole, 0, &id, &layout, &pixels, VX_READ_ONLY, HOST, 0),
                 VX_ERROR_OPTIMIZED_AWAY, "virtual");
    ASSERT_FAILS(vxSetImagePixelValues(image, &(vx_pixel_value_t){.U8 = 1}),
                 VX_ERROR_INVALID_REFERENCE, "virtual");
    ASSERT_OK(vxReleaseGraph(&graph));
    ASSERT_OK(vxReleaseImage(&image));
}
END_TEST

void add_image_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_new_image_is_described_and_zero, 0, COUNT(formats));
    tcase_add_test(tests, formats_are_listed_once);
    tcase_add_test(tests, creation_has_limits);
    tcase_add_test(tests, the_color_space_can_be_set);
    tcase_add_loop_test(tests, copies_take_any_strides_and_leave_the_gaps, 0, COUNT(formats));
    tcase_add_test(tests, bad_copies_are_refused);
    tcase_add_loop_test(tests, several_maps_can_be_open, 0, COUNT(formats));
    tcase_add_loop_test(tests, an_roi_of_an_roi_shares_only_its_pixels, 0, COUNT(formats));
    tcase_add_test(tests, an_roi_starts_with_its_part_of_the_valid_region);
    tcase_add_test(tests, virtual_pixels_are_out_of_reach);
}

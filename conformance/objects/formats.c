/* Images of every format: planes, packed bits, uniform and channel images. */
#include <VX/vxu.h>

#include "conformance/objects/objects.h"

static const vx_rectangle_t whole = {0, 0, 24, 4};
static const vx_pixel_value_t yuv = {.YUV = {'y', 'u', 'v'}};

static const struct {
    vx_df_image format;
    char rows[3][12]; /* each plane's bytes for four pixels */
    vx_uint32 step;   /* of the chroma planes */
} layouts[] = {
    {VX_DF_IMAGE_UYVY, {"uyvyuyvy"}},
    {VX_DF_IMAGE_YUYV, {"yuyvyuyv"}},
    {VX_DF_IMAGE_NV12, {"yyyy", "uvuv"}, 2},
    {VX_DF_IMAGE_NV21, {"yyyy", "vuvu"}, 2},
    {VX_DF_IMAGE_IYUV, {"yyyy", "uu", "vv"}, 2},
    {VX_DF_IMAGE_YUV4, {"yyyy", "uuuu", "vvvv"}, 1},
};

static vx_uint8 *address_of(vx_image image, vx_uint32 plane, vx_uint32 x, vx_uint32 y)
{
    vx_map_id id;
    vx_imagepatch_addressing_t layout;
    void *pixel;
    ASSERT_OK(vxMapImagePatch(image, &(vx_rectangle_t){x, y, x + 1, y + 1}, plane, &id, &layout,
                              &pixel, VX_READ_ONLY, HOST, 0));
    ASSERT_OK(vxUnmapImagePatch(image, id));
    return pixel;
}

static void assert_valid(vx_image image, vx_rectangle_t expected)
{
    vx_rectangle_t valid;
    ASSERT_OK(vxGetValidRegionImage(image, &valid));
    ck_assert_mem_eq(&valid, &expected, sizeof valid);
}

START_TEST(yuv_values_land_in_their_planes)
{
    vx_image image = vxCreateUniformImage(context, 24, 4, layouts[_i].format, &yuv);
    vx_uint32 planes = vxlFindFormat(layouts[_i].format)->planes;
    ASSERT_ATTRIBUTE(vxQueryImage, image, VX_IMAGE_PLANES, vx_size, planes);
    for (vx_uint32 plane = 0; plane < planes; plane++) {
        vx_map_id id;
        vx_imagepatch_addressing_t layout;
        void *pixels;
        const char *expected = layouts[_i].rows[plane];
        vx_uint32 step = plane ? layouts[_i].step : 1;
        ASSERT_OK(
            vxMapImagePatch(image, &whole, plane, &id, &layout, &pixels, VX_READ_ONLY, HOST, 0));
        ck_assert(layout.dim_x == 24 && layout.step_x == step && layout.step_y == step);
        ck_assert_uint_eq(layout.scale_y, VX_SCALE_UNITY / step);
        ck_assert_mem_eq(vxFormatImagePatchAddress2d(pixels, 20, 3, &layout), expected,
                         strlen(expected));
        ck_assert_ptr_eq(vxFormatImagePatchAddress2d(pixels, 20, 2, &layout),
                         address_of(image, plane, 20, 2));
        char copy[9] = "";
        layout.stride_y = 8;
        ASSERT_OK(vxCopyImagePatch(image, &(vx_rectangle_t){4, 2, 8, 3}, plane, &layout, copy,
                                   VX_READ_ONLY, HOST));
        ck_assert_str_eq(copy, expected);
    }
    /* The maps stay open, for the context to close. */
}
END_TEST

START_TEST(an_roi_of_any_format_shares_and_spares_its_parent)
{
    for (vx_uint32 i = 0; vxlGetFormat(i); i++) {
        const vxl_format_info_t *info = vxlGetFormat(i);
        vx_image image = new_image(24, 4, info->format);
        vx_image roi = vxCreateImageFromROI(image, &(vx_rectangle_t){8, 2, 16, 4});
        vx_pixel_value_t ones;
        memset(&ones, 0xFF, sizeof ones);
        ASSERT_OK(vxSetImagePixelValues(roi, &ones));
        for (vx_uint32 plane = 0; plane < info->planes; plane++) {
            ck_assert_ptr_eq(address_of(roi, plane, 0, 0), address_of(image, plane, 8, 2));
            ck_assert_uint_eq(*address_of(image, plane, 8, 2), 0xFF);
            ck_assert_uint_eq(address_of(image, plane, 16, 3)[-1], 0xFF);
            ck_assert_uint_eq(*address_of(image, plane, 16, 3), 0);
            ck_assert_uint_eq(address_of(image, plane, 8, 2)[-1], 0);
            ck_assert_uint_eq(*address_of(image, plane, 8, 1), 0);
        }
    }
}
END_TEST

START_TEST(bits_keep_their_offsets_and_their_neighbours)
{
    vx_image image = new_image(24, 1, VX_DF_IMAGE_U1);
    const vx_imagepatch_addressing_t layout = {.stride_y = 3};
    vx_uint8 ones[] = {0xFF, 0xFF, 0xFF}, bits[3] = {};
    ASSERT_OK(vxCopyImagePatch(image, &(vx_rectangle_t){5, 0, 19, 1}, 0, &layout, ones,
                               VX_WRITE_ONLY, HOST));
    ck_assert_mem_eq(address_of(image, 0, 0, 0), "\xE0\xFF\x07", 3);
    ASSERT_OK(vxCopyImagePatch(image, &(vx_rectangle_t){10, 0, 13, 1}, 0, &layout, bits,
                               VX_WRITE_ONLY, HOST));
    vx_image roi = vxCreateImageFromROI(image, &(vx_rectangle_t){16, 0, 18, 1});
    ASSERT_OK(vxSetImagePixelValues(roi, &(vx_pixel_value_t){.U1 = vx_false_e}));
    ASSERT_OK(vxCopyImagePatch(image, &(vx_rectangle_t){0, 0, 24, 1}, 0, &layout, bits,
                               VX_READ_ONLY, HOST));
    ck_assert_mem_eq(bits, "\xE0\xE3\x04", 3);

    vx_map_id id;
    vx_imagepatch_addressing_t mapped;
    void *pixels;
    ASSERT_OK(vxMapImagePatch(image, &(vx_rectangle_t){11, 0, 20, 1}, 0, &id, &mapped, &pixels,
                              VX_READ_ONLY, HOST, 0));
    ck_assert(mapped.dim_x == 12 && mapped.stride_x == 0 && mapped.stride_x_bits == 1);
    ck_assert_uint_eq(*(vx_uint8 *)vxFormatImagePatchAddress1d(pixels, 7, &mapped), 0xE3);
    ck_assert_uint_eq(*(vx_uint8 *)vxFormatImagePatchAddress1d(pixels, 8, &mapped), 0x04);
}
END_TEST

START_TEST(split_samples_are_refused)
{
    ASSERT_NOT_CREATED(vxCreateImage(context, 4, 3, VX_DF_IMAGE_NV12), VX_ERROR_INVALID_DIMENSION,
                       "even width and height");
    ASSERT_NOT_CREATED(
        vxCreateImageFromROI(new_image(24, 4, VX_DF_IMAGE_U1), &(vx_rectangle_t){4, 0, 8, 1}),
        VX_ERROR_INVALID_PARAMETERS, "multiple of 8");
    ASSERT_NOT_CREATED(
        vxCreateImageFromROI(new_image(24, 4, VX_DF_IMAGE_YUYV), &(vx_rectangle_t){1, 0, 3, 1}),
        VX_ERROR_INVALID_PARAMETERS, "even x");
    ASSERT_NOT_CREATED(vxCreateImageFromChannel(new_image(24, 4, VX_DF_IMAGE_NV12), VX_CHANNEL_U),
                       VX_ERROR_INVALID_PARAMETERS, "plane to itself");
    ASSERT_NOT_CREATED(vxCreateImageFromChannel(new_image(24, 4, VX_DF_IMAGE_RGB), VX_CHANNEL_Y),
                       VX_ERROR_INVALID_PARAMETERS, "rgb");
}
END_TEST

START_TEST(planes_and_channels_follow_a_swap)
{
    static alignas(2) vx_uint8 frames[2][24 * 6];
    const vx_imagepatch_addressing_t planes[] = {{24, 4, 1, 24}, {12, 2, 2, 24}};
    void *first[] = {frames[0], frames[0] + 96}, *second[] = {frames[1], nullptr};
    vx_image image = vxCreateImageFromHandle(context, VX_DF_IMAGE_NV12, planes, first, HOST);
    vx_image roi = vxCreateImageFromROI(image, &(vx_rectangle_t){2, 2, 6, 4});
    vx_image luma = vxCreateImageFromChannel(roi, VX_CHANNEL_Y);
    ASSERT_FAILS(vxSwapImageHandle(image, second, nullptr, 1), VX_ERROR_INVALID_PARAMETERS,
                 "2 planes");
    ASSERT_FAILS(vxSwapImageHandle(image, second, nullptr, 2), VX_ERROR_INVALID_PARAMETERS,
                 "plane 1");
    ck_assert_ptr_eq(address_of(luma, 0, 0, 0), frames[0] + 50);
    second[1] = frames[1] + 96;
    ASSERT_OK(vxSwapImageHandle(image, second, second, 2));
    ck_assert_mem_eq(second, first, sizeof first);
    ck_assert_ptr_eq(address_of(luma, 0, 0, 0), frames[1] + 50);
    ck_assert_ptr_eq(address_of(roi, 1, 0, 0), frames[1] + 122);
    ASSERT_OK(vxSwapImageHandle(image, nullptr, nullptr, 2));
    ASSERT_FAILS(vxSetImagePixelValues(roi, &yuv), VX_ERROR_NO_MEMORY, "swapped out");
}
END_TEST

START_TEST(a_planar_valid_region_follows_its_planes)
{
    vx_image image = new_image(24, 12, VX_DF_IMAGE_IYUV);
    ASSERT_OK(vxSetImageValidRectangle(image, &(vx_rectangle_t){1, 1, 23, 11}));
    assert_valid(image, (vx_rectangle_t){1, 1, 23, 11});
    vx_image u = vxCreateImageFromChannel(image, VX_CHANNEL_U);
    ASSERT_OK(
        vxuGaussian3x3(context, vxCreateUniformImage(context, 12, 6, VX_DF_IMAGE_U8, &yuv), u));
    assert_valid(image, (vx_rectangle_t){2, 2, 22, 10});
    ck_assert_uint_eq(*address_of(image, 1, 4, 4), 'y');
}
END_TEST

START_TEST(nothing_writes_to_a_uniform_image)
{
    vx_image image = vxCreateUniformImage(context, 24, 4, VX_DF_IMAGE_YUV4, &yuv);
    vx_image v = vxCreateImageFromChannel(vxCreateImageFromROI(image, &whole), VX_CHANNEL_V);
    vx_uint8 pixels[24 * 4];
    ASSERT_ATTRIBUTE(vxQueryImage, v, VX_IMAGE_IS_UNIFORM, vx_bool, vx_true_e);
    vx_pixel_value_t value;
    ASSERT_OK(vxQueryImage(v, VX_IMAGE_UNIFORM_VALUE, &value, sizeof value));
    ck_assert_uint_eq(value.U8, 'v');
    ASSERT_FAILS(copy_image(v, pixels, VX_WRITE_ONLY), VX_ERROR_INVALID_PARAMETERS, "read-only");
    ASSERT_FAILS(vxSetImagePixelValues(image, &yuv), VX_ERROR_INVALID_REFERENCE, "read-only");
    vx_image plain = new_image(24, 4, VX_DF_IMAGE_U8);
    ASSERT_FAILS(vxuGaussian3x3(context, plain, v), VX_ERROR_INVALID_PARAMETERS, "read-only");
    ASSERT_FAILS(vxQueryImage(plain, VX_IMAGE_UNIFORM_VALUE, &value, sizeof value),
                 VX_ERROR_NOT_SUPPORTED, "uniform");
    ASSERT_NOT_CREATED(vxCreateUniformImage(context, 2, 2, VX_DF_IMAGE_U8, nullptr),
                       VX_ERROR_INVALID_PARAMETERS, "value");
}
END_TEST

void add_format_tests(TCase *tests)
{
    tcase_add_loop_test(tests, yuv_values_land_in_their_planes, 0, COUNT(layouts));
    tcase_add_test(tests, an_roi_of_any_format_shares_and_spares_its_parent);
    tcase_add_test(tests, bits_keep_their_offsets_and_their_neighbours);
    tcase_add_test(tests, split_samples_are_refused);
    tcase_add_test(tests, planes_and_channels_follow_a_swap);
    tcase_add_test(tests, a_planar_valid_region_follows_its_planes);
    tcase_add_test(tests, nothing_writes_to_a_uniform_image);
}

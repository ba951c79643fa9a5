/* The calls of vx_compatibility.h. */
#include <VX/vx_compatibility.h>

#include "conformance/objects/objects.h"

START_TEST(an_access_maps_or_copies)
{
    const vx_rectangle_t whole = {0, 0, 2, 2};
    vx_image image = new_image(2, 2, VX_DF_IMAGE_U8);
    char spaced[] = "a.b.c.d.", pixels[5] = "";
    vx_imagepatch_addressing_t layout = {.stride_x = 2, .stride_y = 4};
    void *ptr = spaced;
    ASSERT_OK(vxAccessImagePatch(image, &whole, 0, &layout, &ptr, VX_WRITE_ONLY));
    ASSERT_OK(vxCommitImagePatch(image, &whole, 0, &layout, ptr));
    ASSERT_FAILS(vxCommitImagePatch(image, &whole, 0, &layout, ptr), VX_ERROR_INVALID_PARAMETERS,
                 "open access");
    vx_imagepatch_addressing_t mapped;
    ptr = nullptr;
    ASSERT_OK(vxAccessImagePatch(image, &whole, 0, &mapped, &ptr, VX_READ_AND_WRITE));
    *(char *)vxFormatImagePatchAddress2d(ptr, 1, 1, &mapped) = 'D';
    ASSERT_OK(vxCommitImagePatch(image, &whole, 0, &mapped, ptr));
    ptr = spaced;
    ASSERT_OK(vxAccessImagePatch(image, &whole, 0, &layout, &ptr, VX_READ_ONLY));
    ck_assert_str_eq(spaced, "a.b.c.D.");
    spaced[0] = '?';
    ASSERT_OK(vxCommitImagePatch(image, &whole, 0, &layout, ptr));
    ASSERT_OK(copy_image(image, pixels, VX_READ_ONLY));
    ck_assert_str_eq(pixels, "abcD");

    vx_image planar = new_image(4, 4, VX_DF_IMAGE_NV12);
    ck_assert_uint_eq(vxComputeImagePatchSize(planar, &whole, 1), 2);
    ASSERT_ATTRIBUTE(vxQueryImage, planar, VX_IMAGE_ATTRIBUTE_SIZE, vx_size, 24);
}
END_TEST

START_TEST(a_commit_writes_back_arrays_and_luts)
{
    vx_array array = vxCreateArray(context, VX_TYPE_CHAR, 3);
    ASSERT_OK(vxAddArrayItems(array, 3, "abc", 1));
    char text[] = "....";
    void *ptr = text;
    ASSERT_OK(vxAccessArrayRange(array, 1, 3, &(vx_size){2}, &ptr, VX_READ_AND_WRITE));
    ck_assert_str_eq(text, "b.c.");
    text[2] = 'C';
    ASSERT_OK(vxCommitArrayRange(array, 1, 3, ptr));
    ASSERT_OK(vxCopyArrayRange(array, 0, 3, 1, text, VX_READ_ONLY, HOST));
    ck_assert_str_eq(text, "abC.");

    vx_lut lut = vxCreateLUT(context, VX_TYPE_UINT8, 4);
    ASSERT_OK(vxAccessLUT(lut, &ptr, VX_WRITE_ONLY));
    ASSERT_OK(vxCommitLUT(lut, ptr));
    ptr = nullptr;
    ASSERT_OK(vxAccessLUT(lut, &ptr, VX_READ_ONLY));
    ck_assert_mem_eq(ptr, "abC.", 4);
    ASSERT_OK(vxCommitLUT(lut, ptr));
    ASSERT_FAILS(vxAccessLUT(lut, nullptr, VX_READ_ONLY), VX_ERROR_INVALID_PARAMETERS, "ptr");
}
END_TEST

START_TEST(threshold_values_are_attributes)
{
    vx_threshold threshold = vxCreateThreshold(context, VX_THRESHOLD_TYPE_RANGE, VX_TYPE_INT16);
    ASSERT_OK(vxSetThresholdAttribute(threshold, VX_THRESHOLD_THRESHOLD_LOWER, &(vx_int32){-5}, 4));
    ASSERT_FAILS(
        vxSetThresholdAttribute(threshold, VX_THRESHOLD_THRESHOLD_UPPER, &(vx_int32){40000}, 4),
        VX_ERROR_INVALID_VALUE, "fits s16");
    vx_pixel_value_t lower, upper;
    ASSERT_OK(vxCopyThresholdRange(threshold, &lower, &upper, VX_READ_ONLY, HOST));
    ck_assert(lower.S16 == -5 && upper.S16 == 0);
    ASSERT_ATTRIBUTE(vxQueryThreshold, threshold, VX_THRESHOLD_THRESHOLD_LOWER, vx_int32, -5);
    ASSERT_ATTRIBUTE(vxQueryThreshold, threshold, VX_THRESHOLD_TRUE_VALUE, vx_int32, 255);
    ASSERT_ATTRIBUTE(vxQueryThreshold, threshold, VX_THRESHOLD_DATA_TYPE, vx_enum, VX_TYPE_INT16);
}
END_TEST

START_TEST(points_and_values_come_back)
{
    vx_remap remap = vxCreateRemap(context, 9, 9, 2, 2);
    vx_float32 x, y;
    ASSERT_OK(vxSetRemapPoint(remap, 1, 0, 3, 4));
    ASSERT_OK(vxGetRemapPoint(remap, 1, 0, &x, &y));
    ck_assert(x == 3 && y == 4);
    ASSERT_FAILS(vxSetRemapPoint(remap, UINT32_MAX, 0, 3, 4), VX_ERROR_INVALID_PARAMETERS,
                 "inside");
    vx_scalar scalar = vxCreateScalar(context, VX_TYPE_FLOAT32, nullptr);
    ASSERT_OK(vxWriteScalarValue(scalar, &x));
    ASSERT_OK(vxReadScalarValue(scalar, &y));
    ck_assert(y == 3);
}
END_TEST

void add_legacy_tests(TCase *tests)
{
    tcase_add_test(tests, an_access_maps_or_copies);
    tcase_add_test(tests, a_commit_writes_back_arrays_and_luts);
    tcase_add_test(tests, threshold_values_are_attributes);
    tcase_add_test(tests, points_and_values_come_back);
}

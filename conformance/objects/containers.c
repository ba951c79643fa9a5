/* Pyramids and object arrays. */
#include <math.h>

#include "conformance/objects/objects.h"

START_TEST(levels_round_up_and_outlive_their_pyramid)
{
    vx_uint32 before = count_references();
    vx_pyramid pyramid =
        vxCreatePyramid(context, 4, VX_SCALE_PYRAMID_HALF, 21, 10, VX_DF_IMAGE_S16);
    ck_assert_uint_eq(count_references(), before + 1);
    ASSERT_ATTRIBUTE(vxQueryPyramid, pyramid, VX_PYRAMID_LEVELS, vx_size, 4);
    ASSERT_ATTRIBUTE(vxQueryPyramid, pyramid, VX_PYRAMID_WIDTH, vx_uint32, 21);
    ASSERT_ATTRIBUTE(vxQueryPyramid, pyramid, VX_PYRAMID_HEIGHT, vx_uint32, 10);
    ASSERT_ATTRIBUTE(vxQueryPyramid, pyramid, VX_PYRAMID_FORMAT, vx_df_image, VX_DF_IMAGE_S16);
    ASSERT_NOT_CREATED(vxGetPyramidLevel(pyramid, 4), VX_ERROR_INVALID_PARAMETERS, "0 to 3");
    vx_image top = vxGetPyramidLevel(pyramid, 3);
    ASSERT_OK(vxReleasePyramid(&pyramid));
    ASSERT_ATTRIBUTE(vxQueryImage, top, VX_IMAGE_WIDTH, vx_uint32, 3);
    ASSERT_ATTRIBUTE(vxQueryImage, top, VX_IMAGE_HEIGHT, vx_uint32, 2);
    vx_int16 pixels[6] = {1};
    ASSERT_OK(copy_image(top, pixels, VX_READ_ONLY));
    ck_assert_int_eq(pixels[0], 0);
    ASSERT_OK(vxReleaseImage(&top));
    ck_assert_uint_eq(count_references(), before);
}
END_TEST

START_TEST(bad_pyramids_are_refused)
{
    const vx_df_image u8 = VX_DF_IMAGE_U8;
    ASSERT_NOT_CREATED(vxCreatePyramid(context, 0, 0.5f, 8, 8, u8), VX_ERROR_INVALID_PARAMETERS,
                       "levels");
    ASSERT_NOT_CREATED(vxCreatePyramid(context, SIZE_MAX, 0.5f, 8, 8, u8),
                       VX_ERROR_INVALID_PARAMETERS, "levels");
    ASSERT_NOT_CREATED(vxCreatePyramid(context, 2, NAN, 8, 8, u8), VX_ERROR_INVALID_PARAMETERS,
                       "scale");
    ASSERT_NOT_CREATED(vxCreatePyramid(context, 2, 1e9f, 8, 8, u8), VX_ERROR_INVALID_DIMENSION,
                       "width");
    ASSERT_NOT_CREATED(vxCreatePyramid(context, 2, 0.5f, 0, 8, u8), VX_ERROR_INVALID_DIMENSION,
                       "0x8");
    ASSERT_NOT_CREATED(vxCreatePyramid(context, 2, 0.5f, 8, 8, VX_DF_IMAGE_NV12),
                       VX_ERROR_INVALID_FORMAT, "nv12");
    ASSERT_NOT_CREATED(vxCreateVirtualPyramid(nullptr, 2, 0.5f, 0, 0, u8),
                       VX_ERROR_INVALID_REFERENCE, "a graph");
    vx_pyramid open = vxCreateVirtualPyramid(graph, 2, 0.5f, 2, 2, VX_DF_IMAGE_VIRT);
    ASSERT_FAILS(vxSetImagePixelValues(vxGetPyramidLevel(open, 1), &(vx_pixel_value_t){.U8 = 1}),
                 VX_ERROR_INVALID_REFERENCE, "virtual");
}
END_TEST

START_TEST(items_are_separate_objects_like_the_exemplar)
{
    vx_scalar exemplar = vxCreateScalar(context, VX_TYPE_INT32, &(vx_int32){7});
    vx_object_array array = vxCreateObjectArray(context, REF(exemplar), 3);
    ASSERT_OK(vxReleaseScalar(&exemplar));
    ASSERT_ATTRIBUTE(vxQueryObjectArray, array, VX_OBJECT_ARRAY_ITEMTYPE, vx_enum, VX_TYPE_SCALAR);
    ASSERT_ATTRIBUTE(vxQueryObjectArray, array, VX_OBJECT_ARRAY_NUMITEMS, vx_size, 3);
    vx_int32 value = 9;
    ASSERT_OK(vxCopyScalar((vx_scalar)vxGetObjectArrayItem(array, 0), &value, VX_WRITE_ONLY, HOST));
    ASSERT_OK(vxCopyScalar((vx_scalar)vxGetObjectArrayItem(array, 2), &value, VX_READ_ONLY, HOST));
    ck_assert_int_eq(value, 0);
    ASSERT_NOT_CREATED(vxGetObjectArrayItem(array, 3), VX_ERROR_INVALID_PARAMETERS, "0 to 2");
}
END_TEST

START_TEST(virtual_items_are_inferred)
{
    vx_image open = vxCreateVirtualImage(graph, 0, 0, VX_DF_IMAGE_VIRT);
    vx_image item =
        (vx_image)vxGetObjectArrayItem(vxCreateVirtualObjectArray(graph, REF(open), 2), 1);
    vxGaussian3x3Node(graph, new_image(9, 7, VX_DF_IMAGE_U8), item);
    vxGaussian3x3Node(graph, item, new_image(9, 7, VX_DF_IMAGE_U8));
    ASSERT_OK(vxProcessGraph(graph));
    ASSERT_ATTRIBUTE(vxQueryImage, item, VX_IMAGE_WIDTH, vx_uint32, 9);
    ASSERT_NOT_CREATED(vxCreateObjectArray(context, REF(open), 2), VX_ERROR_INVALID_FORMAT,
                       "unspecified");
}
END_TEST

START_TEST(bad_object_arrays_are_refused)
{
    vx_image image = new_image(2, 2, VX_DF_IMAGE_U8);
    vx_object_array array = vxCreateObjectArray(context, REF(image), 1);
    ASSERT_NOT_CREATED(vxCreateObjectArray(context, REF(array), 2), VX_ERROR_INVALID_TYPE,
                       "object_array");
    ASSERT_NOT_CREATED(vxCreateObjectArray(context, REF(graph), 2), VX_ERROR_INVALID_TYPE,
                       "a graph");
    ASSERT_NOT_CREATED(vxCreateObjectArray(context, nullptr, 2), VX_ERROR_INVALID_REFERENCE,
                       "NULL");
    ASSERT_NOT_CREATED(vxCreateObjectArray(context, REF(image), 0), VX_ERROR_INVALID_PARAMETERS,
                       "items");
    ASSERT_NOT_CREATED(vxCreateObjectArray(context, REF(image), SIZE_MAX),
                       VX_ERROR_INVALID_PARAMETERS, "items");
    vx_context other = vxCreateContext();
    ASSERT_NOT_CREATED(vxCreateObjectArray(other, REF(image), 2), VX_ERROR_INVALID_REFERENCE,
                       "of another");
    ASSERT_OK(vxReleaseContext(&other));
    vx_object_array released = array;
    ASSERT_OK(vxReleaseObjectArray(&array));
    ASSERT_NOT_CREATED(vxGetObjectArrayItem(released, 0), VX_ERROR_INVALID_REFERENCE, "released");
}
END_TEST

void add_container_tests(TCase *tests)
{
    tcase_add_test(tests, levels_round_up_and_outlive_their_pyramid);
    tcase_add_test(tests, bad_pyramids_are_refused);
    tcase_add_test(tests, items_are_separate_objects_like_the_exemplar);
    tcase_add_test(tests, virtual_items_are_inferred);
    tcase_add_test(tests, bad_object_arrays_are_refused);
}

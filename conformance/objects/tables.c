/* LUTs, distributions, convolutions, remaps, patterns, and the application's own types. */
#include <VX/vx_khr_user_data_object.h>

#include "conformance/objects/objects.h"

START_TEST(a_lut_is_copied_and_mapped)
{
    vx_lut lut = vxCreateLUT(context, VX_TYPE_INT16, 5);
    ASSERT_ATTRIBUTE(vxQueryLUT, lut, VX_LUT_OFFSET, vx_uint32, 2);
    ASSERT_ATTRIBUTE(vxQueryLUT, lut, VX_LUT_SIZE, vx_size, 10);
    vx_int16 entries[] = {-2, -1, 0, 1, 2};
    ASSERT_OK(vxCopyLUT(lut, entries, VX_WRITE_ONLY, HOST));
    vx_map_id id;
    void *mapped;
    ASSERT_OK(vxMapLUT(lut, &id, &mapped, VX_READ_ONLY, HOST, 0));
    ck_assert_mem_eq(mapped, entries, sizeof entries);
    ASSERT_OK(vxUnmapLUT(lut, id));
    ASSERT_FAILS(vxUnmapLUT(lut, id), VX_ERROR_INVALID_PARAMETERS, "open map");
    ASSERT_FAILS(vxMapLUT(lut, nullptr, &mapped, VX_READ_ONLY, HOST, 0),
                 VX_ERROR_INVALID_PARAMETERS, "map_id");
    ASSERT_FAILS(vxCopyLUT(lut, nullptr, VX_READ_ONLY, HOST), VX_ERROR_INVALID_PARAMETERS, "ptr");
    ASSERT_FAILS(
        vxCopyLUT(vxCreateVirtualLUT(graph, VX_TYPE_UINT8, 4), entries, VX_READ_ONLY, HOST),
        VX_ERROR_OPTIMIZED_AWAY, "virtual");
    ASSERT_NOT_CREATED(vxCreateLUT(context, VX_TYPE_UINT8, 257), VX_ERROR_INVALID_PARAMETERS,
                       "1 to 256");
    ASSERT_NOT_CREATED(vxCreateLUT(context, VX_TYPE_FLOAT32, 4), VX_ERROR_INVALID_TYPE, "float32");
}
END_TEST

START_TEST(a_distribution_starts_empty)
{
    vx_distribution distribution = vxCreateDistribution(context, 4, -8, 40);
    ASSERT_ATTRIBUTE(vxQueryDistribution, distribution, VX_DISTRIBUTION_WINDOW, vx_uint32, 10);
    ASSERT_ATTRIBUTE(vxQueryDistribution, distribution, VX_DISTRIBUTION_OFFSET, vx_int32, -8);
    vx_map_id id;
    void *mapped;
    ASSERT_OK(vxMapDistribution(distribution, &id, &mapped, VX_READ_AND_WRITE, HOST, 0));
    ((vx_uint32 *)mapped)[3] += 5;
    ASSERT_OK(vxUnmapDistribution(distribution, id));
    vx_uint32 bins[4];
    const vx_uint32 expected[] = {0, 0, 0, 5};
    ASSERT_OK(vxCopyDistribution(distribution, bins, VX_READ_ONLY, HOST));
    ck_assert_mem_eq(bins, expected, sizeof bins);
    ASSERT_FAILS(vxCopyLUT((vx_lut)distribution, bins, VX_READ_ONLY, HOST),
                 VX_ERROR_INVALID_REFERENCE, "given a distribution");
    ASSERT_NOT_CREATED(vxCreateDistribution(context, 0, 0, 4), VX_ERROR_INVALID_PARAMETERS, "bins");
    ASSERT_NOT_CREATED(vxCreateDistribution(context, 4, 0, 0), VX_ERROR_INVALID_PARAMETERS,
                       "range");
}
END_TEST

START_TEST(a_convolution_has_odd_sides_and_a_power_of_two)
{
    vx_size most;
    ASSERT_OK(vxQueryContext(context, VX_CONTEXT_CONVOLUTION_MAX_DIMENSION, &most, sizeof most));
    ASSERT_OK(vxGetStatus(REF(vxCreateConvolution(context, most, most))));
    ASSERT_NOT_CREATED(vxCreateConvolution(context, most + 2, 3), VX_ERROR_INVALID_DIMENSION,
                       "odd");
    ASSERT_NOT_CREATED(vxCreateConvolution(context, 3, 4), VX_ERROR_INVALID_DIMENSION, "3 and 4");
    vx_convolution convolution = vxCreateConvolution(context, 5, 3);
    ASSERT_FAILS(vxSetConvolutionAttribute(convolution, VX_CONVOLUTION_SCALE, &(vx_uint32){6}, 4),
                 VX_ERROR_INVALID_VALUE, "power of two");
    ASSERT_ATTRIBUTE(vxQueryConvolution, convolution, VX_CONVOLUTION_SCALE, vx_uint32, 1);
    vx_int16 written[15] = {[0] = 3, [14] = -9}, read[15];
    ASSERT_OK(vxCopyConvolutionCoefficients(convolution, written, VX_WRITE_ONLY, HOST));
    ASSERT_OK(vxCopyConvolutionCoefficients(convolution, read, VX_READ_ONLY, HOST));
    ck_assert_mem_eq(read, written, sizeof read);
}
END_TEST

START_TEST(a_remap_is_copied_and_mapped_by_patch)
{
    const vx_enum pairs = VX_TYPE_COORDINATES2DF;
    const vx_rectangle_t column = {2, 1, 3, 3};
    vx_remap remap = vxCreateRemap(context, 100, 50, 4, 3);
    ASSERT_ATTRIBUTE(vxQueryRemap, remap, VX_REMAP_SOURCE_HEIGHT, vx_uint32, 50);
    ASSERT_ATTRIBUTE(vxQueryRemap, remap, VX_REMAP_DESTINATION_WIDTH, vx_uint32, 4);
    vx_coordinates2df_t points[] = {{1, 2}, {-1, -1}, {3, 4}};
    ASSERT_OK(
        vxCopyRemapPatch(remap, &column, 2 * sizeof *points, points, pairs, VX_WRITE_ONLY, HOST));
    vx_map_id id;
    vx_size stride;
    void *mapped;
    ASSERT_OK(vxMapRemapPatch(remap, &(vx_rectangle_t){1, 1, 4, 3}, &id, &stride, &mapped, pairs,
                              VX_READ_ONLY, HOST));
    const vx_coordinates2df_t *row = (void *)((char *)mapped + stride);
    ck_assert(row[0].x == 0 && row[1].x == 3 && row[1].y == 4 && row[2].y == 0);
    ASSERT_OK(vxUnmapRemapPatch(remap, id));
    ASSERT_FAILS(vxCopyRemapPatch(remap, &column, 4, points, pairs, VX_READ_ONLY, HOST),
                 VX_ERROR_INVALID_PARAMETERS, "stride");
    ASSERT_FAILS(vxCopyRemapPatch(remap, &column, 8, points, VX_TYPE_KEYPOINT, VX_READ_ONLY, HOST),
                 VX_ERROR_INVALID_PARAMETERS, "keypoint");
    ASSERT_FAILS(vxCopyRemapPatch(remap, &(vx_rectangle_t){0, 0, 5, 1}, 8, points, pairs,
                                  VX_READ_ONLY, HOST),
                 VX_ERROR_INVALID_PARAMETERS, "4x3 remap");
    ASSERT_NOT_CREATED(vxCreateRemap(context, 4, 0, 4, 4), VX_ERROR_INVALID_DIMENSION, "4x0");
}
END_TEST

static void assert_pattern(vx_enum pattern, vx_size columns, vx_size rows, const char *expected)
{
    vx_matrix matrix = vxCreateMatrixFromPattern(context, pattern, columns, rows);
    vx_uint8 cells[25];
    ASSERT_OK(vxCopyMatrix(matrix, cells, VX_READ_ONLY, HOST));
    for (size_t i = 0; i < columns * rows; i++)
        ck_assert_uint_eq(cells[i], expected[i] == '#' ? 255 : 0);
    ASSERT_ATTRIBUTE(vxQueryMatrix, matrix, VX_MATRIX_PATTERN, vx_enum, pattern);
    ASSERT_FAILS(vxCopyMatrix(matrix, cells, VX_WRITE_ONLY, HOST), VX_ERROR_INVALID_PARAMETERS,
                 "read-only");
}

START_TEST(patterns_have_their_shapes)
{
    assert_pattern(VX_PATTERN_BOX, 3, 2, "######");
    assert_pattern(VX_PATTERN_CROSS, 5, 3, "..#..#####..#..");
    assert_pattern(VX_PATTERN_DISK, 5, 5, ".###.###############.###.");
    vx_coordinates2d_t origin;
    ASSERT_OK(vxQueryMatrix(vxCreateMatrixFromPatternAndOrigin(context, VX_PATTERN_BOX, 3, 3, 2, 0),
                            VX_MATRIX_ORIGIN, &origin, sizeof origin));
    ck_assert(origin.x == 2 && origin.y == 0);
    ASSERT_NOT_CREATED(vxCreateMatrixFromPatternAndOrigin(context, VX_PATTERN_BOX, 3, 3, 3, 0),
                       VX_ERROR_INVALID_PARAMETERS, "origin");
    ASSERT_NOT_CREATED(vxCreateMatrixFromPattern(context, VX_PATTERN_DISK, 4, 3),
                       VX_ERROR_INVALID_DIMENSION, "odd");
    ASSERT_NOT_CREATED(vxCreateMatrixFromPattern(context, VX_PATTERN_OTHER, 3, 3),
                       VX_ERROR_INVALID_PARAMETERS, "pattern");
}
END_TEST

START_TEST(true_is_the_standard_value_in_every_format)
{
    const struct {
        vx_df_image format;
        vx_pixel_value_t expected;
    } cases[] = {
        {VX_DF_IMAGE_U1, {.reserved = {1}}},
        {VX_DF_IMAGE_NV12, {.reserved = {255, 255, 255}}},
        {VX_DF_IMAGE_YUYV, {.reserved = {255, 255, 255}}},
        {VXL_DF_IMAGE_F32, {.reserved = {0, 0, 0x80, 0x3F}}},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        vx_pixel_value_t yes, no;
        vx_threshold threshold = vxCreateThresholdForImage(context, VX_THRESHOLD_TYPE_BINARY,
                                                           VX_DF_IMAGE_U16, cases[i].format);
        ASSERT_OK(vxCopyThresholdOutput(threshold, &yes, &no, VX_READ_ONLY, HOST));
        ck_assert_mem_eq(yes.reserved, cases[i].expected.reserved, sizeof yes.reserved);
    }
}
END_TEST

START_TEST(user_structs_fill_arrays_and_scalars)
{
    char written[1000] = {[0] = 1, [999] = 2}, read[1000];
    vx_enum type = vxRegisterUserStruct(context, sizeof written);
    vx_scalar scalar = vxCreateScalar(context, type, written);
    ASSERT_OK(vxCopyScalarWithSize(scalar, sizeof read, read, VX_READ_ONLY, HOST));
    ck_assert_mem_eq(read, written, sizeof read);
    ASSERT_ATTRIBUTE(vxQueryArray, vxCreateArray(context, type, 2), VX_ARRAY_ITEMSIZE, vx_size,
                     1000);
    ASSERT_NOT_CREATED(vxCreateScalarWithSize(context, type, written, 8),
                       VX_ERROR_INVALID_PARAMETERS, "1000 bytes");
    ASSERT_NOT_CREATED(vxCreateArray(context, type + 1, 2), VX_ERROR_INVALID_TYPE, "struct");
    ck_assert_int_eq(vxRegisterUserStruct(context, 0), VX_TYPE_INVALID);
    for (vx_enum next = type + 1; next <= VX_TYPE_USER_STRUCT_END; next++)
        ck_assert_int_eq(vxRegisterUserStruct(context, 4), next);
    ck_assert_int_eq(vxRegisterUserStruct(context, 4), VX_TYPE_INVALID);
}
END_TEST

START_TEST(user_structs_have_names)
{
    vx_enum unnamed = vxRegisterUserStruct(context, 4), found;
    vx_enum pose = vxRegisterUserStructWithName(context, 12, "pose");
    ck_assert_int_eq(vxRegisterUserStructWithName(context, 12, "pose"), pose);
    ck_assert_int_eq(vxRegisterUserStructWithName(context, 16, "pose"), VX_TYPE_INVALID);
    ASSERT_OK(vxGetUserStructEnumByName(context, "pose", &found));
    ck_assert_int_eq(found, pose);
    char name[5];
    ASSERT_OK(vxGetUserStructNameByEnum(context, pose, name, sizeof name));
    ck_assert_str_eq(name, "pose");
    ASSERT_FAILS(vxGetUserStructNameByEnum(context, pose, name, 4), VX_ERROR_NO_MEMORY, "5 bytes");
    ASSERT_FAILS(vxGetUserStructNameByEnum(context, unnamed, name, 5), VX_FAILURE,
                 "without a name");
    ASSERT_FAILS(vxGetUserStructNameByEnum(context, VX_TYPE_IMAGE, name, 5), VX_FAILURE,
                 "registered");
    ASSERT_FAILS(vxGetUserStructNameByEnum(nullptr, pose, name, 5), VX_ERROR_INVALID_PARAMETERS,
                 "a context");
    ASSERT_FAILS(vxGetUserStructEnumByName(context, "", &found), VX_FAILURE, "registered");
}
END_TEST

START_TEST(user_data_is_copied_and_mapped_by_range)
{
    vx_user_data_object object = vxCreateUserDataObject(context, "text", 7, "abcdef");
    char text[VX_MAX_REFERENCE_NAME] = "XY";
    ASSERT_OK(vxCopyUserDataObject(object, 3, 2, text, VX_WRITE_ONLY, HOST));
    ASSERT_OK(vxCopyUserDataObject(object, 1, 0, text, VX_READ_ONLY, HOST));
    ck_assert_str_eq(text, "bcXYf");
    vx_map_id id;
    void *mapped;
    ASSERT_OK(vxMapUserDataObject(object, 4, 0, &id, &mapped, VX_READ_ONLY, HOST, 0));
    ck_assert_str_eq(mapped, "Yf");
    ASSERT_OK(vxUnmapUserDataObject(object, id));
    ASSERT_OK(vxQueryUserDataObject(object, VX_USER_DATA_OBJECT_NAME, text, sizeof text));
    ck_assert_str_eq(text, "text");
    ASSERT_FAILS(vxSetUserDataObjectAttribute(object, VX_USER_DATA_OBJECT_VALID_SIZE, &(vx_size){8},
                                              sizeof(vx_size)),
                 VX_ERROR_INVALID_VALUE, "7 bytes");
    ASSERT_ATTRIBUTE(vxQueryUserDataObject, object, VX_USER_DATA_OBJECT_VALID_SIZE, vx_size, 7);
    ASSERT_FAILS(vxCopyUserDataObject(object, 2, SIZE_MAX, text, VX_READ_ONLY, HOST),
                 VX_ERROR_INVALID_PARAMETERS, "range");
    ASSERT_NOT_CREATED(vxCreateUserDataObject(context, nullptr, SIZE_MAX, nullptr),
                       VX_ERROR_INVALID_PARAMETERS, "size");
}
END_TEST

void add_table_tests(TCase *tests)
{
    tcase_add_test(tests, a_lut_is_copied_and_mapped);
    tcase_add_test(tests, a_distribution_starts_empty);
    tcase_add_test(tests, a_convolution_has_odd_sides_and_a_power_of_two);
    tcase_add_test(tests, a_remap_is_copied_and_mapped_by_patch);
    tcase_add_test(tests, patterns_have_their_shapes);
    tcase_add_test(tests, true_is_the_standard_value_in_every_format);
    tcase_add_test(tests, user_structs_fill_arrays_and_scalars);
    tcase_add_test(tests, user_structs_have_names);
    tcase_add_test(tests, user_data_is_copied_and_mapped_by_range);
}

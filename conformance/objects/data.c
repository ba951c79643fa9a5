/* Scalars, arrays, matrices and thresholds. */
#include "conformance/objects/objects.h"

static const vx_status invalid = VX_ERROR_INVALID_PARAMETERS;

static const struct {
    vx_enum type;
    size_t size;
} types[] = {
    {VX_TYPE_CHAR, 1},      {VX_TYPE_INT16, 2},       {VX_TYPE_FLOAT32, 4},
    {VX_TYPE_BOOL, 4},      {VX_TYPE_UINT64, 8},      {VX_TYPE_SIZE, sizeof(size_t)},
    {VX_TYPE_KEYPOINT, 28}, {VX_TYPE_HOG_PARAMS, 40},
};

START_TEST(a_scalar_holds_exactly_its_bytes)
{
    const size_t size = types[_i].size;
    uint8_t given[64];
    uint8_t read[64] = {};
    for (size_t i = 0; i < sizeof given; i++)
        given[i] = i + 1;
    vx_scalar scalar = vxCreateScalar(context, types[_i].type, given);
    ASSERT_ATTRIBUTE(vxQueryScalar, scalar, VX_SCALAR_TYPE, vx_enum, types[_i].type);
    ASSERT_OK(vxCopyScalar(scalar, read, VX_READ_ONLY, HOST));
    ck_assert_mem_eq(read, given, size);
    ck_assert_uint_eq(read[size], 0);
    ASSERT_OK(vxCopyScalarWithSize(scalar, size, given + 1, VX_WRITE_ONLY, HOST));
    ASSERT_OK(vxCopyScalarWithSize(scalar, size, read, VX_READ_ONLY, HOST));
    ck_assert_mem_eq(read, given + 1, size);
    ASSERT_OK(vxReleaseScalar(&scalar));

    vx_array array = vxCreateArray(context, types[_i].type, 1);
    ASSERT_ATTRIBUTE(vxQueryArray, array, VX_ARRAY_ITEMSIZE, vx_size, size);
}
END_TEST

START_TEST(scalars_refuse_bad_arguments)
{
    vx_int32 value = 7;
    ASSERT_NOT_CREATED(vxCreateScalar(context, VX_TYPE_IMAGE, &value), VX_ERROR_INVALID_TYPE,
                       "(image)");
    ASSERT_NOT_CREATED(vxCreateScalarWithSize(context, VX_TYPE_FLOAT64, &value, sizeof value),
                       invalid, "the 8 bytes of a float64, given 4");
    vx_scalar scalar = vxCreateScalar(context, VX_TYPE_INT32, nullptr);
    ASSERT_FAILS(vxCopyScalarWithSize(scalar, 2, &value, VX_WRITE_ONLY, HOST), invalid, "given 2");
    ASSERT_FAILS(vxCopyScalar(scalar, nullptr, VX_READ_ONLY, HOST), invalid, "ptr");
    ASSERT_OK(vxCopyScalar(scalar, &value, VX_READ_ONLY, HOST));
    ck_assert_int_eq(value, 0);
}
END_TEST

START_TEST(an_array_grows_to_its_capacity)
{
    vx_array array = vxCreateArray(context, VX_TYPE_INT16, 5);
    ASSERT_ATTRIBUTE(vxQueryArray, array, VX_ARRAY_ITEMTYPE, vx_enum, VX_TYPE_INT16);
    ASSERT_ATTRIBUTE(vxQueryArray, array, VX_ARRAY_CAPACITY, vx_size, 5);
    const int16_t items[] = {1, 2, 3, 4, 5, 6};
    ASSERT_OK(vxAddArrayItems(array, 0, nullptr, 2));
    ASSERT_OK(vxAddArrayItems(array, 3, items, 4));
    ASSERT_FAILS(vxAddArrayItems(array, 3, items, 2), VX_FAILURE, "the 2 items");
    ASSERT_FAILS(vxAddArrayItems(array, SIZE_MAX, items, 2), VX_FAILURE, "the 2 items");
    ASSERT_FAILS(vxAddArrayItems(array, 2, items, 1), invalid, "from an item's 2 bytes");
    ASSERT_FAILS(vxAddArrayItems(array, 2, nullptr, 2), invalid, "ptr");
    ASSERT_FAILS(vxTruncateArray(array, 4), invalid, "3 items, given 4");
    ASSERT_ATTRIBUTE(vxQueryArray, array, VX_ARRAY_NUMITEMS, vx_size, 3);
    ASSERT_OK(vxTruncateArray(array, 2));
    ASSERT_OK(vxAddArrayItems(array, 3, items + 3, 2));

    int16_t read[5];
    ASSERT_OK(vxCopyArrayRange(array, 0, 5, 2, read, VX_READ_ONLY, HOST));
    const int16_t expected[] = {1, 3, 4, 5, 6};
    ck_assert_mem_eq(read, expected, sizeof read);
    ASSERT_OK(vxReleaseArray(&array));
}
END_TEST

START_TEST(array_ranges_are_mapped_and_copied)
{
    vx_array array = vxCreateArray(context, VX_TYPE_INT32, 10);
    ASSERT_OK(vxAddArrayItems(array, 4, (int32_t[]){1, 2, 3, 4}, 4));
    ASSERT_OK(vxCopyArrayRange(array, 1, 2, 4, &(int32_t){20}, VX_WRITE_ONLY, HOST));
    vx_map_id id;
    vx_size stride;
    void *items;
    ASSERT_OK(vxMapArrayRange(array, 2, 4, &id, &stride, &items, VX_READ_AND_WRITE, HOST, 0));
    vxArrayItem(int32_t, items, 1, stride) *= 10;
    ASSERT_OK(vxUnmapArrayRange(array, id));
    ASSERT_FAILS(vxUnmapArrayRange(array, id), invalid, "open map");

    int32_t read[6] = {};
    ASSERT_OK(vxCopyArrayRange(array, 1, 4, 8, read, VX_READ_ONLY, HOST));
    const int32_t expected[] = {20, 0, 3, 0, 40, 0};
    ck_assert_mem_eq(read, expected, sizeof read);
    ASSERT_FAILS(vxCopyArrayRange(array, 3, 5, 4, read, VX_WRITE_ONLY, HOST), invalid,
                 "4 items, given 3 to 5");
    ASSERT_FAILS(vxMapArrayRange(array, 2, 2, &id, &stride, &items, VX_READ_ONLY, HOST, 0), invalid,
                 "non-empty");
    ASSERT_FAILS(vxMapArrayRange(array, 0, 2, &id, nullptr, &items, VX_READ_ONLY, HOST, 0), invalid,
                 "stride");
}
END_TEST

START_TEST(arrays_and_matrices_have_limits)
{
    ASSERT_NOT_CREATED(vxCreateArray(context, VX_TYPE_KEYPOINT, 0), invalid, "given 0");
    ASSERT_NOT_CREATED(vxCreateArray(context, VX_TYPE_KEYPOINT, SIZE_MAX / 28 + 1), invalid,
                       "capacity");
    ASSERT_NOT_CREATED(vxCreateVirtualArray(graph, 0, SIZE_MAX / 8), invalid, "capacity");
    ASSERT_NOT_CREATED(vxCreateArray(context, 0, 1), VX_ERROR_INVALID_TYPE, "struct type");
    ASSERT_NOT_CREATED(vxCreateMatrix(context, VX_TYPE_KEYPOINT, 2, 2), VX_ERROR_INVALID_TYPE,
                       "(keypoint)");
    ASSERT_NOT_CREATED(vxCreateMatrix(context, VX_TYPE_UINT8, 0, 2), VX_ERROR_INVALID_DIMENSION,
                       "given 0 and 2");
    ASSERT_NOT_CREATED(vxCreateMatrix(context, VX_TYPE_UINT8, 2, SIZE_MAX),
                       VX_ERROR_INVALID_DIMENSION, "1 to 1048576");
}
END_TEST

START_TEST(a_matrix_holds_its_elements)
{
    vx_matrix matrix = vxCreateMatrix(context, VX_TYPE_INT32, 2, 5);
    ASSERT_ATTRIBUTE(vxQueryMatrix, matrix, VX_MATRIX_TYPE, vx_enum, VX_TYPE_INT32);
    ASSERT_ATTRIBUTE(vxQueryMatrix, matrix, VX_MATRIX_COLUMNS, vx_size, 2);
    ASSERT_ATTRIBUTE(vxQueryMatrix, matrix, VX_MATRIX_ROWS, vx_size, 5);
    ASSERT_ATTRIBUTE(vxQueryMatrix, matrix, VX_MATRIX_SIZE, vx_size, 40);
    ASSERT_ATTRIBUTE(vxQueryMatrix, matrix, VX_MATRIX_PATTERN, vx_enum, VX_PATTERN_OTHER);
    vx_coordinates2d_t origin;
    ASSERT_OK(vxQueryMatrix(matrix, VX_MATRIX_ORIGIN, &origin, sizeof origin));
    ck_assert(origin.x == 1 && origin.y == 2);

    int32_t given[10] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10};
    int32_t read[10];
    ASSERT_OK(vxCopyMatrix(matrix, given, VX_WRITE_ONLY, HOST));
    ASSERT_OK(vxCopyMatrix(matrix, read, VX_READ_ONLY, HOST));
    ck_assert_mem_eq(read, given, sizeof read);
    ASSERT_FAILS(vxCopyMatrix(matrix, nullptr, VX_READ_ONLY, HOST), invalid, "ptr");
    ASSERT_OK(vxReleaseMatrix(&matrix));
}
END_TEST

START_TEST(a_binary_threshold_has_one_value)
{
    vx_threshold threshold = vxCreateThresholdForImage(context, VX_THRESHOLD_TYPE_BINARY,
                                                       VX_DF_IMAGE_S16, VX_DF_IMAGE_U8);
    ASSERT_ATTRIBUTE(vxQueryThreshold, threshold, VX_THRESHOLD_TYPE, vx_enum,
                     VX_THRESHOLD_TYPE_BINARY);
    ASSERT_ATTRIBUTE(vxQueryThreshold, threshold, VX_THRESHOLD_INPUT_FORMAT, vx_df_image,
                     VX_DF_IMAGE_S16);
    ASSERT_ATTRIBUTE(vxQueryThreshold, threshold, VX_THRESHOLD_OUTPUT_FORMAT, vx_df_image,
                     VX_DF_IMAGE_U8);
    vx_pixel_value_t first;
    vx_pixel_value_t second;
    ASSERT_OK(vxCopyThresholdOutput(threshold, &first, &second, VX_READ_ONLY, HOST));
    ck_assert(first.U8 == 255 && second.U8 == 0);
    ASSERT_OK(vxCopyThresholdOutput(threshold, &(vx_pixel_value_t){.U8 = 9},
                                    &(vx_pixel_value_t){.U8 = 4}, VX_WRITE_ONLY, HOST));
    ASSERT_OK(vxCopyThresholdOutput(threshold, &first, &second, VX_READ_ONLY, HOST));
    ck_assert(first.U8 == 9 && second.U8 == 4);

    ASSERT_OK(
        vxCopyThresholdValue(threshold, &(vx_pixel_value_t){.S16 = -300}, VX_WRITE_ONLY, HOST));
    ASSERT_OK(vxCopyThresholdValue(threshold, &first, VX_READ_ONLY, HOST));
    ck_assert_int_eq(first.S16, -300);
    ASSERT_FAILS(vxCopyThresholdRange(threshold, &first, &second, VX_READ_ONLY, HOST),
                 VX_ERROR_NOT_COMPATIBLE, "expected a range threshold, given a binary threshold");
    vx_enum kind = VX_THRESHOLD_TYPE_RANGE;
    ASSERT_FAILS(vxSetThresholdAttribute(threshold, VX_THRESHOLD_TYPE, &kind, sizeof kind),
                 VX_ERROR_NOT_SUPPORTED, "read-only");
    ASSERT_OK(vxReleaseThreshold(&threshold));
}
END_TEST

START_TEST(a_range_threshold_has_two)
{
    const vx_enum range = VX_THRESHOLD_TYPE_RANGE;
    const vx_df_image u8 = VX_DF_IMAGE_U8;
    vx_threshold threshold = vxCreateThresholdForImage(context, range, u8, u8);
    vx_pixel_value_t lower = {.U8 = 10};
    vx_pixel_value_t upper = {.U8 = 20};
    ASSERT_OK(vxCopyThresholdRange(threshold, &lower, &upper, VX_WRITE_ONLY, HOST));
    ASSERT_FAILS(vxCopyThresholdRange(threshold, &upper, nullptr, VX_WRITE_ONLY, HOST), invalid,
                 "upper");
    vx_pixel_value_t read[2];
    ASSERT_OK(vxCopyThresholdRange(threshold, &read[0], &read[1], VX_READ_ONLY, HOST));
    ck_assert(read[0].U8 == 10 && read[1].U8 == 20);
    ASSERT_FAILS(vxCopyThresholdValue(threshold, &lower, VX_READ_ONLY, HOST),
                 VX_ERROR_NOT_COMPATIBLE, "given a range threshold");
    ASSERT_NOT_CREATED(vxCreateThresholdForImage(context, 3, u8, u8), VX_ERROR_INVALID_TYPE, "0x3");
    ASSERT_NOT_CREATED(vxCreateThresholdForImage(context, range, u8, 3), VX_ERROR_INVALID_FORMAT,
                       "0x3");
}
END_TEST

START_TEST(virtual_data_is_out_of_reach)
{
    const vx_status away = VX_ERROR_OPTIMIZED_AWAY;
    vx_pixel_value_t value = {.U8 = 0};
    vx_scalar scalar = vxCreateVirtualScalar(graph, VX_TYPE_UINT8);
    ASSERT_FAILS(vxCopyScalar(scalar, &value, VX_READ_ONLY, HOST), away, "virtual");
    vx_matrix matrix = vxCreateVirtualMatrix(graph, VX_TYPE_UINT8, 1, 1);
    ASSERT_FAILS(vxCopyMatrix(matrix, &value, VX_READ_ONLY, HOST), away, "virtual");
    vx_threshold threshold = vxCreateVirtualThresholdForImage(graph, VX_THRESHOLD_TYPE_BINARY,
                                                              VX_DF_IMAGE_U8, VX_DF_IMAGE_U8);
    ASSERT_FAILS(vxCopyThresholdValue(threshold, &value, VX_READ_ONLY, HOST), away, "virtual");
    vx_array array = vxCreateVirtualArray(graph, 0, 0);
    ASSERT_ATTRIBUTE(vxQueryArray, array, VX_ARRAY_CAPACITY, vx_size, 0);
    ASSERT_FAILS(vxAddArrayItems(array, 1, &value, 1), away, "virtual");
    ASSERT_FAILS(vxCopyArrayRange(array, 0, 1, 1, &value, VX_READ_ONLY, HOST), away, "virtual");
}
END_TEST

void add_data_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_scalar_holds_exactly_its_bytes, 0, COUNT(types));
    tcase_add_test(tests, scalars_refuse_bad_arguments);
    tcase_add_test(tests, an_array_grows_to_its_capacity);
    tcase_add_test(tests, array_ranges_are_mapped_and_copied);
    tcase_add_test(tests, arrays_and_matrices_have_limits);
    tcase_add_test(tests, a_matrix_holds_its_elements);
    tcase_add_test(tests, a_binary_threshold_has_one_value);
    tcase_add_test(tests, a_range_threshold_has_two);
    tcase_add_test(tests, virtual_data_is_out_of_reach);
}

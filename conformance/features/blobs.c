#include "conformance/features/features.h"

/* A comb whose teeth meet only in the last band, a speck, and a square that touches the comb at a
 * corner. */
static struct value comb(void)
{
    struct value mask = new_image(U8, 400, 300);
    for (int x = 10; x < 300; x += 10)
        paint(&mask, x, 20, 2, 250, 1);
    paint(&mask, 10, 270, 282, 1, 255);
    paint(&mask, 350, 5, 3, 1, 7);
    paint(&mask, 292, 271, 4, 4, 7);
    return mask;
}

START_TEST(blobs_are_counted_and_measured)
{
    struct value values = new_image(VX_DF_IMAGE_U16, 400, 300);
    paint(&values, 0, 0, 400, 300, UINT16_MAX);
    paint(&values, 292, 271, 2, 4, 1);
    vx_image mask = image_from(comb()), measured = image_from(values);
    vx_image labels = image_of(400, 300, S32);
    vx_array blobs = vxCreateArray(context, VXL_TYPE_BLOB, 4);
    vx_scalar touching = count_scalar(), all = count_scalar();
    set_threads(3);
    vxlConnectedComponentsNode(graph, mask, measured, 4, 4, labels, blobs, nullptr);
    vxlConnectedComponentsNode(graph, mask, nullptr, 8, 1, nullptr, nullptr, touching);
    vxlConnectedComponentsNode(graph, mask, nullptr, 4, 3, nullptr, nullptr, all);
    ASSERT_OK(vxProcessGraph(graph));
    ck_assert_uint_eq(count_in(touching), 2);
    ck_assert_uint_eq(count_in(all), 3);

    const double teeth = 29 * 2 * 250, centroid_y = (teeth * 144.5 + 282 * 270) / (teeth + 282);
    const vxl_blob_t expected[] = {
        {1, 29 * 2 * 250 + 282, 10, 20, 282, 251, 150.5F, (float)centroid_y, UINT16_MAX},
        {2, 16, 292, 271, 4, 4, 293.5F, 272.5F, 32768},
    };
    vxl_blob_t found[COUNT(expected)];
    ck_assert_uint_eq(read_items(blobs, found, COUNT(found)), COUNT(expected));
    for (int i = 0; i < COUNT(expected) * count_fields(VXL_TYPE_BLOB); i++) {
        vx_enum type = field_type(VXL_TYPE_BLOB, i % count_fields(VXL_TYPE_BLOB));
        ck_assert_double_eq(load_number(found, type, i), load_number(expected, type, i));
    }
    assert_filled(roi_of(labels, 290, 20, 2, 251), 1);
    assert_filled(roi_of(labels, 292, 271, 4, 4), 2);
    assert_filled(roi_of(labels, 296, 0, 104, 300), 0);
}

/* The most runs and the most blobs that an image can have. */
START_TEST(a_checkerboard_fills_all_the_room)
{
    struct value board = new_image(VX_DF_IMAGE_U1, 129, 131);
    for (int i = 0; i < board.width * board.height; i += 2)
        paint(&board, i % board.width, i / board.width, 1, 1, 1);
    vx_image mask = image_from(board);
    vx_array few = vxCreateArray(context, VXL_TYPE_BLOB, 3);
    vx_scalar apart = count_scalar(), touching = count_scalar();
    vxlConnectedComponentsNode(graph, mask, nullptr, 4, 1, nullptr, few, apart);
    vxlConnectedComponentsNode(graph, mask, nullptr, 8, 1, nullptr, nullptr, touching);
    ASSERT_OK(vxProcessGraph(graph));
    ck_assert_uint_eq(count_in(apart), (129 * 131 + 1) / 2);
    ck_assert_uint_eq(read_items(few, nullptr, 0), 3);
    ck_assert_uint_eq(count_in(touching), 1);
}

START_TEST(too_many_pixels_are_refused)
{
    vx_image mask = vxCreateVirtualImage(graph, 65536, 32768, U8);
    vx_node node =
        vxlConnectedComponentsNode(graph, mask, nullptr, 8, 1, nullptr, nullptr, count_scalar());
    ck_assert_int_eq(vxlInferNode(node), VX_ERROR_INVALID_DIMENSION);
    ck_assert_ptr_nonnull(
        strstr(vxlGetLastError(), "at most 2147483647 pixels, given 65536x32768"));
}

/* Against the references' own table of the same structs. */
START_TEST(fields_describe_each_struct)
{
    static const vx_enum types[] = {
        VX_TYPE_KEYPOINT,      VX_TYPE_RECTANGLE,          VX_TYPE_COORDINATES2D,
        VX_TYPE_COORDINATES3D, VX_TYPE_COORDINATES2DF,     VX_TYPE_LINE_2D,
        VX_TYPE_HOG_PARAMS,    VX_TYPE_HOUGH_LINES_PARAMS, VX_TYPE_TENSOR_MATRIX_MULTIPLY_PARAMS,
        VXL_TYPE_BLOB,
    };
    for (int t = 0; t < COUNT(types); t++) {
        for (int i = 0; i < count_fields(types[t]); i++) {
            const vxl_field_info_t *field = vxlGetStructField(types[t], i);
            ck_assert(field && field->type == field_type(types[t], i) &&
                      field->offset == i * sizeof(vx_int32));
        }
        ck_assert_ptr_null(vxlGetStructField(types[t], count_fields(types[t])));
    }
    ck_assert_str_eq(vxlGetStructField(VXL_TYPE_BLOB, 6)->name, "centroid_x");
    ck_assert_ptr_null(vxlGetStructField(VX_TYPE_INT32, 0));
}

void add_blob_tests(TCase *tests)
{
    tcase_add_test(tests, blobs_are_counted_and_measured);
    tcase_add_test(tests, a_checkerboard_fills_all_the_room);
    tcase_add_test(tests, too_many_pixels_are_refused);
    tcase_add_test(tests, fields_describe_each_struct);
}

/* Tensors, and the views and images that share their memory. */
#include "conformance/objects/objects.h"

enum {
    WIDTH = 5,
    HEIGHT = 4,
    DEPTH = 3,
    SLICE = WIDTH * HEIGHT,
    ELEMENTS = SLICE * DEPTH
};
static const vx_size dims[] = {WIDTH, HEIGHT, DEPTH}, packed[] = {1, WIDTH, SLICE};

/* Each element is its own index. */
static vx_tensor counting_tensor(void)
{
    vx_tensor tensor = vxCreateTensor(context, 3, dims, VX_TYPE_UINT8, 0);
    vx_uint8 elements[ELEMENTS];
    for (size_t i = 0; i < ELEMENTS; i++)
        elements[i] = (vx_uint8)i;
    ASSERT_OK(
        vxCopyTensorPatch(tensor, 3, nullptr, nullptr, packed, elements, VX_WRITE_ONLY, HOST));
    return tensor;
}

static vx_image slice_of(vx_tensor tensor, vx_size slice_bytes, vx_uint32 index)
{
    vx_object_array images = vxCreateImageObjectArrayFromTensor(
        tensor, &(vx_rectangle_t){1, 1, 4, 3}, DEPTH, slice_bytes, VX_DF_IMAGE_U8);
    ASSERT_OK(vxGetStatus(REF(images)));
    return (vx_image)vxGetObjectArrayItem(images, index);
}

START_TEST(a_view_of_a_view_outlives_its_parents)
{
    vx_tensor tensor = counting_tensor();
    vx_tensor view = vxCreateTensorFromView(tensor, 3, (vx_size[]){1, 1, 1}, dims);
    vx_tensor inner = vxCreateTensorFromView(view, 2, (vx_size[]){1, 2}, (vx_size[]){3, 3});
    ASSERT_OK(vxReleaseTensor(&tensor));
    ASSERT_OK(vxReleaseTensor(&view));
    vx_size given[4] = {};
    ASSERT_OK(vxQueryTensor(inner, VX_TENSOR_DIMS, given, sizeof given));
    ck_assert(given[0] == 2 && given[1] == 1 && given[2] == 2 && given[3] == 0);
    vx_uint8 elements[5] = {};
    const vx_uint8 expected[] = {37, 38, 0, 57, 58};
    ASSERT_OK(vxCopyTensorPatch(inner, 3, nullptr, nullptr, (vx_size[]){1, 2, 3}, elements,
                                VX_READ_ONLY, HOST));
    ck_assert_mem_eq(elements, expected, sizeof expected);
    vx_map_id id;
    void *mapped;
    ASSERT_OK(vxMapTensorPatch(inner, 3, (vx_size[]){1, 0, 1}, nullptr, &id, given, &mapped,
                               VX_READ_ONLY, HOST));
    ck_assert_uint_eq(*(vx_uint8 *)mapped, 58);
    ck_assert_mem_eq(given, packed, sizeof packed);
    ASSERT_OK(vxUnmapTensorPatch(inner, id));
}
END_TEST

START_TEST(nodes_read_and_write_slices_in_order)
{
    /* With gaps after each row and each slice. */
    vx_uint8 memory[DEPTH][HEIGHT + 1][WIDTH + 2], expected[DEPTH][HEIGHT + 1][WIDTH + 2];
    memset(memory, 1, sizeof memory);
    memset(memory[0], 9, sizeof memory[0]);
    memcpy(expected, memory, sizeof memory);
    for (int i = 0; i < 4; i++)
        memset(&expected[1 + i / 2][1 + i % 2][1], 9, 3);
    const vx_size strides[] = {1, sizeof memory[0][0], sizeof memory[0]};
    vx_tensor tensor =
        vxCreateTensorFromHandle(context, 3, dims, VX_TYPE_UINT8, 0, strides, memory, HOST);
    /* Each call makes another image, so only the tensor links the nodes. */
    vxGaussian3x3Node(graph, slice_of(tensor, strides[2], 1), slice_of(tensor, strides[2], 2));
    vxGaussian3x3Node(graph, slice_of(tensor, strides[2], 0), slice_of(tensor, strides[2], 1));
    ASSERT_OK(vxProcessGraph(graph));
    ck_assert_mem_eq(memory, expected, sizeof memory);
    vxGaussian3x3Node(graph, slice_of(tensor, strides[2], 0), slice_of(tensor, strides[2], 2));
    ASSERT_FAILS(vxVerifyGraph(graph), VX_ERROR_MULTIPLE_WRITERS, "overlaps");
}
END_TEST

START_TEST(slices_of_a_virtual_tensor_link_nodes)
{
    vx_tensor tensor = vxCreateVirtualTensor(graph, 3, dims, VX_TYPE_UINT8, 0);
    vx_image input =
        vxCreateUniformImage(context, 3, 2, VX_DF_IMAGE_U8, &(vx_pixel_value_t){.U8 = 'a'});
    vx_tensor result = counting_tensor();
    vxGaussian3x3Node(graph, slice_of(tensor, SLICE, 2), slice_of(result, SLICE, 1));
    vxGaussian3x3Node(graph, input, slice_of(tensor, SLICE, 2));
    ASSERT_OK(vxProcessGraph(graph));
    vx_uint8 row[WIDTH];
    const vx_uint8 expected[] = {30, 'a', 'a', 'a', 34};
    ASSERT_OK(vxCopyTensorPatch(result, 3, (vx_size[]){0, 2, 1}, (vx_size[]){WIDTH, 3, 2}, packed,
                                row, VX_READ_ONLY, HOST));
    ck_assert_mem_eq(row, expected, sizeof row);
}
END_TEST

START_TEST(images_follow_a_swap)
{
    vx_uint8 memory[ELEMENTS] = {[26] = 7}, pixels[6];
    vx_tensor tensor =
        vxCreateTensorFromHandle(context, 3, dims, VX_TYPE_UINT8, 0, packed, nullptr, HOST);
    vx_image image = slice_of(tensor, SLICE, 1);
    ASSERT_FAILS(copy_image(image, pixels, VX_READ_ONLY), VX_ERROR_NO_MEMORY, "swapped out");
    void *previous = pixels;
    ASSERT_OK(vxSwapTensorHandle(tensor, memory, &previous));
    ck_assert_ptr_null(previous);
    ASSERT_OK(copy_image(image, pixels, VX_READ_ONLY));
    ck_assert_uint_eq(pixels[0], 7);
    vx_map_id id;
    vx_size strides[3];
    ASSERT_OK(
        vxMapTensorPatch(tensor, 3, nullptr, nullptr, &id, strides, &previous, VX_READ_ONLY, HOST));
    ck_assert_ptr_eq(previous, memory);
    ASSERT_FAILS(vxSwapTensorHandle(tensor, nullptr, nullptr), VX_FAILURE, "still mapped");
}
END_TEST

START_TEST(a_swap_lends_out_own_memory)
{
    vx_uint8 memory[ELEMENTS] = {[26] = 7}, pixels[6];
    vx_tensor tensor = counting_tensor();
    void *own;
    ASSERT_FAILS(vxSwapTensorHandle(tensor, nullptr, &own), VX_ERROR_INVALID_PARAMETERS,
                 "no handle");
    ASSERT_OK(vxSwapTensorHandle(tensor, memory, &own));
    ck_assert_uint_eq(((vx_uint8 *)own)[26], 26);
    ASSERT_OK(copy_image(slice_of(tensor, SLICE, 1), pixels, VX_READ_ONLY));
    ck_assert_uint_eq(pixels[0], 7);
}
END_TEST

START_TEST(bad_tensors_are_refused)
{
    const vx_size huge[7] = {1u << 30, 1u << 30, 1u << 30};
    ASSERT_NOT_CREATED(vxCreateTensor(context, 7, huge, VX_TYPE_UINT8, 0),
                       VX_ERROR_INVALID_DIMENSION, "1 to 6");
    ASSERT_NOT_CREATED(vxCreateTensor(context, 4, huge, VX_TYPE_UINT8, 0),
                       VX_ERROR_INVALID_DIMENSION, "dimension 3");
    ASSERT_NOT_CREATED(vxCreateTensor(context, 3, huge, VX_TYPE_UINT8, 0),
                       VX_ERROR_INVALID_DIMENSION, "at most");
    ASSERT_NOT_CREATED(vxCreateTensor(context, 3, nullptr, VX_TYPE_UINT8, 0),
                       VX_ERROR_INVALID_PARAMETERS, "dims");
    ASSERT_NOT_CREATED(vxCreateTensor(context, 3, dims, VX_TYPE_KEYPOINT, 0), VX_ERROR_INVALID_TYPE,
                       "keypoint");
    ASSERT_NOT_CREATED(
        vxCreateTensorFromHandle(context, 3, dims, VX_TYPE_INT16, 8, packed, nullptr, HOST),
        VX_ERROR_INVALID_PARAMETERS, "first stride");
    ASSERT_NOT_CREATED(vxCreateTensorFromHandle(context, 2, dims, VX_TYPE_INT16, 8,
                                                (vx_size[]){2, 11}, nullptr, HOST),
                       VX_ERROR_INVALID_PARAMETERS, "multiples of 2");
    ASSERT_NOT_CREATED(
        vxCreateTensorFromView(vxCreateVirtualTensor(graph, 3, dims, 0, 0), 3, nullptr, nullptr),
        VX_ERROR_INVALID_PARAMETERS, "open");

    vx_tensor tensor = counting_tensor();
    const vx_rectangle_t corner = {0, 0, 1, 1};
    vx_uint8 elements[ELEMENTS];
    ASSERT_NOT_CREATED(vxCreateTensorFromView(tensor, 1, nullptr, huge),
                       VX_ERROR_INVALID_PARAMETERS, "dimension 0");
    ASSERT_FAILS(
        vxCopyTensorPatch(tensor, 4, nullptr, nullptr, packed, elements, VX_READ_ONLY, HOST),
        VX_ERROR_INVALID_PARAMETERS, "3 dimensions");
    ASSERT_FAILS(vxCopyTensorPatch(tensor, 2, nullptr, nullptr, (vx_size[]){1, 4}, elements,
                                   VX_READ_ONLY, HOST),
                 VX_ERROR_INVALID_PARAMETERS, "stride from 5");
    ASSERT_NOT_CREATED(vxCreateImageObjectArrayFromTensor(tensor, &corner, 2, 1, VX_DF_IMAGE_U8),
                       VX_ERROR_INVALID_PARAMETERS, "20 bytes");
    ASSERT_NOT_CREATED(vxCreateImageObjectArrayFromTensor(tensor, &corner, 3, 40, VX_DF_IMAGE_U8),
                       VX_ERROR_INVALID_PARAMETERS, "1 to 2 images");
    ASSERT_NOT_CREATED(
        vxCreateImageObjectArrayFromTensor(tensor, &corner, 1, SLICE, VX_DF_IMAGE_S16),
        VX_ERROR_INVALID_FORMAT, "s16");
}
END_TEST

void add_tensor_tests(TCase *tests)
{
    tcase_add_test(tests, a_view_of_a_view_outlives_its_parents);
    tcase_add_test(tests, nodes_read_and_write_slices_in_order);
    tcase_add_test(tests, slices_of_a_virtual_tensor_link_nodes);
    tcase_add_test(tests, images_follow_a_swap);
    tcase_add_test(tests, a_swap_lends_out_own_memory);
    tcase_add_test(tests, bad_tensors_are_refused);
}

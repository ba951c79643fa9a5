/* Images over the application's memory. */
#include "conformance/objects/objects.h"

static const vx_rectangle_t corner = {0, 0, 1, 1};

/* A 3x2 image. */
static vx_image import(vx_df_image format, void *memory, vx_int32 stride_x, vx_int32 stride_y,
                       vx_enum memory_type)
{
    vx_imagepatch_addressing_t layout = {3, 2, stride_x, stride_y};
    return vxCreateImageFromHandle(context, format, &layout, &memory, memory_type);
}

START_TEST(a_map_is_the_applications_memory)
{
    uint16_t rows[2][5] = {{}};
    vx_image image = import(VX_DF_IMAGE_U16, rows, 2, sizeof rows[0], HOST);
    ASSERT_ATTRIBUTE(vxQueryImage, image, VX_IMAGE_MEMORY_TYPE, vx_enum, HOST);
    vx_map_id id;
    vx_imagepatch_addressing_t layout;
    void *pixels;
    ASSERT_OK(vxMapImagePatch(image, &(vx_rectangle_t){2, 1, 3, 2}, 0, &id, &layout, &pixels,
                              VX_READ_ONLY, HOST, 0));
    ck_assert_ptr_eq(pixels, &rows[1][2]);
    ck_assert_int_eq(layout.stride_y, sizeof rows[0]);
    ASSERT_OK(vxUnmapImagePatch(image, id));

    ASSERT_OK(vxSetImagePixelValues(image, &(vx_pixel_value_t){.U16 = 300}));
    const uint16_t expected[2][5] = {{300, 300, 300}, {300, 300, 300}};
    ck_assert_mem_eq(rows, expected, sizeof rows);
}
END_TEST

START_TEST(rows_may_run_backwards_and_be_unaligned)
{
    uint8_t bytes[] = {0, 4, 5, 6, 0, 1, 2, 3};
    vx_image image = import(VX_DF_IMAGE_U8, &bytes[5], 1, -4, HOST);
    uint8_t copy[6];
    ASSERT_OK(copy_image(image, copy, VX_READ_ONLY));
    ck_assert_mem_eq(copy, "\1\2\3\4\5\6", sizeof copy);
    ASSERT_OK(
        copy_image(vxCreateImageFromROI(image, &(vx_rectangle_t){1, 1, 3, 2}), copy, VX_READ_ONLY));
    ck_assert_mem_eq(copy, "\5\6", 2);
}
END_TEST

START_TEST(bad_layouts_are_refused)
{
    const vx_status invalid = VX_ERROR_INVALID_PARAMETERS;
    const vx_df_image s16 = VX_DF_IMAGE_S16;
    int16_t memory[16];
    vx_uint32 before = count_references();
    ASSERT_NOT_CREATED(import(s16, memory, 4, 12, HOST), invalid, "stride_x of 2 for s16 pixels");
    ASSERT_NOT_CREATED(import(s16, memory, 2, -4, HOST), invalid, "a row's 6 bytes, given -4");
    ASSERT_NOT_CREATED(import(s16, memory, 2, 7, HOST), invalid, "multiple of 2");
    ASSERT_NOT_CREATED(import(s16, (char *)memory + 1, 2, 6, HOST), invalid, "an address");
    ASSERT_NOT_CREATED(import(s16, nullptr, 2, 6, HOST), invalid, "given NULL");
    ASSERT_NOT_CREATED(import(s16, memory, 2, 6, VX_MEMORY_TYPE_NONE), invalid, "MEMORY_TYPE_HOST");
    ASSERT_NOT_CREATED(import(s16, memory, 2, -6, VXL_MEMORY_TYPE_CUDA), invalid, "given -6");
    ASSERT_NOT_CREATED(vxCreateImageFromHandle(context, s16, nullptr, nullptr, HOST), invalid,
                       "addrs");
    ck_assert_uint_eq(count_references(), before);
}
END_TEST

START_TEST(a_swap_moves_the_image_and_its_rois)
{
    uint8_t first[6] = {1};
    uint8_t second[6] = {2};
    vx_image image = import(VX_DF_IMAGE_U8, first, 1, 3, HOST);
    vx_image roi = vxCreateImageFromROI(image, &corner);
    void *memory = second;
    uint8_t pixel;
    ASSERT_OK(vxSwapImageHandle(image, &memory, &memory, 1));
    ck_assert_ptr_eq(memory, first);
    ASSERT_OK(copy_image(roi, &pixel, VX_READ_ONLY));
    ck_assert_uint_eq(pixel, 2);

    ASSERT_OK(vxSwapImageHandle(image, nullptr, &memory, 1));
    ck_assert_ptr_eq(memory, second);
    ASSERT_FAILS(copy_image(roi, &pixel, VX_READ_ONLY), VX_ERROR_NO_MEMORY, "swapped out");
    ASSERT_FAILS(vxSetImagePixelValues(image, &(vx_pixel_value_t){.U8 = 1}), VX_ERROR_NO_MEMORY,
                 "swapped out");
    ASSERT_OK(vxSwapImageHandle(image, (void *[]){first}, &memory, 1));
    ck_assert_ptr_null(memory);
    ASSERT_OK(copy_image(roi, &pixel, VX_READ_ONLY));
    ck_assert_uint_eq(pixel, 1);
}
END_TEST

START_TEST(a_refused_swap_changes_nothing)
{
    const vx_status invalid = VX_ERROR_INVALID_PARAMETERS;
    int16_t first[6];
    vx_image image = import(VX_DF_IMAGE_S16, first, 2, 6, HOST);
    vx_image roi = vxCreateImageFromROI(image, &corner);
    ASSERT_FAILS(vxSwapImageHandle(roi, nullptr, nullptr, 1), invalid, "given an ROI");
    ASSERT_FAILS(vxSwapImageHandle(new_image(1, 1, VX_DF_IMAGE_U8), nullptr, nullptr, 1), invalid,
                 "no handle");
    ASSERT_FAILS(vxSwapImageHandle(image, nullptr, nullptr, 2), invalid, "1 plane, given 2");
    ASSERT_FAILS(vxSwapImageHandle(image, (void *[]){nullptr}, nullptr, 1), invalid, "given NULL");
    ASSERT_FAILS(vxSwapImageHandle(image, (void *[]){(char *)first + 1}, nullptr, 1), invalid,
                 "multiple of 2");

    vx_map_id id;
    vx_imagepatch_addressing_t layout;
    void *memory;
    ASSERT_OK(vxMapImagePatch(roi, &corner, 0, &id, &layout, &memory, VX_READ_ONLY, HOST, 0));
    ASSERT_FAILS(vxSwapImageHandle(image, nullptr, nullptr, 1), VX_FAILURE, "still mapped");
    ASSERT_OK(vxReleaseImage(&roi));
    memory = nullptr;
    ASSERT_OK(vxSwapImageHandle(image, nullptr, &memory, 1));
    ck_assert_ptr_eq(memory, first);
}
END_TEST

START_TEST(a_swap_keeps_the_graph_verified)
{
    uint8_t frames[2][6] = {{10, 10, 10, 10, 10, 10}, {20, 20, 20, 20, 20, 20}};
    uint8_t result[6];
    vx_image input = import(VX_DF_IMAGE_U8, frames[0], 1, 3, HOST);
    vxGaussian3x3Node(graph, input, import(VX_DF_IMAGE_U8, result, 1, 3, HOST));
    ASSERT_OK(vxVerifyGraph(graph));
    for (unsigned i = 0; i < COUNT(frames); i++) {
        ASSERT_OK(vxSwapImageHandle(input, (void *[]){frames[i]}, nullptr, 1));
        ck_assert(vxIsGraphVerified(graph));
        ASSERT_OK(vxProcessGraph(graph));
        ck_assert_mem_eq(result, frames[i], sizeof result);
    }
    ASSERT_OK(vxSwapImageHandle(input, nullptr, nullptr, 1));
    ck_assert_int_ne(vxProcessGraph(graph), VX_SUCCESS);
}
END_TEST

void add_handle_tests(TCase *tests)
{
    tcase_add_test(tests, a_map_is_the_applications_memory);
    tcase_add_test(tests, rows_may_run_backwards_and_be_unaligned);
    tcase_add_test(tests, bad_layouts_are_refused);
    tcase_add_test(tests, a_swap_moves_the_image_and_its_rois);
    tcase_add_test(tests, a_refused_swap_changes_nothing);
    tcase_add_test(tests, a_swap_keeps_the_graph_verified);
}

/* Making, comparing and copying any data object, through the runtime's own interface. */
#include "conformance/suite.h"
#include "runtime/meta.h"
#include "runtime/objects.h"

enum {
    KINDS = 15
};

static vx_context context;

/* Objects of one kind differ in just one field for each n. */
static void *create(int kind, vx_uint32 n)
{
    switch (kind) {
    case 0:
        return vxCreateImage(context, 8 + n, 2, VX_DF_IMAGE_U1);
    case 1:
        return vxCreateImage(context, 4, 2 * n, VX_DF_IMAGE_NV12);
    case 2:
        return vxCreatePyramid(context, 3, 0.5f / (float)n, 9, 9, VX_DF_IMAGE_U8);
    case 3:
        return vxCreateObjectArray(
            context, (vx_reference)vxCreatePyramid(context, 2, 0.5f, 4, 4 + n, VX_DF_IMAGE_YUV4),
            2);
    case 4:
        return vxCreateArray(context, VX_TYPE_KEYPOINT, 2 + n);
    case 5:
        return vxCreateScalar(context, vxRegisterUserStruct(context, 100), nullptr);
    case 6:
        return vxCreateMatrix(context, VX_TYPE_INT32, n, 3);
    case 7:
        return vxCreateConvolution(context, 3, 1 + 2 * n);
    case 8:
        return vxCreateThresholdForImage(context, VX_THRESHOLD_TYPE_BINARY, VX_DF_IMAGE_U8,
                                         n == 1 ? VX_DF_IMAGE_U1 : VX_DF_IMAGE_U8);
    case 9:
        return vxCreateLUT(context, VX_TYPE_INT16, n);
    case 10:
        return vxCreateDistribution(context, 4, (vx_int32)n - 1, 8);
    case 11:
        return vxCreateRemap(context, n, 5, 3, 3);
    case 12:
        return vxCreateTensor(context, 3, (vx_size[]){2, 3, n}, VX_TYPE_INT16, 8);
    case 13:
        return vxCreateTensor(context, 1, (vx_size[]){2}, VX_TYPE_INT16, (vx_int8)n);
    default:
        return vxCreateUserDataObject(context, n == 1 ? "one" : "two", 5, nullptr);
    }
}

/* The last byte of the object's data. */
static uint8_t *last_byte(vx_reference whole)
{
    vx_reference leaf = vxl_leaf(whole, vxl_count_leaves(whole) - 1);
    const struct vxl_buffer *buffer = leaf->buffer;
    if (buffer)
        return vxl_view_row(buffer->at[VXL_HOST], (ptrdiff_t)buffer->rows - 1) + buffer->row_bytes -
               1;
    if (leaf->type == VX_TYPE_SCALAR)
        return &((vx_scalar)leaf)->value[99];
    if (leaf->type == VX_TYPE_MATRIX)
        return (uint8_t *)((vx_matrix)leaf)->data + 11;
    if (leaf->type == VX_TYPE_CONVOLUTION)
        return (uint8_t *)((vx_convolution)leaf)->data + 17;
    return &((vx_threshold)leaf)->value.U8;
}

START_TEST(any_object_is_made_compared_and_copied)
{
    vx_reference original = create(_i, 1), different = create(_i, 2);
    ASSERT_OK(vxGetStatus(original));
    if (original->type == VX_TYPE_ARRAY)
        ASSERT_OK(
            vxAddArrayItems((vx_array)original, 3, (vx_keypoint_t[3]){{}}, sizeof(vx_keypoint_t)));
    *last_byte(original) = 1;
    vx_reference copy = vxl_create_like(__func__, context, 0, original);
    ASSERT_OK(vxGetStatus(copy));
    ck_assert(vxl_same_meta(copy, original));
    ck_assert(!vxl_same_meta(copy, different));
    ck_assert(!vxl_same_meta(copy, create((_i + 1) % KINDS, 1)));
    ck_assert_uint_eq(*last_byte(copy), 0);
    ASSERT_OK(vxl_copy_contents(copy, original));
    ck_assert_uint_eq(*last_byte(copy), 1);

    vx_reference twin = vxl_create_like(__func__, context, 7, original);
    ck_assert(vxl_same_meta(twin, original));
    ck_assert_uint_eq(vxl_leaf(twin, 0)->scope, 7);
}
END_TEST

START_TEST(a_virtual_tensor_takes_what_it_left_open)
{
    vx_graph graph = vxCreateGraph(context);
    vx_reference exemplar = create(12, 4);
    vx_reference open = (vx_reference)vxCreateVirtualTensor(graph, 0, nullptr, 0, 0);
    ASSERT_OK(vxl_infer_like(open, create(13, 1)));
    ASSERT_OK(vxl_infer_like(open, exemplar));
    ck_assert(vxl_same_meta(open, exemplar));
    vx_tensor partly = vxCreateVirtualTensor(graph, 3, (vx_size[]){0, 7, 0}, VX_TYPE_UINT8, 0);
    ASSERT_OK(vxl_infer_like(&partly->base, exemplar));
    ck_assert_uint_eq(vxl_tensor_bytes(partly), 56);
    ck_assert_int_eq(partly->fixed_point, 0);
}
END_TEST

static void set_up(void)
{
    context = vxCreateContext();
}

static void tear_down(void)
{
    ASSERT_OK(vxReleaseContext(&context));
}

START_TEST(a_count_does_not_wrap_around)
{
    vx_context owner = vxCreateContext();
    vx_reference image = (vx_reference)vxCreateImage(owner, 1, 1, VX_DF_IMAGE_U8);
    image->external = UINT32_MAX - 1;
    for (int i = 0; i < 3; i++)
        ASSERT_OK(vxRetainReference(image));
    ASSERT_OK(vxReleaseReference(&(vx_reference){image}));
    ck_assert_uint_eq(vxl_retained(image), UINT32_MAX);
    ASSERT_OK(vxReleaseContext(&owner));
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("descriptions");
    TCase *tests = tcase_create("objects");
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, any_object_is_made_compared_and_copied, 0, KINDS);
    tcase_add_test(tests, a_count_does_not_wrap_around);
    tcase_add_test(tests, a_virtual_tensor_takes_what_it_left_open);
    suite_add_tcase(suite, tests);
    return suite;
}

/* Defining and removing user kernels, and their validators. */
#include <stdlib.h>

#include <VX/vx_khr_user_data_object.h>

#include "conformance/framework/framework.h"

static const vx_status BAD = VX_ERROR_INVALID_PARAMETERS;
static const vx_enum REQUIRED = VX_PARAMETER_STATE_REQUIRED;

static vx_kernel begin_kernel(const char *name, vx_enum id, vx_uint32 count)
{
    return vxAddUserKernel(context, name, id, do_nothing, count, nullptr, nullptr, nullptr);
}

START_TEST(a_kernel_is_listed_from_finalising_to_removal)
{
    vx_uint32 before = context_count(VX_CONTEXT_UNIQUE_KERNELS);
    const vx_enum id = VX_KERNEL_BASE(VX_ID_DEFAULT, 0) + 1;
    vx_kernel kernel = begin_kernel("test.source", id, 1);
    ASSERT_REFUSED(vxFinalizeKernel(kernel), BAD, "none for index 0");
    ASSERT_REFUSED(vxGetStatus(REF(vxCreateGenericNode(graph, kernel))), BAD, "finalised");
    ASSERT_REFUSED(vxAddParameterToKernel(kernel, 1, VX_INPUT, VX_TYPE_IMAGE, REQUIRED), BAD,
                   "given 1");
    ASSERT_REFUSED(vxAddParameterToKernel(kernel, 0, VX_OUTPUT, VX_TYPE_DELAY, REQUIRED), BAD,
                   "a delay");
    ASSERT_REFUSED(vxAddParameterToKernel(kernel, 0, VX_INPUT, VX_TYPE_GRAPH, REQUIRED), BAD,
                   "a data object");
    ASSERT_OK(vxAddParameterToKernel(kernel, 0, VX_OUTPUT, VX_TYPE_IMAGE, REQUIRED));
    ASSERT_OK(vxFinalizeKernel(kernel));
    ASSERT_REFUSED(vxAddParameterToKernel(kernel, 0, VX_INPUT, VX_TYPE_IMAGE, REQUIRED), BAD,
                   "is finalised");
    ASSERT_REFUSED(vxFinalizeKernel(begin_kernel("test.source", id + 1, 0)), BAD,
                   "a name of its own");
    ASSERT_REFUSED(vxFinalizeKernel(begin_kernel("test.other", id, 0)), BAD, "a number of its own");

    vx_kernel_info_t *table = calloc(before + 1, sizeof *table);
    ASSERT_OK(vxQueryContext(context, VX_CONTEXT_UNIQUE_KERNEL_TABLE, table,
                             (before + 1) * sizeof *table));
    ck_assert_str_eq(table[before].name, "test.source");
    free(table);

    vx_kernel found = vxGetKernelByEnum(context, id);
    ck_assert_ptr_eq(found, kernel);
    ASSERT_REFUSED(vxRemoveKernel(kernel), VX_FAILURE, "with 0 and 2");
    ASSERT_OK(vxReleaseKernel(&found));
    vx_node node = vxCreateGenericNode(graph, kernel);
    ASSERT_REFUSED(vxRemoveKernel(kernel), VX_FAILURE, "with 1 and 1");
    ASSERT_OK(vxRemoveNode(&node));
    ASSERT_OK(vxRemoveKernel(kernel));
    ck_assert_int_eq(vxGetStatus(REF(kernel)), VX_ERROR_INVALID_REFERENCE);
    ck_assert_uint_eq(context_count(VX_CONTEXT_UNIQUE_KERNELS), before);
    ASSERT_REFUSED(vxRemoveKernel(vxGetKernelByEnum(context, VX_KERNEL_BOX_3x3)), BAD, "built in");
}
END_TEST

START_TEST(ids_run_out)
{
    vx_enum id = 0;
    for (int i = 1; i <= 255; i++)
        ck_assert(vxAllocateUserKernelLibraryId(context, &id) == VX_SUCCESS && id == i);
    ASSERT_REFUSED(vxAllocateUserKernelLibraryId(context, &id), VX_ERROR_NO_RESOURCES, "all 255");
    while (vxAllocateUserKernelId(context, &id) == VX_SUCCESS)
        continue;
    ck_assert_int_eq(id, VX_KERNEL_BASE(VX_ID_USER, 0) + 4095);
}
END_TEST

static vx_status VX_CALLBACK check_inputs(vx_node node, const vx_reference *params, vx_uint32 count)
{
    for (vx_uint32 i = 0; i < count; i++)
        assert_filled((vx_image)params[i], i);
    return do_nothing(node, params, count);
}

START_TEST(a_kernel_may_have_many_parameters_and_no_validator)
{
    const vx_uint32 most = VXL_MAX_KERNEL_PARAMETERS;
    ASSERT_REFUSED(vxGetStatus(REF(begin_kernel("test.sink", 1, most + 1))), BAD, "at most 256");
    vx_kernel kernel = vxAddUserKernel(context, "test.sink", VX_KERNEL_BASE(VX_ID_USER, 1),
                                       check_inputs, most, nullptr, nullptr, nullptr);
    for (vx_uint32 i = 0; i < most; i++)
        REQUIRE(vxAddParameterToKernel(kernel, i, VX_INPUT, VX_TYPE_IMAGE, REQUIRED));
    ASSERT_OK(vxFinalizeKernel(kernel));
    vx_node node = vxCreateGenericNode(graph, kernel);
    for (vx_uint32 i = 0; i < most; i++) {
        vx_image blurred = virtual_image();
        add_box(flat_image((int)i), blurred);
        REQUIRE(vxSetParameterByIndex(node, i, REF(blurred)));
    }
    ASSERT_OK(vxProcessGraph(graph));
    ck_assert_int_eq(calls.runs, 1);
}
END_TEST

enum {
    KINDS = 13
};

/* Of each kind, two objects that differ in their descriptions. */
static void *create_kind(int kind, vx_uint32 other)
{
    const vx_size dims[] = {4, 2 + other};
    void *const objects[KINDS] = {
        vxCreateImage(context, 8, 8 + other, U8),
        vxCreateArray(context, other ? VX_TYPE_INT8 : VX_TYPE_KEYPOINT, 4),
        vxCreatePyramid(context, 2 + other, 0.5f, 8, 8, U8),
        vxCreateScalar(context, other ? VX_TYPE_INT8 : VX_TYPE_FLOAT32, nullptr),
        vxCreateMatrix(context, VX_TYPE_FLOAT32, 3, 2 + other),
        vxCreateConvolution(context, 3, 3 + 2 * other),
        vxCreateDistribution(context, 4, 1 + (vx_int32)other, 16),
        vxCreateRemap(context, 8 + other, 8, 4, 4),
        vxCreateLUT(context, VX_TYPE_UINT8, 16 + other),
        vxCreateThresholdForImage(context, VX_THRESHOLD_TYPE_BINARY, other ? S16 : U8, U8),
        vxCreateObjectArray(context, REF(int_scalar(0)), 2 + other),
        vxCreateTensor(context, 2, dims, VX_TYPE_UINT8, 0),
        vxCreateUserDataObject(context, "test", 8 + other, nullptr),
    };
    return require_object(objects[kind]);
}

START_TEST(an_output_of_any_kind_must_match_its_description)
{
    vx_kernel kernel =
        define_kernel((struct definition){do_nothing, like_input, .type = VX_TYPE_REFERENCE});
    vx_node node = add_user_node(kernel, create_kind(_i, 0), create_kind(_i, 0));
    ASSERT_OK(vxProcessGraph(graph));
    ASSERT_OK(vxSetParameterByIndex(node, 1, create_kind(_i, 0)));
    ASSERT_OK(vxProcessGraph(graph));
    ck_assert(calls.runs == 2 && calls.validations == 1);
    ASSERT_OK(vxSetParameterByIndex(node, 1, create_kind(_i, 1)));
    ck_assert_int_ne(vxProcessGraph(graph), VX_SUCCESS);
    ck_assert_ptr_nonnull(strstr(vxlGetLastError(), "node 1 (test.0), parameter \"1\": expected"));
    ASSERT_REFUSED(vxSetParameterByIndex(node, 1, REF(context)), VX_ERROR_INVALID_TYPE,
                   "a data object");
}
END_TEST

static vx_status VX_CALLBACK give_size(vx_node node, const vx_reference params[], vx_uint32 count,
                                       vx_meta_format metas[])
{
    (void)node, (void)params, (void)count;
    vx_uint32 side = 6, read = 0;
    vx_size levels = 2;
    ASSERT_OK(vxSetMetaFormatAttribute(metas[1], VX_IMAGE_WIDTH, &side, sizeof side));
    ASSERT_OK(vxSetMetaFormatAttribute(metas[1], VX_IMAGE_HEIGHT, &side, sizeof side));
    ASSERT_OK(vxQueryMetaFormatAttribute(metas[1], VX_IMAGE_HEIGHT, &read, sizeof read));
    ck_assert_uint_eq(read, side);
    ASSERT_REFUSED(vxSetMetaFormatAttribute(metas[1], VX_IMAGE_WIDTH, &side, 1), BAD, "4 bytes");
    ASSERT_REFUSED(vxSetMetaFormatAttribute(metas[1], VX_PYRAMID_LEVELS, &levels, sizeof levels),
                   VX_ERROR_INVALID_TYPE, "of an image");
    return VX_SUCCESS;
}

START_TEST(a_validator_completes_virtual_outputs)
{
    vx_image output = vxCreateVirtualImage(graph, 0, 0, S16);
    vx_node node = add_user_node(define_kernel((struct definition){do_nothing, give_size}),
                                 flat_image(0), output);
    ASSERT_OK(vxVerifyGraph(graph));
    vx_meta_format meta = nullptr;
    vx_uint32 width = 0;
    ASSERT_OK(vxQueryParameter(vxGetParameterByIndex(node, 1), VX_PARAMETER_META_FORMAT, &meta,
                               sizeof meta));
    ASSERT_OK(vxQueryMetaFormatAttribute(meta, VX_IMAGE_WIDTH, &width, sizeof width));
    ck_assert_uint_eq(width, 6);
    ASSERT_OK(vxSetParameterByIndex(node, 1, REF(virtual_image())));
    ASSERT_REFUSED(vxVerifyGraph(graph), BAD, "given no format");
}
END_TEST

void add_kernel_tests(TCase *, TCase *cpu)
{
    tcase_add_test(cpu, a_kernel_is_listed_from_finalising_to_removal);
    tcase_add_test(cpu, ids_run_out);
    tcase_add_test(cpu, a_kernel_may_have_many_parameters_and_no_validator);
    tcase_add_loop_test(cpu, an_output_of_any_kind_must_match_its_description, 0, KINDS);
    tcase_add_test(cpu, a_validator_completes_virtual_outputs);
}

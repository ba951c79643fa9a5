/* Contexts, the attribute engine, kernels and introspection. */
#include <stdlib.h>

#include "conformance/objects/objects.h"

START_TEST(the_last_release_destroys_what_is_left)
{
    vx_context other = vxCreateContext();
    vx_graph lost = vxCreateGraph(other);
    vx_image input = vxCreateImage(other, 8, 8, VX_DF_IMAGE_U8);
    vx_image roi = vxCreateImageFromROI(input, &(vx_rectangle_t){0, 0, 4, 4});
    vx_node node = vxGaussian3x3Node(lost, roi, vxCreateImage(other, 4, 4, VX_DF_IMAGE_U8));
    ASSERT_OK(vxProcessGraph(lost));
    vx_map_id id;
    vx_imagepatch_addressing_t layout;
    void *pixels;
    ASSERT_OK(vxMapImagePatch(roi, &(vx_rectangle_t){0, 0, 1, 1}, 0, &id, &layout, &pixels,
                              VX_WRITE_ONLY, HOST, 0));
    vx_reference left[] = {REF(other), REF(lost), REF(input),
                           REF(roi),   REF(node), REF(vxGetParameterByIndex(node, 0))};

    vx_context second = other;
    ASSERT_OK(vxRetainReference(REF(other)));
    ASSERT_OK(vxReleaseContext(&second));
    for (size_t i = 0; i < COUNT(left); i++)
        ASSERT_OK(vxGetStatus(left[i]));
    ASSERT_OK(vxReleaseContext(&other));
    for (size_t i = 0; i < COUNT(left); i++)
        ck_assert_int_eq(vxGetStatus(left[i]), VX_ERROR_INVALID_REFERENCE);
    ASSERT_OK(vxGetStatus(REF(graph)));
}
END_TEST

START_TEST(a_context_describes_itself)
{
    ASSERT_ATTRIBUTE(vxQueryContext, context, VX_CONTEXT_VENDOR_ID, vx_uint16, VXL_VENDOR);
    ASSERT_ATTRIBUTE(vxQueryContext, context, VX_CONTEXT_VERSION, vx_uint16, 0x0103);
    ASSERT_ATTRIBUTE(vxQueryContext, context, VX_CONTEXT_MODULES, vx_uint32, 0);
    ck_assert_uint_eq(count_references(), 1);
    char text[VX_MAX_IMPLEMENTATION_NAME];
    ASSERT_OK(vxQueryContext(context, VX_CONTEXT_IMPLEMENTATION, text, sizeof text));
    ck_assert_str_eq(text, "vxlite " VXL_VERSION);
    ASSERT_OK(vxQueryContext(context, VX_CONTEXT_EXTENSIONS, text, sizeof text));
    ck_assert_str_eq(text, "vx_khr_pipelining vx_khr_user_data_object");
    ASSERT_ATTRIBUTE(vxQueryContext, context, VX_CONTEXT_EXTENSIONS_SIZE, vx_size,
                     strlen(text) + 1);
}
END_TEST

START_TEST(attributes_check_their_arguments)
{
    const vx_status invalid = VX_ERROR_INVALID_PARAMETERS;
    vx_uint32 value = 77;
    ASSERT_FAILS(vxQueryContext(context, VX_CONTEXT_VERSION, &value, sizeof value), invalid,
                 "vxQueryContext: expected 2 bytes for VX_CONTEXT_VERSION, given 4");
    ASSERT_FAILS(vxQueryContext(context, VX_CONTEXT_IMPLEMENTATION, &value, sizeof value), invalid,
                 "given 4");
    ASSERT_FAILS(vxQueryContext(context, VX_CONTEXT_MODULES, nullptr, 4), invalid, "given NULL");
    ASSERT_FAILS(vxQueryContext(context, VX_IMAGE_WIDTH, &value, sizeof value),
                 VX_ERROR_NOT_SUPPORTED, "attribute of a context");
    ASSERT_FAILS(vxSetContextAttribute(context, VX_CONTEXT_MODULES, &value, sizeof value),
                 VX_ERROR_NOT_SUPPORTED, "VX_CONTEXT_MODULES, which is read-only");
    ASSERT_FAILS(vxSetContextAttribute(context, VXL_CONTEXT_THREADS, &value, 1), invalid,
                 "given 1");
    ck_assert_uint_eq(value, 77);
}
END_TEST

static vx_status set_setting(vx_enum attribute, vx_int32 value)
{
    return vxSetContextAttribute(context, attribute, &value, sizeof value);
}

START_TEST(settings_keep_good_values_only)
{
    ASSERT_OK(set_setting(VXL_CONTEXT_THREADS, 3));
    ASSERT_FAILS(set_setting(VXL_CONTEXT_THREADS, 0), VX_ERROR_INVALID_VALUE, "given 0");
    ASSERT_FAILS(set_setting(VXL_CONTEXT_THREADS, 257), VX_ERROR_INVALID_VALUE,
                 "expected 1 to 256 threads, given 257");
    ASSERT_ATTRIBUTE(vxQueryContext, context, VXL_CONTEXT_THREADS, vx_uint32, 3);

    ASSERT_ATTRIBUTE(vxQueryContext, context, VXL_CONTEXT_FUSION, vx_bool, vx_true_e);
    ASSERT_OK(set_setting(VXL_CONTEXT_FUSION, vx_false_e));
    ASSERT_ATTRIBUTE(vxQueryContext, context, VXL_CONTEXT_FUSION, vx_bool, vx_false_e);

    const vx_enum policy = VX_CONTEXT_IMMEDIATE_BORDER_POLICY;
    ASSERT_ATTRIBUTE(vxQueryContext, context, policy, vx_enum,
                     VX_BORDER_POLICY_DEFAULT_TO_UNDEFINED);
    ASSERT_OK(set_setting(policy, VX_BORDER_POLICY_RETURN_ERROR));
    ASSERT_FAILS(set_setting(policy, 5), VX_ERROR_INVALID_VALUE, "given 0x5");
    ASSERT_ATTRIBUTE(vxQueryContext, context, policy, vx_enum, VX_BORDER_POLICY_RETURN_ERROR);

    vx_border_t border = {5};
    ASSERT_FAILS(
        vxSetContextAttribute(context, VX_CONTEXT_IMMEDIATE_BORDER, &border, sizeof border),
        VX_ERROR_INVALID_VALUE, "border mode");
    ASSERT_OK(vxQueryContext(context, VX_CONTEXT_IMMEDIATE_BORDER, &border, sizeof border));
    ck_assert_int_eq(border.mode, VX_BORDER_UNDEFINED);

    ASSERT_OK(vxSetImmediateModeTarget(context, VX_TARGET_STRING, "cpu"));
    ASSERT_FAILS(vxSetImmediateModeTarget(context, VX_TARGET_STRING, "abacus"),
                 VX_ERROR_NOT_SUPPORTED, "abacus");
}
END_TEST

static void check_kernel_parameters(vx_kernel kernel, const vxl_op_info_t *op)
{
    ASSERT_ATTRIBUTE(vxQueryKernel, kernel, VX_KERNEL_PARAMETERS, vx_uint32, op->param_count);
    for (vx_uint32 i = 0; i < op->param_count; i++) {
        const vxl_param_info_t *info = vxlGetOpParam(op, i);
        vx_parameter parameter = vxGetKernelParameterByIndex(kernel, i);
        ASSERT_ATTRIBUTE(vxQueryParameter, parameter, VX_PARAMETER_INDEX, vx_uint32, i);
        ASSERT_ATTRIBUTE(vxQueryParameter, parameter, VX_PARAMETER_TYPE, vx_enum, info->type);
        ASSERT_ATTRIBUTE(vxQueryParameter, parameter, VX_PARAMETER_DIRECTION, vx_enum,
                         info->direction);
        ASSERT_ATTRIBUTE(vxQueryParameter, parameter, VX_PARAMETER_STATE, vx_enum,
                         info->optional ? VX_PARAMETER_STATE_OPTIONAL
                                        : VX_PARAMETER_STATE_REQUIRED);
        ASSERT_FAILS(vxSetParameterByReference(parameter, nullptr), VX_ERROR_INVALID_PARAMETERS,
                     "given a kernel's");
        ASSERT_OK(vxReleaseParameter(&parameter));
    }
    ASSERT_NOT_CREATED(vxGetKernelParameterByIndex(kernel, op->param_count),
                       VX_ERROR_INVALID_PARAMETERS, op->name);
    ck_assert_ptr_null(vxlGetOpParam(op, op->param_count));
}

START_TEST(every_op_is_a_kernel)
{
    vx_uint32 count;
    ASSERT_OK(vxQueryContext(context, VX_CONTEXT_UNIQUE_KERNELS, &count, sizeof count));
    ck_assert_uint_gt(count, 0);
    ck_assert_ptr_null(vxlGetOp(count));
    vx_kernel_info_t *table = calloc(count, sizeof *table);
    ASSERT_OK(
        vxQueryContext(context, VX_CONTEXT_UNIQUE_KERNEL_TABLE, table, count * sizeof *table));
    for (vx_uint32 i = 0; i < count; i++) {
        const vxl_op_info_t *op = vxlGetOp(i);
        ck_assert_str_eq(table[i].name, op->kernel_name);
        ck_assert_int_eq(table[i].enumeration, op->kernel);
        vx_kernel kernel = vxGetKernelByName(context, op->kernel_name);
        ck_assert_ptr_eq(vxGetKernelByEnum(context, op->kernel), kernel);
        char name[VX_MAX_KERNEL_NAME];
        ASSERT_OK(vxQueryKernel(kernel, VX_KERNEL_NAME, name, sizeof name));
        ck_assert_str_eq(name, op->kernel_name);
        ASSERT_ATTRIBUTE(vxQueryKernel, kernel, VX_KERNEL_ENUM, vx_enum, op->kernel);
        check_kernel_parameters(kernel, op);
        for (vx_uint32 k = 0; k <= op->signature_count; k++)
            ck_assert_int_eq(vxlGetOpSignature(op, k) != nullptr, k < op->signature_count);
        ASSERT_OK(vxReleaseKernel(&kernel));
    }
    free(table);
    ck_assert_uint_eq(count_references(), 1);
}
END_TEST

START_TEST(unknown_kernels_are_refused)
{
    ASSERT_NOT_CREATED(vxGetKernelByName(context, "org.example.blur"), VX_ERROR_INVALID_PARAMETERS,
                       "given \"org.example.blur\"");
    ASSERT_NOT_CREATED(vxGetKernelByName(context, nullptr), VX_ERROR_INVALID_PARAMETERS, "NULL");
    ASSERT_NOT_CREATED(vxGetKernelByEnum(context, 0x777), VX_ERROR_INVALID_PARAMETERS, "0x777");
    ck_assert_ptr_null(vxlGetOpParam(nullptr, 0));
    ck_assert_ptr_null(vxlGetOpSignature(nullptr, 0));
}
END_TEST

void add_context_tests(TCase *tests)
{
    tcase_add_test(tests, the_last_release_destroys_what_is_left);
    tcase_add_test(tests, a_context_describes_itself);
    tcase_add_test(tests, attributes_check_their_arguments);
    tcase_add_test(tests, settings_keep_good_values_only);
    tcase_add_test(tests, every_op_is_a_kernel);
    tcase_add_test(tests, unknown_kernels_are_refused);
}

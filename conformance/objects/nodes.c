/* Graphs, nodes and their parameters. */
#include <VX/vxu.h>

#include "conformance/objects/objects.h"

static vx_image small_image(vx_df_image format)
{
    return new_image(8, 8, format);
}

static vx_node new_blur(void)
{
    vx_node node =
        vxGaussian3x3Node(graph, small_image(VX_DF_IMAGE_U8), small_image(VX_DF_IMAGE_U8));
    ASSERT_OK(vxGetStatus(REF(node)));
    return node;
}

static vx_node new_generic_node(vx_enum kernel)
{
    return vxCreateGenericNode(graph, vxGetKernelByEnum(context, kernel));
}

/* The application owns the result, unless it is NULL. */
static vx_reference parameter_value(vx_node node, vx_uint32 index)
{
    vx_parameter parameter = vxGetParameterByIndex(node, index);
    vx_reference value;
    ASSERT_OK(vxQueryParameter(parameter, VX_PARAMETER_REF, &value, sizeof value));
    ASSERT_OK(vxReleaseParameter(&parameter));
    return value;
}

START_TEST(a_new_node_is_described)
{
    vx_node node = new_blur();
    ASSERT_ATTRIBUTE(vxQueryNode, node, VX_NODE_PARAMETERS, vx_uint32, 2);
    ASSERT_ATTRIBUTE(vxQueryNode, node, VX_NODE_STATUS, vx_status, VX_SUCCESS);
    ASSERT_ATTRIBUTE(vxQueryNode, node, VX_NODE_IS_REPLICATED, vx_bool, vx_false_e);
    vx_bool flags[2] = {vx_true_e, vx_true_e};
    ASSERT_OK(vxQueryNode(node, VX_NODE_REPLICATE_FLAGS, flags, sizeof flags));
    ck_assert(!flags[0] && !flags[1]);
    ASSERT_ATTRIBUTE(vxQueryGraph, graph, VX_GRAPH_NUMNODES, vx_uint32, 1);
    ASSERT_ATTRIBUTE(vxQueryGraph, graph, VX_GRAPH_STATE, vx_enum, VX_GRAPH_STATE_UNVERIFIED);
}
END_TEST

START_TEST(only_warps_and_remaps_reset_the_valid_region)
{
    const vxl_op_info_t *op;
    for (vx_uint32 i = 0; (op = vxlGetOp(i)); i++)
        ASSERT_ATTRIBUTE(vxQueryNode, new_generic_node(op->kernel), VX_NODE_VALID_RECT_RESET,
                         vx_bool,
                         strstr("warp_affine warp_perspective remap rectify", op->name) != nullptr);
}
END_TEST

START_TEST(a_node_takes_every_border_mode)
{
    const vx_enum modes[] = {VX_BORDER_CONSTANT, VX_BORDER_REPLICATE, VXL_BORDER_MIRROR,
                             VXL_BORDER_AUTO, VX_BORDER_UNDEFINED};
    vx_node node = new_blur();
    vx_border_t border;
    ASSERT_OK(vxQueryNode(node, VX_NODE_BORDER, &border, sizeof border));
    ck_assert_int_eq(border.mode, VX_BORDER_UNDEFINED);
    for (size_t i = 0; i < COUNT(modes); i++) {
        vx_border_t given = {modes[i], {.U8 = 9}};
        ASSERT_OK(vxSetNodeAttribute(node, VX_NODE_BORDER, &given, sizeof given));
        ASSERT_FAILS(vxSetNodeAttribute(node, VX_NODE_BORDER, &(vx_border_t){3}, sizeof given),
                     VX_ERROR_INVALID_VALUE, "given 0x3");
        ASSERT_OK(vxQueryNode(node, VX_NODE_BORDER, &border, sizeof border));
        ck_assert(border.mode == modes[i] && border.constant_value.U8 == 9);
    }
}
END_TEST

START_TEST(a_node_holds_its_parameters)
{
    vx_node node = new_generic_node(VX_KERNEL_SOBEL_3x3);
    ck_assert_ptr_null(parameter_value(node, 1));
    vx_image image = small_image(VX_DF_IMAGE_S16);
    vx_reference handle = REF(image);
    vx_parameter parameter = vxGetParameterByIndex(node, 1);
    ASSERT_OK(vxSetParameterByReference(parameter, handle));
    ASSERT_OK(vxReleaseImage(&image));

    vx_reference value = parameter_value(node, 1);
    ck_assert_ptr_eq(value, handle);
    ASSERT_OK(vxReleaseReference(&value));
    ASSERT_OK(vxSetParameterByIndex(node, 1, nullptr));
    ck_assert_ptr_null(parameter_value(node, 1));
    ck_assert_int_eq(vxGetStatus(handle), VX_ERROR_INVALID_REFERENCE);
}
END_TEST

START_TEST(refusals_name_the_node_and_the_parameter)
{
    vx_node first = new_blur();
    vx_node node = new_generic_node(VX_KERNEL_CONVERTDEPTH);
    vx_reference scalar = REF(vxCreateScalar(context, VX_TYPE_FLOAT32, nullptr));
    ASSERT_FAILS(vxSetParameterByIndex(node, 0, scalar), VX_ERROR_INVALID_TYPE,
                 "node 2 (convert_depth), parameter \"input\": expected an image, given a scalar");
    ASSERT_OK(vxRemoveNode(&first));
    ASSERT_FAILS(vxSetParameterByIndex(node, 0, nullptr), VX_ERROR_INVALID_REFERENCE,
                 "node 1 (convert_depth), parameter \"input\": expected an image, given NULL");
    ASSERT_OK(vxSetReferenceName(REF(node), "widen"));
    ASSERT_FAILS(
        vxSetParameterByIndex(node, 3, scalar), VX_ERROR_INVALID_TYPE,
        "node \"widen\" (convert_depth), parameter \"shift\": expected the scalar's type to be "
        "int32, given float32");
    ASSERT_FAILS(vxSetParameterByIndex(node, 4, scalar), VX_ERROR_INVALID_PARAMETERS,
                 "from 0 to 3, given 4");
    ASSERT_FAILS(vxSetNodeTarget(node, VX_TARGET_STRING, "abacus"), VX_ERROR_NOT_SUPPORTED,
                 "node \"widen\"");
}
END_TEST

START_TEST(contexts_do_not_mix)
{
    vx_context other = vxCreateContext();
    vx_image foreign = vxCreateImage(other, 8, 8, VX_DF_IMAGE_U8);
    ASSERT_FAILS(vxSetParameterByIndex(new_blur(), 0, REF(foreign)), VX_ERROR_INVALID_SCOPE,
                 "another context");
    ASSERT_NOT_CREATED(vxGaussian3x3Node(graph, foreign, foreign), VX_ERROR_INVALID_SCOPE,
                       "node 2 (gaussian3x3), parameter \"input\"");
    ASSERT_NOT_CREATED(vxCreateGenericNode(graph, vxGetKernelByEnum(other, VX_KERNEL_SOBEL_3x3)),
                       VX_ERROR_INVALID_SCOPE, "another context");
    ASSERT_OK(vxReleaseContext(&other));
}
END_TEST

START_TEST(numbers_become_hidden_scalars)
{
    vx_image input = small_image(VX_DF_IMAGE_U8);
    vx_image output = small_image(VX_DF_IMAGE_S16);
    vx_scalar shift = vxCreateScalar(context, VX_TYPE_INT32, nullptr);
    vx_uint32 before = count_references();
    vx_node node = vxConvertDepthNode(graph, input, output, VX_CONVERT_POLICY_WRAP, shift);
    ck_assert_uint_eq(count_references(), before + 1);
    vx_enum policy;
    ASSERT_OK(vxCopyScalar((vx_scalar)parameter_value(node, 2), &policy, VX_READ_ONLY, HOST));
    ck_assert_int_eq(policy, VX_CONVERT_POLICY_WRAP);
}
END_TEST

START_TEST(a_scalar_of_the_wrong_type_fails_verification)
{
    vx_node node = vxConvertDepthNode(graph, small_image(VX_DF_IMAGE_U8),
                                      small_image(VX_DF_IMAGE_S16), VX_CONVERT_POLICY_WRAP,
                                      vxCreateScalar(context, VX_TYPE_FLOAT32, nullptr));
    ASSERT_OK(vxGetStatus(REF(node)));
    ASSERT_FAILS(vxVerifyGraph(graph), VX_ERROR_INVALID_TYPE, "parameter \"shift\"");
}
END_TEST

static void assert_was_invalidated(void)
{
    ck_assert(!vxIsGraphVerified(graph));
    ASSERT_OK(vxVerifyGraph(graph));
    ck_assert(vxIsGraphVerified(graph));
}

START_TEST(only_changes_invalidate_a_graph)
{
    vx_node node = new_blur();
    assert_was_invalidated();
    vx_image image = small_image(VX_DF_IMAGE_U8);
    ASSERT_OK(vxSetParameterByIndex(node, 0, REF(small_image(VX_DF_IMAGE_S16))));
    ASSERT_OK(vxSetParameterByIndex(node, 0, REF(image)));
    assert_was_invalidated();
    ASSERT_OK(vxSetNodeAttribute(node, VX_NODE_BORDER, &(vx_border_t){VX_BORDER_REPLICATE},
                                 sizeof(vx_border_t)));
    assert_was_invalidated();
    ASSERT_OK(vxSetNodeTarget(node, VX_TARGET_STRING, "cpu"));
    assert_was_invalidated();
    ASSERT_OK(vxlSetGraphCudaStream(graph, nullptr));
    assert_was_invalidated();
    vx_node second = new_blur();
    assert_was_invalidated();
    ASSERT_OK(vxRemoveNode(&second));
    assert_was_invalidated();

    ASSERT_OK(vxSetParameterByIndex(node, 0, REF(image)));
    ck_assert_int_ne(vxSetParameterByIndex(node, 0, REF(graph)), VX_SUCCESS);
    ASSERT_NOT_CREATED(vxGaussian3x3Node(graph, image, (vx_image)graph), VX_ERROR_INVALID_TYPE,
                       "given a graph");
    ASSERT_OK(vxReleaseNode(&node));
    ck_assert(vxIsGraphVerified(graph));
    ASSERT_ATTRIBUTE(vxQueryGraph, graph, VX_GRAPH_NUMNODES, vx_uint32, 1);
}
END_TEST

START_TEST(the_plan_needs_a_verified_graph)
{
    new_blur();
    const char *text;
    vx_size bytes;
    ASSERT_FAILS(vxQueryGraph(graph, VXL_GRAPH_PLAN, &text, sizeof text),
                 VX_ERROR_GRAPH_NOT_VERIFIED, "expected a verified graph");
    ASSERT_FAILS(vxQueryGraph(graph, VXL_GRAPH_HOST_MEMORY, &bytes, sizeof bytes),
                 VX_ERROR_GRAPH_NOT_VERIFIED, "expected a verified graph");
    ASSERT_OK(vxVerifyGraph(graph));
    ASSERT_OK(vxQueryGraph(graph, VXL_GRAPH_HOST_MEMORY, &bytes, sizeof bytes));
    ASSERT_OK(vxQueryGraph(graph, VXL_GRAPH_PLAN, &text, sizeof text));
    ck_assert_ptr_nonnull(strstr(text, "gaussian3x3"));
}
END_TEST

START_TEST(a_graph_releases_its_nodes)
{
    vx_node nodes[20];
    for (size_t i = 0; i < COUNT(nodes); i++)
        nodes[i] = new_generic_node(VX_KERNEL_SOBEL_3x3);
    vx_node kept = nodes[0];
    ASSERT_OK(vxRetainReference(REF(kept)));
    ASSERT_OK(vxReleaseGraph(&graph));
    for (size_t i = 1; i < COUNT(nodes); i++)
        ck_assert_int_eq(vxGetStatus(REF(nodes[i])), VX_ERROR_INVALID_REFERENCE);

    ASSERT_FAILS(vxSetParameterByIndex(kept, 0, nullptr), VX_ERROR_INVALID_REFERENCE,
                 "removed node");
    ASSERT_OK(vxSetNodeTarget(kept, VX_TARGET_ANY, nullptr));
    ASSERT_OK(vxRemoveNode(&kept));
    ck_assert_uint_eq(count_references(), 0);
}
END_TEST

START_TEST(immediate_functions_use_the_contexts_border)
{
    vx_image input = new_image(1, 1, VX_DF_IMAGE_U8);
    vx_image output = new_image(1, 1, VX_DF_IMAGE_U8);
    vx_image wrong = small_image(VX_DF_IMAGE_U8);
    vx_uint32 before = count_references();
    vx_border_t border = {VX_BORDER_CONSTANT, {.U8 = 160}};
    ASSERT_OK(vxSetContextAttribute(context, VX_CONTEXT_IMMEDIATE_BORDER, &border, sizeof border));
    ASSERT_OK(vxuGaussian3x3(context, input, output));
    uint8_t pixel;
    ASSERT_OK(copy_image(output, &pixel, VX_READ_ONLY));
    ck_assert_uint_eq(pixel, 160 * 12 / 16);

    ASSERT_FAILS(vxuGaussian3x3(context, input, wrong), VX_ERROR_INVALID_DIMENSION, "\"output\"");
    ASSERT_FAILS(vxuGaussian3x3(nullptr, input, output), VX_ERROR_INVALID_REFERENCE, "a context");
    ck_assert_uint_eq(count_references(), before);
}
END_TEST

void add_node_tests(TCase *tests)
{
    tcase_add_test(tests, a_new_node_is_described);
    tcase_add_test(tests, only_warps_and_remaps_reset_the_valid_region);
    tcase_add_test(tests, a_node_takes_every_border_mode);
    tcase_add_test(tests, a_node_holds_its_parameters);
    tcase_add_test(tests, refusals_name_the_node_and_the_parameter);
    tcase_add_test(tests, contexts_do_not_mix);
    tcase_add_test(tests, numbers_become_hidden_scalars);
    tcase_add_test(tests, a_scalar_of_the_wrong_type_fails_verification);
    tcase_add_test(tests, only_changes_invalidate_a_graph);
    tcase_add_test(tests, the_plan_needs_a_verified_graph);
    tcase_add_test(tests, a_graph_releases_its_nodes);
    tcase_add_test(tests, immediate_functions_use_the_contexts_border);
}

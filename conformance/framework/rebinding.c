/* Graph parameters, and new objects for a verified graph. */
#include "conformance/framework/framework.h"

static void expose(vx_node node, vx_uint32 index)
{
    vx_parameter parameter = vxGetParameterByIndex(node, index);
    ASSERT_OK(vxAddParameterToGraph(graph, parameter));
    ASSERT_OK(vxReleaseParameter(&parameter));
}

/* Of the library's own memory, an ROI, or of the application's. */
static vx_image input_of_kind(int kind, uint64_t seed)
{
    static uint8_t memory[HEIGHT][WIDTH + 3];
    if (kind == 0)
        return noise_of(WIDTH, HEIGHT, U8, seed);
    if (kind == 1)
        return roi_of(noise_of(2 * WIDTH, 2 * HEIGHT, U8, seed), (int)seed, 3, WIDTH, HEIGHT);
    const vx_imagepatch_addressing_t layout = {WIDTH, HEIGHT, 1, sizeof memory[0]};
    for (int y = 0; y < HEIGHT; y++)
        memset(memory[y], (int)(y * seed), WIDTH);
    return require_object(
        vxCreateImageFromHandle(context, U8, &layout, (void *[]){memory}, VX_MEMORY_TYPE_HOST));
}

START_TEST(parameters_change_between_runs)
{
    if (!start_anywhere(_i))
        return;
    vx_image middle = virtual_image();
    expose(add_box(nullptr, middle), 0);
    expose(add_box(middle, nullptr), 1);
    for (int frame = 0; frame < 7; frame++) {
        vx_image input = input_of_kind(frame / 2 % 3, frame + 1), output = flat_image(0);
        ASSERT_OK(vxSetGraphParameterByIndex(graph, 0, REF(input)));
        ASSERT_OK(vxSetGraphParameterByIndex(graph, 1, REF(output)));
        ck_assert_int_eq(vxIsGraphVerified(graph), frame > 0);
        ASSERT_OK(vxProcessGraph(graph));
        assert_same_images(box_of(box_of(input)), output);
        ASSERT_OK(vxReleaseImage(&input) | vxReleaseImage(&output));
    }
}
END_TEST

START_TEST(two_images_trade_places)
{
    vx_image images[] = {flat_image(0), flat_image(0)};
    vx_node node = add_user_node(increment_kernel(), images[0], images[1]);
    for (int frame = 0; frame < 4; frame++) {
        ASSERT_OK(vxSetParameterByIndex(node, 0, REF(images[frame % 2])));
        ASSERT_OK(vxSetParameterByIndex(node, 1, REF(images[1 - frame % 2])));
        ASSERT_OK(vxProcessGraph(graph));
    }
    assert_filled(images[0], 4);
    ck_assert_int_eq(calls.initialisations, 1);
}
END_TEST

START_TEST(new_connections_are_ordered_and_checked)
{
    vx_image first = flat_image(0), second = flat_image(0);
    vx_node early = add_box(flat_image(1), first), late = add_box(flat_image(2), second);
    ASSERT_OK(vxSetReferenceName(REF(second), "second"));
    ASSERT_OK(vxProcessGraph(graph));
    assert_plan_has(1, "second");
    ASSERT_OK(vxSetParameterByIndex(early, 0, REF(second)));
    ASSERT_OK(vxSetParameterByIndex(late, 0, REF(flat_image(3))));
    assert_plan_has(2, "second");
    ASSERT_OK(vxProcessGraph(graph));
    assert_filled(first, 3);
    ASSERT_OK(vxSetParameterByIndex(late, 0, REF(first)));
    ASSERT_REFUSED(vxProcessGraph(graph), VX_ERROR_INVALID_GRAPH, "a cycle");
    ck_assert(!vxIsGraphVerified(graph));
}
END_TEST

START_TEST(a_moved_roi_may_not_overlap_another_output)
{
    vx_image canvas = image_of(3 * WIDTH, HEIGHT, U8);
    add_box(flat_image(1), roi_of(canvas, 0, 0, WIDTH, HEIGHT));
    vx_node node = add_box(flat_image(2), roi_of(canvas, 2 * WIDTH, 0, WIDTH, HEIGHT));
    ASSERT_OK(vxProcessGraph(graph));
    ASSERT_OK(vxSetParameterByIndex(node, 1, REF(roi_of(canvas, WIDTH - 1, 0, WIDTH, HEIGHT))));
    ASSERT_REFUSED(vxProcessGraph(graph), VX_ERROR_MULTIPLE_WRITERS, "overlaps");
}
END_TEST

START_TEST(bad_graph_parameters_are_refused)
{
    const vx_status bad = VX_ERROR_INVALID_PARAMETERS;
    vx_node node = add_box(nullptr, nullptr);
    ASSERT_REFUSED(vxAddParameterToGraph(vxCreateGraph(context), vxGetParameterByIndex(node, 0)),
                   bad, "another node");
    expose(node, 1);
    vx_uint32 count = 0, index = 0;
    ASSERT_OK(vxQueryGraph(graph, VX_GRAPH_NUMPARAMETERS, &count, sizeof count));
    ASSERT_OK(vxQueryParameter(vxGetGraphParameterByIndex(graph, 0), VX_PARAMETER_INDEX, &index,
                               sizeof index));
    ck_assert(count == 1 && index == 1);
    ASSERT_REFUSED(vxSetGraphParameterByIndex(graph, 1, REF(flat_image(0))), bad, "given 1");
    ASSERT_REFUSED(vxSetGraphParameterByIndex(graph, 0, REF(int_scalar(0))), VX_ERROR_INVALID_TYPE,
                   "a scalar");
    ASSERT_OK(vxRemoveNode(&node));
    ASSERT_REFUSED(vxSetGraphParameterByIndex(graph, 0, REF(flat_image(0))), bad, "was removed");
}
END_TEST

START_TEST(a_scalar_that_a_node_writes_is_checked_when_it_is_read)
{
    vx_scalar term = int_scalar(1), shift = int_scalar(-1);
    vx_image output = image_of(WIDTH, HEIGHT, S16);
    vxConvertDepthNode(graph, flat_image(1), output, VX_CONVERT_POLICY_WRAP, shift);
    vxScalarOperationNode(graph, VX_SCALAR_OP_ADD, term, term, shift);
    ASSERT_OK(vxProcessGraph(graph));
    assert_filled(output, 4);
    set_int(term, 4);
    ASSERT_REFUSED(vxProcessGraph(graph), VX_ERROR_INVALID_VALUE, "given 8");
    ASSERT_OK(vxVerifyGraph(graph));
}
END_TEST

START_TEST(a_copied_mask_has_its_origin_from_the_first_run)
{
    vx_matrix mask = vxCreateMatrixFromPatternAndOrigin(context, VX_PATTERN_BOX, 3, 3, 0, 0);
    vx_matrix copy = vxCreateVirtualMatrix(graph, VX_TYPE_UINT8, 3, 3);
    vx_image input = noise_of(WIDTH, HEIGHT, U8, 1), output = flat_image(0);
    vx_image expected = flat_image(0);
    vxCopyNode(graph, REF(mask), REF(copy));
    vxNonLinearFilterNode(graph, VX_NONLINEAR_FILTER_MAX, input, copy, output);
    vxNonLinearFilterNode(graph, VX_NONLINEAR_FILTER_MAX, input, mask, expected);
    ASSERT_OK(vxProcessGraph(graph));
    assert_same_images(expected, output);

    vxSelectNode(graph, vxCreateScalar(context, VX_TYPE_BOOL, &(vx_bool){vx_true_e}), REF(mask),
                 REF(vxCreateMatrix(context, VX_TYPE_UINT8, 3, 3)),
                 REF(vxCreateMatrix(context, VX_TYPE_UINT8, 3, 3)));
    ASSERT_REFUSED(vxVerifyGraph(graph), VX_ERROR_INVALID_PARAMETERS, "the origin (0, 0)");
}
END_TEST

void add_rebinding_tests(TCase *anywhere, TCase *cpu)
{
    add_anywhere(anywhere, parameters_change_between_runs);
    tcase_add_test(cpu, two_images_trade_places);
    tcase_add_test(cpu, new_connections_are_ordered_and_checked);
    tcase_add_test(cpu, a_moved_roi_may_not_overlap_another_output);
    tcase_add_test(cpu, a_scalar_that_a_node_writes_is_checked_when_it_is_read);
    tcase_add_test(cpu, a_copied_mask_has_its_origin_from_the_first_run);
    tcase_add_test(cpu, bad_graph_parameters_are_refused);
}

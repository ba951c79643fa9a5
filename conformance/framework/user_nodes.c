/* User kernels at work in graphs. */
#include "conformance/framework/framework.h"

static void *local_data(vx_node node)
{
    void *data = nullptr;
    ASSERT_OK(vxQueryNode(node, VX_NODE_LOCAL_DATA_PTR, &data, sizeof data));
    return data;
}

static vx_status VX_CALLBACK call_vxu(vx_node node, const vx_reference *params, vx_uint32)
{
    return vxuBox3x3(vxGetContext(REF(node)), (vx_image)params[0], (vx_image)params[1]);
}

static vx_status VX_CALLBACK make_child(vx_node node, const vx_reference *params, vx_uint32)
{
    vx_graph child = vxCreateGraph(vxGetContext(REF(node)));
    with_border(vxBox3x3Node(child, (vx_image)params[0], (vx_image)params[1]), VX_BORDER_REPLICATE);
    ASSERT_OK(vxSetNodeAttribute(node, VX_NODE_LOCAL_DATA_PTR, &child, sizeof child));
    return vxVerifyGraph(child);
}

static vx_status VX_CALLBACK run_child(vx_node node, const vx_reference *, vx_uint32)
{
    return vxProcessGraph(local_data(node));
}

static vx_status VX_CALLBACK release_child(vx_node node, const vx_reference *, vx_uint32)
{
    ASSERT_OK(vxReleaseGraph(&(vx_graph){local_data(node)}));
    return VX_SUCCESS;
}

START_TEST(kernels_work_on_virtual_images_between_other_nodes)
{
    if (!start_anywhere(_i))
        return;
    vx_image input = flat_image(0), output = flat_image(0), v[4];
    for (int i = 0; i < 4; i++)
        v[i] = virtual_image();
    add_box(input, v[0]);
    add_user_node(define_kernel((struct definition){call_vxu, like_input}), v[0], v[1]);
    add_user_node(increment_kernel(), v[1], v[2]);
    vx_node parent = add_user_node(
        define_kernel((struct definition){run_child, like_input, make_child, release_child}), v[2],
        v[3]);
    add_box(v[3], output);
    for (int frame = 0; frame < 3; frame++) {
        struct value noise = contents_of(noise_of(WIDTH, HEIGHT, U8, frame));
        set_contents(input, &noise);
        free_value(&noise);
        ASSERT_OK(frame == 1 ? vxlEnqueueGraph(graph) : vxProcessGraph(graph));
        vx_image expected = box_of(box_of(input));
        increment(nullptr, (vx_reference[]){REF(expected), REF(expected)}, 2);
        assert_same_images(box_of(box_of(expected)), output);
    }
    ck_assert_int_eq(vxSetImagePixelValues(v[1], &(vx_pixel_value_t){.U8 = 0}),
                     VX_ERROR_INVALID_REFERENCE);
    ASSERT_REFUSED(vxProcessGraph(local_data(parent)), VX_ERROR_INVALID_SCOPE,
                   "virtual image of another");
}
END_TEST

START_TEST(the_auto_target_tries_no_user_code)
{
    if (!start_anywhere(_i) || _i == 0)
        return;
    vx_image middle = flat_image(0), output = flat_image(0);
    ASSERT_OK(vxSetNodeTarget(add_box(flat_image(4), middle), VX_TARGET_STRING, "auto"));
    add_user_node(increment_kernel(), middle, output);
    ASSERT_OK(vxVerifyGraph(graph));
    assert_plan_has(1, "auto: cpu took");
    assert_filled(middle, 0);
    ASSERT_OK(vxProcessGraph(graph));
    ck_assert_int_eq(calls.runs, 1);
    assert_filled(output, 5);
}
END_TEST

START_TEST(verifying_again_deinitialises_first)
{
    vx_node node = add_user_node(increment_kernel(), flat_image(0), virtual_image());
    ASSERT_OK(vxProcessGraph(graph));
    with_border(node, VX_BORDER_REPLICATE);
    ck_assert(calls.runs == 1 && calls.deinitialisations == 0);
    ASSERT_OK(vxProcessGraph(graph));
    ck_assert(calls.validations == 2 && calls.initialisations == 2 && calls.deinitialisations == 1);
    ASSERT_OK(vxSetParameterByIndex(node, 0, REF(image_of(3, 3, U8))));
    ASSERT_OK(vxProcessGraph(graph));
    ASSERT_OK(vxVerifyGraph(graph));
    ck_assert(calls.validations == 4 && calls.initialisations == 4 && calls.deinitialisations == 3);
}
END_TEST

static vx_status VX_CALLBACK ask_for_data(vx_node node, const vx_reference *, vx_uint32)
{
    return vxSetNodeAttribute(node, VX_NODE_LOCAL_DATA_SIZE, &(vx_size){100}, sizeof(vx_size));
}

static vx_status VX_CALLBACK use_data(vx_node node, const vx_reference *params, vx_uint32 count)
{
    memset(local_data(node), 1, 100);
    ASSERT_REFUSED(ask_for_data(node, params, count), VX_ERROR_NOT_SUPPORTED, "has vxlite's");
    return VX_SUCCESS;
}

START_TEST(local_data_is_asked_for_by_the_kernel_or_its_initialiser)
{
    add_user_node(define_kernel((struct definition){use_data, .local_size = 100}), flat_image(0),
                  flat_image(0));
    add_user_node(define_kernel((struct definition){use_data, .initialise = ask_for_data}),
                  flat_image(0), flat_image(0));
    ASSERT_OK(vxProcessGraph(graph));
    add_user_node(
        define_kernel((struct definition){use_data, .initialise = ask_for_data, .local_size = 8}),
        flat_image(0), flat_image(0));
    ASSERT_REFUSED(vxVerifyGraph(graph), VX_ERROR_NOT_SUPPORTED,
                   "node 3 (test.2): the kernel's initialiser");
    ck_assert(!vxIsGraphVerified(graph));
}
END_TEST

static vx_status VX_CALLBACK narrow(vx_node, vx_uint32, const vx_rectangle_t *const in[],
                                    vx_rectangle_t *const out[])
{
    for (int level = 0; level < 2; level++) {
        *out[level] = *in[level];
        out[level]->start_x += 2;
    }
    return VX_SUCCESS;
}

static vx_status VX_CALLBACK with_region(vx_node node, const vx_reference params[], vx_uint32 count,
                                         vx_meta_format metas[])
{
    vx_kernel_image_valid_rectangle_f callback = narrow;
    ASSERT_OK(
        vxSetMetaFormatAttribute(metas[1], VX_VALID_RECT_CALLBACK, &callback, sizeof callback));
    return like_input(node, params, count, metas);
}

START_TEST(valid_regions_are_reset_or_come_from_the_callback)
{
    vx_pyramid input = vxCreatePyramid(context, 2, 0.5f, WIDTH, HEIGHT, U8);
    vx_pyramid output = vxCreatePyramid(context, 2, 0.5f, WIDTH, HEIGHT, U8);
    vx_rectangle_t region = {1, 2, 9, 8};
    ASSERT_OK(vxSetImageValidRectangle(vxGetPyramidLevel(input, 1), &region));
    ASSERT_OK(vxSetImageValidRectangle(vxGetPyramidLevel(output, 1), &region));
    const struct definition definition = {do_nothing, _i ? with_region : like_input,
                                          .type = VX_TYPE_PYRAMID};
    vx_node node = add_user_node(define_kernel(definition), input, output);
    ASSERT_OK(vxProcessGraph(graph));
    vx_bool resets = vx_false_e;
    ASSERT_OK(vxQueryNode(node, VX_NODE_VALID_RECT_RESET, &resets, sizeof resets));
    ck_assert_int_eq(resets, !_i);
    const vx_rectangle_t expected[] = {{0, 0, WIDTH / 2, HEIGHT / 2}, {3, 2, 9, 8}};
    ASSERT_OK(vxGetValidRegionImage(vxGetPyramidLevel(output, 1), &region));
    ck_assert(memcmp(&region, &expected[_i != 0], sizeof region) == 0);
}
END_TEST

static vx_status VX_CALLBACK add_item(vx_node, const vx_reference *params, vx_uint32)
{
    return vxAddArrayItems((vx_array)params[1], 1, &(vx_uint8){1}, 1);
}

START_TEST(a_virtual_array_starts_each_run_empty)
{
    const struct definition definition = {add_item, like_input, .type = VX_TYPE_ARRAY};
    add_user_node(define_kernel(definition), vxCreateArray(context, VX_TYPE_UINT8, 1),
                  vxCreateVirtualArray(graph, 0, 0));
    ASSERT_OK(vxProcessGraph(graph));
    ASSERT_OK(vxProcessGraph(graph));
}
END_TEST

void add_user_node_tests(TCase *anywhere, TCase *cpu)
{
    add_anywhere(anywhere, kernels_work_on_virtual_images_between_other_nodes);
    add_anywhere(anywhere, the_auto_target_tries_no_user_code);
    tcase_add_test(cpu, verifying_again_deinitialises_first);
    tcase_add_test(cpu, local_data_is_asked_for_by_the_kernel_or_its_initialiser);
    tcase_add_loop_test(cpu, valid_regions_are_reset_or_come_from_the_callback, 0, 2);
    tcase_add_test(cpu, a_virtual_array_starts_each_run_empty);
}

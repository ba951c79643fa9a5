#include "conformance/framework/framework.h"

static vx_node replicated(vx_node node)
{
    ASSERT_OK(vxReplicateNode(graph, node, (vx_bool[]){vx_true_e, vx_true_e}, 2));
    return node;
}

static vx_image item(void *array, vx_uint32 index)
{
    return require_object(vxGetObjectArrayItem(array, index));
}

static vx_object_array ramp(int first, vx_uint32 count)
{
    vx_object_array array = vxCreateObjectArray(context, REF(flat_image(0)), count);
    for (vx_uint32 i = 0; i < count; i++)
        fill_image(item(array, i), first + i);
    return array;
}

START_TEST(each_level_is_a_fused_chain)
{
    if (!start_anywhere(_i))
        return;
    vx_pyramid input = vxCreatePyramid(context, 3, 0.5f, WIDTH, HEIGHT, U8);
    vx_pyramid middle = vxCreateVirtualPyramid(graph, 3, 0.5f, 0, 0, VX_DF_IMAGE_VIRT);
    vx_pyramid output = vxCreatePyramid(context, 3, 0.5f, WIDTH, HEIGHT, U8);
    for (int level = 0; level < 3; level++) {
        struct value noise = contents_of(noise_of(WIDTH >> level, HEIGHT >> level, U8, level));
        set_contents(vxGetPyramidLevel(input, level), &noise);
        free_value(&noise);
    }
    replicated(add_box(vxGetPyramidLevel(middle, 0), vxGetPyramidLevel(output, 0)));
    replicated(add_box(vxGetPyramidLevel(input, 0), vxGetPyramidLevel(middle, 0)));
    ASSERT_OK(vxProcessGraph(graph));
    assert_plan_has(3, "2 stages fused");
    assert_plan_has(1, "replica 2 of node 1");
    for (int level = 0; level < 3; level++)
        assert_same_images(box_of(box_of(vxGetPyramidLevel(input, level))),
                           vxGetPyramidLevel(output, level));
}
END_TEST

static vx_action VX_CALLBACK after_all(vx_node)
{
    return calls.runs % 3 == 0 ? VX_ACTION_CONTINUE : VX_ACTION_ABANDON;
}

START_TEST(replicas_follow_their_node_and_stay_hidden)
{
    vx_object_array output = ramp(0, 3), next = ramp(20, 3);
    vx_node node =
        replicated(add_user_node(increment_kernel(), item(ramp(10, 3), 0), item(output, 0)));
    ASSERT_OK(vxAssignNodeCallback(node, after_all));
    vx_uint32 before = context_count(VX_CONTEXT_REFERENCES), nodes = 0;
    ASSERT_OK(vxProcessGraph(graph));
    assert_filled(item(output, 2), 13);
    ASSERT_OK(vxSetParameterByIndex(node, 0, REF(item(next, 0))));
    ASSERT_OK(vxProcessGraph(graph));
    assert_filled(item(output, 2), 23);
    ck_assert(calls.initialisations == 3 && calls.runs == 6);
    vx_bool flags[2];
    ASSERT_OK(vxQueryNode(node, VX_NODE_REPLICATE_FLAGS, flags, sizeof flags));
    ASSERT_OK(vxQueryGraph(graph, VX_GRAPH_NUMNODES, &nodes, sizeof nodes));
    ck_assert(flags[0] && flags[1] && nodes == 1);
    ck_assert_uint_eq(context_count(VX_CONTEXT_REFERENCES), before);
    ASSERT_OK(vxRemoveNode(&node));
    ck_assert_int_eq(calls.deinitialisations, 3);
}
END_TEST

START_TEST(replicas_follow_a_delay)
{
    vx_object_array output = ramp(0, 2);
    vx_delay delay = vxCreateDelay(context, REF(output), 2);
    replicated(add_box(item(ramp(5, 2), 0), item(vxGetReferenceFromDelay(delay, 0), 0)));
    replicated(add_box(item(vxGetReferenceFromDelay(delay, -1), 0), item(output, 0)));
    ASSERT_OK(vxRegisterAutoAging(graph, delay));
    for (int frame = 0; frame < 3; frame++) {
        ASSERT_OK(vxProcessGraph(graph));
        assert_filled(item(output, 1), frame ? 6 : 0);
    }
}
END_TEST

START_TEST(bad_replication_is_refused)
{
    vx_bool both[] = {vx_true_e, vx_true_e};
    vx_node node = add_box(item(ramp(0, 2), 1), item(ramp(0, 3), 0));
    ASSERT_REFUSED(vxReplicateNode(graph, node, both, 1), VX_ERROR_INVALID_PARAMETERS, "given 1");
    ASSERT_REFUSED(vxReplicateNode(graph, node, both, 2), VX_ERROR_NOT_COMPATIBLE, "item 0");
    ASSERT_OK(vxSetParameterByIndex(node, 0, REF(item(ramp(0, 2), 0))));
    ASSERT_REFUSED(vxReplicateNode(graph, node, both, 2), VX_FAILURE, "of 2 objects");
    ASSERT_OK(vxReplicateNode(graph, node, (vx_bool[]){vx_true_e, vx_false_e}, 2));
    ASSERT_REFUSED(vxVerifyGraph(graph), VX_ERROR_MULTIPLE_WRITERS, "replica 1 of node 1");
    ASSERT_OK(vxSetParameterByIndex(node, 0, REF(flat_image(0))));
    ASSERT_REFUSED(vxVerifyGraph(graph), VX_ERROR_NOT_COMPATIBLE, "parameter \"input\"");
}
END_TEST

START_TEST(a_virtual_whole_needs_parts_that_suit_it)
{
    vx_pyramid wider = vxCreatePyramid(context, 2, VX_SCALE_PYRAMID_ORB, WIDTH, HEIGHT, U8);
    vx_pyramid middle = vxCreateVirtualPyramid(graph, 2, 0.5F, 0, 0, VX_DF_IMAGE_VIRT);
    vx_node node = add_box(vxGetPyramidLevel(wider, 0), vxGetPyramidLevel(middle, 0));
    ASSERT_OK(vxReplicateNode(graph, node, (vx_bool[]){vx_true_e, vx_true_e}, 2));
    vxCopyNode(graph, REF(middle), REF(vxCreatePyramid(context, 2, 0.5F, WIDTH, HEIGHT, U8)));
    ASSERT_REFUSED(vxProcessGraph(graph), VX_ERROR_INVALID_DIMENSION,
                   "level 1: expected the image's width to be 20, given 34");

    graph = vxCreateGraph(context);
    vx_object_array items = vxCreateVirtualObjectArray(graph, REF(virtual_image()), 2);
    add_box(flat_image(0), vxGetObjectArrayItem(items, 0));
    add_box(image_of(WIDTH, 500, U8), vxGetObjectArrayItem(items, 1));
    vxCopyNode(graph, REF(items), REF(vxCreateObjectArray(context, REF(flat_image(0)), 2)));
    ASSERT_REFUSED(vxProcessGraph(graph), VX_ERROR_INVALID_DIMENSION, "item 1: expected");
}
END_TEST

void add_replica_tests(TCase *anywhere, TCase *cpu)
{
    add_anywhere(anywhere, each_level_is_a_fused_chain);
    tcase_add_test(cpu, replicas_follow_their_node_and_stay_hidden);
    tcase_add_test(cpu, replicas_follow_a_delay);
    tcase_add_test(cpu, a_virtual_whole_needs_parts_that_suit_it);
    tcase_add_test(cpu, bad_replication_is_refused);
}

/* The limits on counts, and a cap on memory. */
#include <sys/resource.h>

#include <VX/vx_khr_pipelining.h>

#include "conformance/limits/suite.h"
#include "conformance/process.h"

enum {
    MOST_NODES = 262144,
    MOST_PARTS = 65536
};

START_TEST(one_node_too_many_is_refused)
{
    vx_kernel kernel = vxGetKernelByEnum(context, VX_KERNEL_NOT);
    for (int i = 0; i < MOST_NODES; i++)
        require_object(vxCreateGenericNode(graph, kernel));
    ASSERT_REFUSED(vxGetStatus(REF(vxCreateGenericNode(graph, kernel))), VX_ERROR_NO_RESOURCES,
                   "at most 262144 nodes");
}
END_TEST

START_TEST(a_long_chain_runs)
{
    vx_image input = image_of(2, 2, U8), output = image_of(2, 2, U8), image = input;
    for (int left = is_on("VXLITE_TEST_FULL") ? MOST_NODES : 20000; left > 0; left--) {
        vx_image next = left > 1 ? virtual_image() : output;
        require_object(vxNotNode(graph, image, next));
        image = next;
    }
    fill_image(input, 7);
    ASSERT_OK(vxProcessGraph(graph));
    assert_filled(output, 7);
}
END_TEST

START_TEST(replicas_count_as_nodes)
{
    vx_object_array array = vxCreateObjectArray(context, REF(int_scalar(0)), MOST_PARTS);
    vx_reference first = vxGetObjectArrayItem(array, 0);
    for (int i = 0; i <= MOST_NODES / MOST_PARTS; i++)
        ASSERT_OK(vxReplicateNode(graph, vxCopyNode(graph, first, REF(int_scalar(0))),
                                  (vx_bool[]){vx_true_e, vx_false_e}, 2));
    ASSERT_REFUSED(vxVerifyGraph(graph), VX_ERROR_NO_RESOURCES, "nodes with their replicas");
}
END_TEST

START_TEST(nested_parts_and_queues_are_limited)
{
    vx_pyramid pyramid = vxCreatePyramid(context, 17, VX_SCALE_PYRAMID_HALF, 1, 1, U8);
    vx_object_array array = vxCreateObjectArray(context, REF(pyramid), 2);
    ASSERT_REFUSED(vxGetStatus(REF(vxCreateObjectArray(context, REF(pyramid), MOST_PARTS))),
                   VX_ERROR_INVALID_PARAMETERS, "1048576 objects in all, given 65536 items of 17");
    ASSERT_REFUSED(vxGetStatus(REF(vxCreateDelay(context, REF(array), MOST_PARTS / 2))),
                   VX_ERROR_INVALID_PARAMETERS, "given 32768 slots of 34");
    ASSERT_REFUSED(vxSetGraphScheduleConfig(graph, VX_GRAPH_SCHEDULE_MODE_QUEUE_AUTO, 4097,
                                            &(vx_graph_parameter_queue_params_t){}),
                   VX_ERROR_INVALID_PARAMETERS, "at most 4096 lists");
}
END_TEST

/* Leaves room for that many more megabytes. */
static void cap_memory(rlim_t megabytes)
{
    struct rlimit limit;
    ck_assert_int_eq(getrlimit(RLIMIT_AS, &limit), 0);
    limit.rlim_cur =
        megabytes ? (status_number("VmSize:") + 1024 * megabytes) * 1024 : limit.rlim_max;
    ck_assert_int_eq(setrlimit(RLIMIT_AS, &limit), 0);
}

START_TEST(a_cap_on_memory_gives_refusals_and_the_context_goes_on)
{
    vx_image input = image_of(8, 8, U8), output = image_of(8, 8, U8);
    vx_image vast = vxCreateVirtualImage(graph, 100000, 100000, U8);
    vx_image wide = noise_of(4000, 1000, U8, 1), smooth = image_of(4000, 1000, U8);
    vxScaleImageNode(graph, input, vast, VX_INTERPOLATION_NEAREST_NEIGHBOR);
    vxScaleImageNode(graph, vast, output, VX_INTERPOLATION_NEAREST_NEIGHBOR);
    set_threads(1);
    cap_memory(4);
    ASSERT_REFUSED(vxGetStatus(REF(vxCreateImage(context, 16384, 16384, U8))), VX_ERROR_NO_MEMORY,
                   "needed 268435456 bytes");
    ASSERT_REFUSED(vxGetStatus(REF(vxCreateImage(context, VXL_MAX_DIMENSION + 1, 1, U8))),
                   VX_ERROR_INVALID_DIMENSION, "from 1 to 1048576");
    ASSERT_REFUSED(vxGetStatus(REF(vxCreateDelay(context, REF(wide), MOST_PARTS))),
                   VX_ERROR_NO_MEMORY, "out of memory");
    ASSERT_REFUSED(vxVerifyGraph(graph), VX_ERROR_NO_MEMORY, "needed 100");
    ASSERT_OK(vxuMedian3x3(context, wide, smooth));
    /* There is no room for the threads' stacks. */
    set_threads(64);
    ASSERT_REFUSED(vxuMedian3x3(context, wide, smooth), VX_ERROR_NO_RESOURCES, "cannot start");
    cap_memory(0);
    ASSERT_OK(vxuMedian3x3(context, wide, smooth));
}
END_TEST

void add_count_tests(TCase *tests)
{
    tcase_add_test(tests, one_node_too_many_is_refused);
    tcase_add_test(tests, a_long_chain_runs);
    tcase_add_test(tests, replicas_count_as_nodes);
    tcase_add_test(tests, nested_parts_and_queues_are_limited);
    /* A sanitizer cannot do without memory of its own. */
    if (!SANITIZED)
        tcase_add_test(tests, a_cap_on_memory_gives_refusals_and_the_context_goes_on);
}

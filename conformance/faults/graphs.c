/* Verifying every op, and each way to run a graph. */
#include <string.h>

#include <VX/vx_khr_pipelining.h>

#include "conformance/faults/faults.h"
#include "conformance/harness/campaign.h"

enum {
    U8 = VX_DF_IMAGE_U8,
    /* Enough for several threads. */
    WIDTH = 640,
    HEIGHT = 240,
    BUFFERS = 2
};

/* The harness then judges the run that follows the failures. */
static vx_status verify_with_faults(vx_graph graph, const struct call *, const vx_reference *)
{
    for (long fault = 1;; fault++) {
        schedule_fault(fault, fault % 2);
        vx_status status = vxVerifyGraph(graph);
        bool has_failed = end_faults();
        if (status != VX_SUCCESS && !is_explained(status, vxlGetLastError()))
            fail_case("failing request %ld gave %d: %s", fault, status, vxlGetLastError());
        if (!has_failed)
            return vxProcessGraph(graph);
    }
}

START_TEST(every_op_is_verified_after_each_failure)
{
    const struct variant variant = {{"cpu"}, 3, vx_true_e, .run = verify_with_faults};
    track_blocks();
    run_small_sample(vxlGetOp(_i), 6, variant);
    size_t leaks = count_leaks();
    ck_assert_uint_eq(leaks, 0);
}
END_TEST

static vx_status VX_CALLBACK invert(vx_node node, const vx_reference *params, vx_uint32)
{
    return vxuNot(vxGetContext((vx_reference)node), (vx_image)params[0], (vx_image)params[1]);
}

static vx_status VX_CALLBACK like_input(vx_node, const vx_reference params[], vx_uint32,
                                        vx_meta_format metas[])
{
    return vxSetMetaFormatFromReference(metas[1], params[0]);
}

static vx_status VX_CALLBACK idle(vx_node, const vx_reference *, vx_uint32)
{
    return VX_SUCCESS;
}

static void add_user_node(vx_context context, vx_graph graph, vx_kernel_f run, vx_image input,
                          vx_image output)
{
    MAKE(vx_kernel, kernel,
         vxAddUserKernel(context, "own", VX_KERNEL_BASE(VX_ID_USER, 0), run, 2, like_input, nullptr,
                         nullptr));
    for (vx_uint32 i = 0; i < 2; i++)
        TRY(vxAddParameterToKernel(kernel, i, i ? VX_OUTPUT : VX_INPUT, VX_TYPE_IMAGE,
                                   VX_PARAMETER_STATE_REQUIRED));
    TRY(vxSetKernelAttribute(kernel, VX_KERNEL_PIPEUP_INPUT_DEPTH, &(vx_uint32){1 + (run == idle)},
                             sizeof(vx_uint32)));
    TRY(vxFinalizeKernel(kernel));
    MAKE(vx_node, node, vxCreateGenericNode(graph, kernel));
    TRY(vxSetParameterByIndex(node, 0, (vx_reference)input));
    TRY(vxSetParameterByIndex(node, 1, (vx_reference)output));
}

#define ADD(call) TRY(vxGetStatus((vx_reference)(call)))

/* Also in place, and with a plan that is kept. */
static uint64_t immediate_calls(vx_context context, const void *)
{
    vx_image image = make_noise(context, WIDTH, HEIGHT, U8);
    MAKE(vx_image, smooth, vxCreateImage(context, WIDTH, HEIGHT, U8));
    MAKE(vx_array, corners, vxCreateArray(context, VX_TYPE_KEYPOINT, 10000));
    float mean = 0, deviation = 0;
    for (int call = 0; call < 2; call++) {
        TRY(vxuGaussian3x3(context, image, smooth));
        TRY(vxuMultiply(context, smooth, image, 1.0F / 255, VX_CONVERT_POLICY_SATURATE,
                        VX_ROUND_POLICY_TO_ZERO, smooth));
        TRY(vxuMeanStdDev(context, smooth, &mean, &deviation));
    }
    TRY(vxuFastCorners(context, smooth, nullptr, vx_true_e, corners, nullptr));
    return checksum_of_bytes(checksum_of(smooth) + checksum_of(corners), &mean, sizeof mean);
}

/* The plan's text and drawing are longer than the C library's first buffer for them. */
static uint64_t scheduled_runs(vx_context context, const void *)
{
    static uint8_t pixels[2][HEIGHT][WIDTH];
    const vx_imagepatch_addressing_t layout = {WIDTH, 4, 1, WIDTH};
    MAKE(vx_graph, graph, vxCreateGraph(context));
    MAKE(vx_image, image,
         vxCreateImageFromHandle(context, U8, &layout, (void *[]){pixels[0]}, VX_MEMORY_TYPE_HOST));
    for (int i = 0; i < 70; i++) {
        MAKE(vx_image, next, vxCreateVirtualImage(graph, 0, 0, U8));
        TRY(vxSetReferenceName((vx_reference)next, "an image with a rather long name of its own"));
        ADD(vxNotNode(graph, image, next));
        image = next;
    }
    MAKE(vx_image, output,
         vxCreateImageFromHandle(context, U8, &layout, (void *[]){pixels[1]}, VX_MEMORY_TYPE_HOST));
    add_user_node(context, graph, invert, image, output);
    bool is_scheduled = false;
    /* The kernel's own call may fail, and so the run. */
    while (!is_scheduled) {
        TRY(vxScheduleGraph(graph));
        is_scheduled = !must_repeat(vxWaitGraph(graph), "the kernel lacked memory", "vxWaitGraph");
    }
    uint64_t sum = checksum_of(output);
    for (int drawn = 0; drawn <= 1; drawn++) {
        const char *text = "";
        TRY(vxQueryGraph(graph, drawn ? VXL_GRAPH_PLAN_DOT : VXL_GRAPH_PLAN, &text, sizeof text));
        sum = checksum_of_bytes(sum, text, strlen(text));
    }
    return sum;
}

/* With a delay, a real intermediate, events, and a user node that keeps its inputs. */
static uint64_t pipelined_frames(vx_context context, const void *)
{
    vx_reference refs[2][BUFFERS];
    for (int i = 0; i < 2 * BUFFERS; i++)
        refs[i / BUFFERS][i % BUFFERS] = (vx_reference)make_noise(context, WIDTH, HEIGHT, U8);
    MAKE(vx_graph, graph, vxCreateGraph(context));
    MAKE(vx_delay, delay, vxCreateDelay(context, refs[0][0], 2));
    MAKE(vx_image, middle, vxCreateImage(context, WIDTH, HEIGHT, U8));
    MAKE(vx_image, unread, vxCreateVirtualImage(graph, 0, 0, U8));
    vx_image now = (vx_image)vxGetReferenceFromDelay(delay, 0);
    ADD(vxMedian3x3Node(graph, (vx_image)refs[0][0], now));
    ADD(vxAbsDiffNode(graph, now, (vx_image)vxGetReferenceFromDelay(delay, -1), middle));
    ADD(vxBox3x3Node(graph, middle, (vx_image)refs[1][0]));
    add_user_node(context, graph, idle, middle, unread);
    const vx_graph_parameter_queue_params_t lists[] = {{0, 1, refs[0]}, {1, BUFFERS, refs[1]}};
    TRY(vxRegisterAutoAging(graph, delay));
    TRY(vxSetGraphScheduleConfig(graph, VX_GRAPH_SCHEDULE_MODE_QUEUE_AUTO, 2, lists));
    TRY(vxRegisterEvent((vx_reference)graph, VX_EVENT_GRAPH_COMPLETED, 0, 0));
    TRY(vxVerifyGraph(graph));
    TRY(vxAddReferencesToGraphParameterList(graph, 0, 1, &refs[0][1]));
    for (vx_uint32 i = 0; i < 2; i++)
        TRY(vxGraphParameterEnqueueReadyRef(graph, i, refs[i], BUFFERS));
    uint64_t sum = 0;
    for (int frame = 0; frame < BUFFERS; frame++) {
        vx_reference done = nullptr;
        TRY(vxWaitEvent(context, &(vx_event_t){}, vx_false_e));
        TRY(vxGraphParameterDequeueDoneRef(graph, 1, &done, 1, &(vx_uint32){0}));
        sum = mix(sum, checksum_of(done));
    }
    TRY(vxWaitGraph(graph));
    return sum;
}

static scenario_f *const scenarios[] = {immediate_calls, scheduled_runs, pipelined_frames};

START_TEST(a_call_succeeds_once_the_fault_is_gone)
{
    fail_each_request(scenarios[_i], nullptr, false);
}
END_TEST

void add_graph_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_op_is_verified_after_each_failure, 0, count_ops());
    tcase_add_loop_test(tests, a_call_succeeds_once_the_fault_is_gone, 0, COUNT(scenarios));
}

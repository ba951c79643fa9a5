#include "conformance/pipeline/pipeline.h"

#define INVALID VX_ERROR_INVALID_PARAMETERS

static vx_status set_lists(vx_graph_parameter_queue_params_t first,
                           vx_graph_parameter_queue_params_t second)
{
    return vxSetGraphScheduleConfig(graph, AUTO, 2,
                                    (vx_graph_parameter_queue_params_t[]){first, second});
}

START_TEST(a_bad_configuration_changes_nothing)
{
    typedef vx_graph_parameter_queue_params_t list;
    make_buffers();
    add_box(inputs[0], outputs[0]);
    const list good = {0, BUFFERS, inputs};
    vx_reference hidden = REF(virtual_image());
    ASSERT_REFUSED(set_lists(good, (list){0, 1, outputs}), INVALID, "index 0 again");
    ASSERT_REFUSED(set_lists(good, (list){2, 1, outputs}), INVALID, "below 2, given 2");
    ASSERT_REFUSED(set_lists(good, (list){1, 1, inputs}), INVALID, "that of parameter 0");
    ASSERT_REFUSED(set_lists(good, (list){1, 1, nullptr}), INVALID, "list 1: expected references");
    ASSERT_REFUSED(set_lists(good, (list){1, 1, outputs + 1}), INVALID, "that a node");
    ASSERT_REFUSED(set_lists(good, (list){1, 1, &hidden}), INVALID, "a virtual one");
    ASSERT_REFUSED(set_queues(VX_GRAPH_SCHEDULE_MODE_NORMAL), INVALID, "no lists");
    ASSERT_REFUSED(set_queues(7), INVALID, "given 0x7");
    ASSERT_OK(vxProcessGraph(graph));
    ASSERT_REFUSED(set_queues(AUTO), VX_ERROR_NOT_SUPPORTED, "not yet verified");
}
END_TEST

START_TEST(verification_checks_the_lists)
{
    make_buffers();
    add_box(inputs[0], outputs[0]);
    if (_i == 0)
        outputs[2] = REF(image_of(WIDTH + 1, HEIGHT, U8));
    else
        add_box(roi_of((vx_image)inputs[0], 0, 0, 8, 8), image_of(8, 8, U8));
    ASSERT_OK(set_queues(AUTO));
    ASSERT_REFUSED(vxVerifyGraph(graph), _i ? INVALID : VX_ERROR_INVALID_DIMENSION,
                   _i ? "given an ROI" : "parameter 1: reference 2: expected the image's width");
}
END_TEST

START_TEST(a_queue_takes_only_what_it_can_use)
{
    make_buffers();
    add_box(inputs[0], outputs[0]);
    ASSERT_OK(set_queues(AUTO));
    ASSERT_REFUSED(vxAddReferencesToGraphParameterList(graph, 0, 1, inputs), VX_ERROR_INVALID_GRAPH,
                   "a verified graph");
    ASSERT_OK(vxVerifyGraph(graph));
    vx_reference twice[] = {outputs[0], outputs[0]}, wide = REF(image_of(WIDTH, HEIGHT, S16));
    vx_uint32 count = 0;
    ASSERT_REFUSED(vxGraphParameterEnqueueReadyRef(graph, 1, twice, 2), VX_FAILURE,
                   "still enqueued");
    ck_assert_uint_eq(enqueue_count(outputs[0]), 0);
    ASSERT_REFUSED(vxGraphParameterEnqueueReadyRef(graph, 0, outputs, 1), INVALID, "in the list");
    ASSERT_REFUSED(vxGraphParameterEnqueueReadyRef(graph, 2, inputs, 1), INVALID, "index 2");
    ASSERT_REFUSED(vxGraphParameterDequeueDoneRef(graph, 2, twice, 1, &count), INVALID, "index 2");
    ASSERT_REFUSED(vxAddReferencesToGraphParameterList(graph, 0, 1, &wide), VX_ERROR_INVALID_FORMAT,
                   "format");
    ASSERT_REFUSED(vxSetGraphParameterByIndex(graph, 0, inputs[1]), VX_ERROR_NOT_SUPPORTED,
                   "a queue");
    ASSERT_REFUSED(vxProcessGraph(graph), VX_ERROR_NOT_SUPPORTED, "with queues");
    ASSERT_REFUSED(vxScheduleGraph(graph), VX_ERROR_NOT_SUPPORTED, "automatic mode");
    ASSERT_REFUSED(vxStartGraphStreaming(graph), VX_ERROR_NOT_SUPPORTED, "vxEnableGraphStreaming");
    ASSERT_REFUSED(vxStopGraphStreaming(graph), VX_FAILURE, "was started");
    /* An input may be in the queue many times. */
    for (int i = 0; i < 10 * BUFFERS; i++)
        enqueue(0, inputs[i % 2]);
    for (int i = 0; i < 10 * BUFFERS; i++) {
        enqueue(1, outputs[0]);
        ck_assert_int_eq(level_of(dequeue(1)), i % 2 * 10);
    }
}
END_TEST

START_TEST(waits_time_out_and_the_work_goes_on)
{
    make_buffers();
    add_step(pass_gate, inputs[0], outputs[0]);
    set_graph_number(VX_GRAPH_TIMEOUT, 1);
    if (_i == 0) {
        ASSERT_REFUSED(vxProcessGraph(graph), VX_ERROR_TIMEOUT, "1 ms");
    } else if (_i == 1) {
        vx_uint32 count = 1;
        ASSERT_OK(set_queues(AUTO));
        enqueue(0, inputs[0]);
        enqueue(1, outputs[0]);
        ASSERT_REFUSED(vxGraphParameterDequeueDoneRef(graph, 1, inputs, 1, &count),
                       VX_ERROR_TIMEOUT, "1 ms");
        ck_assert_uint_eq(count, 0);
    } else {
        ASSERT_OK(vxEnableGraphStreaming(graph, nullptr));
        ASSERT_OK(vxStartGraphStreaming(graph));
        ASSERT_REFUSED(vxStopGraphStreaming(graph), VX_ERROR_TIMEOUT, "1 ms");
    }
    ASSERT_REFUSED(vxWaitGraph(graph), VX_ERROR_TIMEOUT, "1 ms");
    set_graph_number(VX_GRAPH_TIMEOUT, VX_TIMEOUT_WAIT_FOREVER);
    gate = 1;
    ASSERT_OK(vxWaitGraph(graph));
    ck_assert_int_eq(level_of(outputs[0]), 1);
}
END_TEST

START_TEST(a_kernel_describes_its_parameters)
{
    vx_kernel kernel = vxGetKernelByEnum(context, VX_KERNEL_SOBEL_3x3);
    vx_kernel_parameter_config_t configs[3];
    ASSERT_REFUSED(vxGetKernelParameterConfig(kernel, 2, configs), INVALID, "3 parameters");
    ASSERT_OK(vxGetKernelParameterConfig(kernel, 3, configs));
    ck_assert_int_eq(configs[0].type, VX_TYPE_IMAGE);
    ck_assert_int_eq(configs[2].direction, VX_OUTPUT);
    ck_assert_int_eq(configs[2].state, VX_PARAMETER_STATE_OPTIONAL);
    kernel = vxAddUserKernel(context, "open", VX_KERNEL_BASE(VX_ID_USER, 1), do_nothing, 0, nullptr,
                             nullptr, nullptr);
    ASSERT_REFUSED(vxSetKernelAttribute(kernel, VX_KERNEL_PIPEUP_INPUT_DEPTH, &(vx_uint32){},
                                        sizeof(vx_uint32)),
                   INVALID, "from 1 to 32");
}
END_TEST

void add_queue_refusal_tests(TCase *, TCase *cpu)
{
    tcase_add_test(cpu, a_bad_configuration_changes_nothing);
    tcase_add_loop_test(cpu, verification_checks_the_lists, 0, 2);
    tcase_add_test(cpu, a_queue_takes_only_what_it_can_use);
    tcase_add_loop_test(cpu, waits_time_out_and_the_work_goes_on, 0, 3);
    tcase_add_test(cpu, a_kernel_describes_its_parameters);
}

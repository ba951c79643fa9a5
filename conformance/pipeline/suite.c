#include <stdio.h>
#include <time.h>

#include "conformance/pipeline/pipeline.h"

vx_reference inputs[BUFFERS], outputs[BUFFERS];
atomic_int captured, shown, gate;

void make_buffers(void)
{
    for (int i = 0; i < BUFFERS; i++) {
        inputs[i] = REF(flat_image(10 * i));
        outputs[i] = REF(flat_image(0));
    }
}

vx_status set_queues(vx_enum mode)
{
    const vx_graph_parameter_queue_params_t lists[] = {{0, BUFFERS, inputs}, {1, BUFFERS, outputs}};
    return vxSetGraphScheduleConfig(graph, mode, 2, lists);
}

void enqueue(vx_uint32 index, vx_reference ref)
{
    REQUIRE(vxGraphParameterEnqueueReadyRef(graph, index, &ref, 1));
}

vx_reference dequeue(vx_uint32 index)
{
    vx_reference ref = nullptr;
    vx_uint32 count = 0;
    REQUIRE(vxGraphParameterDequeueDoneRef(graph, index, &ref, 1, &count));
    ck_assert_uint_eq(count, 1);
    return ref;
}

vx_uint32 count_done(vx_uint32 index)
{
    vx_uint32 count = 0;
    REQUIRE(vxGraphParameterCheckDoneRef(graph, index, &count));
    return count;
}

vx_uint32 enqueue_count(vx_reference ref)
{
    vx_uint32 count = 0;
    REQUIRE(vxQueryReference(ref, VX_REFERENCE_ENQUEUE_COUNT, &count, sizeof count));
    return count;
}

void set_graph_number(vx_enum attribute, vx_uint32 number)
{
    REQUIRE(vxSetGraphAttribute(graph, attribute, &number, sizeof number));
}

vx_node add_keeper(vx_kernel_f run, void *input, void *output, vx_uint32 input_depth,
                   vx_uint32 output_depth)
{
    vx_enum id = 0;
    char name[32];
    REQUIRE(vxAllocateUserKernelId(context, &id));
    snprintf(name, sizeof name, "step.%d", id);
    vx_kernel kernel =
        require_object(vxAddUserKernel(context, name, id, run, 2, nullptr, nullptr, nullptr));
    for (vx_uint32 i = 0; i < 2; i++)
        REQUIRE(vxAddParameterToKernel(kernel, i, i ? VX_OUTPUT : VX_INPUT, VX_TYPE_REFERENCE,
                                       VX_PARAMETER_STATE_OPTIONAL));
    REQUIRE(vxSetKernelAttribute(kernel, VX_KERNEL_PIPEUP_INPUT_DEPTH, &input_depth,
                                 sizeof(vx_uint32)));
    REQUIRE(vxSetKernelAttribute(kernel, VX_KERNEL_PIPEUP_OUTPUT_DEPTH, &output_depth,
                                 sizeof(vx_uint32)));
    REQUIRE(vxFinalizeKernel(kernel));
    return add_user_node(kernel, input, output);
}

vx_node add_step(vx_kernel_f run, void *input, void *output)
{
    return add_keeper(run, input, output, 1, 1);
}

vx_image sized_virtual_image(void)
{
    return require_object(vxCreateVirtualImage(graph, WIDTH, HEIGHT, U8));
}

int level_of(void *image)
{
    struct value contents = contents_of(image);
    int level = contents.pixels[0];
    free_value(&contents);
    assert_filled(image, level);
    return level;
}

void doze(void)
{
    nanosleep(&(struct timespec){.tv_nsec = 500000}, nullptr);
}

void await_count(const atomic_int *counter, int least)
{
    while (*counter < least)
        doze();
}

vx_status VX_CALLBACK capture(vx_node, const vx_reference *params, vx_uint32)
{
    fill_image((vx_image)params[1], (captured + 1) % 256);
    captured++;
    return VX_SUCCESS;
}

vx_status VX_CALLBACK pass_gate(vx_node node, const vx_reference *params, vx_uint32 count)
{
    await_count(&gate, 1);
    return increment(node, params, count);
}

static void reset(void)
{
    forget_calls();
    captured = shown = gate = 0;
}

Suite *test_suite(void)
{
    static add_tests_f *const parts[] = {add_branch_tests,  add_event_tests,
                                         add_queue_tests,   add_queue_refusal_tests,
                                         add_release_tests, add_stream_tests};
    Suite *suite = suite_create("pipeline");
    TCase *anywhere = add_case(suite, "anywhere"), *cpu = add_cpu_case(suite, "cpu");
    tcase_add_checked_fixture(anywhere, reset, finish);
    tcase_add_checked_fixture(cpu, reset, nullptr);
    for (size_t i = 0; i < sizeof parts / sizeof parts[0]; i++)
        parts[i](anywhere, cpu);
    return suite;
}

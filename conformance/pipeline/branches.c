#include "conformance/pipeline/pipeline.h"

static atomic_int arrivals;

/* Slow in the first run. After that, it ends only when the other branch has begun too. */
static vx_status VX_CALLBACK meet(vx_node node, const vx_reference *params, vx_uint32 count)
{
    int arrival = ++arrivals;
    doze();
    if (arrival > 2)
        await_count(&arrivals, arrival + arrival % 2);
    ck_assert_int_eq(vxVerifyGraph(graph), VX_ERROR_GRAPH_SCHEDULED);
    return gate && arrival % 2 ? VX_ERROR_INVALID_VALUE : increment(node, params, count);
}

/* Both branches read one virtual image, and have others that could share memory if run in order. */
START_TEST(slow_branches_run_side_by_side)
{
    arrivals = 0;
    set_threads(2);
    set_fusion(false);
    vx_image input = flat_image(0), output = flat_image(0), stem = virtual_image(), ends[2];
    add_box(input, stem);
    for (int i = 0; i < 2; i++) {
        vx_image own = virtual_image(), met = sized_virtual_image();
        ends[i] = virtual_image();
        if (i)
            vxNotNode(graph, stem, own);
        add_step(meet, i ? own : stem, met);
        add_box(met, ends[i]);
    }
    vxXorNode(graph, ends[0], ends[1], output);
    if (_i) {
        ASSERT_OK(vxEnableGraphStreaming(graph, nullptr));
        set_graph_number(VX_GRAPH_PIPELINE_DEPTH, 2);
    }
    for (int run = 1; run < 8; run++) {
        fill_image(input, run);
        ASSERT_OK(vxProcessGraph(graph));
        ck_assert_int_eq(level_of(output), (run + 1) ^ (256 - run));
    }
    gate = 1;
    ASSERT_REFUSED(vxProcessGraph(graph), VX_ERROR_INVALID_VALUE, "the kernel's function returned");
}
END_TEST

static vx_status VX_CALLBACK stay_alone(vx_node node, const vx_reference *params, vx_uint32 count)
{
    ck_assert_int_eq(++arrivals, 1);
    doze();
    arrivals--;
    return increment(node, params, count);
}

START_TEST(a_chain_or_one_thread_keeps_the_order)
{
    arrivals = 0;
    set_threads(_i ? 1 : 4);
    vx_image middle = flat_image(0), output = flat_image(0);
    add_step(stay_alone, flat_image(1), middle);
    add_step(stay_alone, _i ? flat_image(2) : middle, output);
    for (int run = 0; run < 3; run++)
        ASSERT_OK(vxProcessGraph(graph));
    ck_assert_int_eq(level_of(output), 3);
}
END_TEST

/* With one seat, the second graph would never run if the kernel held it. */
START_TEST(a_kernel_that_blocks_holds_no_seat)
{
    set_threads(1);
    add_step(pass_gate, flat_image(0), flat_image(0));
    ASSERT_OK(vxScheduleGraph(graph));
    vx_graph other = vxCreateGraph(context);
    vx_image output = flat_image(0);
    vxNotNode(other, flat_image(5), output);
    ASSERT_OK(vxScheduleGraph(other));
    ASSERT_OK(vxWaitGraph(other));
    ck_assert_int_eq(level_of(output), 250);
    gate = 1;
}
END_TEST

START_TEST(large_graphs_share_the_pool)
{
    enum {
        GRAPHS = 4
    };
    set_threads(3);
    vx_image input = noise_of(1024, 512, U8, 1), expected = image_of(1024, 512, U8),
             results[GRAPHS];
    ASSERT_OK(vxuNot(context, input, expected));
    vx_graph graphs[GRAPHS];
    for (int i = 0; i < GRAPHS; i++) {
        graphs[i] = vxCreateGraph(context);
        results[i] = image_of(1024, 512, U8);
        vxNotNode(graphs[i], input, results[i]);
    }
    for (int run = 0; run < 5 * GRAPHS; run++)
        ASSERT_OK(vxScheduleGraph(graphs[run % GRAPHS]));
    for (int i = 0; i < GRAPHS; i++) {
        ASSERT_OK(vxWaitGraph(graphs[i]));
        assert_same_images(expected, results[i]);
    }
}
END_TEST

void add_branch_tests(TCase *, TCase *cpu)
{
    tcase_add_loop_test(cpu, slow_branches_run_side_by_side, 0, 2);
    tcase_add_loop_test(cpu, a_chain_or_one_thread_keeps_the_order, 0, 2);
    tcase_add_test(cpu, a_kernel_that_blocks_holds_no_seat);
    tcase_add_test(cpu, large_graphs_share_the_pool);
}

/* Every op and seeded random graphs, on the targets that VXLITE_TEST_TARGETS names. */
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "conformance/harness/campaign.h"
#include "conformance/harness/checksums.h"
#include "conformance/harness/many.h"
#include "conformance/harness/report.h"
#include "conformance/suite.h"
#include "conformance/switch.h"

START_TEST(every_op_has_a_reference)
{
    int chosen = 0;
    for (int i = 0; i < count_ops(); i++) {
        const vxl_op_info_t *op = vxlGetOp(i);
        const struct reference *reference = find_reference(op->name);
        if (!is_chosen(op))
            continue;
        chosen++;
        ck_assert_msg(reference && (reference->sample || reference->whole || reference->accepts),
                      "%s has no reference", op->name);
        ck_assert_msg(reference->enter, "the reference of %s has no `enter`", op->name);
    }
    const char *list = getenv("VXLITE_TEST_CASE") ? nullptr : getenv("VXLITE_TEST_OPS");
    int named = 1;
    for (const char *at = list; at && (at = strchr(at, ',')); at++)
        named++;
    ck_assert_msg(chosen >= named, "VXLITE_TEST_OPS or VXLITE_TEST_CASE names an unknown op");
}
END_TEST

/* An op stays in one shard, unless its structures are too many for that to share out the work.
 * Then neighbours, which share kernels, still do. */
static bool is_mine(const struct campaign *campaign, int op_index, int number)
{
    int turn = campaign->effort.most_structures == INT_MAX ? number / BORDER_MODES : 0;
    return (op_index + turn) % campaign->shards == campaign->shard;
}

static bool is_tested(const struct campaign *campaign, int op_index)
{
    const vxl_op_info_t *op = vxlGetOp(op_index);
    return is_chosen(op) && find_reference(op->name) && is_mine(campaign, op_index, 0);
}

/* In a sample, the ops that use a border take the modes in turn, so that it has them all. */
static int first_step(const struct campaign *campaign, int op_index)
{
    const vxl_op_info_t *op = vxlGetOp(op_index);
    int turn = (int)(campaign->seed % BORDER_MODES), step = 0;
    for (int i = 0; i < op_index; i++)
        turn += vxlGetOp(i)->uses_border;
    while (op->uses_border &&
           structure_at(campaign->seed, op, step) % BORDER_MODES != turn % BORDER_MODES)
        step++;
    return step;
}

static int run_nodes(const struct campaign *campaign, int op_index)
{
    const vxl_op_info_t *op = vxlGetOp(op_index);
    const struct effort *effort = &campaign->effort;
    int first = first_step(campaign, op_index), count = count_structures(op), legal = 0, ran = 0;
    int stride = effort->most_structures == 1 && op->uses_border ? BORDER_MODES : 1;
    for (int i = 0; legal < effort->most_structures; i++) {
        if (i >= count && legal >= effort->least_structures)
            break;
        if (i > count + 50 * effort->least_structures)
            fail_case("found only %d legal structures of %s", legal, op->name);
        int number = structure_at(campaign->seed, op, first + i * stride);
        bool runs = is_mine(campaign, op_index, number);
        int cases = runs ? run_one_node(campaign, op, number) : 0;
        legal += !runs || cases > 0;
        ran += cases;
    }
    return ran;
}

/* A prime stride spreads a few graphs over the families. */
static int run_graphs(const struct campaign *campaign, int op_index)
{
    const vxl_op_info_t *op = vxlGetOp(op_index);
    int ran = 0, count = count_ops();
    for (int i = 0; i < campaign->effort.graphs && !find_reference(op->name)->alone; i++)
        if ((int)((campaign->seed + i * 7919ULL) % count) == op_index &&
            i % campaign->shards == campaign->shard)
            ran += run_graph(campaign, op, op_index + i / count);
    return ran;
}

static void replay(const struct campaign *campaign, const vxl_op_info_t *op)
{
    const char *rest = campaign->only_case + strlen(op->name);
    int number = (int)strtol(rest + strspn(rest, "+/"), nullptr, 10);
    int ran = *rest == '+' ? run_graph(campaign, op, number) : run_one_node(campaign, op, number);
    ck_assert_msg(ran > 0, "there is no case %s", campaign->only_case);
}

/* One process a target, because opening a device can take a second. */
START_TEST(nodes_and_graphs)
{
    struct campaign campaign;
    if (!start_campaign(&campaign, TARGETS[_i]))
        return;
    int nodes = 0, graphs = 0;
    for (int i = 0; i < count_ops(); i++) {
        if (!is_chosen(vxlGetOp(i)) || !find_reference(vxlGetOp(i)->name))
            continue;
        if (campaign.only_case) {
            replay(&campaign, vxlGetOp(i));
            continue;
        }
        nodes += run_nodes(&campaign, i);
        graphs += run_graphs(&campaign, i);
    }
    if (!campaign.only_case)
        printf("%s: %d cases of one node and %d of random graphs agree\n", TARGETS[_i], nodes,
               graphs);
    end_campaign(&campaign);
}
END_TEST

static vx_status as_a_node(vx_graph generic, const struct call *call,
                           const vx_reference *references)
{
    vx_context context = vxGetContext((vx_reference)generic);
    vx_graph own = vxCreateGraph(context);
    REQUIRE(enter(call, references, context, own));
    REQUIRE(vxProcessGraph(own));
    return vxReleaseGraph(&own);
}

static vx_status at_once(vx_graph generic, const struct call *call, const vx_reference *references)
{
    vx_context context = vxGetContext((vx_reference)generic);
    REQUIRE(vxSetContextAttribute(context, VX_CONTEXT_IMMEDIATE_BORDER, &call->border,
                                  sizeof(call->border)));
    return enter(call, references, context, nullptr);
}

/* The standard's nodes have one, but for those of control flow. */
static bool has_immediate_function(const vxl_op_info_t *op)
{
    return VX_VENDOR(op->kernel) == VX_ID_KHRONOS && op->kernel != VX_KERNEL_SELECT &&
           op->kernel != VX_KERNEL_SCALAR_OPERATION;
}

START_TEST(functions_give_what_generic_nodes_give)
{
    struct campaign campaign;
    ck_assert(start_campaign(&campaign, "cpu"));
    for (int i = 0; i < count_ops(); i++) {
        const vxl_op_info_t *op = vxlGetOp(i);
        if (!is_tested(&campaign, i) || !find_reference(op->name)->enter)
            continue;
        run_sample(&campaign, op, (struct variant){{"cpu"}, 1, vx_true_e, .run = as_a_node});
        if (has_immediate_function(op))
            run_sample(&campaign, op, (struct variant){{"cpu"}, 1, vx_true_e, .run = at_once});
    }
    end_campaign(&campaign);
}
END_TEST

/* Every variant equals plain generic, so where that has these sums, all machines agree. */
START_TEST(checksums_are_those_of_every_machine)
{
    struct campaign campaign;
    ck_assert(start_campaign(&campaign, "cpu"));
    uint64_t *sums = read_checksums();
    bool writes = is_on("VXLITE_TEST_WRITE_CHECKSUMS");
    int wrong = 0;
    for (int i = 0; i < count_ops(); i++) {
        uint64_t sum =
            is_tested(&campaign, i) ? op_checksum(campaign.context, vxlGetOp(i)) : sums[i];
        if (sum != sums[i] && !writes)
            printf("%s: expected the checksum %016" PRIx64 ", got %016" PRIx64 "\n",
                   vxlGetOp(i)->name, sums[i], sum);
        wrong += sum != sums[i];
        sums[i] = sum;
    }
    if (writes)
        write_checksums(sums);
    free(sums);
    end_campaign(&campaign);
    fflush(stdout);
    ck_assert_msg(writes || !wrong,
                  "%d checksums differ. If those nodes or the harness were meant to change, run "
                  "this with VXLITE_TEST_WRITE_CHECKSUMS=1",
                  wrong);
}
END_TEST

START_TEST(a_target_is_chosen)
{
    ck_assert_msg(is_wanted("cpu") || is_wanted("opencl") || is_wanted("cuda"),
                  "VXLITE_TEST_TARGETS: expected cpu, opencl or cuda, given %s",
                  getenv("VXLITE_TEST_TARGETS"));
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("harness");
    if (getenv("VXLITE_TEST_GRAPHS") && !getenv("VXLITE_TEST_CASE")) {
        add_many_graphs(suite);
        return suite;
    }
    TCase *setup = add_case(suite, "setup");
    tcase_add_test(setup, a_target_is_chosen);
    tcase_add_test(setup, every_op_has_a_reference);
    for (int i = 0; i < COUNT(TARGETS); i++)
        if (is_wanted(TARGETS[i]))
            tcase_add_loop_test(add_case(suite, TARGETS[i]), nodes_and_graphs, i, i + 1);
    if (is_wanted("cpu") && !getenv("VXLITE_TEST_CASE")) {
        tcase_add_test(add_case(suite, "entry_points"), functions_give_what_generic_nodes_give);
        tcase_add_test(add_case(suite, "checksums"), checksums_are_those_of_every_machine);
    }
    return suite;
}

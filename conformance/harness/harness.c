/* Every op and seeded random graphs, on the targets that VXLITE_TEST_TARGETS names. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "conformance/harness/campaign.h"
#include "conformance/harness/report.h"
#include "conformance/suite.h"

#define CHECKSUMS VXL_SOURCE_DIR "/conformance/harness/checksums.txt"

START_TEST(every_op_has_a_reference)
{
    ck_assert_int_gt(count_ops(), 0);
    for (int i = 0; i < count_ops(); i++)
        ck_assert_msg(find_reference(vxlGetOp(i)->name), "%s has no reference", vxlGetOp(i)->name);
}
END_TEST

/* The ops that use a border take the modes in turn, so that any sample has them all. */
static int sampled_structure(const struct campaign *campaign, int op_index, int index)
{
    const vxl_op_info_t *op = vxlGetOp(op_index);
    int turn = index + (int)(campaign->seed % BORDER_MODES);
    for (int i = 0; i < op_index; i++)
        turn += vxlGetOp(i)->uses_border;
    struct random random = random_for(campaign->seed, op->name, -1 - index);
    for (int attempt = 0; attempt < 1000; attempt++) {
        int number = below(&random, 100000) * BORDER_MODES + turn % BORDER_MODES;
        if (is_legal(campaign, op, number))
            return number;
    }
    fail_case("found no legal node of %s", op->name);
}

static bool is_mine(const struct campaign *campaign, const char *name, int index)
{
    if (campaign->only_case)
        return strncmp(campaign->only_case, name, strlen(name)) == 0;
    /* Neighbouring structures share kernels, and a kernel should be compiled once. */
    struct random random = random_for(0, name, index / BORDER_MODES);
    return below(&random, campaign->shards) == campaign->shard;
}

static int run_op(const struct campaign *campaign, int op_index)
{
    const vxl_op_info_t *op = vxlGetOp(op_index);
    const struct effort *effort = &campaign->effort;
    int count = effort->crosses * count_structures(op), ran = 0;
    count = count > effort->structures ? count : effort->structures;
    for (int i = 0; i < count; i++)
        if (is_mine(campaign, op->name, i))
            ran += run_structure(campaign, op,
                                 effort->crosses ? i : sampled_structure(campaign, op_index, i));
    if (ran == 0 && campaign->shards == 1 && !campaign->only_case)
        fail_case("no case of %s ran", op->name);
    return ran;
}

/* One process a target, because opening a device can take a second. */
START_TEST(nodes_and_graphs)
{
    struct campaign campaign;
    if (!start_campaign(&campaign, TARGETS[_i]))
        return;
    int nodes = 0, graphs = 0;
    for (int i = 0; i < count_ops(); i++)
        if (find_reference(vxlGetOp(i)->name))
            nodes += run_op(&campaign, i);
    for (int i = 0; i < campaign.effort.graphs; i++)
        if (is_mine(&campaign, "graph", i * BORDER_MODES))
            graphs += run_structure(&campaign, NULL, i);
    printf("%s: %d cases of one node and %d of random graphs agree\n", TARGETS[_i], nodes, graphs);
    if (campaign.only_case)
        ck_assert_msg(nodes + graphs > 0, "there is no case %s", campaign.only_case);
    else if (campaign.shards == 1)
        ck_assert_int_ge(graphs, campaign.effort.graphs);
    end_campaign(&campaign);
}
END_TEST

/* Every variant equals plain generic, so where that has these sums, all machines agree. */
START_TEST(checksums_are_those_of_every_machine)
{
    bool writes = getenv("VXLITE_TEST_WRITE_CHECKSUMS") != NULL;
    FILE *file = fopen(CHECKSUMS, writes ? "w" : "r");
    ck_assert_msg(file, "cannot open " CHECKSUMS);
    vx_context context = vxCreateContext();
    for (int i = 0; i < count_ops(); i++) {
        const vxl_op_info_t *op = vxlGetOp(i);
        char line[TEXT_SIZE], recorded[TEXT_SIZE] = "nothing\n";
        ck_assert_ptr_nonnull(find_reference(op->name));
        snprintf(line, sizeof(line), "%016" PRIx64 " %s\n", op_checksum(context, op), op->name);
        if (writes)
            fputs(line, file);
        else
            ck_assert_msg(fgets(recorded, sizeof(recorded), file) && strcmp(line, recorded) == 0,
                          "\nexpected %sgot      %sIf the node or the harness was meant to change, "
                          "run this with VXLITE_TEST_WRITE_CHECKSUMS=1",
                          recorded, line);
    }
    ck_assert_int_eq(fclose(file), 0);
    ASSERT_OK(vxReleaseContext(&context));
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
    TCase *setup = add_case(suite, "setup");
    tcase_add_test(setup, a_target_is_chosen);
    tcase_add_test(setup, every_op_has_a_reference);
    for (int i = 0; i < COUNT(TARGETS); i++)
        if (is_wanted(TARGETS[i]))
            tcase_add_loop_test(add_case(suite, TARGETS[i]), nodes_and_graphs, i, i + 1);
    if (is_wanted("cpu") && !getenv("VXLITE_TEST_CASE"))
        tcase_add_test(add_case(suite, "checksums"), checksums_are_those_of_every_machine);
    return suite;
}

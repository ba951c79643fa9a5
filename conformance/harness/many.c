#include "conformance/harness/many.h"

#include <limits.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "conformance/harness/campaign.h"
#include "conformance/harness/report.h"

enum {
    /* A failure ends its process, and the next one carries on. */
    MOST_PROCESSES = 100,
    REPORT_EVERY = 5000,
    HASH_BITS = 27
};

/* For each target, in memory that the processes share. */
static struct progress {
    int drawn, agreed;
    bool is_over;
    uint8_t seen[(1 << HASH_BITS) / CHAR_BIT];
} *all_progress, *progress;

/* A collision only costs another draw. */
static bool is_new(uint64_t hash)
{
    hash >>= 64 - HASH_BITS;
    uint8_t *byte = &progress->seen[hash / CHAR_BIT], bit = 1 << hash % CHAR_BIT;
    bool was_seen = *byte & bit;
    *byte |= bit;
    return !was_seen;
}

static int share_of(const struct campaign *campaign)
{
    const char *text = getenv("VXLITE_TEST_GRAPHS");
    char *end = nullptr;
    long total = text ? strtol(text, &end, 10) : 0;
    if (total < 1 || total > INT_MAX / 4 || *end)
        fail_case("VXLITE_TEST_GRAPHS: expected a number of graphs, given %s", text);
    return (int)(total + campaign->shards - 1 - campaign->shard) / campaign->shards;
}

static bool is_in_graphs(const vxl_op_info_t *op)
{
    return is_chosen(op) && !find_reference(op->name)->alone;
}

/* The ops take turns to be in a graph. */
static void run_share(const struct campaign *campaign)
{
    int share = share_of(campaign), ops = count_ops(), usable = 0;
    for (int i = 0; i < ops; i++)
        usable += is_in_graphs(vxlGetOp(i));
    ck_assert_msg(usable, "VXLITE_TEST_OPS names no op that can be in a random graph");
    while (progress->agreed < share) {
        int turn = progress->drawn++, round = turn / ops;
        const vxl_op_info_t *op = vxlGetOp((turn % ops + campaign->shard) * 7919 % ops);
        int number = (round * campaign->shards + campaign->shard) * 2 + (turn + round) % 2;
        if (!is_in_graphs(op) || !run_graph(campaign, op, number))
            continue;
        progress->agreed++;
        if (progress->agreed % REPORT_EVERY == 0 || progress->agreed == share)
            printf("%s: %d distinct random graphs agree\n", campaign->target, progress->agreed);
        fflush(stdout);
    }
}

START_TEST(many_graphs)
{
    progress = &all_progress[_i / MOST_PROCESSES];
    /* What has failed before the first graph would fail again. */
    bool is_hopeless = _i % MOST_PROCESSES > 0 && progress->drawn == 0;
    struct campaign campaign;
    if (progress->is_over || is_hopeless ||
        !start_campaign(&campaign, TARGETS[_i / MOST_PROCESSES]))
        return;
    campaign.is_new = is_new;
    run_share(&campaign);
    end_campaign(&campaign);
    progress->is_over = true;
}
END_TEST

void add_many_graphs(Suite *suite)
{
    all_progress = mmap(nullptr, TARGET_COUNT * sizeof(*all_progress), PROT_READ | PROT_WRITE,
                        MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (all_progress == MAP_FAILED)
        abort();
    for (int i = 0; i < TARGET_COUNT; i++) {
        if (!is_wanted(TARGETS[i]))
            continue;
        TCase *tests = add_case(suite, TARGETS[i]);
        tcase_set_timeout(tests, 0);
        tcase_add_loop_test(tests, many_graphs, i * MOST_PROCESSES, (i + 1) * MOST_PROCESSES);
    }
}

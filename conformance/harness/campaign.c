#include "conformance/harness/campaign.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "conformance/harness/report.h"
#include "conformance/switch.h"

enum {
    LARGE = 300000
};

const char *const TARGETS[TARGET_COUNT] = {"cpu", "opencl", "cuda"};

static const struct level {
    const char *replay;
    struct effort cpu, gpu;
} levels[] = {
    {" VXLITE_TEST_EMULATED=1",
     {10, 10, 2, 60, 1, 8, 2, LARGE / 3, 2e6},
     {1, 1, 1, 4, 1, 5, 1, 0, 3e5}},
    {"", {40, 90, 2, 300, 2, 12, 2, LARGE, 1e7}, {1, 1, 32, 9, 12, 7, 2, LARGE, 1e7}},
    {" VXLITE_TEST_FULL=1",
     {120, INT_MAX, 8, 4000, 2, MAX_NODES, 2, LARGE, 2e7},
     {12, INT_MAX, 8, 240, 4, 10, 2, LARGE, 2e7, true}},
    {" VXLITE_TEST_GRAPHS=1",
     {0, 0, 0, 0, 1, 10, 1, LARGE / 2, 5e6, .usual_every = 100},
     {0, 0, 0, 0, 1, 7, 1, LARGE / 2, 5e6, .usual_every = 2}},
};

static const char *setting(const char *name, const char *fallback)
{
    const char *value = getenv(name);
    return value && *value ? value : fallback;
}

uint64_t chosen_seed(void)
{
    return strtoull(setting("VXLITE_TEST_SEED", "1"), nullptr, 10);
}

bool is_wanted(const char *target)
{
    return strstr(setting("VXLITE_TEST_TARGETS", "cpu"), target) != nullptr;
}

bool is_chosen(const vxl_op_info_t *op)
{
    const char *list = setting("VXLITE_TEST_CASE", setting("VXLITE_TEST_OPS", op->name));
    size_t length = strlen(op->name);
    for (const char *at = list; (at = strstr(at, op->name)); at++)
        if ((at == list || at[-1] == ',') && strchr(",/+", at[length]))
            return true;
    return false;
}

static bool is_cpu(const struct campaign *campaign)
{
    return strcmp(campaign->target, "cpu") == 0;
}

struct survey {
    struct campaign *campaign;
    bool available;
    char why_not[TEXT_SIZE];
};

static void VX_CALLBACK note_device(const vxl_device_info_t *device, void *user)
{
    struct survey *survey = user;
    struct campaign *campaign = survey->campaign;
    if (strcmp(device->target, campaign->target) == 0) {
        survey->available |= device->available;
        explain(survey->why_not, "%s", device->text);
    }
    if (!device->available)
        return;
    if (strcmp(device->target, "cpu") == 0 && campaign->isa_count < MAX_ISAS)
        snprintf(campaign->isas[campaign->isa_count++], sizeof(campaign->isas[0]), "%s",
                 device->id);
    for (int i = 1; i < TARGET_COUNT; i++)
        if (strcmp(device->target, TARGETS[i]) == 0 && strcmp(TARGETS[i], campaign->target) != 0 &&
            is_wanted(TARGETS[i]))
            campaign->other_gpu = TARGETS[i];
}

static void read_shard(struct campaign *campaign)
{
    const char *text = setting("VXLITE_TEST_SHARD", "0/1");
    char *end;
    campaign->shard = (int)strtol(text, &end, 10);
    campaign->shards = *end == '/' ? (int)strtol(end + 1, &end, 10) : 0;
    if (*end || campaign->shard < 0 || campaign->shard >= campaign->shards)
        fail_case("VXLITE_TEST_SHARD: expected I/N with I from 0 to N - 1, given %s", text);
}

static const struct level *chosen_level(void)
{
    if (setting("VXLITE_TEST_GRAPHS", nullptr))
        return &levels[3];
    return &levels[1 + is_on("VXLITE_TEST_FULL") - is_on("VXLITE_TEST_EMULATED")];
}

bool start_campaign(struct campaign *campaign, const char *target)
{
    *campaign = (struct campaign){
        .context = require_object(vxCreateContext()),
        .target = target,
        .seed = chosen_seed(),
        .only_case = setting("VXLITE_TEST_CASE", nullptr),
    };
    campaign->effort = is_cpu(campaign) ? chosen_level()->cpu : chosen_level()->gpu;
    /* For a few ops, there is time for the whole cross, or on a GPU for each border. */
    if (setting("VXLITE_TEST_OPS", nullptr) && chosen_level() == &levels[1]) {
        campaign->effort.least_structures = is_cpu(campaign) ? 60 : BORDER_MODES;
        campaign->effort.most_structures = is_cpu(campaign) ? 1000 : BORDER_MODES;
        campaign->effort.graphs = count_ops() * (is_cpu(campaign) ? 12 : 1);
    }
    read_shard(campaign);
    /* Listing the devices would load PoCL for nothing. This folder names no driver. */
    if (!is_wanted("opencl"))
        setenv("OCL_ICD_VENDORS", VXL_SOURCE_DIR "/conformance/harness", 1);
    struct survey survey = {campaign, .why_not = "it is not built"};
    REQUIRE(vxlListDevices(campaign->context, note_device, &survey));
    if (survey.available)
        return true;
    if (is_on("VXLITE_TEST_REQUIRE_GPU"))
        fail_case("%s is required, but not available: %s", target, survey.why_not);
    printf("Skipped: the tests on %s: %s\n", target, survey.why_not);
    end_campaign(campaign);
    return false;
}

void end_campaign(struct campaign *campaign)
{
    REQUIRE(vxReleaseContext(&campaign->context));
}

struct random random_for(uint64_t seed, const char *name, int number)
{
    for (; *name; name++)
        seed = mix(seed, (unsigned char)*name);
    return (struct random){mix(seed, number)};
}

static int list_variants(const struct campaign *campaign, const struct scene *scene, int number,
                         struct random *random, struct variant variants[MAX_VARIANTS])
{
    const char *gpu = campaign->target;
    vx_uint32 many = between(random, 2, 9);
    bool is_graph = scene->node_count > 1;
    int count = 0;
    if (campaign->only_variant) {
        variants[count++] = *campaign->only_variant;
        return count;
    }
    if (is_cpu(campaign)) {
        struct variant mixed = {.threads = many, .fusion = vx_true_e};
        for (int i = 0; i < MAX_ISAS && i < campaign->isa_count; i++) {
            const char *isa = mixed.targets[i] = campaign->isas[i];
            variants[count++] = (struct variant){{isa}, 1, vx_true_e, .guarded = true};
            variants[count++] = (struct variant){{isa}, many, !one_in(random, 3)};
        }
        if (is_graph)
            variants[count++] = mixed;
        return count;
    }
    /* Each variant of a graph is more kernels to compile, so a graph has only one. */
    if (is_graph && number % 3 == 2)
        variants[count++] =
            (struct variant){{gpu, "cpu", gpu, "generic", campaign->other_gpu}, many, vx_true_e};
    else
        variants[count++] = (struct variant){{gpu}, many, vx_true_e};
    if (campaign->effort.also_unfused && (!is_graph || number % 8 == 0))
        variants[count++] = (struct variant){{gpu}, 1, vx_false_e};
    return count;
}

/* A structure: one node of the op, or a graph that has one. Without an op, it is any graph. */
struct subject {
    const vxl_op_info_t *op;
    bool is_graph;
    int number;
    char name[TEXT_SIZE];
};

static bool draw(const struct campaign *campaign, struct scene *scene,
                 const struct subject *subject)
{
    scene->most_steps = campaign->effort.most_steps;
    struct random random = random_for(campaign->seed, subject->name, 0);
    if (!subject->is_graph)
        return draw_one_node(scene, &random, subject->op, subject->number);
    return draw_graph(scene, &random, subject->op, campaign->effort.most_nodes,
                      subject->number % 2 == 0);
}

static void announce(const struct campaign *campaign, const struct scene *scene, const char *name)
{
    char replay[TEXT_SIZE];
    if (campaign->only_variant || !campaign->target)
        explain(replay, "CK_RUN_CASE=%s (at %s)", campaign->target ? "entry_points" : "checksums",
                name);
    else
        explain(replay,
                "VXLITE_TEST_TARGETS=%s%s%s%s VXLITE_TEST_SEED=%" PRIu64 " VXLITE_TEST_CASE=%s",
                campaign->target, campaign->other_gpu ? "," : "",
                campaign->other_gpu ? campaign->other_gpu : "", chosen_level()->replay,
                campaign->seed, name);
    report_case(replay, scene);
}

/* Returns whether the case ran. Without a target, it runs no variant and adds to the checksum. */
static bool run_case(const struct campaign *campaign, struct scene *scene,
                     const struct subject *subject, int fill, uint64_t *sum)
{
    char name[TEXT_SIZE];
    explain(name, "%s/%d", subject->name, fill);
    if (campaign->only_case && strcmp(campaign->only_case, name) != 0)
        return false;
    struct random random = random_for(campaign->seed, name, 0);
    int size_number = subject->is_graph ? below(&random, 1 << 20)
                                        : subject->number * campaign->effort.fills + fill;
    scene->is_small =
        campaign->effort.usual_every && !one_in(&random, campaign->effort.usual_every);
    announce(campaign, nullptr, name);
    if (!fill_scene(scene, &random, size_number, campaign->effort.most_pixels))
        return false;
    struct variant variants[MAX_VARIANTS];
    int count =
        campaign->target ? list_variants(campaign, scene, subject->number, &random, variants) : 0;
    announce(campaign, scene, name);
    *sum = mix(*sum, run_trial(campaign->context, scene, variants, count,
                               campaign->effort.runs + subject->is_graph, &random));
    empty_scene(scene);
    return true;
}

static int run_fills(const struct campaign *campaign, struct subject subject, uint64_t *sum)
{
    static struct scene drawn, scene;
    explain(subject.name, "%s%s/%d", subject.op ? subject.op->name : "",
            subject.is_graph ? "+" : "", subject.number);
    announce(campaign, nullptr, subject.name);
    int fills = subject.is_graph ? campaign->effort.graph_fills : campaign->effort.fills, ran = 0;
    if (!draw(campaign, &scene, &subject) ||
        (campaign->is_new && !campaign->is_new(hash_structure(&scene))))
        fills = 0;
    /* A scene points into itself, so the copy is of use only once it is back in place. */
    drawn = scene;
    for (int fill = 0; fill < fills; fill++) {
        scene = drawn;
        ran += run_case(campaign, &scene, &subject, fill, sum);
    }
    report_case("", nullptr);
    return ran;
}

int run_one_node(const struct campaign *campaign, const vxl_op_info_t *op, int number)
{
    return run_fills(campaign, (struct subject){op, false, number}, &(uint64_t){});
}

int run_graph(const struct campaign *campaign, const vxl_op_info_t *op, int number)
{
    return run_fills(campaign, (struct subject){op, true, number}, &(uint64_t){});
}

int structure_at(uint64_t seed, const vxl_op_info_t *op, int step)
{
    /* A prime stride visits every point before any comes again. */
    int count = count_structures(op);
    struct random random = random_for(seed, op->name, -1);
    return (int)((below(&random, count) + (int64_t)step * 7919) % count) + step / count * count;
}

static void run_cases(struct campaign sample, const vxl_op_info_t *op, int cases,
                      const struct variant *variant)
{
    sample.only_variant = variant;
    sample.only_case = nullptr;
    int ran = 0;
    for (int i = 0; i < 100 * cases && ran < cases; i++)
        ran += op ? run_one_node(&sample, op, structure_at(sample.seed, op, i))
                  : run_graph(&sample, nullptr, i);
    if (ran < cases)
        fail_case("found only %d legal cases of %s", ran, op ? op->name : "random graphs");
}

void run_sample(const struct campaign *campaign, const vxl_op_info_t *op, struct variant variant)
{
    struct campaign sample = *campaign;
    sample.effort = (struct effort){.fills = 1,
                                    .graph_fills = 1,
                                    .most_nodes = 10,
                                    .runs = 1,
                                    .most_pixels = 200000,
                                    .most_steps = 2e6};
    run_cases(sample, op, 12, &variant);
}

void run_small_sample(const vxl_op_info_t *op, int cases, struct variant variant)
{
    struct campaign sample = {require_object(vxCreateContext()), "cpu", .seed = chosen_seed(),
                              .effort = {.fills = 1, .runs = 1, .most_steps = 3e5}};
    run_cases(sample, op, cases, &variant);
    end_campaign(&sample);
}

uint64_t op_checksum(vx_context context, const vxl_op_info_t *op)
{
    const struct campaign fixed = {context, .effort = {.fills = 1, .runs = 1, .most_steps = 2e5}};
    int wanted = (int)op->signature_count * (op->uses_border ? BORDER_MODES : 1), ran = 0;
    wanted = wanted > 20 ? wanted : 20;
    uint64_t sum = 0;
    for (int i = 0; i < 50 * wanted && ran < wanted; i++)
        ran += run_fills(&fixed, (struct subject){op, false, structure_at(0, op, i)}, &sum);
    return sum;
}

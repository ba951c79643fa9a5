#include "conformance/harness/campaign.h"

#include <inttypes.h>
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
     {0, 10, 4, 40, 2, 10, 2, LARGE / 3, 2e6},
     {0, 1, 1, 5, 1, 5, 1, 0, 2e6}},
    {"", {1, 40, 3, 300, 2, 12, 2, LARGE, 2e7}, {0, 1, 66, 9, 12, 7, 2, LARGE, 2e7}},
    {" VXLITE_TEST_FULL=1",
     {2, 120, 8, 2000, 2, MAX_NODES, 2, LARGE, 2e7},
     {1, 12, 8, 160, 4, 10, 2, LARGE, 2e7}},
};

static const char *setting(const char *name, const char *fallback)
{
    const char *value = getenv(name);
    return value && *value ? value : fallback;
}

bool is_wanted(const char *target)
{
    return strstr(setting("VXLITE_TEST_TARGETS", "cpu"), target) != NULL;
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
    return &levels[1 + is_on("VXLITE_TEST_FULL") - is_on("VXLITE_TEST_EMULATED")];
}

bool start_campaign(struct campaign *campaign, const char *target)
{
    *campaign = (struct campaign){
        .context = require_object(vxCreateContext()),
        .target = target,
        .seed = strtoull(setting("VXLITE_TEST_SEED", "1"), NULL, 10),
        .only_case = setting("VXLITE_TEST_CASE", NULL),
    };
    campaign->effort = is_cpu(campaign) ? chosen_level()->cpu : chosen_level()->gpu;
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
        for (int i = 0; i < campaign->isa_count; i++) {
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
    if (campaign->effort.crosses && (!is_graph || number % 8 == 0))
        variants[count++] = (struct variant){{gpu}, 1, vx_false_e};
    return count;
}

static bool draw(const struct campaign *campaign, struct scene *scene, const vxl_op_info_t *op,
                 int number)
{
    scene->most_steps = campaign->effort.most_steps;
    struct random random = random_for(campaign->seed, op ? op->name : "graph", number);
    if (op)
        return draw_one_node(scene, &random, op, number);
    draw_graph(scene, &random, campaign->effort.most_nodes, number % 2 == 0);
    return true;
}

/* Returns whether the case ran. Without a target, it runs no variant and adds to the checksum. */
static bool run_case(const struct campaign *campaign, struct scene *scene, const vxl_op_info_t *op,
                     int number, int fill, uint64_t *sum)
{
    char name[TEXT_SIZE], replay[TEXT_SIZE];
    explain(name, "%s/%d/%d", op ? op->name : "graph", number, fill);
    if ((campaign->only_case && strcmp(campaign->only_case, name) != 0) ||
        !draw(campaign, scene, op, number))
        return false;
    struct random random = random_for(campaign->seed, name, 0);
    int size_number = number * campaign->effort.fills + fill;
    if (!fill_scene(scene, &random, op ? size_number : below(&random, 1 << 20),
                    campaign->effort.most_pixels))
        return false;
    struct variant variants[MAX_VARIANTS];
    int count = campaign->target ? list_variants(campaign, scene, number, &random, variants) : 0;
    if (campaign->target)
        explain(replay,
                "VXLITE_TEST_TARGETS=%s%s%s%s VXLITE_TEST_SEED=%" PRIu64 " VXLITE_TEST_CASE=%s",
                campaign->target, campaign->other_gpu ? "," : "",
                campaign->other_gpu ? campaign->other_gpu : "", chosen_level()->replay,
                campaign->seed, name);
    else
        explain(replay, "CK_RUN_CASE=checksums (at %s)", name);
    report_case(replay, scene);
    *sum = mix(*sum, run_trial(campaign->context, scene, variants, count,
                               campaign->effort.runs + !op, &random));
    report_case("", NULL);
    empty_scene(scene);
    return true;
}

static int run_fills(const struct campaign *campaign, const vxl_op_info_t *op, int number,
                     uint64_t *sum)
{
    static struct scene scene;
    int ran = 0;
    for (int fill = 0; fill < (op ? campaign->effort.fills : campaign->effort.graph_fills); fill++)
        ran += run_case(campaign, &scene, op, number, fill, sum);
    return ran;
}

int run_structure(const struct campaign *campaign, const vxl_op_info_t *op, int number)
{
    uint64_t unused = 0;
    return run_fills(campaign, op, number, &unused);
}

bool is_legal(const struct campaign *campaign, const vxl_op_info_t *op, int number)
{
    static struct scene scene;
    return draw(campaign, &scene, op, number);
}

uint64_t op_checksum(vx_context context, const vxl_op_info_t *op)
{
    const struct campaign fixed = {context, .effort = {.fills = 1, .runs = 1, .most_steps = 4e5}};
    uint64_t sum = 0;
    for (int number = 0; number < count_structures(op) || number < 24; number++)
        run_fills(&fixed, op, number, &sum);
    return sum;
}

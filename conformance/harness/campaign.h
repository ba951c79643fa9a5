/* Which cases run, and in which ways. docs/testing.md describes the environment variables. */
#ifndef VXL_CONFORMANCE_CAMPAIGN_H
#define VXL_CONFORMANCE_CAMPAIGN_H

#include "conformance/harness/trial.h"

struct effort {
    int crosses;    /* times through each op's cross, or 0 for a sample of it */
    int structures; /* for each op, at least */
    int fills;      /* of each structure of one node */
    int graphs, graph_fills, most_nodes;
    int runs;        /* of each case of one node; a graph gets one more */
    int most_pixels; /* of the occasional large image; 0 for none */
    double most_steps;
};

struct campaign {
    vx_context context;
    const char *target;
    char isas[MAX_ISAS][16]; /* all that the CPU has, generic included */
    int isa_count;
    const char *other_gpu;
    uint64_t seed;
    struct effort effort;
    int shard, shards;
    const char *only_case;
    const struct variant *only_variant; /* optional: in place of the target's own */
};

enum {
    TARGET_COUNT = 3
};

extern const char *const TARGETS[TARGET_COUNT];

bool is_wanted(const char *target);

/* False, with a note on the standard output, if the target is not available. */
bool start_campaign(struct campaign *campaign, const char *target);
void end_campaign(struct campaign *campaign);

/* Runs the fills of a structure: that of a node if there is an op, and else of a random graph.
 * Returns how many ran. */
int run_structure(const struct campaign *campaign, const vxl_op_info_t *op, int number);

bool is_legal(const struct campaign *campaign, const vxl_op_info_t *op, int number);

/* Of what plain generic code gives in some cases of the op, whatever the environment says. */
uint64_t op_checksum(vx_context context, const vxl_op_info_t *op);

/* Numbers for one thing of that name. */
struct random random_for(uint64_t seed, const char *name, int number);

#endif

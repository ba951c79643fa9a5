/* Which cases run, and in which ways. docs/testing.md describes the environment variables. */
#ifndef VXL_CONFORMANCE_CAMPAIGN_H
#define VXL_CONFORMANCE_CAMPAIGN_H

#include "conformance/harness/trial.h"

struct effort {
    int least_structures, most_structures; /* of an op's cross, which repeats or is sampled */
    int fills;                             /* of each structure of one node */
    int graphs;                            /* which the ops take turns to be in */
    int graph_fills, most_nodes;
    int runs;        /* of each case of one node; a graph gets one more */
    int most_pixels; /* of the occasional large image; 0 for none */
    double most_steps;
    bool also_unfused; /* on a GPU */
    int usual_every;   /* if set, only one case in so many has more than a few hundred pixels */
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
    /* Optional: gets the hash of each structure, which runs only if this returns true. */
    bool (*is_new)(uint64_t hash);
};

enum {
    TARGET_COUNT = 3
};

extern const char *const TARGETS[TARGET_COUNT];

uint64_t chosen_seed(void);
bool is_wanted(const char *target);
/* Whether VXLITE_TEST_OPS, or VXLITE_TEST_CASE, leaves the op in. */
bool is_chosen(const vxl_op_info_t *op);

/* False, with a note on the standard output, if the target is not available. */
bool start_campaign(struct campaign *campaign, const char *target);
void end_campaign(struct campaign *campaign);

/* Each runs the fills of a structure, and returns how many ran. A graph has a node of the op. */
int run_one_node(const struct campaign *campaign, const vxl_op_info_t *op, int number);
int run_graph(const struct campaign *campaign, const vxl_op_info_t *op, int number);

/* A walk through the op's cross. Any stretch of it varies the borders, and then the signatures. */
int structure_at(uint64_t seed, const vxl_op_info_t *op, int step);

/* Some cases in one variant: of the op, or without one of random graphs. */
void run_sample(const struct campaign *campaign, const vxl_op_info_t *op, struct variant variant);

/* That many cases of the op on small images, in a context of their own. */
void run_small_sample(const vxl_op_info_t *op, int cases, struct variant variant);

/* Of what plain generic code gives in some cases of the op, whatever the environment says. */
uint64_t op_checksum(vx_context context, const vxl_op_info_t *op);

/* Numbers for one thing of that name. */
struct random random_for(uint64_t seed, const char *name, int number);

#endif

/* The two comparisons: of each node with its reference, and of each way to run a scene with the
 * nodes run one at a time, as unfused generic code on one thread. */
#ifndef VXL_CONFORMANCE_TRIAL_H
#define VXL_CONFORMANCE_TRIAL_H

#include "conformance/harness/scene.h"

enum {
    MAX_ISAS = 4,
    MAX_VARIANTS = 2 * MAX_ISAS + 1,
    MAX_MIXED = 6
};

/* One way to run a scene. */
struct variant {
    const char *targets[MAX_MIXED]; /* which the nodes are spread over; a NULL ends them */
    vx_uint32 threads;
    vx_bool fusion;
    bool guarded; /* every image that can ends at a guard page; else memory is drawn at random */
    /* Optional: in place of vxProcessGraph. It also gets the first node, and that node's objects.
     */
    vx_status (*run)(vx_graph graph, const struct call *call, const vx_reference *references);
};

/* Runs a filled scene that many times in each variant, and changes it between runs. Returns a
 * checksum of all that its nodes wrote. */
uint64_t run_trial(vx_context context, struct scene *scene, const struct variant *variants,
                   int variant_count, int runs, struct random *random);

#endif

/* Limits on how many things there may be. docs/limits.md lists them. */
#ifndef VXL_RUNTIME_COUNTS_H
#define VXL_RUNTIME_COUNTS_H

#include "runtime/reference.h"

enum {
    VXL_MAX_NODES = 262144, /* in a graph, with their replicas */
    VXL_MAX_QUEUES = 4096,  /* in a graph */
    VXL_MAX_LEAVES = 1048576,
};

/* Refuses, and logs, a whole of that many parts that are like the exemplar. noun names them. */
vx_status vxl_check_part_count(const char *function, vx_context context, const char *noun,
                               size_t count, vx_reference exemplar);

#endif

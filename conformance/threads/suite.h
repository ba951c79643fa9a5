/* The application's threads, the library's, and forks. */
#ifndef VXL_CONFORMANCE_THREADS_SUITE_H
#define VXL_CONFORMANCE_THREADS_SUITE_H

#include <pthread.h>
#include <stdatomic.h>

#include <VX/vx_khr_pipelining.h>

#include "conformance/framework/framework.h"

/* An image of this size is shared among the pool's threads. */
enum {
    LARGE_WIDTH = 512,
    LARGE_HEIGHT = 256
};

/* Makes a context, runs a graph on its pool in the background, and releases it all. Returns whether
 * that gave the right pixels. */
bool use_own_context(vx_uint8 level);
void doze(void);

void add_sharing_tests(TCase *tests);
void add_resting_tests(TCase *tests);
void add_fork_tests(TCase *tests);

#endif

/* The device's side of area.h. THREADS is a group's size, and TYPE the pixels'. */
#ifndef VXL_NODES_STATISTICS_AREA_GPU_H
#define VXL_NODES_STATISTICS_AREA_GPU_H

#include "targets/portable.h"

#define AREA_PARAMS VIEW_PARAMS(pixels), int left, int top, int width, int height, int image_width

/* The sum of the values of the threads before this one. All the group's threads must call it, with
 * THREADS words. Each one's total gains the whole group's. */
INLINE uint32_t sum_before(LOCAL uint32_t *sums, uint32_t value, uint32_t *total)
{
    int i = thread_x();
    uint32_t sum = value;
    sync_threads();
    sums[i] = sum;
    ROLLED
    for (int step = 1; step < THREADS; step *= 2) {
        sync_threads();
        sum += i >= step ? sums[i - step] : 0;
        sync_threads();
        sums[i] = sum;
    }
    sync_threads();
    *total += sums[THREADS - 1];
    return sum - value;
}

#endif

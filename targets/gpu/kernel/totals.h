/* A reduction's totals on a GPU: first in each thread, then in its group's shared memory, and only
 * then in the output. Every step is exact, so their order does not matter. */
#ifndef VXL_GPU_TOTALS_H
#define VXL_GPU_TOTALS_H

#include "targets/gpu/kernel/tile.h"

/* A thread's sum is below 2^40, so a group's can be added up in two words, split at this bit. */
#define SUM_SPLIT 20

struct running {
    int64_t sums[TOTAL_SUMS];
    uint32_t extremes[TOTAL_EXTREMES];
    int left, top, right, bottom; /* of the valid region, which alone counts */
    GLOBAL uint32_t *output;
    LOCAL uint32_t *group; /* laid out as the output is */
    int bins, group_bins;  /* the group has all the bins, or none if they do not fit */
};

/* The sums and extremes start as 0. Every thread of the group must call this and finish_running. */
INLINE void start_running(struct running *running, GLOBAL uint8_t *output, int bins,
                          LOCAL int *tile)
{
    running->output = (GLOBAL uint32_t *)output;
    running->group = (LOCAL uint32_t *)tile;
    running->bins = bins;
    running->group_bins = TOTAL_BINS_WORD + bins <= TILE_WORDS ? bins : 0;
    sync_threads();
    for (int i = thread_number(); i < TOTAL_BINS_WORD + running->group_bins;
         i += THREADS_X * THREADS_Y)
        running->group[i] = 0;
    sync_threads();
}

INLINE void count_in_bin(const struct running *running, int bin)
{
    if ((uint32_t)bin >= (uint32_t)running->bins)
        return;
    if (running->group_bins)
        fetch_add(running->group + TOTAL_BINS_WORD + bin, 1u);
    else
        fetch_add(running->output + TOTAL_BINS_WORD + bin, 1u);
}

/* OpenCL 1.2 has no 64-bit atomics. Whoever overflows the low word carries into the high one. */
INLINE void add_wide(GLOBAL uint32_t *words, int64_t value)
{
    uint32_t low = (uint32_t)value;
    if (value)
        fetch_add(words + 1,
                  (uint32_t)(value >> 32) + (uint32_t)(fetch_add(words, low) + low < low));
}

INLINE void finish_running(const struct running *running)
{
    LOCAL uint32_t *group = running->group;
    UNROLL
    for (int slot = 0; slot < TOTAL_SUMS; slot++) {
        if (running->sums[slot]) {
            fetch_add(group + 2 * slot, (uint32_t)running->sums[slot] & ((1u << SUM_SPLIT) - 1));
            fetch_add(group + 2 * slot + 1, (uint32_t)(running->sums[slot] >> SUM_SPLIT));
        }
    }
    UNROLL
    for (int slot = 0; slot < TOTAL_EXTREMES; slot++)
        if (running->extremes[slot])
            fetch_max(group + TOTAL_EXTREMES_WORD + slot, running->extremes[slot]);
    sync_threads();
    int i = thread_number();
    if (i < TOTAL_SUMS)
        add_wide(running->output + 2 * i,
                 (int64_t)(int32_t)group[2 * i + 1] * (1 << SUM_SPLIT) + group[2 * i]);
    if (i >= TOTAL_EXTREMES_WORD && i < TOTAL_BINS_WORD && group[i])
        fetch_max(running->output + i, group[i]);
    for (i += TOTAL_BINS_WORD; i < TOTAL_BINS_WORD + running->group_bins;
         i += THREADS_X * THREADS_Y)
        if (group[i])
            fetch_add(running->output + i, group[i]);
}

#endif

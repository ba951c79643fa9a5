/* A sweep for each row of the window, where registers are few and lanes slide slowly. A chunk's
 * pairs are stored, and then loaded for both of their pixels.
 *
 * Each step along the window's row has a blend's planes. They overlap, since a plane needs only a
 * chunk and the reach before it. */
#ifndef VXL_FILTER_BILATERAL_STORED_H
#define VXL_FILTER_BILATERAL_STORED_H

#include "nodes/filter/bilateral_window.h"

enum {
    IN_STEP = 3 /* vectors that are weighed together */
};

static_assert(BILATERAL_CHUNK % (IN_STEP * LANES_32) == 0, "a chunk is whole steps and blocks");

INLINE int vectors_for(int type)
{
    return pixel_channels(type) == 1 ? IN_STEP : 1;
}

INLINE int count_sweeps(const struct window *window)
{
    return window->radius + 1;
}

INLINE void weigh_chunk(const struct window *window, ptrdiff_t first, int dy, int type)
{
    ptrdiff_t pitch = bilateral_pair_pitch(window->radius);
    ptrdiff_t end = VXL_MIN(first + BILATERAL_CHUNK, window->count + 2 * (ptrdiff_t)window->radius);
    float *planes = window->pairs + pitch - BILATERAL_CHUNK;
    for (int reach = window->reaches[dy], dx = reach; dx >= last_step(reach, dy); dx--) {
        for (ptrdiff_t at = first; at < end; at += (ptrdiff_t)IN_STEP * LANES_32) {
            struct blend pairs[IN_STEP];
            UNROLL
            for (ptrdiff_t v = 0; v < IN_STEP; v++) {
                vf32 centre[4];
                load_floats(window->lines[0] + at + v * LANES_32, window->pitch, type, centre);
                pairs[v] = compare_at(window, at + v * LANES_32, dx, dy, centre, type);
                store_floats(planes + pitch + at + v * LANES_32, pitch, type, pairs[v].differences);
            }
            weigh(pairs, IN_STEP, type);
            UNROLL
            for (ptrdiff_t v = 0; v < IN_STEP; v++)
                store_f32(planes + at + v * LANES_32, pairs[v].weight);
        }
        planes += pitch * (pixel_channels(type) + 1);
    }
}

INLINE void sum_pairs(const struct window *window, ptrdiff_t at, int dy, struct blend *ours,
                      struct blend *theirs, int type)
{
    ptrdiff_t pitch = bilateral_pair_pitch(window->radius);
    const float *planes = window->pairs + pitch - BILATERAL_CHUNK + at;
    int reach = window->reaches[dy], last = last_step(reach, dy);
    UNROLL
    for (int v = 0; v < vectors_for(type); v++)
        ours[v] = theirs[v] = empty_blend();
    for (ptrdiff_t back = dy ? 2 * reach : reach, dx = reach; dx >= last; dx--, back--) {
        UNROLL
        for (ptrdiff_t v = 0; v < vectors_for(type); v++) {
            struct blend pair = load_blend(planes + v * LANES_32, pitch, type);
            add_pair(&ours[v], &pair, type);
            pair = load_blend(planes + v * LANES_32 - back, pitch, type);
            add_pair(&theirs[v], &pair, type);
        }
        planes += pitch * (pixel_channels(type) + 1);
    }
}

/* From sweep to sweep, the centre's blend replaces the one from above, a radius further left. */
INLINE void blend_block(const struct window *window, ptrdiff_t at, int dy, uint8_t *out, int type)
{
    if (at % BILATERAL_CHUNK == 0)
        weigh_chunk(window, at, dy, type);
    struct blend ours[IN_STEP], theirs[IN_STEP];
    sum_pairs(window, at, dy, ours, theirs, type);
    UNROLL
    for (ptrdiff_t v = 0; v < vectors_for(type); v++, at += LANES_32) {
        float *kept = window->above[0] + at;
        struct blend blend = load_blend(dy ? kept : kept + window->radius, window->pitch, type);
        if (dy)
            hand_down(window, at, dy, &theirs[v], type);
        else
            add_opposite(&blend, &theirs[v], type);
        add_blend(&blend, &ours[v], type);
        if (dy < window->radius) {
            store_blend(kept, window->pitch, &blend, type);
            continue;
        }
        vf32 centre[4];
        load_floats(window->lines[0] + at, window->pitch, type, centre);
        store_result(out + v * LANES_32 * pixel_size(type), &blend, centre, type);
    }
}

#endif

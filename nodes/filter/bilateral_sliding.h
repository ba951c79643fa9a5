/* One sweep over the whole window, in registers. The sums for the other pixel of each pair slide
 * along the lanes to meet it. Each pair leaves the next block the blend of its last vector. */
#ifndef VXL_FILTER_BILATERAL_SLIDING_H
#define VXL_FILTER_BILATERAL_SLIDING_H

#include "nodes/filter/bilateral_window.h"
#include "targets/cpu/shuffles.h"

/* How many go in step, as far as the registers allow. */
INLINE int vectors_for(int type)
{
    return pixel_channels(type) == 1 ? 3 : 2;
}

INLINE int count_sweeps(const struct window *)
{
    return 1;
}

/* Moves a block's blends one lane to the right. Returns the next carry. */
INLINE float *slide_blends(struct blend *blends, float *carry, int type)
{
    struct blend before = load_blend(carry, LANES_32, type);
    store_blend(carry, LANES_32, &blends[vectors_for(type) - 1], type);
    UNROLL
    for (int v = vectors_for(type) - 1; v >= 0; v--) {
        const struct blend *low = v ? &blends[v - 1] : &before;
        blends[v].weight = slide_f32(low->weight, blends[v].weight, -1);
        UNROLL
        for (int c = 0; c < pixel_channels(type); c++)
            blends[v].differences[c] = slide_f32(low->differences[c], blends[v].differences[c], -1);
    }
    return carry + (ptrdiff_t)(pixel_channels(type) + 1) * LANES_32;
}

/* One row of the window. A lane of `theirs` is for the neighbour that its centre met last. */
struct meeting {
    vf32 centres[MOST_PAIRS][4];
    struct blend ours[MOST_PAIRS], theirs[MOST_PAIRS];
};

INLINE void meet(const struct window *window, ptrdiff_t at, int dx, int dy, struct meeting *row,
                 int type)
{
    struct blend pairs[MOST_PAIRS];
    UNROLL
    for (ptrdiff_t v = 0; v < vectors_for(type); v++)
        pairs[v] = compare_at(window, at + v * LANES_32, dx, dy, row->centres[v], type);
    weigh(pairs, vectors_for(type), type);
    UNROLL
    for (int v = 0; v < vectors_for(type); v++) {
        add_pair(&row->ours[v], &pairs[v], type);
        add_pair(&row->theirs[v], &pairs[v], type);
    }
}

INLINE float *meet_row(const struct window *window, ptrdiff_t at, int dy, struct meeting *row,
                       float *carry, int type)
{
    UNROLL
    for (int v = 0; v < vectors_for(type); v++)
        row->ours[v] = row->theirs[v] = empty_blend();
    int reach = window->reaches[dy];
    meet(window, at, reach, dy, row, type);
    for (int dx = reach - 1; dx >= last_step(reach, dy); dx--) {
        carry = slide_blends(row->theirs, carry, type);
        meet(window, at, dx, dy, row, type);
    }
    return carry;
}

INLINE void blend_block(const struct window *window, ptrdiff_t at, int, uint8_t *out, int type)
{
    int radius = window->radius, vectors = vectors_for(type);
    ptrdiff_t pitch = window->pitch;
    struct meeting row;
    struct blend blends[MOST_PAIRS];
    UNROLL
    for (ptrdiff_t v = 0; v < vectors; v++)
        load_floats(window->lines[0] + at + v * LANES_32, pitch, type, row.centres[v]);
    float *carry = meet_row(window, at, 0, &row, window->pairs, type);
    carry = slide_blends(row.theirs, carry, type);
    UNROLL
    for (ptrdiff_t v = 0; v < vectors; v++) {
        blends[v] = load_blend(window->above[0] + at + radius + v * LANES_32, pitch, type);
        add_opposite(&blends[v], &row.theirs[v], type);
        add_blend(&blends[v], &row.ours[v], type);
    }
    for (int dy = 1; dy <= radius; dy++) {
        carry = meet_row(window, at, dy, &row, carry, type);
        UNROLL
        for (ptrdiff_t v = 0; v < vectors; v++) {
            add_blend(&blends[v], &row.ours[v], type);
            hand_down(window, at + v * LANES_32, dy, &row.theirs[v], type);
        }
    }
    UNROLL
    for (ptrdiff_t v = 0; v < vectors; v++)
        store_result(out + v * LANES_32 * pixel_size(type), &blends[v], row.centres[v], type);
}

#endif

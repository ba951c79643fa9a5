/* The window that the bilateral filters keep in their memo on the CPU. */
#ifndef VXL_FILTER_BILATERAL_WINDOW_H
#define VXL_FILTER_BILATERAL_WINDOW_H

#include "nodes/filter/bilateral.h"
#include "nodes/vectors.h"
#include "targets/cpu/channels.h"

enum {
    MAX_RADIUS = MAX_BILATERAL_SIZE / 2
};

/* The centre's row and those below it. Places count from a radius left of the span. */
struct window {
    float *lines[MAX_RADIUS + 1]; /* a plane for each channel */
    float *above[MAX_RADIUS + 1]; /* blends of the rows above each, a radius further right */
    int reaches[MAX_RADIUS + 1];
    float *pairs; /* what one block leaves for the next */
    const uint8_t *coming;
    ptrdiff_t pitch, count;
    int radius;
    float values, distances[MAX_RADIUS + 1][MAX_BILATERAL_SIZE];
};

INLINE void load_floats(const float *line, ptrdiff_t pitch, int type, vf32 *pixel)
{
    UNROLL
    for (int c = 0; c < pixel_channels(type); c++)
        pixel[c] = load_f32(line + c * pitch);
}

INLINE void store_floats(float *line, ptrdiff_t pitch, int type, const vf32 *pixel)
{
    UNROLL
    for (int c = 0; c < pixel_channels(type); c++)
        store_f32(line + c * pitch, pixel[c]);
}

INLINE struct blend load_blend(const float *planes, ptrdiff_t pitch, int type)
{
    struct blend blend = empty_blend();
    blend.weight = load_f32(planes);
    load_floats(planes + pitch, pitch, type, blend.differences);
    return blend;
}

INLINE void store_blend(float *planes, ptrdiff_t pitch, const struct blend *blend, int type)
{
    store_f32(planes, blend->weight);
    store_floats(planes + pitch, pitch, type, blend->differences);
}

/* Adds a row whose differences were taken from the other side. */
INLINE void add_opposite(struct blend *blend, const struct blend *row, int type)
{
    blend->weight += row->weight;
    UNROLL
    for (int c = 0; c < pixel_channels(type); c++)
        blend->differences[c] -= row->differences[c];
}

/* Of the vector of centres at that place, and their neighbours. */
INLINE struct blend compare_at(const struct window *window, ptrdiff_t at, int dx, int dy,
                               const vf32 *centre, int type)
{
    vf32 neighbour[4];
    load_floats(window->lines[dy] + at + dx, window->pitch, type, neighbour);
    return compare(neighbour, centre, window->distances[dy][MAX_RADIUS + dx], window->values, type);
}

/* Gives a row below the centre's its sums, which are for the places a reach to the left. */
INLINE void hand_down(const struct window *window, ptrdiff_t at, int dy, const struct blend *row,
                      int type)
{
    float *above = window->above[dy] + at + window->radius - window->reaches[dy];
    struct blend theirs =
        dy < window->radius ? load_blend(above, window->pitch, type) : empty_blend();
    add_opposite(&theirs, row, type);
    store_blend(above, window->pitch, &theirs, type);
}

INLINE void store_result(uint8_t *out, const struct blend *blend, const vf32 *centre, int type)
{
    vi32 samples[4];
    blend_to_samples(blend, centre, type, samples);
    store_channels_i32(out, type, samples);
}

#endif

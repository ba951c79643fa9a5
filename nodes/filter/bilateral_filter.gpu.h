/* A thread for each position of a tensor. TYPE, RADIUS, EDGE and THREADS come from the plan. */
#include "nodes/filter/bilateral.shared.h"

struct grid {
    GLOBAL const uint8_t *elements;
    int64_t step, pitch;
    int width, height, fill;
};

INLINE void read_position(const struct grid *grid, int x, int y, vf32 *values)
{
    int outside =
        EDGE == EDGE_CONSTANT && (x < 0 || y < 0 || x >= grid->width || y >= grid->height);
    GLOBAL const uint8_t *first = grid->elements +
                                  substitute_index(y, grid->height, EDGE) * grid->pitch +
                                  substitute_index(x, grid->width, EDGE) * grid->step;
    UNROLL
    for (int c = 0; c < pixel_channels(TYPE); c++)
        values[c] = to_f32(outside ? grid->fill
                                   : load_pixel(first + c * sample_size(TYPE), sample_type(TYPE)));
}

KERNEL(THREADS, 1)
bilateral_filter(VIEW_PARAMS(in), int64_t in_step, VIEW_PARAMS(out), int64_t out_step, int width,
                 int height, int fill, float space, float values)
{
    int x = group_y() * THREADS + thread_x(), y = group_x();
    if (x >= width)
        return;
    const struct grid grid = {in + in_offset, in_step, in_pitch, width, height, fill};
    vi32 samples[4];
#define READ(dx, dy, floats) read_position(&grid, x + (dx), y + (dy), floats)
    BLEND_WINDOW(ROLLED, READ, RADIUS, 1, space, values, TYPE, samples)
    UNROLL
    for (int c = 0; c < pixel_channels(TYPE); c++)
        store_pixel(out + out_offset + y * out_pitch + x * out_step + c * sample_size(TYPE),
                    sample_type(TYPE), samples[c]);
}

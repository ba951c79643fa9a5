/* A resize in fixed point. A stage may do only one axis, with levels in a U16 image. */
#ifndef VXL_RESIZE_FIXED_GPU_H
#define VXL_RESIZE_FIXED_GPU_H

#include "nodes/resize/fixed.shared.h"
#include "nodes/resize/resize.gpu.h"

INLINE int weighted_byte(const struct site *p, struct run columns, int tap, int y)
{
    const struct image *image = source(p, RESIZE_INPUT);
    return fetch_channel(image, image->type, p->channel, columns.first + tap, y) *
           (int)columns.weights[tap * columns.pitch];
}

INLINE int level_at(const struct site *p, struct run columns, int y)
{
    const struct image *image = source(p, RESIZE_INPUT);
    if (sample_type(image->type) == PIXEL_U16)
        return fetch_channel(image, image->type, p->channel, columns.first, y) - LEVEL_OFFSET;
    int sum = LEVEL_ROUNDING + weighted_byte(p, columns, 0, y);
    if (stage_constant(p, RESIZE_TWO_TAPS))
        return (sum + weighted_byte(p, columns, 1, y)) >> LEVEL_SHIFT;
    ROLLED
    for (int tap = 1; tap < columns.count; tap++)
        sum += weighted_byte(p, columns, tap, y);
    return sum >> LEVEL_SHIFT;
}

SAMPLE_BODY(resize_fixed, 32)
{
    const struct run columns = run_of(p, 0, site_x(p), stage_channels(p), p->channel);
    const struct run rows = run_of(p, 1, site_y(p), 1, 0);
    int first = level_at(p, columns, rows.first), sum = first;
    if (stage_constant(p, RESIZE_TYPE) == PIXEL_U16) {
        out_i32(p, 0, PIXEL_U16, first + LEVEL_OFFSET);
        return;
    }
    ROLLED
    for (int tap = 1; tap < rows.count; tap++)
        sum = add_level(sum, first, level_at(p, columns, rows.first + tap),
                        (int)rows.weights[tap * rows.pitch]);
    out_i32(p, 0, PIXEL_U8, clamp_i32(sum >> LEVEL_BITS, 0, 255));
}

#endif

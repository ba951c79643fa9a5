#include "targets/body.h"

/* 255 within 128 of the centre, falling to 0 at 383 from it. */
INLINE vi32 color_ramp(vi32 position, int centre)
{
    vi32 distance = max_i32(position - centre, centre - position);
    return min_i32(max_i32(383 - distance, splat_i32(0)), splat_i32(255));
}

/* Argument 0 is the last disparity, at least 1. The dividend is exact in a float, and the quotient
 * is either whole or at least 1/1023 from whole, so truncating it is integer division. */
BODY(color_disparity, 32)
{
    vi32 disparity = in_i32(p, 0, PIXEL_S16, 0, 0), last = splat_i32(arg_int(p, 0));
    vi32 position = trunc_i32(divide_f32(to_f32(min_i32(disparity, last) * 1020), to_f32(last)));
    vi32 color = color_ramp(position, 765) | color_ramp(position, 510) << 8 |
                 color_ramp(position, 255) << 16;
    out_i32(p, 0, PIXEL_RGB, select_i32(disparity < 0, splat_i32(0), color));
}

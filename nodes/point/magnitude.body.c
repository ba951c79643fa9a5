#include "targets/body.h"

/* Both forms truncate a root that is within 0.5 to get r, which is then the result or one less. It
 * is one less exactly when x^2 + y^2 > r^2 + r. */

INLINE vi32 any_length(vi16 x, vi16 y, int part)
{
    vi32 square = (vi32)min_u32(square_sum_i16(x, y, part), (vu32)splat_i32(32767 * 32767));
    vi32 r = trunc_i32(rough_sqrt_f32(to_f32(square)));
    return r + (vi32)((vu32)(r * r + r - square) >> 31);
}

/* Up to this gradient, which covers nearly every 3x3 Sobel, the quick estimate of a root will do,
 * and the test's difference fits 16 bits. */
#define SHORT_GRADIENT 960

INLINE int any_is_long(vi16 x, vi16 y)
{
    vi16 most = max_i16(max_i16(x, y), ~min_i16(x, y));
    return any_i16(most > SHORT_GRADIENT - 1);
}

INLINE vi32 short_root(vi16 x, vi16 y, int part)
{
    return trunc_i32(estimate_sqrt_f32(to_f32((vi32)square_sum_i16(x, y, part))));
}

BODY(magnitude, 16)
{
    vi16 x = in_i16(p, 0, PIXEL_S16, 0, 0), y = in_i16(p, 1, PIXEL_S16, 0, 0);
    if (LANES_16 == 1 || any_is_long(x, y)) {
        out_i16(p, 0, PIXEL_S16, join_i16(any_length(x, y, 0), any_length(x, y, 1)));
    } else {
        vi16 r = join_i16(short_root(x, y, 0), short_root(x, y, 1));
        out_i16(p, 0, PIXEL_S16, r - ((r * r + r - (x * x + y * y)) >> 15));
    }
}

/* A binary threshold of x^2 + y^2, with threshold.body.c's arguments. The bound is not negative,
 * so the room under it fits even when the sum is 2^31. */
BODY(test_square_sum, 16)
{
    vi16 x = in_i16(p, 0, PIXEL_S16, 0, 0), y = in_i16(p, 1, PIXEL_S16, 0, 0);
    vu32 bound = (vu32)splat_i32(arg_int(p, 1));
    vi16 room = saturating_join_i16((vi32)(bound - square_sum_i16(x, y, 0)),
                                    (vi32)(bound - square_sum_i16(x, y, 1)));
    out_i16(p, 0, PIXEL_U8,
            select_i16(room < 0, splat_i16(arg_int(p, 3)), splat_i16(arg_int(p, 2))));
}

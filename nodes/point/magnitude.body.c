#include "targets/body.h"

BODY(magnitude, 32)
{
    vu32 x = (vu32)in_i32(p, 0, PIXEL_S16, 0, 0), y = (vu32)in_i32(p, 1, PIXEL_S16, 0, 0);
    vi32 square = (vi32)min_u32(x * x + y * y, (vu32)splat_i32(32767 * 32767));
    /* The root rounds up from r exactly when square > r^2 + r. That test also mends an r that the
     * float root left one off, which happens only close to a whole number. */
    vi32 r = trunc_i32(rough_sqrt_f32(to_f32(square)));
    out_i32(p, 0, PIXEL_S16, r - ((r * r + r - square) >> 31));
}

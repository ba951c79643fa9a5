#include "targets/body.h"

/* The arguments are the lower and upper bounds, and the values within and outside them. Constant 0
 * says whether there is a lower bound: a binary threshold is an upper one with the values swapped.
 */
INLINE void threshold(const struct site *p, int type)
{
    vi16 value = in_i16(p, 0, type, 0, 0);
    vi16 outside = value > splat_i16(arg_int(p, 1));
    if (stage_constant(p, 0))
        outside |= value < splat_i16(arg_int(p, 0));
    out_i16(p, 0, PIXEL_U8,
            select_i16(outside, splat_i16(arg_int(p, 3)), splat_i16(arg_int(p, 2))));
}

BODY(threshold_u8, 16)
{
    threshold(p, PIXEL_U8);
}
BODY(threshold_s16, 16)
{
    threshold(p, PIXEL_S16);
}

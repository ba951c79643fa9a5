#include "targets/body.h"

/*  1 1 1
 *  1 1 1  / 9, rounded down
 *  1 1 1 */
BODY(box3x3_columns, 16)
{
    out_i16(p, 0, PIXEL_S16,
            in_i16(p, 0, PIXEL_U8, 0, -1) + in_i16(p, 0, PIXEL_U8, 0, 0) +
                in_i16(p, 0, PIXEL_U8, 0, 1));
}

BODY(box3x3_rows, 16)
{
    vi16 sum = in_i16(p, 0, PIXEL_S16, -1, 0) + in_i16(p, 0, PIXEL_S16, 0, 0) +
               in_i16(p, 0, PIXEL_S16, 1, 0);
    /* That is 2^16 / 9, rounded up: exact for sums up to 2295. */
    out_i16(p, 0, PIXEL_U8, multiply_high_i16(sum, splat_i16(7282)));
}

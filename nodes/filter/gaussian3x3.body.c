#include "targets/body.h"

/*  1 2 1
 *  2 4 2  / 16, rounded down
 *  1 2 1 */
BODY(gaussian3x3_columns, 16)
{
    vi16 middle = in_i16(p, 0, PIXEL_U8, 0, 0);
    out_i16(p, 0, PIXEL_S16,
            in_i16(p, 0, PIXEL_U8, 0, -1) + 2 * middle + in_i16(p, 0, PIXEL_U8, 0, 1));
}

BODY(gaussian3x3_rows, 16)
{
    vi16 middle = in_i16(p, 0, PIXEL_S16, 0, 0);
    vi16 sum = in_i16(p, 0, PIXEL_S16, -1, 0) + 2 * middle + in_i16(p, 0, PIXEL_S16, 1, 0);
    out_i16(p, 0, PIXEL_U8, sum >> 4);
}

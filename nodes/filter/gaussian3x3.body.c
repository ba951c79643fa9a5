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

/* The same in 8-bit lanes, of which a vector has twice as many. Averages give an estimate that is
 * at most 2 too high, and the sum's low byte has the result's low four bits, which correct it. */
enum {
    ESTIMATE,
    LOW_BYTE
};

INLINE vu8 estimate(const struct site *p, int port, int dx, int dy)
{
    return average_u8(average_u8(in_u8(p, port, -dx, -dy), in_u8(p, port, dx, dy)),
                      in_u8(p, port, 0, 0));
}

INLINE vu8 low_byte(const struct site *p, int port, int dx, int dy)
{
    vu8 middle = in_u8(p, port, 0, 0);
    return (in_u8(p, port, -dx, -dy) + middle + (in_u8(p, port, dx, dy) + middle)) & 255;
}

BODY(gaussian3x3_byte_columns, 8)
{
    vu8 rough = estimate(p, 0, 0, 1), low = low_byte(p, 0, 0, 1);
    out_u8(p, ESTIMATE, rough);
    out_u8(p, LOW_BYTE, low);
}

BODY(gaussian3x3_byte_rows, 8)
{
    vu8 rough = estimate(p, ESTIMATE, 1, 0);
    /* The mask also drops what the wider shift brings in from the next byte. */
    vu8 bits = (vu8)((vu16)low_byte(p, LOW_BYTE, 1, 0) >> 4);
    out_u8(p, 0, rough - ((rough - bits) & 15));
}

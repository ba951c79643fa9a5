#include "targets/body.h"

/* The picture under the marks. */
BODY(backdrop_u8, 32)
{
    out_i32(p, 0, PIXEL_RGB, in_i32(p, 0, PIXEL_U8, 0, 0) * 0x010101);
}
BODY(backdrop_rgb, 32)
{
    out_i32(p, 0, PIXEL_RGB, in_i32(p, 0, PIXEL_RGB, 0, 0));
}
BODY(backdrop_rgbx, 32)
{
    out_i32(p, 0, PIXEL_RGB, in_i32(p, 0, PIXEL_RGBX, 0, 0));
}

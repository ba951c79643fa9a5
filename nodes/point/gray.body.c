#include "targets/body.h"

/* The sum in thousandths is exact in a float. With 500.5 added, the quotient is at least 0.0005
 * from a whole number, far more than the product's error, so truncating it rounds halves up
 * exactly. */
INLINE void gray(const struct site *p, int type)
{
    vi32 pixel = in_i32(p, 0, type, 0, 0);
    vf32 sum = fma_f32(to_f32(pixel & 0xff), splat_f32(299.0f), splat_f32(500.5f));
    sum = fma_f32(to_f32(pixel & 0xff00), splat_f32(587.0f / 0x100), sum);
    sum = fma_f32(to_f32(pixel & 0xff0000), splat_f32(114.0f / 0x10000), sum);
    out_i32(p, 0, PIXEL_U8, trunc_i32(sum * 0.001f));
}

BODY(gray_rgb, 32)
{
    gray(p, PIXEL_RGB);
}
BODY(gray_rgbx, 32)
{
    gray(p, PIXEL_RGBX);
}
BODY(gray_u8, 16)
{
    out_i16(p, 0, PIXEL_U8, in_i16(p, 0, PIXEL_U8, 0, 0));
}

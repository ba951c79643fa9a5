#include "targets/body.h"

enum {
    SUM_XX,
    SUM_YY,
    SUM_XY
};

INLINE void harris_columns(const struct site *p, int type, int radius)
{
    vf32 x = in_f32(p, 0, type, 0, -radius), y = in_f32(p, 1, type, 0, -radius);
    vf32 xx = x * x, yy = y * y, xy = x * y;
    UNROLL
    for (int dy = 1 - radius; dy <= radius; dy++) {
        x = in_f32(p, 0, type, 0, dy);
        y = in_f32(p, 1, type, 0, dy);
        xx = fma_f32(x, x, xx);
        yy = fma_f32(y, y, yy);
        xy = fma_f32(x, y, xy);
    }
    out_f32(p, SUM_XX, xx);
    out_f32(p, SUM_YY, yy);
    out_f32(p, SUM_XY, xy);
}

INLINE vf32 harris_sum(const struct site *p, int port, int radius)
{
    vf32 sum = in_f32(p, port, PIXEL_F32, -radius, 0);
    UNROLL
    for (int dx = 1 - radius; dx <= radius; dx++)
        sum += in_f32(p, port, PIXEL_F32, dx, 0);
    return sum;
}

/* The arguments are the threshold, -k, and the gradients' scale squared. */
INLINE void harris_rows(const struct site *p, int radius)
{
    vf32 scale = splat_f32(arg_float(p, 2));
    vf32 xx = harris_sum(p, SUM_XX, radius) * scale;
    vf32 yy = harris_sum(p, SUM_YY, radius) * scale;
    vf32 xy = harris_sum(p, SUM_XY, radius) * scale;
    vf32 trace = xx + yy, determinant = fma_f32(xx, yy, -(xy * xy));
    vf32 score = fma_f32(trace * trace, splat_f32(arg_float(p, 1)), determinant);
    out_f32(p, 0, select_f32(score > splat_f32(arg_float(p, 0)), score, splat_f32(0.0f)));
}

BODY(harris3_columns_s16, 32)
{
    harris_columns(p, PIXEL_S16, 1);
}
BODY(harris5_columns_s16, 32)
{
    harris_columns(p, PIXEL_S16, 2);
}
BODY(harris7_columns_s16, 32)
{
    harris_columns(p, PIXEL_S16, 3);
}
BODY(harris3_columns_s32, 32)
{
    harris_columns(p, PIXEL_S32, 1);
}
BODY(harris5_columns_s32, 32)
{
    harris_columns(p, PIXEL_S32, 2);
}
BODY(harris7_columns_s32, 32)
{
    harris_columns(p, PIXEL_S32, 3);
}
BODY(harris3_rows, 32)
{
    harris_rows(p, 1);
}
BODY(harris5_rows, 32)
{
    harris_rows(p, 2);
}
BODY(harris7_rows, 32)
{
    harris_rows(p, 3);
}

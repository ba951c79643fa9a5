#include "targets/body.h"

/* size   smoothing            derivative
 *   3    1 2 1                -1 0 1
 *   5    1 4 6 4 1            -1 -2 0 2 1
 *   7    1 6 15 20 15 6 1     -1 -4 -5 0 5 4 1
 *
 * The column pass gives each column's smoothed value (at most 64 * 255) and its derivative. The row
 * pass applies the other filter to each. Both are written over taps t(-radius) to t(radius). */
#define SMOOTH(t, radius)                                                                          \
    ((radius) == 1   ? (t(-1) + t(1)) + 2 * t(0)                                                   \
     : (radius) == 2 ? (t(-2) + t(2)) + 4 * (t(-1) + t(1)) + 6 * t(0)                              \
                     : (t(-3) + t(3)) + 6 * (t(-2) + t(2)) + 15 * (t(-1) + t(1)) + 20 * t(0))

#define DIFFERENTIATE(t, radius)                                                                   \
    ((radius) == 1   ? t(1) - t(-1)                                                                \
     : (radius) == 2 ? (t(2) - t(-2)) + 2 * (t(1) - t(-1))                                         \
                     : (t(3) - t(-3)) + 4 * (t(2) - t(-2)) + 5 * (t(1) - t(-1)))

enum {
    SMOOTHED,
    DERIVATIVE
};
enum {
    GRAD_X,
    GRAD_Y
};

INLINE void sobel_columns(const struct site *p, int radius)
{
#define PIXEL(i) in_i16(p, 0, PIXEL_U8, 0, i)
    vi16 smoothed = SMOOTH(PIXEL, radius), derivative = DIFFERENTIATE(PIXEL, radius);
#undef PIXEL
    out_i16(p, SMOOTHED, PIXEL_S16, smoothed);
    out_i16(p, DERIVATIVE, PIXEL_S16, derivative);
}

INLINE void sobel_rows(const struct site *p, int radius)
{
#define ACROSS(i) in_i16(p, SMOOTHED, PIXEL_S16, i, 0)
#define DOWN(i) in_i16(p, DERIVATIVE, PIXEL_S16, i, 0)
    if (wanted(p, GRAD_X))
        out_i16(p, GRAD_X, PIXEL_S16, DIFFERENTIATE(ACROSS, radius));
    if (wanted(p, GRAD_Y))
        out_i16(p, GRAD_Y, PIXEL_S16, SMOOTH(DOWN, radius));
#undef ACROSS
#undef DOWN
}

BODY(sobel3_columns, 16)
{
    sobel_columns(p, 1);
}
BODY(sobel5_columns, 16)
{
    sobel_columns(p, 2);
}
BODY(sobel7_columns, 16)
{
    sobel_columns(p, 3);
}
BODY(sobel3_rows, 16)
{
    sobel_rows(p, 1);
}
BODY(sobel5_rows, 16)
{
    sobel_rows(p, 2);
}

/* Writes a + weight * b. */
INLINE void out_wide_sum(const struct site *p, int port, vi16 a, int weight, vi16 b)
{
    out_parts_i32(p, port, PIXEL_S32, multiply_add_i16(a, splat_i16(1), b, splat_i16(weight), 0),
                  multiply_add_i16(a, splat_i16(1), b, splat_i16(weight), 1));
}

/* Reaches 10 * 64 * 255, so each filter is split into two sums that fit 16 bits:
 *
 *   -1 0 -1 0 1 0 1  +  4 * ( 0 -1 -1 0 1 1 0 )   of values up to 64 * 255
 *    1 1  0 0 0 1 1  +  5 * ( 0  1  3 4 3 1 0 )   of values within 10 * 255 of 0 */
BODY(sobel7_rows, 16)
{
#define ACROSS(i) (in_i16(p, SMOOTHED, PIXEL_S16, i, 0) - in_i16(p, SMOOTHED, PIXEL_S16, -(i), 0))
#define DOWN(i) (in_i16(p, DERIVATIVE, PIXEL_S16, i, 0) + in_i16(p, DERIVATIVE, PIXEL_S16, -(i), 0))
    if (wanted(p, GRAD_X)) {
        vi16 near = ACROSS(1);
        out_wide_sum(p, GRAD_X, ACROSS(3) + near, 4, ACROSS(2) + near);
    }
    if (wanted(p, GRAD_Y)) {
        vi16 far = DOWN(2), centre = in_i16(p, DERIVATIVE, PIXEL_S16, 0, 0);
        out_wide_sum(p, GRAD_Y, DOWN(3) + far, 5, far + 3 * DOWN(1) + 4 * centre);
    }
#undef ACROSS
#undef DOWN
}

INLINE void sobel_f32_columns(const struct site *p, int radius)
{
#define PIXEL(i) in_f32(p, 0, PIXEL_F32, 0, i)
    vf32 smoothed = SMOOTH(PIXEL, radius), derivative = DIFFERENTIATE(PIXEL, radius);
#undef PIXEL
    out_f32(p, SMOOTHED, smoothed);
    out_f32(p, DERIVATIVE, derivative);
}

INLINE void sobel_f32_rows(const struct site *p, int radius)
{
#define ACROSS(i) in_f32(p, SMOOTHED, PIXEL_F32, i, 0)
#define DOWN(i) in_f32(p, DERIVATIVE, PIXEL_F32, i, 0)
    if (wanted(p, GRAD_X))
        out_f32(p, GRAD_X, DIFFERENTIATE(ACROSS, radius));
    if (wanted(p, GRAD_Y))
        out_f32(p, GRAD_Y, SMOOTH(DOWN, radius));
#undef ACROSS
#undef DOWN
}

TYPED_BODY(BODY, sobel_f32_columns, 3, 32, 1)
TYPED_BODY(BODY, sobel_f32_columns, 5, 32, 2)
TYPED_BODY(BODY, sobel_f32_columns, 7, 32, 3)
TYPED_BODY(BODY, sobel_f32_rows, 3, 32, 1)
TYPED_BODY(BODY, sobel_f32_rows, 5, 32, 2)
TYPED_BODY(BODY, sobel_f32_rows, 7, 32, 3)

#include "nodes/edges/canny.shared.h"
#include "targets/body.h"

/* A gradient's direction, by the neighbours that it is compared with:
 *
 *   FALLING  DOWN  RISING
 *   ACROSS    .    ACROSS
 *   RISING   DOWN  FALLING
 *
 * It is within 22.5 degrees of an axis if more * (more - 2 less) > less^2, where those two are the
 * larger and the smaller of |x| and |y|. */
enum {
    ACROSS,
    DOWN,
    FALLING,
    RISING
};

#define DIRECTION_OF(lane, straight, x, y)                                                         \
    select_##lane(straight, splat_##lane(ACROSS) - ones_##lane(abs_##lane(y) > abs_##lane(x)),     \
                  splat_##lane(FALLING) - ones_##lane(((x) ^ (y)) < 0))

INLINE vi16 direction_i16(vi16 x, vi16 y)
{
    vi16 more = max_i16(abs_i16(x), abs_i16(y)), less = min_i16(abs_i16(x), abs_i16(y));
    vi16 rest = more - less - less;
    vi16 margin = saturating_join_i16(multiply_add_i16(more, rest, less, -less, 0),
                                      multiply_add_i16(more, rest, less, -less, 1));
    return DIRECTION_OF(i16, margin > 0, x, y);
}

BODY(canny_l1_s16, 16)
{
    vi16 x = in_i16(p, 0, PIXEL_S16, 0, 0), y = in_i16(p, 1, PIXEL_S16, 0, 0);
    out_i16(p, MAGNITUDE, PIXEL_S16, abs_i16(x) + abs_i16(y));
    out_i16(p, DIRECTION, PIXEL_S16, direction_i16(x, y));
}

BODY(canny_l2_s16, 16)
{
    vi16 x = in_i16(p, 0, PIXEL_S16, 0, 0), y = in_i16(p, 1, PIXEL_S16, 0, 0);
    out_parts_i32(p, MAGNITUDE, PIXEL_S32, (vi32)square_sum_i16(x, y, 0),
                  (vi32)square_sum_i16(x, y, 1));
    out_i16(p, DIRECTION, PIXEL_S16, direction_i16(x, y));
}

INLINE void measure(const struct site *p, int is_l2)
{
    vi32 x = in_i32(p, 0, PIXEL_S32, 0, 0), y = in_i32(p, 1, PIXEL_S32, 0, 0);
    vi32 more = max_i32(abs_i32(x), abs_i32(y)), less = min_i32(abs_i32(x), abs_i32(y));
    /* The products outgrow the lanes. Less one rounded product, they are exact if they are near. */
    vf32 real_less = to_f32(less), rounded = -(real_less * real_less);
    vi32 straight = fma_f32(to_f32(more), to_f32(more - less - less), rounded) >
                    fma_f32(real_less, real_less, rounded);
    out_i32(p, DIRECTION, PIXEL_S16, DIRECTION_OF(i32, straight, x, y));
    if (!is_l2) {
        out_i32(p, MAGNITUDE, PIXEL_S32, more + less);
        return;
    }
    /* With n = 256 a + b, n^2 = 2^16 a^2 + 512 a b + b^2. A pair has both numbers' a, or b. */
    vi32 a = more >> 8 | less >> 8 << 16, b = (more & 255) | (less & 255) << 16;
    vi32 low = multiply_pairs(b, b);
    vi32 high = multiply_pairs(a, a) << (16 - FINE_BITS);
    out_i32(p, MAGNITUDE, PIXEL_S32,
            high + (multiply_pairs(a, b) << (9 - FINE_BITS)) + (low >> FINE_BITS));
    out_i32(p, FINE, PIXEL_S32, low & ((1 << FINE_BITS) - 1));
}

BODY(canny_l1_s32, 32)
{
    measure(p, 0);
}
BODY(canny_l2_s32, 32)
{
    measure(p, 1);
}

/* Defines grade_<lane>, whose arguments are the lower and upper thresholds: in the units of
 * MAGNITUDE, and then those of FINE. */
#define DEFINE_GRADE(lane, type)                                                                   \
    /* Along the gradient: before the pixel in raster order (side -1), or after it (side 1). */    \
    INLINE v##lane neighbour_##lane(const struct site *p, int port, int side)                      \
    {                                                                                              \
        v##lane direction = in_##lane(p, DIRECTION, PIXEL_S16, 0, 0);                              \
        v##lane value = in_##lane(p, port, type, side, 0);                                         \
        value = select_##lane(direction == DOWN, in_##lane(p, port, type, 0, side), value);        \
        value = select_##lane(direction == FALLING, in_##lane(p, port, type, side, side), value);  \
        return select_##lane(direction == RISING, in_##lane(p, port, type, -side, side), value);   \
    }                                                                                              \
                                                                                                   \
    /* Whether the pixel's magnitude is above the other's, or equal to it in the lanes where tie   \
     * is -1. */                                                                                   \
    INLINE v##lane beats_##lane(const struct site *p, int has_fine, v##lane other, v##lane fine,   \
                                v##lane tie)                                                       \
    {                                                                                              \
        if (has_fine)                                                                              \
            tie = ones_##lane(in_##lane(p, FINE, type, 0, 0) > fine + tie);                        \
        return in_##lane(p, MAGNITUDE, type, 0, 0) > other + tie;                                  \
    }                                                                                              \
                                                                                                   \
    INLINE void grade_##lane(const struct site *p, int has_fine)                                   \
    {                                                                                              \
        v##lane never = splat_##lane(0), above[2];                                                 \
        v##lane straight = ones_##lane(in_##lane(p, DIRECTION, PIXEL_S16, 0, 0) < FALLING);        \
        UNROLL                                                                                     \
        for (int i = 0; i < 2; i++)                                                                \
            above[i] = beats_##lane(p, has_fine, splat_##lane(arg_int(p, i)),                      \
                                    splat_##lane(arg_int(p, 2 + i)), never);                       \
        /* Where the rest is dear, it pays to skip it. */                                          \
        if (has_fine && LANES_32 > 1 && !any_##lane(above[0])) {                                   \
            out_##lane(p, 0, PIXEL_U8, never);                                                     \
            return;                                                                                \
        }                                                                                          \
        UNROLL                                                                                     \
        for (int side = -1; side <= 1; side += 2)                                                  \
            above[0] &= beats_##lane(p, has_fine, neighbour_##lane(p, MAGNITUDE, side),            \
                                     has_fine ? neighbour_##lane(p, FINE, side) : never,           \
                                     side > 0 ? straight : never);                                 \
        v##lane grade = splat_##lane(GRADE_WEAK) - ones_##lane(above[1]);                          \
        out_##lane(p, 0, PIXEL_U8, grade & ones_##lane(above[0]));                                 \
    }

DEFINE_GRADE(i16, PIXEL_S16)
DEFINE_GRADE(i32, PIXEL_S32)

BODY(canny_grade_s16, 16)
{
    grade_i16(p, 0);
}
BODY(canny_grade_s32, 32)
{
    grade_i32(p, 0);
}
BODY(canny_grade_fine, 32)
{
    grade_i32(p, 1);
}

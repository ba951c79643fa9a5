/* 8-bit lanes and moves between lanes in NEON. targets/shuffles_scalar.h defines each word. */
#ifndef VXL_NEON_SHUFFLES_H
#define VXL_NEON_SHUFFLES_H

#include "targets/neon/lanes.h"

enum {
    LANES_8 = 16
};

typedef uint8x16_t vu8;

INLINE vu8 splat_u8(int value)
{
    return vdupq_n_u8((uint8_t)value);
}
INLINE vu8 load_u8(const uint8_t *pixels)
{
    return vld1q_u8(pixels);
}
INLINE void store_u8(uint8_t *pixels, vu8 value)
{
    vst1q_u8(pixels, value);
}
INLINE vu8 select_u8(vu8 mask, vu8 yes, vu8 no)
{
    return vbslq_u8(mask, yes, no);
}
INLINE vu8 min_u8(vu8 a, vu8 b)
{
    return vminq_u8(a, b);
}
INLINE vu8 saturating_add_u8(vu8 a, vu8 b)
{
    return vqaddq_u8(a, b);
}
INLINE vu8 distance_u8(vu8 a, vu8 b)
{
    return vabdq_u8(a, b);
}

INLINE vu8 look_up_u8(const uint8_t table[16], vu8 index)
{
    return vqtbl1q_u8(vld1q_u8(table), index);
}

INLINE vu8 decrement_above_u8(vu8 value, vu8 bound)
{
    return vaddq_u8(value, vcgtq_u8(value, bound));
}
INLINE vi16 decrement_above_i16(vi16 value, vi16 bound)
{
    return vaddq_s16(value, (vi16)vcgtq_s16(value, bound));
}

INLINE vu8 slide_u8(vu8 low, vu8 high, int step)
{
    return step > 0 ? vextq_u8(low, high, 1) : vextq_u8(low, high, 15);
}
INLINE vi16 slide_i16(vi16 low, vi16 high, int step)
{
    return step > 0 ? vextq_s16(low, high, 1) : vextq_s16(low, high, 7);
}
INLINE vf32 slide_f32(vf32 low, vf32 high, int step)
{
    return step > 0 ? vextq_f32(low, high, 1) : vextq_f32(low, high, 3);
}

INLINE vi16 alternate_u8(vu8 value, int half)
{
    return half ? (vi16)vshrq_n_u16((uint16x8_t)value, 8) : (vi16)value & 255;
}
INLINE vi32 alternate_i16(vi16 value, int half)
{
    return half ? vshrq_n_s32((vi32)value, 16) : (vi32)value & 0xffff;
}
INLINE vu8 interleave_u8(vi16 evens, vi16 odds)
{
    return vtrn1q_u8((vu8)evens, (vu8)odds);
}
INLINE vi16 interleave_i16(vi32 evens, vi32 odds)
{
    return vtrn1q_s16((vi16)evens, (vi16)odds);
}

INLINE vi16 load_evens_i16(const uint8_t *pixels, int type)
{
    if (type == PIXEL_U8)
        return alternate_u8(load_u8(pixels), 0);
    return vuzp1q_s16((vi16)load_u8(pixels), (vi16)load_u8(pixels + 16));
}
INLINE vf32 load_evens_f32(const uint8_t *pixels)
{
    return vuzp1q_f32((vf32)load_u8(pixels), (vf32)load_u8(pixels + 16));
}

INLINE void copy_zipped(void *to, const uint8_t *first, const uint8_t *second, int size)
{
    vu8 a = vcombine_u8(vld1_u8(first), vdup_n_u8(0));
    vu8 b = vcombine_u8(vld1_u8(second), vdup_n_u8(0));
    store_u8(to, size == 1   ? vzip1q_u8(a, b)
                 : size == 2 ? (vu8)vzip1q_s16((vi16)a, (vi16)b)
                             : (vu8)vzip1q_s32((vi32)a, (vi32)b));
}

#endif

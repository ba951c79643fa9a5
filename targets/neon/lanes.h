/* The lane vocabulary in NEON. targets/lanes_scalar.h defines each word. */
#ifndef VXL_NEON_LANES_H
#define VXL_NEON_LANES_H

#include <arm_neon.h>

#include "targets/portable.h"

enum {
    LANES_16 = 8,
    LANES_32 = 4
};

typedef int16x8_t vi16;
typedef int32x4_t vi32;
typedef uint32x4_t vu32;
typedef float32x4_t vf32;

INLINE vi16 splat_i16(int value)
{
    return vdupq_n_s16((int16_t)value);
}
INLINE vi32 splat_i32(int value)
{
    return vdupq_n_s32(value);
}
INLINE vf32 splat_f32(float value)
{
    return vdupq_n_f32(value);
}
INLINE vi32 iota_i32(void)
{
    return (vi32){0, 1, 2, 3};
}

INLINE vi16 select_i16(vi16 mask, vi16 yes, vi16 no)
{
    return vbslq_s16((uint16x8_t)mask, yes, no);
}
INLINE vi32 select_i32(vi32 mask, vi32 yes, vi32 no)
{
    return vbslq_s32((vu32)mask, yes, no);
}
INLINE vf32 select_f32(vi32 mask, vf32 yes, vf32 no)
{
    return vbslq_f32((vu32)mask, yes, no);
}

INLINE int any_i32(vi32 mask)
{
    return vmaxvq_u32((vu32)mask) != 0;
}
INLINE int any_i16(vi16 mask)
{
    return any_i32((vi32)mask);
}
INLINE uint32_t lane_bits_i32(vi32 mask)
{
    return vaddvq_u32((vu32)mask & (vu32){1, 2, 4, 8});
}

INLINE vi16 min_i16(vi16 a, vi16 b)
{
    return vminq_s16(a, b);
}
INLINE vi16 max_i16(vi16 a, vi16 b)
{
    return vmaxq_s16(a, b);
}
INLINE vi32 min_i32(vi32 a, vi32 b)
{
    return vminq_s32(a, b);
}
INLINE vi32 max_i32(vi32 a, vi32 b)
{
    return vmaxq_s32(a, b);
}
INLINE vu32 min_u32(vu32 a, vu32 b)
{
    return vminq_u32(a, b);
}

/* FMIN and FMAX have other rules for NaN and for zeros. */
INLINE vf32 min_f32(vf32 a, vf32 b)
{
    return vbslq_f32(vcltq_f32(a, b), a, b);
}
INLINE vf32 max_f32(vf32 a, vf32 b)
{
    return vbslq_f32(vcgtq_f32(a, b), a, b);
}

INLINE vf32 fma_f32(vf32 a, vf32 b, vf32 c)
{
    return vfmaq_f32(c, a, b);
}
INLINE vf32 divide_f32(vf32 a, vf32 b)
{
    return vdivq_f32(a, b);
}
INLINE vf32 floor_f32(vf32 value)
{
    return vrndmq_f32(value);
}
INLINE vf32 rough_sqrt_f32(vf32 value)
{
    return vsqrtq_f32(value);
}

INLINE vf32 estimate_sqrt_f32(vf32 value)
{
    vf32 inverse = vrsqrteq_f32(vmaxq_f32(value, splat_f32(1))), root = value * inverse;
    return root * vrsqrtsq_f32(root, inverse);
}

INLINE vu32 square_sum_i16(vi16 a, vi16 b, int part)
{
    if (part)
        return (vu32)vmlal_high_s16(vmull_high_s16(a, a), b, b);
    return (vu32)vmlal_s16(vmull_s16(vget_low_s16(a), vget_low_s16(a)), vget_low_s16(b),
                           vget_low_s16(b));
}

INLINE vi16 join_i16(vi32 part0, vi32 part1)
{
    return vuzp1q_s16((vi16)part0, (vi16)part1);
}

INLINE vf32 to_f32(vi32 value)
{
    return vcvtq_f32_s32(value);
}
INLINE vi32 trunc_i32(vf32 value)
{
    return vcvtq_s32_f32(value);
}
INLINE vi32 round_i32(vf32 value)
{
    return vcvtnq_s32_f32(value);
}
INLINE vi32 bits_of_f32(vf32 value)
{
    return (vi32)value;
}
INLINE vf32 f32_of_bits(vi32 bits)
{
    return (vf32)bits;
}

INLINE vi16 load_i16(const uint8_t *pixels, int type)
{
    return type == PIXEL_U8 ? (vi16)vmovl_u8(vld1_u8(pixels)) : (vi16)vld1q_u8(pixels);
}

INLINE uint8x8_t load_four_bytes(const uint8_t *bytes)
{
    uint32_t word;
    memcpy(&word, bytes, sizeof(word));
    return (uint8x8_t)vdup_n_u32(word);
}

INLINE void store_four_bytes(uint8_t *bytes, uint8x8_t value)
{
    uint32_t word = vget_lane_u32((uint32x2_t)value, 0);
    memcpy(bytes, &word, sizeof(word));
}

INLINE vi32 load_i32(const uint8_t *pixels, int type)
{
    if (type == PIXEL_U8)
        return (vi32)vmovl_u16(vget_low_u16(vmovl_u8(load_four_bytes(pixels))));
    if (type == PIXEL_U16)
        return (vi32)vmovl_u16((uint16x4_t)vld1_u8(pixels));
    if (type == PIXEL_S16)
        return vmovl_s16((int16x4_t)vld1_u8(pixels));
    if (type == PIXEL_RGB)
        return (vi32)vqtbl1q_u8(vcombine_u8(vld1_u8(pixels), load_four_bytes(pixels + 8)),
                                (uint8x16_t)(vu32){0x020100, 0x050403, 0x080706, 0x0b0a09});
    return (vi32)vld1q_u8(pixels);
}

INLINE void store_i16(uint8_t *pixels, int type, vi16 value)
{
    if (type == PIXEL_U8)
        vst1_u8(pixels, vqmovun_s16(value));
    else
        vst1q_u8(pixels, (uint8x16_t)value);
}

INLINE void store_i32(uint8_t *pixels, int type, vi32 value)
{
    uint8x16_t bytes = (uint8x16_t)value;
    if (type == PIXEL_U8) {
        store_four_bytes(pixels, vqtbl1_u8(bytes, (uint8x8_t){0, 4, 8, 12}));
    } else if (type == PIXEL_U16 || type == PIXEL_S16) {
        vst1_u8(pixels, (uint8x8_t)vmovn_s32(value));
    } else if (type == PIXEL_RGB) {
        bytes = vqtbl1q_u8(bytes, (uint8x16_t)(vu32){0x04020100, 0x09080605, 0x0e0d0c0a});
        vst1_u8(pixels, vget_low_u8(bytes));
        store_four_bytes(pixels + 8, vget_high_u8(bytes));
    } else {
        vst1q_u8(pixels, bytes);
    }
}

#endif

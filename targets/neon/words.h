/* More of the lane vocabulary in NEON. targets/words_scalar.h defines each word. */
#ifndef VXL_NEON_WORDS_H
#define VXL_NEON_WORDS_H

#include "targets/neon/shuffles.h"

typedef uint16x8_t vu16;

#define BINARY_WORD(type, name, instruction)                                                       \
    INLINE type name(type a, type b)                                                               \
    {                                                                                              \
        return instruction(a, b);                                                                  \
    }

BINARY_WORD(vu8, max_u8, vmaxq_u8)
BINARY_WORD(vu8, saturating_sub_u8, vqsubq_u8)
BINARY_WORD(vu8, average_u8, vrhaddq_u8)
BINARY_WORD(vu16, min_u16, vminq_u16)
BINARY_WORD(vu16, max_u16, vmaxq_u16)
BINARY_WORD(vu32, max_u32, vmaxq_u32)
BINARY_WORD(vi16, saturating_add_i16, vqaddq_s16)
BINARY_WORD(vi16, saturating_sub_i16, vqsubq_s16)
BINARY_WORD(vi16, multiply_q15_i16, vqrdmulhq_s16)

#undef BINARY_WORD

INLINE vi16 abs_i16(vi16 value)
{
    return vabsq_s16(value);
}
INLINE vi32 abs_i32(vi32 value)
{
    return vabsq_s32(value);
}

INLINE vi16 multiply_high_i16(vi16 a, vi16 b)
{
    return vuzp2q_s16((vi16)vmull_s16(vget_low_s16(a), vget_low_s16(b)),
                      (vi16)vmull_high_s16(a, b));
}
INLINE vu16 multiply_high_u16(vu16 a, vu16 b)
{
    return vuzp2q_u16((vu16)vmull_u16(vget_low_u16(a), vget_low_u16(b)),
                      (vu16)vmull_high_u16(a, b));
}
INLINE vu32 multiply_high_u32(vu32 a, vu32 b)
{
    return vuzp2q_u32((vu32)vmull_u32(vget_low_u32(a), vget_low_u32(b)),
                      (vu32)vmull_high_u32(a, b));
}

INLINE vi32 multiply_add_i16(vi16 a, vi16 x, vi16 b, vi16 y, int part)
{
    if (part)
        return vmlal_high_s16(vmull_high_s16(a, x), b, y);
    return vmlal_s16(vmull_s16(vget_low_s16(a), vget_low_s16(x)), vget_low_s16(b), vget_low_s16(y));
}
INLINE vi32 add_products_i16(vi32 sums, vi16 a, vi16 b)
{
    return vmlal_high_s16(vmlal_s16(sums, vget_low_s16(a), vget_low_s16(b)), a, b);
}
INLINE vi32 add_pair_products_i32(vi32 sums, vi32 a, vi32 b)
{
    return vmlal_s16(vmlal_s16(sums, vmovn_s32(a), vmovn_s32(b)), vshrn_n_s32(a, 16),
                     vshrn_n_s32(b, 16));
}
INLINE int32_t total_i32(vi32 sums)
{
    return vaddvq_s32(sums);
}
INLINE vi16 saturating_join_i16(vi32 part0, vi32 part1)
{
    return vqmovn_high_s32(vqmovn_s32(part0), part1);
}

INLINE vi32 multiply_pairs(vi32 a, vi32 b)
{
    return vpaddq_s32(vmull_s16(vget_low_s16((vi16)a), vget_low_s16((vi16)b)),
                      vmull_high_s16((vi16)a, (vi16)b));
}

INLINE vf32 sqrt_f32(vf32 value)
{
    return vsqrtq_f32(value);
}

INLINE vu32 byte_sums(vu8 value)
{
    return vpaddlq_u16(vpaddlq_u8(value));
}
INLINE vu32 byte_square_sums(vu8 value)
{
    return vpadalq_u16(vpaddlq_u16(vmull_u8(vget_low_u8(value), vget_low_u8(value))),
                       vmull_high_u8(value, value));
}

INLINE int any_u8(vu8 mask)
{
    return any_i32((vi32)mask);
}
INLINE uint64_t lane_bits_u8(vu8 mask)
{
    vu8 bits = mask & (vu8)vdupq_n_u64(0x8040201008040201u);
    return vaddv_u8(vget_low_u8(bits)) | (uint64_t)vaddv_u8(vget_high_u8(bits)) << 8;
}
INLINE vu8 mask_of_bits_u8(uint64_t bits)
{
    return vtstq_u8(vcombine_u8(vdup_n_u8((uint8_t)bits), vdup_n_u8((uint8_t)(bits >> 8))),
                    (vu8)vdupq_n_u64(0x8040201008040201u));
}

INLINE vu8 translate_u8(const uint8_t *table, vu8 index)
{
    vu8 values = vqtbl4q_u8(vld1q_u8_x4(table), index);
    UNROLL
    for (int start = 64; start < 256; start += 64)
        values = vqtbx4q_u8(values, vld1q_u8_x4(table + start), index - (uint8_t)start);
    return values;
}

#endif

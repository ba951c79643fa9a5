/* The whole lane vocabulary, for bodies and CPU algorithms. targets/lanes_scalar.h and
 * targets/words_scalar.h define the words that each instruction set has its own form of. The words
 * here are made of those. */
#ifndef VXL_TARGETS_WORDS_H
#define VXL_TARGETS_WORDS_H

#if defined(VXL_AVX2) || defined(VXL_AVX512)
#include "targets/x86/words.h"
#define VXL_VECTORS 1
#elif defined(VXL_NEON)
#include "targets/neon/words.h"
#define VXL_VECTORS 1
#else
#include "targets/words_scalar.h"
#endif

#ifdef VXL_VECTORS

#define ones_u8(mask) ((vu8)(mask))
#define ones_i16(mask) ((vi16)(mask))
#define ones_i32(mask) ((vi32)(mask))

INLINE vi32 shift_pairs(vi32 pairs, int bits)
{
    return (vi32)((vi16)pairs >> bits);
}

/* Plain loads: the gather instructions are microcode on many cores. The empty asm keeps the
 * compiler from extracting each index from the register instead. */
INLINE vi32 gather_i32(const uint8_t *table, int type, vi32 index)
{
    int32_t each[LANES_32];
    memcpy(each, &index, sizeof(each));
    __asm__("" : "+m"(each));
    vi32 values = splat_i32(0);
    _Pragma("GCC unroll 16") for (int i = 0; i < LANES_32; i++) values[i] =
        load_pixel(table + (ptrdiff_t)each[i] * pixel_size(type), type);
    return values;
}

#endif

/* Comparisons of 8-bit lanes, as 255 or 0: for select_u8 and any_u8, and also as numbers. */
INLINE vu8 greater_u8(vu8 a, vu8 b)
{
    return ones_u8(a > b);
}
INLINE vu8 at_least_u8(vu8 a, vu8 b)
{
    return ones_u8(a >= b);
}
INLINE vu8 equal_u8(vu8 a, vu8 b)
{
    return ones_u8(a == b);
}

/* 0, 1, 2, ... */
INLINE vu8 iota_u8(void)
{
    return (vu8)(iota_i32() * 0x04040404 + 0x03020100) & 255;
}

/* The value is from 0 to 65535. */
INLINE vu16 splat_u16(int value)
{
    return (vu16)splat_i16(value);
}
/* As a mask for select_i16. */
INLINE vi16 greater_u16(vu16 a, vu16 b)
{
    return (vi16)(a > b);
}

INLINE vf32 abs_f32(vf32 value)
{
    return f32_of_bits(bits_of_f32(value) & 0x7fffffff);
}

INLINE vi16 clamp_i16(vi16 value, int low, int high)
{
    return min_i16(max_i16(value, splat_i16(low)), splat_i16(high));
}
INLINE vi32 clamp_i32(vi32 value, int low, int high)
{
    return min_i32(max_i32(value, splat_i32(low)), splat_i32(high));
}
/* NaN gives low. */
INLINE vf32 clamp_f32(vf32 value, float low, float high)
{
    return min_f32(max_f32(value, splat_f32(low)), splat_f32(high));
}

/* The nearest value that an 8-bit or 16-bit sample type holds. */
INLINE vi32 saturate_i32(vi32 value, int type)
{
    if (sample_type(type) == PIXEL_S16)
        return clamp_i32(value, -32768, 32767);
    return clamp_i32(value, 0, sample_size(type) == 1 ? 255 : 65535);
}

/* A sample in a 32-bit lane, as a float. */
INLINE vf32 sample_to_f32(vi32 sample, int type)
{
    if (sample_type(type) == PIXEL_U32)
        return fma_f32(to_f32(sample >> 16 & 0xffff), splat_f32(65536.0f), to_f32(sample & 0xffff));
    return sample_type(type) == PIXEL_F32 ? f32_of_bits(sample) : to_f32(sample);
}

/* The way back, for any type but U32: to nearest with halves up, then saturated. NaN gives 0. */
INLINE vi32 f32_to_sample(vf32 value, int type)
{
    if (sample_type(type) == PIXEL_F32)
        return bits_of_f32(value);
    /* The float below a half takes a true half up, but not the float before it. */
    if (sample_type(type) == PIXEL_U8 || sample_type(type) == PIXEL_U16)
        return trunc_i32(clamp_f32(value, 0.0f, sample_size(type) == 1 ? 255.0f : 65535.0f) +
                         0.49999997f);
    vf32 held = clamp_f32(value, -2147483648.0f, 2147483520.0f), whole = floor_f32(held);
    vi32 rounded = trunc_i32(whole) - ones_i32(held - whole >= 0.5f);
    rounded = select_i32(value > 2147483520.0f, splat_i32(0x7fffffff), rounded);
    rounded &= ones_i32((bits_of_f32(value) & 0x7fffffff) <= 0x7f800000);
    return sample_type(type) == PIXEL_S16 ? saturate_i32(rounded, type) : rounded;
}

/* An integer that sorts as the float does, with -0 below 0 and NaNs beyond the infinities. It is
 * its own inverse. */
INLINE vi32 ordered_bits(vi32 bits)
{
    return bits ^ (bits >> 31 & 0x7fffffff);
}

/* A register full of samples at their own width, for work that only orders and moves them. The
 * type is U8, U16, S16, S32 or F32. Cast it to and from that width's lanes; floats are their bits.
 */
typedef vi32 vnative;

INLINE vnative min_native(vnative a, vnative b, int type)
{
    if (type == PIXEL_F32)
        return bits_of_f32(min_f32(f32_of_bits(a), f32_of_bits(b)));
    if (sample_size(type) == 2)
        return type == PIXEL_U16 ? (vnative)min_u16((vu16)a, (vu16)b)
                                 : (vnative)min_i16((vi16)a, (vi16)b);
    return type == PIXEL_U8 ? (vnative)min_u8((vu8)a, (vu8)b) : min_i32(a, b);
}

INLINE vnative max_native(vnative a, vnative b, int type)
{
    if (type == PIXEL_F32)
        return bits_of_f32(max_f32(f32_of_bits(a), f32_of_bits(b)));
    if (sample_size(type) == 2)
        return type == PIXEL_U16 ? (vnative)max_u16((vu16)a, (vu16)b)
                                 : (vnative)max_i16((vi16)a, (vi16)b);
    return type == PIXEL_U8 ? (vnative)max_u8((vu8)a, (vu8)b) : max_i32(a, b);
}

#endif

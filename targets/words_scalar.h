/* More of the lane vocabulary, with one lane. It is the definition of these words. */
#ifndef VXL_TARGETS_WORDS_SCALAR_H
#define VXL_TARGETS_WORDS_SCALAR_H

#include "targets/lanes_scalar.h"

#ifdef VXL_GPU
typedef int32_t vu16;
#else
typedef uint16_t vu16;
#endif

/* A mask as a number: all ones (255, or -1) where it holds. */
INLINE vu8 ones_u8(int mask)
{
    return mask ? 255 : 0;
}
INLINE vi16 ones_i16(vi16 mask)
{
    return mask ? -1 : 0;
}
INLINE vi32 ones_i32(vi32 mask)
{
    return mask ? -1 : 0;
}

INLINE int any_u8(vu8 mask)
{
    return mask != 0;
}
INLINE vu8 max_u8(vu8 a, vu8 b)
{
    return a > b ? a : b;
}
/* Halves go up. */
INLINE vu8 average_u8(vu8 a, vu8 b)
{
    return (a + b + 1) >> 1;
}

/* The value is not the lowest of its type. */
INLINE vi16 abs_i16(vi16 value)
{
    return max_i16(value, -value);
}
INLINE vi32 abs_i32(vi32 value)
{
    return max_i32(value, -value);
}

INLINE vu16 min_u16(vu16 a, vu16 b)
{
    return a < b ? a : b;
}
INLINE vu16 max_u16(vu16 a, vu16 b)
{
    return a > b ? a : b;
}
INLINE vu32 max_u32(vu32 a, vu32 b)
{
    return a > b ? a : b;
}

#ifdef VXL_OPENCL_C
/* Clang would make intrinsics of the forms below, which Oclgrind cannot run. */
#define saturating_sub_u8(a, b) ((vu8)sub_sat((uint32_t)(a), (uint32_t)(b)))
#define saturating_add_i16(a, b) ((vi16)add_sat((int16_t)(a), (int16_t)(b)))
#define saturating_sub_i16(a, b) ((vi16)sub_sat((int16_t)(a), (int16_t)(b)))
#else
INLINE vu8 saturating_sub_u8(vu8 a, vu8 b)
{
    return a > b ? a - b : 0;
}
INLINE vi16 saturating_add_i16(vi16 a, vi16 b)
{
    return (vi16)max_i32(min_i32(a + b, 32767), -32768);
}
INLINE vi16 saturating_sub_i16(vi16 a, vi16 b)
{
    return (vi16)max_i32(min_i32(a - b, 32767), -32768);
}
#endif

/* The high half of the product. */
INLINE vi16 multiply_high_i16(vi16 a, vi16 b)
{
    return (vi16)((a * b) >> 16);
}
INLINE vu16 multiply_high_u16(vu16 a, vu16 b)
{
    return (vu16)(((uint32_t)a * (uint32_t)b) >> 16);
}
INLINE vu32 multiply_high_u32(vu32 a, vu32 b)
{
    return (vu32)(((uint64_t)a * b) >> 32);
}
/* a * b / 2^15, with halves up. They are not both -32768. */
INLINE vi16 multiply_q15_i16(vi16 a, vi16 b)
{
    return (vi16)((a * b + 0x4000) >> 15);
}

/* a * x + b * y, which must fit, for a part of the lanes as in square_sum_i16. */
INLINE vi32 multiply_add_i16(vi16 a, vi16 x, vi16 b, vi16 y, int part)
{
    (void)part;
    return a * x + b * y;
}
/* For long sums: each product goes to some lane, at most two to one. They must fit. */
INLINE vi32 add_products_i16(vi32 sums, vi16 a, vi16 b)
{
    return sums + a * b;
}
/* Each lane of a and b is two signed 16-bit halves. Adds the products of both, which must fit. */
INLINE vi32 add_pair_products_i32(vi32 sums, vi32 a, vi32 b)
{
    return sums + (int16_t)a * (int16_t)b + (a >> 16) * (b >> 16);
}
/* Of all the lanes. Any part of it must fit. */
INLINE int32_t total_i32(vi32 sums)
{
    return sums;
}
INLINE vi16 saturating_join_i16(vi32 part0, vi32 part1)
{
    (void)part1;
    return (vi16)max_i32(min_i32(part0, 32767), -32768);
}

/* These two take each 32-bit lane as a pair of signed 16-bit numbers. The sum of the two products
 * must fit. */
INLINE vi32 multiply_pairs(vi32 a, vi32 b)
{
    return (int16_t)a * (int16_t)b + (a >> 16) * (b >> 16);
}
INLINE vi32 shift_pairs(vi32 pairs, int bits)
{
    return (vi32)((uint32_t)(pairs >> 16 >> bits) << 16 | (uint16_t)((int16_t)pairs >> bits));
}

/* Correctly rounded. */
INLINE vf32 sqrt_f32(vf32 value)
{
    return square_root(value);
}

/* The entries of a table. The type has one channel. */
INLINE vi32 gather_i32(GLOBAL const uint8_t *table, int type, vi32 index)
{
    return load_pixel(table + (int64_t)index * pixel_size(type), type);
}
/* Of 256 bytes. */
INLINE vu8 translate_u8(GLOBAL const uint8_t *table, vu8 index)
{
    return table[index];
}

#ifndef VXL_GPU

/* For the drivers. Each lane of these two holds the sum of some of the bytes, or of their squares.
 */
INLINE vu32 byte_sums(vu8 value)
{
    return value;
}
INLINE vu32 byte_square_sums(vu8 value)
{
    return (vu32)value * value;
}

/* Bit i stands for lane i. */
INLINE uint64_t lane_bits_u8(vu8 mask)
{
    return mask != 0;
}
INLINE vu8 mask_of_bits_u8(uint64_t bits)
{
    return ones_u8((int)(bits & 1));
}

#endif

#endif

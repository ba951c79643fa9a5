/* More of the lane vocabulary, at both vector widths. targets/words_scalar.h defines each word. */
#ifndef VXL_X86_WORDS_H
#define VXL_X86_WORDS_H

#include "targets/cpu/shuffles.h"

#ifdef VXL_AVX512
#define X86(name) _mm512_##name
typedef __m512i vint;
#else
#define X86(name) _mm256_##name
typedef __m256i vint;
#endif

typedef uint16_t vu16 __attribute__((vector_size(LANES_8)));

#define BINARY_WORD(type, name, instruction)                                                       \
    INLINE type name(type a, type b)                                                               \
    {                                                                                              \
        return (type)X86(instruction)((vint)a, (vint)b);                                           \
    }

BINARY_WORD(vu8, max_u8, max_epu8)
BINARY_WORD(vu8, saturating_sub_u8, subs_epu8)
BINARY_WORD(vu8, average_u8, avg_epu8)
BINARY_WORD(vu16, min_u16, min_epu16)
BINARY_WORD(vu16, max_u16, max_epu16)
BINARY_WORD(vu32, max_u32, max_epu32)
BINARY_WORD(vi16, saturating_add_i16, adds_epi16)
BINARY_WORD(vi16, saturating_sub_i16, subs_epi16)
BINARY_WORD(vi16, multiply_high_i16, mulhi_epi16)
BINARY_WORD(vu16, multiply_high_u16, mulhi_epu16)
BINARY_WORD(vi16, multiply_q15_i16, mulhrs_epi16)

INLINE vi16 abs_i16(vi16 value)
{
    return (vi16)X86(abs_epi16)((vint)value);
}
INLINE vi32 abs_i32(vi32 value)
{
    return (vi32)X86(abs_epi32)((vint)value);
}

INLINE vu32 multiply_high_u32(vu32 a, vu32 b)
{
    vint evens = X86(srli_epi64)(X86(mul_epu32)((vint)a, (vint)b), 32);
    vint odds = X86(mul_epu32)(X86(srli_epi64)((vint)a, 32), X86(srli_epi64)((vint)b, 32));
    return (vu32)(evens | (odds & (int64_t)0xffffffff00000000u));
}

INLINE vi32 multiply_add_i16(vi16 a, vi16 x, vi16 b, vi16 y, int part)
{
    if (part)
        return (vi32)X86(madd_epi16)(X86(unpackhi_epi16)((vint)a, (vint)b),
                                     X86(unpackhi_epi16)((vint)x, (vint)y));
    return (vi32)X86(madd_epi16)(X86(unpacklo_epi16)((vint)a, (vint)b),
                                 X86(unpacklo_epi16)((vint)x, (vint)y));
}
INLINE vi32 add_products_i16(vi32 sums, vi16 a, vi16 b)
{
    return sums + (vi32)X86(madd_epi16)((vint)a, (vint)b);
}
INLINE vi32 add_pair_products_i32(vi32 sums, vi32 a, vi32 b)
{
    return add_products_i16(sums, (vi16)a, (vi16)b);
}
INLINE int32_t total_i32(vi32 sums)
{
#ifdef VXL_AVX512
    return _mm512_reduce_add_epi32((vint)sums);
#else
    __m128i four =
        _mm_add_epi32(_mm256_castsi256_si128((vint)sums), _mm256_extracti128_si256((vint)sums, 1));
    __m128i two = _mm_add_epi32(four, _mm_unpackhi_epi64(four, four));
    return _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_srli_epi64(two, 32)));
#endif
}
INLINE vi16 saturating_join_i16(vi32 part0, vi32 part1)
{
    return join_i16(part0, part1);
}

INLINE vi32 multiply_pairs(vi32 a, vi32 b)
{
    return (vi32)X86(madd_epi16)((vint)a, (vint)b);
}

INLINE vf32 sqrt_f32(vf32 value)
{
    return X86(sqrt_ps)(value);
}

INLINE vu32 byte_sums(vu8 value)
{
    return (vu32)X86(sad_epu8)((vint)value, (vint)splat_u8(0));
}
INLINE vu32 byte_square_sums(vu8 value)
{
    vint evens = (vint)alternate_u8(value, 0), odds = (vint)alternate_u8(value, 1);
    return (vu32)X86(madd_epi16)(evens, evens) + (vu32)X86(madd_epi16)(odds, odds);
}

#ifdef VXL_AVX512

INLINE uint64_t lane_bits_u8(vu8 mask)
{
    return _mm512_movepi8_mask((vint)mask);
}
INLINE vu8 mask_of_bits_u8(uint64_t bits)
{
    return (vu8)_mm512_movm_epi8(bits);
}

INLINE vu8 translate_u8(const uint8_t *table, vu8 index)
{
    vint low =
        _mm512_permutex2var_epi8((vint)load_u8(table), (vint)index, (vint)load_u8(table + 64));
    vint high = _mm512_permutex2var_epi8((vint)load_u8(table + 128), (vint)index,
                                         (vint)load_u8(table + 192));
    return (vu8)_mm512_mask_blend_epi8(lane_bits_u8(index), low, high);
}

#else

INLINE uint64_t lane_bits_u8(vu8 mask)
{
    return (uint32_t)_mm256_movemask_epi8((vint)mask);
}
INLINE vu8 mask_of_bits_u8(uint64_t bits)
{
    const int64_t bytes = 0x0101010101010101;
    vu8 spread = (vu8)_mm256_shuffle_epi8((vint)splat_i32((int)bits),
                                          _mm256_setr_epi64x(0, bytes, 2 * bytes, 3 * bytes));
    vu8 bit = (vu8)_mm256_set1_epi64x((int64_t)0x8040201008040201u);
    return (vu8)((spread & bit) == bit);
}

/* A shuffle gives 0 for an index with its top bit set, so each pair of rows needs only one test. */
INLINE vu8 translate_u8(const uint8_t *table, vu8 index)
{
    vu8 low = splat_u8(0), high = low;
    UNROLL
    for (ptrdiff_t row = 0; row < 8; row++) {
        vu8 column = saturating_add_u8((index & 127) ^ (uint8_t)(16 * row), splat_u8(0x70));
        low |= look_up_u8(table + 16 * row, column);
        high |= look_up_u8(table + 16 * row + 128, column);
    }
    return (vu8)_mm256_blendv_epi8((vint)low, (vint)high, (vint)index);
}

#endif

INLINE int any_u8(vu8 mask)
{
    return lane_bits_u8(mask) != 0;
}

#undef BINARY_WORD
#undef X86

#endif

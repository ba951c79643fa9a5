/* 8-bit lanes and moves between lanes in AVX2. targets/shuffles_scalar.h defines each word. */
#ifndef VXL_X86_SHUFFLES_H
#define VXL_X86_SHUFFLES_H

#include "targets/x86/lanes.h"

enum {
    LANES_8 = 32
};

typedef uint8_t vu8 __attribute__((vector_size(32)));

INLINE vu8 splat_u8(int value)
{
    return (vu8)_mm256_set1_epi8((char)value);
}
INLINE vu8 load_u8(const uint8_t *pixels)
{
    return (vu8)_mm256_loadu_si256((const __m256i_u *)pixels);
}
INLINE void store_u8(uint8_t *pixels, vu8 value)
{
    _mm256_storeu_si256((__m256i_u *)pixels, (__m256i)value);
}
INLINE vu8 select_u8(vu8 mask, vu8 yes, vu8 no)
{
    return (mask & yes) | (~mask & no);
}
INLINE vu8 min_u8(vu8 a, vu8 b)
{
    return (vu8)_mm256_min_epu8((__m256i)a, (__m256i)b);
}
INLINE vu8 saturating_add_u8(vu8 a, vu8 b)
{
    return (vu8)_mm256_adds_epu8((__m256i)a, (__m256i)b);
}
INLINE vu8 distance_u8(vu8 a, vu8 b)
{
    return (vu8)_mm256_max_epu8((__m256i)a, (__m256i)b) - min_u8(a, b);
}

INLINE vu8 look_up_u8(const uint8_t table[16], vu8 index)
{
    __m256i twice = _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i_u *)table));
    return (vu8)_mm256_shuffle_epi8(twice, (__m256i)index);
}

INLINE vu8 decrement_above_u8(vu8 value, vu8 bound)
{
    return value + (vu8)_mm256_cmpgt_epi8((__m256i)value, (__m256i)bound);
}
INLINE vi16 decrement_above_i16(vi16 value, vi16 bound)
{
    return value + (value > bound);
}

/* A macro, because the instruction takes the size as an immediate. */
#define SLIDE(low, high, step, size)                                                               \
    ((step) > 0 ? _mm256_alignr_epi8(middle_halves((__m256i)(low), (__m256i)(high)),               \
                                     (__m256i)(low), size)                                         \
                : _mm256_alignr_epi8((__m256i)(high),                                              \
                                     middle_halves((__m256i)(low), (__m256i)(high)), 16 - (size)))

INLINE __m256i middle_halves(__m256i low, __m256i high)
{
    return _mm256_permute2x128_si256(low, high, 0x21);
}
INLINE vu8 slide_u8(vu8 low, vu8 high, int step)
{
    return (vu8)SLIDE(low, high, step, 1);
}
INLINE vi16 slide_i16(vi16 low, vi16 high, int step)
{
    return (vi16)SLIDE(low, high, step, 2);
}
INLINE vf32 slide_f32(vf32 low, vf32 high, int step)
{
    return (vf32)SLIDE(low, high, step, 4);
}

#undef SLIDE

INLINE vi16 alternate_u8(vu8 value, int half)
{
    return half ? (vi16)_mm256_srli_epi16((__m256i)value, 8) : (vi16)value & 255;
}
INLINE vi32 alternate_i16(vi16 value, int half)
{
    return half ? (vi32)value >> 16 : (vi32)value & 0xffff;
}
INLINE vu8 interleave_u8(vi16 evens, vi16 odds)
{
    return (vu8)((__m256i)evens | _mm256_slli_epi16((__m256i)odds, 8));
}
INLINE vi16 interleave_i16(vi32 evens, vi32 odds)
{
    return (vi16)((__m256i)evens | _mm256_slli_epi32((__m256i)odds, 16));
}

INLINE vi16 load_evens_i16(const uint8_t *pixels, int type)
{
    if (type == PIXEL_U8)
        return alternate_u8(load_u8(pixels), 0);
    __m256i packed = _mm256_packus_epi32((__m256i)((vi32)load_u8(pixels) & 0xffff),
                                         (__m256i)((vi32)load_u8(pixels + 32) & 0xffff));
    return (vi16)_mm256_permute4x64_epi64(packed, 0xd8);
}
INLINE vf32 load_evens_f32(const uint8_t *pixels)
{
    __m256 packed = _mm256_shuffle_ps((__m256)load_u8(pixels), (__m256)load_u8(pixels + 32), 0x88);
    return (vf32)_mm256_permute4x64_epi64((__m256i)packed, 0xd8);
}

INLINE __m256i load_widened(const uint8_t *lanes, int size)
{
    __m128i half = _mm_loadu_si128((const __m128i_u *)lanes);
    return size == 1   ? _mm256_cvtepu8_epi16(half)
           : size == 2 ? _mm256_cvtepu16_epi32(half)
                       : _mm256_cvtepu32_epi64(half);
}
INLINE void copy_zipped(void *to, const uint8_t *first, const uint8_t *second, int size)
{
    store_u8(to, (vu8)(load_widened(first, size) |
                       _mm256_slli_epi64(load_widened(second, size), 8 * size)));
}

#endif

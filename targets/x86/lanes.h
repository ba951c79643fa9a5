/* The lane vocabulary in AVX2. targets/lanes_scalar.h defines each word. */
#ifndef VXL_X86_LANES_H
#define VXL_X86_LANES_H

#include <immintrin.h>

#include "targets/portable.h"

enum {
    LANES_16 = 16,
    LANES_32 = 8
};

typedef int16_t vi16 __attribute__((vector_size(32)));
typedef int32_t vi32 __attribute__((vector_size(32)));
typedef uint32_t vu32 __attribute__((vector_size(32)));
typedef float vf32 __attribute__((vector_size(32)));

INLINE vi16 splat_i16(int value)
{
    return (vi16)_mm256_set1_epi16((short)value);
}
INLINE vi32 splat_i32(int value)
{
    return (vi32)_mm256_set1_epi32(value);
}
INLINE vf32 splat_f32(float value)
{
    return _mm256_set1_ps(value);
}
INLINE vi32 iota_i32(void)
{
    return (vi32){0, 1, 2, 3, 4, 5, 6, 7};
}

INLINE int any_i16(vi16 mask)
{
    return _mm256_movemask_epi8((__m256i)mask) != 0;
}
INLINE uint32_t lane_bits_i32(vi32 mask)
{
    return (uint32_t)_mm256_movemask_ps((__m256)mask);
}

INLINE vi16 min_i16(vi16 a, vi16 b)
{
    return (vi16)_mm256_min_epi16((__m256i)a, (__m256i)b);
}
INLINE vi16 max_i16(vi16 a, vi16 b)
{
    return (vi16)_mm256_max_epi16((__m256i)a, (__m256i)b);
}
INLINE vi32 min_i32(vi32 a, vi32 b)
{
    return (vi32)_mm256_min_epi32((__m256i)a, (__m256i)b);
}
INLINE vi32 max_i32(vi32 a, vi32 b)
{
    return (vi32)_mm256_max_epi32((__m256i)a, (__m256i)b);
}
INLINE vu32 min_u32(vu32 a, vu32 b)
{
    return (vu32)_mm256_min_epu32((__m256i)a, (__m256i)b);
}
INLINE vf32 min_f32(vf32 a, vf32 b)
{
    return _mm256_min_ps(a, b);
}
INLINE vf32 max_f32(vf32 a, vf32 b)
{
    return _mm256_max_ps(a, b);
}

INLINE vf32 fma_f32(vf32 a, vf32 b, vf32 c)
{
    return _mm256_fmadd_ps(a, b, c);
}
INLINE vf32 floor_f32(vf32 value)
{
    return _mm256_floor_ps(value);
}
INLINE vf32 rough_sqrt_f32(vf32 value)
{
    return _mm256_sqrt_ps(value);
}

INLINE vf32 estimate_sqrt_f32(vf32 value)
{
    return value * _mm256_rsqrt_ps(max_f32(value, splat_f32(1)));
}

INLINE vu32 square_sum_i16(vi16 a, vi16 b, int part)
{
    __m256i pairs = part ? _mm256_unpackhi_epi16((__m256i)a, (__m256i)b)
                         : _mm256_unpacklo_epi16((__m256i)a, (__m256i)b);
    return (vu32)_mm256_madd_epi16(pairs, pairs);
}

INLINE vi16 join_i16(vi32 part0, vi32 part1)
{
    return (vi16)_mm256_packs_epi32((__m256i)part0, (__m256i)part1);
}

INLINE vf32 to_f32(vi32 value)
{
    return _mm256_cvtepi32_ps((__m256i)value);
}
INLINE vi32 trunc_i32(vf32 value)
{
    return (vi32)_mm256_cvttps_epi32(value);
}
INLINE vi32 round_i32(vf32 value)
{
    return (vi32)_mm256_cvtps_epi32(value);
}

INLINE vi16 load_i16(const uint8_t *pixels, int type)
{
    if (type == PIXEL_U8)
        return (vi16)_mm256_cvtepu8_epi16(_mm_loadu_si128((const __m128i_u *)pixels));
    return (vi16)_mm256_loadu_si256((const __m256i_u *)pixels);
}

INLINE vi32 load_i32(const uint8_t *pixels, int type)
{
    const __m128i_u *half = (const __m128i_u *)pixels;
    if (type == PIXEL_U8)
        return (vi32)_mm256_cvtepu8_epi32(_mm_loadl_epi64(half));
    if (type == PIXEL_U16)
        return (vi32)_mm256_cvtepu16_epi32(_mm_loadu_si128(half));
    if (type == PIXEL_S16)
        return (vi32)_mm256_cvtepi16_epi32(_mm_loadu_si128(half));
    if (type == PIXEL_RGB) {
        /* Bytes 0 to 15 and 8 to 23, so that nothing past the eighth pixel is read. */
        __m256i bytes = _mm256_loadu2_m128i((const __m128i_u *)(pixels + 8), half);
        return (vi32)_mm256_shuffle_epi8(bytes,
                                         _mm256_setr_epi32(0x020100, 0x050403, 0x080706, 0x0b0a09,
                                                           0x060504, 0x090807, 0x0c0b0a, 0x0f0e0d));
    }
    return (vi32)_mm256_loadu_si256((const __m256i_u *)pixels);
}

INLINE void store_i16(uint8_t *pixels, int type, vi16 value)
{
    __m256i lanes = (__m256i)value;
    if (type == PIXEL_U8)
        _mm_storeu_si128((__m128i_u *)pixels, _mm_packus_epi16(_mm256_castsi256_si128(lanes),
                                                               _mm256_extracti128_si256(lanes, 1)));
    else
        _mm256_storeu_si256((__m256i_u *)pixels, lanes);
}

INLINE void store_i32(uint8_t *pixels, int type, vi32 value)
{
    __m256i lanes = (__m256i)value;
    __m128i low = _mm256_castsi256_si128(lanes), high = _mm256_extracti128_si256(lanes, 1);
    __m128i_u *half = (__m128i_u *)pixels;
    if (type == PIXEL_U8) {
        __m128i words = _mm_packs_epi32(low, high);
        _mm_storel_epi64(half, _mm_packus_epi16(words, words));
    } else if (type == PIXEL_U16) {
        _mm_storeu_si128(half, _mm_packus_epi32(low, high));
    } else if (type == PIXEL_S16) {
        _mm_storeu_si128(half, _mm_packs_epi32(low, high));
    } else if (type == PIXEL_RGB) {
        __m128i squeeze = _mm_setr_epi32(0x04020100, 0x09080605, 0x0e0d0c0a, 0);
        lanes = _mm256_shuffle_epi8(lanes, _mm256_broadcastsi128_si256(squeeze));
        lanes = _mm256_permutevar8x32_epi32(lanes, _mm256_setr_epi32(0, 1, 2, 4, 5, 6, 0, 0));
        _mm_storeu_si128(half, _mm256_castsi256_si128(lanes));
        _mm_storel_epi64(half + 1, _mm256_extracti128_si256(lanes, 1));
    } else {
        _mm256_storeu_si256((__m256i_u *)pixels, lanes);
    }
}

#include "targets/x86/operators.h"

#endif

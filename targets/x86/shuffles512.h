/* 8-bit lanes and moves between lanes in AVX-512. targets/shuffles_scalar.h defines each word. */
#ifndef VXL_X86_SHUFFLES512_H
#define VXL_X86_SHUFFLES512_H

#include "targets/x86/lanes512.h"

enum {
    LANES_8 = 64
};

typedef uint8_t vu8 __attribute__((vector_size(64)));

INLINE vu8 splat_u8(int value)
{
    return (vu8)_mm512_set1_epi8((char)value);
}
INLINE vu8 load_u8(const uint8_t *pixels)
{
    return (vu8)_mm512_loadu_si512(pixels);
}
INLINE void store_u8(uint8_t *pixels, vu8 value)
{
    _mm512_storeu_si512(pixels, (__m512i)value);
}
INLINE vu8 select_u8(vu8 mask, vu8 yes, vu8 no)
{
    return (mask & yes) | (~mask & no);
}
INLINE vu8 min_u8(vu8 a, vu8 b)
{
    return (vu8)_mm512_min_epu8((__m512i)a, (__m512i)b);
}
INLINE vu8 saturating_add_u8(vu8 a, vu8 b)
{
    return (vu8)_mm512_adds_epu8((__m512i)a, (__m512i)b);
}
INLINE vu8 distance_u8(vu8 a, vu8 b)
{
    return (vu8)_mm512_max_epu8((__m512i)a, (__m512i)b) - min_u8(a, b);
}

INLINE vu8 look_up_u8(const uint8_t table[16], vu8 index)
{
    __m512i quarters = _mm512_broadcast_i32x4(_mm_loadu_si128((const __m128i_u *)table));
    return (vu8)_mm512_shuffle_epi8(quarters, (__m512i)index);
}

INLINE vu8 decrement_above_u8(vu8 value, vu8 bound)
{
    __m512i lanes = (__m512i)value;
    return (vu8)_mm512_mask_sub_epi8(lanes, _mm512_cmpgt_epi8_mask(lanes, (__m512i)bound), lanes,
                                     _mm512_set1_epi8(1));
}
INLINE vi16 decrement_above_i16(vi16 value, vi16 bound)
{
    __m512i lanes = (__m512i)value;
    return (vi16)_mm512_mask_sub_epi16(lanes, _mm512_cmpgt_epi16_mask(lanes, (__m512i)bound), lanes,
                                       _mm512_set1_epi16(1));
}

/* Bytes move only within each 16, so the neighbouring 16 come first. A macro, because the
 * instruction takes the size as an immediate. */
#define SLIDE(low, high, step, size)                                                               \
    ((step) > 0 ? _mm512_alignr_epi8(_mm512_alignr_epi64((__m512i)(high), (__m512i)(low), 2),      \
                                     (__m512i)(low), size)                                         \
                : _mm512_alignr_epi8((__m512i)(high),                                              \
                                     _mm512_alignr_epi64((__m512i)(high), (__m512i)(low), 6),      \
                                     16 - (size)))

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
    return (vf32)(step > 0 ? _mm512_alignr_epi32((__m512i)high, (__m512i)low, 1)
                           : _mm512_alignr_epi32((__m512i)high, (__m512i)low, 15));
}

#undef SLIDE

INLINE vi16 alternate_u8(vu8 value, int half)
{
    return half ? (vi16)_mm512_srli_epi16((__m512i)value, 8) : (vi16)value & 255;
}
INLINE vi32 alternate_i16(vi16 value, int half)
{
    return half ? (vi32)value >> 16 : (vi32)value & 0xffff;
}
INLINE vu8 interleave_u8(vi16 evens, vi16 odds)
{
    return (vu8)((__m512i)evens | _mm512_slli_epi16((__m512i)odds, 8));
}
INLINE vi16 interleave_i16(vi32 evens, vi32 odds)
{
    return (vi16)((__m512i)evens | _mm512_slli_epi32((__m512i)odds, 16));
}

INLINE vi16 load_evens_i16(const uint8_t *pixels, int type)
{
    if (type == PIXEL_U8)
        return alternate_u8(load_u8(pixels), 0);
    vi16 evens = interleave_i16(4 * iota_i32(), 4 * iota_i32() + 2);
    return (vi16)_mm512_permutex2var_epi16((__m512i)load_u8(pixels), (__m512i)evens,
                                           (__m512i)load_u8(pixels + 64));
}
INLINE vf32 load_evens_f32(const uint8_t *pixels)
{
    return _mm512_permutex2var_ps((__m512)load_u8(pixels), (__m512i)(2 * iota_i32()),
                                  (__m512)load_u8(pixels + 64));
}

INLINE __m512i load_widened(const uint8_t *lanes, int size)
{
    __m256i half = _mm256_loadu_si256((const __m256i_u *)lanes);
    return size == 1   ? _mm512_cvtepu8_epi16(half)
           : size == 2 ? _mm512_cvtepu16_epi32(half)
                       : _mm512_cvtepu32_epi64(half);
}
INLINE void copy_zipped(void *to, const uint8_t *first, const uint8_t *second, int size)
{
    store_u8(to, (vu8)(load_widened(first, size) |
                       _mm512_slli_epi64(load_widened(second, size), 8 * size)));
}

#endif

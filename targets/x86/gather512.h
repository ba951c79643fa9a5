/* Gathers in AVX-512. targets/cpu/gather.h includes this, and defines the words down to dot_pairs.
 */
#ifndef VXL_X86_GATHER512_H
#define VXL_X86_GATHER512_H

#include "targets/x86/loads.h"

/* A broadcast is only a load, and a blend runs on any port. */
INLINE __m256i load_to_all(const uint8_t *bytes)
{
    return _mm256_set1_epi32(load_word(bytes));
}

INLINE __m256i load_to_pairs(const uint8_t *base, const int32_t *offsets)
{
    return _mm256_blend_epi32(load_to_all(base + offsets[0]), load_to_all(base + offsets[1]), 0xaa);
}

INLINE __m256i load_to_halves(const uint8_t *base, const int32_t *offsets)
{
    return _mm256_blend_epi32(load_to_pairs(base, offsets), load_to_pairs(base, offsets + 2), 0xcc);
}

INLINE __m256i load_eight_words(const uint8_t *base, const int32_t *offsets)
{
    return _mm256_blend_epi32(load_to_halves(base, offsets), load_to_halves(base, offsets + 4),
                              0xf0);
}

INLINE __m256i load_two_to_all(const uint8_t *bytes)
{
    int64_t words;
    memcpy(&words, bytes, sizeof(words));
    return _mm256_set1_epi64x(words);
}

INLINE __m256i load_twos_to_halves(const uint8_t *base, const int32_t *offsets)
{
    return _mm256_blend_epi32(load_two_to_all(base + offsets[0]),
                              load_two_to_all(base + offsets[1]), 0xcc);
}

/* Two words at each of offsets 0, 1, 4 and 5. */
INLINE __m256i load_four_twos(const uint8_t *base, const int32_t *offsets)
{
    return _mm256_blend_epi32(load_twos_to_halves(base, offsets),
                              load_twos_to_halves(base, offsets + 4), 0xf0);
}

INLINE vf32 join_halves(__m256i low, __m256i high)
{
    return (vf32)_mm512_inserti64x4(_mm512_castsi256_si512(low), high, 1);
}

INLINE vi32 gather_words(const uint8_t *base, const union lanes *offsets)
{
    return (vi32)join_halves(load_eight_words(base, offsets->lane),
                             load_eight_words(base, offsets->lane + 8));
}

INLINE vi32 gather_pairs(const uint8_t *base, const union lanes *offsets)
{
    vu32 words = (vu32)gather_words(base, offsets);
    return (vi32)((words & 0xff) | (words << 8 & 0xff0000));
}

INLINE vu8 gather_twos(const uint8_t *base, const int32_t *offsets)
{
    return (vu8)join_halves(load_four_twos(base, offsets), load_four_twos(base, offsets + 8));
}

INLINE vf32 load_four_fours(const uint8_t *base, const int32_t *offsets)
{
    return join_halves(load_two_fours(base, offsets), load_two_fours(base, offsets + 8));
}

INLINE void gather_runs(const uint8_t *base, const union lanes *offsets, int count, vi32 *words)
{
    const int32_t *at = offsets->lane;
    if (count == 2)
        split_twos((vf32)gather_twos(base, at), (vf32)gather_twos(base, at + 2), words);
    else
        split_fours(load_four_fours(base, at), load_four_fours(base, at + 1),
                    load_four_fours(base, at + 2), load_four_fours(base, at + 3), words);
}

/* As pick_window, for a window of LANES_32 floats. */
INLINE vf32 pick_floats(vf32 kept, const float *window, vi32 index, int first)
{
    if (first == 0)
        return _mm512_permutexvar_ps((__m512i)index, _mm512_loadu_ps(window));
    __mmask16 taken = _mm512_cmpge_epi32_mask((__m512i)index, (__m512i)splat_i32(first));
    return _mm512_mask_permutexvar_ps(kept, taken, (__m512i)index, _mm512_loadu_ps(window));
}

enum {
    WINDOW_BYTES = 64
};

INLINE vu8 pick_window(vu8 kept, const uint8_t *window, vu8 index, int first)
{
    if (first == 0)
        return (vu8)_mm512_permutexvar_epi8((__m512i)index, (__m512i)load_u8(window));
    __mmask64 taken = _mm512_cmpge_epu8_mask((__m512i)index, (__m512i)splat_u8(first));
    return (vu8)_mm512_mask_permutexvar_epi8((__m512i)kept, taken, (__m512i)index,
                                             (__m512i)load_u8(window));
}

INLINE vi32 dot_pairs(vi32 a, vi32 b)
{
    return (vi32)_mm512_madd_epi16((__m512i)a, (__m512i)b);
}

/* Whether any (x, y) is outside a rectangle of that size at the origin. */
INLINE int any_beyond(vi32 x, int width, vi32 y, int height)
{
    return !_kortestz_mask16_u8(_mm512_cmpge_epu32_mask((__m512i)x, (__m512i)splat_i32(width)),
                                _mm512_cmpge_epu32_mask((__m512i)y, (__m512i)splat_i32(height)));
}

INLINE __m512i load_two_rows(const uint8_t *first, ptrdiff_t pitch)
{
    return (__m512i)join_halves(_mm256_loadu_si256((const __m256i_u *)first),
                                _mm256_loadu_si256((const __m256i_u *)(first + pitch)));
}

/* Each lane's first byte in all four, plus those of `steps`. */
INLINE vu8 spread_byte(vi32 lanes, int32_t steps)
{
    __m512i firsts = _mm512_setr4_epi32(0, 0x04040404, 0x08080808, 0x0c0c0c0c);
    return (vu8)_mm512_shuffle_epi8((__m512i)lanes, firsts) + (vu8)splat_i32(steps);
}

/* The byte at each (x, y) in a stack of that many blocks, as a lane's first. With `neighbours`, the
 * other three are those at (x, y + 1), (x + 1, y) and (x + 1, y + 1). */
INLINE vu8 pick_from_rows(const uint8_t *origin, ptrdiff_t pitch, int blocks, vi32 x, vi32 y,
                          int neighbours)
{
    vi32 offsets = y * BLOCK_COLUMNS + x;
    __m512i index = neighbours ? (__m512i)spread_byte(offsets, 0x21012000) : (__m512i)offsets;
    vu8 rows = neighbours ? spread_byte(y, 0x01000100) : (vu8)y;
    __m512i picked = _mm512_permutex2var_epi8(load_two_rows(origin, pitch), index,
                                              load_two_rows(origin + 2 * pitch, pitch));
    while (--blocks) {
        origin += BLOCK_ROWS * pitch;
        rows -= BLOCK_ROWS;
        __m512i lower = _mm512_permutex2var_epi8(load_two_rows(origin, pitch), index,
                                                 load_two_rows(origin + 2 * pitch, pitch));
        picked = _mm512_mask_blend_epi8(_mm512_movepi8_mask((__m512i)rows), lower, picked);
    }
    return (vu8)picked;
}

#endif

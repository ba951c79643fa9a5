/* Gathers in AVX2. targets/cpu/gather.h includes this, and defines each word. */
#ifndef VXL_X86_GATHER_H
#define VXL_X86_GATHER_H

#include "targets/x86/loads.h"

/* Inserting into half a register takes fewer instructions than blending whole ones. */
INLINE __m128i load_four_words(const uint8_t *base, const int32_t *offsets)
{
    __m128i words = _mm_cvtsi32_si128(load_word(base + offsets[0]));
    words = _mm_insert_epi32(words, load_word(base + offsets[1]), 1);
    words = _mm_insert_epi32(words, load_word(base + offsets[2]), 2);
    return _mm_insert_epi32(words, load_word(base + offsets[3]), 3);
}

INLINE vi32 gather_words(const uint8_t *base, const union lanes *offsets)
{
    return (vi32)_mm256_setr_m128i(load_four_words(base, offsets->lane),
                                   load_four_words(base, offsets->lane + 4));
}

INLINE vi32 gather_pairs(const uint8_t *base, const union lanes *offsets)
{
    __m128i pairs = _mm_cvtsi32_si128(load_word(base + offsets->lane[0]));
#define INSERT(i) pairs = _mm_insert_epi16(pairs, load_pair(base + offsets->lane[i]), i)
    INSERT(1), INSERT(2), INSERT(3), INSERT(4), INSERT(5), INSERT(6), INSERT(7);
#undef INSERT
    return (vi32)_mm256_cvtepu8_epi16(pairs);
}

INLINE __m128i load_two_twos(const uint8_t *base, const int32_t *offsets)
{
    double second;
    memcpy(&second, base + offsets[1], sizeof(second));
    return (__m128i)_mm_loadh_pd((__m128d)_mm_loadl_epi64((const __m128i_u *)(base + offsets[0])),
                                 &second);
}

INLINE vu8 gather_twos(const uint8_t *base, const int32_t *offsets)
{
    return (vu8)_mm256_setr_m128i(load_two_twos(base, offsets), load_two_twos(base, offsets + 4));
}

INLINE void gather_runs(const uint8_t *base, const union lanes *offsets, int count, vi32 *words)
{
    const int32_t *at = offsets->lane;
    if (count == 2)
        split_twos((vf32)gather_twos(base, at), (vf32)gather_twos(base, at + 2), words);
    else
        split_fours((vf32)load_two_fours(base, at), (vf32)load_two_fours(base, at + 1),
                    (vf32)load_two_fours(base, at + 2), (vf32)load_two_fours(base, at + 3), words);
}

enum {
    WINDOW_BYTES = 16
};

INLINE vu8 pick_window(vu8 kept, const uint8_t *window, vu8 index, int first)
{
    vu8 picked = look_up_u8(window, index & 15);
    return first ? select_u8((vu8)(index >= (uint8_t)first), picked, kept) : picked;
}

INLINE vi32 pick_bytes(const uint8_t *base, const int32_t starts[CLUSTERS], vi32 picks)
{
    __m256i tables = _mm256_loadu2_m128i((const __m128i_u *)(base + starts[1]),
                                         (const __m128i_u *)(base + starts[0]));
    return (vi32)_mm256_shuffle_epi8(tables, (__m256i)picks);
}

/* Each half of the result has that half of every vector. */
INLINE __m256i pack_bytes(const vi32 values[4])
{
    return _mm256_packus_epi16(_mm256_packs_epi32((__m256i)values[0], (__m256i)values[1]),
                               _mm256_packs_epi32((__m256i)values[2], (__m256i)values[3]));
}

INLINE void pick_from_blocks(uint8_t *bytes, const uint8_t *base, const int32_t starts[CLUSTERS],
                             ptrdiff_t pitch, int rows, const vi32 x[4], const vi32 y[4])
{
    vi32 columns = (vi32)pack_bytes(x);
    /* A lane takes every row until its count runs out. */
    __m256i count = _mm256_sub_epi8(_mm256_setzero_si256(), pack_bytes(y));
    __m256i picked = (__m256i)pick_bytes(base, starts, columns);
    for (int row = 1; row < rows; row++) {
        picked = _mm256_blendv_epi8(
            picked, (__m256i)pick_bytes(base + row * pitch, starts, columns), count);
        count = _mm256_add_epi8(count, _mm256_set1_epi8(1));
    }
    _mm256_storeu_si256((__m256i_u *)bytes, picked);
}

INLINE vf32 spread_f32(const float values[CLUSTERS])
{
    return _mm256_blend_ps(splat_f32(values[0]), splat_f32(values[1]), 0xf0);
}

INLINE vi32 dot_pairs(vi32 a, vi32 b)
{
    return (vi32)_mm256_madd_epi16((__m256i)a, (__m256i)b);
}

INLINE void store_bytes(uint8_t *bytes, const vi32 values[4])
{
    _mm256_storeu_si256(
        (__m256i_u *)bytes,
        _mm256_permutevar8x32_epi32(pack_bytes(values), _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7)));
}

#endif

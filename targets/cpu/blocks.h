/* Words that take a vector as blocks of 16 bytes. The generic instruction set has none. */
#ifndef VXL_CPU_BLOCKS_H
#define VXL_CPU_BLOCKS_H

#include "targets/words.h"

enum {
    BLOCK_BYTES = 16
};

#ifdef VXL_VECTORS

/* The blocks are that far apart in memory. */
INLINE vu8 load_blocks(const uint8_t *first, ptrdiff_t step)
{
#if defined(VXL_AVX512)
    __m512i blocks = _mm512_castsi128_si512(_mm_loadu_si128((const __m128i_u *)first));
    blocks = _mm512_inserti32x4(blocks, _mm_loadu_si128((const __m128i_u *)(first + step)), 1);
    blocks = _mm512_inserti32x4(blocks, _mm_loadu_si128((const __m128i_u *)(first + 2 * step)), 2);
    return (vu8)_mm512_inserti32x4(blocks, _mm_loadu_si128((const __m128i_u *)(first + 3 * step)),
                                   3);
#elif defined(VXL_AVX2)
    return (vu8)_mm256_loadu2_m128i((const __m128i_u *)(first + step), (const __m128i_u *)first);
#else
    (void)step;
    return load_u8(first);
#endif
}

#if defined(VXL_AVX512)
#define ZIP(bits)                                                                                  \
    (vu8)(high ? _mm512_unpackhi_epi##bits((__m512i)a, (__m512i)b)                                 \
               : _mm512_unpacklo_epi##bits((__m512i)a, (__m512i)b))
#elif defined(VXL_AVX2)
#define ZIP(bits)                                                                                  \
    (vu8)(high ? _mm256_unpackhi_epi##bits((__m256i)a, (__m256i)b)                                 \
               : _mm256_unpacklo_epi##bits((__m256i)a, (__m256i)b))
#else
#define ZIP_AS(bits, type)                                                                         \
    (vu8)(high ? vzip2q_u##bits((type)a, (type)b) : vzip1q_u##bits((type)a, (type)b))
#define ZIP(bits) ZIP_AS(bits, typeof(vdupq_n_u##bits(0)))
#endif

/* In each block, the low or high halves of a and b, in turn by elements of 1, 2, 4 or 8 bytes. */
INLINE vu8 zip_blocks(vu8 a, vu8 b, int high, int size)
{
    return size == 1 ? ZIP(8) : size == 2 ? ZIP(16) : size == 4 ? ZIP(32) : ZIP(64);
}

#undef ZIP
#undef ZIP_AS

#endif

#endif

/* More words for blocks of 16 bytes, within which every instruction set shuffles quickly. The
 * generic instruction set has none. */
#ifndef VXL_CPU_PICKS_H
#define VXL_CPU_PICKS_H

#include "targets/cpu/blocks.h"

#ifdef VXL_VECTORS

enum {
    VECTOR_BLOCKS = LANES_8 / BLOCK_BYTES,
    BLOCK_WORDS = BLOCK_BYTES / 4,
};

#if defined(VXL_AVX512)
#define X86(name, ...) (vu8) _mm512_##name(__VA_ARGS__)
#elif defined(VXL_AVX2)
#define X86(name, ...) (vu8) _mm256_##name(__VA_ARGS__)
#endif

/* Block i starts at the item starts[i * stride], and items have that size. */
INLINE vu8 gather_blocks(const void *items, ptrdiff_t size, const int32_t *starts, ptrdiff_t stride)
{
#define BLOCK(i) (const void *)((const uint8_t *)items + starts[(i) * stride] * size)
#if defined(VXL_AVX512)
    return (vu8)_mm512_inserti64x4(_mm512_castsi256_si512(_mm256_loadu2_m128i(BLOCK(1), BLOCK(0))),
                                   _mm256_loadu2_m128i(BLOCK(3), BLOCK(2)), 1);
#elif defined(VXL_AVX2)
    return (vu8)_mm256_loadu2_m128i(BLOCK(1), BLOCK(0));
#else
    return load_u8(BLOCK(0));
#endif
#undef BLOCK
}

/* Stores the first bytes of each block in turn, that far apart. */
INLINE void scatter_blocks(uint8_t *first, ptrdiff_t step, vu8 blocks, size_t bytes)
{
#if defined(VXL_AVX512)
    const __m128i each[] = {
        _mm512_castsi512_si128((vint)blocks), _mm512_extracti32x4_epi32((vint)blocks, 1),
        _mm512_extracti32x4_epi32((vint)blocks, 2), _mm512_extracti32x4_epi32((vint)blocks, 3)};
#elif defined(VXL_AVX2)
    const __m128i each[] = {_mm256_castsi256_si128((vint)blocks),
                            _mm256_extracti128_si256((vint)blocks, 1)};
#else
    const vu8 each[] = {blocks};
#endif
    UNROLL
    for (ptrdiff_t i = 0; i < VECTOR_BLOCKS; i++)
        memcpy(first + i * step, &each[i], bytes);
}

/* Each byte's place in its block. */
INLINE vu8 block_places(void)
{
    return iota_u8() & (BLOCK_BYTES - 1);
}

/* Each index is a place in its own block, or from 128 up to pick 0. */
INLINE vu8 pick_in_blocks(vu8 bytes, vu8 index)
{
#ifdef X86
    return X86(shuffle_epi8, (vint)bytes, (vint)index);
#else
    return vqtbl1q_u8(bytes, index);
#endif
}

/* In each block, the even (odd is 0) or the odd 32-bit words of a, and then those of b. */
INLINE vu8 alternate_words(vu8 a, vu8 b, int odd)
{
#ifdef X86
    return odd ? X86(shuffle_ps, (vf32)a, (vf32)b, 0xdd) : X86(shuffle_ps, (vf32)a, (vf32)b, 0x88);
#else
    return (vu8)(odd ? vuzp2q_s32((vi32)a, (vi32)b) : vuzp1q_s32((vi32)a, (vi32)b));
#endif
}

/* In each block, the signed lanes of a and then those of b, saturated to the type: U8 from 16 bits,
 * or U16 or S16 from 32. */
INLINE vu8 narrow_in_blocks(vu8 a, vu8 b, int type)
{
    if (type == PIXEL_S16)
        return (vu8)saturating_join_i16((vi32)a, (vi32)b);
#ifdef X86
    return type == PIXEL_U8 ? X86(packus_epi16, (vint)a, (vint)b)
                            : X86(packus_epi32, (vint)a, (vint)b);
#else
    return type == PIXEL_U8 ? vqmovun_high_s16(vqmovun_s16((vi16)a), (vi16)b)
                            : (vu8)vqmovun_high_s32(vqmovun_s32((vi32)a), (vi32)b);
#endif
}

/* The first half of every block, and then the second. After either word above, that is all that
 * came from a, and then all from b. */
INLINE vu8 sort_halves(vu8 blocks)
{
#if defined(VXL_AVX512)
    return X86(permutexvar_epi64, _mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7), (vint)blocks);
#elif defined(VXL_AVX2)
    return X86(permute4x64_epi64, (vint)blocks, 0xd8);
#else
    return blocks;
#endif
}

/* a times each even sample plus b times the next, in lanes of twice the width. The type is U8, U16
 * or S16, and a and b are small constants. */
INLINE vu8 weigh_neighbours(vu8 samples, int a, int b, int type)
{
#ifdef X86
    if (type == PIXEL_U8)
        return X86(maddubs_epi16, (vint)samples, (vint)splat_i16(a | b << 8));
    /* Counted from the middle of their range, U16 samples are signed. */
    int offset = type == PIXEL_U16 ? 0x8000 : 0;
    vi32 pairs = (vi32)((vu16)samples ^ splat_u16(offset));
    return (vu8)(multiply_pairs(pairs, splat_i32(a | b << 16)) + (a + b) * offset);
#else
    if (a == 1 && b == 1 && type != PIXEL_S16)
        return type == PIXEL_U8 ? (vu8)vpaddlq_u8(samples) : (vu8)vpaddlq_u16((vu16)samples);
    if (type == PIXEL_U8)
        return (vu8)(splat_i16(a) * alternate_u8(samples, 0) +
                     splat_i16(b) * alternate_u8(samples, 1));
    if (type == PIXEL_U16)
        return (vu8)(a * (vi32)((vu32)samples & 0xffff) + b * (vi32)((vu32)samples >> 16));
    return (vu8)(a * ((vi32)((vu32)samples << 16) >> 16) + b * ((vi32)samples >> 16));
#endif
}

#undef X86

#endif

#endif

/* Scattered loads, for the gathers at both vector widths. VPGATHERDD is microcode on AMD cores. */
#ifndef VXL_X86_LOADS_H
#define VXL_X86_LOADS_H

/* Four words at each of offsets 0 and 4. */
INLINE __m256i load_two_fours(const uint8_t *base, const int32_t *offsets)
{
    return _mm256_loadu2_m128i((const __m128i_u *)(base + offsets[4]),
                               (const __m128i_u *)(base + offsets[0]));
}

#ifdef VXL_AVX512
#define SHUFFLE_PS _mm512_shuffle_ps
#else
#define SHUFFLE_PS _mm256_shuffle_ps
#endif

/* These two transpose each 16 bytes. */
INLINE void split_twos(vf32 first, vf32 second, vi32 words[2])
{
    words[0] = (vi32)SHUFFLE_PS(first, second, 0x88);
    words[1] = (vi32)SHUFFLE_PS(first, second, 0xdd);
}

INLINE void split_fours(vf32 a, vf32 b, vf32 c, vf32 d, vi32 words[4])
{
    split_twos(SHUFFLE_PS(a, b, 0x44), SHUFFLE_PS(c, d, 0x44), words);
    split_twos(SHUFFLE_PS(a, b, 0xee), SHUFFLE_PS(c, d, 0xee), words + 2);
}

#undef SHUFFLE_PS

#endif

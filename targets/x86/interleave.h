/* Interleaved channels in AVX2, where bytes move freely only within each half of a register. So
 * each half takes its own pixels. targets/cpu/channels.h defines the words. */
#ifndef VXL_X86_INTERLEAVE_H
#define VXL_X86_INTERLEAVE_H

#include "targets/x86/words.h"

INLINE vu8 place_in_half(void)
{
    return (vu8)(iota_i32() * 0x04040404 + 0x03020100) & 15;
}

/* 0 where the mask is clear. */
INLINE vu8 pick_in_halves(vu8 bytes, vu8 index, vu8 mask)
{
    return (vu8)_mm256_shuffle_epi8((__m256i)bytes, (__m256i)((index & 15) | ~mask));
}

/* The low or high halves of each half, with items of that size in turn. */
INLINE vu8 zip_halves(vu8 first, vu8 second, int size, int high)
{
    __m256i a = (__m256i)first, b = (__m256i)second;
    if (size == 1)
        return (vu8)(high ? _mm256_unpackhi_epi8(a, b) : _mm256_unpacklo_epi8(a, b));
    if (size == 2)
        return (vu8)(high ? _mm256_unpackhi_epi16(a, b) : _mm256_unpacklo_epi16(a, b));
    if (size == 4)
        return (vu8)(high ? _mm256_unpackhi_epi32(a, b) : _mm256_unpacklo_epi32(a, b));
    return (vu8)(high ? _mm256_unpackhi_epi64(a, b) : _mm256_unpacklo_epi64(a, b));
}

/* Each half's pixels fill `count` parts of 16 bytes. */
INLINE vu8 load_part(const uint8_t *pixels, int count, ptrdiff_t part)
{
    const __m128i_u *parts = (const __m128i_u *)pixels;
    return (vu8)_mm256_loadu2_m128i(parts + count + part, parts + part);
}

/* For each byte of one channel's half: where it is among that half's parts. */
INLINE vu8 place_in_parts(int size, int count, int channel)
{
    vu8 place = place_in_half(), step = splat_u8(size);
    return (place / step * splat_u8(count) + splat_u8(channel)) * step + place % step;
}

INLINE vu8 pick_of_three(const uint8_t *pixels, int size, int channel, int part)
{
    vu8 from = place_in_parts(size, 3, channel);
    return pick_in_halves(load_part(pixels, 3, part), from, (vu8)(from >> 4 == splat_u8(part)));
}

/* Of two or four channels: a part with each channel's samples together. */
INLINE vu8 load_sorted_part(const uint8_t *pixels, int size, int count, int part)
{
    vu8 bytes = load_part(pixels, count, part), channel = place_in_half() / splat_u8(16 / count);
    if (size * count == 16)
        return bytes;
    return pick_in_halves(bytes, place_in_parts(size, count, 0) + channel * splat_u8(size),
                          splat_u8(255));
}

/* Two or four channels are a transposition, whose first steps they all share. */
INLINE vu8 load_interleaved(const uint8_t *pixels, int size, int count, int channel)
{
    if (count == 3)
        return pick_of_three(pixels, size, channel, 0) | pick_of_three(pixels, size, channel, 1) |
               pick_of_three(pixels, size, channel, 2);
    vu8 first = load_sorted_part(pixels, size, count, 0);
    vu8 second = load_sorted_part(pixels, size, count, 1);
    if (count == 2)
        return zip_halves(first, second, 8, channel);
    return zip_halves(zip_halves(first, second, 4, channel / 2),
                      zip_halves(load_sorted_part(pixels, size, count, 2),
                                 load_sorted_part(pixels, size, count, 3), 4, channel / 2),
                      8, channel % 2);
}

INLINE vu8 spread_channel(const vu8 *channels, int size, int count, int channel, int part)
{
    vu8 place = place_in_half() + splat_u8(16 * part), step = splat_u8(size);
    return pick_in_halves(channels[channel], place / splat_u8(size * count) * step + place % step,
                          (vu8)(place / step % splat_u8(count) == splat_u8(channel)));
}

INLINE vu8 spread_three(const vu8 *channels, int size, int part)
{
    return spread_channel(channels, size, 3, 0, part) | spread_channel(channels, size, 3, 1, part) |
           spread_channel(channels, size, 3, 2, part);
}

INLINE void store_part(uint8_t *pixels, int size, int count, const vu8 *channels, int part)
{
    if (part >= count)
        return;
    vu8 bytes = count == 3   ? spread_three(channels, size, part)
                : count == 2 ? zip_halves(channels[0], channels[1], size, part)
                             : zip_halves(zip_halves(channels[0], channels[1], size, part / 2),
                                          zip_halves(channels[2], channels[3], size, part / 2),
                                          2 * size, part % 2);
    __m128i_u *parts = (__m128i_u *)pixels;
    _mm256_storeu2_m128i(parts + count + part, parts + part, (__m256i)bytes);
}

INLINE void store_interleaved(uint8_t *pixels, int size, int count, const vu8 *channels)
{
    store_part(pixels, size, count, channels, 0);
    store_part(pixels, size, count, channels, 1);
    store_part(pixels, size, count, channels, 2);
    store_part(pixels, size, count, channels, 3);
}

#endif

/* Loads and stores of one channel of consecutive pixels, at each lane width. The type and the
 * channel are constants at each call, and so then are the shuffles. */
#ifndef VXL_CPU_CHANNELS_H
#define VXL_CPU_CHANNELS_H

#include "targets/words.h"

/* An instruction set whose shuffles are slow or short has its own form of two words. They take 2 to
 * 4 channels of samples of that size, which is also the lanes'. */
#if defined(VXL_AVX2)
#include "targets/x86/interleave.h"
#define HAS_INTERLEAVED 1
#elif defined(VXL_NEON)
#include "targets/neon/interleave.h"
#define HAS_INTERLEAVED 1
#else
#define HAS_INTERLEAVED 0
#define load_interleaved(pixels, size, count, channel) splat_u8(0)
#define store_interleaved(pixels, size, count, channels) ((void)(channels))
#endif

/* The pixels that load_scaled_u8 reads. */
INLINE int scaled_span(int scale, int odd)
{
    if (LANES_8 == 1)
        return scale == TWICE_SIZE ? 1 + odd : 1;
    if (scale == HALF_SIZE)
        return LANES_8 / 2 + odd;
    return scale == TWICE_SIZE ? 2 * LANES_8 : LANES_8;
}

/* With a type, as the wider lanes' words have. */
INLINE vu8 load_samples_u8(const uint8_t *samples, int)
{
    return load_u8(samples);
}
INLINE void store_samples_u8(uint8_t *samples, int, vu8 value)
{
    store_u8(samples, value);
}
#define load_samples_i16 load_i16
#define load_samples_i32 load_i32
#define store_samples_i16 store_i16
#define store_samples_i32 store_i32

#ifdef VXL_VECTORS

INLINE vi16 iota_i16(void)
{
    return (vi16)(iota_i32() * 0x00020002 + 0x00010000);
}

INLINE int has_own_interleaving(int type, int lanes)
{
    return HAS_INTERLEAVED && pixel_channels(type) > 1 && sample_size(type) * lanes == LANES_8;
}

/* Lane i of the result is lane index[i], modulo their number, of a and then b. */
#ifdef __clang__
#define SHUFFLE(type, lanes, a, b, index)                                                          \
    type picked = a;                                                                               \
    _Pragma("unroll") for (int i = 0; i < (lanes); i++) picked[i] =                                \
        (index)[i] & (lanes) ? (b)[(index)[i] & ((lanes) - 1)] : (a)[(index)[i] & ((lanes) - 1)];  \
    return picked
#else
#define SHUFFLE(type, lanes, a, b, index) return __builtin_shuffle(a, b, index)
#endif

#define DEFINE_CHANNELS(lane, lanes)                                                               \
    INLINE v##lane shuffle_##lane(v##lane a, v##lane b, v##lane index)                             \
    {                                                                                              \
        SHUFFLE(v##lane, lanes, a, b, index);                                                      \
    }                                                                                              \
    /* Of two pairs' shuffles, the second where the mask holds. */                                 \
    INLINE v##lane shuffle_four_##lane(const v##lane *from, int count, v##lane index,              \
                                       v##lane mask)                                               \
    {                                                                                              \
        v##lane first = shuffle_##lane(from[0], from[1], index);                                   \
        if (count == 2)                                                                            \
            return first;                                                                          \
        v##lane second = shuffle_##lane(from[2], from[count - 1], index);                          \
        return shuffle_##lane(first, second, iota_##lane() + (mask & splat_##lane(lanes)));        \
    }                                                                                              \
    INLINE v##lane deinterleave_##lane(const uint8_t *pixels, int type, int channel)               \
    {                                                                                              \
        int count = pixel_channels(type);                                                          \
        if (has_own_interleaving(type, lanes))                                                     \
            return (v##lane)load_interleaved(pixels, sample_size(type), count, channel);           \
        v##lane parts[4], index = iota_##lane() * splat_##lane(count) + splat_##lane(channel);     \
        UNROLL                                                                                     \
        for (ptrdiff_t i = 0; i < count; i++)                                                      \
            parts[i] =                                                                             \
                load_samples_##lane(pixels + i * (lanes) * sample_size(type), sample_type(type));  \
        if (count == 1)                                                                            \
            return parts[0];                                                                       \
        return shuffle_four_##lane(parts, count, index,                                            \
                                   (v##lane)(index >= splat_##lane(2 * (lanes))));                 \
    }                                                                                              \
    INLINE void interleave_part_##lane(uint8_t *pixels, int type, const v##lane *channels,         \
                                       int part)                                                   \
    {                                                                                              \
        int count = pixel_channels(type);                                                          \
        if (part >= count)                                                                         \
            return;                                                                                \
        v##lane sample = iota_##lane() + splat_##lane(part * (lanes));                             \
        v##lane channel = sample % splat_##lane(count);                                            \
        v##lane index = sample / splat_##lane(count) + (channel & 1) * splat_##lane(lanes);        \
        store_samples_##lane(                                                                      \
            pixels + (ptrdiff_t)part * (lanes) * sample_size(type), sample_type(type),             \
            count == 1 ? channels[0]                                                               \
                       : shuffle_four_##lane(channels, count, index, (v##lane)(channel > 1)));     \
    }                                                                                              \
    INLINE void interleave_all_##lane(uint8_t *pixels, int type, const v##lane *channels)          \
    {                                                                                              \
        int count = pixel_channels(type);                                                          \
        if (has_own_interleaving(type, lanes)) {                                                   \
            const vu8 bytes[4] = {(vu8)channels[0], (vu8)channels[1],                              \
                                  (vu8)channels[count > 2 ? 2 : 1], (vu8)channels[count - 1]};     \
            store_interleaved(pixels, sample_size(type), count, bytes);                            \
            return;                                                                                \
        }                                                                                          \
        interleave_part_##lane(pixels, type, channels, 0);                                         \
        interleave_part_##lane(pixels, type, channels, 1);                                         \
        interleave_part_##lane(pixels, type, channels, 2);                                         \
        interleave_part_##lane(pixels, type, channels, 3);                                         \
    }

DEFINE_CHANNELS(u8, LANES_8)
DEFINE_CHANNELS(i16, LANES_16)
DEFINE_CHANNELS(i32, LANES_32)

/* The two parts of 16-bit lanes hold four consecutive lanes each, in turn. */
INLINE void store_parts_i32(uint8_t *pixels, vi32 part0, vi32 part1)
{
#ifdef VXL_AVX2
    __m128i_u *fours = (__m128i_u *)pixels;
    _mm256_storeu2_m128i(fours + 2, fours, (__m256i)part0);
    _mm256_storeu2_m128i(fours + 3, fours + 1, (__m256i)part1);
#else
    UNROLL
    for (int half = 0; half < 2; half++) {
        vi32 lane = iota_i32() + half * LANES_32;
        vi32 index = (lane >> 3) * 4 + (lane & 3) + (lane >> 2 & 1) * LANES_32;
        store_i32(pixels + half * sizeof(vi32), PIXEL_S32, shuffle_i32(part0, part1, index));
    }
#endif
}

#define load_channel_u8 deinterleave_u8
#define store_channels_u8 interleave_all_u8

/* Where a whole pixel fits a lane, shifts do instead of shuffles. */
INLINE vi16 load_channel_i16(const uint8_t *pixels, int type, int channel)
{
    return type == PIXEL_U8X2 ? alternate_u8(load_u8(pixels), channel)
                              : deinterleave_i16(pixels, type, channel);
}
INLINE vi32 load_channel_i32(const uint8_t *pixels, int type, int channel)
{
    if (type != PIXEL_U8 && sample_size(type) == 1)
        return load_i32(pixels, word_type(type)) >> 8 * channel & 0xff;
    return deinterleave_i32(pixels, type, channel);
}

INLINE void store_channels_i16(uint8_t *pixels, int type, const vi16 *channels)
{
    if (type == PIXEL_U8X2)
        store_u8(pixels, interleave_u8(channels[0], channels[1]));
    else
        interleave_all_i16(pixels, type, channels);
}
INLINE void store_channels_i32(uint8_t *pixels, int type, const vi32 *channels)
{
    if (sample_size(type) > 1) {
        interleave_all_i32(pixels, type, channels);
        return;
    }
    vu32 word = (vu32)channels[0];
    UNROLL
    for (int channel = 1; channel < pixel_channels(type); channel++)
        word |= (vu32)channels[channel] << 8 * channel;
    store_i32(pixels, word_type(type), (vi32)word);
}

/* Each pixel twice; if odd, the first only once. */
INLINE vu8 load_doubled_u8(const uint8_t *pixels, int type, int channel, int odd)
{
    return interleave_u8(
        load_channel_i16(pixels, type, channel),
        load_channel_i16(pixels + (ptrdiff_t)odd * pixel_size(type), type, channel));
}

INLINE vu8 load_scaled_u8(const uint8_t *pixels, int type, int channel, int scale, int odd)
{
    if (scale == SAME_SIZE)
        return load_channel_u8(pixels, type, channel);
    if (scale == HALF_SIZE)
        return load_doubled_u8(pixels, type, channel, odd);
    int count = pixel_channels(type);
    if (count <= 2)
        return load_channel_u8(pixels, with_channels(type, 2 * count), odd * count + channel);
    return shuffle_u8(
        load_channel_u8(pixels, type, channel),
        load_channel_u8(pixels + (ptrdiff_t)LANES_8 * pixel_size(type), type, channel),
        iota_u8() * 2 + splat_u8(odd));
}

#else

#define DEFINE_CHANNELS(lane)                                                                      \
    INLINE v##lane load_channel_##lane(const uint8_t *pixels, int type, int channel)               \
    {                                                                                              \
        return load_samples_##lane(pixels + (ptrdiff_t)channel * sample_size(type),                \
                                   sample_type(type));                                             \
    }                                                                                              \
    INLINE void store_channels_##lane(uint8_t *pixels, int type, const v##lane *channels)          \
    {                                                                                              \
        UNROLL                                                                                     \
        for (ptrdiff_t i = 0; i < pixel_channels(type); i++)                                       \
            store_samples_##lane(pixels + i * sample_size(type), sample_type(type), channels[i]);  \
    }

DEFINE_CHANNELS(u8)
DEFINE_CHANNELS(i16)
DEFINE_CHANNELS(i32)

INLINE vu8 load_scaled_u8(const uint8_t *pixels, int type, int channel, int scale, int odd)
{
    return load_channel_u8(pixels + (scale == TWICE_SIZE ? odd * pixel_size(type) : 0), type,
                           channel);
}

#endif

#endif

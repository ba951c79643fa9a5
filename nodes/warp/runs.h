/* Reads located points. A point's pixel and its right neighbour are gathered as a run of words,
 * from each of two rows. */
#ifndef VXL_WARP_RUNS_H
#define VXL_WARP_RUNS_H

#include "nodes/warp/sample.h"
#include "targets/cpu/channels.h"
#include "targets/cpu/picks.h"

enum {
    MAX_RUN = 8, /* words */
    RUN_BYTES = 4 * MAX_RUN,
};

/* For each channel of bytes, those of a pixel and of the next as the halves of a lane. */
INLINE void gather_bytes(const uint8_t *base, const union lanes *offsets, int type, vi32 *pairs)
{
    int size = pixel_size(type);
    if (type == PIXEL_U8) {
        pairs[0] = gather_pairs(base, offsets);
        return;
    }
#ifdef VXL_VECTORS
    /* A run's first word gets two channels of both pixels, and its second the rest. */
    vu8 place = block_places(), zero = splat_u8(0);
    vu8 index = (place & 9) + (place >> 1 & 2) +
                select_u8(greater_u8(place & 2, zero), splat_u8(size), zero);
    vu8 first = pick_in_blocks(gather_twos(base, offsets->lane), index),
        second = pick_in_blocks(gather_twos(base, offsets->lane + 2), index);
    UNROLL
    for (int c = 0; c < size; c++)
        pairs[c] = (vi32)alternate_u8(alternate_words(first, second, c / 2), c % 2);
#else
    for (int c = 0; c < size; c++)
        pairs[c] = base[offsets->all + c] | base[offsets->all + size + c] << 16;
#endif
}

INLINE void gather_run(const uint8_t *base, const union lanes *offsets, int type, vi32 *words)
{
    int count = pixel_size(type) / 2;
    if (sample_size(type) == 1)
        gather_bytes(base, offsets, type, words);
    else if (count == 1)
        words[0] = gather_words(base, offsets);
    else
        gather_runs(base, offsets, count == 2 ? 2 : 4, words);
    if (count > 4)
        gather_runs(base + 16, offsets, count - 4, words + 4);
}

INLINE vi32 blend_pairs(vi32 upper, vi32 lower, const struct location *at)
{
    vi32 weights = pair_weights(at->x.all & (SUBPIXELS - 1));
    return mix_rows(dot_pairs(upper, weights), dot_pairs(lower, weights),
                    at->y.all & (SUBPIXELS - 1));
}

INLINE vi32 deep_sample(const vi32 *words, int type, int index)
{
    if (sample_type(type) == PIXEL_F32)
        return words[index];
    return (vi32)((vu32)words[index / 2] >> 16 * (index & 1) & 0xffff);
}

/* Without AVX-512's shuffles, U16 channels are quicker to interleave once they are narrow. */
INLINE void store_blends(uint8_t *out, int type, const vi32 *channels)
{
#if defined(VXL_VECTORS) && !defined(VXL_AVX512)
    if (type == PIXEL_U16X3 || type == PIXEL_U16X4) {
        ptrdiff_t two = 2 * pixel_size(type);
        vu8 low = (vu8)interleave_i16(channels[0], channels[1]);
        vu8 high =
            type == PIXEL_U16X3 ? (vu8)channels[2] : (vu8)interleave_i16(channels[2], channels[3]);
        vu8 squeeze = (block_places() + (greater_u8(block_places(), splat_u8(5)) & 2)) & 15;
        UNROLL
        for (int half = 0; half < 2; half++) {
            vu8 pixels = zip_blocks(low, high, half, 4);
            scatter_blocks(out + half * two, 2 * two,
                           type == PIXEL_U16X3 ? pick_in_blocks(pixels, squeeze) : pixels,
                           half ? (size_t)two : BLOCK_BYTES);
        }
        return;
    }
#endif
    store_channels_i32(out, type, channels);
}

INLINE void blend_runs(const vi32 *upper, const vi32 *lower, int type, const struct location *at,
                       uint8_t *out)
{
    int count = pixel_channels(type);
    vi32 channels[4];
    UNROLL
    for (int c = 0; c < count; c++) {
        if (sample_size(type) == 1) {
            channels[c] = blend_pairs(upper[c], lower[c], at);
            continue;
        }
        const vi32 samples[4] = {deep_sample(upper, type, c), deep_sample(upper, type, count + c),
                                 deep_sample(lower, type, c), deep_sample(lower, type, count + c)};
        channels[c] = blend_samples(samples, at->x.all, at->y.all, type);
    }
    store_blends(out, type, channels);
}

INLINE void read_located(const uint8_t *upper, const uint8_t *lower, int type, int bilinear,
                         const struct location *at, uint8_t *out)
{
    ptrdiff_t size = pixel_size(type);
    if (bilinear) {
        vi32 runs[2][MAX_RUN];
        gather_run(upper, &at->offsets, type, runs[0]);
        gather_run(lower, &at->offsets, type, runs[1]);
        blend_runs(runs[0], runs[1], type, at, out);
    } else if (size <= 4) {
        copy_words(upper, &at->offsets, type, out);
    } else {
        UNROLL
        for (int i = 0; i < LANES_32; i++)
            memcpy(out + i * size, upper + at->offsets.lane[i], (size_t)size);
    }
}

#endif

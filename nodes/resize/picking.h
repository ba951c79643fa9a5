/* How each instruction set finds a vector's taps. Each has the same three functions:
 *
 *   tabulate      fills a whole span's indices and bases, and returns the way to find its taps
 *   aim_windows   sets a vector's picks, where that way is a number of windows
 *   pick_tap      gives one tap's sums, in any way but BY_SAMPLE
 */
#ifndef VXL_RESIZE_PICKING_H
#define VXL_RESIZE_PICKING_H

#include "nodes/resize/chunk.h"
#include "targets/cpu/picks.h"

#if defined(VXL_AVX512)

/* A window is a whole vector. */
enum {
    INDEX_BYTES = 1,
    WINDOW_BASES = 1
};

static int tabulate(const struct chunk *span, int first, int count)
{
    const struct taps *taps = &span->taps;
    int windows = 1;
    for (int at = 0; at < count && windows <= MAX_WINDOWS; at += LANES_32) {
        int entry = first + VXL_MIN(at, count - LANES_32);
        vi32 index = load_starts(taps, entry) - taps->bases[entry];
        span->bases[at / LANES_32] = taps->bases[entry];
        store_i32(span->indices + at, PIXEL_U8, index & 0xff);
        while (windows <= MAX_WINDOWS && any_i32(index >= windows * LANES_32))
            windows++;
    }
    if (span->channels == 4 && (windows > 1 || taps->count > BLOCK_TAPS))
        return BY_PIXEL;
    return windows > MAX_WINDOWS || taps->count > BLOCK_TAPS ? BY_SAMPLE : windows;
}

INLINE void aim_windows(const struct chunk *chunk, ptrdiff_t vector, struct picks *picks)
{
    picks->index.all = load_i32(chunk->indices + vector * LANES_32, PIXEL_U8);
    picks->sums = chunk->sums + (chunk->bases[vector] - chunk->origin);
}

/* The shuffles have two sources, so two or four taps can share their loads. */
INLINE bool shares_loads(int windows, int taps)
{
    return __builtin_constant_p(taps) && (windows == BY_PIXEL || (windows == 1 && taps == 4));
}

INLINE vf32 load_two_pairs(const float *sums, const int32_t *starts)
{
    return join_halves((__m256i)_mm256_loadu_ps(sums + starts[0]),
                       (__m256i)_mm256_loadu_ps(sums + starts[4]));
}

INLINE vf32 pick_shared(const struct picks *picks, int windows, int channels, ptrdiff_t tap)
{
    const float *sums = picks->sums;
    if (windows == 1)
        return _mm512_permutex2var_ps(_mm512_loadu_ps(sums),
                                      (__m512i)(picks->index.all + (int)tap * channels),
                                      _mm512_loadu_ps(sums + LANES_32));
    vf32 low = load_two_pairs(sums + (tap & -2) * 4, picks->starts),
         high = load_two_pairs(sums + (tap & -2) * 4, picks->starts + 8);
    return tap & 1 ? _mm512_shuffle_f32x4(low, high, 0xdd) : _mm512_shuffle_f32x4(low, high, 0x88);
}

INLINE vf32 pick_tap(const struct picks *picks, int windows, int channels, ptrdiff_t tap, int taps)
{
    if (shares_loads(windows, taps))
        return pick_shared(picks, windows, channels, tap);
    const float *sums = picks->sums + tap * channels;
    if (windows == BY_PIXEL)
        return (vf32)gather_blocks(sums, sizeof(float), picks->starts, BLOCK_WORDS);
    vf32 samples = splat_f32(0.0f);
    UNROLL
    for (int i = 0; i < windows * LANES_32; i += LANES_32)
        samples = pick_floats(samples, sums + i, picks->index.all, i);
    return samples;
}

#elif defined(VXL_VECTORS)

/* Each block has a window of its own, which only an enlargement fits. */
enum {
    INDEX_BYTES = sizeof(float),
    WINDOW_BASES = VECTOR_BLOCKS
};

static int tabulate(const struct chunk *span, int first, int count)
{
    const struct taps *taps = &span->taps;
    if (span->channels == 4)
        return BY_PIXEL;
    if (taps->count > BLOCK_TAPS)
        return BY_SAMPLE;
    for (ptrdiff_t at = 0; at < count; at += LANES_32) {
        ptrdiff_t entry = first + VXL_MIN(at, count - LANES_32);
        vu8 bases = load_u8((const uint8_t *)(taps->bases + entry));
        vi32 index = load_starts(taps, entry) - (vi32)pick_in_blocks(bases, block_places() & 3);
        if (any_i32(index >= BLOCK_WORDS))
            return span->channels == 1 ? BY_RUN : BY_TRIPLE;
        store_u8(span->indices + at * INDEX_BYTES, (vu8)(index * 0x04040404 + 0x03020100));
        for (ptrdiff_t block = 0; block < VECTOR_BLOCKS; block++)
            span->bases[at / BLOCK_WORDS + block] = taps->bases[entry + block * BLOCK_WORDS];
    }
    return 1;
}

INLINE void aim_windows(const struct chunk *chunk, ptrdiff_t vector, struct picks *picks)
{
    picks->index.all = (vi32)load_u8(chunk->indices + vector * LANES_8);
    picks->bases = chunk->bases + vector * WINDOW_BASES;
}

/* The compiler shares this work among the four taps of a run. */
INLINE vf32 pick_from_runs(const struct picks *picks, ptrdiff_t tap)
{
    vu8 runs[4];
    UNROLL
    for (int i = 0; i < 4; i++)
        runs[i] =
            gather_blocks(picks->sums + (tap & -4), sizeof(float), picks->starts + i, BLOCK_WORDS);
    return (vf32)zip_blocks(zip_blocks(runs[0], runs[1], tap & 2, 4),
                            zip_blocks(runs[2], runs[3], tap & 2, 4), tap & 1, 8);
}

INLINE vf32 pick_tap(const struct picks *picks, int way, int channels, ptrdiff_t tap, int)
{
    const float *sums = picks->sums + tap * channels;
    if (way == BY_RUN)
        return pick_from_runs(picks, tap);
    if (way == BY_PIXEL || way == BY_TRIPLE)
        return (vf32)gather_blocks(sums, sizeof(float), picks->starts, channels);
    return (vf32)pick_in_blocks(gather_blocks(sums, sizeof(float), picks->bases, 1),
                                (vu8)picks->index.all);
}

#else

enum {
    INDEX_BYTES,
    WINDOW_BASES = 0
};

#define tabulate(span, first, count) BY_SAMPLE
#define aim_windows(chunk, vector, picks) ((void)(vector))
#define pick_tap(picks, way, channels, tap, taps) 0.0f

#endif

#endif

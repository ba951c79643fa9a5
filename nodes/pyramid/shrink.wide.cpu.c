/* Smooths and subsamples a row on the CPU. Only the rows that are kept are smoothed, and in halving
 * only the columns that are kept. Any other scale smooths the row in whole vectors, and then copies
 * the runs of pixels that it keeps. */
#include "nodes/pyramid/columns.h"
#include "nodes/pyramid/kept.h"
#include "targets/cpu/picks.h"

/* The memo's lines. */
enum {
    SUMS,
    SPARE,
    SMOOTHED = SPARE,
    RUNS,
    EVEN = SPARE,
    ODD,
};

enum {
    CACHE_LINE = 64
};

/* The second pass, along the column sums. */
struct span {
    uint8_t *out;
    const uint8_t *taps[MAX_TAPS]; /* the sums that the first sample takes */
    ptrdiff_t samples;
    int kept_bits;
    const uint8_t *coming[2]; /* in halving: the input's rows that the next row adds */
};

/* This pass reads no image, and would leave the memory idle. */
INLINE void fetch_ahead(const struct span *span, ptrdiff_t sample, int type)
{
    if (LANES_32 == 1 || !span->coming[0])
        return;
    ptrdiff_t size = 2 * sample_size(type);
    for (ptrdiff_t byte = 0; byte < size * sum_lanes(type); byte += CACHE_LINE) {
        __builtin_prefetch(span->coming[0] + sample * size + byte, 0, 2);
        __builtin_prefetch(span->coming[1] + sample * size + byte, 0, 2);
    }
}

/* Fewer samples than a vector are treated as one. */
INLINE void smooth_vectors(const struct span span, int type, int radius)
{
    const struct taps taps = binomial_taps(radius);
    ptrdiff_t last = VXL_MAX(span.samples - sum_lanes(type), 0);
    for (ptrdiff_t next = 0; next < span.samples; next += sum_lanes(type)) {
        ptrdiff_t i = VXL_MIN(next, last);
        fetch_ahead(&span, i, type);
        vu16 whole = splat_u16(1 << 2 * taps.shift >> 1);
        vf32 real = splat_f32(-0.0f);
        UNROLL
        for (int k = 0; k <= 2 * radius; k++) {
            const uint8_t *sums = span.taps[k] + i * sum_size(type);
            if (type == PIXEL_U8)
                whole += splat_u16(whole_weight(taps, k)) * (vu16)load_i16(sums, PIXEL_S16);
            else
                real = fma_f32(splat_f32(real_weight(taps, k)),
                               f32_of_bits(load_i32(sums, PIXEL_F32)), real);
        }
        if (type == PIXEL_U8)
            store_i16(span.out + i, type,
                      (vi16)(whole >> 2 * taps.shift) & splat_i16(span.kept_bits));
        else
            store_i32(span.out + i * sample_size(type), type, f32_to_sample(real, type));
    }
}

INLINE void smooth_of_type(const struct span *span, int type, int radius)
{
    if (radius == 2)
        smooth_vectors(*span, type, 2);
    else if (radius == 1)
        smooth_vectors(*span, type, 1);
    else
        smooth_vectors(*span, type, 0);
}

static void smooth_span(const struct span *span, int type, int radius)
{
    if (type == PIXEL_U8)
        smooth_of_type(span, PIXEL_U8, radius);
    else if (type == PIXEL_U16)
        smooth_of_type(span, PIXEL_U16, radius);
    else if (type == PIXEL_S16)
        smooth_of_type(span, PIXEL_S16, radius);
    else
        smooth_of_type(span, PIXEL_F32, radius);
}

/* Parts that many pairs of pixels' sums into the even and the odd ones, in whole vectors. */
INLINE void split_pairs(uint8_t *restrict even, uint8_t *restrict odd, const uint8_t *restrict sums,
                        int pairs, int type, int channels)
{
    ptrdiff_t size = channels * sum_size(type);
#ifdef VXL_VECTORS
    ptrdiff_t step = sum_lanes(type) / channels * size;
    for (ptrdiff_t i = 0; i < pairs * size; i += step) {
        vu8 low = load_u8(sums + 2 * i), high = load_u8(sums + 2 * i + LANES_8);
        if (type == PIXEL_U8) {
            vi16 index = iota_i16() + iota_i16() / splat_i16(channels) * splat_i16(channels);
            store_u8(even + i, (vu8)shuffle_i16((vi16)low, (vi16)high, index));
            store_u8(odd + i, (vu8)shuffle_i16((vi16)low, (vi16)high, index + splat_i16(channels)));
        } else {
            vi32 index = iota_i32() + iota_i32() / channels * channels;
            store_u8(even + i, (vu8)shuffle_i32((vi32)low, (vi32)high, index));
            store_u8(odd + i, (vu8)shuffle_i32((vi32)low, (vi32)high, index + channels));
        }
    }
#else
    for (ptrdiff_t i = 0; i < pairs * size; i += size) {
        memcpy(even + i, sums + 2 * i, (size_t)size);
        memcpy(odd + i, sums + 2 * i + size, (size_t)size);
    }
#endif
}

INLINE void split_of_type(uint8_t *even, uint8_t *odd, const uint8_t *sums, int pairs, int type,
                          int channels)
{
    if (channels == 1)
        split_pairs(even, odd, sums, pairs, type, 1);
    else if (channels == 3)
        split_pairs(even, odd, sums, pairs, type, 3);
    else
        split_pairs(even, odd, sums, pairs, type, 4);
}

static const uint8_t *input_row(const struct vxl_row *row, int y)
{
    const struct image *input = row->sources;
    return input->pixels + VXL_MIN(y, input->height - 1) * input->pitch +
           (ptrdiff_t)2 * row->x * pixel_size(input->type);
}

#ifdef VXL_VECTORS

/* One tap of the pixels that a vector keeps. A block has one pixel of three or four channels. With
 * one channel, the halves of the blocks are yet to be sorted. */
INLINE vf32 load_kept(const float *sums, ptrdiff_t channels, ptrdiff_t tap)
{
    if (channels > 1)
        return (vf32)load_blocks((const uint8_t *)(sums + tap * channels), 8 * channels);
    const uint8_t *pairs = (const uint8_t *)(sums + (tap & -2));
    return (vf32)alternate_words(load_u8(pairs), load_u8(pairs + LANES_8), tap & 1);
}

/* With three channels, it spoils the sample after its last. */
INLINE void halve_vector(const float *sums, int type, ptrdiff_t channels, uint8_t *out)
{
    vf32 sum = splat_f32(-0.0f);
    UNROLL
    for (int k = 0; k < MAX_TAPS; k++)
        sum =
            fma_f32(splat_f32(real_weight(binomial_taps(2), k)), load_kept(sums, channels, k), sum);
    vu8 samples = (vu8)f32_to_sample(sum, type);
    if (channels == 3)
        scatter_blocks(out, channels * sample_size(type),
                       type == PIXEL_F32 ? samples : narrow_in_blocks(samples, samples, type),
                       (size_t)4 * sample_size(type));
    else
        store_i32(out, type, (vi32)(channels == 1 ? sort_halves(samples) : samples));
}

INLINE void halve_vectors(const struct span span, int type, ptrdiff_t channels)
{
    const float *sums = (const float *)span.taps[0];
    ptrdiff_t step = channels == 3 ? LANES_32 * 3 / 4 : LANES_32, size = sample_size(type), i = 0;
    for (; i + step < span.samples; i += step) {
        fetch_ahead(&span, i, type);
        halve_vector(sums + 2 * i, type, channels, span.out + i * size);
    }
    alignas(LANES_8) uint8_t last[LANES_8];
    halve_vector(sums + 2 * i, type, channels, last);
    memcpy(span.out + i * size, last, (size_t)((span.samples - i) * size));
}

/* Five taps of floats need no pass to part the pixels. False for any other format. */
static bool halve_floats(const struct span *span, int type)
{
    if (type == PIXEL_F32)
        halve_vectors(*span, PIXEL_F32, 1);
    else if (type == PIXEL_F32X3)
        halve_vectors(*span, PIXEL_F32, 3);
    else if (type == PIXEL_F32X4)
        halve_vectors(*span, PIXEL_F32, 4);
    else if (type == PIXEL_U16X3)
        halve_vectors(*span, PIXEL_U16, 3);
    else if (type == PIXEL_U16X4)
        halve_vectors(*span, PIXEL_U16, 4);
    else
        return false;
    return true;
}

#else

#define halve_floats(span, type) false

#endif

static void halve_sums(const struct vxl_row *row, const uint8_t *sums, int radius, int kept_bits)
{
    int type = sample_type(row->sources->type), channels = pixel_channels(row->sources->type);
    int lowest = 2 * (row->y + 1) + radius;
    struct span span = {row->out[0],
                        {sums},
                        row->count * channels,
                        kept_bits,
                        {input_row(row, lowest - (radius > 0)), input_row(row, lowest)}};
    if (radius == 2 && halve_floats(&span, row->sources->type))
        return;
    uint8_t *even = memo_line(row, EVEN), *odd = memo_line(row, ODD);
    if (type == PIXEL_U8)
        split_of_type(even, odd, sums, row->count + radius, PIXEL_U8, channels);
    else
        split_of_type(even, odd, sums, row->count + radius, PIXEL_F32, channels);
    for (ptrdiff_t k = 0; k < MAX_TAPS; k++)
        span.taps[k] = (k & 1 ? odd : even) + k / 2 * channels * sum_size(type);
    smooth_span(&span, type, radius);
}

static void thin_sums(const struct vxl_row *row, const uint8_t *sums, int columns, int radius)
{
    int type = sample_type(row->sources->type), channels = pixel_channels(row->sources->type);
    ptrdiff_t size = channels * sum_size(type);
    const struct span span = {
        memo_line(row, SMOOTHED),
        {sums, sums + size, sums + 2 * size, sums + 3 * size, sums + 4 * size},
        columns * channels,
        UINT8_MAX};
    smooth_span(&span, type, radius);
    copy_runs(row, (struct run *)memo_line(row, RUNS), span.out);
}

vxl_row_f PER_ISA(shrink);
void PER_ISA(shrink)(const struct vxl_row *restrict row, const uint8_t *const *restrict)
{
    const int *constants = row->stage->constants;
    if (constants[SHRINK_HALVES] && !constants[SHRINK_IS_MASK] &&
        PER_ISA(halve_integers)(row, constants[SHRINK_RADIUS]))
        return;
    int radius = constants[SHRINK_RADIUS], first = centre(row, row->x, SHRINK_STEP_X);
    int last = centre(row, row->x + row->count - 1, SHRINK_STEP_X);
    const uint8_t *sums = PER_ISA(sum_columns)(
        row->sources, first - radius, last + radius, centre(row, row->y, SHRINK_STEP_Y),
        binomial_taps(radius), memo_line(row, SUMS), memo_line(row, SPARE));
    if (constants[SHRINK_HALVES])
        halve_sums(row, sums, radius, constants[SHRINK_IS_MASK] ? MASK_BIT : UINT8_MAX);
    else
        thin_sums(row, sums, last - first + 1, radius);
}

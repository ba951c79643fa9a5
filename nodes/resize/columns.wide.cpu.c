/* The first pass of a resize: weighted sums down the input's columns. */
#include "nodes/resize/passes.h"

enum {
    GROUP = 4 /* vectors that share each row's address and weight */
};

/* The rows of one output row. */
struct rows {
    const struct image *image;
    const uint8_t *pixels; /* the first row, if all are inside */
    ptrdiff_t pitch;
    const float *weights;
    ptrdiff_t weight_pitch;
    int first, count;
    bool has_zeros;    /* among the weights, in F32 */
    const float *fill; /* the constant, from channel 0 on */
};

INLINE vf32 load_floats(const uint8_t *samples, int type)
{
    return sample_to_f32(load_i32(samples, type), type);
}

/* Under the border rule, for a row that may be shorter than a vector. */
INLINE vf32 load_bordered(const struct rows *rows, int type, int tap, ptrdiff_t sample)
{
    const struct image *image = rows->image;
    int y = edge_index(rows->first + tap, image->height, image->edge);
    int channels = pixel_channels(image->type);
    if (y < 0)
        return load_f32(rows->fill + sample % channels);
    const uint8_t *samples = image->pixels + y * image->pitch + sample * sample_size(type);
    ptrdiff_t left = (ptrdiff_t)image->width * channels - sample;
    if (left >= LANES_32)
        return load_floats(samples, type);
    alignas(4) uint8_t padded[LANES_32 * 4] = {};
    return load_floats(memcpy(padded, samples, (size_t)left * sample_size(type)), type);
}

INLINE void weigh_block(const struct rows *rows, int type, bool inside, int first, int end,
                        ptrdiff_t sample, vf32 *sums)
{
    int vectors = inside ? GROUP : 1;
    UNROLL
    for (int i = 0; i < vectors; i++)
        sums[i] = splat_f32(EMPTY_SUM);
    for (int tap = first; tap < end; tap++) {
        vf32 weight = splat_f32(rows->weights[tap * rows->weight_pitch]);
        UNROLL
        for (ptrdiff_t i = 0; i < vectors; i++) {
            vf32 samples = inside ? load_floats(rows->pixels + tap * rows->pitch +
                                                    (sample + i * LANES_32) * sample_size(type),
                                                type)
                                  : load_bordered(rows, type, tap, sample);
            sums[i] = rows->has_zeros ? add_tap(sums[i], samples, weight, type)
                                      : fma_f32(samples, weight, sums[i]);
        }
    }
}

/* Inside, there are at least GROUP vectors, and the last group overlaps the one before it. */
INLINE void weigh_span(const struct rows *given, int type, bool inside, int taps, bool is_long,
                       int first, int count, float *out)
{
    struct rows rows = *given;
    /* No store can change a copy, so it stays in registers. */
    float weights[4];
    if (__builtin_constant_p(taps) && taps <= 4) {
        for (int tap = 0; tap < taps; tap++)
            weights[tap] = rows.weights[tap * rows.weight_pitch];
        rows.weights = weights;
        rows.weight_pitch = 1;
    }
    int vectors = inside ? GROUP : 1, step = vectors * LANES_32;
    for (ptrdiff_t done = 0; done < count; done += step) {
        ptrdiff_t at = inside ? VXL_MIN(done, count - step) : done;
        vf32 blocks[GROUP];
        struct sum sums[GROUP];
        weigh_block(&rows, type, inside, 0, is_long ? BLOCK_TAPS : taps, first + at, blocks);
        UNROLL
        for (int i = 0; i < vectors; i++)
            sums[i] = (struct sum){blocks[i], splat_f32(0.0f)};
        for (int tap = BLOCK_TAPS; is_long && tap < taps; tap += BLOCK_TAPS) {
            weigh_block(&rows, type, inside, tap, block_end(tap, taps), first + at, blocks);
            UNROLL
            for (int i = 0; i < vectors; i++)
                sums[i] = add_block(sums[i], blocks[i]);
        }
        UNROLL
        for (ptrdiff_t i = 0; i < vectors; i++)
            store_f32(out + at + i * LANES_32, is_long ? finish_sum(sums[i]) : sums[i].total);
    }
}

INLINE void weigh_typed(struct rows rows, int type, bool has_zeros, int first, int count,
                        float *out)
{
    bool is_long = rows.count > BLOCK_TAPS;
    rows.has_zeros = has_zeros;
    if (!rows.pixels || count < GROUP * LANES_32)
        weigh_span(&rows, type, false, rows.count, is_long, first, count, out);
    else if (LANES_32 > 1 && rows.count == 2)
        weigh_span(&rows, type, true, 2, false, first, count, out);
    else if (LANES_32 > 1 && rows.count == 4)
        weigh_span(&rows, type, true, 4, false, first, count, out);
    else if (is_long)
        weigh_span(&rows, type, true, rows.count, true, first, count, out);
    else
        weigh_span(&rows, type, true, rows.count, false, first, count, out);
}

/* sums starts at the pixel `origin`. */
static void fill_border(const struct rows *rows, int first, int end, int origin, float *sums)
{
    const struct image *image = rows->image;
    ptrdiff_t channels = pixel_channels(image->type);
    for (int x = first; x < end; x++) {
        int inside = edge_index(x, image->width, image->edge);
        const float *from = inside < 0 ? rows->fill : sums + (inside - origin) * channels;
        for (int c = 0; c < channels; c++)
            sums[(x - origin) * channels + c] = from[c];
    }
}

int PER_ISA(resize_columns)(const struct vxl_row *row, int first, int end, float *sums)
{
    const struct image *image = &row->sources[RESIZE_INPUT];
    const struct taps taps = row_taps(row, 1);
    int top = taps.starts[row->y], width = image->width, channels = pixel_channels(image->type);
    bool inside = top >= 0 && top + taps.count <= image->height;
    float fill[LANES_32 + 4] = {};
    if (image->edge == EDGE_CONSTANT)
        for (int i = 0; i < LANES_32 + 4; i++)
            fill[i] = i < channels ? fill_sample(image, image->type, i) : fill[i - channels];
    struct rows rows = {.image = image,
                        .pixels = inside ? image->pixels + top * image->pitch : nullptr,
                        .pitch = image->pitch,
                        .weights = taps.weights + row->y,
                        .weight_pitch = taps.pitch,
                        .first = top,
                        .count = taps.count,
                        .fill = fill};
    /* Last rows with no weight add nothing to an integer's sum. */
    while (sample_type(image->type) != PIXEL_F32 && rows.count <= BLOCK_TAPS &&
           rows.weights[(rows.count - 1) * taps.pitch] == 0)
        rows.count--;
    for (int tap = 0; tap < rows.count; tap++)
        rows.has_zeros |= rows.weights[tap * taps.pitch] == 0;

    /* The pixels inside, with those that a mirror repeats. */
    int origin = VXL_MIN(first, VXL_MAX(2 * width - 1 - end, 0)) & -SUMS_ALIGNMENT;
    int from = VXL_MAX(origin, 0), to = VXL_MIN(VXL_MAX(end, 1 - first), width);
    float *out = sums + (ptrdiff_t)(from - origin) * channels;
    if (sample_type(image->type) == PIXEL_U8)
        weigh_typed(rows, PIXEL_U8, false, from * channels, (to - from) * channels, out);
    else if (sample_type(image->type) == PIXEL_U16)
        weigh_typed(rows, PIXEL_U16, false, from * channels, (to - from) * channels, out);
    else if (rows.has_zeros)
        weigh_typed(rows, PIXEL_F32, true, from * channels, (to - from) * channels, out);
    else
        weigh_typed(rows, PIXEL_F32, false, from * channels, (to - from) * channels, out);
    fill_border(&rows, first, 0, origin, sums);
    fill_border(&rows, width, end, origin, sums);
    return origin * channels;
}

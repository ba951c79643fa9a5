/* The second pass of a resize, and its row function. A vector of samples shuffles its first taps
 * out of a few windows of the sums. Each further tap is the same shuffle, one pixel on. */
#include "nodes/resize/passes.h"
#include "targets/cpu/gather.h"

enum {
    OUTPUT_AHEAD = 2048 /* bytes */
};

/* In place of a number of windows: gathering each sample, or each pixel of four channels. */
enum {
    BY_SAMPLE = 0,
    BY_PIXEL = -1
};

/* After the stage's buffer of sums come an index byte for each sample, and a base for each vector.
 */
struct memo {
    int x, count; /* the span that the rest is for */
    int windows;
    alignas(VXL_MEMO_HEADER) float sums[];
};

struct chunk {
    struct taps taps;
    const float *sums;
    int origin; /* the input sample that sums starts at */
    int channels;
    int first, count; /* samples of the output; at least a vector */
    /* The starts of its vectors in fewer bytes, if there are windows. */
    uint8_t *indices;
    int32_t *bases;
    /* The last row that the next output row reads, from the chunk on; and its bytes for each
     * vector. */
    const uint8_t *coming;
    ptrdiff_t coming_step;
};

INLINE vi32 load_starts(const struct taps *taps, ptrdiff_t entry)
{
    return load_i32((const uint8_t *)(taps->starts + entry), PIXEL_S32);
}

/* One vector of the output. */
struct picks {
    union lanes index; /* in floats; to gather, in bytes */
    const float *sums, *weights;
    const int32_t *starts;
};

#ifdef VXL_AVX512

/* Its shuffles have two sources, so two or four taps can share their loads. */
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

#endif

INLINE vf32 pick_tap(const struct picks *picks, int windows, int channels, ptrdiff_t tap, int taps)
{
#ifdef VXL_AVX512
    if (shares_loads(windows, taps))
        return pick_shared(picks, windows, channels, tap);
#endif
    (void)taps;
    const float *sums = picks->sums + tap * channels;
    if (windows == BY_PIXEL)
        return gather_quads(sums, picks->starts);
    if (windows == BY_SAMPLE)
        return f32_of_bits(gather_words((const uint8_t *)sums, &picks->index));
    vf32 samples = splat_f32(0.0f);
    UNROLL
    for (int i = 0; i < windows * LANES_32; i += LANES_32)
        samples = pick_floats(samples, sums + i, picks->index.all, i);
    return samples;
}

INLINE vf32 weigh_block(const struct chunk *chunk, const struct picks *picks, int type, int windows,
                        int first, int end)
{
    vf32 sum = splat_f32(EMPTY_SUM);
    for (ptrdiff_t tap = first; tap < end; tap++) {
        vf32 samples = pick_tap(picks, windows, chunk->channels, tap, end);
        vi32 weights =
            load_i32((const uint8_t *)(picks->weights + tap * chunk->taps.pitch), PIXEL_F32);
        sum = add_tap(sum, samples, f32_of_bits(weights), type);
    }
    return sum;
}

INLINE void weigh_vector(const struct chunk *chunk, int type, int windows, int taps,
                         ptrdiff_t vector, ptrdiff_t at, uint8_t *out)
{
    ptrdiff_t entry = chunk->first + at;
    int base = windows > 0            ? chunk->bases[vector]
               : windows == BY_SAMPLE ? chunk->taps.bases[entry]
                                      : 0;
    vi32 index = windows > 0 ? load_i32(chunk->indices + vector * LANES_32, PIXEL_U8)
                             : load_starts(&chunk->taps, entry) - base;
    const struct picks picks = {{windows ? index : index * (int)sizeof(float)},
                                chunk->sums + (base - chunk->origin),
                                chunk->taps.weights + entry,
                                chunk->taps.starts + entry};
    vf32 value =
        weigh_block(chunk, &picks, type, windows, 0, windows > 0 ? taps : block_end(0, taps));
    if (windows <= 0 && taps > BLOCK_TAPS) {
        struct sum sum = {value, splat_f32(0.0f)};
        for (int tap = BLOCK_TAPS; tap < taps; tap += BLOCK_TAPS)
            sum = add_block(sum,
                            weigh_block(chunk, &picks, type, windows, tap, block_end(tap, taps)));
        value = finish_sum(sum);
    }
    /* An integer's sum is finite, and is cheaper to clamp once it is whole. Only filters with no
     * negative weight have two taps, so those need no clamping. */
    vi32 sample = type == PIXEL_F32 ? bits_of_f32(value) : trunc_i32(value + 0.49999997f);
    bool fits = type == PIXEL_F32 || (windows && taps == 2);
    store_i32(out + at * sample_size(type), type, fits ? sample : saturate_i32(sample, type));
}

/* The last vector overlaps the one before it. */
INLINE void weigh_vectors(const struct chunk *given, int type, int windows, int taps, uint8_t *out)
{
    const struct chunk chunk = *given;
    ptrdiff_t last = chunk.count - LANES_32, vector = 0;
    for (ptrdiff_t at = 0; at < last; at += LANES_32, vector++) {
        /* Memory would be idle during this pass. */
        if (LANES_32 > 1) {
            __builtin_prefetch(chunk.coming + vector * chunk.coming_step, 0, 2);
            __builtin_prefetch(out + at * sample_size(type) + OUTPUT_AHEAD, 1);
        }
        weigh_vector(&chunk, type, windows, taps, vector, at, out);
    }
    weigh_vector(&chunk, type, windows, taps, vector, last, out);
}

INLINE void weigh_by_taps(const struct chunk *chunk, int type, int windows, uint8_t *out)
{
    if (chunk->taps.count == 2)
        weigh_vectors(chunk, type, windows, 2, out);
    else if (chunk->taps.count == 4)
        weigh_vectors(chunk, type, windows, 4, out);
    else
        weigh_vectors(chunk, type, windows, chunk->taps.count, out);
}

/* Knowing the channels frees the registers that the taps' offsets would take. */
INLINE void weigh_quads(const struct chunk *given, int type, int windows, uint8_t *out)
{
    struct chunk chunk = *given;
    chunk.channels = 4;
    weigh_by_taps(&chunk, type, windows, out);
}

INLINE void weigh_by_windows(const struct chunk *chunk, int type, int windows, uint8_t *out)
{
    if (LANES_32 == 1 || windows == BY_SAMPLE)
        weigh_vectors(chunk, type, BY_SAMPLE, chunk->taps.count, out);
    else if (windows == BY_PIXEL)
        weigh_quads(chunk, type, BY_PIXEL, out);
    else if (windows == 1 && chunk->channels == 4)
        weigh_quads(chunk, type, 1, out);
    else if (windows == 1)
        weigh_by_taps(chunk, type, 1, out);
    else if (windows == 2)
        weigh_by_taps(chunk, type, 2, out);
    else
        weigh_by_taps(chunk, type, MAX_WINDOWS, out);
}

/* Apart from the row function, whose own values would crowd the loops' out of the registers. */
__attribute__((noinline)) static void weigh_chunk(const struct chunk *chunk, int type, int windows,
                                                  uint8_t *out)
{
    if (type == PIXEL_U8)
        weigh_by_windows(chunk, PIXEL_U8, windows, out);
    else if (type == PIXEL_U16)
        weigh_by_windows(chunk, PIXEL_U16, windows, out);
    else
        weigh_by_windows(chunk, PIXEL_F32, windows, out);
}

/* Fills the indices and bases of a whole span, and returns the windows that it needs. */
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

/* The pixel that has that sample, also in the border on the left. */
static int pixel_of(int sample, int channels)
{
    return sample / channels - (sample % channels < 0);
}

vxl_row_f PER_ISA(resize_weighted);
void PER_ISA(resize_weighted)(const struct vxl_row *restrict row, const uint8_t *const *restrict)
{
    const struct vxl_stage *stage = row->stage;
    const struct image *image = &row->sources[RESIZE_INPUT];
    if (stage->constants[RESIZE_TWO_TAPS] && image->width == 2 * (int)stage->width &&
        image->height == 2 * (int)stage->height) {
        PER_ISA(resize_to_half)(row);
        return;
    }
    struct memo *memo = row->memo;
    struct chunk chunk = {.taps = row_taps(row, 0), .sums = memo->sums, .channels = row->channels};
    int first = row->x * row->channels, count = VXL_MAX(row->count * row->channels, LANES_32);
    chunk.indices = (uint8_t *)memo->sums + stage->memo_extra;
    chunk.bases = (int32_t *)(chunk.indices + vxl_round_up(count, VXL_MAX_LANES));
    const struct taps rows = row_taps(row, 1);
    int bottom = VXL_MIN(rows.starts[row->y + 1] + rows.count, image->height) - 1;
    const uint8_t *coming = image->pixels + bottom * image->pitch;
    chunk.coming_step = (int64_t)LANES_32 * sample_size(image->type) * image->width / stage->width;
    if (memo->x != row->x || memo->count != row->count) {
        memo->x = row->x;
        memo->count = row->count;
        memo->windows = tabulate(&chunk, first, count);
    }
    int type = row->stage->constants[RESIZE_TYPE], most = row->stage->args[RESIZE_CHUNK].i;
    for (int done = 0; done < count; done += most) {
        int at = VXL_MIN(done, count - LANES_32);
        chunk.first = first + at;
        chunk.count = VXL_MIN(most, count - at);
        int left = pixel_of(chunk.taps.bases[chunk.first], row->channels);
        int right = pixel_of(chunk.taps.starts[chunk.first + chunk.count - 1], row->channels);
        chunk.origin = PER_ISA(resize_columns)(row, left, right + chunk.taps.count, memo->sums);
        chunk.coming = coming + (ptrdiff_t)left * pixel_size(image->type);
        weigh_chunk(&chunk, type, memo->windows, row->out[0] + (ptrdiff_t)at * sample_size(type));
        chunk.indices += most;
        chunk.bases += most / LANES_32;
    }
}

/* The second pass of a resize in floats, and its row function. */
#include "nodes/memo.h"
#include "nodes/resize/picking.h"

enum {
    GROUP = LANES_32 == 4 || LANES_32 == 8 ? 2 : 1, /* vectors that share a loop's overhead */
};

/* After the stage's buffer of sums come the indices, and then the bases. */
struct memo {
    struct memo_span span;
    int way;
    alignas(VXL_MEMO_HEADER) float sums[];
};

/* What a loop is compiled for. */
struct form {
    int type;
    bool has_zeros; /* among the weights */
    int way, taps;
    int vectors;
};

INLINE vf32 add_picked(const struct chunk *chunk, const struct picks *picks, struct form form,
                       ptrdiff_t tap, vf32 sum)
{
    const uint8_t *sums = (const uint8_t *)(picks->sums + tap * chunk->channels);
    vf32 samples = form.way == BY_SAMPLE
                       ? f32_of_bits(gather_words(sums, &picks->index))
                       : pick_tap(picks, form.way, chunk->channels, tap, form.taps);
    const float *from = picks->weights + tap * chunk->taps.pitch;
    vf32 weights = load_f32(from);
#ifdef VXL_VECTORS
    if (form.way == BY_TRIPLE)
        weights = (vf32)load_blocks((const uint8_t *)from, 3 * sizeof(float));
#endif
    return form.has_zeros ? add_tap(sum, samples, weights, form.type)
                          : fma_f32(samples, weights, sum);
}

INLINE void weigh_block(const struct chunk *chunk, const struct picks *picks, struct form form,
                        int first, int end, vf32 *sums)
{
    UNROLL
    for (int v = 0; v < form.vectors; v++)
        sums[v] = splat_f32(EMPTY_SUM);
    int run = form.way == BY_RUN ? 4 : 1;
    for (ptrdiff_t tap = first; tap < end; tap += run) {
        UNROLL
        for (int v = 0; v < form.vectors; v++) {
            /* A run's taps count from its start. */
            ptrdiff_t skipped = run > 1 ? tap : 0;
            struct picks own = picks[v];
            own.sums += skipped;
            own.weights += skipped * chunk->taps.pitch;
            UNROLL
            for (int i = 0; i < run; i++)
                if (tap + i < end)
                    sums[v] = add_picked(chunk, &own, form, tap - skipped + i, sums[v]);
        }
    }
}

/* The samples that a vector makes. */
INLINE ptrdiff_t step_of(struct form form)
{
    return form.way == BY_TRIPLE ? LANES_32 * 3 / 4 : LANES_32;
}

/* Returns false where plain stores do as well. */
INLINE bool store_by_blocks(uint8_t *out, struct form form, const vi32 *samples)
{
#ifdef VXL_VECTORS
    ptrdiff_t size = sample_size(form.type);
    if (form.way == BY_TRIPLE) {
        UNROLL
        for (int v = 0; v < form.vectors; v++) {
            vu8 bytes = (vu8)samples[v];
            if (size < 4)
                bytes = narrow_in_blocks(bytes, bytes, size == 2 ? PIXEL_U16 : PIXEL_S16);
            if (size == 1)
                bytes = narrow_in_blocks(bytes, bytes, PIXEL_U8);
            scatter_blocks(out + v * step_of(form) * size, 3 * size, bytes, (size_t)(4 * size));
        }
        return true;
    }
    if (size == 2 && form.vectors == 2) {
        store_u8(out, sort_halves(
                          narrow_in_blocks((vu8)samples[0], (vu8)samples[GROUP - 1], PIXEL_U16)));
        return true;
    }
#endif
    (void)out, (void)form, (void)samples;
    return false;
}

/* An integer's sum is finite, and is cheaper to saturate once it is whole. Only filters with no
 * negative weight have two taps, so those need no saturating. */
INLINE void store_sums(uint8_t *out, struct form form, const vf32 *sums)
{
    vi32 samples[GROUP];
    UNROLL
    for (int v = 0; v < form.vectors; v++)
        samples[v] =
            form.type == PIXEL_F32 ? bits_of_f32(sums[v]) : trunc_i32(sums[v] + 0.49999997f);
    if (store_by_blocks(out, form, samples))
        return;
    bool fits = form.type == PIXEL_F32 || (form.way != BY_SAMPLE && form.taps == 2);
    UNROLL
    for (ptrdiff_t v = 0; v < form.vectors; v++)
        store_i32(out + v * LANES_32 * sample_size(form.type), form.type,
                  fits ? samples[v] : saturate_i32(samples[v], form.type));
}

INLINE void weigh_group(const struct chunk *chunk, struct form form, ptrdiff_t vector, ptrdiff_t at,
                        uint8_t *out)
{
    const float *sums = chunk->sums - chunk->origin, *weights = chunk->taps.weights + at;
    /* Hides that they do not change, or GCC runs out of registers with a copy for each tap. */
    __asm__ volatile("" : "+r"(sums), "+r"(weights));
    struct picks picks[GROUP];
    UNROLL
    for (ptrdiff_t v = 0; v < form.vectors; v++) {
        picks[v] = (struct picks){.sums = sums,
                                  .weights = weights + v * step_of(form),
                                  .starts = chunk->taps.starts + at + v * step_of(form)};
        if (form.way > 0)
            aim_windows(chunk, vector + v, &picks[v]);
        else if (form.way == BY_SAMPLE)
            picks[v].index.all = load_starts(&chunk->taps, at + v * LANES_32) * (int)sizeof(float);
    }
    bool is_long = (form.way == BY_SAMPLE || form.way == BY_PIXEL) && form.taps > BLOCK_TAPS;
    vf32 blocks[GROUP];
    weigh_block(chunk, picks, form, 0, is_long ? BLOCK_TAPS : form.taps, blocks);
    const struct form single = {form.type, form.has_zeros, form.way, form.taps, 1};
    UNROLL
    for (int v = 0; v < form.vectors; v++) {
        struct sum sum = {blocks[v], splat_f32(0.0f)};
        for (int tap = BLOCK_TAPS; is_long && tap < form.taps; tap += BLOCK_TAPS) {
            weigh_block(chunk, &picks[v], single, tap, block_end(tap, form.taps), &blocks[v]);
            sum = add_block(sum, blocks[v]);
        }
        blocks[v] = is_long ? finish_sum(sum) : blocks[v];
    }
    store_sums(out + at * sample_size(form.type), form, blocks);
}

/* The last vector overlaps the one before it, and has no spare lanes. */
INLINE void weigh_vectors(const struct chunk *given, struct form form, int taps, uint8_t *out)
{
    struct chunk chunk = *given;
    chunk.taps.starts += chunk.first;
    chunk.taps.weights += chunk.first;
    /* Knowing the channels frees the registers that the taps' offsets would take. */
    if (form.way < 0)
        chunk.channels = form.way == BY_PIXEL ? 4 : form.way == BY_TRIPLE ? 3 : 1;
    form.taps = taps;
    form.vectors = form.way == BY_SAMPLE ? 1 : GROUP;
    ptrdiff_t last = chunk.count - LANES_32, vector = 0, at = 0,
              step = form.vectors * step_of(form);
    chunk.coming_step = chunk.coming_step * step / LANES_32;
    for (; at < last - step + step_of(form); at += step, vector += form.vectors) {
        /* Memory would be idle during this pass. */
        if (LANES_32 > 1) {
            __builtin_prefetch(chunk.coming, 0, 2);
            __builtin_prefetch(out + at * sample_size(form.type) + OUTPUT_AHEAD, 1);
            chunk.coming += chunk.coming_step;
        }
        weigh_group(&chunk, form, vector, at, out);
    }
    form.way = form.way == BY_TRIPLE ? BY_SAMPLE : form.way;
    form.vectors = 1;
    for (; at < chunk.count; at += LANES_32, vector++)
        weigh_group(&chunk, form, vector, VXL_MIN(at, last), out);
}

/* Bytes with few taps are summed in fixed point, unless they stand for bits. */
INLINE void weigh_by_taps(const struct chunk *chunk, struct form form, int way, uint8_t *out)
{
    int taps = chunk->taps.count;
    form.way = way;
    if (form.type != PIXEL_U8 && taps == 2)
        weigh_vectors(chunk, form, 2, out);
    else if (form.type != PIXEL_U8 && taps == 4)
        weigh_vectors(chunk, form, 4, out);
    else
        weigh_vectors(chunk, form, taps, out);
}

INLINE void weigh_in_windows(const struct chunk *given, struct form form, int channels,
                             uint8_t *out)
{
    struct chunk chunk = *given;
    chunk.channels = channels;
    weigh_by_taps(&chunk, form, 1, out);
}

INLINE void weigh_by_way(const struct chunk *chunk, int type, bool has_zeros, int way, uint8_t *out)
{
    const struct form form = {type, has_zeros, BY_SAMPLE};
    if (LANES_32 == 1 || way == BY_SAMPLE)
        weigh_vectors(chunk, form, chunk->taps.count, out);
    else if (way == BY_PIXEL)
        weigh_by_taps(chunk, form, BY_PIXEL, out);
#ifdef VXL_AVX512
    else if (way == 1 && chunk->channels == 4)
        weigh_in_windows(chunk, form, 4, out);
    else if (way == 1)
        weigh_by_taps(chunk, form, 1, out);
    else if (way == 2)
        weigh_by_taps(chunk, form, 2, out);
    else
        weigh_by_taps(chunk, form, MAX_WINDOWS, out);
#else
    else if (way == BY_TRIPLE)
        weigh_by_taps(chunk, form, BY_TRIPLE, out);
    else if (way == BY_RUN)
        weigh_by_taps(chunk, form, BY_RUN, out);
    else if (chunk->channels == 1)
        weigh_in_windows(chunk, form, 1, out);
    else
        weigh_in_windows(chunk, form, 3, out);
#endif
}

/* Apart from the row function, whose own values would crowd the loops' out of the registers. */
[[gnu::noinline]] static void weigh_chunk(const struct chunk *chunk, int type, bool has_zeros,
                                          int way, uint8_t *out)
{
    if (type == PIXEL_U8)
        weigh_by_way(chunk, PIXEL_U8, false, way, out);
    else if (type == PIXEL_U16)
        weigh_by_way(chunk, PIXEL_U16, false, way, out);
    else if (has_zeros)
        weigh_by_way(chunk, PIXEL_F32, true, way, out);
    else
        weigh_by_way(chunk, PIXEL_F32, false, way, out);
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
    struct memo *memo = row->memo;
    struct chunk chunk = {.taps = row_taps(row, 0), .sums = memo->sums, .channels = row->channels};
    int first = row->x * row->channels, count = VXL_MAX(row->count * row->channels, LANES_32);
    chunk.indices = (uint8_t *)memo->sums + stage->memo_extra;
    chunk.bases = (int32_t *)(chunk.indices + vxl_round_up(count, LANES_32) * INDEX_BYTES);
    const struct taps rows = row_taps(row, 1);
    int bottom = VXL_MIN(rows.starts[row->y + 1] + rows.count, image->height) - 1;
    const uint8_t *coming = image->pixels + bottom * image->pitch;
    chunk.coming_step = (int64_t)LANES_32 * sample_size(image->type) * image->width / stage->width;
    if (changes_span(&memo->span, row->x, row->count)) {
        memo->way = tabulate(&chunk, first, count);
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
        weigh_chunk(&chunk, type, stage->args[RESIZE_HAS_ZEROS].i, memo->way,
                    row->out[0] + (ptrdiff_t)at * sample_size(type));
        chunk.indices += (ptrdiff_t)most * INDEX_BYTES;
        chunk.bases += (ptrdiff_t)most / LANES_32 * WINDOW_BASES;
    }
}

/* A nearest resize only moves bytes. Each vector of them is shuffled out of a few windows of the
 * input's row, by a table that serves every row. */
#include "nodes/memo.h"
#include "nodes/resize/passes.h"
#include "targets/cpu/gather.h"

enum {
    MAX_REACH = WINDOW_BYTES * 8 < 256 ? WINDOW_BYTES * 8 : 256, /* bytes */
};

struct memo {
    struct memo_span span;
    int reach; /* whole windows, in bytes; 0 to copy each pixel instead */
    /* For each vector its indices, and then for each the byte where its windows start. */
    alignas(VXL_MEMO_HEADER) uint8_t table[];
};

struct span {
    const int32_t *starts; /* of its first pixel */
    int channels, sample_bytes;
    int bytes, vectors;
    ptrdiff_t ahead; /* from the input's row to the next one that is read */
};

/* The last vector overlaps the one before it. */
static int vector_start(const struct span *span, int vector)
{
    return VXL_MIN(vector * LANES_8, span->bytes - LANES_8);
}

static int source_byte(const struct span *span, int byte)
{
    return span->starts[byte >> span->sample_bytes / 2] * span->sample_bytes +
           (byte & (span->sample_bytes - 1));
}

/* Returns the reach. No window passes the end of the input's row. */
static int tabulate(const struct span *span, int row_bytes, uint8_t *indices, int32_t *bases)
{
    int reach = 0, size = span->channels * span->sample_bytes;
    for (int v = 0; v < span->vectors; v++) {
        int first = vector_start(span, v), last = first + LANES_8 - 1;
        bases[v] = source_byte(span, first - first % size);
        int end = source_byte(span, last - last % size) + size;
        reach = VXL_MAX(reach, (int)vxl_round_up(end - bases[v], WINDOW_BYTES));
    }
    if (reach > MAX_REACH || reach > row_bytes)
        return 0;
    for (int v = 0; v < span->vectors; v++) {
        int base = bases[v] = VXL_MIN(bases[v], row_bytes - reach), first = vector_start(span, v);
        const struct span own = *span;
        for (int i = 0; i < LANES_8; i++)
            *indices++ = (uint8_t)(source_byte(&own, first + i) - base);
    }
    return reach;
}

INLINE void shuffle_row(struct span span, int reach, const uint8_t *indices, const int32_t *bases,
                        const uint8_t *from, uint8_t *out)
{
    for (int v = 0; v < span.vectors; v++, indices += LANES_8) {
        const uint8_t *window = from + bases[v];
        if (LANES_8 > 1)
            __builtin_prefetch(window + span.ahead, 0, 2);
        vu8 index = load_u8(indices), bytes = pick_window(index, window, index, 0);
        for (int first = WINDOW_BYTES; first < reach; first += WINDOW_BYTES)
            bytes = pick_window(bytes, window + first, index, first);
        store_u8(out + vector_start(&span, v), bytes);
    }
}

INLINE void copy_each(struct span span, int channels, ptrdiff_t sample_bytes, int count,
                      const uint8_t *from, uint8_t *out)
{
    const int32_t *starts = span.starts;
    ptrdiff_t i = 0, last = (ptrdiff_t)(count - 1) * channels, size = channels * sample_bytes;
    /* Three channels move as four, while a later pixel follows on both sides. */
    ptrdiff_t whole = last, group = size < 4 ? 8 : size <= 8 ? 4 : 2;
    while (channels == 3 && whole > 0 && starts[whole - channels] == starts[last])
        whole -= channels;
    for (; i + group * channels <= whole; i += group * channels) {
        __builtin_prefetch(from + starts[i] * sample_bytes + span.ahead, 0, 2);
        __builtin_prefetch(out + i * sample_bytes + OUTPUT_AHEAD, 1);
        UNROLL
        for (ptrdiff_t k = 0; k < group; k++)
            memcpy(out + i * sample_bytes + k * size,
                   from + starts[i + k * channels] * sample_bytes,
                   (size_t)(channels == 3 ? 4 * sample_bytes : size));
    }
    for (; i <= last; i += channels)
        memcpy(out + i * sample_bytes, from + starts[i] * sample_bytes, (size_t)size);
}

INLINE void copy_by_channels(const struct span *span, int sample_bytes, int count,
                             const uint8_t *from, uint8_t *out)
{
    if (span->channels == 1)
        copy_each(*span, 1, sample_bytes, count, from, out);
    else if (span->channels == 3)
        copy_each(*span, 3, sample_bytes, count, from, out);
    else
        copy_each(*span, 4, sample_bytes, count, from, out);
}

vxl_row_f PER_ISA(resize_nearest);
void PER_ISA(resize_nearest)(const struct vxl_row *restrict row, const uint8_t *const *restrict)
{
    const struct image *image = &row->sources[RESIZE_INPUT];
    const int32_t *rows = row_taps(row, 1).starts + row->y;
    const uint8_t *from = image->pixels + rows[0] * image->pitch;
    int size = pixel_size(image->type), bytes = row->count * size;
    const struct span span = {row_taps(row, 0).starts + (ptrdiff_t)row->x * row->channels,
                              row->channels,
                              sample_size(image->type),
                              bytes,
                              (bytes + LANES_8 - 1) / LANES_8,
                              (rows[1] - rows[0]) * image->pitch};
    struct memo *memo = row->memo;
    int32_t *bases = (int32_t *)(memo->table + vxl_round_up(bytes, VXL_MAX_LANES));
    if (changes_span(&memo->span, row->x, row->count)) {
        /* A wide pixel is quicker to move whole. */
        bool shuffles = 4 * size < WINDOW_BYTES && size <= 8 && bytes >= LANES_8;
        memo->reach = shuffles ? tabulate(&span, image->width * size, memo->table, bases) : 0;
    }
    if (memo->reach == WINDOW_BYTES)
        shuffle_row(span, WINDOW_BYTES, memo->table, bases, from, row->out[0]);
    else if (memo->reach)
        shuffle_row(span, memo->reach, memo->table, bases, from, row->out[0]);
    else if (span.sample_bytes == 1)
        copy_by_channels(&span, 1, row->count, from, row->out[0]);
    else if (span.sample_bytes == 2)
        copy_by_channels(&span, 2, row->count, from, row->out[0]);
    else
        copy_by_channels(&span, 4, row->count, from, row->out[0]);
}

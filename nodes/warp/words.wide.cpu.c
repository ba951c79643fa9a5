/* Nearest sampling under a warp, of pixels that fit a word and need no border rule. */
#include "nodes/warp/line.h"

enum {
    AHEAD = 4, /* vectors between locating and reading */
    RING = 8,
};

struct memo {
    int vectors; /* that have been emptied in this run */
    alignas(VXL_MEMO_HEADER) struct held_words held[];
};

static_assert(sizeof(struct held_words) <= (size_t)WARP_MEMO_BYTES * LANES_32, "the words fit");

/* After a quarter turn, a row runs down a column of the input and the next few rows beside it, so
 * the words of one gather serve them too. */
struct held_words *PER_ISA(hold_words)(const struct line *line, int count, void *kept)
{
    const float *matrix = line->matrix;
    if (line->region.image.type != PIXEL_U8 || line->perspective || line->bilinear ||
        !(fabsf(matrix[0]) + fabsf(matrix[4]) < 0.01f && fabsf(matrix[1]) <= 2 && matrix[1] != 0))
        return nullptr;
    struct memo *memo = kept;
    for (; memo->vectors * LANES_32 < count; memo->vectors++)
        memo->held[memo->vectors].offsets = splat_i32(INT32_MIN);
    return memo->held;
}

INLINE union lanes locate_nearest(const struct line *line, int perspective, vf32 x, int size)
{
    struct location at;
    locate(transform(line->matrix, perspective, x, line->y), PIXEL_U8, 0,
           (int)line->region.image.pitch, size, &at);
    return at.offsets;
}

static void reuse_words(const struct line *given, int first, int count, uint8_t *out)
{
    const struct line line = *given;
    const uint8_t *origin = input_origin(&line.region);
    struct held_words *held = line.held + (first - line.x) / LANES_32;
    vf32 x = lanes_from(first);
    for (ptrdiff_t i = 0; i < count; i++) {
        vi32 column = inner_position(apply_row(line.matrix, x, line.y), PIXEL_U8, 0).index;
        vi32 byte = column & (WORD_PIXELS - 1), offsets = locate_nearest(&line, 0, x, 1).all - byte;
        if (any_i32(offsets != held[i].offsets)) {
            held[i].offsets = offsets;
            held[i].words = gather_words(origin, &(const union lanes){offsets});
        }
        store_i32(out + i * LANES_32, PIXEL_U8, held[i].words >> byte * 8 & 0xff);
        x += (float)LANES_32;
    }
}

INLINE void gather_pixels(const struct line *given, int perspective, int type, int first, int count,
                          uint8_t *out)
{
    const struct line line = *given;
    vf32 x = lanes_from(first);
    const uint8_t *origin = input_origin(&line.region),
                  *coming = origin + offset_ahead(&line, perspective, x);
    union lanes ring[RING];
    for (ptrdiff_t i = -AHEAD; i < count; i++) {
        if (i + AHEAD < count)
            ring[(i + AHEAD) & (RING - 1)] =
                locate_nearest(&line, perspective, x, pixel_size(type));
        x += (float)LANES_32;
        if (i < 0)
            continue;
        const union lanes *offsets = &ring[i & (RING - 1)];
        prefetch_lanes(coming, offsets, type);
        copy_words(origin, offsets, type, out + i * LANES_32 * pixel_size(type));
    }
}

INLINE void gather_by_kind(const struct line *line, int type, int first, int count, uint8_t *out)
{
    if (line->perspective)
        gather_pixels(line, 1, type, first, count, out);
    else
        gather_pixels(line, 0, type, first, count, out);
}

void PER_ISA(warp_words)(const struct line *line, int first, int segments, uint8_t *out)
{
    int count = segments * SEGMENT_VECTORS, type = line->region.image.type;
    if (line->held)
        reuse_words(line, first, count, out);
    else if (type == PIXEL_U8)
        gather_pixels(line, 0, PIXEL_U8, first, count, out);
    else if (type == PIXEL_U16)
        gather_by_kind(line, PIXEL_U16, first, count, out);
    else if (type == PIXEL_RGB)
        gather_by_kind(line, PIXEL_RGB, first, count, out);
    else
        gather_by_kind(line, PIXEL_S32, first, count, out);
}

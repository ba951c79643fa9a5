/* Nearest sampling under an affine warp, of pixels that fit a word and need no border rule. */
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

INLINE struct location locate_nearest(const struct line *line, vf32 x, int size)
{
    struct location at;
    locate(transform(line->matrix, 0, x, line->y), PIXEL_U8, 0, (int)line->region.image.pitch, size,
           &at);
    return at;
}

static void reuse_words(const struct line *given, int first, int count, uint8_t *out)
{
    const struct line line = *given;
    const uint8_t *origin = input_origin(&line.region);
    struct held_words *held = line.held + (first - line.x) / LANES_32;
    vf32 x = lanes_from(first);
    for (ptrdiff_t i = 0; i < count; i++) {
        const struct location at = locate_nearest(&line, x, 1);
        vi32 byte = at.x.all & (WORD_PIXELS - 1), offsets = at.offsets.all - byte;
        if (any_i32(offsets != held[i].offsets)) {
            held[i].offsets = offsets;
            held[i].words = gather_words(origin, &(const union lanes){offsets});
        }
        store_i32(out + i * LANES_32, PIXEL_U8, held[i].words >> byte * 8 & 0xff);
        x += (float)LANES_32;
    }
}

INLINE void gather_pixels(const struct line *given, int type, int first, int count, uint8_t *out)
{
    const struct line line = *given;
    vf32 x = lanes_from(first);
    const uint8_t *origin = input_origin(&line.region),
                  *coming = origin + offset_ahead(&line, 0, x);
    union lanes ring[RING];
    for (ptrdiff_t i = -AHEAD; i < count; i++) {
        if (i + AHEAD < count)
            ring[(i + AHEAD) & (RING - 1)] = locate_nearest(&line, x, pixel_size(type)).offsets;
        x += (float)LANES_32;
        if (i < 0)
            continue;
        const union lanes *offsets = &ring[i & (RING - 1)];
        prefetch_lanes(coming, offsets, type);
        copy_words(origin, offsets, type, out + i * LANES_32 * pixel_size(type));
    }
}

void PER_ISA(warp_words)(const struct line *line, int first, int segments, uint8_t *out)
{
    int count = segments * SEGMENT_VECTORS;
    if (line->held)
        reuse_words(line, first, count, out);
    else if (line->region.image.type == PIXEL_U8)
        gather_pixels(line, PIXEL_U8, first, count, out);
    else
        gather_pixels(line, PIXEL_S32, first, count, out);
}

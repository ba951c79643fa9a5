/* Sampling U8 on the CPU, for any stage that can list its coordinates. Pixels are gathered as words
 * of four, at 32-bit offsets. */
#ifndef VXL_WARP_SAMPLE_CPU_H
#define VXL_WARP_SAMPLE_CPU_H

#include <stdbool.h>
#include <stdlib.h>

#include "nodes/warp/sample.shared.h"
#include "targets/cpu/gather.h"

enum {
    WORD_PIXELS = 4,
    SEGMENT = 32, /* pixels */
    SEGMENT_VECTORS = SEGMENT / LANES_32,
};

/* Writes what sample_anywhere gives for count vectors of points, as consecutive pixels. */
void PER_ISA(sample_points)(const struct region *region, int bilinear, const struct point *points,
                            int count, uint8_t *out);

INLINE bool all_i32(vi32 mask)
{
    return lane_bits_i32(mask) == (1u << LANES_32) - 1;
}

/* edge_index in lanes, but a constant border gives the nearest index, as replicate does. */
INLINE vi32 fold_index(vi32 index, int size, int edge)
{
    if (edge != EDGE_MIRROR)
        return min_i32(max_i32(index, splat_i32(0)), splat_i32(size - 1));
    int period = size > 1 ? 2 * (size - 1) : 1;
    /* A float quotient is rough for a large index, which then takes a second turn. */
    for (;;) {
        index = max_i32(index, -index);
        if (!any_i32(index > period))
            return min_i32(index, period - index);
        index -= round_i32(to_f32(index) * (1.0f / (float)period)) * period;
    }
}

/* For dot_pairs: SUBPIXELS - fraction in the low half, and fraction in the high. */
INLINE vi32 pair_weights(vi32 fraction)
{
    return fraction * 0xffff + SUBPIXELS;
}

INLINE bool can_gather(const struct region *region)
{
    const struct image *image = &region->image;
    return image->width >= WORD_PIXELS && image->height > 0 &&
           llabs(image->pitch) * (region->top + image->height) + region->left + image->width <=
               INT32_MAX;
}

/* ---- The rest is for points that a region holds, if can_gather. Locating them some time before
 * they are read keeps the loads from waiting for the arithmetic. ---- */

struct reader {
    const uint8_t *rows[2]; /* the input's first two */
    int pitch;
};

struct location {
    union lanes offsets;
    vi32 weights_x, fraction_y;
};

INLINE struct reader reader_of(const struct region *region)
{
    const uint8_t *origin = input_origin(region);
    struct reader reader = {{origin, origin + region->image.pitch}, (int)region->image.pitch};
    /* Hides that the rows are related, or GCC spends an addition on each load. */
    __asm__("" : "+r"(reader.rows[1]));
    return reader;
}

INLINE void locate(const struct reader *reader, int bilinear, struct point at,
                   struct location *location)
{
    struct position x = inner_position(at.x, bilinear), y = inner_position(at.y, bilinear);
    location->offsets.all = y.index * reader->pitch + x.index;
    if (bilinear) {
        location->weights_x = pair_weights(x.fraction);
        location->fraction_y = y.fraction;
    }
}

INLINE vi32 read_located(const struct reader *reader, int bilinear, const struct location *at)
{
    vi32 upper = gather_words(reader->rows[0], &at->offsets);
    if (!bilinear)
        return upper & 0xff;
    vi32 lower = gather_words(reader->rows[1], &at->offsets);
    return mix_rows(dot_pairs(pairs_of(upper), at->weights_x),
                    dot_pairs(pairs_of(lower), at->weights_x), at->fraction_y);
}

INLINE void read_segment(const struct reader *reader, int bilinear,
                         const struct location locations[SEGMENT_VECTORS], uint8_t *out)
{
    for (int first = 0; first < SEGMENT_VECTORS; first += 4) {
        vi32 pixels[4];
        UNROLL
        for (int i = 0; i < 4; i++)
            pixels[i] = read_located(reader, bilinear, &locations[first + i]);
        store_bytes(out + first * LANES_32, pixels);
    }
}

#endif

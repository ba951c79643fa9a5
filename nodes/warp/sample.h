/* Sampling on the CPU, for any stage that can list its coordinates. Pixels are gathered as words,
 * at 32-bit offsets. */
#ifndef VXL_WARP_SAMPLE_H
#define VXL_WARP_SAMPLE_H

#include <stdlib.h>

#include "nodes/warp/sample.shared.h"
#include "targets/cpu/gather.h"

enum {
    WORD_PIXELS = 4, /* of U8 */
    SEGMENT = 32,    /* pixels */
    SEGMENT_VECTORS = SEGMENT / LANES_32,
    BATCH_VECTORS = 32,
    BATCH = BATCH_VECTORS * LANES_32, /* pixels */
};

struct batch {
    struct point points[BATCH_VECTORS];
    const uint8_t *map; /* if not NULL, a remap's entries, which stand for the points */
    int count;          /* of vectors */
    ptrdiff_t ahead;    /* bytes from a point's pixel to one that a later row is likely to read */
};

/* Points that the region holds, if can_gather. Locating them some time before they are read keeps
 * the loads from waiting for the arithmetic. */
struct location {
    union lanes offsets; /* from the input's origin */
    /* Nearest has the indices, for AVX-512's blocks. Bilinear has the coordinates in steps of 1 /
     * SUBPIXELS for bytes, and the fractions for deeper samples. */
    union lanes x, y;
};

/* These three write whole vectors of consecutive pixels. The last counts pixels. */
void PER_ISA(sample_points)(const struct region *region, int bilinear, struct batch *batch,
                            uint8_t *out);
void PER_ISA(sample_located)(const struct region *region, int bilinear,
                             const struct location *locations, int count, ptrdiff_t ahead,
                             uint8_t *out);
void PER_ISA(sample_constant)(const struct region *region, int count, uint8_t *out);

/* The pixels from a point's on that the region must hold in its row. */
INLINE int run_pixels(int type)
{
    return type == PIXEL_U8 ? WORD_PIXELS : pixel_channels(type) == 3 ? 3 : 2;
}

/* Only the size of the type's samples matters; `size` is that of a pixel. */
INLINE void locate(struct point at, int type, int bilinear, int pitch, int size,
                   struct location *location)
{
    struct position x = inner_position(at.x, type, bilinear),
                    y = inner_position(at.y, type, bilinear);
    location->offsets.all = y.index * pitch + x.index * size;
    if (!bilinear) {
#ifdef VXL_AVX512
        location->x.all = x.index;
        location->y.all = y.index;
#endif
    } else if (sample_size(type) == 1) {
        location->x.all = round_i32(at.x * (float)SUBPIXELS);
        location->y.all = round_i32(at.y * (float)SUBPIXELS);
    } else {
        location->x.all = x.fraction;
        location->y.all = y.fraction;
    }
}

/* How many rows ahead to prefetch. Wider pixels fill the cache sooner. */
INLINE int prefetch_rows(int type)
{
    return pixel_size(type) == 1 ? 24 : pixel_size(type) <= 4 ? 8 : 4;
}

INLINE void prefetch_lanes(const uint8_t *base, const union lanes *offsets, int type)
{
    int size = pixel_size(type);
    UNROLL
    for (int lane = 0; lane < LANES_32; lane += size == 1 ? 16 : size == 2 ? 8 : size <= 8 ? 4 : 2)
        __builtin_prefetch(base + offsets->lane[lane]);
}

/* Of pixels that fit a word. */
INLINE void copy_words(const uint8_t *base, const union lanes *offsets, int type, uint8_t *out)
{
    int size = pixel_size(type);
    vi32 words = gather_words(base, offsets);
    if (size == 4)
        memcpy(out, &words, sizeof(words)); /* RGBX need not be aligned */
    else
        store_i32(out, type, size <= 2 ? words & (size == 1 ? 0xff : 0xffff) : words);
}

INLINE bool all_i32(vi32 mask)
{
    return lane_bits_i32(mask) == (1u << LANES_32) - 1;
}

/* edge_index in lanes, but a constant border gives the nearest index, as replicate does. */
INLINE vi32 fold_index(vi32 index, int size, int edge)
{
    if (edge != EDGE_MIRROR)
        return clamp_i32(index, 0, size - 1);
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
           llabs(image->pitch) * (region->top + image->height) +
                   (region->left + image->width) * (int64_t)pixel_size(image->type) <=
               INT32_MAX;
}

#endif

/* A mask's rows as 64-bit words, for CPU algorithms. Pixel x is bit x % 64 of word x / 64. */
#ifndef VXL_NODES_REGIONS_BIT_ROWS_H
#define VXL_NODES_REGIONS_BIT_ROWS_H

#include "nodes/algorithm.h"
#include "nodes/node.h"
#include "targets/words.h"

/* A U8 or U1 image, in which nothing is set outside the region. */
struct mask {
    struct vxl_view view;
    bool is_packed;
    uint32_t width;
    vx_rectangle_t region;
};

static inline struct mask mask_of(vx_image image)
{
    return (struct mask){vxl_image_view(image, VXL_HOST), image->format == U1, image->width,
                         image->valid};
}

/* A row always ends in a clear bit. */
static inline size_t row_words(uint32_t width)
{
    return width / 64 + 1;
}

INLINE uint64_t bits_above(const uint8_t *bytes, int level)
{
    uint64_t bits = 0;
    for (int i = 0; i < 64; i += LANES_8)
        bits |= lane_bits_u8(greater_u8(load_u8(bytes + i), splat_u8(level))) << i;
    return bits;
}

/* The pixels of a U8 row that are above the level, or those of a U1 row that are set. */
static inline void read_bits(const struct mask *mask, uint32_t y, int level,
                             uint64_t *restrict words)
{
    const vx_rectangle_t region = mask->region;
    if (y < region.start_y || y >= region.end_y) {
        memset(words, 0, row_words(mask->width) * sizeof(*words));
        return;
    }
    const uint8_t *row = vxl_view_row(mask->view, y);
    size_t last = region.end_x / 64, rest = region.end_x % 64;
    for (size_t word = last; word < row_words(mask->width); word++)
        words[word] = 0;
    if (mask->is_packed) {
        memcpy(words, row, (region.end_x + 7) / 8);
    } else {
        for (size_t word = 0; word < last; word++)
            words[word] = bits_above(row + 64 * word, level);
        if (rest) {
            uint8_t tail[64] = {};
            memcpy(tail, row + 64 * last, rest);
            words[last] = bits_above(tail, level);
        }
    }
    words[last] &= ((uint64_t)1 << rest) - 1;
    for (size_t word = 0; word < region.start_x / 64; word++)
        words[word] = 0;
    words[region.start_x / 64] &= UINT64_MAX << region.start_x % 64;
}

/* For an algorithm that takes a few cycles for each word: small images stay on one thread. */
static inline unsigned threads_for_bits(const struct vxl_step *step)
{
    size_t worth_a_thread = (size_t)step->stages->width * step->stages->height >> 15;
    return vxl_threads_for(step, worth_a_thread);
}

#endif

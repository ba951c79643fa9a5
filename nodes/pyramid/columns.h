/* The first pass of shrinking and doubling on the CPU: weighted sums down a row's columns. */
#ifndef VXL_PYRAMID_COLUMNS_H
#define VXL_PYRAMID_COLUMNS_H

#include "nodes/algorithm.h"
#include "nodes/pyramid/taps.shared.h"
#include "targets/cpu/channels.h"
#include "targets/cpu/row.h"

/* The sums of 8-bit samples are 16-bit integers, with whole weights. Any others are floats. */
INLINE int sum_size(int type)
{
    return sample_type(type) == PIXEL_U8 ? 2 : 4;
}
INLINE int sum_lanes(int type)
{
    return sample_type(type) == PIXEL_U8 ? LANES_16 : LANES_32;
}

INLINE uint8_t *memo_line(const struct vxl_row *row, int line)
{
    size_t bytes = (size_t)(row->count + VXL_MAX_LANES) * (row->stage->memo_bytes / MEMO_LINES);
    return (uint8_t *)row->memo + VXL_MEMO_HEADER + line * (bytes - bytes % VXL_MEMO_HEADER);
}

/* At least one pixel of the border's constant. */
static inline const uint8_t *constant_row(uint8_t *row, const struct image *image, int count)
{
    size_t size = pixel_size(image->type);
    store_words(row, image->type, image->fill);
    vxl_repeat_bytes(row, size, count * size);
    return row;
}

/* Sums the columns from first to last around the row y, under the image's border, and returns the
 * first one's sums. All but taps.radius of them at either end are in the image. They are kept in
 * `line`, and `spare` is spoiled. */
uint8_t *PER_ISA(sum_columns)(const struct image *image, int first, int last, int y,
                              struct taps taps, uint8_t *line, uint8_t *spare);

/* A whole row of halving in one pass. False if that has no code for the span and the radius. */
bool PER_ISA(halve_integers)(const struct vxl_row *row, int radius);

#endif

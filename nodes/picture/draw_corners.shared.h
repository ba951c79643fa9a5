#ifndef VXL_NODES_DRAW_CORNERS_SHARED_H
#define VXL_NODES_DRAW_CORNERS_SHARED_H

#include "targets/portable.h"

/* Paints the row dy of the ring around (x, y), which may be anywhere. All rings have one colour, so
 * their order does not matter. */
INLINE void draw_ring_row(const struct image *picture, int64_t x, int64_t y, int radius, int dy)
{
    if (y + dy < 0 || y + dy >= picture->height)
        return;
    GLOBAL uint8_t *row = picture->pixels + (y + dy) * picture->pitch;
    for (int dx = -radius; dx <= radius; dx++) {
        int excess = dx * dx + dy * dy - radius * radius;
        if (excess > -radius && excess <= radius && x + dx >= 0 && x + dx < picture->width)
            store_pixel(row + 3 * (x + dx), PIXEL_RGB, 0x0000ff);
    }
}

#endif

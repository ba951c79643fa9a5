/* A large window's input in shared memory: the tile and the pixels around it, under the border
 * rule. A tap is then one load. */
#ifndef VXL_GPU_STAGING_H
#define VXL_GPU_STAGING_H

#include "targets/gpu/kernel/tile.h"

/* A plane for each of a pixel's words, whose cells have 1, 2 or 4 bytes. */
struct staging {
    LOCAL uint8_t *cells;
    int pitch, plane; /* in cells; 0 if nothing is staged */
    int cell_bytes, type;
};

INLINE void set_cell(const struct staging *staging, int index, int value)
{
    if (staging->cell_bytes == 1)
        staging->cells[index] = (uint8_t)value;
    else if (staging->cell_bytes == 2)
        ((LOCAL uint16_t *)staging->cells)[index] = (uint16_t)value;
    else
        ((LOCAL int *)staging->cells)[index] = value;
}

INLINE int get_cell(const struct staging *staging, int index)
{
    if (staging->cell_bytes == 1)
        return staging->cells[index];
    if (staging->cell_bytes == 4)
        return ((LOCAL int *)staging->cells)[index];
    uint16_t value = ((LOCAL uint16_t *)staging->cells)[index];
    return staging->type == PIXEL_S16 ? (int)(int16_t)value : (int)value;
}

/* Every thread of the group must call it. */
INLINE struct staging stage_window(const struct image *image, int rx, int ry, int pitch,
                                   int cell_bytes, LOCAL int *memory)
{
    int columns = TILE_X + 2 * rx, rows = TILE_Y + 2 * ry;
    const struct staging staging = {(LOCAL uint8_t *)memory, pitch, pitch * rows, cell_bytes,
                                    image->type};
    sync_threads();
    for (int i = thread_number(); i < columns * rows; i += THREADS_X * THREADS_Y) {
        int y = (int)((uint32_t)i / columns), x = i - y * columns;
        UNROLL
        for (int word = 0; word < pixel_words(image->type); word++)
            set_cell(&staging, word * staging.plane + y * pitch + x,
                     fetch_word(image, tile_x() + x - rx, tile_y() + y - ry, word));
    }
    sync_threads();
    return staging;
}

#endif

/* Transposes planes tile by tile, so that both the loads and the stores use whole cache lines. */
#include "nodes/tensor/planes.h"
#include "targets/cpu/blocks.h"

enum {
    TILE = 64, /* elements a side */
    STRIP_ROWS = 16 * TILE,
};

struct plane {
    uint8_t *to;
    const uint8_t *from;
    int64_t to_pitch, from_pitch, columns, rows;
};

#ifdef VXL_VECTORS

/* A block's width of columns becomes rows of one vector. Each round moves one bit of an element's
 * row into its column. */
INLINE void transpose_patch(const struct plane *plane, int64_t x, int64_t y, int size)
{
    const int side = BLOCK_BYTES / size;
    const uint8_t *from = plane->from + y * plane->from_pitch + x * size;
    uint8_t *to = plane->to + x * plane->to_pitch + y * size;
    vu8 rows[2][BLOCK_BYTES];
    int now = 0;
    _Pragma("GCC unroll 16") for (int i = 0; i < side; i++, from += plane->from_pitch) rows[0][i] =
        load_blocks(from, side * plane->from_pitch);
    UNROLL
    for (int round = 0; round < __builtin_ctz(side); round++, now ^= 1) {
        _Pragma("GCC unroll 16") for (int i = 0; i < side; i++) rows[!now][i] =
            zip_blocks(rows[now][i / 2], rows[now][(i + side) / 2], i % 2, size);
    }
    _Pragma("GCC unroll 16") for (int i = 0; i < side; i++, to += plane->to_pitch)
        store_u8(to, rows[now][i]);
}

#endif

INLINE void transpose_tile(const struct plane *plane, int64_t left, int64_t top, int size)
{
    int64_t right = VXL_MIN(left + TILE, plane->columns), bottom = VXL_MIN(top + TILE, plane->rows);
#ifdef VXL_VECTORS
    const int across = BLOCK_BYTES / size, down = LANES_8 / size;
    /* A plane's last patches overlap those before, in tiles that the same task has. */
    if (plane->columns >= across && plane->rows >= down) {
        for (int64_t x = left; x < right; x += across)
            for (int64_t y = top; y < bottom; y += down)
                transpose_patch(plane, VXL_MIN(x, plane->columns - across),
                                VXL_MIN(y, plane->rows - down), size);
        return;
    }
#endif
    for (int64_t x = left; x < right; x++)
        for (int64_t y = top; y < bottom; y++)
            memcpy(plane->to + x * plane->to_pitch + y * size,
                   plane->from + y * plane->from_pitch + x * size, size);
}

/* A task has whole strips a tile wide. A plane's last ones take what is left over. */
INLINE void transpose_strips(const struct vxl_planes *job, unsigned task, int size)
{
    const struct transposition *shape = &job->shape;
    int64_t across = VXL_MAX(shape->columns / TILE, 1), down = VXL_MAX(shape->rows / STRIP_ROWS, 1);
    int64_t strips = across * down * shape->planes,
            end = vxl_share_start(strips, job->tasks, task + 1);
    for (int64_t strip = vxl_share_start(strips, job->tasks, task); strip < end; strip++) {
        int64_t row = strip % down, column = strip / down % across, index = strip / down / across;
        const struct plane plane = {job->to + walk_offset(&shape->to_planes, index),
                                    job->from + walk_offset(&shape->from_planes, index),
                                    shape->to_pitch,
                                    shape->from_pitch,
                                    shape->columns,
                                    shape->rows};
        int64_t right = column + 1 == across ? plane.columns : (column + 1) * TILE;
        int64_t bottom = row + 1 == down ? plane.rows : (row + 1) * STRIP_ROWS;
        for (int64_t y = row * STRIP_ROWS; y < bottom; y += TILE)
            for (int64_t x = column * TILE; x < right; x += TILE)
                transpose_tile(&plane, x, y, size);
    }
}

void PER_ISA(transpose_planes)(const void *planes, unsigned task, unsigned)
{
    const struct vxl_planes *job = planes;
    if (job->size == 1)
        transpose_strips(job, task, 1);
    else if (job->size == 2)
        transpose_strips(job, task, 2);
    else if (job->size == 4)
        transpose_strips(job, task, 4);
    else
        transpose_strips(job, task, 8);
}

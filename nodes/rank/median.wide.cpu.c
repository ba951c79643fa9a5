/* The 5x5 median. Each column is sorted once, for the five windows that share it. */
#include "nodes/rank/depth_rows.h"
#include "nodes/rank/networks.shared.h"
#include "nodes/vectors.h"
#include "targets/cpu/row.h"

enum {
    SIDE = 5,
    CHUNK = 1024,                    /* bytes of a row */
    PLANE = CHUNK + (SIDE - 1) * 16, /* with the window's reach in the largest pixels */
};

/* Planes have each column's lowest key, its next, and so on. */
INLINE void sort_columns(const uint8_t *const *lines, ptrdiff_t first, ptrdiff_t bytes,
                         uint8_t planes[SIDE][PLANE], int type)
{
    const uint8_t *rows[SIDE];
    UNROLL
    for (ptrdiff_t i = 0; i < SIDE; i++)
        rows[i] = lines[(i - SIDE / 2) * VXL_PORTS] + first;
    for (ptrdiff_t next = 0; next < bytes; next += vector_bytes(type)) {
        ptrdiff_t at = VXL_MIN(next, bytes - vector_bytes(type));
        vnative keys[SIDE];
        UNROLL
        for (int i = 0; i < SIDE; i++)
            keys[i] = to_key(load_native(rows[i] + at, type), type, median_reversal(type));
        sort5(keys, 1, type);
        UNROLL
        for (int i = 0; i < SIDE; i++)
            store_native(planes[i] + at, key_type(type), keys[i]);
    }
}

INLINE vnative median_at(uint8_t planes[SIDE][PLANE], ptrdiff_t at, ptrdiff_t pixel, int type)
{
    vnative keys[SIDE * SIDE];
    UNROLL
    for (int i = 0; i < SIDE; i++) {
        UNROLL
        for (int column = 0; column < SIDE; column++)
            keys[SIDE * column + i] = load_native(planes[i] + at + column * pixel, key_type(type));
    }
    return from_key(middle_of_fives(keys, type), type, median_reversal(type));
}

/* A row's last vector overlaps the one before. */
INLINE void median5(const struct vxl_row *row, const uint8_t *const *lines, int type)
{
    const ptrdiff_t step = vector_bytes(type), pixel = (ptrdiff_t)row->channels * sample_size(type);
    const ptrdiff_t length = VXL_MAX(row->count * pixel, step);
    [[maybe_unused]] const uint8_t *coming = lines[(ptrdiff_t)SIDE / 2 * VXL_PORTS] + row->in_pitch;
    alignas(64) uint8_t planes[SIDE][PLANE];
    for (ptrdiff_t next = 0; next < length; next += CHUNK) {
        ptrdiff_t first = VXL_MIN(next, length - step), bytes = VXL_MIN(CHUNK, length - first);
        uint8_t *out = row->out[0] + first;
        sort_columns(lines, first - SIDE / 2 * pixel, bytes + (SIDE - 1) * pixel, planes, type);
        for (ptrdiff_t i = 0; i < bytes; i += step) {
            ptrdiff_t at = VXL_MIN(i, bytes - step);
            if (LANES_8 > 1)
                __builtin_prefetch(coming + first + at, 0, 2);
            store_native(out + at, type, median_at(planes, at, pixel, type));
        }
    }
}

DEPTH_ROWS(median5)

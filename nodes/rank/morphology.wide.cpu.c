/* The columns of a window 5 or 7 high. Two rows share all their lines but one, so the first leaves
 * the highest of those in the memo. */
#include "nodes/memo.h"
#include "nodes/rank/depth_rows.h"
#include "nodes/rank/order.shared.h"
#include "nodes/vectors.h"
#include "targets/cpu/row.h"

/* A row's last vector overlaps the one before. */
INLINE void sweep_columns(const struct vxl_row *row, const uint8_t *const *lines, ptrdiff_t radius,
                          bool is_second, int type)
{
    const ptrdiff_t step = vector_bytes(type);
    const ptrdiff_t length =
        VXL_MAX((ptrdiff_t)row->count * row->channels * sample_size(type), step);
    const int reversed = row->stage->constants[0];
    [[maybe_unused]] const uint8_t *coming = lines[radius * VXL_PORTS] + row->in_pitch;
    const uint8_t *own = lines[(is_second ? radius : -radius) * VXL_PORTS], *others[6];
    UNROLL
    for (ptrdiff_t i = 0; i < 2 * radius && !is_second; i++)
        others[i] = lines[(radius - i) * VXL_PORTS];
    uint8_t *keys = memo_contents(row), *out = row->out[0];
    for (ptrdiff_t next = 0; next < length; next += step) {
        ptrdiff_t at = VXL_MIN(next, length - step);
        if (LANES_8 > 1)
            __builtin_prefetch(coming + at, 0, 2);
        vnative shared = is_second ? load_native(keys + at, key_type(type))
                                   : to_key(load_native(others[0] + at, type), type, reversed);
        if (!is_second) {
            UNROLL
            for (int i = 1; i < 2 * radius; i++)
                shared =
                    higher(shared, to_key(load_native(others[i] + at, type), type, reversed), type);
            store_native(keys + at, key_type(type), shared);
        }
        store_native(out + at, key_type(type),
                     higher(shared, to_key(load_native(own + at, type), type, reversed), type));
    }
}

INLINE void tall_columns(const struct vxl_row *row, const uint8_t *const *lines, int type)
{
    if (advance_memo(row)) {
        forget_memo(row);
        sweep_columns(row, lines, row->stage->radius_y, true, type);
    } else if (row->stage->radius_y == 2) {
        sweep_columns(row, lines, 2, false, type);
    } else {
        sweep_columns(row, lines, 3, false, type);
    }
}

DEPTH_ROWS(tall_columns)

/* The highest key of a rectangle with radii up to 3. Constant 0 reverses the order, to erode. */
#include "targets/body.h"

#include "nodes/rank/order.shared.h"

INLINE vnative column_key(const struct site *p, int type, int dy)
{
    return to_key(in_native(p, 0, type, 0, dy), type, stage_constant(p, 0));
}

INLINE void highest_columns(const struct site *p, int type)
{
    prefetch_input(p, type);
    vnative key = column_key(p, type, 0);
    UNROLL
    for (int dy = 1; dy <= 3; dy++)
        if (dy <= stage_radius_y(p))
            key =
                higher(key, higher(column_key(p, type, -dy), column_key(p, type, dy), type), type);
    out_native(p, 0, key_type(type), key);
}
DEPTH_BODIES(highest_columns, 8, 16, 32)

#ifdef VXL_GPU /* The CPU has morphology.wide.cpu.c. */
INLINE void tall_columns(const struct site *p, int type)
{
    highest_columns(p, type);
}
DEPTH_BODIES(tall_columns, 8, 16, 32)
#endif

INLINE void highest_rows(const struct site *p, int type)
{
    prefetch_output(p, type);
    const int keys = key_type(type);
    vnative key = in_native(p, 0, keys, 0, 0);
    UNROLL
    for (int dx = 1; dx <= 3; dx++)
        if (dx <= stage_radius_x(p))
            key = higher(key,
                         higher(in_native(p, 0, keys, -dx, 0), in_native(p, 0, keys, dx, 0), type),
                         type);
    out_native(p, 0, type, from_key(key, type, stage_constant(p, 0)));
}
DEPTH_BODIES(highest_rows, 8, 16, 32)

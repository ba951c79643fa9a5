/* How s16 messages are normalised in cells of either width; update.h describes each word.
 *
 * A constant added to all of a message changes no later message and no disparity, so a message is
 * kept from 0 to K. Subtracting the mean and truncating toward zero is then a constant too, except
 * that values above a mean with a fraction lose one more than those below it. */
#ifndef VXL_NODES_STEREO_CELLS_WHOLE_H
#define VXL_NODES_STEREO_CELLS_WHOLE_H

enum {
    PARTS = (int)LANES / LANES_32,
    ABOVE_ALL = LARGEST_CELL / 2, /* more than any K */
};

INLINE cells clip(cells value, cells least, cells limit)
{
    return min_cells(value - least, limit);
}

struct total {
    vi32 parts[PARTS];
};

INLINE int longest_run(const struct vxl_stereo *settings)
{
    return LARGEST_CELL / VXL_MAX((int)settings->limit, 1);
}

INLINE void add_run(struct total *total, cells sum)
{
    UNROLL
    for (int i = 0; i < PARTS; i++)
        total->parts[i] += load_i32((const uint8_t *)&sum + i * sizeof(sum) / PARTS, CELL_TYPE);
}

/* The mean rounded down, or ABOVE_ALL if it is whole. A float has bits to spare for both the sum
 * and a fraction of 1 / D. */
INLINE cells center_of(const struct total *total, int disparities)
{
    cells center;
    UNROLL
    for (int i = 0; i < PARTS; i++) {
        vf32 mean = divide_f32(to_f32(total->parts[i]), splat_f32((float)disparities));
        vi32 whole = trunc_i32(mean);
        store_i32((uint8_t *)&center + i * sizeof(center) / PARTS, CELL_TYPE,
                  select_i32(to_f32(whole) < mean, whole, splat_i32(ABOVE_ALL)));
    }
    return center;
}

INLINE cells recenter(cells value, cells center)
{
    return decrement_cells_above(value, center);
}

#endif

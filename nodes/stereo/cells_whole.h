/* How s16 messages are normalised in cells of either width; update.h describes each word.
 *
 * A constant added to all of a message changes no later message and no disparity, so a message is
 * kept from 0 to K. Subtracting the mean and truncating toward zero is then a constant too, except
 * that values above a mean with a fraction lose one more than those below it. */
#ifndef VXL_NODES_STEREO_CELLS_WHOLE_H
#define VXL_NODES_STEREO_CELLS_WHOLE_H

enum {
    ABOVE_ALL = LARGEST_CELL / 2 /* more than any K */
};

INLINE cells clip(cells value, cells least, cells limit)
{
    return min_cells(value - least, limit);
}

/* A center is the mean rounded down, or ABOVE_ALL if the mean is whole. */
struct averaging {
    int run, disparities;
    int reciprocal; /* of the disparities, in 16 bits, rounded down */
};

INLINE struct averaging averaging_of(const struct vxl_stereo *settings)
{
    return (struct averaging){LARGEST_CELL / VXL_MAX((int)settings->limit, 1),
                              settings->disparities, UINT16_MAX / settings->disparities};
}

INLINE cells recenter(cells value, cells center)
{
    return decrement_cells_above(value, center);
}

#endif

/* The arithmetic of a resize of 8-bit samples by short filters, in fixed point. Each input row is
 * weighed along itself into 16-bit levels, and those are then weighed down the columns. */
#ifndef VXL_RESIZE_FIXED_SHARED_H
#define VXL_RESIZE_FIXED_SHARED_H

#include "nodes/resize/resize.shared.h"

enum {
    WEIGHT_BITS = 15,
    /* Of a level's fraction. The filters overshoot to less than 512. */
    LEVEL_BITS = 6,
    LEVEL_SHIFT = WEIGHT_BITS - LEVEL_BITS,
    /* A level is half a sample too high, which rounds the result. */
    LEVEL_HALF = 1 << LEVEL_BITS >> 1,
    /* What a sum along a row starts at. */
    LEVEL_ROUNDING = (LEVEL_HALF << LEVEL_SHIFT) + (1 << LEVEL_SHIFT >> 1),
    /* Added to the levels in a U16 image. */
    LEVEL_OFFSET = 1 << 15,
    /* A result is then within a third of the exact one, before it is rounded. */
    MAX_FIXED_TAPS = 16,
};

INLINE int level_of(int sample)
{
    return (sample << LEVEL_BITS) + LEVEL_HALF;
}

/* A sum down a column starts at the first level, which so needs no weight. */
INLINE vi16 add_level(vi16 sum, vi16 first, vi16 level, vi16 weight)
{
    return (vi16)(sum + multiply_q15_i16((vi16)(level - first), weight));
}

#endif

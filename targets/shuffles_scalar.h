/* Moves between lanes, with one lane. It is the definition of these words. */
#ifndef VXL_TARGETS_SHUFFLES_SCALAR_H
#define VXL_TARGETS_SHUFFLES_SCALAR_H

#include "targets/lanes_scalar.h"

/* The index is below 16. */
INLINE vu8 look_up_u8(const uint8_t table[16], vu8 index)
{
    return table[index];
}

/* One less where the value is above the bound. In 8 bits, both are below 128. */
INLINE vu8 decrement_above_u8(vu8 value, vu8 bound)
{
    return value - (value > bound);
}
INLINE vi16 decrement_above_i16(vi16 value, vi16 bound)
{
    return value - (value > bound);
}

/* Of the lanes of low and then high, those that start one lane into low (step 1), or one lane
 * before high (step -1). */
INLINE vu8 slide_u8(vu8 low, vu8 high, int step)
{
    return step > 0 ? high : low;
}
INLINE vi16 slide_i16(vi16 low, vi16 high, int step)
{
    return step > 0 ? high : low;
}
INLINE vf32 slide_f32(vf32 low, vf32 high, int step)
{
    return step > 0 ? high : low;
}

/* Pixels 0, 2, 4, ...; the odd pixel after the last may be read too. The type is U8 or S16, and the
 * values are not negative. */
INLINE vi16 load_evens_i16(const uint8_t *pixels, int type)
{
    return load_i16(pixels, type);
}
INLINE vf32 load_evens_f32(const uint8_t *pixels)
{
    return *(const float *)pixels;
}

/* Fills the lanes at `to`, whose size is 1, 2 or 4 bytes, from two arrays in turn. */
INLINE void copy_zipped(void *to, const uint8_t *first, const uint8_t *, int size)
{
    memcpy(to, first, size);
}

#endif

/* Selection networks on keys. A compiler drops the halves of comparisons that nothing reads. */
#ifndef VXL_RANK_NETWORKS_SHARED_H
#define VXL_RANK_NETWORKS_SHARED_H

#include "nodes/rank/order.shared.h"

INLINE void sort2(vnative *a, vnative *b, int type)
{
    vnative low = lower(*a, *b, type);
    *b = higher(*a, *b, type);
    *a = low;
}

INLINE void sort3(vnative *keys, int type)
{
    sort2(&keys[0], &keys[1], type);
    sort2(&keys[1], &keys[2], type);
    sort2(&keys[0], &keys[1], type);
}

INLINE void sort5(vnative *keys, int64_t step, int type)
{
    vnative *a = keys, *b = a + step, *c = b + step, *d = c + step, *e = d + step;
    sort2(a, b, type);
    sort2(d, e, type);
    sort2(c, e, type);
    sort2(c, d, type);
    sort2(a, d, type);
    sort2(a, c, type);
    sort2(b, e, type);
    sort2(b, d, type);
    sort2(b, c, type);
}

INLINE vnative middle_of3(vnative a, vnative b, vnative c, int type)
{
    return higher(lower(a, b, type), lower(higher(a, b, type), c, type), type);
}

/* Of three runs of three, each in order. */
INLINE vnative middle_of_runs(const vnative *keys, int type)
{
    return middle_of3(higher(higher(keys[0], keys[3], type), keys[6], type),
                      middle_of3(keys[1], keys[4], keys[7], type),
                      lower(lower(keys[2], keys[5], type), keys[8], type), type);
}

INLINE vnative middle_of9(vnative *keys, int type)
{
    UNROLL
    for (int first = 0; first < 9; first += 3)
        sort3(&keys[first], type);
    return middle_of_runs(keys, type);
}

/* Of five runs of five, each in order. Once they are in order across too, only three diagonals can
 * hold the median: it is the highest of the first, the middle of the second or the lowest of the
 * third. */
INLINE vnative middle_of_fives(vnative *keys, int type)
{
    UNROLL
    for (int first = 0; first < 5; first++)
        sort5(&keys[first], 5, type);
    sort5(&keys[4], 4, type);
    vnative before = higher(higher(keys[3], keys[7], type), higher(keys[11], keys[15], type), type);
    vnative after = lower(lower(keys[9], keys[13], type), lower(keys[17], keys[21], type), type);
    return middle_of3(before, keys[12], after, type);
}

INLINE vnative middle_of25(vnative *keys, int type)
{
    UNROLL
    for (int first = 0; first < 25; first += 5)
        sort5(&keys[first], 1, type);
    return middle_of_fives(keys, type);
}

/* A median is the same in either order, and NaN comes last in the reversed one. */
INLINE int median_reversal(int type)
{
    return type == PIXEL_F32;
}

#endif

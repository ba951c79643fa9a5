#include "targets/body.h"

#include "nodes/rank/networks.shared.h"

INLINE vnative median_key(const struct site *p, int type, int dx, int dy)
{
    return to_key(in_native(p, 0, type, dx, dy), type, median_reversal(type));
}

INLINE void out_median(const struct site *p, int type, vnative key)
{
    out_native(p, 0, type, from_key(key, type, median_reversal(type)));
}

/* Each column is sorted once, for the three windows that share it. */
INLINE void median3_columns(const struct site *p, int type)
{
    prefetch_input(p, type);
    vnative keys[3] = {median_key(p, type, 0, -1), median_key(p, type, 0, 0),
                       median_key(p, type, 0, 1)};
    sort3(keys, type);
    UNROLL
    for (int port = 0; port < 3; port++)
        out_native(p, port, key_type(type), keys[port]);
}
DEPTH_BODIES(median3_columns, 8, 16, 32)

INLINE void median3_rows(const struct site *p, int type)
{
    prefetch_output(p, type);
    vnative keys[9];
    UNROLL
    for (int column = 0; column < 3; column++) {
        UNROLL
        for (int port = 0; port < 3; port++)
            keys[3 * column + port] = in_native(p, port, key_type(type), column - 1, 0);
    }
    out_median(p, type, middle_of_runs(keys, type));
}
DEPTH_BODIES(median3_rows, 8, 16, 32)

#ifdef VXL_GPU /* The CPU has median.wide.cpu.c. */
/* Keeps the highest 13 in order. Where each tap is a read from memory, a whole network for every
 * sample of a patch would take too long to compile. */
INLINE vnative middle_by_insertion(const struct site *p, int type)
{
    vnative highest[13];
    UNROLL
    for (int i = 0; i < 13; i++)
        highest[i] = lowest_key(type);
    ROLLED
    for (int tap = 0; tap < 25; tap++) {
        vnative key = median_key(p, type, tap % 5 - 2, tap / 5 - 2);
        UNROLL
        for (int i = 0; i < 13; i++)
            sort2(&key, &highest[i], type);
    }
    return highest[12];
}

INLINE void median5(const struct site *p, int type)
{
    if (p->direct) {
        out_median(p, type, middle_by_insertion(p, type));
        return;
    }
    vnative keys[25];
    UNROLL
    for (int column = 0; column < 5; column++) {
        UNROLL
        for (int row = 0; row < 5; row++)
            keys[5 * column + row] = median_key(p, type, column - 2, row - 2);
    }
    out_median(p, type, middle_of25(keys, type));
}
DEPTH_BODIES(median5, 8, 16, 32)
#endif

#include "nodes/statistics/equalize.shared.h"

/* A thread makes one entry. */
KERNEL(32, 1)
equalizing_table(VIEW_PARAMS(totals), VIEW_PARAMS(table))
{
    GLOBAL const uint32_t *counts =
        total_bins((GLOBAL const struct totals *)(totals + totals_offset));
    int value = group_x() * 32 + thread_x();
    uint32_t darkest = 0, up_to = 0, all = 0;
    for (int other = 0; other < 256; other++) {
        all += darkest ? counts[other] : 0;
        darkest = darkest ? darkest : counts[other];
        up_to = other == value ? all : up_to;
    }
    table[table_offset + value] = equalized(value, up_to, all);
}

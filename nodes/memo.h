/* For a row function that keeps work in its memo from one row to the next. */
#ifndef VXL_NODES_MEMO_H
#define VXL_NODES_MEMO_H

#include "targets/cpu/row.h"

/* The memo's header: the span that the rest is ready for, but for the window's last line. */
struct next_row {
    int x, y, count;
};

/* Whether the memo is ready for this row. It then counts as ready for the one below. */
static inline bool advance_memo(const struct vxl_row *row)
{
    struct next_row *next = row->memo;
    bool is_ready = next->x == row->x && next->y == row->y && next->count == row->count;
    *next = (struct next_row){row->x, row->y + 1, row->count};
    return is_ready;
}

static inline void forget_memo(const struct vxl_row *row)
{
    *(struct next_row *)row->memo = (struct next_row){};
}

/* In a header of another kind: the span that a table, which serves every row, is for. */
struct memo_span {
    int x, count;
};

/* Whether the table must be made for this span. It then counts as made. */
static inline bool changes_span(struct memo_span *kept, int x, int count)
{
    if (kept->x == x && kept->count == count)
        return false;
    *kept = (struct memo_span){x, count};
    return true;
}

/* What follows the header. */
static inline void *memo_contents(const struct vxl_row *row)
{
    return (uint8_t *)row->memo + VXL_MEMO_HEADER;
}

#endif

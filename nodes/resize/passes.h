/* A resize's two passes on the CPU. Between them is a buffer of column sums, as floats. */
#ifndef VXL_RESIZE_PASSES_H
#define VXL_RESIZE_PASSES_H

#include "nodes/resize/resize.shared.h"
#include "nodes/vectors.h"
#include "targets/cpu/row.h"

enum {
    MAX_WINDOWS = 4,     /* vectors that a shuffle picks from, past which a gather is faster */
    OUTPUT_AHEAD = 2048, /* bytes, of a prefetch */
    SUMS_ALIGNMENT = 16, /* pixels */
    SUMS_SLACK = 2 * SUMS_ALIGNMENT + MAX_WINDOWS * 16, /* pixels that a buffer needs besides */
};

static inline struct taps row_taps(const struct vxl_row *row, int axis)
{
    const union vxl_word *args = row->stage->args;
    return taps_of(row->sources[RESIZE_COLUMNS + axis].pixels, args[RESIZE_ENTRIES_X + axis].i,
                   args[RESIZE_TAPS_X + axis].i);
}

/* Sums the columns from `first` up to `end`, which may be in the border, for the row's y. Returns
 * the index of the input sample that is first in the buffer. */
int PER_ISA(resize_columns)(const struct vxl_row *row, int first, int end, float *sums);

#endif

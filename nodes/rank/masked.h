/* A mask as its stage's table. */
#ifndef VXL_RANK_MASKED_H
#define VXL_RANK_MASKED_H

#include "nodes/rank/masked.shared.h"
#include "runtime/stage.h"

enum {
    VXL_MASK_SIDE = 15, /* a byte then counts the cells */
    VXL_MASK_CELLS = VXL_MASK_SIDE * VXL_MASK_SIDE,
    VXL_SHARED_FOLDS = VXL_MASK_SIDE / 2,
    VXL_FOLD_BYTES = 2 * VXL_SHARED_FOLDS, /* for each column; twice, for the margins */
};
static_assert((int)VXL_MAX_NONLINEAR <= (int)VXL_MASK_SIDE, "the context's limit must fit");

struct vxl_mask {
    int16_t taps[VXL_MASK_CELLS][2]; /* each cell's dx and dy */

    /* For a minimum or maximum on the CPU. A fold is the extreme of some terms. Columns with the
     * same cells share one, so a box or a disk costs about its width plus its height. The last fold
     * is the result. */
    int shared, ends[VXL_SHARED_FOLDS + 1];
    struct vxl_term {
        int8_t fold; /* or -1 for the input's row dy */
        int8_t column, dy;
    } terms[VXL_MASK_CELLS];
};

VXL_WIDE_VARIANTS(vxl_row_f, masked_extreme);
VXL_WIDE_VARIANTS(vxl_row_f, masked_median);

#endif

/* Histograms of oriented gradients. */
#ifndef VXL_TEXTURE_HOG_H
#define VXL_TEXTURE_HOG_H

#include "runtime/meta.h"
#include "runtime/stage.h"
#include "runtime/tensor.h"

enum {
    VXL_MAX_HOG_BINS = 360,
    VXL_HOG_BATCH = 16,
    VXL_HOG_SLACK = 64, /* items after each buffer, which vectors may overrun */
};

/* Copies count of an S16 tensor's items, from the one at that index in packed order. */
void vxl_copy_flat(vx_tensor tensor, size_t index, int16_t *items, size_t count, vx_enum usage);

/* What an S16 output must be. Where a dimension is 0 any shape passes, so that the op's `check` can
 * say what is wrong. */
struct vxl_meta vxl_hog_shape(vx_reference output, size_t dim_count, const size_t dims[3]);

/* How many threads that much work repays, of at most as many as it has rows. */
unsigned vxl_hog_threads(const struct vxl_step *step, size_t rows, size_t row_items);

struct vxl_cells {
    struct vxl_view input;
    int width, height, cell_width, cell_height, bin_count;
    const float *starts;   /* each bin's direction, as 0 to 4 around the diamond |x| + |y| = 1 */
    const int32_t *firsts; /* for each column, the index of its cell's first bin */
};

/* Adds the votes of a row of cells to bins. `lines` holds three rows and their slack. */
typedef void vxl_vote_f(const struct vxl_cells *cells, int row, uint8_t *lines, int16_t *bins);
VXL_WIDE_VARIANTS(vxl_vote_f, vote_in_cells);

/* Up to VXL_HOG_BATCH blocks, one after another. */
struct vxl_blocks {
    size_t count, cells, bin_count; /* cells in a block, and bins in a cell */
    int16_t *bins, *spare;          /* as large as each other */
    int16_t *magnitudes;            /* of the cells, or NULL */
};

/* Returns the one of `bins` and `spare` that has the result. */
typedef const int16_t *vxl_normalize_f(const struct vxl_blocks *blocks, float threshold);
VXL_WIDE_VARIANTS(vxl_normalize_f, normalize_blocks);

#endif

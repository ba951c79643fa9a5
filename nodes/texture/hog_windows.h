/* From HOG cells to the descriptors of windows. */
#ifndef VXL_TEXTURE_HOG_WINDOWS_H
#define VXL_TEXTURE_HOG_WINDOWS_H

#include "runtime/stage.h"

/* Along one axis. The grid has a block at every `step`th cell. */
struct axis {
    size_t cells, block, step;          /* in cells */
    size_t block_stride, window_stride; /* in steps */
    size_t blocks, windows, grid;       /* in a window, in the image, and in the grid */
};

struct layout {
    struct axis x, y;
    vx_hog_t hog;
    size_t block_items, descriptor;
};

/* params has the bytes of a vx_hog_t. If they are not legal, the descriptor has length 0. */
struct layout vxl_hog_layout(const void *params, vx_image input);

/* Its inputs are the bins and the magnitudes, and its arguments the vx_hog_t that was verified. */
extern const struct vxl_algorithm vxl_hog_windows;
static_assert(sizeof(vx_hog_t) <= VXL_ARGS * sizeof(union vxl_word));

#endif

/* The shape of a fused kernel's work groups. targets/gpu/kernel/tile.h has the terms. */
#ifndef VXL_GPU_TILING_H
#define VXL_GPU_TILING_H

#include "runtime/stage.h"

enum {
    VXL_THREADS_X = 32,
    VXL_PATCH_X = 4
};

struct vxl_tiling {
    int threads_y, patch_y;
    int halo_x, halo_y;     /* the frame of the tile that belongs to other groups */
    int stride_x, stride_y; /* the rest */
    bool heavy;             /* it needs most of a thread's registers */
};

/* The tiling for the step's first count stages. False if they need more than one kernel. */
bool vxl_choose_tiling(const struct vxl_step *step, unsigned count, struct vxl_tiling *tiling);

/* Such a stage reads its inputs from memory, pixel by pixel. */
bool vxl_reads_directly(const struct vxl_stage *stage);

/* How a window that reads directly keeps its first input in shared memory: see kernel/staging.h. */
struct vxl_staging {
    int pitch, cell_bytes;
    size_t bytes; /* 0 if the stage does not, or there is no room */
};

struct vxl_staging vxl_staging_of(const struct vxl_step *step, const struct vxl_stage *stage,
                                  const struct vxl_tiling *tiling);

/* A separable window that reads directly. A kernel of its own first reduces its columns into the
 * step's scratch, so that it is the step's first stage. */
bool vxl_stores_columns(const struct vxl_stage *stage);

#endif

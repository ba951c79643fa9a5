/* The composer: a fused group as one kernel. targets/gpu/kernel/tile.h describes that kernel. */
#ifndef VXL_GPU_COMPOSE_H
#define VXL_GPU_COMPOSE_H

#include "runtime/stage.h"

enum {
    VXL_THREADS_X = 32,
    VXL_PATCH_X = 4
};

struct vxl_tiling {
    int threads_y, patch_y;
    int halo_x, halo_y;     /* the frame of the tile that belongs to other groups */
    int stride_x, stride_y; /* the rest */
};

/* The tiling for the step's first count stages. False if they need more than one kernel. */
bool vxl_choose_tiling(const struct vxl_step *step, unsigned count, struct vxl_tiling *tiling);

/* Writes the source of the kernel "fused". Nothing that a user typed goes into it. */
void vxl_compose(FILE *out, const struct vxl_step *step, const struct vxl_tiling *tiling);

/* That kernel's arguments, for this run. A reduction counts its items in the step's scratch, in the
 * word with its stage's index. */
struct vxl_fused_args {
    struct vxl_kernel_arg list[VXL_MAX_KERNEL_ARGS];
    union {
        int64_t wide;
        int32_t word;
    } values[VXL_MAX_KERNEL_ARGS];
    unsigned count;
};

void vxl_bind_fused(const struct vxl_step *step, struct vxl_fused_args *args);

#endif

/* What the opencl and cuda targets share; runtime/target.h has the contract. */
#ifndef VXL_GPU_GPU_H
#define VXL_GPU_GPU_H

#include "runtime/stage.h"

bool vxl_gpu_fits(const struct vxl_step *step, unsigned count);
vx_status vxl_gpu_prepare(struct vxl_step *step);
vx_status vxl_gpu_run(struct vxl_step *step);
void vxl_gpu_discard(struct vxl_step *step);

#endif

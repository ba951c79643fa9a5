/* The cpu target; runtime/target.h has the contract. */
#ifndef VXL_CPU_CPU_H
#define VXL_CPU_CPU_H

#include "runtime/stage.h"

bool vxl_cpu_fits(const struct vxl_step *step, unsigned count);
vx_status vxl_cpu_prepare(struct vxl_step *step);
vx_status vxl_cpu_run(struct vxl_step *step);
void vxl_cpu_discard(struct vxl_step *step);

#endif

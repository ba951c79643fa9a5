/* What the stages that own their loops share: dividing work, and launching kernels. */
#ifndef VXL_NODES_ALGORITHM_H
#define VXL_NODES_ALGORITHM_H

#include <string.h>

#include "runtime/stage.h"

/* The step's threads, or fewer if the work is worth only that many; at least one. */
static inline unsigned vxl_threads_for(const struct vxl_step *step, size_t worth)
{
    return (unsigned)VXL_MAX(1, VXL_MIN(step->threads, worth));
}

/* Where a task's share of the items starts. No product overflows. */
static inline int64_t vxl_share_start(int64_t count, unsigned tasks, unsigned task)
{
    return count / tasks * task + count % tasks * task / tasks;
}

/* Fills the rest of the bytes with copies of the first period. */
static inline void vxl_repeat_bytes(uint8_t *bytes, size_t period, size_t total)
{
    for (size_t done = period; done < total; done *= 2)
        memcpy(bytes + done, bytes, VXL_MIN(done, total - done));
}

/* The size of a work group, as far as the device allows. */
static inline unsigned vxl_group_threads(const struct vxl_step *step, unsigned wanted)
{
    return VXL_MIN(step->queue->device->max_threads, wanted);
}

/* A view's kernel arguments without its pitch: GLOBAL uint8_t *memory, int64_t offset. */
#define VXL_ARG_START(view) {(view).memory, 0}, VXL_ARG_VALUE((view).offset)

#endif

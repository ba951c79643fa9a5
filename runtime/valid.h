/* The rule that gives a stage's outputs their valid region, along one axis: 0 is x, and 1 is y. */
#ifndef VXL_RUNTIME_VALID_H
#define VXL_RUNTIME_VALID_H

#include "runtime/stage.h"

struct vxl_range {
    int64_t start, end;
};

/* The places in an input that a valid output may read. A defined border makes up for pixels beyond
 * the image, but not for invalid ones inside it, so the range may reach far past either edge. An
 * op that ignores its node's border has a defined one of its own. */
struct vxl_range vxl_readable_range(const struct vxl_stage *stage, int port, int axis);

/* The input's pixels whose window, which reaches that far to either side, is all readable. */
struct vxl_range vxl_window_range(const struct vxl_stage *stage, int port, int axis, int before,
                                  int after);

/* As far as it lies in the image. An empty one is all zeros. */
vx_rectangle_t vxl_region_in(vx_image image, struct vxl_range x, struct vxl_range y);

static inline uint32_t vxl_image_side(vx_image image, int axis)
{
    return axis ? image->height : image->width;
}

static inline vx_rectangle_t vxl_zero_if_empty(vx_rectangle_t region)
{
    return region.start_x < region.end_x && region.start_y < region.end_y ? region
                                                                          : (vx_rectangle_t){};
}

#endif

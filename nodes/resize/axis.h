/* Which input pixels each output pixel reads along one axis, and with what weights. */
#ifndef VXL_RESIZE_AXIS_H
#define VXL_RESIZE_AXIS_H

#include "runtime/stage.h"

enum vxl_filter {
    VXL_NEAREST,
    VXL_AREA,
    VXL_LINEAR,
    VXL_CUBIC,
    VXL_LANCZOS,
    VXL_WIDENED = 8, /* a flag on the last three: a shrink stretches the filter */
    VXL_FIXED = 16,  /* a flag: the weights are those of nodes/resize/fixed.shared.h */
};

struct vxl_axis {
    int in, out; /* sizes */
    int filter;
};

/* Both ends are included, and may be in the border. */
struct vxl_reach {
    int first, last;
};

struct vxl_reach vxl_axis_reach(struct vxl_axis axis, int pixel);

/* The longest reach. */
int vxl_axis_taps(struct vxl_axis axis);

/* The table of nodes/resize/resize.shared.h. NULL after a failure. */
vx_reference vxl_add_axis_table(struct vxl_plan *plan, struct vxl_axis axis, int channels);

#endif

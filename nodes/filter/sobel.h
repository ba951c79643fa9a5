#ifndef VXL_NODES_SOBEL_H
#define VXL_NODES_SOBEL_H

#include "nodes/node.h"

static inline vx_df_image vxl_sobel_format(int size)
{
    return size == 7 ? S32 : S16;
}

struct vxl_stage vxl_sobel_stage(vx_reference input, int size, vx_reference grad_x,
                                 vx_reference grad_y);

#endif

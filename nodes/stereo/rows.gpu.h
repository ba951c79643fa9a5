/* For the kernels that rows.c launches. */
#ifndef VXL_STEREO_ROWS_GPU_H
#define VXL_STEREO_ROWS_GPU_H

#include "targets/lanes_scalar.h"

#define OWN_ROW(name) VIEW_ROW(name, group_x())

INLINE int own_column(void)
{
    return group_y() * THREADS + thread_x();
}

#endif

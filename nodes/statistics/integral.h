/* An integral image is made in bands. Each starts with the sum of each column above it, adds each
 * of its rows to those, and writes their running total. */
#ifndef VXL_NODES_STATISTICS_INTEGRAL_H
#define VXL_NODES_STATISTICS_INTEGRAL_H

#include "nodes/statistics/area.h"

enum {
    INTEGRAL_STRIP = 64 /* columns; a whole number of vectors */
};

struct vxl_integral {
    struct vxl_area area;
    struct vxl_view output; /* at the area's first pixel */
    uint32_t *columns;      /* a row of `pitch` for each band */
    int64_t pitch;
    unsigned bands;
};

/* A task of the first sums its share of the columns for all the bands, and of the second makes a
 * band. There are as many of each as bands. */
VXL_WIDE_VARIANTS(vxl_task_f, sum_above_bands);
VXL_WIDE_VARIANTS(vxl_task_f, integrate_band);

#endif

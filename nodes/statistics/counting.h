/* What the nodes that count pixels share. */
#ifndef VXL_NODES_STATISTICS_COUNTING_H
#define VXL_NODES_STATISTICS_COUNTING_H

#include "runtime/stage.h"

/* Adds a reduction over a U8 or U16 image, and returns its totals, with a bin for each value. */
vx_reference vxl_add_value_counts(struct vxl_plan *plan, vx_node node, vx_reference image);

#endif

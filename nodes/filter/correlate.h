/* The stage that convolve and filter2d share. Both have the parameters below. */
#ifndef VXL_FILTER_CORRELATE_H
#define VXL_FILTER_CORRELATE_H

#include "nodes/filter/correlate.shared.h"
#include "nodes/node.h"

enum {
    INPUT,
    KERNEL,
    OUTPUT
};

void vxl_add_correlation(struct vxl_plan *plan, vx_node node, size_t columns, size_t rows,
                         void (*load)(struct vxl_stage *stage));

/* For `load`, with the weights row by row. Whole ones need a U8 input, and sums within 32 bits. */
void vxl_set_float_weights(struct vxl_stage *stage, const float *weights);
void vxl_set_whole_weights(struct vxl_stage *stage, const int16_t *weights, int bias, int shift);

#endif

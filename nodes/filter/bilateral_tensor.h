/* The algorithm of the standard's bilateral filter. */
#ifndef VXL_FILTER_BILATERAL_TENSOR_H
#define VXL_FILTER_BILATERAL_TENSOR_H

#include "runtime/stage.h"

enum {
    MAX_DIAMETER = 9,
    MAX_CHANNELS = 3,
};

/* Its stage has the constants and arguments in bilateral.shared.h. */
extern const struct vxl_algorithm vxl_tensor_bilateral;

#endif

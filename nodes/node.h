/* What a node's descriptor file includes. */
#ifndef VXL_NODES_NODE_H
#define VXL_NODES_NODE_H

#include <float.h>

#include <VX/vxu.h>

#include "nodes/stages.h"

/* For tables of signatures. */
enum {
    U1 = VX_DF_IMAGE_U1,
    U8 = VX_DF_IMAGE_U8,
    U16 = VX_DF_IMAGE_U16,
    S16 = VX_DF_IMAGE_S16,
    U32 = VX_DF_IMAGE_U32,
    S32 = VX_DF_IMAGE_S32,
    F32 = VXL_DF_IMAGE_F32,
    RGB = VX_DF_IMAGE_RGB,
    RGBX = VX_DF_IMAGE_RGBX,
    U16X3 = VXL_DF_IMAGE_U16X3,
    U16X4 = VXL_DF_IMAGE_U16X4,
    F32X3 = VXL_DF_IMAGE_F32X3,
    F32X4 = VXL_DF_IMAGE_F32X4,
};

/* The rest of a row for the odd side of a square window. */
#define VXL_WINDOW_SIZE(key, text, smallest, largest)                                              \
    VXL_SCALAR_IN(VX_TYPE_INT32, key, text, 3), .min = (smallest), .max = (largest),               \
        .odd = vx_true_e, .shapes_plan = vx_true_e

/* A row for the count that goes with an output array. */
#define VXL_FOUND_COUNT(key)                                                                       \
    VXL_PARAM(VX_OUTPUT, VX_TYPE_SCALAR, key, "How many were found, even if the array is full."),  \
        .item_type = VX_TYPE_SIZE, .optional = vx_true_e

#endif

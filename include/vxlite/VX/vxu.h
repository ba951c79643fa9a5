/* The vision functions in immediate mode. Arguments are as for the nodes in vx_nodes.h. */
#ifndef OPENVX_UTILITY_H
#define OPENVX_UTILITY_H

#include "vx.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Per pixel ---- */

/* shift is a plain value here, in 0..7. */
VX_API_ENTRY vx_status VX_API_CALL vxuConvertDepth(vx_context context, vx_image input,
                                                   vx_image output, vx_enum policy, vx_int32 shift);
VX_API_ENTRY vx_status VX_API_CALL vxuMagnitude(vx_context context, vx_image grad_x,
                                                vx_image grad_y, vx_image output);
VX_API_ENTRY vx_status VX_API_CALL vxuThreshold(vx_context context, vx_image input,
                                                vx_threshold threshold, vx_image output);

/* ---- Neighbourhoods ---- */

VX_API_ENTRY vx_status VX_API_CALL vxuGaussian3x3(vx_context context, vx_image input,
                                                  vx_image output);
VX_API_ENTRY vx_status VX_API_CALL vxuSobel3x3(vx_context context, vx_image input,
                                               vx_image output_x, vx_image output_y);
VX_API_ENTRY vx_status VX_API_CALL vxuNonMaxSuppression(vx_context context, vx_image input,
                                                        vx_image mask, vx_int32 win_size,
                                                        vx_image output);

/* ---- Warps ---- */

VX_API_ENTRY vx_status VX_API_CALL vxuWarpAffine(vx_context context, vx_image input,
                                                 vx_matrix matrix, vx_enum interpolation,
                                                 vx_image output);
VX_API_ENTRY vx_status VX_API_CALL vxuWarpPerspective(vx_context context, vx_image input,
                                                      vx_matrix matrix, vx_enum interpolation,
                                                      vx_image output);

/* ---- Features ---- */

VX_API_ENTRY vx_status VX_API_CALL vxuHarrisCorners(vx_context context, vx_image input,
                                                    vx_scalar strength_thresh,
                                                    vx_scalar min_distance, vx_scalar sensitivity,
                                                    vx_int32 gradient_size, vx_int32 block_size,
                                                    vx_array corners, vx_scalar num_corners);

#ifdef __cplusplus
}
#endif

#endif

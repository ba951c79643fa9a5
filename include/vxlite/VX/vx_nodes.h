/* The vision functions as graph nodes. The caller releases each returned node. */
#ifndef OPENVX_NODES_H
#define OPENVX_NODES_H

#include "vx_types.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Per pixel ---- */

/* policy is a vx_convert_policy_e; shift is a VX_TYPE_INT32 in 0..7. */
VX_API_ENTRY vx_node VX_API_CALL vxConvertDepthNode(vx_graph graph, vx_image input, vx_image output,
                                                    vx_enum policy, vx_scalar shift);
/* All three images are S16. */
VX_API_ENTRY vx_node VX_API_CALL vxMagnitudeNode(vx_graph graph, vx_image grad_x, vx_image grad_y,
                                                 vx_image output);
VX_API_ENTRY vx_node VX_API_CALL vxThresholdNode(vx_graph graph, vx_image input,
                                                 vx_threshold threshold, vx_image output);

/* ---- Neighbourhoods ---- */

VX_API_ENTRY vx_node VX_API_CALL vxGaussian3x3Node(vx_graph graph, vx_image input, vx_image output);
/* U8 in, S16 out. A NULL output is not computed. */
VX_API_ENTRY vx_node VX_API_CALL vxSobel3x3Node(vx_graph graph, vx_image input, vx_image output_x,
                                                vx_image output_y);
/* win_size is odd. Pixels where mask is non-zero take no part; mask may be NULL. */
VX_API_ENTRY vx_node VX_API_CALL vxNonMaxSuppressionNode(vx_graph graph, vx_image input,
                                                         vx_image mask, vx_int32 win_size,
                                                         vx_image output);

/* ---- Warps: the VX_TYPE_FLOAT32 matrix maps output coordinates to input coordinates ---- */

/* matrix has 2 columns and 3 rows. */
VX_API_ENTRY vx_node VX_API_CALL vxWarpAffineNode(vx_graph graph, vx_image input, vx_matrix matrix,
                                                  vx_enum interpolation, vx_image output);
/* matrix is 3 by 3. */
VX_API_ENTRY vx_node VX_API_CALL vxWarpPerspectiveNode(vx_graph graph, vx_image input,
                                                       vx_matrix matrix, vx_enum interpolation,
                                                       vx_image output);

/* ---- Features ---- */

/* Input scalars are VX_TYPE_FLOAT32, sizes 3, 5 or 7; num_corners is a VX_TYPE_SIZE or NULL. */
VX_API_ENTRY vx_node VX_API_CALL vxHarrisCornersNode(vx_graph graph, vx_image input,
                                                     vx_scalar strength_thresh,
                                                     vx_scalar min_distance, vx_scalar sensitivity,
                                                     vx_int32 gradient_size, vx_int32 block_size,
                                                     vx_array corners, vx_scalar num_corners);

#ifdef __cplusplus
}
#endif

#endif

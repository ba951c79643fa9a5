/* What the nodes that sample an image at any coordinates have in common. */
#ifndef VXL_WARP_SAMPLING_H
#define VXL_WARP_SAMPLING_H

#include "nodes/node.h"

extern const vxl_choice_t vxl_samplings[];

#define VXL_INTERPOLATION_PARAM(offered)                                                           \
    VXL_SCALAR_IN(VX_TYPE_ENUM, "interpolation", "How the input is read between its pixels.",      \
                  VX_INTERPOLATION_BILINEAR),                                                      \
        .choices = (offered), .shapes_plan = vx_true_e
#define VXL_SAMPLING_PARAM VXL_INTERPOLATION_PARAM(vxl_samplings)

#define VXL_SAMPLING_DETAILS                                                                       \
    "Pixel centres are at whole coordinates. A coordinate is clamped to ±2³⁰, and NaN counts as "  \
    "−2³⁰.\n\n"                                                                                    \
    "Nearest takes the pixel whose centre is closest, and ties go up. For 8-bit samples, "         \
    "bilinear rounds each coordinate to a multiple of 1/2048 (ties to even), blends the four "     \
    "pixels around it exactly, and rounds halves up. Deeper samples blend in floats, along x and " \
    "then y, and a pixel with no weight is left out. A `u1` pixel is set where the blend is at "   \
    "least a half.\n\n"                                                                            \
    "The border begins at the edge of the input's valid region, and bilinear blends it in. An "    \
    "undefined border is 0, and so is a replicate or mirror border around an empty region. The "   \
    "whole output is valid."

/* Sets the args that hold the input's valid region. */
void vxl_load_sampled_region(struct vxl_stage *stage);

/* A U1 input is read as 0 and 255, and the output is set where the blend is at least half way. The
 * first gives the image for the blend, and the second follows the stage that writes it. For any
 * other format, that image is the output itself. */
vx_reference vxl_add_blend(struct vxl_plan *plan, vx_reference output);
void vxl_finish_blend(struct vxl_plan *plan, vx_node node, vx_reference blend, vx_reference output);

/* A stage that reads its first input where the second, a remap, says. */
struct vxl_stage vxl_remap_stage(vx_reference input, vx_reference table, vx_enum interpolation,
                                 vx_reference output);

#endif

/* The stages of Harris corners, each of which is also a node of its own. */
#ifndef VXL_NODES_CORNERS_STAGES_H
#define VXL_NODES_CORNERS_STAGES_H

#include "nodes/node.h"

/* Rows and sentences that those nodes share with harris_corners. */
#define HARRIS_THRESHOLD                                                                           \
    VXL_SCALAR_IN(VX_TYPE_FLOAT32, "threshold", "A score that is not above this is 0.", 0.0001),   \
        .min = -FLT_MAX, .max = FLT_MAX
#define HARRIS_SENSITIVITY                                                                         \
    VXL_SCALAR_IN(VX_TYPE_FLOAT32, "sensitivity", "k in the score; usually 0.04 to 0.15.", 0.04),  \
        .min = -FLT_MAX, .max = FLT_MAX
#define HARRIS_GRADIENT_SIZE VXL_WINDOW_SIZE("gradient_size", "The size of the Sobel filter.", 3, 7)
#define HARRIS_BLOCK_SIZE                                                                          \
    VXL_WINDOW_SIZE("block_size", "The side of the block that is summed.", 3, 7)
#define LIST_MIN_DISTANCE                                                                          \
    VXL_SCALAR_IN(VX_TYPE_FLOAT32, "min_distance", "No two corners are closer than this.", 5),     \
        .max = FLT_MAX
#define LIST_CORNERS                                                                               \
    VXL_PARAM(VX_OUTPUT, VX_TYPE_ARRAY, "corners", "The corners, strongest first."),               \
        .item_type = VX_TYPE_KEYPOINT
#define LIST_COUNT                                                                                 \
    VXL_PARAM(VX_OUTPUT, VX_TYPE_SCALAR, "num_corners",                                            \
              "How many were found, even if the array is full."),                                  \
        .item_type = VX_TYPE_SIZE, .optional = vx_true_e

/* threshold and sensitivity are indices of the node's parameters, as is min_distance below. */
struct vxl_stage vxl_score_stage(vx_reference grad_x, vx_reference grad_y, int gradient_size,
                                 int block_size, unsigned threshold, unsigned sensitivity,
                                 vx_reference score);

struct vxl_stage vxl_suppression_stage(vx_reference input, vx_df_image format, vx_reference mask,
                                       int size, vx_reference output);

/* Adds the two stages that list an image with at most that many non-zero pixels. */
void vxl_add_list_stages(struct vxl_plan *plan, vx_node node, vx_reference image, size_t capacity,
                         unsigned min_distance, vx_reference corners, vx_reference count);

/* A check for a node whose capacity hook bounds its candidates. */
vx_status vxl_check_candidates(vx_node node);

extern const struct vxl_algorithm vxl_select_corners;

#endif

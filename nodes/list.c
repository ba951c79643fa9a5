/* Every kind of node, by name. */
#include "runtime/op.h"

#define EVERY_OP(OP)                                                                               \
    OP(abs_diff)                                                                                   \
    OP(add)                                                                                        \
    OP(and)                                                                                        \
    OP(bilateral)                                                                                  \
    OP(bilateral_filter)                                                                           \
    OP(box3x3)                                                                                     \
    OP(canny_edge_detector)                                                                        \
    OP(channel_combine)                                                                            \
    OP(channel_extract)                                                                            \
    OP(color_convert)                                                                              \
    OP(color_disparity)                                                                            \
    OP(connected_components)                                                                       \
    OP(convert)                                                                                    \
    OP(convert_depth)                                                                              \
    OP(convolve)                                                                                   \
    OP(copy)                                                                                       \
    OP(corner_list)                                                                                \
    OP(dilate)                                                                                     \
    OP(dilate3x3)                                                                                  \
    OP(disparity_to_depth)                                                                         \
    OP(draw_corners)                                                                               \
    OP(equalize_histogram)                                                                         \
    OP(erode)                                                                                      \
    OP(erode3x3)                                                                                   \
    OP(fast_corners)                                                                               \
    OP(fill_disparity)                                                                             \
    OP(filter2d)                                                                                   \
    OP(gaussian)                                                                                   \
    OP(gaussian3x3)                                                                                \
    OP(gaussian_pyramid)                                                                           \
    OP(gray)                                                                                       \
    OP(half_scale_gaussian)                                                                        \
    OP(harris_corners)                                                                             \
    OP(harris_score)                                                                               \
    OP(histogram)                                                                                  \
    OP(hog_cells)                                                                                  \
    OP(hog_features)                                                                               \
    OP(hough_lines_p)                                                                              \
    OP(integral_image)                                                                             \
    OP(laplacian_pyramid)                                                                          \
    OP(laplacian_reconstruct)                                                                      \
    OP(lbp)                                                                                        \
    OP(magnitude)                                                                                  \
    OP(match_template)                                                                             \
    OP(max)                                                                                        \
    OP(mean_std_dev)                                                                               \
    OP(median)                                                                                     \
    OP(median3x3)                                                                                  \
    OP(median_disparity)                                                                           \
    OP(min)                                                                                        \
    OP(min_max_loc)                                                                                \
    OP(multiply)                                                                                   \
    OP(non_linear_filter)                                                                          \
    OP(non_max_suppression)                                                                        \
    OP(not)                                                                                        \
    OP(optical_flow_pyr_lk)                                                                        \
    OP(or)                                                                                         \
    OP(phase)                                                                                      \
    OP(rectify)                                                                                    \
    OP(remap)                                                                                      \
    OP(resize)                                                                                     \
    OP(scalar_operation)                                                                           \
    OP(scale_image)                                                                                \
    OP(select)                                                                                     \
    OP(sobel)                                                                                      \
    OP(sobel3x3)                                                                                   \
    OP(stereo_bp)                                                                                  \
    OP(subtract)                                                                                   \
    OP(table_lookup)                                                                               \
    OP(tensor_add)                                                                                 \
    OP(tensor_convert_depth)                                                                       \
    OP(tensor_matrix_multiply)                                                                     \
    OP(tensor_multiply)                                                                            \
    OP(tensor_subtract)                                                                            \
    OP(tensor_table_lookup)                                                                        \
    OP(tensor_transpose)                                                                           \
    OP(threshold)                                                                                  \
    OP(warp_affine)                                                                                \
    OP(warp_perspective)                                                                           \
    OP(weighted_average)                                                                           \
    OP(xor)

#define DECLARE(name) extern const struct vxl_op vxl_##name##_op;
#define ADDRESS(name) &vxl_##name##_op,

EVERY_OP(DECLARE)

const struct vxl_op *const vxl_op_list[] = {EVERY_OP(ADDRESS) nullptr};

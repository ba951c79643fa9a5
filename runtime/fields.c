/* The fields of the struct types. */
#include "runtime/objects.h"

#define FIELD(owner, name, type) #name, VX_TYPE_##type, offsetof(owner, name)

static const vxl_field_info_t keypoint[] = {
    {FIELD(vx_keypoint_t, x, INT32)},
    {FIELD(vx_keypoint_t, y, INT32)},
    {FIELD(vx_keypoint_t, strength, FLOAT32)},
    {FIELD(vx_keypoint_t, scale, FLOAT32)},
    {FIELD(vx_keypoint_t, orientation, FLOAT32)},
    {FIELD(vx_keypoint_t, tracking_status, INT32)},
    {FIELD(vx_keypoint_t, error, FLOAT32)},
};

static const vxl_field_info_t rectangle[] = {
    {FIELD(vx_rectangle_t, start_x, UINT32)},
    {FIELD(vx_rectangle_t, start_y, UINT32)},
    {FIELD(vx_rectangle_t, end_x, UINT32)},
    {FIELD(vx_rectangle_t, end_y, UINT32)},
};

static const vxl_field_info_t coordinates2d[] = {
    {FIELD(vx_coordinates2d_t, x, UINT32)},
    {FIELD(vx_coordinates2d_t, y, UINT32)},
};

static const vxl_field_info_t coordinates3d[] = {
    {FIELD(vx_coordinates3d_t, x, UINT32)},
    {FIELD(vx_coordinates3d_t, y, UINT32)},
    {FIELD(vx_coordinates3d_t, z, UINT32)},
};

static const vxl_field_info_t coordinates2df[] = {
    {FIELD(vx_coordinates2df_t, x, FLOAT32)},
    {FIELD(vx_coordinates2df_t, y, FLOAT32)},
};

static const vxl_field_info_t line[] = {
    {FIELD(vx_line2d_t, start_x, FLOAT32)},
    {FIELD(vx_line2d_t, start_y, FLOAT32)},
    {FIELD(vx_line2d_t, end_x, FLOAT32)},
    {FIELD(vx_line2d_t, end_y, FLOAT32)},
};

static const vxl_field_info_t hog[] = {
    {FIELD(vx_hog_t, cell_width, INT32)},    {FIELD(vx_hog_t, cell_height, INT32)},
    {FIELD(vx_hog_t, block_width, INT32)},   {FIELD(vx_hog_t, block_height, INT32)},
    {FIELD(vx_hog_t, block_stride, INT32)},  {FIELD(vx_hog_t, num_bins, INT32)},
    {FIELD(vx_hog_t, window_width, INT32)},  {FIELD(vx_hog_t, window_height, INT32)},
    {FIELD(vx_hog_t, window_stride, INT32)}, {FIELD(vx_hog_t, threshold, FLOAT32)},
};

static const vxl_field_info_t hough[] = {
    {FIELD(vx_hough_lines_p_t, rho, FLOAT32)},
    {FIELD(vx_hough_lines_p_t, theta, FLOAT32)},
    {FIELD(vx_hough_lines_p_t, threshold, INT32)},
    {FIELD(vx_hough_lines_p_t, line_length, INT32)},
    {FIELD(vx_hough_lines_p_t, line_gap, INT32)},
    {FIELD(vx_hough_lines_p_t, theta_max, FLOAT32)},
    {FIELD(vx_hough_lines_p_t, theta_min, FLOAT32)},
};

static const vxl_field_info_t matrix_multiply[] = {
    {FIELD(vx_tensor_matrix_multiply_params_t, transpose_input1, BOOL)},
    {FIELD(vx_tensor_matrix_multiply_params_t, transpose_input2, BOOL)},
    {FIELD(vx_tensor_matrix_multiply_params_t, transpose_input3, BOOL)},
};

static const vxl_field_info_t blob[] = {
    {FIELD(vxl_blob_t, label, UINT32)},       {FIELD(vxl_blob_t, area, UINT32)},
    {FIELD(vxl_blob_t, x, UINT32)},           {FIELD(vxl_blob_t, y, UINT32)},
    {FIELD(vxl_blob_t, width, UINT32)},       {FIELD(vxl_blob_t, height, UINT32)},
    {FIELD(vxl_blob_t, centroid_x, FLOAT32)}, {FIELD(vxl_blob_t, centroid_y, FLOAT32)},
    {FIELD(vxl_blob_t, mean, FLOAT32)},
};

static const struct {
    vx_enum type;
    vx_uint32 count;
    const vxl_field_info_t *fields;
} structs[] = {
    {VX_TYPE_KEYPOINT, VXL_COUNT(keypoint), keypoint},
    {VX_TYPE_RECTANGLE, VXL_COUNT(rectangle), rectangle},
    {VX_TYPE_COORDINATES2D, VXL_COUNT(coordinates2d), coordinates2d},
    {VX_TYPE_COORDINATES3D, VXL_COUNT(coordinates3d), coordinates3d},
    {VX_TYPE_COORDINATES2DF, VXL_COUNT(coordinates2df), coordinates2df},
    {VX_TYPE_LINE_2D, VXL_COUNT(line), line},
    {VX_TYPE_HOG_PARAMS, VXL_COUNT(hog), hog},
    {VX_TYPE_HOUGH_LINES_PARAMS, VXL_COUNT(hough), hough},
    {VX_TYPE_TENSOR_MATRIX_MULTIPLY_PARAMS, VXL_COUNT(matrix_multiply), matrix_multiply},
    {VXL_TYPE_BLOB, VXL_COUNT(blob), blob},
};

const vxl_field_info_t *vxlGetStructField(vx_enum type, vx_uint32 index)
{
    for (size_t i = 0; i < VXL_COUNT(structs); i++)
        if (structs[i].type == type && index < structs[i].count)
            return &structs[i].fields[index];
    return nullptr;
}

/* For the nodes that list, number or count an image's pixels. */
#ifndef VXL_NODES_REGIONS_PIXELS_H
#define VXL_NODES_REGIONS_PIXELS_H

#include "nodes/node.h"

/* A descriptor's capacity: all the pixels, or every other one. */
size_t vxl_pixel_count(size_t width, size_t height);
size_t vxl_half_pixel_count(size_t width, size_t height);

/* A descriptor's check: the first parameter has fewer than 2^31 pixels, or than 2^32. */
vx_status vxl_check_pixel_count(vx_node node);
vx_status vxl_check_countable(vx_node node);

/* Sets the first four arguments to the image's valid region: x0, y0, x1, y1. */
void vxl_load_region(struct vxl_stage *stage, vx_image image);

#endif

#include "nodes/regions/pixels.h"

size_t vxl_pixel_count(size_t width, size_t height)
{
    return width * height;
}

size_t vxl_half_pixel_count(size_t width, size_t height)
{
    return (width * height + 1) / 2;
}

static vx_status check_pixels(vx_node node, uint32_t most)
{
    vx_image input = vxl_node_image(node, 0);
    size_t pixels = vxl_pixel_count(input->width, input->height);
    if (pixels <= most)
        return VX_SUCCESS;
    return vxl_refuse(node, 0, VX_ERROR_INVALID_DIMENSION,
                      "expected an image of at most %u pixels, given %ux%u, which has %zu", most,
                      input->width, input->height, pixels);
}

vx_status vxl_check_pixel_count(vx_node node)
{
    return check_pixels(node, INT32_MAX);
}

vx_status vxl_check_countable(vx_node node)
{
    return check_pixels(node, UINT32_MAX);
}

void vxl_load_region(struct vxl_stage *stage, vx_image image)
{
    stage->args[0].i = (int32_t)image->valid.start_x;
    stage->args[1].i = (int32_t)image->valid.start_y;
    stage->args[2].i = (int32_t)image->valid.end_x;
    stage->args[3].i = (int32_t)image->valid.end_y;
}

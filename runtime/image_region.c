/* Rectangles of images, and valid regions as the application sees them. */
#include "runtime/access.h"
#include "runtime/objects.h"

static vx_status check_bounds(const char *function, vx_reference object, uint32_t width,
                              uint32_t height, const vx_rectangle_t *rect, uint32_t least_size)
{
    if ((uint64_t)rect->start_x + least_size <= rect->end_x && rect->end_x <= width &&
        (uint64_t)rect->start_y + least_size <= rect->end_y && rect->end_y <= height)
        return VX_SUCCESS;
    return vxl_fail(object, VX_ERROR_INVALID_PARAMETERS,
                    "%s: expected a %srectangle inside the %ux%u %s, given (%u, %u) to (%u, %u)",
                    function, least_size ? "non-empty " : "", width, height,
                    vxl_type_name(object->type), rect->start_x, rect->start_y, rect->end_x,
                    rect->end_y);
}

vx_status vxl_check_rectangle(const char *function, vx_reference object, uint32_t width,
                              uint32_t height, const vx_rectangle_t *rect)
{
    return rect ? check_bounds(function, object, width, height, rect, 1)
                : vxl_refuse_null(function, object, "rect");
}

vx_rectangle_t vxl_plane_rectangle(vx_image image, unsigned plane, vx_rectangle_t rect)
{
    if (plane == 0)
        return rect;
    const vxl_format_info_t *info = vxlFindFormat(image->format);
    uint32_t across = info->chroma_width, down = info->chroma_height;
    return (vx_rectangle_t){rect.start_x / across, rect.start_y / down,
                            (rect.end_x + across - 1) / across, (rect.end_y + down - 1) / down};
}

vx_rectangle_t vxl_valid_region(vx_image image)
{
    vx_rectangle_t valid = vxl_plane(image, 0)->valid;
    for (unsigned plane = 1; plane < image->base.part_count; plane++) {
        const vxl_format_info_t *info = vxlFindFormat(image->format);
        const vx_rectangle_t chroma = vxl_plane(image, plane)->valid;
        valid.start_x = VXL_MAX(valid.start_x, chroma.start_x * info->chroma_width);
        valid.start_y = VXL_MAX(valid.start_y, chroma.start_y * info->chroma_height);
        valid.end_x = VXL_MIN(valid.end_x, chroma.end_x * info->chroma_width);
        valid.end_y = VXL_MIN(valid.end_y, chroma.end_y * info->chroma_height);
    }
    return valid.start_x <= valid.end_x && valid.start_y <= valid.end_y ? valid
                                                                        : (vx_rectangle_t){};
}

void vxl_set_valid_region(vx_image image, vx_rectangle_t rect)
{
    image->valid = rect;
    for (unsigned plane = 0; plane < image->base.part_count; plane++)
        vxl_plane(image, plane)->valid = vxl_plane_rectangle(image, plane, rect);
}

vx_status vxGetValidRegionImage(vx_image image, vx_rectangle_t *rect)
{
    if (!vxl_expect(__func__, image, VX_TYPE_IMAGE))
        return VX_ERROR_INVALID_REFERENCE;
    if (!rect)
        return vxl_refuse_null(__func__, image, "rect");
    *rect = vxl_valid_region(image);
    return VX_SUCCESS;
}

vx_status vxSetImageValidRectangle(vx_image image, const vx_rectangle_t *rect)
{
    if (!vxl_expect(__func__, image, VX_TYPE_IMAGE))
        return VX_ERROR_INVALID_REFERENCE;
    vx_rectangle_t valid = rect ? *rect : (vx_rectangle_t){0, 0, image->width, image->height};
    vx_status status = check_bounds(__func__, &image->base, image->width, image->height, &valid, 0);
    if (status == VX_SUCCESS)
        vxl_set_valid_region(image, valid);
    return status;
}

/* The application's access to pixels. */
#include <stdlib.h>
#include <string.h>

#include "runtime/access.h"
#include "runtime/objects.h"

static vx_status check_has_memory(const char *function, vx_image image)
{
    if (!vxl_is_swapped_out(image))
        return VX_SUCCESS;
    return vxl_fail(image, VX_ERROR_NO_MEMORY,
                    "%s: expected an image with memory, given one whose handle was swapped out",
                    function);
}

static vx_status check_patch(const char *function, vx_image image, const vx_rectangle_t *rect,
                             vx_uint32 plane)
{
    if (plane != 0)
        return vxl_fail(image, VX_ERROR_INVALID_PARAMETERS,
                        "%s: expected plane 0, the only one of %s images, given %u", function,
                        vxl_format_name(image->format), plane);
    vx_status status = vxl_check_rectangle(function, image, rect);
    return status == VX_SUCCESS ? check_has_memory(function, image) : status;
}

static struct vxl_view patch_view(vx_image image, const vx_rectangle_t *rect)
{
    struct vxl_view view = vxl_image_view(image, VXL_HOST);
    view.offset +=
        rect->start_y * view.pitch + (ptrdiff_t)(rect->start_x * vxl_pixel_bytes(image->format));
    return view;
}

/* Writing all of a root's pixels saves fetching the old ones from a device. */
static enum vxl_intent write_intent(vx_image image, uint32_t width, uint32_t height)
{
    return width == image->root->width && height == image->root->height ? VXL_OVERWRITE
                                                                        : VXL_UPDATE;
}

static vx_status check_layout(const char *function, vx_image image, uint32_t width, uint32_t height,
                              const vx_imagepatch_addressing_t *addr)
{
    long long pixel_bytes = (long long)vxl_pixel_bytes(image->format);
    if (llabs(addr->stride_x) < pixel_bytes)
        return vxl_fail(image, VX_ERROR_INVALID_PARAMETERS,
                        "%s: expected a stride_x of at least a pixel's %lld bytes, given %d",
                        function, pixel_bytes, addr->stride_x);
    long long row_bytes = (width - 1) * llabs(addr->stride_x) + pixel_bytes;
    if (height > 1 && llabs(addr->stride_y) < row_bytes)
        return vxl_fail(image, VX_ERROR_INVALID_PARAMETERS,
                        "%s: expected a stride_y of at least a row's %lld bytes, given %d",
                        function, row_bytes, addr->stride_y);
    /* Programs that fill in only the strides leave these 0. */
    if ((addr->dim_x && addr->dim_x < width) || (addr->dim_y && addr->dim_y < height))
        return vxl_fail(image, VX_ERROR_INVALID_PARAMETERS,
                        "%s: expected memory for the %ux%u patch, given a layout of %ux%u",
                        function, width, height, addr->dim_x, addr->dim_y);
    return VX_SUCCESS;
}

vx_status vxCopyImagePatch(vx_image image, const vx_rectangle_t *rect, vx_uint32 plane,
                           const vx_imagepatch_addressing_t *addr, void *ptr, vx_enum usage,
                           vx_enum memory_type)
{
    vx_status status =
        vxl_check_access(__func__, image, VX_TYPE_IMAGE, VXL_COPY, usage, memory_type);
    if (status == VX_SUCCESS)
        status = check_patch(__func__, image, rect, plane);
    if (status != VX_SUCCESS)
        return status;
    if (!addr || !ptr)
        return vxl_refuse_null(__func__, image, addr ? "ptr" : "addr");
    uint32_t width = rect->end_x - rect->start_x;
    uint32_t height = rect->end_y - rect->start_y;
    status = check_layout(__func__, image, width, height, addr);
    if (status != VX_SUCCESS)
        return status;

    enum vxl_intent intent = usage == VX_READ_ONLY ? VXL_READ : write_intent(image, width, height);
    status = vxl_buffer_begin_host(&image->root->buffer, intent);
    if (status == VX_SUCCESS) {
        struct vxl_view ours = patch_view(image, rect);
        struct vxl_view theirs = {.memory = ptr, .pitch = addr->stride_y};
        size_t pixel_bytes = vxl_pixel_bytes(image->format);
        for (uint32_t y = 0; y < height; y++)
            vxl_copy_items(vxl_view_row(ours, y), vxl_view_row(theirs, y), addr->stride_x,
                           pixel_bytes, width, usage);
        status = vxl_buffer_end_host(&image->root->buffer, intent);
    }
    return vxl_report(__func__, image, status);
}

vx_status vxMapImagePatch(vx_image image, const vx_rectangle_t *rect, vx_uint32 plane,
                          vx_map_id *map_id, vx_imagepatch_addressing_t *addr, void **ptr,
                          vx_enum usage, vx_enum memory_type, vx_uint32 flags)
{
    (void)flags; /* Pixels never have gaps between them. */
    vx_status status =
        vxl_check_access(__func__, image, VX_TYPE_IMAGE, VXL_MAP, usage, memory_type);
    if (status == VX_SUCCESS)
        status = check_patch(__func__, image, rect, plane);
    if (status != VX_SUCCESS)
        return status;
    if (!map_id || !addr || !ptr)
        return vxl_refuse_null(__func__, image, !map_id ? "map_id" : !addr ? "addr" : "ptr");
    status = vxl_open_map(__func__, image, &image->root->buffer, usage, map_id);
    if (status != VX_SUCCESS)
        return status;
    struct vxl_view view = patch_view(image, rect);
    size_t pixel_bytes = vxl_pixel_bytes(image->format);
    *ptr = vxl_view_row(view, 0);
    *addr = (vx_imagepatch_addressing_t){
        .dim_x = rect->end_x - rect->start_x,
        .dim_y = rect->end_y - rect->start_y,
        .stride_x = (vx_int32)pixel_bytes,
        .stride_y = (vx_int32)view.pitch,
        .scale_x = VX_SCALE_UNITY,
        .scale_y = VX_SCALE_UNITY,
        .step_x = 1,
        .step_y = 1,
        .stride_x_bits = (vx_uint16)(8 * pixel_bytes),
    };
    return VX_SUCCESS;
}

vx_status vxUnmapImagePatch(vx_image image, vx_map_id map_id)
{
    if (!vxl_expect(__func__, image, VX_TYPE_IMAGE))
        return VX_ERROR_INVALID_REFERENCE;
    return vxl_close_map(__func__, image, map_id);
}

static void fill(vx_image image, const vx_pixel_value_t *value)
{
    struct vxl_view view = vxl_image_view(image, VXL_HOST);
    size_t pixel_bytes = vxl_pixel_bytes(image->format);
    uint8_t *first_row = vxl_view_row(view, 0);
    for (uint32_t x = 0; x < image->width; x++)
        memcpy(first_row + x * pixel_bytes, value, pixel_bytes);
    for (uint32_t y = 1; y < image->height; y++)
        memcpy(vxl_view_row(view, y), first_row, image->width * pixel_bytes);
}

vx_status vxSetImagePixelValues(vx_image image, const vx_pixel_value_t *value)
{
    vx_status status = vxl_check_access(__func__, image, VX_TYPE_IMAGE, VXL_COPY, VX_WRITE_ONLY,
                                        VX_MEMORY_TYPE_HOST);
    /* The standard gives this status for a virtual image too. */
    if (status != VX_SUCCESS)
        return VX_ERROR_INVALID_REFERENCE;
    if (!value)
        return vxl_refuse_null(__func__, image, "value");
    status = check_has_memory(__func__, image);
    if (status != VX_SUCCESS)
        return status;
    enum vxl_intent intent = write_intent(image, image->width, image->height);
    status = vxl_buffer_begin_host(&image->root->buffer, intent);
    if (status == VX_SUCCESS) {
        fill(image, value);
        status = vxl_buffer_end_host(&image->root->buffer, intent);
    }
    return vxl_report(__func__, image, status);
}

void *vxFormatImagePatchAddress2d(void *ptr, vx_uint32 x, vx_uint32 y,
                                  const vx_imagepatch_addressing_t *addr)
{
    if (!ptr || !addr) {
        vxl_refuse_null(__func__, NULL, ptr ? "addr" : "ptr");
        return NULL;
    }
    if (x >= addr->dim_x || y >= addr->dim_y) {
        vxl_fail(NULL, VX_ERROR_INVALID_PARAMETERS,
                 "%s: expected a pixel of the %ux%u patch, given (%u, %u)", __func__, addr->dim_x,
                 addr->dim_y, x, y);
        return NULL;
    }
    ptrdiff_t column = (ptrdiff_t)((uint64_t)x * addr->scale_x / VX_SCALE_UNITY);
    ptrdiff_t row = (ptrdiff_t)((uint64_t)y * addr->scale_y / VX_SCALE_UNITY);
    return (uint8_t *)ptr + (row * addr->stride_y + column * addr->stride_x);
}

void *vxFormatImagePatchAddress1d(void *ptr, vx_uint32 index,
                                  const vx_imagepatch_addressing_t *addr)
{
    /* A missing or empty layout is refused there. */
    vx_uint32 width = addr && addr->dim_x ? addr->dim_x : 1;
    return vxFormatImagePatchAddress2d(ptr, index % width, index / width, addr);
}

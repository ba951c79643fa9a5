/* The application's access to pixels. */
#include <stdlib.h>
#include <string.h>

#include "runtime/access.h"
#include "runtime/objects.h"

/* A rectangle of one plane, in that plane's samples. */
struct patch {
    vx_image plane;
    uint32_t x, y, width, height;
    unsigned first_bit; /* of U1: the pixels before the patch in its first byte */
};

static vx_status find_patch(const char *function, vx_image image, const vx_rectangle_t *rect,
                            vx_uint32 plane, struct patch *patch)
{
    *patch = (struct patch){image};
    static const char *const planes[] = {"0", "0 or 1", "0, 1 or 2"};
    size_t count = vxl_count_leaves(&image->base);
    if (plane >= count)
        return vxl_fail(image, VX_ERROR_INVALID_PARAMETERS,
                        "%s: expected plane %s of %s images, given %u", function,
                        planes[VXL_MIN(count, VXL_COUNT(planes)) - 1],
                        vxl_format_name(image->format), plane);
    vx_status status =
        vxl_check_rectangle(function, &image->base, image->width, image->height, rect);
    if (status != VX_SUCCESS)
        return status;
    const vx_rectangle_t samples = vxl_plane_rectangle(image, plane, *rect);
    *patch = (struct patch){
        .plane = vxl_plane(image, plane),
        .x = samples.start_x,
        .y = samples.start_y,
        .width = samples.end_x - samples.start_x,
        .height = samples.end_y - samples.start_y,
        .first_bit = image->format == VX_DF_IMAGE_U1 ? samples.start_x % 8 : 0,
    };
    return VX_SUCCESS;
}

static struct vxl_view patch_view(const struct patch *patch)
{
    struct vxl_view view = vxl_image_view(patch->plane, VXL_HOST);
    view.offset += patch->y * view.pitch +
                   (ptrdiff_t)vxl_row_bytes(patch->plane->format, patch->x - patch->first_bit);
    return view;
}

/* Whether that much of the plane is all of its buffer. */
static bool is_whole(vx_image plane, uint32_t width, uint32_t height)
{
    return !plane->root->tensor && width == plane->root->width && height == plane->root->height;
}

static vx_status check_layout(const char *function, vx_image image, const struct patch *patch,
                              const vx_imagepatch_addressing_t *addr)
{
    long long pixel_bytes = (long long)vxl_pixel_bytes(patch->plane->format);
    if (llabs(addr->stride_x) < pixel_bytes)
        return vxl_fail(image, VX_ERROR_INVALID_PARAMETERS,
                        "%s: expected a stride_x of at least a pixel's %lld bytes, given %d",
                        function, pixel_bytes, addr->stride_x);
    if (!pixel_bytes && addr->stride_x)
        return vxl_fail(image, VX_ERROR_INVALID_PARAMETERS,
                        "%s: expected a stride_x of 0 for u1 pixels, given %d", function,
                        addr->stride_x);
    long long row_bytes = pixel_bytes ? (patch->width - 1) * llabs(addr->stride_x) + pixel_bytes
                                      : (patch->first_bit + patch->width + 7) / 8;
    if (patch->height > 1 && llabs(addr->stride_y) < row_bytes)
        return vxl_fail(image, VX_ERROR_INVALID_PARAMETERS,
                        "%s: expected a stride_y of at least a row's %lld bytes, given %d",
                        function, row_bytes, addr->stride_y);
    /* Programs that fill in only the strides leave these 0. */
    if ((addr->dim_x && addr->dim_x < patch->width) || (addr->dim_y && addr->dim_y < patch->height))
        return vxl_fail(image, VX_ERROR_INVALID_PARAMETERS,
                        "%s: expected memory for the %ux%u patch, given a layout of %ux%u",
                        function, patch->width, patch->height, addr->dim_x, addr->dim_y);
    return VX_SUCCESS;
}

static void copy_patch(const struct patch *patch, struct vxl_view theirs, ptrdiff_t their_stride,
                       vx_enum usage)
{
    struct vxl_view ours = patch_view(patch);
    struct vxl_view to = usage == VX_READ_ONLY ? theirs : ours;
    struct vxl_view from = usage == VX_READ_ONLY ? ours : theirs;
    size_t pixel_bytes = vxl_pixel_bytes(patch->plane->format);
    for (uint32_t y = 0; y < patch->height; y++) {
        if (pixel_bytes)
            vxl_copy_items(vxl_view_row(ours, y), vxl_view_row(theirs, y), their_stride,
                           pixel_bytes, patch->width, usage);
        else
            vxl_copy_bits(vxl_view_row(to, y), vxl_view_row(from, y), patch->first_bit,
                          patch->first_bit + patch->width);
    }
}

vx_status vxCopyImagePatch(vx_image image, const vx_rectangle_t *rect, vx_uint32 plane,
                           const vx_imagepatch_addressing_t *addr, void *ptr, vx_enum usage,
                           vx_enum memory_type)
{
    struct patch patch;
    vx_status status =
        vxl_check_access(__func__, image, VX_TYPE_IMAGE, VXL_COPY, usage, memory_type);
    if (status == VX_SUCCESS)
        status = find_patch(__func__, image, rect, plane, &patch);
    if (status != VX_SUCCESS)
        return status;
    if (!addr || !ptr)
        return vxl_refuse_null(__func__, image, addr ? "ptr" : "addr");
    status = check_layout(__func__, image, &patch, addr);
    if (status != VX_SUCCESS)
        return status;

    enum vxl_intent intent =
        vxl_copy_intent(usage, is_whole(patch.plane, patch.width, patch.height));
    status = vxl_buffer_begin_host(patch.plane->base.buffer, intent);
    if (status == VX_SUCCESS) {
        copy_patch(&patch, (struct vxl_view){.memory = ptr, .pitch = addr->stride_y},
                   addr->stride_x, usage);
        status = vxl_buffer_end_host(patch.plane->base.buffer, intent);
    }
    return vxl_report(__func__, image, status);
}

vx_status vxMapImagePatch(vx_image image, const vx_rectangle_t *rect, vx_uint32 plane,
                          vx_map_id *map_id, vx_imagepatch_addressing_t *addr, void **ptr,
                          vx_enum usage, vx_enum memory_type, vx_uint32 flags)
{
    (void)flags; /* Pixels never have gaps between them. */
    struct patch patch;
    vx_status status =
        vxl_check_access(__func__, image, VX_TYPE_IMAGE, VXL_MAP, usage, memory_type);
    if (status == VX_SUCCESS)
        status = find_patch(__func__, image, rect, plane, &patch);
    if (status != VX_SUCCESS)
        return status;
    if (!map_id || !addr || !ptr)
        return vxl_refuse_null(__func__, image, !map_id ? "map_id" : !addr ? "addr" : "ptr");
    status = vxl_open_map(__func__, image, patch.plane->base.buffer, usage, map_id);
    if (status != VX_SUCCESS)
        return status;
    struct vxl_view view = patch_view(&patch);
    size_t pixel_bytes = vxl_pixel_bytes(patch.plane->format);
    uint32_t step_x = image->width / patch.plane->width,
             step_y = image->height / patch.plane->height;
    *ptr = vxl_view_row(view, 0);
    /* The dimensions count the image's pixels, not the plane's samples. */
    *addr = (vx_imagepatch_addressing_t){
        .dim_x = patch.first_bit + rect->end_x - rect->start_x,
        .dim_y = rect->end_y - rect->start_y,
        .stride_x = (vx_int32)pixel_bytes,
        .stride_y = (vx_int32)view.pitch,
        .scale_x = VX_SCALE_UNITY / step_x,
        .scale_y = VX_SCALE_UNITY / step_y,
        .step_x = step_x,
        .step_y = (vx_uint16)step_y,
        .stride_x_bits = (vx_uint16)(pixel_bytes ? 8 * pixel_bytes : 1),
    };
    return VX_SUCCESS;
}

vx_status vxUnmapImagePatch(vx_image image, vx_map_id map_id)
{
    return vxl_unmap(__func__, image, VX_TYPE_IMAGE, map_id);
}

/* The bytes that repeat along a plane's rows. Returns how many there are. */
static size_t repeating_bytes(vx_df_image format, unsigned plane, const vx_pixel_value_t *value,
                              uint8_t bytes[static sizeof *value])
{
    /* Which of Y, U and V each byte is. */
    static const struct {
        vx_df_image format;
        char planes[3][5];
    } layouts[] = {
        {VX_DF_IMAGE_UYVY, {"1020"}},        {VX_DF_IMAGE_YUYV, {"0102"}},
        {VX_DF_IMAGE_NV12, {"0", "12"}},     {VX_DF_IMAGE_NV21, {"0", "21"}},
        {VX_DF_IMAGE_IYUV, {"0", "1", "2"}}, {VX_DF_IMAGE_YUV4, {"0", "1", "2"}},
    };
    for (size_t i = 0; i < VXL_COUNT(layouts); i++) {
        if (layouts[i].format != format)
            continue;
        size_t count = 0;
        for (const char *channel = layouts[i].planes[plane]; *channel; channel++)
            bytes[count++] = value->YUV[*channel - '0'];
        return count;
    }
    memcpy(bytes, value, vxl_pixel_bytes(format));
    return vxl_pixel_bytes(format);
}

static void fill_bits(vx_image image, bool value)
{
    struct vxl_view view = vxl_image_view(image, VXL_HOST);
    const uint8_t byte = value ? UINT8_MAX : 0;
    for (uint32_t y = 0; y < image->height; y++) {
        memset(vxl_view_row(view, y), byte, image->width / 8);
        if (image->width % 8)
            vxl_copy_bits(vxl_view_row(view, y) + image->width / 8, &byte, 0, image->width % 8);
    }
}

void vxl_fill_plane(vx_image image, unsigned plane, const vx_pixel_value_t *value)
{
    if (image->format == VX_DF_IMAGE_U1) {
        fill_bits(image, value->U1 != vx_false_e);
        return;
    }
    vx_image target = vxl_plane(image, plane);
    struct vxl_view view = vxl_image_view(target, VXL_HOST);
    size_t row_bytes = vxl_row_bytes(target->format, target->width);
    uint8_t bytes[sizeof *value], *first_row = vxl_view_row(view, 0);
    size_t filled = repeating_bytes(image->format, plane, value, bytes);
    memcpy(first_row, bytes, filled);
    for (; filled < row_bytes; filled *= 2)
        memcpy(first_row + filled, first_row, VXL_MIN(filled, row_bytes - filled));
    for (uint32_t y = 1; y < target->height; y++)
        memcpy(vxl_view_row(view, y), first_row, row_bytes);
}

vx_status vxSetImagePixelValues(vx_image image, const vx_pixel_value_t *value)
{
    vx_status status = vxl_check_access(__func__, image, VX_TYPE_IMAGE, VXL_COPY, VX_WRITE_ONLY,
                                        VX_MEMORY_TYPE_HOST);
    /* The standard gives this status for a virtual or uniform image too. */
    if (status != VX_SUCCESS)
        return status == VX_ERROR_NO_MEMORY ? status : VX_ERROR_INVALID_REFERENCE;
    if (!value)
        return vxl_refuse_null(__func__, image, "value");
    enum vxl_intent intent =
        vxl_copy_intent(VX_WRITE_ONLY, is_whole(image, image->width, image->height));
    for (unsigned plane = 0; plane < vxl_count_leaves(&image->base) && status == VX_SUCCESS;
         plane++) {
        struct vxl_buffer *buffer = vxl_plane(image, plane)->base.buffer;
        status = vxl_buffer_begin_host(buffer, intent);
        if (status == VX_SUCCESS) {
            vxl_fill_plane(image, plane, value);
            status = vxl_buffer_end_host(buffer, intent);
        }
    }
    return vxl_report(__func__, image, status);
}

void *vxFormatImagePatchAddress2d(void *ptr, vx_uint32 x, vx_uint32 y,
                                  const vx_imagepatch_addressing_t *addr)
{
    if (!ptr || !addr) {
        vxl_refuse_null(__func__, nullptr, ptr ? "addr" : "ptr");
        return nullptr;
    }
    if (x >= addr->dim_x || y >= addr->dim_y) {
        vxl_fail(nullptr, VX_ERROR_INVALID_PARAMETERS,
                 "%s: expected a pixel of the %ux%u patch, given (%u, %u)", __func__, addr->dim_x,
                 addr->dim_y, x, y);
        return nullptr;
    }
    ptrdiff_t column = (ptrdiff_t)((uint64_t)x * addr->scale_x / VX_SCALE_UNITY);
    ptrdiff_t row = (ptrdiff_t)((uint64_t)y * addr->scale_y / VX_SCALE_UNITY);
    ptrdiff_t offset = addr->stride_x ? column * addr->stride_x : column * addr->stride_x_bits / 8;
    return (uint8_t *)ptr + (row * addr->stride_y + offset);
}

void *vxFormatImagePatchAddress1d(void *ptr, vx_uint32 index,
                                  const vx_imagepatch_addressing_t *addr)
{
    /* A missing or empty layout is refused there. */
    vx_uint32 width = addr && addr->dim_x ? addr->dim_x : 1;
    return vxFormatImagePatchAddress2d(ptr, index % width, index / width, addr);
}

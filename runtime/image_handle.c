/* Images over the application's memory, on the host or on a device. */
#include <stdlib.h>

#include "runtime/access.h"
#include "runtime/context.h"
#include "runtime/objects.h"

static const vx_enum memory_types[VXL_PLACES] = {
    [VXL_HOST] = VX_MEMORY_TYPE_HOST,
    [VXL_OPENCL] = VXL_MEMORY_TYPE_OPENCL,
    [VXL_CUDA] = VXL_MEMORY_TYPE_CUDA,
};

/* The static functions set the error text but do not log it. */

static size_t sample_bytes(vx_image image)
{
    return vxl_type_size(vxlFindFormat(image->format)->sample_type);
}

static vx_status set_layout(vx_image image, const vx_imagepatch_addressing_t *addr,
                            vx_enum memory_type)
{
    unsigned place = 0;
    while (place < VXL_PLACES && memory_types[place] != memory_type)
        place++;
    if (place == VXL_PLACES)
        return vxl_fail(NULL, VX_ERROR_INVALID_PARAMETERS,
                        "expected VX_MEMORY_TYPE_HOST or a vxl_memory_type_e, given %#x",
                        memory_type);
    size_t pixel_bytes = vxl_pixel_bytes(image->format);
    if (addr->stride_x != (vx_int32)pixel_bytes)
        return vxl_fail(NULL, VX_ERROR_INVALID_PARAMETERS,
                        "expected a stride_x of %zu for %s pixels, given %d", pixel_bytes,
                        vxl_format_name(image->format), addr->stride_x);
    /* Only the host's rows may run backwards. */
    long long spacing = place == VXL_HOST ? llabs(addr->stride_y) : addr->stride_y;
    if (spacing < (long long)image->buffer.row_bytes)
        return vxl_fail(NULL, VX_ERROR_INVALID_PARAMETERS,
                        "expected a stride_y of at least a row's %zu bytes, given %d",
                        image->buffer.row_bytes, addr->stride_y);
    if ((size_t)spacing % sample_bytes(image) != 0)
        return vxl_fail(NULL, VX_ERROR_INVALID_PARAMETERS,
                        "expected a stride_y that is a multiple of %zu for %s pixels, given %d",
                        sample_bytes(image), vxl_format_name(image->format), addr->stride_y);
    image->handle.type = memory_type;
    image->handle.place = place;
    image->handle.pitch = addr->stride_y;
    return VX_SUCCESS;
}

static vx_status check_memory(vx_image image, void *memory)
{
    if (!memory)
        return vxl_fail(NULL, VX_ERROR_INVALID_PARAMETERS, "expected plane 0's memory, given NULL");
    if ((uintptr_t)memory % sample_bytes(image) != 0)
        return vxl_fail(NULL, VX_ERROR_INVALID_PARAMETERS,
                        "expected an address that is a multiple of %zu for %s pixels, given %p",
                        sample_bytes(image), vxl_format_name(image->format), memory);
    if (image->handle.place == VXL_HOST)
        return VX_SUCCESS;
    struct vxl_device *device;
    vx_status status = vxl_open_device(image->base.context, image->handle.place, &device);
    if (status != VX_SUCCESS)
        return status;
    size_t size = (image->height - 1) * (size_t)image->handle.pitch + image->buffer.row_bytes;
    return device->backend->check_memory(device, memory, size);
}

static void import(vx_image image, void *memory)
{
    image->handle.memory = memory;
    vxl_buffer_import(&image->buffer, image->handle.place, memory, image->handle.pitch);
}

vx_image vxCreateImageFromHandle(vx_context context, vx_df_image format,
                                 const vx_imagepatch_addressing_t addrs[], void *const ptrs[],
                                 vx_enum memory_type)
{
    if (!vxl_expect(__func__, context, VX_TYPE_CONTEXT))
        return vxl_error_object(VX_ERROR_INVALID_REFERENCE);
    if (!addrs || !ptrs)
        return vxl_error_object(vxl_refuse_null(__func__, context, addrs ? "ptrs" : "addrs"));
    vx_image image = vxl_image_create(__func__, context, 0, addrs->dim_x, addrs->dim_y, format);
    if (vxl_error_status(image) != VX_SUCCESS)
        return image;
    vx_status status = set_layout(image, addrs, memory_type);
    if (status == VX_SUCCESS)
        status = check_memory(image, ptrs[0]);
    if (status != VX_SUCCESS)
        return vxl_abandon(image, vxl_report(__func__, context, status));
    import(image, ptrs[0]);
    return image;
}

vx_status vxSwapImageHandle(vx_image image, void *const new_ptrs[], void *prev_ptrs[],
                            vx_size num_planes)
{
    if (!vxl_expect(__func__, image, VX_TYPE_IMAGE))
        return VX_ERROR_INVALID_REFERENCE;
    if (image->root != image || image->handle.type == VX_MEMORY_TYPE_NONE)
        return vxl_fail(image, VX_ERROR_INVALID_PARAMETERS,
                        "%s: expected an image from vxCreateImageFromHandle, given %s", __func__,
                        image->root != image ? "an ROI" : "one that has no handle");
    if (num_planes != 1)
        return vxl_fail(image, VX_ERROR_INVALID_PARAMETERS, "%s: expected 1 plane, given %zu",
                        __func__, num_planes);
    if (image->buffer.host_users > 0)
        return vxl_fail(image, VX_FAILURE,
                        "%s: expected an image with no open map, given one that is still mapped",
                        __func__);
    /* Read first, as the two arrays may be one. */
    void *memory = new_ptrs ? new_ptrs[0] : NULL;
    vx_status status = new_ptrs ? check_memory(image, memory) : VX_SUCCESS;
    /* The application may free the previous memory at once, so no queued work may still use it. */
    if (status == VX_SUCCESS)
        status = vxl_settle(image->base.context, NULL);
    if (status != VX_SUCCESS)
        return vxl_report(__func__, image, status);
    if (prev_ptrs)
        prev_ptrs[0] = image->handle.memory;
    import(image, memory);
    return VX_SUCCESS;
}

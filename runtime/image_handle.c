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

/* The static functions take one plane. They set the error text but do not log it. */

static size_t sample_bytes(vx_image image)
{
    return image->format == VX_DF_IMAGE_U1
               ? 1
               : vxl_type_size(vxlFindFormat(image->format)->sample_type);
}

static vx_status set_layout(vx_image image, const vx_imagepatch_addressing_t *addr,
                            vx_enum memory_type)
{
    unsigned place = 0;
    while (place < VXL_PLACES && memory_types[place] != memory_type)
        place++;
    if (place == VXL_PLACES)
        return vxl_fail(nullptr, VX_ERROR_INVALID_PARAMETERS,
                        "expected VX_MEMORY_TYPE_HOST or a vxl_memory_type_e, given %#x",
                        memory_type);
    size_t pixel_bytes = vxl_pixel_bytes(image->format);
    if (addr->stride_x != (vx_int32)pixel_bytes)
        return vxl_fail(nullptr, VX_ERROR_INVALID_PARAMETERS,
                        "expected a stride_x of %zu for %s pixels, given %d", pixel_bytes,
                        vxl_format_name(image->format), addr->stride_x);
    /* Only the host's rows may run backwards. */
    long long spacing = place == VXL_HOST ? llabs(addr->stride_y) : addr->stride_y;
    if (spacing < (long long)image->buffer.row_bytes)
        return vxl_fail(nullptr, VX_ERROR_INVALID_PARAMETERS,
                        "expected a stride_y of at least a row's %zu bytes, given %d",
                        image->buffer.row_bytes, addr->stride_y);
    if ((size_t)spacing % sample_bytes(image) != 0)
        return vxl_fail(nullptr, VX_ERROR_INVALID_PARAMETERS,
                        "expected a stride_y that is a multiple of %zu for %s pixels, given %d",
                        sample_bytes(image), vxl_format_name(image->format), addr->stride_y);
    image->handle.type = memory_type;
    image->handle.place = place;
    image->handle.pitch = addr->stride_y;
    return VX_SUCCESS;
}

static vx_status check_memory(vx_image image, unsigned plane, void *memory)
{
    if (!memory)
        return vxl_fail(nullptr, VX_ERROR_INVALID_PARAMETERS,
                        "expected plane %u's memory, given NULL", plane);
    if ((uintptr_t)memory % sample_bytes(image) != 0)
        return vxl_fail(nullptr, VX_ERROR_INVALID_PARAMETERS,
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
    image->handle.type = memory_type;
    for (unsigned index = 0; index < vxl_count_leaves(&image->base); index++) {
        vx_image plane = vxl_plane(image, index);
        vx_status status = set_layout(plane, &addrs[index], memory_type);
        if (status == VX_SUCCESS)
            status = check_memory(plane, index, ptrs[index]);
        if (status != VX_SUCCESS)
            return vxl_abandon(image, vxl_report(__func__, context, status));
        import(plane, ptrs[index]);
    }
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
    size_t planes = vxl_count_leaves(&image->base);
    if (num_planes != planes)
        return vxl_fail(image, VX_ERROR_INVALID_PARAMETERS, "%s: expected %zu plane%s, given %zu",
                        __func__, planes, planes > 1 ? "s" : "", num_planes);
    vx_status status = vxl_prepare_swap(__func__, &image->base);
    for (unsigned index = 0; new_ptrs && index < planes && status == VX_SUCCESS; index++)
        status = vxl_report(__func__, image,
                            check_memory(vxl_plane(image, index), index, new_ptrs[index]));
    for (unsigned index = 0; index < planes && status == VX_SUCCESS; index++) {
        vx_image plane = vxl_plane(image, index);
        /* Read first, as the two arrays may be one. */
        void *memory = new_ptrs ? new_ptrs[index] : nullptr;
        if (prev_ptrs)
            prev_ptrs[index] = plane->buffer.at[plane->handle.place].memory;
        import(plane, memory);
    }
    return status;
}

/* Copies one data object's contents to another, on the host. */
#include <string.h>

#include "runtime/access.h"
#include "runtime/meta.h"
#include "runtime/objects.h"

static void copy_rows(struct vxl_view to, struct vxl_view from, size_t row_bytes, size_t rows)
{
    for (ptrdiff_t y = 0; y < (ptrdiff_t)rows; y++)
        memmove(vxl_view_row(to, y), vxl_view_row(from, y), row_bytes);
}

static void copy_pixels(vx_image to, vx_image from)
{
    struct vxl_view target = vxl_image_view(to, VXL_HOST), source = vxl_image_view(from, VXL_HOST);
    to->valid = from->valid;
    if (to->format != VX_DF_IMAGE_U1) {
        copy_rows(target, source, vxl_row_bytes(to->format, to->width), to->height);
        return;
    }
    for (uint32_t y = 0; y < to->height; y++)
        vxl_copy_bits(vxl_view_row(target, y), vxl_view_row(source, y), 0, to->width);
}

static void copy_tensor(vx_tensor to, vx_tensor from)
{
    vxl_copy_elements(to->dims, vxl_view_row(vxl_tensor_view(to, VXL_HOST), 0), to->strides,
                      vxl_view_row(vxl_tensor_view(from, VXL_HOST), 0), from->strides);
}

static void copy_matrix(vx_matrix to, vx_matrix from)
{
    to->origin = from->origin;
    memmove(to->data, from->data, to->rows * to->columns * vxl_type_size(to->data_type));
}

static void copy_convolution(vx_convolution to, vx_convolution from)
{
    to->scale = from->scale;
    memmove(to->data, from->data, to->rows * to->columns * sizeof *to->data);
}

static void copy_threshold(vx_threshold to, vx_threshold from)
{
    to->value = from->value;
    to->lower = from->lower;
    to->upper = from->upper;
    to->when_true = from->when_true;
    to->when_false = from->when_false;
}

static void copy_leaf(vx_reference to, vx_reference from)
{
    switch (to->type) {
    case VX_TYPE_IMAGE:
        copy_pixels((vx_image)to, (vx_image)from);
        return;
    case VX_TYPE_TENSOR:
        copy_tensor((vx_tensor)to, (vx_tensor)from);
        return;
    case VX_TYPE_SCALAR:
        memmove(((vx_scalar)to)->value, ((vx_scalar)from)->value, ((vx_scalar)to)->size);
        return;
    case VX_TYPE_MATRIX:
        copy_matrix((vx_matrix)to, (vx_matrix)from);
        return;
    case VX_TYPE_CONVOLUTION:
        copy_convolution((vx_convolution)to, (vx_convolution)from);
        return;
    case VX_TYPE_THRESHOLD:
        copy_threshold((vx_threshold)to, (vx_threshold)from);
        return;
    case VX_TYPE_ARRAY:
        vxl_array_set_count((vx_array)to,
                            VXL_MIN(((vx_array)from)->count, ((vx_array)to)->capacity));
        break;
    case VX_TYPE_USER_DATA_OBJECT:
        ((vx_user_data_object)to)->valid_size = ((vx_user_data_object)from)->valid_size;
        break;
    default:
        break;
    }
    if (to->buffer && from->buffer)
        copy_rows(to->buffer->at[VXL_HOST], from->buffer->at[VXL_HOST], to->buffer->used_bytes,
                  to->buffer->rows);
}

vx_status vxl_copy_contents(vx_reference to, vx_reference from)
{
    for (size_t i = 0, count = vxl_count_leaves(to); i < count; i++) {
        vx_reference target = vxl_leaf(to, i), source = vxl_leaf(from, i);
        if (vxl_lacks_memory(target) || vxl_lacks_memory(source))
            return vxl_fail(nullptr, VX_ERROR_NO_MEMORY,
                            "expected %s with memory, given one whose handle was swapped out",
                            vxl_type_phrase(target->type));
        vx_status status = VX_SUCCESS;
        if (source->buffer)
            status = vxl_buffer_acquire(source->buffer, VXL_HOST, VXL_READ, nullptr);
        if (target->buffer && status == VX_SUCCESS)
            status = vxl_buffer_acquire(target->buffer, VXL_HOST, VXL_UPDATE, nullptr);
        if (status != VX_SUCCESS)
            return status;
        copy_leaf(target, source);
    }
    return VX_SUCCESS;
}

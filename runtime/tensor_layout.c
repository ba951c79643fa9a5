/* Where a tensor's elements are. */
#include <string.h>

#include "runtime/objects.h"

size_t vxl_count_from(const size_t dims[VXL_MAX_TENSOR_DIMS], size_t first)
{
    size_t count = 1;
    for (size_t d = first; d < VXL_MAX_TENSOR_DIMS; d++)
        count *= dims[d];
    return count;
}

size_t vxl_offset_from(const size_t dims[VXL_MAX_TENSOR_DIMS],
                       const size_t strides[VXL_MAX_TENSOR_DIMS], size_t first, size_t index)
{
    size_t offset = 0;
    for (size_t d = first; d < VXL_MAX_TENSOR_DIMS && index; index /= dims[d++])
        offset += index % dims[d] * strides[d];
    return offset;
}

size_t vxl_packed_dims(const size_t dims[VXL_MAX_TENSOR_DIMS],
                       const size_t strides[VXL_MAX_TENSOR_DIMS])
{
    size_t d = 1;
    for (size_t bytes = dims[0] * strides[0];
         d < VXL_MAX_TENSOR_DIMS && (dims[d] == 1 || strides[d] == bytes); d++)
        bytes *= dims[d];
    return d;
}

size_t vxl_tensor_bytes(vx_tensor tensor)
{
    size_t count = vxl_count_from(tensor->dims, 0);
    return count ? vxl_offset_from(tensor->dims, tensor->strides, 0, count - 1) + tensor->strides[0]
                 : 0;
}

bool vxl_tensors_overlap(vx_tensor a, vx_tensor b)
{
    /* A root's dimensions may not be inferred yet. */
    if (a == a->root || b == b->root)
        return true;
    for (size_t d = 0; d < VXL_MAX_TENSOR_DIMS; d++) {
        if (a->origin[d] >= b->origin[d] + b->dims[d] || b->origin[d] >= a->origin[d] + a->dims[d])
            return false;
    }
    return true;
}

void vxl_copy_elements(const size_t dims[VXL_MAX_TENSOR_DIMS], void *to,
                       const size_t to_strides[VXL_MAX_TENSOR_DIMS], const void *from,
                       const size_t from_strides[VXL_MAX_TENSOR_DIMS])
{
    size_t packed = VXL_MIN(vxl_packed_dims(dims, to_strides), vxl_packed_dims(dims, from_strides));
    size_t runs = vxl_count_from(dims, packed);
    size_t run_bytes = vxl_count_from(dims, 0) / runs * to_strides[0];
    for (size_t run = 0; run < runs; run++)
        memmove((char *)to + vxl_offset_from(dims, to_strides, packed, run),
                (const char *)from + vxl_offset_from(dims, from_strides, packed, run), run_bytes);
}

vx_status vxl_tensor_shape(vx_tensor tensor, size_t dim_count, const size_t *dims, vx_enum type)
{
    size_t most = VXL_MAX_BYTES / sizeof(double);
    for (size_t d = 0, count = 1; d < dim_count; count *= VXL_MAX(dims[d], 1), d++) {
        if (dims[d] > most / count)
            return vxl_fail(nullptr, VX_ERROR_INVALID_DIMENSION,
                            "expected at most %zu for dimension %zu, given %zu", most / count, d,
                            dims[d]);
    }
    tensor->data_type = type;
    tensor->dim_count = dim_count;
    for (size_t d = 0, stride = vxl_type_size(type); d < VXL_MAX_TENSOR_DIMS; d++) {
        tensor->dims[d] = d < dim_count ? dims[d] : 1;
        tensor->strides[d] = stride;
        stride *= tensor->dims[d];
    }
    return VX_SUCCESS;
}

vx_status vxl_read_box(const char *function, vx_tensor tensor, size_t dim_count,
                       const size_t *start, const size_t *end, struct vxl_box *box)
{
    if (dim_count < 1 || dim_count > tensor->dim_count)
        return vxl_fail(tensor, VX_ERROR_INVALID_PARAMETERS,
                        "%s: expected 1 to the tensor's %zu dimensions, given %zu", function,
                        tensor->dim_count, dim_count);
    for (size_t d = 0; d < VXL_MAX_TENSOR_DIMS; d++) {
        box->start[d] = start && d < dim_count ? start[d] : 0;
        box->end[d] = end && d < dim_count ? end[d] : tensor->dims[d];
        if (box->start[d] >= box->end[d] || box->end[d] > tensor->dims[d])
            return vxl_fail(tensor, VX_ERROR_INVALID_PARAMETERS,
                            "%s: expected a non-empty range of the %zu in dimension %zu, given %zu "
                            "to %zu",
                            function, tensor->dims[d], d, box->start[d], box->end[d]);
    }
    return VX_SUCCESS;
}

vx_status vxl_read_strides(const char *function, const void *object, size_t element_bytes,
                           size_t dim_count, const size_t dims[VXL_MAX_TENSOR_DIMS],
                           const size_t *given, size_t strides[VXL_MAX_TENSOR_DIMS])
{
    if (given[0] != element_bytes)
        return vxl_fail(object, VX_ERROR_INVALID_PARAMETERS,
                        "%s: expected an element's %zu bytes as the first stride, given %zu",
                        function, element_bytes, given[0]);
    for (size_t d = 0, least = element_bytes; d < VXL_MAX_TENSOR_DIMS; d++) {
        strides[d] = d < dim_count ? given[d] : least;
        if (strides[d] < least || strides[d] > VXL_MAX_BYTES / dims[d])
            return vxl_fail(object, VX_ERROR_INVALID_PARAMETERS,
                            "%s: expected a stride from %zu to %zu for dimension %zu, given %zu",
                            function, least, VXL_MAX_BYTES / dims[d], d, strides[d]);
        least = strides[d] * dims[d];
    }
    return VX_SUCCESS;
}

/* The application's access to a tensor's elements. */
#include <string.h>

#include "runtime/access.h"
#include "runtime/objects.h"

static size_t box_offset(vx_tensor tensor, const struct vxl_box *box)
{
    size_t offset = tensor->offset;
    for (size_t d = 0; d < VXL_MAX_TENSOR_DIMS; d++)
        offset += box->start[d] * tensor->strides[d];
    return offset;
}

vx_status vxCopyTensorPatch(vx_tensor tensor, vx_size dim_count, const vx_size *start,
                            const vx_size *end, const vx_size *strides, void *ptr, vx_enum usage,
                            vx_enum memory_type)
{
    struct vxl_box box = {};
    vx_status status =
        vxl_check_access(__func__, tensor, VX_TYPE_TENSOR, VXL_COPY, usage, memory_type);
    if (status == VX_SUCCESS)
        status = vxl_read_box(__func__, tensor, dim_count, start, end, &box);
    if (status != VX_SUCCESS)
        return status;
    if (!strides || !ptr)
        return vxl_refuse_null(__func__, tensor, strides ? "ptr" : "strides");
    /* The application's memory has only the dimensions that it names. */
    size_t dims[VXL_MAX_TENSOR_DIMS], theirs[VXL_MAX_TENSOR_DIMS];
    for (size_t d = 0; d < VXL_MAX_TENSOR_DIMS; d++)
        dims[d] = d < dim_count ? box.end[d] - box.start[d] : 1;
    status =
        vxl_read_strides(__func__, tensor, tensor->strides[0], dim_count, dims, strides, theirs);
    if (status != VX_SUCCESS)
        return status;

    struct vxl_buffer *buffer = tensor->base.buffer;
    bool is_whole = vxl_count_from(dims, 0) == vxl_count_from(tensor->root->dims, 0);
    enum vxl_intent intent = vxl_copy_intent(usage, is_whole);
    status = vxl_buffer_begin_host(buffer, intent);
    if (status == VX_SUCCESS) {
        void *ours = vxl_view_row(buffer->at[VXL_HOST], 0) + box_offset(tensor, &box);
        if (usage == VX_READ_ONLY)
            vxl_copy_elements(dims, ptr, theirs, ours, tensor->strides);
        else
            vxl_copy_elements(dims, ours, tensor->strides, ptr, theirs);
        status = vxl_buffer_end_host(buffer, intent);
    }
    return vxl_report(__func__, tensor, status);
}

vx_status vxMapTensorPatch(vx_tensor tensor, vx_size dim_count, const vx_size *start,
                           const vx_size *end, vx_map_id *map_id, vx_size *strides, void **ptr,
                           vx_enum usage, vx_enum memory_type)
{
    struct vxl_box box = {};
    vx_status status =
        vxl_check_access(__func__, tensor, VX_TYPE_TENSOR, VXL_MAP, usage, memory_type);
    if (status == VX_SUCCESS)
        status = vxl_read_box(__func__, tensor, dim_count, start, end, &box);
    if (status != VX_SUCCESS)
        return status;
    if (!strides)
        return vxl_refuse_null(__func__, tensor, "strides");
    status = vxl_map_bytes(__func__, &tensor->base, box_offset(tensor, &box), usage, map_id, ptr);
    if (status == VX_SUCCESS)
        memcpy(strides, tensor->strides, dim_count * sizeof *strides);
    return status;
}

vx_status vxUnmapTensorPatch(vx_tensor tensor, vx_map_id map_id)
{
    return vxl_unmap(__func__, tensor, VX_TYPE_TENSOR, map_id);
}

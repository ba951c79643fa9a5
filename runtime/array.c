#include "runtime/access.h"
#include "runtime/attribute.h"
#include "runtime/create.h"
#include "runtime/graph.h"

void vxl_array_set_count(vx_array array, size_t count)
{
    array->count = count;
    array->buffer.used_bytes = count * array->item_size;
}

vx_array vxl_array_create(const char *function, vx_context context, uint64_t scope,
                          vx_enum item_type, size_t capacity)
{
    if (!scope || item_type != VX_TYPE_INVALID) {
        vx_status status = vxl_check_item_type(function, context, item_type);
        if (status != VX_SUCCESS)
            return vxl_error_object(status);
    }
    size_t item_size = vxl_item_size(context, item_type);
    /* An item type that is inferred later is checked again then. */
    size_t most = VXL_MAX_BYTES / (item_size ? item_size : sizeof(vx_keypoint_t));
    if (capacity > most || (!scope && capacity == 0))
        return vxl_error_object(vxl_fail(context, VX_ERROR_INVALID_PARAMETERS,
                                         "%s: expected a capacity from 1 to %zu, given %zu",
                                         function, most, capacity));
    vx_array array =
        vxl_create(function, context, VX_TYPE_ARRAY, sizeof *array, vxl_destroy_buffered);
    if (!array)
        return vxl_error_object(VX_ERROR_NO_MEMORY);
    array->base.scope = scope;
    array->item_type = array->declared.item_type = item_type;
    array->capacity = array->declared.capacity = capacity;
    array->item_size = item_size;
    array = vxl_with_buffer(function, array, &array->buffer, capacity * item_size, 1);
    if (vxl_error_status(array) == VX_SUCCESS)
        vxl_array_set_count(array, 0);
    return array;
}

vx_array vxCreateArray(vx_context context, vx_enum item_type, vx_size capacity)
{
    if (!vxl_expect(__func__, context, VX_TYPE_CONTEXT))
        return vxl_error_object(VX_ERROR_INVALID_REFERENCE);
    return vxl_array_create(__func__, context, 0, item_type, capacity);
}

vx_array vxCreateVirtualArray(vx_graph graph, vx_enum item_type, vx_size capacity)
{
    if (!vxl_expect(__func__, graph, VX_TYPE_GRAPH))
        return vxl_error_object(VX_ERROR_INVALID_REFERENCE);
    return vxl_array_create(__func__, graph->base.context, graph->id, item_type, capacity);
}

vx_status vxReleaseArray(vx_array *array)
{
    return vxl_release(__func__, array, VX_TYPE_ARRAY);
}

static const struct vxl_attribute attributes[] = {
    {VXL_FIELD(VX_ARRAY_ITEMTYPE, vx_array, item_type)},
    {VXL_FIELD(VX_ARRAY_NUMITEMS, vx_array, count)},
    {VXL_FIELD(VX_ARRAY_CAPACITY, vx_array, capacity)},
    {VXL_FIELD(VX_ARRAY_ITEMSIZE, vx_array, item_size)},
    {},
};

vx_status vxQueryArray(vx_array array, vx_enum attribute, void *ptr, vx_size size)
{
    return vxl_query(__func__, array, VX_TYPE_ARRAY, attributes, attribute, ptr, size);
}

static void *item_at(vx_array array, size_t index)
{
    return vxl_view_row(array->buffer.at[VXL_HOST], 0) + index * array->item_size;
}

static vx_status check_range(const char *function, vx_array array, size_t start, size_t end)
{
    if (start < end && end <= array->count)
        return VX_SUCCESS;
    return vxl_fail(array, VX_ERROR_INVALID_PARAMETERS,
                    "%s: expected a non-empty range of the array's %zu items, given %zu to %zu",
                    function, array->count, start, end);
}

/* A range that ends past the last item adds to the array. */
static vx_status copy_range(const char *function, vx_array array, size_t start, size_t end,
                            size_t stride, void *ptr, vx_enum usage)
{
    if (!ptr)
        return vxl_refuse_null(function, array, "ptr");
    if (end - start > 1 && (stride < array->item_size || stride > VXL_MAX_BYTES / (end - start)))
        return vxl_fail(array, VX_ERROR_INVALID_PARAMETERS,
                        "%s: expected a stride from an item's %zu bytes to %zu, given %zu",
                        function, array->item_size, VXL_MAX_BYTES / (end - start), stride);
    enum vxl_intent intent = usage == VX_READ_ONLY ? VXL_READ : VXL_UPDATE;
    vx_status status = vxl_buffer_begin_host(&array->buffer, intent);
    if (status == VX_SUCCESS) {
        vxl_copy_items(item_at(array, start), ptr, (ptrdiff_t)stride, array->item_size, end - start,
                       usage);
        if (end > array->count)
            vxl_array_set_count(array, end);
        status = vxl_buffer_end_host(&array->buffer, intent);
    }
    return vxl_report(function, array, status);
}

static vx_status check_resize(const char *function, vx_array array)
{
    return vxl_check_access(function, array, VX_TYPE_ARRAY, VXL_COPY, VX_WRITE_ONLY,
                            VX_MEMORY_TYPE_HOST);
}

vx_status vxAddArrayItems(vx_array array, vx_size count, const void *ptr, vx_size stride)
{
    vx_status status = check_resize(__func__, array);
    if (status != VX_SUCCESS || count == 0)
        return status;
    if (count > array->capacity - array->count)
        return vxl_fail(array, VX_FAILURE,
                        "%s: expected at most the %zu items that the array has room for, given %zu",
                        __func__, array->capacity - array->count, count);
    return copy_range(__func__, array, array->count, array->count + count, stride, (void *)ptr,
                      VX_WRITE_ONLY);
}

vx_status vxTruncateArray(vx_array array, vx_size count)
{
    vx_status status = check_resize(__func__, array);
    if (status != VX_SUCCESS)
        return status;
    if (count > array->count)
        return vxl_fail(array, VX_ERROR_INVALID_PARAMETERS,
                        "%s: expected at most the array's %zu items, given %zu", __func__,
                        array->count, count);
    vxl_array_set_count(array, count);
    return VX_SUCCESS;
}

vx_status vxCopyArrayRange(vx_array array, vx_size start, vx_size end, vx_size stride, void *ptr,
                           vx_enum usage, vx_enum memory_type)
{
    vx_status status =
        vxl_check_access(__func__, array, VX_TYPE_ARRAY, VXL_COPY, usage, memory_type);
    if (status == VX_SUCCESS)
        status = check_range(__func__, array, start, end);
    return status == VX_SUCCESS ? copy_range(__func__, array, start, end, stride, ptr, usage)
                                : status;
}

vx_status vxMapArrayRange(vx_array array, vx_size start, vx_size end, vx_map_id *map_id,
                          vx_size *stride, void **ptr, vx_enum usage, vx_enum memory_type,
                          vx_uint32 flags)
{
    (void)flags; /* Items never have gaps between them. */
    vx_status status =
        vxl_check_access(__func__, array, VX_TYPE_ARRAY, VXL_MAP, usage, memory_type);
    if (status == VX_SUCCESS)
        status = check_range(__func__, array, start, end);
    if (status != VX_SUCCESS)
        return status;
    if (!stride)
        return vxl_refuse_null(__func__, array, "stride");
    *stride = array->item_size;
    return vxl_map_bytes(__func__, &array->base, start * array->item_size, usage, map_id, ptr);
}

vx_status vxUnmapArrayRange(vx_array array, vx_map_id map_id)
{
    return vxl_unmap(__func__, array, VX_TYPE_ARRAY, map_id);
}

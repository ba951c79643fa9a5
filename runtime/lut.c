#include "runtime/access.h"
#include "runtime/attribute.h"
#include "runtime/create.h"
#include "runtime/graph.h"

vx_lut vxl_lut_create(const char *function, vx_context context, uint64_t scope, vx_enum type,
                      size_t count)
{
    if (type != VX_TYPE_UINT8 && type != VX_TYPE_INT16)
        return vxl_error_object(vxl_fail(context, VX_ERROR_INVALID_TYPE,
                                         "%s: expected uint8 or int16 entries, given %#x (%s)",
                                         function, type, vxl_type_name(type)));
    size_t most = type == VX_TYPE_UINT8 ? 256 : 65536;
    if (count < 1 || count > most)
        return vxl_error_object(vxl_fail(context, VX_ERROR_INVALID_PARAMETERS,
                                         "%s: expected 1 to %zu %s entries, given %zu", function,
                                         most, vxl_type_name(type), count));
    vx_lut lut = vxl_create(function, context, VX_TYPE_LUT, sizeof *lut, vxl_destroy_buffered);
    if (!lut)
        return vxl_error_object(VX_ERROR_NO_MEMORY);
    lut->base.scope = scope;
    lut->item_type = type;
    lut->count = count;
    lut->offset = type == VX_TYPE_INT16 ? (uint32_t)(count / 2) : 0;
    return vxl_with_buffer(function, lut, &lut->buffer, count * vxl_type_size(type), 1);
}

vx_lut vxCreateLUT(vx_context context, vx_enum type, vx_size count)
{
    if (!vxl_expect(__func__, context, VX_TYPE_CONTEXT))
        return vxl_error_object(VX_ERROR_INVALID_REFERENCE);
    return vxl_lut_create(__func__, context, 0, type, count);
}

vx_lut vxCreateVirtualLUT(vx_graph graph, vx_enum type, vx_size count)
{
    if (!vxl_expect(__func__, graph, VX_TYPE_GRAPH))
        return vxl_error_object(VX_ERROR_INVALID_REFERENCE);
    return vxl_lut_create(__func__, graph->base.context, graph->id, type, count);
}

vx_status vxReleaseLUT(vx_lut *lut)
{
    return vxl_release(__func__, lut, VX_TYPE_LUT);
}

static const struct vxl_attribute attributes[] = {
    {VXL_FIELD(VX_LUT_TYPE, vx_lut, item_type)},
    {VXL_FIELD(VX_LUT_COUNT, vx_lut, count)},
    {VXL_FIELD(VX_LUT_SIZE, vx_lut, buffer.row_bytes)},
    {VXL_FIELD(VX_LUT_OFFSET, vx_lut, offset)},
    {},
};

vx_status vxQueryLUT(vx_lut lut, vx_enum attribute, void *ptr, vx_size size)
{
    return vxl_query(__func__, lut, VX_TYPE_LUT, attributes, attribute, ptr, size);
}

vx_status vxCopyLUT(vx_lut lut, void *ptr, vx_enum usage, vx_enum memory_type)
{
    vx_status status = vxl_check_access(__func__, lut, VX_TYPE_LUT, VXL_COPY, usage, memory_type);
    if (status != VX_SUCCESS)
        return status;
    return vxl_copy_span(__func__, &lut->base, (struct vxl_span){0, lut->buffer.row_bytes, 1}, ptr,
                         0, usage);
}

vx_status vxMapLUT(vx_lut lut, vx_map_id *map_id, void **ptr, vx_enum usage, vx_enum memory_type,
                   vx_bitfield)
{
    vx_status status = vxl_check_access(__func__, lut, VX_TYPE_LUT, VXL_MAP, usage, memory_type);
    return status == VX_SUCCESS ? vxl_map_bytes(__func__, &lut->base, 0, usage, map_id, ptr)
                                : status;
}

vx_status vxUnmapLUT(vx_lut lut, vx_map_id map_id)
{
    return vxl_unmap(__func__, lut, VX_TYPE_LUT, map_id);
}

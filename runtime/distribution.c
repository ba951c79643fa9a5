#include "runtime/access.h"
#include "runtime/attribute.h"
#include "runtime/create.h"
#include "runtime/graph.h"

vx_distribution vxl_distribution_create(const char *function, vx_context context, uint64_t scope,
                                        size_t bins, int32_t offset, uint32_t range)
{
    if (bins < 1 || bins > VXL_MAX_DIMENSION || range == 0)
        return vxl_error_object(
            vxl_fail(context, VX_ERROR_INVALID_PARAMETERS,
                     "%s: expected 1 to %d bins and a range of at least 1, given %zu and %u",
                     function, VXL_MAX_DIMENSION, bins, range));
    vx_distribution distribution = vxl_create(function, context, VX_TYPE_DISTRIBUTION,
                                              sizeof *distribution, vxl_destroy_buffered);
    if (!distribution)
        return vxl_error_object(VX_ERROR_NO_MEMORY);
    distribution->base.scope = scope;
    distribution->bins = bins;
    distribution->offset = offset;
    distribution->range = range;
    return vxl_with_buffer(function, distribution, &distribution->buffer, bins * sizeof(uint32_t),
                           1);
}

vx_distribution vxCreateDistribution(vx_context context, vx_size bins, vx_int32 offset,
                                     vx_uint32 range)
{
    if (!vxl_expect(__func__, context, VX_TYPE_CONTEXT))
        return vxl_error_object(VX_ERROR_INVALID_REFERENCE);
    return vxl_distribution_create(__func__, context, 0, bins, offset, range);
}

vx_distribution vxCreateVirtualDistribution(vx_graph graph, vx_size bins, vx_int32 offset,
                                            vx_uint32 range)
{
    if (!vxl_expect(__func__, graph, VX_TYPE_GRAPH))
        return vxl_error_object(VX_ERROR_INVALID_REFERENCE);
    return vxl_distribution_create(__func__, graph->base.context, graph->id, bins, offset, range);
}

vx_status vxReleaseDistribution(vx_distribution *distribution)
{
    return vxl_release(__func__, distribution, VX_TYPE_DISTRIBUTION);
}

static vx_status get_window(void *object, void *value)
{
    vx_distribution distribution = object;
    *(vx_uint32 *)value = (vx_uint32)(distribution->range / distribution->bins);
    return VX_SUCCESS;
}

static const struct vxl_attribute attributes[] = {
    {VXL_CONSTANT(VX_DISTRIBUTION_DIMENSIONS, vx_size, 1)},
    {VXL_FIELD(VX_DISTRIBUTION_OFFSET, vx_distribution, offset)},
    {VXL_FIELD(VX_DISTRIBUTION_RANGE, vx_distribution, range)},
    {VXL_FIELD(VX_DISTRIBUTION_BINS, vx_distribution, bins)},
    {VXL_COMPUTED(VX_DISTRIBUTION_WINDOW, vx_uint32, get_window)},
    {VXL_FIELD(VX_DISTRIBUTION_SIZE, vx_distribution, buffer.row_bytes)},
    {},
};

vx_status vxQueryDistribution(vx_distribution distribution, vx_enum attribute, void *ptr,
                              vx_size size)
{
    return vxl_query(__func__, distribution, VX_TYPE_DISTRIBUTION, attributes, attribute, ptr,
                     size);
}

vx_status vxCopyDistribution(vx_distribution distribution, void *ptr, vx_enum usage,
                             vx_enum memory_type)
{
    vx_status status = vxl_check_access(__func__, distribution, VX_TYPE_DISTRIBUTION, VXL_COPY,
                                        usage, memory_type);
    if (status != VX_SUCCESS)
        return status;
    return vxl_copy_span(__func__, &distribution->base,
                         (struct vxl_span){0, distribution->buffer.row_bytes, 1}, ptr, 0, usage);
}

vx_status vxMapDistribution(vx_distribution distribution, vx_map_id *map_id, void **ptr,
                            vx_enum usage, vx_enum memory_type, vx_bitfield)
{
    vx_status status =
        vxl_check_access(__func__, distribution, VX_TYPE_DISTRIBUTION, VXL_MAP, usage, memory_type);
    return status == VX_SUCCESS
               ? vxl_map_bytes(__func__, &distribution->base, 0, usage, map_id, ptr)
               : status;
}

vx_status vxUnmapDistribution(vx_distribution distribution, vx_map_id map_id)
{
    return vxl_unmap(__func__, distribution, VX_TYPE_DISTRIBUTION, map_id);
}

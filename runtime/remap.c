#include "runtime/access.h"
#include "runtime/attribute.h"
#include "runtime/create.h"
#include "runtime/graph.h"

vx_remap vxl_remap_create(const char *function, vx_context context, uint64_t scope,
                          uint32_t source_width, uint32_t source_height, uint32_t width,
                          uint32_t height)
{
    vx_status status = vxl_check_size(function, context, source_width, source_height, false);
    if (status == VX_SUCCESS)
        status = vxl_check_size(function, context, width, height, false);
    if (status != VX_SUCCESS)
        return vxl_error_object(status);
    vx_remap remap =
        vxl_create(function, context, VX_TYPE_REMAP, sizeof *remap, vxl_destroy_buffered);
    if (!remap)
        return vxl_error_object(VX_ERROR_NO_MEMORY);
    remap->base.scope = scope;
    remap->source_width = source_width;
    remap->source_height = source_height;
    remap->width = width;
    remap->height = height;
    return vxl_with_buffer(function, remap, &remap->buffer, width * sizeof(vx_coordinates2df_t),
                           height);
}

vx_remap vxCreateRemap(vx_context context, vx_uint32 source_width, vx_uint32 source_height,
                       vx_uint32 width, vx_uint32 height)
{
    if (!vxl_expect(__func__, context, VX_TYPE_CONTEXT))
        return vxl_error_object(VX_ERROR_INVALID_REFERENCE);
    return vxl_remap_create(__func__, context, 0, source_width, source_height, width, height);
}

vx_remap vxCreateVirtualRemap(vx_graph graph, vx_uint32 source_width, vx_uint32 source_height,
                              vx_uint32 width, vx_uint32 height)
{
    if (!vxl_expect(__func__, graph, VX_TYPE_GRAPH))
        return vxl_error_object(VX_ERROR_INVALID_REFERENCE);
    return vxl_remap_create(__func__, graph->base.context, graph->id, source_width, source_height,
                            width, height);
}

vx_status vxReleaseRemap(vx_remap *remap)
{
    return vxl_release(__func__, remap, VX_TYPE_REMAP);
}

static const struct vxl_attribute attributes[] = {
    {VXL_FIELD(VX_REMAP_SOURCE_WIDTH, vx_remap, source_width)},
    {VXL_FIELD(VX_REMAP_SOURCE_HEIGHT, vx_remap, source_height)},
    {VXL_FIELD(VX_REMAP_DESTINATION_WIDTH, vx_remap, width)},
    {VXL_FIELD(VX_REMAP_DESTINATION_HEIGHT, vx_remap, height)},
    {},
};

vx_status vxQueryRemap(vx_remap remap, vx_enum attribute, void *ptr, vx_size size)
{
    return vxl_query(__func__, remap, VX_TYPE_REMAP, attributes, attribute, ptr, size);
}

static vx_status find_patch(const char *function, vx_remap remap, const vx_rectangle_t *rect,
                            vx_enum coordinate_type, struct vxl_span *span)
{
    if (coordinate_type != VX_TYPE_COORDINATES2DF)
        return vxl_fail(
            remap, VX_ERROR_INVALID_PARAMETERS,
            "%s: expected VX_TYPE_COORDINATES2DF as the coordinate type, given %#x (%s)", function,
            coordinate_type, vxl_type_name(coordinate_type));
    vx_status status =
        vxl_check_rectangle(function, &remap->base, remap->width, remap->height, rect);
    if (status == VX_SUCCESS)
        *span = (struct vxl_span){
            .offset = rect->start_y * vxl_buffer_pitch(&remap->buffer) +
                      rect->start_x * sizeof(vx_coordinates2df_t),
            .row_bytes = (rect->end_x - rect->start_x) * sizeof(vx_coordinates2df_t),
            .rows = rect->end_y - rect->start_y,
        };
    return status;
}

vx_status vxCopyRemapPatch(vx_remap remap, const vx_rectangle_t *rect, vx_size stride_y, void *ptr,
                           vx_enum coordinate_type, vx_enum usage, vx_enum memory_type)
{
    struct vxl_span span = {};
    vx_status status =
        vxl_check_access(__func__, remap, VX_TYPE_REMAP, VXL_COPY, usage, memory_type);
    if (status == VX_SUCCESS)
        status = find_patch(__func__, remap, rect, coordinate_type, &span);
    return status == VX_SUCCESS ? vxl_copy_span(__func__, &remap->base, span, ptr, stride_y, usage)
                                : status;
}

vx_status vxMapRemapPatch(vx_remap remap, const vx_rectangle_t *rect, vx_map_id *map_id,
                          vx_size *stride_y, void **ptr, vx_enum coordinate_type, vx_enum usage,
                          vx_enum memory_type)
{
    struct vxl_span span = {};
    vx_status status =
        vxl_check_access(__func__, remap, VX_TYPE_REMAP, VXL_MAP, usage, memory_type);
    if (status == VX_SUCCESS)
        status = find_patch(__func__, remap, rect, coordinate_type, &span);
    if (status != VX_SUCCESS)
        return status;
    if (!stride_y)
        return vxl_refuse_null(__func__, remap, "stride_y");
    *stride_y = vxl_buffer_pitch(&remap->buffer);
    return vxl_map_bytes(__func__, &remap->base, span.offset, usage, map_id, ptr);
}

vx_status vxUnmapRemapPatch(vx_remap remap, vx_map_id map_id)
{
    return vxl_unmap(__func__, remap, VX_TYPE_REMAP, map_id);
}

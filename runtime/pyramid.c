#include <math.h>

#include "runtime/attribute.h"
#include "runtime/create.h"
#include "runtime/graph.h"

uint32_t vxl_level_size(uint32_t base, float scale, unsigned level)
{
    /* Four ORB levels make exactly an octave, which the rounded constant would miss. */
    double factor = scale == VX_SCALE_PYRAMID_ORB ? exp2(-0.25 * level) : pow(scale, level);
    return (uint32_t)fmin(fmax(ceil(base * factor), base > 0), VXL_MAX_DIMENSION + 1.0);
}

vx_pyramid vxl_pyramid_create(const char *function, vx_context context, uint64_t scope,
                              size_t levels, float scale, uint32_t width, uint32_t height,
                              vx_df_image format)
{
    const vxl_format_info_t *info = vxlFindFormat(format);
    if (levels < 1 || levels > VXL_MAX_PARTS || !isfinite(scale) || scale <= 0)
        return vxl_error_object(
            vxl_fail(context, VX_ERROR_INVALID_PARAMETERS,
                     "%s: expected 1 to %d levels and a positive scale, given %zu and %g", function,
                     VXL_MAX_PARTS, levels, scale));
    if (info && info->chroma_width > 1)
        return vxl_error_object(vxl_fail(context, VX_ERROR_INVALID_FORMAT,
                                         "%s: expected a format without subsampling, given %s",
                                         function, info->name));
    vx_status status = vxl_check_size(function, context, width, height, scope != 0);
    if (status != VX_SUCCESS)
        return vxl_error_object(status);
    vx_pyramid pyramid = vxl_create(function, context, VX_TYPE_PYRAMID, sizeof *pyramid, nullptr);
    if (!pyramid)
        return vxl_error_object(VX_ERROR_NO_MEMORY);
    pyramid->base.scope = scope;
    pyramid->scale = scale;
    for (unsigned level = 0; level < levels && status == VX_SUCCESS; level++)
        status = vxl_adopt_part(function, pyramid,
                                vxl_image_allocate(function, context, scope,
                                                   vxl_level_size(width, scale, level),
                                                   vxl_level_size(height, scale, level), format));
    return status == VX_SUCCESS ? pyramid : vxl_abandon(pyramid, status);
}

vx_pyramid vxCreatePyramid(vx_context context, vx_size levels, vx_float32 scale, vx_uint32 width,
                           vx_uint32 height, vx_df_image format)
{
    if (!vxl_expect(__func__, context, VX_TYPE_CONTEXT))
        return vxl_error_object(VX_ERROR_INVALID_REFERENCE);
    return vxl_pyramid_create(__func__, context, 0, levels, scale, width, height, format);
}

vx_pyramid vxCreateVirtualPyramid(vx_graph graph, vx_size levels, vx_float32 scale, vx_uint32 width,
                                  vx_uint32 height, vx_df_image format)
{
    if (!vxl_expect(__func__, graph, VX_TYPE_GRAPH))
        return vxl_error_object(VX_ERROR_INVALID_REFERENCE);
    return vxl_pyramid_create(__func__, graph->base.context, graph->id, levels, scale, width,
                              height, format);
}

vx_status vxReleasePyramid(vx_pyramid *pyramid)
{
    return vxl_release(__func__, pyramid, VX_TYPE_PYRAMID);
}

static vx_status get_width(void *pyramid, void *value)
{
    *(vx_uint32 *)value = vxl_base_image(pyramid)->width;
    return VX_SUCCESS;
}

static vx_status get_height(void *pyramid, void *value)
{
    *(vx_uint32 *)value = vxl_base_image(pyramid)->height;
    return VX_SUCCESS;
}

static vx_status get_format(void *pyramid, void *value)
{
    *(vx_df_image *)value = vxl_base_image(pyramid)->format;
    return VX_SUCCESS;
}

static const struct vxl_attribute attributes[] = {
    {VXL_COMPUTED(VX_PYRAMID_LEVELS, vx_size, vxl_get_part_count)},
    {VXL_FIELD(VX_PYRAMID_SCALE, vx_pyramid, scale)},
    {VXL_COMPUTED(VX_PYRAMID_WIDTH, vx_uint32, get_width)},
    {VXL_COMPUTED(VX_PYRAMID_HEIGHT, vx_uint32, get_height)},
    {VXL_COMPUTED(VX_PYRAMID_FORMAT, vx_df_image, get_format)},
    {},
};

vx_status vxQueryPyramid(vx_pyramid pyramid, vx_enum attribute, void *ptr, vx_size size)
{
    return vxl_query(__func__, pyramid, VX_TYPE_PYRAMID, attributes, attribute, ptr, size);
}

vx_image vxGetPyramidLevel(vx_pyramid pyramid, vx_uint32 index)
{
    return vxl_retain_part(__func__, pyramid, VX_TYPE_PYRAMID, index);
}

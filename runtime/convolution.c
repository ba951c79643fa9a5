#include "runtime/access.h"
#include "runtime/attribute.h"
#include "runtime/create.h"
#include "runtime/graph.h"

static bool is_side(size_t side)
{
    return side % 2 == 1 && side >= 3 && side <= VXL_MAX_CONVOLUTION;
}

vx_convolution vxl_convolution_create(const char *function, vx_context context, uint64_t scope,
                                      size_t columns, size_t rows)
{
    if (!is_side(columns) || !is_side(rows))
        return vxl_error_object(
            vxl_fail(context, VX_ERROR_INVALID_DIMENSION,
                     "%s: expected odd columns and rows from 3 to %d, given %zu and %zu", function,
                     VXL_MAX_CONVOLUTION, columns, rows));
    /* The coefficients follow the object. */
    vx_convolution convolution =
        vxl_create(function, context, VX_TYPE_CONVOLUTION,
                   sizeof *convolution + columns * rows * sizeof(int16_t), nullptr);
    if (!convolution)
        return vxl_error_object(VX_ERROR_NO_MEMORY);
    convolution->base.scope = scope;
    convolution->columns = columns;
    convolution->rows = rows;
    convolution->scale = 1;
    convolution->data = (int16_t *)(convolution + 1);
    return convolution;
}

vx_convolution vxCreateConvolution(vx_context context, vx_size columns, vx_size rows)
{
    if (!vxl_expect(__func__, context, VX_TYPE_CONTEXT))
        return vxl_error_object(VX_ERROR_INVALID_REFERENCE);
    return vxl_convolution_create(__func__, context, 0, columns, rows);
}

vx_convolution vxCreateVirtualConvolution(vx_graph graph, vx_size columns, vx_size rows)
{
    if (!vxl_expect(__func__, graph, VX_TYPE_GRAPH))
        return vxl_error_object(VX_ERROR_INVALID_REFERENCE);
    return vxl_convolution_create(__func__, graph->base.context, graph->id, columns, rows);
}

vx_status vxReleaseConvolution(vx_convolution *convolution)
{
    return vxl_release(__func__, convolution, VX_TYPE_CONVOLUTION);
}

static size_t data_bytes(vx_convolution convolution)
{
    return convolution->columns * convolution->rows * sizeof *convolution->data;
}

static vx_status get_size(void *convolution, void *value)
{
    *(vx_size *)value = data_bytes(convolution);
    return VX_SUCCESS;
}

static vx_status set_scale(void *convolution, const void *value)
{
    vx_uint32 scale = *(const vx_uint32 *)value;
    if (__builtin_popcount(scale) != 1)
        return vxl_fail(nullptr, VX_ERROR_INVALID_VALUE,
                        "expected a scale that is a power of two, given %u", scale);
    ((vx_convolution)convolution)->scale = scale;
    return VX_SUCCESS;
}

static const struct vxl_attribute attributes[] = {
    {VXL_FIELD(VX_CONVOLUTION_ROWS, vx_convolution, rows)},
    {VXL_FIELD(VX_CONVOLUTION_COLUMNS, vx_convolution, columns)},
    {VXL_FIELD(VX_CONVOLUTION_SCALE, vx_convolution, scale), .set = set_scale},
    {VXL_COMPUTED(VX_CONVOLUTION_SIZE, vx_size, get_size)},
    {},
};

vx_status vxQueryConvolution(vx_convolution convolution, vx_enum attribute, void *ptr, vx_size size)
{
    return vxl_query(__func__, convolution, VX_TYPE_CONVOLUTION, attributes, attribute, ptr, size);
}

vx_status vxSetConvolutionAttribute(vx_convolution convolution, vx_enum attribute, const void *ptr,
                                    vx_size size)
{
    return vxl_set_attribute(__func__, convolution, VX_TYPE_CONVOLUTION, attributes, attribute, ptr,
                             size);
}

vx_status vxCopyConvolutionCoefficients(vx_convolution convolution, void *ptr, vx_enum usage,
                                        vx_enum memory_type)
{
    vx_status status =
        vxl_check_access(__func__, convolution, VX_TYPE_CONVOLUTION, VXL_COPY, usage, memory_type);
    if (status != VX_SUCCESS)
        return status;
    if (!ptr)
        return vxl_refuse_null(__func__, convolution, "ptr");
    vxl_copy_bytes(convolution->data, ptr, data_bytes(convolution), usage);
    return VX_SUCCESS;
}

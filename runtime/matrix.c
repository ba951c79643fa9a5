#include <stdlib.h>

#include "runtime/access.h"
#include "runtime/attribute.h"
#include "runtime/graph.h"

static size_t data_bytes(vx_matrix matrix)
{
    return matrix->columns * matrix->rows * vxl_type_size(matrix->data_type);
}

static void destroy_matrix(vx_reference self)
{
    free(((vx_matrix)self)->data);
}

static vx_matrix create_matrix(const char *function, vx_context context, uint64_t scope,
                               vx_enum type, size_t columns, size_t rows)
{
    if (type < VX_TYPE_INT8 || type > VX_TYPE_FLOAT64)
        return vxl_error_object(vxl_fail(context, VX_ERROR_INVALID_TYPE,
                                         "%s: expected an integer or float type, given %#x (%s)",
                                         function, type, vxl_type_name(type)));
    if (VXL_MIN(columns, rows) == 0 || VXL_MAX(columns, rows) > VXL_MAX_DIMENSION)
        return vxl_error_object(vxl_fail(context, VX_ERROR_INVALID_DIMENSION,
                                         "%s: expected 1 to %d columns and rows, given %zu and %zu",
                                         function, VXL_MAX_DIMENSION, columns, rows));
    vx_matrix matrix =
        vxl_create(function, context, VX_TYPE_MATRIX, sizeof *matrix, destroy_matrix);
    if (!matrix)
        return vxl_error_object(VX_ERROR_NO_MEMORY);
    matrix->base.scope = scope;
    matrix->data_type = type;
    matrix->columns = columns;
    matrix->rows = rows;
    matrix->data = calloc(rows, columns * vxl_type_size(type));
    if (!matrix->data)
        return vxl_abandon(matrix, vxl_fail(context, VX_ERROR_NO_MEMORY,
                                            "%s: out of memory: the matrix needs %zu bytes",
                                            function, data_bytes(matrix)));
    return matrix;
}

vx_matrix vxCreateMatrix(vx_context context, vx_enum type, vx_size columns, vx_size rows)
{
    if (!vxl_expect(__func__, context, VX_TYPE_CONTEXT))
        return vxl_error_object(VX_ERROR_INVALID_REFERENCE);
    return create_matrix(__func__, context, 0, type, columns, rows);
}

vx_matrix vxCreateVirtualMatrix(vx_graph graph, vx_enum type, vx_size columns, vx_size rows)
{
    if (!vxl_expect(__func__, graph, VX_TYPE_GRAPH))
        return vxl_error_object(VX_ERROR_INVALID_REFERENCE);
    return create_matrix(__func__, graph->base.context, graph->id, type, columns, rows);
}

vx_status vxReleaseMatrix(vx_matrix *matrix)
{
    return vxl_release(__func__, matrix, VX_TYPE_MATRIX);
}

static vx_status get_size(void *matrix, void *value)
{
    *(vx_size *)value = data_bytes(matrix);
    return VX_SUCCESS;
}

static vx_status get_origin(void *object, void *value)
{
    vx_matrix matrix = object;
    *(vx_coordinates2d_t *)value = (vx_coordinates2d_t){matrix->columns / 2, matrix->rows / 2};
    return VX_SUCCESS;
}

static const struct vxl_attribute attributes[] = {
    {VXL_FIELD(VX_MATRIX_TYPE, vx_matrix, data_type)},
    {VXL_FIELD(VX_MATRIX_ROWS, vx_matrix, rows)},
    {VXL_FIELD(VX_MATRIX_COLUMNS, vx_matrix, columns)},
    {VXL_COMPUTED(VX_MATRIX_SIZE, vx_size, get_size)},
    {VXL_COMPUTED(VX_MATRIX_ORIGIN, vx_coordinates2d_t, get_origin)},
    {VXL_CONSTANT(VX_MATRIX_PATTERN, vx_enum, VX_PATTERN_OTHER)},
    {0},
};

vx_status vxQueryMatrix(vx_matrix matrix, vx_enum attribute, void *ptr, vx_size size)
{
    return vxl_query(__func__, matrix, VX_TYPE_MATRIX, attributes, attribute, ptr, size);
}

vx_status vxCopyMatrix(vx_matrix matrix, void *ptr, vx_enum usage, vx_enum memory_type)
{
    vx_status status =
        vxl_check_access(__func__, matrix, VX_TYPE_MATRIX, VXL_COPY, usage, memory_type);
    if (status != VX_SUCCESS)
        return status;
    if (!ptr)
        return vxl_refuse_null(__func__, matrix, "ptr");
    vxl_copy_bytes(matrix->data, ptr, data_bytes(matrix), usage);
    return VX_SUCCESS;
}

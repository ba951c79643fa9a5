#include <stdlib.h>

#include "runtime/access.h"
#include "runtime/attribute.h"
#include "runtime/create.h"
#include "runtime/graph.h"

static size_t data_bytes(vx_matrix matrix)
{
    return matrix->columns * matrix->rows * vxl_type_size(matrix->data_type);
}

static void destroy_matrix(vx_reference self)
{
    free(((vx_matrix)self)->data);
}

vx_matrix vxl_matrix_create(const char *function, vx_context context, uint64_t scope, vx_enum type,
                            size_t columns, size_t rows)
{
    if (!vxl_is_number_type(type))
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
    matrix->pattern = VX_PATTERN_OTHER;
    matrix->origin = (vx_coordinates2d_t){(vx_uint32)(columns / 2), (vx_uint32)(rows / 2)};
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
    return vxl_matrix_create(__func__, context, 0, type, columns, rows);
}

vx_matrix vxCreateVirtualMatrix(vx_graph graph, vx_enum type, vx_size columns, vx_size rows)
{
    if (!vxl_expect(__func__, graph, VX_TYPE_GRAPH))
        return vxl_error_object(VX_ERROR_INVALID_REFERENCE);
    return vxl_matrix_create(__func__, graph->base.context, graph->id, type, columns, rows);
}

static bool is_in_pattern(vx_matrix matrix, size_t column, size_t row)
{
    if (matrix->pattern == VX_PATTERN_CROSS)
        return column == matrix->columns / 2 || row == matrix->rows / 2;
    /* From the centre, in radii. With odd sides, no cell is exactly on the rim. */
    double x = (double)(2 * column + 1) / (double)matrix->columns - 1;
    double y = (double)(2 * row + 1) / (double)matrix->rows - 1;
    return matrix->pattern == VX_PATTERN_BOX || x * x + y * y <= 1;
}

static vx_matrix create_pattern(const char *function, vx_context context, vx_enum pattern,
                                size_t columns, size_t rows, size_t origin_column,
                                size_t origin_row)
{
    if (!vxl_expect(function, context, VX_TYPE_CONTEXT))
        return vxl_error_object(VX_ERROR_INVALID_REFERENCE);
    if (pattern < VX_PATTERN_BOX || pattern > VX_PATTERN_DISK)
        return vxl_error_object(vxl_fail(context, VX_ERROR_INVALID_PARAMETERS,
                                         "%s: expected a box, cross or disk pattern, given %#x",
                                         function, pattern));
    if (pattern != VX_PATTERN_BOX && (columns % 2 == 0 || rows % 2 == 0))
        return vxl_error_object(vxl_fail(context, VX_ERROR_INVALID_DIMENSION,
                                         "%s: expected odd columns and rows, given %zu and %zu",
                                         function, columns, rows));
    vx_matrix matrix = vxl_matrix_create(function, context, 0, VX_TYPE_UINT8, columns, rows);
    if (vxl_error_status(matrix) != VX_SUCCESS)
        return matrix;
    if (origin_column >= columns || origin_row >= rows)
        return vxl_abandon(
            matrix, vxl_fail(context, VX_ERROR_INVALID_PARAMETERS,
                             "%s: expected an origin inside the %zux%zu matrix, given (%zu, %zu)",
                             function, columns, rows, origin_column, origin_row));
    matrix->base.read_only = true;
    matrix->pattern = pattern;
    matrix->origin = (vx_coordinates2d_t){(vx_uint32)origin_column, (vx_uint32)origin_row};
    uint8_t *cells = matrix->data;
    for (size_t i = 0; i < columns * rows; i++)
        cells[i] = is_in_pattern(matrix, i % columns, i / columns) ? UINT8_MAX : 0;
    return matrix;
}

vx_matrix vxCreateMatrixFromPattern(vx_context context, vx_enum pattern, vx_size columns,
                                    vx_size rows)
{
    return create_pattern(__func__, context, pattern, columns, rows, columns / 2, rows / 2);
}

vx_matrix vxCreateMatrixFromPatternAndOrigin(vx_context context, vx_enum pattern, vx_size columns,
                                             vx_size rows, vx_size origin_column,
                                             vx_size origin_row)
{
    return create_pattern(__func__, context, pattern, columns, rows, origin_column, origin_row);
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

static const struct vxl_attribute attributes[] = {
    {VXL_FIELD(VX_MATRIX_TYPE, vx_matrix, data_type)},
    {VXL_FIELD(VX_MATRIX_ROWS, vx_matrix, rows)},
    {VXL_FIELD(VX_MATRIX_COLUMNS, vx_matrix, columns)},
    {VXL_COMPUTED(VX_MATRIX_SIZE, vx_size, get_size)},
    {VXL_FIELD(VX_MATRIX_ORIGIN, vx_matrix, origin)},
    {VXL_FIELD(VX_MATRIX_PATTERN, vx_matrix, pattern)},
    {},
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

/* The objects that hold grids. Each takes what its declaration leaves open from its parameter, from
 * its node's other data, or from its numbers. */
#include <stdint.h>
#include <stdlib.h>

#include "runner/yaml/model.h"

enum {
    USUAL_BINS = 256
};

/* These give NULL with the error set, or the library's result. */

static void *create_scalar(const struct vxy_use *use, const struct vxy_data *,
                           const struct vxy_grid *grid)
{
    return vxCreateScalar(use->context, grid->item, nullptr);
}

static void *create_array(const struct vxy_use *use, const struct vxy_data *data,
                          const struct vxy_grid *grid)
{
    size_t count = grid->shape[0];
    if (!data->count || count <= data->count)
        return vxCreateArray(use->context, grid->item, data->count ? data->count : count + !count);
    vxy_set_error("expected at most %u items, the array's capacity, given %zu", data->count, count);
    return nullptr;
}

static void *create_matrix(const struct vxy_use *use, const struct vxy_data *,
                           const struct vxy_grid *grid)
{
    return vxCreateMatrix(use->context, grid->item, grid->shape[1], grid->shape[0]);
}

static void *create_convolution(const struct vxy_use *use, const struct vxy_data *data,
                                const struct vxy_grid *grid)
{
    double given = 1;
    if (!vxy_optional_integer(data->declaration, "scale", 1, UINT32_MAX, &given))
        return nullptr;
    vx_uint32 scale = (vx_uint32)given;
    vx_convolution made = vxCreateConvolution(use->context, grid->shape[1], grid->shape[0]);
    if (vxy_created(made) &&
        vxy_ok(vxSetConvolutionAttribute(made, VX_CONVOLUTION_SCALE, &scale, sizeof scale)))
        return made;
    vxy_release(made);
    return nullptr;
}

static void *create_lut(const struct vxy_use *use, const struct vxy_data *,
                        const struct vxy_grid *grid)
{
    return vxCreateLUT(use->context, grid->item, grid->shape[0]);
}

static const struct vxy_type *sample_type(const struct vxy_use *use)
{
    return use->image.format ? vxy_type_of(vxlFindFormat(use->image.format)->sample_type) : nullptr;
}

/* By default the bins cover every value of the node's image, or 0 to 1 for floats. */
static void *create_distribution(const struct vxy_use *use, const struct vxy_data *data,
                                 const struct vxy_grid *grid)
{
    const struct vxy_type *type = sample_type(use) ? sample_type(use) : vxy_type_of(VX_TYPE_UINT8);
    double offset = type->size <= 2 ? type->min : 0;
    double range = type->size <= 2 ? type->max - type->min + 1 : 1;
    if (!vxy_optional_integer(data->declaration, "offset", INT32_MIN, INT32_MAX, &offset) ||
        !vxy_optional_integer(data->declaration, "range", 1, UINT32_MAX, &range))
        return nullptr;
    return vxCreateDistribution(use->context, grid->shape[0], (vx_int32)offset, (vx_uint32)range);
}

static void *create_remap(const struct vxy_use *use, const struct vxy_data *data,
                          const struct vxy_grid *grid)
{
    const size_t *shape = grid->shape;
    if (shape[2] != 2 || shape[0] > VXL_MAX_DIMENSION || shape[1] > VXL_MAX_DIMENSION) {
        vxy_set_error("expected the shape (rows, columns, 2), given %s", vxy_shape_text(grid).text);
        return nullptr;
    }
    struct vxy_shape source = {shape[1], shape[0]};
    if (data->port.width)
        source = (struct vxy_shape){data->port.width, data->port.height};
    else if (use->image.width)
        source = use->image;
    return vxCreateRemap(use->context, source.width, source.height, shape[1], shape[0]);
}

/* The node's other tensor or scalar, for data that says nothing of its own items. */
static vx_reference sibling_of(const struct vxy_use *use, const struct vxy_data *data)
{
    return use->model && !data->layout.item && vxy_object_type(use->model) == data->port.type
               ? use->model
               : nullptr;
}

static bool read_fixed_point(const struct vxy_data *data, vx_int8 *position)
{
    double given = *position;
    bool ok = vxy_optional_integer(data->declaration, "fixed_point", INT8_MIN, INT8_MAX, &given);
    *position = (vx_int8)(ok ? given : 0);
    return ok;
}

static void *create_tensor(const struct vxy_use *use, const struct vxy_data *data,
                           const struct vxy_grid *grid)
{
    struct vxy_grid dims = *grid;
    vx_int8 position = 0;
    if (sibling_of(use, data))
        vxQueryTensor((vx_tensor)use->model, VX_TENSOR_FIXED_POINT_POSITION, &position,
                      sizeof position);
    vxy_reverse_shape(&dims);
    return read_fixed_point(data, &position)
               ? vxCreateTensor(use->context, dims.rank, dims.shape, grid->item, position)
               : nullptr;
}

#define ROWS "a list of rows, such as [[1, 0, 0], [0, 1, 0]]"

static const struct kind {
    vx_enum type;
    int rank;     /* -1 for any */
    vx_enum item; /* the only one that it holds, if it is not 0 */
    const char *form;
    void *(*create)(const struct vxy_use *use, const struct vxy_data *data,
                    const struct vxy_grid *grid);
} kinds[] = {
    {VX_TYPE_SCALAR, 0, 0, "one number", create_scalar},
    {VX_TYPE_ARRAY, 1, 0, "a list", create_array},
    {VX_TYPE_MATRIX, 2, 0, ROWS, create_matrix},
    {VX_TYPE_CONVOLUTION, 2, VX_TYPE_INT16, ROWS, create_convolution},
    {VX_TYPE_LUT, 1, 0, "a list of entries", create_lut},
    {VX_TYPE_DISTRIBUTION, 1, VX_TYPE_UINT32, "a list of counts", create_distribution},
    {VX_TYPE_REMAP, 3, VX_TYPE_FLOAT32, "rows of [x, y]", create_remap},
    {VX_TYPE_TENSOR, -1, 0, "lists of numbers", create_tensor},
};

static const struct kind *kind_of(const struct vxy_data *data)
{
    size_t i = 0;
    while (i + 1 < VXY_COUNT(kinds) && kinds[i].type != data->port.type)
        i++;
    return &kinds[i];
}

static vx_enum stated_item(const struct vxy_data *data)
{
    if (kind_of(data)->item)
        return kind_of(data)->item;
    return data->layout.item ? data->layout.item : data->param ? data->param->item_type : 0;
}

vx_enum vxy_item_for(const struct vxy_use *use, const struct vxy_data *data, vx_enum given)
{
    if (stated_item(data))
        return stated_item(data);
    if (sibling_of(use, data))
        return vxy_layout_of(use->model).item;
    if (data->port.type == VX_TYPE_LUT) {
        vx_enum entry = sample_type(use) ? sample_type(use)->type
                        : use->model     ? vxy_layout_of(use->model).item
                                         : given;
        return entry == VX_TYPE_INT16 ? VX_TYPE_INT16 : VX_TYPE_UINT8;
    }
    /* NumPy's and YAML's numbers have 64 bits without anyone having asked for that. */
    if (given == VX_TYPE_INT64)
        return VX_TYPE_INT32;
    return given && given != VX_TYPE_FLOAT64 ? given : VX_TYPE_FLOAT32;
}

static bool spread(struct vxy_grid *grid, const struct vxy_grid *layout)
{
    const struct vxy_grid one = *grid;
    size_t size = vxy_item_size(one.item);
    *grid = *layout;
    grid->item = one.item;
    bool ok = vxy_grid_allocate(grid);
    for (size_t i = 0, count = vxy_grid_count(grid); ok && i < count; i++)
        memcpy((char *)grid->items + i * size, one.items, size);
    free(one.items);
    return ok;
}

/* A row or a column passes for a list, and a list for a row where the node takes any shape. */
static void adapt_rank(const struct vxy_data *data, int rank, struct vxy_grid *grid)
{
    size_t count = vxy_grid_count(grid);
    bool is_vector =
        grid->rank == 1 || (grid->rank == 2 && (grid->shape[0] == 1 || grid->shape[1] == 1));
    if (is_vector && (rank == 1 || (rank == 0 && count == 1)))
        *grid = (struct vxy_grid){grid->item, rank, {count}, grid->items};
    else if (grid->rank == 1 && rank == 2 && (!data->param || data->param->rows <= 1))
        *grid = (struct vxy_grid){grid->item, 2, {1, count}, grid->items};
}

static bool fit_shape(const struct vxy_data *data, struct vxy_grid *grid)
{
    const struct kind *kind = kind_of(data);
    const vxl_param_info_t *param = data->param;
    struct vxy_grid layout = data->layout;
    if (data->port.type == VX_TYPE_DISTRIBUTION && data->count)
        layout = (struct vxy_grid){.rank = 1, .shape = {data->count}};
    if (grid->rank == 0 && layout.rank > 0 && !spread(grid, &layout))
        return false;
    adapt_rank(data, kind->rank, grid);
    if (kind->rank < 0 ? grid->rank == 0 : (int)grid->rank != kind->rank)
        return VXY_FAIL("expected the %s as %s, given the shape %s", vxy_type_name(kind->type),
                        kind->form, vxy_shape_text(grid).text);
    if (layout.rank && (layout.rank != grid->rank ||
                        memcmp(layout.shape, grid->shape, grid->rank * sizeof *grid->shape) != 0))
        return VXY_FAIL("expected the declared shape %s, given %s", vxy_shape_text(&layout).text,
                        vxy_shape_text(grid).text);
    if (param && param->rows && (grid->shape[0] != param->rows || grid->shape[1] != param->columns))
        return VXY_FAIL("expected a matrix of %u rows and %u columns, given %zu and %zu",
                        param->rows, param->columns, grid->shape[0], grid->shape[1]);
    return true;
}

vx_reference vxy_make_table(const struct vxy_use *use, const struct vxy_data *data,
                            struct vxy_grid *grid)
{
    bool is_scalar = data->port.type == VX_TYPE_SCALAR;
    vx_enum item = vxy_item_for(use, data, grid->item);
    if (vxy_field_count(item) && item != grid->item && !is_scalar &&
        !vxy_rows_to_structs(grid, item))
        return nullptr;
    if (!vxy_grid_convert(grid, item) || !fit_shape(data, grid) ||
        (data->port.transposed && !vxy_grid_transpose(grid)))
        return nullptr;
    vx_reference made = kind_of(data)->create(use, data, grid);
    if (made && vxy_created(made) && vxy_grid_copy(grid, made, VX_WRITE_ONLY))
        return made;
    vxy_release(made);
    return nullptr;
}

static bool make_virtual_tensor(const struct vxy_use *use, struct vxy_data *data)
{
    struct vxy_grid dims = data->layout;
    vx_int8 position = 0;
    vxy_reverse_shape(&dims);
    return read_fixed_point(data, &position) &&
           vxy_adopt(data,
                     vxCreateVirtualTensor(use->graph, dims.rank, dims.shape, stated_item(data),
                                           position),
                     true);
}

static bool make_zeros(const struct vxy_use *use, struct vxy_data *data, struct vxy_grid grid)
{
    vx_reference made = vxy_grid_allocate(&grid) ? vxy_make_table(use, data, &grid) : nullptr;
    free(grid.items);
    return made ? vxy_adopt(data, made, false) : VXY_LOCATE(data->key);
}

/* A scalar result whose type the op leaves open is like the node's pixels, or its other scalars. */
static bool make_empty_scalar(const struct vxy_use *use, struct vxy_data *data)
{
    vx_enum item = vxy_is_written(data) ? stated_item(data) : data->layout.item;
    if (!item && vxy_is_written(data))
        item = sample_type(use) ? sample_type(use)->type : use->number;
    return item ? vxy_adopt(data, vxCreateScalar(use->context, item, nullptr), false)
                : vxy_report_incomplete(data, data->is_input ? "a value" : "an item type");
}

bool vxy_make_empty(const struct vxy_use *use, struct vxy_data *data)
{
    vx_enum type = data->port.type;
    struct vxy_grid grid = data->layout;
    bool is_open = vxy_is_written(data) && (!vxy_is_complete(data) || !vxy_must_be_real(data));
    if (!vxy_has_grid(type))
        return vxy_report_incomplete(data, "a value");
    if (type == VX_TYPE_SCALAR)
        return make_empty_scalar(use, data);
    if (type == VX_TYPE_TENSOR && is_open)
        return make_virtual_tensor(use, data);
    if (type == VX_TYPE_ARRAY && is_open)
        return vxy_adopt(data, vxCreateVirtualArray(use->graph, stated_item(data), data->count),
                         true);
    grid.item = vxy_item_for(use, data, type == VX_TYPE_ARRAY ? VX_TYPE_KEYPOINT : 0);
    if (type == VX_TYPE_DISTRIBUTION)
        grid = (struct vxy_grid){grid.item, 1, {data->count ? data->count : USUAL_BINS}};
    else if (type == VX_TYPE_ARRAY && data->count)
        grid.rank = 1;
    if (grid.rank > 0)
        return make_zeros(use, data, grid);
    return vxy_report_incomplete(data, data->is_input          ? "a value"
                                       : type == VX_TYPE_ARRAY ? "a capacity"
                                                               : "a shape");
}

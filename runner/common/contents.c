/* Grids to and from objects. */
#include "runner/common/grid.h"
#include "runner/common/image.h"

#define HOST VX_MEMORY_TYPE_HOST
#define QUERY(function, object, attribute, place)                                                  \
    function(object, attribute, &(place), sizeof(place))

static void describe_scalar(void *scalar, struct vxy_grid *grid)
{
    QUERY(vxQueryScalar, scalar, VX_SCALAR_TYPE, grid->item);
}

static vx_status copy_scalar(void *scalar, const struct vxy_grid *grid, vx_enum usage)
{
    return vxCopyScalar(scalar, grid->items, usage, HOST);
}

static void describe_array(void *array, struct vxy_grid *grid)
{
    QUERY(vxQueryArray, array, VX_ARRAY_ITEMTYPE, grid->item);
    QUERY(vxQueryArray, array, VX_ARRAY_NUMITEMS, grid->shape[0]);
}

static vx_status copy_array(void *array, const struct vxy_grid *grid, vx_enum usage)
{
    size_t count = grid->shape[0];
    size_t size = vxy_item_size(grid->item);
    vx_status status = usage == VX_WRITE_ONLY ? vxTruncateArray(array, 0) : VX_SUCCESS;
    if (status != VX_SUCCESS || count == 0)
        return status;
    return usage == VX_WRITE_ONLY
               ? vxAddArrayItems(array, count, grid->items, size)
               : vxCopyArrayRange(array, 0, count, size, grid->items, usage, HOST);
}

static void describe_matrix(void *matrix, struct vxy_grid *grid)
{
    QUERY(vxQueryMatrix, matrix, VX_MATRIX_TYPE, grid->item);
    QUERY(vxQueryMatrix, matrix, VX_MATRIX_ROWS, grid->shape[0]);
    QUERY(vxQueryMatrix, matrix, VX_MATRIX_COLUMNS, grid->shape[1]);
}

static vx_status copy_matrix(void *matrix, const struct vxy_grid *grid, vx_enum usage)
{
    return vxCopyMatrix(matrix, grid->items, usage, HOST);
}

static void describe_convolution(void *convolution, struct vxy_grid *grid)
{
    grid->item = VX_TYPE_INT16;
    QUERY(vxQueryConvolution, convolution, VX_CONVOLUTION_ROWS, grid->shape[0]);
    QUERY(vxQueryConvolution, convolution, VX_CONVOLUTION_COLUMNS, grid->shape[1]);
}

static vx_status copy_convolution(void *convolution, const struct vxy_grid *grid, vx_enum usage)
{
    return vxCopyConvolutionCoefficients(convolution, grid->items, usage, HOST);
}

static void describe_lut(void *lut, struct vxy_grid *grid)
{
    QUERY(vxQueryLUT, lut, VX_LUT_TYPE, grid->item);
    QUERY(vxQueryLUT, lut, VX_LUT_COUNT, grid->shape[0]);
}

static vx_status copy_lut(void *lut, const struct vxy_grid *grid, vx_enum usage)
{
    return vxCopyLUT(lut, grid->items, usage, HOST);
}

static void describe_distribution(void *distribution, struct vxy_grid *grid)
{
    grid->item = VX_TYPE_UINT32;
    QUERY(vxQueryDistribution, distribution, VX_DISTRIBUTION_BINS, grid->shape[0]);
}

static vx_status copy_distribution(void *distribution, const struct vxy_grid *grid, vx_enum usage)
{
    return vxCopyDistribution(distribution, grid->items, usage, HOST);
}

static void describe_remap(void *remap, struct vxy_grid *grid)
{
    vx_uint32 width = 0;
    vx_uint32 height = 0;
    QUERY(vxQueryRemap, remap, VX_REMAP_DESTINATION_WIDTH, width);
    QUERY(vxQueryRemap, remap, VX_REMAP_DESTINATION_HEIGHT, height);
    *grid = (struct vxy_grid){VX_TYPE_FLOAT32, grid->rank, {height, width, 2}};
}

static vx_status copy_remap(void *remap, const struct vxy_grid *grid, vx_enum usage)
{
    const vx_rectangle_t whole = {0, 0, grid->shape[1], grid->shape[0]};
    return vxCopyRemapPatch(remap, &whole, grid->shape[1] * sizeof(vx_coordinates2df_t),
                            grid->items, VX_TYPE_COORDINATES2DF, usage, HOST);
}

static void describe_tensor(void *tensor, struct vxy_grid *grid)
{
    QUERY(vxQueryTensor, tensor, VX_TENSOR_DATA_TYPE, grid->item);
    QUERY(vxQueryTensor, tensor, VX_TENSOR_NUMBER_OF_DIMS, grid->rank);
    vxQueryTensor(tensor, VX_TENSOR_DIMS, grid->shape, grid->rank * sizeof *grid->shape);
    vxy_reverse_shape(grid);
}

static vx_status copy_tensor(void *tensor, const struct vxy_grid *grid, vx_enum usage)
{
    const vx_size start[VXY_MAX_RANK] = {};
    vx_size strides[VXY_MAX_RANK] = {vxy_item_size(grid->item)};
    struct vxy_grid dims = *grid;
    vxy_reverse_shape(&dims);
    for (size_t d = 1; d < dims.rank; d++)
        strides[d] = strides[d - 1] * dims.shape[d - 1];
    return vxCopyTensorPatch(tensor, dims.rank, start, dims.shape, strides, grid->items, usage,
                             HOST);
}

static const struct kind {
    vx_enum type;
    size_t rank;
    void (*describe)(void *object, struct vxy_grid *grid);
    vx_status (*copy)(void *object, const struct vxy_grid *grid, vx_enum usage);
} kinds[] = {
    {VX_TYPE_SCALAR, 0, describe_scalar, copy_scalar},
    {VX_TYPE_ARRAY, 1, describe_array, copy_array},
    {VX_TYPE_MATRIX, 2, describe_matrix, copy_matrix},
    {VX_TYPE_CONVOLUTION, 2, describe_convolution, copy_convolution},
    {VX_TYPE_LUT, 1, describe_lut, copy_lut},
    {VX_TYPE_DISTRIBUTION, 1, describe_distribution, copy_distribution},
    {VX_TYPE_REMAP, 3, describe_remap, copy_remap},
    {VX_TYPE_TENSOR, 0, describe_tensor, copy_tensor},
};

static const struct kind *kind_of(vx_enum type)
{
    for (size_t i = 0; i < VXY_COUNT(kinds); i++) {
        if (kinds[i].type == type)
            return &kinds[i];
    }
    return nullptr;
}

bool vxy_has_grid(vx_enum type)
{
    return kind_of(type) != nullptr;
}

struct vxy_grid vxy_layout_of(vx_reference object)
{
    const struct kind *kind = kind_of(vxy_object_type(object));
    struct vxy_grid grid = {.rank = kind ? kind->rank : 0};
    if (kind)
        kind->describe(object, &grid);
    return grid;
}

bool vxy_grid_copy(const struct vxy_grid *grid, vx_reference object, vx_enum usage)
{
    const struct kind *kind = kind_of(vxy_object_type(object));
    return kind ? vxy_ok(kind->copy(object, grid, usage))
                : VXY_FAIL("expected an object that holds numbers");
}

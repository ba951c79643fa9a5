#include "runner/common/grid.h"

#include <stdlib.h>

#include "runner/common/raster.h"

static const vxl_choice_t structs[] = {
    {"keypoint", VX_TYPE_KEYPOINT},
    {"rectangle", VX_TYPE_RECTANGLE},
    {"coordinates2d", VX_TYPE_COORDINATES2D},
    {"coordinates3d", VX_TYPE_COORDINATES3D},
    {"coordinates2df", VX_TYPE_COORDINATES2DF},
    {"line_2d", VX_TYPE_LINE_2D},
    {"blob", VXL_TYPE_BLOB},
    {"hog_params", VX_TYPE_HOG_PARAMS},
    {"hough_lines_params", VX_TYPE_HOUGH_LINES_PARAMS},
    {"tensor_matrix_multiply_params", VX_TYPE_TENSOR_MATRIX_MULTIPLY_PARAMS},
    {},
};

static vxl_choice_t item_at(size_t index)
{
    const struct vxy_type *type = vxy_types;
    for (; type->name && index > 0; type++)
        index--;
    return type->name ? (vxl_choice_t){type->name, type->type} : structs[index];
}

static const char *item_name_at(const void *, size_t index)
{
    return item_at(index).name;
}

struct vxy_names vxy_item_names(void)
{
    return (struct vxy_names){item_name_at, nullptr, true};
}

vx_enum vxy_item_at(size_t index)
{
    return item_at(index).value;
}

const char *vxy_item_name(vx_enum item)
{
    const struct vxy_type *number = vxy_type_of(item);
    return number ? number->name : vxy_choice_name(structs, item);
}

size_t vxy_field_count(vx_enum item)
{
    size_t count = 0;
    while (vxlGetStructField(item, count))
        count++;
    return count;
}

/* No struct has padding after its last field. */
size_t vxy_item_size(vx_enum item)
{
    const struct vxy_type *number = vxy_type_of(item);
    if (number)
        return number->size;
    const vxl_field_info_t *last = vxlGetStructField(item, vxy_field_count(item) - 1);
    return last ? last->offset + vxy_type_of(last->type)->size : 0;
}

double vxy_grid_bytes(const struct vxy_grid *grid)
{
    double bytes = (double)vxy_item_size(grid->item);
    for (size_t axis = 0; axis < grid->rank; axis++)
        bytes *= (double)grid->shape[axis];
    return bytes;
}

size_t vxy_grid_count(const struct vxy_grid *grid)
{
    size_t count = 1;
    for (size_t axis = 0; axis < grid->rank; axis++)
        count *= grid->shape[axis];
    return count;
}

bool vxy_grid_allocate(struct vxy_grid *grid)
{
    double bytes = vxy_grid_bytes(grid);
    /* Asking the system for its memory costs more than a small grid does. */
    grid->items = bytes < 1e6 || vxy_fits_memory(bytes) ? calloc((size_t)bytes + 1, 1) : nullptr;
    return grid->items || VXY_FAIL("the shape %s needs %.0f MB, more memory than there is",
                                   vxy_shape_text(grid).text, bytes / 1e6);
}

bool vxy_grid_convert(struct vxy_grid *grid, vx_enum item)
{
    const struct vxy_type *from = vxy_type_of(grid->item);
    const struct vxy_type *to = vxy_type_of(item);
    if (item == grid->item)
        return true;
    if (!from || !to)
        return VXY_FAIL("expected items of type %s, given %s", vxy_item_name(item),
                        vxy_item_name(grid->item));
    void *old = grid->items;
    grid->item = item;
    bool ok = vxy_grid_allocate(grid);
    for (size_t i = 0, count = vxy_grid_count(grid); ok && i < count; i++) {
        double number = vxy_load(from, old, i);
        if ((ok = vxy_check_fit(to, number)))
            vxy_store(to, grid->items, i, number);
    }
    free(old);
    return ok;
}

void vxy_reverse_shape(struct vxy_grid *grid)
{
    const struct vxy_grid old = *grid;
    for (size_t axis = 0; axis < grid->rank; axis++)
        grid->shape[axis] = old.shape[grid->rank - 1 - axis];
}

bool vxy_grid_transpose(struct vxy_grid *grid)
{
    const struct vxy_grid old = *grid;
    size_t size = vxy_item_size(grid->item);
    vxy_reverse_shape(grid);
    bool ok = vxy_grid_allocate(grid);
    for (size_t from = 0, count = vxy_grid_count(grid); ok && from < count; from++) {
        size_t to = 0;
        for (size_t axis = old.rank, rest = from; axis-- > 0; rest /= old.shape[axis])
            to = to * old.shape[axis] + rest % old.shape[axis];
        memcpy((char *)grid->items + to * size, (char *)old.items + from * size, size);
    }
    free(old.items);
    return ok;
}

struct vxy_shape_text vxy_shape_text(const struct vxy_grid *grid)
{
    struct vxy_shape_text result = {"("};
    size_t used = 1;
    for (size_t axis = 0; axis < grid->rank; axis++)
        used += snprintf(result.text + used, sizeof result.text - used, "%s%zu", axis ? ", " : "",
                         grid->shape[axis]);
    snprintf(result.text + used, sizeof result.text - used, grid->rank == 1 ? ",)" : ")");
    return result;
}

/* Values as grids of numbers or of structs. */
#include <stdlib.h>

#include "runner/yaml/values.h"

/* A row of a table is a mapping. */
static bool read_nested(const struct vxy_value *value, struct vxy_grid *grid, size_t axis,
                        size_t *next)
{
    if (axis == grid->rank)
        return vxy_number(value, (double *)grid->items + (*next)++);
    if (value->kind < VXY_LIST || value->count != grid->shape[axis])
        return VXY_EXPECTED(value, "a row as long as the first");
    for (size_t i = 0; i < value->count; i++) {
        if (!read_nested(value->entries[i].value, grid, axis + 1, next))
            return false;
    }
    return true;
}

static bool read_lists(const struct vxy_value *value, struct vxy_grid *grid)
{
    size_t next = 0;
    *grid = (struct vxy_grid){VX_TYPE_FLOAT64};
    for (const struct vxy_value *first = value; first->kind >= VXY_LIST;
         first = first->entries[0].value) {
        if (grid->rank == VXY_MAX_RANK)
            return VXY_FAIL_AT(value, "expected at most %d dimensions", VXY_MAX_RANK);
        grid->shape[grid->rank++] = first->count;
        if (first->count == 0)
            break;
    }
    /* The other rows may be shorter than the first ones promise. */
    if (vxy_grid_bytes(grid) > (double)sizeof(double) * VXY_MAX_VALUES)
        return VXY_FAIL_AT(value, "expected rows as long as the first");
    return (vxy_grid_allocate(grid) || VXY_LOCATE(value)) && read_nested(value, grid, 0, &next);
}

/* OpenCV has rows and cols, or else sizes, and a dt such as "2f" that starts with the channels. */
static bool read_stored_shape(const struct vxy_value *mapping, struct vxy_grid *grid)
{
    const struct vxy_value *sizes = vxy_get(mapping, "sizes");
    const struct vxy_value *type = vxy_get(mapping, "dt");
    grid->rank = sizes ? sizes->count : 2;
    if (sizes && grid->rank >= VXY_MAX_RANK)
        return VXY_FAIL_AT(sizes, "expected at most %d sizes", VXY_MAX_RANK - 1);
    for (size_t axis = 0; axis < grid->rank; axis++) {
        vx_uint32 length;
        if (!vxy_whole_number(sizes ? sizes->entries[axis].value
                                    : vxy_require(mapping, axis ? "cols" : "rows"),
                              0, VXY_MAX_VALUES, &length))
            return false;
        grid->shape[axis] = length;
    }
    size_t channels = type ? strtoul(type->text, nullptr, 10) : 0;
    if (channels > 1)
        grid->shape[grid->rank++] = channels;
    return true;
}

bool vxy_read_numbers(const struct vxy_value *value, struct vxy_grid *grid)
{
    if (value->kind != VXY_MAPPING)
        return read_lists(value, grid);
    const struct vxy_value *data = vxy_get(value, "data");
    if (!data || data->kind != VXY_LIST)
        return VXY_EXPECTED(value, "lists of numbers, {rows: N, cols: N, data: [...]}, or a 'key' "
                                   "in the declaration that picks one of those");
    if (!read_lists(data, grid))
        return false;
    double bytes = vxy_grid_bytes(grid);
    return read_stored_shape(value, grid) &&
           (vxy_grid_bytes(grid) == bytes ||
            VXY_FAIL_AT(data, "expected the numbers of the shape %s, given %zu",
                        vxy_shape_text(grid).text, data->count));
}

static const char *field_at(const void *list, size_t index)
{
    const vxl_field_info_t *field = vxlGetStructField(*(const vx_enum *)list, index);
    return field ? field->name : nullptr;
}

/* A keypoint needs only its place, and a flag is false unless it is given. */
static size_t count_required(vx_enum item)
{
    size_t count = item == VX_TYPE_KEYPOINT ? 2 : vxy_field_count(item);
    while (count > 0 && vxlGetStructField(item, count - 1)->type == VX_TYPE_BOOL)
        count--;
    return count;
}

static bool allocate_structs(struct vxy_grid *grid)
{
    if (!vxy_grid_allocate(grid))
        return false;
    for (size_t i = 0; grid->item == VX_TYPE_KEYPOINT && i < vxy_grid_count(grid); i++)
        ((vx_keypoint_t *)grid->items)[i].tracking_status = 1;
    return true;
}

static bool read_struct(const struct vxy_value *value, vx_enum item, char *bytes)
{
    const struct vxy_names names = {field_at, &item};
    if (value->kind != VXY_MAPPING) {
        vxy_set_expected(value, "a mapping of fields");
        vxy_suggest("", names);
        return false;
    }
    for (const struct vxy_entry *entry = value->entries; entry < value->entries + value->count;
         entry++) {
        ptrdiff_t index = vxy_find("key", entry->key->text, names);
        if (index < 0)
            return VXY_LOCATE(entry->key);
        const vxl_field_info_t *field = vxlGetStructField(item, index);
        if (!vxy_typed_number(entry->value, vxy_type_of(field->type), bytes + field->offset, 0))
            return false;
    }
    for (size_t i = 0, required = count_required(item); i < required; i++) {
        if (!vxy_require(value, field_at(&item, i)))
            return false;
    }
    return true;
}

bool vxy_rows_to_structs(struct vxy_grid *grid, vx_enum item)
{
    const struct vxy_grid rows = *grid;
    size_t columns = rows.shape[1];
    size_t size = vxy_item_size(item);
    if (rows.rank != 2 || columns < count_required(item) || columns > vxy_field_count(item))
        return VXY_FAIL("expected a row of %zu to %zu fields for each %s, given the shape %s",
                        count_required(item), vxy_field_count(item), vxy_item_name(item),
                        vxy_shape_text(grid).text);
    *grid = (struct vxy_grid){item, 1, {rows.shape[0]}};
    bool ok = allocate_structs(grid);
    for (size_t i = 0; ok && i < rows.shape[0] * columns; i++) {
        const vxl_field_info_t *field = vxlGetStructField(item, i % columns);
        const struct vxy_type *type = vxy_type_of(field->type);
        double number = vxy_load(vxy_type_of(rows.item), rows.items, i);
        if ((ok = vxy_check_fit(type, number)))
            vxy_store(type, (char *)grid->items + i / columns * size + field->offset, 0, number);
    }
    free(rows.items);
    return ok;
}

bool vxy_read_structs(const struct vxy_value *value, vx_enum item, bool is_list,
                      struct vxy_grid *grid)
{
    /* A table of one row holds one struct. */
    bool has_rows = value->kind == VXY_LIST && (is_list || value->count == 1);
    if (is_list && !has_rows)
        return VXY_EXPECTED(value, "a list, such as [{x: 1, y: 2}]");
    if (is_list && value->count > 0 && value->entries[0].value->kind == VXY_LIST)
        return read_lists(value, grid) && (vxy_rows_to_structs(grid, item) || VXY_LOCATE(value));
    size_t size = vxy_item_size(item);
    *grid = (struct vxy_grid){item, is_list, {value->count}};
    bool ok = allocate_structs(grid) || VXY_LOCATE(value);
    for (size_t i = 0; ok && i < vxy_grid_count(grid); i++)
        ok = read_struct(has_rows ? value->entries[i].value : value, item,
                         (char *)grid->items + i * size);
    return ok;
}

/* Finds a constant's value, in the graph file or in another, and reads it as a grid. */
#include <stdlib.h>

#include "runner/yaml/model.h"

const char *vxy_path_of(const struct vxy_data *data)
{
    const vxl_binding_t *binding = data->built.binding;
    return binding && binding->path ? binding->path : data->path;
}

/* For a scalar whose type nothing else decides. */
static vx_enum type_by_spelling(const struct vxy_value *value)
{
    if (vxy_is_boolean(value))
        return VX_TYPE_BOOL;
    return value->text[strspn(value->text, " +-0123456789")] ? VX_TYPE_FLOAT32 : VX_TYPE_INT32;
}

static bool read_scalar(const struct vxy_data *data, const struct vxy_value *value, vx_enum item,
                        struct vxy_grid *grid)
{
    const vxl_choice_t *choices = data->param ? data->param->choices : nullptr;
    *grid = (struct vxy_grid){item};
    if (!vxy_grid_allocate(grid))
        return false;
    if (!choices)
        return vxy_typed_number(value, vxy_type_of(item), grid->items, 0);
    ptrdiff_t index = vxy_choose(value, data->param->name, vxy_choice_names(choices));
    if (index >= 0)
        vxy_store(vxy_type_of(item), grid->items, 0, choices[index].value);
    return index >= 0;
}

/* A list of mappings is one of keypoints, and any other one of numbers, unless something says. */
static vx_enum item_by_form(const struct vxy_data *data, const struct vxy_value *value)
{
    if (data->port.type == VX_TYPE_SCALAR)
        return type_by_spelling(value);
    bool has_points = data->port.type == VX_TYPE_ARRAY && value->kind == VXY_LIST &&
                      (value->count == 0 || vxy_get(value->entries[0].value, "x"));
    return has_points ? VX_TYPE_KEYPOINT : 0;
}

static bool from_value(const struct vxy_use *use, const struct vxy_data *data,
                       const struct vxy_value *value, vx_reference *result)
{
    if (data->port.type == VX_TYPE_THRESHOLD)
        return vxy_make_threshold(use, data, value, result);
    vx_enum item = vxy_item_for(use, data, item_by_form(data, value));
    bool is_scalar = data->port.type == VX_TYPE_SCALAR;
    struct vxy_grid grid = {};
    bool ok = vxy_field_count(item) ? vxy_read_structs(value, item, !is_scalar, &grid)
              : is_scalar           ? read_scalar(data, value, item, &grid)
                                    : vxy_read_numbers(value, &grid);
    ok = ok && ((*result = vxy_make_table(use, data, &grid)) || VXY_LOCATE(value));
    free(grid.items);
    return ok;
}

static bool from_npy(const struct vxy_use *use, const struct vxy_data *data, const char *path,
                     vx_reference *result)
{
    FILE *file = fopen(path, "rbe");
    if (!file)
        return VXY_FAIL_ERRNO(path);
    struct vxy_grid grid = {};
    bool ok = vxy_read_npy_grid(file, &grid) && (*result = vxy_make_table(use, data, &grid));
    free(grid.items);
    fclose(file);
    return ok || VXY_FAIL_IN(path);
}

static const char *key_at(const void *list, size_t index)
{
    const struct vxy_value *mapping = list;
    return index < mapping->count ? mapping->entries[index].key->text : nullptr;
}

/* The first of the keys that the file has. */
static const struct vxy_value *pick(const struct vxy_value *root, const struct vxy_value *keys)
{
    bool is_list = keys->kind == VXY_LIST && keys->count > 0;
    if (root->kind != VXY_MAPPING) {
        vxy_set_expected(root, "a mapping, since the declaration has a key");
        return nullptr;
    }
    for (size_t i = 0; i < (is_list ? keys->count : 1); i++) {
        const struct vxy_value *found =
            vxy_get(root, (is_list ? keys->entries[i].value : keys)->text);
        if (found)
            return found;
    }
    vxy_find("key", (is_list ? keys->entries[0].value : keys)->text,
             (struct vxy_names){key_at, root});
    vxy_add_place(root->place);
    return nullptr;
}

/* A table of one cell holds a number, for the types that take one. */
static const struct vxy_value *unwrap(const struct vxy_data *data, const struct vxy_value *table)
{
    bool takes_number = data->port.type == VX_TYPE_SCALAR || data->port.type == VX_TYPE_THRESHOLD;
    const struct vxy_value *row = table->count == 1 ? table->entries[0].value : nullptr;
    return takes_number && row && row->count == 1 ? row->entries[0].value : table;
}

static bool from_file(const struct vxy_use *use, const struct vxy_data *data, const char *path,
                      vx_reference *result)
{
    const struct vxy_value *keys = vxy_get(data->declaration, "key");
    bool is_table = vxy_has_extension(path, ".csv");
    if (data->port.type == VX_TYPE_THRESHOLD && vxy_has_extension(path, ".npy"))
        return VXY_FAIL("%s: expected the threshold '%s' in a .json or .yaml file", path,
                        data->port.name);
    if (vxy_has_extension(path, ".npy"))
        return from_npy(use, data, path, result);
    struct vxy_pool pool = {};
    const struct vxy_value *root = (is_table ? vxy_parse_csv : vxy_parse_file)(&pool, path);
    const struct vxy_value *value = root;
    if (root && (is_table || keys))
        value = is_table ? unwrap(data, root) : pick(root, keys);
    bool ok = value &&
              (value == root || data->port.type != VX_TYPE_MATRIX ||
               vxy_check_calibrated_size(use, root)) &&
              from_value(use, data, value, result);
    vxy_free_pool(&pool);
    return ok;
}

static bool from_pattern(const struct vxy_use *use, const struct vxy_data *data,
                         vx_reference *result)
{
    static const vxl_choice_t patterns[] = {
        {"box", VX_PATTERN_BOX}, {"cross", VX_PATTERN_CROSS}, {"disk", VX_PATTERN_DISK}, {}};
    const struct vxy_value *origin = vxy_get(data->declaration, "origin");
    const size_t *shape = data->layout.shape;
    vx_uint32 x = shape[1] / 2;
    vx_uint32 y = shape[0] / 2;
    ptrdiff_t index =
        vxy_choose(vxy_get(data->declaration, "pattern"), "pattern", vxy_choice_names(patterns));
    if (index < 0 || (origin && !vxy_pair(origin, "[x, y]", 0, &x, &y)))
        return false;
    if (data->layout.rank != 2)
        return VXY_EXPECTED(vxy_get(data->declaration, "shape"), "[rows, columns]");
    *result = (vx_reference)vxCreateMatrixFromPatternAndOrigin(use->context, patterns[index].value,
                                                               shape[1], shape[0], x, y);
    return vxy_created(*result) || VXY_LOCATE(data->declaration);
}

vx_reference vxy_make_constant(const struct vxy_use *use, const struct vxy_data *data)
{
    const char *path = vxy_path_of(data);
    vx_reference result = nullptr;
    bool ok;
    if (path)
        ok = from_file(use, data, path, &result) || (path == data->path && VXY_LOCATE(data->key));
    else if (data->value)
        ok = from_value(use, data, data->value, &result);
    else
        ok = from_pattern(use, data, &result);
    if (!ok)
        vxy_release(result);
    return ok ? result : nullptr;
}

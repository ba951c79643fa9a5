/* The declarations under inputs and data, and those that stand inline. */
#include <math.h>
#include <stdint.h>

#include "runner/yaml/model.h"

enum {
    MOST_KEYS = 64 /* each is searched for in the whole file */
};

static bool read_formats(const struct vxy_value *value, struct vxy_data *data)
{
    bool is_list = value->kind == VXY_LIST;
    if (is_list && (!data->is_input || value->count < 1 || value->count > VXL_MAX_PORT_FORMATS))
        return VXY_EXPECTED(value, "one format, or for an input a list of up to 8");
    for (size_t i = 0; i < (is_list ? value->count : 1); i++) {
        const struct vxy_value *name = is_list ? value->entries[i].value : value;
        vx_df_image format;
        if (!vxy_format(name, &format))
            return false;
        if (format == VX_DF_IMAGE_VIRT)
            return !is_list || VXY_FAIL_AT(name, "'any' stands alone, not in a list");
        data->port.formats[data->port.format_count++] = format;
    }
    return true;
}

static bool read_size(const struct vxy_value *value, struct vxy_data *data)
{
    return vxy_pair(value, "[width, height]", 1, &data->port.width, &data->port.height);
}

static bool read_range(const struct vxy_value *value, struct vxy_data *data)
{
    double *range = data->port.range;
    if (data->port.type == VX_TYPE_DISTRIBUTION)
        return true;
    if (!data->is_input)
        return VXY_FAIL_AT(value, "only an input has a range");
    if (value->kind != VXY_LIST || value->count != 2)
        return VXY_EXPECTED(value, "[black, white]");
    if (!vxy_number(value->entries[0].value, &range[0]) ||
        !vxy_number(value->entries[1].value, &range[1]))
        return false;
    data->port.has_range = vx_true_e;
    return (range[0] < range[1] && isfinite(range[1] - range[0])) ||
           VXY_FAIL_AT(value, "expected a finite range that rises, given [%g, %g]", range[0],
                       range[1]);
}

static bool read_scale(const struct vxy_value *value, struct vxy_data *data)
{
    return vxy_number(value, &data->scale) &&
           ((data->scale > 0 && isfinite(data->scale)) || VXY_EXPECTED(value, "a scale above 0"));
}

static bool read_fit(const struct vxy_value *value, struct vxy_data *data)
{
    return vxy_pair(value, "[width, height]", 1, &data->box.width, &data->box.height);
}

static bool read_from(const struct vxy_value *value, struct vxy_data *data)
{
    if (data->is_input)
        return VXY_FAIL_AT(value, "an input cannot be a part of other data; declare it in data");
    if (data->part == VXY_SAME && !vxy_get(data->declaration, "type"))
        data->port.type = VX_TYPE_REFERENCE;
    return true;
}

static bool read_roi(const struct vxy_value *value, struct vxy_data *data)
{
    static const char *const keys[] = {"x", "y", "width", "height", nullptr};
    vx_uint32 numbers[4];
    data->part = VXY_ROI;
    if (!vxy_check_keys(value, keys))
        return false;
    for (size_t i = 0; i < 4; i++) {
        if (!vxy_whole_number(vxy_require(value, keys[i]), i >= 2, VXL_MAX_DIMENSION, &numbers[i]))
            return false;
    }
    data->roi =
        (vx_rectangle_t){numbers[0], numbers[1], numbers[0] + numbers[2], numbers[1] + numbers[3]};
    return true;
}

static bool read_channel(const struct vxy_value *value, struct vxy_data *data)
{
    static const vxl_choice_t channels[] = {
        {"y", VX_CHANNEL_Y}, {"u", VX_CHANNEL_U}, {"v", VX_CHANNEL_V}, {}};
    ptrdiff_t index = vxy_choose(value, "channel", vxy_choice_names(channels));
    if (index < 0)
        return VXY_FAIL("%s; the op channel_extract takes any other", vxy_error_text());
    data->part = VXY_CHANNEL;
    data->index = channels[index].value;
    return true;
}

static bool read_item(const struct vxy_value *value, struct vxy_data *data)
{
    ptrdiff_t index = vxy_choose(value, "item type", vxy_item_names());
    if (index < 0)
        return false;
    data->layout.item = vxy_item_at(index);
    return data->port.type == VX_TYPE_SCALAR || data->port.type == VX_TYPE_ARRAY ||
           vxy_type_of(data->layout.item) || VXY_EXPECTED(value, "a number type");
}

static bool read_count(const struct vxy_value *value, struct vxy_data *data)
{
    return vxy_whole_number(value, 1, UINT32_MAX, &data->count);
}

static bool read_shape(const struct vxy_value *value, struct vxy_data *data)
{
    if (value->kind != VXY_LIST || value->count < 1 || value->count > VXY_MAX_RANK)
        return VXY_EXPECTED(value, "a list of 1 to 6 lengths, such as [rows, columns]");
    for (size_t i = 0; i < value->count; i++) {
        vx_uint32 length;
        if (!vxy_whole_number(value->entries[i].value, 1, UINT32_MAX, &length))
            return false;
        data->layout.shape[data->layout.rank++] = length;
    }
    return true;
}

/* The keys that are not here are read where the object is made. */
static const struct field {
    const char *key;
    bool (*read)(const struct vxy_value *value, struct vxy_data *data);
    const char *needs;       /* another key */
    const char *excludes[4]; /* other keys */
    vx_enum only;            /* the type that needs it; 0 for all */
} fields[] = {
    {"format", read_formats},
    {"size", read_size, .excludes = {"like"}},
    {"range", read_range},
    {"scale", read_scale, .needs = "like", .only = VX_TYPE_IMAGE},
    {"fit", read_fit, .needs = "like", .excludes = {"scale"}},
    {"roi", read_roi, .needs = "from", .excludes = {"channel"}},
    {"channel", read_channel, .needs = "from"},
    {"from", read_from, .excludes = {"format", "size", "like", "value"}},
    {"item", read_item},
    {"shape", read_shape},
    {"capacity", read_count},
    {"levels", read_count},
    {"slots", read_count},
    {"count", read_count},
    {"bins", read_count},
    {"camera", read_count},
    {"file", .excludes = {"value"}},
    {"pattern", .needs = "shape", .excludes = {"value", "file", "item"}},
    {"origin", .needs = "pattern"},
};

#define CONTENTS "type", "value", "file", "key"

static const struct kind {
    vx_enum type;
    const char *keys[12];
} kinds[] = {
    {VX_TYPE_IMAGE,
     {"type", "format", "size", "range", "like", "scale", "fit", "from", "roi", "channel",
      "value"}},
    {VX_TYPE_PYRAMID, {"type", "levels", "scale", "format", "size", "like"}},
    {VX_TYPE_DELAY, {"type", "of", "slots"}},
    {VX_TYPE_OBJECT_ARRAY, {"type", "of", "count", "value"}},
    {VX_TYPE_SCALAR, {CONTENTS, "item"}},
    {VX_TYPE_ARRAY, {CONTENTS, "item", "capacity"}},
    {VX_TYPE_MATRIX, {CONTENTS, "item", "shape", "pattern", "origin"}},
    {VX_TYPE_CONVOLUTION, {CONTENTS, "shape", "scale"}},
    {VX_TYPE_LUT, {CONTENTS, "item", "shape"}},
    {VX_TYPE_DISTRIBUTION, {CONTENTS, "bins", "offset", "range"}},
    {VX_TYPE_REMAP, {CONTENTS, "shape", "size"}},
    {VX_TYPE_TENSOR, {CONTENTS, "item", "shape", "fixed_point"}},
    {VX_TYPE_THRESHOLD, {CONTENTS}},
    {VX_TYPE_USER_DATA_OBJECT, {"type"}},
    {VXL_PORT_CALIBRATION, {"type", "value", "file", "camera", "size"}},
};

static bool read_field(const struct field *field, struct vxy_data *data)
{
    const struct vxy_entry *entry = vxy_entry_of(data->declaration, field->key);
    if (!entry)
        return true;
    if (field->needs && (!field->only || field->only == data->port.type) &&
        !vxy_get(data->declaration, field->needs))
        return VXY_FAIL_AT(entry->key, "'%s' needs the key '%s' too", field->key, field->needs);
    for (size_t i = 0; i < VXY_COUNT(field->excludes) && field->excludes[i]; i++) {
        if (vxy_get(data->declaration, field->excludes[i]))
            return VXY_FAIL_AT(entry->key, "give '%s' or '%s', not both", field->key,
                               field->excludes[i]);
    }
    return !field->read || field->read(entry->value, data);
}

static bool read_type(struct vxy_data *data)
{
    const struct vxy_value *name = vxy_get(data->declaration, "type");
    ptrdiff_t index = name ? vxy_choose(name, "type", vxy_choice_names(vxy_object_types)) : 0;
    if (index < 0)
        return false;
    if (name)
        data->port.type = vxy_object_types[index].value;
    if (data->port.type == VX_TYPE_DELAY && (data->is_input || !data->is_named))
        return VXY_FAIL_AT(data->key, "a delay is declared under data, by a name of its own");
    size_t i = 0;
    while (i + 1 < VXY_COUNT(kinds) && kinds[i].type != data->port.type)
        i++;
    if (vxy_check_keys(data->declaration, kinds[i].keys))
        return true;
    const struct vxy_value *path = vxy_get(data->declaration, "file");
    if (path && data->port.type == VX_TYPE_IMAGE && (name || !data->is_named))
        return VXY_FAIL_AT(path, "an image comes from a file only as an input: declare it under "
                                 "inputs, and bind it as name=FILE");
    if (!name && data->is_named)
        vxy_set_error("%s (without a 'type', it is an image)", vxy_error_text());
    return false;
}

/* A relative path starts at the graph file's folder. */
static bool read_path(vxl_graph_file file, const struct vxy_value *value, struct vxy_data *data)
{
    if (value->kind != VXY_TEXT)
        return VXY_EXPECTED(value, "a path");
    const char *slash = strrchr(file->path, '/');
    int folder = slash && value->text[0] != '/' ? (int)(slash + 1 - file->path) : 0;
    size_t size = folder + strlen(value->text) + 1;
    char *path = vxy_allocate(&file->pool, size, 1);
    const char **paths = path ? vxy_grow(file->paths, file->path_count, sizeof *paths) : nullptr;
    if (!paths)
        return false;
    snprintf(path, size, "%.*s%s", folder, file->path, value->text);
    file->paths = paths;
    data->path = paths[file->path_count++] = path;
    return true;
}

bool vxy_read_declaration(vxl_graph_file file, struct vxy_data *data,
                          const struct vxy_value *declaration)
{
    data->declaration = declaration;
    if (declaration->kind != VXY_MAPPING)
        return read_formats(declaration, data);
    if (!read_type(data))
        return false;
    for (size_t i = 0; i < VXY_COUNT(fields); i++) {
        if (!read_field(&fields[i], data))
            return false;
    }
    const struct vxy_value *path = vxy_get(declaration, "file");
    const struct vxy_value *key = vxy_get(declaration, "key");
    if (key && !path && !data->is_input)
        return VXY_FAIL_AT(key, "'key' needs the key 'file' too");
    if (key && key->count > MOST_KEYS)
        return VXY_FAIL_AT(key, "expected at most %d keys, given %zu", MOST_KEYS, key->count);
    data->value = vxy_get(declaration, "value");
    data->port.has_value = data->value || path || vxy_get(declaration, "pattern");
    return !path || read_path(file, path, data);
}

bool vxy_declare(vxl_graph_file file, const struct vxy_entry *entry, bool is_input)
{
    const struct vxy_data *earlier = vxy_data_named(file, entry->key->text);
    if (earlier)
        return VXY_FAIL_AT(entry->key, "'%s' is already declared on line %u", earlier->port.name,
                           earlier->key->place.line);
    struct vxy_data *data = vxy_add_data(file, entry->key, VX_TYPE_IMAGE);
    if (!data)
        return false;
    data->is_input = is_input;
    return vxy_read_declaration(file, data, entry->value);
}

static bool link_elements(vxl_graph_file file, struct vxy_data *data)
{
    const struct vxy_value *of = vxy_require(data->declaration, "of");
    if (!of)
        return false;
    if (of->kind != VXY_MAPPING)
        return (data->of = vxy_resolve(file, of)) != nullptr;
    data->of = vxy_add_unnamed(file, of, data->port.name, VX_TYPE_IMAGE);
    if (!data->of)
        return false;
    data->of->owner = data;
    return vxy_read_declaration(file, data->of, of) &&
           (!data->of->port.has_value ||
            VXY_FAIL_AT(of, "'of' says only what the elements are like, so it takes no value"));
}

bool vxy_link_declaration(vxl_graph_file file, struct vxy_data *data)
{
    const struct vxy_value *like = vxy_get(data->declaration, "like");
    const struct vxy_value *from = vxy_get(data->declaration, "from");
    if (!data->declaration)
        return true;
    if (data->port.type == VX_TYPE_DELAY || data->port.type == VX_TYPE_OBJECT_ARRAY)
        return link_elements(file, data);
    data->has_model_format = like && !vxy_is_written(data) && !vxy_get(data->declaration, "format");
    return (!like || (data->like = vxy_resolve(file, like))) &&
           (!from || (data->from = vxy_resolve(file, from)));
}

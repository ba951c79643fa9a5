/* The names of data, and the declarations under inputs and data. */
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#include "runner/yaml/model.h"

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"

/* No name can then be read as a number or an option, or needs escaping in JSON or CSV. */
bool vxy_check_name(const struct vxy_value *name)
{
    bool ok = name->kind == VXY_TEXT && *name->text && strlen(name->text) < VX_MAX_REFERENCE_NAME;
    for (const char *next = name->text; ok && *next; next++)
        ok = (unsigned char)*next >= 0x80 ||
             strchr(next == name->text ? LETTERS : LETTERS "0123456789-.", *next);
    if (!ok && strchr(name->text, '['))
        return VXY_FAIL_AT(name, "elements such as '%.80s' are not supported yet", name->text);
    return ok || VXY_EXPECTED(name, "a name (a letter, then up to 62 letters, digits, _, - or .)");
}

static const char *data_at(const void *list, size_t index)
{
    const struct vxl_graph_file_t *file = list;
    return index < file->data_count ? file->data[index]->port.name : NULL;
}

struct vxy_names vxy_data_names(vxl_graph_file file)
{
    return (struct vxy_names){data_at, file};
}

struct vxy_data *vxy_data_named(vxl_graph_file file, const char *name)
{
    ptrdiff_t index = vxy_index_of(name, vxy_data_names(file));
    return index < 0 ? NULL : file->data[index];
}

struct vxy_data *vxy_add_data(vxl_graph_file file, const struct vxy_value *key, vx_enum type)
{
    struct vxy_data *data = vxy_check_name(key) ? vxy_allocate(&file->pool, 1, sizeof *data) : NULL;
    if (!data)
        return NULL;
    *data = (struct vxy_data){.port = {.name = key->text, .type = type},
                              .key = key,
                              .scale = 1,
                              .root = data,
                              .area = {0, 0, UINT32_MAX, UINT32_MAX}};
    file->data[file->data_count++] = data;
    return data;
}

/* VX_TYPE_REFERENCE accepts any type. */
struct vxy_data *vxy_resolve(vxl_graph_file file, const struct vxy_value *name, vx_enum type)
{
    if (!vxy_check_name(name))
        return NULL;
    struct vxy_data *data = vxy_data_named(file, name->text);
    if (!data) {
        vxy_set_error("'%s' is not an input, and no node writes it", name->text);
        vxy_suggest(name->text, vxy_data_names(file));
    } else if (type != VX_TYPE_REFERENCE && data->port.type != type) {
        vxy_set_error("expected data of type %s, given the %s '%s' of line %u",
                      vxy_choice_name(vxy_object_types, type),
                      vxy_choice_name(vxy_object_types, data->port.type), name->text,
                      data->key->place.line);
    } else {
        return data;
    }
    vxy_add_place(name->place);
    return NULL;
}

static const char *format_at(const void *list, size_t index)
{
    (void)list;
    const vxl_format_info_t *format = index > 0 ? vxlGetFormat(index - 1) : NULL;
    return index == 0 ? "any" : format ? format->name : NULL;
}

static bool read_formats(const struct vxy_value *value, struct vxy_data *data)
{
    bool is_list = value->kind == VXY_LIST;
    if (is_list && (!data->is_input || value->count < 1 || value->count > VXL_MAX_PORT_FORMATS))
        return VXY_EXPECTED(value, "one format, or for an input a list of up to 8");
    for (size_t i = 0; i < (is_list ? value->count : 1); i++) {
        const struct vxy_value *name = is_list ? value->entries[i].value : value;
        ptrdiff_t index = vxy_choose(name, "format", (struct vxy_names){format_at, NULL, true});
        if (index < 0)
            return false;
        if (index == 0)
            return !is_list || VXY_FAIL_AT(name, "'any' stands alone, not in a list");
        data->port.formats[data->port.format_count++] = vxlGetFormat(index - 1)->format;
    }
    return true;
}

static bool read_size(const struct vxy_value *value, struct vxy_data *data)
{
    if (value->kind != VXY_LIST || value->count != 2)
        return VXY_EXPECTED(value, "[width, height]");
    return vxy_whole_number(value->entries[0].value, 1, VXL_MAX_DIMENSION, &data->port.width) &&
           vxy_whole_number(value->entries[1].value, 1, VXL_MAX_DIMENSION, &data->port.height);
}

static bool read_range(const struct vxy_value *value, struct vxy_data *data)
{
    double *range = data->port.range;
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

static bool read_roi(const struct vxy_value *value, struct vxy_data *data)
{
    static const char *const keys[] = {"x", "y", "width", "height", NULL};
    vx_uint32 numbers[4];
    if (data->is_input)
        return VXY_FAIL_AT(value, "an input cannot be a part of another image; declare it in data");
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
    (void)data;
    return VXY_FAIL_AT(value, "'channel' is not supported yet");
}

static const char *type_at(const void *list, size_t index)
{
    (void)list;
    return vxy_types[index].name;
}

static bool read_item(const struct vxy_value *value, struct vxy_data *data)
{
    static const vxl_choice_t array_items[] = {{"keypoint", VX_TYPE_KEYPOINT}, {NULL}};
    bool is_array = data->port.type == VX_TYPE_ARRAY;
    ptrdiff_t index = vxy_choose(value, "item type",
                                 is_array ? vxy_choice_names(array_items)
                                          : (struct vxy_names){type_at, NULL, true});
    if (index >= 0)
        data->item_type = is_array ? array_items[index].value : vxy_types[index].type;
    return index >= 0;
}

static bool read_capacity(const struct vxy_value *value, struct vxy_data *data)
{
    return vxy_whole_number(value, 1, UINT32_MAX, &data->capacity);
}

static const struct field {
    const char *key;
    bool (*read)(const struct vxy_value *value, struct vxy_data *data);
    const char *needs;       /* another key */
    const char *excludes[4]; /* other keys */
} fields[] = {
    {"channel", read_channel},
    {"format", read_formats},
    {"size", read_size, .excludes = {"like"}},
    {"range", read_range},
    {"scale", read_scale, .needs = "like"},
    {"from", .needs = "roi", .excludes = {"format", "size", "like", "value"}},
    {"roi", read_roi, .needs = "from"},
    {"item", read_item},
    {"capacity", read_capacity},
    {"file", .excludes = {"value"}},
};

static const struct kind {
    vx_enum type;
    const char *keys[12];
} kinds[] = {
    {VX_TYPE_IMAGE,
     {"type", "format", "size", "range", "like", "scale", "from", "roi", "channel", "value"}},
    {VX_TYPE_SCALAR, {"type", "item", "value", "file"}},
    {VX_TYPE_ARRAY, {"type", "item", "capacity", "value", "file"}},
    {VX_TYPE_MATRIX, {"type", "item", "value", "file"}},
    {VX_TYPE_THRESHOLD, {"type", "value", "file"}},
};

static bool read_field(const struct field *field, struct vxy_data *data)
{
    const struct vxy_entry *entry = vxy_entry_of(data->declaration, field->key);
    if (!entry)
        return true;
    if (field->needs && !vxy_get(data->declaration, field->needs))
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
    data->port.type = vxy_object_types[index].value;
    for (size_t i = 0; i < VXY_COUNT(kinds); i++) {
        if (kinds[i].type == data->port.type)
            return vxy_check_keys(data->declaration, kinds[i].keys);
    }
    return VXY_FAIL_AT(name ? name : data->key, "the type '%s' is not supported yet",
                       vxy_object_types[index].name);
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
    if (path)
        snprintf(path, size, "%.*s%s", folder, file->path, value->text);
    data->path = path;
    return path != NULL;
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
    data->declaration = entry->value;
    if (entry->value->kind != VXY_MAPPING)
        return read_formats(entry->value, data);
    if (!read_type(data))
        return false;
    for (size_t i = 0; i < VXY_COUNT(fields); i++) {
        if (!read_field(&fields[i], data))
            return false;
    }
    const struct vxy_value *path = vxy_get(entry->value, "file");
    data->value = vxy_get(entry->value, "value");
    data->port.has_value = data->value || path;
    return !path || read_path(file, path, data);
}

bool vxy_link_declaration(vxl_graph_file file, struct vxy_data *data)
{
    if (!data->declaration)
        return true;
    const struct vxy_value *like = vxy_get(data->declaration, "like");
    const struct vxy_value *from = vxy_get(data->declaration, "from");
    data->like = like ? vxy_resolve(file, like, VX_TYPE_IMAGE) : NULL;
    data->has_model_format = like && !data->writer && !vxy_get(data->declaration, "format");
    data->from = from ? vxy_resolve(file, from, VX_TYPE_IMAGE) : NULL;
    return (!like || data->like) && (!from || data->from);
}

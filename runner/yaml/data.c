/* The names of data and of their elements. */
#include <stdint.h>
#include <stdlib.h>

#include "runner/yaml/model.h"

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"

enum {
    MOST_ELEMENTS = 65536,
    LONGEST_ELEMENT = VX_MAX_REFERENCE_NAME + VXY_MAX_STEPS * sizeof "[-65536]"
};

bool vxy_starts_name(const char *text)
{
    return (unsigned char)*text >= 0x80 || (*text && strchr(LETTERS, *text));
}

/* No name can then be read as a number or an option, or needs escaping in JSON or CSV. */
bool vxy_check_name(const struct vxy_value *name)
{
    bool ok = name->kind == VXY_TEXT && vxy_starts_name(name->text) &&
              strlen(name->text) < VX_MAX_REFERENCE_NAME;
    for (const char *next = name->text; ok && *next; next++)
        ok = vxy_starts_name(next) || strchr("0123456789-.", *next);
    return ok || VXY_EXPECTED(name, "a name (a letter, then up to 62 letters, digits, _, - or .)");
}

static const char *data_at(const void *list, size_t index)
{
    const struct vxl_graph_file_t *file = list;
    if (index >= file->data_count)
        return nullptr;
    return file->data[index]->is_named ? file->data[index]->port.name : "";
}

struct vxy_names vxy_data_names(vxl_graph_file file)
{
    return (struct vxy_names){data_at, file};
}

struct vxy_data *vxy_data_named(vxl_graph_file file, const char *name)
{
    return vxy_look_up(&file->data_index, name);
}

struct vxy_data *vxy_add_unnamed(vxl_graph_file file, const struct vxy_value *key, const char *name,
                                 vx_enum type)
{
    struct vxy_data **grown = vxy_grow(file->data, file->data_count, sizeof(struct vxy_data *));
    if (!grown)
        return nullptr;
    file->data = grown;
    struct vxy_data *data = vxy_allocate(&file->pool, 1, sizeof *data);
    if (!data || !(name = vxy_copy_text(&file->pool, name)))
        return nullptr;
    *data = (struct vxy_data){.port = {.name = name, .type = type},
                              .key = key,
                              .root = data,
                              .area = {0, 0, UINT32_MAX, UINT32_MAX}};
    file->data[file->data_count++] = data;
    return data;
}

static struct vxy_data *add_named(vxl_graph_file file, const struct vxy_value *key,
                                  const char *name, vx_enum type)
{
    struct vxy_data *data = vxy_add_unnamed(file, key, name, type);
    void **slot = data ? vxy_enter(&file->pool, &file->data_index, name) : nullptr;
    if (!slot)
        return nullptr;
    data->is_named = true;
    *slot = data;
    return data;
}

struct vxy_data *vxy_add_data(vxl_graph_file file, const struct vxy_value *key, vx_enum type)
{
    return vxy_check_name(key) ? add_named(file, key, key->text, type) : nullptr;
}

struct vxy_data *vxy_element(vxl_graph_file file, struct vxy_data *whole, int index,
                             const struct vxy_value *at)
{
    char name[LONGEST_ELEMENT];
    snprintf(name, sizeof name, "%s[%d]", whole->port.name, index);
    struct vxy_data *data = vxy_data_named(file, name);
    if (!data && (data = add_named(file, at, name, VX_TYPE_REFERENCE))) {
        data->from = whole;
        data->part = VXY_ELEMENT;
        data->index = index;
    }
    return data;
}

static struct vxy_data *resolve_whole(vxl_graph_file file, const struct vxy_value *name,
                                      size_t length)
{
    char text[VX_MAX_REFERENCE_NAME + 1];
    snprintf(text, sizeof text, "%.*s", (int)length, name->text);
    struct vxy_value whole = *name;
    whole.text = text;
    if (!vxy_check_name(&whole))
        return nullptr;
    struct vxy_data *data = vxy_data_named(file, text);
    if (!data) {
        vxy_set_error("'%s' is not an input, and no node writes it", text);
        vxy_suggest(text, vxy_data_names(file));
        vxy_add_place(name->place);
    }
    return data;
}

struct vxy_data *vxy_resolve(vxl_graph_file file, const struct vxy_value *name)
{
    const char *next = name->text + strcspn(name->text, "[");
    struct vxy_data *data = resolve_whole(file, name, next - name->text);
    for (int depth = 0; data && *next; depth++) {
        char *end;
        long index = strtol(next + 1, &end, 10);
        if (*next != '[' || end == next + 1 || *end != ']' || index < -MOST_ELEMENTS ||
            index > MOST_ELEMENTS || depth == VXY_MAX_STEPS) {
            vxy_set_expected(name, "an element such as pyramid[2] or past[-1]");
            return nullptr;
        }
        data = vxy_element(file, data, (int)index, name);
        next = end + 1;
    }
    return data;
}

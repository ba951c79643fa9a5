#include "runner/yaml/values.h"

#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

void vxy_set_expected(const struct vxy_value *value, const char *what)
{
    if (value->kind == VXY_TEXT)
        vxy_set_error("expected %s, given '%.80s'", what, value->text);
    else if (value->kind == VXY_LIST)
        vxy_set_error("expected %s, given a list of %zu", what, value->count);
    else
        vxy_set_error("expected %s, given %s", what,
                      value->kind == VXY_MAPPING ? "a mapping" : "nothing");
    vxy_add_place(value->place);
}

const struct vxy_entry *vxy_entry_of(const struct vxy_value *mapping, const char *key)
{
    for (size_t i = 0; mapping && mapping->kind == VXY_MAPPING && i < mapping->count; i++) {
        if (strcmp(mapping->entries[i].key->text, key) == 0)
            return &mapping->entries[i];
    }
    return nullptr;
}

struct vxy_value *vxy_get(const struct vxy_value *mapping, const char *key)
{
    const struct vxy_entry *entry = vxy_entry_of(mapping, key);
    return entry ? entry->value : nullptr;
}

const struct vxy_value *vxy_require(const struct vxy_value *mapping, const char *key)
{
    const struct vxy_value *value = vxy_get(mapping, key);
    if (!value)
        (void)VXY_FAIL_AT(mapping, "the key '%s' is missing", key);
    return value;
}

bool vxy_check_keys(const struct vxy_value *value, const char *const *keys)
{
    if (value->kind != VXY_MAPPING) {
        vxy_set_expected(value, "a mapping");
        for (size_t i = 0; keys[i]; i++)
            vxy_set_error("%s%s%s", vxy_error_text(), i ? ", " : "; its keys are ", keys[i]);
        return false;
    }
    for (size_t i = 0; i < value->count; i++) {
        const struct vxy_value *key = value->entries[i].key;
        if (vxy_find("key", key->text, vxy_key_names(keys)) < 0)
            return VXY_LOCATE(key);
    }
    return true;
}

static bool parse_number(const char *text, double *number)
{
    text += strspn(text, " ");
    const char *digits = text + (*text == '-' || *text == '+');
    if (strcasecmp(digits, ".inf") == 0 || strcasecmp(text, ".nan") == 0) {
        *number = strcasecmp(text, ".nan") == 0 ? NAN : *text == '-' ? -INFINITY : INFINITY;
        return true;
    }
    /* strtod would also take "inf" and "nan", which are names. */
    if (!*digits || !strchr("0123456789.", *digits))
        return false;
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain)
        return false;
    char *end;
    *number = strtod_l(text, &end, plain);
    freelocale(plain);
    return isfinite(*number) && end[strspn(end, " ")] == '\0';
}

bool vxy_is_number(const struct vxy_value *value)
{
    double number;
    return parse_number(value->text, &number);
}

bool vxy_number(const struct vxy_value *value, double *number)
{
    return value && (parse_number(value->text, number) || VXY_EXPECTED(value, "a number"));
}

static bool integer(const struct vxy_value *value, double min, double max, double *number)
{
    return vxy_number(value, number) &&
           ((*number >= min && *number <= max && *number == floor(*number)) ||
            VXY_FAIL_AT(value, "expected a whole number from %.0f to %.0f, given %.80s", min, max,
                        value->text));
}

bool vxy_whole_number(const struct vxy_value *value, vx_uint32 min, vx_uint32 max,
                      vx_uint32 *number)
{
    double given;
    if (!integer(value, min, max, &given))
        return false;
    *number = (vx_uint32)given;
    return true;
}

bool vxy_optional_integer(const struct vxy_value *mapping, const char *key, double min, double max,
                          double *number)
{
    const struct vxy_value *value = vxy_get(mapping, key);
    return !value || integer(value, min, max, number);
}

bool vxy_pair(const struct vxy_value *value, const char *what, vx_uint32 min, vx_uint32 *first,
              vx_uint32 *second)
{
    if (value->kind != VXY_LIST || value->count != 2)
        return VXY_EXPECTED(value, what);
    return vxy_whole_number(value->entries[0].value, min, VXL_MAX_DIMENSION, first) &&
           vxy_whole_number(value->entries[1].value, min, VXL_MAX_DIMENSION, second);
}

bool vxy_is_boolean(const struct vxy_value *value)
{
    return strcasecmp(value->text, "true") == 0 || strcasecmp(value->text, "false") == 0;
}

bool vxy_typed_number(const struct vxy_value *value, const struct vxy_type *type, void *array,
                      size_t index)
{
    double number = strcasecmp(value->text, "true") == 0;
    if (type->type == VX_TYPE_BOOL && !vxy_is_boolean(value) && !vxy_is_number(value))
        return VXY_EXPECTED(value, "true or false");
    if ((type->type != VX_TYPE_BOOL || !vxy_is_boolean(value)) && !vxy_number(value, &number))
        return false;
    if (!vxy_check_fit(type, number))
        return VXY_LOCATE(value);
    vxy_store(type, array, index, number);
    return true;
}

ptrdiff_t vxy_choose(const struct vxy_value *value, const char *what, struct vxy_names names)
{
    if (value->kind != VXY_TEXT) {
        vxy_set_expected(value, "a name");
        vxy_suggest("", names);
        return -1;
    }
    ptrdiff_t index = vxy_find(what, value->text, names);
    if (index < 0)
        vxy_add_place(value->place);
    return index;
}

static const char *format_at(const void *, size_t index)
{
    const vxl_format_info_t *format = index > 0 ? vxlGetFormat(index - 1) : nullptr;
    return index == 0 ? "any" : format ? format->name : nullptr;
}

bool vxy_format(const struct vxy_value *value, vx_df_image *format)
{
    ptrdiff_t index = vxy_choose(value, "format", (struct vxy_names){format_at, nullptr, true});
    *format = index > 0 ? vxlGetFormat(index - 1)->format : VX_DF_IMAGE_VIRT;
    return index >= 0;
}

bool vxy_pixel(const struct vxy_value *value, vx_df_image format, vx_pixel_value_t *pixel)
{
    const vxl_format_info_t *info = vxlFindFormat(format);
    bool is_list = value->kind == VXY_LIST;
    vx_uint32 channels = info->chroma_width > 1 ? 3 : info->channels;
    if (is_list && value->count != channels)
        return VXY_FAIL_AT(value, "expected a number, or a list of %u for %s, given a list of %zu",
                           channels, info->name, value->count);
    *pixel = (vx_pixel_value_t){};
    for (size_t c = 0; c < channels; c++) {
        if (!vxy_typed_number(is_list ? value->entries[c].value : value,
                              vxy_type_of(info->sample_type), pixel, c))
            return false;
    }
    return true;
}

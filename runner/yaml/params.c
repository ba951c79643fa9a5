#include "runner/yaml/model.h"

static const char *param_at(const void *list, size_t index)
{
    const struct vxy_value *params = list;
    return index < params->count ? params->entries[index].key->text : nullptr;
}

static struct vxy_entry *find_param(vxl_graph_file file, const char *name)
{
    struct vxy_entry *param = vxy_look_up(&file->param_index, name);
    if (!param)
        vxy_find("param", name, (struct vxy_names){param_at, file->params});
    return param;
}

static bool is_reference(const struct vxy_value *value)
{
    return value->kind == VXY_TEXT && value->text[0] == '$';
}

/* This rule keeps a value from ever containing itself. */
static bool check_no_references(const struct vxy_value *value)
{
    if (is_reference(value))
        return VXY_FAIL_AT(value, "a param's value cannot use another param, given '%.80s'",
                           value->text);
    for (size_t i = 0; i < value->count; i++) {
        if (!check_no_references(value->entries[i].value))
            return false;
    }
    return true;
}

bool vxy_apply_settings(vxl_graph_file file, const vxl_setting_t *settings)
{
    for (size_t i = 0; i < file->params->count; i++) {
        struct vxy_entry *param = &file->params->entries[i];
        void **slot = vxy_enter(&file->pool, &file->param_index, param->key->text);
        if (!slot)
            return false;
        *slot = param;
    }
    for (; settings && settings->name; settings++) {
        struct vxy_entry *param = find_param(file, settings->name);
        if (!param)
            return VXY_FAIL("%s: %s", file->path, vxy_error_text());
        struct vxy_place place = param->key->place;
        place.param = param->key->text;
        param->value = vxy_parse_text(&file->pool, settings->value ? settings->value : "", place);
        if (!param->value)
            return false;
    }
    return true;
}

static bool substitute(vxl_graph_file file, struct vxy_value *value, size_t *weight)
{
    for (size_t i = 0; i < value->count; i++) {
        struct vxy_value **item = &value->entries[i].value;
        if (!is_reference(*item)) {
            if (!substitute(file, *item, weight))
                return false;
            continue;
        }
        const struct vxy_entry *param = find_param(file, (*item)->text + 1);
        if (!param)
            return VXY_LOCATE(*item);
        if (param->value->kind == VXY_NOTHING)
            return VXY_FAIL_AT(param->key, "the param '%s' has no default, so it must be set",
                               param->key->text);
        *weight += param->value->weight;
        if (*weight > VXY_MAX_VALUES)
            return VXY_FAIL_AT(*item,
                               "with its params expanded, the file is over the limit of %d values",
                               VXY_MAX_VALUES);
        *item = param->value;
    }
    return true;
}

bool vxy_substitute_params(vxl_graph_file file, struct vxy_value *root)
{
    for (size_t i = 0; i < file->params->count; i++) {
        const struct vxy_entry *param = &file->params->entries[i];
        if (!vxy_check_name(param->key) || !check_no_references(param->value))
            return false;
    }
    size_t weight = root->weight;
    return substitute(file, root, &weight);
}

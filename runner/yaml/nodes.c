/* Reads the entries under nodes. All that it knows of an op comes from the op's description. */
#include <string.h>

#include "runner/yaml/model.h"

static const char *const reserved_keys[] = {"op", "name", "border", "target"};

/* The op's parameters, and then the reserved keys. */
static const char *key_at(const void *list, size_t index)
{
    const vxl_op_info_t *op = list;
    if (index < op->param_count)
        return vxlGetOpParam(op, index)->name;
    index -= op->param_count;
    return index < VXY_COUNT(reserved_keys) ? reserved_keys[index] : NULL;
}

static bool read_border(const struct vxy_value *value, struct vxy_node *node)
{
    static const vxl_choice_t modes[] = {
        {"undefined", VX_BORDER_UNDEFINED}, {"constant", VX_BORDER_CONSTANT},
        {"replicate", VX_BORDER_REPLICATE}, {"mirror", VXL_BORDER_MIRROR},
        {"auto", VXL_BORDER_AUTO},          {NULL}};
    static const char *const keys[] = {"constant", NULL};
    if (value->kind == VXY_MAPPING) {
        node->border = VX_BORDER_CONSTANT;
        return vxy_check_keys(value, keys) &&
               (node->border_constant = vxy_require(value, "constant"));
    }
    ptrdiff_t index = vxy_choose(value, "border", vxy_choice_names(modes));
    if (index >= 0)
        node->border = modes[index].value;
    return index >= 0;
}

static bool read_name(vxl_graph_file file, const struct vxy_value *name, struct vxy_node *node)
{
    if (name->kind != VXY_TEXT || strlen(name->text) >= VX_MAX_REFERENCE_NAME)
        return VXY_EXPECTED(name, "a name of up to 63 bytes");
    for (const struct vxy_node *other = file->nodes; other < node; other++) {
        if (other->name && strcmp(other->name, name->text) == 0)
            return VXY_FAIL_AT(node->mapping, "the node on line %u already has the name '%s'",
                               other->mapping->place.line, name->text);
    }
    node->name = name->text;
    return true;
}

static bool read_output(vxl_graph_file file, struct vxy_node *node, struct vxy_argument *argument,
                        const vxl_param_info_t *param)
{
    struct vxy_data *data = vxy_data_named(file, argument->value->text)
                                ? vxy_resolve(file, argument->value, param->type)
                                : vxy_add_data(file, argument->value, param->type);
    if (!data)
        return false;
    if (data->writer)
        return VXY_FAIL_AT(argument->key, "'%s' has a second writer here; the first is on line %u",
                           data->port.name, data->written_at->place.line);
    if (data->port.has_value)
        return VXY_FAIL_AT(argument->key, "'%s' is declared with a value, so no node may write it",
                           data->port.name);
    argument->data = data;
    data->writer = node;
    data->written_at = argument->key;
    return true;
}

static bool read_arguments(vxl_graph_file file, struct vxy_node *node)
{
    const vxl_op_info_t *op = node->op;
    for (size_t i = 0; i < node->mapping->count; i++) {
        const struct vxy_entry *entry = &node->mapping->entries[i];
        ptrdiff_t index = vxy_find("key", entry->key->text, (struct vxy_names){key_at, op});
        if (index < 0)
            return VXY_FAIL_AT(entry->key, "%s: %s", op->name, vxy_error_text());
        if (index < op->param_count)
            node->arguments[index] = (struct vxy_argument){entry->key, entry->value};
    }
    for (vx_uint32 i = 0; i < op->param_count; i++) {
        const vxl_param_info_t *param = vxlGetOpParam(op, i);
        struct vxy_argument *argument = &node->arguments[i];
        if (!argument->key && !param->optional && !param->has_default)
            return VXY_FAIL_AT(node->mapping, "%s: the key '%s' is missing", op->name, param->name);
        if (argument->key && param->direction == VX_OUTPUT &&
            !read_output(file, node, argument, param))
            return false;
    }
    return true;
}

bool vxy_read_node(vxl_graph_file file, const struct vxy_value *mapping, struct vxy_node *node)
{
    if (mapping->kind != VXY_MAPPING)
        return VXY_EXPECTED(mapping, "a node, such as {op: gaussian3x3, input: a, output: b}");
    const struct vxy_value *op = vxy_require(mapping, "op");
    ptrdiff_t index = op ? vxy_choose(op, "op", vxy_op_names()) : -1;
    if (index < 0)
        return false;
    node->mapping = mapping;
    node->op = vxlGetOp(index);
    node->arguments = vxy_allocate(&file->pool, node->op->param_count, sizeof *node->arguments);
    node->border = VXL_BORDER_AUTO;
    node->target = vxy_get(mapping, "target");
    const struct vxy_value *name = vxy_get(mapping, "name");
    const struct vxy_value *border = vxy_get(mapping, "border");
    return node->arguments && read_arguments(file, node) &&
           (!name || read_name(file, name, node)) && (!border || read_border(border, node)) &&
           (!node->target || vxy_choose(node->target, "target", vxy_target_names()) >= 0);
}

/* Otherwise it stands inline. A word that is neither is reported as what was more likely meant. */
static bool names_data(vxl_graph_file file, const struct vxy_value *value,
                       const vxl_param_info_t *param)
{
    if (param->type == VX_TYPE_IMAGE)
        return true;
    if (value->kind != VXY_TEXT || vxy_is_number(value))
        return false;
    if (param->choices || param->item_type == VX_TYPE_BOOL) {
        const struct vxy_data *data = vxy_data_named(file, value->text);
        return data && data->port.type == VX_TYPE_SCALAR;
    }
    for (size_t i = 0; i < file->data_count; i++) {
        if (file->data[i]->port.type == param->type)
            return true;
    }
    return false;
}

/* A param's bare name is a slip, unless the word has another meaning here. */
static bool check_not_param(vxl_graph_file file, const struct vxy_value *value,
                            const vxl_param_info_t *param)
{
    const char *word = value->text;
    return !vxy_get(file->params, word) || vxy_data_named(file, word) ||
           (param->choices && vxy_index_of(word, vxy_choice_names(param->choices)) >= 0) ||
           VXY_FAIL_AT(value, "'%s' is a param; write $%s", word, word);
}

bool vxy_link_node(vxl_graph_file file, struct vxy_node *node)
{
    for (vx_uint32 i = 0; i < node->op->param_count; i++) {
        const vxl_param_info_t *param = vxlGetOpParam(node->op, i);
        struct vxy_argument *argument = &node->arguments[i];
        if (!argument->key || argument->data)
            continue;
        if (!check_not_param(file, argument->value, param))
            return false;
        if (!names_data(file, argument->value, param))
            continue;
        argument->data = vxy_resolve(file, argument->value, param->type);
        if (!argument->data)
            return false;
    }
    return true;
}

/* Reads the entries under nodes. All that it knows of an op comes from the op's description. */
#include <string.h>

#include "runner/yaml/model.h"

static const char *const reserved_keys[] = {"op", "name", "border", "target"};

/* The op's parameters, and then the reserved keys. */
static const char *key_at(const void *list, size_t index)
{
    const struct vxy_node *node = list;
    if (index < node->argument_count)
        return node->arguments[index].param->name;
    index -= node->argument_count;
    return index < VXY_COUNT(reserved_keys) ? reserved_keys[index] : nullptr;
}

static bool read_border(const struct vxy_value *value, struct vxy_node *node)
{
    static const vxl_choice_t modes[] = {
        {"undefined", VX_BORDER_UNDEFINED}, {"constant", VX_BORDER_CONSTANT},
        {"replicate", VX_BORDER_REPLICATE}, {"mirror", VXL_BORDER_MIRROR},
        {"auto", VXL_BORDER_AUTO},          {}};
    static const char *const keys[] = {"constant", nullptr};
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
    const struct vxy_node *other = vxy_look_up(&file->node_index, name->text);
    if (other)
        return VXY_FAIL_AT(node->mapping, "the node on line %u already has the name '%s'",
                           other->mapping->place.line, name->text);
    void **slot = vxy_enter(&file->pool, &file->node_index, name->text);
    if (slot)
        *slot = node;
    node->name = name->text;
    return slot != nullptr;
}

/* Takes the [*] off a name that has it. */
static bool read_replication(vxl_graph_file file, struct vxy_argument *argument)
{
    const char *every = strstr(argument->value->text, "[*]");
    if (!every || every[strlen("[*]")])
        return true;
    struct vxy_value *whole = vxy_allocate(&file->pool, 1, sizeof *whole);
    char *text = vxy_copy_text(&file->pool, argument->value->text);
    if (!whole || !text)
        return false;
    text[every - argument->value->text] = '\0';
    *whole = *argument->value;
    whole->text = text;
    argument->value = whole;
    argument->is_replicated = true;
    return true;
}

static bool read_output(vxl_graph_file file, struct vxy_node *node, struct vxy_argument *argument)
{
    const struct vxy_value *name = argument->value;
    vx_enum type = argument->is_replicated ? VX_TYPE_REFERENCE
                   : node->op              ? argument->param->type
                                           : VX_TYPE_IMAGE;
    struct vxy_data *data = vxy_data_named(file, name->text) || strchr(name->text, '[')
                                ? vxy_resolve(file, name)
                                : vxy_add_data(file, name, type);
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

bool vxy_set_op(vxl_graph_file file, struct vxy_node *node, const vxl_op_info_t *op)
{
    node->op = op;
    node->kernel_name = op->kernel_name;
    node->arguments = vxy_allocate(&file->pool, op->param_count, sizeof *node->arguments);
    for (vx_uint32 i = 0; node->arguments && i < op->param_count; i++)
        node->arguments[node->argument_count++] =
            (struct vxy_argument){vxlGetOpParam(op, i), .index = i};
    return node->arguments != nullptr;
}

static bool read_arguments(vxl_graph_file file, const struct vxy_value *name, struct vxy_node *node)
{
    ptrdiff_t index = vxy_choose(name, "op", vxy_op_names());
    const vxl_op_info_t *op = index < 0 ? nullptr : vxlGetOp(index);
    if (!op || !vxy_set_op(file, node, op))
        return false;
    for (size_t i = 0; i < node->mapping->count; i++) {
        const struct vxy_entry *entry = &node->mapping->entries[i];
        index = vxy_find("key", entry->key->text, (struct vxy_names){key_at, node});
        if (index < 0)
            return VXY_FAIL_AT(entry->key, "%s: %s", op->name, vxy_error_text());
        if (index < op->param_count) {
            node->arguments[index].key = entry->key;
            node->arguments[index].value = entry->value;
        }
    }
    VXY_EACH_ARGUMENT (argument, node) {
        const vxl_param_info_t *param = argument->param;
        if (!argument->key && !param->optional && !param->has_default)
            return VXY_FAIL_AT(node->mapping, "%s: the key '%s' is missing", op->name, param->name);
    }
    return true;
}

bool vxy_read_node(vxl_graph_file file, const struct vxy_value *mapping, struct vxy_node *node)
{
    if (mapping->kind != VXY_MAPPING)
        return VXY_EXPECTED(mapping, "a node, such as {op: gaussian3x3, input: a, output: b}");
    const struct vxy_value *op = vxy_require(mapping, "op");
    const struct vxy_value *name = vxy_get(mapping, "name");
    const struct vxy_value *border = vxy_get(mapping, "border");
    if (!op)
        return false;
    *node = (struct vxy_node){mapping, .kernel_name = op->text, .border = VXL_BORDER_AUTO,
                              .target = vxy_get(mapping, "target")};
    bool is_user = vxy_get(mapping, "inputs") || vxy_get(mapping, "outputs");
    if (is_user && vxy_index_of(op->text, vxy_op_names()) < 0 ? !vxy_read_user_arguments(file, node)
                                                              : !read_arguments(file, op, node))
        return false;
    VXY_EACH_ARGUMENT (argument, node) {
        if (argument->key &&
            (!read_replication(file, argument) ||
             (argument->param->direction != VX_INPUT && !read_output(file, node, argument))))
            return false;
    }
    return (!name || read_name(file, name, node)) && (!border || read_border(border, node)) &&
           (!node->target || vxy_choose(node->target, "target", vxy_target_names()) >= 0);
}

static bool is_choice(const struct vxy_argument *argument)
{
    const vxl_choice_t *choices = argument->param->choices;
    return choices && vxy_index_of(argument->value->text, vxy_choice_names(choices)) >= 0;
}

/* Otherwise it stands inline. A word that is neither is reported as what was more likely meant. */
static bool names_data(vxl_graph_file file, const struct vxy_argument *argument)
{
    const struct vxy_value *value = argument->value;
    if (argument->is_replicated)
        return true;
    if (value->kind != VXY_TEXT || !vxy_starts_name(value->text) || is_choice(argument))
        return false;
    if (vxy_data_named(file, value->text) || strchr(value->text, '['))
        return true;
    return !argument->param->choices && argument->param->item_type != VX_TYPE_BOOL &&
           !vxy_is_boolean(value);
}

/* A param's bare name is a slip, unless the word has another meaning here. */
static bool check_not_param(vxl_graph_file file, const struct vxy_argument *argument)
{
    const char *word = argument->value->text;
    return !vxy_look_up(&file->param_index, word) || vxy_data_named(file, word) ||
           is_choice(argument) ||
           VXY_FAIL_AT(argument->value, "'%s' is a param; write $%s", word, word);
}

/* A threshold's own mapping has the key "value" too. */
static bool is_declaration(const struct vxy_value *value, vx_enum type)
{
    return vxy_get(value, "type") || vxy_get(value, "file") || vxy_get(value, "pattern") ||
           (vxy_get(value, "value") && type != VX_TYPE_THRESHOLD);
}

static struct vxy_data *read_inline(vxl_graph_file file, const struct vxy_argument *argument)
{
    const vxl_param_info_t *param = argument->param;
    vx_enum type = param->type == VX_TYPE_REFERENCE ? VX_TYPE_SCALAR : param->type;
    struct vxy_data *data = vxy_add_unnamed(file, argument->key, param->name, type);
    if (!data)
        return nullptr;
    if (is_declaration(argument->value, type))
        return vxy_read_declaration(file, data, argument->value) ? data : nullptr;
    if (!vxy_has_grid(type) && type != VX_TYPE_IMAGE && type != VX_TYPE_THRESHOLD) {
        vxy_set_expected(argument->value, "a name");
        return nullptr;
    }
    data->value = argument->value;
    data->port.has_value = vx_true_e;
    return data;
}

bool vxy_link_node(vxl_graph_file file, struct vxy_node *node)
{
    VXY_EACH_ARGUMENT (argument, node) {
        if (!argument->key)
            continue;
        if (!argument->data && check_not_param(file, argument))
            argument->data = names_data(file, argument) ? vxy_resolve(file, argument->value)
                                                        : read_inline(file, argument);
        struct vxy_data *data = argument->data;
        if (!data)
            return false;
        bool says_more = !data->param || data->param->type == VX_TYPE_REFERENCE;
        if (says_more && !argument->is_replicated)
            data->param = argument->param;
    }
    return true;
}

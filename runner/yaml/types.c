/* Goes through the sorted nodes, so that an output's type can follow from its node's inputs. */
#include "runner/yaml/model.h"

static bool check_type(const struct vxy_data *data, vx_enum given, vx_enum expected,
                       const struct vxy_value *at)
{
    if (expected == VX_TYPE_REFERENCE || given == expected)
        return true;
    vxy_set_error("expected data of type %s, given %sthe %s '%s' of line %u",
                  vxy_type_name(expected), given == data->port.type ? "" : "the elements of ",
                  vxy_type_name(data->port.type), data->port.name, data->key->place.line);
    if (given == VX_TYPE_DELAY || given == VX_TYPE_PYRAMID || given == VX_TYPE_OBJECT_ARRAY)
        vxy_set_error("%s; an element is written %s[0]", vxy_error_text(), data->port.name);
    return VXY_LOCATE(at);
}

/* 0, with an error, for data that has none. */
static vx_enum element_type(const struct vxy_data *whole, const struct vxy_value *at)
{
    if (whole->port.type == VX_TYPE_PYRAMID || whole->of)
        return whole->of ? whole->of->port.type : VX_TYPE_IMAGE;
    (void)VXY_FAIL_AT(at, "the %s '%s' has no elements", vxy_type_name(whole->port.type),
                      whole->port.name);
    return 0;
}

static bool settle_part(struct vxy_data *data)
{
    const struct vxy_data *from = data->from;
    if (data->part == VXY_ELEMENT) {
        data->of = from->of ? from->of->of : nullptr;
        return (data->port.type = element_type(from, data->key)) != 0;
    }
    if (!check_type(from, from->port.type, data->port.type, vxy_get(data->declaration, "from")))
        return false;
    data->port.type = from->port.type;
    data->of = from->of;
    return true;
}

static bool settle(struct vxy_data *data)
{
    struct vxy_data *like = data->like;
    if (data->has_checked_type)
        return true;
    data->has_checked_type = true;
    if (data->from)
        return settle(data->from) && settle_part(data);
    if (like)
        return settle(like) && (like->port.type == VX_TYPE_PYRAMID ||
                                check_type(like, like->port.type, VX_TYPE_IMAGE,
                                           vxy_get(data->declaration, "like")));
    return !data->of ||
           (settle(data->of) && (data->of->port.type != VXL_PORT_CALIBRATION ||
                                 VXY_FAIL_AT(data->key, "a calibration cannot be an element")));
}

/* The node's first input that is replicated, or else that may be any object. */
static const struct vxy_data *first_input(const struct vxy_node *node, bool is_replicated)
{
    VXY_EACH_ARGUMENT (argument, node) {
        if (vxy_reads(argument) &&
            (is_replicated ? argument->is_replicated : argument->param->type == VX_TYPE_REFERENCE))
            return argument->data;
    }
    return nullptr;
}

static bool infer_type(vxl_graph_file file, const struct vxy_node *node,
                       const struct vxy_argument *argument)
{
    struct vxy_data *data = argument->data;
    const struct vxy_data *model = first_input(node, argument->is_replicated);
    vx_enum type = node->op ? argument->param->type : VX_TYPE_IMAGE;
    if (!model)
        return VXY_FAIL_AT(argument->value,
                           "no input says what '%s' is like; declare it under data",
                           data->port.name);
    if (type == VX_TYPE_REFERENCE ||
        (type == VX_TYPE_IMAGE && model->port.type == VX_TYPE_PYRAMID)) {
        data->port.type = model->port.type;
        data->is_copy = type == VX_TYPE_REFERENCE;
        data->of = model->of;
        return true;
    }
    data->port.type = VX_TYPE_OBJECT_ARRAY;
    data->of = vxy_add_unnamed(file, data->key, data->port.name, type);
    if (data->of)
        data->of->owner = data;
    return data->of != nullptr;
}

static bool check_argument(const struct vxy_argument *argument)
{
    struct vxy_data *data = argument->data;
    vx_enum type = data->port.type;
    if (type == VX_TYPE_DELAY)
        return VXY_FAIL_AT(argument->value,
                           "expected a slot such as '%s[-1]', given the whole delay",
                           data->port.name);
    if (type == VXL_PORT_CALIBRATION && vxy_reads(argument) && !argument->is_replicated)
        return true;
    if (argument->is_replicated && !(type = element_type(data, argument->value)))
        return false;
    if (argument->is_replicated && data->of && !data->of->param)
        data->of->param = argument->param;
    return check_type(data, type, argument->param->type, argument->value);
}

static bool check_node(vxl_graph_file file, const struct vxy_node *node)
{
    VXY_EACH_ARGUMENT (argument, node) {
        if (vxy_reads(argument) && (!settle(argument->data) || !check_argument(argument)))
            return false;
    }
    VXY_EACH_ARGUMENT (argument, node) {
        if (!vxy_writes(argument))
            continue;
        if (!settle(argument->data) ||
            (argument->data->port.type == VX_TYPE_REFERENCE && !infer_type(file, node, argument)) ||
            !check_argument(argument))
            return false;
        if (!argument->is_replicated && first_input(node, true))
            return VXY_FAIL_AT(argument->value,
                               "each run of a replicated node needs an output of its own; write "
                               "%s[*]",
                               argument->value->text);
    }
    return true;
}

/* A node that takes any object passes a matrix on as it is stored, so all of its matrices have one
 * layout. Returns whether that marked any. */
static bool spread_layout(const struct vxy_node *node)
{
    bool is_shared = false;
    bool has_marked = false;
    VXY_EACH_ARGUMENT (argument, node) {
        if (node->op && argument->data && argument->param->type == VX_TYPE_REFERENCE)
            is_shared |= argument->data->root->port.transposed;
    }
    VXY_EACH_ARGUMENT (argument, node) {
        const vxl_param_info_t *param = argument->param;
        bool is_transposed = param->type == VX_TYPE_REFERENCE ? is_shared : param->transposed;
        for (struct vxy_data *data = argument->data; is_transposed && data; data = data->root->of) {
            has_marked |= !data->root->port.transposed;
            data->root->port.transposed = vx_true_e;
        }
    }
    return has_marked;
}

static bool check_layouts(vxl_graph_file file)
{
    /* Both ways, so that a chain of copies takes one round. */
    for (bool has_marked = true; has_marked;) {
        has_marked = false;
        for (size_t i = file->node_count; i-- > 0;)
            has_marked |= spread_layout(file->order[i]);
        for (size_t i = 0; has_marked && i < file->node_count; i++)
            spread_layout(file->order[i]);
    }
    for (size_t i = 0; i < file->node_count; i++) {
        VXY_EACH_ARGUMENT (argument, &file->nodes[i]) {
            struct vxy_data *data = argument->data;
            if (data && data->port.type == VX_TYPE_MATRIX && data->root->port.transposed &&
                argument->param->type == VX_TYPE_MATRIX && !argument->param->transposed)
                return VXY_FAIL_AT(argument->key,
                                   "another node stores '%s' in a different layout; declare a "
                                   "second matrix for this one",
                                   data->port.name);
        }
    }
    for (size_t i = 0; i < file->data_count; i++)
        file->data[i]->port.transposed = file->data[i]->root->port.transposed;
    return true;
}

bool vxy_check_types(vxl_graph_file file)
{
    bool ok = true;
    for (size_t i = 0; ok && i < file->node_count; i++)
        ok = check_node(file, file->order[i]);
    for (size_t i = 0; ok && i < file->data_count; i++)
        ok = settle(file->data[i]);
    return ok && check_layouts(file);
}

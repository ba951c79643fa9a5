/* The objects that stand for a graph's data. */
#include <vxlite/VX/vxu.h>

#include "runner/yaml/model.h"

enum {
    USUAL_SLOTS = 2
};

/* Data stays virtual unless the caller sees it, it has a value, or ROIs are cut from it. */
bool vxy_must_be_real(const struct vxy_data *data)
{
    return data->is_input || data->built.needs_memory || data->value;
}

static vx_reference scope_of(const struct vxy_use *use, const struct vxy_data *data)
{
    return vxy_must_be_real(data) ? (vx_reference)use->context : (vx_reference)use->graph;
}

static void give_name(const struct vxy_data *data, vx_reference object)
{
    const vx_char *name = nullptr;
    vxQueryReference(object, VX_REFERENCE_NAME, &name, sizeof name);
    if ((!name || !*name) && strlen(data->port.name) < VX_MAX_REFERENCE_NAME)
        vxSetReferenceName(object, data->port.name);
}

bool vxy_adopt(struct vxy_data *data, void *object, bool is_virtual)
{
    if (!vxy_created(object))
        return VXY_FAIL_AT(data->key, "'%s': %s", data->port.name, vxy_error_text());
    vxy_release(data->built.object);
    data->built.object = object;
    data->built.is_virtual = is_virtual;
    give_name(data, object);
    return true;
}

static bool share(struct vxy_data *data, vx_reference object)
{
    return vxy_ok(vxRetainReference(object)) && vxy_adopt(data, object, false);
}

bool vxy_report_incomplete(const struct vxy_data *data, const char *missing)
{
    if (vxy_is_written(data) || data->owner || data->port.has_value)
        return VXY_FAIL_AT(data->key, "'%s' cannot be inferred; declare it as {type: %s} with %s",
                           data->port.name, vxy_type_name(data->port.type), missing);
    return VXY_FAIL_AT(data->key, "%s '%s', and it is declared without %s",
                       data->is_input ? "nothing is bound to the input" : "no node writes",
                       data->port.name, missing);
}

static bool take_bound(const struct vxy_use *use, struct vxy_data *data, vx_reference object)
{
    vx_enum type = vxy_object_type(object);
    if (type != data->port.type)
        return VXY_FAIL_AT(data->key, "'%s': expected an object of type %s, given %s",
                           data->port.name, vxy_type_name(data->port.type), vxy_type_name(type));
    if (data->from)
        return VXY_FAIL_AT(data->key, "'%s' is a part of '%s', so it cannot be bound to an object",
                           data->port.name, data->from->port.name);
    return (type != VX_TYPE_IMAGE || vxy_check_bound_image(use, data, (vx_image)object)) &&
           share(data, object);
}

bool vxy_make_model(const struct vxy_use *use, struct vxy_data *model)
{
    return vxy_make_object(&(struct vxy_use){use->context, use->graph, use->file}, model);
}

static bool make_part(const struct vxy_use *use, struct vxy_data *data)
{
    if (!vxy_make_model(use, data->from))
        return false;
    vx_reference whole = data->from->built.object;
    if (data->part == VXY_SAME)
        return share(data, whole);
    if (data->part != VXY_ELEMENT)
        return vxy_make_image_part(data);
    int last = (int)vxy_element_count(whole) - 1;
    int first = data->from->port.type == VX_TYPE_DELAY ? -last : 0;
    if (data->index < first || data->index > first + last)
        return VXY_FAIL_AT(data->key, "expected an index from %d to %d for '%s', given %d", first,
                           first + last, data->from->port.name, data->index);
    return vxy_adopt(data, vxy_element_of(whole, data->index), false);
}

static bool make_delay(const struct vxy_use *use, struct vxy_data *data)
{
    return vxy_make_model(use, data->of) &&
           vxy_adopt(data,
                     vxCreateDelay(use->context, data->of->built.object,
                                   data->count ? data->count : USUAL_SLOTS),
                     false) &&
           (vxy_ok(vxRegisterAutoAging(use->graph, (vx_delay)data->built.object)) ||
            VXY_LOCATE(data->key));
}

/* Each item is made as a constant of its own, and copied. The first is the others' exemplar. */
static bool add_item(const struct vxy_use *use, struct vxy_data *data, size_t index)
{
    struct vxy_data constant = *data->of;
    constant.key = constant.value = data->value->entries[index].value;
    constant.port.has_value = vx_true_e;
    constant.path = nullptr;
    constant.from = nullptr;
    memset(&constant.built, 0, sizeof constant.built);
    bool ok = vxy_make_object(use, &constant) &&
              (index > 0 || vxy_adopt(data,
                                      vxCreateObjectArray(use->context, constant.built.object,
                                                          data->value->count),
                                      false));
    vx_reference item = ok ? vxy_element_of(data->built.object, (int)index) : nullptr;
    ok = ok &&
         (vxy_ok(vxuCopy(use->context, constant.built.object, item)) || VXY_LOCATE(constant.key));
    vxy_release(item);
    vxy_release(constant.built.object);
    return ok;
}

static bool fill_object_array(const struct vxy_use *use, struct vxy_data *data)
{
    const struct vxy_value *value = data->value;
    bool ok = (value->kind == VXY_LIST && value->count > 0 &&
               (!data->count || data->count == value->count)) ||
              VXY_EXPECTED(value, "a list with a value for each item");
    for (size_t i = 0; ok && i < value->count; i++)
        ok = add_item(use, data, i);
    return ok;
}

static bool make_object_array(const struct vxy_use *use, struct vxy_data *data)
{
    if (data->value)
        return fill_object_array(use, data);
    size_t count = data->count ? data->count : use->whole ? vxy_element_count(use->whole) : 0;
    if (count == 0)
        return vxy_report_incomplete(data, "a count");
    if (!(data->of->owner && data->writer ? vxy_make_object : vxy_make_model)(use, data->of))
        return false;
    vx_reference exemplar = data->of->built.object;
    bool is_virtual = !vxy_must_be_real(data) || (data->writer && !vxy_is_complete(data));
    return vxy_adopt(data,
                     is_virtual ? vxCreateVirtualObjectArray(use->graph, exemplar, count)
                                : vxCreateObjectArray(use->context, exemplar, count),
                     is_virtual);
}

/* Only what a plan can drop or fuse gains from being virtual. */
static bool make_like(const struct vxy_use *use, struct vxy_data *data, vx_reference model)
{
    bool is_small = data->port.type == VX_TYPE_THRESHOLD ||
                    (vxy_has_grid(data->port.type) && data->port.type != VX_TYPE_TENSOR);
    return vxy_adopt(
        data, vxlCreateLike(is_small ? (vx_reference)use->context : scope_of(use, data), model),
        false);
}

bool vxy_make_object(const struct vxy_use *use, struct vxy_data *data)
{
    const vxl_binding_t *binding = data->built.binding;
    if (binding && binding->object && !data->built.object)
        return take_bound(use, data, binding->object);
    if (data->built.object || data->port.type == VXL_PORT_CALIBRATION)
        return true;
    if (data->from)
        return make_part(use, data);
    if (data->is_copy && use->model && vxy_object_type(use->model) == data->port.type)
        return make_like(use, data, use->model);
    switch (data->port.type) {
    case VX_TYPE_IMAGE:
        return vxy_make_image(use, data);
    case VX_TYPE_PYRAMID:
        return vxy_make_pyramid(use, data);
    case VX_TYPE_DELAY:
        return make_delay(use, data);
    case VX_TYPE_OBJECT_ARRAY:
        return make_object_array(use, data);
    default:
        if (!data->port.has_value && !vxy_path_of(data))
            return vxy_make_empty(use, data);
        vx_reference constant = vxy_make_constant(use, data);
        return constant && vxy_adopt(data, constant, false);
    }
}

/* A replicated node has inferred only the first element, which a new object's others follow. */
bool vxy_complete_object(const struct vxy_use *use, struct vxy_data *data, bool is_replicated)
{
    bool is_open = is_replicated && !vxy_is_complete(data);
    if (!data->built.is_virtual || (!is_open && !vxy_must_be_real(data)))
        return true;
    return vxy_adopt(data, vxlCreateLike(scope_of(use, data), data->built.object), false);
}

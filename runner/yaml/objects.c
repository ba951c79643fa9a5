/* The objects that stand for a graph's named data. */
#include <math.h>
#include <string.h>

#include "runner/common/image.h"
#include "runner/yaml/model.h"

/* Data stays virtual unless the caller sees it, it has a value, or ROIs are cut from it. */
static bool must_be_real(const struct vxy_data *data)
{
    return data->is_input || data->built.is_wanted || data->value || data->next_relative;
}

static bool adopt(struct vxy_data *data, void *object, bool is_virtual)
{
    if (!vxy_created(object))
        return VXY_FAIL_AT(data->key, "'%s': %s", data->port.name, vxy_error_text());
    vxy_release(data->built.object);
    data->built.object = object;
    data->built.is_virtual = is_virtual;
    vxSetReferenceName(object, data->port.name);
    return true;
}

static bool scale_length(const struct vxy_data *data, vx_uint32 length, vx_uint32 *scaled)
{
    double rounded = fmax(1, floor(length * data->scale + 0.5));
    if (rounded > VXL_MAX_DIMENSION)
        return VXY_FAIL_AT(data->key, "expected a width and a height of at most %d, given %.0f",
                           VXL_MAX_DIMENSION, rounded);
    *scaled = (vx_uint32)rounded;
    return true;
}

static bool shape_of_model(const struct vxy_use *use, struct vxy_data *model,
                           struct vxy_shape *shape)
{
    if (!vxy_make_object(use, model))
        return false;
    *shape = vxy_shape_of((vx_image)model->built.object);
    return true;
}

/* What is not declared is 0, or VX_DF_IMAGE_VIRT. */
static bool declared_shape(const struct vxy_use *use, const struct vxy_data *data,
                           struct vxy_shape *shape)
{
    *shape = (struct vxy_shape){data->port.width, data->port.height, VX_DF_IMAGE_VIRT};
    if (data->like) {
        struct vxy_shape model;
        if (!shape_of_model(use, data->like, &model) ||
            !scale_length(data, model.width, &shape->width) ||
            !scale_length(data, model.height, &shape->height))
            return false;
        if (!data->writer)
            shape->format = model.format;
    }
    if (data->port.format_count && !data->has_model_format)
        shape->format = data->port.formats[0];
    return true;
}

static bool check_bound_image(const struct vxy_use *use, const struct vxy_data *data,
                              vx_image image)
{
    const vxl_port_info_t *port = &data->port;
    struct vxy_shape given = vxy_shape_of(image);
    struct vxy_shape declared;
    if (data->from)
        return VXY_FAIL_AT(data->key, "'%s' is a part of '%s', so it cannot be bound to an image",
                           port->name, data->from->port.name);
    if (!declared_shape(use, data, &declared))
        return false;
    if (declared.width && (given.width != declared.width || given.height != declared.height))
        return VXY_FAIL_AT(data->key, "'%s': expected %ux%u pixels, given %ux%u", port->name,
                           declared.width, declared.height, given.width, given.height);
    const vxl_format_info_t *format = vxlFindFormat(given.format);
    if (!format)
        return VXY_FAIL_AT(data->key, "'%s': expected an image with a format", port->name);
    const vx_df_image *formats = data->has_model_format ? &declared.format : port->formats;
    size_t count = data->has_model_format ? 1 : port->format_count;
    for (size_t i = 0; i < count; i++) {
        const vxl_format_info_t *allowed = vxlFindFormat(formats[i]);
        if (allowed->sample_type == format->sample_type && allowed->channels == format->channels)
            return true;
        vxy_set_error("%s%s%s", i ? vxy_error_text() : "", i ? " or " : "", allowed->name);
    }
    return count == 0 || VXY_FAIL_AT(data->key, "'%s': expected %s, given %s", port->name,
                                     vxy_error_text(), format->name);
}

static bool take_bound(const struct vxy_use *use, struct vxy_data *data, vx_reference object)
{
    vx_enum type = vxy_object_type(object);
    if (type != data->port.type) {
        const char *given = vxy_choice_name(vxy_object_types, type);
        return VXY_FAIL_AT(data->key, "'%s': expected an object of type %s, given %s",
                           data->port.name, vxy_choice_name(vxy_object_types, data->port.type),
                           given ? given : "something else");
    }
    if (type == VX_TYPE_IMAGE && !check_bound_image(use, data, (vx_image)object))
        return false;
    const vx_char *name = NULL;
    vxQueryReference(object, VX_REFERENCE_NAME, &name, sizeof name);
    if (!name || !*name)
        vxSetReferenceName(object, data->port.name);
    vxRetainReference(object);
    data->built.object = object;
    return true;
}

static bool make_roi(const struct vxy_use *use, struct vxy_data *data)
{
    const vx_rectangle_t *roi = &data->roi;
    struct vxy_shape parent;
    if (!shape_of_model(use, data->from, &parent))
        return false;
    if (roi->end_x > parent.width || roi->end_y > parent.height)
        return VXY_FAIL_AT(vxy_entry_of(data->declaration, "roi")->key,
                           "expected a rectangle inside '%s', which is %ux%u, given %ux%u at "
                           "(%u, %u)",
                           data->from->port.name, parent.width, parent.height,
                           roi->end_x - roi->start_x, roi->end_y - roi->start_y, roi->start_x,
                           roi->start_y);
    return adopt(data, vxCreateImageFromROI((vx_image)data->from->built.object, roi), false);
}

static bool fill(const struct vxy_data *data, struct vxy_shape shape)
{
    vx_image image = (vx_image)data->built.object;
    size_t bytes = vxlFindFormat(shape.format)->pixel_bytes;
    vx_pixel_value_t pixel;
    struct vxy_mapping mapping;
    if (!vxy_pixel(data->value, shape.format, &pixel))
        return false;
    if (!vxy_map_image(image, VX_WRITE_ONLY, &mapping))
        return VXY_LOCATE(data->key);
    char *first_row = mapping.pixels;
    for (size_t x = 0; x < shape.width; x++)
        memcpy(first_row + x * bytes, &pixel, bytes);
    for (size_t y = 1; y < shape.height; y++)
        memcpy(first_row + y * mapping.layout.stride_y, first_row, shape.width * bytes);
    return vxy_ok(vxUnmapImagePatch(image, mapping.id)) || VXY_LOCATE(data->key);
}

static bool report_incomplete(const struct vxy_data *data, const char *missing)
{
    return VXY_FAIL_AT(data->key, "%s '%s', and it is declared without %s",
                       data->is_input ? "nothing is bound to the input" : "no node writes",
                       data->port.name, missing);
}

static bool make_image(const struct vxy_use *use, struct vxy_data *data)
{
    struct vxy_shape shape;
    if (data->from)
        return make_roi(use, data);
    if (!declared_shape(use, data, &shape))
        return false;
    bool is_complete = shape.width && shape.format != VX_DF_IMAGE_VIRT;
    if (!is_complete && !data->writer)
        return report_incomplete(data, shape.width ? "a format" : "a size");
    if (!is_complete || !must_be_real(data))
        return adopt(
            data, vxCreateVirtualImage(use->graph, shape.width, shape.height, shape.format), true);
    return adopt(data, vxCreateImage(use->context, shape.width, shape.height, shape.format),
                 false) &&
           (!data->value || fill(data, shape));
}

/* A scalar or an array that a node or the caller is to fill. */
static bool make_empty(const struct vxy_use *use, struct vxy_data *data)
{
    static const double zero = 0;
    vx_enum item = data->item_type || !use->param ? data->item_type : use->param->item_type;
    if (data->port.type == VX_TYPE_SCALAR && item && (data->writer || data->item_type))
        return adopt(data, vxCreateScalar(use->context, item, &zero), false);
    if (data->port.type == VX_TYPE_ARRAY && data->writer)
        return adopt(data, vxCreateVirtualArray(use->graph, item, data->capacity), true);
    if (data->port.type == VX_TYPE_ARRAY && data->capacity)
        return adopt(data, vxCreateArray(use->context, VX_TYPE_KEYPOINT, data->capacity), false);
    return report_incomplete(data, "a value");
}

bool vxy_make_object(const struct vxy_use *use, struct vxy_data *data)
{
    const vxl_binding_t *binding = data->built.binding;
    if (data->built.object)
        return true;
    if (binding && binding->object)
        return take_bound(use, data, binding->object);
    if (data->port.type == VX_TYPE_IMAGE)
        return make_image(use, data);
    if (!data->port.has_value && !(binding && binding->path))
        return make_empty(use, data);
    vx_reference constant = vxy_make_constant(use, data);
    data->built.made_for = use->param;
    return constant && adopt(data, constant, false);
}

bool vxy_make_real(const struct vxy_use *use, struct vxy_data *data)
{
    if (!data->built.is_virtual || !must_be_real(data))
        return true;
    if (data->port.type == VX_TYPE_IMAGE) {
        struct vxy_shape shape = vxy_shape_of((vx_image)data->built.object);
        return adopt(data, vxCreateImage(use->context, shape.width, shape.height, shape.format),
                     false);
    }
    vx_array inferred = (vx_array)data->built.object;
    vx_enum item = VX_TYPE_INVALID;
    vx_size capacity = 0;
    vxQueryArray(inferred, VX_ARRAY_ITEMTYPE, &item, sizeof item);
    vxQueryArray(inferred, VX_ARRAY_CAPACITY, &capacity, sizeof capacity);
    return adopt(data, vxCreateArray(use->context, item, capacity), false);
}

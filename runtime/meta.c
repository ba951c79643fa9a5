#include "runtime/meta.h"

#include <stdio.h>
#include <string.h>

#include "runtime/graph_state.h"

static struct vxl_meta image_meta(vx_image image)
{
    return (struct vxl_meta){.format = image->format == VX_DF_IMAGE_VIRT ? 0 : image->format,
                             .width = image->width,
                             .height = image->height};
}

static struct vxl_meta tensor_meta(vx_tensor tensor)
{
    struct vxl_meta meta = {.item_type = tensor->data_type,
                            .dim_count = tensor->dim_count,
                            .fixed_point = tensor->fixed_point};
    memcpy(meta.dims, tensor->dims, tensor->dim_count * sizeof *meta.dims);
    return meta;
}

static struct vxl_meta fields_of(vx_reference object)
{
    switch (object->type) {
    case VX_TYPE_IMAGE:
        return image_meta((vx_image)object);
    case VX_TYPE_PYRAMID: {
        struct vxl_meta meta = image_meta(vxl_base_image(object));
        meta.count = object->part_count;
        meta.scale = ((vx_pyramid)object)->scale;
        return meta;
    }
    case VX_TYPE_OBJECT_ARRAY:
    case VX_TYPE_DELAY:
        return (struct vxl_meta){.item_type = object->parts[0]->type, .count = object->part_count};
    case VX_TYPE_ARRAY:
        return (struct vxl_meta){.item_type = ((vx_array)object)->item_type,
                                 .count = ((vx_array)object)->capacity};
    case VX_TYPE_SCALAR:
        return (struct vxl_meta){.item_type = ((vx_scalar)object)->data_type};
    case VX_TYPE_MATRIX: {
        vx_matrix matrix = (vx_matrix)object;
        return (struct vxl_meta){.item_type = matrix->data_type,
                                 .width = (uint32_t)matrix->columns,
                                 .height = (uint32_t)matrix->rows};
    }
    case VX_TYPE_CONVOLUTION:
        return (struct vxl_meta){.width = (uint32_t)((vx_convolution)object)->columns,
                                 .height = (uint32_t)((vx_convolution)object)->rows};
    case VX_TYPE_THRESHOLD: {
        vx_threshold threshold = (vx_threshold)object;
        return (struct vxl_meta){.item_type = threshold->kind,
                                 .format = threshold->input_format,
                                 .output_format = threshold->output_format};
    }
    case VX_TYPE_LUT:
        return (struct vxl_meta){.item_type = ((vx_lut)object)->item_type,
                                 .count = ((vx_lut)object)->count};
    case VX_TYPE_DISTRIBUTION: {
        vx_distribution distribution = (vx_distribution)object;
        return (struct vxl_meta){.count = distribution->bins,
                                 .offset = distribution->offset,
                                 .range = distribution->range};
    }
    case VX_TYPE_REMAP: {
        vx_remap remap = (vx_remap)object;
        return (struct vxl_meta){.width = remap->width,
                                 .height = remap->height,
                                 .source_width = remap->source_width,
                                 .source_height = remap->source_height};
    }
    case VX_TYPE_TENSOR:
        return tensor_meta((vx_tensor)object);
    case VX_TYPE_USER_DATA_OBJECT: {
        struct vxl_meta meta = {.count = ((vx_user_data_object)object)->size};
        memcpy(meta.name, ((vx_user_data_object)object)->type_name, sizeof meta.name);
        return meta;
    }
    default:
        return (struct vxl_meta){};
    }
}

struct vxl_meta vxl_meta_of(vx_reference object)
{
    struct vxl_meta meta = fields_of(object);
    meta.type = object->type;
    return meta;
}

static vx_status infer_image(vx_image image, const struct vxl_meta *meta)
{
    if (image != image->root)
        return VX_SUCCESS;
    bool takes_format = image->declared.format == VX_DF_IMAGE_VIRT && meta->format;
    return vxl_image_shape(image, image->declared.width ? image->declared.width : meta->width,
                           image->declared.height ? image->declared.height : meta->height,
                           takes_format ? meta->format : image->declared.format);
}

static vx_status infer_pyramid(vx_pyramid pyramid, const struct vxl_meta *meta)
{
    vx_image base = vxl_base_image(&pyramid->base);
    vx_status status = infer_image(base, meta);
    for (unsigned level = 1; level < pyramid->base.part_count && status == VX_SUCCESS; level++)
        status = vxl_image_shape((vx_image)pyramid->base.parts[level],
                                 vxl_level_size(base->width, pyramid->scale, level),
                                 vxl_level_size(base->height, pyramid->scale, level), base->format);
    return status;
}

static vx_status infer_array(vx_array array, const struct vxl_meta *meta)
{
    vx_enum type = array->declared.item_type ? array->declared.item_type : meta->item_type;
    size_t capacity = array->declared.capacity ? array->declared.capacity : meta->count;
    size_t size = vxl_item_size(array->base.context, type);
    if (size && capacity > VXL_MAX_BYTES / size)
        return vxl_fail(nullptr, VX_ERROR_INVALID_PARAMETERS,
                        "expected a capacity from 1 to %zu, given %zu", VXL_MAX_BYTES / size,
                        capacity);
    array->item_type = type;
    array->item_size = size;
    array->capacity = capacity;
    return VX_SUCCESS;
}

/* The fixed-point position goes with the type. */
static vx_status infer_tensor(vx_tensor tensor, const struct vxl_meta *meta)
{
    if (tensor != tensor->root)
        return VX_SUCCESS;
    size_t dims[VXL_MAX_TENSOR_DIMS], declared = tensor->declared.dim_count;
    for (size_t d = 0; d < VXL_MAX_TENSOR_DIMS; d++)
        dims[d] =
            d < declared && tensor->declared.dims[d] ? tensor->declared.dims[d] : meta->dims[d];
    if (!tensor->declared.data_type)
        tensor->fixed_point = (int8_t)meta->fixed_point;
    return vxl_tensor_shape(
        tensor, declared ? declared : VXL_MIN(meta->dim_count, VXL_MAX_TENSOR_DIMS), dims,
        tensor->declared.data_type ? tensor->declared.data_type : meta->item_type);
}

vx_status vxl_infer(vx_reference object, const struct vxl_meta *meta)
{
    switch (object->scope ? object->type : VX_TYPE_INVALID) {
    case VX_TYPE_IMAGE:
        return infer_image((vx_image)object, meta);
    case VX_TYPE_PYRAMID:
        return infer_pyramid((vx_pyramid)object, meta);
    case VX_TYPE_ARRAY:
        return infer_array((vx_array)object, meta);
    case VX_TYPE_TENSOR:
        return infer_tensor((vx_tensor)object, meta);
    default:
        return VX_SUCCESS;
    }
}

vx_status vxl_infer_like(vx_reference object, vx_reference exemplar)
{
    /* An object array's items are alike, and are never object arrays. */
    bool by_item = object->type == VX_TYPE_OBJECT_ARRAY && exemplar->type == VX_TYPE_OBJECT_ARRAY;
    const struct vxl_meta meta = vxl_meta_of(by_item ? exemplar->parts[0] : exemplar);
    vx_status status = vxl_infer(object, &meta);
    for (unsigned i = 0; by_item && i < object->part_count && status == VX_SUCCESS; i++)
        status = vxl_infer(object->parts[i], &meta);
    return status;
}

enum spelling {
    SIGNED,
    UNSIGNED,
    SIZE,
    REAL,
    TYPE,
    FORMAT
};

#define FIELD(member) offsetof(struct vxl_meta, member)

static const struct field {
    const char *name;
    size_t offset;
    enum spelling spelling;
    vx_status status;
} fields[] = {
    {"type", FIELD(type), TYPE, VX_ERROR_INVALID_TYPE},
    {"item type", FIELD(item_type), TYPE, VX_ERROR_INVALID_TYPE},
    {"format", FIELD(format), FORMAT, VX_ERROR_INVALID_FORMAT},
    {"output format", FIELD(output_format), FORMAT, VX_ERROR_INVALID_FORMAT},
    {"width", FIELD(width), UNSIGNED, VX_ERROR_INVALID_DIMENSION},
    {"height", FIELD(height), UNSIGNED, VX_ERROR_INVALID_DIMENSION},
    {"source width", FIELD(source_width), UNSIGNED, VX_ERROR_INVALID_DIMENSION},
    {"source height", FIELD(source_height), UNSIGNED, VX_ERROR_INVALID_DIMENSION},
    {"count", FIELD(count), SIZE, VX_ERROR_INVALID_DIMENSION},
    {"scale", FIELD(scale), REAL, VX_ERROR_INVALID_VALUE},
    {"offset", FIELD(offset), SIGNED, VX_ERROR_INVALID_VALUE},
    {"range", FIELD(range), UNSIGNED, VX_ERROR_INVALID_VALUE},
    {"number of dimensions", FIELD(dim_count), SIZE, VX_ERROR_INVALID_DIMENSION},
    {"dimension 0", FIELD(dims[0]), SIZE, VX_ERROR_INVALID_DIMENSION},
    {"dimension 1", FIELD(dims[1]), SIZE, VX_ERROR_INVALID_DIMENSION},
    {"dimension 2", FIELD(dims[2]), SIZE, VX_ERROR_INVALID_DIMENSION},
    {"dimension 3", FIELD(dims[3]), SIZE, VX_ERROR_INVALID_DIMENSION},
    {"dimension 4", FIELD(dims[4]), SIZE, VX_ERROR_INVALID_DIMENSION},
    {"dimension 5", FIELD(dims[5]), SIZE, VX_ERROR_INVALID_DIMENSION},
    {"fixed-point position", FIELD(fixed_point), SIGNED, VX_ERROR_INVALID_FORMAT},
};

static double read_field(const struct vxl_meta *meta, const struct field *field)
{
    const void *address = (const char *)meta + field->offset;
    switch (field->spelling) {
    case SIZE:
        return (double)*(const size_t *)address;
    case REAL:
        return *(const float *)address;
    case UNSIGNED:
        return *(const uint32_t *)address;
    case FORMAT:
        return vxl_format_canonical(*(const vx_df_image *)address);
    default:
        return *(const int32_t *)address;
    }
}

static const char *spell(const struct field *field, double value, char text[static 32])
{
    if (field->spelling == TYPE)
        return vxl_type_name((vx_enum)value);
    if (field->spelling == FORMAT)
        return vxl_format_name((vx_df_image)value);
    snprintf(text, 32, field->spelling == REAL ? "%.7g" : "%.0f", value);
    return text;
}

bool vxl_same_meta(vx_reference a, vx_reference b)
{
    /* An object's first part stands for the others. */
    for (;; a = a->parts[0], b = b->parts[0]) {
        const struct vxl_meta first = vxl_meta_of(a), second = vxl_meta_of(b);
        for (const struct field *field = fields; field < fields + VXL_COUNT(fields); field++) {
            if (read_field(&first, field) != read_field(&second, field))
                return false;
        }
        if (!a->part_count || !b->part_count)
            return strcmp(first.name, second.name) == 0;
    }
}

vx_status vxl_compare_meta(const struct vxl_meta *expected, const struct vxl_meta *given)
{
    for (const struct field *field = fields; field < fields + VXL_COUNT(fields); field++) {
        double want = read_field(expected, field), have = read_field(given, field);
        char texts[2][32];
        if (want != 0 && want != have)
            return vxl_fail(nullptr, field->status, "expected the %s's %s to be %s, given %s",
                            vxl_type_name(given->type), field->name, spell(field, want, texts[0]),
                            spell(field, have, texts[1]));
    }
    if (*expected->name && strcmp(expected->name, given->name) != 0)
        return vxl_fail(nullptr, VX_ERROR_INVALID_TYPE,
                        "expected data of the type \"%s\", given \"%s\"", expected->name,
                        given->name);
    return VX_SUCCESS;
}

vx_status vxl_check_meta(vx_node node, unsigned index, const struct vxl_meta *expected)
{
    const struct vxl_meta given = vxl_meta_of(node->params[index]);
    vx_status status = vxl_compare_meta(expected, &given);
    return status == VX_SUCCESS ? status : vxl_refuse(node, index, status, "%s", vxlGetLastError());
}

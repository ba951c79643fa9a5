/* A description of an object, as a user kernel's validator sets it. */
#include <string.h>

#include "runtime/access.h"
#include "runtime/kernel.h"

static void destroy_format(vx_reference self)
{
    vxl_drop(((vx_meta_format)self)->exemplar);
}

vx_meta_format vxl_meta_format_create(const char *function, vx_context context, vx_enum type)
{
    vx_meta_format format =
        vxl_create(function, context, VX_TYPE_META_FORMAT, sizeof *format, destroy_format);
    if (format)
        format->meta.type = type == VX_TYPE_REFERENCE ? 0 : type;
    return format;
}

#define MEMBER(member) offsetof(struct _vx_meta_format, member), sizeof(((vx_meta_format)0)->member)
#define ROW(owner, key, member) {owner, key, #key, MEMBER(meta.member)}
#define ODD_ROW(owner, key, member, form) {owner, key, #key, MEMBER(meta.member), form}

/* How the API's value differs from the description's. */
enum form {
    SAME,
    SIDE,   /* a vx_size for 32 bits */
    NARROW, /* a vx_int8 for 32 bits */
    PREFIX, /* of an array or a text */
};

static const struct field {
    vx_enum type; /* of the object that it describes; 0 for any */
    vx_enum id;
    const char *name;
    size_t offset, size;
    enum form form;
} fields[] = {
    ROW(VX_TYPE_IMAGE, VX_IMAGE_FORMAT, format),
    ROW(VX_TYPE_IMAGE, VX_IMAGE_WIDTH, width),
    ROW(VX_TYPE_IMAGE, VX_IMAGE_HEIGHT, height),
    ROW(VX_TYPE_ARRAY, VX_ARRAY_ITEMTYPE, item_type),
    ROW(VX_TYPE_ARRAY, VX_ARRAY_CAPACITY, count),
    ROW(VX_TYPE_PYRAMID, VX_PYRAMID_FORMAT, format),
    ROW(VX_TYPE_PYRAMID, VX_PYRAMID_WIDTH, width),
    ROW(VX_TYPE_PYRAMID, VX_PYRAMID_HEIGHT, height),
    ROW(VX_TYPE_PYRAMID, VX_PYRAMID_LEVELS, count),
    ROW(VX_TYPE_PYRAMID, VX_PYRAMID_SCALE, scale),
    ROW(VX_TYPE_SCALAR, VX_SCALAR_TYPE, item_type),
    ROW(VX_TYPE_MATRIX, VX_MATRIX_TYPE, item_type),
    ODD_ROW(VX_TYPE_MATRIX, VX_MATRIX_COLUMNS, width, SIDE),
    ODD_ROW(VX_TYPE_MATRIX, VX_MATRIX_ROWS, height, SIDE),
    ODD_ROW(VX_TYPE_CONVOLUTION, VX_CONVOLUTION_COLUMNS, width, SIDE),
    ODD_ROW(VX_TYPE_CONVOLUTION, VX_CONVOLUTION_ROWS, height, SIDE),
    ROW(VX_TYPE_DISTRIBUTION, VX_DISTRIBUTION_BINS, count),
    ROW(VX_TYPE_DISTRIBUTION, VX_DISTRIBUTION_OFFSET, offset),
    ROW(VX_TYPE_DISTRIBUTION, VX_DISTRIBUTION_RANGE, range),
    ROW(VX_TYPE_REMAP, VX_REMAP_SOURCE_WIDTH, source_width),
    ROW(VX_TYPE_REMAP, VX_REMAP_SOURCE_HEIGHT, source_height),
    ROW(VX_TYPE_REMAP, VX_REMAP_DESTINATION_WIDTH, width),
    ROW(VX_TYPE_REMAP, VX_REMAP_DESTINATION_HEIGHT, height),
    ROW(VX_TYPE_LUT, VX_LUT_TYPE, item_type),
    ROW(VX_TYPE_LUT, VX_LUT_COUNT, count),
    ROW(VX_TYPE_THRESHOLD, VX_THRESHOLD_TYPE, item_type),
    ROW(VX_TYPE_THRESHOLD, VX_THRESHOLD_INPUT_FORMAT, format),
    ROW(VX_TYPE_THRESHOLD, VX_THRESHOLD_OUTPUT_FORMAT, output_format),
    ROW(VX_TYPE_OBJECT_ARRAY, VX_OBJECT_ARRAY_ITEMTYPE, item_type),
    ROW(VX_TYPE_OBJECT_ARRAY, VX_OBJECT_ARRAY_NUMITEMS, count),
    ROW(VX_TYPE_TENSOR, VX_TENSOR_NUMBER_OF_DIMS, dim_count),
    ODD_ROW(VX_TYPE_TENSOR, VX_TENSOR_DIMS, dims, PREFIX),
    ROW(VX_TYPE_TENSOR, VX_TENSOR_DATA_TYPE, item_type),
    ODD_ROW(VX_TYPE_TENSOR, VX_TENSOR_FIXED_POINT_POSITION, fixed_point, NARROW),
    ODD_ROW(VX_TYPE_USER_DATA_OBJECT, VX_USER_DATA_OBJECT_NAME, name, PREFIX),
    ROW(VX_TYPE_USER_DATA_OBJECT, VX_USER_DATA_OBJECT_SIZE, count),
    {0, VX_VALID_RECT_CALLBACK, "VX_VALID_RECT_CALLBACK", MEMBER(valid_rectangle)},
};

/* NULL, with the failure logged and in *status, unless the call is sound. */
static const struct field *find_field(const char *function, vx_meta_format format, vx_enum id,
                                      const void *value, size_t size, vx_status *status)
{
    *status = VX_ERROR_INVALID_REFERENCE;
    if (!vxl_expect(function, format, VX_TYPE_META_FORMAT))
        return nullptr;
    const struct field *field = fields;
    while (field < fields + VXL_COUNT(fields) && field->id != id)
        field++;
    if (field == fields + VXL_COUNT(fields)) {
        *status =
            vxl_fail(format, VX_ERROR_NOT_SUPPORTED,
                     "%s: expected an attribute that describes an object, given %#x", function, id);
        return nullptr;
    }
    size_t expected = field->form == SIDE     ? sizeof(vx_size)
                      : field->form == NARROW ? 1
                                              : field->size;
    if (field->type && format->meta.type && field->type != format->meta.type)
        *status =
            vxl_fail(format, VX_ERROR_INVALID_TYPE, "%s: expected an attribute of %s, given %s",
                     function, vxl_type_phrase(format->meta.type), field->name);
    else if (!value)
        *status = vxl_refuse_null(function, format, field->name);
    else if (field->form == PREFIX ? size > expected : size != expected)
        *status = vxl_fail(format, VX_ERROR_INVALID_PARAMETERS,
                           "%s: expected %s%zu bytes for %s, given %zu", function,
                           field->form == PREFIX ? "at most " : "", expected, field->name, size);
    else
        return field;
    return nullptr;
}

vx_status vxSetMetaFormatAttribute(vx_meta_format meta, vx_enum attribute, const void *ptr,
                                   vx_size size)
{
    vx_status status;
    const struct field *field = find_field(__func__, meta, attribute, ptr, size, &status);
    if (!field)
        return status;
    void *member = memset((char *)meta + field->offset, 0, field->size);
    if (field->form == SIDE)
        *(uint32_t *)member = (uint32_t)VXL_MIN(*(const vx_size *)ptr, UINT32_MAX);
    else if (field->form == NARROW)
        *(int32_t *)member = (int32_t)(*(const vx_int8 *)ptr);
    else
        memcpy(member, ptr, size);
    meta->meta.name[sizeof meta->meta.name - 1] = '\0';
    if (meta->meta.format == VX_DF_IMAGE_VIRT)
        meta->meta.format = 0;
    return VX_SUCCESS;
}

vx_status vxQueryMetaFormatAttribute(vx_meta_format meta, vx_enum attribute, void *ptr,
                                     vx_size size)
{
    vx_status status;
    const struct field *field = find_field(__func__, meta, attribute, ptr, size, &status);
    if (!field)
        return status;
    const void *member = (const char *)meta + field->offset;
    if (field->form == SIDE)
        *(vx_size *)ptr = *(const uint32_t *)member;
    else if (field->form == NARROW)
        *(vx_int8 *)ptr = (vx_int8)(*(const int32_t *)member);
    else
        memcpy(ptr, member, size);
    return VX_SUCCESS;
}

vx_status vxSetMetaFormatFromReference(vx_meta_format meta, vx_reference exemplar)
{
    if (!vxl_expect(__func__, meta, VX_TYPE_META_FORMAT) ||
        !vxl_expect(__func__, exemplar, VX_TYPE_REFERENCE))
        return VX_ERROR_INVALID_REFERENCE;
    if (!vxl_is_data_type(exemplar->type))
        return vxl_fail(meta, VX_ERROR_INVALID_REFERENCE, "%s: expected a data object, given %s",
                        __func__, vxl_describe(exemplar));
    if (exemplar->context != meta->base.context)
        return vxl_fail(meta, VX_ERROR_INVALID_SCOPE,
                        "%s: expected an exemplar of this context, given %s of another", __func__,
                        vxl_describe(exemplar));
    meta->meta = vxl_meta_of(exemplar);
    vxl_drop(meta->exemplar);
    meta->exemplar = exemplar->type == VX_TYPE_OBJECT_ARRAY ? exemplar : nullptr;
    vxl_hold(meta->exemplar);
    return VX_SUCCESS;
}

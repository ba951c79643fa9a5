#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/access.h"
#include "runtime/attribute.h"
#include "runtime/create.h"
#include "runtime/graph.h"

union number {
    int8_t s8;
    uint8_t u8;
    int16_t s16;
    uint16_t u16;
    int32_t s32;
    uint32_t u32;
    int64_t s64;
    uint64_t u64;
    float f32;
    double f64;
};

/* The plain number type that has the same bytes. */
static vx_enum plain_type(vx_enum type)
{
    switch (type) {
    case VX_TYPE_CHAR:
        return VX_TYPE_INT8;
    case VX_TYPE_ENUM:
    case VX_TYPE_BOOL:
        return VX_TYPE_INT32;
    case VX_TYPE_DF_IMAGE:
        return VX_TYPE_UINT32;
    case VX_TYPE_SIZE:
        return sizeof(vx_size) == sizeof(uint64_t) ? VX_TYPE_UINT64 : VX_TYPE_UINT32;
    default:
        return type;
    }
}

double vxl_scalar_get(vx_scalar scalar)
{
    union number number;
    memcpy(&number, scalar->value, sizeof number);
    switch (plain_type(scalar->data_type)) {
    case VX_TYPE_INT8:
        return number.s8;
    case VX_TYPE_UINT8:
        return number.u8;
    case VX_TYPE_INT16:
        return number.s16;
    case VX_TYPE_UINT16:
        return number.u16;
    case VX_TYPE_INT32:
        return number.s32;
    case VX_TYPE_UINT32:
        return number.u32;
    case VX_TYPE_INT64:
        return (double)number.s64;
    case VX_TYPE_UINT64:
        return (double)number.u64;
    case VX_TYPE_FLOAT32:
        return number.f32;
    case VX_TYPE_FLOAT64:
        return number.f64;
    default:
        return NAN;
    }
}

double vxl_scalar_signature(vx_scalar scalar)
{
    if (!vxlGetStructField(scalar->data_type, 0))
        return vxl_scalar_get(scalar);
    uint64_t hash = 0;
    for (size_t i = 0; i < scalar->size; i++)
        hash = (hash ^ hash >> 32 ^ scalar->value[i]) * 0x9e3779b97f4a7c15u;
    return (double)(hash >> 11);
}

/* Into [least, limit), so that the conversion to an integer is defined. NaN gives least. */
static double saturate(double value, double least, double limit)
{
    return fmin(fmax(value, least), nextafter(limit, 0));
}

void vxl_scalar_set(vx_scalar scalar, double value)
{
    union number number = {.u64 = 0};
    switch (plain_type(scalar->data_type)) {
    case VX_TYPE_INT8:
        number.s8 = (int8_t)saturate(value, -0x1p7, 0x1p7);
        break;
    case VX_TYPE_UINT8:
        number.u8 = (uint8_t)saturate(value, 0, 0x1p8);
        break;
    case VX_TYPE_INT16:
        number.s16 = (int16_t)saturate(value, -0x1p15, 0x1p15);
        break;
    case VX_TYPE_UINT16:
        number.u16 = (uint16_t)saturate(value, 0, 0x1p16);
        break;
    case VX_TYPE_INT32:
        number.s32 = (int32_t)saturate(value, -0x1p31, 0x1p31);
        break;
    case VX_TYPE_UINT32:
        number.u32 = (uint32_t)saturate(value, 0, 0x1p32);
        break;
    case VX_TYPE_INT64:
        number.s64 = (int64_t)saturate(value, -0x1p63, 0x1p63);
        break;
    case VX_TYPE_UINT64:
        number.u64 = (uint64_t)saturate(value, 0, 0x1p64);
        break;
    case VX_TYPE_FLOAT32:
        number.f32 = (float)value;
        break;
    case VX_TYPE_FLOAT64:
        number.f64 = value;
        break;
    default:
        return;
    }
    memcpy(scalar->value, &number, sizeof number);
}

static vx_status check_size(const char *function, vx_scalar scalar, size_t size)
{
    if (size == scalar->size)
        return VX_SUCCESS;
    return vxl_fail(scalar, VX_ERROR_INVALID_PARAMETERS,
                    "%s: expected the %zu bytes of %s, given %zu", function, scalar->size,
                    vxl_type_phrase(scalar->data_type), size);
}

static void destroy_scalar(vx_reference self)
{
    vx_scalar scalar = (vx_scalar)self;
    if (scalar->value != scalar->small_value)
        free(scalar->value);
}

vx_scalar vxl_scalar_create(const char *function, vx_context context, uint64_t scope, vx_enum type)
{
    vx_status status = vxl_check_item_type(function, context, type);
    if (status != VX_SUCCESS)
        return vxl_error_object(status);
    size_t size = vxl_item_size(context, type);
    vx_scalar scalar =
        vxl_create(function, context, VX_TYPE_SCALAR, sizeof *scalar, destroy_scalar);
    if (!scalar)
        return vxl_error_object(VX_ERROR_NO_MEMORY);
    scalar->base.scope = scope;
    scalar->data_type = type;
    scalar->size = size;
    scalar->value = size <= sizeof scalar->small_value ? scalar->small_value : calloc(1, size);
    if (!scalar->value)
        return vxl_abandon(scalar, vxl_fail(context, VX_ERROR_NO_MEMORY,
                                            "%s: out of memory: the scalar needs %zu bytes",
                                            function, size));
    return scalar;
}

/* size is NULL if the caller gave none. */
static vx_scalar create_with_value(const char *function, vx_context context, vx_enum type,
                                   const void *initial, const vx_size *size)
{
    if (!vxl_expect(function, context, VX_TYPE_CONTEXT))
        return vxl_error_object(VX_ERROR_INVALID_REFERENCE);
    vx_scalar scalar = vxl_scalar_create(function, context, 0, type);
    if (!initial || vxl_error_status(scalar) != VX_SUCCESS)
        return scalar;
    vx_status status = size ? check_size(function, scalar, *size) : VX_SUCCESS;
    if (status != VX_SUCCESS)
        return vxl_abandon(scalar, status);
    memcpy(scalar->value, initial, scalar->size);
    return scalar;
}

vx_scalar vxCreateScalar(vx_context context, vx_enum type, const void *ptr)
{
    return create_with_value(__func__, context, type, ptr, nullptr);
}

vx_scalar vxCreateScalarWithSize(vx_context context, vx_enum type, const void *ptr, vx_size size)
{
    return create_with_value(__func__, context, type, ptr, &size);
}

vx_scalar vxCreateVirtualScalar(vx_graph graph, vx_enum type)
{
    if (!vxl_expect(__func__, graph, VX_TYPE_GRAPH))
        return vxl_error_object(VX_ERROR_INVALID_REFERENCE);
    return vxl_scalar_create(__func__, graph->base.context, graph->id, type);
}

vx_status vxReleaseScalar(vx_scalar *scalar)
{
    return vxl_release(__func__, scalar, VX_TYPE_SCALAR);
}

static const struct vxl_attribute attributes[] = {
    {VXL_FIELD(VX_SCALAR_TYPE, vx_scalar, data_type)},
    {},
};

vx_status vxQueryScalar(vx_scalar scalar, vx_enum attribute, void *ptr, vx_size size)
{
    return vxl_query(__func__, scalar, VX_TYPE_SCALAR, attributes, attribute, ptr, size);
}

/* size is NULL if the caller gave none. */
static vx_status copy_scalar(const char *function, vx_scalar scalar, const vx_size *size, void *ptr,
                             vx_enum usage, vx_enum memory_type)
{
    vx_status status =
        vxl_check_access(function, scalar, VX_TYPE_SCALAR, VXL_COPY, usage, memory_type);
    if (status == VX_SUCCESS && size)
        status = check_size(function, scalar, *size);
    if (status != VX_SUCCESS)
        return status;
    if (!ptr)
        return vxl_refuse_null(function, scalar, "ptr");
    vxl_copy_bytes(scalar->value, ptr, scalar->size, usage);
    return VX_SUCCESS;
}

vx_status vxCopyScalar(vx_scalar scalar, void *ptr, vx_enum usage, vx_enum memory_type)
{
    return copy_scalar(__func__, scalar, nullptr, ptr, usage, memory_type);
}

vx_status vxCopyScalarWithSize(vx_scalar scalar, vx_size size, void *ptr, vx_enum usage,
                               vx_enum memory_type)
{
    return copy_scalar(__func__, scalar, &size, ptr, usage, memory_type);
}

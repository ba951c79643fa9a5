#include "runner/common/numbers.h"

#include <float.h>
#include <math.h>
#include <stdint.h>

/* For 64-bit integers: a double that is larger may have been rounded. */
#define LARGEST_EXACT (0x1p53 - 1)

const struct vxy_type vxy_types[] = {
    {"u8", VX_TYPE_UINT8, 'u', 1, 0, UINT8_MAX},
    {"s8", VX_TYPE_INT8, 'i', 1, INT8_MIN, INT8_MAX},
    {"u16", VX_TYPE_UINT16, 'u', 2, 0, UINT16_MAX},
    {"s16", VX_TYPE_INT16, 'i', 2, INT16_MIN, INT16_MAX},
    {"u32", VX_TYPE_UINT32, 'u', 4, 0, UINT32_MAX},
    {"s32", VX_TYPE_INT32, 'i', 4, INT32_MIN, INT32_MAX},
    {"u64", VX_TYPE_UINT64, 'u', 8, 0, LARGEST_EXACT},
    {"s64", VX_TYPE_INT64, 'i', 8, -LARGEST_EXACT, LARGEST_EXACT},
    {"f32", VX_TYPE_FLOAT32, 'f', 4, -FLT_MAX, FLT_MAX},
    {"f64", VX_TYPE_FLOAT64, 'f', 8, -DBL_MAX, DBL_MAX},
    {"size", VX_TYPE_SIZE, 'u', sizeof(vx_size), 0,
     sizeof(vx_size) == 8 ? LARGEST_EXACT : UINT32_MAX},
    {"enum", VX_TYPE_ENUM, 'i', sizeof(vx_enum), INT32_MIN, INT32_MAX},
    {"bool", VX_TYPE_BOOL, 'i', sizeof(vx_bool), 0, 1},
    {},
};

const struct vxy_type *vxy_type_of(vx_enum type)
{
    for (const struct vxy_type *entry = vxy_types; entry->name; entry++) {
        if (entry->type == type)
            return entry;
    }
    return nullptr;
}

bool vxy_fits(const struct vxy_type *type, double value)
{
    /* The decimal form of the largest float is a little above it, and rounds down to it. */
    if (type->kind == 'f')
        return !isfinite(value) || fabs(value) * (1 - 0x1p-26) <= type->max;
    return value >= type->min && value <= type->max && value == floor(value);
}

bool vxy_check_fit(const struct vxy_type *type, double value)
{
    return vxy_fits(type, value) ||
           VXY_FAIL("expected a %snumber from %.16g to %.16g (%s), given %.15g",
                    type->kind == 'f' ? "" : "whole ", type->min, type->max, type->name, value);
}

double vxy_load(const struct vxy_type *type, const void *array, size_t index)
{
    bool is_signed = type->kind == 'i';
    if (type->kind == 'f')
        return type->size == 4 ? ((const float *)array)[index] : ((const double *)array)[index];
    switch (type->size) {
    case 1:
        return is_signed ? ((const int8_t *)array)[index] : ((const uint8_t *)array)[index];
    case 2:
        return is_signed ? ((const int16_t *)array)[index] : ((const uint16_t *)array)[index];
    case 4:
        return is_signed ? (double)((const int32_t *)array)[index]
                         : (double)((const uint32_t *)array)[index];
    default:
        return is_signed ? (double)((const int64_t *)array)[index]
                         : (double)((const uint64_t *)array)[index];
    }
}

void vxy_store(const struct vxy_type *type, void *array, size_t index, double value)
{
    if (type->kind == 'f' && type->size == 4)
        ((float *)array)[index] = (float)value;
    else if (type->kind == 'f')
        ((double *)array)[index] = value;
    else if (type->size == 1)
        ((uint8_t *)array)[index] = (uint8_t)(int64_t)value;
    else if (type->size == 2)
        ((uint16_t *)array)[index] = (uint16_t)(int64_t)value;
    else if (type->size == 4)
        ((uint32_t *)array)[index] = (uint32_t)(int64_t)value;
    else
        ((int64_t *)array)[index] = (int64_t)value;
}

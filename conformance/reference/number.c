#include "conformance/reference/number.h"

#include <float.h>
#include <math.h>
#include <string.h>

static const struct type {
    size_t size;
    double min, max;
} numeric_types[] = {
    [VX_TYPE_CHAR] = {1, 0, 127}, /* what is the same wherever char is signed or not */
    [VX_TYPE_INT8] = {1, INT8_MIN, INT8_MAX},
    [VX_TYPE_UINT8] = {1, 0, UINT8_MAX},
    [VX_TYPE_INT16] = {2, INT16_MIN, INT16_MAX},
    [VX_TYPE_UINT16] = {2, 0, UINT16_MAX},
    [VX_TYPE_INT32] = {4, INT32_MIN, INT32_MAX},
    [VX_TYPE_UINT32] = {4, 0, UINT32_MAX},
    [VX_TYPE_INT64] = {8, -0x1p52, 0x1p52 - 1},
    [VX_TYPE_UINT64] = {8, 0, 0x1p53 - 1},
    [VX_TYPE_FLOAT32] = {4, -FLT_MAX, FLT_MAX},
    [VX_TYPE_FLOAT64] = {8, -DBL_MAX, DBL_MAX},
    [VX_TYPE_ENUM] = {4, INT32_MIN, INT32_MAX},
    [VX_TYPE_SIZE] = {8, 0, 0x1p53 - 1},
    [VX_TYPE_DF_IMAGE] = {4, 0, UINT32_MAX},
    [VX_TYPE_BOOL] = {4, 0, 1},
};

/* Every field has four bytes: it is a bool, a float, an int or unsigned. */
static const char *fields_of(vx_enum type)
{
    static const struct {
        vx_enum type;
        const char *fields;
    } structs[] = {
        {VX_TYPE_KEYPOINT, "iifffif"},
        {VX_TYPE_COORDINATES2DF, "ff"},
        {VX_TYPE_COORDINATES2D, "uu"},
        {VX_TYPE_COORDINATES3D, "uuu"},
        {VX_TYPE_RECTANGLE, "uuuu"},
        {VX_TYPE_LINE_2D, "ffff"},
        {VX_TYPE_HOG_PARAMS, "iiiiiiiiif"},
        {VX_TYPE_HOUGH_LINES_PARAMS, "ffiiiff"},
        {VX_TYPE_TENSOR_MATRIX_MULTIPLY_PARAMS, "bbb"},
        {VXL_TYPE_BLOB, "uuuuuufff"},
    };
    for (int i = 0; i < COUNT(structs) && type >= COUNT(numeric_types); i++)
        if (structs[i].type == type)
            return structs[i].fields;
    return nullptr;
}

int count_fields(vx_enum type)
{
    const char *fields = fields_of(type);
    return fields ? (int)strlen(fields) : 1;
}

vx_enum field_type(vx_enum type, int field)
{
    const char *fields = fields_of(type);
    return !fields                ? type
           : fields[field] == 'b' ? VX_TYPE_BOOL
           : fields[field] == 'f' ? VX_TYPE_FLOAT32
           : fields[field] == 'i' ? VX_TYPE_INT32
                                  : VX_TYPE_UINT32;
}

size_t type_size(vx_enum type)
{
    return count_fields(type) * numeric_types[field_type(type, 0)].size;
}

bool is_real(vx_enum type)
{
    return type == VX_TYPE_FLOAT32 || type == VX_TYPE_FLOAT64;
}

double type_min(vx_enum type)
{
    return numeric_types[type].min;
}

double type_max(vx_enum type)
{
    return numeric_types[type].max;
}

double saturated(double number, vx_enum type)
{
    return fmin(fmax(number, type_min(type)), type_max(type));
}

double wrapped(double number, vx_enum type)
{
    double period = type_max(type) - type_min(type) + 1;
    return number - period * floor((number - type_min(type)) / period);
}

double load_number(const void *numbers, vx_enum type, size_t index)
{
    switch (type) {
    case VX_TYPE_CHAR:
    case VX_TYPE_UINT8:
        return ((const uint8_t *)numbers)[index];
    case VX_TYPE_INT8:
        return ((const int8_t *)numbers)[index];
    case VX_TYPE_UINT16:
        return ((const uint16_t *)numbers)[index];
    case VX_TYPE_INT16:
        return ((const int16_t *)numbers)[index];
    case VX_TYPE_DF_IMAGE:
    case VX_TYPE_UINT32:
        return ((const uint32_t *)numbers)[index];
    case VX_TYPE_SIZE:
    case VX_TYPE_UINT64:
        return (double)((const uint64_t *)numbers)[index];
    case VX_TYPE_INT64:
        return (double)((const int64_t *)numbers)[index];
    case VX_TYPE_FLOAT32:
        return ((const float *)numbers)[index];
    case VX_TYPE_FLOAT64:
        return ((const double *)numbers)[index];
    default:
        return ((const int32_t *)numbers)[index];
    }
}

void store_number(void *numbers, vx_enum type, size_t index, double number)
{
    size_t size = numeric_types[type].size;
    if (size == 1)
        ((uint8_t *)numbers)[index] = (uint8_t)(int64_t)number;
    else if (size == 2)
        ((uint16_t *)numbers)[index] = (uint16_t)(int64_t)number;
    else if (type == VX_TYPE_FLOAT32)
        ((float *)numbers)[index] = (float)number;
    else if (type == VX_TYPE_FLOAT64)
        ((double *)numbers)[index] = number;
    else if (size == 4)
        ((uint32_t *)numbers)[index] = (uint32_t)(int64_t)number;
    else
        ((uint64_t *)numbers)[index] = number < 0 ? (uint64_t)(int64_t)number : (uint64_t)number;
}

bool same_number(double a, double b)
{
    return isnan(a) ? isnan(b) : a == b && !signbit(a) == !signbit(b);
}

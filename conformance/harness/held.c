#include "conformance/harness/held_image.h"
#include "conformance/harness/report.h"

static void *create(vx_context context, const struct value *value)
{
    const vx_size zero = 0;
    switch (value->type) {
    case VX_TYPE_ARRAY:
        return vxCreateArray(context, VX_TYPE_KEYPOINT, value->capacity);
    case VX_TYPE_MATRIX:
        return value->transposed
                   ? vxCreateMatrix(context, VX_TYPE_FLOAT32, value->rows, value->columns)
                   : vxCreateMatrix(context, VX_TYPE_FLOAT32, value->columns, value->rows);
    case VX_TYPE_THRESHOLD:
        return vxCreateThresholdForImage(
            context, value->is_range ? VX_THRESHOLD_TYPE_RANGE : VX_THRESHOLD_TYPE_BINARY,
            value->format->format, VX_DF_IMAGE_U8);
    default:
        return vxCreateScalar(context, value->item_type, &zero);
    }
}

struct held hold(vx_context context, const struct value *value, enum memory memory,
                 struct random *random)
{
    if (value->type == VX_TYPE_IMAGE)
        return hold_image(context, value, memory, random);
    return (struct held){require_object(create(context, value))};
}

union scalar {
    vx_float32 real;
    vx_int32 whole;
    vx_size size;
};

static void write_scalar(vx_scalar scalar, const struct value *value)
{
    union scalar bits = {.size = 0};
    if (value->item_type == VX_TYPE_FLOAT32)
        bits.real = (vx_float32)value->number;
    else if (value->item_type == VX_TYPE_SIZE)
        bits.size = (vx_size)value->number;
    else
        bits.whole = (vx_int32)value->number;
    REQUIRE(vxCopyScalar(scalar, &bits, VX_WRITE_ONLY, VX_MEMORY_TYPE_HOST));
}

static double read_scalar(vx_scalar scalar, vx_enum type)
{
    union scalar bits = {.size = 0};
    REQUIRE(vxCopyScalar(scalar, &bits, VX_READ_ONLY, VX_MEMORY_TYPE_HOST));
    return type == VX_TYPE_FLOAT32 ? (double)bits.real
           : type == VX_TYPE_SIZE  ? (double)bits.size
                                   : (double)bits.whole;
}

static void write_matrix(vx_matrix matrix, const struct value *value)
{
    float entries[sizeof(value->entries) / sizeof(float)];
    for (int row = 0; row < value->rows; row++)
        for (int column = 0; column < value->columns; column++)
            entries[value->transposed ? column * value->rows + row
                                      : row * value->columns + column] =
                value->entries[row][column];
    REQUIRE(vxCopyMatrix(matrix, entries, VX_WRITE_ONLY, VX_MEMORY_TYPE_HOST));
}

static void write_threshold(vx_threshold threshold, const struct value *value)
{
    vx_pixel_value_t lower = {.U32 = 0}, upper = {.U32 = 0};
    vx_pixel_value_t when_true = {.U8 = (uint8_t)value->when_true};
    vx_pixel_value_t when_false = {.U8 = (uint8_t)value->when_false};
    store_sample(&lower, value->format, 0, value->lower);
    store_sample(&upper, value->format, 0, value->upper);
    if (value->is_range)
        REQUIRE(
            vxCopyThresholdRange(threshold, &lower, &upper, VX_WRITE_ONLY, VX_MEMORY_TYPE_HOST));
    else
        REQUIRE(vxCopyThresholdValue(threshold, &upper, VX_WRITE_ONLY, VX_MEMORY_TYPE_HOST));
    REQUIRE(vxCopyThresholdOutput(threshold, &when_true, &when_false, VX_WRITE_ONLY,
                                  VX_MEMORY_TYPE_HOST));
}

void write_held(const struct held *held, const struct value *value)
{
    void *object = held->reference;
    switch (value->type) {
    case VX_TYPE_IMAGE:
        copy_image(held, value, VX_WRITE_ONLY);
        REQUIRE(vxSetImageValidRectangle(object, &value->valid));
        break;
    case VX_TYPE_ARRAY:
        REQUIRE(vxTruncateArray(object, 0));
        if (value->count)
            REQUIRE(vxAddArrayItems(object, value->count, value->points, sizeof(*value->points)));
        break;
    case VX_TYPE_MATRIX:
        write_matrix(object, value);
        break;
    case VX_TYPE_THRESHOLD:
        write_threshold(object, value);
        break;
    default:
        write_scalar(object, value);
    }
}

void read_held(const struct held *held, struct value *value)
{
    void *object = held->reference;
    if (value->type == VX_TYPE_IMAGE) {
        read_image(held, value);
    } else if (value->type == VX_TYPE_SCALAR) {
        value->number = read_scalar(object, value->item_type);
    } else if (value->type == VX_TYPE_ARRAY) {
        REQUIRE(vxQueryArray(object, VX_ARRAY_NUMITEMS, &value->count, sizeof(value->count)));
        if (value->count > value->capacity)
            fail_case("an array for %zu items holds %zu", value->capacity, value->count);
        if (value->count)
            REQUIRE(vxCopyArrayRange(object, 0, value->count, sizeof(*value->points), value->points,
                                     VX_READ_ONLY, VX_MEMORY_TYPE_HOST));
    }
}

vx_node add_call(vx_graph graph, const struct call *call, const vx_reference *references,
                 const char *target)
{
    vx_context context = vxGetContext((vx_reference)graph);
    vx_kernel kernel = require_object(vxGetKernelByEnum(context, call->op->kernel));
    vx_node node = require_object(vxCreateGenericNode(graph, kernel)), released = node;
    for (vx_uint32 i = 0; i < call->op->param_count; i++)
        if (references[i])
            REQUIRE(vxSetParameterByIndex(node, i, references[i]));
    REQUIRE(vxSetNodeAttribute(node, VX_NODE_BORDER, &call->border, sizeof(call->border)));
    REQUIRE(vxSetNodeTarget(node, VX_TARGET_STRING, target));
    REQUIRE(vxReleaseKernel(&kernel));
    REQUIRE(vxReleaseNode(&released));
    return node;
}

#include <stdlib.h>

#include "conformance/harness/held_image.h"
#include "conformance/harness/report.h"

/* A tensor's shape as the library takes it, with the strides of the value's items. */
struct dimensions {
    vx_size start[MAX_RANK], end[MAX_RANK], strides[MAX_RANK];
};

static struct dimensions dimensions_of(const struct value *tensor)
{
    struct dimensions dimensions = {};
    for (int i = 0; i < tensor->rank; i++) {
        dimensions.end[i] = tensor->dims[i];
        dimensions.strides[i] =
            i ? dimensions.strides[i - 1] * tensor->dims[i - 1] : type_size(tensor->item_type);
    }
    return dimensions;
}

static void *create(vx_context context, const struct value *value)
{
    switch (value->type) {
    case VX_TYPE_PYRAMID:
        return vxCreatePyramid(context, value->level_count, (vx_float32)value->scale, value->width,
                               value->height, value->format->format);
    case VX_TYPE_ARRAY:
        return vxCreateArray(context, value->item_type, value->capacity);
    case VX_TYPE_LUT:
        return vxCreateLUT(context, value->item_type, value->count);
    case VX_TYPE_DISTRIBUTION:
        return vxCreateDistribution(context, value->count, value->offset, value->range);
    case VX_TYPE_MATRIX:
        return vxCreateMatrix(context, value->item_type, value->dims[value->transposed],
                              value->dims[!value->transposed]);
    case VX_TYPE_CONVOLUTION:
        return vxCreateConvolution(context, value->columns, value->rows);
    case VX_TYPE_REMAP:
        return vxCreateRemap(context, value->width, value->height, value->columns, value->rows);
    case VX_TYPE_TENSOR: {
        const struct dimensions dimensions = dimensions_of(value);
        return vxCreateTensor(context, value->rank, dimensions.end, value->item_type,
                              (vx_int8)value->fraction_bits);
    }
    case VX_TYPE_THRESHOLD:
        return vxCreateThresholdForImage(
            context, value->is_range ? VX_THRESHOLD_TYPE_RANGE : VX_THRESHOLD_TYPE_BINARY,
            value->format->format, value->output_format);
    default:
        return vxCreateScalar(context, value->item_type, nullptr);
    }
}

struct held hold(vx_context context, const struct value *value, enum memory memory,
                 struct random *random)
{
    if (value->type == VX_TYPE_IMAGE)
        return hold_image(context, value, memory, random);
    if (value->type == VX_TYPE_TENSOR && memory != OWN && memory <= PADDED)
        return hold_tensor(context, value, memory, random);
    return (struct held){require_object(create(context, value))};
}

static void *create_virtual(vx_graph graph, const struct value *value)
{
    vx_df_image format = value->format ? value->format->format : VX_DF_IMAGE_VIRT;
    const struct dimensions dimensions = dimensions_of(value);
    switch (value->type) {
    case VX_TYPE_PYRAMID:
        return vxCreateVirtualPyramid(graph, value->level_count, (vx_float32)value->scale,
                                      value->width, value->height, format);
    case VX_TYPE_ARRAY:
        return vxCreateVirtualArray(graph, value->item_type, value->capacity);
    case VX_TYPE_TENSOR:
        return vxCreateVirtualTensor(graph, value->rank, dimensions.end, value->item_type,
                                     (vx_int8)value->fraction_bits);
    default:
        return vxCreateVirtualImage(graph, value->width, value->height, format);
    }
}

struct held hold_virtual(vx_graph graph, const struct value *value)
{
    return (struct held){require_object(create_virtual(graph, value))};
}

/* Each of these copies in either direction. */

static void copy_scalar(vx_scalar scalar, struct value *value, vx_enum usage)
{
    if (count_fields(value->item_type) > 1) {
        REQUIRE(vxCopyScalar(scalar, &value->record, usage, VX_MEMORY_TYPE_HOST));
        return;
    }
    union {
        uint16_t u16;
        uint32_t u32;
        uint64_t u64;
        float f32;
        double f64;
    } bits = {};
    if (usage == VX_WRITE_ONLY)
        store_number(&bits, value->item_type, 0, value->number);
    REQUIRE(vxCopyScalar(scalar, &bits, usage, VX_MEMORY_TYPE_HOST));
    value->number = load_number(&bits, value->item_type, 0);
}

static void copy_array(vx_array array, struct value *value, vx_enum usage)
{
    size_t size = type_size(value->item_type);
    if (usage == VX_WRITE_ONLY) {
        REQUIRE(vxTruncateArray(array, 0));
        if (value->count)
            REQUIRE(vxAddArrayItems(array, value->count, value->items, size));
        return;
    }
    REQUIRE(vxQueryArray(array, VX_ARRAY_NUMITEMS, &value->count, sizeof(value->count)));
    if (value->count > value->capacity)
        fail_case("an array for %zu items holds %zu", value->capacity, value->count);
    if (value->count)
        REQUIRE(vxCopyArrayRange(array, 0, value->count, size, value->items, usage,
                                 VX_MEMORY_TYPE_HOST));
}

static size_t stored_index(const struct value *matrix, size_t index)
{
    return matrix->transposed ? index % matrix->columns * matrix->rows + index / matrix->columns
                              : index;
}

static void copy_matrix(vx_matrix matrix, struct value *value, vx_enum usage)
{
    struct value stored = new_like(value);
    for (size_t i = 0; i < value->count; i++)
        set_item(&stored, stored_index(value, i), item_at(value, i));
    REQUIRE(vxCopyMatrix(matrix, stored.items, usage, VX_MEMORY_TYPE_HOST));
    for (size_t i = 0; i < value->count && usage == VX_READ_ONLY; i++)
        set_item(value, i, item_at(&stored, stored_index(value, i)));
    free_value(&stored);
}

static void copy_convolution(vx_convolution convolution, struct value *value, vx_enum usage)
{
    vx_uint32 scale = (vx_uint32)value->scale;
    REQUIRE(vxCopyConvolutionCoefficients(convolution, value->items, usage, VX_MEMORY_TYPE_HOST));
    if (usage == VX_WRITE_ONLY)
        REQUIRE(
            vxSetConvolutionAttribute(convolution, VX_CONVOLUTION_SCALE, &scale, sizeof(scale)));
    else
        REQUIRE(vxQueryConvolution(convolution, VX_CONVOLUTION_SCALE, &scale, sizeof(scale)));
    value->scale = scale;
}

static void copy_threshold(vx_threshold threshold, struct value *value, vx_enum usage)
{
    const vxl_format_info_t *output = vxlFindFormat(value->output_format);
    const vxl_format_info_t *const formats[] = {value->format, value->format, output, output};
    vx_pixel_value_t pixels[COUNT(formats)] = {{}};
    for (int i = 0; i < COUNT(formats) && usage == VX_WRITE_ONLY; i++)
        store_sample(&pixels[i], formats[i], 0, number_at(value, 0, 0, i));
    if (value->is_range)
        REQUIRE(
            vxCopyThresholdRange(threshold, &pixels[0], &pixels[1], usage, VX_MEMORY_TYPE_HOST));
    else
        REQUIRE(vxCopyThresholdValue(threshold, &pixels[1], usage, VX_MEMORY_TYPE_HOST));
    REQUIRE(vxCopyThresholdOutput(threshold, &pixels[2], &pixels[3], usage, VX_MEMORY_TYPE_HOST));
    for (int i = 0; i < COUNT(formats); i++)
        set_number(value, 0, 0, i, load_sample(&pixels[i], formats[i], 0));
}

static void copy_held(const struct held *held, struct value *value, vx_enum usage)
{
    void *object = held->reference;
    const struct dimensions dimensions = dimensions_of(value);
    switch (value->type) {
    case VX_TYPE_IMAGE:
        if (usage == VX_WRITE_ONLY)
            write_image(held, value);
        else
            read_image(held, value);
        break;
    case VX_TYPE_PYRAMID:
        for (int i = 0; i < value->level_count; i++) {
            struct held level = {require_object(vxGetPyramidLevel(object, i))};
            copy_held(&level, &value->levels[i], usage);
            let_go(&level);
        }
        break;
    case VX_TYPE_ARRAY:
        copy_array(object, value, usage);
        break;
    case VX_TYPE_LUT:
        REQUIRE(vxCopyLUT(object, value->items, usage, VX_MEMORY_TYPE_HOST));
        break;
    case VX_TYPE_DISTRIBUTION:
        REQUIRE(vxCopyDistribution(object, value->items, usage, VX_MEMORY_TYPE_HOST));
        break;
    case VX_TYPE_MATRIX:
        copy_matrix(object, value, usage);
        break;
    case VX_TYPE_CONVOLUTION:
        copy_convolution(object, value, usage);
        break;
    case VX_TYPE_REMAP:
        REQUIRE(vxCopyRemapPatch(object, &(vx_rectangle_t){0, 0, value->columns, value->rows},
                                 dimensions.strides[1], value->items, value->item_type, usage,
                                 VX_MEMORY_TYPE_HOST));
        break;
    case VX_TYPE_TENSOR:
        if (usage == VX_READ_ONLY && held->memory != OWN)
            read_tensor_handle(held, value);
        else
            REQUIRE(vxCopyTensorPatch(object, value->rank, dimensions.start, dimensions.end,
                                      dimensions.strides, value->items, usage,
                                      VX_MEMORY_TYPE_HOST));
        break;
    case VX_TYPE_THRESHOLD:
        copy_threshold(object, value, usage);
        break;
    default:
        copy_scalar(object, value, usage);
    }
}

void write_held(const struct held *held, const struct value *value)
{
    struct value copy = *value;
    copy_held(held, &copy, VX_WRITE_ONLY);
}

void read_held(const struct held *held, struct value *value)
{
    copy_held(held, value, VX_READ_ONLY);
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

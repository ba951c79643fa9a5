#include <string.h>

#include <VX/vx_compatibility.h>

#include "runtime/access.h"
#include "runtime/attribute.h"
#include "runtime/create.h"
#include "runtime/graph.h"

/* All ones, as the standard has it for every format of its own. As a float that would be NaN. */
static vx_pixel_value_t default_true_value(vx_df_image format)
{
    const float one = 1;
    vx_pixel_value_t value = {};
    if (format == VX_DF_IMAGE_U1) {
        value.U1 = vx_true_e;
    } else if (vxlFindFormat(format)->sample_type == VX_TYPE_FLOAT32) {
        for (size_t offset = 0; offset < vxl_value_bytes(format); offset += sizeof one)
            memcpy(value.reserved + offset, &one, sizeof one);
    } else {
        memset(&value, 0xFF, vxl_value_bytes(format));
    }
    return value;
}

vx_threshold vxl_threshold_create(const char *function, vx_context context, uint64_t scope,
                                  vx_enum kind, vx_df_image input_format, vx_df_image output_format)
{
    if (kind != VX_THRESHOLD_TYPE_BINARY && kind != VX_THRESHOLD_TYPE_RANGE)
        return vxl_error_object(vxl_fail(context, VX_ERROR_INVALID_TYPE,
                                         "%s: expected a vx_threshold_type_e, given %#x", function,
                                         kind));
    vx_status status = vxl_check_format(function, context, input_format);
    if (status == VX_SUCCESS)
        status = vxl_check_format(function, context, output_format);
    if (status != VX_SUCCESS)
        return vxl_error_object(status);
    vx_threshold threshold =
        vxl_create(function, context, VX_TYPE_THRESHOLD, sizeof *threshold, nullptr);
    if (!threshold)
        return vxl_error_object(VX_ERROR_NO_MEMORY);
    threshold->base.scope = scope;
    threshold->kind = kind;
    threshold->input_format = input_format;
    threshold->output_format = output_format;
    threshold->when_true = default_true_value(output_format);
    return threshold;
}

vx_threshold vxCreateThresholdForImage(vx_context context, vx_enum type, vx_df_image input_format,
                                       vx_df_image output_format)
{
    if (!vxl_expect(__func__, context, VX_TYPE_CONTEXT))
        return vxl_error_object(VX_ERROR_INVALID_REFERENCE);
    return vxl_threshold_create(__func__, context, 0, type, input_format, output_format);
}

vx_threshold vxCreateVirtualThresholdForImage(vx_graph graph, vx_enum type,
                                              vx_df_image input_format, vx_df_image output_format)
{
    if (!vxl_expect(__func__, graph, VX_TYPE_GRAPH))
        return vxl_error_object(VX_ERROR_INVALID_REFERENCE);
    return vxl_threshold_create(__func__, graph->base.context, graph->id, type, input_format,
                                output_format);
}

vx_status vxReleaseThreshold(vx_threshold *threshold)
{
    return vxl_release(__func__, threshold, VX_TYPE_THRESHOLD);
}

static vx_status get_data_type(void *threshold, void *value)
{
    *(vx_enum *)value = vxlFindFormat(((vx_threshold)threshold)->input_format)->sample_type;
    return VX_SUCCESS;
}

static vx_int32 to_number(const vx_pixel_value_t *value, vx_df_image format)
{
    /* The bytes past a narrower format's are 0. */
    return format == VX_DF_IMAGE_S16 ? value->S16 : value->S32;
}

static bool is_number_attribute(vx_enum attribute)
{
    return attribute >= VX_THRESHOLD_THRESHOLD_VALUE && attribute <= VX_THRESHOLD_FALSE_VALUE;
}

/* Before OpenVX 1.2, the five values were attributes of the type vx_int32. */
static vx_status copy_number(const char *function, vx_threshold threshold, vx_enum attribute,
                             vx_int32 *number, size_t size, vx_enum usage)
{
    vx_status status = vxl_check_access(function, threshold, VX_TYPE_THRESHOLD, VXL_COPY, usage,
                                        VX_MEMORY_TYPE_HOST);
    if (status != VX_SUCCESS)
        return status;
    vx_pixel_value_t *values[] = {&threshold->value, &threshold->lower, &threshold->upper,
                                  &threshold->when_true, &threshold->when_false};
    vx_pixel_value_t *ours = values[attribute - VX_THRESHOLD_THRESHOLD_VALUE];
    vx_df_image format =
        attribute < VX_THRESHOLD_TRUE_VALUE ? threshold->input_format : threshold->output_format;
    if (!number)
        return vxl_refuse_null(function, threshold, "ptr");
    if (size != sizeof *number || format == VXL_DF_IMAGE_F32 || vxlFindFormat(format)->channels > 1)
        return vxl_fail(threshold, VX_ERROR_INVALID_PARAMETERS,
                        "%s: expected 4 bytes for a format of one integer, given %zu for %s",
                        function, size, vxl_format_name(format));
    if (usage == VX_READ_ONLY) {
        *number = to_number(ours, format);
        return VX_SUCCESS;
    }
    vx_pixel_value_t value = {};
    memcpy(&value, number, vxl_value_bytes(format));
    if (to_number(&value, format) != *number)
        return vxl_fail(threshold, VX_ERROR_INVALID_VALUE,
                        "%s: expected a value that fits %s, given %d", function,
                        vxl_format_name(format), *number);
    *ours = value;
    return VX_SUCCESS;
}

static const struct vxl_attribute attributes[] = {
    {VXL_FIELD(VX_THRESHOLD_TYPE, vx_threshold, kind)},
    {VXL_FIELD(VX_THRESHOLD_INPUT_FORMAT, vx_threshold, input_format)},
    {VXL_FIELD(VX_THRESHOLD_OUTPUT_FORMAT, vx_threshold, output_format)},
    {VXL_COMPUTED(VX_THRESHOLD_DATA_TYPE, vx_enum, get_data_type)},
    {},
};

vx_status vxQueryThreshold(vx_threshold threshold, vx_enum attribute, void *ptr, vx_size size)
{
    if (is_number_attribute(attribute))
        return copy_number(__func__, threshold, attribute, ptr, size, VX_READ_ONLY);
    return vxl_query(__func__, threshold, VX_TYPE_THRESHOLD, attributes, attribute, ptr, size);
}

vx_status vxSetThresholdAttribute(vx_threshold threshold, vx_enum attribute, const void *ptr,
                                  vx_size size)
{
    if (is_number_attribute(attribute))
        return copy_number(__func__, threshold, attribute, (void *)ptr, size, VX_WRITE_ONLY);
    return vxl_set_attribute(__func__, threshold, VX_TYPE_THRESHOLD, attributes, attribute, ptr,
                             size);
}

static const char *kind_name(vx_enum kind)
{
    return kind == VX_THRESHOLD_TYPE_BINARY ? "binary" : "range";
}

/* A kind of 0 accepts both. */
static vx_status check_copy(const char *function, vx_threshold threshold, vx_enum kind,
                            vx_enum usage, vx_enum memory_type)
{
    vx_status status =
        vxl_check_access(function, threshold, VX_TYPE_THRESHOLD, VXL_COPY, usage, memory_type);
    if (status != VX_SUCCESS || !kind || threshold->kind == kind)
        return status;
    return vxl_fail(threshold, VX_ERROR_NOT_COMPATIBLE,
                    "%s: expected a %s threshold, given a %s threshold", function, kind_name(kind),
                    kind_name(threshold->kind));
}

/* Only the format's own bytes go in, so the rest of a stored value is always 0. */
static void copy_value(vx_pixel_value_t *ours, vx_pixel_value_t *theirs, vx_df_image format,
                       vx_enum usage)
{
    vxl_copy_bytes(ours, theirs, usage == VX_READ_ONLY ? sizeof *ours : vxl_value_bytes(format),
                   usage);
}

vx_status vxCopyThresholdValue(vx_threshold threshold, vx_pixel_value_t *value, vx_enum usage,
                               vx_enum memory_type)
{
    vx_status status =
        check_copy(__func__, threshold, VX_THRESHOLD_TYPE_BINARY, usage, memory_type);
    if (status != VX_SUCCESS)
        return status;
    if (!value)
        return vxl_refuse_null(__func__, threshold, "value");
    copy_value(&threshold->value, value, threshold->input_format, usage);
    return VX_SUCCESS;
}

vx_status vxCopyThresholdRange(vx_threshold threshold, vx_pixel_value_t *lower,
                               vx_pixel_value_t *upper, vx_enum usage, vx_enum memory_type)
{
    vx_status status = check_copy(__func__, threshold, VX_THRESHOLD_TYPE_RANGE, usage, memory_type);
    if (status != VX_SUCCESS)
        return status;
    if (!lower || !upper)
        return vxl_refuse_null(__func__, threshold, lower ? "upper" : "lower");
    copy_value(&threshold->lower, lower, threshold->input_format, usage);
    copy_value(&threshold->upper, upper, threshold->input_format, usage);
    return VX_SUCCESS;
}

vx_status vxCopyThresholdOutput(vx_threshold threshold, vx_pixel_value_t *true_value,
                                vx_pixel_value_t *false_value, vx_enum usage, vx_enum memory_type)
{
    vx_status status = check_copy(__func__, threshold, 0, usage, memory_type);
    if (status != VX_SUCCESS)
        return status;
    if (!true_value || !false_value)
        return vxl_refuse_null(__func__, threshold, true_value ? "false_value" : "true_value");
    copy_value(&threshold->when_true, true_value, threshold->output_format, usage);
    copy_value(&threshold->when_false, false_value, threshold->output_format, usage);
    return VX_SUCCESS;
}

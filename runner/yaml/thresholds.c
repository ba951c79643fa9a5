/* A threshold from its value. Its formats are those of its node's images, unless it says. */
#include "runner/yaml/model.h"

/* Each leaves its result as it is if there is no value. */
static bool optional_pixel(const struct vxy_value *value, vx_df_image format,
                           vx_pixel_value_t *pixel)
{
    return !value || vxy_pixel(value, format, pixel);
}

static bool optional_format(const struct vxy_value *value, vx_df_image *format)
{
    return !value || (vxy_format(value, format) &&
                      (*format != VX_DF_IMAGE_VIRT || VXY_EXPECTED(value, "a format")));
}

static const struct vxy_type *sample_type(vx_df_image format)
{
    return vxy_type_of(vxlFindFormat(format)->sample_type);
}

/* A parameter that has a range of its own does not compare pixels. */
static vx_df_image usual_format(const struct vxy_use *use, const struct vxy_data *data)
{
    vx_df_image format = use->image.format;
    return format && !(data->param && data->param->max > sample_type(format)->max)
               ? format
               : VX_DF_IMAGE_S16;
}

static bool set_output(vx_threshold threshold, const struct vxy_value *value, vx_df_image format)
{
    vx_pixel_value_t when_true;
    vx_pixel_value_t when_false;
    return (vxy_ok(vxCopyThresholdOutput(threshold, &when_true, &when_false, VX_READ_ONLY,
                                         VX_MEMORY_TYPE_HOST)) ||
            VXY_LOCATE(value)) &&
           optional_pixel(vxy_get(value, "true_value"), format, &when_true) &&
           optional_pixel(vxy_get(value, "false_value"), format, &when_false) &&
           (vxy_ok(vxCopyThresholdOutput(threshold, &when_true, &when_false, VX_WRITE_ONLY,
                                         VX_MEMORY_TYPE_HOST)) ||
            VXY_LOCATE(value));
}

bool vxy_make_threshold(const struct vxy_use *use, const struct vxy_data *data,
                        const struct vxy_value *value, vx_reference *result)
{
    static const char *const keys[] = {"value",       "lower",  "upper",         "true_value",
                                       "false_value", "format", "output_format", nullptr};
    bool is_mapping = value->kind == VXY_MAPPING;
    if (is_mapping && !vxy_check_keys(value, keys))
        return false;
    const struct vxy_value *level = is_mapping ? vxy_get(value, "value") : value;
    const struct vxy_value *lower = vxy_get(value, "lower");
    const struct vxy_value *upper = vxy_get(value, "upper");
    if (value->kind == VXY_LIST || (level ? lower || upper : !lower || !upper))
        return VXY_EXPECTED(value, "a threshold: a number, {value: N} or {lower: N, upper: N}");

    vx_df_image format = usual_format(use, data);
    vx_df_image output = use->output_format == VX_DF_IMAGE_U1 ? VX_DF_IMAGE_U1 : VX_DF_IMAGE_U8;
    vx_pixel_value_t low;
    vx_pixel_value_t high = {};
    if (!optional_format(vxy_get(value, "format"), &format) ||
        !optional_format(vxy_get(value, "output_format"), &output) ||
        !vxy_pixel(level ? level : lower, format, &low) || !optional_pixel(upper, format, &high))
        return false;
    if (!level && vxy_load(sample_type(format), &low, 0) > vxy_load(sample_type(format), &high, 0))
        return VXY_FAIL_AT(value, "expected lower to be at most upper, given %.20s and %.20s",
                           lower->text, upper->text);

    vx_enum kind = level ? VX_THRESHOLD_TYPE_BINARY : VX_THRESHOLD_TYPE_RANGE;
    vx_threshold made = vxCreateThresholdForImage(use->context, kind, format, output);
    if (!vxy_created(made))
        return VXY_LOCATE(value);
    *result = (vx_reference)made;
    vx_status status =
        level ? vxCopyThresholdValue(made, &low, VX_WRITE_ONLY, VX_MEMORY_TYPE_HOST)
              : vxCopyThresholdRange(made, &low, &high, VX_WRITE_ONLY, VX_MEMORY_TYPE_HOST);
    return (vxy_ok(status) || VXY_LOCATE(value)) && set_output(made, value, output);
}

#include <math.h>

#include "conformance/reference/reference.h"

static struct allowed convert_depth(const struct call *call, struct place at)
{
    const struct value *input = call->args[0], *policy = call->args[2], *shift = call->args[3];
    double pixel = sample_at(input, at.x, at.y, 0);
    vx_df_image to = call->args[1]->format->format;
    if (to == VX_DF_IMAGE_U1)
        return exactly(pixel != 0);
    if (input->format->format == VX_DF_IMAGE_U1)
        return exactly(pixel == 0 ? 0 : to == VX_DF_IMAGE_U8 ? 255 : -1);
    if (input->format->format == VX_DF_IMAGE_U8)
        return exactly(ldexp(pixel, (int)shift->number));
    double shifted = floor(ldexp(pixel, -(int)shift->number));
    return exactly(policy->number == VX_CONVERT_POLICY_WRAP ? shifted - 256 * floor(shifted / 256)
                                                            : fmin(fmax(shifted, 0), 255));
}

static struct allowed convert(const struct call *call, struct place at)
{
    double result =
        fmaf((float)sample_at(call->args[0], at.x, at.y, at.channel),
             (float)argument(call, "scale")->number, (float)argument(call, "offset")->number);
    vx_enum type = argument(call, "output")->format->sample_type;
    if (type == VX_TYPE_FLOAT32)
        return exactly(result);
    return exactly(isnan(result)
                       ? 0
                       : fmin(fmax(floor(result + 0.5), 0), type == VX_TYPE_UINT8 ? 255 : 65535));
}

static struct allowed table_lookup(const struct call *call, struct place at)
{
    const struct value *lut = argument(call, "lut");
    size_t offset = lut->item_type == VX_TYPE_INT16 ? lut->count / 2 : 0;
    double index = sample_at(call->args[0], at.x, at.y, 0) + (double)offset;
    return exactly(
        item_at(lut, index >= 0 && index < (double)lut->count ? (size_t)index : lut->count - 1));
}

static bool shorten_lut(const struct call *call, struct random *random)
{
    struct value *lut = argument(call, "lut");
    if (one_in(random, 3))
        lut->count = (size_t)between(random, 1, (int)lut->count);
    return true;
}

/* In thousandths the sum is exact, so a half is a half. */
static struct allowed gray(const struct call *call, struct place at)
{
    const struct value *input = call->args[0];
    if (input->format->channels == 1)
        return exactly(sample_at(input, at.x, at.y, 0));
    if (input->format->sample_type == VX_TYPE_FLOAT32)
        return exactly(fmaf((float)sample_at(input, at.x, at.y, 2), 0.114f,
                            fmaf((float)sample_at(input, at.x, at.y, 1), 0.587f,
                                 (float)sample_at(input, at.x, at.y, 0) * 0.299f)));
    double sum = 299 * sample_at(input, at.x, at.y, 0) + 587 * sample_at(input, at.x, at.y, 1) +
                 114 * sample_at(input, at.x, at.y, 2);
    return exactly(floor(sum / 1000 + 0.5));
}

static struct allowed magnitude(const struct call *call, struct place at)
{
    double x = sample_at(call->args[0], at.x, at.y, 0), y = sample_at(call->args[1], at.x, at.y, 0);
    return exactly(fmin(floor(sqrt(x * x + y * y) + 0.5), 32767));
}

static struct allowed threshold(const struct call *call, struct place at)
{
    const struct value *rule = call->args[1];
    double pixel = sample_at(call->args[0], at.x, at.y, 0);
    bool holds =
        rule->is_range ? pixel >= rule->lower && pixel <= rule->upper : pixel > rule->upper;
    return exactly(holds ? rule->when_true : rule->when_false);
}

static vx_status enter_convert_depth(vx_context owner, vx_graph to)
{
    vx_image input = object_of("input"), output = object_of("output");
    return to ? entered(vxConvertDepthNode(to, input, output, int_of("policy"), object_of("shift")))
              : vxuConvertDepth(owner, input, output, int_of("policy"), int_of("shift"));
}

NODE_ENTRY(enter_convert, vxlConvertNode, object_of("input"), float_of("scale"), float_of("offset"),
           object_of("output"))
ENTRY(enter_table_lookup, vxTableLookupNode, vxuTableLookup, object_of("input"), object_of("lut"),
      object_of("output"))
NODE_ENTRY(enter_gray, vxlGrayNode, object_of("input"), object_of("output"))
ENTRY(enter_magnitude, vxMagnitudeNode, vxuMagnitude, object_of("grad_x"), object_of("grad_y"),
      object_of("output"))
ENTRY(enter_threshold, vxThresholdNode, vxuThreshold, object_of("input"), object_of("threshold"),
      object_of("output"))

const struct reference point_references[] = {
    {"convert", convert, .enter = enter_convert},
    {"convert_depth", convert_depth, .enter = enter_convert_depth},
    {"gray", gray, .enter = enter_gray},
    {"magnitude", magnitude, .enter = enter_magnitude},
    {"table_lookup", table_lookup, .enter = enter_table_lookup, .shape = shorten_lut},
    {"threshold", threshold, .enter = enter_threshold},
    {},
};

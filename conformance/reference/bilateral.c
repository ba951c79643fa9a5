/* The bilateral filters, of images and of tensors. */
#include <float.h>
#include <math.h>

#include "conformance/reference/reference.h"

enum {
    INPUT,
    SIZE,
    SIGMA_SPACE,
    SIGMA_VALUES,
    OUTPUT
};

static int radius_of(const struct call *call)
{
    return (int)call->args[SIZE]->number / 2;
}

static int count_channels(const struct value *input)
{
    if (input->type == VX_TYPE_IMAGE)
        return channels_of(input->format);
    return input->rank == 3 ? input->dims[0] : 1;
}

/* -1 for the constant. */
static int bordered_index(int i, int size, vx_enum mode)
{
    if (mode == VX_BORDER_CONSTANT)
        return i >= 0 && i < size ? i : -1;
    while (mode == VXL_BORDER_MIRROR && size > 1 && (i < 0 || i >= size))
        i = i < 0 ? -i : 2 * (size - 1) - i;
    return i < 0 ? 0 : i < size ? i : size - 1;
}

static double value_at(const struct call *call, int x, int y, int channel)
{
    const struct value *input = call->args[INPUT];
    if (input->type == VX_TYPE_IMAGE)
        return bordered_channel_at(input, &call->border, x, y, channel);
    int width = input->dims[input->rank - 2], height = input->dims[input->rank - 1];
    x = bordered_index(x, width, call->border.mode);
    y = bordered_index(y, height, call->border.mode);
    if (x < 0 || y < 0)
        return load_number(&call->border.constant_value, input->item_type, 0);
    return item_at(input, ((size_t)y * width + x) * count_channels(input) + channel);
}

struct mean {
    double value;
    double spread; /* the weighted mean of the distances from the centre's value */
};

static struct mean weighted_mean(const struct call *call, int x, int y, int channel)
{
    double space = call->args[SIGMA_SPACE]->number, values = call->args[SIGMA_VALUES]->number;
    double centre = value_at(call, x, y, channel), sum = 0, spread = 0, total = 0;
    int radius = radius_of(call);
    bool is_round = call->args[INPUT]->type == VX_TYPE_TENSOR;
    for (int dy = -radius; dy <= radius; dy++) {
        for (int dx = -radius; dx <= radius; dx++) {
            double squares = 0, distance = hypot(dx, dy);
            for (int c = 0; c < count_channels(call->args[INPUT]); c++)
                squares += pow(value_at(call, x + dx, y + dy, c) - value_at(call, x, y, c), 2);
            if (!isfinite(squares) || (is_round && distance > radius))
                continue;
            double weight =
                exp(-distance * distance / (2 * space * space) - squares / (2 * values * values));
            double neighbour = value_at(call, x + dx, y + dy, channel);
            sum += weight * neighbour;
            spread += weight * fabs(neighbour - centre);
            total += weight;
        }
    }
    return total > 0 ? (struct mean){sum / total, spread / total} : (struct mean){centre, 0};
}

static struct allowed bilateral(const struct call *call, struct place at)
{
    struct mean mean = weighted_mean(call, at.x, at.y, at.channel);
    if (call->args[INPUT]->format->sample_type != VX_TYPE_FLOAT32)
        return give_or_take(mean.value, call->op->tolerance);
    /* Weights below 2^-64 may be dropped. */
    double dropped = 1e-14 * call->args[SIGMA_VALUES]->number;
    return give_or_take(mean.value, 2e-5 * mean.spread + fabs(mean.value) * FLT_EPSILON + dropped);
}

static struct allowed bilateral_filter(const struct call *call, struct place at)
{
    const struct value *input = call->args[INPUT];
    int channels = count_channels(input), width = input->dims[input->rank - 2];
    int position = at.x / channels;
    struct mean mean = weighted_mean(call, position % width, position / width, at.x % channels);
    return give_or_take(mean.value, call->op->tolerance);
}

static double bilateral_cost(const struct call *call)
{
    return pow(call->args[SIZE]->number * count_channels(call->args[INPUT]), 2) * 2;
}

static bool shape_tensors(const struct call *call, struct random *random)
{
    vx_enum type = one_in(random, 2) ? VX_TYPE_UINT8 : VX_TYPE_INT16;
    int channels = below(random, 4), width = call->args[INPUT]->width;
    int height = call->args[INPUT]->height;
    for (int i = INPUT; i <= OUTPUT; i += OUTPUT) {
        struct value *tensor = call->args[i];
        tensor->item_type = type;
        tensor->fraction_bits = type == VX_TYPE_INT16 ? 8 : 0;
        tensor->rank = channels ? 3 : 2;
        tensor->dims[0] = channels;
        tensor->dims[tensor->rank - 2] = width;
        tensor->dims[tensor->rank - 1] = height;
    }
    return true;
}

/* Noise over a type's whole range would leave nearly every weight at 0. */
static void fill_gently(const struct call *call, struct random *random)
{
    struct value *input = call->args[INPUT];
    vx_enum type = input->type == VX_TYPE_IMAGE ? input->format->sample_type : input->item_type;
    double most = type == VX_TYPE_UINT8   ? UINT8_MAX
                  : type == VX_TYPE_INT16 ? INT16_MAX
                                          : UINT16_MAX;
    double range = fmin(most, 4 * call->args[SIGMA_VALUES]->number);
    double base = uniform(random, type == VX_TYPE_INT16 ? -most : 0, most - range);
    struct extent extent = extent_of(input);
    if (one_in(random, 4))
        return;
    for (int y = 0; y < extent.height; y++) {
        for (int x = 0; x < extent.width; x++) {
            for (int c = 0; c < extent.channels; c++) {
                double number = type == VX_TYPE_FLOAT32 ? uniform(random, 0, range)
                                                        : floor(base + uniform(random, 0, range));
                if (!one_in(random, 16))
                    set_number(input, x, y, c, number);
            }
        }
    }
}

NODE_ENTRY(enter_bilateral, vxlBilateralNode, object_of("input"), int_of("size"),
           float_of("sigma_space"), float_of("sigma_values"), object_of("output"))
ENTRY(enter_bilateral_filter, vxBilateralFilterNode, vxuBilateralFilter, object_of("input"),
      int_of("diameter"), float_of("sigma_space"), float_of("sigma_values"), object_of("output"))

const struct reference bilateral_references[] = {
    {"bilateral", bilateral, .radius = radius_of, .cost = bilateral_cost, .fill = fill_gently,
     .enter = enter_bilateral},
    {"bilateral_filter", bilateral_filter, .cost = bilateral_cost, .shape = shape_tensors,
     .fill = fill_gently, .enter = enter_bilateral_filter},
    {},
};

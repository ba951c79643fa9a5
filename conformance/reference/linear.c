/* Filters whose weights the application chooses. */
#include <float.h>
#include <math.h>
#include <stdlib.h>

#include "conformance/reference/linear.h"

void add_weighted(struct weighted_sum *sum, double weight, double sample)
{
    sum->value += weight * sample;
    sum->magnitude += fabs(weight * sample);
    sum->largest = fmax(sum->largest, fabs(sample));
}

struct allowed weighted_result(const struct call *call, struct weighted_sum sum, int roundings)
{
    vx_enum type = call->args[0]->format->sample_type;
    if (type != VX_TYPE_FLOAT32) {
        double held = fmin(fmax(sum.value, 0), type == VX_TYPE_UINT8 ? UINT8_MAX : UINT16_MAX);
        return give_or_take(held, call->op->tolerance);
    }
    /* The errors of rounding, of weights that underflow, and of results that do. */
    double error = sum.magnitude * FLT_EPSILON + 2 * sum.largest * FLT_MIN + 64 * FLT_TRUE_MIN;
    struct allowed allowed = give_or_take(sum.value, roundings * error);
    /* A partial sum may overflow either way, and both ways make a NaN. */
    if (fmax(sum.largest, sum.magnitude) > FLT_MAX / 2)
        allow(&allowed, NAN, NAN);
    if (fmax(sum.largest, sum.magnitude) > FLT_MAX / 2 && isfinite(sum.value)) {
        allow(&allowed, INFINITY, INFINITY);
        allow(&allowed, -INFINITY, -INFINITY);
    }
    return allowed;
}

static const struct value *kernel_of(const struct call *call)
{
    return argument(call, "kernel");
}

static int kernel_radius(const struct call *call)
{
    return kernel_of(call)->columns / 2;
}

static int kernel_radius_y(const struct call *call)
{
    return kernel_of(call)->rows / 2;
}

static struct allowed convolve(const struct call *call, struct place at)
{
    const struct value *kernel = kernel_of(call);
    double sum = 0;
    for (int row = 0; row < kernel->rows; row++)
        for (int column = 0; column < kernel->columns; column++)
            sum += entry_at(kernel, row, column) * bordered_at(call->args[0], &call->border,
                                                               at.x + kernel_radius(call) - column,
                                                               at.y + kernel_radius_y(call) - row);
    bool is_signed = call->args[at.output]->format->format == VX_DF_IMAGE_S16;
    return exactly(fmin(fmax(trunc(sum / kernel->scale), is_signed ? INT16_MIN : 0),
                        is_signed ? INT16_MAX : UINT8_MAX));
}

/* Some kernels are as large as they may be, along one side or both. */
static void enlarge_kernel(const struct call *call, struct random *random, int most)
{
    struct value *kernel = argument(call, "kernel");
    if (one_in(random, 4))
        kernel->columns = one_in(random, 2) ? most : 2 * between(random, 5, most / 2) + 1;
    if (one_in(random, 4))
        kernel->rows = one_in(random, 2) ? most : 2 * between(random, 5, most / 2) + 1;
}

static bool shape_convolve(const struct call *call, struct random *random)
{
    enlarge_kernel(call, random, 15);
    return true;
}

static bool shape_filter2d(const struct call *call, struct random *random)
{
    enlarge_kernel(call, random, 31);
    return true;
}

/* Some kernels are the same upside down. */
static void mirror_kernel(struct value *kernel, struct random *random)
{
    if (!one_in(random, 3))
        return;
    for (int row = 0; row < kernel->rows / 2; row++)
        for (int column = 0; column < kernel->columns; column++)
            set_item(kernel, (size_t)row * kernel->columns + column,
                     entry_at(kernel, kernel->rows - 1 - row, column));
}

/* Many kernels have small coefficients. Those near 127 / 4 add up to the limits of 8 and 16 bits.
 */
static void fill_convolve(const struct call *call, struct random *random)
{
    struct value *kernel = argument(call, "kernel");
    int most = between(random, 1, 40), least = one_in(random, 2) ? -most : most - 1;
    int sign = one_in(random, 4) ? -1 : 1;
    if (one_in(random, 2))
        for (size_t i = 0; i < kernel->count; i++)
            set_item(kernel, i, sign * between(random, least, most));
    mirror_kernel(kernel, random);
}

/* Many kernels are small whole numbers over a power of two. */
static void fill_filter2d(const struct call *call, struct random *random)
{
    struct value *kernel = argument(call, "kernel");
    int exponent = -below(random, 8);
    if (one_in(random, 3))
        for (size_t i = 0; i < kernel->count; i++)
            set_item(kernel, i, ldexp(between(random, -1, 2), exponent));
    mirror_kernel(kernel, random);
}

static struct allowed filter2d(const struct call *call, struct place at)
{
    const struct value *kernel = kernel_of(call);
    struct weighted_sum sum = {};
    for (int row = 0; row < kernel->rows; row++)
        for (int column = 0; column < kernel->columns; column++)
            add_weighted(&sum, entry_at(kernel, row, column),
                         bordered_channel_at(call->args[0], &call->border,
                                             at.x + column - kernel->columns / 2,
                                             at.y + row - kernel->rows / 2, at.channel));
    return weighted_result(call, sum, kernel->rows + kernel->columns);
}

static double gaussian_size(const struct call *call)
{
    const struct value *size = argument(call, "size");
    double sigma = argument(call, "sigma")->number;
    return size ? size->number : sigma > 0 ? 2 * ceil(3 * sigma) + 1 : 3;
}

static int gaussian_radius(const struct call *call)
{
    return (int)gaussian_size(call) / 2;
}

static double gaussian_cost(const struct call *call)
{
    double size = gaussian_size(call);
    return size > 1023 ? INFINITY : size * size * channels_of(call->args[0]->format) + 4;
}

static struct allowed gaussian(const struct call *call, struct place at)
{
    int radius = gaussian_radius(call);
    double sigma = argument(call, "sigma")->number, weights[512], total = 0;
    if (sigma == 0)
        sigma = 0.3 * (radius - 1) + 0.8;
    for (int i = -radius; i <= radius; i++)
        total += weights[abs(i)] = exp(-i * i / (2 * sigma * sigma));
    struct weighted_sum sum = {};
    for (int dy = -radius; dy <= radius; dy++)
        for (int dx = -radius; dx <= radius; dx++)
            add_weighted(&sum, weights[abs(dx)] * weights[abs(dy)] / (total * total),
                         bordered_channel_at(call->args[0], &call->border, at.x + dx, at.y + dy,
                                             at.channel));
    return weighted_result(call, sum, 2 * radius + 4);
}

ENTRY(enter_convolve, vxConvolveNode, vxuConvolve, object_of("input"), object_of("kernel"),
      object_of("output"))
NODE_ENTRY(enter_filter2d, vxlFilter2DNode, object_of("input"), object_of("kernel"),
           object_of("output"))
NODE_ENTRY(enter_gaussian, vxlGaussianNode, object_of("input"),
           object_of("size") ? int_of("size") : 0, float_of("sigma"), object_of("output"))

const struct reference linear_references[] = {
    {"convolve", convolve, .radius = kernel_radius, .radius_y = kernel_radius_y,
     .shape = shape_convolve, .fill = fill_convolve, .enter = enter_convolve},
    {"filter2d", filter2d, .radius = kernel_radius, .radius_y = kernel_radius_y,
     .shape = shape_filter2d, .fill = fill_filter2d, .enter = enter_filter2d},
    {"gaussian", gaussian, .radius = gaussian_radius, .cost = gaussian_cost,
     .enter = enter_gaussian},
    {},
};

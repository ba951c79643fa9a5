#include <float.h>
#include <math.h>

#include "conformance/reference/sampling.h"

static bool is_float(double number)
{
    return fabs(number) <= FLT_MAX && (float)number == number;
}

/* Three roundings in any order, or none where every partial result is a float. */
static struct span linear(const struct value *matrix, int row, int x, int y)
{
    double a = entry_at(matrix, row, 0) * x, b = entry_at(matrix, row, 1) * y;
    double c = entry_at(matrix, row, 2), sum = a + b + c;
    double size = fabs(a) + fabs(b) + fabs(c);
    if (!isfinite(sum))
        return (struct span){sum, sum, sum};
    if (size > FLT_MAX)
        return (struct span){sum, -INFINITY, INFINITY};
    bool exact = is_float(a) && is_float(b) && is_float(a + b) && is_float(a + c) &&
                 is_float(b + c) && is_float(sum);
    double error = exact ? 0 : 1.5 * FLT_EPSILON * size + 2 * FLT_TRUE_MIN;
    return (struct span){sum, sum - error, sum + error};
}

/* A division, or a product with the reciprocal. */
static struct span divide(struct span top, struct span bottom)
{
    double exact = top.exact / bottom.exact;
    int exponent;
    bool near_zero = bottom.low <= 1 / FLT_MAX && bottom.high >= -1 / FLT_MAX;
    if (near_zero || (top.low != top.high && isinf(top.low)))
        return (struct span){exact, -INFINITY, INFINITY};
    if (!isfinite(exact))
        return (struct span){exact, exact, exact};
    const double ends[] = {top.low / bottom.low, top.low / bottom.high, top.high / bottom.low,
                           top.high / bottom.high};
    double low = fmin(fmin(ends[0], ends[1]), fmin(ends[2], ends[3]));
    double high = fmax(fmax(ends[0], ends[1]), fmax(ends[2], ends[3]));
    bool by_power_of_two = low == high && fabs(frexp(bottom.exact, &exponent)) == 0.5;
    double error = by_power_of_two ? 0 : FLT_EPSILON * fmax(fabs(low), fabs(high));
    return (struct span){exact, low - error, high + error};
}

static struct allowed warp(const struct call *call, struct place at)
{
    const struct value *matrix = argument(call, "matrix");
    struct span x = linear(matrix, 0, at.x, at.y), y = linear(matrix, 1, at.x, at.y);
    if (matrix->rows == 3) {
        x = divide(x, linear(matrix, 2, at.x, at.y));
        y = divide(y, linear(matrix, 2, at.x, at.y));
    }
    return sample_input(call, x, y, at.channel);
}

static struct allowed remap(const struct call *call, struct place at)
{
    const struct value *table = argument(call, "table");
    double x = number_at(table, at.y * table->columns + at.x, 0, 0);
    double y = number_at(table, at.y * table->columns + at.x, 0, 1);
    return sample_input(call, (struct span){x, x, x}, (struct span){y, y, y}, at.channel);
}

ENTRY(enter_warp_affine, vxWarpAffineNode, vxuWarpAffine, object_of("input"), object_of("matrix"),
      int_of("interpolation"), object_of("output"))
ENTRY(enter_warp_perspective, vxWarpPerspectiveNode, vxuWarpPerspective, object_of("input"),
      object_of("matrix"), int_of("interpolation"), object_of("output"))
ENTRY(enter_remap, vxRemapNode, vxuRemap, object_of("input"), object_of("table"),
      int_of("interpolation"), object_of("output"))

const struct reference warp_references[] = {
    {"remap", remap, .cost = sampling_cost, .enter = enter_remap},
    {"warp_affine", warp, .cost = sampling_cost, .enter = enter_warp_affine},
    {"warp_perspective", warp, .cost = sampling_cost, .enter = enter_warp_perspective},
    {},
};

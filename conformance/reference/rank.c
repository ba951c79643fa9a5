/* Medians, dilation and erosion. */
#include <math.h>
#include <stdlib.h>

#include "conformance/reference/reference.h"

enum {
    MOST_CELLS = 15 * 15
};

/* -0 is below 0, and NaN above every number. */
static int compare(const void *first, const void *second)
{
    double a = *(const double *)first, b = *(const double *)second;
    if (isnan(a) || isnan(b))
        return !!isnan(a) - !!isnan(b);
    return a == b ? !!signbit(b) - !!signbit(a) : a < b ? -1 : 1;
}

/* The scalar with that index, which the standard's 3x3 kernels lack. */
static int side(const struct call *call, int index)
{
    return call->args[index] ? (int)call->args[index]->number : 3;
}

static int radius_across(const struct call *call)
{
    return side(call, 2) / 2;
}

static int radius_down(const struct call *call)
{
    return side(call, 3) / 2;
}

static double neighbour(const struct call *call, struct place at, int dx, int dy)
{
    return bordered_channel_at(first_image(call), &call->border, at.x + dx, at.y + dy, at.channel);
}

static struct allowed extreme(const struct call *call, struct place at, int sign)
{
    double best = NAN;
    for (int dy = -radius_down(call); dy <= radius_down(call); dy++) {
        for (int dx = -radius_across(call); dx <= radius_across(call); dx++) {
            double value = neighbour(call, at, dx, dy);
            if (isnan(best) || (!isnan(value) && compare(&value, &best) * sign > 0))
                best = value;
        }
    }
    return exactly(best);
}

static struct allowed dilate(const struct call *call, struct place at)
{
    return extreme(call, at, 1);
}

static struct allowed erode(const struct call *call, struct place at)
{
    return extreme(call, at, -1);
}

/* Both sides of each change of method, and at most one long side. */
static bool shape_rectangle(const struct call *call, struct random *random)
{
    static const int longer[] = {9, 15, 17, 31, 63, 65, 101, 255, 257, 321, 449};
    int first = 2 + below(random, 2);
    bool is_large = !one_in(random, 3);
    call->args[first]->number =
        is_large ? longer[below(random, COUNT(longer))] : 2 * below(random, 4) + 1;
    call->args[5 - first]->number =
        2 * below(random, is_large && call->args[first]->number < 40 ? 7 : 4) + 1;
    return true;
}

static double rectangle_cost(const struct call *call)
{
    return side(call, 2) * side(call, 3) * channels_of(call->args[0]->format);
}

static struct allowed median(const struct call *call, struct place at)
{
    double values[MOST_CELLS];
    int count = 0, radius = radius_across(call);
    for (int dy = -radius; dy <= radius; dy++)
        for (int dx = -radius; dx <= radius; dx++)
            values[count++] = neighbour(call, at, dx, dy);
    qsort(values, count, sizeof(values[0]), compare);
    return exactly(values[count / 2]);
}

static double median_cost(const struct call *call)
{
    return 4.0 * side(call, 2) * side(call, 2) * channels_of(call->args[0]->format);
}

static struct allowed non_linear_filter(const struct call *call, struct place at)
{
    const struct value *mask = argument(call, "mask");
    double values[MOST_CELLS];
    int count = 0;
    for (int row = 0; row < mask->rows; row++)
        for (int column = 0; column < mask->columns; column++)
            if (entry_at(mask, row, column) != 0)
                values[count++] =
                    neighbour(call, at, column - mask->columns / 2, row - mask->rows / 2);
    qsort(values, count, sizeof(values[0]), compare);
    double function = argument(call, "function")->number;
    return exactly(values[function == VX_NONLINEAR_FILTER_MIN   ? 0
                          : function == VX_NONLINEAR_FILTER_MAX ? count - 1
                                                                : count / 2]);
}

/* An even side puts the origin off the centre. */
static bool shape_mask(const struct call *call, struct random *random)
{
    struct value *mask = argument(call, "mask");
    int most = 3 * between(random, 1, 3);
    mask->columns = between(random, 1, most);
    mask->rows = between(random, 1, most);
    return true;
}

static double mask_cost(const struct call *call)
{
    return 4.0 * argument(call, "mask")->columns * argument(call, "mask")->rows;
}

/* Of a window with that many cells along one axis. */
static void shrink(vx_uint32 *start, vx_uint32 *end, int size, int cells, bool undefined)
{
    if (undefined || *start > 0)
        *start += cells / 2;
    if (undefined || (int)*end < size)
        *end = (vx_uint32)fmax(0, *end - floor((cells - 1) / 2.0));
}

static vx_rectangle_t masked_region(const struct call *call, struct place)
{
    const struct value *input = first_image(call), *mask = argument(call, "mask");
    vx_rectangle_t valid = input->valid;
    bool undefined = call->border.mode == VX_BORDER_UNDEFINED;
    shrink(&valid.start_x, &valid.end_x, input->width, mask->columns, undefined);
    shrink(&valid.start_y, &valid.end_y, input->height, mask->rows, undefined);
    return is_empty(valid) ? (vx_rectangle_t){} : valid;
}

#define IMAGES object_of("input"), object_of("output")
#define RECTANGLE object_of("input"), int_of("width"), int_of("height"), object_of("output")
ENTRY(enter_dilate3x3, vxDilate3x3Node, vxuDilate3x3, IMAGES)
ENTRY(enter_erode3x3, vxErode3x3Node, vxuErode3x3, IMAGES)
ENTRY(enter_median3x3, vxMedian3x3Node, vxuMedian3x3, IMAGES)
NODE_ENTRY(enter_dilate, vxlDilateNode, RECTANGLE)
NODE_ENTRY(enter_erode, vxlErodeNode, RECTANGLE)
NODE_ENTRY(enter_median, vxlMedianNode, object_of("input"), int_of("size"), object_of("output"))
ENTRY(enter_non_linear_filter, vxNonLinearFilterNode, vxuNonLinearFilter, int_of("function"),
      object_of("input"), object_of("mask"), object_of("output"))

const struct reference rank_references[] = {
    {"dilate", dilate, .enter = enter_dilate, .radius = radius_across, .radius_y = radius_down,
     .cost = rectangle_cost, .shape = shape_rectangle},
    {"erode", erode, .enter = enter_erode, .radius = radius_across, .radius_y = radius_down,
     .cost = rectangle_cost, .shape = shape_rectangle},
    {"dilate3x3", dilate, .enter = enter_dilate3x3, .radius = radius_across},
    {"erode3x3", erode, .enter = enter_erode3x3, .radius = radius_across},
    {"median", median, .enter = enter_median, .radius = radius_across, .cost = median_cost},
    {"median3x3", median, .enter = enter_median3x3, .radius = radius_across, .cost = median_cost},
    {"non_linear_filter", non_linear_filter, .enter = enter_non_linear_filter,
     .valid = masked_region, .cost = mask_cost, .shape = shape_mask},
    {},
};

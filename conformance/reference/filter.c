#include <math.h>

#include "conformance/reference/linear.h"

static struct weighted_sum correlate(const struct call *call, struct place at, int radius,
                                     const int *across, const int *down)
{
    struct weighted_sum sum = {};
    for (int dy = -radius; dy <= radius; dy++)
        for (int dx = -radius; dx <= radius; dx++)
            if (across[dx + radius] && down[dy + radius])
                add_weighted(&sum, across[dx + radius] * down[dy + radius],
                             bordered_at(call->args[0], &call->border, at.x + dx, at.y + dy));
    return sum;
}

static int radius_one(const struct call *)
{
    return 1;
}

static struct allowed box3x3(const struct call *call, struct place at)
{
    static const int weights[] = {1, 1, 1};
    return exactly(floor(correlate(call, at, 1, weights, weights).value / 9));
}

static struct allowed gaussian3x3(const struct call *call, struct place at)
{
    static const int weights[] = {1, 2, 1};
    return exactly(floor(correlate(call, at, 1, weights, weights).value / 16));
}

enum {
    SOBEL_X = 1,
    SOBEL_SIZE = 3
};

static int sobel_radius(const struct call *call)
{
    return call->args[SOBEL_SIZE] ? (int)call->args[SOBEL_SIZE]->number / 2 : 1;
}

static struct allowed sobel(const struct call *call, struct place at)
{
    static const int derivatives[][7] = {{-1, 0, 1}, {-1, -2, 0, 2, 1}, {-1, -4, -5, 0, 5, 4, 1}};
    static const int smoothings[][7] = {{1, 2, 1}, {1, 4, 6, 4, 1}, {1, 6, 15, 20, 15, 6, 1}};
    int radius = sobel_radius(call);
    const int *derivative = derivatives[radius - 1], *smoothing = smoothings[radius - 1];
    struct weighted_sum sum = at.output == SOBEL_X
                                  ? correlate(call, at, radius, derivative, smoothing)
                                  : correlate(call, at, radius, smoothing, derivative);
    bool is_float = call->args[0]->format->sample_type == VX_TYPE_FLOAT32;
    return is_float ? weighted_result(call, sum, 2 * radius + 4) : exactly(sum.value);
}

ENTRY(enter_box3x3, vxBox3x3Node, vxuBox3x3, object_of("input"), object_of("output"))
ENTRY(enter_gaussian3x3, vxGaussian3x3Node, vxuGaussian3x3, object_of("input"), object_of("output"))
NODE_ENTRY(enter_sobel, vxlSobelNode, object_of("input"), int_of("size"), object_of("output_x"),
           object_of("output_y"))
ENTRY(enter_sobel3x3, vxSobel3x3Node, vxuSobel3x3, object_of("input"), object_of("output_x"),
      object_of("output_y"))

const struct reference filter_references[] = {
    {"box3x3", box3x3, .radius = radius_one, .enter = enter_box3x3},
    {"gaussian3x3", gaussian3x3, .radius = radius_one, .enter = enter_gaussian3x3},
    {"sobel", sobel, .radius = sobel_radius, .enter = enter_sobel},
    {"sobel3x3", sobel, .radius = radius_one, .enter = enter_sobel3x3},
    {},
};

/* The nodes that take a disparity map. */
#include <math.h>

#include "conformance/reference/reference.h"

enum {
    MEDIAN_RADIUS = 6,
    MEDIAN_TAPS = MEDIAN_RADIUS + 1
};

/* NaN if there is none, which fmin passes over. */
static double nearest_valid(const struct value *map, int x, int y, int step)
{
    for (; x >= 0 && x < map->width; x += step)
        if (sample_at(map, x, y, 0) >= 0)
            return sample_at(map, x, y, 0);
    return NAN;
}

static struct allowed fill_disparity(const struct call *call, struct place at)
{
    const struct value *map = call->args[0];
    const int rows[] = {at.y, at.y + 1, at.y - 1};
    for (int i = 0; i < COUNT(rows); i++) {
        if (rows[i] < 0 || rows[i] >= map->height)
            continue;
        double farther =
            fmin(nearest_valid(map, at.x, rows[i], -1), nearest_valid(map, at.x, rows[i], 1));
        if (!isnan(farther))
            return exactly(farther);
    }
    return exactly(0);
}

static double fill_cost(const struct call *call)
{
    return 4 + sqrt(call->args[0]->width);
}

struct tap {
    double disparity, brightness;
};

static double weighted_median(const struct tap taps[MEDIAN_TAPS])
{
    const struct tap *centre = &taps[MEDIAN_TAPS / 2];
    double median = INFINITY;
    for (int i = 0; i < MEDIAN_TAPS; i++) {
        double balance = 0;
        for (int j = 0; j < MEDIAN_TAPS; j++)
            if (taps[j].disparity >= 0)
                balance += (taps[j].disparity <= taps[i].disparity ? 1 : -1) *
                           fmax(1, 20 - fabs(taps[j].brightness - centre->brightness));
        if (balance >= 0)
            median = fmin(median, taps[i].disparity);
    }
    return centre->disparity >= 0 ? median : -1;
}

static struct tap tap_at(const struct call *call, int x, int y)
{
    const struct value *map = call->args[0];
    bool is_beyond = x < 0 || y < 0 || x >= map->width || y >= map->height;
    if (is_beyond && call->border.mode == VX_BORDER_CONSTANT)
        return (struct tap){-1, 0};
    return (struct tap){bordered_at(map, &call->border, x, y),
                        bordered_at(call->args[1], &call->border, x, y)};
}

static struct allowed median_disparity(const struct call *call, struct place at)
{
    struct tap column[MEDIAN_TAPS], row[MEDIAN_TAPS];
    for (int i = 0; i < MEDIAN_TAPS; i++) {
        for (int j = 0; j < MEDIAN_TAPS; j++)
            row[j] = tap_at(call, at.x + 2 * j - MEDIAN_RADIUS, at.y + 2 * i - MEDIAN_RADIUS);
        column[i] = (struct tap){weighted_median(row), row[MEDIAN_TAPS / 2].brightness};
    }
    return exactly(weighted_median(column));
}

static int median_radius(const struct call *)
{
    return MEDIAN_RADIUS;
}

/* The definition is in floats, so that depths which overflow or vanish are settled too. */
static struct allowed disparity_to_depth(const struct call *call, struct place at)
{
    float disparity = (float)sample_at(call->args[0], at.x, at.y, 0);
    float shift = disparity + (float)argument(call, "offset")->number;
    float scale =
        (float)argument(call, "focal_length")->number * (float)argument(call, "baseline")->number;
    return exactly(disparity >= 0 && shift > 0 ? scale / shift : 0);
}

NODE_ENTRY(enter_disparity_to_depth, vxlDisparityToDepthNode, object_of("input"),
           float_of("focal_length"), float_of("baseline"), float_of("offset"), object_of("output"))
NODE_ENTRY(enter_fill_disparity, vxlFillDisparityNode, object_of("input"), object_of("output"))
NODE_ENTRY(enter_median_disparity, vxlMedianDisparityNode, object_of("input"), object_of("guide"),
           object_of("output"))

const struct reference disparity_references[] = {
    {"disparity_to_depth", disparity_to_depth, .enter = enter_disparity_to_depth},
    {"fill_disparity", fill_disparity, .cost = fill_cost, .enter = enter_fill_disparity},
    {"median_disparity", median_disparity, .radius = median_radius,
     .enter = enter_median_disparity},
    {},
};

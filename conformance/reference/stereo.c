/* Hierarchical min-sum belief propagation, one message at a time. */
#include <math.h>
#include <stdlib.h>

#include "conformance/reference/census.h"

enum {
    MAX_DISPARITIES = 512,
    NEIGHBOURS = 4
};

/* Neighbour n ^ 1 is opposite neighbour n. */
static const int STEP_X[NEIGHBOURS] = {0, 0, -1, 1}, STEP_Y[NEIGHBOURS] = {-1, 1, 0, 0};

struct settings {
    int disparities, iterations, levels;
    bool whole; /* s16 messages */
    bool by_census;
    float weight, max_data;
    double ceiling, jump;
};

struct level {
    int width, height;
    double *costs, *sent[NEIGHBOURS];
};

static struct settings read_settings(const struct call *call)
{
    bool whole = argument(call, "messages")->number == VXL_MESSAGES_S16;
    float scale = whole ? 10 : 1;
    double ceiling = scale * (float)argument(call, "max_discontinuity")->number;
    double jump = scale * (float)argument(call, "jump")->number;
    return (struct settings){
        .disparities = (int)argument(call, "disparities")->number,
        .iterations = (int)argument(call, "iterations")->number,
        .levels = (int)argument(call, "levels")->number,
        .whole = whole,
        .by_census = argument(call, "cost")->number == VXL_COST_CENSUS,
        .weight = scale * (float)argument(call, "data_weight")->number,
        .max_data = (float)argument(call, "max_data")->number,
        .ceiling = whole ? floor(ceiling + 0.5) : ceiling,
        .jump = whole ? floor(jump + 0.5) : jump,
    };
}

static size_t cell(const struct settings *settings, const struct level *level, int x, int y)
{
    return ((size_t)y * level->width + x) * settings->disparities;
}

static struct level new_level(const struct settings *settings, int width, int height)
{
    struct level level = {width, height};
    size_t count = cell(settings, &level, 0, height);
    level.costs = allocate(count, sizeof(double));
    for (int n = 0; n < NEIGHBOURS; n++)
        level.sent[n] = allocate(count, sizeof(double));
    return level;
}

static void free_level(struct level *level)
{
    free(level->costs);
    for (int n = 0; n < NEIGHBOURS; n++)
        free(level->sent[n]);
}

/* The definition is in floats, because its rounding decides whole costs. */
static double data_cost(const struct settings *settings, const struct value *left,
                        const struct value *right, const struct census *census, int x, int y, int d)
{
    float cost = settings->weight * settings->max_data;
    if (x - d >= 1 && settings->by_census) {
        cost = fminf(settings->weight * (float)census_difference(census, x, y, d), cost);
    } else if (x - d >= 1) {
        float delta[3] = {};
        for (int c = 0; c < 3 && c < (int)left->format->channels; c++)
            delta[c] = (float)fabs(sample_at(left, x, y, c) - sample_at(right, x - d, y, c));
        float difference = left->format->channels == 1
                               ? delta[0]
                               : (0.114F * delta[2] + 0.587F * delta[1]) + 0.299F * delta[0];
        cost = fminf(settings->weight * difference, cost);
    }
    return settings->whole ? nearbyintf(cost) : cost;
}

/* With f32, each sum is rounded, in the documented order. Many iterations can turn the last bit of
 * one message into other disparities, so no tolerance would do. */
static double add(const struct settings *settings, double a, double b)
{
    return settings->whole ? a + b : (float)(a + b);
}

/* The cost, plus the messages from all neighbours but one. */
static void belief(const struct settings *settings, const struct level *level, int x, int y,
                   int except, double *sum)
{
    for (int d = 0; d < settings->disparities; d++) {
        sum[d] = level->costs[cell(settings, level, x, y) + d];
        for (int n = 0; n < NEIGHBOURS; n++)
            if (n != except)
                sum[d] = add(
                    settings, sum[d],
                    level->sent[n ^ 1][cell(settings, level, x + STEP_X[n], y + STEP_Y[n]) + d]);
    }
}

/* A longer jump costs more than the ceiling. */
static int reach_of(const struct settings *settings)
{
    return (int)fmin(settings->ceiling / settings->jump, settings->disparities);
}

static int first_least(const double *values, int count)
{
    int best = 0;
    for (int d = 0; d < count; d++)
        best = values[d] < values[best] ? d : best;
    return best;
}

static void lower(double *values, int count, int d, double value)
{
    if (d >= 0 && d < count && value < values[d])
        values[d] = value;
}

static void send(const struct settings *settings, struct level *level, int x, int y, int to)
{
    int count = settings->disparities;
    double h[MAX_DISPARITIES], total = 0, *message = level->sent[to] + cell(settings, level, x, y);
    h[0] = 0; /* clearing all of it would take most of the time */
    belief(settings, level, x, y, to, h);
    double most = add(settings, h[first_least(h, count)], settings->ceiling);
    for (int d = 0; d < count; d++)
        message[d] = most;
    for (int e = 0; e < count; e++) {
        double value = h[e];
        for (int steps = 0; steps < count && value < most; steps++) {
            lower(message, count, e - steps, value);
            lower(message, count, e + steps, value);
            value = add(settings, value, settings->jump);
        }
    }
    for (int d = count - 1; d >= 0; d--)
        total = add(settings, total, message[d]);
    for (int d = 0; d < count; d++)
        message[d] = settings->whole ? trunc((count * message[d] - total) / count)
                                     : add(settings, message[d], -(float)(total / count));
}

/* The frame of the upper level needs no costs. */
static void sum_squares(const struct settings *settings, const struct level *level,
                        struct level *upper)
{
    int count = settings->disparities;
    for (int y = 1; y < upper->height - 1; y++) {
        for (int x = 1; x < upper->width - 1; x++) {
            const double *top = level->costs + cell(settings, level, 2 * x, 2 * y);
            const double *bottom = level->costs + cell(settings, level, 2 * x, 2 * y + 1);
            for (int d = 0; d < count; d++)
                upper->costs[cell(settings, upper, x, y) + d] =
                    add(settings, add(settings, top[d], top[count + d]),
                        add(settings, bottom[d], bottom[count + d]));
        }
    }
}

/* Leaves the level with its final messages, after solving the levels above it. */
static void solve(const struct settings *settings, struct level *level, int above)
{
    if (above > 0) {
        struct level upper = new_level(settings, (level->width + 1) / 2, (level->height + 1) / 2);
        sum_squares(settings, level, &upper);
        solve(settings, &upper, above - 1);
        for (int n = 0; n < NEIGHBOURS; n++)
            for (int y = 0; y < level->height; y++)
                for (int x = 0; x < level->width; x++)
                    for (int d = 0; d < settings->disparities; d++)
                        level->sent[n][cell(settings, level, x, y) + d] =
                            upper.sent[n][cell(settings, &upper, x / 2, y / 2) + d];
        free_level(&upper);
    }
    for (int t = 0; t < settings->iterations; t++)
        for (int y = 1; y < level->height - 1; y++)
            for (int x = 1; x < level->width - 1; x++)
                for (int n = 0; n < NEIGHBOURS && (x + y + t) % 2 == 0; n++)
                    send(settings, level, x, y, n);
}

static void stereo_bp(const struct call *call, run_f *)
{
    const struct settings settings = read_settings(call);
    const struct value *left = argument(call, "left"), *right = argument(call, "right");
    struct census *census = take_census(call);
    struct value chosen = new_image(VX_DF_IMAGE_S16, left->width, left->height);
    struct level level = new_level(&settings, left->width, left->height);
    for (int y = 1; y < level.height - 1; y++)
        for (int x = 1; x < level.width - 1; x++)
            for (int d = 0; d < settings.disparities; d++)
                level.costs[cell(&settings, &level, x, y) + d] =
                    data_cost(&settings, left, right, census, x, y, d);
    solve(&settings, &level, settings.levels - 1);
    for (int y = 1; y < level.height - 1; y++) {
        for (int x = 1; x < level.width - 1; x++) {
            double sum[MAX_DISPARITIES] = {};
            belief(&settings, &level, x, y, NEIGHBOURS, sum);
            store_sample(pixel_address(&chosen, x, y), chosen.format, 0,
                         first_least(sum, settings.disparities));
        }
    }
    refine(call, census, &chosen);
    free_level(&level);
    free_value(&chosen);
    free(census);
}

static double stereo_cost(const struct call *call)
{
    const struct settings settings = read_settings(call);
    const struct value *left = call->args[0];
    double top = ceil(ldexp(fmin(left->width, left->height), 1 - settings.levels));
    double peak = ldexp(ceilf(settings.weight * settings.max_data), 2 * (settings.levels - 1)) +
                  5 * settings.ceiling;
    if (top < 3 || (settings.whole && !(peak <= INT16_MAX)))
        return INFINITY;
    return 200 + (settings.iterations + 1.0) * settings.disparities * (reach_of(&settings) + 4);
}

static vx_status enter_stereo_bp(vx_context, vx_graph to)
{
    const vxl_stereo_params_t params = {
        .disparities = int_of("disparities"),
        .iterations = int_of("iterations"),
        .levels = int_of("levels"),
        .max_data = float_of("max_data"),
        .data_weight = float_of("data_weight"),
        .max_discontinuity = float_of("max_discontinuity"),
        .jump = float_of("jump"),
        .messages = int_of("messages"),
        .cost = int_of("cost"),
        .left_right_check = int_of("left_right_check"),
    };
    if (object_of("subpixel"))
        return entered(vxlStereoBPSubpixelNode(to, object_of("left"), object_of("right"), &params,
                                               object_of("disparity"), object_of("subpixel")));
    return entered(vxlStereoBPNode(to, object_of("left"), object_of("right"), &params,
                                   object_of("disparity")));
}

const struct reference stereo_references[] = {
    {"stereo_bp", .whole = stereo_bp, .cost = stereo_cost, .enter = enter_stereo_bp},
    {},
};

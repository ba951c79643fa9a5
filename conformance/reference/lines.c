/* Which lines are found depends on the order of the points, so this judges only that each one is
 * really there. conformance/features checks that lines which were drawn are found. */
#include <math.h>

#include "conformance/reference/reference.h"

static bool is_point(const struct value *input, double x, double y)
{
    return x == floor(x) && y == floor(y) && holds_pixel(input->valid, (int)x, (int)y) &&
           sample_at(input, (int)x, (int)y, 0) != 0;
}

/* The ends are rounded, so the line between them is within a pixel of the true one. */
static int longest_gap(const struct value *input, vx_line2d_t line, int steps)
{
    double dx = (line.end_x - line.start_x) / (double)steps;
    double dy = (line.end_y - line.start_y) / (double)steps;
    bool is_steep = fabs(dy) > fabs(dx);
    int longest = 0;
    for (int step = 0, gap = 0; step <= steps; step++) {
        double x = round(line.start_x + step * dx), y = round(line.start_y + step * dy);
        gap++;
        for (int aside = -1; aside <= 1; aside++)
            if (is_point(input, is_steep ? x + aside : x, is_steep ? y : y + aside) ||
                (fabs(dx) == fabs(dy) && is_point(input, x + aside, y)))
                gap = 0;
        longest = gap > longest ? gap : longest;
    }
    return longest;
}

/* Whether its normal is in the range of angles, give or take a pixel at its ends. */
static bool has_allowed_angle(const vx_hough_lines_p_t *params, vx_line2d_t line, int steps)
{
    double normal = atan2(line.start_x - (double)line.end_x, line.end_y - (double)line.start_y);
    double range = (double)params->theta_max - params->theta_min;
    double off_middle = fabs(remainder(normal - params->theta_min - range / 2, M_PI));
    return params->theta_max == 0 || off_middle <= range / 2 + 1.0 / steps + 0.01;
}

static bool accepts_lines(const struct call *call, char why[TEXT_SIZE])
{
    const struct value *input = call->args[0], *lines = argument(call, "lines");
    const struct value *total = argument(call, "num_lines");
    const vx_hough_lines_p_t *params = &argument(call, "params")->record.hough;
    if (total && (double)lines->count != fmin(total->number, (double)lines->capacity))
        return explain(why, "%zu lines of %g are listed", lines->count, total->number);
    for (size_t i = 0; i < lines->count; i++) {
        const vx_line2d_t line = ((const vx_line2d_t *)lines->items)[i];
        double dx = line.end_x - line.start_x, dy = line.end_y - line.start_y;
        int steps = (int)fmax(fabs(dx), fabs(dy));
        const char *fault = nullptr;
        if (!is_point(input, line.start_x, line.start_y) ||
            !is_point(input, line.end_x, line.end_y))
            fault = "does not end at points";
        else if (dx < 0 || (dx == 0 && dy <= 0))
            fault = "does not start at its left or top";
        else if (steps + 1 < params->line_length)
            fault = "is too short";
        else if (longest_gap(input, line, steps) > params->line_gap)
            fault = "has too long a gap";
        else if (!has_allowed_angle(params, line, steps))
            fault = "is outside the range of angles";
        if (fault)
            return explain(why, "line %zu, from %g,%g to %g,%g, %s", i, line.start_x, line.start_y,
                           line.end_x, line.end_y, fault);
    }
    return true;
}

static bool shape_lines(const struct call *call, struct random *random)
{
    vx_hough_lines_p_t *params = &argument(call, "params")->record.hough;
    params->rho = (float)between(random, 1, 6) / 2;
    params->theta = (float)(M_PI / between(random, 1, 70));
    params->threshold = one_in(random, 6) ? between(random, 254, 257) : between(random, 1, 20);
    params->line_length = between(random, 0, 12);
    params->line_gap = one_in(random, 8) ? INT32_MAX : between(random, 0, 5);
    params->theta_min = params->theta_max = 0;
    if (one_in(random, 2)) {
        params->theta_min = (float)uniform(random, -2, 3);
        params->theta_max = params->theta_min + (float)uniform(random, 0, 3.2);
    }
    return true;
}

static double lines_cost(const struct call *)
{
    return 200;
}

ENTRY(enter_hough_lines_p, vxHoughLinesPNode, vxuHoughLinesP, object_of("input"),
      struct_of("params"), object_of("lines"), object_of("num_lines"))

const struct reference line_references[] = {
    {"hough_lines_p", .accepts = accepts_lines, .enter = enter_hough_lines_p, .cost = lines_cost,
     .shape = shape_lines},
    {},
};

/* Pyramidal Lucas-Kanade, pixel by pixel at every step.
 *
 * On some windows the steps are chaotic, and rounding decides where they end. So each point is also
 * tracked with two opposite errors far larger than a float's, and is judged if all three agree. */
#include <math.h>
#include <string.h>

#include "conformance/reference/reference.h"

enum {
    MAX_SIDE = 31,
    MAX_STEPS = 100,
    MAX_PATH = 1024,
    PIXEL_BUDGET = 150000, /* once a call has read this many, only its copying is judged */
};

static const double AGREEMENT = 0.05;

struct vector {
    double x, y;
};

struct tracker {
    const struct call *call;
    int side, steps;
    double epsilon;
    double error; /* -1, 0 or 1 */
    long *pixels_read;
    int length;
    struct vector path[MAX_PATH];
};

static double number_of(const struct call *call, const char *name)
{
    return argument(call, name)->number;
}

static double pixel_at(const struct tracker *tracker, const struct value *level, int x, int y)
{
    struct value region = *level;
    int left = (int)level->valid.start_x, top = (int)level->valid.start_y;
    region.pixels = pixel_address(level, left, top);
    region.width = (int)level->valid.end_x - left;
    region.height = (int)level->valid.end_y - top;
    ++*tracker->pixels_read;
    return bordered_at(&region, &tracker->call->border, x - left, y - top);
}

static double between_pixels(const struct tracker *tracker, const struct value *level, double x,
                             double y)
{
    double sum = 0;
    for (int row = (int)floor(y); row <= (int)floor(y) + 1; row++)
        for (int column = (int)floor(x); column <= (int)floor(x) + 1; column++)
            sum += (1 - fabs(x - column)) * (1 - fabs(y - row)) *
                   pixel_at(tracker, level, column, row);
    return sum;
}

/* In grey levels for each pixel. */
static struct vector slope_at(const struct tracker *tracker, const struct value *level, int x,
                              int y)
{
    struct vector slope = {0, 0};
    for (int dy = -1; dy <= 1; dy++) {
        for (int dx = -1; dx <= 1; dx++) {
            double pixel = pixel_at(tracker, level, x + dx, y + dy);
            slope.x += dx * (dy ? 3 : 10) * pixel / 32;
            slope.y += dy * (dx ? 3 : 10) * pixel / 32;
        }
    }
    return slope;
}

static void visit(struct tracker *tracker, struct vector *motion)
{
    motion->x += tracker->error * (1e-4 + 1e-6 * fabs(motion->x));
    motion->y -= tracker->error * (7e-5 + 1e-6 * fabs(motion->y));
    tracker->path[tracker->length++ % MAX_PATH] = *motion;
}

static bool track_on_level(struct tracker *tracker, const struct value *old,
                           const struct value *new, int x, int y, struct vector *motion)
{
    int side = tracker->side, reach = side / 2, area = side * side;
    struct vector slopes[MAX_SIDE * MAX_SIDE], last = {NAN, NAN};
    double xx = 0, xy = 0, yy = 0;
    for (int i = 0; i < area; i++) {
        slopes[i] = slope_at(tracker, old, x - reach + i % side, y - reach + i / side);
        xx += slopes[i].x * slopes[i].x;
        xy += slopes[i].x * slopes[i].y;
        yy += slopes[i].y * slopes[i].y;
    }
    xy *= 1 + 3e-6 * tracker->error;
    double least = (xx + yy - hypot(xx - yy, 2 * xy)) / 2, determinant = xx * yy - xy * xy;
    if (least / (32 * 32) / area < 1e-4 * (1 + 1e-4 * tracker->error))
        return false;
    bool is_done = false;
    for (int step = 0;; step++) {
        visit(tracker, motion);
        if (fmin(x + motion->x, y + motion->y) < -reach || x + motion->x > new->width - 1 + reach ||
            y + motion->y > new->height - 1 + reach)
            return false;
        if (is_done || step == tracker->steps)
            return true;
        struct vector sum = {0, 0};
        for (int i = 0; i < area; i++) {
            int column = x - reach + i % side, row = y - reach + i / side;
            double change = between_pixels(tracker, new, column + motion->x, row + motion->y) -
                            pixel_at(tracker, old, column, row);
            sum.x -= change * slopes[i].x;
            sum.y -= change * slopes[i].y;
        }
        const struct vector move = {(yy * sum.x - xy * sum.y) / determinant,
                                    (xx * sum.y - xy * sum.x) / determinant};
        bool swings = fabs(move.x + last.x) < 0.01 && fabs(move.y + last.y) < 0.01;
        motion->x += swings ? move.x / 2 : move.x;
        motion->y += swings ? move.y / 2 : move.y;
        is_done = swings || hypot(move.x, move.y) <= tracker->epsilon;
        last = move;
    }
}

/* Whether level 0 succeeded. */
static bool track(struct tracker *tracker, const vx_keypoint_t *point, struct vector *motion)
{
    const struct value *olds = argument(tracker->call, "old_images");
    bool found = false;
    for (int i = olds->level_count - 1; i >= 0; i--) {
        const struct value *old = &olds->levels[i];
        const struct value *new = &argument(tracker->call, "new_images")->levels[i];
        double across = (double)old->width / olds->width, down = (double)old->height / olds->height;
        struct vector here = {motion->x * across, motion->y * down};
        found =
            !is_empty(old->valid) && !is_empty(new->valid) &&
            track_on_level(tracker, old, new, (int)((point->x + 0.5) * old->width / olds->width),
                           (int)((point->y + 0.5) * old->height / olds->height), &here);
        if (found)
            *motion = (struct vector){here.x / across, here.y / down};
    }
    return found;
}

static bool same_path(const struct tracker *a, const struct tracker *b)
{
    for (int i = 0; i < a->length && i < MAX_PATH && a->length == b->length; i++)
        if (hypot(a->path[i].x - b->path[i].x, a->path[i].y - b->path[i].y) > AGREEMENT)
            return false;
    return a->length == b->length;
}

static bool is_inside(const struct value *image, double x, double y)
{
    return x >= 0 && y >= 0 && x < image->width && y < image->height;
}

static struct vector first_guess(const struct call *call, size_t index)
{
    const struct value *estimates = argument(call, "new_points_estimates");
    const vx_keypoint_t *point = &argument(call, "old_points")->points[index];
    if (!estimates || index >= estimates->count || number_of(call, "use_initial_estimate") == 0)
        return (struct vector){0, 0};
    return (struct vector){(double)estimates->points[index].x - point->x,
                           (double)estimates->points[index].y - point->y};
}

static bool judge_motion(const struct call *call, size_t index, long *pixels_read,
                         char why[TEXT_SIZE])
{
    const vx_keypoint_t *old = &argument(call, "old_points")->points[index];
    const vx_keypoint_t *given = &argument(call, "new_points")->points[index];
    double termination = number_of(call, "termination");
    struct tracker trackers[3];
    struct vector motion;
    bool found[3];
    for (int i = 0; i < 3; i++) {
        trackers[i] = (struct tracker){call, (int)number_of(call, "window_dimension"), MAX_STEPS,
                                       .error = i == 2 ? 0 : 2 * i - 1, .pixels_read = pixels_read};
        if (termination != VX_TERM_CRITERIA_EPSILON)
            trackers[i].steps = (int)fmin(number_of(call, "num_iterations"), MAX_STEPS);
        if (termination != VX_TERM_CRITERIA_ITERATIONS)
            trackers[i].epsilon = number_of(call, "epsilon");
        motion = first_guess(call, index);
        found[i] = track(&trackers[i], old, &motion);
        if (found[i] != found[0] || !same_path(&trackers[i], &trackers[0]))
            return true;
    }
    double x = old->x + motion.x, y = old->y + motion.y;
    for (int corner = 0; corner < 4; corner++) {
        double column = floor(x + 0.5 + (corner % 2 ? AGREEMENT : -AGREEMENT));
        double row = floor(y + 0.5 + (corner / 2 ? AGREEMENT : -AGREEMENT));
        if (found[0] && is_inside(first_image(call), column, row)
                ? given->tracking_status && given->x == column && given->y == row
                : !given->tracking_status)
            return true;
    }
    return explain(why, "point %zu from %d,%d: expected %s %.3f,%.3f, got %d,%d with status %d",
                   index, old->x, old->y, found[0] ? "it at" : "it lost near", x, y, given->x,
                   given->y, given->tracking_status);
}

static bool accepts_flow(const struct call *call, char why[TEXT_SIZE])
{
    const struct value *olds = argument(call, "old_points"), *news = argument(call, "new_points");
    if (news->count != olds->count)
        return explain(why, "expected %zu points, got %zu", olds->count, news->count);
    long pixels_read = 0;
    for (size_t i = 0; i < olds->count; i++) {
        vx_keypoint_t copy = olds->points[i];
        const vx_keypoint_t *given = &news->points[i];
        bool may_move = copy.tracking_status && is_inside(first_image(call), copy.x, copy.y);
        if (may_move && given->tracking_status) {
            copy.x = given->x;
            copy.y = given->y;
        } else {
            copy.tracking_status = 0;
        }
        if (memcmp((const char *)&copy, (const char *)given, sizeof(copy)) != 0)
            return explain(why, "point %zu from %d,%d: expected a copy, got %d,%d with status %d",
                           i, olds->points[i].x, olds->points[i].y, given->x, given->y,
                           given->tracking_status);
        if (may_move && pixels_read < PIXEL_BUDGET && !judge_motion(call, i, &pixels_read, why))
            return false;
    }
    return true;
}

static bool shape_flow(const struct call *call, struct random *)
{
    const struct value *olds = argument(call, "old_images"), *news = argument(call, "new_images");
    return olds->level_count == news->level_count && olds->scale == news->scale;
}

static void fill_flow(const struct call *call, struct random *random)
{
    double right = uniform(random, -6, 6);
    double down = uniform(random, -6, 6);
    if (!one_in(random, 4)) {
        uint64_t seed = random_bits(random);
        paint_scenery(argument(call, "old_images"), seed, 0, 0);
        paint_scenery(argument(call, "new_images"), seed, right, down);
    }
    struct value *olds = argument(call, "old_points");
    struct value *estimates = argument(call, "new_points_estimates");
    for (size_t i = 0; i < olds->count; i++) {
        vx_keypoint_t *point = &olds->points[i];
        point->tracking_status = one_in(random, 8) ? 0 : between(random, 1, 3);
        point->error = (float)i;
        if (estimates && i < estimates->count && is_inside(olds, point->x, point->y) &&
            !one_in(random, 4)) {
            estimates->points[i].x = point->x + (int)right;
            estimates->points[i].y = point->y + (int)down;
        }
    }
}

/* The points' count, and not the pixels', sets the time that a run takes. */
static double flow_cost(const struct call *call)
{
    const struct value *images = first_image(call);
    return 100 +
           1e3 * (double)argument(call, "old_points")->capacity / images->width / images->height;
}

ENTRY(enter_flow, vxOpticalFlowPyrLKNode, vxuOpticalFlowPyrLK, object_of("old_images"),
      object_of("new_images"), object_of("old_points"), object_of("new_points_estimates"),
      object_of("new_points"), int_of("termination"), object_of("epsilon"),
      object_of("num_iterations"), object_of("use_initial_estimate"), int_of("window_dimension"))

const struct reference flow_references[] = {
    {"optical_flow_pyr_lk", .accepts = accepts_flow, .cost = flow_cost, .shape = shape_flow,
     .fill = fill_flow, .enter = enter_flow},
    {},
};

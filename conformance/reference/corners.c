#include <float.h>
#include <math.h>
#include <stdlib.h>

#include "conformance/reference/reference.h"

enum {
    SCORE_X,
    SCORE_Y,
    SCORE_THRESHOLD,
    SCORE_SENSITIVITY,
    SCORE_GRADIENT_SIZE,
    SCORE_BLOCK_SIZE
};

static int score_radius(const struct call *call)
{
    return (int)call->args[SCORE_BLOCK_SIZE]->number / 2;
}

static double overflowed(double number)
{
    return fabs(number) > FLT_MAX ? copysign(INFINITY, number) : number;
}

static struct allowed harris_score(const struct call *call, struct place at)
{
    int radius = score_radius(call);
    double scale = ldexp(255 * (2 * radius + 1), (int)call->args[SCORE_GRADIENT_SIZE]->number - 1);
    double xx = 0, yy = 0, xy = 0;
    for (int y = at.y - radius; y <= at.y + radius; y++) {
        for (int x = at.x - radius; x <= at.x + radius; x++) {
            double gx = bordered_at(call->args[SCORE_X], &call->border, x, y) / scale;
            double gy = bordered_at(call->args[SCORE_Y], &call->border, x, y) / scale;
            xx += gx * gx;
            yy += gy * gy;
            xy += gx * gy;
        }
    }
    double k = call->args[SCORE_SENSITIVITY]->number, square = (xx + yy) * (xx + yy);
    double score = xx * yy - xy * xy - k * square;
    double slack = call->op->tolerance * square * fmax(1, fabs(k));
    double low = overflowed(score - slack), high = overflowed(score + slack);
    double threshold = call->args[SCORE_THRESHOLD]->number;
    struct allowed allowed = {};
    if (high > threshold)
        allow(&allowed, fmax(low, nextafter(threshold, INFINITY)), high);
    if (low <= threshold)
        allow(&allowed, 0, 0);
    return allowed;
}

static int suppression_radius(const struct call *call)
{
    return (int)call->args[2]->number / 2;
}

static bool is_masked(const struct call *call, int x, int y)
{
    const vx_border_t border = {call->border.mode};
    return call->args[1] && bordered_at(call->args[1], &border, x, y) != 0;
}

static struct allowed non_max_suppression(const struct call *call, struct place at)
{
    const struct value *input = call->args[0];
    double centre = sample_at(input, at.x, at.y, 0);
    if (is_masked(call, at.x, at.y))
        return exactly(centre);
    int radius = suppression_radius(call);
    for (int dy = -radius; dy <= radius; dy++) {
        for (int dx = -radius; dx <= radius; dx++) {
            if ((dx == 0 && dy == 0) || is_masked(call, at.x + dx, at.y + dy))
                continue;
            double other = bordered_at(input, &call->border, at.x + dx, at.y + dy);
            bool before = dy < 0 || (dy == 0 && dx < 0);
            if (!(before ? centre >= other : centre > other))
                return exactly(input->format->format == VX_DF_IMAGE_S16 ? INT16_MIN : 0);
        }
    }
    return exactly(centre);
}

static int in_list_order(const void *left, const void *right)
{
    const vx_keypoint_t *a = left, *b = right;
    if (a->strength != b->strength)
        return a->strength > b->strength ? -1 : 1;
    return a->y != b->y ? a->y - b->y : a->x - b->x;
}

static void mark_closer(struct value *marks, const vx_keypoint_t *corner, double distance)
{
    int left = (int)fmax(corner->x - distance, 0), top = (int)fmax(corner->y - distance, 0);
    for (int y = top; y < marks->height && y < corner->y + distance; y++) {
        for (int x = left; x < marks->width && x < corner->x + distance; x++) {
            double dx = x - corner->x, dy = y - corner->y;
            if (dx * dx + dy * dy < distance * distance)
                *pixel_address(marks, x, y) = 1;
        }
    }
}

static void corner_list(const struct call *call, run_f *)
{
    const struct value *input = call->args[0];
    vx_keypoint_t *candidates = allocate((size_t)input->width * input->height, sizeof(*candidates));
    size_t count = 0, found = 0;
    for (int y = (int)input->valid.start_y; y < (int)input->valid.end_y; y++) {
        for (int x = (int)input->valid.start_x; x < (int)input->valid.end_x; x++) {
            double strength = sample_at(input, x, y, 0);
            if (strength != 0 && !isnan(strength))
                candidates[count++] = (vx_keypoint_t){x, y, (float)strength, .tracking_status = 1};
        }
    }
    qsort(candidates, count, sizeof(*candidates), in_list_order);

    struct value too_close = new_image(VX_DF_IMAGE_U8, input->width, input->height);
    struct value *corners = argument(call, "corners"), *total = argument(call, "num_corners");
    double distance = argument(call, "min_distance")->number;
    for (const vx_keypoint_t *next = candidates; next < candidates + count; next++) {
        if (*pixel_address(&too_close, next->x, next->y))
            continue;
        mark_closer(&too_close, next, distance);
        if (found++ < corners->capacity)
            corners->points[corners->count++] = *next;
    }
    if (total)
        total->number = (double)found;
    free_value(&too_close);
    free(candidates);
}

/* Defined as a chain of public nodes, each of which is judged in its turn. */
static void harris_corners(const struct call *call, run_f *run)
{
    struct value *input = call->args[0], *gradient_size = argument(call, "gradient_size");
    vx_df_image depth = gradient_size->number == 7 ? VX_DF_IMAGE_S32 : VX_DF_IMAGE_S16;
    struct value gx = new_image(depth, input->width, input->height), gy = new_like(&gx);
    struct value score = new_image(VXL_DF_IMAGE_F32, input->width, input->height);
    struct value peaks = new_like(&score);
    struct value three = {VX_TYPE_SCALAR, .item_type = VX_TYPE_INT32, .number = 3};
    const vx_border_t by_zero = {call->border.mode, {}};
    const struct call chain[] = {
        {find_op("sobel"), call->border, {input, &gx, &gy, gradient_size}},
        {find_op("harris_score"),
         by_zero,
         {&gx, &gy, argument(call, "threshold"), argument(call, "sensitivity"), gradient_size,
          argument(call, "block_size"), &score}},
        {find_op("non_max_suppression"), by_zero, {&score, nullptr, &three, &peaks}},
        {find_op("corner_list"),
         by_zero,
         {&peaks, argument(call, "min_distance"), argument(call, "corners"),
          argument(call, "num_corners")}},
    };
    for (int i = 0; i < COUNT(chain); i++)
        run(&chain[i]);
    free_value(&gx);
    free_value(&gy);
    free_value(&score);
    free_value(&peaks);
}

/* The definition, with no short cut. */
static bool passes_segment_test(const double differences[16], int threshold)
{
    for (int sign = -1; sign <= 1; sign += 2) {
        for (int i = 0, in_a_row = 0; i < 16 + 8; i++) {
            in_a_row = sign * differences[i % 16] > threshold ? in_a_row + 1 : 0;
            if (in_a_row == 9)
                return true;
        }
    }
    return false;
}

/* -1 for a pixel that is no corner. */
static int fast_strength(const struct call *call, int x, int y)
{
    static const int across[] = {0, 1, 2, 3, 3, 3, 2, 1, 0, -1, -2, -3, -3, -3, -2, -1};
    const struct value *input = call->args[0];
    double differences[16];
    for (int i = 0; i < 16; i++)
        differences[i] =
            bordered_at(input, &call->border, x + across[i], y + across[(i + 4) % 16]) -
            sample_at(input, x, y, 0);
    int corner = (int)argument(call, "threshold")->number, none = 255;
    if (!passes_segment_test(differences, corner))
        return -1;
    while (none - corner > 1) {
        int middle = (corner + none) / 2;
        *(passes_segment_test(differences, middle) ? &corner : &none) = middle;
    }
    return corner;
}

static bool is_suppressed(const struct value *strengths, int x, int y)
{
    const vx_border_t no_corner = {VX_BORDER_CONSTANT, {.S16 = -1}};
    double centre = sample_at(strengths, x, y, 0);
    for (int i = 0; i < 9; i++) {
        double other = bordered_at(strengths, &no_corner, x + i % 3 - 1, y + i / 3 - 1);
        if (other > centre || (i > 4 && other == centre))
            return true;
    }
    return false;
}

static void fast_corners(const struct call *call, run_f *)
{
    const struct value *input = call->args[0];
    const vx_rectangle_t valid = window_region(call, 3);
    struct value strengths = new_image(VX_DF_IMAGE_S16, input->width, input->height);
    for (int y = 0; y < input->height; y++)
        for (int x = 0; x < input->width; x++)
            set_sample(&strengths, x, y, 0,
                       holds_pixel(valid, x, y) ? fast_strength(call, x, y) : -1);

    bool suppresses = argument(call, "nonmax_suppression")->number != 0;
    vx_keypoint_t *found = allocate((size_t)input->width * input->height, sizeof(*found));
    size_t count = 0;
    for (int y = 0; y < input->height; y++) {
        for (int x = 0; x < input->width; x++) {
            double strength = sample_at(&strengths, x, y, 0);
            if (strength >= 0 && !(suppresses && is_suppressed(&strengths, x, y)))
                found[count++] = (vx_keypoint_t){x, y, (float)strength, .tracking_status = 1};
        }
    }
    qsort(found, count, sizeof(*found), in_list_order);
    struct value *corners = argument(call, "corners"), *total = argument(call, "num_corners");
    for (; corners->count < count && corners->count < corners->capacity; corners->count++)
        corners->points[corners->count] = found[corners->count];
    if (total)
        total->number = (double)count;
    free_value(&strengths);
    free(found);
}

static double sorting_cost(const struct call *)
{
    return 100;
}

NODE_ENTRY(enter_harris_score, vxlHarrisScoreNode, object_of("grad_x"), object_of("grad_y"),
           object_of("threshold"), object_of("sensitivity"), int_of("gradient_size"),
           int_of("block_size"), object_of("output"))
ENTRY(enter_non_max_suppression, vxNonMaxSuppressionNode, vxuNonMaxSuppression, object_of("input"),
      object_of("mask"), int_of("size"), object_of("output"))
NODE_ENTRY(enter_corner_list, vxlCornerListNode, object_of("input"), object_of("min_distance"),
           object_of("corners"), object_of("num_corners"))
ENTRY(enter_harris_corners, vxHarrisCornersNode, vxuHarrisCorners, object_of("input"),
      object_of("threshold"), object_of("min_distance"), object_of("sensitivity"),
      int_of("gradient_size"), int_of("block_size"), object_of("corners"), object_of("num_corners"))
ENTRY(enter_fast_corners, vxFastCornersNode, vxuFastCorners, object_of("input"),
      object_of("threshold"), int_of("nonmax_suppression"), object_of("corners"),
      object_of("num_corners"))

const struct reference corner_references[] = {
    {"harris_score", harris_score, .radius = score_radius, .enter = enter_harris_score},
    {"non_max_suppression", non_max_suppression, .radius = suppression_radius,
     .enter = enter_non_max_suppression},
    {"corner_list", .whole = corner_list, .cost = sorting_cost, .enter = enter_corner_list},
    {"harris_corners", .whole = harris_corners, .cost = sorting_cost,
     .enter = enter_harris_corners},
    {"fast_corners", .whole = fast_corners, .cost = sorting_cost, .enter = enter_fast_corners},
    {},
};

#include "conformance/reference/sampling.h"

#include <float.h>
#include <math.h>

static struct allowed anything(void)
{
    return (struct allowed){2, {{-INFINITY, INFINITY}, {NAN, NAN}}};
}

void add_to_blend(struct blend *blend, double sample, double weight)
{
    if (weight == 0)
        return;
    blend->sum += sample * weight;
    blend->size += fabs(sample * weight);
}

struct allowed stored_blend(const vxl_format_info_t *format, struct blend blend, double doubt,
                            double roundings)
{
    double error = doubt + roundings * (FLT_EPSILON * blend.size + FLT_TRUE_MIN);
    if (format->format == VX_DF_IMAGE_U1)
        return (struct allowed){1, {{blend.sum - error >= 0.5, blend.sum + error >= 0.5}}};
    if (format->sample_type != VX_TYPE_FLOAT32)
        return give_or_take(fmin(fmax(blend.sum, 0), type_max(format->sample_type)),
                            fmin(0.5 + error, fmax(1, 0.5 + doubt)));
    if (!isfinite(blend.sum))
        return (struct allowed){3, {{NAN, NAN}, {INFINITY, INFINITY}, {-INFINITY, -INFINITY}}};
    return give_or_take(blend.sum, error);
}

static double clamp_coordinate(double coordinate)
{
    return isnan(coordinate) ? -0x1p30 : fmin(fmax(coordinate, -0x1p30), 0x1p30);
}

/* Counted from the start of the input's valid region. Far beyond an edge, only a mirror still
 * depends on the coordinate. */
static double within_reach(double coordinate, double start, int size, vx_enum mode)
{
    coordinate = clamp_coordinate(coordinate) - start;
    return mode == VXL_BORDER_MIRROR ? coordinate : fmin(fmax(coordinate, -1), size);
}

static struct span in_region(struct span span, double start, int size, vx_enum mode)
{
    /* Counting from the start would lose a fraction too small for a double at that distance. */
    if (fabs(span.exact) < 1 && span.exact - start + start != span.exact)
        span = (struct span){span.exact, span.low - start * DBL_EPSILON,
                             span.high + start * DBL_EPSILON};
    return (struct span){within_reach(span.exact, start, size, mode),
                         within_reach(span.low, start, size, mode),
                         within_reach(span.high, start, size, mode)};
}

static struct allowed nearest(const struct value *input, const vx_border_t *border, struct span x,
                              struct span y, int channel)
{
    int64_t left = (int64_t)floor(x.low + 0.5), right = (int64_t)floor(x.high + 0.5);
    int64_t top = (int64_t)floor(y.low + 0.5), bottom = (int64_t)floor(y.high + 0.5);
    if (right - left > 1 || bottom - top > 1)
        return anything();
    struct allowed allowed = {};
    for (int64_t row = top; row <= bottom; row++) {
        for (int64_t column = left; column <= right; column++) {
            double pixel = bordered_channel_at(input, border, column, row, channel);
            allow(&allowed, pixel, pixel);
        }
    }
    return allowed;
}

static struct allowed bilinear(const struct value *input, const vx_border_t *border, struct span x,
                               struct span y, int channel)
{
    double moves = x.high - x.low + y.high - y.low;
    if (moves > 2)
        return anything();
    struct blend blend = {};
    double lowest = INFINITY, highest = -INFINITY;
    bool is_finite = true;
    for (int64_t row = (int64_t)floor(y.low); row <= (int64_t)ceil(y.high); row++) {
        for (int64_t column = (int64_t)floor(x.low); column <= (int64_t)ceil(x.high); column++) {
            double pixel = bordered_channel_at(input, border, column, row, channel);
            add_to_blend(&blend, pixel,
                         fmax(0, 1 - fabs(x.exact - (double)column)) *
                             fmax(0, 1 - fabs(y.exact - (double)row)));
            lowest = fmin(lowest, pixel);
            highest = fmax(highest, pixel);
            is_finite &= fabs(pixel) <= FLT_MAX / 2;
        }
    }
    if (!is_finite && (moves > 0 || isfinite(blend.sum)))
        return anything();
    /* The weights round too: to steps of 1/2048 for bytes. */
    bool is_deep = input->format->pixel_bytes > input->format->channels;
    double doubt = (highest - lowest) * (moves + (is_deep ? FLT_EPSILON : 1.0 / 2048));
    return stored_blend(input->format, blend, doubt, 4);
}

struct allowed sample_input(const struct call *call, struct span x, struct span y, int channel)
{
    vx_border_t border = call->border;
    struct value input = *argument(call, "input");
    vx_rectangle_t valid = input.valid;
    if (is_empty(valid))
        return exactly(border.mode == VX_BORDER_CONSTANT
                           ? load_sample(&border.constant_value, input.format, channel)
                           : 0);
    if (border.mode == VX_BORDER_UNDEFINED || border.mode == VXL_BORDER_AUTO)
        border = (vx_border_t){VX_BORDER_CONSTANT, {}};
    input.pixels = pixel_address(&input, (int)valid.start_x, (int)valid.start_y);
    input.width = (int)(valid.end_x - valid.start_x);
    input.height = (int)(valid.end_y - valid.start_y);

    x = in_region(x, valid.start_x, input.width, border.mode);
    y = in_region(y, valid.start_y, input.height, border.mode);
    return argument(call, "interpolation")->number == VX_INTERPOLATION_BILINEAR
               ? bilinear(&input, &border, x, y, channel)
               : nearest(&input, &border, x, y, channel);
}

double sampling_cost(const struct call *call)
{
    return 40.0 * channels_of(first_image(call)->format);
}

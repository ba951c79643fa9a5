#include <float.h>
#include <math.h>
#include <stdlib.h>

#include "conformance/reference/sampling.h"

/* Far less than any true distance between a pixel and the end of a filter. */
static const double NEGLIGIBLE = 1e-8;

/* Along one axis, in input pixels. */
struct filter {
    vx_enum kind;
    int in, out;
    double stretch, radius;
};

static struct filter filter_of(const struct call *call, bool vertical)
{
    const struct value *input = argument(call, "input"), *output = argument(call, "output");
    struct filter filter = {(vx_enum)argument(call, "interpolation")->number,
                            vertical ? input->height : input->width,
                            vertical ? output->height : output->width, 1};
    if (filter.in == filter.out)
        filter.kind = VX_INTERPOLATION_NEAREST_NEIGHBOR;
    double antialias = call->op->kernel == VXL_KERNEL_RESIZE ? argument(call, "antialias")->number
                                                             : VXL_ANTIALIAS_OFF;
    double ratio = (double)filter.in / filter.out;
    int lobes = filter.kind == VXL_INTERPOLATION_LANCZOS ? 3
                : filter.kind == VXL_INTERPOLATION_CUBIC ? 2
                                                         : filter.kind == VX_INTERPOLATION_BILINEAR;
    if (ratio > 1 &&
        (antialias == VXL_ANTIALIAS_ON || (antialias == VXL_ANTIALIAS_AUTO && lobes > 1)))
        filter.stretch = ratio;
    filter.radius = filter.kind == VX_INTERPOLATION_AREA ? ratio / 2 + 0.5 : lobes * filter.stretch;
    return filter;
}

static double centre_of(const struct filter *filter, int pixel)
{
    return (pixel + 0.5) * filter->in / filter->out - 0.5;
}

static int end_of(const struct filter *filter, int pixel, bool is_last)
{
    double centre = centre_of(filter, pixel);
    if (filter->kind == VX_INTERPOLATION_NEAREST_NEIGHBOR)
        return (int)floor(centre + 0.5 + NEGLIGIBLE);
    return (int)(is_last ? floor(centre + filter->radius - NEGLIGIBLE)
                         : ceil(centre - filter->radius + NEGLIGIBLE));
}

static double sinc(double x)
{
    return x == 0 ? 1 : sin(M_PI * x) / (M_PI * x);
}

static double weight_of(const struct filter *filter, int pixel, int source)
{
    double t = fabs(source - centre_of(filter, pixel)) / filter->stretch, a = -0.5;
    double ratio = (double)filter->in / filter->out;
    if (filter->kind == VX_INTERPOLATION_NEAREST_NEIGHBOR)
        return 1;
    if (filter->kind == VX_INTERPOLATION_AREA)
        return fmin(source + 1, (pixel + 1) * ratio) - fmax(source, pixel * ratio);
    if (filter->kind == VX_INTERPOLATION_BILINEAR)
        return 1 - t;
    if (t > 0.5 && fabs(t - round(t)) < 1e-10)
        return 0;
    if (filter->kind == VXL_INTERPOLATION_LANCZOS)
        return sinc(t) * sinc(t / 3);
    return t <= 1 ? (a + 2) * pow(t, 3) - (a + 3) * t * t + 1
                  : a * pow(t, 3) - 5 * a * t * t + 8 * a * t - 4 * a;
}

struct weights {
    int first, count;
    double *each;
};

static struct weights weights_of(const struct call *call, bool vertical, int pixel)
{
    const struct filter filter = filter_of(call, vertical);
    struct weights weights = {end_of(&filter, pixel, false)};
    weights.count = end_of(&filter, pixel, true) - weights.first + 1;
    weights.each = allocate(weights.count, sizeof(double));
    double total = 0;
    for (int i = 0; i < weights.count; i++)
        total += weights.each[i] = weight_of(&filter, pixel, weights.first + i);
    for (int i = 0; i < weights.count; i++)
        weights.each[i] /= total;
    return weights;
}

static struct allowed resize(const struct call *call, struct place at)
{
    const struct value *input = argument(call, "input");
    const struct weights x = weights_of(call, false, at.x), y = weights_of(call, true, at.y);
    struct blend blend = {};
    bool may_overflow = false;
    for (int row = 0; row < y.count; row++) {
        for (int column = 0; column < x.count; column++) {
            double sample = bordered_channel_at(input, &call->border, x.first + column,
                                                y.first + row, at.channel);
            add_to_blend(&blend, sample, x.each[column] * y.each[row]);
            may_overflow |= isfinite(sample) && fabs(sample) > FLT_MAX / 4;
        }
    }
    free(x.each);
    free(y.each);
    if (x.count * y.count == 1)
        return exactly(blend.sum);
    /* Fixed point rounds each tap's weight, and each product down a column. */
    bool may_be_fixed =
        input->format->sample_type == VX_TYPE_UINT8 && x.count <= 16 && y.count <= 16;
    double doubt =
        may_be_fixed && input->format->format != VX_DF_IMAGE_U1 ? (x.count + y.count) / 80.0 : 0;
    struct allowed allowed = stored_blend(input->format, blend, doubt, 2 + x.count + y.count);
    if (may_overflow && allowed.count == 1) {
        allow(&allowed, NAN, NAN);
        allow(&allowed, INFINITY, INFINITY);
        allow(&allowed, -INFINITY, -INFINITY);
    }
    return allowed;
}

static bool reads_valid(const struct call *call, bool vertical, int pixel)
{
    const struct filter filter = filter_of(call, vertical);
    const vx_rectangle_t valid = argument(call, "input")->valid;
    int first = end_of(&filter, pixel, false), last = end_of(&filter, pixel, true);
    if (call->border.mode != VX_BORDER_UNDEFINED) {
        first = first < 0 ? 0 : first;
        last = last < filter.in ? last : filter.in - 1;
    }
    return first >= (int)(vertical ? valid.start_y : valid.start_x) &&
           last < (int)(vertical ? valid.end_y : valid.end_x);
}

static vx_rectangle_t resize_valid(const struct call *call, struct place at)
{
    const struct value *output = call->args[at.output];
    int start[2] = {}, end[2] = {output->width, output->height};
    for (int axis = 0; axis < 2; axis++) {
        while (start[axis] < end[axis] && !reads_valid(call, axis, start[axis]))
            start[axis]++;
        while (start[axis] < end[axis] && !reads_valid(call, axis, end[axis] - 1))
            end[axis]--;
    }
    return (vx_rectangle_t){start[0], start[1], end[0], end[1]};
}

static double resize_cost(const struct call *call)
{
    return (20 + (2 * filter_of(call, false).radius + 1) * (2 * filter_of(call, true).radius + 1)) *
           channels_of(first_image(call)->format);
}

NODE_ENTRY(enter_resize, vxlResizeNode, object_of("input"), int_of("interpolation"),
           int_of("antialias"), object_of("output"))
ENTRY(enter_scale_image, vxScaleImageNode, vxuScaleImage, object_of("input"), object_of("output"),
      int_of("interpolation"))

const struct reference resize_references[] = {
    {"resize", resize, .valid = resize_valid, .cost = resize_cost, .enter = enter_resize},
    {"scale_image", resize, .valid = resize_valid, .cost = resize_cost, .enter = enter_scale_image},
    {},
};

/* Half-scale Gaussians, and Gaussian and Laplacian pyramids. */
#include <float.h>
#include <math.h>

#include "conformance/reference/reference.h"

static const vx_border_t REPLICATE = {VX_BORDER_REPLICATE};
static const double BINOMIALS[][5] = {{1}, {1, 2, 1}, {1, 4, 6, 4, 1}};

/* One image made from another. */
struct resampling {
    const struct value *from, *to;
    const vx_border_t *border;
    int radius;
    enum {
        HALVES,
        NEAREST,
        DOUBLES
    } kind;
};

static int side_of(const struct value *image, int axis)
{
    return axis ? image->height : image->width;
}

static int centre_of(const struct resampling *step, int axis, int i)
{
    if (step->kind == HALVES)
        return 2 * i;
    return (int)((2LL * i + 1) * side_of(step->from, axis) / (2LL * side_of(step->to, axis)));
}

/* The input's pixel under a tap, or false for one of the zeros that doubling puts in. */
static bool tap_of(const struct resampling *step, int axis, int i, int offset, int *pixel)
{
    *pixel = step->kind == DOUBLES ? (i + offset) / 2 : centre_of(step, axis, i) + offset;
    return step->kind != DOUBLES || (i + offset) % 2 == 0;
}

/* `largest` gets the size of the window's largest sample. */
static double weighted_mean(const struct resampling *step, struct place at, double *largest)
{
    const double *weights = BINOMIALS[step->radius] + step->radius;
    double sum = 0;
    for (int dy = -step->radius; dy <= step->radius; dy++) {
        for (int dx = -step->radius; dx <= step->radius; dx++) {
            int x, y;
            if (!tap_of(step, 0, at.x, dx, &x) || !tap_of(step, 1, at.y, dy, &y))
                continue;
            double sample = bordered_channel_at(step->from, step->border, x, y, at.channel);
            sum += weights[dx] * weights[dy] * sample;
            *largest = fmax(*largest, fabs(sample));
        }
    }
    return ldexp(sum, -4 * step->radius);
}

static bool sees_only_valid(const struct resampling *step, int axis, int i)
{
    const vx_rectangle_t *valid = &step->from->valid;
    int start = (int)(axis ? valid->start_y : valid->start_x);
    int end = (int)(axis ? valid->end_y : valid->end_x);
    for (int offset = -step->radius; offset <= step->radius; offset++) {
        int pixel;
        if (!tap_of(step, axis, i, offset, &pixel))
            continue;
        bool beyond = pixel < 0 || pixel >= side_of(step->from, axis);
        if (beyond ? step->border->mode == VX_BORDER_UNDEFINED : pixel < start || pixel >= end)
            return false;
    }
    return true;
}

static vx_rectangle_t valid_after(const struct resampling *step)
{
    int start[2] = {}, end[2] = {step->to->width, step->to->height};
    for (int axis = 0; axis < 2; axis++) {
        while (start[axis] < end[axis] && !sees_only_valid(step, axis, start[axis]))
            start[axis]++;
        while (start[axis] < end[axis] && !sees_only_valid(step, axis, end[axis] - 1))
            end[axis]--;
    }
    vx_rectangle_t valid = {start[0], start[1], end[0], end[1]};
    return is_empty(valid) ? (vx_rectangle_t){} : valid;
}

/* Each level of a Gaussian pyramid is judged by the one before. */
static struct resampling step_to(const struct call *call, struct place at)
{
    const struct value *output = call->args[1];
    if (output->type == VX_TYPE_IMAGE)
        return (struct resampling){call->args[0], output, &call->border,
                                   (int)argument(call, "size")->number / 2, HALVES};
    if (at.level == 0)
        return (struct resampling){call->args[0], output->levels, &call->border, 0, NEAREST};
    return (struct resampling){&output->levels[at.level - 1], &output->levels[at.level],
                               &call->border, 2, output->scale == 0.5 ? HALVES : NEAREST};
}

static struct allowed shrunk(const struct call *call, struct place at)
{
    const struct resampling step = step_to(call, at);
    double largest = 0, mean = weighted_mean(&step, at, &largest);
    if (step.from->format->sample_type != VX_TYPE_FLOAT32)
        return exactly(floor(mean + 0.5));
    double slack = step.radius ? call->op->tolerance * largest + 8 * FLT_TRUE_MIN : 0;
    struct allowed allowed = give_or_take(mean, slack);
    if (isfinite(mean) && fabs(mean) + slack > FLT_MAX)
        allow(&allowed, copysign(INFINITY, mean), copysign(INFINITY, mean));
    return allowed;
}

static vx_rectangle_t shrunk_region(const struct call *call, struct place at)
{
    const struct resampling step = step_to(call, at);
    return valid_after(&step);
}

/* Of a whole integer image. */
static void resample(struct resampling step, struct value *to)
{
    step.to = to;
    for (struct place at = {}; at.y < to->height; at.y++) {
        for (at.x = 0; at.x < to->width; at.x++) {
            double largest = 0, mean = weighted_mean(&step, at, &largest);
            set_sample(to, at.x, at.y, 0,
                       step.kind == DOUBLES ? 4 * trunc(mean) : floor(mean + 0.5));
        }
    }
    to->valid = valid_after(&step);
}

/* result = fine + sign * the enlarged coarse image, saturated. */
static void combine(struct value *result, const struct value *fine, int sign,
                    const struct value *coarse)
{
    struct value enlarged = new_image(VX_DF_IMAGE_S16, fine->width, fine->height);
    resample((struct resampling){coarse, nullptr, &REPLICATE, 2, DOUBLES}, &enlarged);
    bool is_u8 = result->format->format == VX_DF_IMAGE_U8;
    for (int y = 0; y < fine->height; y++) {
        for (int x = 0; x < fine->width; x++) {
            double sum = sample_at(fine, x, y, 0) + sign * sample_at(&enlarged, x, y, 0);
            set_sample(result, x, y, 0,
                       fmin(fmax(sum, is_u8 ? 0 : INT16_MIN), is_u8 ? UINT8_MAX : INT16_MAX));
        }
    }
    vx_rectangle_t a = fine->valid, b = enlarged.valid;
    vx_rectangle_t both = {(vx_uint32)fmax(a.start_x, b.start_x),
                           (vx_uint32)fmax(a.start_y, b.start_y), (vx_uint32)fmin(a.end_x, b.end_x),
                           (vx_uint32)fmin(a.end_y, b.end_y)};
    result->valid = is_empty(both) ? (vx_rectangle_t){} : both;
    free_value(&enlarged);
}

static void laplacian_pyramid(const struct call *call, run_f *)
{
    struct value *pyramid = argument(call, "laplacian"), fine = new_copy(argument(call, "input"));
    for (int level = 0; level < pyramid->level_count; level++) {
        struct value coarse =
            new_image(fine.format->format, (fine.width + 1) / 2, (fine.height + 1) / 2);
        resample((struct resampling){&fine, nullptr, &REPLICATE, 2, HALVES}, &coarse);
        combine(&pyramid->levels[level], &fine, -1, &coarse);
        free_value(&fine);
        fine = coarse;
    }
    copy_value(argument(call, "output"), &fine);
    free_value(&fine);
}

static void laplacian_reconstruct(const struct call *call, run_f *)
{
    struct value *pyramid = argument(call, "laplacian"), coarse = new_copy(argument(call, "input"));
    for (int level = pyramid->level_count - 1; level >= 0; level--) {
        const struct value *detail = &pyramid->levels[level];
        struct value fine = new_image(coarse.format->format, detail->width, detail->height);
        combine(&fine, detail, 1, &coarse);
        free_value(&coarse);
        coarse = fine;
    }
    copy_value(argument(call, "output"), &coarse);
    free_value(&coarse);
}

static void halve(struct value *image, const struct value *full, int times)
{
    image->width = level_size(full->width, 0.5, times);
    image->height = level_size(full->height, 0.5, times);
}

static bool shape_half(const struct call *call, struct random *)
{
    halve(argument(call, "output"), argument(call, "input"), 1);
    return true;
}

static bool shape_gaussian(const struct call *call, struct random *random)
{
    static const float scales[] = {0.25F, 0.4F, 0.75F, 0.97F, 1};
    if (one_in(random, 4))
        argument(call, "gaussian")->scale = scales[below(random, COUNT(scales))];
    return true;
}

static bool shape_laplacian(const struct call *call, struct random *)
{
    struct value *pyramid = argument(call, "laplacian");
    pyramid->scale = VX_SCALE_PYRAMID_HALF;
    halve(argument(call, pyramid == call->args[0] ? "input" : "output"), pyramid,
          pyramid->level_count);
    return true;
}

static double window_cost(const struct call *call)
{
    return 30.0 * channels_of(first_image(call)->format);
}

ENTRY(enter_half_scale, vxHalfScaleGaussianNode, vxuHalfScaleGaussian, object_of("input"),
      object_of("output"), int_of("size"))
ENTRY(enter_gaussian, vxGaussianPyramidNode, vxuGaussianPyramid, object_of("input"),
      object_of("gaussian"))
ENTRY(enter_laplacian, vxLaplacianPyramidNode, vxuLaplacianPyramid, object_of("input"),
      object_of("laplacian"), object_of("output"))
ENTRY(enter_reconstruct, vxLaplacianReconstructNode, vxuLaplacianReconstruct,
      object_of("laplacian"), object_of("input"), object_of("output"))

const struct reference pyramid_references[] = {
    {"half_scale_gaussian", shrunk, .valid = shrunk_region, .cost = window_cost,
     .shape = shape_half, .enter = enter_half_scale},
    {"gaussian_pyramid", shrunk, .valid = shrunk_region, .cost = window_cost,
     .shape = shape_gaussian, .enter = enter_gaussian},
    {"laplacian_pyramid", .whole = laplacian_pyramid, .cost = window_cost, .shape = shape_laplacian,
     .enter = enter_laplacian},
    {"laplacian_reconstruct", .whole = laplacian_reconstruct, .cost = window_cost,
     .shape = shape_laplacian, .enter = enter_reconstruct},
    {},
};

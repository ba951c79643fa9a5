/* Compares a node's outputs with its reference. */
#include <math.h>

#include "conformance/reference/reference.h"

/* An output that would take more steps than this is judged at evenly spread pixels. */
static const double STEP_BUDGET = 300000;

struct allowed exactly(double number)
{
    return (struct allowed){1, {{number, number}}};
}

struct allowed give_or_take(double number, double slack)
{
    return isfinite(number) ? (struct allowed){1, {{number - slack, number + slack}}}
                            : exactly(number);
}

void allow(struct allowed *allowed, double low, double high)
{
    allowed->ranges[allowed->count].low = low;
    allowed->ranges[allowed->count++].high = high;
}

static int radius_of(const struct reference *reference, const struct call *call, bool vertical)
{
    if (vertical && reference->radius_y)
        return reference->radius_y(call);
    return reference->radius ? reference->radius(call) : 0;
}

double call_cost(const struct call *call)
{
    const struct reference *reference = find_reference(call->op->name);
    if (reference->cost)
        return reference->cost(call);
    const struct value *image = first_image(call);
    return (2.0 * radius_of(reference, call, false) + 1) *
               (2.0 * radius_of(reference, call, true) + 1) *
               (image ? channels_of(image->format) : 1) +
           4;
}

/* Along one axis: whether a window sees only valid pixels and those that the border defines. */
static bool window_is_valid(const struct call *call, int radius, bool vertical, int centre)
{
    const struct value *first = first_image(call);
    for (int i = 0; i < (int)call->op->param_count; i++) {
        const struct value *image = call->args[i];
        if (!goes(call, i, VX_INPUT) || image->type != VX_TYPE_IMAGE ||
            image->width != first->width || image->height != first->height)
            continue;
        int size = vertical ? image->height : image->width;
        int start = (int)(vertical ? image->valid.start_y : image->valid.start_x);
        int end = (int)(vertical ? image->valid.end_y : image->valid.end_x);
        for (int at = centre - radius; at <= centre + radius; at++) {
            bool beyond = at < 0 || at >= size;
            if (beyond ? call->border.mode == VX_BORDER_UNDEFINED : at < start || at >= end)
                return false;
        }
    }
    return true;
}

static vx_rectangle_t rectangle_region(const struct call *call, const int radii[2])
{
    int start[2] = {}, end[2] = {first_image(call)->width, first_image(call)->height};
    for (int axis = 0; axis < 2; axis++) {
        while (start[axis] < end[axis] && !window_is_valid(call, radii[axis], axis, start[axis]))
            start[axis]++;
        while (start[axis] < end[axis] && !window_is_valid(call, radii[axis], axis, end[axis] - 1))
            end[axis]--;
    }
    return (vx_rectangle_t){start[0], start[1], end[0], end[1]};
}

vx_rectangle_t window_region(const struct call *call, int radius)
{
    return rectangle_region(call, (int[]){radius, radius});
}

static vx_rectangle_t valid_region(const struct reference *reference, const struct call *call,
                                   struct place at)
{
    const struct value *output = part_of(call->args[at.output], at.level);
    const struct value *first = first_image(call);
    if (reference->valid)
        return reference->valid(call, at);
    if (call->op->access == VXL_ACCESS_RESAMPLE || output->width != first->width ||
        output->height != first->height)
        return whole_region(output);
    return rectangle_region(
        call, (int[]){radius_of(reference, call, false), radius_of(reference, call, true)});
}

static bool is_allowed(const struct allowed *allowed, double given)
{
    for (int i = 0; i < allowed->count; i++) {
        double low = allowed->ranges[i].low, high = allowed->ranges[i].high;
        if (isnan(low) ? isnan(given) : given >= low && given <= high)
            return true;
    }
    return false;
}

static bool judge_samples(const struct reference *reference, const struct call *call,
                          struct place at, char why[TEXT_SIZE])
{
    const struct value *output = part_of(call->args[at.output], at.level);
    struct extent extent = extent_of(output);
    int64_t pixels = (int64_t)extent.width * extent.height;
    int64_t stride = 1 + (int64_t)((double)pixels * call_cost(call) / STEP_BUDGET);
    /* One pixel of each run, at a place that varies, so that no column is passed over. */
    for (int64_t run = 0; run * stride < pixels; run++) {
        int64_t index = (run * stride + run * 7919 % stride) % pixels;
        at.x = (int)(index % extent.width);
        at.y = (int)(index / extent.width);
        for (at.channel = 0; at.channel < extent.channels; at.channel++) {
            if (at.channel == 1 && output->type == VX_TYPE_IMAGE) {
                at.x -= at.x % (int)output->format->chroma_width;
                at.y -= at.y % (int)output->format->chroma_height;
            }
            struct allowed allowed = reference->sample(call, at);
            double given = number_at(output, at.x, at.y, at.channel);
            if (!is_allowed(&allowed, given))
                return explain(why, "at %d,%d, channel %d: expected %.10g to %.10g%s, got %.10g",
                               at.x, at.y, at.channel, allowed.ranges[0].low,
                               allowed.ranges[0].high,
                               allowed.count > 1 ? " or its alternatives" : "", given);
        }
    }
    return true;
}

/* Takes over the given numbers that are near enough, and all if few enough pixels are not. */
static void forgive(const struct reference *reference, const struct call *call, struct place at,
                    struct value *expected)
{
    const struct value *given = part_of(call->args[at.output], at.level);
    if (expected->count != given->count)
        return;
    struct extent extent = extent_of(given);
    double differing = 0;
    for (at.y = 0; at.y < extent.height; at.y++) {
        for (at.x = 0; at.x < extent.width; at.x++) {
            bool differs = false;
            for (at.channel = 0; at.channel < extent.channels; at.channel++) {
                double a = number_at(expected, at.x, at.y, at.channel);
                double b = number_at(given, at.x, at.y, at.channel);
                if (same_number(a, b))
                    continue;
                if (reference->slack && fabs(a - b) <= reference->slack(call, at, a))
                    set_number(expected, at.x, at.y, at.channel, b);
                else
                    differs = true;
            }
            differing += differs;
        }
    }
    if (reference->may_differ &&
        differing <= reference->may_differ(call) * extent.width * extent.height) {
        vx_rectangle_t valid = expected->valid;
        copy_value(expected, given);
        expected->valid = valid;
    }
}

static bool judge_output(const struct reference *reference, const struct call *call, int output,
                         const struct value *expected, char why[TEXT_SIZE])
{
    for (struct place at = {output}; at.level < count_parts(expected); at.level++) {
        char detail[TEXT_SIZE];
        if (reference->whole && (reference->slack || reference->may_differ))
            forgive(reference, call, at, part_of(expected, at.level));
        if (!reference->sample || judge_samples(reference, call, at, detail))
            continue;
        return expected->levels ? explain(why, "level %d: %s", at.level, detail)
                                : explain(why, "%s", detail);
    }
    return same_value(expected, call->args[output], why);
}

/* Without a `whole` reference, all that is left to compare is the valid region. */
static struct value start_output(const struct reference *reference, const struct call *call,
                                 int output)
{
    const struct value *given = call->args[output];
    struct value value = reference->whole ? new_like(given) : new_copy(given);
    if (reference->whole && (given->type == VX_TYPE_SCALAR || given->type == VX_TYPE_THRESHOLD))
        for (int field = 0; field < extent_of(given).channels; field++)
            set_number(&value, 0, 0, field, 0);
    if (reference->whole && given->type == VX_TYPE_CONVOLUTION)
        value.scale = 0;
    for (struct place at = {output}; at.level < count_parts(given); at.level++)
        if (has_pixels(given->type))
            part_of(&value, at.level)->valid = valid_region(reference, call, at);
    return value;
}

bool judge(const struct call *call, run_f *run, char why[TEXT_SIZE])
{
    const struct reference *reference = find_reference(call->op->name);
    int count = (int)call->op->param_count;
    struct value outputs[MAX_PARAMS] = {};
    struct call expected = *call;
    expected.judged = call;
    for (int i = 0; i < count; i++) {
        if (goes(call, i, VX_OUTPUT)) {
            outputs[i] = start_output(reference, call, i);
            expected.args[i] = &outputs[i];
        }
    }
    if (reference->whole)
        reference->whole(&expected, run);
    char detail[TEXT_SIZE];
    bool right = !reference->accepts || reference->accepts(call, detail) ||
                 explain(why, "its outputs: %s", detail);
    for (int i = 0; i < count; i++) {
        if (right && goes(call, i, VX_OUTPUT) &&
            !judge_output(reference, call, i, &outputs[i], detail))
            right = explain(why, "\"%s\": %s", vxlGetOpParam(call->op, i)->name, detail);
        free_value(&outputs[i]);
    }
    return right;
}

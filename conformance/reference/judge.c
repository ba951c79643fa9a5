/* Compares a node's outputs with its reference. */
#include <math.h>
#include <string.h>

#include "conformance/reference/reference.h"

/* An output that would take more steps than this is judged at evenly spread pixels. */
static const double STEP_BUDGET = 600000;

struct allowed exactly(double number)
{
    return (struct allowed){1, {{number, number}}};
}

void allow(struct allowed *allowed, double low, double high)
{
    allowed->ranges[allowed->count].low = low;
    allowed->ranges[allowed->count++].high = high;
}

int count_ops(void)
{
    int count = 0;
    while (vxlGetOp(count))
        count++;
    return count;
}

const vxl_op_info_t *find_op(const char *name)
{
    const vxl_op_info_t *op = NULL;
    for (vx_uint32 i = 0; (op = vxlGetOp(i)) && strcmp(op->name, name) != 0;)
        i++;
    return op;
}

struct value *argument(const struct call *call, const char *name)
{
    for (vx_uint32 i = 0; i < call->op->param_count; i++)
        if (strcmp(vxlGetOpParam(call->op, i)->name, name) == 0)
            return call->args[i];
    return NULL;
}

static int radius_of(const struct reference *reference, const struct call *call)
{
    return reference->radius ? reference->radius(call) : 0;
}

double call_cost(const struct call *call)
{
    const struct reference *reference = find_reference(call->op->name);
    double side = 2 * radius_of(reference, call) + 1;
    return reference->cost ? reference->cost(call) : side * side + 4;
}

static bool goes(const struct call *call, int index, vx_enum direction)
{
    return call->args[index] && vxlGetOpParam(call->op, index)->direction == direction;
}

/* Along one axis: whether a window sees only valid pixels and those that the border defines. */
static bool window_is_valid(const struct call *call, int radius, bool vertical, int centre)
{
    for (int i = 0; i < (int)call->op->param_count; i++) {
        const struct value *image = call->args[i];
        if (!goes(call, i, VX_INPUT) || image->type != VX_TYPE_IMAGE)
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

static vx_rectangle_t valid_region(const struct reference *reference, const struct call *call)
{
    if (reference->valid)
        return reference->valid(call);
    int radius = radius_of(reference, call), start[2] = {0}, end[2];
    for (int axis = 0; axis < 2; axis++) {
        end[axis] = axis ? call->args[0]->height : call->args[0]->width;
        while (start[axis] < end[axis] && !window_is_valid(call, radius, axis, start[axis]))
            start[axis]++;
        while (start[axis] < end[axis] && !window_is_valid(call, radius, axis, end[axis] - 1))
            end[axis]--;
    }
    return (vx_rectangle_t){start[0], start[1], end[0], end[1]};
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

static bool judge_samples(const struct reference *reference, const struct call *call, int output,
                          char why[TEXT_SIZE])
{
    const struct value *image = call->args[output];
    int64_t pixels = (int64_t)image->width * image->height;
    int64_t stride = 1 + (int64_t)((double)pixels * call_cost(call) / STEP_BUDGET);
    /* One pixel of each run, at a place that varies, so that no column is passed over. */
    for (int64_t run = 0; run * stride < pixels; run++) {
        int64_t index = (run * stride + run * 7919 % stride) % pixels;
        struct place at = {output, (int)(index % image->width), (int)(index / image->width)};
        for (; at.channel < (int)image->format->channels; at.channel++) {
            struct allowed allowed = reference->sample(call, at);
            double given = sample_at(image, at.x, at.y, at.channel);
            if (!is_allowed(&allowed, given))
                return explain(why, "at %d,%d, channel %d: expected %.9g to %.9g%s, got %.9g", at.x,
                               at.y, at.channel, allowed.ranges[0].low, allowed.ranges[0].high,
                               allowed.count > 1 ? " or its alternatives" : "", given);
        }
    }
    return true;
}

/* Takes over the given pixels, if few enough of them differ. */
static void forgive(struct value *expected, const struct value *given, double share)
{
    size_t differing = 0;
    for (int y = 0; y < given->height; y++)
        for (int x = 0; x < given->width; x++)
            differing += sample_at(expected, x, y, 0) != sample_at(given, x, y, 0);
    if ((double)differing <= share * given->width * given->height)
        for (int y = 0; y < given->height; y++)
            memcpy(pixel_address(expected, 0, y), pixel_address(given, 0, y), row_bytes(given));
}

static bool judge_output(const struct reference *reference, const struct call *call, int output,
                         struct value expected, char why[TEXT_SIZE])
{
    if (expected.type == VX_TYPE_IMAGE)
        expected.valid = valid_region(reference, call);
    if (reference->may_differ)
        forgive(&expected, call->args[output], reference->may_differ(call));
    return (!reference->sample || judge_samples(reference, call, output, why)) &&
           same_value(&expected, call->args[output], why);
}

bool judge(const struct call *call, run_f *run, char why[TEXT_SIZE])
{
    const struct reference *reference = find_reference(call->op->name);
    int count = (int)call->op->param_count;
    struct value outputs[MAX_PARAMS] = {0};
    struct call expected = *call;
    expected.judged = call;
    if (reference->whole) {
        for (int i = 0; i < count; i++) {
            if (goes(call, i, VX_OUTPUT)) {
                outputs[i] = new_like(call->args[i]);
                expected.args[i] = &outputs[i];
            }
        }
        reference->whole(&expected, run);
    }
    bool right = true;
    for (int i = 0; i < count; i++) {
        char detail[TEXT_SIZE];
        if (right && goes(call, i, VX_OUTPUT) &&
            !judge_output(reference, call, i, *expected.args[i], detail))
            right = explain(why, "\"%s\": %s", vxlGetOpParam(call->op, i)->name, detail);
        free_value(&outputs[i]);
    }
    return right;
}

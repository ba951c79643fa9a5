#include "conformance/reference/arithmetic.h"

#include <math.h>

double under_policy(const struct call *call, long double number, vx_enum type)
{
    return argument(call, "policy")->number == VX_CONVERT_POLICY_WRAP
               ? wrapped((double)fmodl(number, 0x1p32L), type)
               : saturated((double)number, type);
}

/* A double lacks one bit for the product of two s16 values and a float. */
double scaled_product(const struct call *call, double product, vx_enum type)
{
    long double exact = (long double)product * argument(call, "scale")->number;
    bool to_zero = argument(call, "rounding_policy")->number == VX_ROUND_POLICY_TO_ZERO;
    return under_policy(call, to_zero ? truncl(exact) : nearbyintl(exact), type);
}

void fill_scale(const struct call *call, struct random *random)
{
    float power = ldexpf(1, -between(random, 0, 17));
    int exponent = between(random, -34, 17);
    float few_bits = ldexpf((float)between(random, 1, 9), exponent);
    float many_bits = ldexpf((float)uniform(random, 1, 2), exponent);
    const float scales[] = {1.0f / 255, power, power, few_bits, many_bits};
    int which = below(random, COUNT(scales) + 2);
    if (which < COUNT(scales))
        argument(call, "scale")->number = scales[which];
}

static double pixel_of(const struct call *call, const char *name, struct place at)
{
    return sample_at(argument(call, name), at.x, at.y, 0);
}

static double first(const struct call *call, struct place at)
{
    return pixel_of(call, "input1", at);
}

static double second(const struct call *call, struct place at)
{
    return pixel_of(call, "input2", at);
}

static vx_enum output_type(const struct call *call)
{
    return argument(call, "output")->format->sample_type;
}

static struct allowed add(const struct call *call, struct place at)
{
    return exactly(under_policy(call, first(call, at) + second(call, at), output_type(call)));
}

static struct allowed subtract(const struct call *call, struct place at)
{
    return exactly(under_policy(call, first(call, at) - second(call, at), output_type(call)));
}

static struct allowed multiply(const struct call *call, struct place at)
{
    return exactly(scaled_product(call, first(call, at) * second(call, at), output_type(call)));
}

static struct allowed abs_diff(const struct call *call, struct place at)
{
    return exactly(fmin(fabs(first(call, at) - second(call, at)), 32767));
}

static struct allowed least(const struct call *call, struct place at)
{
    return exactly(fmin(first(call, at), second(call, at)));
}

static struct allowed greatest(const struct call *call, struct place at)
{
    return exactly(fmax(first(call, at), second(call, at)));
}

static struct allowed both_bits(const struct call *call, struct place at)
{
    return exactly((int)first(call, at) & (int)second(call, at));
}

static struct allowed either_bit(const struct call *call, struct place at)
{
    return exactly((int)first(call, at) | (int)second(call, at));
}

static struct allowed one_bit(const struct call *call, struct place at)
{
    return exactly((int)first(call, at) ^ (int)second(call, at));
}

static struct allowed inverse(const struct call *call, struct place at)
{
    return exactly((output_type(call) == VX_TYPE_BOOL ? 1 : 255) - pixel_of(call, "input", at));
}

/* The standard defines it in floats. */
static struct allowed weighted_average(const struct call *call, struct place at)
{
    float alpha = (float)argument(call, "alpha")->number;
    return exactly(floorf((1 - alpha) * (float)second(call, at) + alpha * (float)first(call, at)));
}

static struct allowed phase(const struct call *call, struct place at)
{
    double angle = atan2(pixel_of(call, "grad_y", at), pixel_of(call, "grad_x", at)) * 128 / M_PI;
    struct allowed allowed = give_or_take(angle, call->op->tolerance);
    allow(&allowed, angle + 256 - call->op->tolerance, angle + 256 + call->op->tolerance);
    return allowed;
}

#define INPUTS object_of("input1"), object_of("input2")

ENTRY(enter_abs_diff, vxAbsDiffNode, vxuAbsDiff, INPUTS, object_of("output"))
ENTRY(enter_add, vxAddNode, vxuAdd, INPUTS, int_of("policy"), object_of("output"))
ENTRY(enter_and, vxAndNode, vxuAnd, INPUTS, object_of("output"))
ENTRY(enter_max, vxMaxNode, vxuMax, INPUTS, object_of("output"))
ENTRY(enter_min, vxMinNode, vxuMin, INPUTS, object_of("output"))
ENTRY(enter_not, vxNotNode, vxuNot, object_of("input"), object_of("output"))
ENTRY(enter_or, vxOrNode, vxuOr, INPUTS, object_of("output"))
ENTRY(enter_phase, vxPhaseNode, vxuPhase, object_of("grad_x"), object_of("grad_y"),
      object_of("output"))
ENTRY(enter_subtract, vxSubtractNode, vxuSubtract, INPUTS, int_of("policy"), object_of("output"))
ENTRY(enter_weighted_average, vxWeightedAverageNode, vxuWeightedAverage, object_of("input1"),
      object_of("alpha"), object_of("input2"), object_of("output"))
ENTRY(enter_xor, vxXorNode, vxuXor, INPUTS, object_of("output"))

static vx_status enter_multiply(vx_context owner, vx_graph to)
{
    vx_enum policy = int_of("policy"), rounding = int_of("rounding_policy");
    vx_image output = object_of("output");
    return to ? entered(vxMultiplyNode(to, INPUTS, object_of("scale"), policy, rounding, output))
              : vxuMultiply(owner, INPUTS, float_of("scale"), policy, rounding, output);
}

const struct reference arithmetic_references[] = {
    {"abs_diff", abs_diff, .enter = enter_abs_diff},
    {"add", add, .enter = enter_add},
    {"and", both_bits, .enter = enter_and},
    {"max", greatest, .enter = enter_max},
    {"min", least, .enter = enter_min},
    {"multiply", multiply, .enter = enter_multiply, .fill = fill_scale},
    {"not", inverse, .enter = enter_not},
    {"or", either_bit, .enter = enter_or},
    {"phase", phase, .enter = enter_phase},
    {"subtract", subtract, .enter = enter_subtract},
    {"weighted_average", weighted_average, .enter = enter_weighted_average},
    {"xor", one_bit, .enter = enter_xor},
    {},
};

/* Correctly rounded division and square root. CUDA has them, and so has an OpenCL device that takes
 * the build option. For any other, the back end defines VXL_INEXACT_DEVICE, and the device's
 * results, which may be 3 units in the last place off, are corrected with fma. */
#ifndef VXL_GPU_EXACT_H
#define VXL_GPU_EXACT_H

#ifndef VXL_INEXACT_DEVICE

#define divide(a, b) ((a) / (b))
#ifdef VXL_OPENCL_C
#define square_root(x) sqrt(x)
#else
#define square_root(x) sqrtf(x)
#endif

#else

/* A test spoils the positive estimates of a device whose own are exact. */
#ifndef VXL_ESTIMATE
#define VXL_ESTIMATE(x) (x)
#endif

/* The float that is `steps` further from zero. */
INLINE float step_float(float x, int steps)
{
    return as_float(as_int(x) + steps);
}

/* a / b for a and b in [0.5, 1), from an estimate. */
INLINE float correct_quotient(float a, float b, float estimate)
{
    /* One Newton step gives a neighbour of the quotient, and both neighbours' remainders are exact.
     */
    float q = fma(fma(-estimate, b, a), 1.0f / b, estimate);
    float remainder = fma(-q, b, a);
    float other = step_float(q, remainder > 0.0f ? 1 : -1);
    return fabs(fma(-other, b, a)) < fabs(remainder) ? other : q;
}

/* The root of x in [0.5, 2), from an estimate. */
INLINE float correct_root(float x, float estimate)
{
    /* Tuckerman's test: s is the rounded root if and only if s * below < x <= s * above. */
    float s = fma(fma(-estimate, estimate, x), 0.5f / estimate, estimate);
    float below = step_float(s, -1), above = step_float(s, 1);
    return fma(s, above, -x) < 0.0f ? above : fma(s, below, -x) >= 0.0f ? below : s;
}

/* Both work on fractions, where no remainder can overflow or underflow. */
INLINE float divide(float dividend, float divisor)
{
    int a_exponent, b_exponent;
    float a = frexp(dividend, &a_exponent), b = frexp(divisor, &b_exponent);
    float estimate = a / b;
    if (!isnormal(estimate))
        return estimate;
    a = fabs(a);
    b = fabs(b);
    int exponent = a_exponent - b_exponent;
    float q = correct_quotient(a, b, VXL_ESTIMATE(fabs(estimate)));
    float result = ldexp(q, exponent);
    if (exponent <= -126) {
        /* A denormal is rounded a second time. Where q is a tie, the remainder breaks it. */
        float remainder = fma(-q, b, a);
        if (remainder != 0.0f && fabs(q - ldexp(result, -exponent)) == ldexp(1.0f, -150 - exponent))
            result = ldexp(step_float(q, remainder > 0.0f ? 1 : -1), exponent);
    }
    return copysign(result, estimate);
}

INLINE float square_root(float x)
{
    if (!(x > 0.0f && isfinite(x)))
        return sqrt(x);
    int exponent;
    float fraction = frexp(x, &exponent);
    if (exponent & 1)
        fraction *= 2.0f;
    return ldexp(correct_root(fraction, VXL_ESTIMATE(sqrt(fraction))), exponent >> 1);
}

#endif

#endif

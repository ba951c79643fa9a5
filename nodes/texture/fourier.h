/* The Fourier transform of a power of two of points, from 8 on, in doubles. Each lane has a
 * transform of its own. Spectra stay in bit-reversed order. */
#ifndef VXL_TEXTURE_FOURIER_H
#define VXL_TEXTURE_FOURIER_H

#include "targets/words.h"

#if defined(VXL_AVX512)
#define LANES 8
#elif defined(VXL_AVX2)
#define LANES 4
#else
#define LANES 2
#endif

typedef double vf64 __attribute__((vector_size(8 * LANES), may_alias));

struct point {
    vf64 re, im;
};

/* The turns for one size of transform are every `step`th of the circle's. */
struct turns {
    const double *circle;
    ptrdiff_t step;
};

/* Fused where that is faster. The roundings do not reach the results. */
INLINE vf64 multiply_add(vf64 a, vf64 b, vf64 c)
{
#if defined(VXL_AVX512)
    return _mm512_fmadd_pd(a, b, c);
#elif defined(VXL_AVX2)
    return _mm256_fmadd_pd(a, b, c);
#else
    return a * b + c;
#endif
}

/* By b, or by its conjugate. */
INLINE struct point times(struct point a, struct point b, int conjugate)
{
    if (conjugate)
        return (struct point){multiply_add(a.re, b.re, a.im * b.im),
                              multiply_add(-a.re, b.im, a.im * b.re)};
    return (struct point){multiply_add(-a.im, b.im, a.re * b.re),
                          multiply_add(a.re, b.im, a.im * b.re)};
}
INLINE struct point plus(struct point a, struct point b)
{
    return (struct point){a.re + b.re, a.im + b.im};
}
INLINE struct point minus(struct point a, struct point b)
{
    return (struct point){a.re - b.re, a.im - b.im};
}
INLINE struct point times_i(struct point a)
{
    return (struct point){-a.im, a.re};
}
INLINE struct point turned(struct point a, struct turns turns, ptrdiff_t steps, int back)
{
    const double *turn = turns.circle + 2 * steps * turns.step;
    return times(a, (struct point){turn[0] - (vf64){}, turn[1] - (vf64){}}, back);
}

/* Four points `gap` apart, which are the ith of their quarters. */
INLINE void split4(struct point *at, ptrdiff_t gap, struct turns turns, ptrdiff_t i, int turning)
{
    struct point even = plus(at[0], at[2 * gap]), odd = plus(at[gap], at[3 * gap]);
    struct point first = minus(at[0], at[2 * gap]), second = times_i(minus(at[gap], at[3 * gap]));
    struct point two = minus(even, odd), one = minus(first, second), three = plus(first, second);
    at[0] = plus(even, odd);
    at[gap] = turning ? turned(two, turns, 2 * i, 0) : two;
    at[2 * gap] = turning ? turned(one, turns, i, 0) : one;
    at[3 * gap] = turning ? turned(three, turns, 3 * i, 0) : three;
}

/* Undoes that, times 4. */
INLINE void join4(struct point *at, ptrdiff_t gap, struct turns turns, ptrdiff_t i, int turning)
{
    struct point two = turning ? turned(at[gap], turns, 2 * i, 1) : at[gap];
    struct point one = turning ? turned(at[2 * gap], turns, i, 1) : at[2 * gap];
    struct point three = turning ? turned(at[3 * gap], turns, 3 * i, 1) : at[3 * gap];
    struct point even = plus(at[0], two), odd = minus(at[0], two);
    struct point first = plus(one, three), second = times_i(minus(one, three));
    at[0] = plus(even, first);
    at[gap] = plus(odd, second);
    at[2 * gap] = minus(even, first);
    at[3 * gap] = minus(odd, second);
}

/* Its own inverse, times 2. */
INLINE void pair_up(struct point *at, ptrdiff_t count)
{
    UNROLL
    for (ptrdiff_t i = 0; i < count; i += 2) {
        struct point sum = plus(at[i], at[i + 1]);
        at[i + 1] = minus(at[i], at[i + 1]);
        at[i] = sum;
    }
}

/* A transform of 8 or 16 points, in registers. */
INLINE void transform_leaf(struct point *points, ptrdiff_t count, struct turns turns, int back)
{
    const ptrdiff_t gap = count / 4;
    UNROLL
    for (ptrdiff_t i = 0; i < gap && !back; i++)
        split4(points + i, gap, turns, i, i > 0);
    if (count == 8)
        pair_up(points, count);
    UNROLL
    for (ptrdiff_t i = 0; i < 4 && count == 16; i++) {
        if (back)
            join4(points + 4 * i, 1, turns, 0, 0);
        else
            split4(points + 4 * i, 1, turns, 0, 0);
    }
    UNROLL
    for (ptrdiff_t i = 0; i < gap && back; i++)
        join4(points + i, gap, turns, i, i > 0);
}

static void forward(struct point *restrict points, ptrdiff_t count, struct turns turns)
{
    if (count == 8) {
        transform_leaf(points, 8, turns, 0);
    } else if (count == 16) {
        transform_leaf(points, 16, turns, 0);
    } else {
        for (ptrdiff_t i = 0; i < count / 4; i++)
            split4(points + i, count / 4, turns, i, 1);
        for (ptrdiff_t first = 0; first < count; first += count / 4)
            forward(points + first, count / 4, (struct turns){turns.circle, 4 * turns.step});
    }
}

/* Undoes that, times count. */
static void backward(struct point *restrict points, ptrdiff_t count, struct turns turns)
{
    if (count == 8) {
        transform_leaf(points, 8, turns, 1);
    } else if (count == 16) {
        transform_leaf(points, 16, turns, 1);
    } else {
        for (ptrdiff_t first = 0; first < count; first += count / 4)
            backward(points + first, count / 4, (struct turns){turns.circle, 4 * turns.step});
        for (ptrdiff_t i = 0; i < count / 4; i++)
            join4(points + i, count / 4, turns, i, 1);
    }
}

#endif

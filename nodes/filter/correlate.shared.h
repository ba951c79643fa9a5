/* The arithmetic of convolve and filter2d. Each row of the window is summed from the left, and
 * then the rows from the top. Weights and sums are floats, held as their bits; or, for a U8
 * input, they may be whole numbers, and a step along a row then takes two columns. */
#ifndef VXL_FILTER_CORRELATE_SHARED_H
#define VXL_FILTER_CORRELATE_SHARED_H

#include "targets/words.h"

enum {
    MAX_KERNEL_SIDE = 31
};

/* The stage's constants. */
enum {
    CORRELATE_INPUT, /* sample types */
    CORRELATE_OUTPUT,
    CORRELATE_ALWAYS_WHOLE,
};

/* Its arguments. A whole sum becomes (sum + bias) / 2^shift, toward zero. */
enum {
    CORRELATE_WHOLE,
    CORRELATE_BIAS,
    CORRELATE_SHIFT,
    CORRELATE_NARROW,   /* every whole sum fits 16 bits, with its bias */
    CORRELATE_MIRRORED, /* the kernel is the same upside down */
    CORRELATE_QUADS,    /* the table has those too */
    CORRELATE_ARGS
};

/* The table has a word for each step and row: a float, or the left column's 16-bit weight below the
 * right column's. */
INLINE int weight_pitch(int radius_y)
{
    return 2 * radius_y + 1;
}

/* Wide kernels of small whole weights also have quads after those: words with four columns' bytes,
 * the first and third below the second and fourth. Along a row, each half's sum fits 16 bits. */
INLINE int first_quad(int radius_x, int radius_y)
{
    return (radius_x + 1) * weight_pitch(radius_y);
}

INLINE int columns_per_step(int whole)
{
    return whole ? 2 : 1;
}

INLINE vi32 step_operand(vi32 left, vi32 right, int type, int whole)
{
    return whole ? left | right << 16 : bits_of_f32(sample_to_f32(left, type));
}

/* Only one of the two is in use. A compiler keeps neither in a register if they share one. */
struct row_sum {
    vi32 whole;
    vf32 real;
};

INLINE void add_step(struct row_sum *sum, vi32 operand, vi32 weight, int whole)
{
    if (whole)
        sum->whole = add_pair_products_i32(sum->whole, operand, weight);
    else
        sum->real = fma_f32(f32_of_bits(operand), f32_of_bits(weight), sum->real);
}

INLINE vi32 row_bits(const struct row_sum *sum, int whole)
{
    return whole ? sum->whole : bits_of_f32(sum->real);
}

INLINE vi32 add_row(vi32 total, vi32 row, int whole)
{
    return whole ? (vi32)((vu32)total + (vu32)row)
                 : bits_of_f32(f32_of_bits(total) + f32_of_bits(row));
}

INLINE vi32 total_to_sample(vi32 total, int type, int whole, int bias, int shift)
{
    if (!whole)
        return f32_to_sample(f32_of_bits(total), type);
    total += bias;
    if (type == PIXEL_S16)
        total += total >> 31 & (int)((1u << shift) - 1);
    return saturate_i32(total >> shift, type);
}

#endif

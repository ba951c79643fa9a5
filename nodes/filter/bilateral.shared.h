/* The arithmetic of the bilateral filters. A result is the centre plus the weighted mean of the
 * differences from it. Each row of the window is summed alone, and then the rows from the top,
 * which keeps a large window's rounding small. The centre's row counts as two. Rows before the
 * centre are summed from the left and those after it from the right, so that two pixels meet their
 * pair at the same step, and the CPU can weigh it once. */
#ifndef VXL_FILTER_BILATERAL_SHARED_H
#define VXL_FILTER_BILATERAL_SHARED_H

#include "targets/words.h"

/* The stage's arguments: a weight is 2^((space * distance^2 + values * difference^2) / 2^23). */
enum {
    BILATERAL_SPACE,
    BILATERAL_VALUES,
    BILATERAL_ARGS
};

/* Its constants. */
enum {
    BILATERAL_TYPE,
    BILATERAL_DISC_RADIUS, /* of a tensor's window */
};

/* Powers of 2 are scaled and biased as a float's exponent is. A weight below 2^-64 has no effect,
 * and its products are not yet denormal. */
#define POWER_OF_ONE (127 * 8388608.0f)
#define LEAST_POWER (63 * 8388608.0f)

enum {
    MOST_PAIRS = 4
};

/* Weighted sums; or for one pair of a neighbour and the centre, its own numbers. */
struct blend {
    vf32 weight, differences[4];
};

INLINE struct blend empty_blend(void)
{
    vf32 zero = splat_f32(0.0f);
    struct blend blend = {zero, {zero, zero, zero, zero}};
    return blend;
}

/* How far a row of the window reaches to either side. */
INLINE int row_reach(int radius, int dy, int is_disc)
{
    int reach = radius;
    while (is_disc && reach * reach + dy * dy > radius * radius)
        reach--;
    return reach;
}

/* Steps along a row count down from its reach to this. */
INLINE int last_step(int reach, int dy)
{
    return dy ? -reach : 1;
}

INLINE float distance_power(int dx, int dy, float space)
{
    return fmaf((float)(dx * dx + dy * dy), space, POWER_OF_ONE);
}

/* Gives a pair its differences, and in place of its weight the power. */
INLINE struct blend compare(const vf32 *neighbour, const vf32 *centre, float distance, float values,
                            int type)
{
    struct blend pair = empty_blend();
    vf32 squares = splat_f32(0.0f);
    UNROLL
    for (int c = 0; c < pixel_channels(type); c++) {
        vf32 difference = neighbour[c] - centre[c];
        squares = c ? fma_f32(difference, difference, squares) : difference * difference;
        pair.differences[c] = difference;
    }
    pair.weight = fma_f32(squares, splat_f32(values), splat_f32(distance));
    /* No weight is small enough for a NaN, an infinity or a huge difference. */
    UNROLL
    for (int c = 0; c < pixel_channels(type); c++)
        if (sample_type(type) == PIXEL_F32)
            pair.differences[c] =
                select_f32(pair.weight > LEAST_POWER, pair.differences[c], splat_f32(0.0f));
    return pair;
}

/* Turns powers into weights, several in step, since each is one long chain. A power's whole part is
 * already the exponent, so only its fraction needs a polynomial, which stays within [1, 2). The
 * filter spends its time here, so the accuracy is only what the samples need: about 1 part in 10^4
 * for 8 bits, and else 1 in 10^5. */
INLINE void weigh(struct blend *pairs, int count, int type)
{
    const float cubic[] = {7.82538503e-2f, -8.43496900e-3f, 4.77526337e-1f, 4.52655166e-1f, 0.0f};
    const float quartic[] = {1.35426465e-2f, -2.12581526e-3f, 1.66503996e-1f, 3.12227398e-1f,
                             5.09852171e-1f};
    int is_rough = sample_size(type) == 1;
    vi32 bits[MOST_PAIRS];
    vf32 rests[MOST_PAIRS], sums[MOST_PAIRS];
    UNROLL
    for (int i = 0; i < count; i++)
        bits[i] = trunc_i32(max_f32(pairs[i].weight, splat_f32(LEAST_POWER)));
    UNROLL
    for (int i = 0; i < count; i++) {
        rests[i] = f32_of_bits((bits[i] & 0x7fffff) | 0x3f800000);
        sums[i] = splat_f32(is_rough ? cubic[0] : quartic[0]);
    }
    UNROLL
    for (int term = 1; term <= 4 - is_rough; term++) {
        UNROLL
        for (int i = 0; i < count; i++)
            sums[i] = fma_f32(sums[i], rests[i], splat_f32(is_rough ? cubic[term] : quartic[term]));
    }
    UNROLL
    for (int i = 0; i < count; i++) {
#ifdef VXL_AVX2 /* which cannot select bits; the rest and the sum have the same exponent */
        vi32 change = bits_of_f32(rests[i]) ^ bits_of_f32(sums[i]);
#else
        vi32 change = (bits[i] ^ bits_of_f32(sums[i])) & 0x7fffff;
#endif
        pairs[i].weight = f32_of_bits(bits[i] ^ change);
    }
}

INLINE void add_pair(struct blend *row, const struct blend *pair, int type)
{
    row->weight += pair->weight;
    UNROLL
    for (int c = 0; c < pixel_channels(type); c++)
        row->differences[c] = fma_f32(pair->weight, pair->differences[c], row->differences[c]);
}

INLINE void add_blend(struct blend *blend, const struct blend *row, int type)
{
    blend->weight += row->weight;
    UNROLL
    for (int c = 0; c < pixel_channels(type); c++)
        blend->differences[c] += row->differences[c];
}

/* Of the neighbours' blend. The centre has the weight 1. */
INLINE void blend_to_samples(const struct blend *blend, const vf32 *centre, int type, vi32 *samples)
{
    vf32 inverse = divide_f32(splat_f32(1.0f), blend->weight + 1.0f);
    UNROLL
    for (int c = 0; c < pixel_channels(type); c++)
        samples[c] = f32_to_sample(fma_f32(blend->differences[c], inverse, centre[c]), type);
}

#ifdef VXL_GPU

/* READ(dx, dy, floats) gives a pixel. */
#define BLEND_WINDOW(LOOP, READ, radius, is_disc, space, values, type, samples)                    \
    {                                                                                              \
        vf32 centre[4], neighbour[4];                                                              \
        READ(0, 0, centre);                                                                        \
        struct blend blend = empty_blend();                                                        \
        LOOP for (int i = -(radius); i <= (radius) + 1; i++)                                       \
        {                                                                                          \
            struct blend row = empty_blend();                                                      \
            int dy = i > 0 ? i - 1 : i, reach = row_reach(radius, dy, is_disc);                    \
            LOOP for (int step = reach; step >= last_step(reach, dy); step--)                      \
            {                                                                                      \
                int dx = i > 0 ? step : -step;                                                     \
                READ(dx, dy, neighbour);                                                           \
                struct blend pair =                                                                \
                    compare(neighbour, centre, distance_power(dx, dy, space), values, type);       \
                weigh(&pair, 1, type);                                                             \
                add_pair(&row, &pair, type);                                                       \
            }                                                                                      \
            add_blend(&blend, &row, type);                                                         \
        }                                                                                          \
        blend_to_samples(&blend, centre, type, samples);                                           \
    }

#endif

#endif

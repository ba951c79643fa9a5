#include "targets/body.h"

/* A pass adds the pairs of samples that share a weight, from the outside in. The centre is a pair
 * with itself, and has half its weight.
 *
 * A radius up to 3 is a constant, with the weights in the arguments. ANY_RADIUS has a table. */
enum {
    ANY_RADIUS = 0,
    FRACTION_BITS = 6, /* two such samples still fit 16 bits */
};

/* With ANY_RADIUS, a site on the CPU is several vectors, which share the cost of finding a pair. */
#ifdef VXL_VECTORS
enum {
    RUN_32 = 4,
    RUN_16 = LANES_16 > 16 ? 2 : 4, /* within VXL_MAX_LANES */
    LANES_RUN_32 = RUN_32 * LANES_32,
    LANES_RUN_16 = RUN_16 * LANES_16,
};
#define RUN_BODY(name, bits) SAMPLE_BODY(name, RUN_##bits)
#else
enum {
    RUN_32 = 1,
    RUN_16 = 1
};
#define RUN_BODY(name, bits) SAMPLE_BODY(name, bits)
#endif

/* A far site, that many lanes further on. */
INLINE struct site site_after(const struct site *p, int lanes)
{
    struct site far = far_site(p);
#ifdef VXL_VECTORS
    far.index += lanes;
#else
    (void)lanes;
#endif
    return far;
}

INLINE int32_t gaussian_weight(const struct site *p, int radius, int i)
{
    return radius == ANY_RADIUS ? table_int(p, 1, PIXEL_S32, i) : arg_int(p, i);
}

INLINE vi16 fixed_term(const struct site *p, int radius, int across, int i)
{
    vi16 pair = across ? in_i16(p, 0, PIXEL_S16, -i, 0) + in_i16(p, 0, PIXEL_S16, i, 0)
                       : (in_i16(p, 0, PIXEL_U8, 0, -i) + in_i16(p, 0, PIXEL_U8, 0, i))
                             << FRACTION_BITS;
    return multiply_q15_i16(pair, splat_i16(gaussian_weight(p, radius, i)));
}

INLINE void out_fixed(const struct site *p, int type, int across, vi16 sum)
{
    if (across)
        out_i16(p, 0, type, (sum + (1 << (FRACTION_BITS - 1))) >> FRACTION_BITS);
    else
        out_i16(p, 0, PIXEL_S16, sum);
}

INLINE void fixed_pass(const struct site *p, int type, int radius, int across)
{
    vi16 sums[RUN_16] = {fixed_term(p, radius, across, 0)};
    if (radius != ANY_RADIUS) {
        UNROLL
        for (int i = radius; i > 0; i--)
            sums[0] += fixed_term(p, radius, across, i);
        out_fixed(p, type, across, sums[0]);
        return;
    }
    UNROLL
    for (int v = 1; v < RUN_16; v++) {
        const struct site far = site_after(p, v * LANES_16);
        sums[v] = fixed_term(&far, radius, across, 0);
    }
    ROLLED
    for (int i = stage_radius(p); i > 0; i--) {
        UNROLL
        for (int v = 0; v < RUN_16; v++) {
            const struct site far = site_after(p, v * LANES_16);
            sums[v] += fixed_term(&far, radius, across, i);
        }
    }
    UNROLL
    for (int v = 0; v < RUN_16; v++) {
        const struct site far = site_after(p, v * LANES_16);
        out_fixed(&far, type, across, sums[v]);
    }
}

INLINE vf32 float_pair(const struct site *p, int type, int across, int i)
{
    if (across)
        return in_f32(p, 0, PIXEL_F32, -i, 0) + in_f32(p, 0, PIXEL_F32, i, 0);
    if (type == PIXEL_F32)
        return in_f32(p, 0, type, 0, -i) + in_f32(p, 0, type, 0, i);
    return to_f32(in_i32(p, 0, type, 0, -i) + in_i32(p, 0, type, 0, i));
}

INLINE vf32 add_float_term(const struct site *p, int radius, int i, vf32 pair, vf32 sum)
{
    return fma_f32(pair, splat_f32(bits_float(gaussian_weight(p, radius, i))), sum);
}

INLINE vf32 float_centre(const struct site *p, int type, int across)
{
    return in_f32(p, 0, across ? PIXEL_F32 : type, 0, 0);
}

INLINE void short_float_pass(const struct site *p, int type, int radius, int across)
{
    vf32 sum = splat_f32(0.0f), centre = float_centre(p, type, across);
    UNROLL
    for (int i = radius; i > 0; i--)
        sum = add_float_term(p, radius, i, float_pair(p, type, across, i), sum);
    out_rounded(p, 0, across ? type : PIXEL_F32,
                add_float_term(p, radius, 0, centre + centre, sum));
}

/* A long sum of integers is taken about the centre, so that a flat area has no rounding. That would
 * turn a float's infinity into NaN. */
INLINE void long_float_pass(const struct site *p, int type, int radius, int across)
{
    vf32 sums[RUN_32], centres[RUN_32];
    UNROLL
    for (int v = 0; v < RUN_32; v++) {
        const struct site far = site_after(p, v * LANES_32);
        sums[v] = splat_f32(0.0f);
        centres[v] = float_centre(&far, type, across);
    }
    ROLLED
    for (int i = stage_radius(p); i > 0; i--) {
        UNROLL
        for (int v = 0; v < RUN_32; v++) {
            const struct site far = site_after(p, v * LANES_32);
            vf32 pair = float_pair(&far, type, across, i);
            sums[v] = add_float_term(
                p, radius, i, type == PIXEL_F32 ? pair : pair - (centres[v] + centres[v]), sums[v]);
        }
    }
    UNROLL
    for (int v = 0; v < RUN_32; v++) {
        const struct site far = site_after(p, v * LANES_32);
        out_rounded(&far, 0, across ? type : PIXEL_F32,
                    type == PIXEL_F32
                        ? add_float_term(p, radius, 0, centres[v] + centres[v], sums[v])
                        : centres[v] + sums[v]);
    }
}

#define PASS_BODIES(kind, name, bits, pass, type, radius)                                          \
    kind(name##_columns, bits)                                                                     \
    {                                                                                              \
        pass(p, type, radius, 0);                                                                  \
    }                                                                                              \
    kind(name##_rows, bits)                                                                        \
    {                                                                                              \
        pass(p, type, radius, 1);                                                                  \
    }

#define SHORT_BODIES(name, radius)                                                                 \
    PASS_BODIES(SAMPLE_BODY, name##_u8, 16, fixed_pass, PIXEL_U8, radius)                          \
    PASS_BODIES(SAMPLE_BODY, name##_u16, 32, short_float_pass, PIXEL_U16, radius)                  \
    PASS_BODIES(SAMPLE_BODY, name##_f32, 32, short_float_pass, PIXEL_F32, radius)

SHORT_BODIES(gaussian_3, 1)
SHORT_BODIES(gaussian_5, 2)
SHORT_BODIES(gaussian_7, 3)
PASS_BODIES(RUN_BODY, gaussian_any_u8, 16, fixed_pass, PIXEL_U8, ANY_RADIUS)
PASS_BODIES(RUN_BODY, gaussian_any_u16, 32, long_float_pass, PIXEL_U16, ANY_RADIUS)
PASS_BODIES(RUN_BODY, gaussian_any_f32, 32, long_float_pass, PIXEL_F32, ANY_RADIUS)
PASS_BODIES(RUN_BODY, gaussian_wide_u8, 32, long_float_pass, PIXEL_U8, ANY_RADIUS)

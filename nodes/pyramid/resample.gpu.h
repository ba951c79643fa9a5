/* Shrinking and doubling on a GPU. */
#include "nodes/pyramid/taps.shared.h"
#include "targets/body.h"

/* Sums start at -0, to which adding a product gives that very product. */
INLINE float smooth_column(const struct image *image, int channel, int x, int y, struct taps down)
{
    float sum = -0.0f;
    UNROLL
    for (int i = 0; i <= 2 * down.radius; i++) {
        int32_t sample = near_channel(image, channel, x, y + i - down.radius);
        float value = sample_to_f32(sample, image->type), weight = real_weight(down, i);
        sum = fmaf(weight, value, sum);
    }
    return sum;
}

INLINE float smooth(const struct image *image, int channel, int x, int y, struct taps across,
                    struct taps down)
{
    float sum = -0.0f;
    ROLLED
    for (int i = 0; i <= 2 * across.radius; i++)
        sum = fmaf(real_weight(across, i),
                   smooth_column(image, channel, x + i - across.radius, y, down), sum);
    return sum;
}

/* A tile's sites may lie beyond the output. */
INLINE int centre_for(const struct site *p, int i, int step, int size)
{
    int centre =
        centre_of(i, stage_constant(p, SHRINK_HALVES), arg_int(p, step), arg_int(p, step + 1));
    return min_i32(centre, size - 1);
}

BODY(shrink, 32)
{
    const struct image *input = source(p, 0);
    const struct taps taps = binomial_taps(stage_constant(p, SHRINK_RADIUS));
    int x = centre_for(p, site_x(p), SHRINK_STEP_X, input->width);
    int y = centre_for(p, site_y(p), SHRINK_STEP_Y, input->height);
    vi32 samples[4];
    UNROLL
    for (int channel = 0; channel < pixel_channels(input->type); channel++)
        samples[channel] = f32_to_sample(smooth(input, channel, x, y, taps, taps), input->type);
    if (stage_constant(p, SHRINK_IS_MASK))
        samples[0] &= MASK_BIT;
    out_pixel_i32(p, 0, input->type, samples);
}

BODY(enlarge, 32)
{
    int x = site_x(p), y = site_y(p);
    float value = smooth(source(p, 0), 0, x >> 1, y >> 1, doubling_taps(x), doubling_taps(y));
    out_i32(p, 0, source(p, 0)->type, 4 * trunc_i32(0.25f * value));
}

/* Positions are integers, in which input pixels are 2 * out apart and output pixels 2 * in. */
#include "nodes/resize/axis.h"

#include "nodes/resize/fixed.shared.h"
#include "nodes/warp/angles.h"

/* Equal sizes copy, under every filter. */
static int shape_of(struct vxl_axis axis)
{
    return axis.in == axis.out ? VXL_NEAREST : axis.filter & ~(VXL_WIDENED | VXL_FIXED);
}

/* Counted from the centre of the first input pixel. */
static int64_t centre_of(struct vxl_axis axis, int pixel)
{
    return (2 * (int64_t)pixel + 1) * axis.in - axis.out;
}

/* The distance that is 1 to the filter. */
static int64_t unit_of(struct vxl_axis axis)
{
    return 2 * (int64_t)(axis.filter & VXL_WIDENED ? VXL_MAX(axis.in, axis.out) : axis.out);
}

static int64_t radius_of(struct vxl_axis axis)
{
    static const int lobes[] = {[VXL_LINEAR] = 1, [VXL_CUBIC] = 2, [VXL_LANCZOS] = 3};
    return shape_of(axis) == VXL_AREA ? axis.in + axis.out : lobes[shape_of(axis)] * unit_of(axis);
}

static int pixel_at(struct vxl_axis axis, int64_t position)
{
    int64_t step = 2 * (int64_t)axis.out;
    return (int)(position / step - (position % step < 0));
}

struct vxl_reach vxl_axis_reach(struct vxl_axis axis, int pixel)
{
    int64_t centre = centre_of(axis, pixel), radius = radius_of(axis);
    if (shape_of(axis) != VXL_NEAREST)
        return (struct vxl_reach){pixel_at(axis, centre - radius) + 1,
                                  pixel_at(axis, centre + radius - 1)};
    int nearest = pixel_at(axis, centre + axis.out);
    return (struct vxl_reach){nearest, nearest};
}

int vxl_axis_taps(struct vxl_axis axis)
{
    int taps = 1;
    for (int pixel = 0; pixel < axis.out; pixel++) {
        struct vxl_reach reach = vxl_axis_reach(axis, pixel);
        taps = VXL_MAX(taps, reach.last - reach.first + 1);
    }
    return taps;
}

/* Within the radius, and up to a factor. */
static double weight_at(struct vxl_axis axis, int64_t distance)
{
    double t = (double)distance / (double)unit_of(axis);
    switch (shape_of(axis)) {
    case VXL_AREA:
        return (double)VXL_MIN(radius_of(axis) - distance, 2 * VXL_MIN(axis.in, axis.out));
    case VXL_LINEAR:
        return (double)(unit_of(axis) - distance);
    case VXL_CUBIC:
        return t < 1 ? (1 - t) * (1 + t - 1.5 * t * t) : -0.5 * (t - 1) * (t - 2) * (t - 2);
    case VXL_LANCZOS:
        return distance ? vxl_sin_pi(t) * vxl_sin_pi(t / 3) / (t * t) : M_PI * M_PI / 3;
    default:
        return 1;
    }
}

/* Rounding the sums so far keeps the total. A weight of 1 does not fit 16 bits, but the one below
 * it gives a sample the same level. */
static float whole_weight(double before, double after)
{
    const double one = 1 << WEIGHT_BITS;
    return (float)fmin(rint(after * one) - rint(before * one), INT16_MAX);
}

/* Returns the first pixel. The weights past its reach stay 0. */
static int write_weights(struct vxl_axis axis, int pixel, int channels, float *weights,
                         ptrdiff_t pitch)
{
    const struct vxl_reach reach = vxl_axis_reach(axis, pixel);
    int64_t offset = 2 * (int64_t)axis.out * reach.first - centre_of(axis, pixel);
    double total = 0, sum = 0;
    for (int64_t tap = 0; tap <= reach.last - reach.first; tap++) {
        weights[tap * pitch] = (float)weight_at(axis, llabs(offset + 2 * tap * axis.out));
        total += weights[tap * pitch];
    }
    for (int64_t tap = 0; tap <= reach.last - reach.first; tap++) {
        double share = weights[tap * pitch] / total;
        float weight = axis.filter & VXL_FIXED ? whole_weight(sum, sum + share) : (float)share;
        sum += share;
        for (int channel = 0; channel < channels; channel++)
            weights[tap * pitch + channel] = weight;
    }
    return reach.first;
}

vx_reference vxl_add_axis_table(struct vxl_plan *plan, struct vxl_axis axis, int channels)
{
    int entries = axis.out * channels, count = vxl_axis_taps(axis);
    size_t words = (2 + (size_t)count) * part_words(entries) + (size_t)3 * TABLE_PADDING;
    vx_reference table = vxl_add_table(plan, words * sizeof(int32_t));
    if (!table)
        return nullptr;
    const struct taps taps = taps_of(vxl_edit_table(table), entries, count);
    int32_t *starts = (int32_t *)taps.starts, *bases = (int32_t *)taps.bases;
    for (int pixel = 0; pixel < axis.out; pixel++) {
        int entry = pixel * channels;
        int first = write_weights(axis, pixel, channels, (float *)taps.weights + entry, taps.pitch);
        for (int channel = 0; channel < channels; channel++)
            starts[entry + channel] = first * channels + channel;
    }
    for (int entry = entries - 1; entry < entries + TABLE_PADDING; entry++)
        bases[entry] = starts[entry] = starts[entries - 1];
    for (int entry = entries - 2; entry >= 0; entry--)
        bases[entry] = VXL_MIN(starts[entry], bases[entry + 1]);
    return table;
}

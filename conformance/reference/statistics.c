#include <math.h>

#include "conformance/reference/reference.h"

/* The bin, or -1. */
static double bin_of(double pixel, bool is_float, const struct value *distribution)
{
    double bins = (double)distribution->count, range = distribution->range;
    double above =
        is_float ? (float)pixel - (float)distribution->offset : pixel - distribution->offset;
    if (!(above >= 0 && above < range))
        return -1;
    return fmin(floor(is_float ? (float)above * (float)bins / (float)range : above * bins / range),
                bins - 1);
}

static void histogram(const struct call *call, run_f *)
{
    const struct value *input = argument(call, "input");
    struct value *distribution = argument(call, "distribution");
    for (int y = (int)input->valid.start_y; y < (int)input->valid.end_y; y++) {
        for (int x = (int)input->valid.start_x; x < (int)input->valid.end_x; x++) {
            double bin = bin_of(sample_at(input, x, y, 0),
                                input->format->sample_type == VX_TYPE_FLOAT32, distribution);
            if (bin >= 0)
                set_item(distribution, (size_t)bin, item_at(distribution, (size_t)bin) + 1);
        }
    }
}

/* The mean of (pixel - center)^power over the valid region. */
static double mean_of(const struct value *input, double center, int power, double *largest)
{
    double sum = 0, count = 0;
    for (int y = (int)input->valid.start_y; y < (int)input->valid.end_y; y++) {
        for (int x = (int)input->valid.start_x; x < (int)input->valid.end_x; x++) {
            double pixel = sample_at(input, x, y, 0), offset = pixel - center;
            sum += power == 2 ? offset * offset : offset;
            *largest = fmax(*largest, fabs(pixel));
            count++;
        }
    }
    return count > 0 ? sum / count : 0;
}

/* The slack for integers is a float's rounding, and that of the sums here. */
static struct allowed mean_std_dev(const struct call *call, struct place at)
{
    const struct value *input = argument(call, "input");
    bool is_float = input->format->sample_type == VX_TYPE_FLOAT32;
    double largest = 0, mean = mean_of(input, 0, 1, &largest), noise = 1e-12 * largest + 0x1p-149;
    if (at.output == param_index(call->op, "mean"))
        return give_or_take(mean, (is_float ? 0x1p-22 * largest : 1e-7 * mean) + noise);
    double deviation = sqrt(mean_of(input, mean, 2, &largest));
    return give_or_take(deviation, (is_float ? 4e-6 : 2e-7) * deviation + noise);
}

static void equalize_histogram(const struct call *call, run_f *)
{
    const struct value *input = call->args[0];
    double at_most[256] = {}, least = 0;
    for (int y = (int)input->valid.start_y; y < (int)input->valid.end_y; y++)
        for (int x = (int)input->valid.start_x; x < (int)input->valid.end_x; x++)
            at_most[(int)sample_at(input, x, y, 0)]++;
    for (int value = 1; value < 256; value++)
        at_most[value] += at_most[value - 1];
    for (int value = 255; value >= 0 && at_most[value] > 0; value--)
        least = at_most[value];
    for (int y = 0; y < input->height; y++) {
        for (int x = 0; x < input->width; x++) {
            double pixel = sample_at(input, x, y, 0), above = fmax(at_most[(int)pixel] - least, 0);
            set_sample(call->args[1], x, y, 0,
                       at_most[255] == least ? pixel
                                             : floor(above * 255 / (at_most[255] - least) + 0.5));
        }
    }
}

static void integral_image(const struct call *call, run_f *)
{
    const struct value *input = call->args[0];
    struct value *sums = call->args[1];
    const vx_border_t zero = {VX_BORDER_CONSTANT, {}};
    for (int y = (int)input->valid.start_y; y < (int)input->valid.end_y; y++) {
        for (int x = (int)input->valid.start_x; x < (int)input->valid.end_x; x++) {
            double sum = sample_at(input, x, y, 0) + bordered_at(sums, &zero, x - 1, y) +
                         bordered_at(sums, &zero, x, y - 1) -
                         bordered_at(sums, &zero, x - 1, y - 1);
            set_sample(sums, x, y, 0, fmod(sum + 0x1p32, 0x1p32));
        }
    }
}

static void find_extreme(const struct value *input, double (*better)(double, double),
                         struct value *value, struct value *list, struct value *count)
{
    double best = NAN, found = 0;
    for (int y = (int)input->valid.start_y; y < (int)input->valid.end_y; y++)
        for (int x = (int)input->valid.start_x; x < (int)input->valid.end_x; x++)
            best = better(best, sample_at(input, x, y, 0));
    bool is_zero = best == 0 || (isnan(best) && input->format->sample_type != VX_TYPE_FLOAT32);
    value->number = is_zero ? 0 : best;
    if (list)
        list->count = 0;
    for (int y = (int)input->valid.start_y; y < (int)input->valid.end_y; y++) {
        for (int x = (int)input->valid.start_x; x < (int)input->valid.end_x; x++) {
            if (sample_at(input, x, y, 0) != best)
                continue;
            found++;
            if (list && list->count < list->capacity)
                ((vx_coordinates2d_t *)list->items)[list->count++] = (vx_coordinates2d_t){x, y};
        }
    }
    if (count)
        count->number = found;
}

/* A NaN loses to anything. fmin and fmax would not pass over a signalling one. */
static double lower(double best, double pixel)
{
    return isnan(best) || pixel < best ? pixel : best;
}

static double higher(double best, double pixel)
{
    return isnan(best) || pixel > best ? pixel : best;
}

static void min_max_loc(const struct call *call, run_f *)
{
    find_extreme(call->args[0], lower, argument(call, "min_value"), argument(call, "min_locations"),
                 argument(call, "min_count"));
    find_extreme(call->args[0], higher, argument(call, "max_value"),
                 argument(call, "max_locations"), argument(call, "max_count"));
}

static vx_status enter_mean_std_dev(vx_context owner, vx_graph to)
{
    vx_scalar mean = object_of("mean"), stddev = object_of("stddev");
    if (to)
        return entered(vxMeanStdDevNode(to, object_of("input"), mean, stddev));
    vx_float32 numbers[2];
    vx_status status =
        vxuMeanStdDev(owner, object_of("input"), &numbers[0], stddev ? &numbers[1] : nullptr);
    if (status == VX_SUCCESS)
        status = vxCopyScalar(mean, &numbers[0], VX_WRITE_ONLY, VX_MEMORY_TYPE_HOST);
    if (status == VX_SUCCESS && stddev)
        status = vxCopyScalar(stddev, &numbers[1], VX_WRITE_ONLY, VX_MEMORY_TYPE_HOST);
    return status;
}

ENTRY(enter_histogram, vxHistogramNode, vxuHistogram, object_of("input"), object_of("distribution"))
ENTRY(enter_equalize, vxEqualizeHistNode, vxuEqualizeHist, object_of("input"), object_of("output"))
ENTRY(enter_integral, vxIntegralImageNode, vxuIntegralImage, object_of("input"),
      object_of("output"))
ENTRY(enter_min_max_loc, vxMinMaxLocNode, vxuMinMaxLoc, object_of("input"), object_of("min_value"),
      object_of("max_value"), object_of("min_locations"), object_of("max_locations"),
      object_of("min_count"), object_of("max_count"))

const struct reference statistics_references[] = {
    {"equalize_histogram", .whole = equalize_histogram, .enter = enter_equalize},
    {"integral_image", .whole = integral_image, .enter = enter_integral},
    {"min_max_loc", .whole = min_max_loc, .enter = enter_min_max_loc},
    {"histogram", .whole = histogram, .enter = enter_histogram},
    {"mean_std_dev", mean_std_dev, .enter = enter_mean_std_dev},
    {},
};

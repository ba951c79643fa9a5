#include <math.h>
#include <stdlib.h>

#include "conformance/reference/regions.h"

static int canny_radius(const struct call *call)
{
    return (int)argument(call, "gradient_size")->number / 2 + 1;
}

struct gradients {
    struct value x, y;
    bool is_l2;
};

/* Distinct sums of squares below 2^36 have distinct roots as doubles. */
static double magnitude_at(const struct gradients *gradients, int x, int y)
{
    if (!holds_pixel(whole_region(&gradients->x), x, y))
        return 0;
    double gx = sample_at(&gradients->x, x, y, 0), gy = sample_at(&gradients->y, x, y, 0);
    return gradients->is_l2 ? sqrt(gx * gx + gy * gy) : fabs(gx) + fabs(gy);
}

static bool is_ridge(const struct gradients *gradients, int x, int y)
{
    static const int steps[][2] = {{1, 0}, {1, 1}, {0, 1}, {-1, 1}};
    double angle = atan2(sample_at(&gradients->y, x, y, 0), sample_at(&gradients->x, x, y, 0));
    const int *step = steps[(lround(angle / M_PI_4) + 4) % 4];
    double centre = magnitude_at(gradients, x, y);
    double after = magnitude_at(gradients, x + step[0], y + step[1]);
    return centre > magnitude_at(gradients, x - step[0], y - step[1]) &&
           (centre > after || (centre == after && (step[0] == 0 || step[1] == 0)));
}

static void canny(const struct call *call, run_f *run)
{
    struct value *input = call->args[0], *size = argument(call, "gradient_size");
    struct value *output = argument(call, "output"), *threshold = argument(call, "threshold");
    struct gradients gradients = {.is_l2 = argument(call, "norm")->number == VX_NORM_L2};
    gradients.x = new_image(size->number == 7 ? VX_DF_IMAGE_S32 : VX_DF_IMAGE_S16, input->width,
                            input->height);
    gradients.y = new_like(&gradients.x);
    run(&(struct call){find_op("sobel"), call->border, {input, &gradients.x, &gradients.y, size}});

    double when_true = output->format->format == VX_DF_IMAGE_U1 ? 1 : 255;
    struct value candidates = new_image(VX_DF_IMAGE_U8, input->width, input->height);
    for (int y = 0; y < input->height; y++) {
        for (int x = 0; x < input->width; x++) {
            *pixel_address(&candidates, x, y) = holds_pixel(output->valid, x, y) &&
                                                magnitude_at(&gradients, x, y) > threshold->lower &&
                                                is_ridge(&gradients, x, y);
        }
    }
    struct pixel *edge = allocate((size_t)input->width * input->height, sizeof(*edge));
    for (int y = 0; y < input->height; y++) {
        for (int x = 0; x < input->width; x++) {
            if (!*pixel_address(&candidates, x, y) ||
                magnitude_at(&gradients, x, y) <= threshold->upper)
                continue;
            for (size_t i = take_component(&candidates, x, y, true, edge); i-- > 0;)
                set_sample(output, edge[i].x, edge[i].y, 0, when_true);
        }
    }
    free(edge);
    free_value(&candidates);
    free_value(&gradients.x);
    free_value(&gradients.y);
}

/* The threshold may be for S16, and for another output. */
static bool shape_canny(const struct call *call, struct random *random)
{
    struct value *threshold = argument(call, "threshold");
    if (!one_in(random, 4))
        threshold->format = vxlFindFormat(VX_DF_IMAGE_S16);
    if (one_in(random, 4))
        threshold->output_format = one_in(random, 2) ? VX_DF_IMAGE_U1 : VX_DF_IMAGE_U8;
    return true;
}

/* Often a smooth picture, and thresholds that leave long weak edges in that or in noise. */
static void fill_canny(const struct call *call, struct random *random)
{
    struct value *threshold = argument(call, "threshold");
    bool is_smooth = one_in(random, 3);
    if (is_smooth)
        paint_scenery(call->args[0], random_bits(random), 0, 0);
    if (one_in(random, 4))
        return;
    double usual = (is_smooth ? 60 : 400) * pow(12, canny_radius(call) - 2);
    double most = type_max(threshold->format->sample_type);
    threshold->upper = floor(fmin(usual * uniform(random, 0.5, 2.5), most));
    threshold->lower = floor(threshold->upper * uniform(random, 0, 0.6));
}

static double canny_cost(const struct call *)
{
    return 100;
}

ENTRY(enter_canny, vxCannyEdgeDetectorNode, vxuCannyEdgeDetector, object_of("input"),
      object_of("threshold"), int_of("gradient_size"), int_of("norm"), object_of("output"))

const struct reference edge_references[] = {
    {"canny_edge_detector", .whole = canny, .enter = enter_canny, .radius = canny_radius,
     .cost = canny_cost, .shape = shape_canny, .fill = fill_canny},
    {},
};

/* Local binary patterns and template matching. */
#include <math.h>

#include "conformance/reference/reference.h"

static int lbp_radius(const struct call *call)
{
    return (int)argument(call, "size")->number / 2;
}

static struct allowed lbp(const struct call *call, struct place at)
{
    static const int across[] = {-1, 0, 1, 1, 1, 0, -1, -1}, down[] = {-1, -1, -1, 0, 1, 1, 1, 0};
    const struct value *input = first_image(call);
    double format = argument(call, "format")->number, ring[8], sum = 1;
    for (int i = 0; i < 8; i++) {
        int reach = format == VX_MLBP || i % 2 ? lbp_radius(call) : 1;
        ring[i] =
            bordered_at(input, &call->border, at.x + reach * across[i], at.y + reach * down[i]);
        sum += ring[i];
    }
    double least = format == VX_MLBP ? floor(sum / 8) + 1 : sample_at(input, at.x, at.y, 0);
    int code = 0, changes = 0;
    for (int i = 0; i < 8; i++) {
        code += (ring[i] >= least) << i;
        changes += (ring[i] >= least) != (ring[(i + 1) % 8] >= least);
    }
    return exactly(format == VX_ULBP && changes > 2 ? 9 : code);
}

static bool shape_lbp(const struct call *call, struct random *)
{
    if (argument(call, "format")->number == VX_MLBP)
        argument(call, "size")->number = 5;
    return true;
}

static struct allowed match_template(const struct call *call, struct place at)
{
    const struct value *pattern = argument(call, "template");
    vx_enum method = (vx_enum)argument(call, "method")->number;
    double sum = 0, pattern_energy = 0, window_energy = 0;
    for (int y = 0; y < pattern->height; y++) {
        for (int x = 0; x < pattern->width; x++) {
            double a = sample_at(pattern, x, y, 0),
                   b = sample_at(call->args[0], at.x + x, at.y + y, 0);
            if (method == VX_COMPARE_HAMMING)
                sum += (int)a ^ (int)b;
            else if (method == VX_COMPARE_CCORR || method == VX_COMPARE_CCORR_NORM)
                sum += a * b;
            else
                sum += method == VX_COMPARE_L1 ? fabs(a - b) : (a - b) * (a - b);
            pattern_energy += a * a;
            window_energy += b * b;
        }
    }
    if (method != VX_COMPARE_L2_NORM && method != VX_COMPARE_CCORR_NORM)
        return exactly(fmin(floor(sum / (pattern->width * pattern->height)), INT16_MAX));
    double ratio = sum == 0 ? 0 : sum / sqrt(pattern_energy * window_energy);
    return give_or_take(fmin(32768 * ratio, INT16_MAX), call->op->tolerance);
}

static bool shape_match(const struct call *call, struct random *random)
{
    const struct value *input = call->args[0];
    struct value *pattern = argument(call, "template"), *output = argument(call, "output");
    int most = one_in(random, 3) ? 40 : 9;
    pattern->width = (int)fmin(input->width, between(random, 1, one_in(random, 8) ? 200 : most));
    pattern->height = (int)fmin(input->height, between(random, 1, most));
    output->width = input->width - pattern->width + 1;
    output->height = input->height - pattern->height + 1;
    return true;
}

static double match_cost(const struct call *call)
{
    return argument(call, "template")->width * argument(call, "template")->height + 4;
}

static vx_rectangle_t match_region(const struct call *call, struct place)
{
    const struct value *pattern = argument(call, "template");
    vx_rectangle_t valid = call->args[0]->valid;
    valid.end_x = (vx_uint32)fmax(0, (int)valid.end_x - pattern->width + 1);
    valid.end_y = (vx_uint32)fmax(0, (int)valid.end_y - pattern->height + 1);
    return is_empty(valid) ? (vx_rectangle_t){} : valid;
}

ENTRY(enter_lbp, vxLBPNode, vxuLBP, object_of("input"), int_of("format"), (vx_int8)int_of("size"),
      object_of("output"))
ENTRY(enter_match_template, vxMatchTemplateNode, vxuMatchTemplate, object_of("input"),
      object_of("template"), int_of("method"), object_of("output"))

const struct reference texture_references[] = {
    {"lbp", lbp, .enter = enter_lbp, .radius = lbp_radius, .shape = shape_lbp},
    {"match_template", match_template, .enter = enter_match_template, .valid = match_region,
     .cost = match_cost, .shape = shape_match},
    {},
};

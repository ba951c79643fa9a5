#include "nodes/lines/hough.h"
#include "nodes/regions/bit_rows.h"
#include "nodes/regions/pixels.h"

enum {
    INPUT,
    PARAMS,
    LINES,
    NUM_LINES
};

enum {
    MAX_COUNTERS = 1 << 28
};

static const vxl_param_info_t param_table[] = {
    [INPUT] = {VXL_IMAGE_IN("input", "The edges: a pixel is a point if it is not 0.")},
    [PARAMS] = {VXL_PARAM(VX_INPUT, VX_TYPE_SCALAR, "params",
                          "rho, theta, threshold, line_length, line_gap, theta_max and theta_min."),
                .item_type = VX_TYPE_HOUGH_LINES_PARAMS, .shapes_plan = vx_true_e},
    [LINES] = {VXL_PARAM(VX_OUTPUT, VX_TYPE_ARRAY, "lines", "The segments, as they were found."),
               .item_type = VX_TYPE_LINE_2D},
    [NUM_LINES] = {VXL_FOUND_COUNT("num_lines")},
};

static const vxl_signature_t signatures[] = {{{U8}}, {{U1}}};

static vx_hough_lines_p_t settings_of(vx_node node)
{
    vx_hough_lines_p_t settings;
    memcpy(&settings, ((vx_scalar)node->params[PARAMS])->value, sizeof(settings));
    return settings;
}

/* Half a turn has every line. The slack keeps an angle that rounding puts just past theta_max. */
static double count_angles(const vx_hough_lines_p_t *settings)
{
    double in_half_turn = fmax(1, round(M_PI / settings->theta));
    double range = (double)settings->theta_max - settings->theta_min;
    if (settings->theta_min == 0 && range == 0)
        return in_half_turn;
    return fmin(in_half_turn, floor(range / settings->theta + 1e-3) + 1);
}

/* With room for the rounding of floats. */
static double count_distances(const vx_hough_lines_p_t *settings, double width, double height)
{
    return ceil(hypot(width, height) / settings->rho * (1 + 1e-6)) + 2;
}

static vx_status check(vx_node node)
{
    const vx_hough_lines_p_t given = settings_of(node);
    const double turn = (float)(2 * M_PI);
    const struct {
        const char *name;
        double value, min, max;
    } fields[] = {
        {"rho", given.rho, 1e-3F, 2.0 * VXL_MAX_DIMENSION},
        {"theta", given.theta, 1e-5F, turn},
        {"threshold", given.threshold, 1, INT32_MAX},
        {"line_length", given.line_length, 0, INT32_MAX},
        {"line_gap", given.line_gap, 0, INT32_MAX},
        {"theta_min", given.theta_min, -turn, turn},
        {"theta_max", given.theta_max, given.theta_min, turn},
    };
    for (size_t i = 0; i < VXL_COUNT(fields); i++)
        if (!(fields[i].value >= fields[i].min && fields[i].value <= fields[i].max))
            return vxl_refuse(node, PARAMS, VX_ERROR_INVALID_VALUE,
                              "expected a %s from %.7g to %.10g, given %.7g", fields[i].name,
                              fields[i].min, fields[i].max, fields[i].value);
    vx_image input = vxl_node_image(node, INPUT);
    double angles = count_angles(&given);
    double distances = count_distances(&given, input->width, input->height);
    if (angles * distances > MAX_COUNTERS)
        return vxl_refuse(node, PARAMS, VX_ERROR_INVALID_VALUE,
                          "expected a theta and rho that need at most %d counters, given %.0f "
                          "angles by %.0f distances",
                          MAX_COUNTERS, angles, distances);
    return vxl_check_pixel_count(node);
}

/* Returns the bytes of scratch space. The stage's arguments hold the settings that were checked. */
static size_t lay_out(const struct vxl_stage *stage, struct vxl_hough *hough)
{
    memcpy(&hough->params, stage->args, sizeof(hough->params));
    hough->angles = (size_t)count_angles(&hough->params);
    hough->distances = (size_t)count_distances(&hough->params, stage->width, stage->height);
    hough->counter_bytes = hough->params.threshold <= UINT8_MAX ? 1 : sizeof(int32_t);
    hough->counters = 4 * vxl_round_up(hough->angles, ANGLE_PADDING) * sizeof(float);
    hough->bits =
        hough->counters + vxl_round_up(hough->angles * hough->distances * hough->counter_bytes, 64);
    hough->points = hough->bits + 2 * row_words(stage->width) * stage->height * sizeof(uint64_t);
    return hough->points + vxl_pixel_count(stage->width, stage->height) * sizeof(uint32_t);
}

static size_t scratch_size(const struct vxl_step *step)
{
    struct vxl_hough hough;
    return lay_out(step->stages, &hough);
}

static void run(const struct vxl_step *step)
{
    static vxl_hough_f *const find_lines[] = VXL_WIDE_BY_ISA(find_lines);
    struct vxl_hough hough;
    lay_out(step->stages, &hough);
    find_lines[step->isa](step, &hough);
}

static void expand(struct vxl_plan *plan, vx_node node)
{
    static const struct vxl_algorithm transform = {scratch_size, run, .serial = true};
    struct vxl_stage stage = {
        .access = VXL_ACCESS_WHOLE,
        .in = {node->params[INPUT]},
        .out = {node->params[LINES], node->params[NUM_LINES]},
        .algorithm = &transform,
    };
    const vx_hough_lines_p_t settings = settings_of(node);
    memcpy(stage.args, &settings, sizeof(settings));
    vxl_add_stage(plan, node, &stage);
}

const struct vxl_op vxl_hough_lines_p_op = {
    .info.name = "hough_lines_p",
    .info.kernel_name = "org.khronos.openvx.hough_lines_p",
    .info.kernel = VX_KERNEL_HOUGH_LINES_P,
    .info.summary = "Finds line segments by the progressive probabilistic Hough transform.",
    .info.details =
        "The points in the valid region are shuffled, in the same way on every run. Each in turn "
        "votes for the lines x cos θ + y sin θ = r through it, with r rounded to a multiple of "
        "`rho`, and θ in steps of `theta` radians from `theta_min` to `theta_max`, over at most "
        "half a turn; if both are 0, over all of that. When a line has `threshold` votes, the "
        "segment from that point runs both ways along it, across gaps of up to `line_gap` pixels. "
        "Its points are removed, with their votes. It is listed if it spans at least 2 pixels, and "
        "at least `line_length`, in x or in y. A segment starts at its left end, or else its top. "
        "There are at most 2²⁸ pairs of θ and r, and the image has fewer than 2³¹ pixels. Each "
        "step depends on the last, so this node runs on one thread of the host on every target.",
    .info.access = VXL_ACCESS_WHOLE,
    VXL_TABLES(param_table, signatures),
    .check = check,
    .capacity = vxl_half_pixel_count, /* each line takes two points */
    .expand = expand,
};

#define ARGUMENTS                                                                                  \
    VXL_ARGUMENTS(VXL_OBJECT(input), VXL_STRUCT(params), VXL_OBJECT(lines), VXL_OBJECT(num_lines))

vx_node VX_API_CALL vxHoughLinesPNode(vx_graph graph, vx_image input,
                                      const vx_hough_lines_p_t *params, vx_array lines,
                                      vx_scalar num_lines)
{
    return vxl_make_node(graph, &vxl_hough_lines_p_op, ARGUMENTS);
}

vx_status VX_API_CALL vxuHoughLinesP(vx_context context, vx_image input,
                                     const vx_hough_lines_p_t *params, vx_array lines,
                                     vx_scalar num_lines)
{
    return vxl_run_now(context, &vxl_hough_lines_p_op, ARGUMENTS);
}

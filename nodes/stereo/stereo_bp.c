#include "nodes/node.h"
#include "nodes/stereo/refine.h"
#include "nodes/stereo/stereo.h"
#include "targets/lanes_scalar.h"

#include "nodes/stereo/census.shared.h"

enum {
    LEFT,
    RIGHT,
    DISPARITIES,
    ITERATIONS,
    LEVELS,
    MAX_DATA,
    DATA_WEIGHT,
    MAX_DISCONTINUITY,
    JUMP,
    MESSAGES,
    COST,
    LEFT_RIGHT_CHECK,
    DISPARITY,
    SUBPIXEL
};
enum {
    SMALLEST_LEVEL = 3, /* a frame around one pixel */
    S16_SCALE = 10,
};

static const vxl_choice_t message_types[] = {
    {"s16", VXL_MESSAGES_S16}, {"f32", VXL_MESSAGES_F32}, {}};

static const vxl_choice_t costs[] = {
    {"difference", VXL_COST_DIFFERENCE}, {"census", VXL_COST_CENSUS}, {}};

#define COUNT(key, text, initial, largest)                                                         \
    VXL_SCALAR_IN(VX_TYPE_INT32, key, text, initial), .min = 1, .max = (largest),                  \
        .shapes_plan = vx_true_e
/* The range keeps every sum of f32 costs finite. */
#define AMOUNT(key, text, initial)                                                                 \
    VXL_SCALAR_IN(VX_TYPE_FLOAT32, key, text, initial), .max = 1e6, .shapes_plan = vx_true_e

static const vxl_param_info_t param_table[] = {
    [LEFT] = {VXL_IMAGE_IN("left", "The left image of a rectified pair.")},
    [RIGHT] = {VXL_IMAGE_IN("right", "The right image.")},
    [DISPARITIES] = {COUNT("disparities", "How many disparities to try, from 0 up.", 64,
                           VXL_STEREO_MAX_DISPARITIES)},
    [ITERATIONS] = {COUNT("iterations", "Iterations on each level.", 5, VXL_STEREO_MAX_ITERATIONS)},
    [LEVELS] = {COUNT("levels", "Levels of the pyramid, the full-size one included.", 5,
                      VXL_STEREO_MAX_LEVELS)},
    [MAX_DATA] = {AMOUNT("max_data", "The largest pixel difference that counts.", 10)},
    [DATA_WEIGHT] = {AMOUNT("data_weight", "The cost of a pixel difference of 1.", 0.07)},
    [MAX_DISCONTINUITY] = {AMOUNT("max_discontinuity",
                                  "The largest penalty for neighbours that disagree.", 1.7)},
    [JUMP] = {AMOUNT("jump", "The penalty for each step of disparity between neighbours.", 1)},
    [MESSAGES] = {VXL_SCALAR_IN(VX_TYPE_ENUM, "messages", "The type of costs and messages.",
                                VXL_MESSAGES_S16),
                  .choices = message_types, .shapes_plan = vx_true_e},
    [COST] = {VXL_SCALAR_IN(VX_TYPE_ENUM, "cost",
                            "What is compared. A census tolerates different exposures.",
                            VXL_COST_DIFFERENCE),
              .choices = costs, .shapes_plan = vx_true_e},
    [LEFT_RIGHT_CHECK] = {VXL_SCALAR_IN(VX_TYPE_BOOL, "left_right_check",
                                        "Whether occluded pixels and the frame get -1.",
                                        vx_false_e),
                          .max = vx_true_e, .shapes_plan = vx_true_e},
    [DISPARITY] = {VXL_IMAGE_OUT("disparity",
                                 "Whole disparities, with a one-pixel frame of 0 or -1.")},
    [SUBPIXEL] = {VXL_IMAGE_OUT("subpixel", "The same with fractions."), .optional = vx_true_e},
};

static const vxl_signature_t signatures[] = {
    {{U8, U8, S16, F32}}, {{RGB, RGB, S16, F32}}, {{RGBX, RGBX, S16, F32}}};

static bool uses_census(vx_node node)
{
    return vxl_node_number(node, COST) == VXL_COST_CENSUS;
}

static struct vxl_stereo settings_of(vx_node node)
{
    vx_image left = vxl_node_image(node, LEFT);
    struct vxl_stereo stereo = {
        .width = (int)left->width,
        .height = (int)left->height,
        .disparities = (int)vxl_node_number(node, DISPARITIES),
        .iterations = (int)vxl_node_number(node, ITERATIONS),
        .levels = (int)vxl_node_number(node, LEVELS),
        .pixel_type = uses_census(node)     ? PIXEL_CENSUS
                      : left->format == U8  ? PIXEL_U8
                      : left->format == RGB ? PIXEL_RGB
                                            : PIXEL_RGBX,
        .message_type = vxl_node_number(node, MESSAGES) == VXL_MESSAGES_S16 ? PIXEL_S16 : PIXEL_F32,
        .weight = (float)vxl_node_number(node, DATA_WEIGHT),
        .limit = (float)vxl_node_number(node, MAX_DISCONTINUITY),
        .jump = (float)vxl_node_number(node, JUMP),
    };
    if (stereo.message_type == PIXEL_S16) {
        stereo.weight *= S16_SCALE;
        stereo.limit = roundf(S16_SCALE * stereo.limit);
        stereo.jump = roundf(S16_SCALE * stereo.jump);
    }
    stereo.cost_cap = stereo.weight * (float)vxl_node_number(node, MAX_DATA);
    stereo.jump = fminf(stereo.jump, stereo.limit);
    return stereo;
}

struct vxl_stereo vxl_stereo_settings(const struct vxl_stage *stage)
{
    return settings_of(stage->node);
}

static vx_status check_levels(vx_node node, const struct vxl_stereo *stereo)
{
    int side = stereo->width < stereo->height ? stereo->width : stereo->height, most = 0;
    while (vxl_stereo_extent(side, most) >= SMALLEST_LEVEL)
        most++;
    if (most == 0)
        return vxl_refuse(node, LEFT, VX_ERROR_INVALID_DIMENSION,
                          "expected an image of at least 3x3, given %dx%d", stereo->width,
                          stereo->height);
    if (stereo->levels <= most)
        return VX_SUCCESS;
    return vxl_refuse(node, LEVELS, VX_ERROR_INVALID_VALUE,
                      "expected a top level of at least 3x3, given %d levels, which take %dx%d "
                      "down to %dx%d: set levels to %d or less",
                      stereo->levels, stereo->width, stereo->height,
                      vxl_stereo_extent(stereo->width, stereo->levels - 1),
                      vxl_stereo_extent(stereo->height, stereo->levels - 1), most);
}

static double largest_sum(const struct vxl_stereo *stereo, int levels)
{
    return ldexp(ceilf(stereo->cost_cap), 2 * (levels - 1)) + 5.0 * stereo->limit;
}

static vx_status check_range(vx_node node, const struct vxl_stereo *stereo)
{
    int most = stereo->levels;
    while (most > 0 && largest_sum(stereo, most) > INT16_MAX)
        most--;
    if (stereo->message_type == PIXEL_F32 || most == stereo->levels)
        return VX_SUCCESS;
    char fewer[40] = "";
    if (most > 0)
        snprintf(fewer, sizeof(fewer), "set levels to %d or less, ", most);
    return vxl_refuse(node, MESSAGES, VX_ERROR_INVALID_VALUE,
                      "expected sums of at most 32767 for s16, given settings that reach %.0f: "
                      "set messages to f32, %sor lower data_weight, max_data or max_discontinuity",
                      largest_sum(stereo, stereo->levels), fewer);
}

static vx_status check(vx_node node)
{
    const struct vxl_stereo stereo = settings_of(node);
    vx_status status = check_levels(node, &stereo);
    return status == VX_SUCCESS ? check_range(node, &stereo) : status;
}

static const struct vxl_algorithm belief_propagation = {
    .cpu_scratch = vxl_stereo_cpu_scratch,
    .cpu_run = vxl_stereo_cpu_run,
    .gpu_file = "nodes/stereo/stereo.gpu.h",
    .gpu_kernels = {[VXL_STEREO_MATCH] = "match",
                    [VXL_STEREO_COARSEN] = "coarsen",
                    [VXL_STEREO_INHERIT] = "inherit",
                    [VXL_STEREO_ITERATE] = "iterate",
                    [VXL_STEREO_DECIDE] = "decide"},
    .gpu_prepare = vxl_stereo_gpu_prepare,
    .gpu_run = vxl_stereo_gpu_run,
};

static void expand(struct vxl_plan *plan, vx_node node)
{
    bool checks = vxl_node_number(node, LEFT_RIGHT_CHECK) != vx_false_e;
    bool refines = checks || node->params[SUBPIXEL];
    struct vxl_refinement images = {
        .chosen =
            checks ? vxl_add_image(plan, vxl_node_image(node, LEFT), S16) : node->params[DISPARITY],
        .whole = node->params[DISPARITY],
        .subpixel = node->params[SUBPIXEL],
        .count_param = DISPARITIES,
    };
    for (int side = LEFT; side <= RIGHT && (refines || uses_census(node)); side++)
        images.features[side] = vxl_add_census(plan, node, vxl_node_image(node, side));
    const vx_reference *pair = uses_census(node) ? images.features : node->params;
    const struct vxl_stage stage = {
        .name = refines || uses_census(node) ? "beliefs" : nullptr,
        .access = VXL_ACCESS_WHOLE,
        .in = {pair[LEFT], pair[RIGHT]},
        .out = {images.chosen},
        .algorithm = &belief_propagation,
    };
    vxl_add_stage(plan, node, &stage);
    if (refines)
        vxl_add_refinement(plan, node, &images);
}

const struct vxl_op vxl_stereo_bp_op = {
    .info.name = "stereo_bp",
    .info.kernel_name = "org.vxlite.stereo_bp",
    .info.kernel = VXL_KERNEL_STEREO_BP,
    .info.summary = "Finds the disparities of a rectified pair by belief propagation.",
    .info.details =
        "Hierarchical min-sum belief propagation (Felzenszwalb and Huttenlocher). Matching "
        "left(x, y) with right(x - d, y) costs `data_weight` * min(difference, `max_data`), and "
        "neighbours whose disparities differ by n pay min(`jump` * n, `max_discontinuity`). `s16` "
        "messages count these in whole tenths. The difference is of the two pixels, or with "
        "`census` of their neighbourhoods. The top level must be at least 3x3. "
        "[Stereo](stereo.md) has the full definition and the limits.",
    .info.access = VXL_ACCESS_WHOLE,
    VXL_TABLES(param_table, signatures),
    .check = check,
    .expand = expand,
};

vxl_stereo_params_t VX_API_CALL vxlStereoDefaults(void)
{
    return (vxl_stereo_params_t){
        .disparities = (vx_int32)param_table[DISPARITIES].default_value,
        .iterations = (vx_int32)param_table[ITERATIONS].default_value,
        .levels = (vx_int32)param_table[LEVELS].default_value,
        .max_data = (vx_float32)param_table[MAX_DATA].default_value,
        .data_weight = (vx_float32)param_table[DATA_WEIGHT].default_value,
        .max_discontinuity = (vx_float32)param_table[MAX_DISCONTINUITY].default_value,
        .jump = (vx_float32)param_table[JUMP].default_value,
        .messages = (vx_enum)param_table[MESSAGES].default_value,
        .cost = (vx_enum)param_table[COST].default_value,
        .left_right_check = (vx_bool)param_table[LEFT_RIGHT_CHECK].default_value,
    };
}

vx_node VX_API_CALL vxlStereoBPSubpixelNode(vx_graph graph, vx_image left, vx_image right,
                                            const vxl_stereo_params_t *params, vx_image disparity,
                                            vx_image subpixel)
{
    const vxl_stereo_params_t given = params ? *params : vxlStereoDefaults();
    return vxl_make_node(
        graph, &vxl_stereo_bp_op,
        VXL_ARGUMENTS(
            VXL_OBJECT(left), VXL_OBJECT(right), VXL_NUMBER(given.disparities),
            VXL_NUMBER(given.iterations), VXL_NUMBER(given.levels), VXL_NUMBER(given.max_data),
            VXL_NUMBER(given.data_weight), VXL_NUMBER(given.max_discontinuity),
            VXL_NUMBER(given.jump), VXL_NUMBER(given.messages), VXL_NUMBER(given.cost),
            VXL_NUMBER(given.left_right_check), VXL_OBJECT(disparity), VXL_OBJECT(subpixel)));
}

vx_node VX_API_CALL vxlStereoBPNode(vx_graph graph, vx_image left, vx_image right,
                                    const vxl_stereo_params_t *params, vx_image disparity)
{
    return vxlStereoBPSubpixelNode(graph, left, right, params, disparity, nullptr);
}

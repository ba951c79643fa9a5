#include "nodes/edges/canny.h"

#include "nodes/filter/sobel.h"
#include "nodes/regions/pixels.h"

#define BODIES "nodes/edges/canny.body.c"
VXL_BODY(canny_l1_s16, BODIES);
VXL_BODY(canny_l2_s16, BODIES);
VXL_BODY(canny_l1_s32, BODIES);
VXL_BODY(canny_l2_s32, BODIES);
VXL_BODY(canny_grade_s16, BODIES);
VXL_BODY(canny_grade_s32, BODIES);
VXL_BODY(canny_grade_fine, BODIES);

enum {
    INPUT,
    THRESHOLD,
    GRADIENT_SIZE,
    NORM,
    OUTPUT
};

static const vxl_choice_t norms[] = {{"l1", VX_NORM_L1}, {"l2", VX_NORM_L2}, {}};

static const vxl_param_info_t params[] = {
    [INPUT] = {VXL_IMAGE_IN("input", "The image.")},
    [THRESHOLD] = {VXL_PARAM(VX_INPUT, VX_TYPE_THRESHOLD, "threshold",
                             "The lower and upper magnitudes, as u8 or s16."),
                   .item_type = VX_THRESHOLD_TYPE_RANGE, .max = INT16_MAX},
    [GRADIENT_SIZE] = {VXL_WINDOW_SIZE("gradient_size", "The size of the Sobel filter.", 3, 7)},
    [NORM] = {VXL_SCALAR_IN(VX_TYPE_ENUM, "norm", "How a gradient's magnitude is measured.",
                            VX_NORM_L1),
              .choices = norms, .shapes_plan = vx_true_e},
    [OUTPUT] = {VXL_IMAGE_OUT("output", "The edges.")},
};

static const vxl_signature_t signatures[] = {{{U8, U8}}, {{U8, U1}}};

static vx_status check(vx_node node)
{
    vx_df_image format = ((vx_threshold)node->params[THRESHOLD])->input_format;
    if (format == U8 || format == S16)
        return vxl_check_pixel_count(node);
    return vxl_refuse(node, THRESHOLD, VX_ERROR_INVALID_FORMAT,
                      "expected a threshold from u8 or s16, given one from %s",
                      vxl_format_name(format));
}

static void load_thresholds(struct vxl_stage *stage)
{
    vx_threshold threshold = (vx_threshold)stage->node->params[THRESHOLD];
    const vx_pixel_value_t *bounds[] = {&threshold->lower, &threshold->upper};
    int shift = stage->body == &canny_grade_fine ? FINE_BITS : 0;
    for (int i = 0; i < 2; i++) {
        int32_t bound = threshold->input_format == U8 ? bounds[i]->U8 : bounds[i]->S16;
        /* A magnitude of 0 is suppressed anyway. */
        bound = VXL_MAX(bound, 0);
        if (vxl_node_number(stage->node, NORM) == VX_NORM_L2)
            bound *= bound;
        stage->args[i].i = bound >> shift;
        stage->args[2 + i].i = bound & ((1 << shift) - 1);
    }
}

static void load_tracing(struct vxl_stage *stage)
{
    vxl_load_region(stage, vxl_input(stage, 0));
}

/* The stages up to the grades, all of which fuse. */
static vx_reference add_grading(struct vxl_plan *plan, vx_node node)
{
    static const struct variant {
        const struct vxl_body *measure, *grade;
        vx_df_image format;
    } variants[2][2] = {
        {{&canny_l1_s16, &canny_grade_s16, S16}, {&canny_l2_s16, &canny_grade_s32, S32}},
        {{&canny_l1_s32, &canny_grade_s32, S32}, {&canny_l2_s32, &canny_grade_fine, S32}},
    };
    vx_image input = vxl_node_image(node, INPUT);
    int size = (int)vxl_node_number(node, GRADIENT_SIZE);
    const struct variant *variant = &variants[size == 7][vxl_node_number(node, NORM) == VX_NORM_L2];

    vx_reference grad_x = vxl_add_image(plan, input, vxl_sobel_format(size));
    vx_reference grad_y = vxl_add_image(plan, input, vxl_sobel_format(size));
    struct vxl_stage sobel = vxl_sobel_stage(&input->base, size, grad_x, grad_y);
    sobel.name = "gradients";
    struct vxl_stage measure = {
        .name = "magnitude", .in = {grad_x, grad_y}, .body = variant->measure};
    struct vxl_stage grade = {
        .name = "suppression",
        .access = VXL_ACCESS_WINDOW,
        .out = {vxl_add_image(plan, input, U8)},
        .radius_x = 1,
        .radius_y = 1,
        .body = variant->grade,
        .load = load_thresholds,
        .arg_count = 4,
    };
    int ports = variant->grade == &canny_grade_fine ? 3 : 2;
    for (int port = 0; port < ports; port++)
        measure.out[port] = grade.in[port] =
            vxl_add_image(plan, input, port == DIRECTION ? S16 : variant->format);

    vxl_add_stage(plan, node, &sobel);
    vxl_add_stage(plan, node, &measure);
    struct vxl_stage *added = vxl_add_stage(plan, node, &grade);
    for (int port = 0; port < ports; port++)
        added->borders[port] = (vx_border_t){VX_BORDER_CONSTANT, {}};
    return grade.out[0];
}

static void expand(struct vxl_plan *plan, vx_node node)
{
    vx_image output = vxl_node_image(node, OUTPUT);
    vx_reference grades = add_grading(plan, node);
    const struct vxl_stage tracing = {
        .name = "hysteresis",
        .access = VXL_ACCESS_WHOLE,
        .in = {grades},
        .out = {output->format == U1 ? vxl_add_image(plan, output, U8) : &output->base},
        .algorithm = &vxl_hysteresis,
        .load = load_tracing,
    };
    vxl_add_stage(plan, node, &tracing);
    if (output->format == U1)
        vxl_add_copy(plan, node, tracing.out[0], &output->base);
}

const struct vxl_op vxl_canny_edge_detector_op = {
    .info.name = "canny_edge_detector",
    .info.kernel_name = "org.khronos.openvx.canny_edge_detector",
    .info.kernel = VX_KERNEL_CANNY_EDGE_DETECTOR,
    .info.summary = "Finds thin, connected edges by Canny's method.",
    .info.details =
        "The gradients are those of `sobel`, with this node's border. Their magnitude is "
        "|x| + |y| or √(x² + y²), compared exactly, and 0 beyond the image. A candidate is a pixel "
        "in the valid region whose magnitude is above the lower threshold, and above those of its "
        "two neighbours along the gradient, to the nearest 45°; it may equal the one on its right "
        "or the one straight below. An edge is a candidate above the upper threshold, or one that "
        "touches an edge, corners included. Edges are 255, or 1 in u1, and other pixels are 0, "
        "whatever the threshold's true and false values. The image "
        "has fewer than 2³¹ pixels.",
    .info.access = VXL_ACCESS_WHOLE,
    .info.uses_border = vx_true_e,
    VXL_TABLES(params, signatures),
    .check = check,
    .expand = expand,
};

#define ARGUMENTS                                                                                  \
    VXL_ARGUMENTS(VXL_OBJECT(input), VXL_OBJECT(hysteresis), VXL_NUMBER(gradient_size),            \
                  VXL_NUMBER(norm_type), VXL_OBJECT(output))

vx_node VX_API_CALL vxCannyEdgeDetectorNode(vx_graph graph, vx_image input, vx_threshold hysteresis,
                                            vx_int32 gradient_size, vx_enum norm_type,
                                            vx_image output)
{
    return vxl_make_node(graph, &vxl_canny_edge_detector_op, ARGUMENTS);
}

vx_status VX_API_CALL vxuCannyEdgeDetector(vx_context context, vx_image input,
                                           vx_threshold hysteresis, vx_int32 gradient_size,
                                           vx_enum norm_type, vx_image output)
{
    return vxl_run_now(context, &vxl_canny_edge_detector_op, ARGUMENTS);
}

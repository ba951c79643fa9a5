#include <math.h>

#include "nodes/node.h"

#define PASSES(name)                                                                               \
    VXL_SAMPLE_BODY(name##_columns, "nodes/filter/gaussian.body.c");                               \
    VXL_SAMPLE_BODY(name##_rows, "nodes/filter/gaussian.body.c");                                  \
    static const struct passes name = {&name##_columns, &name##_rows}
#define DEPTH_PASSES(name)                                                                         \
    PASSES(name##_u8);                                                                             \
    PASSES(name##_u16);                                                                            \
    PASSES(name##_f32);                                                                            \
    static const struct passes *const name[] = {&name##_u8, &name##_u16, &name##_f32}

struct passes {
    const struct vxl_body *columns, *rows;
};

DEPTH_PASSES(gaussian_3);
DEPTH_PASSES(gaussian_5);
DEPTH_PASSES(gaussian_7);
DEPTH_PASSES(gaussian_any);
PASSES(gaussian_wide_u8);

enum {
    MAX_SIZE = 1023,
    MAX_UNROLLED_RADIUS = 3,
    /* In each fixed-point pass, each product and each weight but the centre's may be off by 1/128
     * of a level. Up to this radius, all that stays below a half. */
    MAX_FIXED_RADIUS = 15,
};

enum {
    INPUT,
    SIZE,
    SIGMA,
    OUTPUT
};

static const vxl_param_info_t params[] = {
    [INPUT] = {VXL_IMAGE_IN("input", "The image to smooth.")},
    [SIZE] = {VXL_PARAM(VX_INPUT, VX_TYPE_SCALAR, "size",
                        "The side of the window. Without it, 2·⌈3·sigma⌉ + 1, and at least 3."),
              .item_type = VX_TYPE_INT32, .optional = vx_true_e, .min = 1, .max = MAX_SIZE,
              .odd = vx_true_e, .shapes_plan = vx_true_e},
    [SIGMA] = {VXL_SCALAR_IN(VX_TYPE_FLOAT32, "sigma", "In pixels. 0 stands for 0.15·size + 0.35.",
                             0),
               .max = FLT_MAX, .shapes_plan = vx_true_e},
    [OUTPUT] = {VXL_IMAGE_OUT("output", "The smoothed image.")},
};

static const vxl_signature_t signatures[] = {VXL_PHOTO_SIGNATURES};

static double size_of(vx_node node)
{
    if (node->params[SIZE])
        return vxl_node_number(node, SIZE);
    return fmax(2 * ceil(3 * vxl_node_number(node, SIGMA)) + 1, 3);
}

static vx_status check(vx_node node)
{
    if (size_of(node) <= MAX_SIZE)
        return VX_SUCCESS;
    return vxl_refuse(node, SIGMA, VX_ERROR_INVALID_VALUE,
                      "expected at most %d, or a size to go with it, given %g", MAX_SIZE / 6,
                      vxl_node_number(node, SIGMA));
}

/* The centre's is halved. */
static double bell(int i, double sigma)
{
    return i ? exp(-0.5 * i * i / (sigma * sigma)) : 0.5;
}

/* Fixed-point weights are differences of rounded sums, so that they add up to exactly 1. */
static void make_weights(union vxl_word *weights, int radius, double sigma, bool is_fixed)
{
    double total = 0, tail = 0;
    for (int i = radius; i >= 0; i--)
        total += 2 * bell(i, sigma);
    for (int i = radius, taken = 0; i >= 0; i--) {
        double weight = bell(i, sigma) / total;
        tail += weight;
        int whole = (int)lrint(tail * 0x1p15) - taken;
        taken += whole;
        /* Denormal operands are slow on many processors. */
        weights[i] = is_fixed ? (union vxl_word){.i = whole}
                              : (union vxl_word){.f = weight < FLT_MIN ? 0 : (float)weight};
    }
}

static void expand(struct vxl_plan *plan, vx_node node)
{
    static const struct passes *const *const by_radius[] = {gaussian_any, gaussian_3, gaussian_5,
                                                            gaussian_7};
    const vxl_format_info_t *format = vxlFindFormat(vxl_node_image(node, INPUT)->format);
    int radius = (int)size_of(node) / 2, depth = (int)(format->pixel_bytes / format->channels / 2);
    if (!radius) {
        vxl_add_copy(plan, node, node->params[INPUT], node->params[OUTPUT]);
        return;
    }
    bool is_unrolled = radius <= MAX_UNROLLED_RADIUS;
    bool is_fixed = depth == 0 && radius <= MAX_FIXED_RADIUS;
    const struct passes *passes =
        depth == 0 && !is_fixed ? &gaussian_wide_u8 : by_radius[is_unrolled ? radius : 0][depth];
    struct vxl_stage stage = {
        .access = VXL_ACCESS_WINDOW,
        .in = {node->params[INPUT],
               is_unrolled ? nullptr : vxl_add_table(plan, sizeof(union vxl_word) * (radius + 1))},
        .out = {node->params[OUTPUT]},
        .radius_x = radius,
        .radius_y = radius,
        .columns = passes->columns,
        .column_formats = {is_fixed ? S16 : F32},
        .body = passes->rows,
        .arg_count = is_unrolled ? radius + 1 : 0,
    };
    union vxl_word *weights = is_unrolled ? stage.args : vxl_edit_table(stage.in[1]);
    if (!weights)
        return;
    double sigma = vxl_node_number(node, SIGMA);
    make_weights(weights, radius, sigma > 0 ? sigma : 0.15 * size_of(node) + 0.35, is_fixed);
    vxl_add_stage(plan, node, &stage);
}

const struct vxl_op vxl_gaussian_op = {
    .info.name = "gaussian",
    .info.kernel_name = "org.vxlite.gaussian",
    .info.kernel = VXL_KERNEL_GAUSSIAN,
    .info.summary = "Smooths each channel with a Gaussian of any size and sigma.",
    .info.details =
        "The weights along each axis are exp(−i²/2σ²), divided by their sum. An integer output is "
        "within 1 of the exact result, and a flat area keeps its value. Float images are summed in "
        "32-bit floats, two samples at a time, so those beyond ±10³⁸ may overflow.",
    .info.access = VXL_ACCESS_WINDOW,
    .info.uses_border = vx_true_e,
    .info.tolerance = 1,
    VXL_TABLES(params, signatures),
    .check = check,
    .expand = expand,
};

vx_node VX_API_CALL vxlGaussianNode(vx_graph graph, vx_image input, vx_int32 size, vx_float32 sigma,
                                    vx_image output)
{
    return vxl_make_node(graph, &vxl_gaussian_op,
                         VXL_ARGUMENTS(VXL_OBJECT(input),
                                       size ? VXL_NUMBER(size) : VXL_OBJECT(nullptr),
                                       VXL_NUMBER(sigma), VXL_OBJECT(output)));
}

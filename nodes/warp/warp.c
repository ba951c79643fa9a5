#include "nodes/node.h"
#include "nodes/warp/transform.shared.h"

VXL_SPLIT_BODY(warp, "nodes/warp/warp.gpu.h");

enum {
    INPUT,
    MATRIX,
    INTERPOLATION,
    OUTPUT
};

static const vxl_choice_t interpolations[] = {
    {"nearest", VX_INTERPOLATION_NEAREST_NEIGHBOR},
    {"bilinear", VX_INTERPOLATION_BILINEAR},
    {NULL},
};

#define WARP_PARAMS(matrix_rows)                                                                   \
    {                                                                                              \
        [INPUT] = {VXL_IMAGE_IN("input", "The image.")},                                           \
        [MATRIX] = {VXL_PARAM(VX_INPUT, VX_TYPE_MATRIX, "matrix",                                  \
                              "Maps a position in the output to one in the input."),               \
                    .item_type = VX_TYPE_FLOAT32, .rows = (matrix_rows), .columns = 3,             \
                    .transposed = vx_true_e},                                                      \
        [INTERPOLATION] = {VXL_SCALAR_IN(VX_TYPE_ENUM, "interpolation",                            \
                                         "How the input is read between its pixels.",              \
                                         VX_INTERPOLATION_BILINEAR),                               \
                           .choices = interpolations, .shapes_plan = vx_true_e},                   \
        [OUTPUT] = {VXL_IMAGE_OUT("output", "The warped image, of any size.")},                    \
    }

static const vxl_param_info_t affine_params[] = WARP_PARAMS(2);
static const vxl_param_info_t perspective_params[] = WARP_PARAMS(3);

static const vxl_signature_t signatures[] = {{{U8, U8}}};

static void load(struct vxl_stage *stage)
{
    vx_rectangle_t valid = vxl_input(stage, 0)->valid;
    if (valid.start_x >= valid.end_x || valid.start_y >= valid.end_y)
        valid = (vx_rectangle_t){0};
    stage->args[WARP_LEFT].i = (int32_t)valid.start_x;
    stage->args[WARP_TOP].i = (int32_t)valid.start_y;
    stage->args[WARP_WIDTH].i = (int32_t)(valid.end_x - valid.start_x);
    stage->args[WARP_HEIGHT].i = (int32_t)(valid.end_y - valid.start_y);

    vx_matrix matrix = (vx_matrix)stage->node->params[MATRIX];
    const float *transposed = matrix->data;
    for (size_t i = 0; i < 3 * matrix->columns; i++)
        stage->args[WARP_MATRIX + i].f = transposed[i % 3 * matrix->columns + i / 3];
}

static void expand(struct vxl_plan *plan, vx_node node)
{
    unsigned rows = node->op->params[MATRIX].rows;
    const struct vxl_stage stage = {
        .access = VXL_ACCESS_RESAMPLE,
        .in = {node->params[INPUT]},
        .out = {node->params[OUTPUT]},
        .body = &warp,
        .constants = {[WARP_PERSPECTIVE] = rows == 3,
                      [WARP_BILINEAR] =
                          vxl_node_number(node, INTERPOLATION) == VX_INTERPOLATION_BILINEAR},
        .memo_bytes = WARP_MEMO_BYTES,
        .load = load,
        .arg_count = WARP_MATRIX + 3 * rows,
    };
    vxl_add_stage(plan, node, &stage);
}

#define ROWS                                                                                       \
    "Row i of the matrix gives `t[i] = fma(m[i][0], x, fma(m[i][1], y, m[i][2]))` in 32-bit "      \
    "floats. "
#define SAMPLING                                                                                      \
    "Pixel centres are at whole coordinates. A coordinate is clamped to ±2³⁰, and NaN counts as " \
    "−2³⁰.\n\n"                                                                                  \
    "Nearest takes the pixel whose centre is closest, and ties go up. Bilinear rounds each "          \
    "coordinate to a multiple of 1/2048 (ties to even), blends the four pixels around it "            \
    "exactly, "                                                                                       \
    "and rounds halves up.\n\n"                                                                       \
    "The border begins at the edge of the input's valid region, and bilinear blends it in. An "       \
    "undefined border is 0, and so is a replicate or mirror border around an empty region. The "      \
    "whole output is valid."

const struct vxl_op vxl_warp_affine_op = {
    .info.name = "warp_affine",
    .info.kernel_name = "org.khronos.openvx.warp_affine",
    .info.kernel = VX_KERNEL_WARP_AFFINE,
    .info.summary = "Rotates, scales, shears and shifts an image.",
    .info.details = ROWS "The output at (x, y) is the input at `(t[0], t[1])`. " SAMPLING,
    .info.access = VXL_ACCESS_RESAMPLE,
    .info.uses_border = vx_true_e,
    .info.tolerance = 1,
    VXL_TABLES(affine_params, signatures),
    .expand = expand,
};

const struct vxl_op vxl_warp_perspective_op = {
    .info.name = "warp_perspective",
    .info.kernel_name = "org.khronos.openvx.warp_perspective",
    .info.kernel = VX_KERNEL_WARP_PERSPECTIVE,
    .info.summary = "Applies a homography to an image.",
    .info.details = ROWS "With `r = 1 / t[2]`, the output at (x, y) is the input at "
                         "`(t[0] * r, t[1] * r)`; each operation rounds to a float. " SAMPLING,
    .info.access = VXL_ACCESS_RESAMPLE,
    .info.uses_border = vx_true_e,
    .info.tolerance = 1,
    VXL_TABLES(perspective_params, signatures),
    .expand = expand,
};

#define WARP_ARGUMENTS                                                                             \
    VXL_ARGUMENTS(VXL_OBJECT(input), VXL_OBJECT(matrix), VXL_NUMBER(type), VXL_OBJECT(output))

vx_node VX_API_CALL vxWarpAffineNode(vx_graph graph, vx_image input, vx_matrix matrix, vx_enum type,
                                     vx_image output)
{
    return vxl_make_node(graph, &vxl_warp_affine_op, WARP_ARGUMENTS);
}

vx_status VX_API_CALL vxuWarpAffine(vx_context context, vx_image input, vx_matrix matrix,
                                    vx_enum type, vx_image output)
{
    return vxl_run_now(context, &vxl_warp_affine_op, WARP_ARGUMENTS);
}

vx_node VX_API_CALL vxWarpPerspectiveNode(vx_graph graph, vx_image input, vx_matrix matrix,
                                          vx_enum type, vx_image output)
{
    return vxl_make_node(graph, &vxl_warp_perspective_op, WARP_ARGUMENTS);
}

vx_status VX_API_CALL vxuWarpPerspective(vx_context context, vx_image input, vx_matrix matrix,
                                         vx_enum type, vx_image output)
{
    return vxl_run_now(context, &vxl_warp_perspective_op, WARP_ARGUMENTS);
}

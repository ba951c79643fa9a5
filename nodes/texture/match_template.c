#include "nodes/node.h"
#include "nodes/texture/match.h"

enum {
    INPUT,
    TEMPLATE,
    METHOD,
    OUTPUT
};

enum {
    MAX_TEMPLATE_PIXELS = 65535
};

static const vxl_choice_t methods[] = {
    {"hamming", VX_COMPARE_HAMMING},
    {"l1", VX_COMPARE_L1},
    {"l2", VX_COMPARE_L2},
    {"ccorr", VX_COMPARE_CCORR},
    {"l2_norm", VX_COMPARE_L2_NORM},
    {"ccorr_norm", VX_COMPARE_CCORR_NORM},
    {},
};

static const vxl_param_info_t params[] = {
    [INPUT] = {VXL_IMAGE_IN("input", "The image to search.")},
    [TEMPLATE] = {VXL_IMAGE_IN("template", "What to look for: at most 65,535 pixels."),
                  .any_size = vx_true_e},
    [METHOD] = {VXL_SCALAR_IN(VX_TYPE_ENUM, "method", "How a window is compared with the template.",
                              VX_COMPARE_L2),
                .choices = methods, .shapes_plan = vx_true_e},
    [OUTPUT] = {VXL_IMAGE_OUT("output", "A score for each place where the template fits.")},
};

static const vxl_signature_t signatures[] = {{{U8, U8, S16}}};

static bool template_fits(vx_node node)
{
    vx_image input = vxl_node_image(node, INPUT), pattern = vxl_node_image(node, TEMPLATE);
    return pattern->width <= input->width && pattern->height <= input->height;
}

/* If the template does not fit, any size passes, so that `check` can say what is wrong. */
static void shape(vx_node node, unsigned index, struct vxl_meta *meta)
{
    vx_image pattern = vxl_node_image(node, TEMPLATE), output = vxl_node_image(node, index);
    if (template_fits(node)) {
        meta->width -= pattern->width - 1;
        meta->height -= pattern->height - 1;
    } else if (output->width && output->height) {
        meta->width = output->width;
        meta->height = output->height;
    }
}

static vx_status check(vx_node node)
{
    vx_image input = vxl_node_image(node, INPUT), pattern = vxl_node_image(node, TEMPLATE);
    if (template_fits(node) && (uint64_t)pattern->width * pattern->height <= MAX_TEMPLATE_PIXELS)
        return VX_SUCCESS;
    return vxl_refuse(node, TEMPLATE, VX_ERROR_INVALID_DIMENSION,
                      "expected at most %d pixels that fit in the %ux%u input, given %ux%u",
                      MAX_TEMPLATE_PIXELS, input->width, input->height, pattern->width,
                      pattern->height);
}

static vx_rectangle_t valid_region(const struct vxl_stage *stage)
{
    vx_rectangle_t valid = vxl_input(stage, 0)->valid;
    valid.end_x -= VXL_MIN(valid.end_x, vxl_input(stage, 1)->width - 1);
    valid.end_y -= VXL_MIN(valid.end_y, vxl_input(stage, 1)->height - 1);
    return valid;
}

static void expand(struct vxl_plan *plan, vx_node node)
{
    const struct vxl_stage stage = {
        .access = VXL_ACCESS_WHOLE,
        .in = {node->params[INPUT], node->params[TEMPLATE]},
        .out = {node->params[OUTPUT]},
        .algorithm = &vxl_matching,
        .valid = valid_region,
        .constants = {(int)vxl_node_number(node, METHOD)},
    };
    vxl_add_stage(plan, node, &stage);
}

const struct vxl_op vxl_match_template_op = {
    .info.name = "match_template",
    .info.kernel_name = "org.khronos.openvx.match_template",
    .info.kernel = VX_KERNEL_MATCH_TEMPLATE,
    .info.summary = "Compares a template with each window of an image.",
    .info.details =
        "The output's (x, y) compares the whole template T with the window I whose top left is "
        "there. It is valid where all of that window is.\n\n"
        "| Method | Score | Best |\n"
        "|---|---|---|\n"
        "| `hamming` | The mean of T xor I | Lowest |\n"
        "| `l1` | The mean of the absolute difference | Lowest |\n"
        "| `l2` | The mean of (T - I)² | Lowest |\n"
        "| `ccorr` | The mean of T · I | Highest |\n"
        "| `l2_norm` | 2¹⁵ · Σ(T - I)² / √(ΣT² · ΣI²) | Lowest |\n"
        "| `ccorr_norm` | 2¹⁵ · Σ T · I / √(ΣT² · ΣI²) | Highest |\n\n"
        "Means are exact and rounded down, and ratios are rounded to nearest. Both saturate at "
        "32767, and 0 / 0 is 0. The time of `hamming` and `l1` grows with the template's area; the "
        "others turn to a Fourier transform beyond about 256 pixels. This node runs on the host on "
        "every target.",
    .info.access = VXL_ACCESS_WHOLE,
    .info.tolerance = 0.52,
    VXL_TABLES(params, signatures),
    .check = check,
    .shape = shape,
    .expand = expand,
};

#define ARGUMENTS                                                                                  \
    VXL_ARGUMENTS(VXL_OBJECT(input), VXL_OBJECT(template_image), VXL_NUMBER(method),               \
                  VXL_OBJECT(output))

vx_node VX_API_CALL vxMatchTemplateNode(vx_graph graph, vx_image input, vx_image template_image,
                                        vx_enum method, vx_image output)
{
    return vxl_make_node(graph, &vxl_match_template_op, ARGUMENTS);
}

vx_status VX_API_CALL vxuMatchTemplate(vx_context context, vx_image input, vx_image template_image,
                                       vx_enum method, vx_image output)
{
    return vxl_run_now(context, &vxl_match_template_op, ARGUMENTS);
}

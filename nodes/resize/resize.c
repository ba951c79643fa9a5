#include "nodes/resize/stages.h"
#include "nodes/warp/sampling.h"

static const vxl_choice_t interpolations[] = {
    {"nearest", VX_INTERPOLATION_NEAREST_NEIGHBOR},
    {"bilinear", VX_INTERPOLATION_BILINEAR},
    {"area", VX_INTERPOLATION_AREA},
    {"cubic", VXL_INTERPOLATION_CUBIC},
    {"lanczos", VXL_INTERPOLATION_LANCZOS},
    {},
};

static const vxl_choice_t standard_interpolations[] = {
    {"nearest", VX_INTERPOLATION_NEAREST_NEIGHBOR},
    {"bilinear", VX_INTERPOLATION_BILINEAR},
    {"area", VX_INTERPOLATION_AREA},
    {},
};

static const vxl_choice_t antialiasings[] = {
    {"auto", VXL_ANTIALIAS_AUTO},
    {"true", VXL_ANTIALIAS_ON},
    {"false", VXL_ANTIALIAS_OFF},
    {},
};

enum {
    INPUT,
    INTERPOLATION,
    ANTIALIAS,
    OUTPUT
};

static const vxl_param_info_t resize_params[] = {
    [INPUT] = {VXL_IMAGE_IN("input", "The image.")},
    [INTERPOLATION] = {VXL_INTERPOLATION_PARAM(interpolations)},
    [ANTIALIAS] = {VXL_SCALAR_IN(VX_TYPE_ENUM, "antialias",
                                 "Whether a shrink widens the filter. `auto` does for `cubic` and "
                                 "`lanczos`, but not for `bilinear`.",
                                 VXL_ANTIALIAS_AUTO),
                   .choices = antialiasings, .shapes_plan = vx_true_e},
    [OUTPUT] = {VXL_IMAGE_OUT("output", "The resized image, of any size."), .any_size = vx_true_e},
};

enum {
    SCALE_OUTPUT = 1,
    SCALE_INTERPOLATION
};

static const vxl_param_info_t scale_params[] = {
    [INPUT] = {VXL_IMAGE_IN("input", "The image.")},
    [SCALE_OUTPUT] = {VXL_IMAGE_OUT("output", "The resized image, of any size."),
                      .any_size = vx_true_e},
    [SCALE_INTERPOLATION] = {VXL_INTERPOLATION_PARAM(standard_interpolations)},
};

static const vxl_signature_t resize_signatures[] = {VXL_PHOTO_SIGNATURES};
static const vxl_signature_t scale_signatures[] = {{{U8, U8}}, {{U1, U1}}};

static int filter_of(vx_enum interpolation, vx_enum antialias)
{
    switch (interpolation) {
    case VX_INTERPOLATION_NEAREST_NEIGHBOR:
        return VXL_NEAREST;
    case VX_INTERPOLATION_AREA:
        return VXL_AREA;
    case VX_INTERPOLATION_BILINEAR:
        return VXL_LINEAR | (antialias == VXL_ANTIALIAS_ON ? VXL_WIDENED : 0);
    default:
        return (interpolation == VXL_INTERPOLATION_CUBIC ? VXL_CUBIC : VXL_LANCZOS) |
               (antialias == VXL_ANTIALIAS_OFF ? 0 : VXL_WIDENED);
    }
}

static void expand_resize(struct vxl_plan *plan, vx_node node)
{
    int filter = filter_of((vx_enum)vxl_node_number(node, INTERPOLATION),
                           (vx_enum)vxl_node_number(node, ANTIALIAS));
    vxl_add_resize(plan, node, node->params[INPUT], filter, node->params[OUTPUT]);
}

static void expand_scale(struct vxl_plan *plan, vx_node node)
{
    int filter = filter_of((vx_enum)vxl_node_number(node, SCALE_INTERPOLATION), VXL_ANTIALIAS_OFF);
    vxl_add_resize(plan, node, node->params[INPUT], filter, node->params[SCALE_OUTPUT]);
}

const struct vxl_op vxl_resize_op = {
    .info.name = "resize",
    .info.kernel_name = "org.vxlite.resize",
    .info.kernel = VXL_KERNEL_RESIZE,
    .info.summary = "Changes an image's size.",
    .info.details =
        "Along each axis, the output pixel x is centred on `(x + 0.5) * in / out - 0.5` in the "
        "input. An axis whose size stays is copied.\n\n"
        "`nearest` takes the pixel `(2x + 1) * in / (2 * out)`, in integers. `area` weighs each "
        "pixel by how much of it the output pixel covers. `bilinear` is a triangle of radius 1, "
        "`cubic` is Keys's filter with a = −0.5 and radius 2, and `lanczos` has radius 3. "
        "Antialiasing stretches these three by `in / out` where that is above 1, as Pillow "
        "does.\n\n"
        "The weights are scaled to a sum of 1, so a constant integer image stays constant. Sums "
        "are in 32-bit floats, down the columns and then along the row, and leave out pixels with "
        "no weight. An integer result is rounded to nearest with halves up, and saturated.\n\n"
        "8-bit samples are summed in fixed point instead, along the rows first, if each filter "
        "spans at most 16 pixels (8 along a row that shrinks by more than 4). Weights have 15 "
        "fractional bits and sums have 6, which errs by less than 0.4 before the rounding.\n\n"
        "An undefined border replicates. An output pixel is valid if all that lies within its "
        "filter's radius is valid input, or in a defined border.",
    .info.access = VXL_ACCESS_RESAMPLE,
    .info.uses_border = vx_true_e,
    .info.tolerance = 1,
    VXL_TABLES(resize_params, resize_signatures),
    .expand = expand_resize,
};

const struct vxl_op vxl_scale_image_op = {
    .info.name = "scale_image",
    .info.kernel_name = "org.khronos.openvx.scale_image",
    .info.kernel = VX_KERNEL_SCALE_IMAGE,
    .info.summary = "Changes the size of a grey image or a mask.",
    .info.details = "As `resize` without antialiasing. A `u1` pixel is set where the blend is at "
                    "least a half.",
    .info.access = VXL_ACCESS_RESAMPLE,
    .info.uses_border = vx_true_e,
    .info.tolerance = 1,
    VXL_TABLES(scale_params, scale_signatures),
    .expand = expand_scale,
};

vx_node VX_API_CALL vxlResizeNode(vx_graph graph, vx_image input, vx_enum interpolation,
                                  vx_enum antialias, vx_image output)
{
    return vxl_make_node(graph, &vxl_resize_op,
                         VXL_ARGUMENTS(VXL_OBJECT(input), VXL_NUMBER(interpolation),
                                       VXL_NUMBER(antialias), VXL_OBJECT(output)));
}

#define SCALE_ARGUMENTS VXL_ARGUMENTS(VXL_OBJECT(input), VXL_OBJECT(output), VXL_NUMBER(type))

vx_node VX_API_CALL vxScaleImageNode(vx_graph graph, vx_image input, vx_image output, vx_enum type)
{
    return vxl_make_node(graph, &vxl_scale_image_op, SCALE_ARGUMENTS);
}

vx_status VX_API_CALL vxuScaleImage(vx_context context, vx_image input, vx_image output,
                                    vx_enum type)
{
    return vxl_run_now(context, &vxl_scale_image_op, SCALE_ARGUMENTS);
}

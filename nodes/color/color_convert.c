#include "nodes/color/planes.h"
#include "nodes/color/spaces.h"

#define BODIES "nodes/color/color_convert.body.c"
VXL_BODY(rgb_of_halved_planes, BODIES);
VXL_BODY(rgb_of_halved_pairs, BODIES);
VXL_BODY(rgb_of_planes, BODIES);
VXL_BODY(rgb_of_packed, BODIES);
VXL_BODY(planes_of_rgb, BODIES);
VXL_BODY(planes_of_rgbx, BODIES);
VXL_BODY(chroma_of_rgb, BODIES);
VXL_BODY(chroma_of_rgbx, BODIES);
VXL_BODY(packed_of_rgb, BODIES);
VXL_BODY(packed_of_rgbx, BODIES);
VXL_BODY(add_alpha, BODIES);
VXL_BODY(drop_alpha, BODIES);
VXL_BODY(change_primaries, BODIES);

enum {
    INPUT,
    OUTPUT
};

static const vxl_param_info_t params[] = {
    [INPUT] = {VXL_IMAGE_IN("input", "The image.")},
    [OUTPUT] = {VXL_IMAGE_OUT("output", "The image in another format.")},
};

#define TO(output)                                                                                 \
    {{RGB, output}}, {{RGBX, output}}, {{NV12, output}}, {{NV21, output}}, {{IYUV, output}},       \
        {{YUV4, output}}, {{UYVY, output}},                                                        \
    {                                                                                              \
        {                                                                                          \
            YUYV, output                                                                           \
        }                                                                                          \
    }

static const vxl_signature_t signatures[] = {
    TO(RGB), TO(RGBX), TO(NV12), TO(NV21), TO(IYUV), TO(YUV4), TO(UYVY), TO(YUYV),
};

static_assert(VXL_COUNT(signatures) <= 64, "the verifier has a bit for each");

static struct vxl_stage rgb_of_yuv(vx_image input, vx_image output,
                                   const struct vxl_color_space *space)
{
    const struct vxl_yuv from = vxl_yuv_of(input);
    bool packed = from.layout == VXL_YUV_PACKED;
    struct vxl_stage stage = {
        .name = "rgb",
        .access = packed     ? VXL_ACCESS_WINDOW
                  : from.low ? VXL_ACCESS_RESAMPLE
                             : VXL_ACCESS_POINT,
        .in = {from.planes[0], from.planes[1], from.planes[2]},
        .out = {&output->base},
        .body = packed                         ? &rgb_of_packed
                : from.layout == VXL_YUV_PAIRS ? &rgb_of_halved_pairs
                : from.low                     ? &rgb_of_halved_planes
                                               : &rgb_of_planes,
        .radius_x = packed,
        .constants = {[CHROMA_ROWS] = -from.low,
                      [CHROMA_SWAPPED] = from.swapped,
                      [LUMA_BYTE] = from.luma_byte,
                      [OUTPUT_BYTES] = (int)vxl_pixel_bytes(output->format)},
    };
    vxl_set_rgb_weights(&stage, space);
    return stage;
}

static void add_yuv_of_rgb(struct vxl_plan *plan, vx_node node, vx_image input,
                           const struct vxl_yuv *to, const struct vxl_color_space *space)
{
    if (to->layout == VXL_YUV_PACKED) {
        struct vxl_stage packed = {
            .name = "yuv",
            .access = VXL_ACCESS_WINDOW,
            .in = {&input->base},
            .out = {to->planes[0]},
            .body = input->format == RGB ? &packed_of_rgb : &packed_of_rgbx,
            .radius_x = 1,
            .constants = {[LUMA_BYTE] = to->luma_byte},
        };
        vxl_set_yuv_weights(&packed, space);
        vxl_add_color_stage(plan, node, packed);
        return;
    }
    struct vxl_stage whole = {
        .name = to->narrow ? "luma" : "yuv",
        .in = {&input->base},
        .out = {to->planes[0], to->narrow ? nullptr : to->planes[1],
                to->narrow ? nullptr : to->planes[2]},
        .anywhere = true,
        .body = input->format == RGB ? &planes_of_rgb : &planes_of_rgbx,
    };
    struct vxl_stage halved = {
        .name = "chroma",
        .access = VXL_ACCESS_RESAMPLE,
        .in = {&input->base},
        .out = {to->planes[1], to->planes[2]},
        .body = input->format == RGB ? &chroma_of_rgb : &chroma_of_rgbx,
        .extra_work = 3, /* it reads four pixels */
        .constants = {[CHROMA_ROWS] = to->low,
                      [CHROMA_SWAPPED] = to->swapped,
                      [OUTPUT_BYTES] = to->layout == VXL_YUV_PAIRS ? 2 : 1},
    };
    vxl_set_yuv_weights(&whole, space);
    vxl_set_yuv_weights(&halved, space);
    vxl_add_color_stage(plan, node, whole);
    if (to->narrow)
        vxl_add_color_stage(plan, node, halved);
}

/* Within one space. */
static void add_conversion(struct vxl_plan *plan, vx_node node, vx_image input, vx_image output,
                           const struct vxl_color_space *space)
{
    const struct vxl_yuv from = vxl_yuv_of(input), to = vxl_yuv_of(output);
    if (vxl_is_yuv(input) && vxl_is_yuv(output)) {
        vxl_add_yuv_move(plan, node, &from, &to);
    } else if (vxl_is_yuv(input)) {
        vxl_add_color_stage(plan, node, rgb_of_yuv(input, output, space));
    } else if (vxl_is_yuv(output)) {
        add_yuv_of_rgb(plan, node, input, &to, space);
    } else {
        struct vxl_stage stage = vxl_copy_stage(&input->base, &output->base);
        if ((input->format == RGB) != (output->format == RGB))
            stage.body = input->format == RGB ? &add_alpha : &drop_alpha;
        vxl_add_stage(plan, node, &stage);
    }
}

static void expand(struct vxl_plan *plan, vx_node node)
{
    vx_image input = vxl_node_image(node, INPUT), output = vxl_node_image(node, OUTPUT);
    const struct vxl_color_space *from = vxl_color_space(input, output);
    const struct vxl_color_space *to = vxl_color_space(output, input);
    if (from == to) {
        add_conversion(plan, node, input, output, from);
        return;
    }
    struct vxl_stage stage = {
        .name = "primaries",
        .in = {vxl_add_image(plan, input, RGBX)},
        .out = {vxl_add_image(plan, input, RGBX)},
        .body = &change_primaries,
    };
    if (!stage.in[0] || !stage.out[0])
        return;
    vxl_set_primaries(plan, &stage, from, to);
    add_conversion(plan, node, input, vxl_input(&stage, 0), from);
    vxl_add_stage(plan, node, &stage);
    add_conversion(plan, node, vxl_output(&stage, 0), output, to);
}

const struct vxl_op vxl_color_convert_op = {
    .info.name = "color_convert",
    .info.kernel_name = "org.khronos.openvx.color_convert",
    .info.kernel = VX_KERNEL_COLOR_CONVERT,
    .info.summary = "Converts between any two of the RGB and YUV formats.",
    .info.details =
        "Samples use the full range, and are rounded to nearest. A shared U and V is repeated for "
        "each of its pixels. It comes from the mean of their RGB, or is the mean of their own U "
        "and V, rounded down. A new fourth channel is 255. An output with no format of its own is "
        "`rgb`. `VX_IMAGE_SPACE`, as it is at verification, picks BT.601 or the default, BT.709. "
        "An RGB image whose space was never set has that of the other image. Between two spaces, "
        "pixels become 8-bit RGB and change their primaries in linear light.",
    .info.access = VXL_ACCESS_POINT,
    .info.tolerance = 0.53,
    VXL_TABLES(params, signatures),
    .expand = expand,
};

vx_node VX_API_CALL vxColorConvertNode(vx_graph graph, vx_image input, vx_image output)
{
    return vxl_make_node(graph, &vxl_color_convert_op,
                         VXL_ARGUMENTS(VXL_OBJECT(input), VXL_OBJECT(output)));
}

vx_status VX_API_CALL vxuColorConvert(vx_context context, vx_image input, vx_image output)
{
    return vxl_run_now(context, &vxl_color_convert_op,
                       VXL_ARGUMENTS(VXL_OBJECT(input), VXL_OBJECT(output)));
}

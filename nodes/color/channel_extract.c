#include "nodes/color/planes.h"

enum {
    INPUT,
    CHANNEL,
    OUTPUT
};

static const vxl_choice_t channels[] = {
    {"r", VX_CHANNEL_R}, {"g", VX_CHANNEL_G}, {"b", VX_CHANNEL_B}, {"a", VX_CHANNEL_A},
    {"y", VX_CHANNEL_Y}, {"u", VX_CHANNEL_U}, {"v", VX_CHANNEL_V}, {"0", VX_CHANNEL_0},
    {"1", VX_CHANNEL_1}, {"2", VX_CHANNEL_2}, {"3", VX_CHANNEL_3}, {},
};

static const vxl_param_info_t params[] = {
    [INPUT] = {VXL_IMAGE_IN("input", "The image.")},
    [CHANNEL] = {VXL_SCALAR_IN(VX_TYPE_ENUM, "channel", "Which channel.", VX_CHANNEL_0),
                 .choices = channels, .shapes_plan = vx_true_e},
    [OUTPUT] = {VXL_IMAGE_OUT("output", "That channel.")},
};

static const vxl_signature_t signatures[] = {
    {{RGB, U8}},  {{RGBX, U8}}, {{NV12, U8}},   {{NV21, U8}},   {{IYUV, U8}},   {{YUV4, U8}},
    {{UYVY, U8}}, {{YUYV, U8}}, {{U16X3, U16}}, {{U16X4, U16}}, {{F32X3, F32}}, {{F32X4, F32}},
};

/* The channel's number, or -1 if the input has no such channel. */
static int channel_number(vx_node node)
{
    vx_image input = vxl_node_image(node, INPUT);
    vx_enum channel = (vx_enum)vxl_node_number(node, CHANNEL);
    bool is_yuv = vxl_is_yuv(input);
    int count = is_yuv ? 3 : (int)vxlFindFormat(input->format)->channels;
    vx_enum first_named = is_yuv ? VX_CHANNEL_Y : VX_CHANNEL_R;
    int number = channel - (channel <= VX_CHANNEL_3 ? VX_CHANNEL_0 : first_named);
    return number >= 0 && number < count ? number : -1;
}

static void shape(vx_node node, unsigned, struct vxl_meta *meta)
{
    const vxl_format_info_t *format = vxlFindFormat(vxl_node_image(node, INPUT)->format);
    if (channel_number(node) > 0) {
        meta->width /= format->chroma_width;
        meta->height /= format->chroma_height;
    }
}

static vx_status check(vx_node node)
{
    if (channel_number(node) >= 0)
        return VX_SUCCESS;
    const vxl_choice_t *given = channels;
    while (given->value != vxl_node_number(node, CHANNEL))
        given++;
    return vxl_refuse(node, CHANNEL, VX_ERROR_INVALID_PARAMETERS,
                      "expected a channel that %s has, given %s",
                      vxl_format_name(vxl_node_image(node, INPUT)->format), given->name);
}

static vx_rectangle_t packed_chroma_region(const struct vxl_stage *stage)
{
    vx_image input = vxl_input(stage, 0);
    return vxl_plane_rectangle(input, 1, input->valid);
}

static struct vxl_stage from_yuv(const struct vxl_yuv *from, int channel, vx_reference output)
{
    if (channel == 0)
        return vxl_extraction(from->planes[0], from->luma_byte, output);
    if (from->layout == VXL_YUV_PLANES)
        return vxl_copy_stage(from->planes[channel], output);
    if (from->layout == VXL_YUV_PAIRS)
        return vxl_extraction(from->planes[1], (channel == 2) != from->swapped, output);
    const struct vxl_yuv to = {.planes = {[1] = output}, .narrow = true, .swapped = channel == 2};
    struct vxl_stage stage = vxl_chroma_move(from, &to);
    stage.valid = packed_chroma_region;
    return stage;
}

static void expand(struct vxl_plan *plan, vx_node node)
{
    vx_image input = vxl_node_image(node, INPUT);
    const struct vxl_yuv from = vxl_yuv_of(input);
    int channel = channel_number(node);
    const struct vxl_stage stage =
        vxl_is_yuv(input) ? from_yuv(&from, channel, node->params[OUTPUT])
                          : vxl_extraction(&input->base, channel, node->params[OUTPUT]);
    vxl_add_stage(plan, node, &stage);
}

const struct vxl_op vxl_channel_extract_op = {
    .info.name = "channel_extract",
    .info.kernel_name = "org.khronos.openvx.channel_extract",
    .info.kernel = VX_KERNEL_CHANNEL_EXTRACT,
    .info.summary = "Copies one channel of a colour image.",
    .info.details = "Numbers count R, G, B and A, or Y, U and V, whatever their order in memory. "
                    "U and V have a pixel for each of their samples, so from `nv12` they have half "
                    "the width and height.",
    .info.access = VXL_ACCESS_POINT,
    VXL_TABLES(params, signatures),
    .check = check,
    .shape = shape,
    .expand = expand,
};

vx_node VX_API_CALL vxChannelExtractNode(vx_graph graph, vx_image input, vx_enum channel,
                                         vx_image output)
{
    return vxl_make_node(graph, &vxl_channel_extract_op,
                         VXL_ARGUMENTS(VXL_OBJECT(input), VXL_NUMBER(channel), VXL_OBJECT(output)));
}

vx_status VX_API_CALL vxuChannelExtract(vx_context context, vx_image input, vx_enum channel,
                                        vx_image output)
{
    return vxl_run_now(context, &vxl_channel_extract_op,
                       VXL_ARGUMENTS(VXL_OBJECT(input), VXL_NUMBER(channel), VXL_OBJECT(output)));
}

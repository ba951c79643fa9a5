#include <math.h>

#include "conformance/reference/reference.h"

static const double RED_SHARE = 0.2126, BLUE_SHARE = 0.0722;

/* The mean of a channel over the pixels that share the output's sample. */
static double block_mean(const struct value *input, const struct value *output, struct place at,
                         int channel)
{
    int across = at.channel ? (int)output->format->chroma_width : 1;
    int down = at.channel ? (int)output->format->chroma_height : 1;
    double sum = 0;
    for (int y = at.y; y < at.y + down; y++)
        for (int x = at.x; x < at.x + across; x++)
            sum += sample_at(input, x, y, channel);
    return sum / (across * down);
}

static double rgb_of(const double yuv[3], int channel)
{
    double red = yuv[0] + 2 * (1 - RED_SHARE) * (yuv[2] - 128);
    double blue = yuv[0] + 2 * (1 - BLUE_SHARE) * (yuv[1] - 128);
    double green = (yuv[0] - RED_SHARE * red - BLUE_SHARE * blue) / (1 - RED_SHARE - BLUE_SHARE);
    return channel == 0 ? red : channel == 1 ? green : blue;
}

static double yuv_of(const double rgb[3], int channel)
{
    double luma = RED_SHARE * rgb[0] + (1 - RED_SHARE - BLUE_SHARE) * rgb[1] + BLUE_SHARE * rgb[2];
    if (channel == 0)
        return luma;
    return 128 + (channel == 1 ? (rgb[2] - luma) / (2 - 2 * BLUE_SHARE)
                               : (rgb[0] - luma) / (2 - 2 * RED_SHARE));
}

static struct allowed color_convert(const struct call *call, struct place at)
{
    const struct value *input = call->args[0], *output = call->args[1];
    if (at.channel >= channels_of(input->format))
        return exactly(255);
    if (is_yuv(input->format) == is_yuv(output->format))
        return exactly(floor(block_mean(input, output, at, at.channel)));
    double given[3];
    for (int channel = 0; channel < 3; channel++)
        given[channel] = block_mean(input, output, at, channel);
    double result = is_yuv(input->format) ? rgb_of(given, at.channel) : yuv_of(given, at.channel);
    return give_or_take(fmin(fmax(result, 0), 255), call->op->tolerance);
}

static bool is_valid_in_inputs(const struct call *call, const struct value *output, int x, int y)
{
    for (int i = 0; i < MAX_PARAMS; i++) {
        if (!goes(call, i, VX_INPUT))
            continue;
        const struct value *input = call->args[i];
        vx_uint32 column = x / (output->width / input->width);
        vx_uint32 row = y / (output->height / input->height);
        if (column < input->valid.start_x || column >= input->valid.end_x ||
            row < input->valid.start_y || row >= input->valid.end_y)
            return false;
    }
    return true;
}

/* The blocks of pixels with one U and V whose corners are both valid. */
static vx_rectangle_t valid_blocks(const struct call *call, struct place at)
{
    const struct value *output = call->args[at.output];
    int across = (int)output->format->chroma_width, down = (int)output->format->chroma_height;
    vx_rectangle_t region = {};
    for (int y = 0; y < output->height; y += down) {
        for (int x = 0; x < output->width; x += across) {
            if (!is_valid_in_inputs(call, output, x, y) ||
                !is_valid_in_inputs(call, output, x + across - 1, y + down - 1))
                continue;
            if (is_empty(region))
                region = (vx_rectangle_t){x, y};
            region.end_x = x + across;
            region.end_y = y + down;
        }
    }
    return region;
}

/* -1 if the input lacks the channel. */
static int extracted_channel(const struct call *call)
{
    static const vx_enum numbered[] = {VX_CHANNEL_0, VX_CHANNEL_1, VX_CHANNEL_2, VX_CHANNEL_3};
    static const vx_enum rgb[] = {VX_CHANNEL_R, VX_CHANNEL_G, VX_CHANNEL_B, VX_CHANNEL_A};
    static const vx_enum yuv[] = {VX_CHANNEL_Y, VX_CHANNEL_U, VX_CHANNEL_V, 0};
    const vxl_format_info_t *format = call->args[0]->format;
    double name = argument(call, "channel")->number;
    for (int channel = 0; channel < channels_of(format); channel++)
        if (name == numbered[channel] || name == (is_yuv(format) ? yuv : rgb)[channel])
            return channel;
    return -1;
}

static struct allowed channel_extract(const struct call *call, struct place at)
{
    const struct value *input = call->args[0], *output = argument(call, "output");
    return exactly(sample_at(input, at.x * (input->width / output->width),
                             at.y * (input->height / output->height), extracted_channel(call)));
}

static void size_as_chroma(struct value *plane, const struct value *image)
{
    plane->width = image->width / (int)image->format->chroma_width;
    plane->height = image->height / (int)image->format->chroma_height;
}

static bool shape_extract(const struct call *call, struct random *)
{
    if (extracted_channel(call) > 0)
        size_as_chroma(argument(call, "output"), call->args[0]);
    return extracted_channel(call) >= 0;
}

/* The samples that a valid pixel has. */
static vx_rectangle_t valid_samples(const struct call *call, struct place at)
{
    const struct value *input = call->args[0], *output = call->args[at.output];
    vx_uint32 across = input->width / output->width, down = input->height / output->height;
    vx_rectangle_t valid = input->valid;
    if (is_empty(valid))
        return (vx_rectangle_t){};
    return (vx_rectangle_t){valid.start_x / across, valid.start_y / down,
                            (valid.end_x - 1) / across + 1, (valid.end_y - 1) / down + 1};
}

static struct allowed channel_combine(const struct call *call, struct place at)
{
    const struct value *plane = call->args[at.channel], *output = call->args[at.output];
    return exactly(sample_at(plane, at.x / (output->width / plane->width),
                             at.y / (output->height / plane->height), 0));
}

static bool shape_combine(const struct call *call, struct random *)
{
    const struct value *output = argument(call, "output");
    if (!call->args[channels_of(output->format) - 1] || !call->args[2])
        return false;
    size_as_chroma(call->args[1], output);
    size_as_chroma(call->args[2], output);
    return true;
}

ENTRY(enter_color_convert, vxColorConvertNode, vxuColorConvert, object_of("input"),
      object_of("output"))
ENTRY(enter_channel_extract, vxChannelExtractNode, vxuChannelExtract, object_of("input"),
      int_of("channel"), object_of("output"))
ENTRY(enter_channel_combine, vxChannelCombineNode, vxuChannelCombine, object_of("plane0"),
      object_of("plane1"), object_of("plane2"), object_of("plane3"), object_of("output"))

const struct reference color_references[] = {
    {"channel_combine", channel_combine, .enter = enter_channel_combine, .valid = valid_blocks,
     .shape = shape_combine},
    {"channel_extract", channel_extract, .enter = enter_channel_extract, .valid = valid_samples,
     .shape = shape_extract},
    {"color_convert", color_convert, .enter = enter_color_convert, .valid = valid_blocks},
    {},
};

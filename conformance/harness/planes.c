#include "conformance/harness/planes.h"

#include <string.h>

/* Where a channel's first sample is, and the bytes from one to the next. */
struct channel {
    int plane, offset, step;
};

static const struct channel *yuv_channels(const vxl_format_info_t *format)
{
    static const struct {
        vx_df_image format;
        struct channel channels[3];
    } layouts[] = {
        {VX_DF_IMAGE_UYVY, {{0, 1, 2}, {0, 0, 4}, {0, 2, 4}}},
        {VX_DF_IMAGE_YUYV, {{0, 0, 2}, {0, 1, 4}, {0, 3, 4}}},
        {VX_DF_IMAGE_NV12, {{0, 0, 1}, {1, 0, 2}, {1, 1, 2}}},
        {VX_DF_IMAGE_NV21, {{0, 0, 1}, {1, 1, 2}, {1, 0, 2}}},
        {VX_DF_IMAGE_IYUV, {{0, 0, 1}, {1, 0, 1}, {2, 0, 1}}},
        {VX_DF_IMAGE_YUV4, {{0, 0, 1}, {1, 0, 1}, {2, 0, 1}}},
    };
    for (int i = 0; i < COUNT(layouts); i++)
        if (layouts[i].format == format->format)
            return layouts[i].channels;
    return nullptr;
}

int roi_step(const vxl_format_info_t *format)
{
    return format->format == VX_DF_IMAGE_U1 ? 8 : (int)format->chroma_width;
}

vx_imagepatch_addressing_t tight_layout(const vxl_format_info_t *format, int plane, int width,
                                        int height)
{
    if (format->format == VX_DF_IMAGE_U1)
        return (vx_imagepatch_addressing_t){width, height, 0, (width + 7) / 8, .stride_x_bits = 1};
    int bytes = plane ? yuv_channels(format)[plane].step : (int)format->pixel_bytes;
    width /= plane ? (int)format->chroma_width : 1;
    height /= plane ? (int)format->chroma_height : 1;
    return (vx_imagepatch_addressing_t){width, height, bytes, width * bytes};
}

static void move_yuv(const struct value *image, int plane, int y, uint8_t *row, bool packs)
{
    const struct channel *channels = yuv_channels(image->format);
    for (int c = 0; c < 3; c++) {
        int across = c ? (int)image->format->chroma_width : 1;
        int down = c ? (int)image->format->chroma_height : 1;
        for (int x = 0; x < image->width / across && channels[c].plane == plane; x++) {
            uint8_t *packed = &row[channels[c].offset + x * channels[c].step];
            uint8_t *unpacked = pixel_address(image, x * across, y * down) + c;
            *(packs ? packed : unpacked) = *(packs ? unpacked : packed);
        }
    }
}

void pack_row(const struct value *image, int plane, int y, uint8_t *row)
{
    const uint8_t *pixels = pixel_address(image, 0, y);
    if (is_yuv(image->format))
        move_yuv(image, plane, y, row, true);
    else if (image->format->format != VX_DF_IMAGE_U1)
        memcpy(row, pixels, row_bytes(image));
    else
        for (int x = 0; x < image->width; x++)
            row[x / 8] = (uint8_t)((row[x / 8] & ~(1 << x % 8)) | pixels[x] << x % 8);
}

void unpack_row(struct value *image, int plane, int y, const uint8_t *row)
{
    uint8_t *pixels = pixel_address(image, 0, y);
    if (is_yuv(image->format))
        move_yuv(image, plane, y, (uint8_t *)row, false);
    else if (image->format->format != VX_DF_IMAGE_U1)
        memcpy(pixels, row, row_bytes(image));
    else
        for (int x = 0; x < image->width; x++)
            pixels[x] = row[x / 8] >> x % 8 & 1;
}

/* YUV frames to and from pictures. The color_convert node lacks some of the pairs that files need,
 * such as RGB to UYVY and YUV4 to RGB. */
#include <stdint.h>

#include "runner/files/frame.h"

static const struct vxy_yuv layouts[] = {
    {VX_DF_IMAGE_NV12, 2, 1, 1, {{0, 0, 1}, {1, 0, 2}, {1, 1, 2}}},
    {VX_DF_IMAGE_NV21, 2, 1, 1, {{0, 0, 1}, {1, 1, 2}, {1, 0, 2}}},
    {VX_DF_IMAGE_IYUV, 3, 1, 1, {{0, 0, 1}, {1, 0, 1}, {2, 0, 1}}},
    {VX_DF_IMAGE_YUV4, 3, 0, 0, {{0, 0, 1}, {1, 0, 1}, {2, 0, 1}}},
    {VX_DF_IMAGE_UYVY, 1, 1, 0, {{0, 1, 2}, {0, 0, 4}, {0, 2, 4}}},
    {VX_DF_IMAGE_YUYV, 1, 1, 0, {{0, 0, 2}, {0, 1, 4}, {0, 3, 4}}},
};

static const float from_rgb[3][4] = {{0.2126f, 0.7152f, 0.0722f, 0},
                                     {-0.1146f, -0.3854f, 0.5f, 128},
                                     {0.5f, -0.4542f, -0.0458f, 128}};
static const float to_rgb[3][2] = {{0, 1.5748f}, {-0.1873f, -0.4681f}, {1.8556f, 0}};

const struct vxy_yuv *vxy_yuv_of(vx_df_image format)
{
    for (size_t i = 0; i < VXY_COUNT(layouts); i++) {
        if (layouts[i].format == format)
            return &layouts[i];
    }
    return nullptr;
}

struct vxy_plane vxy_plane_of(struct vxy_shape shape, unsigned index)
{
    const struct vxy_yuv *yuv = vxy_yuv_of(shape.format);
    struct vxy_raster raster = vxy_raster_for(shape);
    struct vxy_plane plane = {
        0, yuv ? raster.width * yuv->channels[0].step : vxy_raster_pitch(&raster), shape.height};
    for (unsigned i = 1; i <= index; i++) {
        plane = (struct vxy_plane){plane.offset + plane.pitch * plane.rows};
        if (yuv && i < yuv->plane_count) {
            plane.pitch = (raster.width >> yuv->x_shift) * yuv->channels[i].step;
            plane.rows = raster.height >> yuv->y_shift;
        }
    }
    return plane;
}

struct channel {
    uint8_t *first;
    size_t step, pitch;
    unsigned x_shift, y_shift;
};

static struct channel channel_of(const struct vxy_frame *frame, unsigned index)
{
    const struct vxy_yuv *yuv = vxy_yuv_of(frame->shape.format);
    struct vxy_plane plane = vxy_plane_of(frame->shape, yuv->channels[index].plane);
    return (struct channel){(uint8_t *)frame->bytes + plane.offset + yuv->channels[index].offset,
                            yuv->channels[index].step, plane.pitch, index ? yuv->x_shift : 0,
                            index ? yuv->y_shift : 0};
}

/* The sample that covers a pixel. */
static inline uint8_t *sample_at(struct channel channel, size_t x, size_t y)
{
    return channel.first + (y >> channel.y_shift) * channel.pitch +
           (x >> channel.x_shift) * channel.step;
}

/* The mean of the pixels that the destination's sample at (x, y) covers. */
static inline float mean_at(struct channel from, struct channel to, size_t x, size_t y)
{
    size_t right = x + to.x_shift;
    size_t below = y + to.y_shift;
    return 0.25f * (float)(*sample_at(from, x, y) + *sample_at(from, right, y) +
                           *sample_at(from, x, below) + *sample_at(from, right, below));
}

static inline uint8_t to_byte(float value)
{
    int rounded = (int)(value + 0.5f);
    return rounded < 0 ? 0 : rounded > UINT8_MAX ? UINT8_MAX : rounded;
}

void vxy_yuv_to_raster(const struct vxy_frame *frame, const struct vxy_raster *raster)
{
    const struct channel luma = channel_of(frame, 0);
    const struct channel u = channel_of(frame, 1);
    const struct channel v = channel_of(frame, 2);
    const size_t width = raster->width;
    uint8_t *next = raster->samples;
    for (size_t y = 0; y < raster->height; y++) {
        if (raster->channels == 1) {
            for (size_t x = 0; x < width; x++)
                *next++ = *sample_at(luma, x, y);
            continue;
        }
        for (size_t x = 0; x < width; x++) {
            float level = *sample_at(luma, x, y);
            float blue = (float)(*sample_at(u, x, y) - 128);
            float red = (float)(*sample_at(v, x, y) - 128);
            for (size_t c = 0; c < 3; c++)
                *next++ = to_byte(level + to_rgb[c][0] * blue + to_rgb[c][1] * red);
        }
    }
}

void vxy_raster_to_yuv(const struct vxy_raster *raster, const struct vxy_frame *frame)
{
    for (unsigned i = 0; i < 3; i++) {
        const struct channel to = channel_of(frame, i);
        for (size_t y = 0; y < raster->height; y += 1 + to.y_shift) {
            for (size_t x = 0; x < raster->width; x += 1 + to.x_shift) {
                float sum = from_rgb[i][3];
                for (size_t c = 0; c < 3; c++) {
                    struct channel from = {(uint8_t *)raster->samples + c, 3, 3 * raster->width};
                    sum += from_rgb[i][c] * mean_at(from, to, x, y);
                }
                *sample_at(to, x, y) = to_byte(sum);
            }
        }
    }
}

void vxy_yuv_to_yuv(const struct vxy_frame *from, const struct vxy_frame *to)
{
    for (unsigned i = 0; i < 3; i++) {
        const struct channel source = channel_of(from, i);
        const struct channel target = channel_of(to, i);
        for (size_t y = 0; y < to->shape.height; y += 1 + target.y_shift) {
            for (size_t x = 0; x < to->shape.width; x += 1 + target.x_shift)
                *sample_at(target, x, y) = to_byte(mean_at(source, target, x, y));
        }
    }
}

/* Image formats. */
#include "runtime/objects.h"

#define PLANAR(name, format, planes, across, down)                                                 \
    {name, format, VX_TYPE_UINT8, 3, 1, planes, across, down}

static const vxl_format_info_t formats[] = {
    {"u8", VX_DF_IMAGE_U8, VX_TYPE_UINT8, 1, 1, 1, 1, 1},
    {"u16", VX_DF_IMAGE_U16, VX_TYPE_UINT16, 1, 2, 1, 1, 1},
    {"s16", VX_DF_IMAGE_S16, VX_TYPE_INT16, 1, 2, 1, 1, 1},
    {"u32", VX_DF_IMAGE_U32, VX_TYPE_UINT32, 1, 4, 1, 1, 1},
    {"s32", VX_DF_IMAGE_S32, VX_TYPE_INT32, 1, 4, 1, 1, 1},
    {"f32", VXL_DF_IMAGE_F32, VX_TYPE_FLOAT32, 1, 4, 1, 1, 1},
    {"rgb", VX_DF_IMAGE_RGB, VX_TYPE_UINT8, 3, 3, 1, 1, 1},
    {"rgbx", VX_DF_IMAGE_RGBX, VX_TYPE_UINT8, 4, 4, 1, 1, 1},
    {"u16x3", VXL_DF_IMAGE_U16X3, VX_TYPE_UINT16, 3, 6, 1, 1, 1},
    {"u16x4", VXL_DF_IMAGE_U16X4, VX_TYPE_UINT16, 4, 8, 1, 1, 1},
    {"f32x3", VXL_DF_IMAGE_F32X3, VX_TYPE_FLOAT32, 3, 12, 1, 1, 1},
    {"f32x4", VXL_DF_IMAGE_F32X4, VX_TYPE_FLOAT32, 4, 16, 1, 1, 1},
    {"u1", VX_DF_IMAGE_U1, VX_TYPE_BOOL, 1, 0, 1, 1, 1},
    {"uyvy", VX_DF_IMAGE_UYVY, VX_TYPE_UINT8, 2, 2, 1, 2, 1},
    {"yuyv", VX_DF_IMAGE_YUYV, VX_TYPE_UINT8, 2, 2, 1, 2, 1},
    PLANAR("nv12", VX_DF_IMAGE_NV12, 2, 2, 2),
    PLANAR("nv21", VX_DF_IMAGE_NV21, 2, 2, 2),
    PLANAR("iyuv", VX_DF_IMAGE_IYUV, 3, 2, 2),
    PLANAR("yuv4", VX_DF_IMAGE_YUV4, 3, 1, 1),
};

const vxl_format_info_t *vxlGetFormat(vx_uint32 index)
{
    return index < VXL_COUNT(formats) ? &formats[index] : nullptr;
}

const vxl_format_info_t *vxlFindFormat(vx_df_image format)
{
    format = vxl_format_canonical(format);
    for (size_t i = 0; i < VXL_COUNT(formats); i++) {
        if (formats[i].format == format)
            return &formats[i];
    }
    return nullptr;
}

vx_df_image vxl_format_canonical(vx_df_image format)
{
    return format == VX_DF_IMAGE_RGBA ? VX_DF_IMAGE_RGBX : format;
}

const char *vxl_format_name(vx_df_image format)
{
    const vxl_format_info_t *info = vxlFindFormat(format);
    if (info)
        return info->name;
    return format == VX_DF_IMAGE_VIRT ? "unspecified" : "unknown";
}

size_t vxl_pixel_bytes(vx_df_image format)
{
    const vxl_format_info_t *info = vxlFindFormat(format);
    return info ? info->pixel_bytes : 0;
}

size_t vxl_value_bytes(vx_df_image format)
{
    const vxl_format_info_t *info = vxlFindFormat(format);
    if (!info)
        return 0;
    return info->chroma_width > 1 ? 3 : info->channels * vxl_type_size(info->sample_type);
}

size_t vxl_row_bytes(vx_df_image format, size_t width)
{
    return format == VX_DF_IMAGE_U1 ? (width + 7) / 8 : width * vxl_pixel_bytes(format);
}

vx_status vxl_check_format(const char *function, vx_context context, vx_df_image format)
{
    if (vxlFindFormat(format))
        return VX_SUCCESS;
    return vxl_fail(context, VX_ERROR_INVALID_FORMAT,
                    "%s: expected an image format, given %#x (%s)", function, format,
                    vxl_format_name(format));
}

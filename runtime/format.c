/* Image formats. */
#include "runtime/objects.h"

static const vxl_format_info_t formats[] = {
    {"u8", VX_DF_IMAGE_U8, VX_TYPE_UINT8, 1, 1},   {"u16", VX_DF_IMAGE_U16, VX_TYPE_UINT16, 1, 2},
    {"s16", VX_DF_IMAGE_S16, VX_TYPE_INT16, 1, 2}, {"u32", VX_DF_IMAGE_U32, VX_TYPE_UINT32, 1, 4},
    {"s32", VX_DF_IMAGE_S32, VX_TYPE_INT32, 1, 4}, {"f32", VXL_DF_IMAGE_F32, VX_TYPE_FLOAT32, 1, 4},
    {"rgb", VX_DF_IMAGE_RGB, VX_TYPE_UINT8, 3, 3}, {"rgbx", VX_DF_IMAGE_RGBX, VX_TYPE_UINT8, 4, 4},
};

/* The standard's other formats, named so that a refusal can say which was given. */
static const vxl_format_info_t unsupported[] = {
    {"u1", VX_DF_IMAGE_U1},     {"uyvy", VX_DF_IMAGE_UYVY}, {"yuyv", VX_DF_IMAGE_YUYV},
    {"nv12", VX_DF_IMAGE_NV12}, {"nv21", VX_DF_IMAGE_NV21}, {"iyuv", VX_DF_IMAGE_IYUV},
    {"yuv4", VX_DF_IMAGE_YUV4},
};

static const vxl_format_info_t *find(const vxl_format_info_t *table, size_t count,
                                     vx_df_image format)
{
    for (size_t i = 0; i < count; i++) {
        if (table[i].format == format)
            return &table[i];
    }
    return NULL;
}

const vxl_format_info_t *vxlGetFormat(vx_uint32 index)
{
    return index < VXL_COUNT(formats) ? &formats[index] : NULL;
}

const vxl_format_info_t *vxlFindFormat(vx_df_image format)
{
    return find(formats, VXL_COUNT(formats), vxl_format_canonical(format));
}

vx_df_image vxl_format_canonical(vx_df_image format)
{
    return format == VX_DF_IMAGE_RGBA ? VX_DF_IMAGE_RGBX : format;
}

const char *vxl_format_name(vx_df_image format)
{
    const vxl_format_info_t *info = vxlFindFormat(format);
    if (!info)
        info = find(unsupported, VXL_COUNT(unsupported), format);
    if (info)
        return info->name;
    return format == VX_DF_IMAGE_VIRT ? "unspecified" : "unknown";
}

size_t vxl_pixel_bytes(vx_df_image format)
{
    const vxl_format_info_t *info = vxlFindFormat(format);
    return info ? info->pixel_bytes : 0;
}

vx_status vxl_check_format(const char *function, vx_context context, vx_df_image format)
{
    if (vxlFindFormat(format))
        return VX_SUCCESS;
    if (find(unsupported, VXL_COUNT(unsupported), format))
        return vxl_fail(context, VX_ERROR_NOT_SUPPORTED,
                        "%s: expected a format that vxlGetFormat lists, given %s, which is not "
                        "supported yet",
                        function, vxl_format_name(format));
    return vxl_fail(context, VX_ERROR_INVALID_FORMAT,
                    "%s: expected an image format, given %#x (%s)", function, format,
                    vxl_format_name(format));
}

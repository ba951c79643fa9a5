/* A stage's images in the terms of portable code. */
#ifndef VXL_TARGETS_PORT_H
#define VXL_TARGETS_PORT_H

#include "runtime/stage.h"
#include "targets/portable.h"

static inline int vxl_pixel_type(vx_df_image format)
{
    switch (vxl_format_canonical(format)) {
    case VX_DF_IMAGE_U8:
        return PIXEL_U8;
    case VX_DF_IMAGE_U16:
        return PIXEL_U16;
    case VX_DF_IMAGE_S16:
        return PIXEL_S16;
    case VXL_DF_IMAGE_F32:
        return PIXEL_F32;
    case VX_DF_IMAGE_RGB:
        return PIXEL_RGB;
    case VX_DF_IMAGE_RGBX:
        return PIXEL_RGBX;
    default:
        return PIXEL_S32;
    }
}

/* An input's size, type and border; not yet its memory. */
static inline struct image vxl_port_image(const struct vxl_stage *stage, int port)
{
    vx_image input = vxl_input(stage, port);
    const vx_border_t *border = &stage->borders[port];
    struct image image = {.width = (int)input->width,
                          .height = (int)input->height,
                          .type = vxl_pixel_type(input->format)};
    image.edge = border->mode == VX_BORDER_REPLICATE ? EDGE_REPLICATE
                 : border->mode == VXL_BORDER_MIRROR ? EDGE_MIRROR
                                                     : EDGE_CONSTANT;
    if (image.edge == EDGE_CONSTANT) {
        union {
            uint8_t bytes[4];
            uint16_t half;
            int32_t word;
            float real;
        } pixel = {.word = border->constant_value.S32};
        image.fill = load_pixel(pixel.bytes, image.type);
    }
    return image;
}

#endif

#include "runner/files/frame.h"

#include <stdint.h>
#include <stdlib.h>
#include <strings.h>

const vxl_format_info_t *vxy_format_named(const char *name)
{
    const vxl_format_info_t *format;
    for (vx_uint32 i = 0; (format = vxlGetFormat(i)); i++) {
        if (strcasecmp(format->name, name) == 0)
            break;
    }
    return format;
}

struct vxy_raster vxy_raster_for(struct vxy_shape shape)
{
    const vxl_format_info_t *format = vxlFindFormat(shape.format);
    vx_enum type = shape.format == VX_DF_IMAGE_U1 ? VX_TYPE_UINT8 : format->sample_type;
    struct vxy_raster raster = {shape.width, shape.height,
                                vxy_yuv_of(shape.format) ? 3 : format->channels, vxy_type_of(type)};
    raster.white = raster.type->kind == 'u' && raster.type->size <= 2 ? raster.type->max : 0;
    return raster;
}

struct vxy_raster vxy_array_of(const struct vxy_frame *frame)
{
    const struct vxy_yuv *yuv = vxy_yuv_of(frame->shape.format);
    struct vxy_raster array = vxy_raster_for(frame->shape);
    if (yuv) {
        array.channels = yuv->channels[0].step;
        array.height = vxy_frame_size(frame->shape) / vxy_raster_pitch(&array);
    }
    array.samples = frame->bytes;
    return array;
}

size_t vxy_frame_size(struct vxy_shape shape)
{
    return vxy_plane_of(shape, 3).offset;
}

bool vxy_frame_allocate(struct vxy_frame *frame)
{
    struct vxy_shape shape = frame->shape;
    const struct vxy_yuv *yuv = vxy_yuv_of(shape.format);
    frame->bytes = nullptr;
    if (yuv && ((shape.width & yuv->x_shift) || (shape.height & yuv->y_shift)))
        return VXY_FAIL("expected an even width%s for %s, given %ux%u",
                        yuv->y_shift ? " and height" : "", vxlFindFormat(shape.format)->name,
                        shape.width, shape.height);
    struct vxy_raster array = vxy_array_of(frame);
    bool ok = vxy_raster_allocate(&array);
    frame->bytes = array.samples;
    return ok;
}

void vxy_frame_free(struct vxy_frame *frame)
{
    free(frame->bytes);
    frame->bytes = nullptr;
}

static void copy_bits(uint8_t *bytes, uint8_t *bits, size_t count, vx_enum usage)
{
    for (size_t x = 0; x < count; x++) {
        uint8_t *byte = &bits[x / 8];
        unsigned mask = 1u << x % 8;
        if (usage == VX_READ_ONLY)
            bytes[x] = *byte & mask ? UINT8_MAX : 0;
        else
            *byte = bytes[x] ? *byte | mask : *byte & ~mask;
    }
}

static bool copy_plane(const struct vxy_frame *frame, vx_image image, unsigned index, vx_enum usage)
{
    struct vxy_plane plane = vxy_plane_of(frame->shape, index);
    vx_rectangle_t whole = {0, 0, frame->shape.width, frame->shape.height};
    struct vxy_mapping mapping;
    if (!vxy_ok(vxMapImagePatch(image, &whole, index, &mapping.id, &mapping.layout, &mapping.pixels,
                                usage, VX_MEMORY_TYPE_HOST, VX_NOGAP_X)))
        return false;
    for (size_t y = 0; y < plane.rows; y++) {
        uint8_t *own = (uint8_t *)frame->bytes + plane.offset + y * plane.pitch;
        uint8_t *row = (uint8_t *)mapping.pixels + (ptrdiff_t)y * mapping.layout.stride_y;
        if (frame->shape.format == VX_DF_IMAGE_U1)
            copy_bits(own, row, plane.pitch, usage);
        else if (usage == VX_READ_ONLY)
            memcpy(own, row, plane.pitch);
        else
            memcpy(row, own, plane.pitch);
    }
    return vxy_ok(vxUnmapImagePatch(image, mapping.id));
}

bool vxy_frame_copy(const struct vxy_frame *frame, vx_image image, vx_enum usage)
{
    for (unsigned i = 0; vxy_plane_of(frame->shape, i).rows > 0; i++) {
        if (!copy_plane(frame, image, i, usage))
            return false;
    }
    return true;
}

bool vxy_frame_of_image(vx_image image, struct vxy_frame *frame)
{
    frame->shape = vxy_shape_of(image);
    return vxy_frame_allocate(frame) && vxy_frame_copy(frame, image, VX_READ_ONLY);
}

bool vxy_frame_to_raster(struct vxy_frame *frame, struct vxy_raster *raster)
{
    bool wants_gray = raster->wants_gray;
    *raster = vxy_raster_for(frame->shape);
    if (!vxy_yuv_of(frame->shape.format)) {
        raster->samples = frame->bytes;
        frame->bytes = nullptr;
        return true;
    }
    raster->channels = wants_gray ? 1 : 3;
    if (!vxy_raster_allocate(raster))
        return false;
    vxy_yuv_to_raster(frame, raster);
    vxy_frame_free(frame);
    return true;
}

bool vxy_raster_to_frame(struct vxy_raster *raster, vx_df_image format, struct vxy_frame *frame)
{
    *frame = (struct vxy_frame){{raster->width, raster->height, format}, raster->samples};
    if (vxy_yuv_of(format)) {
        if (!vxy_frame_allocate(frame))
            return false;
        vxy_raster_to_yuv(raster, frame);
        free(raster->samples);
    }
    raster->samples = nullptr;
    return true;
}

/* Image files as a graph's inputs. */
#include <stdlib.h>

#include "runner/common/names.h"
#include "runner/files/codecs.h"
#include "runner/files/convert.h"
#include "runner/files/images.h"

static const struct {
    int first_byte;
    bool (*read)(FILE *file, struct vxy_raster *raster);
} readers[] = {
    {0x89, vxy_read_png}, {0xFF, vxy_read_jpeg}, {'P', vxy_read_pnm},
    {0x93, vxy_read_npy}, {'I', vxy_read_tiff},  {'M', vxy_read_tiff},
};

static bool read_stream(FILE *file, struct vxy_raster *raster)
{
    int first_byte = getc(file);
    if (first_byte == EOF)
        return VXY_FAIL("%s", ferror(file) ? strerror(errno) : "the file is empty");
    ungetc(first_byte, file);
    for (size_t i = 0; i < VXY_COUNT(readers); i++) {
        if (readers[i].first_byte == first_byte)
            return readers[i].read(file, raster);
    }
    return VXY_FAIL("expected a PNG, JPEG, TIFF, PGM, PPM or .npy image");
}

static bool read_file(const char *path, struct vxy_raster *raster)
{
    FILE *file = fopen(path, "rbe");
    if (!file)
        return VXY_FAIL("%s", strerror(errno));
    bool ok = read_stream(file, raster);
    fclose(file);
    return ok;
}

bool vxy_read_raster(const char *path, struct vxy_raster *raster)
{
    *raster = (struct vxy_raster){};
    return read_file(path, raster);
}

/* Keeping colour or grey counts most, then the kind of number, then depth, then alpha. */
static unsigned likeness(vx_df_image format, const struct vxy_raster *raster)
{
    struct vxy_raster held = vxy_raster_for((struct vxy_shape){.format = format});
    const struct vxy_type *type = held.type;
    const struct vxy_type *own = raster->type;
    unsigned colour = 16 * ((held.channels >= 3) == (raster->channels >= 3));
    if (format == VX_DF_IMAGE_U1 || vxy_yuv_of(format))
        return colour;
    bool is_wide = type->size == 4 && (own->kind == 'f' ? type->kind == 'f' : type->kind == 'i');
    return colour + 8 * (type == own) + 4 * is_wide + 2 * (held.channels == raster->channels) +
           (held.channels != 4);
}

static const vxl_format_info_t *candidate(const vxl_port_info_t *input, vx_uint32 index)
{
    if (input->format_count == 0)
        return vxlGetFormat(index);
    return index < input->format_count ? vxlFindFormat(input->formats[index]) : nullptr;
}

vx_df_image vxy_nearest_format(const vxl_port_info_t *input, const struct vxy_raster *raster)
{
    vx_df_image best = candidate(input, 0)->format;
    const vxl_format_info_t *format;
    for (vx_uint32 i = 1; (format = candidate(input, i)); i++) {
        if (likeness(format->format, raster) > likeness(best, raster))
            best = format->format;
    }
    return best;
}

/* Signed and 32-bit integers are counts, such as disparities, and have no white to scale to. */
static bool convert_depth(struct vxy_raster *raster, const struct vxy_type *type,
                          const vxl_port_info_t *input)
{
    const double declared[2] = {0, raster->white};
    bool has_white = type->kind == 'f' || (type->kind == 'u' && type->size <= 2);
    bool is_under_8_bits = raster->white < UINT8_MAX;
    bool is_rescaled = has_white && raster->white > 0 && (type != raster->type || is_under_8_bits);
    if (input->has_range)
        return vxy_set_type(raster, type, input->range);
    if (raster->type->kind == 'f' && type->kind != 'f')
        vxy_set_error("its float samples need a range to become %s", type->name);
    else if (vxy_set_type(raster, type, is_rescaled ? declared : nullptr))
        return true;
    return VXY_FAIL("%s; declare the values of black and white, as in '%s: {format: ..., range: "
                    "[0, 1]}'",
                    vxy_error_text(), input->name);
}

/* Whatever is not 0 is set. */
static bool convert_to_mask(struct vxy_raster *raster, const vxl_port_info_t *input)
{
    const struct vxy_type *bytes = vxy_type_of(VX_TYPE_UINT8);
    if ((input->has_range && !vxy_set_type(raster, bytes, input->range)) ||
        !vxy_set_channels(raster, 1))
        return false;
    for (size_t i = 0; i < vxy_raster_count(raster); i++)
        ((uint8_t *)raster->samples)[i] = vxy_load(raster->type, raster->samples, i) != 0 ? 255 : 0;
    raster->type = bytes;
    return true;
}

static bool convert(struct vxy_raster *raster, const vxl_port_info_t *input,
                    struct vxy_frame *frame)
{
    vx_df_image format = vxy_nearest_format(input, raster);
    struct vxy_raster wanted = vxy_raster_for((struct vxy_shape){.format = format});
    bool ok = format == VX_DF_IMAGE_U1 ? convert_to_mask(raster, input)
                                       : convert_depth(raster, wanted.type, input) &&
                                             vxy_set_channels(raster, wanted.channels);
    return ok && vxy_raster_to_frame(raster, format, frame);
}

/* Takes an array that holds the planes of one of the input's YUV formats, as they are written. */
static bool take_planes(struct vxy_raster *array, const vxl_port_info_t *input,
                        struct vxy_frame *frame)
{
    vx_df_image format = vxy_nearest_format(input, array);
    const struct vxy_yuv *yuv = vxy_yuv_of(format);
    if (!yuv || array->type->type != VX_TYPE_UINT8 || array->channels != yuv->channels[0].step ||
        (array->width & yuv->x_shift))
        return false;
    size_t rows_for_two = vxy_array_of(&(struct vxy_frame){{2, 2, format}}).height;
    size_t height = array->height * 2 / rows_for_two;
    if (height * rows_for_two != array->height * 2 || (height & yuv->y_shift))
        return false;
    *frame = (struct vxy_frame){{array->width, height, format}, array->samples};
    array->samples = nullptr;
    return true;
}

bool vxy_load_frame(const char *path, const vxl_port_info_t *input, struct vxy_frame *frame)
{
    const struct vxy_raster photo = vxy_raster_for((struct vxy_shape){.format = VX_DF_IMAGE_RGB});
    struct vxy_raster raster = {.wants_gray = !input->has_range &&
                                              vxy_nearest_format(input, &photo) == VX_DF_IMAGE_U8};
    frame->bytes = nullptr;
    bool ok = read_file(path, &raster) &&
              ((vxy_has_extension(path, ".npy") && take_planes(&raster, input, frame)) ||
               convert(&raster, input, frame));
    free(raster.samples);
    return ok || VXY_FAIL_IN(path);
}

static bool accepts(const vxl_port_info_t *input, vx_df_image format)
{
    for (vx_uint32 i = 0; i < input->format_count; i++) {
        if (input->formats[i] == format)
            return true;
    }
    return input->format_count == 0;
}

static bool repack(struct vxy_frame *frame, vx_df_image format)
{
    struct vxy_frame repacked = {{frame->shape.width, frame->shape.height, format}};
    if (!vxy_frame_allocate(&repacked))
        return false;
    vxy_yuv_to_yuv(frame, &repacked);
    vxy_frame_free(frame);
    *frame = repacked;
    return true;
}

bool vxy_fit_frame(struct vxy_frame *frame, const vxl_port_info_t *input, unsigned orientation)
{
    struct vxy_raster raster = vxy_raster_for(frame->shape);
    vx_df_image format = vxy_nearest_format(input, &raster);
    bool is_plain = !input->has_range && orientation <= 1;
    if (is_plain && accepts(input, frame->shape.format))
        return true;
    if (is_plain && vxy_yuv_of(frame->shape.format) && vxy_yuv_of(format))
        return repack(frame, format);
    raster.wants_gray = vxy_raster_for((struct vxy_shape){.format = format}).channels == 1;
    bool ok = vxy_frame_to_raster(frame, &raster) && vxy_turn_upright(&raster, orientation) &&
              convert(&raster, input, frame);
    free(raster.samples);
    return ok;
}

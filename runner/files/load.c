/* Image files as a graph's inputs. */
#include <errno.h>
#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "runner/common/image.h"
#include "runner/files/codecs.h"
#include "runner/files/files.h"

static const struct {
    int first_byte;
    bool (*read)(FILE *file, struct vxy_raster *raster);
} readers[] = {
    {0x89, vxy_read_png},
    {0xFF, vxy_read_jpeg},
    {'P', vxy_read_pnm},
    {0x93, vxy_read_npy},
};

static bool read_stream(FILE *file, struct vxy_raster *raster)
{
    int first_byte = ungetc(getc(file), file);
    if (first_byte == EOF)
        return VXY_FAIL("%s", ferror(file) ? strerror(errno) : "the file is empty");
    for (size_t i = 0; i < VXY_COUNT(readers); i++) {
        if (readers[i].first_byte == first_byte)
            return readers[i].read(file, raster);
    }
    return VXY_FAIL("expected a PNG, JPEG, PGM, PPM or .npy image");
}

bool vxy_read_raster(const char *path, struct vxy_raster *raster)
{
    *raster = (struct vxy_raster){0};
    FILE *file = fopen(path, "rbe");
    if (!file)
        return VXY_FAIL("%s", strerror(errno));
    bool ok = read_stream(file, raster);
    fclose(file);
    return ok;
}

/* Keeping colour or grey counts most, then the kind of number, then depth, then alpha. */
static unsigned likeness(const vxl_format_info_t *format, const struct vxy_raster *raster)
{
    const struct vxy_type *type = vxy_type_of(format->sample_type);
    const struct vxy_type *own = raster->type;
    bool is_wide = type->size == 4 && (own->kind == 'f' ? type->kind == 'f' : type->kind == 'i');
    return 16 * ((format->channels >= 3) == (raster->channels >= 3)) + 8 * (type == own) +
           4 * is_wide + 2 * (format->channels == raster->channels) + (format->channels != 4);
}

static const vxl_format_info_t *candidate(const vxl_port_info_t *input, vx_uint32 index)
{
    if (input->format_count == 0)
        return vxlGetFormat(index);
    return index < input->format_count ? vxlFindFormat(input->formats[index]) : NULL;
}

static const vxl_format_info_t *nearest_format(const vxl_port_info_t *input,
                                               const struct vxy_raster *raster)
{
    const vxl_format_info_t *best = candidate(input, 0);
    const vxl_format_info_t *format;
    for (vx_uint32 i = 1; (format = candidate(input, i)); i++) {
        if (likeness(format, raster) > likeness(best, raster))
            best = format;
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
    else if (vxy_set_type(raster, type, is_rescaled ? declared : NULL))
        return true;
    return VXY_FAIL("%s; declare the values of black and white, as in '%s: {format: ..., range: "
                    "[0, 1]}'",
                    vxy_error_text(), input->name);
}

/* The gray node's formula, for the depths that the node does not take. */
static void deep_gray(struct vxy_raster *raster)
{
    static const double weights[3] = {0.299, 0.587, 0.114};
    for (size_t i = 0; i < raster->width * raster->height; i++) {
        double sum = 0;
        for (size_t c = 0; c < 3; c++)
            sum += weights[c] * vxy_load(raster->type, raster->samples, i * raster->channels + c);
        vxy_store(raster->type, raster->samples, i,
                  raster->type->kind == 'f' ? sum : floor(sum + 0.5));
    }
    raster->channels = 1;
}

static vx_image upload(vx_context context, const struct vxy_raster *raster, vx_df_image format)
{
    vx_image image = vxCreateImage(context, raster->width, raster->height, format);
    if (vxy_created(image) &&
        vxy_copy_image(image, raster->samples, vxy_raster_pitch(raster), VX_WRITE_ONLY))
        return image;
    vxy_release(image);
    return NULL;
}

static bool run_gray(vx_context context, vx_image colour, vx_image gray)
{
    vx_graph graph = vxCreateGraph(context);
    vx_node node = vxlGrayNode(graph, colour, gray);
    bool ok = vxy_created(node) && vxy_ok(vxSetNodeTarget(node, VX_TARGET_STRING, "cpu")) &&
              vxy_ok(vxProcessGraph(graph));
    vxy_release(node);
    vxy_release(graph);
    return ok;
}

static vx_image upload_as_gray(vx_context context, const struct vxy_raster *raster)
{
    vx_image colour =
        upload(context, raster, raster->channels == 4 ? VX_DF_IMAGE_RGBX : VX_DF_IMAGE_RGB);
    if (!colour)
        return NULL;
    vx_image gray = vxCreateImage(context, raster->width, raster->height, VX_DF_IMAGE_U8);
    if (!vxy_created(gray) || !run_gray(context, colour, gray)) {
        vxy_release(gray);
        gray = NULL;
    }
    vxy_release(colour);
    return gray;
}

static vx_image convert(vx_context context, struct vxy_raster *raster, const vxl_port_info_t *input)
{
    const vxl_format_info_t *format = nearest_format(input, raster);
    const struct vxy_type *type = vxy_type_of(format->sample_type);
    bool becomes_gray = raster->channels >= 3 && format->channels == 1;
    if (!convert_depth(raster, type, input))
        return NULL;
    if (becomes_gray && format->format == VX_DF_IMAGE_U8)
        return upload_as_gray(context, raster);
    if (becomes_gray)
        deep_gray(raster);
    return vxy_set_channels(raster, format->channels) ? upload(context, raster, format->format)
                                                      : NULL;
}

vx_image vxy_load_image(vx_context context, const char *path, const vxl_port_info_t *input)
{
    struct vxy_raster raster;
    vx_image image = vxy_read_raster(path, &raster) ? convert(context, &raster, input) : NULL;
    free(raster.samples);
    if (!image)
        vxy_set_error("%s: %s", path, vxy_error_text());
    return image;
}

/* A frame as the bytes of an image file, whose extension picks the format. */
#include <math.h>
#include <stdlib.h>

#include "runner/common/names.h"
#include "runner/files/codecs.h"
#include "runner/files/convert.h"
#include "runner/files/images.h"

static const struct file_kind {
    const char *extensions;
    bool (*write)(FILE *file, const struct vxy_raster *raster);
    double largest; /* sample; 0 if any is held exactly */
    size_t least_channels, most_channels;
    vx_uint32 longest_side;
} kinds[] = {
    {".png", vxy_write_png, UINT16_MAX, 1, 4},
    {".jpg .jpeg", vxy_write_jpeg, UINT8_MAX, 1, 3, 65500},
    {".tif .tiff", vxy_write_tiff, 0, 1, 4},
    {".pgm", vxy_write_pnm, UINT16_MAX, 1, 1},
    {".ppm", vxy_write_pnm, UINT16_MAX, 3, 3},
    {".pnm", vxy_write_pnm, UINT16_MAX, 1, 3},
    {".npy", vxy_write_npy, 0, 1, 4},
};

static const struct file_kind *kind_of(const char *path)
{
    size_t i = 0;
    while (i + 1 < VXY_COUNT(kinds) && !vxy_has_extension_in(path, kinds[i].extensions))
        i++;
    return &kinds[i];
}

/* Signed values spread evenly about 0, which becomes mid-grey. */
static void find_view_range(const struct vxy_raster *raster, double range[2])
{
    vxy_find_extremes(raster, range);
    if (range[0] < 0) {
        range[1] = fmax(-range[0], range[1]);
        range[0] = -range[1];
    } else if (!(range[0] < range[1])) {
        range[0] = 0;
        range[1] = range[1] > 0 ? range[1] : 1;
    }
}

bool vxy_make_viewable(struct vxy_frame *frame, const double *range)
{
    struct vxy_raster raster = {};
    double own[2];
    bool ok = vxy_frame_to_raster(frame, &raster) &&
              vxy_set_channels(&raster, raster.channels >= 3 ? 3 : 1);
    if (ok && !range)
        find_view_range(&raster, own);
    ok = ok && vxy_set_type(&raster, vxy_type_of(VX_TYPE_UINT8), range ? range : own) &&
         vxy_raster_to_frame(&raster, raster.channels == 1 ? VX_DF_IMAGE_U8 : VX_DF_IMAGE_RGB,
                             frame);
    free(raster.samples);
    return ok;
}

static bool refuse_floats(const char *name, const char *extension)
{
    return VXY_FAIL("'%s' has float samples, which %s cannot hold; use .npy or .tif, or --view %s "
                    "for a picture",
                    name, extension, name);
}

bool vxy_check_shape(const char *path, const char *name, struct vxy_shape shape)
{
    const struct file_kind *kind = kind_of(path);
    const char *extension = strrchr(path, '.');
    struct vxy_raster raster = vxy_raster_for(shape);
    if (kind->largest > 0 && raster.type->kind == 'f')
        return refuse_floats(name, extension);
    if (kind->most_channels == 1 && raster.channels > 1)
        return VXY_FAIL("'%s' is %s, and %s is grey; use .ppm or .png", name,
                        vxlFindFormat(shape.format)->name, extension);
    if (kind->longest_side &&
        (shape.width > kind->longest_side || shape.height > kind->longest_side))
        return VXY_FAIL("'%s' is %ux%u, and %s stops at %u a side; use .png", name, shape.width,
                        shape.height, extension, kind->longest_side);
    return true;
}

/* Counts, such as disparities, take the least depth that holds them. */
bool vxy_fit_depth(struct vxy_raster *raster, const char *name, const char *extension,
                   double largest)
{
    double range[2];
    if (raster->type->kind == 'f')
        return refuse_floats(name, extension);
    if (raster->type->kind == 'u' && raster->type->max <= largest)
        return true;
    vxy_find_extremes(raster, range);
    if (range[0] < 0 || range[1] > largest)
        return VXY_FAIL("'%s' has values from %.0f to %.0f, and %s holds 0 to %.0f; use %s, or "
                        "--view %s for a picture",
                        name, range[0], range[1], extension, largest,
                        range[0] >= 0 && range[1] <= UINT16_MAX ? ".png or .npy" : ".npy or .tif",
                        name);
    return vxy_set_type(raster, vxy_type_of(range[1] > UINT8_MAX ? VX_TYPE_UINT16 : VX_TYPE_UINT8),
                        nullptr);
}

static bool write_array(const struct vxy_frame *frame, FILE *file)
{
    struct vxy_raster array = vxy_array_of(frame);
    if (frame->shape.format == VX_DF_IMAGE_U1) {
        array.white = 1;
        for (size_t i = 0; i < vxy_raster_count(&array); i++)
            ((uint8_t *)array.samples)[i] &= 1;
    }
    return vxy_write_npy(file, &array);
}

bool vxy_write_frame(const char *path, const char *name, struct vxy_frame *frame, FILE *file)
{
    const struct file_kind *kind = kind_of(path);
    if (kind->write == vxy_write_npy)
        return write_array(frame, file);
    struct vxy_raster raster = {};
    bool ok = vxy_check_shape(path, name, frame->shape) && vxy_frame_to_raster(frame, &raster);
    size_t channels = raster.channels < kind->least_channels  ? kind->least_channels
                      : raster.channels > kind->most_channels ? kind->most_channels
                                                              : raster.channels;
    ok = ok && vxy_set_channels(&raster, channels) &&
         (kind->largest == 0 || vxy_fit_depth(&raster, name, strrchr(path, '.'), kind->largest)) &&
         kind->write(file, &raster);
    free(raster.samples);
    return ok;
}

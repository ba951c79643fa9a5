/* A graph's outputs as the bytes of a file, whose extension picks the format. */
#include <math.h>
#include <stdint.h>
#include <stdlib.h>

#include "runner/common/image.h"
#include "runner/common/names.h"
#include "runner/files/codecs.h"
#include "runner/files/files.h"

struct file_kind {
    const char *extension;
    /* For images: */
    bool (*write)(FILE *file, const struct vxy_raster *raster);
    double largest;  /* sample; 0 if every format is held exactly */
    size_t channels; /* 0 for grey or colour */
    vx_uint32 longest_side;
};

static const struct file_kind image_kinds[] = {
    {".png", vxy_write_png, UINT16_MAX},
    {".jpg", vxy_write_jpeg, UINT8_MAX, .longest_side = 65500},
    {".jpeg", vxy_write_jpeg, UINT8_MAX, .longest_side = 65500},
    {".pgm", vxy_write_pnm, UINT16_MAX, .channels = 1},
    {".ppm", vxy_write_pnm, UINT16_MAX, .channels = 3},
    {".pnm", vxy_write_pnm, UINT16_MAX},
    {".npy", vxy_write_npy},
    {NULL},
};

static const struct file_kind table_kinds[] = {{".json"}, {".csv"}, {NULL}};

static const struct file_kind *kind_of(const struct vxy_output *output)
{
    vx_enum type = output->port->type;
    const char *type_name = vxy_choice_name(vxy_object_types, type);
    if (type != VX_TYPE_IMAGE && type != VX_TYPE_ARRAY && type != VX_TYPE_SCALAR) {
        vxy_set_error("writing a %s is not supported yet", type_name);
        return NULL;
    }
    const struct file_kind *kinds = type == VX_TYPE_IMAGE ? image_kinds : table_kinds;
    for (const struct file_kind *kind = kinds; kind->extension; kind++) {
        if (vxy_has_extension(output->path, kind->extension))
            return kind;
    }
    vxy_set_error("expected the %s '%s' to go to a file that ends in", type_name,
                  output->port->name);
    for (const struct file_kind *kind = kinds; kind->extension; kind++) {
        const char *separator = kind == kinds ? "" : kind[1].extension ? "," : " or";
        vxy_set_error("%s%s %s", vxy_error_text(), separator, kind->extension);
    }
    return NULL;
}

static bool check_image(const struct vxy_output *output, const struct file_kind *kind)
{
    struct vxy_shape shape = vxy_shape_of((vx_image)output->object);
    const vxl_format_info_t *format = vxlFindFormat(shape.format);
    const char *name = output->port->name;
    if (kind->largest > 0 && vxy_type_of(format->sample_type)->kind == 'f')
        return VXY_FAIL("'%s' is %s, which %s cannot hold; use .npy", name, format->name,
                        kind->extension);
    if (kind->channels == 1 && format->channels > 1)
        return VXY_FAIL("'%s' is %s, and %s is grey; use .ppm or .png", name, format->name,
                        kind->extension);
    if (kind->longest_side &&
        (shape.width > kind->longest_side || shape.height > kind->longest_side))
        return VXY_FAIL("'%s' is %ux%u, and %s stops at %u a side; use .png", name, shape.width,
                        shape.height, kind->extension, kind->longest_side);
    return true;
}

bool vxy_check_extension(const struct vxy_output *output)
{
    const struct file_kind *kind = kind_of(output);
    return (kind && (!output->object || !kind->write || check_image(output, kind))) ||
           VXY_FAIL("%s: %s", output->path, vxy_error_text());
}

/* The values are kept. Counts, such as disparities, take the least depth that holds them. */
static bool fit_depth(const struct vxy_output *output, const struct file_kind *kind,
                      struct vxy_raster *raster)
{
    if (raster->type->kind == 'u' && raster->type->max <= kind->largest)
        return true;
    double least = INFINITY;
    double most = -INFINITY;
    for (size_t i = 0; i < vxy_raster_count(raster); i++) {
        double value = vxy_load(raster->type, raster->samples, i);
        least = value < least ? value : least;
        most = value > most ? value : most;
    }
    if (least < 0 || most > kind->largest)
        return VXY_FAIL("'%s' has values from %.0f to %.0f, and %s holds 0 to %.0f; use %s",
                        output->port->name, least, most, kind->extension, kind->largest,
                        least >= 0 && most <= UINT16_MAX ? ".png or .npy" : ".npy");
    return vxy_set_type(raster, vxy_type_of(most > UINT8_MAX ? VX_TYPE_UINT16 : VX_TYPE_UINT8),
                        NULL);
}

static bool write_image(const struct vxy_output *output, const struct file_kind *kind, FILE *file)
{
    vx_image image = (vx_image)output->object;
    struct vxy_shape shape = vxy_shape_of(image);
    const vxl_format_info_t *format = vxlFindFormat(shape.format);
    struct vxy_raster raster = {shape.width, shape.height, format->channels,
                                vxy_type_of(format->sample_type)};
    size_t channels = kind->channels ? kind->channels : format->channels >= 3 ? 3 : 1;
    bool ok = vxy_raster_allocate(&raster) &&
              vxy_copy_image(image, raster.samples, vxy_raster_pitch(&raster), VX_READ_ONLY);
    if (ok && kind->largest > 0)
        ok = fit_depth(output, kind, &raster) && vxy_set_channels(&raster, channels);
    ok = ok && kind->write(file, &raster);
    free(raster.samples);
    return ok;
}

static bool check_number(const struct vxy_output *output, double value, bool is_json)
{
    return !is_json || isfinite(value) ||
           VXY_FAIL("'%s' has the value %g, which .json cannot hold; use .csv", output->port->name,
                    value);
}

/* Nine digits bring back any float, and seventeen any double. */
static bool write_keypoints(const struct vxy_output *output, bool is_json, FILE *file)
{
    vx_array array = (vx_array)output->object;
    vx_enum item = VX_TYPE_INVALID;
    vx_size count = 0;
    vxQueryArray(array, VX_ARRAY_ITEMTYPE, &item, sizeof item);
    vxQueryArray(array, VX_ARRAY_NUMITEMS, &count, sizeof count);
    if (item != VX_TYPE_KEYPOINT)
        return VXY_FAIL("writing an array of anything but keypoints is not supported yet");
    vx_keypoint_t *points = calloc(count + 1, sizeof *points);
    if (!points)
        return VXY_FAIL("out of memory");
    bool ok = count == 0 || vxy_ok(vxCopyArrayRange(array, 0, count, sizeof *points, points,
                                                    VX_READ_ONLY, VX_MEMORY_TYPE_HOST));
    fputs(is_json ? "[" : "x,y,strength\n", file);
    for (size_t i = 0; ok && i < count; i++) {
        const vx_keypoint_t *point = &points[i];
        ok = check_number(output, point->strength, is_json);
        if (is_json)
            fprintf(file, "%s\n  {\"x\": %d, \"y\": %d, \"strength\": %.9g}", i ? "," : "",
                    point->x, point->y, point->strength);
        else
            fprintf(file, "%d,%d,%.9g\n", point->x, point->y, point->strength);
    }
    if (is_json)
        fputs(count ? "\n]\n" : "]\n", file);
    free(points);
    return ok;
}

static bool write_scalar(const struct vxy_output *output, bool is_json, FILE *file)
{
    vx_scalar scalar = (vx_scalar)output->object;
    vx_enum item = VX_TYPE_INVALID;
    vxQueryScalar(scalar, VX_SCALAR_TYPE, &item, sizeof item);
    const struct vxy_type *type = vxy_type_of(item);
    max_align_t stored;
    if (!type)
        return VXY_FAIL("writing a scalar that is not a number is not supported yet");
    if (!vxy_ok(vxCopyScalar(scalar, &stored, VX_READ_ONLY, VX_MEMORY_TYPE_HOST)))
        return false;
    double value = vxy_load(type, &stored, 0);
    if (!is_json)
        fprintf(file, "%s\n", output->port->name);
    fprintf(file, "%.*g\n", item == VX_TYPE_FLOAT32 ? 9 : 17, value);
    return check_number(output, value, is_json);
}

bool vxy_write_output(const struct vxy_output *output, FILE *file)
{
    const struct file_kind *kind = kind_of(output);
    if (!kind)
        return false;
    if (kind->write)
        return check_image(output, kind) && write_image(output, kind, file);
    bool is_json = vxy_has_extension(output->path, ".json");
    return (output->port->type == VX_TYPE_ARRAY ? write_keypoints : write_scalar)(output, is_json,
                                                                                  file);
}

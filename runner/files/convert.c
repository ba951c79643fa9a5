#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "runner/files/files.h"

static void replace(struct vxy_raster *raster, const struct vxy_raster *converted)
{
    free(raster->samples);
    *raster = *converted;
}

/* Inlined with a constant size, so that the copies are plain moves. */
static inline void copy_channels(const struct vxy_raster *from, struct vxy_raster *to, size_t size)
{
    const char *source = from->samples;
    char *target = to->samples;
    size_t step = from->channels >= 3 ? size : 0;
    size_t colours = to->channels >= 3 ? 3 : 1;
    for (size_t left = from->width * from->height; left > 0; left--) {
        for (size_t c = 0; c < colours; c++)
            memcpy(target + c * size, source + c * step, size);
        if (to->channels == 4)
            vxy_store(to->type, target, 3, to->white);
        source += from->channels * size;
        target += to->channels * size;
    }
}

bool vxy_set_channels(struct vxy_raster *raster, size_t channels)
{
    struct vxy_raster converted = *raster;
    converted.channels = channels;
    if (channels == raster->channels)
        return true;
    if (!vxy_raster_allocate(&converted))
        return false;
    if (raster->type->size == 1)
        copy_channels(raster, &converted, 1);
    else
        copy_channels(raster, &converted, raster->type->size);
    replace(raster, &converted);
    return true;
}

bool vxy_set_type(struct vxy_raster *raster, const struct vxy_type *type, const double *range)
{
    struct vxy_raster converted = *raster;
    converted.type = type;
    converted.white = type->kind == 'f' ? 1 : type->max;
    if (type == raster->type && !range) {
        *raster = converted;
        return true;
    }
    if (!vxy_raster_allocate(&converted))
        return false;
    for (size_t i = 0; i < vxy_raster_count(raster); i++) {
        double value = vxy_load(raster->type, raster->samples, i);
        if (range)
            value = (value - range[0]) * converted.white / (range[1] - range[0]);
        /* fmax turns NaN into 0. */
        if (range && type->kind != 'f')
            value = fmin(fmax(floor(value + 0.5), 0), converted.white);
        if (!vxy_fits(type, value)) {
            size_t pixel = i / raster->channels;
            free(converted.samples);
            return VXY_FAIL("the value %.10g at (%zu, %zu) does not fit in %s", value,
                            pixel % raster->width, pixel / raster->width, type->name);
        }
        vxy_store(type, converted.samples, i, value);
    }
    replace(raster, &converted);
    return true;
}

#include "runner/files/convert.h"

#include <endian.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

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
        if (to->channels == 4 && from->channels == 2)
            memcpy(target + 3 * size, source + size, size);
        else if (to->channels == 4)
            vxy_store(to->type, target, 3, to->white);
        source += from->channels * size;
        target += to->channels * size;
    }
}

/* As in the gray node: the sum in thousandths is exact in a float, and with 500.5 added, truncating
 * the quotient rounds halves up. */
static inline uint8_t gray_of(int32_t red, int32_t green, int32_t blue)
{
    float sum = (float)red * 299 + (float)green * 587 + (float)blue * 114 + 500.5f;
    return (uint8_t)(int32_t)(sum * 0.001f);
}

static inline void rgbx_to_gray(const uint8_t *restrict colour, uint8_t *restrict gray,
                                size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint32_t pixel;
        memcpy(&pixel, colour + 4 * i, sizeof pixel);
        pixel = le32toh(pixel);
        gray[i] = gray_of(pixel & 0xff, pixel >> 8 & 0xff, pixel >> 16 & 0xff);
    }
}

#ifdef __x86_64__
__attribute__((target("avx2"))) static void rgbx_to_gray_avx2(const uint8_t *restrict colour,
                                                              uint8_t *restrict gray, size_t count)
{
    rgbx_to_gray(colour, gray, count);
}
#endif

void vxy_rgbx_to_gray(const uint8_t *restrict colour, uint8_t *restrict gray, size_t count)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2")) {
        rgbx_to_gray_avx2(colour, gray, count);
        return;
    }
#endif
    rgbx_to_gray(colour, gray, count);
}

static void make_gray(struct vxy_raster *raster)
{
    static const double weights[3] = {0.299, 0.587, 0.114};
    size_t count = raster->width * raster->height;
    size_t channels = raster->channels;
    uint8_t *bytes = raster->samples;
    raster->channels = 1;
    if (raster->type->type == VX_TYPE_UINT8) {
        for (size_t i = 0; i < count; i++)
            bytes[i] =
                gray_of(bytes[i * channels], bytes[i * channels + 1], bytes[i * channels + 2]);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        double sum = 0;
        for (size_t c = 0; c < 3; c++)
            sum += weights[c] * vxy_load(raster->type, raster->samples, i * channels + c);
        /* A 64-bit sample may be past the type's range of exact numbers. */
        if (raster->type->kind != 'f')
            sum = fmin(fmax(floor(sum + 0.5), raster->type->min), raster->type->max);
        vxy_store(raster->type, raster->samples, i, sum);
    }
}

bool vxy_set_channels(struct vxy_raster *raster, size_t channels)
{
    if (channels == 1 && raster->channels >= 3)
        make_gray(raster);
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

static double rescale(double value, const double *range, const struct vxy_raster *to)
{
    value = (value - range[0]) * to->white / (range[1] - range[0]);
    /* fmax turns NaN into 0. */
    return to->type->kind == 'f' ? value : fmin(fmax(floor(value + 0.5), 0), to->white);
}

/* Inlined with a constant size, as copy_channels is. */
static inline void look_up(const struct vxy_raster *from, const char *table, char *to, size_t size)
{
    size_t count = vxy_raster_count(from);
    const uint8_t *bytes = from->samples;
    const uint16_t *words = from->samples;
    bool is_narrow = from->type->size == 1;
    for (size_t i = 0; i < count; i++)
        memcpy(to + i * size, table + (is_narrow ? bytes[i] : words[i]) * size, size);
}

/* Rescales each possible value once. False where that does not pay, or a value would not fit. */
static bool rescale_by_table(const struct vxy_raster *from, const double *range,
                             const struct vxy_raster *to)
{
    size_t size = to->type->size;
    if (from->type->kind != 'u' || from->type->size > 2 || size > 4 ||
        (double)vxy_raster_count(from) < from->type->max)
        return false;
    size_t entries = (size_t)from->type->max + 1;
    char *table = calloc(entries, size);
    bool ok = table != nullptr;
    for (size_t i = 0; ok && i < entries; i++) {
        double value = rescale((double)i, range, to);
        if ((ok = vxy_fits(to->type, value)))
            vxy_store(to->type, table, i, value);
    }
    if (ok && size == 1)
        look_up(from, table, to->samples, 1);
    else if (ok && size == 2)
        look_up(from, table, to->samples, 2);
    else if (ok)
        look_up(from, table, to->samples, 4);
    free(table);
    return ok;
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
    bool is_done = range && rescale_by_table(raster, range, &converted);
    for (size_t i = 0; !is_done && i < vxy_raster_count(raster); i++) {
        double value = vxy_load(raster->type, raster->samples, i);
        if (range)
            value = rescale(value, range, &converted);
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

void vxy_find_extremes(const struct vxy_raster *raster, double extremes[2])
{
    extremes[0] = INFINITY;
    extremes[1] = -INFINITY;
    for (size_t i = 0; i < vxy_raster_count(raster); i++) {
        double value = vxy_load(raster->type, raster->samples, i);
        if (!isfinite(value))
            continue;
        extremes[0] = value < extremes[0] ? value : extremes[0];
        extremes[1] = value > extremes[1] ? value : extremes[1];
    }
}

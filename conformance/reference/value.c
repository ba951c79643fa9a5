#include "conformance/reference/value.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *allocate(size_t count, size_t size)
{
    void *memory = calloc(count ? count : 1, size);
    if (!memory) {
        perror("calloc");
        abort();
    }
    return memory;
}

struct value new_image(vx_df_image format, int width, int height)
{
    return new_like(&(struct value){
        .type = VX_TYPE_IMAGE, .format = vxlFindFormat(format), .width = width, .height = height});
}

struct value new_like(const struct value *value)
{
    struct value like = *value;
    if (like.type == VX_TYPE_IMAGE) {
        like.pitch = row_bytes(&like);
        like.pixels = allocate(like.height, like.pitch);
        like.valid = (vx_rectangle_t){0, 0, like.width, like.height};
    } else if (like.type == VX_TYPE_ARRAY) {
        like.points = allocate(like.capacity, sizeof(*like.points));
        like.count = 0;
    }
    return like;
}

void free_value(struct value *value)
{
    free(value->pixels);
    free(value->points);
    value->pixels = NULL;
    value->points = NULL;
}

double load_sample(const void *pixel, const vxl_format_info_t *format, int channel)
{
    switch (format->sample_type) {
    case VX_TYPE_UINT8:
        return ((const uint8_t *)pixel)[channel];
    case VX_TYPE_UINT16:
        return ((const uint16_t *)pixel)[channel];
    case VX_TYPE_INT16:
        return ((const int16_t *)pixel)[channel];
    case VX_TYPE_UINT32:
        return ((const uint32_t *)pixel)[channel];
    case VX_TYPE_INT32:
        return ((const int32_t *)pixel)[channel];
    default:
        return ((const float *)pixel)[channel];
    }
}

void store_sample(void *pixel, const vxl_format_info_t *format, int channel, double number)
{
    size_t size = format->pixel_bytes / format->channels;
    if (format->sample_type == VX_TYPE_FLOAT32)
        ((float *)pixel)[channel] = (float)number;
    else if (size == 1)
        ((uint8_t *)pixel)[channel] = (uint8_t)number;
    else if (size == 2)
        ((uint16_t *)pixel)[channel] = (uint16_t)(int64_t)number;
    else
        ((uint32_t *)pixel)[channel] = (uint32_t)(int64_t)number;
}

static int inside(int64_t index, int size, vx_enum mode)
{
    if (index >= 0 && index < size)
        return (int)index;
    if (mode != VXL_BORDER_MIRROR || size == 1)
        return index < 0 ? 0 : size - 1;
    int64_t period = 2 * ((int64_t)size - 1), phase = llabs(index) % period;
    return (int)(phase < size ? phase : period - phase);
}

double bordered_at(const struct value *image, const vx_border_t *border, int64_t x, int64_t y)
{
    bool outside = x < 0 || y < 0 || x >= image->width || y >= image->height;
    if (outside && border->mode == VX_BORDER_CONSTANT)
        return load_sample(&border->constant_value, image->format, 0);
    return sample_at(image, inside(x, image->width, border->mode),
                     inside(y, image->height, border->mode), 0);
}

bool is_empty(vx_rectangle_t rectangle)
{
    return rectangle.start_x >= rectangle.end_x || rectangle.start_y >= rectangle.end_y;
}

bool same_region(vx_rectangle_t a, vx_rectangle_t b)
{
    return (is_empty(a) && is_empty(b)) || memcmp(&a, &b, sizeof(a)) == 0;
}

bool explain(char why[TEXT_SIZE], const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(why, TEXT_SIZE, format, arguments);
    va_end(arguments);
    return false;
}

static bool same_number(double a, double b)
{
    return isnan(a) ? isnan(b) : a == b && !signbit(a) == !signbit(b);
}

static bool same_image(const struct value *expected, const struct value *given, char why[TEXT_SIZE])
{
    for (int y = 0; y < expected->height; y++) {
        if (!memcmp(pixel_address(expected, 0, y), pixel_address(given, 0, y), row_bytes(given)))
            continue;
        for (int x = 0; x < expected->width; x++) {
            for (int c = 0; c < (int)expected->format->channels; c++) {
                double a = sample_at(expected, x, y, c), b = sample_at(given, x, y, c);
                if (!same_number(a, b))
                    return explain(why, "at %d,%d, channel %d: expected %.9g, got %.9g", x, y, c, a,
                                   b);
            }
        }
    }
    vx_rectangle_t a = expected->valid, b = given->valid;
    return same_region(a, b) ||
           explain(why, "expected the valid region %u,%u to %u,%u, got %u,%u to %u,%u", a.start_x,
                   a.start_y, a.end_x, a.end_y, b.start_x, b.start_y, b.end_x, b.end_y);
}

static bool same_array(const struct value *expected, const struct value *given, char why[TEXT_SIZE])
{
    for (size_t i = 0; i < expected->count && i < given->count; i++) {
        const vx_keypoint_t *a = &expected->points[i], *b = &given->points[i];
        if (a->x != b->x || a->y != b->y || !same_number(a->strength, b->strength))
            return explain(why, "item %zu: expected %d,%d of strength %.9g, got %d,%d of %.9g", i,
                           a->x, a->y, a->strength, b->x, b->y, b->strength);
        if (a->tracking_status != b->tracking_status || !same_number(a->scale, b->scale) ||
            !same_number(a->orientation, b->orientation) || !same_number(a->error, b->error))
            return explain(why, "item %zu: wrong tracking status, scale, orientation or error", i);
    }
    return expected->count == given->count ||
           explain(why, "expected %zu items, got %zu", expected->count, given->count);
}

bool same_value(const struct value *expected, const struct value *given, char why[TEXT_SIZE])
{
    if (expected->type == VX_TYPE_IMAGE)
        return same_image(expected, given, why);
    if (expected->type == VX_TYPE_ARRAY)
        return same_array(expected, given, why);
    return same_number(expected->number, given->number) ||
           explain(why, "expected %.9g, got %.9g", expected->number, given->number);
}

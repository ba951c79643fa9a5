/* What code for every target may use: the dialect's words on the CPU (the GPU has them from its
 * prelude), pixel types, and the border rule. */
#ifndef VXL_TARGETS_PORTABLE_H
#define VXL_TARGETS_PORTABLE_H

#ifndef VXL_GPU

#include <math.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define INLINE static inline __attribute__((always_inline))
#define GLOBAL
#define ROLLED
#ifdef __clang__
#define UNROLL _Pragma("unroll 8")
#else
#define UNROLL _Pragma("GCC unroll 8")
#endif

/* Names a function in a file that is compiled once for each instruction set. */
#if defined(VXL_AVX512)
#define PER_ISA(name) vxl_##name##_wide
#elif defined(VXL_AVX2) || defined(VXL_NEON)
#define PER_ISA(name) vxl_##name##_vector
#else
#define PER_ISA(name) vxl_##name##_generic
#endif

#define divide(a, b) ((a) / (b))
#define square_root(x) sqrtf(x)
#define rough_sqrt(x) sqrtf(x)

INLINE int32_t float_bits(float value)
{
    int32_t bits;
    memcpy(&bits, &value, sizeof(bits));
    return bits;
}

INLINE float bits_float(int32_t bits)
{
    float value;
    memcpy(&value, &bits, sizeof(value));
    return value;
}

#endif

/* How a pixel is stored. In a 32-bit lane, a colour pixel is R | G << 8 | B << 16, with anything in
 * the top byte, and a float is its bits. */
enum {
    PIXEL_U8,
    PIXEL_U16,
    PIXEL_S16,
    PIXEL_S32,
    PIXEL_F32,
    PIXEL_RGB,
    PIXEL_RGBX,
};

INLINE int pixel_size(int type)
{
    if (type == PIXEL_U16 || type == PIXEL_S16)
        return 2;
    return type == PIXEL_U8 ? 1 : type == PIXEL_RGB ? 3 : 4;
}

INLINE int32_t load_pixel(GLOBAL const uint8_t *pixel, int type)
{
    if (type == PIXEL_U8)
        return *pixel;
    if (type == PIXEL_U16)
        return *(GLOBAL const uint16_t *)pixel;
    if (type == PIXEL_S16)
        return *(GLOBAL const int16_t *)pixel;
    if (type == PIXEL_RGB || type == PIXEL_RGBX)
        return pixel[0] | pixel[1] << 8 | pixel[2] << 16;
    if (type == PIXEL_F32)
        return float_bits(*(GLOBAL const float *)pixel);
    return *(GLOBAL const int32_t *)pixel;
}

INLINE void store_pixel(GLOBAL uint8_t *pixel, int type, int32_t value)
{
    if (type == PIXEL_U16 || type == PIXEL_S16) {
        *(GLOBAL uint16_t *)pixel = (uint16_t)value;
    } else if (type == PIXEL_F32) {
        *(GLOBAL float *)pixel = bits_float(value);
    } else if (type == PIXEL_S32) {
        *(GLOBAL int32_t *)pixel = value;
    } else {
        for (int i = 0; i < pixel_size(type); i++)
            pixel[i] = (uint8_t)(value >> 8 * i);
    }
}

enum {
    EDGE_CONSTANT,
    EDGE_REPLICATE,
    EDGE_MIRROR,
};

/* The index in [0, size) that stands for i, or -1 for the constant. |i| is at most 2^30 + 1. */
INLINE int edge_index(int i, int size, int edge)
{
    if (edge == EDGE_CONSTANT)
        return (uint32_t)i < (uint32_t)size ? i : -1;
    if (edge == EDGE_REPLICATE)
        return i < 0 ? 0 : i < size ? i : size - 1;
    int period = size > 1 ? 2 * (size - 1) : 1;
    i = (int)abs(i);
    if (i >= period)
        i %= period;
    return i < size ? i : period - i;
}

/* A whole image, for a stage that picks its own pixels. */
struct image {
    GLOBAL uint8_t *pixels;
    int64_t pitch;
    int width, height;
    int type, edge;
    int32_t fill; /* the border's constant, as load_pixel would give it */
};

/* Under a constant border the nearest pixel is read anyway, and then replaced. A branch for each
 * pixel of a window would cost a GPU far more registers. */
INLINE int substitute_index(int i, int size, int edge)
{
    return edge_index(i, size, edge == EDGE_CONSTANT ? EDGE_REPLICATE : edge);
}

INLINE int or_fill(const struct image *image, int x, int y, int value)
{
    if (image->edge != EDGE_CONSTANT)
        return value;
    int outside = (x | (image->width - 1 - x)) >> 31 | (y | (image->height - 1 - y)) >> 31;
    return (value & ~outside) | (image->fill & outside);
}

/* Any pixel, under the image's border rule. */
INLINE int32_t fetch_pixel(const struct image *image, int x, int y)
{
    GLOBAL const uint8_t *row =
        image->pixels + substitute_index(y, image->height, image->edge) * image->pitch;
    int column = substitute_index(x, image->width, image->edge);
    return or_fill(image, x, y, load_pixel(row + column * pixel_size(image->type), image->type));
}

#endif

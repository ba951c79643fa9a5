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

/* A body inlined for every format is slow to build without optimisation, or with sanitizers. */
#if defined(__OPTIMIZE__) && !defined(VXL_SANITIZED)
#define INLINE static inline __attribute__((always_inline))
#else
#define INLINE static inline
#endif
#define GLOBAL
#define ROLLED
#ifdef __clang__
#define UNROLL /* Clang unrolls short loops unasked, and a count made some five times slower. */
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

/* How a pixel is stored: a sample type, plus 8 for each further interleaved channel. In a 32-bit
 * lane a float is its bits, and 8-bit channels are R | G << 8 | B << 16 | X << 24, with anything in
 * an X that the pixel lacks. */
enum {
    PIXEL_U8,
    PIXEL_U16,
    PIXEL_S16,
    PIXEL_S32,
    PIXEL_F32,
    PIXEL_U32,
    PIXEL_U1, /* only in memory: a body sees PIXEL_U8 */
    PIXEL_U8X2 = PIXEL_U8 + 8,
    PIXEL_F32X2 = PIXEL_F32 + 8,
    PIXEL_RGB = PIXEL_U8 + 16,
    PIXEL_U16X3 = PIXEL_U16 + 16,
    PIXEL_F32X3 = PIXEL_F32 + 16,
    PIXEL_RGBX = PIXEL_U8 + 24,
    PIXEL_U16X4 = PIXEL_U16 + 24,
    PIXEL_F32X4 = PIXEL_F32 + 24,
};

INLINE int sample_type(int type)
{
    return type & 7;
}
INLINE int pixel_channels(int type)
{
    return (type >> 3) + 1;
}
INLINE int with_channels(int type, int channels)
{
    return sample_type(type) + 8 * (channels - 1);
}

INLINE int sample_size(int type)
{
    int sample = sample_type(type);
    if (sample == PIXEL_U16 || sample == PIXEL_S16)
        return 2;
    return sample == PIXEL_U8 || sample == PIXEL_U1 ? 1 : 4;
}
INLINE int pixel_size(int type)
{
    return sample_size(type) * pixel_channels(type);
}

/* A pixel is held in 32-bit words: one for all its channels if they have 8 bits, else one each. */
INLINE int pixel_words(int type)
{
    return sample_size(type) == 1 ? 1 : pixel_channels(type);
}
INLINE int word_type(int type)
{
    return type == PIXEL_U8X2 ? PIXEL_U16 : sample_size(type) == 1 ? type : sample_type(type);
}
INLINE int word_of_channel(int type, int channel)
{
    return sample_size(type) == 1 ? 0 : channel;
}
INLINE int32_t channel_in_word(int32_t word, int type, int channel)
{
    return type != PIXEL_U8 && sample_type(type) == PIXEL_U8 ? word >> 8 * channel & 0xff : word;
}

/* These two take a word's type. */
INLINE int32_t load_pixel(GLOBAL const uint8_t *pixel, int type)
{
    if (type == PIXEL_U8)
        return *pixel;
    if (type == PIXEL_U16)
        return *(GLOBAL const uint16_t *)pixel;
    if (type == PIXEL_S16)
        return *(GLOBAL const int16_t *)pixel;
    if (type == PIXEL_RGB || type == PIXEL_RGBX)
        return (int32_t)(pixel[0] | pixel[1] << 8 | pixel[2] << 16 |
                         (type == PIXEL_RGBX ? (uint32_t)pixel[3] << 24 : 0));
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
    } else if (type == PIXEL_S32 || type == PIXEL_U32) {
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

/* A whole image, for a stage that picks its own pixels; or a table, as rows of bytes. */
struct image {
    GLOBAL uint8_t *pixels;
    int64_t pitch;
    int width, height;
    int type, edge;
    int32_t fill[4]; /* the words of the border's constant */
};

/* Under a constant border the nearest pixel is read anyway, and then replaced. A branch for each
 * pixel of a window would cost a GPU far more registers. */
INLINE int substitute_index(int i, int size, int edge)
{
    return edge_index(i, size, edge == EDGE_CONSTANT ? EDGE_REPLICATE : edge);
}

INLINE int or_fill(const struct image *image, int x, int y, int word, int value)
{
    if (image->edge != EDGE_CONSTANT)
        return value;
    int outside = (x | (image->width - 1 - x)) >> 31 | (y | (image->height - 1 - y)) >> 31;
    return (value & ~outside) | (image->fill[word] & outside);
}

/* A word of any pixel, under the image's border rule. */
INLINE int32_t fetch_word(const struct image *image, int x, int y, int word)
{
    GLOBAL const uint8_t *row =
        image->pixels + substitute_index(y, image->height, image->edge) * image->pitch;
    int column = substitute_index(x, image->width, image->edge), type = image->type;
    int32_t value = type == PIXEL_U1
                        ? (row[column >> 3] >> (column & 7) & 1) * 255
                        : load_pixel(row + column * pixel_size(type) + word * sample_size(type),
                                     word_type(type));
    return or_fill(image, x, y, word, value);
}

INLINE int32_t fetch_pixel(const struct image *image, int x, int y)
{
    return fetch_word(image, x, y, 0);
}

INLINE int32_t fetch_channel(const struct image *image, int type, int channel, int x, int y)
{
    return channel_in_word(fetch_word(image, x, y, word_of_channel(type, channel)), type, channel);
}

/* Where a stage's pixel is in an input of another size, along one axis. */
enum {
    HALF_SIZE = -1, /* (i + offset) / 2, rounded down */
    SAME_SIZE,      /* i + offset */
    TWICE_SIZE,     /* 2 * i + offset */
};

INLINE int scaled_index(int i, int offset, int scale)
{
    return scale == HALF_SIZE ? (i + offset) >> 1 : (scale == TWICE_SIZE ? 2 * i : i) + offset;
}

/* What a reduction accumulates. It starts as zeros, and any bins follow it, as uint32_t. */
enum {
    TOTAL_SUMS = 6,
    TOTAL_EXTREMES = 4,
    TOTAL_EXTREMES_WORD = 2 * TOTAL_SUMS,
    TOTAL_BINS_WORD = TOTAL_EXTREMES_WORD + TOTAL_EXTREMES,
};

struct totals {
    int64_t sums[TOTAL_SUMS];
    uint32_t extremes[TOTAL_EXTREMES]; /* keys, of which the largest is kept */
};

INLINE uint32_t extreme_key(int32_t value, int is_min)
{
    return (uint32_t)value ^ (is_min ? 0x7fffffffu : 0x80000000u);
}
INLINE int32_t total_min(GLOBAL const struct totals *totals, int slot)
{
    return (int32_t)(totals->extremes[slot] ^ 0x7fffffffu);
}
INLINE int32_t total_max(GLOBAL const struct totals *totals, int slot)
{
    return (int32_t)(totals->extremes[slot] ^ 0x80000000u);
}
INLINE GLOBAL const uint32_t *total_bins(GLOBAL const struct totals *totals)
{
    return (GLOBAL const uint32_t *)(totals + 1);
}

#endif

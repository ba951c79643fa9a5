/* The contents of a node's parameters, in plain memory. */
#ifndef VXL_CONFORMANCE_VALUE_H
#define VXL_CONFORMANCE_VALUE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <vxlite/vxlite.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))

struct value {
    vx_enum type;      /* VX_TYPE_IMAGE, _SCALAR, _ARRAY, _MATRIX or _THRESHOLD */
    vx_enum item_type; /* of a scalar */

    /* An image. An ROI shares the pixels of its parent. */
    const vxl_format_info_t *format; /* also of the image that a threshold applies to */
    int width, height;
    uint8_t *pixels;
    size_t pitch;
    vx_rectangle_t valid;

    /* A scalar. */
    double number;

    /* An array. */
    vx_keypoint_t *points;
    size_t count, capacity;

    /* A matrix, as in mathematics. */
    int rows, columns;
    float entries[3][3];
    bool transposed;

    /* A threshold. A binary one has its value in upper. */
    bool is_range;
    double lower, upper, when_true, when_false;
};

/* Zeroed memory, or the end of the test. */
void *allocate(size_t count, size_t size);

/* A wholly valid image of zeros. */
struct value new_image(vx_df_image format, int width, int height);
/* A value of the same kind and size, with memory of its own that holds zeros. */
struct value new_like(const struct value *value);
void free_value(struct value *value);

static inline size_t row_bytes(const struct value *image)
{
    return (size_t)image->width * image->format->pixel_bytes;
}

static inline uint8_t *pixel_address(const struct value *image, int x, int y)
{
    return image->pixels + (size_t)y * image->pitch + (size_t)x * image->format->pixel_bytes;
}

double load_sample(const void *pixel, const vxl_format_info_t *format, int channel);
/* The number must fit the format. */
void store_sample(void *pixel, const vxl_format_info_t *format, int channel, double number);

static inline double sample_at(const struct value *image, int x, int y, int channel)
{
    return load_sample(pixel_address(image, x, y), image->format, channel);
}

/* The first channel at any coordinates. Undefined and auto borders replicate. */
double bordered_at(const struct value *image, const vx_border_t *border, int64_t x, int64_t y);

bool is_empty(vx_rectangle_t rectangle);
bool same_region(vx_rectangle_t a, vx_rectangle_t b);

enum {
    TEXT_SIZE = 256
};

/* Whether two values of one kind and size hold the same bytes, the payloads of NaNs aside. If not,
 * why gets the first difference. */
bool same_value(const struct value *expected, const struct value *given, char why[TEXT_SIZE]);

/* Writes why, and returns false. */
__attribute__((format(printf, 2, 3))) bool explain(char why[TEXT_SIZE], const char *format, ...);

#endif

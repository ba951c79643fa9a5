#include "nodes/pyramid/columns.h"

enum {
    /* Before a line's first sum inside the image: room for the border, and aligned. */
    MARGIN = 64,
    VECTOR_BYTES = 4 * LANES_32,
};

/* There is at least a vector of samples. */
INLINE void sum_vectors(uint8_t *restrict sums, const uint8_t *const *from, ptrdiff_t count,
                        int type, struct taps taps, int radius)
{
    const uint8_t *rows[MAX_TAPS];
    UNROLL
    for (int k = 0; k <= 2 * radius; k++)
        rows[k] = from[k];
    for (ptrdiff_t next = 0; next < count; next += sum_lanes(type)) {
        ptrdiff_t i = VXL_MIN(next, count - sum_lanes(type));
        vi16 whole = splat_i16(0);
        vf32 real = splat_f32(-0.0f);
        UNROLL
        for (int k = 0; k <= 2 * radius; k++) {
            const uint8_t *samples = rows[k] + i * sample_size(type);
            if (type == PIXEL_U8)
                whole += splat_i16(whole_weight(taps, k)) * load_i16(samples, type);
            else
                real = fma_f32(splat_f32(real_weight(taps, k)),
                               sample_to_f32(load_i32(samples, type), type), real);
        }
        if (type == PIXEL_U8)
            store_i16(sums + 2 * i, PIXEL_S16, whole);
        else
            store_i32(sums + 4 * i, PIXEL_F32, bits_of_f32(real));
    }
}

/* Constant weights are cheaper. */
INLINE void sum_of_type(uint8_t *sums, const uint8_t *const *rows, ptrdiff_t count, int type,
                        struct taps taps)
{
    if (taps.radius == 2)
        sum_vectors(sums, rows, count, type, binomial_taps(2), 2);
    else if (taps.digits == binomial_taps(1).digits)
        sum_vectors(sums, rows, count, type, binomial_taps(1), 1);
    else if (taps.digits == doubling_taps(0).digits)
        sum_vectors(sums, rows, count, type, doubling_taps(0), 1);
    else if (taps.radius == 1)
        sum_vectors(sums, rows, count, type, doubling_taps(1), 1);
    else
        sum_vectors(sums, rows, count, type, binomial_taps(0), 0);
}

/* It may write a whole vector of sums. */
static void sum_samples(uint8_t *sums, const uint8_t *const *rows, ptrdiff_t count, int type,
                        struct taps taps)
{
    alignas(VECTOR_BYTES) uint8_t padded[MAX_TAPS][VECTOR_BYTES];
    const uint8_t *padded_rows[MAX_TAPS];
    if (count < sum_lanes(type)) {
        memset(padded, 0, sizeof(padded));
        for (int k = 0; k < MAX_TAPS; k++)
            padded_rows[k] = memcpy(padded[k], rows[k], (size_t)count * sample_size(type));
        rows = padded_rows;
        count = sum_lanes(type);
    }
    if (type == PIXEL_U8)
        sum_of_type(sums, rows, count, PIXEL_U8, taps);
    else if (type == PIXEL_U16)
        sum_of_type(sums, rows, count, PIXEL_U16, taps);
    else if (type == PIXEL_S16)
        sum_of_type(sums, rows, count, PIXEL_S16, taps);
    else
        sum_of_type(sums, rows, count, PIXEL_F32, taps);
}

uint8_t *PER_ISA(sum_columns)(const struct image *image, int first, int last, int y,
                              struct taps taps, uint8_t *line, uint8_t *spare)
{
    int type = sample_type(image->type), channels = pixel_channels(image->type);
    int start = VXL_MAX(first, 0), end = VXL_MIN(last + 1, image->width);
    const uint8_t *rows[MAX_TAPS];
    for (int k = 0; k < MAX_TAPS; k++) {
        int offset = VXL_MIN(k - taps.radius, taps.radius);
        int row = edge_index(y + offset, image->height, image->edge);
        rows[k] = row < 0 ? constant_row(spare, image, end - start)
                          : image->pixels + row * image->pitch + start * pixel_size(image->type);
    }
    uint8_t *sums = line + MARGIN;
    sum_samples(sums, rows, (ptrdiff_t)(end - start) * channels, type, taps);

    ptrdiff_t size = channels * sum_size(type);
    alignas(VECTOR_BYTES) uint8_t constant_sums[4 * VECTOR_BYTES];
    if (image->edge == EDGE_CONSTANT) {
        const uint8_t *pixel = constant_row(spare, image, 1);
        const uint8_t *const same[MAX_TAPS] = {pixel, pixel, pixel, pixel, pixel};
        sum_samples(constant_sums, same, channels, type, taps);
    }
    for (int x = first < start ? first : end; x <= last; x = x + 1 == start ? end : x + 1) {
        int inside = edge_index(x, image->width, image->edge);
        copy_pixel(sums + (x - start) * size,
                   inside < 0 ? constant_sums : sums + (inside - start) * size, (size_t)size);
    }
    return sums + (first - start) * size;
}

/* Samples as a file holds them: row by row, channels interleaved, in the host's byte order. */
#ifndef VXL_RUNNER_COMMON_RASTER_H
#define VXL_RUNNER_COMMON_RASTER_H

#include <stdio.h>

#include "runner/common/numbers.h"

struct vxy_raster {
    size_t width, height;
    size_t channels; /* grey, grey and alpha, RGB, or RGB and alpha */
    const struct vxy_type *type;
    double white;    /* the top of the range that the file declares from 0, or 0 if it has none */
    void *samples;   /* from malloc. A function that fails may leave it for the caller to free. */
    bool wants_gray; /* lets a reader turn 8-bit colour into grey on the way, which is faster */
};

static inline size_t vxy_raster_count(const struct vxy_raster *raster)
{
    return raster->width * raster->height * raster->channels;
}

static inline size_t vxy_raster_pitch(const struct vxy_raster *raster)
{
    return raster->width * raster->channels * raster->type->size;
}

bool vxy_fits_memory(double bytes);
/* INFINITY for a pipe or a device. */
double vxy_file_size(FILE *file);

/* Allocates the samples, unless the size is past the limits. */
bool vxy_raster_allocate(struct vxy_raster *raster);

/* As vxy_raster_allocate, but first refuses a file that is too short to hold the pixels at that
 * many to a byte, so that a false header costs nothing. With INFINITY, for a compression that has
 * no such bound, the limit in docs/limits.md still applies. */
bool vxy_raster_allocate_for(struct vxy_raster *raster, FILE *file, double pixels_per_byte);

bool vxy_read_samples(FILE *file, void *samples, size_t size, size_t count, bool big_endian);
bool vxy_write_samples(FILE *file, const void *samples, size_t size, size_t count, bool big_endian);

/* Allocates the samples and reads them, uncompressed. */
bool vxy_raster_read(struct vxy_raster *raster, FILE *file, bool big_endian);
bool vxy_raster_write(const struct vxy_raster *raster, FILE *file, bool big_endian);

/* Moves the pixels: (x, y) comes from the old pixel number first + x * x_step + y * y_step. */
bool vxy_raster_rearrange(struct vxy_raster *raster, size_t width, size_t height, size_t first,
                          ptrdiff_t x_step, ptrdiff_t y_step);

/* Always false: says why a read from the file came up short. */
bool vxy_short_read(FILE *file);

/* After the samples: more of them would show that the header is wrong. Spaces may follow, and
 * another image, which starts with that byte. */
bool vxy_check_end(FILE *file, int first_byte);

bool vxy_read_npy(FILE *file, struct vxy_raster *raster);
bool vxy_write_npy(FILE *file, const struct vxy_raster *raster);

#endif

#include "runner/common/raster.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool check_size(const struct vxy_raster *raster)
{
    if (raster->width >= 1 && raster->width <= VXL_MAX_DIMENSION && raster->height >= 1 &&
        raster->height <= VXL_MAX_DIMENSION)
        return true;
    return VXY_FAIL("expected a width and a height from 1 to %d, given %zux%zu", VXL_MAX_DIMENSION,
                    raster->width, raster->height);
}

bool vxy_fits_memory(double bytes)
{
    return bytes <= (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
}

bool vxy_raster_allocate(struct vxy_raster *raster)
{
    raster->samples = nullptr;
    if (!check_size(raster))
        return false;
    double bytes = (double)vxy_raster_pitch(raster) * (double)raster->height;
    if (vxy_fits_memory(bytes))
        raster->samples = calloc(raster->height, vxy_raster_pitch(raster));
    return raster->samples || VXY_FAIL("%zux%zu pixels need %.0f MB, more memory than there is",
                                       raster->width, raster->height, bytes / 1e6);
}

double vxy_file_size(FILE *file)
{
    struct stat info;
    return fstat(fileno(file), &info) == 0 && S_ISREG(info.st_mode) ? (double)info.st_size
                                                                    : INFINITY;
}

bool vxy_raster_allocate_for(struct vxy_raster *raster, FILE *file, double pixels_per_byte)
{
    constexpr double always_allowed = 1 << 26;
    constexpr double most_per_byte = 1 << 16;
    double pixels = (double)raster->width * (double)raster->height;
    double bytes = vxy_file_size(file);
    if (!check_size(raster))
        return false;
    if (pixels > bytes * pixels_per_byte)
        return VXY_FAIL("the file is truncated: %.0f bytes cannot hold %zux%zu pixels", bytes,
                        raster->width, raster->height);
    if (pixels > always_allowed && pixels > bytes * most_per_byte)
        return VXY_FAIL("%zux%zu pixels in %.0f bytes are over the limit of %.0f pixels to a byte",
                        raster->width, raster->height, bytes, most_per_byte);
    return vxy_raster_allocate(raster);
}

static bool needs_swap(size_t size, bool big_endian)
{
    return size > 1 && big_endian != (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__);
}

static void swap_bytes(unsigned char *bytes, size_t count, size_t size)
{
    for (; count > 0; count--, bytes += size) {
        for (size_t i = 0; i < size / 2; i++) {
            unsigned char byte = bytes[i];
            bytes[i] = bytes[size - 1 - i];
            bytes[size - 1 - i] = byte;
        }
    }
}

bool vxy_short_read(FILE *file)
{
    return VXY_FAIL("%s", ferror(file) ? strerror(errno) : "the file is truncated");
}

bool vxy_check_end(FILE *file, int first_byte)
{
    int next = getc(file);
    while (isspace(next))
        next = getc(file);
    return next == EOF || next == first_byte ||
           VXY_FAIL("expected the file to end after the samples that its header declares");
}

bool vxy_read_samples(FILE *file, void *samples, size_t size, size_t count, bool big_endian)
{
    if (fread(samples, size, count, file) != count)
        return vxy_short_read(file);
    if (needs_swap(size, big_endian))
        swap_bytes(samples, count, size);
    return true;
}

bool vxy_write_samples(FILE *file, const void *samples, size_t size, size_t count, bool big_endian)
{
    unsigned char chunk[1 << 16];
    const unsigned char *next = samples;
    for (size_t left = size * count; left > 0;) {
        size_t bytes = left < sizeof chunk ? left : sizeof chunk;
        memcpy(chunk, next, bytes);
        if (needs_swap(size, big_endian))
            swap_bytes(chunk, bytes / size, size);
        if (fwrite(chunk, 1, bytes, file) != bytes)
            return VXY_FAIL("%s", strerror(errno));
        next += bytes;
        left -= bytes;
    }
    return true;
}

bool vxy_raster_read(struct vxy_raster *raster, FILE *file, bool big_endian)
{
    size_t size = raster->type->size;
    return vxy_raster_allocate_for(raster, file, 1.0 / (double)(raster->channels * size)) &&
           vxy_read_samples(file, raster->samples, size, vxy_raster_count(raster), big_endian);
}

bool vxy_raster_write(const struct vxy_raster *raster, FILE *file, bool big_endian)
{
    return vxy_write_samples(file, raster->samples, raster->type->size, vxy_raster_count(raster),
                             big_endian);
}

bool vxy_raster_rearrange(struct vxy_raster *raster, size_t width, size_t height, size_t first,
                          ptrdiff_t x_step, ptrdiff_t y_step)
{
    struct vxy_raster moved = *raster;
    moved.width = width;
    moved.height = height;
    if (!vxy_raster_allocate(&moved))
        return false;
    size_t bytes = raster->channels * raster->type->size;
    char *to = moved.samples;
    for (size_t y = 0; y < height; y++) {
        for (size_t x = 0; x < width; x++, to += bytes)
            memcpy(to, (char *)raster->samples + (first + x * x_step + y * y_step) * bytes, bytes);
    }
    free(raster->samples);
    *raster = moved;
    return true;
}

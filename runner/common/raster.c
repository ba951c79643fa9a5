#include "runner/common/raster.h"

#include <errno.h>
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

bool vxy_raster_allocate(struct vxy_raster *raster)
{
    raster->samples = NULL;
    if (!check_size(raster))
        return false;
    double bytes = (double)vxy_raster_pitch(raster) * (double)raster->height;
    if (bytes <= (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE))
        raster->samples = calloc(raster->height, vxy_raster_pitch(raster));
    return raster->samples || VXY_FAIL("%zux%zu pixels need %.0f MB, more memory than there is",
                                       raster->width, raster->height, bytes / 1e6);
}

bool vxy_raster_allocate_for(struct vxy_raster *raster, FILE *file, double pixels_per_byte)
{
    struct stat info;
    if (!check_size(raster))
        return false;
    if (fstat(fileno(file), &info) == 0 && S_ISREG(info.st_mode) &&
        (double)raster->width * (double)raster->height > (double)info.st_size * pixels_per_byte)
        return VXY_FAIL("the file is truncated: %lld bytes cannot hold %zux%zu pixels",
                        (long long)info.st_size, raster->width, raster->height);
    return vxy_raster_allocate(raster);
}

static bool needs_swap(const struct vxy_raster *raster, bool big_endian)
{
    return raster->type->size > 1 && big_endian != (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__);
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

bool vxy_raster_read(struct vxy_raster *raster, FILE *file, bool big_endian)
{
    size_t size = raster->type->size;
    if (!vxy_raster_allocate_for(raster, file, 1.0 / (double)(raster->channels * size)))
        return false;
    size_t count = vxy_raster_count(raster);
    if (fread(raster->samples, size, count, file) != count)
        return vxy_short_read(file);
    if (needs_swap(raster, big_endian))
        swap_bytes(raster->samples, count, size);
    return true;
}

bool vxy_raster_write(const struct vxy_raster *raster, FILE *file, bool big_endian)
{
    unsigned char chunk[1 << 16];
    const unsigned char *next = raster->samples;
    for (size_t left = vxy_raster_pitch(raster) * raster->height; left > 0;) {
        size_t bytes = left < sizeof chunk ? left : sizeof chunk;
        memcpy(chunk, next, bytes);
        if (needs_swap(raster, big_endian))
            swap_bytes(chunk, bytes / raster->type->size, raster->type->size);
        if (fwrite(chunk, 1, bytes, file) != bytes)
            return VXY_FAIL("%s", strerror(errno));
        next += bytes;
        left -= bytes;
    }
    return true;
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

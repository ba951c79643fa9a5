#include <stdlib.h>

#include <png.h>

#include "runner/files/codecs.h"
#include "runner/files/convert.h"

/* Deflate shrinks data by at most 1032 to 1, and a pixel takes at least a bit. */
#define MOST_PIXELS_PER_BYTE (1032.0 * 8)

static void on_error(png_structp png, png_const_charp text)
{
    FILE *file = png_get_error_ptr(png);
    if (feof(file) || ferror(file))
        vxy_short_read(file);
    else
        vxy_set_error("bad PNG: %s", text);
    png_longjmp(png, 1);
}

/* Warnings are about chunks that do not affect the samples. */
static void on_warning(png_structp, png_const_charp) {}

/* libpng only warns of a chunk that it has no memory for, such as the one with the orientation. */
static png_voidp allocate(png_structp png, png_alloc_size_t size)
{
    void *block = malloc(size);
    *(bool *)png_get_mem_ptr(png) |= !block;
    return block;
}

static png_bytep row_of(const struct vxy_raster *raster, size_t y)
{
    return (png_bytep)raster->samples + y * vxy_raster_pitch(raster);
}

static bool decode(png_structp png, png_infop info, FILE *file, struct vxy_raster *raster)
{
    png_init_io(png, file);
    /* The raster applies the limits, with a better message. */
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    /* Compressed texts and profiles would be inflated to gigabytes, only to be ignored. */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_AS_DEFAULT, (png_const_bytep) "eXIf", 1);
    /* Otherwise a damaged orientation would be passed over. */
    png_set_crc_action(png, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
    png_read_info(png, info);
    int color = png_get_color_type(png, info);
    bool has_alpha = color & PNG_COLOR_MASK_ALPHA;
    raster->width = png_get_image_width(png, info);
    raster->height = png_get_image_height(png, info);
    raster->channels = (color & PNG_COLOR_MASK_COLOR ? 3 : 1) + has_alpha;
    raster->type = vxy_type_of(png_get_bit_depth(png, info) == 16 ? VX_TYPE_UINT16 : VX_TYPE_UINT8);
    raster->white = raster->type->max;
    if (!vxy_raster_allocate_for(raster, file, MOST_PIXELS_PER_BYTE))
        return false;

    png_set_expand(png);
    if (!has_alpha)
        png_set_strip_alpha(png);
    if (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__)
        png_set_swap(png);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    if (png_get_rowbytes(png, info) != vxy_raster_pitch(raster))
        png_error(png, "unexpected row size");
    for (int pass = 0; pass < passes; pass++) {
        for (size_t y = 0; y < raster->height; y++)
            png_read_row(png, row_of(raster, y), nullptr);
    }
    png_read_end(png, info);
    png_bytep exif = nullptr;
    png_uint_32 exif_size = 0;
    return !png_get_eXIf_1(png, info, &exif_size, &exif) ||
           vxy_turn_by_exif(raster, exif, exif_size);
}

static bool try_decode(png_structp png, png_infop info, FILE *file, struct vxy_raster *raster)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    return decode(png, info, file, raster);
}

bool vxy_read_png(FILE *file, struct vxy_raster *raster)
{
    bool has_run_out = false;
    png_structp png = png_create_read_struct_2(PNG_LIBPNG_VER_STRING, file, on_error, on_warning,
                                               &has_run_out, allocate, nullptr);
    png_infop info = png_create_info_struct(png);
    bool ok = vxy_allocated(info) && try_decode(png, info, file, raster);
    png_destroy_read_struct(&png, &info, nullptr);
    return has_run_out ? vxy_allocated(nullptr) : ok;
}

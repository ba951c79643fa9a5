#include "conformance/runner/samples.h"

#include <jpeglib.h>
#include <png.h>

static const unsigned char exif[] =
    VXY_EXIF_LABEL "\0MM\0*\0\0\0\10\0\1\1\22\0\3\0\0\0\1\0\6\0\0\0\0\0\0";

static unsigned char *row_of(size_t y)
{
    static unsigned char row[3 * SAMPLE_WIDTH];
    for (size_t x = 0; x < sizeof row; x++)
        row[x] = (x * 5 + y * y * 3) % 16;
    return row;
}

void write_sample_jpeg(const char *path, unsigned form)
{
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct codec = {.err = jpeg_std_error(&errors)};
    FILE *file = fopen(path, "wb");
    ck_assert_ptr_nonnull(file);
    jpeg_create_compress(&codec);
    jpeg_stdio_dest(&codec, file);
    codec.image_width = SAMPLE_WIDTH;
    codec.image_height = SAMPLE_HEIGHT;
    codec.input_components = 3;
    codec.in_color_space = JCS_RGB;
    jpeg_set_defaults(&codec);
    codec.arith_code = (form & ARITHMETIC) != 0;
    if (form & PROGRESSIVE)
        jpeg_simple_progression(&codec);
    jpeg_start_compress(&codec, TRUE);
    jpeg_write_marker(&codec, JPEG_APP0 + 1, (const JOCTET *)"http://ns", 9);
    jpeg_write_marker(&codec, JPEG_APP0 + 1, exif, sizeof exif);
    jpeg_write_marker(&codec, JPEG_APP0 + 1, exif, 12);
    while (codec.next_scanline < SAMPLE_HEIGHT)
        jpeg_write_scanlines(&codec, &(JSAMPROW){row_of(codec.next_scanline)}, 1);
    jpeg_finish_compress(&codec);
    jpeg_destroy_compress(&codec);
    ck_assert_int_eq(fclose(file), 0);
}

void write_sample_png(const char *path)
{
    const png_color palette[16] = {{9, 200, 30}, {255}, {0, 0, 99}};
    const png_text text = {PNG_TEXT_COMPRESSION_zTXt, "Title", "sample"};
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
    png_infop info = png_create_info_struct(png);
    FILE *file = fopen(path, "wb");
    ck_assert(file && info);
    png_init_io(png, file);
    png_set_IHDR(png, info, SAMPLE_WIDTH, SAMPLE_HEIGHT, 8, PNG_COLOR_TYPE_PALETTE,
                 PNG_INTERLACE_ADAM7, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_PLTE(png, info, palette, COUNT(palette));
    png_set_text(png, info, &text, 1);
    png_set_eXIf_1(png, info, sizeof exif - sizeof VXY_EXIF_LABEL,
                   (png_bytep)exif + sizeof VXY_EXIF_LABEL);
    png_write_info(png, info);
    for (int y = 0, passes = png_set_interlace_handling(png); y < passes * SAMPLE_HEIGHT; y++)
        png_write_row(png, row_of(y % SAMPLE_HEIGHT));
    png_write_end(png, nullptr);
    png_destroy_write_struct(&png, &info);
    ck_assert_int_eq(fclose(file), 0);
}

/* TIFF files in the layouts that other programs write. */
#include <stdlib.h>

#include <tiffio.h>

#include "conformance/runner/rasters.h"

enum {
    WIDTH = 37,
    HEIGHT = 21,
    TILE = 16
};

static const struct layout {
    const char *mode;
    int bits, channels, meaning, compression;
    bool is_tiled, is_planar;
    int orientation;
} layouts[] = {
    {"wb", 16, 1, PHOTOMETRIC_MINISBLACK, COMPRESSION_LZW},
    {"w8", 16, 3, PHOTOMETRIC_RGB, COMPRESSION_NONE, .is_tiled = true},
    {"w", 8, 3, PHOTOMETRIC_RGB, COMPRESSION_PACKBITS, .is_planar = true},
    {"wb", 16, 3, PHOTOMETRIC_RGB, COMPRESSION_LZW, .is_tiled = true, .is_planar = true},
    {"w", 16, 3, PHOTOMETRIC_RGB, COMPRESSION_ADOBE_DEFLATE, .is_tiled = true, .is_planar = true},
    {"w", 8, 1, PHOTOMETRIC_PALETTE, COMPRESSION_ADOBE_DEFLATE},
    {"w", 8, 1, PHOTOMETRIC_MINISWHITE, COMPRESSION_NONE},
    {"w", 8, 1, PHOTOMETRIC_MINISBLACK, COMPRESSION_NONE, .orientation = ORIENTATION_RIGHTTOP},
    {"w", 8, 1, PHOTOMETRIC_PALETTE, COMPRESSION_NONE},
    {"w", 8, 1, PHOTOMETRIC_PALETTE, COMPRESSION_NONE, .orientation = ORIENTATION_RIGHTTOP},
};

static unsigned stored_at(const struct layout *layout, size_t x, size_t y, size_t channel)
{
    return (x * 1021 + y * 517 + channel * 77) % (1u << layout->bits);
}

static void write_block(TIFF *tiff, const struct layout *layout, size_t left, size_t top,
                        size_t plane)
{
    uint16_t block[TILE * WIDTH * 3];
    size_t channels = layout->is_planar ? 1 : layout->channels;
    size_t count = 0;
    for (size_t y = top; y < top + TILE && (layout->is_tiled || y < HEIGHT); y++) {
        for (size_t x = left; x < left + (layout->is_tiled ? TILE : WIDTH); x++) {
            for (size_t c = plane; c < plane + channels; c++)
                vxy_store(vxy_type_of(layout->bits == 8 ? VX_TYPE_UINT8 : VX_TYPE_UINT16), block,
                          count++, stored_at(layout, x, y, c));
        }
    }
    ck_assert_int_gt(layout->is_tiled
                         ? TIFFWriteTile(tiff, block, left, top, 0, plane)
                         : TIFFWriteEncodedStrip(tiff, TIFFComputeStrip(tiff, top, plane), block,
                                                 (tmsize_t)count * layout->bits / 8),
                     0);
}

/* The palette is a ramp of grey. */
static void write_tiff(const struct layout *layout)
{
    TIFF *tiff = TIFFOpen("a.tif", layout->mode);
    const int fields[][2] = {
        {TIFFTAG_IMAGEWIDTH, WIDTH},
        {TIFFTAG_IMAGELENGTH, HEIGHT},
        {TIFFTAG_BITSPERSAMPLE, layout->bits},
        {TIFFTAG_SAMPLESPERPIXEL, layout->channels},
        {TIFFTAG_PHOTOMETRIC, layout->meaning},
        {TIFFTAG_COMPRESSION, layout->compression},
        {TIFFTAG_PLANARCONFIG, layout->is_planar ? PLANARCONFIG_SEPARATE : PLANARCONFIG_CONTIG},
        {TIFFTAG_ORIENTATION, layout->orientation ? layout->orientation : ORIENTATION_TOPLEFT},
        {layout->is_tiled ? TIFFTAG_TILEWIDTH : TIFFTAG_ROWSPERSTRIP, TILE},
        {layout->is_tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, TILE},
    };
    uint16_t ramp[256];
    for (int i = 0; i < COUNT(ramp); i++)
        ramp[i] = i * 257;
    for (int i = 0; i < COUNT(fields); i++)
        ck_assert(TIFFSetField(tiff, fields[i][0], fields[i][1]));
    if (layout->meaning == PHOTOMETRIC_PALETTE)
        ck_assert(TIFFSetField(tiff, TIFFTAG_COLORMAP, ramp, ramp, ramp));
    for (int plane = 0; plane < (layout->is_planar ? layout->channels : 1); plane++) {
        for (size_t y = 0; y < HEIGHT; y += TILE) {
            for (size_t x = 0; x < WIDTH; x += layout->is_tiled ? TILE : WIDTH)
                write_block(tiff, layout, x, y, plane);
        }
    }
    TIFFClose(tiff);
}

START_TEST(each_layout_gives_its_samples)
{
    const struct layout *layout = &layouts[_i];
    write_tiff(layout);
    struct vxy_raster raster = read_raster("a.tif");
    bool is_palette = layout->meaning == PHOTOMETRIC_PALETTE;
    ck_assert_uint_eq(raster.width, layout->orientation ? HEIGHT : WIDTH);
    ck_assert_uint_eq(vxy_raster_count(&raster),
                      (size_t)WIDTH * HEIGHT * (is_palette ? 3 : layout->channels));
    size_t wrong = 0;
    for (size_t i = 0; i < vxy_raster_count(&raster); i++) {
        size_t x = i / raster.channels % raster.width;
        size_t y = i / raster.channels / raster.width;
        size_t channel = is_palette ? 0 : i % raster.channels;
        unsigned expected = layout->orientation ? stored_at(layout, y, HEIGHT - 1 - x, channel)
                                                : stored_at(layout, x, y, channel);
        if (layout->meaning == PHOTOMETRIC_MINISWHITE)
            expected = 255 - expected;
        wrong += vxy_load(raster.type, raster.samples, i) != expected;
    }
    free(raster.samples);
    ck_assert_uint_eq(wrong, 0);
    check_truncations("a.tif");
}

/* A grey image of one strip or tile, which has those bytes whatever its size. */
static const struct false_file {
    int width, height, bits, compression, tile;
    const char *bytes, *cause;
} false_files[] = {
    {30000, 30000, 8, COMPRESSION_NONE, 0, "abcd", "cannot hold 30000x30000"},
    {30000, 30000, 1, COMPRESSION_CCITTFAX4, 0, "\xFF\xFF", "over the limit of 65536 pixels"},
    {30000, 30000, 8, COMPRESSION_LZW, 0, "abcd", "over the limit of 65536 pixels"},
    {16, 16, 4, COMPRESSION_LZW, 65536, "abcd", "impossible size"},
    {4, 1, 8, COMPRESSION_PACKBITS, 0, "\xF0z", "TIFF: Discarding"},
    /* After a code for uncompressed data, which it does not have, libtiff goes on. */
    {8, 2, 1, COMPRESSION_CCITTFAX4, 0, "\x03\xFF\xFF\xFF", "TIFF: Uncompressed data"},
};

START_TEST(false_sizes_and_bad_codes_are_refused)
{
    const struct false_file *file = &false_files[_i];
    TIFF *tiff = TIFFOpen("a.tif", "w");
    const int fields[][2] = {
        {TIFFTAG_IMAGEWIDTH, file->width},
        {TIFFTAG_IMAGELENGTH, file->height},
        {TIFFTAG_BITSPERSAMPLE, file->bits},
        {TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK},
        {TIFFTAG_COMPRESSION, file->compression},
        {file->tile ? TIFFTAG_TILEWIDTH : TIFFTAG_ROWSPERSTRIP,
         file->tile ? file->tile : file->height},
        {file->tile ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP,
         file->tile ? file->tile : file->height},
    };
    for (int i = 0; i < COUNT(fields); i++)
        ck_assert(TIFFSetField(tiff, fields[i][0], fields[i][1]));
    ck_assert_int_gt((file->tile ? TIFFWriteRawTile : TIFFWriteRawStrip)(
                         tiff, 0, (void *)file->bytes, (tmsize_t)strlen(file->bytes)),
                     0);
    TIFFClose(tiff);
    assert_refused("a.tif", file->cause);
}

void add_tiff_tests(Suite *suite)
{
    TCase *tests = add_scratch_case(suite, "tiff");
    tcase_add_loop_test(tests, each_layout_gives_its_samples, 0, COUNT(layouts));
    tcase_add_loop_test(tests, false_sizes_and_bad_codes_are_refused, 0, COUNT(false_files));
}

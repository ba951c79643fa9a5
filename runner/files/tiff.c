/* TIFF, of which the first page is read. */
#include <fcntl.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

#include <isa-l/igzip_lib.h>
#include <tiffio.h>

#include "runner/files/codecs.h"
#include "runner/files/convert.h"

enum {
    STRIP_BYTES = 1 << 18,
    LARGEST_SPARE_BLOCK = 1 << 28, /* by how much a tile may outweigh its image */
};

static const char sample_kinds[] = {
    [SAMPLEFORMAT_UINT] = 'u', [SAMPLEFORMAT_INT] = 'i', [SAMPLEFORMAT_IEEEFP] = 'f'};

/* libtiff reports some faults and then goes on, with made-up pixels. */
struct stream {
    FILE *file;
    bool is_damaged, is_cut_short;
};

[[gnu::format(printf, 4, 0)]] static int on_error(TIFF *, void *stream, const char *,
                                                  const char *format, va_list arguments)
{
    char text[512];
    vsnprintf(text, sizeof text, format, arguments);
    bool *is_damaged = &((struct stream *)stream)->is_damaged;
    if (!*is_damaged)
        vxy_set_error("TIFF: %s", text);
    *is_damaged = true;
    return 1;
}

/* Other warnings are about tags, and about habits that libtiff makes up for. */
[[gnu::format(printf, 4, 0)]] static int on_warning(TIFF *tiff, void *stream, const char *module,
                                                    const char *format, va_list arguments)
{
    static const char *const faults[][2] = {
        {"JPEGLib", ""}, {"JPEGPreDecode", "Improper"}, {"Fax", ""}, {"PackBitsDecode", ""}};
    for (size_t i = 0; module && i < VXY_COUNT(faults); i++) {
        if (strstr(module, faults[i][0]) == module && strstr(format, faults[i][1]))
            return on_error(tiff, stream, module, format, arguments);
    }
    return 1;
}

static FILE *file_of(thandle_t stream)
{
    return ((struct stream *)stream)->file;
}

static tmsize_t read_bytes(thandle_t stream, void *bytes, tmsize_t size)
{
    tmsize_t count = (tmsize_t)fread(bytes, 1, size, file_of(stream));
    ((struct stream *)stream)->is_cut_short |= count < size;
    return count;
}

static tmsize_t write_bytes(thandle_t stream, void *bytes, tmsize_t size)
{
    return (tmsize_t)fwrite(bytes, 1, size, file_of(stream));
}

static toff_t seek(thandle_t stream, toff_t offset, int whence)
{
    FILE *file = file_of(stream);
    return fseeko(file, (off_t)offset, whence) == 0 ? (toff_t)ftello(file) : (toff_t)-1;
}

static int leave_open(thandle_t)
{
    return 0;
}

static toff_t size_of(thandle_t stream)
{
    double size = vxy_file_size(file_of(stream));
    return isfinite(size) ? (toff_t)size : 0;
}

static TIFF *open_tiff(struct stream *stream, const char *mode)
{
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    if (!vxy_allocated(options))
        return nullptr;
    TIFFOpenOptionsSetErrorHandlerExtR(options, on_error, stream);
    TIFFOpenOptionsSetWarningHandlerExtR(options, on_warning, stream);
    vxy_set_error("TIFF: the file is damaged");
    TIFF *tiff = TIFFClientOpenExt("image", mode, stream, read_bytes, write_bytes, seek, leave_open,
                                   size_of, nullptr, nullptr, options);
    TIFFOpenOptionsFree(options);
    /* If it is open, the errors so far were about tags that it can do without. */
    stream->is_damaged = false;
    return tiff;
}

static uint16_t short_field(TIFF *tiff, uint32_t tag, uint16_t otherwise)
{
    TIFFGetField(tiff, tag, &otherwise);
    return otherwise;
}

static uint32_t long_field(TIFF *tiff, uint32_t tag, uint32_t otherwise)
{
    TIFFGetField(tiff, tag, &otherwise);
    return otherwise;
}

static const struct vxy_type *sample_type(TIFF *tiff)
{
    unsigned format = short_field(tiff, TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT);
    unsigned bits = short_field(tiff, TIFFTAG_BITSPERSAMPLE, 1);
    for (const struct vxy_type *type = vxy_types; format < sizeof sample_kinds && type->name;
         type++) {
        if (type->kind == sample_kinds[format] && type->size * 8 == bits)
            return type;
    }
    return nullptr;
}

static tmsize_t block_size(TIFF *tiff)
{
    return TIFFIsTiled(tiff) ? TIFFTileSize(tiff) : TIFFStripSize(tiff);
}

static bool allocate_raster(TIFF *tiff, struct vxy_raster *raster)
{
    bool is_plain = short_field(tiff, TIFFTAG_COMPRESSION, COMPRESSION_NONE) == COMPRESSION_NONE;
    tmsize_t bytes = block_size(tiff);
    return vxy_raster_allocate_for(raster, file_of(TIFFClientdata(tiff)),
                                   is_plain ? CHAR_BIT : INFINITY) &&
           ((bytes > 0 &&
             (size_t)bytes <= vxy_raster_pitch(raster) * raster->height + LARGEST_SPARE_BLOCK) ||
            VXY_FAIL("TIFF: its strips or tiles have an impossible size"));
}

/* A strip or a tile, with all of the channels or with one. */
struct block {
    size_t x, y, channel;
    size_t width, height, channels;
    char *samples;
};

static bool read_block(TIFF *tiff, const struct block *block, const struct vxy_raster *raster)
{
    size_t size = raster->type->size;
    size_t step = block->channels * size;
    size_t rows =
        raster->height - block->y < block->height ? raster->height - block->y : block->height;
    size_t columns =
        raster->width - block->x < block->width ? raster->width - block->x : block->width;
    tmsize_t bytes = (tmsize_t)(rows * block->width * step);
    tmsize_t got =
        TIFFIsTiled(tiff)
            ? TIFFReadTile(tiff, block->samples, block->x, block->y, 0, block->channel)
            : TIFFReadEncodedStrip(tiff, TIFFComputeStrip(tiff, block->y, block->channel),
                                   block->samples, bytes);
    for (size_t y = 0; got >= bytes && y < rows; y++) {
        const char *from = block->samples + y * block->width * step;
        char *to = (char *)raster->samples + (block->y + y) * vxy_raster_pitch(raster) +
                   (block->x * raster->channels + block->channel) * size;
        if (block->channels == raster->channels) {
            memcpy(to, from, columns * step);
            continue;
        }
        for (size_t x = 0; x < columns; x++)
            memcpy(to + x * raster->channels * size, from + x * size, size);
    }
    return got >= bytes;
}

static bool read_samples(TIFF *tiff, struct vxy_raster *raster)
{
    bool is_tiled = TIFFIsTiled(tiff);
    bool is_planar = short_field(tiff, TIFFTAG_PLANARCONFIG, 0) == PLANARCONFIG_SEPARATE;
    struct block block = {
        .width = is_tiled ? long_field(tiff, TIFFTAG_TILEWIDTH, 0) : raster->width,
        .height =
            long_field(tiff, is_tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, raster->height),
        .channels = is_planar ? 1 : raster->channels,
    };
    /* A block with no rows or no columns has no size either. */
    if (!allocate_raster(tiff, raster))
        return false;
    block.samples = calloc(block_size(tiff), 1);
    bool ok = vxy_allocated(block.samples);
    for (; ok && block.channel < raster->channels; block.channel += block.channels) {
        for (block.y = 0; ok && block.y < raster->height; block.y += block.height) {
            for (block.x = 0; ok && block.x < raster->width; block.x += block.width)
                ok = read_block(tiff, &block, raster);
        }
    }
    free(block.samples);
    return ok;
}

/* Palettes, inks, YCbCr and depths under 8 bits, which libtiff renders as 8-bit colour. */
static bool read_rendered(TIFF *tiff, struct vxy_raster *raster, bool is_gray)
{
    char refusal[1024];
    if (!TIFFRGBAImageOK(tiff, refusal))
        return VXY_FAIL("TIFF: %s", refusal);
    *raster =
        (struct vxy_raster){raster->width, raster->height, 4, vxy_type_of(VX_TYPE_UINT8), 255};
    /* Asking for the file's own orientation keeps the pixels as they are stored. */
    if (!allocate_raster(tiff, raster) ||
        !TIFFReadRGBAImageOriented(tiff, raster->width, raster->height, raster->samples,
                                   short_field(tiff, TIFFTAG_ORIENTATION, ORIENTATION_TOPLEFT), 1))
        return false;
    if (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__)
        TIFFSwabArrayOfLong(raster->samples, (tmsize_t)(raster->width * raster->height));
    return vxy_set_channels(raster, is_gray ? 1 : 3);
}

static bool decode(TIFF *tiff, struct vxy_raster *raster)
{
    unsigned meaning = short_field(tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
    const struct vxy_type *type = sample_type(tiff);
    *raster = (struct vxy_raster){long_field(tiff, TIFFTAG_IMAGEWIDTH, 0),
                                  long_field(tiff, TIFFTAG_IMAGELENGTH, 0),
                                  short_field(tiff, TIFFTAG_SAMPLESPERPIXEL, 1), type};
    bool is_inverted = meaning == PHOTOMETRIC_MINISWHITE;
    bool is_gray = is_inverted || meaning == PHOTOMETRIC_MINISBLACK;
    if (!type || !(is_gray || meaning == PHOTOMETRIC_RGB))
        return read_rendered(tiff, raster, is_gray);
    if (raster->channels < 1 || raster->channels > 4)
        return VXY_FAIL("expected a TIFF with 1 to 4 channels, given %zu", raster->channels);
    raster->white = type->kind == 'u' && type->size <= 2 ? type->max : 0;
    const double inverted[2] = {raster->white, 0};
    return read_samples(tiff, raster) &&
           (!is_inverted || raster->white == 0 || vxy_set_type(raster, type, inverted));
}

struct inflater {
    struct inflate_state state;
    uint8_t packed[1 << 16], unpacked[1 << 18];
    double room; /* for all that is still to be unpacked */
};

static bool has_right_checksum(TIFF *tiff, uint32_t block, struct inflater *inflater)
{
    struct inflate_state *state = &inflater->state;
    FILE *file = file_of(TIFFClientdata(tiff));
    uint64_t left = TIFFGetStrileByteCount(tiff, block);
    isal_inflate_init(state);
    state->crc_flag = ISAL_ZLIB;
    bool ok = fseeko(file, (off_t)TIFFGetStrileOffset(tiff, block), SEEK_SET) == 0;
    while (ok && state->block_state != ISAL_BLOCK_FINISH) {
        if (state->avail_in == 0) {
            state->next_in = inflater->packed;
            state->avail_in = fread(inflater->packed, 1, MIN(left, sizeof inflater->packed), file);
            left -= state->avail_in;
            if (short_field(tiff, TIFFTAG_FILLORDER, 0) == FILLORDER_LSB2MSB)
                TIFFReverseBits(inflater->packed, state->avail_in);
        }
        bool has_input = state->avail_in > 0;
        state->next_out = inflater->unpacked;
        state->avail_out = sizeof inflater->unpacked;
        ok = isal_inflate(state) == ISAL_DECOMP_OK;
        inflater->room -= (double)(state->next_out - inflater->unpacked);
        ok = ok && inflater->room >= 0 &&
             (has_input || state->avail_out == 0 || state->block_state == ISAL_BLOCK_FINISH);
    }
    return ok;
}

/* libtiff stops inflating once it has a block's bytes, and damage often brings those before the
 * checksum. */
static bool check_deflated(TIFF *tiff)
{
    unsigned compression = short_field(tiff, TIFFTAG_COMPRESSION, COMPRESSION_NONE);
    if (compression != COMPRESSION_ADOBE_DEFLATE && compression != COMPRESSION_DEFLATE)
        return true;
    uint32_t count = TIFFIsTiled(tiff) ? TIFFNumberOfTiles(tiff) : TIFFNumberOfStrips(tiff);
    struct inflater *inflater = malloc(sizeof *inflater);
    if (!vxy_allocated(inflater))
        return false;
    inflater->room = (double)count * (double)block_size(tiff) + LARGEST_SPARE_BLOCK;
    uint32_t block = 0;
    while (block < count && has_right_checksum(tiff, block, inflater))
        block++;
    free(inflater);
    return block == count || VXY_FAIL("TIFF: strip or tile %u is damaged", block);
}

bool vxy_read_tiff(FILE *file, struct vxy_raster *raster)
{
    struct stream stream = {file};
    TIFF *tiff = open_tiff(&stream, "rm");
    bool ok = tiff && decode(tiff, raster) && !stream.is_damaged && check_deflated(tiff) &&
              vxy_turn_upright(raster, short_field(tiff, TIFFTAG_ORIENTATION, 1));
    if (tiff)
        TIFFClose(tiff);
    return stream.is_cut_short ? vxy_short_read(file) : ok;
}

static bool encode(TIFF *tiff, const struct vxy_raster *raster)
{
    const uint16_t alpha = EXTRASAMPLE_UNASSALPHA;
    const char *kind = memchr(sample_kinds, raster->type->kind, sizeof sample_kinds);
    size_t pitch = vxy_raster_pitch(raster);
    size_t rows = STRIP_BYTES / pitch + 1;
    bool ok = TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, (uint32_t)raster->width) &&
              TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, (uint32_t)raster->height) &&
              TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, (int)raster->channels) &&
              TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, (int)raster->type->size * 8) &&
              TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT, (int)(kind - sample_kinds)) &&
              TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC,
                           raster->channels >= 3 ? PHOTOMETRIC_RGB : PHOTOMETRIC_MINISBLACK) &&
              TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG) &&
              TIFFSetField(tiff, TIFFTAG_ROWSPERSTRIP, (uint32_t)rows) &&
              TIFFSetField(tiff, TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE) &&
              TIFFSetField(tiff, TIFFTAG_ZIPQUALITY, 1) &&
              (raster->channels != 4 || TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, 1, &alpha));
    for (size_t y = 0; ok && y < raster->height; y += rows) {
        size_t count = raster->height - y < rows ? raster->height - y : rows;
        ok = TIFFWriteEncodedStrip(tiff, y / rows, (char *)raster->samples + y * pitch,
                                   (tmsize_t)(count * pitch)) >= 0;
    }
    return ok && TIFFFlush(tiff);
}

bool vxy_write_tiff(FILE *file, const struct vxy_raster *raster)
{
    bool is_big = vxy_raster_pitch(raster) * raster->height > INT32_MAX;
    struct stream stream = {file};
    TIFF *tiff = open_tiff(&stream, is_big ? "w8" : "w");
    bool ok = tiff && encode(tiff, raster) && !stream.is_damaged;
    if (tiff) {
        /* Closing would flush again, which crashes libtiff once it has run out of memory. */
        TIFFSetMode(tiff, O_RDONLY);
        TIFFClose(tiff);
    }
    return ok;
}

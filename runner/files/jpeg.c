#include <math.h>
#include <setjmp.h>
#include <stdio.h>
#include <string.h>

#include <jpeglib.h>
/* After jpeglib.h, whose settings select its messages. */
#include <jerror.h>

#include "runner/files/codecs.h"
#include "runner/files/convert.h"

enum {
    QUALITY = 95,
    EXIF_MARKER = JPEG_APP0 + 1,
    MOST_SCANS = 500, /* each takes a few bytes, and a pass over the whole image */
    MOST_SPARE_BYTES = 16,
};

/* With Huffman codes, each block of 8x8 pixels takes at least a bit. */
#define MOST_PIXELS_PER_BYTE (64.0 * 8)

struct trap {
    struct jpeg_error_mgr errors; /* first: libjpeg hands back its address */
    struct jpeg_progress_mgr progress;
    jmp_buf exit;
    FILE *file;
};

/* As libjpeg's own source, with a larger buffer: the fast Huffman decoder runs only while several
 * kilobytes are at hand. */
struct source {
    struct jpeg_source_mgr manager; /* first, as in the trap */
    JOCTET buffer[1 << 17];
    JOCTET exif[1 << 16]; /* the first such marker */
    size_t exif_size;
};

static void on_error(j_common_ptr codec)
{
    struct trap *trap = (struct trap *)codec->err;
    char text[JMSG_LENGTH_MAX];
    trap->errors.format_message(codec, text);
    if (trap->errors.msg_code == JWRN_JPEG_EOF || ferror(trap->file))
        vxy_short_read(trap->file);
    else
        vxy_set_error("JPEG: %s", text);
    longjmp(trap->exit, 1);
}

/* Cameras leave a few bytes after a scan, or fill up with zeros. More is left over when damage has
 * made the decoder lose its place, and reach the last block too soon. */
static bool is_padding(j_decompress_ptr codec)
{
    static const JOCTET zeros[4];
    const struct source *source = (const struct source *)codec->src;
    size_t used = source->manager.next_input_byte - source->buffer;
    return codec->input_scan_number == 0 || codec->err->msg_parm.i[0] <= MOST_SPARE_BYTES ||
           used < sizeof zeros ||
           memcmp(source->buffer + used - sizeof zeros, zeros, sizeof zeros) == 0;
}

/* After a warning libjpeg goes on with made-up pixels, except for these, which cameras cause. */
static void on_message(j_common_ptr codec, int level)
{
    int code = codec->err->msg_code;
    bool is_harmless = code == JWRN_JFIF_MAJOR || code == JWRN_ADOBE_XFORM ||
                       code == JWRN_NOT_SEQUENTIAL ||
                       (code == JWRN_EXTRANEOUS_DATA && is_padding((j_decompress_ptr)codec));
    if (level < 0 && !is_harmless)
        on_error(codec);
}

static void on_progress(j_common_ptr codec)
{
    if (((j_decompress_ptr)codec)->input_scan_number <= MOST_SCANS)
        return;
    vxy_set_error("the JPEG is over the limit of %d scans", MOST_SCANS);
    longjmp(((struct trap *)codec->err)->exit, 1);
}

static struct jpeg_error_mgr *set_trap(struct trap *trap, FILE *file)
{
    jpeg_std_error(&trap->errors);
    trap->errors.error_exit = on_error;
    trap->errors.emit_message = on_message;
    trap->progress = (struct jpeg_progress_mgr){on_progress};
    trap->file = file;
    return &trap->errors;
}

/* Adobe's files, which are nearly all, store 255 for no ink. */
static void cmyk_to_rgb(struct vxy_raster *raster, bool is_adobe)
{
    JSAMPLE *samples = raster->samples;
    unsigned flip = is_adobe ? 0 : 255;
    for (size_t i = 0; i < raster->width * raster->height; i++) {
        unsigned light = samples[4 * i + 3] ^ flip;
        for (size_t c = 0; c < 3; c++)
            samples[3 * i + c] = ((samples[4 * i + c] ^ flip) * light + 127) / 255;
    }
    raster->channels = 3;
}

static JSAMPROW row_of(const struct vxy_raster *raster, size_t y)
{
    return (JSAMPROW)raster->samples + y * vxy_raster_pitch(raster);
}

/* The colour rows never leave the cache. */
static void read_as_gray(j_decompress_ptr codec, struct vxy_raster *raster)
{
    JSAMPARRAY colour =
        codec->mem->alloc_sarray((j_common_ptr)codec, JPOOL_IMAGE, 4 * codec->output_width, 1);
    while (codec->output_scanline < codec->output_height) {
        JSAMPROW row = row_of(raster, codec->output_scanline);
        jpeg_read_scanlines(codec, colour, 1);
        vxy_rgbx_to_gray(colour[0], row, raster->width);
    }
}

static boolean fill_source(j_decompress_ptr codec)
{
    struct source *source = (struct source *)codec->src;
    source->manager.next_input_byte = source->buffer;
    source->manager.bytes_in_buffer =
        fread(source->buffer, 1, sizeof source->buffer, ((struct trap *)codec->err)->file);
    if (source->manager.bytes_in_buffer == 0)
        ERREXIT(codec, JWRN_JPEG_EOF);
    return TRUE;
}

static void skip_source(j_decompress_ptr codec, long count)
{
    struct jpeg_source_mgr *source = codec->src;
    for (; count > (long)source->bytes_in_buffer; fill_source(codec))
        count -= (long)source->bytes_in_buffer;
    source->next_input_byte += count > 0 ? count : 0;
    source->bytes_in_buffer -= count > 0 ? count : 0;
}

static void leave_source(j_decompress_ptr) {}

static JOCTET next_byte(j_decompress_ptr codec)
{
    if (codec->src->bytes_in_buffer == 0)
        fill_source(codec);
    codec->src->bytes_in_buffer--;
    return *codec->src->next_input_byte++;
}

/* jpeg_save_markers would keep every marker, in time that grows with the square of their number. */
static boolean read_exif_marker(j_decompress_ptr codec)
{
    struct source *source = (struct source *)codec->src;
    long size = 256L * next_byte(codec);
    size += next_byte(codec) - 2;
    if (source->exif_size) {
        skip_source(codec, size);
        return TRUE;
    }
    for (long i = 0; i < size; i++)
        source->exif[i] = next_byte(codec);
    if (size >= (long)sizeof VXY_EXIF_LABEL &&
        memcmp(source->exif, VXY_EXIF_LABEL, sizeof VXY_EXIF_LABEL) == 0)
        source->exif_size = size - sizeof VXY_EXIF_LABEL;
    return TRUE;
}

static const struct source *set_source(j_decompress_ptr codec)
{
    struct source *source =
        codec->mem->alloc_large((j_common_ptr)codec, JPOOL_PERMANENT, sizeof *source);
    source->exif_size = 0;
    codec->src = &source->manager;
    *codec->src = (struct jpeg_source_mgr){.init_source = leave_source,
                                           .fill_input_buffer = fill_source,
                                           .skip_input_data = skip_source,
                                           .resync_to_restart = jpeg_resync_to_restart,
                                           .term_source = leave_source};
    jpeg_set_marker_processor(codec, EXIF_MARKER, read_exif_marker);
    return source;
}

static bool decode(j_decompress_ptr codec, FILE *file, struct vxy_raster *raster)
{
    jpeg_create_decompress(codec);
    codec->progress = &((struct trap *)codec->err)->progress;
    const struct source *source = set_source(codec);
    jpeg_read_header(codec, TRUE);
    if (codec->out_color_space == JCS_UNKNOWN)
        return VXY_FAIL("expected a grey, colour or CMYK JPEG, given one with %d components",
                        codec->num_components);
    bool becomes_gray = raster->wants_gray && codec->out_color_space == JCS_RGB;
    if (becomes_gray)
        codec->out_color_space = JCS_EXT_RGBX;
    jpeg_calc_output_dimensions(codec);
    *raster = (struct vxy_raster){codec->output_width, codec->output_height,
                                  becomes_gray ? 1 : codec->output_components,
                                  vxy_type_of(VX_TYPE_UINT8), 255};
    if (!vxy_raster_allocate_for(raster, file, codec->arith_code ? INFINITY : MOST_PIXELS_PER_BYTE))
        return false;
    jpeg_start_decompress(codec);
    if (becomes_gray)
        read_as_gray(codec, raster);
    while (codec->output_scanline < codec->output_height) {
        JSAMPROW row = row_of(raster, codec->output_scanline);
        jpeg_read_scanlines(codec, &row, 1);
    }
    jpeg_finish_decompress(codec);
    if (codec->out_color_space == JCS_CMYK)
        cmyk_to_rgb(raster, codec->saw_Adobe_marker);
    return !source->exif_size ||
           vxy_turn_by_exif(raster, source->exif + sizeof VXY_EXIF_LABEL, source->exif_size);
}

static bool try_decode(j_decompress_ptr codec, struct trap *trap, struct vxy_raster *raster)
{
    if (setjmp(trap->exit))
        return false;
    return decode(codec, trap->file, raster);
}

bool vxy_read_jpeg(FILE *file, struct vxy_raster *raster)
{
    struct trap trap;
    struct jpeg_decompress_struct codec = {.err = set_trap(&trap, file)};
    bool ok = try_decode(&codec, &trap, raster);
    jpeg_destroy_decompress(&codec);
    return ok;
}

static bool try_encode(j_compress_ptr codec, struct trap *trap, const struct vxy_raster *raster)
{
    if (setjmp(trap->exit))
        return false;
    jpeg_create_compress(codec);
    jpeg_stdio_dest(codec, trap->file);
    codec->image_width = raster->width;
    codec->image_height = raster->height;
    codec->input_components = (int)raster->channels;
    codec->in_color_space = raster->channels == 1 ? JCS_GRAYSCALE : JCS_RGB;
    jpeg_set_defaults(codec);
    jpeg_set_quality(codec, QUALITY, TRUE);
    jpeg_start_compress(codec, TRUE);
    while (codec->next_scanline < codec->image_height) {
        JSAMPROW row = row_of(raster, codec->next_scanline);
        jpeg_write_scanlines(codec, &row, 1);
    }
    jpeg_finish_compress(codec);
    return true;
}

bool vxy_write_jpeg(FILE *file, const struct vxy_raster *raster)
{
    struct trap trap;
    struct jpeg_compress_struct codec = {.err = set_trap(&trap, file)};
    bool ok = try_encode(&codec, &trap, raster);
    jpeg_destroy_compress(&codec);
    return ok;
}

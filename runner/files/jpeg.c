#include <math.h>
#include <setjmp.h>
#include <stdio.h>
#include <string.h>

#include <jpeglib.h>
/* After jpeglib.h, whose settings select its messages. */
#include <jerror.h>
#include <libexif/exif-data.h>

#include "runner/files/codecs.h"

enum {
    QUALITY = 95,
    EXIF_MARKER = JPEG_APP0 + 1,
};

/* With Huffman codes, each block of 8x8 pixels takes at least a bit. */
#define MOST_PIXELS_PER_BYTE (64.0 * 8)

struct trap {
    struct jpeg_error_mgr errors; /* first: libjpeg hands back its address */
    jmp_buf exit;
    FILE *file;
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

/* After a warning libjpeg goes on with made-up pixels, except for these, which cameras cause. */
static void on_message(j_common_ptr codec, int level)
{
    int code = codec->err->msg_code;
    if (level < 0 && code != JWRN_EXTRANEOUS_DATA && code != JWRN_JFIF_MAJOR &&
        code != JWRN_ADOBE_XFORM && code != JWRN_NOT_SEQUENTIAL)
        on_error(codec);
}

static struct jpeg_error_mgr *set_trap(struct trap *trap, FILE *file)
{
    jpeg_std_error(&trap->errors);
    trap->errors.error_exit = on_error;
    trap->errors.emit_message = on_message;
    trap->file = file;
    return &trap->errors;
}

static unsigned exif_orientation(jpeg_saved_marker_ptr marker)
{
    while (marker && (marker->data_length < 6 || memcmp(marker->data, "Exif\0", 6) != 0))
        marker = marker->next;
    ExifData *exif = marker ? exif_data_new_from_data(marker->data, marker->data_length) : NULL;
    if (!exif)
        return 1;
    unsigned orientation = 1;
    const ExifEntry *entry = exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
    if (entry && entry->format == EXIF_FORMAT_SHORT && entry->size >= 2)
        orientation = exif_get_short(entry->data, exif_data_get_byte_order(exif));
    exif_data_unref(exif);
    return orientation;
}

static bool turn_upright(struct vxy_raster *raster, unsigned orientation)
{
    if (orientation < 2 || orientation > 8)
        return true;
    /* Whether the upright picture's first pixel is on the stored one's right, and at its bottom. */
    bool right = orientation == 2 || orientation == 3 || orientation >= 7;
    bool bottom = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    size_t width = raster->width;
    size_t height = raster->height;
    size_t first = (bottom ? (height - 1) * width : 0) + (right ? width - 1 : 0);
    ptrdiff_t across = right ? -1 : 1;
    ptrdiff_t down = bottom ? -(ptrdiff_t)width : (ptrdiff_t)width;
    return orientation >= 5 ? vxy_raster_rearrange(raster, height, width, first, down, across)
                            : vxy_raster_rearrange(raster, width, height, first, across, down);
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

static bool decode(j_decompress_ptr codec, FILE *file, struct vxy_raster *raster)
{
    jpeg_create_decompress(codec);
    jpeg_stdio_src(codec, file);
    jpeg_save_markers(codec, EXIF_MARKER, 0xFFFF);
    jpeg_read_header(codec, TRUE);
    if (codec->out_color_space == JCS_UNKNOWN)
        return VXY_FAIL("expected a grey, colour or CMYK JPEG, given one with %d components",
                        codec->num_components);
    unsigned orientation = exif_orientation(codec->marker_list);
    jpeg_calc_output_dimensions(codec);
    *raster = (struct vxy_raster){codec->output_width, codec->output_height,
                                  codec->output_components, vxy_type_of(VX_TYPE_UINT8), 255};
    if (!vxy_raster_allocate_for(raster, file, codec->arith_code ? INFINITY : MOST_PIXELS_PER_BYTE))
        return false;
    jpeg_start_decompress(codec);
    while (codec->output_scanline < codec->output_height) {
        JSAMPROW row = row_of(raster, codec->output_scanline);
        jpeg_read_scanlines(codec, &row, 1);
    }
    jpeg_finish_decompress(codec);
    if (codec->out_color_space == JCS_CMYK)
        cmyk_to_rgb(raster, codec->saw_Adobe_marker);
    return turn_upright(raster, orientation);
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

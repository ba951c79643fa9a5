/* PGM and PPM, binary (P5, P6) and plain (P2, P3). */
#include <ctype.h>
#include <stdint.h>

#include "runner/files/codecs.h"

/* A comment counts as the line end that closes it. */
static int next_character(FILE *file)
{
    int character = getc(file);
    if (character == '#') {
        while (character != EOF && character != '\n' && character != '\r')
            character = getc(file);
    }
    return character;
}

static int skip_spaces(FILE *file)
{
    int character = next_character(file);
    while (isspace(character))
        character = next_character(file);
    return character;
}

/* Takes one space after the number too, which is all that parts a header from binary samples. */
static bool read_number(FILE *file, const char *what, size_t *number)
{
    int character = skip_spaces(file);
    if (character == EOF)
        return vxy_short_read(file);
    for (*number = 0; isdigit(character) && *number <= UINT32_MAX; character = next_character(file))
        *number = *number * 10 + (character - '0');
    return character == EOF || isspace(character) ||
           VXY_FAIL("bad PGM or PPM: expected %s as a whole number of up to 10 digits", what);
}

static bool check_sample(double sample, const struct vxy_raster *raster)
{
    return sample <= raster->white ||
           VXY_FAIL("bad PGM or PPM: expected samples up to the declared %.0f, given %.0f",
                    raster->white, sample);
}

/* A sample that meets the end of the file may have lost digits, unless one more would be too many.
 */
static bool read_plain(FILE *file, struct vxy_raster *raster)
{
    if (!vxy_raster_allocate_for(raster, file, 0.5))
        return false;
    for (size_t i = 0; i < vxy_raster_count(raster); i++) {
        size_t sample = 0;
        if (!read_number(file, "a sample", &sample) || !check_sample((double)sample, raster))
            return false;
        if (feof(file) && sample > 0 && (double)sample * 10 <= raster->white)
            return VXY_FAIL("the file is truncated, or has no line end after its last sample");
        vxy_store(raster->type, raster->samples, i, (double)sample);
    }
    ungetc(skip_spaces(file), file);
    return true;
}

static bool read_binary(FILE *file, struct vxy_raster *raster)
{
    bool ok = vxy_raster_read(raster, file, true);
    for (size_t i = 0; ok && raster->white < raster->type->max && i < vxy_raster_count(raster); i++)
        ok = check_sample(vxy_load(raster->type, raster->samples, i), raster);
    return ok;
}

bool vxy_read_pnm(FILE *file, struct vxy_raster *raster)
{
    int kind = getc(file) == 'P' ? getc(file) : EOF;
    if (kind != '2' && kind != '3' && kind != '5' && kind != '6')
        return VXY_FAIL("expected a PGM or PPM file, which starts with P2, P3, P5 or P6");
    size_t white = 0;
    if (!read_number(file, "the width", &raster->width) ||
        !read_number(file, "the height", &raster->height) ||
        !read_number(file, "the largest value", &white))
        return false;
    if (white < 1 || white > UINT16_MAX)
        return VXY_FAIL("bad PGM or PPM: expected a largest value from 1 to 65535, given %zu",
                        white);
    raster->channels = kind == '2' || kind == '5' ? 1 : 3;
    raster->type = vxy_type_of(white > UINT8_MAX ? VX_TYPE_UINT16 : VX_TYPE_UINT8);
    raster->white = (double)white;
    return (kind <= '3' ? read_plain : read_binary)(file, raster) && vxy_check_end(file, 'P');
}

bool vxy_write_pnm(FILE *file, const struct vxy_raster *raster)
{
    fprintf(file, "P%c\n%zu %zu\n%.0f\n", raster->channels == 1 ? '5' : '6', raster->width,
            raster->height, raster->type->max);
    return vxy_raster_write(raster, file, true);
}

#include <stdlib.h>

#include <libexif/exif-data.h>

#include "runner/files/convert.h"

/* libexif passes over what it has no memory for, and its allocator takes no pointer of ours. */
static thread_local bool has_run_out;

static void *reallocate(void *block, ExifLong size)
{
    block = block ? realloc(block, size) : calloc(size, 1);
    has_run_out |= !block && size > 0;
    return block;
}

static void *allocate(ExifLong size)
{
    return reallocate(nullptr, size);
}

static unsigned find_orientation(ExifData *exif, const unsigned char *block, size_t size)
{
    exif_data_unset_option(exif, EXIF_DATA_OPTION_FOLLOW_SPECIFICATION);
    exif_data_load_data(exif, block, size);
    const ExifEntry *entry = exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
    return entry && entry->format == EXIF_FORMAT_SHORT && entry->data && entry->size >= 2
               ? exif_get_short(entry->data, exif_data_get_byte_order(exif))
               : 1;
}

bool vxy_turn_by_exif(struct vxy_raster *raster, const unsigned char *data, size_t size)
{
    has_run_out = false;
    unsigned char *block = allocate(sizeof VXY_EXIF_LABEL + size);
    ExifMem *memory = exif_mem_new(allocate, reallocate, free);
    ExifData *exif = block && memory ? exif_data_new_mem(memory) : nullptr;
    unsigned orientation = 1;
    if (exif) {
        memcpy(block, VXY_EXIF_LABEL, sizeof VXY_EXIF_LABEL);
        memcpy(block + sizeof VXY_EXIF_LABEL, data, size);
        orientation = find_orientation(exif, block, sizeof VXY_EXIF_LABEL + size);
        exif_data_unref(exif);
    }
    exif_mem_unref(memory);
    free(block);
    return has_run_out ? vxy_allocated(nullptr) : vxy_turn_upright(raster, orientation);
}

bool vxy_turn_upright(struct vxy_raster *raster, unsigned orientation)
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

/* Van Herk's method cuts a line into blocks as long as the window, so that each window is the end
 * of one block and the start of the next. It runs down the columns with whole rows as its items.
 * Along a row, a few passes first widen the window until its items are whole vectors. */
#include "nodes/rank/large.h"

#include "nodes/algorithm.h"
#include "nodes/rank/order.shared.h"
#include "nodes/vectors.h"
#include "targets/cpu/row.h"

enum {
    TAPS = 4,
    ITEM_PIXELS = 64, /* a power of TAPS, and a whole number of vectors */
};

struct band {
    int reversed;
    ptrdiff_t pixel, bytes, margin; /* the bytes of a pixel, a row, and the radius */
    /* Samples of the border's constant. The others hold keys, and `line` has the border's on
     * either side. */
    uint8_t *outside, *lowest, *running, *line, *starts, *ends;
};

/* The last vector of a row overlaps the one before. */
#define ALONG_ROW(i, band, type)                                                                   \
    for (ptrdiff_t i = 0, last = (band)->bytes - vector_bytes(type), more = 1; more;               \
         more = (i) < last, (i) = VXL_MIN((i) + vector_bytes(type), last))

INLINE vnative raised(const struct band *band, const uint8_t *keys, const uint8_t *samples,
                      int type)
{
    return higher(load_native(keys, type), to_key(load_native(samples, type), type, band->reversed),
                  type);
}

INLINE vnative highest_tap(const uint8_t *const taps[TAPS], ptrdiff_t i, int type)
{
    return higher(higher(load_native(taps[0] + i, type), load_native(taps[1] + i, type), type),
                  higher(load_native(taps[2] + i, type), load_native(taps[3] + i, type), type),
                  type);
}

/* Leaves in `ends` the highest item from each to its block's end, and in `starts` the highest from
 * its block's start. */
INLINE void scan_blocks(const struct band *band, ptrdiff_t length, ptrdiff_t block, int type)
{
    const ptrdiff_t step = vector_bytes(type), item = ITEM_PIXELS * band->pixel;
    length = (length + step - 1) / step * step;
    for (ptrdiff_t first = 0; first < length; first += block) {
        ptrdiff_t end = VXL_MIN(first + block, length);
        for (ptrdiff_t i = end - step; i >= first; i -= step) {
            const uint8_t *later = i + item < end ? band->ends + i + item : band->starts + i;
            store_native(
                band->ends + i, type,
                higher(load_native(band->starts + i, type), load_native(later, type), type));
        }
        for (uint8_t *at = band->starts + first + item; at < band->starts + end; at += step)
            store_native(at, type,
                         higher(load_native(at, type), load_native(at - item, type), type));
    }
}

INLINE void sweep_row(const struct band *band, uint8_t *output, int type)
{
    /* Each key in `keys` is the highest of `span` bytes from there on. */
    const ptrdiff_t window = 2 * band->margin + band->pixel, item = ITEM_PIXELS * band->pixel;
    const uint8_t *keys = band->line;
    ptrdiff_t span = band->pixel;
    for (; TAPS * span < window && span < item; span *= TAPS, keys = band->starts) {
        const uint8_t *const taps[TAPS] = {keys, keys + span, keys + 2 * span, keys + 3 * span};
        for (ptrdiff_t i = 0; i < band->bytes + window - TAPS * span; i += vector_bytes(type))
            store_native(band->starts + i, type, highest_tap(taps, i, type));
    }
    ptrdiff_t rest = window - span;
    const uint8_t *taps[TAPS] = {keys, keys + VXL_MIN(span, rest), keys + VXL_MIN(2 * span, rest),
                                 keys + rest};
    if (TAPS * span < window) {
        ptrdiff_t block = window - window % item;
        scan_blocks(band, band->bytes + rest, block, type);
        taps[0] = band->ends;
        taps[1] = band->starts + block - item;
        taps[2] = band->ends + window - block;
    }
    ALONG_ROW(i, band, type)
    store_native(output + i, type, from_key(highest_tap(taps, i, type), type, band->reversed));
}

INLINE struct band start_band(const struct vxl_sweep *sweep, uint8_t *scratch, int type)
{
    const struct image *input = &sweep->input;
    const ptrdiff_t pixel = pixel_size(input->type), size = (ptrdiff_t)sweep->line_bytes;
    const struct band band = {
        sweep->reversed,
        pixel,
        pixel * input->width,
        pixel * sweep->radius_x,
        scratch,
        scratch + size,
        scratch + 2 * size,
        scratch + 3 * size,
        scratch + 4 * size,
        scratch + 5 * size,
    };
    bool has_constant = input->edge == EDGE_CONSTANT;
    if (has_constant) {
        store_words(band.outside, input->type, input->fill);
        vxl_repeat_bytes(band.outside, pixel, size);
    }
    for (ptrdiff_t i = 0; i < size; i += vector_bytes(type)) {
        store_native(band.lowest + i, type, lowest_key(type));
        store_native(band.line + i, type,
                     has_constant ? raised(&band, band.lowest + i, band.outside + i, type)
                                  : lowest_key(type));
    }
    return band;
}

INLINE const uint8_t *input_row(const struct vxl_sweep *sweep, const struct band *band, int y)
{
    const struct image *input = &sweep->input;
    y = edge_index(y, input->height, input->edge == EDGE_CONSTANT ? EDGE_CONSTANT : EDGE_REPLICATE);
    return y < 0 ? band->outside : input->pixels + y * input->pitch;
}

/* Output rows whose windows all hold the input's row first + radius. Each output row holds the
 * keys of the part above that, until its own turn. */
INLINE void sweep_block(const struct vxl_sweep *sweep, const struct band *band, int first, int end,
                        int type)
{
    const int radius = sweep->radius_y;
    const uint8_t *keys = band->lowest;
    for (int y = first + 2 * radius; y >= first; y--) {
        if (y >= end && (y < radius || y - radius > sweep->input.height))
            continue;
        const uint8_t *samples = input_row(sweep, band, y - radius);
        uint8_t *to = y < end ? vxl_view_row(sweep->output, y) : band->running;
        ALONG_ROW(i, band, type)
        store_native(to + i, type, raised(band, keys + i, samples + i, type));
        keys = to;
    }
    keys = band->lowest;
    for (int y = first; y < end; y++, keys = band->running) {
        const uint8_t *samples = input_row(sweep, band, y + radius);
        uint8_t *output = vxl_view_row(sweep->output, y);
        ALONG_ROW(i, band, type)
        {
            vnative below = raised(band, keys + i, samples + i, type);
            store_native(band->running + i, type, below);
            store_native(band->line + band->margin + i, type,
                         higher(below, load_native(output + i, type), type));
        }
        sweep_row(band, output, type);
    }
}

INLINE void sweep_typed(const struct vxl_sweep *sweep, uint8_t *scratch, int first, int end,
                        int type)
{
    const struct band band = start_band(sweep, scratch, type);
    for (int rows = 2 * sweep->radius_y + 1; first < end; first += rows)
        sweep_block(sweep, &band, first, VXL_MIN(first + rows, end), type);
}

void PER_ISA(sweep_band)(const struct vxl_sweep *sweep, uint8_t *scratch, int first, int end)
{
    if (sample_type(sweep->input.type) == PIXEL_U8)
        sweep_typed(sweep, scratch, first, end, PIXEL_U8);
    else if (sample_type(sweep->input.type) == PIXEL_U16)
        sweep_typed(sweep, scratch, first, end, PIXEL_U16);
    else
        sweep_typed(sweep, scratch, first, end, PIXEL_F32);
}

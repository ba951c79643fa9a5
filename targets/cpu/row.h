/* What the executor gives a row function. */
#ifndef VXL_CPU_ROW_H
#define VXL_CPU_ROW_H

#include <stdatomic.h>

#include "runtime/stage.h"
#include "targets/portable.h"

/* A row function may treat a span that is shorter than this as if it were this long. */
enum {
    VXL_MAX_LANES = 64
};

/* Its table of lines can be read, if not followed, this far from the row whatever the radius. */
enum {
    VXL_NEAR_ROWS = 3
};

enum {
    VXL_MEMO_HEADER = 64 /* bytes, and the memo's alignment */
};

/* One thread's items on their way to a reduction's output. */
struct vxl_emitter {
    vx_coordinates3d_t *list;
    atomic_size_t *list_count;
    unsigned count;
    vx_coordinates3d_t items[256];
};

/* Appends (x + i, y, values[i]) for each bit i of lanes. */
void vxl_emit(struct vxl_emitter *emitter, int x, int y, uint64_t lanes, const int32_t *values);

/* Sums stay in 32-bit lanes for a whole span, so a reduction's is at most about this long. */
enum {
    VXL_MAX_SUMMED_SPAN = 8192
};

/* Neighbouring lanes count in different copies of the bins, so that they do not wait for each
 * other. */
enum {
    VXL_BIN_COPIES = 8,
    VXL_BIN_GAP = 16 /* between two copies */
};

/* Between a U1 image and a ring of bytes, and from any bytes to 0 and 255 in place. */
VXL_WIDE_VARIANTS(vxl_row_f, unpack_bits);
VXL_WIDE_VARIANTS(vxl_row_f, pack_bits);
typedef void vxl_bytes_f(uint8_t *bytes, int count);
VXL_WIDE_VARIANTS(vxl_bytes_f, saturate_mask);

/* fetch_channel for each lane of a site at x, for the vectors that cross the image's edge. */
void vxl_fetch_lanes(int32_t *values, int lanes, const struct image *image, int type, int channel,
                     int scale, int x, int dx, int y);

/* The function computes count pixels from (x, y). Its `lines[dy * VXL_PORTS + port]` is the input's
 * pixel (x, y + dy), with the border applied as far as the stage's radius. It may compute a pixel
 * twice, since no output is an input. */
struct vxl_row {
    int x, y, count;
    int before;   /* pixels left of x that may be read instead of those past a short span */
    int channels; /* of a per-sample stage; else 1 */
    uint8_t *out[VXL_PORTS];       /* the pixel (x, y), or NULL if nothing wants it */
    ptrdiff_t in_pitch, out_pitch; /* of port 0 if it is in memory; else 0 */
    const struct vxl_stage *stage;
    const struct image *sources; /* tables, and a resampling stage's inputs in place of lines */
    struct vxl_emitter *emitter;
    /* The thread's own. Each copy of the bins has one more, for the values outside them. */
    struct totals *totals;
    int bins, bin_pitch;
    /* What the function keeps from row to row on this thread, if the stage has memo_bytes: a header
     * that is zero when a run starts, then that much for each of count + VXL_MAX_LANES columns,
     * and memo_extra. */
    void *memo;
    /* The function may go on to this many further rows, and then counts them in rows_made. Each has
     * its entries VXL_PORTS further on in `lines`, and the next VXL_PORTS of more_out as `out`. */
    int more_rows;
    uint8_t *const *more_out;
    int *rows_made;
};

/* A whole pixel from its words, such as those of a border's constant. */
static inline void store_words(uint8_t *pixel, int type, const int32_t *words)
{
    for (ptrdiff_t word = 0; word < pixel_words(type); word++)
        store_pixel(pixel + word * sample_size(type), word_type(type), words[word]);
}

/* With the usual sizes known, no call is left. */
static inline void copy_pixel(uint8_t *to, const uint8_t *from, size_t size)
{
    if (size == 1)
        *to = *from;
    else if (size == 2)
        memcpy(to, from, 2);
    else if (size == 4)
        memcpy(to, from, 4);
    else
        memcpy(to, from, size);
}

#endif

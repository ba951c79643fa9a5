/* A row of a warp or a remap on the CPU, and the ways to make a part of it from column `first` on.
 */
#ifndef VXL_WARP_LINE_H
#define VXL_WARP_LINE_H

#include "nodes/warp/sample.h"
#include "nodes/warp/transform.shared.h"
#include "targets/cpu/row.h"

/* The bits of a mask, less one that ends the last run. */
enum {
    MAX_SEGMENTS = 63
};

enum {
    MAX_STEP = 1024 /* pixels that a prefetch looks ahead */
};

/* For one vector: where it last gathered words of U8, and those words. */
struct held_words {
    vi32 offsets, words;
};

struct line {
    struct region region;
    float matrix[9];
    float y;
    int perspective, bilinear;
    struct held_words *held; /* from the span's first vector on, if the warp is a quarter turn */
    int x;                   /* where the span starts */
};

/* These two are for U8, and have no AVX-512 form. The first makes a row function's whole span of at
 * least a segment, or returns false if the warp does more than scale and shift. */
bool PER_ISA(warp_by_table)(const struct line *line, int x, int count, void *kept, uint8_t *out);

/* For at most MAX_SEGMENTS whose points the region holds, if can_gather. */
typedef void warp_inside_f(const struct line *line, int first, int segments, uint8_t *out);
VXL_VARIANTS(warp_inside_f, warp_inside);

/* These two are for nearest sampling of pixels that fit a word. The first gives a line's `held`,
 * and the second takes segments as the one above does. */
struct held_words *PER_ISA(hold_words)(const struct line *line, int count, void *kept);
warp_inside_f PER_ISA(warp_words);

/* The last segment overlaps the one before it, so that it ends where the span does. */
INLINE int segment_start(int segment, int count)
{
    return (segment + 1) * SEGMENT < count ? segment * SEGMENT : count - SEGMENT;
}

/* The batch of a span that starts at `done`. A last vector overlaps the one before it, so that it
 * ends where the span does. Returns where the batch starts. */
INLINE int start_batch(struct batch *batch, int done, int count)
{
    int first = VXL_MIN(done, count - LANES_32);
    batch->count = VXL_MIN((count - first) / LANES_32, BATCH_VECTORS);
    return first;
}

INLINE struct region valid_input(const struct vxl_row *row)
{
    const union vxl_word *args = row->stage->args;
    return region_of(row->sources, args[WARP_LEFT].i, args[WARP_TOP].i, args[WARP_WIDTH].i,
                     args[WARP_HEIGHT].i);
}

INLINE vf32 lanes_from(int x)
{
    return to_f32(iota_i32() + x);
}

INLINE int first_step(vf32 distance)
{
    const union lanes steps = {trunc_i32(clamp_f32(distance, -MAX_STEP, MAX_STEP))};
    return steps.lane[0];
}

/* For prefetching: the bytes by which the point at x moves in the next few rows. A slanted line
 * enters new cache lines in no order that the processor can foresee. */
INLINE ptrdiff_t offset_ahead(const struct line *line, int perspective, vf32 x)
{
    const struct image *image = &line->region.image;
    struct point now = transform(line->matrix, perspective, x, line->y);
    struct point later =
        transform(line->matrix, perspective, x, line->y + (float)prefetch_rows(image->type));
    return first_step(later.y - now.y) * image->pitch +
           first_step(later.x - now.x) * pixel_size(image->type);
}

#endif

/* Which pixels of a row a shrink keeps, and copying those in runs. */
#ifndef VXL_PYRAMID_KEPT_H
#define VXL_PYRAMID_KEPT_H

#include "nodes/memo.h"
#include "nodes/pyramid/taps.shared.h"

enum {
    RUN_BYTES = 16
};

/* In bytes. Copying RUN_BYTES of each in order gives the span. */
struct run {
    int32_t to, from;
};

/* The memo's header. */
struct listed {
    struct memo_span span;
    int runs, whole_runs; /* the whole ones end within the span */
};

static int centre(const struct vxl_row *row, int i, int step)
{
    const struct vxl_stage *stage = row->stage;
    return centre_of(i, stage->constants[SHRINK_HALVES], stage->args[step].i,
                     stage->args[step + 1].i);
}

static void list_runs(const struct vxl_row *row, struct listed *listed, struct run *runs)
{
    int size = pixel_size(row->sources->type), origin = centre(row, row->x, SHRINK_STEP_X);
    listed->runs = listed->whole_runs = 0;
    struct run current = {-RUN_BYTES, 0};
    for (int i = 0; i < row->count; i++) {
        const struct run pixel = {i * size,
                                  (centre(row, row->x + i, SHRINK_STEP_X) - origin) * size};
        if (pixel.from - current.from == pixel.to - current.to &&
            pixel.to + size <= current.to + RUN_BYTES)
            continue;
        current = runs[listed->runs++] = pixel;
        listed->whole_runs += pixel.to + RUN_BYTES <= row->count * size;
    }
}

/* `runs` has room for one for each pixel, and is kept from row to row. */
static void copy_runs(const struct vxl_row *row, struct run *runs, const uint8_t *restrict smoothed)
{
    struct listed *listed = row->memo;
    if (changes_span(&listed->span, row->x, row->count))
        list_runs(row, listed, runs);
    uint8_t *restrict out = row->out[0];
    int whole = listed->whole_runs, bytes = row->count * pixel_size(row->sources->type);
    UNROLL
    for (int i = 0; i < whole; i++)
        memcpy(out + runs[i].to, smoothed + runs[i].from, RUN_BYTES);
    for (int i = whole; i < listed->runs; i++)
        for (int byte = 0; byte < bytes - runs[i].to; byte++)
            out[runs[i].to + byte] = smoothed[runs[i].from + byte];
}

#endif

/* How the CPU weighs a row of bytes along itself, in fixed point. Four neighbouring output samples
 * are a quad, which is made in steps. In each, every sample picks two bytes from the same short
 * window of the input's row. The border rule is part of the table. */
#ifndef VXL_RESIZE_WINDOWS_H
#define VXL_RESIZE_WINDOWS_H

#include "nodes/resize/fixed.shared.h"
#include "runtime/stage.h"

enum {
    QUAD = 4,
    QUAD_WINDOW = 16, /* bytes */
    /* The samples of the widest vector. Its even quads are one part, and its odd quads another. */
    TILE = 32,
    PART = TILE / 2,
    BATCH_ROWS = 4, /* that are weighed together, and share the table's loads */
};

struct window_step {
    struct {
        uint8_t places[PART][2][2]; /* each followed by an index that picks 0 */
        int16_t weights[PART][2];
    } parts[2];
    alignas(64) int32_t starts[2][PART / QUAD];
};

/* The table has one for each TILE samples, with RESIZE_STEPS steps. */
struct window_tile {
    int32_t biases[2][PART]; /* the rounding, and a constant border's share */
    struct window_step steps[];
};

static inline size_t tile_bytes(int steps)
{
    return sizeof(struct window_tile) + (size_t)steps * sizeof(struct window_step);
}

static inline int part_of(ptrdiff_t sample)
{
    return (int)(sample / QUAD & 1);
}

/* In its part. */
static inline int lane_of(ptrdiff_t sample)
{
    return (int)((sample & (TILE - 1)) / (2 * QUAD) * QUAD + (sample & (QUAD - 1)));
}

/* The rows of levels that are kept for a filter down the columns. */
static inline int ring_depth(int taps)
{
    return (int)vxl_round_up(taps + BATCH_ROWS - 1, BATCH_ROWS);
}

/* A row of them has up to this many more than its span. */
enum {
    RING_SLACK = 4 * TILE
};

/* Gives a stage, which has its other tables and its border, this table and its memo. */
void vxl_add_windows(struct vxl_plan *plan, struct vxl_stage *stage);

#endif

/* A row of a warp on the CPU, and the ways to make whole segments of it from column `first` on. */
#ifndef VXL_WARP_LINE_H
#define VXL_WARP_LINE_H

#include "nodes/warp/sample.h"
#include "nodes/warp/transform.shared.h"

/* The bits of a mask, less one that ends the last run. */
enum {
    MAX_SEGMENTS = 63
};

struct line {
    struct region region;
    float matrix[9];
    float y;
    int perspective, bilinear;
};

/* For at most MAX_SEGMENTS whose points the region holds, if can_gather. */
void PER_ISA(warp_inside)(const struct line *line, int first, int segments, uint8_t *out);

INLINE vf32 lanes_from(int x)
{
    return to_f32(iota_i32() + x);
}

#endif

/* Where a device keeps the costs and messages of each level.
 *
 * Rows have an odd stride, so the parity of a pixel's index y * stride + x is its colour on the
 * checkerboard, and index / 2, its site, numbers the pixels of that colour. Each edge between two
 * pixels has room for one message: a pixel replaces the four that it receives with the four that it
 * sends. Costs and messages are vectors over the disparities, padded to whole chunks. */
#ifndef VXL_STEREO_PYRAMID_H
#define VXL_STEREO_PYRAMID_H

#include "targets/portable.h"

enum {
    CHUNK = 16 /* disparities that one thread holds */
};

/* direction ^ 1 is the opposite one. */
enum {
    TO_ABOVE,
    TO_BELOW,
    TO_LEFT,
    TO_RIGHT,
    DIRECTIONS
};

/* Places are offsets in the scratch memory. */
struct pyramid_level {
    int64_t costs;
    int64_t even_messages, odd_messages; /* by the sender's colour; often the same place */
    uint32_t width, height, stride;
    uint32_t sites;     /* of each colour */
    uint32_t cost_size; /* bytes for each disparity */
};

/* One launch, over the pixels of one colour. */
struct pyramid_pass {
    struct pyramid_level level;
    struct pyramid_level source; /* of what it reads; above the top, it is only a frame */
    uint32_t inherits;           /* whether the source is the level above */
    uint32_t colour;
    uint32_t decides;   /* whether the pixels' disparities are due */
    uint32_t backwards; /* starts where the pass before ended, whose data are still cached */
    uint32_t disparities, chunks;
    uint32_t group_pixels; /* that one work group covers */
    uint32_t reciprocal;   /* 2^31 / disparities, rounded up */
    float jump, limit;
};

#endif

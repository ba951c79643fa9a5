/* Template matching goes tile by tile. A tile is a copy of part of the input, with zeros beyond the
 * image, and gives the outputs whose windows lie inside it. */
#ifndef VXL_TEXTURE_MATCH_H
#define VXL_TEXTURE_MATCH_H

#include "runtime/stage.h"

enum {
    VXL_MATCH_BLOCK = 64,        /* a direct tile has a multiple of that many outputs across */
    VXL_MOST_DIRECT_PAIRS = 128, /* of a pattern's pixels; a transform multiplies more for less */
    VXL_MATCH_SLACK = 256,       /* bytes after each buffer, which vectors may overrun */
};

struct vxl_match {
    vx_enum method;
    bool transforms; /* else its sums are direct */
    struct vxl_view input, pattern, output;
    int width, height, columns, rows; /* of the input, and of the pattern */
    int tile_width, tile_height;      /* for a transform, powers of two from 16 on */
    int tiles_x, tiles_y;

    uint32_t energy; /* the pattern's sum of squares, for a method that multiplies */

    /* For a transform. */
    const double
        *circle;      /* cos and -sin of each step of a whole turn, in the longer side's steps */
    double *spectrum; /* the pattern's: two for each of a tile's pixels */
};

/* A thread's buffers. A transform works on two tiles at once. */
struct vxl_match_memory {
    uint8_t *pixels[2];
    uint32_t *products[2]; /* for each of a tile's outputs, in rows as long as the tile's */
    uint32_t *lines[3];    /* a tile's width each */
    double *plane, *line;  /* two for each of a tile's pixels, and for each of 8 rows' */
};

static inline bool vxl_match_multiplies(vx_enum method)
{
    return method != VX_COMPARE_HAMMING && method != VX_COMPARE_L1;
}

/* Both take the tiles in `pixels`. The first makes the spectrum of the pattern, from the first
 * tile. The second makes `products`: the exact sums of the pattern times each window. */
typedef void vxl_transform_f(const struct vxl_match *match, const struct vxl_match_memory *memory);
VXL_WIDE_VARIANTS(vxl_transform_f, transform_pattern);
VXL_WIDE_VARIANTS(vxl_transform_f, correlate_tiles);

/* Makes the first tile's `products` without a transform. The second's hold its operands. */
VXL_WIDE_VARIANTS(vxl_transform_f, multiply_tile);

/* Writes the outputs of one of the thread's two tiles, whose first is (x, y). */
typedef void vxl_score_f(const struct vxl_match *match, const struct vxl_match_memory *memory,
                         int which, int x, int y);
VXL_WIDE_VARIANTS(vxl_score_f, score_tile);

extern const struct vxl_algorithm vxl_matching;

#endif

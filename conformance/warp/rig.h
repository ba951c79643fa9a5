/* Runs warps through the public API, on images that touch guard pages. */
#ifndef VXL_CONFORMANCE_WARP_RIG_H
#define VXL_CONFORMANCE_WARP_RIG_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "conformance/suite.h"

#define COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))

/* A looped test's index picks one of these. */
enum target {
    ON_VECTORS,
    ON_GENERIC,
    ON_OPENCL,
    TARGETS
};

enum layout {
    GUARD_AFTER,
    GUARD_BEFORE,
    BOTTOM_UP,
    LAYOUTS,
    ROWS_FAR_APART = LAYOUTS, /* 2^30 bytes, and nothing else is mapped */
};

struct raster {
    int width, height;
    uint8_t *pixels;
    ptrdiff_t pitch;
    uint8_t *mapping;
    size_t mapped;
};

struct warp {
    float matrix[3][3]; /* as in mathematics */
    bool perspective, bilinear;
    vx_enum border;
    uint8_t constant;
    const vx_rectangle_t *valid; /* NULL for the whole input */
};

/* Filled with noise. */
struct raster new_raster(int width, int height, enum layout layout);
void free_raster(struct raster *raster);

static inline uint8_t *pixel_of(const struct raster *raster, int x, int y)
{
    return raster->pixels + y * raster->pitch + x;
}

/* NULL, after saying that the test is skipped, if the target is not available. */
vx_context open_target(enum target target);

/* A graph of one warp. */
struct rig {
    vx_graph graph;
    vx_node node;
    vx_image input, output;
    vx_matrix matrix;
    const struct raster *to;
};

struct rig new_rig(vx_context context, const struct warp *warp, const struct raster *from,
                   const struct raster *to);
/* With this warp's matrix and valid region; the rest must be as in new_rig. */
void run_rig(const struct rig *rig, const struct warp *warp);
void free_rig(struct rig *rig);

/* Both compare every pixel with the node's documented definition. */
void assert_defined(const struct warp *warp, const struct raster *from, const struct raster *to);
void run_and_check(vx_context context, const struct warp *warp, const struct raster *from,
                   const struct raster *to);

TCase *sweeps(void);

#endif

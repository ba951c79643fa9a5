/* Runs warps through the public API, on images that touch guard pages. */
#ifndef VXL_CONFORMANCE_WARP_RIG_H
#define VXL_CONFORMANCE_WARP_RIG_H

#include <math.h>
#include <stddef.h>
#include <stdint.h>

#include "conformance/suite.h"

#define COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))

/* A looped test's index picks one of these. */
enum target {
    ON_VECTORS,
    ON_AVX2, /* whose U8 warps differ most from AVX-512's */
    ON_GENERIC,
    ON_GPU, /* opencl, unless VXLITE_TEST_TARGETS is cuda */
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

/* Images of U1, or of U8, U16 or F32 samples, to and from numbers. They go row by row, with their
 * channels interleaved. The caller frees what read_numbers gives. */
vx_image image_of(vx_context context, vx_df_image format, int width, int height,
                  const float *numbers);
float *read_numbers(vx_image image);

/* Sets the node's border, runs its graph, and releases both. */
void run_once(vx_graph graph, vx_node node, vx_enum border);

TCase *sweeps(void);
TCase *resizes(void);
TCase *maps(void);

#endif

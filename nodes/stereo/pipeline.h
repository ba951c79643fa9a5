/* Stereo on the CPU is a pipeline down the image: costs go up the pyramid and messages come down,
 * through rings of rows. docs/stereo.md has the overview. */
#ifndef VXL_NODES_STEREO_PIPELINE_H
#define VXL_NODES_STEREO_PIPELINE_H

#include "nodes/stereo/stereo.h"
#include "targets/portable.h"

enum {
    /* The most pixels that one call matches. It holds whole blocks of any instruction set. */
    SPAN = 256,
    MOST_WORKERS = 64,
    TABLE_SIZE = 16,
};

/* A pixel's neighbours. */
enum {
    UP,
    DOWN,
    LEFT,
    RIGHT,
    SIDES
};

/* The edges that a strip keeps for a row. A plane has `depth` vectors for each block: one for each
 * disparity, then a message's center, which its reader takes out, and then its support.
 * Pixels of the two colours take turns, so the edge between two neighbours has one live message:
 * an update replaces the four that a pixel receives with the four that it sends. */
enum {
    PLANE_BELOW,                   /* two planes, by the parity of x: the edges to the next row */
    PLANE_INNER = PLANE_BELOW + 2, /* between pixels 2j and 2j + 1 */
    PLANE_OUTER,                   /* between such pairs, in the lane of the sender */
    PLANES
};

/* A range of disparities; support.h says what it means for a message. */
struct support {
    int first, end;
};

/* Rows in the scratch memory, each made of lines. Row y takes the place of row y - rows. */
struct stereo_ring {
    size_t start, row_size;
    ptrdiff_t pitch; /* from line to line; vectors may run past the last pixel into it */
    int rows;
};

/* A line of costs for each disparity, from some pixel on. */
struct stereo_costs {
    uint8_t *lines;
    ptrdiff_t pitch;
    int type;
};

struct stereo_level {
    int width, height;
    int cost_type; /* the narrowest of PIXEL_U8, PIXEL_S16 and PIXEL_F32 that holds its costs */
    bool rebase;   /* they fit 8-bit cells only once each pixel's least is subtracted */
    /* How many full-size rows its costs and its messages are behind the head of the pipeline. */
    int cost_lag, lag;
    int strips, stride; /* strip i starts at x = i * stride, its halo included */
    int blocks;         /* in a strip; the last may use fewer */

    /* A line for each disparity. Below first_stored, it is two rows of SPAN for each worker. */
    struct stereo_ring costs;
    int spans; /* of the level below, that its stored costs come from */

    struct stereo_ring
        sent; /* above level 0, final messages: a plane for each strip, side and parity of x */
    /* The first strip's, which the others' follow. A row has a cost plane for each parity of x. */
    struct stereo_ring edge_planes, cost_planes;
};

struct stereo_pipeline {
    struct vxl_stereo settings;
    int cell_type; /* what holds a message: PIXEL_U8, PIXEL_S16 or PIXEL_F32 */
    int block;     /* the pixels in a vector of even ones and a vector of odd ones */
    int depth;     /* see PLANES */
    int halo;      /* even; the columns at each end of a strip that its iterations spoil */
    int advance;   /* full-size rows in a round */
    /* Differences are whole numbers, whose costs fit bytes and reach the cap within TABLE_SIZE. */
    bool matches_bytes;
    int first_stored; /* the costs of lower levels are made anew for each use */
    unsigned workers;
    struct stereo_level levels[VXL_STEREO_MAX_LEVELS];
    size_t size;

    /* Set for a run. */
    uint8_t *scratch;
    struct vxl_view left, right, output;
};

/* Cells of 8 bits need room for a sum of four messages, and one value more to mean "larger". */
enum {
    BYTE_SUMS = 254
};

void vxl_stereo_lay_out(struct stereo_pipeline *pipeline, const struct vxl_step *step);

static inline uint8_t *stereo_row(const struct stereo_pipeline *pipeline,
                                  const struct stereo_ring *ring, int y)
{
    return pipeline->scratch + ring->start + (size_t)(y % ring->rows) * ring->row_size;
}

/* ---- Compiled for each instruction set ---- */

/* A task: one part of a level, for the rows or fronts from first up to end.
 *
 * stereo_sum_costs makes the costs of SPAN / 2 columns from those of the level below.
 * stereo_strip_* advance a strip: front f starts row f from the level above, and gives row
 * f - 1 - t its iteration t. */
typedef void stereo_task_f(const struct stereo_pipeline *pipeline, int level, int part, int first,
                           int end, unsigned worker);

/* How many cells of a type make a vector. */
typedef int stereo_lanes_f(int type);

VXL_WIDE_VARIANTS(stereo_lanes_f, stereo_lanes);
VXL_WIDE_VARIANTS(stereo_task_f, stereo_sum_costs);
VXL_WIDE_VARIANTS(stereo_task_f, stereo_strip_u8);
VXL_WIDE_VARIANTS(stereo_task_f, stereo_strip_s16);
VXL_WIDE_VARIANTS(stereo_task_f, stereo_strip_f32);

/* Fills `to` with the matching costs of count pixels from (x, y), up to SPAN, rounded up to whole
 * vectors. Those of the frame, and beyond it, mean nothing. */
void PER_ISA(stereo_match)(const struct stereo_pipeline *pipeline, int x, int y, int count,
                           struct stereo_costs to);

/* Writes the costs of some blocks, from (x, y) of a level, to the cost planes as cells. */
void PER_ISA(stereo_load_costs)(const struct stereo_pipeline *pipeline, int level, int x, int y,
                                int blocks, uint8_t *const planes[2], unsigned worker);

#endif

/* A fused group on the CPU: passes that each make one row at a time, joined by line buffers. */
#ifndef VXL_CPU_GROUP_H
#define VXL_CPU_GROUP_H

#include "targets/cpu/row.h"

/* Where a pass finds or puts rows: an image in memory, or a ring of a strip's latest few rows. */
struct lines {
    const vx_reference
        *image; /* a stage's port, whose image may change between runs; NULL for a ring */
    int type;
    int size;             /* of a pixel, in bytes; 0 for packed U1 */
    struct vxl_view view; /* the image's, in this run */

    int depth;
    int lead; /* its writer's */
    const struct pass *last_use;
    int plane;           /* see share_planes in scratch.c; -1 if it has memory of its own */
    int reach;           /* columns that are written on either side of the strip */
    int pad;             /* columns of border that are filled in beyond the image */
    int edge;            /* the rule for those */
    int32_t constant[4]; /* and its constant */
    bool is_constant;    /* one row of a border's constant */
    bool is_mask;        /* it stands for a U1 image that a later pass reads */
    size_t offset;       /* in a thread's scratch: the strip's first column, in the first row */
    size_t pitch;
};

struct input {
    struct lines *lines;
    int edge;
    int32_t constant[4];
    struct lines *constant_row; /* stands for the rows beyond the image under a constant border */
};

struct pass {
    vxl_row_f *function; /* NULL for a copy */
    const struct vxl_stage *stage;
    struct input in[VXL_PORTS];
    struct lines *out[VXL_PORTS];
    /* A moved test: how many stages before it it stands for, and itself with its new args. */
    unsigned skipped;
    struct vxl_stage *test;
    bool touches_up; /* an output ring has a border, or is a mask */
    int radius_y;
    /* It covers this many columns and rows around the piece, and so runs lead rows ahead of it. */
    int halo, lead;
    int overhang;       /* columns that it also covers beyond the image */
    struct vxl_row row; /* what does not depend on the piece */
    struct image sources[VXL_PORTS];
    size_t table;   /* in a thread's scratch: the first row's entries in its table of inputs */
    size_t outs;    /* likewise, of outputs */
    size_t emitter; /* likewise, for a reduction; else 0 */
    size_t totals;  /* likewise */
    int channels, bins, bin_pitch; /* as in vxl_row */
    size_t memo;                   /* likewise */
    atomic_size_t emitted;
};

struct group {
    const struct vxl_step *step;
    int width, height;
    int strip_width, strips, bands;
    int batch;      /* rows that a pass makes at a time; a power of two, up to TABLE_ROWS */
    bool is_plain;  /* one point stage, from images to images */
    bool streams;   /* its outputs go to memory past the caches */
    int span;       /* the most pixels in one call, if it is plain */
    size_t staging; /* in a thread's scratch: a chunk of each output, if it is both of those */
    struct pass *passes;
    unsigned pass_count;
    struct lines *lines;
    unsigned line_count;
    size_t thread_bytes; /* of scratch, which starts with a pass_state for each pass */
};

/* One thread's progress through a pass. */
struct pass_state {
    struct vxl_row row;
    int first_row, end_row, rows_made;
    int table_row;          /* the one that its tables start with */
    bool at_left, at_right; /* of the image */
};

enum {
    CACHE_LINE = 64,
    TABLE_ROWS = 32, /* whose addresses are found at a time */
    STAGING_BYTES = 2048
};

/* Of one thread's totals and bins. */
static inline size_t totals_bytes(const struct pass *pass)
{
    size_t bins = (size_t)(VXL_BIN_COPIES - 1) * pass->bin_pitch + pass->bins + 1;
    return sizeof(struct totals) + bins * sizeof(uint32_t);
}

vx_status vxl_group_prepare(struct vxl_step *step);
/* Cuts the image into pieces, and lays out a thread's scratch. */
void vxl_group_divide(struct group *group, struct vxl_step *step);
void vxl_group_run(struct group *group);
void vxl_group_free(struct group *group);

/* How many of the stages before this one need not run, because its test moves before them. */
unsigned vxl_stages_under_test(const struct vxl_step *step, const struct vxl_stage *stage);
/* Brings the pass's test up to date, once its stages have their args. */
void vxl_move_test(const struct pass *pass);

/* Whether a step that moves this much is faster if its outputs go past the caches. */
bool vxl_is_worth_streaming(size_t bytes);
/* A memcpy that does so. Other threads see its bytes after the second call. */
void vxl_stream(uint8_t *to, const uint8_t *from, size_t bytes);
void vxl_finish_streaming(void);

#endif

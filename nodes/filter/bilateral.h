/* What the bilateral filters of images and of tensors share on the host. */
#ifndef VXL_FILTER_BILATERAL_H
#define VXL_FILTER_BILATERAL_H

#include "nodes/filter/bilateral.shared.h"
#include "targets/cpu/row.h"

/* The parameters of both. */
enum {
    INPUT,
    SIZE,
    SIGMA_SPACE,
    SIGMA_VALUES,
    OUTPUT
};

enum {
    MAX_BILATERAL_SIZE = 63,
    BILATERAL_CHUNK = 192, /* pixels whose pairs are stored together */
};

void vxl_load_bilateral(struct vxl_stage *stage);

/* For the centre's row and each below it, the row function's memo has a plane of floats for each
 * channel, and a blend's planes. Stored pairs take one more plane. */
static inline unsigned bilateral_memo_bytes(int radius, int type)
{
    return sizeof(float) * ((radius + 1) * (2 * pixel_channels(type) + 1) + 1);
}

/* The columns that a plane has on either side of the span, besides those that end a block. */
static inline int bilateral_margin(int radius)
{
    return (int)vxl_round_up(radius, 16) + radius;
}

/* Floats between the planes of stored pairs. */
static inline int bilateral_pair_pitch(int radius)
{
    return BILATERAL_CHUNK + (int)vxl_round_up(2 * (size_t)radius, 16);
}

/* The planes' margins; and a blend of the widest vectors for each pair, or a row's stored pairs. */
static inline unsigned bilateral_memo_extra(int radius, int type)
{
    unsigned sliding = 2 * radius * (radius + 1) * VXL_MAX_LANES;
    unsigned stored = sizeof(float) * (2 * radius + 1) * bilateral_pair_pitch(radius);
    return (2 * bilateral_margin(radius) + VXL_MAX_LANES) * bilateral_memo_bytes(radius, type) +
           VXL_MAX(sliding, stored) * (pixel_channels(type) + 1);
}

/* A tensor's stage has no radius of its own. */
static inline int bilateral_radius(const struct vxl_stage *stage)
{
    return VXL_MAX(stage->radius_x, stage->constants[BILATERAL_DISC_RADIUS]);
}

/* Where it continues from the row above, it reads only the last of its lines. */
VXL_WIDE_VARIANTS(vxl_row_f, bilateral);

#endif

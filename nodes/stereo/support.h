/* An s16 message is flat, at K, except near the disparities that its sender believes in. The pixels
 * of a block mostly believe in the same few, so each edge of a block notes its support: a range
 * outside which every lane is flat. The flat values are there in memory too, so any range may be
 * read. An f32 message has no such level, and its support is all or nothing. */
#ifndef VXL_NODES_STEREO_SUPPORT_H
#define VXL_NODES_STEREO_SUPPORT_H

/* The settings as the inner loops want them. */
struct terms {
    cells jump, limit;
    cells flat; /* the frame sends this for every disparity, which is as good as zeros */
    cell flat_cell;
    int disparities;
    struct averaging averaging;
};

static struct terms terms_of(const struct vxl_stereo *settings)
{
    cell flat = (int)CELL_TYPE == PIXEL_F32 ? 0 : (cell)settings->limit;
    return (struct terms){
        .jump = splat_cells(settings->jump),
        .limit = splat_cells(settings->limit),
        .flat = splat_cells(flat),
        .flat_cell = flat,
        .disparities = settings->disparities,
        .averaging = averaging_of(settings),
    };
}

static const struct support NO_SUPPORT = {VXL_STEREO_MAX_DISPARITIES, 0};

INLINE struct support hull(struct support a, struct support b)
{
    return (struct support){VXL_MIN(a.first, b.first), VXL_MAX(a.end, b.end)};
}

INLINE struct support support_of(const cells *edge, int disparities)
{
    struct support support;
    memcpy(&support, edge + disparities + 1, sizeof(support));
    return support;
}

INLINE void set_support(cells *edge, int disparities, struct support support)
{
    memcpy(edge + disparities + 1, &support, sizeof(support));
}

/* Gives an edge a new support, whose values and center the caller then writes. */
INLINE void reuse_edge(const struct terms *terms, cells *edge, struct support support)
{
    const cells flat = terms->flat;
    const struct support old = support_of(edge, terms->disparities);
    for (int d = old.first; d < VXL_MIN(old.end, support.first); d++)
        edge[d] = flat;
    for (int d = VXL_MAX(old.first, VXL_MAX(support.first, support.end)); d < old.end; d++)
        edge[d] = flat;
    set_support(edge, terms->disparities, support);
}

INLINE cells least_of_sides(cells *const edges[SIDES], int d)
{
    return min_cells(min_cells(edges[UP][d], edges[DOWN][d]),
                     min_cells(edges[LEFT][d], edges[RIGHT][d]));
}

/* Leaves out the ends of a range where all four edges are flat. */
INLINE struct support trim(const struct terms *terms, cells *const edges[SIDES],
                           struct support range)
{
    if ((int)CELL_TYPE == PIXEL_F32)
        return range;
    while (range.first < range.end && !any_below(least_of_sides(edges, range.first), terms->flat))
        range.first++;
    if (range.first >= range.end)
        return NO_SUPPORT;
    while (!any_below(least_of_sides(edges, range.end - 1), terms->flat))
        range.end--;
    return range;
}

#endif

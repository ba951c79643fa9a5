/* The arithmetic on one block: pixels of one colour in the lanes, and disparities in turn.
 *
 * A cells_*.cpu.c file first defines the type `cells`, its plain words, and these:
 *
 *   clip                       min(value, least + limit), less any constant; 0 on the frame
 *   struct total, add_run      a message's sum, from runs of at most longest_run values
 *   center_of, recenter        take that sum's mean out of a value
 */
#ifndef VXL_NODES_STEREO_UPDATE_H
#define VXL_NODES_STEREO_UPDATE_H

/* Each pointer is to a vector for each disparity. An edge has its center after those. */
struct block {
    const cells *cost;
    cells *edges[SIDES];
    const cells *beside; /* the outer edges of the block to the left of even pixels, or to the right
                            of odd ones */
    cells interior;      /* 1 in the lanes of pixels inside the frame, and otherwise 0 */
};

/* Vector d of each edge, in the lanes of the pixels that receive it. */
INLINE void load_edges(const struct block *block, int parity, int d, cells from[SIDES])
{
    UNROLL
    for (int side = 0; side < SIDES; side++)
        from[side] = block->edges[side][d];
    if (parity == 0)
        from[LEFT] = slide_cells(block->beside[d], from[LEFT], -1);
    else
        from[RIGHT] = slide_cells(from[RIGHT], block->beside[d], 1);
}

INLINE void receive(const struct block *block, int parity, int d, const cells centers[SIDES],
                    cells from[SIDES])
{
    load_edges(block, parity, d, from);
    UNROLL
    for (int side = 0; side < SIDES; side++)
        from[side] = recenter(from[side], centers[side]);
}

/* Leaves h, swept upward, on the edges, and gives its minimum. */
INLINE void sweep_up(const struct vxl_stereo *settings, const struct block *block, int parity,
                     cells least[SIDES])
{
    const cells jump = splat_cells(settings->jump);
    cells previous[SIDES], centers[SIDES];
    load_edges(block, parity, settings->disparities, centers);
    UNROLL
    for (int side = 0; side < SIDES; side++)
        least[side] = previous[side] = splat_cells(LARGEST_CELL - settings->jump);
    for (int d = 0, end = settings->disparities; d < end; d++) {
        cells from[SIDES];
        receive(block, parity, d, centers, from);
        cells cost = block->cost[d], with_up = add_cells(cost, from[UP]);
        cells with_both = add_cells(with_up, from[DOWN]);
        /* Whole numbers may be added in any order, and this one saves an addition. */
        cells across = add_cells(add_cells(cost, from[LEFT]), from[RIGHT]);
        bool ordered = (int)CELL_TYPE == PIXEL_F32;
        const cells h[SIDES] = {
            [UP] = ordered
                       ? add_cells(add_cells(add_cells(cost, from[DOWN]), from[LEFT]), from[RIGHT])
                       : add_cells(across, from[DOWN]),
            [DOWN] = ordered ? add_cells(add_cells(with_up, from[LEFT]), from[RIGHT])
                             : add_cells(across, from[UP]),
            [LEFT] = add_cells(with_both, from[RIGHT]),
            [RIGHT] = add_cells(with_both, from[LEFT]),
        };
        UNROLL
        for (int side = 0; side < SIDES; side++) {
            previous[side] = min_cells(h[side], add_cells(previous[side], jump));
            least[side] = min_cells(least[side], h[side]);
            block->edges[side][d] = previous[side];
        }
    }
}

/* Leaves m and its center on the edges. */
INLINE void sweep_down(const struct vxl_stereo *settings, const struct block *block,
                       const cells least[SIDES])
{
    const cells jump = splat_cells(settings->jump), limit = splat_cells(settings->limit);
    const int disparities = settings->disparities, run = longest_run(settings);
    struct total totals[SIDES] = {};
    cells previous[SIDES];
    UNROLL
    for (int side = 0; side < SIDES; side++)
        previous[side] =
            clip(block->edges[side][disparities - 1], least[side], limit, block->interior);
    for (int d = disparities - 1; d >= 0;) {
        cells sums[SIDES] = {};
        for (int last = VXL_MAX(d - run + 1, 0); d >= last; d--) {
            UNROLL
            for (int side = 0; side < SIDES; side++) {
                previous[side] =
                    min_cells(clip(block->edges[side][d], least[side], limit, block->interior),
                              add_cells(previous[side], jump));
                sums[side] += previous[side];
                block->edges[side][d] = previous[side];
            }
        }
        UNROLL
        for (int side = 0; side < SIDES; side++)
            add_run(&totals[side], sums[side]);
    }
    UNROLL
    for (int side = 0; side < SIDES; side++)
        block->edges[side][disparities] = center_of(&totals[side], disparities);
}

/* Replaces the messages to the block's pixels with the messages from them. */
INLINE void update_block(const struct vxl_stereo *settings, const struct block *block, int parity)
{
    cells least[SIDES];
    sweep_up(settings, block, parity, least);
    sweep_down(settings, block, least);
}

/* Gives each pixel's disparity, which is 0 on the frame. A cell may be too narrow to count all
 * disparities, so it counts within a run, from 1. */
INLINE void choose_disparities(const struct vxl_stereo *settings, const struct block *block,
                               int parity, int16_t chosen[LANES])
{
    const cells zero = splat_cells(0), one = splat_cells(1);
    cells least = splat_cells(LARGEST_CELL), centers[SIDES];
    load_edges(block, parity, settings->disparities, centers);
    memset(chosen, 0, LANES * sizeof(*chosen));
    for (int first = 0; first < settings->disparities; first += UINT8_MAX) {
        cells count = zero, best = zero;
        for (int d = first, end = VXL_MIN(first + UINT8_MAX, settings->disparities); d < end; d++) {
            cells from[SIDES], total = block->cost[d];
            receive(block, parity, d, centers, from);
            UNROLL
            for (int side = 0; side < SIDES; side++)
                total = add_cells(total, from[side]);
            cells lower = min_cells(total, least);
            count += one;
            best = select_cells(lower == least, best, count);
            least = lower;
        }
        best = select_cells(block->interior != zero, best, zero);
        cell counts[LANES];
        memcpy(counts, &best, sizeof(counts));
        for (int lane = 0; lane < LANES; lane++)
            chosen[lane] = counts[lane] > 0 ? first + (int)counts[lane] - 1 : chosen[lane];
    }
}

#endif

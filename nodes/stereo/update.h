/* The arithmetic on one block: pixels of one colour in the lanes, and disparities in turn.
 *
 * A cells_*.wide.cpu.c file first defines the type `cells`, its plain words, and these:
 *
 *   any_below                  whether a < b in any lane
 *   clip                       min(value, least + limit), less any constant
 *   struct averaging           what the next words need of the settings
 *   struct total, add_run      a message's sum, from runs of at most averaging.run values
 *   center_of, recenter        take the mean of that sum and some flat values out of a value
 */
#ifndef VXL_NODES_STEREO_UPDATE_H
#define VXL_NODES_STEREO_UPDATE_H

#include "nodes/stereo/support.h"

/* Each pointer is to a vector for each disparity. An edge has its center and support after those.
 */
struct block {
    const cells *cost;
    cells *edges[SIDES];
    const cells *beside; /* the outer edges of the block to the left of even pixels, or to the right
                            of odd ones */
    int parity;
    bool has_frame;
    cells interior; /* 1 in the lanes of pixels inside the frame, and otherwise 0 */
};

INLINE cells inside_or(const struct block *block, cells inside, cells outside)
{
    return select_cells(block->interior != splat_cells(0), inside, outside);
}

/* slide_cells of two vectors in memory. AVX2 crosses halves faster by loading them apart. */
INLINE cells load_slid(const cells *low, const cells *high, int step)
{
#ifdef VXL_AVX2
    __m256i middle = _mm256_loadu2_m128i((const __m128i_u *)high, (const __m128i_u *)low + 1);
    return (cells)(step > 0 ? _mm256_alignr_epi8(middle, (__m256i)*low, sizeof(cell))
                            : _mm256_alignr_epi8((__m256i)*high, middle, 16 - sizeof(cell)));
#else
    return slide_cells(*low, *high, step);
#endif
}

/* Vector d of each edge, in the lanes of the pixels that receive it. */
INLINE void load_edges(const struct block *block, int parity, int d, cells from[SIDES])
{
    UNROLL
    for (int side = 0; side < SIDES; side++)
        from[side] = block->edges[side][d];
    if (parity == 0)
        from[LEFT] = load_slid(block->beside + d, block->edges[LEFT] + d, -1);
    else
        from[RIGHT] = load_slid(block->edges[RIGHT] + d, block->beside + d, 1);
}

INLINE void receive(const struct block *block, int parity, int d, const cells centers[SIDES],
                    cells from[SIDES])
{
    load_edges(block, parity, d, from);
    UNROLL
    for (int side = 0; side < SIDES; side++)
        from[side] = recenter(from[side], centers[side]);
}

/* A range, never empty, outside which all that the block receives is flat. */
INLINE struct support received_support(const struct terms *terms, const struct block *block)
{
    struct support range = NO_SUPPORT;
    UNROLL
    for (int side = 0; side < SIDES; side++)
        range = hull(range, support_of(block->edges[side], terms->disparities));
    if (range.first >= range.end)
        return (struct support){0, terms->disparities};

    /* Only one lane of the block beside it counts. */
    struct support beside = support_of(block->beside, terms->disparities);
    const cell *lane = (const cell *)block->beside + (block->parity ? 0 : LANES - 1);
    while (beside.first < range.first && lane[(ptrdiff_t)beside.first * LANES] == terms->flat_cell)
        beside.first++;
    while (beside.end > range.end && lane[(ptrdiff_t)(beside.end - 1) * LANES] == terms->flat_cell)
        beside.end--;
    return hull(range, beside);
}

/* Widens a range to the disparities whose cost, with that many flat messages, may be below the
 * ceiling. A center takes at most 1 from a message. */
INLINE struct support widen(const struct terms *terms, const struct block *block,
                            struct support range, int messages, cells ceiling)
{
    const cells flats = splat_cells(messages * VXL_MAX(terms->flat_cell - 1, 0));
    ceiling = inside_or(block, ceiling, splat_cells(0));
    if (!any_below(flats, ceiling))
        return range;
    struct support wide = {0, terms->disparities};
    while (wide.first < range.first &&
           !any_below(add_cells(block->cost[wide.first], flats), ceiling))
        wide.first++;
    while (wide.end > range.end && !any_below(add_cells(block->cost[wide.end - 1], flats), ceiling))
        wide.end--;
    return wide;
}

INLINE bool same_range(struct support a, struct support b)
{
    return a.first == b.first && a.end == b.end;
}

INLINE void sweep_parity_up(const struct terms *terms, const struct block block, int parity,
                            struct support range, cells lowest[SIDES])
{
    const cells jump = terms->jump;
    cells previous[SIDES], least[SIDES], centers[SIDES];
    load_edges(&block, parity, terms->disparities, centers);
    UNROLL
    for (int side = 0; side < SIDES; side++) {
        least[side] = lowest[side];
        previous[side] = splat_cells(LARGEST_CELL) - jump;
    }
    for (int d = range.first; d < range.end; d++) {
        cells from[SIDES];
        receive(&block, parity, d, centers, from);
        cells cost = block.cost[d], with_up = add_cells(cost, from[UP]);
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
            least[side] = min_cells(least[side], previous[side]);
            block.edges[side][d] = previous[side];
        }
    }
    UNROLL
    for (int side = 0; side < SIDES; side++)
        lowest[side] = least[side];
}

/* Leaves h, swept upward, on the edges, and lowers `least` to its minimum. */
[[gnu::noinline]] static void sweep_up(const struct terms *terms, const struct block *block,
                                       struct support range, cells least[SIDES])
{
    if (block->parity == 0)
        sweep_parity_up(terms, *block, 0, range, least);
    else
        sweep_parity_up(terms, *block, 1, range, least);
}

/* Carries the upward sweep across the seams between ranges that were swept apart. */
INLINE void join_sweeps(const struct terms *terms, const struct block *block, struct support range)
{
    const cells jump = terms->jump;
    cells previous[SIDES];
    UNROLL
    for (int side = 0; side < SIDES; side++)
        previous[side] = block->edges[side][range.first];
    for (int d = range.first + 1; d < range.end; d++) {
        UNROLL
        for (int side = 0; side < SIDES; side++)
            block->edges[side][d] = previous[side] =
                min_cells(block->edges[side][d], add_cells(previous[side], jump));
    }
}

/* Gives the frame an h from which flat messages follow. */
INLINE void flatten_frame(const struct terms *terms, const struct block *block,
                          struct support range, cells least[SIDES])
{
    const cells flat = terms->flat;
    for (int d = range.first; d < range.end; d++) {
        UNROLL
        for (int side = 0; side < SIDES; side++)
            block->edges[side][d] = inside_or(block, block->edges[side][d], flat);
    }
    UNROLL
    for (int side = 0; side < SIDES; side++)
        least[side] = inside_or(block, least[side], splat_cells(0));
}

/* Leaves m on the edges. */
INLINE void sweep_down(const struct terms *terms, const struct block *block, struct support range,
                       const cells least[SIDES], struct total totals[SIDES])
{
    const cells jump = terms->jump, limit = terms->limit;
    const int run = terms->averaging.run;
    cells previous[SIDES];
    UNROLL
    for (int side = 0; side < SIDES; side++)
        previous[side] = splat_cells(LARGEST_CELL) - jump;
    for (int d = range.end - 1; d >= range.first;) {
        cells sums[SIDES] = {};
        for (int last = VXL_MAX(d - run + 1, range.first); d >= last; d--) {
            UNROLL
            for (int side = 0; side < SIDES; side++) {
                previous[side] = min_cells(clip(block->edges[side][d], least[side], limit),
                                           add_cells(previous[side], jump));
                sums[side] += previous[side];
                block->edges[side][d] = previous[side];
            }
        }
        UNROLL
        for (int side = 0; side < SIDES; side++)
            add_run(&totals[side], sums[side]);
    }
}

/* Continues the messages' slopes outward from d, until all are flat or d is `last`. Returns that d.
 */
INLINE int run_out(const struct terms *terms, const struct block *block, int d, int last, int step,
                   struct total totals[SIDES])
{
    const cells jump = terms->jump, flat = terms->flat;
    for (; d != last && any_below(add_cells(least_of_sides(block->edges, d), jump), flat);
         d += step) {
        UNROLL
        for (int side = 0; side < SIDES; side++) {
            cells next = min_cells(add_cells(block->edges[side][d], jump), flat);
            block->edges[side][d + step] = next;
            add_run(&totals[side], next);
        }
    }
    return d;
}

/* Replaces the messages to the block's pixels with the messages from them. An h that is K or more
 * above the least changes no message, so it is computed only where it may be less. */
INLINE void update_block(const struct terms *terms, const struct block *given)
{
    const struct block block = *given; /* no store can change a copy */
    const int disparities = terms->disparities;
    const cells largest = splat_cells(LARGEST_CELL);
    cells least[SIDES] = {largest, largest, largest, largest};
    const struct support received = received_support(terms, &block);
    sweep_up(terms, given, received, least);

    cells highest =
        max_cells(max_cells(least[UP], least[DOWN]), max_cells(least[LEFT], least[RIGHT]));
    struct support range =
        widen(terms, &block, received, SIDES - 1, add_cells(highest, terms->limit));
    if (!same_range(range, received)) {
        sweep_up(terms, given, (struct support){range.first, received.first}, least);
        sweep_up(terms, given, (struct support){received.end, range.end}, least);
        join_sweeps(terms, &block, range);
    }
    if (block.has_frame)
        flatten_frame(terms, &block, range, least);

    const cells lowest[SIDES] = {least[UP], least[DOWN], least[LEFT], least[RIGHT]};
    struct total totals[SIDES] = {};
    sweep_down(terms, &block, range, lowest, totals);
    range.first = run_out(terms, &block, range.first, 0, -1, totals);
    range.end = run_out(terms, &block, range.end - 1, disparities - 1, 1, totals) + 1;

    const struct support sent = trim(terms, block.edges, range);
    const struct averaging averaging = terms->averaging;
    int flats = (disparities - (range.end - range.first)) * (int)terms->flat_cell;
    UNROLL
    for (int side = 0; side < SIDES; side++) {
        block.edges[side][disparities] = center_of(&averaging, &totals[side], flats);
        set_support(block.edges[side], disparities, sent);
    }
}

/* Returns the least total. A cell may be too narrow to count all disparities, so it counts within a
 * run, from 1. */
INLINE cells choose_within(const struct terms *terms, const struct block *block, int parity,
                           struct support range, int16_t chosen[LANES])
{
    const cells zero = splat_cells(0), one = splat_cells(1);
    cells least = splat_cells(LARGEST_CELL), centers[SIDES];
    load_edges(block, parity, terms->disparities, centers);
    memset(chosen, 0, LANES * sizeof(*chosen));
    for (int first = range.first; first < range.end; first += UINT8_MAX) {
        cells count = zero, best = zero;
        for (int d = first, end = VXL_MIN(first + UINT8_MAX, range.end); d < end; d++) {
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
        best = inside_or(block, best, zero);
        cell counts[LANES];
        memcpy(counts, &best, sizeof(counts));
        for (int lane = 0; lane < LANES; lane++)
            chosen[lane] = counts[lane] > 0 ? first + (int)counts[lane] - 1 : chosen[lane];
    }
    return least;
}

/* Gives each pixel's disparity, which is 0 on the frame. */
INLINE void choose_disparities(const struct terms *terms, const struct block *block,
                               int16_t chosen[LANES])
{
    struct support range, wide = received_support(terms, block);
    do {
        range = wide;
        cells least = block->parity == 0 ? choose_within(terms, block, 0, range, chosen)
                                         : choose_within(terms, block, 1, range, chosen);
        /* A tie may win too. */
        wide = widen(terms, block, range, SIDES, add_cells(least, splat_cells(1)));
    } while (!same_range(wide, range));
}

#endif

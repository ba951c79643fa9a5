/* The wavefront down one strip of one level, for the cells of the file that includes this. */
#ifndef VXL_NODES_STEREO_STRIP_H
#define VXL_NODES_STEREO_STRIP_H

#include "nodes/stereo/update.h"

struct strip {
    struct terms terms;
    const struct stereo_pipeline *pipeline;
    const struct stereo_level *level;
    struct stereo_ring edge_planes, cost_planes;
    int index, x, blocks;
    ptrdiff_t depth;
};

/* The pixels of one colour in a row of a strip: those whose x has that parity. */
struct half_row {
    int y, parity;
    const cells *cost;
    cells *edges[SIDES];
};

static cells *plane_in(const struct strip *strip, const struct stereo_ring *ring, int y, int plane)
{
    return (cells *)(stereo_row(strip->pipeline, ring, y) + plane * ring->pitch);
}

/* There are edges above row 0 too. */
static cells *plane_at(const struct strip *strip, int y, int plane)
{
    return plane_in(strip, &strip->edge_planes, y + 1, plane);
}

static struct half_row half_row_at(const struct strip *strip, int y, int parity)
{
    return (struct half_row){
        y,
        parity,
        plane_in(strip, &strip->cost_planes, y, parity),
        {
            [UP] = plane_at(strip, y - 1, PLANE_BELOW + parity),
            [DOWN] = plane_at(strip, y, PLANE_BELOW + parity),
            [LEFT] = plane_at(strip, y, parity ? PLANE_INNER : PLANE_OUTER),
            [RIGHT] = plane_at(strip, y, parity ? PLANE_OUTER : PLANE_INNER),
        },
    };
}

/* 1 in the lanes from first up to end, and 0 in the others. */
static cells mark_lanes(int first, int end)
{
    cell marks[LANES];
    for (int lane = 0; lane < LANES; lane++)
        marks[lane] = lane >= first && lane < end;
    cells vector;
    memcpy(&vector, marks, sizeof(vector));
    return vector;
}

/* A block at the strip's end stands in for its own neighbour, which spoils only the halo. */
INLINE struct block block_at(const struct strip *strip, const struct half_row *row, int index)
{
    const int parity = row->parity;
    ptrdiff_t offset = index * strip->depth;
    ptrdiff_t beside = parity ? VXL_MIN(index + 1, strip->blocks - 1) : VXL_MAX(index - 1, 0);
    struct block block = {
        .cost = row->cost + offset,
        .beside = row->edges[parity ? RIGHT : LEFT] + beside * strip->depth,
        .parity = parity,
        .interior = splat_cells(1),
    };
    UNROLL
    for (int side = 0; side < SIDES; side++)
        block.edges[side] = row->edges[side] + offset;

    int x = strip->x + 2 * LANES * index + parity, last = strip->level->width - 2;
    block.has_frame = x < 1 || x + 2 * (LANES - 1) > last;
    if (block.has_frame)
        block.interior = mark_lanes(x < 1, (last - x + 2) / 2);
    return block;
}

static void send_flat(const struct strip *strip, const struct half_row *row)
{
    const struct terms *terms = &strip->terms;
    const cells center = center_of(&terms->averaging, &(struct total){}, 0);
    for (int side = 0; side < SIDES; side++) {
        for (int i = 0; i < strip->blocks; i++) {
            cells *edge = row->edges[side] + i * strip->depth;
            reuse_edge(terms, edge, NO_SUPPORT);
            edge[terms->disparities] = center;
        }
    }
}

/* Each block goes before the one beside it, whose old messages it needs. */
static void send_messages(const struct strip *strip, const struct half_row *row)
{
    for (int i = 0; i < strip->blocks; i++) {
        const struct block block = block_at(strip, row, row->parity ? i : strip->blocks - 1 - i);
        update_block(&strip->terms, &block);
    }
}

/* The plane of final messages to one side, from the pixels of a strip whose x has that parity. */
static cells *sent_plane(const struct strip *strip, const struct stereo_level *level, int owner,
                         int parity, int y, int side)
{
    return plane_in(strip, &level->sent, y, (owner * SIDES + side) * 2 + parity);
}

static void publish_messages(const struct strip *strip, const struct half_row *row)
{
    const int disparities = strip->terms.disparities;
    for (int side = 0; side < SIDES; side++) {
        cells *to = sent_plane(strip, strip->level, strip->index, row->parity, row->y, side);
        const cells *from = row->edges[side];
        for (int i = 0; i < strip->blocks; i++, to += strip->depth, from += strip->depth) {
            const struct support sent = support_of(from, disparities);
            const struct support changed = hull(sent, support_of(to, disparities));
            if (changed.first < changed.end)
                memcpy(to + changed.first, from + changed.first,
                       sizeof(cells) * (changed.end - changed.first));
            to[disparities] = from[disparities];
            set_support(to, disparities, sent);
        }
    }
}

/* The strip whose results count at x. */
static int owner_of(const struct stereo_pipeline *pipeline, const struct stereo_level *level, int x)
{
    return VXL_MIN(VXL_MAX(x - pipeline->halo, 0) / level->stride, level->strips - 1);
}

INLINE cells inherited(const cell *const parents[2], ptrdiff_t d, bool keeps, cells kept,
                       const cells *old)
{
    cells messages;
    copy_zipped(&messages, (const uint8_t *)(parents[0] + d * LANES),
                (const uint8_t *)(parents[1] + d * LANES), sizeof(cell));
    return keeps ? select_cells(kept != splat_cells(0), old[d], messages) : messages;
}

/* Consecutive pixels of one colour have consecutive parents. This gives the edges of two blocks,
 * one above the other, what they inherit from the parent at `first` and the later ones in that
 * parent's block, and spoils the lanes after those. It widens `range` to what it writes, which is
 * at least that. Returns the next parent. */
INLINE int inherit_run(const struct strip *strip, cells *edges[2][SIDES], int x, int y, int first,
                       bool keeps, struct support *range)
{
    const struct stereo_level *above = strip->level + 1;
    const int disparities = strip->terms.disparities;
    int owner = owner_of(strip->pipeline, above, first);
    int block = (first - owner * above->stride) / (2 * LANES);
    int origin = owner * above->stride + block * 2 * LANES;
    const cells *sent = sent_plane(strip, above, owner, 0, y, 0) + block * strip->depth;
    const ptrdiff_t plane = above->sent.pitch / (ptrdiff_t)sizeof(cells);
    struct support written = *range;
    for (int i = 0; i < 2 * SIDES; i++)
        written = hull(written, support_of(sent + i * plane, disparities));
    *range = written;

    const cells zero = splat_cells(0), kept = keeps ? mark_lanes(0, first - x) : zero;
    for (int side = 0; side < SIDES; side++) {
        const cell *parents[2];
        for (int i = 0; i < 2; i++)
            parents[i] = (const cell *)(sent + (2 * side + (x + i) % 2) * plane) +
                         ((x + i) / 2 - origin / 2);
        cells *upper = edges[0][side], *lower = edges[1][side];
        for (ptrdiff_t d = written.first; d < written.end; d++)
            upper[d] = lower[d] = inherited(parents, d, keeps, kept, upper);
        upper[disparities] = lower[disparities] =
            inherited(parents, disparities, keeps, kept, upper);
    }
    int seam = (owner + 1) * above->stride + strip->pipeline->halo;
    return VXL_MIN(origin + 2 * LANES, owner < above->strips - 1 ? seam : above->width);
}

/* For an even row and the next, which have the same parents. */
static void inherit_messages(const struct strip *strip, const struct half_row *row)
{
    const struct half_row rows[] = {*row, half_row_at(strip, row->y + 1, !row->parity)};
    const int disparities = strip->terms.disparities, y = row->y / 2;
    for (int i = 0, x = strip->x / 2; i < strip->blocks; i++, x += LANES) {
        /* What the ring held before is written over too. */
        struct support range = NO_SUPPORT;
        cells *edges[2][SIDES];
        for (int j = 0; j < 2; j++) {
            for (int side = 0; side < SIDES; side++) {
                edges[j][side] = rows[j].edges[side] + i * strip->depth;
                range = hull(range, support_of(edges[j][side], disparities));
            }
        }
        int next = inherit_run(strip, edges, x, y, x, false, &range);
        while (next < VXL_MIN(x + LANES, strip->level[1].width))
            next = inherit_run(strip, edges, x, y, next, true, &range);
        range = trim(&strip->terms, edges[0], range);
        for (int j = 0; j < 2; j++)
            for (int side = 0; side < SIDES; side++)
                set_support(edges[j][side], disparities, range);
    }
}

static void write_disparities(const struct strip *strip, const struct half_row *row, bool is_frame)
{
    const struct stereo_level *level = strip->level;
    int16_t *output = (int16_t *)vxl_view_row(strip->pipeline->output, row->y);
    /* The strip's own columns. */
    int seam = strip->x + strip->pipeline->halo, first = strip->index == 0 ? 0 : seam;
    int end = strip->index == level->strips - 1 ? level->width : seam + level->stride;
    for (int i = 0, x = strip->x + row->parity; i < strip->blocks; i++, x += 2 * LANES) {
        int16_t chosen[LANES] = {};
        const struct block block = block_at(strip, row, i);
        if (!is_frame)
            choose_disparities(&strip->terms, &block, chosen);
        int lanes = VXL_MIN((end - x + 1) / 2, LANES);
        for (int lane = (VXL_MAX(first - x, 0) + 1) / 2; lane < lanes; lane++)
            output[x + 2 * lane] = chosen[lane];
    }
}

/* Step t of a row is its iteration t. Step -1 sends the first messages, which iteration 0 reads.
 * The step after the last iteration sends nothing: its pixels only choose their disparities. */
static void take_step(const struct strip *strip, int y, int t, unsigned worker)
{
    const struct stereo_pipeline *pipeline = strip->pipeline;
    const struct half_row row = half_row_at(strip, y, (y + t) & 1);
    int level = (int)(strip->level - pipeline->levels), iterations = pipeline->settings.iterations;
    bool is_frame = y == 0 || y == strip->level->height - 1;

    if (t == 0 && !is_frame) {
        uint8_t *const planes[] = {(uint8_t *)plane_in(strip, &strip->cost_planes, y, 0),
                                   (uint8_t *)plane_in(strip, &strip->cost_planes, y, 1)};
        PER_ISA(stereo_load_costs)(pipeline, level, strip->x, y, strip->blocks, planes, worker);
    }
    if (level == 0 && t >= iterations - 1)
        write_disparities(strip, &row, is_frame);
    if (t == iterations)
        return;

    /* The parents of a frame are a frame too, so it inherits flat messages. */
    if (t < 0 ? level == pipeline->settings.levels - 1 : is_frame)
        send_flat(strip, &row);
    else if (t >= 0)
        send_messages(strip, &row);
    else if (y % 2 == 0)
        inherit_messages(strip, &row);
    if (level > 0 && t >= iterations - 2)
        publish_messages(strip, &row);
}

/* The scratch memory starts with anything in it. */
static void forget_supports(const struct strip *strip)
{
    const int disparities = strip->terms.disparities;
    const struct support all = {0, disparities};
    for (int i = 0; i < strip->blocks; i++) {
        for (int y = 0; y < strip->edge_planes.rows; y++)
            for (int plane = 0; plane < PLANES; plane++)
                set_support(plane_at(strip, y, plane) + i * strip->depth, disparities, all);
        for (int y = 0; y < strip->level->sent.rows; y++)
            for (int plane = 0; plane < 2 * SIDES; plane++)
                set_support(sent_plane(strip, strip->level, strip->index, plane % 2, y, plane / 2) +
                                i * strip->depth,
                            disparities, all);
    }
}

static struct stereo_ring ring_of_strip(struct stereo_ring first, int strip)
{
    first.start += first.row_size * first.rows * strip;
    return first;
}

void run_strip(const struct stereo_pipeline *pipeline, int level, int part, int first, int end,
               unsigned worker)
{
    const struct stereo_level *own = &pipeline->levels[level];
    int x = part * own->stride;
    struct strip state = {
        .terms = terms_of(&pipeline->settings),
        .pipeline = pipeline,
        .level = own,
        .edge_planes = ring_of_strip(own->edge_planes, part),
        .cost_planes = ring_of_strip(own->cost_planes, part),
        .index = part,
        .x = x,
        .blocks = VXL_MIN(own->blocks, (own->width - x - 1) / (2 * LANES) + 1),
        .depth = pipeline->depth,
    };
    if (first == 0)
        forget_supports(&state);
    for (int front = first; front < end; front++)
        for (int t = -1, y = front; t <= pipeline->settings.iterations && y >= 0; t++, y--)
            if (y < own->height)
                take_step(&state, y, t, worker);
}

#endif

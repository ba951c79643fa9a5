/* The wavefront down one strip of one level, for the cells of the file that includes this. */
#ifndef VXL_NODES_STEREO_STRIP_H
#define VXL_NODES_STEREO_STRIP_H

#include "nodes/stereo/update.h"

struct strip {
    const struct stereo_pipeline *pipeline;
    const struct stereo_level *level;
    struct stereo_ring planes;
    int index, x, blocks;
    ptrdiff_t depth;
};

/* The pixels of one colour in a row of a strip: those whose x has that parity. */
struct half_row {
    int y, parity;
    const cells *cost;
    cells *edges[SIDES];
};

static cells *plane_at(const struct strip *strip, int y, int plane)
{
    return (cells *)(stereo_row(strip->pipeline, &strip->planes, y + 1) +
                     plane * strip->planes.pitch);
}

static struct half_row half_row_at(const struct strip *strip, int y, int parity)
{
    return (struct half_row){
        y,
        parity,
        plane_at(strip, y, PLANE_COST + parity),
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
INLINE struct block block_at(const struct strip *strip, const struct half_row *row, int parity,
                             int index)
{
    ptrdiff_t offset = index * strip->depth;
    ptrdiff_t beside = parity ? VXL_MIN(index + 1, strip->blocks - 1) : VXL_MAX(index - 1, 0);
    struct block block = {
        .cost = row->cost + offset,
        .beside = row->edges[parity ? RIGHT : LEFT] + beside * strip->depth,
        .interior = splat_cells(1),
    };
    UNROLL
    for (int side = 0; side < SIDES; side++)
        block.edges[side] = row->edges[side] + offset;

    int x = strip->x + 2 * LANES * index + parity, last = strip->level->width - 2;
    if (x < 1 || x + 2 * (LANES - 1) > last)
        block.interior = mark_lanes(x < 1, (last - x + 2) / 2);
    return block;
}

static void send_zeros(const struct strip *strip, const struct half_row *row)
{
    for (int side = 0; side < SIDES; side++)
        memset(row->edges[side], 0, sizeof(cells) * strip->blocks * strip->depth);
}

/* Each block goes before the one beside it, whose old messages it needs. */
static void send_messages(const struct strip *strip, const struct half_row *row)
{
    const struct vxl_stereo settings = strip->pipeline->settings;
    for (int i = strip->blocks - 1; i >= 0 && row->parity == 0; i--) {
        const struct block block = block_at(strip, row, 0, i);
        update_block(&settings, &block, 0);
    }
    for (int i = 0; i < strip->blocks && row->parity == 1; i++) {
        const struct block block = block_at(strip, row, 1, i);
        update_block(&settings, &block, 1);
    }
}

/* The plane of final messages to one side, from the pixels of a strip whose x has that parity. */
static cells *sent_plane(const struct strip *strip, const struct stereo_level *level, int owner,
                         int parity, int y, int side)
{
    return (cells *)(stereo_row(strip->pipeline, &level->sent, y) +
                     ((owner * SIDES + side) * 2 + parity) * level->sent.pitch);
}

static void publish_messages(const struct strip *strip, const struct half_row *row)
{
    for (int side = 0; side < SIDES; side++)
        memcpy(sent_plane(strip, strip->level, strip->index, row->parity, row->y, side),
               row->edges[side], sizeof(cells) * strip->blocks * strip->depth);
}

/* The strip whose results count at x. */
static int owner_of(const struct stereo_pipeline *pipeline, const struct stereo_level *level, int x)
{
    return VXL_MIN(VXL_MAX(x - pipeline->halo, 0) / level->stride, level->strips - 1);
}

/* Consecutive pixels of one colour have consecutive parents. This gives a block what it inherits
 * from the parent at `first` and the later ones in that parent's block, and spoils the lanes after
 * those. Returns the next parent. */
INLINE int inherit_run(const struct strip *strip, const struct half_row rows[2], int index,
                       int first, bool keeps)
{
    const struct stereo_level *above = strip->level + 1;
    const ptrdiff_t depth = strip->depth;
    int x = strip->x / 2 + index * LANES, owner = owner_of(strip->pipeline, above, first);
    int block = (first - owner * above->stride) / (2 * LANES);
    int origin = owner * above->stride + block * 2 * LANES;
    const cells zero = splat_cells(0), kept = keeps ? mark_lanes(0, first - x) : zero;
    for (int side = 0; side < SIDES; side++) {
        const cell *parents[2];
        for (int i = 0; i < 2; i++)
            parents[i] =
                (const cell *)(sent_plane(strip, above, owner, (x + i) % 2, rows->y / 2, side) +
                               block * depth) +
                ((x + i) / 2 - origin / 2);
        cells *upper = rows[0].edges[side] + index * depth;
        cells *lower = rows[1].edges[side] + index * depth;
        for (ptrdiff_t d = 0; d < depth; d++) {
            cells messages;
            copy_zipped(&messages, (const uint8_t *)(parents[0] + d * LANES),
                        (const uint8_t *)(parents[1] + d * LANES), sizeof(cell));
            upper[d] = lower[d] = keeps ? select_cells(kept != zero, upper[d], messages) : messages;
        }
    }
    int seam = (owner + 1) * above->stride + strip->pipeline->halo;
    return VXL_MIN(origin + 2 * LANES, owner < above->strips - 1 ? seam : above->width);
}

/* For an even row and the next, which have the same parents. */
static void inherit_messages(const struct strip *strip, const struct half_row *row)
{
    const struct half_row rows[] = {*row, half_row_at(strip, row->y + 1, !row->parity)};
    for (int i = 0, x = strip->x / 2; i < strip->blocks; i++, x += LANES) {
        int next = inherit_run(strip, rows, i, x, false);
        while (next < VXL_MIN(x + LANES, strip->level[1].width))
            next = inherit_run(strip, rows, i, next, true);
    }
}

static void write_disparities(const struct strip *strip, const struct half_row *row, bool is_frame)
{
    const struct vxl_stereo *settings = &strip->pipeline->settings;
    const struct stereo_level *level = strip->level;
    int16_t *output = (int16_t *)vxl_view_row(strip->pipeline->output, row->y);
    /* The strip's own columns. */
    int seam = strip->x + strip->pipeline->halo, first = strip->index == 0 ? 0 : seam;
    int end = strip->index == level->strips - 1 ? level->width : seam + level->stride;
    for (int i = 0, x = strip->x + row->parity; i < strip->blocks; i++, x += 2 * LANES) {
        int16_t chosen[LANES] = {};
        const struct block block = block_at(strip, row, row->parity, i);
        if (!is_frame && row->parity == 0)
            choose_disparities(settings, &block, 0, chosen);
        else if (!is_frame)
            choose_disparities(settings, &block, 1, chosen);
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
        uint8_t *const planes[] = {(uint8_t *)plane_at(strip, y, PLANE_COST),
                                   (uint8_t *)plane_at(strip, y, PLANE_COST + 1)};
        PER_ISA(stereo_load_costs)(pipeline, level, strip->x, y, strip->blocks, planes, worker);
    }
    if (level == 0 && t >= iterations - 1)
        write_disparities(strip, &row, is_frame);
    if (t == iterations)
        return;

    /* The parents of a frame are a frame too, so it inherits zeros. */
    if (t < 0 ? level == pipeline->settings.levels - 1 : is_frame)
        send_zeros(strip, &row);
    else if (t >= 0)
        send_messages(strip, &row);
    else if (y % 2 == 0)
        inherit_messages(strip, &row);
    if (level > 0 && t >= iterations - 2)
        publish_messages(strip, &row);
}

void run_strip(const struct stereo_pipeline *pipeline, int level, int part, int first, int end,
               unsigned worker)
{
    const struct stereo_level *own = &pipeline->levels[level];
    int x = part * own->stride;
    struct strip state = {
        .pipeline = pipeline,
        .level = own,
        .planes = own->planes,
        .index = part,
        .x = x,
        .blocks = VXL_MIN(own->blocks, (own->width - x - 1) / (2 * LANES) + 1),
        .depth = pipeline->depth,
    };
    state.planes.start += own->planes.row_size * own->planes.rows * part;
    for (int front = first; front < end; front++)
        for (int t = -1, y = front; t <= pipeline->settings.iterations && y >= 0; t++, y--)
            if (y < own->height)
                take_step(&state, y, t, worker);
}

#endif

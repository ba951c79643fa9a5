/* The wavefront down one strip of one level, for the cells of the file that includes this. */
#ifndef VXL_NODES_STEREO_STRIP_H
#define VXL_NODES_STEREO_STRIP_H

#include "nodes/stereo/update.h"

struct strip {
    const struct stereo_pipeline *pipeline;
    const struct stereo_level *level;
    struct stereo_ring planes;
    int x, blocks;
    int first, end; /* the columns whose results are this strip's to give */
    int disparities;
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

/* A block at the strip's end stands in for its own neighbour, which spoils only the halo. */
INLINE struct block block_at(const struct strip *strip, const struct half_row *row, int parity,
                             int index)
{
    ptrdiff_t offset = (ptrdiff_t)index * strip->disparities;
    ptrdiff_t beside = parity ? VXL_MIN(index + 1, strip->blocks - 1) : VXL_MAX(index - 1, 0);
    struct block block = {
        .cost = row->cost + offset,
        .beside = row->edges[parity ? RIGHT : LEFT] + beside * strip->disparities,
        .interior = splat_cells(1),
    };
    UNROLL
    for (int side = 0; side < SIDES; side++)
        block.edges[side] = row->edges[side] + offset;

    int x = strip->x + 2 * LANES * index + parity, last = strip->level->width - 2;
    if (x < 1 || x + 2 * (LANES - 1) > last) {
        cell interior[LANES];
        for (int lane = 0; lane < LANES; lane++, x += 2)
            interior[lane] = x >= 1 && x <= last;
        memcpy(&block.interior, interior, sizeof(interior));
    }
    return block;
}

static void send_zeros(const struct strip *strip, const struct half_row *row)
{
    for (int side = 0; side < SIDES; side++)
        memset(row->edges[side], 0, sizeof(cells) * strip->blocks * strip->disparities);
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

/* Where a level keeps the final messages of the pixels x, x + 2, ... to one side, at d = 0. */
static uint8_t *sent_at(const struct strip *strip, const struct stereo_level *level, int x, int y,
                        int side)
{
    return stereo_row(strip->pipeline, &level->sent, y) +
           (2 * side + x % 2) * strip->disparities * level->sent.pitch + x / 2 * sizeof(cell);
}

/* For an even row and the next, which have the same parents. Consecutive pixels of one colour have
 * consecutive parents. */
static void inherit_messages(const struct strip *strip, const struct half_row *row)
{
    const struct half_row next = half_row_at(strip, row->y + 1, !row->parity);
    const struct stereo_level *above = strip->level + 1;
    const ptrdiff_t pitch = above->sent.pitch;
    const int disparities = strip->disparities, blocks = strip->blocks;
    for (int side = 0; side < SIDES; side++) {
        cells *upper = row->edges[side], *lower = next.edges[side];
        for (int i = 0; i < blocks; i++) {
            int x = strip->x / 2 + i * LANES;
            const uint8_t *first = sent_at(strip, above, x, row->y / 2, side);
            const uint8_t *second = sent_at(strip, above, x + 1, row->y / 2, side);
            for (int d = 0; d < disparities; d++, first += pitch, second += pitch) {
                cells messages;
                copy_zipped(&messages, first, second, sizeof(cell));
                *upper++ = *lower++ = messages;
            }
        }
    }
}

/* The lanes of a block that the strip owns; perhaps none. */
struct lane_range {
    int x; /* of the first */
    int first, count;
};

static struct lane_range owned_lanes(const struct strip *strip, int parity, int index)
{
    int x = strip->x + 2 * LANES * index + parity;
    int first = (VXL_MAX(strip->first - x, 0) + 1) / 2;
    int end = VXL_MIN((strip->end - x + 1) / 2, LANES);
    return (struct lane_range){x + 2 * first, first, end - first};
}

/* Copies some bytes of each vector to its line, as two pieces that may overlap. */
INLINE void copy_pieces(uint8_t *to, ptrdiff_t pitch, const uint8_t *from, int lines, size_t size,
                        size_t piece)
{
    for (int d = 0; d < lines; d++, to += pitch, from += sizeof(cells)) {
        memcpy(to, from, piece);
        if (piece < sizeof(cells))
            memcpy(to + size - piece, from + size - piece, piece);
    }
}

static void publish_messages(const struct strip *strip, const struct half_row *row)
{
    const ptrdiff_t pitch = strip->level->sent.pitch;
    const int disparities = strip->disparities;
    for (int side = 0; side < SIDES; side++) {
        for (int i = 0; i < strip->blocks; i++) {
            const struct lane_range lanes = owned_lanes(strip, row->parity, i);
            if (lanes.count <= 0)
                continue;
            const uint8_t *from = (const uint8_t *)(row->edges[side] + (ptrdiff_t)i * disparities) +
                                  lanes.first * sizeof(cell);
            uint8_t *to = sent_at(strip, strip->level, lanes.x, row->y, side);
            size_t size = lanes.count * sizeof(cell);
            /* A constant size makes a copy one instruction. */
            if (size == sizeof(cells))
                copy_pieces(to, pitch, from, disparities, size, sizeof(cells));
            else if (2 * size >= sizeof(cells))
                copy_pieces(to, pitch, from, disparities, size, sizeof(cells) / 2);
            else if (4 * size >= sizeof(cells))
                copy_pieces(to, pitch, from, disparities, size, sizeof(cells) / 4);
            else
                copy_pieces(to, pitch, from, disparities, size, size);
        }
    }
}

static void write_disparities(const struct strip *strip, const struct half_row *row, bool is_frame)
{
    const struct vxl_stereo *settings = &strip->pipeline->settings;
    int16_t *output = (int16_t *)vxl_view_row(strip->pipeline->output, row->y);
    for (int i = 0; i < strip->blocks; i++) {
        int16_t chosen[LANES] = {0};
        const struct block block = block_at(strip, row, row->parity, i);
        if (!is_frame && row->parity == 0)
            choose_disparities(settings, &block, 0, chosen);
        else if (!is_frame)
            choose_disparities(settings, &block, 1, chosen);
        const struct lane_range lanes = owned_lanes(strip, row->parity, i);
        for (int lane = 0; lane < lanes.count; lane++)
            output[lanes.x + 2 * lane] = chosen[lanes.first + lane];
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

void run_strip(const struct stereo_pipeline *pipeline, int level, int strip, int first, int end,
               unsigned worker)
{
    const struct stereo_level *own = &pipeline->levels[level];
    int x = strip * own->stride;
    struct strip state = {
        .pipeline = pipeline,
        .level = own,
        .planes = own->planes,
        .x = x,
        .blocks = VXL_MIN(own->blocks, (own->width - x - 1) / (2 * LANES) + 1),
        .first = strip == 0 ? 0 : x + pipeline->halo,
        .end = strip == own->strips - 1 ? own->width : x + own->stride + pipeline->halo,
        .disparities = pipeline->settings.disparities,
    };
    state.planes.start += own->planes.row_size * own->planes.rows * strip;
    for (int front = first; front < end; front++)
        for (int t = -1, y = front; t <= pipeline->settings.iterations && y >= 0; t++, y--)
            if (y < own->height)
                take_step(&state, y, t, worker);
}

#endif

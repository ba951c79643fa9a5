/* Costs on their way up the pyramid, and into the strips. Those of the lowest levels are too many
 * to keep until their messages catch up, so they are made again. */
#include "nodes/stereo/pipeline.h"
#include "targets/cpu/channels.h"
#include "targets/cpu/shuffles.h"

int PER_ISA(stereo_lanes)(int type)
{
    static const int lanes[] = {
        [PIXEL_U8] = LANES_8, [PIXEL_S16] = LANES_16, [PIXEL_F32] = LANES_32};
    return lanes[type];
}

/* Where the costs from (x, y) on belong. A worker's span lasts until its next row of the same
 * parity. */
static struct stereo_costs place_of(const struct stereo_pipeline *pipeline, int l, int x, int y,
                                    unsigned worker)
{
    const struct stereo_level *level = &pipeline->levels[l];
    uint8_t *lines =
        l < pipeline->first_stored
            ? stereo_row(pipeline, &level->costs, 2 * (int)worker + y % 2)
            : stereo_row(pipeline, &level->costs, y) + (ptrdiff_t)x * pixel_size(level->cost_type);
    return (struct stereo_costs){lines, level->costs.pitch, level->cost_type};
}

INLINE vi16 pair_sums_i16(const uint8_t *costs, int type)
{
    if (type == PIXEL_U8 && LANES_8 > 1)
        return alternate_u8(load_u8(costs), 0) + alternate_u8(load_u8(costs), 1);
    return load_evens_i16(costs, type) + load_evens_i16(costs + pixel_size(type), type);
}

INLINE vf32 pair_sums_f32(const uint8_t *costs)
{
    return load_evens_f32(costs) + load_evens_f32(costs + sizeof(float));
}

/* Sums count 2x2 squares. */
INLINE void sum_squares(struct stereo_costs top, struct stereo_costs bottom, struct stereo_costs to,
                        int count, int disparities, int from_type, int to_type)
{
    int lanes = PER_ISA(stereo_lanes)(to_type == PIXEL_F32 ? PIXEL_F32 : PIXEL_S16);
    for (int d = 0; d < disparities; d++) {
        for (int x = 0; x < count; x += lanes) {
            ptrdiff_t from = d * top.pitch + 2 * x * pixel_size(from_type);
            uint8_t *sums = to.lines + d * to.pitch + x * pixel_size(to_type);
            if (to_type == PIXEL_F32)
                store_i32(sums, PIXEL_F32,
                          bits_of_f32(pair_sums_f32(top.lines + from) +
                                      pair_sums_f32(bottom.lines + from)));
            else
                store_i16(sums, to_type,
                          pair_sums_i16(top.lines + from, from_type) +
                              pair_sums_i16(bottom.lines + from, from_type));
        }
    }
}

static void sum_rows(const struct stereo_costs from[2], struct stereo_costs to, int count,
                     int disparities)
{
    if (to.type == PIXEL_F32)
        sum_squares(from[0], from[1], to, count, disparities, PIXEL_F32, PIXEL_F32);
    else if (to.type == PIXEL_U8)
        sum_squares(from[0], from[1], to, count, disparities, PIXEL_U8, PIXEL_U8);
    else if (from->type == PIXEL_U8)
        sum_squares(from[0], from[1], to, count, disparities, PIXEL_U8, PIXEL_S16);
    else
        sum_squares(from[0], from[1], to, count, disparities, PIXEL_S16, PIXEL_S16);
}

static struct stereo_costs costs_at(const struct stereo_pipeline *pipeline, int level, int x, int y,
                                    int count, unsigned worker);

/* Makes up to SPAN costs of any level. */
static void make_costs(const struct stereo_pipeline *pipeline, int level, int x, int y, int count,
                       unsigned worker)
{
    struct stereo_costs to = place_of(pipeline, level, x, y, worker);
    if (level == 0) {
        PER_ISA(stereo_match)(pipeline, x, y, count, to);
        return;
    }
    /* The last column is of the frame, and may have only half a square. */
    int end = VXL_MIN(x + count, pipeline->levels[level].width - 1);
    for (; x < end; x += SPAN / 2, to.lines += (ptrdiff_t)SPAN / 2 * pixel_size(to.type)) {
        int squares = VXL_MIN(end - x, SPAN / 2);
        struct stereo_costs below[2];
        for (int i = 0; i < 2; i++)
            below[i] = costs_at(pipeline, level - 1, 2 * x, 2 * y + i, 2 * squares, worker);
        sum_rows(below, to, squares, pipeline->settings.disparities);
    }
}

static struct stereo_costs costs_at(const struct stereo_pipeline *pipeline, int level, int x, int y,
                                    int count, unsigned worker)
{
    if (level < pipeline->first_stored)
        make_costs(pipeline, level, x, y, count, worker);
    return place_of(pipeline, level, x, y, worker);
}

void PER_ISA(stereo_sum_costs)(const struct stereo_pipeline *pipeline, int level, int part,
                               int first, int end, unsigned worker)
{
    for (int y = first; y < end; y++)
        make_costs(pipeline, level, part * SPAN / 2, y, SPAN / 2, worker);
}

/* Makes a block's cells, for each disparity, of every other cost. A constant in all of a pixel's
 * costs changes nothing. With its least cost at 0, one that saturates is too large to matter. */
INLINE void pick_whole_costs(uint8_t *cells, struct stereo_costs from, int disparities, bool rebase,
                             int type, int cell_type)
{
    int lanes = PER_ISA(stereo_lanes)(cell_type), cell_size = pixel_size(cell_type);
    for (int lane = 0; lane < lanes; lane += LANES_16) {
        const uint8_t *costs = from.lines + 2 * lane * pixel_size(type);
        vi16 least = splat_i16(INT16_MAX);
        for (int d = 0; d < disparities && rebase; d++)
            least = min_i16(least, load_evens_i16(costs + d * from.pitch, type));
        for (int d = 0; d < disparities; d++) {
            vi16 cost = load_evens_i16(costs + d * from.pitch, type);
            store_i16(cells + (d * lanes + lane) * cell_size, cell_type,
                      rebase ? min_i16(cost - least, splat_i16(UINT8_MAX)) : cost);
        }
    }
}

static void pick_costs(uint8_t *cells, struct stereo_costs from, int disparities, int cell_type)
{
    if (cell_type == PIXEL_F32)
        for (int d = 0; d < disparities; d++)
            ((vf32 *)cells)[d] = load_evens_f32(from.lines + d * from.pitch);
    else if (cell_type == PIXEL_S16 && from.type == PIXEL_S16)
        pick_whole_costs(cells, from, disparities, false, PIXEL_S16, PIXEL_S16);
    else if (cell_type == PIXEL_S16)
        pick_whole_costs(cells, from, disparities, false, PIXEL_U8, PIXEL_S16);
    else if (from.type == PIXEL_S16)
        pick_whole_costs(cells, from, disparities, true, PIXEL_S16, PIXEL_U8);
    else
        pick_whole_costs(cells, from, disparities, true, PIXEL_U8, PIXEL_U8);
}

/* Both parities at once, for bytes that stay as they are. */
static void deal_bytes(uint8_t *evens, uint8_t *odds, struct stereo_costs from, int disparities)
{
    for (ptrdiff_t d = 0; d < disparities; d++) {
        vu8 even = load_channel_u8(from.lines + d * from.pitch, PIXEL_U8X2, 0);
        vu8 odd = load_channel_u8(from.lines + d * from.pitch, PIXEL_U8X2, 1);
        store_u8(evens + d * LANES_8, even);
        store_u8(odds + d * LANES_8, odd);
    }
}

void PER_ISA(stereo_load_costs)(const struct stereo_pipeline *pipeline, int level, int x, int y,
                                int blocks, uint8_t *const planes[2], unsigned worker)
{
    int disparities = pipeline->settings.disparities, cell_type = pipeline->cell_type;
    int block = pipeline->block, width = blocks * block;
    for (int start = 0; start < width; start += SPAN) {
        int count = VXL_MIN(width - start, SPAN);
        const struct stereo_costs span = costs_at(pipeline, level, x + start, y, count, worker);
        for (int i = 0; i < count; i += block) {
            size_t offset = (size_t)(start + i) / 2 * pipeline->depth * pixel_size(cell_type);
            struct stereo_costs from = span;
            from.lines += i * pixel_size(span.type);
            if (cell_type == PIXEL_U8 && !pipeline->levels[level].rebase) {
                deal_bytes(planes[0] + offset, planes[1] + offset, from, disparities);
                continue;
            }
            for (int parity = 0; parity < 2; parity++, from.lines += pixel_size(span.type))
                pick_costs(planes[parity] + offset, from, disparities, cell_type);
        }
    }
}

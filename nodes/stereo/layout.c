/* The CPU pipeline's types, strips, lags and memory. None of them changes the result. */
#include "nodes/stereo/pipeline.h"
#include "targets/lanes_scalar.h"

#include "nodes/stereo/census.shared.h"

enum {
    CACHE_LINE = 64,
    STRIP_BYTES = 1 << 20, /* a strip's planes should stay in a core's L2 cache */
    /* The narrowest strip, in halos, that the cache is worth, and that another thread is worth. */
    HALOS_FOR_CACHE = 32,
    HALOS_FOR_THREAD = 14,
    ROUND_COSTS = 2 << 20, /* about the full-size costs in a round: enough to hide the barrier */
    /* With more costs in a row, level 1's ring outgrows the caches, and matching bytes again is as
     * quick as fetching them. */
    LARGE_ROW = 1 << 16,
    LEAST_ADVANCE = 8,
    MOST_ADVANCE = 32,
};

static int divide_up(int a, int b)
{
    return (a + b - 1) / b;
}

static struct stereo_ring add_ring(struct stereo_pipeline *pipeline, int rows, int lines,
                                   size_t pitch)
{
    /* The extra cache line is for a vector that runs past the last line. */
    const struct stereo_ring ring = {pipeline->size, lines * pitch + CACHE_LINE, (ptrdiff_t)pitch,
                                     rows};
    pipeline->size += vxl_round_up(rows * ring.row_size, CACHE_LINE);
    return ring;
}

/* Has room for a block past the end. An odd count of cache lines spreads a column over the sets. */
static size_t line_pitch(const struct stereo_pipeline *pipeline, int pixels, int type)
{
    return vxl_round_up((size_t)(pixels + pipeline->block + 2) * pixel_size(type), CACHE_LINE) |
           CACHE_LINE;
}

static size_t plane_size(const struct stereo_pipeline *pipeline, const struct stereo_level *level)
{
    return (size_t)level->blocks * pipeline->depth * pipeline->block / 2 *
           pixel_size(pipeline->cell_type);
}

static void choose_types(struct stereo_pipeline *pipeline)
{
    const struct vxl_stereo *settings = &pipeline->settings;
    bool whole = settings->message_type == PIXEL_S16;
    float messages = SIDES * settings->limit, cost = ceilf(settings->cost_cap);
    pipeline->cell_type = whole && messages <= BYTE_SUMS ? PIXEL_U8 : settings->message_type;
    for (int l = 0; l < settings->levels; l++, cost *= 4) {
        struct stereo_level *level = &pipeline->levels[l];
        level->cost_type = whole && cost <= UINT8_MAX ? PIXEL_U8 : settings->message_type;
        level->rebase = pipeline->cell_type == PIXEL_U8 && cost + messages > BYTE_SUMS;
    }
    pipeline->matches_bytes =
        (settings->pixel_type == PIXEL_U8 || settings->pixel_type == PIXEL_CENSUS) &&
        pipeline->levels[0].cost_type == PIXEL_U8 &&
        settings->weight * (TABLE_SIZE - 1) >= settings->cost_cap;
}

/* A part of the pipeline may use only what the others finished in earlier rounds. */
static void choose_lags(struct stereo_pipeline *pipeline)
{
    const struct vxl_stereo *settings = &pipeline->settings;
    int rows = ROUND_COSTS / (settings->width * settings->disparities);
    int advance = pipeline->advance = VXL_MAX(LEAST_ADVANCE, VXL_MIN(rows, MOST_ADVANCE));
    int lag = (settings->levels - pipeline->first_stored) * advance;
    for (int l = settings->levels; l-- > 0;) {
        pipeline->levels[l].cost_lag = (l - pipeline->first_stored) * advance;
        pipeline->levels[l].lag = lag;
        lag += advance + ((settings->iterations + 1) << l);
    }
}

static struct stereo_ring add_planes(struct stereo_pipeline *pipeline,
                                     const struct stereo_level *level, int rows, int planes)
{
    struct stereo_ring ring =
        add_ring(pipeline, rows * level->strips, planes, plane_size(pipeline, level));
    ring.rows = rows;
    return ring;
}

static void cut_strips(struct stereo_pipeline *pipeline, struct stereo_level *level, int threads)
{
    const struct vxl_stereo *settings = &pipeline->settings;
    int cell_size = pixel_size(pipeline->cell_type), halos = 2 * pipeline->halo;
    int block = pipeline->block;
    /* From the two rows that a front starts back to the oldest edge that it reads. */
    int rows = VXL_MIN(settings->iterations + 4, level->height + 2);
    int cost_rows = VXL_MIN(settings->iterations + 1, level->height);
    int cached =
        STRIP_BYTES / ((rows * PLANES / 2 + cost_rows) * settings->disparities * cell_size);
    int inside = VXL_MAX(level->width - halos, 1);

    int wanted =
        VXL_MIN(VXL_MAX(cached, HALOS_FOR_CACHE * pipeline->halo),
                VXL_MAX(divide_up(inside, threads) + halos, HALOS_FOR_THREAD * pipeline->halo));
    int widest = divide_up(wanted, block) * block;
    level->strips = divide_up(inside, widest - halos);
    level->blocks = divide_up(divide_up(inside, level->strips) + halos, block);
    level->stride = level->blocks * block - halos;
    level->edge_planes = add_planes(pipeline, level, rows, PLANES);
    level->cost_planes = add_planes(pipeline, level, cost_rows, 2);
}

/* Each ring reaches from the oldest row that a round reads to the newest that it writes. */
static void add_rings(struct stereo_pipeline *pipeline, int l)
{
    struct stereo_level *level = &pipeline->levels[l];
    int disparities = pipeline->settings.disparities;
    int cost_rows = ((level->lag - level->cost_lag + pipeline->advance) >> l) + 3;
    int sent_rows = divide_up(2 * pipeline->advance, 1 << l) + 2;
    if (l >= pipeline->first_stored) {
        level->spans = divide_up(level->width - 1, SPAN / 2);
        level->costs = add_ring(pipeline, VXL_MIN(cost_rows, level->height), disparities,
                                line_pitch(pipeline, level->width, level->cost_type));
    }
    level->sent = add_ring(pipeline, VXL_MIN(sent_rows, level->height), level->strips * SIDES * 2,
                           plane_size(pipeline, level));
}

void vxl_stereo_lay_out(struct stereo_pipeline *pipeline, const struct vxl_step *step)
{
    *pipeline = (struct stereo_pipeline){.settings = vxl_stereo_settings(step->stages)};
    const struct vxl_stereo *settings = &pipeline->settings;
    /* Each iteration spoils one more column, and so does the choice of a disparity. */
    pipeline->halo = (settings->iterations + 2) & ~1;
    choose_types(pipeline);
    bool is_large = settings->width * settings->disparities > LARGE_ROW;
    pipeline->first_stored = is_large && pipeline->matches_bytes && settings->levels > 1 ? 2 : 1;
    choose_lags(pipeline);
    static stereo_lanes_f *const lanes[VXL_ISAS] = VXL_WIDE_BY_ISA(stereo_lanes);
    pipeline->block = 2 * lanes[step->isa](pipeline->cell_type);
    int vector_size = pipeline->block / 2 * pixel_size(pipeline->cell_type);
    pipeline->depth = settings->disparities + 1 + divide_up(sizeof(struct support), vector_size);
    int threads = VXL_MIN((int)step->threads, MOST_WORKERS), tasks = 0;
    for (int l = 0; l < settings->levels; l++) {
        struct stereo_level *level = &pipeline->levels[l];
        level->width = vxl_stereo_extent(settings->width, l);
        level->height = vxl_stereo_extent(settings->height, l);
        cut_strips(pipeline, level, threads);
        if (l > 0)
            add_rings(pipeline, l);
        tasks += level->strips + level->spans;
    }
    pipeline->workers = (unsigned)VXL_MIN(threads, tasks);
    for (int l = 0; l < pipeline->first_stored; l++)
        pipeline->levels[l].costs =
            add_ring(pipeline, 2 * (int)pipeline->workers, settings->disparities,
                     line_pitch(pipeline, SPAN, pipeline->levels[l].cost_type));
}

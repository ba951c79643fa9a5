/* Cuts a template match into tiles, and shares them among the threads. */
#include "nodes/texture/match.h"

#include <math.h>
#include <string.h>

#include "runtime/pool.h"

enum {
    LEAST_SIDE = 16,
    CACHED_PIXELS = 32768, /* a larger plane and its spectrum outgrow the second cache */
    DIRECT_WIDTH = 512,    /* the outputs of a tile that has no transform */
    DIRECT_HEIGHT = 32,
    WIDEST_PANEL = 8,
};

static int count_tiles(int size, int side, int tile)
{
    return (size - side) / (tile - side + 1) + 1;
}

static void set_tiles(struct vxl_match *match, int width, int height)
{
    match->tile_width = width;
    match->tile_height = height;
    match->tiles_x = count_tiles(match->width, match->columns, width);
    match->tiles_y = count_tiles(match->height, match->rows, height);
}

static int tiles_per_task(const struct vxl_match *match)
{
    return match->transforms ? 2 : 1;
}

static int64_t count_tasks(const struct vxl_match *match)
{
    return ((int64_t)match->tiles_x * match->tiles_y - 1) / tiles_per_task(match) + 1;
}

/* Roughly, with half a task for the pattern. Short rows cost more for each pixel. */
static double transform_time(const struct vxl_match *match, unsigned threads)
{
    double pixels = (double)match->tile_width * match->tile_height;
    double each = __builtin_ctz(match->tile_width) + __builtin_ctz(match->tile_height) + 8 +
                  512.0 / match->tile_width + (pixels > CACHED_PIXELS ? 8 : 0);
    return (ceil((double)count_tasks(match) / threads) + 0.5) * pixels * each;
}

static int least_tile(int side)
{
    int tile = LEAST_SIDE;
    while (tile < side)
        tile *= 2;
    return tile;
}

/* The sums are exact, so the choice does not change the result. */
static void choose_tiles(struct vxl_match *match, unsigned threads)
{
    match->transforms = vxl_match_multiplies(match->method) &&
                        (match->columns + 1) / 2 * match->rows > VXL_MOST_DIRECT_PAIRS;
    if (!match->transforms) {
        int across = (int)vxl_round_up(match->width - match->columns + 1, VXL_MATCH_BLOCK);
        set_tiles(match, match->columns - 1 + VXL_MIN(DIRECT_WIDTH, across),
                  VXL_MIN(match->rows - 1 + DIRECT_HEIGHT, match->height));
        return;
    }
    int width = least_tile(match->columns), height = least_tile(match->rows);
    set_tiles(match, width, height);
    struct vxl_match other = *match;
    for (int doublings = 0; doublings < 25; doublings++) {
        set_tiles(&other, width << doublings % 5, height << doublings / 5);
        if (transform_time(&other, threads) < transform_time(match, threads))
            *match = other;
    }
}

struct job {
    struct vxl_match match;
    enum vxl_isa isa;
    unsigned threads;
    size_t circle_bytes, shared_bytes, thread_bytes;
    uint8_t *scratch;
};

enum {
    BUFFERS = 9
};

/* Where each of a thread's buffers starts, in the order of vxl_match_memory. Returns their end. */
static size_t lay_out(const struct vxl_match *match, size_t starts[BUFFERS])
{
    size_t width = match->tile_width, pixels = width * match->tile_height;
    size_t transformed = match->transforms ? pixels : 0;
    size_t sums = vxl_match_multiplies(match->method) ? pixels * sizeof(uint32_t) : 0;
    size_t line = width * sizeof(uint32_t), point = sizeof(double[2]);
    const size_t bytes[BUFFERS] = {pixels,
                                   transformed,
                                   sums,
                                   sums,
                                   line,
                                   line,
                                   line,
                                   transformed * point,
                                   width * WIDEST_PANEL * point};
    size_t used = 0;
    for (int i = 0; i < BUFFERS; i++) {
        starts[i] = used;
        used += vxl_round_up(bytes[i] + VXL_MATCH_SLACK, 64);
    }
    return used;
}

static struct job job_of(const struct vxl_step *step)
{
    const struct vxl_stage *stage = step->stages;
    struct job job = {
        .match = {.method = stage->constants[0],
                  .width = (int)stage->width,
                  .height = (int)stage->height,
                  .columns = (int)vxl_input(stage, 1)->width,
                  .rows = (int)vxl_input(stage, 1)->height},
        .isa = step->isa,
    };
    struct vxl_match *match = &job.match;
    choose_tiles(match, step->threads);
    job.threads = (unsigned)VXL_MIN(step->threads, count_tasks(match));
    job.thread_bytes = lay_out(match, (size_t[BUFFERS]){});
    if (match->transforms) {
        job.circle_bytes = sizeof(double[2]) * VXL_MAX(match->tile_width, match->tile_height);
        job.shared_bytes =
            job.circle_bytes + sizeof(double[2]) * match->tile_width * match->tile_height;
    }
    return job;
}

static size_t scratch_size(const struct vxl_step *step)
{
    const struct job job = job_of(step);
    return job.shared_bytes + job.threads * job.thread_bytes;
}

static struct vxl_match_memory memory_of(const struct job *job, unsigned worker)
{
    size_t starts[BUFFERS];
    lay_out(&job->match, starts);
    void *at[BUFFERS];
    for (int i = 0; i < BUFFERS; i++)
        at[i] = job->scratch + job->shared_bytes + worker * job->thread_bytes + starts[i];
    return (struct vxl_match_memory){
        {at[0], at[1]}, {at[2], at[3]}, {at[4], at[5], at[6]}, at[7], at[8]};
}

/* From (x, y) on, of an image with that many columns and rows left. */
static void copy_tile(const struct vxl_match *match, uint8_t *tile, struct vxl_view image, int x,
                      int y, int columns, int rows)
{
    size_t width = match->tile_width, inside = VXL_MIN(match->tile_width, columns);
    if (inside < width || rows < match->tile_height)
        memset(tile, 0, width * match->tile_height);
    for (int row = 0; row < VXL_MIN(rows, match->tile_height); row++)
        memcpy(tile + row * width, vxl_view_row(image, y + row) + x, inside);
}

static void find_energy(struct vxl_match *match)
{
    for (int row = 0; row < match->rows; row++) {
        const uint8_t *pixels = vxl_view_row(match->pattern, row);
        for (int column = 0; column < match->columns; column++)
            match->energy += (uint32_t)pixels[column] * pixels[column];
    }
}

static void prepare_pattern(struct job *job)
{
    static vxl_transform_f *const transform_pattern[] = VXL_WIDE_BY_ISA(transform_pattern);
    struct vxl_match *match = &job->match;
    double *circle = (double *)job->scratch;
    for (ptrdiff_t i = 0, steps = VXL_MAX(match->tile_width, match->tile_height); i < steps; i++) {
        double angle = 2 * M_PI * (double)i / (double)steps;
        circle[2 * i] = cos(angle);
        circle[2 * i + 1] = -sin(angle);
    }
    match->circle = circle;
    match->spectrum = (double *)(job->scratch + job->circle_bytes);
    const struct vxl_match_memory memory = memory_of(job, 0);
    for (int i = 0; i < 2; i++)
        copy_tile(match, memory.pixels[i], match->pattern, 0, 0, match->columns,
                  i ? 0 : match->rows);
    transform_pattern[job->isa](match, &memory);
}

static void run_task(const void *argument, unsigned task, unsigned worker)
{
    static vxl_transform_f *const correlate_tiles[] = VXL_WIDE_BY_ISA(correlate_tiles);
    static vxl_transform_f *const multiply_tile[] = VXL_WIDE_BY_ISA(multiply_tile);
    static vxl_score_f *const score_tile[] = VXL_WIDE_BY_ISA(score_tile);
    const struct job *job = argument;
    const struct vxl_match *match = &job->match;
    const struct vxl_match_memory memory = memory_of(job, worker);
    int count = tiles_per_task(match), x[2], y[2];
    for (int i = 0; i < count; i++) {
        int64_t tile = (int64_t)task * count + i;
        x[i] = (int)(tile % match->tiles_x) * (match->tile_width - match->columns + 1);
        y[i] = (int)(tile / match->tiles_x) * (match->tile_height - match->rows + 1);
        copy_tile(match, memory.pixels[i], match->input, x[i], y[i], match->width - x[i],
                  match->height - y[i]);
    }
    if (vxl_match_multiplies(match->method))
        (match->transforms ? correlate_tiles : multiply_tile)[job->isa](match, &memory);
    /* A tile after the last has no rows of outputs. */
    for (int i = 0; i < count; i++)
        score_tile[job->isa](match, &memory, i, x[i], y[i]);
}

static void run(const struct vxl_step *step)
{
    struct job job = job_of(step);
    job.scratch = vxl_view_row(step->scratch, 0);
    job.match.input = vxl_image_view(vxl_input(step->stages, 0), VXL_HOST);
    job.match.pattern = vxl_image_view(vxl_input(step->stages, 1), VXL_HOST);
    job.match.output = vxl_image_view(vxl_output(step->stages, 0), VXL_HOST);
    if (vxl_match_multiplies(job.match.method))
        find_energy(&job.match);
    if (job.match.transforms)
        prepare_pattern(&job);
    vxl_pool_run(step->pool, job.threads, (unsigned)count_tasks(&job.match), run_task, &job);
}

const struct vxl_algorithm vxl_matching = {scratch_size, run};

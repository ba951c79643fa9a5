/* Each block is normalised once, into a grid, and then copied to all the windows that hold it. */
#include "nodes/texture/hog_windows.h"

#include <string.h>

#include "nodes/texture/hog.h"
#include "runtime/pool.h"

enum {
    BATCH_ITEMS = 2048 /* short descriptors go to the tensor together */
};

/* False unless the sizes, in pixels, are whole cells that fit in each other. */
static bool measure(struct axis *axis, uint32_t image, int cell, int block, int window,
                    const vx_hog_t *hog)
{
    const int sizes[] = {block, window, hog->block_stride, hog->window_stride};
    for (size_t i = 0; i < VXL_COUNT(sizes); i++)
        if (cell < 1 || sizes[i] < 1 || sizes[i] % cell)
            return false;
    if (block > window || (uint32_t)window > image)
        return false;
    *axis = (struct axis){
        .cells = image / cell,
        .block = block / cell,
        .block_stride = hog->block_stride / cell,
        .window_stride = hog->window_stride / cell,
        .blocks = (window - block) / hog->block_stride + 1,
        .windows = (image - window) / hog->window_stride + 1,
    };
    axis->step = axis->block_stride;
    for (size_t other = axis->window_stride; other;) {
        size_t rest = axis->step % other;
        axis->step = other;
        other = rest;
    }
    axis->block_stride /= axis->step;
    axis->window_stride /= axis->step;
    axis->grid =
        (axis->windows - 1) * axis->window_stride + (axis->blocks - 1) * axis->block_stride + 1;
    return true;
}

struct layout vxl_hog_layout(const void *params, vx_image input)
{
    struct layout layout = {};
    const vx_hog_t *hog = memcpy(&layout.hog, params, sizeof(*hog));
    if (!measure(&layout.x, input->width, hog->cell_width, hog->block_width, hog->window_width,
                 hog) ||
        !measure(&layout.y, input->height, hog->cell_height, hog->block_height, hog->window_height,
                 hog) ||
        hog->num_bins < 1 || hog->num_bins > VXL_MAX_HOG_BINS)
        return layout;
    layout.block_items = layout.x.block * layout.y.block * hog->num_bins;
    if ((double)(layout.x.blocks * layout.y.blocks) * (double)layout.block_items <= INT32_MAX)
        layout.descriptor = layout.x.blocks * layout.y.blocks * layout.block_items;
    return layout;
}

/* The scratch is the grid, and then for each thread a batch of descriptors, or a row of blocks'
 * cells and a batch of blocks. Sizes are in items. */
struct job {
    const struct vxl_step *step;
    struct layout layout;
    size_t grid_items, thread_items, batch_blocks;
    unsigned threads;
};

static struct job job_of(const struct vxl_step *step)
{
    struct job job = {step,
                      vxl_hog_layout(step->stages->args, vxl_first_image(step->stages->node))};
    const struct layout *layout = &job.layout;
    job.batch_blocks = VXL_MIN(layout->x.grid, (size_t)VXL_HOG_BATCH);
    size_t cells = (layout->x.cells + 2 * job.batch_blocks * layout->x.block) * layout->y.block;
    size_t grid_row = layout->x.grid * layout->block_items;
    job.grid_items = vxl_round_up(layout->y.grid * grid_row, VXL_HOG_SLACK);
    job.thread_items =
        vxl_round_up(VXL_MAX(cells * (layout->hog.num_bins + 1), layout->descriptor + BATCH_ITEMS) +
                         2 * (size_t)VXL_HOG_SLACK,
                     VXL_HOG_SLACK);
    job.threads = vxl_hog_threads(step, layout->y.grid, grid_row);
    return job;
}

static size_t scratch_size(const struct vxl_step *step)
{
    const struct job job = job_of(step);
    return (job.grid_items + job.threads * job.thread_items) * sizeof(int16_t);
}

static int16_t *block_at(const struct job *job, size_t x, size_t y)
{
    return (int16_t *)vxl_view_row(job->step->scratch, 0) +
           (y * job->layout.x.grid + x) * job->layout.block_items;
}

static int16_t *own_items(const struct job *job, unsigned worker)
{
    return block_at(job, 0, 0) + job->grid_items + worker * job->thread_items;
}

/* From a row of blocks' cells, which have that many items each. */
static void gather_block(const struct layout *layout, int16_t *to, const int16_t *cells, size_t x,
                         size_t items)
{
    for (size_t row = 0; row < layout->y.block; row++)
        memcpy(to + row * layout->x.block * items,
               cells + (row * layout->x.cells + x * layout->x.step) * items,
               layout->x.block * items * sizeof(*to));
}

static void make_blocks(const void *argument, unsigned y, unsigned worker)
{
    static vxl_normalize_f *const normalize_blocks[] = VXL_WIDE_BY_ISA(normalize_blocks);
    const struct job *job = argument;
    const struct layout *layout = &job->layout;
    vx_tensor given = (vx_tensor)job->step->stages->in[1];
    size_t bin_count = layout->hog.num_bins, block_cells = layout->x.block * layout->y.block;
    size_t cells = layout->x.cells * layout->y.block, first = y * layout->y.step * layout->x.cells;
    int16_t *bins = own_items(job, worker), *magnitudes = bins + cells * bin_count;
    size_t batch = job->batch_blocks, items = layout->block_items;
    struct vxl_blocks blocks = {.cells = block_cells,
                                .bin_count = bin_count,
                                .magnitudes = given ? magnitudes + cells : nullptr,
                                .bins = magnitudes + cells + batch * block_cells};
    blocks.spare = blocks.bins + batch * items + VXL_HOG_SLACK;
    vxl_copy_flat((vx_tensor)job->step->stages->in[0], first * bin_count, bins, cells * bin_count,
                  VX_READ_ONLY);
    if (given)
        vxl_copy_flat(given, first, magnitudes, cells, VX_READ_ONLY);
    for (size_t x = 0; x < layout->x.grid; x += batch) {
        blocks.count = VXL_MIN(batch, layout->x.grid - x);
        for (size_t i = 0; i < blocks.count; i++) {
            gather_block(layout, blocks.bins + i * items, bins, x + i, bin_count);
            if (given)
                gather_block(layout, blocks.magnitudes + i * block_cells, magnitudes, x + i, 1);
        }
        memcpy(block_at(job, x, y),
               normalize_blocks[job->step->isa](&blocks, layout->hog.threshold),
               blocks.count * items * sizeof(*bins));
    }
}

static void make_windows(const void *argument, unsigned y, unsigned worker)
{
    const struct job *job = argument;
    const struct layout *layout = &job->layout;
    const struct axis *across = &layout->x, *down = &layout->y;
    size_t together = across->block_stride == 1 ? across->blocks : 1, filled = 0;
    int16_t *batch = own_items(job, worker);
    for (size_t x = 0; x < across->windows; x++) {
        for (size_t row = 0; row < down->blocks; row++) {
            size_t top = y * down->window_stride + row * down->block_stride;
            for (size_t column = 0; column < across->blocks; column += together) {
                size_t left = x * across->window_stride + column * across->block_stride;
                memcpy(batch + filled, block_at(job, left, top),
                       together * layout->block_items * sizeof(*batch));
                filled += together * layout->block_items;
            }
        }
        if (filled < BATCH_ITEMS && x + 1 < across->windows)
            continue;
        size_t end = (y * across->windows + x + 1) * layout->descriptor;
        vxl_copy_flat((vx_tensor)job->step->stages->out[0], end - filled, batch, filled,
                      VX_WRITE_ONLY);
        filled = 0;
    }
}

static void run(const struct vxl_step *step)
{
    const struct job job = job_of(step);
    vxl_pool_run(step->pool, job.threads, (unsigned)job.layout.y.grid, make_blocks, &job);
    vxl_pool_run(step->pool, job.threads, (unsigned)job.layout.y.windows, make_windows, &job);
}

const struct vxl_algorithm vxl_hog_windows = {scratch_size, run};

/* Each block is normalised once, into a grid, and then copied to all the windows that hold it. */
#include <string.h>

#include "nodes/node.h"
#include "nodes/texture/hog.h"
#include "runtime/pool.h"

enum {
    INPUT,
    MAGNITUDES,
    BINS,
    PARAMS,
    FEATURES
};

enum {
    BATCH_ITEMS = 2048 /* short descriptors go to the tensor together */
};

static const vxl_param_info_t param_table[] = {
    [INPUT] = {VXL_IMAGE_IN("input", "The image that the cells came from. Only its size counts.")},
    [MAGNITUDES] = {VXL_PARAM(VX_INPUT, VX_TYPE_TENSOR, "magnitudes", "From `hog_cells`."),
                    .item_type = VX_TYPE_INT16, .optional = vx_true_e},
    [BINS] = {VXL_PARAM(VX_INPUT, VX_TYPE_TENSOR, "bins", "From `hog_cells`."),
              .item_type = VX_TYPE_INT16},
    [PARAMS] = {VXL_PARAM(VX_INPUT, VX_TYPE_SCALAR, "params",
                          "cell_width, cell_height, block_width, block_height, block_stride, "
                          "num_bins, window_width, window_height, window_stride and threshold."),
                .item_type = VX_TYPE_HOG_PARAMS, .shapes_plan = vx_true_e},
    [FEATURES] = {VXL_PARAM(VX_OUTPUT, VX_TYPE_TENSOR, "features",
                            "Windows across by windows down by a descriptor's length."),
                  .item_type = VX_TYPE_INT16},
};

static const vxl_signature_t signatures[] = {{{U8}}};

/* Along one axis. The grid has a block at every `step`th cell. */
struct axis {
    size_t cells, block, step;          /* in cells */
    size_t block_stride, window_stride; /* in steps */
    size_t blocks, windows, grid;       /* in a window, in the image, and in the grid */
};

struct layout {
    struct axis x, y;
    vx_hog_t hog;
    size_t block_items, descriptor;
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

/* Its descriptor has length 0 if the parameters are not legal. */
static struct layout layout_of(vx_node node)
{
    struct layout layout = {};
    const vx_hog_t *hog =
        memcpy(&layout.hog, ((vx_scalar)node->params[PARAMS])->value, sizeof(*hog));
    vx_image input = vxl_node_image(node, INPUT);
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

static void shape(vx_node node, unsigned index, struct vxl_meta *meta)
{
    const struct layout layout = layout_of(node);
    const size_t dims[] = {layout.x.windows, layout.y.windows, layout.descriptor};
    *meta = vxl_hog_shape(node->params[index], 3, dims);
    meta->fixed_point = ((vx_tensor)node->params[index])->declared.data_type ? 0 : 8;
}

static vx_status check(vx_node node)
{
    const struct layout layout = layout_of(node);
    const vx_hog_t *hog = &layout.hog;
    vx_image input = vxl_node_image(node, INPUT);
    if (!layout.descriptor)
        return vxl_refuse(
            node, PARAMS, VX_ERROR_INVALID_VALUE,
            "expected blocks within windows within the %ux%u input, sizes and strides of whole "
            "cells, 1 to %d bins and fewer than 2^31 items in a descriptor, given %dx%d cells, "
            "%dx%d blocks every %d, %dx%d windows every %d and %d bins",
            input->width, input->height, VXL_MAX_HOG_BINS, hog->cell_width, hog->cell_height,
            hog->block_width, hog->block_height, hog->block_stride, hog->window_width,
            hog->window_height, hog->window_stride, hog->num_bins);
    const size_t dims[] = {layout.x.cells, layout.y.cells, hog->num_bins};
    vx_status status = VX_SUCCESS;
    for (unsigned index = MAGNITUDES; index <= BINS && status == VX_SUCCESS; index++) {
        if (!node->params[index])
            continue;
        const struct vxl_meta meta =
            vxl_hog_shape(node->params[index], index == BINS ? 3 : 2, dims);
        status = vxl_check_meta(node, index, &meta);
    }
    return status;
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
    struct job job = {step, layout_of(step->stages->node)};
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

static void expand(struct vxl_plan *plan, vx_node node)
{
    static const struct vxl_algorithm describing = {scratch_size, run};
    const struct vxl_stage stage = {
        .access = VXL_ACCESS_WHOLE,
        .in = {node->params[BINS], node->params[MAGNITUDES]},
        .out = {node->params[FEATURES]},
        .algorithm = &describing,
    };
    vxl_add_stage(plan, node, &stage);
}

const struct vxl_op vxl_hog_features_op = {
    .info.name = "hog_features",
    .info.kernel_name = "org.khronos.openvx.hog_features",
    .info.kernel = VX_KERNEL_HOG_FEATURES,
    .info.summary = "A descriptor of normalised blocks of cells, for each window of an image.",
    .info.details =
        "Sizes and strides are whole cells, and only whole windows count. A block's bins are "
        "divided by the L2 norm of its cells' magnitudes, or without `magnitudes` by their own; "
        "limited to `threshold`; and then divided by their new L2 norm. Each division is in float, "
        "takes a divisor of 0 as 10⁻⁷, and gives Q7.8, rounded toward zero and saturated. If "
        "`threshold` is not above 0, each bin is only divided by its cell's magnitude, or without "
        "`magnitudes` copied. In packed order, `features` holds the windows, a window its blocks, "
        "and a block its cells, each row by row. That order and the first norm follow the Khronos "
        "conformance suite. This node runs on the host on every target.",
    .info.access = VXL_ACCESS_WHOLE,
    VXL_TABLES(param_table, signatures),
    .check = check,
    .shape = shape,
    .expand = expand,
};

/* The specification asks for bytes, but the Khronos suite passes a count of structs. */
static vx_status check_size(const char *function, const void *owner, vx_size size)
{
    if (size == sizeof(vx_hog_t) || size == 1)
        return VX_SUCCESS;
    return vxl_fail(owner, VX_ERROR_INVALID_PARAMETERS,
                    "%s: expected the size of a vx_hog_t, %zu, given %zu", function,
                    sizeof(vx_hog_t), size);
}

#define ARGUMENTS                                                                                  \
    VXL_ARGUMENTS(VXL_OBJECT(input), VXL_OBJECT(magnitudes), VXL_OBJECT(bins), VXL_STRUCT(params), \
                  VXL_OBJECT(features))

vx_node VX_API_CALL vxHOGFeaturesNode(vx_graph graph, vx_image input, vx_tensor magnitudes,
                                      vx_tensor bins, const vx_hog_t *params, vx_size params_size,
                                      vx_tensor features)
{
    vx_status status = vxl_expect(__func__, graph, VX_TYPE_GRAPH)
                           ? check_size(__func__, graph, params_size)
                           : VX_ERROR_INVALID_REFERENCE;
    return status == VX_SUCCESS ? vxl_make_node(graph, &vxl_hog_features_op, ARGUMENTS)
                                : vxl_error_object(status);
}

vx_status VX_API_CALL vxuHOGFeatures(vx_context context, vx_image input, vx_tensor magnitudes,
                                     vx_tensor bins, const vx_hog_t *params, vx_size params_size,
                                     vx_tensor features)
{
    vx_status status = vxl_expect(__func__, context, VX_TYPE_CONTEXT)
                           ? check_size(__func__, context, params_size)
                           : VX_ERROR_INVALID_REFERENCE;
    return status == VX_SUCCESS ? vxl_run_now(context, &vxl_hog_features_op, ARGUMENTS) : status;
}

#include <math.h>
#include <string.h>

#include "nodes/node.h"
#include "nodes/texture/hog.h"
#include "runtime/pool.h"

enum {
    INPUT,
    CELL_WIDTH,
    CELL_HEIGHT,
    NUM_BINS,
    MAGNITUDES,
    BINS
};

#define COUNT_PARAM(key, text, initial, most)                                                      \
    VXL_SCALAR_IN(VX_TYPE_INT32, key, text, initial), .min = 1, .max = (most),                     \
        .shapes_plan = vx_true_e

static const vxl_param_info_t params[] = {
    [INPUT] = {VXL_IMAGE_IN("input", "The image.")},
    [CELL_WIDTH] = {COUNT_PARAM("cell_width", "In pixels.", 8, VXL_MAX_DIMENSION)},
    [CELL_HEIGHT] = {COUNT_PARAM("cell_height", "In pixels.", 8, VXL_MAX_DIMENSION)},
    [NUM_BINS] = {COUNT_PARAM("num_bins", "Directions in a whole turn.", 9, VXL_MAX_HOG_BINS)},
    [MAGNITUDES] = {VXL_PARAM(VX_OUTPUT, VX_TYPE_TENSOR, "magnitudes",
                              "Each cell's votes: cells across by cells down."),
                    .item_type = VX_TYPE_INT16, .optional = vx_true_e},
    [BINS] = {VXL_PARAM(VX_OUTPUT, VX_TYPE_TENSOR, "bins",
                        "The histograms: cells across by cells down by `num_bins`."),
              .item_type = VX_TYPE_INT16},
};

static const vxl_signature_t signatures[] = {{{U8}}};

static struct vxl_cells cells_of(vx_node node)
{
    return (struct vxl_cells){
        .width = (int)vxl_node_image(node, INPUT)->width,
        .height = (int)vxl_node_image(node, INPUT)->height,
        .cell_width = (int)vxl_node_number(node, CELL_WIDTH),
        .cell_height = (int)vxl_node_number(node, CELL_HEIGHT),
        .bin_count = (int)vxl_node_number(node, NUM_BINS),
    };
}

static vx_status check(vx_node node)
{
    const struct vxl_cells cells = cells_of(node);
    if (cells.cell_width <= cells.width && cells.cell_height <= cells.height)
        return VX_SUCCESS;
    return vxl_refuse(node, cells.cell_width > cells.width ? CELL_WIDTH : CELL_HEIGHT,
                      VX_ERROR_INVALID_VALUE,
                      "expected cells that fit in the %dx%d input, given %dx%d", cells.width,
                      cells.height, cells.cell_width, cells.cell_height);
}

static void shape(vx_node node, unsigned index, struct vxl_meta *meta)
{
    const struct vxl_cells cells = cells_of(node);
    const size_t dims[] = {cells.width / cells.cell_width, cells.height / cells.cell_height,
                           cells.bin_count};
    *meta = vxl_hog_shape(node->params[index], index == BINS ? 3 : 2, dims);
}

/* A thread's scratch is a row of cells' bins, their magnitudes, and three lines. */
struct job {
    const struct vxl_step *step;
    struct vxl_cells cells;
    size_t across, down, thread_bytes;
    unsigned threads;
};

static struct job job_of(const struct vxl_step *step)
{
    const struct vxl_cells cells = cells_of(step->stages->node);
    struct job job = {step, cells, cells.width / cells.cell_width,
                      cells.height / cells.cell_height};
    size_t bytes = job.across * (cells.bin_count + 1) * sizeof(int16_t) +
                   3 * ((size_t)cells.width + VXL_HOG_SLACK);
    job.thread_bytes = vxl_round_up(bytes, 256);
    job.threads = vxl_hog_threads(step, job.down, (size_t)cells.width * cells.cell_height);
    return job;
}

static size_t scratch_size(const struct vxl_step *step)
{
    const struct job job = job_of(step);
    return job.threads * job.thread_bytes;
}

static void run_row(const void *argument, unsigned row, unsigned worker)
{
    static vxl_vote_f *const vote_in_cells[] = VXL_WIDE_BY_ISA(vote_in_cells);
    const struct job *job = argument;
    const struct vxl_stage *stage = job->step->stages;
    size_t bin_count = job->cells.bin_count, count = job->across * bin_count;
    int16_t *bins = (int16_t *)(vxl_view_row(job->step->scratch, 0) + worker * job->thread_bytes);
    int16_t *magnitudes = bins + count;
    memset(bins, 0, count * sizeof(*bins));
    vote_in_cells[job->step->isa](&job->cells, (int)row, (uint8_t *)(magnitudes + job->across),
                                  bins);
    if (stage->out[1])
        vxl_copy_flat((vx_tensor)stage->out[1], row * count, bins, count, VX_WRITE_ONLY);
    if (!stage->out[0])
        return;
    for (size_t cell = 0; cell < job->across; cell++) {
        int sum = 0;
        for (size_t bin = 0; bin < bin_count; bin++)
            sum += bins[cell * bin_count + bin];
        magnitudes[cell] = (int16_t)sum;
    }
    vxl_copy_flat((vx_tensor)stage->out[0], row * job->across, magnitudes, job->across,
                  VX_WRITE_ONLY);
}

static void run(const struct vxl_step *step)
{
    struct job job = job_of(step);
    job.cells.input = vxl_image_view(vxl_input(step->stages, 0), VXL_HOST);
    job.cells.starts = vxl_host_data(step->stages->in[1]);
    job.cells.firsts = vxl_host_data(step->stages->in[2]);
    vxl_pool_run(step->pool, job.threads, (unsigned)job.down, run_row, &job);
}

static void expand(struct vxl_plan *plan, vx_node node)
{
    static const struct vxl_algorithm voting = {scratch_size, run};
    const struct vxl_cells cells = cells_of(node);
    const struct vxl_stage stage = {
        .access = VXL_ACCESS_WHOLE,
        .in = {node->params[INPUT], vxl_add_table(plan, cells.bin_count * sizeof(float)),
               vxl_add_table(plan, (cells.width + VXL_HOG_SLACK) * sizeof(int32_t))},
        .out = {node->params[MAGNITUDES], node->params[BINS]},
        .algorithm = &voting,
    };
    float *starts = vxl_edit_table(stage.in[1]);
    for (int bin = 0; starts && bin < cells.bin_count; bin++) {
        double angle = 2 * M_PI * bin / cells.bin_count;
        double along = cos(angle) / (fabs(cos(angle)) + fabs(sin(angle)));
        starts[bin] = (float)(2 * bin > cells.bin_count ? 3 + along : 1 - along);
    }
    int32_t *firsts = vxl_edit_table(stage.in[2]);
    for (int x = 0; firsts && x < cells.width; x++)
        firsts[x] = x / cells.cell_width * cells.bin_count;
    vxl_add_stage(plan, node, &stage);
}

const struct vxl_op vxl_hog_cells_op = {
    .info.name = "hog_cells",
    .info.kernel_name = "org.khronos.openvx.hog_cells",
    .info.kernel = VX_KERNEL_HOG_CELLS,
    .info.summary = "A histogram of gradient directions for each cell of an image.",
    .info.details =
        "A gradient is right minus left and bottom minus top, with the edge replicated. Each pixel "
        "of a whole cell votes for the bin ⌊angle · `num_bins` / 360°⌋; within 0.0001° of a bin's "
        "start that is no multiple of 45°, for either side. Three things follow the Khronos "
        "conformance suite, and not the specification's formulas. A vote is the gradient's length "
        "divided by the cell's area and rounded down, so gradients shorter than that area do not "
        "count. The items are these whole numbers, whatever the tensor's fixed point. In packed "
        "order, `bins` has each cell's bins together, with the cells row by row. This node runs on "
        "the host on every target.",
    .info.access = VXL_ACCESS_WHOLE,
    VXL_TABLES(params, signatures),
    .check = check,
    .shape = shape,
    .expand = expand,
};

#define ARGUMENTS                                                                                  \
    VXL_ARGUMENTS(VXL_OBJECT(input), VXL_NUMBER(cell_width), VXL_NUMBER(cell_height),              \
                  VXL_NUMBER(num_bins), VXL_OBJECT(magnitudes), VXL_OBJECT(bins))

vx_node VX_API_CALL vxHOGCellsNode(vx_graph graph, vx_image input, vx_int32 cell_width,
                                   vx_int32 cell_height, vx_int32 num_bins, vx_tensor magnitudes,
                                   vx_tensor bins)
{
    return vxl_make_node(graph, &vxl_hog_cells_op, ARGUMENTS);
}

vx_status VX_API_CALL vxuHOGCells(vx_context context, vx_image input, vx_int32 cell_width,
                                  vx_int32 cell_height, vx_int32 num_bins, vx_tensor magnitudes,
                                  vx_tensor bins)
{
    return vxl_run_now(context, &vxl_hog_cells_op, ARGUMENTS);
}

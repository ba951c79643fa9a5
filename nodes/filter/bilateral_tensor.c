/* A tensor may have channels and strides that no image has, so this feeds the images' row function
 * itself. */
#include "nodes/filter/bilateral_tensor.h"

#include "nodes/algorithm.h"
#include "nodes/filter/bilateral.h"
#include "runtime/pool.h"
#include "runtime/tensor.h"

enum {
    STRIP = 2048,
    MIN_BAND = 16,
    BANDS_PER_THREAD = 4,
    /* A bordered line of a strip, or a line of its output. */
    LINE_BYTES = (STRIP + VXL_MAX_LANES) * MAX_CHANNELS * sizeof(int16_t),
    GPU_THREADS = 128,
};

/* A tensor as rows of positions, whose channels are adjacent. */
struct grid {
    struct vxl_view view;
    int64_t step;
    int width, height;
};

static struct grid grid_of(vx_reference object, enum vxl_place place)
{
    vx_tensor tensor = (vx_tensor)object;
    size_t across = tensor->dim_count - 2;
    struct grid grid = {vxl_tensor_view(tensor, place), (int64_t)tensor->strides[across],
                        (int)tensor->dims[across], (int)tensor->dims[across + 1]};
    grid.view.pitch = (ptrdiff_t)tensor->strides[across + 1];
    return grid;
}

static int edge_of(const struct vxl_stage *stage)
{
    vx_enum mode = stage->borders[0].mode;
    return mode == VX_BORDER_CONSTANT  ? EDGE_CONSTANT
           : mode == VXL_BORDER_MIRROR ? EDGE_MIRROR
                                       : EDGE_REPLICATE;
}

/* Every channel has the same. */
static int fill_of(const struct vxl_stage *stage)
{
    const vx_pixel_value_t *value = &stage->borders[0].constant_value;
    return sample_type(stage->constants[BILATERAL_TYPE]) == PIXEL_U8 ? value->U8 : value->S16;
}

static void copy_positions(uint8_t *to, ptrdiff_t to_step, const uint8_t *from, ptrdiff_t from_step,
                           int count, ptrdiff_t size)
{
    if (to_step == size && from_step == size)
        memcpy(to, from, count * size);
    else
        for (int i = 0; i < count; i++)
            memcpy(to + i * to_step, from + i * from_step, size);
}

/* Packs the positions from x0 to x1 of a row, any of which may be beyond the tensor. */
static void read_line(const struct vxl_stage *stage, int x0, int x1, int y, uint8_t *line)
{
    const struct grid grid = grid_of(stage->in[0], VXL_HOST);
    int type = stage->constants[BILATERAL_TYPE], edge = edge_of(stage);
    ptrdiff_t size = pixel_size(type);
    y = edge_index(y, grid.height, edge);
    for (int x = x0, run = 1; x < x1; x += run, line += run * size) {
        int column = y < 0 ? -1 : edge_index(x, grid.width, edge);
        run = column >= 0 && column == x ? VXL_MIN(x1, grid.width) - x : 1;
        if (column >= 0)
            copy_positions(line, size, vxl_view_row(grid.view, y) + column * grid.step, grid.step,
                           run, size);
        else
            for (ptrdiff_t byte = 0; byte < size; byte += sample_size(type))
                store_pixel(line + byte, sample_type(type), fill_of(stage));
    }
}

/* The memo, the window's lines and one of output. */
static size_t thread_bytes(const struct vxl_stage *stage)
{
    int radius = bilateral_radius(stage), type = stage->constants[BILATERAL_TYPE];
    return vxl_round_up(VXL_MEMO_HEADER + (size_t)LINE_BYTES * (2 * radius + 2) +
                            (size_t)(STRIP + VXL_MAX_LANES) * bilateral_memo_bytes(radius, type) +
                            bilateral_memo_extra(radius, type),
                        VXL_MEMO_HEADER);
}

static size_t cpu_scratch(const struct vxl_step *step)
{
    return step->threads * thread_bytes(step->stages);
}

static unsigned count_bands(const struct vxl_step *step)
{
    unsigned height = grid_of(step->stages->in[0], VXL_HOST).height;
    return VXL_MAX(1, VXL_MIN(height / MIN_BAND, step->threads * BANDS_PER_THREAD));
}

static void filter_band(const void *job, unsigned band, unsigned worker)
{
    static vxl_row_f *const blend_row[] = VXL_WIDE_BY_ISA(bilateral);
    const struct vxl_step *step = job;
    const struct vxl_stage *stage = step->stages;
    const struct grid out = grid_of(stage->out[0], VXL_HOST);
    int radius = bilateral_radius(stage);
    unsigned bands = count_bands(step);
    int top = (int)vxl_share_start(out.height, bands, band);
    int bottom = (int)vxl_share_start(out.height, bands, band + 1);
    ptrdiff_t size = pixel_size(stage->constants[BILATERAL_TYPE]);
    uint8_t *result = vxl_view_row(step->scratch, 0) + worker * thread_bytes(stage);
    uint8_t *middle = result + (ptrdiff_t)LINE_BYTES * (radius + 1);
    struct vxl_row row = {.stage = stage, .memo = middle + (ptrdiff_t)LINE_BYTES * (radius + 1)};
    const uint8_t *table[MAX_DIAMETER * VXL_PORTS], **lines = table + (ptrdiff_t)radius * VXL_PORTS;
    for (ptrdiff_t dy = -radius; dy <= radius; dy++)
        lines[dy * VXL_PORTS] = middle + dy * LINE_BYTES + radius * size;
    for (row.x = 0; row.x < out.width; row.x += STRIP) {
        row.count = VXL_MIN(STRIP, out.width - row.x);
        memset(row.memo, 0, VXL_MEMO_HEADER);
        for (row.y = top; row.y < bottom; row.y++) {
            for (int dy = row.y == top ? -radius : radius; dy <= radius; dy++)
                read_line(stage, row.x - radius, row.x + row.count + radius, row.y + dy,
                          middle + (ptrdiff_t)dy * LINE_BYTES);
            uint8_t *to = vxl_view_row(out.view, row.y) + row.x * out.step;
            row.out[0] = out.step == size && row.count >= VXL_MAX_LANES ? to : result;
            blend_row[step->isa](&row, lines);
            if (row.out[0] != to)
                copy_positions(to, out.step, result, size, row.count, size);
        }
    }
}

static void cpu_run(const struct vxl_step *step)
{
    vxl_pool_run(step->pool, step->threads, count_bands(step), filter_band, step);
}

static size_t gpu_prepare(const struct vxl_step *step, FILE *defines)
{
    const struct vxl_stage *stage = step->stages;
    fprintf(defines, "#define TYPE %d\n#define RADIUS %d\n#define EDGE %d\n#define THREADS %d\n",
            stage->constants[BILATERAL_TYPE], bilateral_radius(stage), edge_of(stage),
            (int)vxl_group_threads(step, GPU_THREADS));
    return 0;
}

static vx_status gpu_run(const struct vxl_step *step)
{
    const struct vxl_stage *stage = step->stages;
    const struct grid in = grid_of(stage->in[0], step->place);
    const struct grid out = grid_of(stage->out[0], step->place);
    int fill = fill_of(stage), threads = (int)vxl_group_threads(step, GPU_THREADS);
    const struct vxl_kernel_arg args[] = {
        VXL_ARG_VIEW(in.view),
        VXL_ARG_VALUE(in.step),
        VXL_ARG_VIEW(out.view),
        VXL_ARG_VALUE(out.step),
        VXL_ARG_VALUE(in.width),
        VXL_ARG_VALUE(in.height),
        VXL_ARG_VALUE(fill),
        VXL_ARG_VALUE(stage->args[BILATERAL_SPACE]),
        VXL_ARG_VALUE(stage->args[BILATERAL_VALUES]),
    };
    const struct vxl_launch launch = {step->kernels[0],
                                      {in.height, (in.width - 1) / threads + 1},
                                      {threads, 1},
                                      args,
                                      VXL_COUNT(args)};
    return vxl_launch(step, &launch);
}

const struct vxl_algorithm vxl_tensor_bilateral = {
    .cpu_scratch = cpu_scratch,
    .cpu_run = cpu_run,
    .gpu_file = "nodes/filter/bilateral_filter.gpu.h",
    .gpu_kernels = {"bilateral_filter"},
    .gpu_prepare = gpu_prepare,
    .gpu_run = gpu_run,
};

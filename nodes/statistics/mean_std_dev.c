#include "nodes/node.h"
#include "nodes/regions/pixels.h"
#include "nodes/statistics/area.h"
#include "nodes/statistics/moments.shared.h"

#define BODIES "nodes/statistics/mean_std_dev.body.c"
VXL_BODY(moments_u8, BODIES);
VXL_BODY(moments_u16, BODIES);
VXL_WIDE_VARIANTS(vxl_run_f, sum_float_tiles);

__extension__ typedef __int128 wide_int;

enum {
    INPUT,
    MEAN,
    STDDEV
};

enum {
    TILE_PIXELS = 32768,
    MOST_TILE_ROWS = 16,
};

static const vxl_param_info_t params[] = {
    [INPUT] = {VXL_IMAGE_IN("input", "The image.")},
    [MEAN] = {VXL_PARAM(VX_OUTPUT, VX_TYPE_SCALAR, "mean", "The mean pixel."),
              .item_type = VX_TYPE_FLOAT32},
    [STDDEV] = {VXL_PARAM(VX_OUTPUT, VX_TYPE_SCALAR, "stddev", "The standard deviation."),
                .item_type = VX_TYPE_FLOAT32, .optional = vx_true_e},
};

static const vxl_signature_t signatures[] = {{{U8}}, {{U1}}, {{U16}}, {{F32}}};

struct moments {
    double mean, deviation;
};

/* The squares are about `origin`. They are moved to a whole number near the mean, exactly, so that
 * nothing cancels in floating point. */
static struct moments of_integers(const int64_t *sums, int64_t count, int origin)
{
    int64_t sum = sums[MOMENT_SUM] - origin * count, center = sum / count, rest = sum % count;
    wide_int about_center = (uint64_t)sums[MOMENT_SQUARES] - (wide_int)center * (sum + rest);
    double spread = (double)(about_center * count - (wide_int)rest * rest);
    return (struct moments){(double)sums[MOMENT_SUM] / (double)count, sqrt(spread) / (double)count};
}

static int tile_rows(vx_image image)
{
    return (int)VXL_MAX(1, VXL_MIN(MOST_TILE_ROWS, TILE_PIXELS / image->width));
}

static int count_tiles(const struct vxl_step *step)
{
    int rows = step->stages->constants[0];
    return (vxl_area_of(step).height + rows - 1) / rows;
}

/* The pixels' distances from a point, and their squares. */
struct distances {
    double sum, squares;
};

static struct distances distances_from(double center, const struct moment_tile *tile, int width,
                                       int height, int rows)
{
    /* Each lane has its own, so that the compiler may use vectors. */
    double columns[MOMENT_LANES], sums[MOMENT_LANES] = {}, squares[MOMENT_LANES] = {};
    for (int lane = 0; lane < MOMENT_LANES; lane++) {
        int own = (width - lane + MOMENT_LANES - 1) / MOMENT_LANES;
        columns[lane] = own;
    }
    for (int y = 0; y < height; y += rows, tile++) {
        double own_rows = VXL_MIN(rows, height - y);
        for (int lane = 0; lane < MOMENT_LANES; lane++) {
            double unit = 1.0f / tile->scale[lane], shift = tile->pivot[lane] * unit - center;
            double sum = ((double)tile->sum[lane] + tile->sum_error[lane]) * unit;
            double moved = sum + columns[lane] * own_rows * shift;
            sums[lane] += moved;
            squares[lane] +=
                ((double)tile->squares[lane] + tile->squares_error[lane]) * unit * unit +
                shift * (sum + moved);
        }
    }
    struct distances all = {};
    for (int lane = 0; lane < MOMENT_LANES; lane++) {
        all.sum += sums[lane];
        all.squares += squares[lane];
    }
    return all;
}

static struct moments of_floats(const struct moment_tile *tiles, int width, int height, int rows)
{
    double count = (double)width * height, first = (double)tiles->pivot[0] / tiles->scale[0];
    double mean = first + distances_from(first, tiles, width, height, rows).sum / count;
    if (isfinite(mean))
        return (struct moments){
            mean, sqrt(fmax(distances_from(mean, tiles, width, height, rows).squares, 0) / count)};
    /* The errors of infinite sums are NaN, but the sums have their signs. */
    mean = 0;
    for (int y = 0; y < height; y += rows, tiles++)
        for (int lane = 0; lane < MOMENT_LANES; lane++)
            mean += tiles->sum[lane];
    return (struct moments){mean, NAN};
}

static void set_scalars(const struct vxl_step *step)
{
    const struct vxl_stage *stage = step->stages;
    vx_image image = vxl_node_image(stage->node, INPUT);
    int width = (int)(image->valid.end_x - image->valid.start_x);
    int height = (int)(image->valid.end_y - image->valid.start_y);
    const void *sums = vxl_host_data(stage->in[0]);
    struct moments moments = {};
    if (width && height)
        moments = image->format == F32 ? of_floats(sums, width, height, tile_rows(image))
                                       : of_integers(sums, (int64_t)width * height,
                                                     image->format == U16 ? 32768 : 0);
    double unit = image->format == U1 ? UINT8_MAX : 1;
    if (stage->out[0])
        vxl_scalar_set((vx_scalar)stage->out[0], moments.mean / unit);
    if (stage->out[1])
        vxl_scalar_set((vx_scalar)stage->out[1], moments.deviation / unit);
}

static void sum_on_cpu(const struct vxl_step *step)
{
    static vxl_run_f *const sum[] = VXL_WIDE_BY_ISA(sum_float_tiles);
    vxl_share_area(step, count_tiles(step), sum[step->isa]);
}

static size_t define_tiles(const struct vxl_step *step, FILE *defines)
{
    fprintf(defines, "#define TILE_ROWS %d\n", step->stages->constants[0]);
    return vxl_area_defines(step, defines);
}

static vx_status sum_on_gpu(const struct vxl_step *step)
{
    unsigned threads = vxl_area_threads(step), lanes = count_tiles(step) * MOMENT_LANES;
    return vxl_launch_area(step, 0, (lanes + threads - 1) / threads,
                           &step->stages->out[0]->buffer->at[step->place], 1);
}

static void expand(struct vxl_plan *plan, vx_node node)
{
    static const struct vxl_algorithm finish = {.cpu_run = set_scalars, .serial = true};
    static const struct vxl_algorithm sum_floats = {
        .cpu_run = sum_on_cpu,
        .gpu_file = "nodes/statistics/float_sums.gpu.h",
        .gpu_kernels = {"sum_float_tiles"},
        .gpu_prepare = define_tiles,
        .gpu_run = sum_on_gpu,
    };
    vx_image image = vxl_node_image(node, INPUT);
    struct vxl_stage sums = {.name = "sums", .in = {&image->base}, .anywhere = true};
    if (image->format == F32) {
        size_t tiles = (image->height - 1) / tile_rows(image) + 1;
        sums.access = VXL_ACCESS_WHOLE;
        sums.algorithm = &sum_floats;
        sums.constants[0] = tile_rows(image);
        sums.out[0] = vxl_add_table(plan, tiles * sizeof(struct moment_tile));
    } else {
        sums.access = VXL_ACCESS_REDUCTION;
        sums.body = image->format == U16 ? &moments_u16 : &moments_u8;
        sums.out[0] = vxl_add_totals(plan, 0);
    }
    const struct vxl_stage result = {
        .name = "result",
        .access = VXL_ACCESS_WHOLE,
        .in = {sums.out[0]},
        .out = {node->params[MEAN], node->params[STDDEV]},
        .algorithm = &finish,
    };
    vxl_add_stage(plan, node, &sums);
    vxl_add_stage(plan, node, &result);
}

const struct vxl_op vxl_mean_std_dev_op = {
    .info.name = "mean_std_dev",
    .info.kernel_name = "org.khronos.openvx.mean_stddev",
    .info.kernel = VX_KERNEL_MEAN_STDDEV,
    .info.summary = "Gives the pixels' mean and standard deviation.",
    .info.details =
        "Both are over the valid region, and 0 if it is empty. The variance divides by "
        "the number of pixels. Integers are summed exactly. Floats are summed in one "
        "fixed order, with compensation: the mean is within 2⁻²² of the largest magnitude, and the "
        "deviation within 4 parts in 10⁶. A NaN makes both NaN, and an infinity the deviation. On "
        "a GPU the "
        "device sums, and the host divides.",
    .info.access = VXL_ACCESS_REDUCTION,
    VXL_TABLES(params, signatures),
    .check = vxl_check_countable,
    .expand = expand,
};

vx_node VX_API_CALL vxMeanStdDevNode(vx_graph graph, vx_image input, vx_scalar mean,
                                     vx_scalar stddev)
{
    return vxl_make_node(graph, &vxl_mean_std_dev_op,
                         VXL_ARGUMENTS(VXL_OBJECT(input), VXL_OBJECT(mean), VXL_OBJECT(stddev)));
}

vx_status VX_API_CALL vxuMeanStdDev(vx_context context, vx_image input, vx_float32 *mean,
                                    vx_float32 *stddev)
{
    if (!vxl_expect(__func__, context, VX_TYPE_CONTEXT))
        return VX_ERROR_INVALID_REFERENCE;
    if (!mean)
        return vxl_fail(context, VX_ERROR_INVALID_PARAMETERS,
                        "%s: expected a place for the mean, given NULL", __func__);
    vx_scalar average = vxl_hide(vxCreateScalar(context, VX_TYPE_FLOAT32, nullptr));
    vx_scalar deviation = vxl_hide(vxCreateScalar(context, VX_TYPE_FLOAT32, nullptr));
    vx_status status = VX_ERROR_NO_MEMORY;
    if (average && deviation)
        status = vxl_run_now(
            context, &vxl_mean_std_dev_op,
            VXL_ARGUMENTS(VXL_OBJECT(input), VXL_OBJECT(average), VXL_OBJECT(deviation)));
    if (status == VX_SUCCESS)
        *mean = (float)vxl_scalar_get(average);
    if (status == VX_SUCCESS && stddev)
        *stddev = (float)vxl_scalar_get(deviation);
    vxl_drop(average);
    vxl_drop(deviation);
    return status;
}

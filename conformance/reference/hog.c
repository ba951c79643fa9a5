/* Histograms of oriented gradients. */
#include <math.h>

#include "conformance/reference/reference.h"

enum {
    MOST_BLOCK_CELLS = 9,
    MOST_BINS = 36
};

static int setting(const struct call *call, const char *name)
{
    return (int)argument(call, name)->number;
}

static void hog_cells(const struct call *call, run_f *)
{
    const struct value *input = call->args[0];
    const vx_border_t edge = {VX_BORDER_REPLICATE};
    struct value *magnitudes = argument(call, "magnitudes"), *bins = argument(call, "bins");
    int width = setting(call, "cell_width"), height = setting(call, "cell_height");
    int count = setting(call, "num_bins");
    for (int y = 0; y < bins->dims[1] * height; y++) {
        for (int x = 0; x < bins->dims[0] * width; x++) {
            double gx = bordered_at(input, &edge, x + 1, y) - bordered_at(input, &edge, x - 1, y);
            double gy = bordered_at(input, &edge, x, y + 1) - bordered_at(input, &edge, x, y - 1);
            double vote = floor(sqrt(gx * gx + gy * gy) / (width * height));
            double turns = atan2(gy, gx) / (2 * M_PI) + (gy < 0);
            size_t cell = (size_t)(y / height) * bins->dims[0] + x / width;
            size_t bin = cell * count + (size_t)(turns * count + 1e-9);
            set_item(bins, bin, item_at(bins, bin) + vote);
            if (magnitudes)
                set_item(magnitudes, cell, item_at(magnitudes, cell) + vote);
        }
    }
}

static void set_shape(struct value *tensor, int rank, int first, int second, int third)
{
    if (!tensor)
        return;
    tensor->rank = rank;
    for (int i = 0; i < MAX_RANK; i++)
        tensor->dims[i] = i < rank ? (int[]){first, second, third}[i] : 0;
}

static bool shape_cells(const struct call *call, struct random *random)
{
    static const int counts[] = {1, 2, 3, 4, 6, 8, 9, 12, 16, 18, MOST_BINS};
    const struct value *input = call->args[0];
    int width = (int)fmin(input->width, between(random, 1, one_in(random, 6) ? 20 : 8));
    int height = (int)fmin(input->height, between(random, 1, 8));
    int count = counts[below(random, COUNT(counts))];
    argument(call, "cell_width")->number = width;
    argument(call, "cell_height")->number = height;
    argument(call, "num_bins")->number = count;
    set_shape(argument(call, "magnitudes"), 2, input->width / width, input->height / height, 0);
    set_shape(argument(call, "bins"), 3, input->width / width, input->height / height, count);
    return true;
}

static double cells_cost(const struct call *call)
{
    return 10.0 + setting(call, "num_bins");
}

static float norm(const double *values, int count)
{
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += values[i] * values[i];
    return sqrtf((float)sum);
}

static void divide(double *values, int count, float divisor, double most)
{
    for (int i = 0; i < count; i++) {
        float ratio = (float)values[i] / (divisor == 0 ? 1e-7f : divisor);
        values[i] = fmax(INT16_MIN, fmin(INT16_MAX, trunc(256 * fmin(ratio, most))));
    }
}

/* Appends the block whose top left pixel is (x, y). */
static void describe_block(const struct call *call, int x, int y, size_t *next)
{
    const vx_hog_t *hog = &argument(call, "params")->record.hog;
    const struct value *bins = argument(call, "bins"), *magnitudes = argument(call, "magnitudes");
    double values[MOST_BLOCK_CELLS * MOST_BINS], lengths[MOST_BLOCK_CELLS];
    int cells = 0, count = 0;
    for (int top = y; top < y + hog->block_height; top += hog->cell_height) {
        for (int left = x; left < x + hog->block_width; left += hog->cell_width) {
            size_t cell = (size_t)(top / hog->cell_height) * bins->dims[0] + left / hog->cell_width;
            double length = magnitudes ? item_at(magnitudes, cell) : 0;
            lengths[cells++] = length;
            for (int bin = 0; bin < hog->num_bins; bin++)
                values[count++] = item_at(bins, cell * hog->num_bins + bin);
            if (magnitudes && hog->threshold <= 0)
                divide(values + count - hog->num_bins, hog->num_bins, (float)length, INFINITY);
        }
    }
    if (hog->threshold > 0) {
        divide(values, count, magnitudes ? norm(lengths, cells) : norm(values, count),
               hog->threshold);
        divide(values, count, norm(values, count), INFINITY);
    }
    for (int i = 0; i < count; i++)
        set_item(argument(call, "features"), (*next)++, values[i]);
}

static void hog_features(const struct call *call, run_f *)
{
    const vx_hog_t *hog = &argument(call, "params")->record.hog;
    size_t next = 0;
    for (int y = 0; y + hog->window_height <= call->args[0]->height; y += hog->window_stride)
        for (int x = 0; x + hog->window_width <= call->args[0]->width; x += hog->window_stride)
            for (int dy = 0; dy + hog->block_height <= hog->window_height; dy += hog->block_stride)
                for (int dx = 0; dx + hog->block_width <= hog->window_width;
                     dx += hog->block_stride)
                    describe_block(call, x + dx, y + dy, &next);
}

/* Draws a cell's, a block's and a window's side. */
static void draw_sides(struct random *random, int image, vx_int32 *cell, vx_int32 *block,
                       vx_int32 *window)
{
    *cell = (int)fmin(image, between(random, 1, 4));
    int cells = (int)fmin(floor((double)image / *cell), between(random, 1, 7));
    *window = *cell * cells;
    *block = *cell * (int)fmin(cells, between(random, 1, 3));
}

static bool shape_features(const struct call *call, struct random *random)
{
    static const float thresholds[] = {0.2f, 0.2f, 0.05f, 1000, 0};
    const struct value *input = call->args[0];
    vx_hog_t *hog = &argument(call, "params")->record.hog;
    draw_sides(random, input->width, &hog->cell_width, &hog->block_width, &hog->window_width);
    draw_sides(random, input->height, &hog->cell_height, &hog->block_height, &hog->window_height);
    int unit = hog->cell_width;
    while (unit % hog->cell_height)
        unit += hog->cell_width;
    hog->block_stride = unit * between(random, 1, 2);
    hog->window_stride = unit * between(random, 1, 4);
    hog->num_bins = between(random, 1, one_in(random, 6) ? MOST_BINS : 9);
    hog->threshold = thresholds[below(random, COUNT(thresholds))];

    int across = input->width / hog->cell_width, down = input->height / hog->cell_height;
    int blocks = ((hog->window_width - hog->block_width) / hog->block_stride + 1) *
                 ((hog->window_height - hog->block_height) / hog->block_stride + 1);
    int cells = hog->block_width / hog->cell_width * (hog->block_height / hog->cell_height);
    set_shape(argument(call, "magnitudes"), 2, across, down, 0);
    set_shape(argument(call, "bins"), 3, across, down, hog->num_bins);
    set_shape(argument(call, "features"), 3,
              (input->width - hog->window_width) / hog->window_stride + 1,
              (input->height - hog->window_height) / hog->window_stride + 1,
              blocks * cells * hog->num_bins);
    return true;
}

ENTRY(enter_hog_cells, vxHOGCellsNode, vxuHOGCells, object_of("input"), int_of("cell_width"),
      int_of("cell_height"), int_of("num_bins"), object_of("magnitudes"), object_of("bins"))
ENTRY(enter_hog_features, vxHOGFeaturesNode, vxuHOGFeatures, object_of("input"),
      object_of("magnitudes"), object_of("bins"), struct_of("params"), sizeof(vx_hog_t),
      object_of("features"))

const struct reference hog_references[] = {
    {"hog_cells", .whole = hog_cells, .enter = enter_hog_cells, .cost = cells_cost,
     .shape = shape_cells},
    {"hog_features", .whole = hog_features, .enter = enter_hog_features, .shape = shape_features},
    {},
};

/* The stage of a rank filter whose mask may change between runs. */
#include "nodes/rank/masked.h"

#include <string.h>

#include "nodes/rank/rank.h"
#include "runtime/valid.h"

#define MEDIANS "nodes/rank/masked.body.c"
#define KERNELS "nodes/rank/masked.gpu.h"
VXL_SAMPLE_BODY(cells3_median, MEDIANS);
VXL_SAMPLE_BODY(cells5_median, MEDIANS);
static const struct vxl_body taps_median = {"taps_median", KERNELS, VXL_WIDE_BY_ISA(masked_median),
                                            true};
static const struct vxl_body extremes[] = {
    {"cells3_highest", KERNELS, VXL_WIDE_BY_ISA(masked_extreme), true},
    {"cells5_highest", KERNELS, VXL_WIDE_BY_ISA(masked_extreme), true},
    {"taps_highest", KERNELS, VXL_WIDE_BY_ISA(masked_extreme), true},
};

/* From this radius on a GPU reads from memory, as taps at variable places must. */
enum {
    TAPS_RADIUS = 4
};

static int columns_of(const struct vxl_stage *stage)
{
    return stage->constants[MASK_SHAPE] % 16;
}

static int rows_of(const struct vxl_stage *stage)
{
    return stage->constants[MASK_SHAPE] / 16;
}

/* Has a bit for each of the column's cells. */
static unsigned read_column(const struct vxl_stage *stage, int column)
{
    vx_matrix mask = stage->params[0] ? (vx_matrix)stage->node->params[stage->params[0]] : nullptr;
    unsigned bits = 0;
    for (int row = 0; row < rows_of(stage); row++)
        if (!mask || ((const uint8_t *)mask->data)[row * columns_of(stage) + column])
            bits |= 1u << row;
    return bits;
}

static void set_cells(struct vxl_stage *stage, const unsigned *columns)
{
    int side = VXL_MAX(columns_of(stage), rows_of(stage)) <= 3 ? 3 : 5, cells = 0, high = 0;
    for (int i = 0, spare = 0; i < side * side; i++) {
        if (columns[i % side] >> i / side & 1)
            cells |= 1 << i;
        else if (spare++ % 2 == 0)
            high |= 1 << i;
    }
    stage->args[MASK_CELLS].i = cells;
    stage->args[MASK_HIGH_CELLS].i = high;
}

static int list_taps(const struct vxl_stage *stage, const unsigned *columns, struct vxl_mask *mask)
{
    int count = 0;
    for (int row = 0; row < rows_of(stage); row++) {
        for (int column = 0; column < columns_of(stage); column++) {
            if (columns[column] >> row & 1) {
                mask->taps[count][0] = (int16_t)(column - stage->constants[MASK_LEFT]);
                mask->taps[count++][1] = (int16_t)(row - stage->constants[MASK_TOP]);
            }
        }
    }
    return count;
}

/* Adds the terms that cover a column's cells to the latest fold: the largest earlier fold that lies
 * among them, and then the rest. `folded` has each earlier fold's cells. */
static void cover(const struct vxl_stage *stage, struct vxl_mask *mask, const unsigned *folded,
                  unsigned cells, int column)
{
    int *end = &mask->ends[mask->shared], fold = mask->shared - 1;
    while (fold >= 0 && folded[fold] & ~cells)
        fold--;
    if (fold >= 0) {
        mask->terms[(*end)++] = (struct vxl_term){(int8_t)fold, (int8_t)column, 0};
        cells &= ~folded[fold];
    }
    for (; cells; cells &= cells - 1)
        mask->terms[(*end)++] = (struct vxl_term){
            -1, (int8_t)column, (int8_t)(__builtin_ctz(cells) - stage->constants[MASK_TOP])};
}

static void list_folds(const struct vxl_stage *stage, const unsigned *columns,
                       struct vxl_mask *mask)
{
    unsigned folded[VXL_SHARED_FOLDS];
    for (int size = 2; size <= rows_of(stage); size++) {
        for (int column = 0; column < columns_of(stage); column++) {
            if (__builtin_popcount(columns[column]) != size)
                continue;
            int earlier = 0;
            for (int other = 0; other < column; other++)
                earlier += columns[other] == columns[column];
            if (earlier != 1)
                continue;
            cover(stage, mask, folded, columns[column], 0);
            folded[mask->shared++] = columns[column];
            mask->ends[mask->shared] = mask->ends[mask->shared - 1];
        }
    }
    for (int column = 0; column < columns_of(stage); column++)
        cover(stage, mask, folded, columns[column], column);
}

static void load(struct vxl_stage *stage)
{
    unsigned columns[VXL_MASK_SIDE] = {};
    for (int column = 0; column < columns_of(stage); column++)
        columns[column] = read_column(stage, column);
    struct vxl_mask mask;
    memset(&mask, 0, sizeof(mask));
    set_cells(stage, columns);
    stage->args[MASK_COUNT].i = list_taps(stage, columns, &mask);
    list_folds(stage, columns, &mask);
    vxl_set_table(stage->in[1], &mask, sizeof(mask));
}

/* As for any window, but each side has its own reach. */
static vx_rectangle_t valid_region(const struct vxl_stage *stage)
{
    int left = stage->constants[MASK_LEFT], top = stage->constants[MASK_TOP];
    return vxl_region_in(vxl_input(stage, 0),
                         vxl_window_range(stage, 0, 0, left, columns_of(stage) - 1 - left),
                         vxl_window_range(stage, 0, 1, top, rows_of(stage) - 1 - top));
}

void vxl_add_masked(struct vxl_plan *plan, vx_node node, const struct vxl_ranking *ranking)
{
    static const struct vxl_body *const medians[] = {&cells3_median, &cells5_median, &taps_median};
    vx_matrix mask = ranking->mask ? (vx_matrix)node->params[ranking->mask] : nullptr;
    int left = mask ? (int)mask->origin.x : ranking->columns / 2;
    int top = mask ? (int)mask->origin.y : ranking->rows / 2;
    int radius_x = VXL_MAX(left, ranking->columns - 1 - left);
    int radius_y = VXL_MAX(top, ranking->rows - 1 - top);
    int side = VXL_MAX(ranking->columns, ranking->rows);
    bool has_taps = side > 5 || VXL_MAX(radius_x, radius_y) >= TAPS_RADIUS;
    int kind = has_taps ? 2 : side > 3;
    bool is_median = ranking->function == VX_NONLINEAR_FILTER_MEDIAN;
    int lowest_bit = ((vx_image)ranking->input)->format == U1 ? 128 : 1;
    const struct vxl_stage stage = {
        .access = VXL_ACCESS_WINDOW,
        .in = {ranking->input, vxl_add_table(plan, sizeof(struct vxl_mask))},
        .out = {ranking->output},
        .body = is_median ? medians[kind] : &extremes[kind],
        .radius_x = has_taps ? VXL_MAX(radius_x, TAPS_RADIUS) : radius_x,
        .radius_y = radius_y,
        .valid = valid_region,
        .extra_work = is_median ? ranking->columns * ranking->rows / 5 : 0,
        .memo_bytes = is_median ? 0 : VXL_FOLD_BYTES,
        .constants = {is_median ? lowest_bit : ranking->function == VX_NONLINEAR_FILTER_MIN,
                      ranking->columns + 16 * ranking->rows, left, top},
        .load = load,
        .params = {ranking->mask},
        .arg_count = MASK_ARGS,
    };
    vxl_add_stage(plan, node, &stage);
}

#include "nodes/filter/correlate.h"

#include "targets/port.h"

VXL_WIDE_VARIANTS(vxl_row_f, correlate);
static const struct vxl_body correlate = {"correlate", "nodes/filter/correlate.gpu.h",
                                          VXL_WIDE_BY_ISA(correlate), .per_sample = true};

enum {
    LEAST_QUAD_RADIUS = 3
};

static size_t table_size(int radius_x, int radius_y)
{
    return sizeof(int32_t) * weight_pitch(radius_y) * (2 * radius_x + 1);
}

static int samples_of(vx_node node, unsigned index)
{
    return sample_type(vxl_pixel_type(vxl_node_image(node, index)->format));
}

void vxl_add_correlation(struct vxl_plan *plan, vx_node node, size_t columns, size_t rows,
                         void (*load)(struct vxl_stage *stage))
{
    int radius_x = (int)columns / 2, radius_y = (int)rows / 2;
    int channels = pixel_channels(vxl_pixel_type(vxl_node_image(node, INPUT)->format));
    const struct vxl_stage stage = {
        .access = VXL_ACCESS_WINDOW,
        .in = {node->params[INPUT], vxl_add_table(plan, table_size(radius_x, radius_y))},
        .out = {node->params[OUTPUT]},
        .body = &correlate,
        .radius_x = radius_x,
        .radius_y = radius_y,
        .memo_bytes = sizeof(int32_t) * channels * VXL_MAX(2 * radius_y, 1),
        .constants = {[CORRELATE_INPUT] = samples_of(node, INPUT),
                      [CORRELATE_OUTPUT] = samples_of(node, OUTPUT),
                      [CORRELATE_ALWAYS_WHOLE] = node->params[KERNEL]->type == VX_TYPE_CONVOLUTION},
        .load = load,
        .arg_count = CORRELATE_ARGS,
    };
    vxl_add_stage(plan, node, &stage);
}

static bool suits_quads(const struct vxl_stage *stage, const int16_t *weights)
{
    for (int row = 0; row <= 2 * stage->radius_y; row++) {
        int sizes[2][2] = {}; /* by half, and by sign */
        for (int column = 0; column <= 2 * stage->radius_x; column++, weights++) {
            int *size = &sizes[column % 2][*weights < 0];
            *size += abs(*weights);
            if (*size > INT8_MAX)
                return false;
        }
    }
    return stage->radius_x >= LEAST_QUAD_RADIUS;
}

static void add_quads(const struct vxl_stage *stage, uint32_t *table)
{
    int pitch = weight_pitch(stage->radius_y);
    uint32_t *quads = table + first_quad(stage->radius_x, stage->radius_y);
    for (int step = 0; step <= stage->radius_x; step++)
        for (int row = 0; row < pitch; row++)
            quads[step / 2 * pitch + row] |= (table[step * pitch + row] & 0x00ff00ff)
                                             << step % 2 * 8;
}

static void set_weights(struct vxl_stage *stage, const void *weights, bool whole)
{
    uint32_t table[MAX_KERNEL_SIDE * MAX_KERNEL_SIDE];
    size_t size = table_size(stage->radius_x, stage->radius_y);
    memset(table, 0, size);
    int columns = 2 * stage->radius_x + 1, pitch = weight_pitch(stage->radius_y);
    for (int row = 0, i = 0; row <= 2 * stage->radius_y; row++)
        for (int column = 0; column < columns; column++, i++)
            table[column / columns_per_step(whole) * pitch + row] |=
                whole ? (uint32_t)((const uint16_t *)weights)[i] << column % 2 * 16
                      : (uint32_t)float_bits(((const float *)weights)[i]);
    stage->args[CORRELATE_QUADS].i = whole && suits_quads(stage, weights);
    if (stage->args[CORRELATE_QUADS].i)
        add_quads(stage, table);
    vxl_set_table(stage->in[1], table, size);
    bool mirrored = true;
    for (size_t top = 0; top < size / sizeof(*table); top += pitch)
        for (int row = 0; row < stage->radius_y; row++)
            mirrored &= table[top + row] == table[top + pitch - 1 - row];
    stage->args[CORRELATE_MIRRORED].i = mirrored;
    stage->args[CORRELATE_WHOLE].i = whole;
}

void vxl_set_float_weights(struct vxl_stage *stage, const float *weights)
{
    set_weights(stage, weights, false);
    stage->args[CORRELATE_NARROW].i = false;
}

void vxl_set_whole_weights(struct vxl_stage *stage, const int16_t *weights, int bias, int shift)
{
    set_weights(stage, weights, true);
    int64_t reach = bias;
    for (int i = 0; i < (2 * stage->radius_x + 1) * (2 * stage->radius_y + 1); i++)
        reach += (int64_t)abs(weights[i]) * UINT8_MAX;
    stage->args[CORRELATE_NARROW].i = reach <= INT16_MAX && shift < 16;
    stage->args[CORRELATE_BIAS].i = bias;
    stage->args[CORRELATE_SHIFT].i = shift;
}

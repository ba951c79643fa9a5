/* Correlation as a matrix product. A line of the input is read once, as it enters the window, and
 * weighed by every row of the kernel: a group of rows at a time, whose sums stay in registers. The
 * memo has the totals so far of the output's next rows. */
#include "nodes/filter/coming.h"
#include "nodes/filter/correlate.shared.h"
#include "nodes/filter/correlate_narrow.h"
#include "nodes/memo.h"
#include "nodes/vectors.h"

enum {
#if defined(VXL_AVX512) || defined(VXL_NEON)
    VECTORS = 4, /* in a block: with 32 registers, or with 16 */
#else
    VECTORS = 2,
#endif
    BLOCK = VECTORS * LANES_32,
    LARGEST_GROUP = 6,
    LEAST_MIRRORED = 4,  /* rows that repay keeping the others' sums */
    CHUNK = 1024,        /* samples, whose operands stay in the first cache */
    SPARE = 128 + BLOCK, /* for the widest kernel on four channels, and to end a block */
};

/* AVX2 multiplies bytes too, so there `whole` has one more value. */
enum {
    IN_QUADS = 2
};

struct kernel {
    const int32_t *weights;
    ptrdiff_t rows, steps;
    ptrdiff_t stride; /* samples in a step */
    int bias, shift;
    ptrdiff_t mirrored; /* top rows that have the sums of bottom ones */
};

/* A block of zeros follows them. The last ones have no right neighbour to read, so they find it
 * among the operands. */
INLINE void list_operands(const uint8_t *samples, ptrdiff_t count, ptrdiff_t channels,
                          int32_t *operands, int type, int whole)
{
    ptrdiff_t done = 0;
    for (; whole && done + channels + LANES_32 <= count - LANES_32; done += LANES_32)
        store_ints(operands + done,
                   step_operand(load_i32(samples + done, type),
                                load_i32(samples + done + channels, type), type, whole));
    for (ptrdiff_t i = done; i < count; i += LANES_32) {
        ptrdiff_t at = VXL_MIN(i, count - LANES_32);
        vi32 left = load_i32(samples + at * pixel_size(type), type);
        store_ints(operands + at, step_operand(left, splat_i32(0), type, whole));
    }
    memset(operands + count, 0, (BLOCK + 8) * sizeof(int32_t));
    for (ptrdiff_t i = done; whole && i < count; i += LANES_32)
        store_ints(operands + i, step_operand(load_ints(operands + i),
                                              load_ints(operands + i + channels), type, whole));
    for (ptrdiff_t i = 0; whole == IN_QUADS && i < count; i += LANES_32)
        store_ints(operands + i, (vi32)((vu32)load_ints(operands + i) |
                                        (vu32)load_ints(operands + i + 2 * channels) << 8));
}

INLINE void add_any_step(struct row_sum *sum, vi32 operand, vi32 weight, int whole)
{
#ifdef VXL_AVX2
    if (whole == IN_QUADS) {
        sum->whole = (vi32)_mm256_add_epi16((vint)sum->whole,
                                            _mm256_maddubs_epi16((vint)operand, (vint)weight));
        return;
    }
#endif
    add_step(sum, operand, weight, whole);
}

/* Some cores take more than a load to spread an integer over the lanes. */
INLINE vi32 splat_weight(const int32_t *weight)
{
#ifdef VXL_AVX2
    return (vi32)_mm256_broadcast_ss((const float *)weight);
#else
    return splat_i32(*weight);
#endif
}

/* Weighs a block by the kernel's rows from `first` on. Each takes over the total of the row above,
 * so the groups go from the bottom up. The kernel's last row gives the output. If some rows are
 * mirrored, `kept` gets each row's own sums. */
INLINE void add_group(const struct kernel *kernel, const int32_t *operands, ptrdiff_t first,
                      int group, int32_t *totals, int32_t *kept, uint8_t *out, int out_type,
                      int whole)
{
    struct row_sum sums[LARGEST_GROUP][VECTORS] = {};
    const int32_t *weights = kernel->weights + first;
    ptrdiff_t steps = kernel->steps;
    do {
        vi32 loaded[VECTORS];
        UNROLL
        for (ptrdiff_t v = 0; v < VECTORS; v++)
            loaded[v] = load_ints(operands + v * LANES_32);
        /* Or GCC loads them again for each row. */
        __asm__ volatile("" ::: "memory");
        UNROLL
        for (int g = 0; g < group; g++) {
            vi32 weight = splat_weight(weights + g);
            UNROLL
            for (int v = 0; v < VECTORS; v++)
                add_any_step(&sums[g][v], loaded[v], weight, whole);
        }
        operands += kernel->stride;
        weights += kernel->rows;
    } while (--steps);
    totals += first * BLOCK;
    UNROLL
    for (ptrdiff_t g = group - 1; g >= 0; g--) {
        UNROLL
        for (ptrdiff_t v = 0; v < VECTORS; v++) {
            vi32 total = row_bits(&sums[g][v], whole);
            if (whole == IN_QUADS)
                total = multiply_pairs(total, splat_i32(0x00010001));
            if (kernel->mirrored)
                store_ints(kept + (first + g) * BLOCK + v * LANES_32, total);
            if (g || first)
                total = add_row(load_ints(totals + (g - 1) * BLOCK + v * LANES_32), total, whole);
            if (g < group - 1 || first + group < kernel->rows)
                store_ints(totals + g * BLOCK + v * LANES_32, total);
            else
                store_i32(out + v * LANES_32 * pixel_size(out_type), out_type,
                          total_to_sample(total, out_type, whole, kernel->bias, kernel->shift));
        }
    }
}

/* A small group waits for its loads, so the sizes leave at most one. */
INLINE void add_block(const struct kernel *kernel, const int32_t *operands, ptrdiff_t rows,
                      int32_t *totals, uint8_t *out, int out_type, int whole)
{
    alignas(64) int32_t kept[MAX_KERNEL_SIDE * BLOCK];
    for (ptrdiff_t left; (left = rows - kernel->mirrored);) {
        if (left < 3)
            add_group(kernel, operands, rows -= 1, 1, totals, kept, out, out_type, whole);
        else if (left < 5)
            add_group(kernel, operands, rows -= 3, 3, totals, kept, out, out_type, whole);
        else if (left % 5 == 0 || left % 5 == 3)
            add_group(kernel, operands, rows -= 5, 5, totals, kept, out, out_type, whole);
        else
            add_group(kernel, operands, rows -= 6, 6, totals, kept, out, out_type, whole);
    }
    while (rows--) {
        UNROLL
        for (ptrdiff_t at = 0; at < BLOCK; at += LANES_32) {
            vi32 total = load_ints(kept + (kernel->rows - 1 - rows) * BLOCK + at);
            if (rows)
                total = add_row(load_ints(totals + (rows - 1) * BLOCK + at), total, whole);
            store_ints(totals + rows * BLOCK + at, total);
        }
    }
}

/* Weighs a line by the first `rows` of a kernel with those radii. */
INLINE void add_line(const struct vxl_row *row, const uint8_t *line, ptrdiff_t rows, int radius_x,
                     int radius_y, const uint8_t *coming, int type, int out_type, int whole)
{
    ptrdiff_t channels = row->channels, reach = radius_x * channels;
    ptrdiff_t count = VXL_MAX(row->count * channels, BLOCK), size = pixel_size(out_type);
    bool mirrors = radius_y >= LEAST_MIRRORED && rows == weight_pitch(radius_y) &&
                   row->stage->args[CORRELATE_MIRRORED].i;
    int columns = whole == IN_QUADS ? 4 : columns_per_step(whole);
    const struct kernel kernel = {(const int32_t *)row->sources[1].pixels +
                                      (whole == IN_QUADS ? first_quad(radius_x, radius_y) : 0),
                                  weight_pitch(radius_y),
                                  2 * radius_x / columns + 1,
                                  columns * channels,
                                  row->stage->args[CORRELATE_BIAS].i,
                                  row->stage->args[CORRELATE_SHIFT].i,
                                  mirrors ? radius_y : 0};
    /* Each block has one for each of the kernel's rows but the last: the sum of that row and those
     * above it. */
    int32_t *totals = memo_contents(row);
    alignas(64) int32_t listed[LANES_32 + CHUNK + SPARE], last[BLOCK];
    uint8_t *out = row->out[0];
    ptrdiff_t at = 0;
    while (at < count) {
        ptrdiff_t left = count - at, end = at + VXL_MIN(left, CHUNK);
        const uint8_t *samples = line + (at - reach) * pixel_size(type);
        const int32_t *operands = listed + LANES_32;
        if (type == PIXEL_F32 && left >= BLOCK) {
            operands = (const int32_t *)samples;
            end = count - left % BLOCK;
        } else {
            /* A last chunk may be shorter than a vector. */
            ptrdiff_t back = left < LANES_32 ? LANES_32 : 0;
            list_operands(samples - back * pixel_size(type), end - at + back + 2 * reach, channels,
                          listed + LANES_32 - back, type, whole);
        }
        for (; at < end; at += BLOCK, operands += BLOCK, totals += (kernel.rows - 1) * BLOCK) {
            prefetch_bytes(coming + at * pixel_size(type), (ptrdiff_t)BLOCK * pixel_size(type));
            prefetch_bytes(out + at * size + OUTPUT_AHEAD, BLOCK * size);
            add_block(&kernel, operands, rows, totals,
                      at + BLOCK > count ? (uint8_t *)last : out + at * size, out_type, whole);
        }
    }
    if (at > count && rows == kernel.rows)
        memcpy(out + (at - BLOCK) * size, last, (count - at + BLOCK) * size);
}

/* The smallest squares would spend as long on their loops as on their sums. */
INLINE void add_any_line(const struct vxl_row *row, const uint8_t *line, ptrdiff_t rows,
                         const uint8_t *coming, int type, int out_type, int whole)
{
    int radius_x = row->stage->radius_x, radius_y = row->stage->radius_y;
#ifdef VXL_AVX2
    if (whole && row->stage->args[CORRELATE_QUADS].i) {
        add_line(row, line, rows, radius_x, radius_y, coming, type, out_type, IN_QUADS);
        return;
    }
#endif
    bool is_square = LANES_32 > 1 && radius_x == radius_y && rows == weight_pitch(radius_y);
    if (is_square && rows == 3)
        add_line(row, line, 3, 1, 1, coming, type, out_type, whole);
    else if (is_square && rows == 5)
        add_line(row, line, 5, 2, 2, coming, type, out_type, whole);
    else
        add_line(row, line, rows, radius_x, radius_y, coming, type, out_type, whole);
}

vxl_row_f PER_ISA(correlate);
void PER_ISA(correlate)(const struct vxl_row *restrict row, const uint8_t *const *restrict lines)
{
    int out_type = row->stage->constants[CORRELATE_OUTPUT];
    if (row->stage->args[CORRELATE_NARROW].i) {
        if (out_type == PIXEL_U8)
            correlate_narrow(row, lines, PIXEL_U8);
        else
            correlate_narrow(row, lines, PIXEL_S16);
        return;
    }
    bool continues = advance_memo(row);
    const uint8_t *coming = coming_row(row, lines);
    ptrdiff_t radius = row->stage->radius_y;
    for (ptrdiff_t dy = continues ? radius : -radius; dy <= radius; dy++) {
        const uint8_t *line = lines[dy * VXL_PORTS];
        ptrdiff_t rows = radius + dy + 1;
        if (out_type == PIXEL_F32)
            add_any_line(row, line, rows, coming, PIXEL_F32, PIXEL_F32, false);
        else if (out_type == PIXEL_U16)
            add_any_line(row, line, rows, coming, PIXEL_U16, PIXEL_U16, false);
        else if (out_type == PIXEL_S16)
            add_any_line(row, line, rows, coming, PIXEL_U8, PIXEL_S16, true);
        else if (row->stage->args[CORRELATE_WHOLE].i)
            add_any_line(row, line, rows, coming, PIXEL_U8, PIXEL_U8, true);
        else
            add_any_line(row, line, rows, coming, PIXEL_U8, PIXEL_U8, false);
    }
}

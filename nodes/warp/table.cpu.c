/* A U8 warp that only scales and shifts goes by a table of its columns. */
#include "nodes/memo.h"
#include "nodes/warp/aligned.h"
#include "nodes/warp/line.h"

struct memo {
    struct memo_span span;
    bool usable;
    alignas(VXL_MEMO_HEADER) struct columns table[];
};

static_assert((int)SEGMENT <= (int)VXL_MAX_LANES, "a short span counts as one segment");
static_assert(sizeof(struct columns) <= (size_t)WARP_MEMO_BYTES * LANES_32, "the table fits");

static bool has_table(const struct line *line, int x, int count, struct memo *memo)
{
    if (line->perspective || line->matrix[1] != 0 || line->matrix[3] != 0)
        return false;
    if (!changes_span(&memo->span, x, count))
        return memo->usable;
    memo->usable = true;
    struct columns *columns = memo->table;
    for (int s = 0; s * SEGMENT < count; s++) {
        for (int i = 0; i < SEGMENT && memo->usable; i += LANES_32) {
            vf32 source_x = apply_row(line->matrix, lanes_from(x + segment_start(s, count) + i), 0);
            memo->usable =
                PER_ISA(tabulate_columns)(&line->region, line->bilinear, source_x, columns++);
        }
    }
    return memo->usable;
}

bool PER_ISA(warp_by_table)(const struct line *line, int x, int count, void *kept, uint8_t *out)
{
    struct memo *memo = kept;
    if (!has_table(line, x, count, memo))
        return false;
    const struct region *region = &line->region;
    float y = fmaf(line->matrix[4], line->y, line->matrix[5]);
    int whole = count / SEGMENT;
    PER_ISA(sample_columns)(region, line->bilinear, memo->table, whole, y, out);
    const struct columns *last = &memo->table[whole * SEGMENT_VECTORS];
    if (count % SEGMENT)
        PER_ISA(sample_columns)(region, line->bilinear, last, 1, y, out + count - SEGMENT);
    return true;
}

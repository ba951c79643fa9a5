/* From candidates in any order to the corner list: sort, then keep those far enough apart. The
 * stage's arguments are the valid region (x0, y0, x1, y1) and the minimum distance. */
#include "nodes/corners/stages.h"
#include "targets/portable.h"

enum {
    X,
    Y,
    KEY,
    FIELDS
};

/* A vx_coordinates3d_t whose z, the strength's bits, becomes a key that sorts in list order. */
struct candidate {
    uint32_t field[FIELDS];
};

enum {
    SHORT_RUN = 32
};

/* Its own inverse. */
static uint32_t flip_order(uint32_t bits)
{
    return bits >> 31 ? bits : bits ^ 0x7fffffff;
}

/* Stable, a byte at a time. */
static void radix_sort(struct candidate *items, struct candidate *spare, size_t count, int field)
{
    uint32_t starts[4][256] = {{0}};
    for (size_t i = 0; i < count; i++)
        for (int byte = 0; byte < 4; byte++)
            starts[byte][items[i].field[field] >> 8 * byte & 255]++;
    struct candidate *from = items, *to = spare;
    for (int byte = 0; byte < 4; byte++) {
        uint32_t *start = starts[byte];
        if (start[from->field[field] >> 8 * byte & 255] == count)
            continue;
        for (uint32_t digit = 0, total = 0; digit < 256; digit++) {
            uint32_t size = start[digit];
            start[digit] = total;
            total += size;
        }
        for (size_t i = 0; i < count; i++)
            to[start[from[i].field[field] >> 8 * byte & 255]++] = from[i];
        struct candidate *sorted = to;
        to = from;
        from = sorted;
    }
    if (from != items)
        memcpy(items, from, count * sizeof(*items));
}

static uint64_t position(struct candidate item)
{
    return (uint64_t)item.field[Y] << 32 | item.field[X];
}

static void sort_ties(struct candidate *items, struct candidate *spare, size_t count)
{
    if (count > SHORT_RUN) {
        radix_sort(items, spare, count, X);
        radix_sort(items, spare, count, Y);
        return;
    }
    for (size_t i = 1; i < count; i++) {
        struct candidate item = items[i];
        size_t slot = i;
        for (; slot > 0 && position(items[slot - 1]) > position(item); slot--)
            items[slot] = items[slot - 1];
        items[slot] = item;
    }
}

static void sort_candidates(struct candidate *items, struct candidate *spare, size_t count)
{
    if (count > 1)
        radix_sort(items, spare, count, KEY);
    for (size_t start = 0, end = 0; start < count; start = end) {
        while (end < count && items[end].field[KEY] == items[start].field[KEY])
            end++;
        sort_ties(items + start, spare, end - start);
    }
}

/* The corners kept so far, hashed by the square cell that each lies in. A cell's side is a power of
 * two of at least twice the distance, so that a search meets at most 2 x 2 cells. */
struct grid {
    const struct candidate *kept;
    uint32_t *heads, *next; /* an index into kept, plus 1 */
    uint32_t mask;
    int cell_bits;
    uint32_t reach;
    int64_t limit; /* a squared distance below this is too close */
};

static uint32_t *bucket(const struct grid *grid, uint32_t cell_x, uint32_t cell_y)
{
    return &grid->heads[(cell_x + (cell_y * 0x9e3779b1u >> 7)) & grid->mask];
}

static bool has_neighbour(const struct grid *grid, uint32_t x, uint32_t y)
{
    uint32_t left = (x - VXL_MIN(x, grid->reach)) >> grid->cell_bits;
    uint32_t top = (y - VXL_MIN(y, grid->reach)) >> grid->cell_bits;
    for (uint32_t row = top; row <= (y + grid->reach) >> grid->cell_bits; row++) {
        for (uint32_t column = left; column <= (x + grid->reach) >> grid->cell_bits; column++) {
            for (uint32_t i = *bucket(grid, column, row); i; i = grid->next[i - 1]) {
                int64_t dx = (int64_t)grid->kept[i - 1].field[X] - x;
                int64_t dy = (int64_t)grid->kept[i - 1].field[Y] - y;
                if (dx * dx + dy * dy < grid->limit)
                    return true;
            }
        }
    }
    return false;
}

/* Moves the items that are kept to the front. spare has three words for each item. */
static size_t keep_apart(struct candidate *items, size_t count, double distance, uint32_t *spare)
{
    if (distance <= 1 || count < 2)
        return count;
    distance = fmin(distance, 2.0 * VXL_MAX_DIMENSION);
    struct grid grid = {
        .kept = items,
        .next = spare,
        .heads = spare + count,
        .mask = UINT32_MAX >> __builtin_clz((uint32_t)count - 1),
        .reach = (uint32_t)ceil(distance) - 1,
        .limit = (int64_t)ceil(distance * distance),
    };
    while (1u << grid.cell_bits < 2 * grid.reach)
        grid.cell_bits++;
    memset(grid.heads, 0, ((size_t)grid.mask + 1) * sizeof(*grid.heads));
    uint32_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t x = items[i].field[X], y = items[i].field[Y];
        if (has_neighbour(&grid, x, y))
            continue;
        uint32_t *head = bucket(&grid, x >> grid.cell_bits, y >> grid.cell_bits);
        items[kept] = items[i];
        grid.next[kept] = *head;
        *head = ++kept;
    }
    return kept;
}

static size_t keep_valid(struct candidate *items, size_t count, const union vxl_word *region)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        int32_t x = (int32_t)items[i].field[X], y = (int32_t)items[i].field[Y];
        items[kept] =
            (struct candidate){{(uint32_t)x, (uint32_t)y, flip_order(items[i].field[KEY])}};
        kept += x >= region[0].i && y >= region[1].i && x < region[2].i && y < region[3].i;
    }
    return kept;
}

static size_t scratch_size(const struct vxl_step *step)
{
    return ((vx_array)step->stages->in[0])->capacity * sizeof(struct candidate);
}

/* Works in the list of candidates, which nothing else reads. */
static void select_corners(const struct vxl_step *step)
{
    const struct vxl_stage *stage = step->stages;
    vx_array list = (vx_array)stage->in[0], corners = (vx_array)stage->out[0];
    struct candidate *items = (void *)vxl_view_row(list->buffer.at[VXL_HOST], 0);
    void *spare = vxl_view_row(step->scratch, 0);
    size_t count = keep_valid(items, list->count, stage->args);
    sort_candidates(items, spare, count);
    count = keep_apart(items, count, stage->args[4].f, spare);

    if (stage->out[1])
        vxl_scalar_set((vx_scalar)stage->out[1], (double)count);
    if (!corners)
        return;
    vxl_array_set_count(corners, VXL_MIN(count, corners->capacity));
    vx_keypoint_t *points = (void *)vxl_view_row(corners->buffer.at[VXL_HOST], 0);
    for (size_t i = 0; i < corners->count; i++)
        points[i] = (vx_keypoint_t){
            .x = (vx_int32)items[i].field[X],
            .y = (vx_int32)items[i].field[Y],
            .strength = bits_float((int32_t)flip_order(items[i].field[KEY])),
            .tracking_status = 1,
        };
}

const struct vxl_algorithm vxl_select_corners = {
    .cpu_scratch = scratch_size,
    .cpu_run = select_corners,
    .serial = true,
};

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
    SHORT_RUN = 32,
    BITS_AT_ONCE = 56,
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

/* One bit a pixel: whether a corner that is already kept is too close. Kept corners are the
 * distance apart, so marking around all of them takes time in proportion to the image, at any
 * distance. */
struct crowding {
    uint8_t *bits;
    size_t pitch;
    int64_t width, height;
    int64_t reach;                /* the furthest row that is too close */
    int32_t *spans;               /* for each row up to that, the furthest such column */
    uint64_t stamp[BITS_AT_ONCE]; /* a small disc's rows, from its top left corner */
};

static size_t crowding_pitch(size_t width)
{
    return width / 8 + sizeof(uint64_t);
}

static void measure_disc(struct crowding *crowding, double distance)
{
    distance = fmin(distance, 2.0 * VXL_MAX_DIMENSION);
    int64_t limit = (int64_t)ceil(distance * distance), dx = (int64_t)ceil(distance) - 1;
    crowding->reach = VXL_MIN(dx, crowding->height - 1);
    for (int64_t dy = 0; dy <= crowding->reach; dy++) {
        while (dx * dx + dy * dy >= limit)
            dx--;
        crowding->spans[dy] = (int32_t)dx;
        if (2 * crowding->spans[0] < BITS_AT_ONCE)
            crowding->stamp[crowding->reach - dy] = crowding->stamp[crowding->reach + dy] =
                (((uint64_t)2 << 2 * dx) - 1) << (crowding->spans[0] - dx);
    }
}

static void set_bits(uint8_t *row, int64_t from, uint64_t bits)
{
    uint64_t word;
    memcpy(&word, row + (from >> 3), sizeof(word));
    word |= bits << (from & 7);
    memcpy(row + (from >> 3), &word, sizeof(word));
}

static void mark_disc(const struct crowding *crowding, int64_t x, int64_t y)
{
    int64_t side = crowding->spans[0], reach = crowding->reach;
    if (2 * side < BITS_AT_ONCE && x >= side && y >= reach && y + reach < crowding->height) {
        size_t pitch = crowding->pitch;
        uint8_t *row = crowding->bits + (y - reach) * pitch;
        for (int64_t i = 0; i <= 2 * reach; i++, row += pitch)
            set_bits(row, x - side, crowding->stamp[i]);
        return;
    }
    int64_t last_row = VXL_MIN(y + crowding->reach, crowding->height - 1);
    for (int64_t row = VXL_MAX(y - crowding->reach, 0); row <= last_row; row++) {
        int64_t span = crowding->spans[row < y ? y - row : row - y];
        int64_t end = VXL_MIN(x + span + 1, crowding->width);
        for (int64_t from = VXL_MAX(x - span, 0); from < end; from += BITS_AT_ONCE)
            set_bits(crowding->bits + row * crowding->pitch, from,
                     ((uint64_t)1 << VXL_MIN(end - from, BITS_AT_ONCE)) - 1);
    }
}

/* Moves the items that are kept to the front. */
static size_t keep_apart(struct candidate *items, size_t count, const struct vxl_stage *stage,
                         void *scratch)
{
    double distance = stage->args[4].f;
    if (distance <= 1 || count < 2)
        return count;
    struct crowding crowding = {
        .bits = (uint8_t *)scratch + stage->height * sizeof(int32_t),
        .pitch = crowding_pitch(stage->width),
        .width = stage->width,
        .height = stage->height,
        .spans = scratch,
    };
    memset(crowding.bits, 0, crowding.pitch * stage->height);
    measure_disc(&crowding, distance);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t x = items[i].field[X], y = items[i].field[Y];
        if (crowding.bits[y * crowding.pitch + x / 8] >> x % 8 & 1)
            continue;
        mark_disc(&crowding, x, y);
        items[kept++] = items[i];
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
    const struct vxl_stage *stage = step->stages;
    size_t for_sorting = ((vx_array)stage->in[0])->capacity * sizeof(struct candidate);
    size_t for_crowding = stage->height * (sizeof(int32_t) + crowding_pitch(stage->width));
    return VXL_MAX(for_sorting, for_crowding);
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
    count = keep_apart(items, count, stage, spare);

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

/* A resize in fixed point. The input's rows that have a weight somewhere are made into levels once,
 * a batch at a time, and go through a ring. */
#include "nodes/resize/passes.h"
#include "nodes/resize/windows.h"
#include "targets/cpu/picks.h"

struct memo {
    int x, count, y;  /* the span and the row that the ring is ready for */
    int first, held;  /* the slot of that row's first tap, and how many rows follow from there */
    int next, next_y; /* the input's row after those, and the first output row that may read it */
    alignas(VXL_MEMO_HEADER) int16_t levels[];
};

struct ring {
    int16_t *levels;
    ptrdiff_t pitch;
    int depth;
    int first, end; /* the output's samples that a row has; the first starts a tile */
};

struct batch {
    const uint8_t *rows[BATCH_ROWS];
    ptrdiff_t ahead; /* from each row to about that of the next batch */
    const uint8_t *tiles;
    int16_t *out;
};

#ifdef VXL_VECTORS

/* A vector of levels in each row, from that lane of each part on. */
INLINE void weigh_lanes(const struct batch *batch, const struct window_tile *tile, int steps,
                        ptrdiff_t sample, int16_t *out, ptrdiff_t pitch)
{
    ptrdiff_t lane = lane_of(sample);
    vi32 sums[2][BATCH_ROWS];
    UNROLL
    for (int i = 0; i < 2 * BATCH_ROWS; i++)
        sums[i % 2][i / 2] = (vi32)load_u8((const uint8_t *)&tile->biases[i % 2][lane]);
    for (const struct window_step *step = tile->steps; step < tile->steps + steps; step++) {
        UNROLL
        for (int part = 0; part < 2; part++) {
            vu8 places = load_u8((const uint8_t *)step->parts[part].places + 4 * lane);
            vu8 weights = load_u8((const uint8_t *)step->parts[part].weights + 4 * lane);
            UNROLL
            for (int r = 0; r < BATCH_ROWS; r++) {
                vu8 windows = gather_blocks(batch->rows[r], 1, &step->starts[part][lane / QUAD], 1);
                sums[part][r] +=
                    multiply_pairs((vi32)pick_in_blocks(windows, places), (vi32)weights);
            }
        }
    }
    UNROLL
    for (ptrdiff_t r = 0; r < BATCH_ROWS; r++)
        store_u8((uint8_t *)(out + r * pitch),
                 (vu8)join_i16(sums[0][r] >> LEVEL_SHIFT, sums[1][r] >> LEVEL_SHIFT));
}

#else

INLINE void weigh_lanes(const struct batch *batch, const struct window_tile *tile, int steps,
                        ptrdiff_t sample, int16_t *out, ptrdiff_t pitch)
{
    int part = part_of(sample), lane = lane_of(sample);
    for (ptrdiff_t r = 0; r < BATCH_ROWS; r++) {
        int32_t sum = tile->biases[part][lane];
        for (const struct window_step *step = tile->steps; step < tile->steps + steps; step++) {
            const uint8_t *window = batch->rows[r] + step->starts[part][lane / QUAD];
            for (int i = 0; i < 2; i++)
                sum += window[step->parts[part].places[lane][i][0]] *
                       step->parts[part].weights[lane][i];
        }
        out[r * pitch] = (int16_t)(sum >> LEVEL_SHIFT);
    }
}

#endif

INLINE void weigh_tiles(struct batch batch, struct ring ring, int steps)
{
    const uint8_t *tile = batch.tiles + (size_t)(ring.first / TILE) * tile_bytes(steps);
    const int16_t *end = batch.out + (ring.end - ring.first);
    for (int16_t *out = batch.out; out < end; out += TILE, tile += tile_bytes(steps)) {
        const struct window_tile *own = (const struct window_tile *)tile;
        for (int r = 0; r < BATCH_ROWS; r++)
            __builtin_prefetch(batch.rows[r] + (batch.ahead + own->steps->starts[0][0]), 0, 2);
        for (ptrdiff_t i = 0; i < TILE; i += LANES_16)
            weigh_lanes(&batch, own, steps, i, out + i, ring.pitch);
    }
}

/* Apart, so that the loops have every register. */
[[gnu::noinline]] static void weigh_batch(const struct batch *batch, const struct ring *ring,
                                          int steps)
{
    if (steps == 1)
        weigh_tiles(*batch, *ring, 1);
    else
        weigh_tiles(*batch, *ring, steps);
}

/* A shrink may pass over some rows. */
static int take_row(struct memo *memo, const struct taps *down, int height)
{
    while (memo->next >= down->starts[memo->next_y] + down->count && memo->next_y + 1 < height) {
        memo->next_y++;
        memo->next = VXL_MAX(memo->next, down->starts[memo->next_y]);
    }
    return memo->next++;
}

static void fill_levels(const struct image *image, const struct ring *ring, int16_t *levels)
{
    int channels = pixel_channels(image->type);
    for (int i = 0; i < ring->end - ring->first; i++)
        levels[i] =
            (int16_t)(i >= channels ? levels[i - channels]
                                    : level_of(channel_in_word(image->fill[0], image->type,
                                                               (ring->first + i) % channels)));
}

static void add_batch(const struct vxl_row *row, const struct ring *ring, const struct taps *down)
{
    const struct image *image = &row->sources[RESIZE_INPUT];
    struct memo *memo = row->memo;
    int slot = memo->first + memo->held, rows[BATCH_ROWS];
    struct batch batch = {.tiles = row->sources[RESIZE_WINDOWS].pixels,
                          .out = ring->levels +
                                 (slot < ring->depth ? slot : slot - ring->depth) * ring->pitch};
    size_t bytes = (size_t)image->width * row->channels;
    uint8_t padded[BATCH_ROWS][QUAD_WINDOW] = {};
    for (int r = 0; r < BATCH_ROWS; r++) {
        rows[r] =
            edge_index(take_row(memo, down, (int)row->stage->height), image->height, image->edge);
        batch.rows[r] = image->pixels + VXL_MAX(rows[r], 0) * image->pitch;
        if (bytes < QUAD_WINDOW)
            batch.rows[r] = memcpy(padded[r], batch.rows[r], bytes);
    }
    struct memo later = *memo;
    batch.ahead = (take_row(&later, down, (int)row->stage->height) - rows[0]) * image->pitch;
    weigh_batch(&batch, ring, row->stage->args[RESIZE_STEPS].i);
    for (ptrdiff_t r = 0; r < BATCH_ROWS; r++)
        if (rows[r] < 0)
            fill_levels(image, ring, batch.out + r * ring->pitch);
    memo->held += BATCH_ROWS;
}

/* Makes the ring hold the row's taps. */
static void advance(const struct vxl_row *row, const struct ring *ring, const struct taps *down)
{
    struct memo *memo = row->memo;
    int y = row->y;
    if (memo->x == row->x && memo->count == row->count && memo->y + 1 == y) {
        int passed = VXL_MIN(down->starts[y] - down->starts[y - 1], down->count);
        memo->y = y;
        memo->held -= passed;
        memo->first += passed - (memo->first + passed < ring->depth ? 0 : ring->depth);
    } else {
        *memo = (struct memo){row->x, row->count, y, .next = down->starts[y], .next_y = y};
    }
    while (memo->held < down->count)
        add_batch(row, ring, down);
}

/* The rows of levels of one output row. */
struct column {
    const int16_t *rows[MAX_FIXED_TAPS];
    vi16 weights[MAX_FIXED_TAPS];
};

INLINE void blend_vector(const struct column *column, int taps, ptrdiff_t at, uint8_t *out)
{
    enum {
        HALVES = LANES_8 / LANES_16
    };
    vi16 firsts[HALVES], sums[HALVES];
    UNROLL
    for (ptrdiff_t i = 0; i < HALVES; i++)
        sums[i] = firsts[i] =
            load_i16((const uint8_t *)(column->rows[0] + at + i * LANES_16), PIXEL_S16);
    for (int tap = 1; tap < taps; tap++) {
        UNROLL
        for (ptrdiff_t i = 0; i < HALVES; i++) {
            const int16_t *levels = column->rows[tap] + at + i * LANES_16;
            sums[i] = add_level(sums[i], firsts[i], load_i16((const uint8_t *)levels, PIXEL_S16),
                                column->weights[tap]);
        }
    }
#ifdef VXL_VECTORS
    store_u8(out + at, sort_halves(narrow_in_blocks((vu8)(sums[0] >> LEVEL_BITS),
                                                    (vu8)(sums[1] >> LEVEL_BITS), PIXEL_U8)));
#else
    out[at] = (uint8_t)clamp_i32(sums[0] >> LEVEL_BITS, 0, UINT8_MAX);
#endif
}

/* The last vector overlaps the one before it. */
INLINE void blend_rows(const struct column *restrict column, int taps, ptrdiff_t samples,
                       uint8_t *restrict out)
{
    ptrdiff_t last = VXL_MAX(samples - LANES_8, 0);
    for (ptrdiff_t at = 0; at < last; at += LANES_8) {
        if (LANES_8 > 1)
            __builtin_prefetch(out + at + OUTPUT_AHEAD, 1);
        blend_vector(column, taps, at, out);
    }
    blend_vector(column, taps, last, out);
}

vxl_row_f PER_ISA(resize_fixed);
void PER_ISA(resize_fixed)(const struct vxl_row *restrict row, const uint8_t *const *restrict)
{
    struct memo *memo = row->memo;
    const struct taps down = row_taps(row, 1);
    int first = row->x * row->channels, samples = row->count * row->channels;
    const struct ring ring = {memo->levels, (samples + RING_SLACK) & -TILE, ring_depth(down.count),
                              first & -TILE, first + samples};
    advance(row, &ring, &down);

    struct column column;
    const int16_t *levels = ring.levels + (first - ring.first);
    column.rows[0] = levels + memo->first * ring.pitch;
    int taps = 1;
    for (int tap = 1, slot = memo->first; tap < down.count; tap++) {
        int weight = (int)down.weights[row->y + tap * down.pitch];
        slot = slot + 1 < ring.depth ? slot + 1 : 0;
        column.rows[tap] = levels + slot * ring.pitch;
        column.weights[tap] = splat_i16(weight);
        taps = weight ? tap + 1 : taps;
    }
    if (taps == 2)
        blend_rows(&column, 2, samples, row->out[0]);
    else if (taps == 4)
        blend_rows(&column, 4, samples, row->out[0]);
    else if (taps == 6)
        blend_rows(&column, 6, samples, row->out[0]);
    else
        blend_rows(&column, taps, samples, row->out[0]);
}

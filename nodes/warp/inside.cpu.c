/* The parts of a U8 warp that need no border rule. Columns are whole numbers below 2^24, so
 * stepping them as floats is exact. */
#include "nodes/vectors.h"
#include "nodes/warp/line.h"

enum {
    AHEAD = 2, /* segments between locating and reading */
    RING = 4,
    BLOCK = 4 * CLUSTER_LANES, /* pixels */
    MAX_BLOCKS = (MAX_SEGMENTS + 1) * SEGMENT / BLOCK,
    MAX_BLOCK_ROWS = 7, /* past this, gathering is faster */
};

struct reader {
    const uint8_t *rows[2]; /* the input's first two */
    int pitch;
};

/* A location, with the weights worked out. */
struct place {
    union lanes offsets;
    vi32 weights_x, fraction_y;
};

INLINE struct reader reader_of(const struct region *region)
{
    const uint8_t *origin = input_origin(region);
    struct reader reader = {{origin, origin + region->image.pitch}, (int)region->image.pitch};
    /* Hides that the rows are related, or GCC spends an addition on each load. */
    __asm__("" : "+r"(reader.rows[1]));
    return reader;
}

INLINE void place_points(const struct reader *reader, int bilinear, struct point at,
                         struct place *place)
{
    struct position x = inner_position(at.x, PIXEL_U8, bilinear),
                    y = inner_position(at.y, PIXEL_U8, bilinear);
    place->offsets.all = y.index * reader->pitch + x.index;
    if (bilinear) {
        place->weights_x = pair_weights(x.fraction);
        place->fraction_y = y.fraction;
    }
}

INLINE vi32 read_located(const struct reader *reader, int bilinear, const struct place *at)
{
    if (!bilinear)
        return gather_words(reader->rows[0], &at->offsets) & 0xff;
    return mix_rows(dot_pairs(gather_pairs(reader->rows[0], &at->offsets), at->weights_x),
                    dot_pairs(gather_pairs(reader->rows[1], &at->offsets), at->weights_x),
                    at->fraction_y);
}

INLINE void read_segment(const struct reader *reader, int bilinear,
                         const struct place places[SEGMENT_VECTORS], uint8_t *out)
{
    for (int first = 0; first < SEGMENT_VECTORS; first += 4) {
        vi32 pixels[4];
        UNROLL
        for (int i = 0; i < 4; i++)
            pixels[i] = read_located(reader, bilinear, &places[first + i]);
        store_bytes(out + first * LANES_32, pixels);
    }
}

INLINE void gather_segments(const struct line *given, int perspective, int bilinear, int first,
                            int segments, uint8_t *out)
{
    const struct line line = *given;
    const struct reader reader = reader_of(&line.region);
    struct place ring[RING][SEGMENT_VECTORS];
    vf32 x = lanes_from(first);
    const uint8_t *ahead = reader.rows[0] + offset_ahead(&line, perspective, x);
    for (int s = 0; s < segments + AHEAD; s++) {
        if (s < segments) {
            UNROLL
            for (int i = 0; i < SEGMENT_VECTORS; i++) {
                place_points(&reader, bilinear, transform(line.matrix, perspective, x, line.y),
                             &ring[s % RING][i]);
                x += (float)LANES_32;
            }
        }
        if (s >= AHEAD) {
            const struct place *located = ring[(s - AHEAD) % RING];
            for (int i = 0; i < SEGMENT_VECTORS; i++)
                __builtin_prefetch(ahead + located[i].offsets.lane[0]);
            read_segment(&reader, bilinear, located, out + (s - AHEAD) * SEGMENT);
        }
    }
}

/* Nearest sampling along a shallow line finds BLOCK pixels in a few short rows of the input, and
 * shuffles them out of those. A shift takes a coordinate into its block, and adds the half. */
struct blocks {
    int32_t starts[MAX_BLOCKS];
    float shifts_x[MAX_BLOCKS], shifts_y[MAX_BLOCKS];
};

/* Places blocks along one axis: `size` long, ending by `end`, and covering the pixels nearest to a
 * and b. Lanes that fail are added to the mask. */
INLINE vi32 place_blocks(vf32 a, vf32 b, int size, int end, float *shifts, vi32 *failed)
{
    vi32 start = min_i32(inner_position(min_f32(a, b), PIXEL_U8, 0).index, splat_i32(end - size));
    *failed |= inner_position(max_f32(a, b), PIXEL_U8, 0).index - start >= size;
    /* A sum with it is exact, except in a block at 0, which needs what inner_position does. */
    vf32 shift = min_f32(0.5f - to_f32(start), splat_f32(ALMOST_HALF));
    memcpy(shifts, &shift, sizeof(shift));
    return start;
}

INLINE bool find_blocks(const struct line *line, int first, int count, int rows,
                        struct blocks *blocks)
{
    const struct region *region = &line->region;
    vi32 failed = splat_i32(0);
    for (int i = 0; i < count; i += LANES_32) {
        vf32 x = to_f32(min_i32(iota_i32() + i, splat_i32(count - 1)) * BLOCK + first);
        struct point a = transform(line->matrix, 0, x, line->y),
                     b = transform(line->matrix, 0, x + (float)(BLOCK - 1), line->y);
        vi32 left = place_blocks(a.x, b.x, TABLE_BYTES, region->left + region->image.width,
                                 &blocks->shifts_x[i], &failed);
        vi32 top = place_blocks(a.y, b.y, rows, region->top + region->image.height,
                                &blocks->shifts_y[i], &failed);
        store_ints(&blocks->starts[i], top * (int)region->image.pitch + left);
    }
    return !any_i32(failed);
}

static bool shuffle_segments(const struct line *given, int first, int segments, uint8_t *out)
{
    const struct line line = *given;
    const struct image *image = &line.region.image;
    float run = fabsf(line.matrix[0]) * (BLOCK - 1), rise = fabsf(line.matrix[3]) * (BLOCK - 1);
    if (!(run < TABLE_BYTES - 0.99f && rise < MAX_BLOCK_ROWS - 1))
        return false;
    int rows = (int)rise + 2, count = segments * SEGMENT / BLOCK;
    struct blocks blocks;
    if (image->width < TABLE_BYTES || image->height < rows ||
        !find_blocks(&line, first, count, rows, &blocks))
        return false;

    const uint8_t *origin = input_origin(&line.region);
    vf32 x = to_f32(iota_i32() / CLUSTER_LANES * BLOCK + iota_i32() % CLUSTER_LANES + first);
    const uint8_t *ahead = origin + offset_ahead(&line, 0, x);
    for (int block = 0; block < count; block += CLUSTERS) {
        vi32 columns[4], lines[4];
        for (int i = 0; i < CLUSTERS; i++)
            __builtin_prefetch(ahead + blocks.starts[block + i]);
        UNROLL
        for (int i = 0; i < 4; i++) {
            struct point at =
                transform(line.matrix, 0, i ? x + (float)(i * CLUSTER_LANES) : x, line.y);
            columns[i] = trunc_i32(at.x + spread_f32(&blocks.shifts_x[block]));
            lines[i] = trunc_i32(at.y + spread_f32(&blocks.shifts_y[block]));
        }
        pick_from_blocks(out + block * BLOCK, origin, &blocks.starts[block], image->pitch, rows,
                         columns, lines);
        x += (float)(CLUSTERS * BLOCK);
    }
    return true;
}

void PER_ISA(warp_inside)(const struct line *line, int first, int segments, uint8_t *out)
{
    if (line->perspective && line->bilinear)
        gather_segments(line, 1, 1, first, segments, out);
    else if (line->perspective)
        gather_segments(line, 1, 0, first, segments, out);
    else if (line->bilinear)
        gather_segments(line, 0, 1, first, segments, out);
    else if (!shuffle_segments(line, first, segments, out))
        gather_segments(line, 0, 0, first, segments, out);
}

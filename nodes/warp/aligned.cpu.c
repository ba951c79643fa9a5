#include "nodes/warp/aligned.h"

#include "nodes/vectors.h"

bool PER_ISA(tabulate_columns)(const struct region *region, int bilinear, vf32 x,
                               struct columns *columns)
{
    const struct image *image = &region->image;
    if (image->width < TABLE_BYTES)
        return false;
    struct position at = position_of(x, PIXEL_U8, bilinear);
    vi32 index = at.index - region->left, weights = pair_weights(at.fraction);
    vi32 left = fold_index(index, image->width, image->edge),
         right = fold_index(index + 1, image->width, image->edge);
    if (image->edge == EDGE_CONSTANT)
        weights = select_i32(left == index, weights & 0xffff, splat_i32(0)) |
                  select_i32(right == index + 1, weights & ~0xffff, splat_i32(0));

    union lanes lowest = {min_i32(left, right)}, start = {};
    for (int cluster = 0; cluster < CLUSTERS; cluster++) {
        int first = cluster * CLUSTER_LANES, column = image->width - TABLE_BYTES;
        for (int i = first; i < first + CLUSTER_LANES; i++)
            column = lowest.lane[i] < column ? lowest.lane[i] : column;
        for (int i = first; i < first + CLUSTER_LANES; i++)
            start.lane[i] = column;
        columns->starts[cluster] = column;
    }
    if (any_i32(max_i32(left, right) - start.all >= TABLE_BYTES))
        return false;
    vi32 picks =
        (left - start.all) | (right - start.all) << 16 | (int32_t)(PICK_ZERO * 0x01000100u);
    store_ints(columns->picks, picks);
    store_ints(columns->weights, weights);
    return true;
}

/* The rows that matter: two, one, or none in a constant border. */
struct taps {
    const uint8_t *rows[2];
    int weights[2];
    int count;
};

/* Pixels count from the fill, so that those of the border need no weight. */
INLINE void blend_rows(const struct taps *given, int count, int fill, const struct columns *table,
                       int segments, uint8_t *out)
{
    const struct taps taps = *given;
    const struct columns *end = table + segments * SEGMENT_VECTORS;
    for (; table < end; table += 4, out += 4 * LANES_32) {
        vi32 pixels[4];
        UNROLL
        for (int i = 0; i < 4; i++) {
            vi32 picks = load_ints(table[i].picks);
            vi32 weights = load_ints(table[i].weights);
            vi32 bias = fill ? dot_pairs(splat_i32(fill * 0x10001), weights) : splat_i32(0);
            vi32 sum = splat_i32(fill * SUBPIXELS * SUBPIXELS + SUBPIXELS * SUBPIXELS / 2);
            UNROLL
            for (int row = 0; row < count; row++)
                sum += (dot_pairs(pick_bytes(taps.rows[row], table[i].starts, picks), weights) -
                        bias) *
                       taps.weights[row];
            pixels[i] = sum >> 2 * SUBPIXEL_BITS;
        }
        store_bytes(out, pixels);
    }
}

void PER_ISA(sample_columns)(const struct region *region, int bilinear, const struct columns *table,
                             int segments, float y, uint8_t *out)
{
    const struct image *image = &region->image;
    struct position at = position_of(splat_f32(y), PIXEL_U8, bilinear);
    const union lanes index = {at.index - region->top}, fraction = {at.fraction};
    struct taps taps = {};
    for (int dy = 0; dy < 2; dy++) {
        int row = edge_index(index.lane[0] + dy, image->height, image->edge);
        int weight = dy ? fraction.lane[0] : SUBPIXELS - fraction.lane[0];
        if (row >= 0 && weight) {
            taps.rows[taps.count] = image->pixels + row * image->pitch;
            taps.weights[taps.count++] = weight;
        }
    }
    if (taps.count == 0)
        memset(out, image->fill[0], (size_t)segments * SEGMENT);
    else if (image->fill[0])
        blend_rows(&taps, taps.count, image->fill[0], table, segments, out);
    else if (taps.count == 1)
        blend_rows(&taps, 1, 0, table, segments, out);
    else
        blend_rows(&taps, 2, 0, table, segments, out);
}

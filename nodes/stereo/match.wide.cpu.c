/* The matching cost: the only part of the CPU pipeline that reads the images. */
#include "nodes/stereo/pipeline.h"
#include "nodes/vectors.h"
#include "targets/cpu/shuffles.h"

#include "nodes/stereo/stereo.shared.h"

enum {
    /* The most pixels of the right image that a span can match, with room for a last vector. */
    REACH = SPAN + VXL_STEREO_MAX_DISPARITIES + LANES_8,
    NIBBLES = CENSUS_BITS / 4,
};

/* Some of a row, copied so that vectors can run past the image's edges. */
struct pixels {
    alignas(vf32) uint8_t bytes[4 * REACH];
};

struct channels {
    alignas(vf32) float values[3][REACH];
};

/* Census features, a byte for each part. */
struct feature_bytes {
    alignas(vf32) uint8_t nibbles[NIBBLES][REACH], gradients[REACH];
};

/* Pixels outside the image are 0. x is inside it or to its left, and x + count is positive. */
static void copy_pixels(struct pixels *to, const uint8_t *row, int x, int count,
                        const struct vxl_stereo *settings)
{
    size_t size = pixel_size(settings->pixel_type);
    int first = VXL_MAX(x, 0), end = VXL_MIN(x + count, settings->width);
    memset(to->bytes, 0, vxl_round_up(count, LANES_32) * size);
    memcpy(to->bytes + (first - x) * size, row + first * size, (end - first) * size);
}

INLINE bool is_color(int pixel_type)
{
    return pixel_type == PIXEL_RGB || pixel_type == PIXEL_RGBX;
}

/* count is positive. Census features stay as they are. */
INLINE void split_channels(struct channels *to, const struct pixels *from, int count, int type)
{
    int x = 0;
    do {
        vi32 pixel = load_i32(from->bytes + x * pixel_size(type), type);
        for (int channel = 0; channel < (is_color(type) ? 3 : 1); channel++) {
            vf32 value = type == PIXEL_CENSUS ? f32_of_bits(pixel) : stereo_channel(pixel, channel);
            memcpy(&to->values[channel][x], &value, sizeof(value));
        }
        x += LANES_32;
    } while (x < count);
}

INLINE vf32 load_channel(const struct channels *from, int channel, int x)
{
    return load_f32(&from->values[channel][x]);
}

INLINE vf32 channel_distance(const struct channels *left, const struct channels *right, int channel,
                             int x, int shift)
{
    return stereo_distance(load_channel(left, channel, x), load_channel(right, channel, x + shift));
}

INLINE vf32 difference_at(const struct channels *left, const struct channels *right, int x,
                          int shift, int pixel_type)
{
    if (pixel_type == PIXEL_CENSUS)
        return stereo_difference(bits_of_f32(load_channel(left, 0, x)),
                                 bits_of_f32(load_channel(right, 0, x + shift)), pixel_type);
    vf32 first = channel_distance(left, right, 0, x, shift);
    if (!is_color(pixel_type))
        return first;
    return stereo_color_difference(first, channel_distance(left, right, 1, x, shift),
                                   channel_distance(left, right, 2, x, shift));
}

INLINE vi32 stored_cost(vf32 cost, int type)
{
    return type == PIXEL_F32 ? bits_of_f32(cost) : stereo_round_cost(cost);
}

INLINE void match_channels(const struct vxl_stereo *settings, const struct channels *left,
                           const struct channels *right, int count, struct stereo_costs to,
                           int pixel_type, int type)
{
    const float weight = settings->weight, cap = settings->cost_cap;
    for (int shift = settings->disparities - 1; shift >= 0; shift--, to.lines += to.pitch) {
        for (int x = 0; x < count; x += LANES_32) {
            vf32 difference = difference_at(left, right, x, shift, pixel_type);
            store_i32(to.lines + x * pixel_size(type), type,
                      stored_cost(stereo_cost(difference, weight, cap), type));
        }
    }
}

INLINE void match_in_floats(const struct vxl_stereo *settings, const struct pixels *left,
                            const struct pixels *right, int count, struct stereo_costs to,
                            int pixel_type)
{
    struct channels ours, theirs;
    split_channels(&ours, left, count, pixel_type);
    split_channels(&theirs, right, count + settings->disparities - 1, pixel_type);
    if (to.type == PIXEL_U8)
        match_channels(settings, &ours, &theirs, count, to, pixel_type, PIXEL_U8);
    else if (to.type == PIXEL_S16)
        match_channels(settings, &ours, &theirs, count, to, pixel_type, PIXEL_S16);
    else
        match_channels(settings, &ours, &theirs, count, to, pixel_type, PIXEL_F32);
}

/* The cost of each whole difference. */
static void tabulate_costs(const struct vxl_stereo *settings, uint8_t table[TABLE_SIZE])
{
    for (int i = 0; i < TABLE_SIZE; i += LANES_32)
        store_i32(table + i, PIXEL_U8,
                  stereo_round_cost(
                      stereo_cost(to_f32(iota_i32() + i), settings->weight, settings->cost_cap)));
}

INLINE vu8 look_up_cost(const uint8_t table[TABLE_SIZE], vu8 difference)
{
    return look_up_u8(table, min_u8(difference, splat_u8(TABLE_SIZE - 1)));
}

static void match_grey_bytes(const struct vxl_stereo *settings, const struct pixels *left,
                             const struct pixels *right, int count, struct stereo_costs to)
{
    uint8_t table[TABLE_SIZE];
    tabulate_costs(settings, table);
    for (int shift = settings->disparities - 1; shift >= 0; shift--, to.lines += to.pitch) {
        for (int x = 0; x < count; x += LANES_8) {
            vu8 distance = distance_u8(load_u8(left->bytes + x), load_u8(right->bytes + x + shift));
            store_u8(to.lines + x, look_up_cost(table, distance));
        }
    }
}

static void split_features(struct feature_bytes *to, const struct pixels *from, int count)
{
    for (int x = 0; x < count; x += LANES_32) {
        vi32 features = load_i32(from->bytes + x * sizeof(int32_t), PIXEL_S32);
        UNROLL
        for (int i = 0; i < NIBBLES; i++)
            store_i32(&to->nibbles[i][x], PIXEL_U8, features >> 4 * i & 15);
        store_i32(&to->gradients[x], PIXEL_U8, features >> CENSUS_BITS);
    }
}

/* census_difference with four times the lanes. */
static void match_census_bytes(const struct vxl_stereo *settings, const struct pixels *left,
                               const struct pixels *right, int count, struct stereo_costs to)
{
    static const uint8_t bit_counts[TABLE_SIZE] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    const int last = settings->disparities - 1;
    uint8_t table[TABLE_SIZE];
    struct feature_bytes ours, theirs;
    tabulate_costs(settings, table);
    split_features(&ours, left, count);
    split_features(&theirs, right, count + last);
    for (int x = 0; x < count; x += LANES_8) {
        vu8 nibbles[NIBBLES], gradient = load_u8(&ours.gradients[x]);
        UNROLL
        for (int i = 0; i < NIBBLES; i++)
            nibbles[i] = load_u8(&ours.nibbles[i][x]);
        uint8_t *costs = to.lines + x;
        for (int other = x + last; other >= x; other--, costs += to.pitch) {
            vu8 difference = min_u8(distance_u8(gradient, load_u8(&theirs.gradients[other])),
                                    splat_u8(CENSUS_MOST_GRADIENT));
            UNROLL
            for (int i = 0; i < NIBBLES; i++)
                difference +=
                    look_up_u8(bit_counts, nibbles[i] ^ load_u8(&theirs.nibbles[i][other]));
            store_u8(costs, look_up_cost(table, difference));
        }
    }
}

/* Gives the cap to the pixels where x - d < 1. */
INLINE void cap_unmatched(const struct vxl_stereo *settings, int x, int count,
                          struct stereo_costs to, int type)
{
    const vi32 cap = stored_cost(splat_f32(settings->cost_cap), type);
    for (int d = x; d < settings->disparities; d++) {
        uint8_t *line = to.lines + d * to.pitch;
        int end = VXL_MIN(d - x + 1, count), i = 0;
        for (; i + LANES_32 <= end; i += LANES_32)
            store_i32(line + i * pixel_size(type), type, cap);
        if (i < end) {
            uint8_t *rest = line + i * pixel_size(type);
            store_i32(rest, type, select_i32(iota_i32() < end - i, cap, load_i32(rest, type)));
        }
    }
}

void PER_ISA(stereo_match)(const struct stereo_pipeline *pipeline, int x, int y, int count,
                           struct stereo_costs to)
{
    const struct vxl_stereo *settings = &pipeline->settings;
    int before = settings->disparities - 1;
    count = (int)vxl_round_up(count, LANES_8);
    struct pixels left, right;
    copy_pixels(&left, vxl_view_row(pipeline->left, y), x, count, settings);
    copy_pixels(&right, vxl_view_row(pipeline->right, y), x - before, count + before, settings);

    bool in_bytes = pipeline->matches_bytes;
    if (settings->pixel_type == PIXEL_RGB)
        match_in_floats(settings, &left, &right, count, to, PIXEL_RGB);
    else if (settings->pixel_type == PIXEL_RGBX)
        match_in_floats(settings, &left, &right, count, to, PIXEL_RGBX);
    else if (settings->pixel_type == PIXEL_CENSUS && in_bytes)
        match_census_bytes(settings, &left, &right, count, to);
    else if (settings->pixel_type == PIXEL_CENSUS)
        match_in_floats(settings, &left, &right, count, to, PIXEL_CENSUS);
    else if (in_bytes)
        match_grey_bytes(settings, &left, &right, count, to);
    else
        match_in_floats(settings, &left, &right, count, to, PIXEL_U8);

    if (to.type == PIXEL_U8)
        cap_unmatched(settings, x, count, to, PIXEL_U8);
    else if (to.type == PIXEL_S16)
        cap_unmatched(settings, x, count, to, PIXEL_S16);
    else
        cap_unmatched(settings, x, count, to, PIXEL_F32);
}

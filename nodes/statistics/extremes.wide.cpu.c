#include "nodes/statistics/area.h"
#include "nodes/statistics/extremes.shared.h"
#include "nodes/vectors.h"
#include "targets/cpu/totals.h"

vxl_run_f PER_ISA(find_row_extremes), PER_ISA(list_extremes);

INLINE vnative load_at(const uint8_t *row, ptrdiff_t x, int type)
{
    return load_native(row + x * pixel_size(type), type);
}

/* A row's last vector. One that is too short for it goes at the end, after copies of its first. */
INLINE vnative load_last(const uint8_t *row, int width, int type)
{
    int lanes = native_lanes(type), size = pixel_size(type);
    if (width >= lanes)
        return load_at(row, width - lanes, type);
    vnative padded = splat_i32(0);
    for (int i = 0; i < lanes; i++)
        memcpy((uint8_t *)&padded + (ptrdiff_t)i * size,
               row + (ptrdiff_t)VXL_MAX(i + width - lanes, 0) * size, size);
    return padded;
}

/* 16-bit lanes have every other bit. */
INLINE int bits_per_lane(int type)
{
    return pixel_size(type) == 2 ? 2 : 1;
}

INLINE uint64_t lanes_with(vnative pixels, int32_t key, int type)
{
    if (type == PIXEL_F32)
        return lane_bits_i32(f32_of_bits(pixels) == f32_of_bits(ordered_bits(splat_i32(key))));
    if (type == PIXEL_U8)
        return lane_bits_u8(equal_u8((vu8)pixels, splat_u8(key)));
    return lane_bits_u8((vu8)((vi16)pixels == splat_i16(key))) & 0x5555555555555555u;
}

/* From x on, which is a multiple of the lanes. */
INLINE uint64_t matches_at(const uint8_t *row, int x, int width, int32_t key, int type)
{
    int excess = x + native_lanes(type) - width;
    if (excess <= 0)
        return lanes_with(load_at(row, x, type), key, type);
    return lanes_with(load_last(row, width, type), key, type) >> excess * bits_per_lane(type);
}

INLINE uint32_t count_in_row(const uint8_t *row, int width, int32_t key, int type)
{
    uint32_t count = 0;
    for (int x = 0; x < width; x += native_lanes(type))
        count += (uint32_t)__builtin_popcountll(matches_at(row, x, width, key, type));
    return count;
}

INLINE void find_lane_extremes(const uint8_t *row, int width, int type, vnative extremes[2])
{
    /* The float words pass over a NaN in their first argument. */
    vnative last = load_last(row, width, type);
    vnative low = type == PIXEL_F32 ? bits_of_f32(splat_f32(INFINITY)) : last;
    vnative high = type == PIXEL_F32 ? bits_of_f32(splat_f32(-INFINITY)) : last;
    low = min_native(last, low, type);
    high = max_native(last, high, type);
    ptrdiff_t lanes = native_lanes(type), x = 0;
    vnative other_low = low, other_high = high;
    for (; x + 4 * lanes <= width; x += 4 * lanes) {
        UNROLL
        for (ptrdiff_t i = 0; i < 4; i += 2) {
            vnative one = load_at(row, x + i * lanes, type),
                    other = load_at(row, x + (i + 1) * lanes, type);
            low = min_native(one, low, type);
            high = max_native(one, high, type);
            other_low = min_native(other, other_low, type);
            other_high = max_native(other, other_high, type);
        }
    }
    for (; x + lanes < width; x += lanes) {
        low = min_native(load_at(row, x, type), low, type);
        high = max_native(load_at(row, x, type), high, type);
    }
    extremes[LOWEST] = min_native(low, other_low, type);
    extremes[HIGHEST] = max_native(high, other_high, type);
}

INLINE int32_t best_key(vnative lanes, int type, int side)
{
    struct running running;
    struct totals totals = {};
    start_running(&running);
    add_to_extreme(&running, 0, type == PIXEL_F32 ? PIXEL_S32 : type, key_of(lanes, type),
                   side == LOWEST, ALL_FRESH);
    finish_running(&running, &totals);
    return side == LOWEST ? total_min(&totals, 0) : total_max(&totals, 0);
}

INLINE vnative splat_key(int32_t key, int type)
{
    if (type == PIXEL_F32)
        return ordered_bits(splat_i32(key));
    return type == PIXEL_U8 ? (vnative)splat_u8(key) : (vnative)splat_i16(key);
}

/* Cheaper than finding the best of the lanes. */
INLINE bool beats(vnative lanes, int32_t key, int type, int side)
{
    vnative held = splat_key(key, type);
    vnative better = side == LOWEST ? min_native(lanes, held, type) : max_native(lanes, held, type);
    return lanes_with(better, key, type) != lanes_with(held, key, type);
}

/* Constants 0 and 1 are how many pixels of each side are worth counting. A row is counted while it
 * is in the cache. If an earlier one beats it, or those before it have enough, it gets their key
 * and no count. */
INLINE void survey_rows(const struct vxl_stage *stage, const struct vxl_area *area, int first,
                        int end, int type)
{
    struct row_extremes *rows = vxl_host_data(stage->out[0]), best = {};
    for (int y = first; y < end; y++) {
        const uint8_t *row = vxl_view_row(area->view, y);
        vnative lanes[2];
        find_lane_extremes(row, area->width, type, lanes);
        UNROLL
        for (int side = LOWEST; side <= HIGHEST; side++) {
            if (y == first || beats(lanes[side], best.keys[side], type, side)) {
                best.keys[side] = best_key(lanes[side], type, side);
                best.counts[side] = 0;
            }
            int32_t key = rows[y].keys[side] = best.keys[side];
            bool matters = best.counts[side] < (uint32_t)stage->constants[side] &&
                           lanes_with(lanes[side], key, type);
            rows[y].counts[side] = matters ? count_in_row(row, area->width, key, type) : 0;
            best.counts[side] += rows[y].counts[side];
        }
    }
}

INLINE void list_rows(const struct vxl_stage *stage, const struct vxl_area *area, int first,
                      int end, int type)
{
    struct extreme_places *places = vxl_host_data(stage->in[1]);
    vx_coordinates2d_t *list = vxl_host_data(stage->out[0]);
    const uint32_t *starts = row_starts(places);
    for (int y = first; y < end; y++) {
        const uint8_t *row = vxl_view_row(area->view, y);
        uint32_t next = starts[y], stop = VXL_MIN(starts[y + 1], places->room);
        for (int x = 0; next < stop && x < area->width; x += native_lanes(type)) {
            uint64_t bits = matches_at(row, x, area->width, places->key, type);
            for (; bits && next < stop; bits &= bits - 1)
                list[next++] = (vx_coordinates2d_t){
                    area->x + x + __builtin_ctzll(bits) / bits_per_lane(type), area->y + y};
        }
    }
}

#define FOR_EACH_TYPE(name, function)                                                              \
    void PER_ISA(name)(const struct vxl_step *step, const struct vxl_area *area, int first,        \
                       int end)                                                                    \
    {                                                                                              \
        if (area->type == PIXEL_U8)                                                                \
            function(step->stages, area, first, end, PIXEL_U8);                                    \
        else if (area->type == PIXEL_U16)                                                          \
            function(step->stages, area, first, end, PIXEL_U16);                                   \
        else if (area->type == PIXEL_S16)                                                          \
            function(step->stages, area, first, end, PIXEL_S16);                                   \
        else                                                                                       \
            function(step->stages, area, first, end, PIXEL_F32);                                   \
    }

FOR_EACH_TYPE(find_row_extremes, survey_rows)
FOR_EACH_TYPE(list_extremes, list_rows)

/* Gathers in NEON. targets/cpu/gather.h includes this, and defines each word. */
#ifndef VXL_NEON_GATHER_H
#define VXL_NEON_GATHER_H

INLINE vi32 gather_words(const uint8_t *base, const union lanes *offsets)
{
    vi32 words = vdupq_n_s32(load_word(base + offsets->lane[0]));
    words = vsetq_lane_s32(load_word(base + offsets->lane[1]), words, 1);
    words = vsetq_lane_s32(load_word(base + offsets->lane[2]), words, 2);
    return vsetq_lane_s32(load_word(base + offsets->lane[3]), words, 3);
}

INLINE vi32 gather_pairs(const uint8_t *base, const union lanes *offsets)
{
    int16x4_t pairs = vdup_n_s16(load_pair(base + offsets->lane[0]));
    pairs = vset_lane_s16(load_pair(base + offsets->lane[1]), pairs, 1);
    pairs = vset_lane_s16(load_pair(base + offsets->lane[2]), pairs, 2);
    pairs = vset_lane_s16(load_pair(base + offsets->lane[3]), pairs, 3);
    return (vi32)vmovl_u8((uint8x8_t)pairs);
}

INLINE vu8 gather_twos(const uint8_t *base, const int32_t *offsets)
{
    return vcombine_u8(vld1_u8(base + offsets[0]), vld1_u8(base + offsets[1]));
}

INLINE void gather_runs(const uint8_t *base, const union lanes *offsets, int count, vi32 *words)
{
    const int32_t *at = offsets->lane;
    if (count == 2) {
        vi32 first = (vi32)gather_twos(base, at), second = (vi32)gather_twos(base, at + 2);
        words[0] = vuzp1q_s32(first, second);
        words[1] = vuzp2q_s32(first, second);
        return;
    }
    int32x4x2_t first = vuzpq_s32((vi32)vld1q_u8(base + at[0]), (vi32)vld1q_u8(base + at[1]));
    int32x4x2_t second = vuzpq_s32((vi32)vld1q_u8(base + at[2]), (vi32)vld1q_u8(base + at[3]));
    for (int i = 0; i < 2; i++) {
        words[i] = vuzp1q_s32(first.val[i], second.val[i]);
        words[i + 2] = vuzp2q_s32(first.val[i], second.val[i]);
    }
}

enum {
    WINDOW_BYTES = 16
};

/* TBX leaves a lane alone unless its index is in the table. */
INLINE vu8 pick_window(vu8 kept, const uint8_t *window, vu8 index, int first)
{
    return vqtbx1q_u8(kept, vld1q_u8(window), (index & 15) | (vu8)(index < (uint8_t)first));
}

INLINE vi32 pick_bytes(const uint8_t *base, const int32_t starts[CLUSTERS], vi32 picks)
{
    return (vi32)vqtbl1q_u8(vld1q_u8(base + starts[0]), (uint8x16_t)picks);
}

INLINE uint8x16_t pack_bytes(const vi32 values[4])
{
    uint16x8_t low = vuzp1q_u16((uint16x8_t)values[0], (uint16x8_t)values[1]);
    uint16x8_t high = vuzp1q_u16((uint16x8_t)values[2], (uint16x8_t)values[3]);
    return vuzp1q_u8((uint8x16_t)low, (uint8x16_t)high);
}

/* TBX leaves a lane alone unless its index has come down into the table. */
INLINE void pick_from_blocks(uint8_t *bytes, const uint8_t *base, const int32_t starts[CLUSTERS],
                             ptrdiff_t pitch, int rows, const vi32 x[4], const vi32 y[4])
{
    uint8x16_t indices = vsliq_n_u8(pack_bytes(x), pack_bytes(y), 4), picked = indices;
    for (int row = 0; row < rows; row++) {
        picked = vqtbx1q_u8(picked, vld1q_u8(base + starts[0] + row * pitch), indices);
        indices -= TABLE_BYTES;
    }
    vst1q_u8(bytes, picked);
}

INLINE vf32 spread_f32(const float values[CLUSTERS])
{
    return vld1q_dup_f32(values);
}

INLINE vi32 dot_pairs(vi32 a, vi32 b)
{
    int16x8_t x = (int16x8_t)a, y = (int16x8_t)b;
    return vpaddq_s32(vmull_s16(vget_low_s16(x), vget_low_s16(y)), vmull_high_s16(x, y));
}

INLINE void store_bytes(uint8_t *bytes, const vi32 values[4])
{
    vst1q_u8(bytes, pack_bytes(values));
}

#endif

/* The lane vocabulary's words for scattered pixels. The forms for one lane are the definition.
 * AVX-512 has those down to dot_pairs, and pick_from_rows in place of the words for clusters. */
#ifndef VXL_CPU_GATHER_H
#define VXL_CPU_GATHER_H

#include "targets/cpu/shuffles.h"

/* A byte shuffle reaches a table of TABLE_BYTES, which serves a cluster of consecutive lanes. */
enum {
    TABLE_BYTES = 16,
    CLUSTER_LANES = LANES_32 < 4 ? LANES_32 : 4,
    CLUSTERS = LANES_32 / CLUSTER_LANES,
};

/* An AVX-512 shuffle reaches a block of this size. */
enum {
    BLOCK_COLUMNS = 32,
    BLOCK_ROWS = 4
};

/* An index that picks 0. */
enum {
    PICK_ZERO = 0x80
};

union lanes {
    vi32 all;
    int32_t lane[LANES_32];
};

/* Four bytes at any address, the first in the low bits. */
INLINE int32_t load_word(const uint8_t *bytes)
{
    int32_t word;
    memcpy(&word, bytes, sizeof(word));
    return word;
}

INLINE int16_t load_pair(const uint8_t *bytes)
{
    int16_t pair;
    memcpy(&pair, bytes, sizeof(pair));
    return pair;
}

/* Only vectors have gather_twos(base, offsets): in each block i of 16 bytes, the two words at
 * offsets[4 * i], and then those at the next offset. */
#if defined(VXL_AVX512)
#include "targets/x86/gather512.h"
#elif defined(VXL_AVX2)
#include "targets/x86/gather.h"
#elif defined(VXL_NEON)
#include "targets/neon/gather.h"
#else

/* The word at each lane's offset. */
INLINE vi32 gather_words(const uint8_t *base, const union lanes *offsets)
{
    return load_word(base + offsets->lane[0]);
}

/* That word's first two bytes, each in a half of the lane. */
INLINE vi32 gather_pairs(const uint8_t *base, const union lanes *offsets)
{
    return base[offsets->lane[0]] | base[offsets->lane[0] + 1] << 16;
}

/* The 2 or 4 words at each lane's offset, as a vector for each. */
INLINE void gather_runs(const uint8_t *base, const union lanes *offsets, int count, vi32 *words)
{
    for (ptrdiff_t i = 0; i < count; i++)
        words[i] = gather_words(base + 4 * i, offsets);
}

/* Each lane whose index is at least `first` takes that entry, modulo WINDOW_BYTES, of the window.
 * The others stay. `first` is a multiple of WINDOW_BYTES. */
enum {
    WINDOW_BYTES = 1
};

INLINE vu8 pick_window(vu8 kept, const uint8_t *window, vu8 index, int first)
{
    return index >= first ? *window : kept;
}

/* The sum of the products of the halves, which are in [0, 32767]. */
INLINE vi32 dot_pairs(vi32 a, vi32 b)
{
    return (a & 0xffff) * (b & 0xffff) + (a >> 16) * (b >> 16);
}

/* Each byte of picks is an index into the table at its cluster's start, or PICK_ZERO. */
INLINE vi32 pick_bytes(const uint8_t *base, const int32_t starts[CLUSTERS], vi32 picks)
{
    uint32_t bytes = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        int index = picks >> shift & 0xff;
        bytes |= index == PICK_ZERO ? 0 : (uint32_t)base[starts[0] + index] << shift;
    }
    return (vi32)bytes;
}

/* For each cluster, a block of tables at its start, `rows` high (at most 16). Picks the byte at (x,
 * y) in the block for four vectors, and stores cluster 0 of each in turn, then cluster 1. */
INLINE void pick_from_blocks(uint8_t *bytes, const uint8_t *base, const int32_t starts[CLUSTERS],
                             ptrdiff_t pitch, int, const vi32 x[4], const vi32 y[4])
{
    for (int i = 0; i < 4; i++)
        bytes[i] = base[starts[0] + y[i] * pitch + x[i]];
}

/* Each cluster's value in all its lanes. */
INLINE vf32 spread_f32(const float values[CLUSTERS])
{
    return values[0];
}

/* Four vectors of values in [0, 255], as consecutive bytes. */
INLINE void store_bytes(uint8_t *bytes, const vi32 values[4])
{
    for (int i = 0; i < 4; i++)
        bytes[i] = (uint8_t)values[i];
}

#endif

#endif

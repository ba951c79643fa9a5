/* The tables that a resize's stage reads, and its arithmetic in floats. Each column of the input is
 * weighed first, and those sums are then weighed along the row. */
#ifndef VXL_RESIZE_SHARED_H
#define VXL_RESIZE_SHARED_H

#include "targets/words.h"

/* The stage's inputs. An axis's table has an entry for each sample of an output row, or for each
 * row, in parts of 32-bit words:
 *   starts    the first input sample that it reads, which may be in the border
 *   bases     the lowest start from this entry on
 *   weights   floats, one part for each tap. A tap is a pixel further than the one before.
 *             In fixed point they are whole numbers.
 * The last entry of the first two is repeated TABLE_PADDING times, and as many words end the table.
 */
enum {
    RESIZE_INPUT,
    RESIZE_COLUMNS,
    RESIZE_ROWS,
    RESIZE_WINDOWS, /* of nodes/resize/windows.h */
};

enum {
    TABLE_PADDING = 16
};

/* Its constants. */
enum {
    RESIZE_TYPE,     /* of the output's samples */
    RESIZE_TWO_TAPS, /* on both axes */
    RESIZE_DOWN,     /* without those, the one axis that a GPU's stage changes */
};

/* Its arguments. A GPU gets the first four. */
enum {
    RESIZE_TAPS_X,
    RESIZE_TAPS_Y,
    RESIZE_ENTRIES_X,
    RESIZE_ENTRIES_Y,
    RESIZE_CHUNK, /* the samples that the CPU makes from one buffer of sums */
    RESIZE_FILTER,
    RESIZE_HAS_ZEROS, /* among the weights along a row */
    RESIZE_STEPS,     /* in each tile of the windows */
};

struct taps {
    GLOBAL const int32_t *starts, *bases;
    GLOBAL const float *weights;
    int count;
    int64_t pitch; /* between an entry's weights */
};

/* Parts start on a cache line, unless they are so short that a long filter would be mostly gaps. */
INLINE int part_words(int entries)
{
    return entries < TABLE_PADDING ? entries : (entries + TABLE_PADDING - 1) & -TABLE_PADDING;
}

INLINE struct taps taps_of(GLOBAL const uint8_t *table, int entries, int count)
{
    GLOBAL const int32_t *words = (GLOBAL const int32_t *)table;
    int64_t padded = part_words(entries) + TABLE_PADDING;
    struct taps taps = {words, words + padded, (GLOBAL const float *)(words + 2 * padded), count,
                        part_words(entries)};
    return taps;
}

/* Adding to it changes nothing, not even the sign of a zero. */
#define EMPTY_SUM (-0.0f)

/* In F32 a sample with no weight is left out, even if it is not finite. */
INLINE vf32 add_tap(vf32 sum, vf32 sample, vf32 weight, int type)
{
    if (sample_type(type) == PIXEL_F32)
        sample = select_f32(weight != 0.0f, sample, splat_f32(0.0f));
    return fma_f32(sample, weight, sum);
}

/* Taps are summed in blocks, and the errors of adding the blocks are kept. A U16 result then stays
 * within 1, however long the filter is. */
enum {
    BLOCK_TAPS = 64
};

struct sum {
    vf32 total, error;
};

INLINE struct sum add_block(struct sum sum, vf32 block)
{
    vf32 total = sum.total + block;
    struct sum next = {total, sum.error + ((sum.total - total) + block)};
    return next;
}

INLINE vf32 finish_sum(struct sum sum)
{
    return select_f32(abs_f32(sum.error) <= 0x1p127f, sum.total + sum.error, sum.total);
}

INLINE int block_end(int first, int taps)
{
    return taps - first < BLOCK_TAPS ? taps : first + BLOCK_TAPS;
}

INLINE float fill_sample(const struct image *image, int type, int channel)
{
    int32_t sample = channel_in_word(image->fill[word_of_channel(type, channel)], type, channel);
    return sample_type(type) == PIXEL_F32 ? bits_float(sample) : (float)sample;
}

#endif

/* A part of an output row, in the second pass of a resize in floats. */
#ifndef VXL_RESIZE_CHUNK_H
#define VXL_RESIZE_CHUNK_H

#include "nodes/resize/passes.h"
#include "targets/cpu/gather.h"

/* How a vector finds its taps in the column sums. A positive number is that of the windows that it
 * shuffles them out of; each further tap is the same shuffle, one pixel on. */
enum {
    BY_SAMPLE = 0,  /* gathers each */
    BY_PIXEL = -1,  /* gathers pixels of four channels */
    BY_TRIPLE = -2, /* gathers pixels of three, each with a spare lane */
    BY_RUN = -3,    /* gathers runs of one channel's taps, and transposes them */
};

struct chunk {
    struct taps taps;
    const float *sums;
    int origin; /* the input sample that sums starts at */
    int channels;
    int first, count; /* samples of the output; at least a vector */
    /* If there are windows: INDEX_BYTES for each sample, and WINDOW_BASES for each vector. */
    uint8_t *indices;
    int32_t *bases;
    /* The last row that the next output row reads, from the chunk on; and its bytes for each
     * vector. */
    const uint8_t *coming;
    ptrdiff_t coming_step;
};

/* One vector of the output. */
struct picks {
    union lanes index; /* to gather, in bytes */
    const float *sums, *weights;
    const int32_t *starts, *bases;
};

INLINE vi32 load_starts(const struct taps *taps, ptrdiff_t entry)
{
    return load_ints(taps->starts + entry);
}

#endif

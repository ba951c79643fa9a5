/* Halving both axes with two taps of a half each. The four samples are weighed in registers, and
 * integers stay integers, since their sums are exact either way. */
#include "nodes/resize/passes.h"
#include "targets/cpu/channels.h"
#include "targets/cpu/picks.h"

/* The rows start at the first of the input's samples that the output's needs. */
INLINE void halve_sample(const uint8_t *upper, const uint8_t *lower, int type, int channels,
                         uint8_t *out)
{
    ptrdiff_t next = (ptrdiff_t)channels * sample_size(type);
    int32_t a = load_pixel(upper, type), b = load_pixel(upper + next, type);
    int32_t c = load_pixel(lower, type), d = load_pixel(lower + next, type);
    float left = fmaf(bits_float(c), 0.5f, bits_float(a) * 0.5f),
          right = fmaf(bits_float(d), 0.5f, bits_float(b) * 0.5f);
    store_pixel(out, type,
                type == PIXEL_F32 ? float_bits(fmaf(right, 0.5f, left * 0.5f))
                                  : (a + b + c + d + 2) >> 2);
}

#ifdef VXL_VECTORS

INLINE vf32 mean_of(vf32 first, vf32 second)
{
    return fma_f32(second, splat_f32(0.5f), first * 0.5f);
}

/* Of the output. A block's worth of three channels ends with its last whole pixel. */
INLINE ptrdiff_t block_step(int channels)
{
    return channels == 3 ? BLOCK_BYTES * 3 / 4 : BLOCK_BYTES;
}

/* Puts each integer sample next to that of its pixel's neighbour, in every block. */
INLINE vu8 pair_up(vu8 bytes, int type, int channels)
{
    vu8 size = splat_u8(sample_size(type)), step = splat_u8(channels);
    vu8 sample = block_places() / size >> 1, second = block_places() / size & 1;
    vu8 index = (2 * sample - sample % step + second * step) * size + block_places() % size;
    return channels == 1 ? bytes : pick_in_blocks(bytes, index & (BLOCK_BYTES - 1));
}

/* The input of the first or the second half of the output; for three channels, of each block. */
INLINE vu8 load_half(const uint8_t *pixels, int channels, ptrdiff_t half)
{
    ptrdiff_t step = block_step(channels);
    return channels == 3 ? load_blocks(pixels + half * step, 2 * step)
                         : load_u8(pixels + half * LANES_8);
}

INLINE void halve_integers(const uint8_t *upper, const uint8_t *lower, int type, int channels,
                           uint8_t *out)
{
    vu8 means[2];
    UNROLL
    for (int i = 0; i < 2; i++) {
        vu8 above =
            weigh_neighbours(pair_up(load_half(upper, channels, i), type, channels), 1, 1, type);
        vu8 below =
            weigh_neighbours(pair_up(load_half(lower, channels, i), type, channels), 1, 1, type);
        means[i] = type == PIXEL_U8 ? (vu8)(((vi16)above + (vi16)below + 2) >> 2)
                                    : (vu8)(((vi32)above + (vi32)below + 2) >> 2);
    }
    vu8 bytes = narrow_in_blocks(means[0], means[1], type);
    if (channels == 3) {
        /* Each half of a block has six bytes, and then two spare ones. */
        vu8 index = block_places() + (greater_u8(block_places(), splat_u8(5)) & 2);
        scatter_blocks(out, block_step(3), pick_in_blocks(bytes, index & (BLOCK_BYTES - 1)),
                       BLOCK_BYTES);
    } else {
        store_u8(out, sort_halves(bytes));
    }
}

INLINE void halve_floats(const uint8_t *upper, const uint8_t *lower, int channels, uint8_t *out)
{
    vu8 columns[2];
    UNROLL
    for (int i = 0; i < 2; i++)
        columns[i] =
            (vu8)mean_of((vf32)load_half(upper, channels, i), (vf32)load_half(lower, channels, i));
    if (channels == 3) {
        scatter_blocks(out, block_step(3), (vu8)mean_of((vf32)columns[0], (vf32)columns[1]),
                       BLOCK_BYTES);
    } else if (channels == 1) {
        store_u8(out, sort_halves((vu8)mean_of((vf32)alternate_words(columns[0], columns[1], 0),
                                               (vf32)alternate_words(columns[0], columns[1], 1))));
    } else {
        vi32 left = 2 * iota_i32() - iota_i32() % 4;
        store_u8(out,
                 (vu8)mean_of((vf32)shuffle_i32((vi32)columns[0], (vi32)columns[1], left),
                              (vf32)shuffle_i32((vi32)columns[0], (vi32)columns[1], left + 4)));
    }
}

/* Returns how many bytes it has made. The last vector overlaps the one before it. */
INLINE ptrdiff_t halve_vectors(const uint8_t *upper, const uint8_t *lower, int type, int channels,
                               ptrdiff_t bytes, uint8_t *out)
{
    ptrdiff_t step = VECTOR_BLOCKS * block_step(channels), size = channels * sample_size(type);
    ptrdiff_t touched = step + BLOCK_BYTES - block_step(channels);
    if (bytes < touched)
        return 0;
    ptrdiff_t last = (bytes - touched) / size * size;
    for (ptrdiff_t next = 0; next < last + step; next += step) {
        ptrdiff_t at = VXL_MIN(next, last);
        if (type == PIXEL_F32)
            halve_floats(upper + 2 * at, lower + 2 * at, channels, out + at);
        else
            halve_integers(upper + 2 * at, lower + 2 * at, type, channels, out + at);
    }
    return last + step;
}

#endif

INLINE void halve_row(const struct vxl_row *row, int type, int channels)
{
    const struct image *image = &row->sources[RESIZE_INPUT];
    ptrdiff_t size = sample_size(type), count = (ptrdiff_t)row->count * channels, done = 0;
    const uint8_t *upper = image->pixels + 2 * (row->y * image->pitch + row->x * channels * size);
    const uint8_t *lower = upper + image->pitch;
    uint8_t *out = row->out[0];
#ifdef VXL_VECTORS
    done = halve_vectors(upper, lower, type, channels, count * size, out) / size;
#endif
    for (; done < count; done++) {
        ptrdiff_t first = (2 * done - done % channels) * size;
        halve_sample(upper + first, lower + first, type, channels, out + done * size);
    }
}

INLINE void halve_by_channels(const struct vxl_row *row, int type)
{
    if (row->channels == 1)
        halve_row(row, type, 1);
    else if (row->channels == 3)
        halve_row(row, type, 3);
    else
        halve_row(row, type, 4);
}

vxl_row_f PER_ISA(resize_to_half);
void PER_ISA(resize_to_half)(const struct vxl_row *restrict row, const uint8_t *const *restrict)
{
    int type = row->stage->constants[RESIZE_TYPE];
    if (type == PIXEL_U8)
        halve_by_channels(row, PIXEL_U8);
    else if (type == PIXEL_U16)
        halve_by_channels(row, PIXEL_U16);
    else
        halve_by_channels(row, PIXEL_F32);
}

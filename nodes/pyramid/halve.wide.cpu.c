/* Halving one channel of integers under five taps, whose sums are exact in any order. An output row
 * smooths only its last two input rows, along themselves. The others' share is carried over. */
#include "nodes/memo.h"
#include "nodes/pyramid/columns.h"
#include "targets/cpu/picks.h"

#ifdef VXL_VECTORS

/* The memo's lines. */
enum {
    CARRIED,
    CONSTANT
};

/* For one vector of the output, in lanes of twice the samples' width. */
struct carried {
    vu8 three; /* the share of its first three rows */
    vu8 third; /* which is the next row's first */
};

/* U16 samples count from the middle of their range, and so are signed. */
INLINE int offset_of(int type)
{
    return type == PIXEL_U16 ? 0x8000 : 0;
}

/* From two pixels before each even one. */
INLINE vu8 smooth_along(const uint8_t *pixels, int type)
{
    ptrdiff_t pair = 2 * sample_size(type);
    vu8 left = load_u8(pixels), middle = load_u8(pixels + pair), right = load_u8(pixels + 2 * pair);
    if (type == PIXEL_U8)
        return (vu8)((vu16)weigh_neighbours(left, 1, 4, type) +
                     (vu16)weigh_neighbours(middle, 6, 4, type) + ((vu16)right & 0xff));
    vu8 flip = (vu8)splat_u16(offset_of(type));
    return (vu8)((vu32)weigh_neighbours(left ^ flip, 1, 4, PIXEL_S16) +
                 (vu32)weigh_neighbours(middle ^ flip, 6, 4, PIXEL_S16) +
                 (vu32)weigh_neighbours(right ^ flip, 1, 0, PIXEL_S16));
}

/* Defines name(carried, fourth, fifth), which gives the sum of all five rows, ready to be cut. */
#define DEFINE_CARRYING(name, lanes)                                                               \
    INLINE lanes name(struct carried *carried, lanes fourth, lanes fifth)                          \
    {                                                                                              \
        lanes sum = (lanes)carried->three + 4 * fourth + fifth + 128;                              \
        carried->three = (vu8)((lanes)carried->third + 4 * fourth + 6 * fifth);                    \
        carried->third = (vu8)fifth;                                                               \
        return sum;                                                                                \
    }

DEFINE_CARRYING(carry_u16, vu16)
DEFINE_CARRYING(carry_u32, vu32)

INLINE void halve_vectors(const uint8_t *fourth, const uint8_t *fifth, ptrdiff_t vectors, int type,
                          struct carried *restrict carried, uint8_t *restrict out)
{
    for (ptrdiff_t i = 0; i < vectors; i++, out += LANES_8 / 2) {
        vu8 upper = smooth_along(fourth + i * LANES_8, type),
            lower = smooth_along(fifth + i * LANES_8, type);
        if (type == PIXEL_U8)
            store_i16(out, type, (vi16)(carry_u16(&carried[i], (vu16)upper, (vu16)lower) >> 8));
        else
            store_i32(
                out, type,
                (vi32)(carry_u32(&carried[i], (vu32)upper, (vu32)lower) + 256u * offset_of(type)) >>
                    8);
    }
}

/* Copies that many pixels from `first` on, some of them beyond the row. */
INLINE const uint8_t *patch_row(const struct image *image, int type, const uint8_t *row, int first,
                                int count, uint8_t *patch)
{
    ptrdiff_t size = sample_size(type);
    int start = VXL_MAX(first, 0), end = VXL_MIN(first + count, image->width);
    memcpy(patch + (start - first) * size, row + start * size, (size_t)((end - start) * size));
    for (int x = first < start ? first : end; x < first + count; x = x == -1 ? end : x + 1) {
        int inside = edge_index(x, image->width, image->edge);
        store_pixel(patch + (x - first) * size, type,
                    inside < 0 ? image->fill[0] : load_pixel(row + inside * size, type));
    }
    return patch;
}

/* The last vector overlaps the one before it, but carries its own sums. */
INLINE void halve_row(const struct vxl_row *row, int y, int type)
{
    const struct image *image = row->sources;
    ptrdiff_t size = sample_size(type);
    int lanes = sum_lanes(type), reach = 2 * lanes + 4, origin = 2 * row->x - 2;
    const uint8_t *rows[2];
    for (int i = 0; i < 2; i++) {
        int inside = edge_index(2 * y + 1 + i, image->height, image->edge);
        rows[i] = inside >= 0 ? image->pixels + inside * image->pitch
                              : constant_row(memo_line(row, CONSTANT), image, 2 * row->count + 4) -
                                    origin * size;
    }
    struct carried *carried = (struct carried *)memo_line(row, CARRIED);
    for (int done = 0, vectors; done < row->count; done += vectors * lanes, carried += vectors) {
        int at = VXL_MIN(done, row->count - lanes), first = origin + 2 * at;
        const uint8_t *from[2] = {rows[0] + first * size, rows[1] + first * size};
        alignas(LANES_8) uint8_t patches[2][2 * LANES_8];
        vectors = 1;
        if (first >= 0 && first + reach <= image->width)
            vectors = VXL_MIN((image->width - first - 4) / 2, row->count - at) / lanes;
        else
            for (int i = 0; i < 2; i++)
                from[i] = patch_row(image, type, rows[i], first, reach, patches[i]);
        halve_vectors(from[0], from[1], vectors, type, carried, row->out[0] + at * size);
    }
}

/* One tap only picks pixels. The last has no neighbour in a row of odd length. */
static void keep_even_bytes(const struct vxl_row *row)
{
    const uint8_t *from = row->sources->pixels + 2 * (row->y * row->sources->pitch + row->x);
    uint8_t *out = row->out[0];
    ptrdiff_t last = row->count - 1;
    for (ptrdiff_t next = 0; next < last; next += LANES_8) {
        ptrdiff_t i = VXL_MIN(next, last - LANES_8);
        vi16 first = alternate_u8(load_u8(from + 2 * i), 0),
             second = alternate_u8(load_u8(from + 2 * i + LANES_8), 0);
        store_u8(out + i, sort_halves(narrow_in_blocks((vu8)first, (vu8)second, PIXEL_U8)));
    }
    out[last] = from[2 * last];
}

bool PER_ISA(halve_integers)(const struct vxl_row *row, int radius)
{
    int type = row->sources->type;
    if (radius == 0 && type == PIXEL_U8 && row->count > LANES_8) {
        keep_even_bytes(row);
        return true;
    }
    if (radius != 2 || (type != PIXEL_U8 && type != PIXEL_U16 && type != PIXEL_S16) ||
        row->count < sum_lanes(type))
        return false;
    /* Making the two rows before it leaves the right sums, whatever those were at first. */
    for (int y = advance_memo(row) ? row->y : row->y - 2; y <= row->y; y++) {
        if (type == PIXEL_U8)
            halve_row(row, y, PIXEL_U8);
        else if (type == PIXEL_U16)
            halve_row(row, y, PIXEL_U16);
        else
            halve_row(row, y, PIXEL_S16);
    }
    return true;
}

#else

bool PER_ISA(halve_integers)(const struct vxl_row *, int)
{
    return false;
}

#endif

/* The bodies that masked.wide.cpu.c has row functions for. */
#include "nodes/rank/cells.shared.h"
#include "nodes/rank/order.shared.h"

INLINE void cells_highest(const struct site *p, int side)
{
    const vu8 flip = (vu8)reversal(stage_constant(p, MASK_SETTING), PIXEL_U8);
    vu8 key = splat_u8(0);
    UNROLL
    for (int row = 0; row < side; row++) {
        UNROLL
        for (int column = 0; column < side; column++)
            if (has_cell(p, side, column, row))
                key = max_u8(key, cell_at(p, column, row) ^ flip);
    }
    out_u8(p, 0, key ^ flip);
}

SAMPLE_BODY(cells3_highest, 8)
{
    cells_highest(p, 3);
}
SAMPLE_BODY(cells5_highest, 8)
{
    cells_highest(p, 5);
}

/* In the two bodies below, the first site makes them all. Port 1 starts with each cell's dx and dy.
 */
INLINE vu8 tap_at(const struct site *p, int site, int tap)
{
    const struct site later = later_site(p, site);
    GLOBAL const int16_t *place = (GLOBAL const int16_t *)table_row(p, 1, 0) + 2 * tap;
    return in_u8(&later, 0, place[0], place[1]);
}

INLINE void out_sites(const struct site *p, const vu8 *values, vu8 flip)
{
    UNROLL
    for (int i = 0; i < SITES; i++) {
        const struct site later = later_site(p, i);
        out_u8(&later, 0, values[i] ^ flip);
    }
}

SAMPLE_BODY(taps_highest, 8)
{
    if (p->out_index != 0)
        return;
    const vu8 flip = (vu8)reversal(stage_constant(p, MASK_SETTING), PIXEL_U8);
    vu8 keys[SITES];
    UNROLL
    for (int i = 0; i < SITES; i++)
        keys[i] = 0;
    ROLLED
    for (int tap = 0; tap < arg_int(p, MASK_COUNT); tap++) {
        UNROLL
        for (int i = 0; i < SITES; i++)
            keys[i] = max_u8(keys[i], tap_at(p, i, tap) ^ flip);
    }
    out_sites(p, keys, flip);
}

/* Bit by bit, the highest value that at least half of the cells reach. */
SAMPLE_BODY(taps_median, 8)
{
    if (p->out_index != 0)
        return;
    const int count = arg_int(p, MASK_COUNT);
    vu8 medians[SITES];
    int below[SITES];
    UNROLL
    for (int i = 0; i < SITES; i++)
        medians[i] = below[i] = 0;
    ROLLED
    for (int bit = 128; bit >= stage_constant(p, MASK_SETTING); bit >>= 1) {
        ROLLED
        for (int tap = 0; tap < count; tap++) {
            UNROLL
            for (int i = 0; i < SITES; i++)
                below[i] += (int)((uint32_t)(tap_at(p, i, tap) - (medians[i] | bit)) >> 31);
        }
        UNROLL
        for (int i = 0; i < SITES; i++) {
            medians[i] |= below[i] <= count / 2 ? bit : 0;
            below[i] = 0;
        }
    }
    out_sites(p, medians, 0);
}

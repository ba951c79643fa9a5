/* s16 messages in 8 bits, for a K of up to 63. A sum that saturates is at least K above the least
 * of its kind, so its true value would change neither a message nor a disparity. */
#include "nodes/stereo/pipeline.h"
#include "targets/cpu/shuffles.h"

typedef uint8_t cell;
typedef vu8 cells;
enum {
    CELL_TYPE = PIXEL_U8,
    LANES = LANES_8
};

#define LARGEST_CELL UINT8_MAX
#define run_strip PER_ISA(stereo_strip_u8)
#define splat_cells splat_u8
#define min_cells min_u8
#define slide_cells slide_u8
#define decrement_cells_above decrement_above_u8
#define select_cells(mask, yes, no) select_u8((vu8)(mask), yes, no)

INLINE cells add_cells(cells a, cells b)
{
    return saturating_add_u8(a, b);
}

#include "nodes/stereo/cells_whole.h"

/* 512 times 63 fits 16 bits. */
struct total {
    vi16 evens, odds;
};

INLINE void add_run(struct total *total, cells sum)
{
    total->evens += alternate_u8(sum, 0);
    total->odds += alternate_u8(sum, 1);
}

INLINE cells center_of(const struct total *total, int disparities)
{
    return interleave_u8(
        center_of_sums(alternate_i16(total->evens, 0), alternate_i16(total->evens, 1), disparities),
        center_of_sums(alternate_i16(total->odds, 0), alternate_i16(total->odds, 1), disparities));
}

#include "nodes/stereo/strip.h"

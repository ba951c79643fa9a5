/* s16 messages in 8 bits, for a K of up to 63. A sum that saturates is at least K above the least
 * of its kind, so its true value would change neither a message nor a disparity. */
#include "nodes/stereo/pipeline.h"
#include "targets/cpu/shuffles.h"
#include "targets/words.h"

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
#define max_cells max_u8
#define slide_cells slide_u8
#define decrement_cells_above decrement_above_u8
#define select_cells(mask, yes, no) select_u8((vu8)(mask), yes, no)

INLINE cells add_cells(cells a, cells b)
{
    return saturating_add_u8(a, b);
}

INLINE bool any_below(cells a, cells b)
{
    return any_u8(greater_u8(b, a));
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

/* The sum is below 2^15, so the estimate is less than a half below the mean. */
INLINE vi16 center_of_sum(const struct averaging *averaging, vi16 sum)
{
    const vi16 count = splat_i16(averaging->disparities);
    vi16 estimate = (vi16)multiply_high_u16((vu16)sum, splat_u16(averaging->reciprocal));
    vi16 rest = sum - estimate * count;
    return select_i16(ones_i16(rest == count) | ones_i16(rest == 0), splat_i16(ABOVE_ALL),
                      estimate - ones_i16(rest > count));
}

INLINE cells center_of(const struct averaging *averaging, const struct total *total, int flats)
{
    return interleave_u8(center_of_sum(averaging, total->evens + splat_i16(flats)),
                         center_of_sum(averaging, total->odds + splat_i16(flats)));
}

#include "nodes/stereo/strip.h"

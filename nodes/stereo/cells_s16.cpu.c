/* s16 messages in 16 bits. The verifier has made sure that no sum overflows. */
#include "nodes/stereo/pipeline.h"
#include "targets/cpu/shuffles.h"

typedef int16_t cell;
typedef vi16 cells;
enum {
    CELL_TYPE = PIXEL_S16,
    LANES = LANES_16
};

#define LARGEST_CELL INT16_MAX
#define run_strip PER_ISA(stereo_strip_s16)
#define splat_cells splat_i16
#define min_cells min_i16
#define slide_cells slide_i16
#define decrement_cells_above decrement_above_i16
#define select_cells select_i16

INLINE cells add_cells(cells a, cells b)
{
    return a + b;
}

#include "nodes/stereo/cells_whole.h"

struct total {
    vi32 evens, odds;
};

INLINE void add_run(struct total *total, cells sum)
{
    total->evens += alternate_i16(sum, 0);
    total->odds += alternate_i16(sum, 1);
}

INLINE cells center_of(const struct total *total, int disparities)
{
    return center_of_sums(total->evens, total->odds, disparities);
}

#include "nodes/stereo/strip.h"

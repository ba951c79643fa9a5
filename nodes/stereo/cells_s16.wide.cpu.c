/* s16 messages in 16 bits. The verifier has made sure that no sum overflows. */
#include "nodes/stereo/pipeline.h"
#include "targets/cpu/shuffles.h"
#include "targets/words.h"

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
#define max_cells max_i16
#define slide_cells slide_i16
#define decrement_cells_above decrement_above_i16
#define select_cells select_i16

INLINE cells add_cells(cells a, cells b)
{
    return a + b;
}

INLINE bool any_below(cells a, cells b)
{
    return any_i16(ones_i16(a < b));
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

/* A float has bits to spare for both the sum and a fraction of 1 / D. */
INLINE vi32 center_of_sum(const struct averaging *averaging, vi32 sum)
{
    vf32 mean = divide_f32(to_f32(sum), splat_f32((float)averaging->disparities));
    vi32 whole = trunc_i32(mean);
    return select_i32(to_f32(whole) < mean, whole, splat_i32(ABOVE_ALL));
}

INLINE cells center_of(const struct averaging *averaging, const struct total *total, int flats)
{
    return interleave_i16(center_of_sum(averaging, total->evens + flats),
                          center_of_sum(averaging, total->odds + flats));
}

#include "nodes/stereo/strip.h"

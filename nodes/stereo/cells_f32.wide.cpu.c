/* f32 messages, in the order of operations that stereo.shared.h lays down. */
#include "nodes/stereo/pipeline.h"
#include "targets/cpu/shuffles.h"
#include "targets/words.h"

typedef float cell;
typedef vf32 cells;
enum {
    CELL_TYPE = PIXEL_F32,
    LANES = LANES_32
};

#define LARGEST_CELL INFINITY
#define run_strip PER_ISA(stereo_strip_f32)
#define splat_cells splat_f32
#define min_cells min_f32
#define max_cells max_f32
#define slide_cells slide_f32
#define select_cells select_f32

INLINE cells add_cells(cells a, cells b)
{
    return a + b;
}

INLINE bool any_below(cells a, cells b)
{
    return any_i32(ones_i32(a < b));
}

INLINE cells clip(cells value, cells least, cells limit)
{
    return min_f32(value, least + limit);
}

struct averaging {
    int run;
};

INLINE struct averaging averaging_of(const struct vxl_stereo *settings)
{
    return (struct averaging){settings->disparities};
}

struct total {
    cells sum;
};

INLINE void add_run(struct total *total, cells sum)
{
    total->sum = sum;
}

INLINE cells center_of(const struct averaging *averaging, const struct total *total, int)
{
    return divide_f32(total->sum, splat_f32((float)averaging->run));
}

INLINE cells recenter(cells value, cells center)
{
    return value - center;
}

#include "nodes/stereo/strip.h"

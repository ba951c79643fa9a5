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
#include "nodes/stereo/strip.h"

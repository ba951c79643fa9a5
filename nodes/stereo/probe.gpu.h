#include "nodes/stereo/rows.gpu.h"

#include "nodes/stereo/census.shared.h"

KERNEL(THREADS, 1)
probe(int width, int height, VIEW_PARAMS(left), VIEW_PARAMS(right), VIEW_PARAMS(chosen),
      VIEW_PARAMS(probes))
{
    int x = own_column();
    if (x >= width)
        return;
    GLOBAL const int32_t *theirs = (GLOBAL const int32_t *)OWN_ROW(right);
    int d = ((GLOBAL const int16_t *)OWN_ROW(chosen))[x];
    ((GLOBAL int32_t *)OWN_ROW(probes))[x] = make_probe(
        ((GLOBAL const int32_t *)OWN_ROW(left))[x], theirs[probed_column(x, d, 0, width)],
        theirs[probed_column(x, d, 1, width)], theirs[probed_column(x, d, 2, width)]);
}

/* SETTING is the count of disparities. */
#include "nodes/stereo/rows.gpu.h"

#include "nodes/stereo/check.shared.h"

KERNEL(THREADS, 1)
check(int width, int height, VIEW_PARAMS(input), VIEW_PARAMS(output))
{
    int x = own_column();
    if (x >= width)
        return;
    GLOBAL const int32_t *claims = (GLOBAL const int32_t *)OWN_ROW(input);
    int32_t winner = claims[x];
    int d = claimed_disparity(winner), result = -1;
    if (can_match(x, group_x(), d, width, height)) {
        for (int e = 0, end = min_i32(SETTING, width - 1 - (x - d)); e < end; e++) {
            int32_t rival = claims[x - d + e];
            winner = claimed_disparity(rival) == e ? min_i32(winner, rival) : winner;
        }
        result = checked_disparity(d, winner);
    }
    ((GLOBAL int16_t *)OWN_ROW(output))[x] = (int16_t)result;
}

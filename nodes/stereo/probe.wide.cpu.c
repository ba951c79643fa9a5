/* The census differences around each pixel's chosen disparity. */
#include "nodes/stereo/rows.h"
#include "nodes/vectors.h"

#include "nodes/stereo/census.shared.h"

enum {
    BATCH = 256
};

/* The inputs are the left features, the right features and the disparities. */
void PER_ISA(stereo_probe_row)(const struct vxl_rows *rows, int y, int32_t *)
{
    const int32_t *left = (const int32_t *)vxl_view_row(rows->in[0], y);
    const int32_t *right = (const int32_t *)vxl_view_row(rows->in[1], y);
    const int16_t *disparities = (const int16_t *)vxl_view_row(rows->in[2], y);
    int32_t *probes = (int32_t *)vxl_view_row(rows->out, y);
    const int width = rows->width;
    int32_t ours[BATCH] = {}, theirs[3][BATCH] = {};
    for (int first = 0; first < width; first += BATCH) {
        int count = VXL_MIN(width - first, BATCH);
        memcpy(ours, left + first, count * sizeof(*ours));
        for (int i = 0, x = first; i < count; i++, x++) {
            int d = disparities[x];
            bool is_inside = x - d >= 1 && x - d < width - 1;
            UNROLL
            for (int field = 0; field < 3; field++)
                theirs[field][i] =
                    right[is_inside ? x - d + 1 - field : probed_column(x, d, field, width)];
        }
        for (int i = 0; i < count; i += LANES_32)
            store_ints(ours + i, make_probe(load_ints(ours + i), load_ints(theirs[0] + i),
                                            load_ints(theirs[1] + i), load_ints(theirs[2] + i)));
        memcpy(probes + first, ours, count * sizeof(*ours));
    }
}

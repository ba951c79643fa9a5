/* Bands have BAND_ROWS. The output is 0 outside the area. */
#include "nodes/statistics/area.gpu.h"

#define RUN 4    /* consecutive pixels of one thread */
#define BATCH 48 /* loads that are in flight together */

INLINE GLOBAL uint32_t *words(GLOBAL uint8_t *row)
{
    return (GLOBAL uint32_t *)row;
}

/* A thread sums a column of a band, for the band after it. */
KERNEL(THREADS, 1) sum_bands(AREA_PARAMS, VIEW_PARAMS(columns))
{
    int across = (width + THREADS - 1) / THREADS;
    int band = group_x() / across, x = group_x() % across * THREADS + thread_x();
    if (x >= width)
        return;
    uint32_t sum = 0;
    UNROLL
    for (int y = 0; y < BAND_ROWS; y++)
        sum += VIEW_ROW(pixels, band * BAND_ROWS + y)[x];
    words(VIEW_ROW(columns, band))[x] = sum;
}

/* A thread makes one column's sums cover all the bands before too. */
KERNEL(THREADS, 1) sum_down(AREA_PARAMS, VIEW_PARAMS(columns))
{
    int x = group_x() * THREADS + thread_x(), bands = (height - 1) / BAND_ROWS;
    uint32_t sum = 0;
    for (int first = 0; first < bands && x < width; first += BATCH) {
        uint32_t parts[BATCH];
        UNROLL
        for (int i = 0; i < BATCH; i++)
            parts[i] = first + i < bands ? words(VIEW_ROW(columns, first + i))[x] : 0;
        UNROLL
        for (int i = 0; i < BATCH; i++)
            if (first + i < bands)
                words(VIEW_ROW(columns, first + i))[x] = sum += parts[i];
    }
}

/* A group makes a row. */
KERNEL(THREADS, 1)
sum_across(AREA_PARAMS, VIEW_PARAMS(columns), VIEW_PARAMS(output))
{
    SHARED uint32_t scan[THREADS];
    int y = group_x() - top, band = y / BAND_ROWS, end = image_width - left;
    int inside = y >= 0 && y < height ? width : 0;
    GLOBAL uint32_t *results = words(VIEW_ROW(output, group_x())) + left;
    uint32_t total = 0;
    for (int start = -left; start < end; start += THREADS * RUN) {
        int first = start + thread_x() * RUN;
        uint32_t sums[RUN], sum = 0, before = total;
        UNROLL
        for (int i = 0; i < RUN; i++) {
            int x = first + i;
            if (x >= 0 && x < inside) {
                sum += band ? words(VIEW_ROW(columns, band - 1))[x] : 0;
                UNROLL
                for (int row = 0; row < BAND_ROWS; row++)
                    sum += row <= y % BAND_ROWS ? VIEW_ROW(pixels, y - row)[x] : 0;
            }
            sums[i] = sum;
        }
        before += sum_before(scan, sum, &total);
        UNROLL
        for (int i = 0; i < RUN; i++)
            if (first + i < end)
                results[first + i] = first + i < inside ? before + sums[i] : 0;
    }
}

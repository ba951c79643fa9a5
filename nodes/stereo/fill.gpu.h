/* A work group fills a row, and each thread a span of it. SETTING is the pixel type. */
#include "nodes/stereo/rows.gpu.h"

#include "nodes/stereo/fill.shared.h"

/* The first key that is there, on the way from span i. */
INLINE int32_t nearest_key(LOCAL const int32_t *keys, int i, int step)
{
    int32_t key = NO_KEY;
    for (; i >= 0 && i < THREADS && key == NO_KEY; i += step)
        key = keys[i];
    return key;
}

KERNEL(THREADS, 1)
fill(int width, int height, VIEW_PARAMS(input), VIEW_PARAMS(output))
{
    SHARED int32_t firsts[FILL_SOURCES][THREADS], lasts[FILL_SOURCES][THREADS];
    int span = (width + THREADS - 1) / THREADS, own = thread_x();
    int x = min_i32(own * span, width), end = min_i32(x + span, width);
    input += input_offset;
    ROLLED
    for (int source = 0; source < FILL_SOURCES; source++) {
        GLOBAL const uint8_t *row = input + source_row(group_x(), source, height) * input_pitch;
        firsts[source][own] = find_key(row, x, end, 1, SETTING);
        lasts[source][own] = find_key(row, end - 1, x - 1, -1, SETTING);
    }
    sync_threads();

    int source = 0;
    while (source < FILL_SOURCES - 1 && nearest_key(firsts[source], 0, 1) == NO_KEY)
        source++;
    fill_span(input + source_row(group_x(), source, height) * input_pitch, OWN_ROW(output), x, end,
              nearest_key(lasts[source], own - 1, -1), nearest_key(firsts[source], own + 1, 1),
              SETTING);
}

/* A radix sort on the two highest bytes in which the keys differ. That leaves few out of order, and
 * only those are sorted further. It is stable, so equal strengths that come in raster order, as
 * most do, need no more work. */
#include "nodes/corners/keys.h"

enum {
    SHORT_LIST = 24,
    DIGITS = 256
};

static void insertion_sort(uint64_t *keys, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        uint64_t key = keys[i];
        size_t slot = i;
        for (; slot > 0 && keys[slot - 1] > key; slot--)
            keys[slot] = keys[slot - 1];
        keys[slot] = key;
    }
}

/* Where the byte starts that ends at the highest of these bits. */
static int top_byte(uint64_t bits)
{
    return 56 - __builtin_clzll(bits | (DIGITS - 1));
}

/* Returns the lowest bit by which the keys are then in order. */
static int sort_by_two_bytes(uint64_t *keys, uint64_t *spare, size_t count)
{
    uint64_t differing = 0;
    for (size_t i = 1; i < count; i++)
        differing |= keys[i] ^ keys[0];
    int high = top_byte(differing), low = top_byte(differing & (((uint64_t)1 << high) - 1));

    uint32_t highs[DIGITS] = {}, lows[DIGITS] = {};
    for (size_t i = 0; i < count; i++) {
        highs[(uint8_t)(keys[i] >> high)]++;
        lows[(uint8_t)(keys[i] >> low)]++;
    }
    for (uint32_t digit = 0, high_start = 0, low_start = 0; digit < DIGITS; digit++) {
        uint32_t high_size = highs[digit], low_size = lows[digit];
        highs[digit] = high_start;
        lows[digit] = low_start;
        high_start += high_size;
        low_start += low_size;
    }
    for (size_t i = 0; i < count; i++)
        spare[lows[(uint8_t)(keys[i] >> low)]++] = keys[i];
    for (size_t i = 0; i < count; i++)
        keys[highs[(uint8_t)(spare[i] >> high)]++] = spare[i];
    return low;
}

void vxl_sort_keys(uint64_t *keys, uint64_t *spare, size_t count)
{
    if (count <= SHORT_LIST) {
        insertion_sort(keys, count);
        return;
    }
    int low = sort_by_two_bytes(keys, spare, count);
    for (size_t end = 1; end < count; end++) {
        if (keys[end - 1] < keys[end])
            continue;
        uint64_t shared = keys[end] >> low;
        size_t start = end - 1;
        while (start > 0 && keys[start - 1] >> low == shared)
            start--;
        while (end < count && keys[end] >> low == shared)
            end++;
        vxl_sort_keys(keys + start, spare, end - start);
    }
}

/* Plain loads and stores, which are faster than putting each entry into a vector. */
#include "targets/cpu/row.h"

enum {
    CHUNK = 32,  /* a cache line */
    AHEAD = 512, /* pixels */
};

vxl_row_f PER_ISA(look_up_entry_s16);

/* Argument 0 is the index of the entry for 0. */
void PER_ISA(look_up_entry_s16)(const struct vxl_row *restrict row,
                                const uint8_t *const *restrict lines)
{
    uint16_t last = (uint16_t)(row->sources[1].width / 2 - 1), offset = row->stage->args[0].i;
    const int16_t *at_zero = (const int16_t *)row->sources[1].pixels + offset;
    for (int next = 0, count = VXL_MAX(row->count, CHUNK); next < count; next += CHUNK) {
        int start = VXL_MIN(next, count - CHUNK);
        const int16_t *in = (const int16_t *)lines[0] + start;
        int16_t *out = (int16_t *)row->out[0] + start, held[CHUNK];
        __builtin_prefetch(in + AHEAD);
        __builtin_prefetch(out + AHEAD);
        if (last < UINT16_MAX) {
            /* A pixel below the table wraps to beyond it. */
            for (int i = 0; i < CHUNK; i++)
                held[i] = (int16_t)(VXL_MIN((uint16_t)(in[i] + offset), last) - offset);
            in = held;
        }
        _Pragma("GCC unroll 32") for (int i = 0; i < CHUNK; i++)
        {
            /* The empty asm keeps the compiler from building vectors after all. */
            int entry = at_zero[in[i]];
            __asm__("" : "+r"(entry));
            out[i] = (int16_t)entry;
        }
    }
}

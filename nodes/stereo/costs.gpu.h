/* The costs of every level. In registers, a cost is a whole number or a float's bits. The host
 * defines PIXEL_TYPE. */
#ifndef VXL_STEREO_COSTS_GPU_H
#define VXL_STEREO_COSTS_GPU_H

#include "targets/gpu/kernel/pairs.h"
#include "targets/lanes_scalar.h"

#include "nodes/stereo/pyramid.gpu.h"
#include "nodes/stereo/stereo.shared.h"

#define FLOAT_COSTS (MESSAGE_SIZE == 4)

INLINE GLOBAL uint8_t *costs_of(const struct pyramid_pass *pass, const struct pyramid_level *level,
                                GLOBAL uint8_t *memory, uint32_t index)
{
    uint32_t vector = (index & 1) * level->sites + index / 2;
    return memory + level->costs + (uint64_t)vector * (pass->chunks * CHUNK * level->cost_size);
}

/* size is a constant at each call. */
INLINE void load_sized(uint32_t *costs, const struct pyramid_pass *pass, GLOBAL uint8_t *vector,
                       int chunk, int size)
{
    uint32_t words[CHUNK];
    load_chunk(words, pass, vector, chunk, size);
    UNROLL
    for (int i = 0; i < CHUNK; i++)
        costs[i] = size == 1   ? pick_bytes(words[i / 4], 0, 0x4440 + i % 4)
                   : size == 2 ? words[i / 2] >> i % 2 * 16 & 0xffff
                               : words[i];
}

INLINE void store_sized(const uint32_t *costs, const struct pyramid_pass *pass,
                        GLOBAL uint8_t *vector, int chunk, int size)
{
    uint32_t words[CHUNK] = {0};
    UNROLL
    for (int i = 0; i < CHUNK; i++)
        words[i * size / 4] += costs[i] << 8 * (i * size % 4);
    store_chunk(words, pass, vector, chunk, size);
}

INLINE void load_costs(uint32_t *costs, const struct pyramid_pass *pass,
                       const struct pyramid_level *level, GLOBAL uint8_t *memory, uint32_t index,
                       int chunk)
{
    GLOBAL uint8_t *vector = costs_of(pass, level, memory, index);
    if (FLOAT_COSTS)
        load_sized(costs, pass, vector, chunk, 4);
    else if (level->cost_size == 1)
        load_sized(costs, pass, vector, chunk, 1);
    else
        load_sized(costs, pass, vector, chunk, 2);
}

INLINE void store_costs(const uint32_t *costs, const struct pyramid_pass *pass,
                        GLOBAL uint8_t *memory, const struct task *task)
{
    GLOBAL uint8_t *vector = costs_of(pass, &pass->level, memory, 2 * task->site + task->colour);
    if (FLOAT_COSTS)
        store_sized(costs, pass, vector, task->chunk, 4);
    else if (pass->level.cost_size == 1)
        store_sized(costs, pass, vector, task->chunk, 1);
    else
        store_sized(costs, pass, vector, task->chunk, 2);
}

/* All that an interior pixel's update reads. */
INLINE void load_received(uint32_t messages[DIRECTIONS][CHUNK_WORDS], uint32_t *costs,
                          const struct pyramid_pass *pass, GLOBAL uint8_t *memory,
                          const struct task *task)
{
    /* One branch around all four lets the loads overlap. */
    if (pass->inherits) {
        UNROLL
        for (int direction = 0; direction < DIRECTIONS; direction++)
            receive_message(messages[direction], pass, memory, task, direction, 1);
    } else {
        UNROLL
        for (int direction = 0; direction < DIRECTIONS; direction++)
            receive_message(messages[direction], pass, memory, task, direction, 0);
    }
    load_costs(costs, pass, &pass->level, memory, 2 * task->site + task->colour, task->chunk);
}

/* The full-size level. Disparities past the last get the cap. */
KERNEL(THREADS, 1)
match(GLOBAL uint8_t *memory, struct pyramid_pass pass, GLOBAL const uint8_t *left,
      int64_t left_offset, int64_t left_pitch, GLOBAL const uint8_t *right, int64_t right_offset,
      int64_t right_pitch, float weight, float cap)
{
    const struct task task = find_task(&pass, group_y());
    if (!task.interior)
        return;
    int size = pixel_size(PIXEL_TYPE), first = task.chunk * CHUNK;
    int matches = min_i32(task.x, pass.disparities) - first;
    int32_t pixel =
        load_pixel(left + left_offset + task.y * left_pitch + task.x * size, PIXEL_TYPE);
    right += right_offset + task.y * right_pitch + ((int)task.x - first) * size;
    uint32_t costs[CHUNK];
    UNROLL
    for (int i = 0; i < CHUNK; i++) {
        int32_t other = i < matches ? load_pixel(right - i * size, PIXEL_TYPE) : 0;
        float cost = stereo_cost(stereo_difference(pixel, other, PIXEL_TYPE), weight, cap);
        cost = i < matches ? cost : cap;
        costs[i] = FLOAT_COSTS ? float_bits(cost) : stereo_round_cost(cost);
    }
    store_costs(costs, &pass, memory, &task);
}

INLINE uint32_t add_costs(uint32_t a, uint32_t b)
{
    return FLOAT_COSTS ? float_bits(bits_float(a) + bits_float(b)) : a + b;
}

/* A level from the one below, where an interior pixel's four are interior too. */
KERNEL(THREADS, 1)
coarsen(GLOBAL uint8_t *memory, struct pyramid_pass pass)
{
    const struct task task = find_task(&pass, group_y());
    if (!task.interior)
        return;
    uint32_t sums[CHUNK] = {0};
    ROLLED
    for (int row = 0; row < 2; row++) {
        uint32_t index = (2 * task.y + row) * pass.source.stride + 2 * task.x;
        uint32_t left[CHUNK], right[CHUNK];
        load_costs(left, &pass, &pass.source, memory, index, task.chunk);
        load_costs(right, &pass, &pass.source, memory, index + 1, task.chunk);
        UNROLL
        for (int i = 0; i < CHUNK; i++)
            sums[i] = add_costs(sums[i], add_costs(left[i], right[i]));
    }
    store_costs(sums, &pass, memory, &task);
}

#endif

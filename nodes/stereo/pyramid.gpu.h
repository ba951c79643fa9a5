/* Finds a thread's pixel, and that pixel's messages. The host defines THREADS, and
 * MESSAGE_SIZE in bytes for each disparity. */
#ifndef VXL_STEREO_PYRAMID_GPU_H
#define VXL_STEREO_PYRAMID_GPU_H

#include "nodes/stereo/pyramid.shared.h"

#define CHUNK_WORDS (4 * MESSAGE_SIZE) /* in a chunk of a message */
#define NO_MESSAGE (-1)

/* Consecutive threads of a group share a pixel, and each takes one chunk of its disparities. */
struct task {
    uint32_t x, y, index;
    int chunk;
    int exists, interior;
};

INLINE int is_interior(const struct pyramid_level *level, uint32_t x, uint32_t y)
{
    return x > 0 && y > 0 && x + 1 < level->width && y + 1 < level->height;
}

INLINE struct task find_task(const struct pyramid_pass *pass, uint32_t colour)
{
    uint32_t pixel = (uint32_t)thread_x() / pass->chunks;
    uint32_t site = group_x() * pass->group_pixels + pixel;
    struct task task;
    task.chunk = thread_x() - pixel * pass->chunks;
    task.exists = pixel < pass->group_pixels && site < pass->level.sites;
    task.index = 2 * (pass->backwards ? pass->level.sites - 1 - site : site) + colour;
    task.y = task.index / pass->level.stride;
    task.x = task.index - task.y * pass->level.stride;
    task.exists = task.exists && task.x < pass->level.width && task.y < pass->level.height;
    task.interior = task.exists && is_interior(&pass->level, task.x, task.y);
    return task;
}

INLINE uint32_t message_bytes(const struct pyramid_pass *pass)
{
    return pass->chunks * (CHUNK * MESSAGE_SIZE);
}

/* Where an interior pixel puts its message. An edge goes by its upper or left pixel. */
INLINE int64_t sent_by(const struct pyramid_pass *pass, const struct pyramid_level *level,
                       uint32_t index, int direction)
{
    int64_t messages = index & 1 ? level->odd_messages : level->even_messages;
    index -= direction == TO_ABOVE ? level->stride : direction == TO_LEFT;
    uint32_t vector = ((direction & 2) + (index & 1)) * level->sites + index / 2;
    return messages + (uint64_t)vector * message_bytes(pass);
}

/* The message that a pixel has held since before this pass, or NO_MESSAGE for zeros. */
INLINE int64_t held_by(const struct pyramid_pass *pass, uint32_t x, uint32_t y, int direction)
{
    x >>= pass->shift;
    y >>= pass->shift;
    return is_interior(&pass->source, x, y)
               ? sent_by(pass, &pass->source, y * pass->source.stride + x, direction)
               : NO_MESSAGE;
}

/* The message from an interior pixel's neighbour in that direction. */
INLINE int64_t received_by(const struct pyramid_pass *pass, const struct task *task, int direction)
{
    return held_by(pass, task->x + (direction == TO_RIGHT) - (direction == TO_LEFT),
                   task->y + (direction == TO_BELOW) - (direction == TO_ABOVE), direction ^ 1);
}

INLINE void unpack_quad(uint32_t *words, int4 quad)
{
    words[0] = quad.x;
    words[1] = quad.y;
    words[2] = quad.z;
    words[3] = quad.w;
}

INLINE int4 pack_quad(const uint32_t *words)
{
    return make_int4(words[0], words[1], words[2], words[3]);
}

/* A chunk of values of `size` bytes is that many quads of words. A vector holds the first quad of
 * every chunk, then the second, and so on, so that neighbouring threads move neighbouring bytes. */
INLINE void load_chunk(uint32_t *words, const struct pyramid_pass *pass, GLOBAL uint8_t *vector,
                       int chunk, int size)
{
    UNROLL
    for (int i = 0; i < size; i++)
        unpack_quad(words + 4 * i, ((GLOBAL int4 *)vector)[i * pass->chunks + chunk]);
}

INLINE void store_chunk(const uint32_t *words, const struct pyramid_pass *pass,
                        GLOBAL uint8_t *vector, int chunk, int size)
{
    UNROLL
    for (int i = 0; i < size; i++)
        ((GLOBAL int4 *)vector)[i * pass->chunks + chunk] = pack_quad(words + 4 * i);
}

INLINE void load_message(uint32_t *words, const struct pyramid_pass *pass, GLOBAL uint8_t *memory,
                         int64_t message, int chunk)
{
    UNROLL
    for (int i = 0; i < CHUNK_WORDS; i++)
        words[i] = 0;
    if (message != NO_MESSAGE)
        load_chunk(words, pass, memory + message, chunk, MESSAGE_SIZE);
}

INLINE void send_message(const uint32_t *words, const struct pyramid_pass *pass,
                         GLOBAL uint8_t *memory, const struct task *task, int direction)
{
    store_chunk(words, pass, memory + sent_by(pass, &pass->level, task->index, direction),
                task->chunk, MESSAGE_SIZE);
}

INLINE void write_disparity(GLOBAL uint8_t *pixels, int64_t pitch, const struct task *task,
                            int disparity)
{
    store_pixel(pixels + task->y * pitch + 2 * task->x, PIXEL_S16, disparity);
}

/* After a single iteration, the odd pixels must hand down what they got from the level above. */
KERNEL(THREADS, 1)
inherit(GLOBAL uint8_t *memory, struct pyramid_pass pass)
{
    const struct task task = find_task(&pass, pass.colour);
    for (int direction = 0; direction < DIRECTIONS && task.interior; direction++) {
        uint32_t words[CHUNK_WORDS];
        load_message(words, &pass, memory, held_by(&pass, task.x, task.y, direction), task.chunk);
        send_message(words, &pass, memory, &task, direction);
    }
}

#endif

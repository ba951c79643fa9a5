/* Finds a thread's pixel, and that pixel's messages. The host defines THREADS, and
 * MESSAGE_SIZE in bytes for each disparity. */
#ifndef VXL_STEREO_PYRAMID_GPU_H
#define VXL_STEREO_PYRAMID_GPU_H

#include "nodes/stereo/pyramid.shared.h"

#define CHUNK_WORDS (4 * MESSAGE_SIZE) /* in a chunk of a message */

/* Consecutive threads of a group share a pixel, and each takes one chunk of its disparities. */
struct task {
    uint32_t x, y, site, colour;
    int chunk;
    int exists, interior;
};

INLINE int is_interior(const struct pyramid_level *level, uint32_t x, uint32_t y)
{
    return (x - 1 < level->width - 2) & (y - 1 < level->height - 2);
}

INLINE struct task find_task(const struct pyramid_pass *pass, uint32_t colour)
{
    uint32_t pixel = (uint32_t)thread_x() / pass->chunks;
    uint32_t site = group_x() * pass->group_pixels + pixel;
    struct task task;
    task.chunk = thread_x() - pixel * pass->chunks;
    task.exists = (pixel < pass->group_pixels) & (site < pass->level.sites);
    task.site = pass->backwards ? pass->level.sites - 1 - site : site;
    task.colour = colour;
    uint32_t index = 2 * task.site + colour;
    task.y = index / pass->level.stride;
    task.x = index - task.y * pass->level.stride;
    task.exists &= (task.x < pass->level.width) & (task.y < pass->level.height);
    task.interior = task.exists & is_interior(&pass->level, task.x, task.y);
    return task;
}

/* Where the edge on that side of a pixel is among the messages of a colour. An edge goes by its
 * upper or left pixel. */
INLINE int64_t edge_at(const struct pyramid_pass *pass, const struct pyramid_level *level,
                       uint32_t sender, uint32_t site, uint32_t colour, int direction)
{
    int shifted = colour - (direction == TO_ABOVE ? level->stride : direction == TO_LEFT);
    uint32_t edge = ((direction & 2) + (shifted & 1)) * level->sites + (shifted >> 1) + site;
    return (sender ? level->odd_messages : level->even_messages) +
           (uint64_t)edge * (pass->chunks * (CHUNK * MESSAGE_SIZE));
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

/* Frame pixels send zeros. */
INLINE void load_message(uint32_t *words, const struct pyramid_pass *pass, GLOBAL uint8_t *message,
                         int chunk, int from_interior)
{
    UNROLL
    for (int i = 0; i < CHUNK_WORDS; i++)
        words[i] = 0;
    if (from_interior)
        load_chunk(words, pass, message, chunk, MESSAGE_SIZE);
}

/* The message that a pixel starts its level with: that of its parent in the source. */
INLINE void load_inherited(uint32_t *words, const struct pyramid_pass *pass, GLOBAL uint8_t *memory,
                           uint32_t x, uint32_t y, int chunk, int direction)
{
    uint32_t parent = y / 2 * pass->source.stride + x / 2, colour = parent & 1;
    load_message(words, pass,
                 memory + edge_at(pass, &pass->source, colour, parent / 2, colour, direction),
                 chunk, is_interior(&pass->source, x / 2, y / 2));
}

/* The message to an interior pixel from its neighbour in that direction. */
INLINE void receive_message(uint32_t *words, const struct pyramid_pass *pass,
                            GLOBAL uint8_t *memory, const struct task *task, int direction,
                            int inherits)
{
    uint32_t x = task->x + (direction == TO_RIGHT) - (direction == TO_LEFT);
    uint32_t y = task->y + (direction == TO_BELOW) - (direction == TO_ABOVE);
    int64_t edge = edge_at(pass, &pass->source, !task->colour, task->site, task->colour, direction);
    if (inherits)
        load_inherited(words, pass, memory, x, y, task->chunk, direction ^ 1);
    else
        load_message(words, pass, memory + edge, task->chunk, is_interior(&pass->level, x, y));
}

INLINE void send_message(const uint32_t *words, const struct pyramid_pass *pass,
                         GLOBAL uint8_t *memory, const struct task *task, int direction)
{
    int64_t edge = edge_at(pass, &pass->level, task->colour, task->site, task->colour, direction);
    store_chunk(words, pass, memory + edge, task->chunk, MESSAGE_SIZE);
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
        load_inherited(words, &pass, memory, task.x, task.y, task.chunk, direction);
        send_message(words, &pass, memory, &task, direction);
    }
}

#endif

/* Float messages. Their order of operations is serial over the disparities, so threads move chunks
 * between device and shared memory side by side, and in between one thread walks each message. */
#include "nodes/stereo/costs.gpu.h"

#define UNREACHABLE bits_float(0x7f800000)

/* A thread's chunk is a column. The extra word puts a pixel's four messages in different banks. */
#define PLANE (CHUNK * THREADS + 1)
#define AT(direction, i, thread) ((direction) * PLANE + (i) * THREADS + (thread))

/* Each chunk's least belief, and its disparity, which is -1 unless the pixel is interior. */
struct bests {
    float beliefs[THREADS];
    int disparities[THREADS];
};

/* Fills in the thread's bests. If it sends, sets h to the cost plus the messages from the
 * other three sides, for each direction. */
INLINE void gather(LOCAL float *h, int sends, LOCAL struct bests *bests,
                   const struct pyramid_pass *pass, GLOBAL uint8_t *memory, const struct task *task)
{
    uint32_t received[DIRECTIONS][CHUNK], costs[CHUNK];
    load_received(received, costs, pass, memory, task);
    float least = UNREACHABLE;
    int best = 0;
    UNROLL
    for (int i = 0; i < CHUNK; i++) {
        uint32_t disparity = task->chunk * CHUNK + i;
        float cost = disparity < pass->disparities ? bits_float(costs[i]) : UNREACHABLE;
        /* The last round leaves no message out. */
        UNROLL
        for (int to = 0; to <= DIRECTIONS; to++) {
            float sum = cost;
            UNROLL
            for (int from = 0; from < DIRECTIONS; from++)
                if (from != to)
                    sum += bits_float(received[from][i]);
            if (to < DIRECTIONS && sends)
                h[AT(to, i, thread_x())] = sum;
            if (to == DIRECTIONS && sum < least) {
                least = sum;
                best = disparity;
            }
        }
    }
    bests->beliefs[thread_x()] = least;
    bests->disparities[thread_x()] = best;
}

INLINE int best_disparity(LOCAL const struct bests *bests, int chunks)
{
    int best = thread_x();
    ROLLED
    for (int i = thread_x() + 1; i < thread_x() + chunks; i++)
        if (bests->beliefs[i] < bests->beliefs[best])
            best = i;
    return bests->disparities[best];
}

/* Turns one pixel's h for one direction into the message, and returns its mean. */
INLINE float walk(LOCAL float *h, const struct pyramid_pass *pass)
{
    float envelope = UNREACHABLE, least = UNREACHABLE;
    ROLLED
    for (int chunk = 0; chunk < pass->chunks; chunk++) {
        UNROLL
        for (int i = 0; i < CHUNK; i++) {
            float value = h[AT(0, i, chunk)];
            least = min_f32(least, value);
            h[AT(0, i, chunk)] = envelope = min_f32(value, envelope + pass->jump);
        }
    }
    float sum = 0.0F;
    envelope = UNREACHABLE;
    ROLLED
    for (int chunk = pass->chunks - 1; chunk >= 0; chunk--) {
        UNROLL
        for (int i = CHUNK - 1; i >= 0; i--) {
            envelope = min_f32(h[AT(0, i, chunk)], envelope + pass->jump);
            float value = min_f32(envelope, least + pass->limit);
            h[AT(0, i, chunk)] = value;
            sum += chunk * CHUNK + i < pass->disparities ? value : 0.0F;
        }
    }
    return divide(sum, (float)pass->disparities);
}

KERNEL(THREADS, 1)
iterate(GLOBAL uint8_t *memory, struct pyramid_pass pass, GLOBAL uint8_t *pixels, int64_t offset,
        int64_t pitch)
{
    SHARED float h[DIRECTIONS * PLANE];
    SHARED float means[DIRECTIONS * THREADS];
    SHARED struct bests bests;
    const struct task task = find_task(&pass, pass.colour);
    if (task.interior)
        gather(h, 1, &bests, &pass, memory, &task);
    else
        bests.disparities[thread_x()] = -1;
    sync_threads();

    if (pass.decides && task.exists && task.chunk == 0)
        write_disparity(pixels + offset, pitch, &task,
                        task.interior ? best_disparity(&bests, pass.chunks) : 0);
    ROLLED
    for (int message = thread_x(); message < DIRECTIONS * pass.group_pixels; message += THREADS) {
        int direction = message % DIRECTIONS, first = message / DIRECTIONS * pass.chunks;
        if (bests.disparities[first] >= 0)
            means[direction * THREADS + first] = walk(h + AT(direction, 0, first), &pass);
    }
    sync_threads();

    if (!task.interior)
        return;
    UNROLL
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        float mean = means[direction * THREADS + thread_x() - task.chunk];
        uint32_t sent[CHUNK];
        UNROLL
        for (int i = 0; i < CHUNK; i++)
            sent[i] = float_bits(h[AT(direction, i, thread_x())] - mean);
        send_message(sent, &pass, memory, &task, direction);
    }
}

KERNEL(THREADS, 1)
decide(GLOBAL uint8_t *memory, struct pyramid_pass pass, GLOBAL uint8_t *pixels, int64_t offset,
       int64_t pitch)
{
    SHARED struct bests bests;
    const struct task task = find_task(&pass, pass.colour);
    if (task.interior)
        gather(0, 0, &bests, &pass, memory, &task);
    sync_threads();
    if (task.exists && task.chunk == 0)
        write_disparity(pixels + offset, pitch, &task,
                        task.interior ? best_disparity(&bests, pass.chunks) : 0);
}

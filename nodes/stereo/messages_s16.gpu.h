/* Integer messages. A thread holds one chunk of a pixel's four messages, two to a word.
 *
 * A constant added to a message changes no result, so each is stored as a value from 0 to the
 * penalty's limit, which is one byte if that fits. Disparities past the last have the highest cost
 * and the highest message, and so never win. */
#include "nodes/stereo/costs.gpu.h"
#include "targets/gpu/kernel/pairs.h"

#define AXES 2

/* What a chunk tells the others of its pixel, for both axes. */
struct exchange {
    int4 ends[THREADS]; /* the envelope at its first disparity, and at its last */
    int4 sums[THREADS];
    int2 least[THREADS];
};

/* Element i of two messages. */
INLINE pair zip(const uint32_t *low, const uint32_t *high, int i)
{
    if (MESSAGE_SIZE == 2)
        return pick_bytes(low[i / 2], high[i / 2], i % 2 ? 0x7632 : 0x5410);
    uint32_t two = pick_bytes(low[i / 4], high[i / 4], i % 4 / 2 ? 0x7632 : 0x5410);
    return pick_bytes(two, 0, i % 2 ? 0x4341 : 0x4240);
}

INLINE void unzip(uint32_t *low, uint32_t *high, const pair *pairs)
{
    UNROLL
    for (int i = 0; i < CHUNK_WORDS; i++) {
        const pair *p = pairs + i * (CHUNK / CHUNK_WORDS);
        uint32_t first = MESSAGE_SIZE == 2 ? p[0] : p[0] + (p[1] << 8);
        uint32_t second = MESSAGE_SIZE == 2 ? p[1] : p[2] + (p[3] << 8);
        low[i] = pick_bytes(first, second, 0x5410);
        high[i] = pick_bytes(first, second, 0x7632);
    }
}

/* Sets h to the cost plus the messages from the other three sides, for each direction. Returns the
 * chunk's least belief << 16 | its disparity. */
INLINE uint32_t gather(pair h[AXES][CHUNK], const struct pyramid_pass *pass, GLOBAL uint8_t *memory,
                       const struct task *task)
{
    uint32_t received[DIRECTIONS][CHUNK_WORDS], costs[CHUNK];
    load_received(received, costs, pass, memory, task);
    uint32_t best = ~0U;
    UNROLL
    for (int i = 0; i < CHUNK; i++) {
        pair vertical = zip(received[TO_ABOVE], received[TO_BELOW], i);
        pair horizontal = zip(received[TO_LEFT], received[TO_RIGHT], i);
        pair sides = vertical + horizontal;
        pair belief = splat_pair(costs[i]) + sides + swap_halves(sides);
        h[0][i] = belief - vertical;
        h[1][i] = belief - horizontal;
        best = min_u32(best, (belief << 16) + i);
    }
    return best + task->chunk * CHUNK;
}

/* Replaces h with the lower envelope of cones of slope `jump` on it. Returns the least value. */
INLINE pair chunk_envelope(pair *h, pair jump)
{
    pair least = h[0];
    UNROLL
    for (int i = 1; i < CHUNK; i++) {
        least = min_pair(least, h[i]);
        h[i] = add_min_pair(h[i - 1], jump, h[i]);
    }
    UNROLL
    for (int i = CHUNK - 2; i >= 0; i--)
        h[i] = add_min_pair(h[i + 1], jump, h[i]);
    return least;
}

/* Brings in the other chunks' cones and the limit, and takes away the pixel's least value. */
INLINE void finish_envelope(pair h[AXES][CHUNK], LOCAL const struct exchange *exchange, int chunk,
                            int chunks, uint32_t jump, uint32_t limit)
{
    LOCAL const int2 *others = exchange->least + (thread_x() - chunk);
    pair least[AXES] = {others->x, others->y};
    ROLLED
    for (int i = 1; i < chunks; i++) {
        least[0] = min_pair(least[0], others[i].x);
        least[1] = min_pair(least[1], others[i].y);
    }

    /* The envelopes just before the chunk and just after it. */
    pair before[AXES] = {least[0] + splat_pair(limit), least[1] + splat_pair(limit)};
    pair after[AXES] = {before[0], before[1]};
    ROLLED
    for (uint32_t i = 1, rise = 0; i < chunks && rise + jump < limit; i++, rise += CHUNK * jump) {
        if (i <= chunk) {
            int4 ends = exchange->ends[thread_x() - i];
            before[0] = add_min_pair(ends.z, splat_pair(rise), before[0]);
            before[1] = add_min_pair(ends.w, splat_pair(rise), before[1]);
        }
        if (chunk + i < chunks) {
            int4 ends = exchange->ends[thread_x() + i];
            after[0] = add_min_pair(ends.x, splat_pair(rise), after[0]);
            after[1] = add_min_pair(ends.y, splat_pair(rise), after[1]);
        }
    }

    UNROLL
    for (int axis = 0; axis < AXES; axis++) {
        pair rising = before[axis] - least[axis], falling = after[axis] - least[axis];
        UNROLL
        for (int i = 0; i < CHUNK; i++) {
            rising = add_min_pair(rising, splat_pair(jump), splat_pair(limit));
            h[axis][i] = min_pair(h[axis][i] - least[axis], rising);
        }
        UNROLL
        for (int i = CHUNK - 1; i >= 0; i--)
            h[axis][i] = falling = add_min_pair(falling, splat_pair(jump), h[axis][i]);
    }
}

/* The sum of each direction. Eight values fit in a half, as the limit is under 32768 / 5. */
INLINE int4 chunk_sums(pair m[AXES][CHUNK])
{
    uint32_t sums[DIRECTIONS] = {0, 0, 0, 0};
    UNROLL
    for (int run = 0; run < AXES * CHUNK / 8; run++) {
        int axis = run % AXES;
        pair sum = 0;
        UNROLL
        for (int i = 0; i < 8; i++)
            sum += m[axis][run / AXES * 8 + i];
        sums[2 * axis] += low_half(sum);
        sums[2 * axis + 1] += high_half(sum);
    }
    return pack_quad(sums);
}

/* Subtracting the mean and truncating toward zero is, but for a constant, adding 1 to the values
 * that are below the mean, unless the mean is whole. Returns what those values can rise to.
 * The division is exact because sum * disparities is under 2^31. */
INLINE uint32_t rounding_ceiling(uint32_t sum, const struct pyramid_pass *pass)
{
    uint32_t mean = (uint32_t)((uint64_t)(2 * sum) * pass->reciprocal >> 32);
    return mean * pass->disparities == sum ? 0 : mean + 1;
}

INLINE int best_disparity(LOCAL const uint32_t *bests, int chunks)
{
    uint32_t best = ~0U;
    ROLLED
    for (int i = 0; i < chunks; i++)
        best = min_u32(best, bests[thread_x() + i]);
    return low_half(best);
}

KERNEL(THREADS, 1)
iterate(GLOBAL uint8_t *memory, struct pyramid_pass pass, GLOBAL uint8_t *pixels, int64_t offset,
        int64_t pitch)
{
    SHARED struct exchange exchange;
    SHARED uint32_t bests[THREADS];
    const struct task task = find_task(&pass, pass.colour);
    uint32_t jump = (uint32_t)pass.jump, limit = (uint32_t)pass.limit;
    int chunk = task.chunk, padding = pass.chunks * CHUNK - pass.disparities;

    pair h[AXES][CHUNK];
    if (task.interior) {
        bests[thread_x()] = gather(h, &pass, memory, &task);
        pair vertical = chunk_envelope(h[0], splat_pair(jump));
        pair horizontal = chunk_envelope(h[1], splat_pair(jump));
        exchange.least[thread_x()] = make_int2(vertical, horizontal);
        exchange.ends[thread_x()] = make_int4(h[0][0], h[1][0], h[0][CHUNK - 1], h[1][CHUNK - 1]);
    }
    sync_threads();

    if (pass.decides && task.exists && chunk == 0)
        write_disparity(pixels + offset, pitch, &task,
                        task.interior ? best_disparity(bests, pass.chunks) : 0);
    if (task.interior) {
        finish_envelope(h, &exchange, chunk, pass.chunks, jump, limit);
        if (padding && chunk == pass.chunks - 1) {
            UNROLL
            for (int i = 1; i < CHUNK; i++)
                if (i >= CHUNK - padding)
                    h[0][i] = h[1][i] = splat_pair(limit);
        }
        exchange.sums[thread_x()] = chunk_sums(h);
    }
    sync_threads();

    if (!task.interior)
        return;
    uint32_t sums[DIRECTIONS];
    UNROLL
    for (int direction = 0; direction < DIRECTIONS; direction++)
        sums[direction] = -padding * limit;
    ROLLED
    for (int i = 0; i < pass.chunks; i++) {
        uint32_t more[DIRECTIONS];
        unpack_quad(more, exchange.sums[thread_x() - chunk + i]);
        UNROLL
        for (int direction = 0; direction < DIRECTIONS; direction++)
            sums[direction] += more[direction];
    }
    UNROLL
    for (int axis = 0; axis < AXES; axis++) {
        pair ceiling = make_pair(rounding_ceiling(sums[2 * axis], &pass),
                                 rounding_ceiling(sums[2 * axis + 1], &pass));
        UNROLL
        for (int i = 0; i < CHUNK; i++)
            h[axis][i] = max_pair(h[axis][i], add_min_pair(h[axis][i], splat_pair(1), ceiling));
        uint32_t sent[2][CHUNK_WORDS];
        unzip(sent[0], sent[1], h[axis]);
        UNROLL
        for (int side = 0; side < 2; side++)
            send_message(sent[side], &pass, memory, &task, 2 * axis + side);
    }
}

KERNEL(THREADS, 1)
decide(GLOBAL uint8_t *memory, struct pyramid_pass pass, GLOBAL uint8_t *pixels, int64_t offset,
       int64_t pitch)
{
    SHARED uint32_t bests[THREADS];
    const struct task task = find_task(&pass, pass.colour);
    pair unused[AXES][CHUNK];
    if (task.interior)
        bests[thread_x()] = gather(unused, &pass, memory, &task);
    sync_threads();
    if (task.exists && task.chunk == 0)
        write_disparity(pixels + offset, pitch, &task,
                        task.interior ? best_disparity(bests, pass.chunks) : 0);
}

/* Seeded numbers that are the same on every machine. C leaves the order of arguments, operands and
 * initialisers open, so draw at most once between two sequence points. */
#ifndef VXL_CONFORMANCE_RANDOM_H
#define VXL_CONFORMANCE_RANDOM_H

#include <stdint.h>

struct random {
    uint64_t state;
};

/* SplitMix64. */
static inline uint64_t random_bits(struct random *random)
{
    uint64_t bits = random->state += 0x9E3779B97F4A7C15;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    return bits ^ bits >> 31;
}

/* A number that depends on both. */
static inline uint64_t mix(uint64_t hash, uint64_t number)
{
    struct random random = {hash};
    random.state = random_bits(&random) + number;
    return random_bits(&random);
}

static inline int below(struct random *random, int count)
{
    return (int)((random_bits(random) >> 32) * (uint64_t)count >> 32);
}

/* Both ends included. */
static inline int between(struct random *random, int low, int high)
{
    return low + below(random, high - low + 1);
}

static inline bool one_in(struct random *random, int count)
{
    return below(random, count) == 0;
}

static inline double uniform(struct random *random, double low, double high)
{
    return low + (high - low) * ((double)(random_bits(random) >> 11) * 0x1p-53);
}

#endif

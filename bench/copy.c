/* The ways to copy memory of which the benchmark takes the fastest as its limit. limit.py compiles
 * and loads this. */
#include <stddef.h>
#include <string.h>
#ifdef __AVX__
#include <immintrin.h>
#endif

enum way {
    WHOLE,
    PIECES, /* too short for memcpy to bypass the cache, or to use a string instruction */
    STREAMING,
};

enum {
    LINE = 64,
    PIECE = 2048,
};

static void copy_part(char *to, const char *from, size_t size, enum way way)
{
    size_t done = 0;
    /* The compiler would inline a memcpy whose size it knows. */
    volatile size_t piece = PIECE;
    for (; way == PIECES && done + PIECE <= size; done += PIECE)
        memcpy(to + done, from + done, piece);
#ifdef __AVX__
    if (way == STREAMING) {
        for (; done + sizeof(__m256) <= size; done += sizeof(__m256))
            _mm256_stream_ps((float *)(to + done), _mm256_load_ps((const float *)(from + done)));
        _mm_sfence();
    }
#endif
    memcpy(to + done, from + done, size - done);
}

struct copy {
    char *to, *from; /* each on a cache line */
    size_t size, threads;
    enum way way;
};

void run_copy(const struct copy *copy);
void run_copy(const struct copy *copy)
{
    if (copy->threads == 1) {
        copy_part(copy->to, copy->from, copy->size, copy->way);
        return;
    }
    size_t share = copy->size / copy->threads / LINE * LINE;
#pragma omp parallel for num_threads(copy->threads)
    for (size_t i = 0; i < copy->threads; i++) {
        size_t start = i * share, size = i + 1 < copy->threads ? share : copy->size - start;
        copy_part(copy->to + start, copy->from + start, size, copy->way);
    }
}

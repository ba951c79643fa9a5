/* Stores that go past the caches. An ordinary store first reads its line from memory, which is a
 * third of a large copy's traffic. Arm cores leave that out by themselves. */
#include <pthread.h>

#include "targets/cpu/group.h"

#ifdef __x86_64__
#include <emmintrin.h>

static size_t cache_bytes;

/* sysconf adds up the caches of a whole package, of which one core reaches only its own. */
static void find_cache(void)
{
    char text[32];
    FILE *file = fopen("/sys/devices/system/cpu/cpu0/cache/index3/size", "re");
    if (!file)
        return;
    if (fgets(text, sizeof(text), file))
        cache_bytes = strtoul(text, nullptr, 10) * 1024;
    fclose(file);
}

bool vxl_is_worth_streaming(size_t bytes)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, find_cache);
    return cache_bytes && bytes > cache_bytes + cache_bytes / 2;
}

void vxl_stream(uint8_t *to, const uint8_t *from, size_t bytes)
{
    size_t done = VXL_MIN(-(uintptr_t)to % sizeof(__m128i), bytes);
    if (done)
        memcpy(to, from, done);
    _Pragma("GCC unroll 4") for (; done + sizeof(__m128i) <= bytes; done += sizeof(__m128i))
        _mm_stream_si128((__m128i *)(to + done), _mm_loadu_si128((const __m128i_u *)(from + done)));
    if (done < bytes)
        memcpy(to + done, from + done, bytes - done);
}

void vxl_finish_streaming(void)
{
    _mm_sfence();
}

#else

bool vxl_is_worth_streaming(size_t)
{
    return false;
}

void vxl_stream(uint8_t *to, const uint8_t *from, size_t bytes)
{
    memcpy(to, from, bytes);
}

void vxl_finish_streaming(void) {}

#endif

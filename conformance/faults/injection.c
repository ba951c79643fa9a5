/* This program's malloc and its kin stand in for the C library's, and so also serve stdio and
 * libyaml. A sanitizer has them already, and then the linker routes vxlite's own calls here. */
#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "conformance/faults/faults.h"
#include "runtime/registry.h"

#if SANITIZED
#define OURS(name) __wrap_##name
#define THEIRS(name) __real_##name
#define THEIR_ALIGNED_ALLOC __real_aligned_alloc
#else
#define OURS(name) name
#define THEIRS(name) __libc_##name
#define THEIR_ALIGNED_ALLOC __libc_memalign
#endif

void *THEIRS(malloc)(size_t size);
void *THEIRS(calloc)(size_t nmemb, size_t size);
void *THEIRS(realloc)(void *ptr, size_t size);
void *THEIR_ALIGNED_ALLOC(size_t alignment, size_t size);
void THEIRS(free)(void *ptr);
int __real_pthread_create(pthread_t *thread, const pthread_attr_t *attributes,
                          void *(*start)(void *), void *argument);

static atomic_long requests, failing;
static atomic_bool is_lasting, has_failed, is_tracking;
/* The C library keeps what it allocates for a thread, along with the thread's stack. */
static thread_local bool is_starting_thread;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *live[1 << 16];
static size_t live_count;

void schedule_fault(long number, bool lasts)
{
    requests = 0;
    has_failed = false;
    is_lasting = lasts;
    failing = number;
}

bool end_faults(void)
{
    failing = 0;
    return has_failed;
}

long count_requests(void)
{
    return requests;
}

static bool fails_now(void)
{
    long due = failing, number = is_starting_thread ? 0 : ++requests;
    if (!due || number < due || (number > due && !is_lasting))
        return false;
    has_failed = true;
    errno = ENOMEM;
    return true;
}

void track_blocks(void)
{
    live_count = 0;
    is_tracking = true;
}

size_t count_leaks(void)
{
    vxl_empty_quarantine();
    is_tracking = false;
    return live_count;
}

static void *remember(void *block)
{
    if (!block || !is_tracking || is_starting_thread)
        return block;
    pthread_mutex_lock(&lock);
    if (live_count == COUNT(live))
        abort();
    live[live_count++] = block;
    pthread_mutex_unlock(&lock);
    return block;
}

static void forget(const void *block)
{
    if (!block || !is_tracking)
        return;
    pthread_mutex_lock(&lock);
    size_t count = live_count;
    while (count > 0 && live[count - 1] != block)
        count--;
    if (count > 0)
        live[count - 1] = live[--live_count];
    pthread_mutex_unlock(&lock);
}

[[gnu::visibility("default")]] void *OURS(malloc)(size_t size)
{
    return fails_now() ? nullptr : remember(THEIRS(malloc)(size));
}

[[gnu::visibility("default")]] void *OURS(calloc)(size_t nmemb, size_t size)
{
    return fails_now() ? nullptr : remember(THEIRS(calloc)(nmemb, size));
}

[[gnu::visibility("default")]] void *OURS(realloc)(void *ptr, size_t size)
{
    if (fails_now())
        return nullptr;
    forget(ptr);
    return remember(THEIRS(realloc)(ptr, size));
}

[[gnu::visibility("default")]] void *OURS(aligned_alloc)(size_t alignment, size_t size)
{
    return fails_now() ? nullptr : remember(THEIR_ALIGNED_ALLOC(alignment, size));
}

[[gnu::visibility("default")]] void OURS(free)(void *ptr)
{
    forget(ptr);
    THEIRS(free)(ptr);
}

int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *attributes,
                          void *(*start)(void *), void *argument)
{
    if (fails_now())
        return EAGAIN;
    is_starting_thread = true;
    int error = __real_pthread_create(thread, attributes, start, argument);
    is_starting_thread = false;
    return error;
}

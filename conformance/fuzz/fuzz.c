#include "conformance/fuzz/fuzz.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

/* A large object then fails to be allocated, which keeps each run short. libFuzzer needs 21 MB. */
const char *__asan_default_options(void)
{
    return "allocator_may_return_null=1:max_allocation_size_mb=24:quarantine_size_mb=32";
}

void report_broken(const char *claim)
{
    fprintf(stderr, "expected %s; the latest error was: %s\n", claim, vxy_error_text());
    abort();
}

/* Real descriptors, since the readers ask for a file's size. */
static int descriptors[2];

void serve(enum served which, const void *bytes, size_t size)
{
    if (!descriptors[which])
        descriptors[which] = memfd_create("served", 0);
    REQUIRE(ftruncate(descriptors[which], (off_t)size) == 0);
    REQUIRE(pwrite(descriptors[which], bytes, size, 0) == (ssize_t)size);
}

FILE *fuzz_fopen(const char *path, const char *)
{
    int descriptor = descriptors[strcmp(path, GRAPH_PATH) == 0 ? SERVED_GRAPH : SERVED_DATA];
    REQUIRE(lseek(descriptor, 0, SEEK_SET) == 0);
    return fdopen(fcntl(descriptor, F_DUPFD_CLOEXEC, 0), "rb");
}

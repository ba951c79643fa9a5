/* The CUDA stand-in, as a driver that fails on demand. */
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

#include "conformance/backends/failures.h"
#include "conformance/standin/standin.h"

static typeof(standin_read_counters) *read_counters;

static const char *start(void)
{
    void *driver = dlopen("libcuda.so.1", RTLD_NOW);
    if (driver)
        *(void **)&read_counters = dlsym(driver, "standin_read_counters");
    return read_counters ? nullptr : "the CUDA stand-in is not in use";
}

static void fail_at(size_t call)
{
    char text[32];
    snprintf(text, sizeof text, "%zu", call);
    setenv("STANDIN_FAIL_CALL", text, 1);
}

static struct driver_state state(void)
{
    struct standin_counters now = {};
    read_counters(&now);
    return (struct driver_state){now.fallible_calls, now.failed_call,
                                 now.contexts || now.allocations || now.pinned_bytes ||
                                     now.streams || now.events || now.modules || now.queued};
}

const struct failing_driver failing_cuda = {
    .target = "cuda",
    .name = "CUDA",
    /* Pinning costs only speed, and a cached binary that does not load is compiled again. */
    .harmless = "cuMemHostRegister_v2, cuModuleLoadData",
    .start = start,
    .fail_at = fail_at,
    .state = state,
};

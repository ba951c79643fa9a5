/* What the files of the stand-in driver share. One lock guards all of it. */
#ifndef VXL_STANDIN_DRIVER_H
#define VXL_STANDIN_DRIVER_H

#include <cuda.h>

#include "conformance/standin/kernel.h"
#include "conformance/standin/setting.h"
#include "conformance/standin/standin.h"

enum {
    MAX_BLOCK_THREADS = 1024,
    GARBAGE = 0xA5,
};

struct CUctx_st {
    int ordinal;
    unsigned retained;
    size_t allocated_bytes;
    CUstream default_stream;
};

extern struct standin_counters standin_counters;

[[noreturn]] void standin_abort(const char *format, ...) __attribute__((format(printf, 1, 2)));

#define REQUIRE(condition)                                                                         \
    ((condition) ? (void)0 : standin_abort("%s requires %s", __func__, #condition))

/* Zeroed, and never NULL. */
void *standin_new(size_t size);

/* Takes the lock for a call that needs a current context, and gives that. */
CUcontext standin_enter(void);
CUresult standin_leave(CUresult result);

/* Under the lock: counts a call that can fail, and says whether STANDIN_FAIL_CALL wants it to. */
bool standin_fails(const char *call);

/* Where size bytes of the context's memory really are. Aborts if they are not all allocated. */
char *standin_resolve(CUcontext context, CUdeviceptr pointer, size_t size);

/* Work on a stream: the first member of a block from malloc. It is freed after it has run. */
struct standin_work {
    struct standin_work *next;
    CUcontext context;
    unsigned long long ticket; /* counts up across all streams */
    void (*run)(struct standin_work *work);
};

void standin_enqueue(CUcontext context, CUstream stream, struct standin_work *work);
void standin_drain(CUcontext context, CUstream stream);
void standin_drain_context(CUcontext context);

void standin_run_grid(const struct standin_kernel *kernel, struct standin_index grid,
                      struct standin_index size, void *const *arguments);

#endif

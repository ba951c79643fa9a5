/* A GPU driver whose calls can be made to fail. */
#ifndef VXL_CONFORMANCE_BACKENDS_FAILURES_H
#define VXL_CONFORMANCE_BACKENDS_FAILURES_H

#include <VX/vx.h>

struct driver_state {
    size_t calls;            /* those that can fail, since the process began */
    const char *failed_call; /* the latest that was made to */
    bool holds_something;
};

struct failing_driver {
    const char *target;
    const char *name;     /* as messages have it */
    const char *harmless; /* the calls whose failure need not be reported */
    vx_status status;     /* that every other one must give, or 0 for any error */
    /* Returns NULL, or why it cannot be used. */
    const char *(*start)(void);
    void (*fail_at)(size_t call);
    struct driver_state (*state)(void);
};

extern const struct failing_driver failing_opencl, failing_cuda;

#endif

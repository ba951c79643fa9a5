/* What a test can ask of the stand-in for the NVIDIA driver. These variables are read on each use:
 *
 *   STANDIN_DEVICES           how many devices there are, 0 to 8 (1)
 *   STANDIN_MEMORY_MB         each device's memory (half of the host's)
 *   STANDIN_ARCHITECTURE      their compute capability (90)
 *   STANDIN_DRIVER_VERSION    the CUDA version that the driver supports (13000)
 *   STANDIN_NO_NVRTC          1: NVRTC does not start
 *   STANDIN_FAIL_COMPILE      1: every compile fails
 *   STANDIN_FAIL_CALL         N: the call that takes fallible_calls to N fails
 *   STANDIN_FAIL_PIN          1: the application's memory cannot be pinned
 *   STANDIN_ONE_ARCHITECTURE  1: the real NVRTC checks a source for sm_90 or sm_87, not both
 *   STANDIN_VERBOSE           1: print each new kernel's registers, file and compile times
 *
 * A call that the driver's documentation forbids aborts with a message, so that it cannot go
 * unnoticed where the caller ignores the result. */
#ifndef VXL_STANDIN_H
#define VXL_STANDIN_H

#include <stddef.h>

struct standin_counters {
    /* Alive now. */
    size_t contexts, allocations, allocated_bytes, pinned_bytes, streams, events, modules;
    size_t queued; /* copies and launches that wait for a synchronisation */
    /* Asked for since the process began. */
    size_t uploads, uploaded_bytes, downloads, downloaded_bytes, strided_copies;
    size_t launches, waits, allocation_calls, module_loads;
    size_t fallible_calls;   /* all that create, copy, launch or wait */
    const char *failed_call; /* the latest that STANDIN_FAIL_CALL chose */
};

/* Only the stand-in's libcuda.so.1 has this symbol. */
void standin_read_counters(struct standin_counters *counters);

#endif

/* What the files of the stand-in for NVRTC share. */
#ifndef VXL_STANDIN_COMPILER_H
#define VXL_STANDIN_COMPILER_H

#include <stdio.h>

#include "conformance/standin/setting.h"

struct standin_job {
    const char *source;
    const char *const *options; /* without the architecture */
    int option_count;
    FILE *log;
};

/* Builds the source for the CPU and checks it with the real NVRTC, unless an earlier run did both.
 * Gives the path of the shared library, in PATH_MAX bytes. */
bool standin_compile(const struct standin_job *job, char *library);

/* Whether the real NVRTC compiles the source for each architecture, with no register spill. True
 * where it is not installed. */
bool standin_check(const struct standin_job *job);

enum {
    MAX_OPTIONS = 32
};

#endif

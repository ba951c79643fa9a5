/* The tests' on-off environment variables. */
#ifndef VXL_CONFORMANCE_SWITCH_H
#define VXL_CONFORMANCE_SWITCH_H

#include <stdlib.h>
#include <string.h>

static inline bool is_on(const char *variable)
{
    const char *value = getenv(variable);
    return value && *value && strcmp(value, "0") != 0;
}

#endif

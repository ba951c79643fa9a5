/* What Linux says about the process under test. */
#ifndef VXL_CONFORMANCE_PROCESS_H
#define VXL_CONFORMANCE_PROCESS_H

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The number after a key such as "VmRSS:" in a status file, or -1. Sizes are in kB. */
static inline long long status_number_in(const char *path, const char *key)
{
    char line[256];
    long long number = -1;
    FILE *status = fopen(path, "r");
    if (!status)
        return number;
    while (number < 0 && fgets(line, sizeof line, status))
        if (strncmp(line, key, strlen(key)) == 0)
            number = strtoll(line + strlen(key), nullptr, 10);
    fclose(status);
    return number;
}

static inline long long status_number(const char *key)
{
    return status_number_in("/proc/self/status", key);
}

static inline size_t count_descriptors(void)
{
    glob_t found = {};
    size_t count = glob("/proc/self/fd/*", 0, nullptr, &found) == 0 ? found.gl_pathc : 0;
    globfree(&found);
    return count;
}

#endif

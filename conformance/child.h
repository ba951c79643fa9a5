/* A check that runs in a forked child. */
#ifndef VXL_CONFORMANCE_CHILD_H
#define VXL_CONFORMANCE_CHILD_H

#include <sys/wait.h>
#include <unistd.h>

#include "conformance/suite.h"

static inline void assert_in_child(bool (*succeeds)(void))
{
    pid_t child = fork();
    if (child == 0)
        _exit(succeeds() ? 0 : 1);
    int status = -1;
    ck_assert_int_eq(waitpid(child, &status, 0), child);
    ck_assert_int_eq(status, 0);
}

#endif

/* Each test runs in an empty folder of its own, with a context. */
#ifndef VXL_CONFORMANCE_RUNNER_SCRATCH_H
#define VXL_CONFORMANCE_RUNNER_SCRATCH_H

#include <string.h>
#include <sys/types.h>

#include "conformance/suite.h"

#define COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))

#define ASSERT_HAS(text, part)                                                                     \
    ck_assert_msg(strstr(text, part), "expected \"%s\" in \"%.1500s\"", part, text)

extern vx_context context;

/* A case whose tests get the folder and the context, and must release all that they create. */
TCase *add_scratch_case(Suite *suite, const char *name);

void write_bytes(const char *path, const void *bytes, size_t size);
void write_text(const char *path, const char *text);

/* With a NUL after the bytes. Valid until the next call. size may be NULL. */
const char *read_bytes(const char *path, size_t *size);

/* Says that the named test is skipped, if it has to be. */
bool have_test_data(const char *test);

/* Runs a program, which ends its list of arguments with NULL, and returns its exit status. Its
 * output goes to the files "stdout" and "stderr". */
int run_program(const char *const *arguments);
/* The same, without waiting for it. */
pid_t start_program(const char *const *arguments);

/* That the file holds that text somewhere. */
void assert_printed(const char *path, const char *part);

#define COMMAND (VXL_BINARY_DIR "/bin/vxlite")
#define VXLITE(...) run_program((const char *[]){COMMAND, __VA_ARGS__, nullptr})
#define ASSERT_RUNS(...)                                                                           \
    do {                                                                                           \
        int exit_ = VXLITE(__VA_ARGS__);                                                           \
        ck_assert_msg(exit_ == 0, "exit %d: %.1500s", exit_, read_bytes("stderr", nullptr));       \
    } while (0)

void add_seeing_tests(Suite *suite);
void add_mistake_tests(Suite *suite);
void add_limit_tests(Suite *suite);
void add_op_tests(Suite *suite);
void add_example_tests(Suite *suite);

#endif

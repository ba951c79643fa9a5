#include "conformance/runner/scratch.h"

#include <fcntl.h>
#include <ftw.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

vx_context context;

static char folder[4096];
static char *contents;
static vx_uint32 references_at_start;

static vx_uint32 count_references(void)
{
    vx_uint32 count = 0;
    ASSERT_OK(vxQueryContext(context, VX_CONTEXT_REFERENCES, &count, sizeof count));
    return count;
}

static void set_up(void)
{
    snprintf(folder, sizeof folder, "%s/scratch-XXXXXX", VXL_BINARY_DIR);
    ck_assert_ptr_nonnull(mkdtemp(folder));
    ck_assert_int_eq(chdir(folder), 0);
    context = vxCreateContext();
    references_at_start = count_references();
}

static int remove_entry(const char *path, const struct stat *, int, struct FTW *)
{
    return remove(path);
}

static void tear_down(void)
{
    ck_assert_uint_eq(count_references(), references_at_start);
    ASSERT_OK(vxReleaseContext(&context));
    ck_assert_int_eq(chdir(VXL_BINARY_DIR), 0);
    ck_assert_int_eq(nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS), 0);
    free(contents);
    contents = nullptr;
}

TCase *add_scratch_case(Suite *suite, const char *name)
{
    TCase *tests = tcase_create(name);
    tcase_add_checked_fixture(tests, set_up, tear_down);
    suite_add_tcase(suite, tests);
    return tests;
}

void write_bytes(const char *path, const void *bytes, size_t size)
{
    FILE *file = fopen(path, "wb");
    ck_assert_ptr_nonnull(file);
    size_t written = fwrite(bytes, 1, size, file);
    ck_assert_int_eq(fclose(file), 0);
    ck_assert_uint_eq(written, size);
}

void write_text(const char *path, const char *text)
{
    write_bytes(path, text, strlen(text));
}

const char *read_bytes(const char *path, size_t *size)
{
    struct stat info;
    ck_assert_msg(stat(path, &info) == 0, "%s is missing", path);
    free(contents);
    contents = calloc(info.st_size + 1, 1);
    FILE *file = fopen(path, "rb");
    ck_assert(contents && file);
    size_t count = fread(contents, 1, info.st_size, file);
    fclose(file);
    if (size)
        *size = count;
    return contents;
}

bool have_test_data(const char *test)
{
    bool present = access(TEST_DATA_DIR, R_OK) == 0;
    if (!present)
        printf("%s: skipped, because %s is absent\n", test, TEST_DATA_DIR);
    fflush(stdout);
    return present;
}

pid_t start_program(const char *const *arguments)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, 1, "stdout", O_WRONLY | O_CREAT | O_TRUNC, 0644);
    posix_spawn_file_actions_addopen(&actions, 2, "stderr", O_WRONLY | O_CREAT | O_TRUNC, 0644);
    pid_t child = 0;
    int error =
        posix_spawn(&child, arguments[0], &actions, nullptr, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    ck_assert_msg(error == 0, "%s: %s", arguments[0], strerror(error));
    return child;
}

int run_program(const char *const *arguments)
{
    pid_t child = start_program(arguments);
    int status = 0;
    ck_assert_int_eq(waitpid(child, &status, 0), child);
    /* A sanitizer's report also ends in the status 1. */
    const char *errors = read_bytes("stderr", nullptr);
    ck_assert_msg(WIFEXITED(status) && !strstr(errors, "Sanitizer") &&
                      !strstr(errors, "runtime error"),
                  "%s crashed: %.1500s", arguments[0], errors);
    return WEXITSTATUS(status);
}

void assert_printed(const char *path, const char *part)
{
    const char *text = read_bytes(path, nullptr);
    ASSERT_HAS(text, part);
}

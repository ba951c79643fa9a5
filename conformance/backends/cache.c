/* The caches of programs, in memory and on disk. */
#include <fcntl.h>
#include <ftw.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "conformance/backends/harness.h"
#include "targets/gpu/disk_cache.h"

static const char increment[] = "KERNEL(1, 1) test(GLOBAL int *p) { *p += 1; }";

static char folder[] = P_tmpdir "/vxlite-test-XXXXXX";

/* The test works in a new folder, with its cache in cache/below. */
static void enter_folder(void)
{
    ck_assert_ptr_nonnull(mkdtemp(folder));
    ck_assert_int_eq(chdir(folder), 0);
    setenv("VXLITE_CACHE_DIR", "cache/below", 1);
    unsetenv("VXLITE_CACHE_MB");
}

static int remove_file(const char *path, const struct stat *, int, struct FTW *)
{
    return remove(path);
}

static void remove_folder(void)
{
    ck_assert_int_eq(nftw(folder, remove_file, 8, FTW_DEPTH | FTW_PHYS), 0);
}

/* Gives the number of files in the cache, and the path of one. */
static size_t list_files(char path[PATH_MAX])
{
    glob_t found = {};
    size_t count = glob("cache/below/*", 0, nullptr, &found) == 0 ? found.gl_pathc : 0;
    snprintf(path, PATH_MAX, "%s", count ? found.gl_pathv[0] : "");
    globfree(&found);
    return count;
}

static void write_file(const char *path, off_t offset, const char *text)
{
    int file = open(path, O_WRONLY | O_CREAT, 0600);
    ck_assert_int_eq(pwrite(file, text, strlen(text), offset), (ssize_t)strlen(text));
    close(file);
}

static unsigned compiles, unloads;

static vx_status counted_compile(struct vxl_device *device, const char *source, void **program,
                                 void **binary, size_t *size)
{
    compiles++;
    return target->backend->compile(device, source, program, binary, size);
}

/* Runs a kernel on a newly opened device, as the next process would. */
static bool needs_compile(const char *identity)
{
    struct vxl_queue *queue = open_gpu();
    struct vxl_backend counting = *target->backend;
    counting.compile = counted_compile;
    queue->device->backend = &counting;
    if (identity)
        snprintf(queue->device->identity, sizeof queue->device->identity, "%s", identity);
    compiles = 0;
    int value = 0;
    run_kernel(queue, increment, &value, sizeof value, 1, 1);
    run_kernel(queue, increment, &value, sizeof value, 1, 1);
    ck_assert_int_eq(value, 2);
    ck_assert_uint_le(compiles, 1);
    close_gpu(queue);
    return compiles;
}

START_TEST(damage_costs_one_compile)
{
    enter_folder();
    ck_assert(needs_compile(nullptr));
    ck_assert(!needs_compile(nullptr));
    char path[PATH_MAX];
    ck_assert_uint_eq(list_files(path), 1);
    write_file(path, 20, "damage");
    ck_assert(needs_compile(nullptr));
    ck_assert_int_eq(truncate(path, 100), 0);
    ck_assert(needs_compile(nullptr));
    ck_assert(!needs_compile(nullptr));
    ck_assert_uint_eq(list_files(path), 1);
    remove_folder();
}
END_TEST

START_TEST(a_stale_binary_costs_one_compile)
{
    enter_folder();
    struct vxl_disk_cache cache;
    ASSERT_OK(vxl_disk_cache_configure(&cache));
    char *source = vxl_program_source(target->backend->dialect, increment);
    static const char refused[256] = "a sound entry, but no binary that the driver knows";
    vxl_disk_cache_write(&cache, "driver 1", source, refused, sizeof refused);
    free(source);
    ck_assert(needs_compile("driver 1"));
    ck_assert(!needs_compile("driver 1"));
    ck_assert(needs_compile("driver 2"));
    remove_folder();
}
END_TEST

START_TEST(an_unwritable_or_disabled_cache_only_compiles)
{
    enter_folder();
    write_file("cache", 0, "a file where a folder should be");
    ck_assert(needs_compile(nullptr));
    ck_assert(needs_compile(nullptr));
    ck_assert_int_eq(remove("cache"), 0);
    setenv("VXLITE_CACHE_MB", "0", 1);
    ck_assert(needs_compile(nullptr));
    ck_assert_int_ne(access("cache", F_OK), 0);
    remove_folder();
}
END_TEST

void add_cache_tests(TCase *tests)
{
    tcase_add_test(tests, damage_costs_one_compile);
    tcase_add_test(tests, a_stale_binary_costs_one_compile);
    tcase_add_test(tests, an_unwritable_or_disabled_cache_only_compiles);
}

START_TEST(the_environment_gives_the_folder_and_the_limit)
{
    struct vxl_disk_cache cache;
    static const char *const steps[][2] = {
        {"VXLITE_CACHE_DIR", "/x"}, {"XDG_CACHE_HOME", "/x/vxlite"}, {"HOME", "/x/.cache/vxlite"}};
    for (size_t i = 0; i < VXL_COUNT(steps); i++)
        setenv(steps[i][0], "/x", 1);
    setenv("VXLITE_CACHE_MB", "3", 1);
    for (size_t i = 0; i < VXL_COUNT(steps); i++) {
        ASSERT_OK(vxl_disk_cache_configure(&cache));
        ck_assert_str_eq(cache.folder, steps[i][1]);
        ck_assert_uint_eq(cache.limit, 3 << 20);
        setenv(steps[i][0], "", 1);
    }
    ASSERT_OK(vxl_disk_cache_configure(&cache));
    ck_assert_uint_eq(cache.limit, 0);

    static const char *const wrong[] = {"-1", "1G", "99999999999999999999999"};
    for (size_t i = 0; i < VXL_COUNT(wrong); i++) {
        setenv("VXLITE_CACHE_MB", wrong[i], 1);
        ASSERT_FAILS(vxl_disk_cache_configure(&cache), VX_ERROR_INVALID_VALUE, wrong[i]);
    }
}
END_TEST

static const struct vxl_disk_cache small_cache = {"cache/below", 10000};

static bool holds(const char *source)
{
    size_t size;
    void *binary = vxl_disk_cache_read(&small_cache, "device", source, &size);
    free(binary);
    return binary != nullptr;
}

START_TEST(any_changed_byte_is_a_miss)
{
    enter_folder();
    char path[PATH_MAX];
    vxl_disk_cache_write(&small_cache, "device", "source", "binary", 6);
    ck_assert_uint_eq(list_files(path), 1);
    struct stat status;
    ck_assert_int_eq(stat(path, &status), 0);
    for (off_t at = 0; at <= status.st_size; at++) {
        ck_assert(holds("source"));
        write_file(path, at, "?");
        ck_assert(!holds("source"));
        ck_assert_int_eq(truncate(path, at - (at == status.st_size)), 0);
        ck_assert(!holds("source"));
        vxl_disk_cache_write(&small_cache, "device", "source", "binary", 6);
    }
    remove_folder();
}
END_TEST

/* File times can be coarse, so the test makes every entry a minute older itself. */
static void age_entries(void)
{
    glob_t found;
    ck_assert_int_eq(glob("cache/below/*", 0, nullptr, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        struct stat status;
        ck_assert_int_eq(stat(found.gl_pathv[i], &status), 0);
        status.st_mtim.tv_sec -= 60;
        const struct timespec times[] = {status.st_mtim, status.st_mtim};
        ck_assert_int_eq(utimensat(AT_FDCWD, found.gl_pathv[i], times, 0), 0);
    }
    globfree(&found);
}

START_TEST(the_least_recently_used_entry_goes)
{
    static const char binary[20000];
    static const char *const sources[] = {"a", "b", "c"};
    enter_folder();
    for (size_t i = 0; i < VXL_COUNT(sources); i++) {
        vxl_disk_cache_write(&small_cache, "device", sources[i], binary, 3000);
        write_file("cache/below/notes.txt", 50000, "not the cache's");
        age_entries();
    }
    ck_assert(holds("a"));
    vxl_disk_cache_write(&small_cache, "device", "d", binary, 3000);
    vxl_disk_cache_write(&small_cache, "device", "too large", binary, sizeof binary);
    ck_assert(holds("a") && !holds("b") && holds("c") && holds("d") && !holds("too large"));
    ck_assert_int_eq(access("cache/below/notes.txt", F_OK), 0);
    remove_folder();
}
END_TEST

START_TEST(processes_never_see_half_an_entry)
{
    static const struct vxl_disk_cache cache = {"cache/below", 1 << 20};
    static char binary[50000];
    enter_folder();
    for (int child = 1; child <= 3; child++) {
        if (fork() != 0)
            continue;
        bool whole = true;
        memset(binary, child, sizeof binary);
        for (int i = 0; i < 50 && whole; i++) {
            size_t size = 0;
            vxl_disk_cache_write(&cache, "device", "source", binary, sizeof binary);
            char *found = vxl_disk_cache_read(&cache, "device", "source", &size);
            whole = found && size == sizeof binary && memcmp(found, found + 1, size - 1) == 0;
            free(found);
        }
        _exit(!whole);
    }
    for (int child = 1, status; child <= 3; child++)
        ck_assert(wait(&status) > 0 && status == 0);
    char path[PATH_MAX];
    ck_assert_uint_eq(list_files(path), 1);
    remove_folder();
}
END_TEST

static vx_status pretend_compile(struct vxl_device *device, const char *, void **program,
                                 void **binary, size_t *size)
{
    ck_assert(!binary && !size);
    compiles++;
    *program = device;
    return VX_SUCCESS;
}

static void pretend_unload(struct vxl_device *device, void *program)
{
    ck_assert_ptr_eq(program, device);
    unloads++;
}

static void pretend_close(struct vxl_device *) {}

START_TEST(memory_keeps_programs_in_use_and_a_few_more)
{
    static const struct vxl_backend backend = {.dialect = "",
                                               .compile = pretend_compile,
                                               .unload = pretend_unload,
                                               .close = pretend_close};
    setenv("VXLITE_CACHE_MB", "0", 1);
    struct vxl_device device = {.backend = &backend};
    struct vxl_program *held, *program;
    ASSERT_OK(vxl_program_get(&device, "held", &held));
    for (int i = 0; i < 400; i++) {
        char text[16];
        snprintf(text, sizeof text, "%d", i % 2 ? i : 0);
        ASSERT_OK(vxl_program_get(&device, text, &program));
        vxl_program_put(program);
    }
    ASSERT_OK(vxl_program_get(&device, "held", &program));
    ck_assert_ptr_eq(program, held);
    ck_assert_uint_eq(compiles, 202);
    ck_assert_uint_eq(compiles - unloads, 1 + 64);
    vxl_program_put(program);
    vxl_program_put(held);
    vxl_gpu_close(&device);
    ck_assert_uint_eq(unloads, compiles);
}
END_TEST

START_TEST(an_embedded_file_is_included_once)
{
    char *source = vxl_program_source("", "#include \"targets/gpu/kernel/exact.h\"\n"
                                          "#include \"absent.h\"");
    const char *guard = strstr(source, "#define VXL_GPU_EXACT_H");
    ck_assert_ptr_nonnull(guard);
    ck_assert_ptr_null(strstr(guard + 1, "#define VXL_GPU_EXACT_H"));
    ck_assert_ptr_nonnull(strstr(guard, "#line 1 \"program\"\n\n#include \"absent.h\"\n"));
    free(source);
}
END_TEST

void add_cache_policy_tests(TCase *tests)
{
    tcase_add_test(tests, the_environment_gives_the_folder_and_the_limit);
    tcase_add_test(tests, any_changed_byte_is_a_miss);
    tcase_add_test(tests, the_least_recently_used_entry_goes);
    tcase_add_test(tests, processes_never_see_half_an_entry);
    tcase_add_test(tests, memory_keeps_programs_in_use_and_a_few_more);
    tcase_add_test(tests, an_embedded_file_is_included_once);
}

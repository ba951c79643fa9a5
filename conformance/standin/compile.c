/* Builds CUDA source as a shared library, with the host's C++ compiler and cuda_on_cpu.hpp. */
#include <ctype.h>
#include <fcntl.h>
#include <limits.h>
#include <spawn.h>
#include <stdint.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "conformance/standin/compiler.h"
#include "conformance/standin/kernel.h"

/* The files of one build, in a folder of its own. */
enum file {
    SOURCE,
    PREPROCESSED,
    LIBRARY,
    LOG,
    FILES
};

struct build {
    char folder[sizeof STANDIN_KERNEL_DIR + 16];
    char paths[FILES][sizeof STANDIN_KERNEL_DIR + 32];
};

static uint64_t hash_text(uint64_t state, const char *text)
{
    do
        state = (state ^ (uint8_t)*text) * 0x100000001b3;
    while (*text++);
    return state;
}

static double seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

/* From malloc, or NULL. */
static char *read_text(const char *path)
{
    char *text = nullptr;
    size_t size = 0;
    FILE *file = fopen(path, "re");
    if (!file)
        return nullptr;
    if (getdelim(&text, &size, '\0', file) < 0) {
        free(text);
        text = nullptr;
    }
    fclose(file);
    return text;
}

/* Starts the compiler, with its messages going to the log. Gives its process, or 0. */
static pid_t start(const struct build *build, const char *const *arguments)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, build->paths[LOG],
                                     O_WRONLY | O_CREAT | O_APPEND, 0644);
    pid_t process;
    int error =
        posix_spawn(&process, STANDIN_CXX, &actions, nullptr, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    return error ? 0 : process;
}

static bool succeeds(pid_t process)
{
    int status;
    return process && waitpid(process, &status, 0) == process && status == 0;
}

static bool preprocess(const struct build *build, const char *source)
{
    FILE *file = fopen(build->paths[SOURCE], "we");
    if (!file)
        return false;
    fputs(source, file);
    fclose(file);
    const char *const arguments[] = {STANDIN_CXX,
                                     "-std=c++23",
                                     "-E",
                                     "-w",
                                     "-nostdinc",
                                     "-I",
                                     STANDIN_SOURCE_DIR,
                                     "-include",
                                     "conformance/standin/cuda_on_cpu.hpp",
                                     build->paths[SOURCE],
                                     "-o",
                                     build->paths[PREPROCESSED],
                                     nullptr};
    return succeeds(start(build, arguments));
}

/* Skips what the preprocessor leaves between tokens: space, and lines that give a position. */
static const char *next_token(const char *at)
{
    while (isspace((unsigned char)*at) || *at == '#')
        at += *at == '#' ? strcspn(at, "\n") : 1;
    return at;
}

/* Each kernel is declared as `standin_bounds(THREADS))) NAME(`. Appends its description. */
static bool export_kernels(const struct build *build)
{
    static const char marker[] = "standin_bounds";
    char *text = read_text(build->paths[PREPROCESSED]);
    FILE *file = text ? fopen(build->paths[PREPROCESSED], "ae") : nullptr;
    for (const char *at = text; file && (at = strstr(at, marker));) {
        at += strlen(marker);
        const char *bounds = at;
        int depth = 0;
        do
            depth += (*at == '(') - (*at == ')');
        while (*at++ && depth > 0);
        int bounds_length = (int)(at - bounds);
        const char *name = next_token(at + strspn(at, ")"));
        int length = (int)strcspn(name, "( \n");
        fprintf(file,
                "extern \"C\" __attribute__((visibility(\"default\"))) const "
                "standin_kernel " STANDIN_KERNEL_PREFIX
                "%.*s = standin_describe(standin_entry<%.*s>{}, %.*s);\n",
                length, name, length, name, bounds_length, bounds);
    }
    free(text);
    return file && fclose(file) == 0;
}

static pid_t start_compiler(const struct build *build)
{
    /* clang-format off */
    const char *const arguments[] = {
        STANDIN_CXX, "-std=c++23", "-O1", "-march=native", "-pipe", "-w",
        "-ffp-contract=off", "-fno-math-errno", "-fno-strict-aliasing", "-fno-exceptions",
        "-fsanitize=alignment", "-fno-sanitize-recover=all", "-fvisibility=hidden",
        "-fPIC", "-shared", "-nostdlib", build->paths[PREPROCESSED],
        "-o", build->paths[LIBRARY], "-lm", nullptr};
    /* clang-format on */
    return start(build, arguments);
}

/* The host's compiler runs while NVRTC does. */
static bool build_and_check(const struct build *build, const struct standin_job *job)
{
    double began = seconds();
    bool prepared = preprocess(build, job->source) && export_kernels(build);
    pid_t compiler = prepared ? start_compiler(build) : 0;
    bool checked = standin_check(job);
    double check_ended = seconds();
    bool built = succeeds(compiler);
    if (standin_setting("STANDIN_VERBOSE", 0))
        fprintf(stderr, "CUDA stand-in: NVRTC ended after %.2f s, and all after %.2f s\n",
                check_ended - began, seconds() - began);
    if (checked && !built) {
        char *log = read_text(build->paths[LOG]);
        fprintf(job->log, "the stand-in's %s fails:\n%s", STANDIN_CXX, log ? log : "");
        free(log);
    }
    return checked && built;
}

bool standin_compile(const struct standin_job *job, char *library)
{
    static const char *const names[FILES] = {"source.cpp", "source.ii", "kernels.so", "log"};
    uint64_t key = hash_text(hash_text(0xcbf29ce484222325, STANDIN_STAMP), job->source);
    for (int i = 0; i < job->option_count; i++)
        key = hash_text(key, job->options[i]);
    key += standin_setting("STANDIN_ONE_ARCHITECTURE", 0);
    snprintf(library, PATH_MAX, "%s/%016llx.so", STANDIN_KERNEL_DIR, (unsigned long long)key);
    if (access(library, R_OK) == 0)
        return true;

    struct build build = {.folder = STANDIN_KERNEL_DIR "/XXXXXX"};
    mkdir(STANDIN_KERNEL_DIR, 0777);
    if (!mkdtemp(build.folder)) {
        fprintf(job->log, "error: cannot write in %s\n", STANDIN_KERNEL_DIR);
        return false;
    }
    for (int i = 0; i < FILES; i++)
        snprintf(build.paths[i], sizeof build.paths[i], "%s/%s", (char *){build.folder}, names[i]);
    bool done = build_and_check(&build, job) && rename(build.paths[LIBRARY], library) == 0;

    /* The source stays, for whoever debugs or tunes the kernel. */
    char source[PATH_MAX];
    snprintf(source, sizeof source, "%s/%016llx.cu", STANDIN_KERNEL_DIR, (unsigned long long)key);
    rename(build.paths[SOURCE], source);
    if (!done)
        fprintf(job->log, "the source is in %s\n", source);
    else if (standin_setting("STANDIN_VERBOSE", 0))
        fprintf(stderr, "CUDA stand-in: the source is in %s\n", source);
    for (int i = 0; i < FILES; i++)
        unlink(build.paths[i]);
    rmdir(build.folder);
    return done;
}

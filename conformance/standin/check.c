/* Compiles a source with the real NVRTC, which needs no GPU. */
#include <dlfcn.h>
#include <nvrtc.h>
#include <pthread.h>
#include <string.h>

#include "conformance/standin/compiler.h"

static struct {
    typeof(nvrtcCreateProgram) *create;
    typeof(nvrtcCompileProgram) *compile;
    typeof(nvrtcGetProgramLogSize) *log_size;
    typeof(nvrtcGetProgramLog) *log;
    typeof(nvrtcDestroyProgram) *destroy;
} real;

static void load(void)
{
    dlopen(STANDIN_REAL_BUILTINS, RTLD_NOW | RTLD_LOCAL);
    void *library = dlopen(STANDIN_REAL_NVRTC, RTLD_NOW | RTLD_LOCAL);
    if (!library)
        return;
    *(void **)&real.create = dlsym(library, "nvrtcCreateProgram");
    *(void **)&real.compile = dlsym(library, "nvrtcCompileProgram");
    *(void **)&real.log_size = dlsym(library, "nvrtcGetProgramLogSize");
    *(void **)&real.log = dlsym(library, "nvrtcGetProgramLog");
    *(void **)&real.destroy = dlsym(library, "nvrtcDestroyProgram");
}

/* ptxas reports "N bytes spill stores" for each function. */
static bool spills(const char *log)
{
    for (const char *at = log; (at = strstr(at, " bytes spill stores")); at++)
        if (at - log < 2 || strncmp(at - 2, " 0", 2) != 0)
            return true;
    return false;
}

static bool check_for(const struct standin_job *job, const char *architecture)
{
    const char *options[MAX_OPTIONS + 2] = {architecture, "--ptxas-options=-v"};
    memcpy(options + 2, job->options, (size_t)job->option_count * sizeof *options);
    nvrtcProgram program;
    if (real.create(&program, job->source, "vxlite", 0, nullptr, nullptr) != NVRTC_SUCCESS)
        return false;
    bool compiled = real.compile(program, job->option_count + 2, options) == NVRTC_SUCCESS;
    size_t size = 0;
    real.log_size(program, &size);
    char *log = calloc(size + 1, 1);
    if (log)
        real.log(program, log);
    real.destroy(&program);
    if (!log)
        return false;

    bool passed = compiled && !spills(log);
    if (!passed)
        fprintf(job->log, "%s with %s:\n%s", compiled ? "registers spill" : "the real NVRTC fails",
                architecture, log);
    if (standin_setting("STANDIN_VERBOSE", 0))
        fputs(log, stderr);
    free(log);
    return passed;
}

bool standin_check(const struct standin_job *job)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (!*STANDIN_REAL_NVRTC)
        return true;
    pthread_once(&once, load);
    if (!real.create) {
        fprintf(job->log, "error: cannot load %s\n", STANDIN_REAL_NVRTC);
        return false;
    }
    if (standin_setting("STANDIN_ONE_ARCHITECTURE", 0))
        return check_for(job, strlen(job->source) % 2 ? "-arch=sm_90" : "-arch=sm_87");
    return check_for(job, "-arch=sm_90") && check_for(job, "-arch=sm_87");
}

/* The stand-in for NVRTC's interface. Its cubin and its PTX both name a shared library. */
#include <limits.h>
#include <nvrtc.h>
#include <string.h>

#include "conformance/standin/compiler.h"
#include "conformance/standin/kernel.h"

static const int architectures[] = {75, 80, 86, 87, 89, 90, 100, 120};

enum {
    ARCHITECTURE_COUNT = sizeof architectures / sizeof *architectures
};

struct _nvrtcProgram {
    char *source, *log;
    bool has_cubin;
    char binary[sizeof STANDIN_BINARY_PREFIX + PATH_MAX];
};

nvrtcResult nvrtcVersion(int *major, int *minor)
{
    *major = 13;
    *minor = 0;
    return standin_setting("STANDIN_NO_NVRTC", 0) ? NVRTC_ERROR_INTERNAL_ERROR : NVRTC_SUCCESS;
}

const char *nvrtcGetErrorString(nvrtcResult result)
{
    return result == NVRTC_ERROR_COMPILATION ? "NVRTC_ERROR_COMPILATION" : "NVRTC_ERROR unknown";
}

nvrtcResult nvrtcGetNumSupportedArchs(int *numArchs)
{
    *numArchs = ARCHITECTURE_COUNT;
    return NVRTC_SUCCESS;
}

nvrtcResult nvrtcGetSupportedArchs(int *supportedArchs)
{
    memcpy(supportedArchs, architectures, sizeof architectures);
    return NVRTC_SUCCESS;
}

nvrtcResult nvrtcCreateProgram(nvrtcProgram *prog, const char *src, const char *, int numHeaders,
                               const char *const *headers, const char *const *includeNames)
{
    if (numHeaders || headers || includeNames)
        return NVRTC_ERROR_INVALID_INPUT;
    nvrtcProgram program = calloc(1, sizeof *program);
    char *source = strdup(src);
    if (!program || !source) {
        free(program);
        free(source);
        return NVRTC_ERROR_OUT_OF_MEMORY;
    }
    program->source = source;
    *prog = program;
    return NVRTC_SUCCESS;
}

nvrtcResult nvrtcDestroyProgram(nvrtcProgram *prog)
{
    free((*prog)->source);
    free((*prog)->log);
    free(*prog);
    *prog = nullptr;
    return NVRTC_SUCCESS;
}

/* The driver runs a cubin of the device's own architecture, and PTX of one that is no newer. */
static bool suits_device(const char *target, bool cubin)
{
    const char *number = target ? strchr(target, '_') : nullptr;
    long given = number ? strtol(number + 1, nullptr, 10) : 0;
    long device = standin_setting("STANDIN_ARCHITECTURE", 90);
    for (int i = 0; i < ARCHITECTURE_COUNT; i++)
        if (architectures[i] == given)
            return cubin ? given == device : given <= device;
    return false;
}

static bool compile(nvrtcProgram program, int count, const char *const *options, FILE *log)
{
    static const char prefix[] = "--gpu-architecture=";
    const char *others[MAX_OPTIONS], *target = nullptr;
    struct standin_job job = {.source = program->source, .options = others, .log = log};
    bool contracts = true;
    for (int i = 0; i < count; i++) {
        if (strncmp(options[i], prefix, strlen(prefix)) == 0)
            target = options[i] + strlen(prefix);
        else
            others[job.option_count++] = options[i];
        contracts &= strcmp(options[i], "--fmad=false") != 0;
    }
    program->has_cubin = target && strncmp(target, "sm_", 3) == 0;

    const char *problem = nullptr;
    if (!suits_device(target, program->has_cubin))
        problem = "the architecture does not suit the device";
    else if (contracts)
        problem = "without --fmad=false, a GPU gives other results";
    else if (standin_setting("STANDIN_FAIL_COMPILE", 0))
        problem = "STANDIN_FAIL_COMPILE is set";
    if (problem)
        fprintf(log, "error: %s\n", problem);
    return !problem && standin_compile(&job, stpcpy(program->binary, STANDIN_BINARY_PREFIX));
}

nvrtcResult nvrtcCompileProgram(nvrtcProgram prog, int numOptions, const char *const *options)
{
    if (numOptions > MAX_OPTIONS || prog->log)
        return NVRTC_ERROR_INVALID_INPUT;
    size_t size;
    FILE *log = open_memstream(&prog->log, &size);
    if (!log)
        return NVRTC_ERROR_OUT_OF_MEMORY;
    bool compiled = compile(prog, numOptions, options, log);
    fclose(log);
    return compiled ? NVRTC_SUCCESS : NVRTC_ERROR_COMPILATION;
}

static nvrtcResult give_size(const char *text, size_t *size)
{
    *size = text ? strlen(text) + 1 : 0;
    return NVRTC_SUCCESS;
}

static nvrtcResult give_text(const char *text, char *copy)
{
    if (text)
        memcpy(copy, text, strlen(text) + 1);
    return NVRTC_SUCCESS;
}

nvrtcResult nvrtcGetProgramLogSize(nvrtcProgram prog, size_t *logSizeRet)
{
    return give_size(prog->log, logSizeRet);
}

nvrtcResult nvrtcGetProgramLog(nvrtcProgram prog, char *log)
{
    return give_text(prog->log, log);
}

nvrtcResult nvrtcGetCUBINSize(nvrtcProgram prog, size_t *cubinSizeRet)
{
    return give_size(prog->has_cubin ? prog->binary : nullptr, cubinSizeRet);
}

nvrtcResult nvrtcGetCUBIN(nvrtcProgram prog, char *cubin)
{
    return give_text(prog->has_cubin ? prog->binary : nullptr, cubin);
}

nvrtcResult nvrtcGetPTXSize(nvrtcProgram prog, size_t *ptxSizeRet)
{
    return give_size(prog->binary, ptxSizeRet);
}

nvrtcResult nvrtcGetPTX(nvrtcProgram prog, char *ptx)
{
    return give_text(prog->binary, ptx);
}

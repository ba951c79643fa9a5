/* Finds an NVRTC that suits the driver and the device, and compiles with it. */
#include <dlfcn.h>
#include <limits.h>
#include <nvrtc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "targets/cuda/internal.h"

/* Left to itself, NVRTC changes the whole process's stack limit while it compiles. */
const char *const vxl_cu_options[] = {
    "--fmad=false", "--prec-div=true", "--prec-sqrt=true",
    "--ftz=false",  "-default-device", "--modify-stack-limit=false",
    "-w",           nullptr,
};

/* clang-format off */
#define FUNCTIONS(X) \
    X(nvrtcVersion) X(nvrtcGetErrorString) X(nvrtcGetNumSupportedArchs) X(nvrtcGetSupportedArchs) \
    X(nvrtcCreateProgram) X(nvrtcDestroyProgram) X(nvrtcCompileProgram) \
    X(nvrtcGetProgramLogSize) X(nvrtcGetProgramLog) \
    X(nvrtcGetCUBINSize) X(nvrtcGetCUBIN) X(nvrtcGetPTXSize) X(nvrtcGetPTX)
/* clang-format on */

enum {
    MAX_ARCHITECTURES = 128
};

/* Newest first. Each is looked for once, and then does not change. */
static struct compiler {
    int major, minor;
    bool sought, loaded;
    int architecture_count, architectures[MAX_ARCHITECTURES];
    struct {
        FUNCTIONS(VXL_FUNCTION_POINTER)
    } api;
} compilers[] = {{.major = 13}, {.major = 12}};

static void *open_in(const char *root, const char *name)
{
    static const char *const folders[] = {"lib64", "lib"};
    void *library = nullptr;
    for (size_t i = 0; root && *root && !library && i < VXL_COUNT(folders); i++) {
        char path[PATH_MAX];
        if (snprintf(path, sizeof path, "%s/%s/%s", root, folders[i], name) < PATH_MAX)
            library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    }
    return library;
}

static void *open_library(int major)
{
    char name[32], versioned_root[32];
    snprintf(name, sizeof name, "libnvrtc.so.%d", major);
    snprintf(versioned_root, sizeof versioned_root, "/usr/local/cuda-%d", major);
    const char *const roots[] = {secure_getenv("CUDA_HOME"),
                                 secure_getenv("CUDA_PATH"),
                                 "/usr/local/cuda",
                                 versioned_root,
                                 "/opt/cuda",
                                 secure_getenv("CONDA_PREFIX")};
    void *library = dlopen(name, RTLD_NOW | RTLD_LOCAL);
    for (size_t i = 0; !library && i < VXL_COUNT(roots); i++)
        library = open_in(roots[i], name);
    return library;
}

/* NVRTC opens its builtins by their bare name, which works off the loader's path only if they are
 * already loaded. Where this fails, NVRTC's log says so. */
static void preload_builtins(void *library, const struct compiler *compiler)
{
    char folder[PATH_MAX], path[PATH_MAX + 64];
    if (dlinfo(library, RTLD_DI_ORIGIN, folder) != 0)
        return;
    snprintf(path, sizeof path, "%s/libnvrtc-builtins.so.%d.%d", folder, compiler->major,
             compiler->minor);
    dlopen(path, RTLD_NOW | RTLD_LOCAL);
}

static bool load(struct compiler *compiler)
{
    static const char *const names[] = {FUNCTIONS(VXL_FUNCTION_NAME) nullptr};
    void *library = open_library(compiler->major);
    int major;
    if (!library || vxl_bind_functions(library, names, &compiler->api) ||
        compiler->api.nvrtcVersion(&major, &compiler->minor) ||
        compiler->api.nvrtcGetNumSupportedArchs(&compiler->architecture_count) ||
        compiler->architecture_count > MAX_ARCHITECTURES ||
        compiler->api.nvrtcGetSupportedArchs(compiler->architectures))
        return false;
    preload_builtins(library, compiler);
    return true;
}

static bool is_installed(struct compiler *compiler)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    if (!compiler->sought)
        compiler->loaded = load(compiler);
    compiler->sought = true;
    pthread_mutex_unlock(&lock);
    return compiler->loaded;
}

/* The newest architecture that the compiler knows and the device can run, or 0. */
static int nearest_architecture(const struct compiler *compiler, int architecture)
{
    int nearest = 0;
    for (int i = 0; i < compiler->architecture_count; i++)
        if (compiler->architectures[i] <= architecture)
            nearest = VXL_MAX(nearest, compiler->architectures[i]);
    return nearest;
}

/* A driver cannot load what a later major version compiles. Gives NULL with a reason. */
static const struct compiler *choose(int architecture, char *reason, size_t size)
{
    int driver = vxl_cu_driver_version() / 1000;
    snprintf(reason, size,
             "NVRTC is missing: the driver needs libnvrtc.so.12%s; install that CUDA toolkit, or "
             "set CUDA_HOME or LD_LIBRARY_PATH to where it is",
             driver > 12 ? " or .13" : "");
    for (size_t i = 0; i < VXL_COUNT(compilers); i++) {
        struct compiler *compiler = &compilers[i];
        if (compiler->major > driver || !is_installed(compiler))
            continue;
        if (nearest_architecture(compiler, architecture))
            return compiler;
        snprintf(reason, size, "NVRTC %d.%d no longer compiles for sm_%d%s", compiler->major,
                 compiler->minor, architecture, compiler->major > 12 ? "; install NVRTC 12" : "");
    }
    return nullptr;
}

bool vxl_cu_describe_compiler(int architecture, char *text, size_t size)
{
    const struct compiler *compiler = choose(architecture, text, size);
    if (compiler)
        snprintf(text, size, "NVRTC %d.%d", compiler->major, compiler->minor);
    return compiler != nullptr;
}

static vx_status fail(const struct compiler *compiler, nvrtcProgram program, nvrtcResult result,
                      const char *device_name)
{
    size_t size = 0;
    char *log = nullptr;
    if (program && compiler->api.nvrtcGetProgramLogSize(program, &size) == NVRTC_SUCCESS)
        log = calloc(size + 1, 1);
    if (log)
        compiler->api.nvrtcGetProgramLog(program, log);
    vx_status status =
        vxl_fail(nullptr, result == NVRTC_ERROR_OUT_OF_MEMORY ? VX_ERROR_NO_MEMORY : VX_FAILURE,
                 "NVRTC could not compile a kernel for %s (%s):\n%s", device_name,
                 compiler->api.nvrtcGetErrorString(result), log ? log : "");
    free(log);
    return status;
}

static nvrtcResult read_code(const struct compiler *compiler, nvrtcProgram program, bool cubin,
                             void **binary, size_t *size)
{
    nvrtcResult result = cubin ? compiler->api.nvrtcGetCUBINSize(program, size)
                               : compiler->api.nvrtcGetPTXSize(program, size);
    if (result)
        return result;
    char *code = malloc(*size);
    if (!code)
        return NVRTC_ERROR_OUT_OF_MEMORY;
    result = cubin ? compiler->api.nvrtcGetCUBIN(program, code)
                   : compiler->api.nvrtcGetPTX(program, code);
    if (result)
        free(code);
    else
        *binary = code;
    return result;
}

vx_status vxl_cu_translate(const struct vxl_cu_device *device, const char *source, void **binary,
                           size_t *size)
{
    char reason[256];
    const struct compiler *compiler = choose(device->architecture, reason, sizeof reason);
    if (!compiler)
        return vxl_fail(nullptr, VX_ERROR_NOT_SUPPORTED, "%s", reason);

    /* For a device that is newer than the compiler, the driver translates PTX. */
    int architecture = nearest_architecture(compiler, device->architecture);
    bool cubin = architecture == device->architecture;
    char target[48];
    snprintf(target, sizeof target, "--gpu-architecture=%s_%d", cubin ? "sm" : "compute",
             architecture);
    const char *options[VXL_COUNT(vxl_cu_options)];
    memcpy(options, vxl_cu_options, sizeof options);
    options[VXL_COUNT(options) - 1] = target;

    nvrtcProgram program = nullptr;
    nvrtcResult result =
        compiler->api.nvrtcCreateProgram(&program, source, "vxlite", 0, nullptr, nullptr);
    if (!result)
        result = compiler->api.nvrtcCompileProgram(program, VXL_COUNT(options), options);
    if (!result)
        result = read_code(compiler, program, cubin, binary, size);
    vx_status status = result ? fail(compiler, program, result, device->base.name) : VX_SUCCESS;
    if (program)
        compiler->api.nvrtcDestroyProgram(&program);
    return status;
}

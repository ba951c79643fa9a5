/* The stand-in's modules and launches. A module is a shared library that compile.c made. */
#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "conformance/standin/driver.h"

enum {
    MAX_PARAMETERS = 256,
    MAX_PARAMETER_BYTES = 4096,
};

struct CUfunc_st {
    CUfunction next;
    CUmodule module;
    const struct standin_kernel *kernel;
};

struct CUmod_st {
    CUcontext context;
    void *library;
    unsigned queued_launches;
};

static CUfunction functions;

CUresult cuModuleLoadData(CUmodule *module, const void *image)
{
    CUcontext context = standin_enter();
    if (standin_fails(__func__))
        return standin_leave(CUDA_ERROR_OUT_OF_MEMORY);
    size_t length = strlen(STANDIN_BINARY_PREFIX);
    void *library = nullptr;
    if (strncmp(image, STANDIN_BINARY_PREFIX, length) == 0)
        library = dlopen((const char *)image + length, RTLD_NOW | RTLD_LOCAL);
    if (!library)
        return standin_leave(CUDA_ERROR_INVALID_IMAGE);
    *module = standin_new(sizeof **module);
    **module = (struct CUmod_st){.context = context, .library = library};
    standin_counters.modules++;
    standin_counters.module_loads++;
    return standin_leave(CUDA_SUCCESS);
}

CUresult cuModuleUnload(CUmodule hmod)
{
    CUcontext context = standin_enter();
    REQUIRE(hmod && hmod->context == context && !hmod->queued_launches);
    for (CUfunction *link = &functions; *link;) {
        CUfunction function = *link;
        if (function->module == hmod) {
            *link = function->next;
            free(function);
        } else {
            link = &function->next;
        }
    }
    dlclose(hmod->library);
    free(hmod);
    standin_counters.modules--;
    return standin_leave(CUDA_SUCCESS);
}

CUresult cuModuleGetFunction(CUfunction *hfunc, CUmodule hmod, const char *name)
{
    CUcontext context = standin_enter();
    REQUIRE(hmod && hmod->context == context);
    if (standin_fails(__func__))
        return standin_leave(CUDA_ERROR_OUT_OF_MEMORY);
    char symbol[256];
    snprintf(symbol, sizeof symbol, STANDIN_KERNEL_PREFIX "%s", name);
    const struct standin_kernel *kernel = dlsym(hmod->library, symbol);
    if (!kernel)
        return standin_leave(CUDA_ERROR_NOT_FOUND);
    CUfunction function = functions;
    while (function && (function->module != hmod || function->kernel != kernel))
        function = function->next;
    if (!function) {
        function = standin_new(sizeof *function);
        *function = (struct CUfunc_st){functions, hmod, kernel};
        functions = function;
    }
    *hfunc = function;
    return standin_leave(CUDA_SUCCESS);
}

struct launch {
    struct standin_work work;
    CUfunction function;
    struct standin_index grid, block;
    void *arguments[MAX_PARAMETERS];
    alignas(16) char values[MAX_PARAMETER_BYTES];
};

static void run_launch(struct standin_work *work)
{
    struct launch *launch = (struct launch *)work;
    const struct standin_kernel *kernel = launch->function->kernel;
    for (unsigned i = 0; i < kernel->parameter_count; i++) {
        if (!kernel->parameters[i].is_pointer)
            continue;
        CUdeviceptr pointer;
        memcpy(&pointer, launch->arguments[i], sizeof pointer);
        char *real = pointer ? standin_resolve(work->context, pointer, 0) : nullptr;
        memcpy(launch->arguments[i], &real, sizeof real);
    }
    standin_run_grid(kernel, launch->grid, launch->block, launch->arguments);
    launch->function->module->queued_launches--;
}

static void copy_arguments(struct launch *launch, void *const *arguments)
{
    const struct standin_kernel *kernel = launch->function->kernel;
    REQUIRE(kernel->parameter_count <= MAX_PARAMETERS);
    size_t offset = 0;
    for (unsigned i = 0; i < kernel->parameter_count; i++) {
        size_t size = kernel->parameters[i].size;
        size_t alignment = size % 16 ? size & -size : 16;
        offset = (offset + alignment - 1) / alignment * alignment;
        REQUIRE(arguments && arguments[i] && offset + size <= MAX_PARAMETER_BYTES);
        launch->arguments[i] = memcpy(launch->values + offset, arguments[i], size);
        offset += size;
    }
}

CUresult cuLaunchKernel(CUfunction f, unsigned gridDimX, unsigned gridDimY, unsigned gridDimZ,
                        unsigned blockDimX, unsigned blockDimY, unsigned blockDimZ,
                        unsigned sharedMemBytes, CUstream hStream, void **kernelParams,
                        void **extra)
{
    CUcontext context = standin_enter();
    CUfunction live = functions;
    while (live && live != f)
        live = live->next;
    REQUIRE(live && live->module->context == context);
    REQUIRE(gridDimX >= 1 && gridDimX <= INT_MAX && gridDimY >= 1 && gridDimY <= 65535);
    REQUIRE(blockDimX <= MAX_BLOCK_THREADS && blockDimY <= MAX_BLOCK_THREADS);
    unsigned threads = blockDimX * blockDimY;
    REQUIRE(threads >= 1 && threads <= MAX_BLOCK_THREADS && threads <= live->kernel->max_threads);
    if (gridDimZ != 1 || blockDimZ != 1 || sharedMemBytes || extra)
        standin_abort("a third dimension, dynamic shared memory and extra are not modelled");
    if (standin_fails(__func__))
        return standin_leave(CUDA_ERROR_LAUNCH_FAILED);

    struct launch *launch = standin_new(sizeof *launch);
    launch->work.run = run_launch;
    launch->function = live;
    launch->grid = (struct standin_index){gridDimX, gridDimY, 1};
    launch->block = (struct standin_index){blockDimX, blockDimY, 1};
    copy_arguments(launch, kernelParams);
    live->module->queued_launches++;
    standin_counters.launches++;
    standin_enqueue(context, hStream, &launch->work);
    return standin_leave(CUDA_SUCCESS);
}

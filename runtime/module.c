/* Libraries of user kernels, loaded from a file or registered by the application. */
#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/access.h"
#include "runtime/kernel.h"

struct module {
    struct module *next;
    void *library; /* open until the context goes, since a kernel may outlive its unloading */
    vx_publish_kernels_f publish;
    vx_unpublish_kernels_f unpublish;
    bool is_loaded;
    char name[];
};

struct vxl_modules {
    pthread_mutex_t lock; /* recursive, as a module may load others */
    struct module *latest;
    atomic_uint loaded;
};

/* The context's list, made on first use. NULL if there is none. */
static struct vxl_modules *modules_of(vx_context context, bool may_create)
{
    pthread_mutex_lock(&context->lock);
    if (!context->modules && may_create &&
        (context->modules = calloc(1, sizeof *context->modules))) {
        pthread_mutexattr_t recursive;
        pthread_mutexattr_init(&recursive);
        pthread_mutexattr_settype(&recursive, PTHREAD_MUTEX_RECURSIVE);
        pthread_mutex_init(&context->modules->lock, &recursive);
        pthread_mutexattr_destroy(&recursive);
    }
    struct vxl_modules *modules = context->modules;
    pthread_mutex_unlock(&context->lock);
    return modules;
}

/* The static functions below set the error text but do not log it. */

struct request {
    vx_context context;
    const char *name;
    vx_publish_kernels_f publish;
    vx_unpublish_kernels_f unpublish;
    struct vxl_modules *modules;
    struct module *module; /* of that name, if there is one */
};

static vx_status enrol(struct request *request)
{
    if (request->module && request->module->is_loaded)
        return vxl_fail(nullptr, VX_ERROR_INVALID_PARAMETERS,
                        "expected a module that is not loaded, given \"%s\"", request->name);
    if (!request->module) {
        size_t size = strlen(request->name) + 1;
        request->module = calloc(1, sizeof *request->module + size);
        if (!request->module)
            return vxl_fail(nullptr, VX_ERROR_NO_MEMORY, "out of memory");
        memcpy(request->module->name, request->name, size);
        request->module->next = request->modules->latest;
        request->modules->latest = request->module;
    }
    request->module->publish = request->publish;
    request->module->unpublish = request->unpublish;
    return VX_SUCCESS;
}

static vx_status open_library(struct request *request)
{
    char file[PATH_MAX];
    int length =
        snprintf(file, sizeof file, strchr(request->name, '/') ? "%s" : "lib%s.so", request->name);
    if (length >= (int)sizeof file)
        return vxl_fail(nullptr, VX_ERROR_INVALID_PARAMETERS,
                        "expected a file name of less than %zu bytes, given %d", sizeof file,
                        length);
    void *library = dlopen(file, RTLD_NOW | RTLD_LOCAL);
    if (!library)
        return vxl_fail(nullptr, VX_ERROR_INVALID_PARAMETERS,
                        "expected a registered module or a shared library, given \"%s\": %s",
                        request->name, dlerror());
    /* ISO C has no cast from an object's address to a function's. */
    void *publish = dlsym(library, "vxPublishKernels");
    void *unpublish = dlsym(library, "vxUnpublishKernels");
    memcpy(&request->publish, &publish, sizeof publish);
    memcpy(&request->unpublish, &unpublish, sizeof unpublish);
    vx_status status =
        publish ? enrol(request)
                : vxl_fail(nullptr, VX_ERROR_INVALID_MODULE,
                           "expected a library that exports vxPublishKernels, given %s", file);
    if (status == VX_SUCCESS && request->module)
        request->module->library = library;
    else
        dlclose(library);
    return status;
}

static vx_status load(struct request *request)
{
    vx_status status = request->module ? VX_SUCCESS : open_library(request);
    struct module *module = request->module;
    if (!module || module->is_loaded)
        return status;
    /* Already, in case the module's own functions ask for it. */
    module->is_loaded = true;
    status = module->publish(request->context);
    module->is_loaded = status == VX_SUCCESS;
    request->modules->loaded += module->is_loaded;
    return module->is_loaded
               ? status
               : vxl_fail(nullptr, status, "publishing the kernels of \"%s\" returned %d",
                          module->name, status);
}

static vx_status unload(struct request *request)
{
    struct module *module = request->module;
    if (!module || !module->is_loaded)
        return vxl_fail(nullptr, VX_ERROR_INVALID_PARAMETERS,
                        "expected a loaded module, given \"%s\"", request->name);
    if (!module->unpublish)
        return vxl_fail(nullptr, VX_ERROR_INVALID_MODULE,
                        "expected a library that exports vxUnpublishKernels, given \"%s\"",
                        module->name);
    module->is_loaded = false;
    vx_status status = module->unpublish(request->context);
    module->is_loaded = status != VX_SUCCESS;
    request->modules->loaded -= !module->is_loaded;
    return module->is_loaded
               ? vxl_fail(nullptr, status, "removing the kernels of \"%s\" returned %d",
                          module->name, status)
               : status;
}

static vx_status handle(const char *function, struct request request,
                        vx_status (*act)(struct request *request))
{
    if (!vxl_expect(function, request.context, VX_TYPE_CONTEXT))
        return VX_ERROR_INVALID_REFERENCE;
    if (!request.name)
        return vxl_refuse_null(function, request.context, "module");
    if (act == enrol && (!request.publish || !request.unpublish))
        return vxl_refuse_null(function, request.context,
                               request.publish ? "unpublish" : "publish");
    request.modules = modules_of(request.context, true);
    if (!request.modules)
        return vxl_fail(request.context, VX_ERROR_NO_MEMORY, "%s: out of memory", function);
    pthread_mutex_lock(&request.modules->lock);
    request.module = request.modules->latest;
    while (request.module && strcmp(request.module->name, request.name) != 0)
        request.module = request.module->next;
    vx_status status = act(&request);
    pthread_mutex_unlock(&request.modules->lock);
    return vxl_report(function, request.context, status);
}

vx_status vxRegisterKernelLibrary(vx_context context, const vx_char *module,
                                  vx_publish_kernels_f publish, vx_unpublish_kernels_f unpublish)
{
    return handle(__func__, (struct request){context, module, publish, unpublish}, enrol);
}

vx_status vxLoadKernels(vx_context context, const vx_char *module)
{
    return handle(__func__, (struct request){context, module}, load);
}

vx_status vxUnloadKernels(vx_context context, const vx_char *module)
{
    return handle(__func__, (struct request){context, module}, unload);
}

vx_status vxl_get_module_count(void *context, void *value)
{
    const struct vxl_modules *modules = modules_of(context, false);
    *(vx_uint32 *)value = modules ? modules->loaded : 0;
    return VX_SUCCESS;
}

void vxl_unpublish_modules(vx_context context)
{
    for (struct module *module = context->modules ? context->modules->latest : nullptr; module;
         module = module->next)
        if (module->is_loaded && module->unpublish)
            unload(&(struct request){context, .modules = context->modules, .module = module});
}

void vxl_free_modules(vx_context context)
{
    if (!context->modules)
        return;
    for (struct module *module = context->modules->latest, *next; module; module = next) {
        next = module->next;
        if (module->library)
            dlclose(module->library);
        free(module);
    }
    pthread_mutex_destroy(&context->modules->lock);
    free(context->modules);
}

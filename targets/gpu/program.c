/* Each device's cache of loaded programs, in front of the disk cache and the compiler. */
#include "targets/gpu/program.h"

#include <stdlib.h>
#include <string.h>

#include "targets/gpu/backend.h"
#include "targets/gpu/disk_cache.h"

enum {
    MAX_UNUSED_PROGRAMS = 64
};

struct vxl_program {
    struct vxl_program *next;
    struct vxl_device *device;
    void *handle;
    unsigned users;
    char text[];
};

struct vxl_programs {
    struct vxl_program *first; /* the one asked for most recently */
};

/* Guards every device's list and the counts of users. Never held across a call to a back end. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static void destroy(struct vxl_program *program)
{
    program->device->backend->unload(program->device, program->handle);
    free(program);
}

/* Uses the listed program with that text, or else lists fresh, which may be NULL. */
static struct vxl_program *use(struct vxl_device *device, const char *text,
                               struct vxl_program *fresh)
{
    struct vxl_program *program = nullptr;
    pthread_mutex_lock(&lock);
    if (!device->programs)
        device->programs = calloc(1, sizeof *device->programs);
    if (device->programs) {
        struct vxl_program **link = &device->programs->first;
        while (*link && strcmp((*link)->text, text) != 0)
            link = &(*link)->next;
        program = *link ? *link : fresh;
        if (*link)
            *link = program->next;
    }
    if (program) {
        program->users++;
        program->next = device->programs->first;
        device->programs->first = program;
    }
    pthread_mutex_unlock(&lock);
    return program;
}

static vx_status load_or_compile(struct vxl_device *device, const char *source, void **handle)
{
    struct vxl_disk_cache cache;
    vx_status status = vxl_disk_cache_configure(&cache);
    if (status != VX_SUCCESS)
        return status;
    if (!cache.limit)
        return device->backend->compile(device, source, handle, nullptr, nullptr);

    size_t size = 0;
    void *binary = vxl_disk_cache_read(&cache, device->identity, source, &size);
    bool loaded = binary && device->backend->load(device, binary, size, handle) == VX_SUCCESS;
    free(binary);
    if (loaded)
        return VX_SUCCESS;

    binary = nullptr;
    status = device->backend->compile(device, source, handle, &binary, &size);
    if (binary)
        vxl_disk_cache_write(&cache, device->identity, source, binary, size);
    free(binary);
    return status;
}

vx_status vxl_program_get(struct vxl_device *device, const char *text, struct vxl_program **program)
{
    *program = use(device, text, nullptr);
    if (*program)
        return VX_SUCCESS;

    size_t size = strlen(text) + 1;
    struct vxl_program *fresh = calloc(1, sizeof *fresh + size);
    char *source = vxl_program_source(device->backend->dialect, text);
    vx_status status = VX_ERROR_NO_MEMORY;
    if (fresh && source)
        status = load_or_compile(device, source, &fresh->handle);
    else
        vxl_fail_host_full(size);
    free(source);
    if (status != VX_SUCCESS) {
        free(fresh);
        return status;
    }
    fresh->device = device;
    memcpy(fresh->text, text, size);

    /* Another thread may have built the same text in the meantime. */
    *program = use(device, text, fresh);
    if (*program != fresh)
        destroy(fresh);
    return *program ? VX_SUCCESS : vxl_fail_host_full(sizeof(struct vxl_programs));
}

void vxl_program_put(struct vxl_program *program)
{
    if (!program)
        return;
    struct vxl_program *evicted = nullptr;
    unsigned unused = 0;
    pthread_mutex_lock(&lock);
    program->users--;
    for (struct vxl_program **link = &program->device->programs->first; *link;
         link = &(*link)->next) {
        if (!(*link)->users && ++unused > MAX_UNUSED_PROGRAMS) {
            evicted = *link;
            *link = evicted->next;
            break;
        }
    }
    pthread_mutex_unlock(&lock);
    if (evicted)
        destroy(evicted);
}

vx_status vxl_program_kernel(struct vxl_program *program, const char *name, void **kernel)
{
    return program->device->backend->open_kernel(program->device, program->handle, name, kernel);
}

void vxl_gpu_close(struct vxl_device *device)
{
    while (device->programs && device->programs->first) {
        struct vxl_program *program = device->programs->first;
        device->programs->first = program->next;
        destroy(program);
    }
    free(device->programs);
    device->backend->close(device);
}

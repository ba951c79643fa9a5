#include "targets/gpu/backend.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *vxl_bind_functions(void *library, const char *const *names, void *functions)
{
    for (size_t i = 0; names[i]; i++) {
        void *function = dlsym(library, names[i]);
        if (!function)
            return names[i];
        memcpy((char *)functions + i * sizeof function, &function, sizeof function);
    }
    return nullptr;
}

int vxl_find_device(const struct vxl_device_list *list, const char *selector)
{
    if (!selector || !*selector)
        return list->count ? (int)list->best : -1;
    size_t digits = strspn(selector, "0123456789");
    if (digits <= 2 && !selector[digits]) {
        unsigned long index = strtoul(selector, nullptr, 10);
        return index < list->count ? (int)index : -1;
    }
    for (unsigned i = 0; i < list->count; i++)
        if (strcasestr(list->devices[i].name, selector))
            return (int)i;
    return -1;
}

vx_status vxl_select_device(const struct vxl_device_list *list, const char *selector,
                            unsigned *index)
{
    if (!list->count)
        return vxl_fail(nullptr, VX_ERROR_NOT_SUPPORTED, "%s", list->reason);
    int found = vxl_find_device(list, selector);
    if (found < 0) {
        char names[512];
        size_t length = 0;
        for (unsigned i = 0; i < list->count && length < sizeof names; i++)
            length += (size_t)snprintf(names + length, sizeof names - length, "%s%u (%s)",
                                       i ? ", " : "", i, list->devices[i].name);
        return vxl_fail(nullptr, VX_ERROR_NOT_SUPPORTED,
                        "no %s device matches \"%.100s\"; expected an index or a part of a name "
                        "among %s",
                        list->target, selector, names);
    }
    if (list->devices[found].unusable)
        return vxl_fail(nullptr, VX_ERROR_NOT_SUPPORTED, "%s", list->devices[found].text);
    *index = (unsigned)found;
    return VX_SUCCESS;
}

void vxl_visit_devices(const struct vxl_device_list *list, int selected, vxl_device_f visit,
                       void *user)
{
    if (!list->count)
        visit(&(vxl_device_info_t){.target = list->target, .id = "", .text = list->reason}, user);
    for (unsigned i = 0; i < list->count; i++) {
        char id[12];
        snprintf(id, sizeof id, "%u", i);
        bool available = !list->devices[i].unusable;
        vxl_device_info_t info = {.target = list->target,
                                  .available = available,
                                  .selected = available && (int)i == selected,
                                  .id = id,
                                  .text = list->devices[i].text};
        visit(&info, user);
    }
}

void *vxl_take_idle_queue(struct vxl_idle_queues *idle)
{
    pthread_mutex_lock(&idle->lock);
    void *queue = idle->count ? idle->queues[--idle->count] : nullptr;
    pthread_mutex_unlock(&idle->lock);
    return queue;
}

bool vxl_keep_idle_queue(struct vxl_idle_queues *idle, void *queue)
{
    pthread_mutex_lock(&idle->lock);
    bool room = idle->count < VXL_COUNT(idle->queues);
    if (room)
        idle->queues[idle->count++] = queue;
    pthread_mutex_unlock(&idle->lock);
    return room;
}

vx_status vxl_fail_device_full(const struct vxl_device *device, size_t size, const char *detail)
{
    return vxl_fail(nullptr, VX_ERROR_NO_MEMORY,
                    "%s is out of memory: %zu bytes are needed, and %s", device->name, size,
                    detail);
}

vx_status vxl_fail_host_full(size_t size)
{
    vxl_fail(nullptr, VX_ERROR_NO_MEMORY, "out of host memory: %zu bytes are needed", size);
    return VX_ERROR_NO_MEMORY;
}

/* What the back ends have in common. */
#ifndef VXL_GPU_BACKEND_H
#define VXL_GPU_BACKEND_H

#include <pthread.h>

#include "runtime/device.h"

/* A runtime's functions are listed once, as LIST(X), and become the members of a struct and a table
 * of symbols. Names are expanded first, so both follow a header's renaming to versioned symbols. */
#define VXL_FUNCTION_POINTER(name) typeof(name) *(name);
#define VXL_QUOTE(name) #name
#define VXL_FUNCTION_NAME(name) VXL_QUOTE(name),

/* Fills a struct of function pointers from names, which ends at NULL. Returns the first name that
 * the library lacks, or NULL. */
const char *vxl_bind_functions(void *library, const char *const *names, void *functions);

enum {
    VXL_MAX_DEVICES = 32
};

/* The devices of one back end, or the reason why there is none. */
struct vxl_device_list {
    const char *target;
    char reason[512];
    unsigned count, best;
    struct vxl_listed_device {
        char name[128];
        char text[512];
        bool unusable; /* the text says why */
    } devices[VXL_MAX_DEVICES];
};

/* The index that a request's selector stands for, or -1. One or two digits are an index, so that
 * "4090" is a part of a name. */
int vxl_find_device(const struct vxl_device_list *list, const char *selector);

/* As vxl_find_device, with an error that says what there is. */
vx_status vxl_select_device(const struct vxl_device_list *list, const char *selector,
                            unsigned *index);

void vxl_visit_devices(const struct vxl_device_list *list, int selected, vxl_device_f visit,
                       void *user);

/* Closed queues, kept to be opened again. */
struct vxl_idle_queues {
    pthread_mutex_t lock;
    unsigned count;
    void *queues[8];
};

/* NULL if there is none. */
void *vxl_take_idle_queue(struct vxl_idle_queues *idle);
/* False if there is no room. */
bool vxl_keep_idle_queue(struct vxl_idle_queues *idle, void *queue);

vx_status vxl_fail_device_full(const struct vxl_device *device, size_t size, const char *detail);
vx_status vxl_fail_host_full(size_t size);

#endif

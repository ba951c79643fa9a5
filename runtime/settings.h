/* Inside struct vxl_targets, for the files that implement runtime/target.h. */
#ifndef VXL_RUNTIME_SETTINGS_H
#define VXL_RUNTIME_SETTINGS_H

#include <stdio.h>

#include "runtime/context.h"

enum {
    SETTING_SIZE = 128
};

struct vxl_targets {
    pthread_mutex_t lock;
    unsigned threads;
    char default_target[SETTING_SIZE];
    char default_isa[SETTING_SIZE];
    char bad_threads[SETTING_SIZE]; /* VXLITE_THREADS, if it is no thread count */
    struct vxl_pool *pool;

    struct {
        char selector[SETTING_SIZE];
        void *application_queue;
        struct vxl_device *device;
        struct vxl_queue *queue; /* under queue_lock */
    } places[VXL_PLACES];
    pthread_mutex_t queue_lock;

    pthread_mutex_t pending_lock;
    struct vxl_pending *_Atomic pending;
};

static inline void set_text(char setting[SETTING_SIZE], const char *text)
{
    snprintf(setting, SETTING_SIZE, "%s", text ? text : "");
}

static inline vx_status unavailable(const char *name, const char *why)
{
    return vxl_fail(nullptr, VX_ERROR_NOT_SUPPORTED, "target %s is not available: %s", name, why);
}

bool vxl_find_place(const char *name, enum vxl_place *place);

/* VXLITE_ISA, or the best that the processor has. */
vx_status vxl_default_isa(const struct vxl_targets *targets, enum vxl_isa *isa);

#endif

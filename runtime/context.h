/* The context: settings, and the thread pool and devices that its graphs share. */
#ifndef VXL_RUNTIME_CONTEXT_H
#define VXL_RUNTIME_CONTEXT_H

#include "runtime/target.h"

struct _vx_context {
    struct _vx_reference base;
    struct vxl_targets *targets;
    bool fusion;
    vx_border_t immediate_border;
    vx_enum immediate_border_policy;
    struct vxl_choice immediate_target;
};

#endif

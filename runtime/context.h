/* The context: settings, and the thread pool and devices that its graphs share. */
#ifndef VXL_RUNTIME_CONTEXT_H
#define VXL_RUNTIME_CONTEXT_H

#include <pthread.h>

#include "runtime/target.h"

struct _vx_context {
    struct _vx_reference base;
    struct vxl_targets *targets;
    bool fusion;
    atomic_bool measures; /* by VX_DIRECTIVE_ENABLE_PERFORMANCE */
    vx_border_t immediate_border;
    vx_enum immediate_border_policy;
    struct vxl_choice immediate_target;
    vx_kernel *kernels; /* hidden */
    vx_uint32 kernel_count;
    _Atomic(vx_log_callback_f) log;
    atomic_bool log_is_reentrant;
    pthread_mutex_t log_lock; /* held around a callback that is not reentrant */
};

struct _vx_kernel {
    struct _vx_reference base;
    const struct vxl_op *op;
};

/* Gives a new context a kernel for each op. False if memory ran out. */
bool vxl_add_builtin_kernels(vx_context context);

/* Refuses a border whose mode is unknown. Sets the error text but does not log it. */
vx_status vxl_check_border(const vx_border_t *border);

#endif

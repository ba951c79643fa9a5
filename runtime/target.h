/* The targets, as the runtime sees them, and each context's choice of them. */
#ifndef VXL_RUNTIME_TARGET_H
#define VXL_RUNTIME_TARGET_H

#include "runtime/device.h"

/* The instruction sets of this build, slowest first. */
enum vxl_isa {
    VXL_ISA_GENERIC,
#if defined(__x86_64__) || defined(__aarch64__)
    VXL_ISA_VECTOR,
#endif
#ifdef VXL_HAVE_AVX512
    VXL_ISA_WIDE,
#endif
    VXL_ISAS,
};

/* What a target's name means. All zeros is "any". */
struct vxl_choice {
    enum {
        VXL_CHOICE_DEFAULT,
        VXL_CHOICE_AUTO,
        VXL_CHOICE_FIXED,
    } kind;
    enum vxl_place place;
    enum vxl_isa isa;
};

struct vxl_step;

/* A target trusts the verifier, and validates nothing. */
struct vxl_target {
    const char *name;
    /* Whether that many stages from the step's first, which may legally fuse, fit in one step. */
    bool (*fits)(const struct vxl_step *step, unsigned count);
    /* Sets the step's state and scratch_size. After it, run allocates nothing. Between runs, the
     * stages' ports may get other objects of the same description, so it keeps none of them. */
    vx_status (*prepare)(struct vxl_step *step);
    vx_status (*run)(struct vxl_step *step);
    /* Also called on a step that was not, or not fully, prepared. */
    void (*discard)(struct vxl_step *step);
    /* GPU targets: NULL if the build left it out. */
    const struct vxl_backend *backend;
    const char *device_variable;
    void (*close)(struct vxl_device *device);
};

/* targets/list.c, indexed by place. */
extern const struct vxl_target vxl_target_list[VXL_PLACES];

/* The instruction set's name; and NULL if it can run here, else why not. */
const char *vxl_isa_name(enum vxl_isa isa);
const char *vxl_isa_missing(enum vxl_isa isa);

/* A context's default target, thread pool and devices. Creation reads the environment, but a bad
 * value there is reported when a graph is verified. NULL if out of memory. Destroy them last. */
struct vxl_targets *vxl_targets_create(void);
void vxl_targets_destroy(struct vxl_targets *targets);

enum {
    VXL_MAX_THREADS = 256
};

unsigned vxl_targets_threads(struct vxl_targets *targets);
void vxl_targets_set_threads(struct vxl_targets *targets, unsigned threads);
struct vxl_pool *vxl_targets_pool(struct vxl_targets *targets);

/* The functions below set the error text but do not log it. */

/* For vxSetNodeTarget and its kin. Opens the device, so that a missing one is refused at once. */
vx_status vxl_choose_target(vx_context context, vx_enum target_enum, const char *name,
                            struct vxl_choice *choice);

/* Replaces "any" by the context's default, and gives "auto" its instruction set. */
vx_status vxl_resolve_target(vx_context context, struct vxl_choice *choice);

/* The context's device for a place, opened on first use. */
vx_status vxl_open_device(vx_context context, enum vxl_place place, struct vxl_device **device);

/* The device's own queue, for copies outside a graph. One thread has it at a time. */
vx_status vxl_borrow_queue(vx_context context, enum vxl_place place, struct vxl_queue **queue);
void vxl_return_queue(vx_context context);

/* A queue that vxlEnqueueGraph left running. Settling waits for every such queue, except those
 * whose work comes first anyway on the queues in keep (which may be NULL). */
struct vxl_pending {
    struct vxl_queue *queue;
    enum vxl_place place;
    bool adopted; /* it is the application's CUDA stream */
    void *stream;
    struct vxl_pending *next;
    bool listed;
};

void vxl_leave_pending(vx_context context, struct vxl_pending *pending);
vx_status vxl_settle(vx_context context, const struct vxl_pending keep[VXL_PLACES]);

#endif

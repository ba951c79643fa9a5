/* What a GPU back end provides: allocate, copy, compile, launch and wait. A back end knows no node.
 * Its functions may be called from any thread, one thread to a queue or a kernel at a time. They
 * report through vxl_fail(NULL, ...), and a failure leaves the device usable. */
#ifndef VXL_RUNTIME_DEVICE_H
#define VXL_RUNTIME_DEVICE_H

#include "runtime/reference.h"

enum vxl_place {
    VXL_HOST,
    VXL_OPENCL,
    VXL_CUDA,
    VXL_PLACES,
};

/* The first member of a back end's own device. */
struct vxl_device {
    const struct vxl_backend *backend;
    char name[128];
    char identity[512];   /* all that a binary depends on: device, driver, compiler and options */
    size_t shared_bytes;  /* that one work group may declare */
    unsigned max_threads; /* in one work group */
    unsigned processors;  /* multiprocessors, or compute units */
    bool is_gpu;
    struct vxl_programs *programs; /* belongs to targets/gpu/program.c */
};

/* The first member of a back end's own in-order queue. */
struct vxl_queue {
    struct vxl_device *device;
};

struct vxl_device_request {
    const char *selector; /* an index, or a part of the name in any case; NULL for the best */
    void *queue;          /* OpenCL: the application's, which then decides the device */
};

/* Rows between the host and a device. host_pitch may be negative. The host's bytes between rows are
 * neither read nor written, and the device's keep their values unless they are spare. */
struct vxl_transfer {
    void *host;
    ptrdiff_t host_pitch;
    void *memory;
    size_t offset, pitch;
    size_t row_bytes, rows;
    bool pinned; /* the host's rows are pinned, with the device's pitch and spare bytes too */
    bool spare;  /* nothing uses the device's bytes between rows, so one linear copy will do */
};

/* A kernel argument: device memory (which may be NULL) if size is 0, else the bytes at value. */
struct vxl_kernel_arg {
    const void *value;
    size_t size;
};

enum {
    VXL_MAX_KERNEL_ARGS = 128
};

struct vxl_launch {
    void *kernel;
    unsigned groups[2], threads[2]; /* groups[1] is at most 65535 */
    const struct vxl_kernel_arg *args;
    unsigned arg_count;
};

struct vxl_backend {
    const char *dialect; /* source text that goes before targets/gpu/kernel/prelude.h */

    /* Visits each device, or once with the reason why there is none. */
    void (*list)(const struct vxl_device_request *request, vxl_device_f visit, void *user);
    vx_status (*open)(const struct vxl_device_request *request, struct vxl_device **device);
    void (*close)(struct vxl_device *device);

    /* Memory is aligned to 256 bytes. Releasing it is safe while queued work still uses it. */
    vx_status (*allocate)(struct vxl_device *device, size_t size, void **memory);
    void (*release)(struct vxl_device *device, void *memory);
    /* Whether the application's memory is this device's and has that many bytes. */
    vx_status (*check_memory)(struct vxl_device *device, void *memory, size_t size);

    /* Optional: lets the device reach whole pages of host memory, so that transfers need no copy
     * on the host. Pinning may fail, which costs only speed. */
    bool (*pin)(struct vxl_device *device, void *pages, size_t size);
    void (*unpin)(struct vxl_device *device, void *pages);

    /* With adopt, the queue runs on the application's stream. Opening one after closing one is
     * cheap. Closing waits. */
    vx_status (*open_queue)(struct vxl_device *device, bool adopt, void *stream,
                            struct vxl_queue **queue);
    void (*close_queue)(struct vxl_queue *queue);
    /* Unlike the other calls on a queue, safe while another thread uses it. */
    vx_status (*wait)(struct vxl_queue *queue);

    /* On return, the host's bytes have been written by download, or read by upload unless
     * they are pinned: then the caller must wait. */
    vx_status (*upload)(struct vxl_queue *queue, const struct vxl_transfer *transfer);
    vx_status (*download)(struct vxl_queue *queue, const struct vxl_transfer *transfer);
    /* offset and size are multiples of 4. */
    vx_status (*zero)(struct vxl_queue *queue, void *memory, size_t offset, size_t size);

    /* Compiles source to a program, and gives a binary (from malloc; NULL if there is none) that
     * load accepts, unless binary is NULL. A failure's text has the compiler's log. */
    vx_status (*compile)(struct vxl_device *device, const char *source, void **program,
                         void **binary, size_t *size);
    vx_status (*load)(struct vxl_device *device, const void *binary, size_t size, void **program);
    void (*unload)(struct vxl_device *device, void *program);
    vx_status (*open_kernel)(struct vxl_device *device, void *program, const char *name,
                             void **kernel);
    void (*close_kernel)(struct vxl_device *device, void *kernel);
    /* The arguments are copied before it returns. */
    vx_status (*launch)(struct vxl_queue *queue, const struct vxl_launch *launch);
};

#endif

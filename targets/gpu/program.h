/* From source text to kernels: embedded files, and the caches in memory and on disk. */
#ifndef VXL_GPU_PROGRAM_H
#define VXL_GPU_PROGRAM_H

#include "runtime/device.h"

/* The files that the build embeds, by their path in the repository; ends at a NULL path. */
struct vxl_source_file {
    const char *path;
    const char *text;
};

extern const struct vxl_source_file vxl_source_files[];

struct vxl_program;

/* Compiles the dialect, the prelude and then text, or finds that in a cache. A line
 * `#include "path"` that names an embedded file becomes that file, the first time; other includes
 * must be under a false #if. Thread-safe. Sets the error text but does not log it. */
vx_status vxl_program_get(struct vxl_device *device, const char *text,
                          struct vxl_program **program);

/* The source that vxl_program_get compiles, from malloc. NULL if out of memory. */
char *vxl_program_source(const char *dialect, const char *text);

/* Gives the program back, after its kernels are closed. Ignores NULL. */
void vxl_program_put(struct vxl_program *program);

/* A kernel of the caller's own, to be closed through the back end. */
vx_status vxl_program_kernel(struct vxl_program *program, const char *name, void **kernel);

/* Unloads the cached programs, then closes the device. */
void vxl_gpu_close(struct vxl_device *device);

#endif

/* Compiled programs on disk, shared between processes. Whatever is wrong with the folder or a file,
 * a read only misses and a write is only dropped. */
#ifndef VXL_GPU_DISK_CACHE_H
#define VXL_GPU_DISK_CACHE_H

#include <limits.h>

#include "runtime/reference.h"

struct vxl_disk_cache {
    char folder[PATH_MAX];
    uint64_t limit; /* bytes; 0 if there is no cache */
};

/* Reads the environment. Fails only if VXLITE_CACHE_MB is not a size. */
vx_status vxl_disk_cache_configure(struct vxl_disk_cache *cache);

/* The binary (from malloc) that was written for exactly this identity and source, or NULL. */
void *vxl_disk_cache_read(const struct vxl_disk_cache *cache, const char *identity,
                          const char *source, size_t *size);

/* Also removes the entries that were used longest ago, to stay within the limit. */
void vxl_disk_cache_write(const struct vxl_disk_cache *cache, const char *identity,
                          const char *source, const void *binary, size_t size);

#endif

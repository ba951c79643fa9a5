/* What the application's copies and maps of every data object share. function is the caller's name,
 * and every failure is logged. */
#ifndef VXL_RUNTIME_ACCESS_H
#define VXL_RUNTIME_ACCESS_H

#include "runtime/buffer.h"

enum vxl_access_kind {
    VXL_COPY,
    VXL_MAP,
};

/* Checks the handle, that the object is not virtual, the usage and the memory type. */
vx_status vxl_check_access(const char *function, const void *handle, vx_enum type,
                           enum vxl_access_kind kind, vx_enum usage, vx_enum memory_type);

/* Refuses a NULL argument, by its name. */
vx_status vxl_refuse_null(const char *function, const void *object, const char *argument);

/* Copy out of an object for VX_READ_ONLY, and else into it. The object's items are packed. */
void vxl_copy_bytes(void *ours, void *theirs, size_t size, vx_enum usage);
void vxl_copy_items(void *ours, void *theirs, ptrdiff_t their_stride, size_t item_size,
                    size_t count, vx_enum usage);

/* A map keeps the buffer's host copy current until it is closed. */
vx_status vxl_open_map(const char *function, const void *object, struct vxl_buffer *buffer,
                       vx_enum usage, vx_map_id *id);
vx_status vxl_close_map(const char *function, const void *object, vx_map_id id);
/* For an object that is destroyed while it is mapped. */
void vxl_close_maps(const void *object);

#endif

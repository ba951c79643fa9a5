/* Stand-ins for objects, with the same parts and views. */
#ifndef VXL_RUNTIME_DOUBLES_H
#define VXL_RUNTIME_DOUBLES_H

#include "runtime/table.h"
#include "runtime/views.h"

struct vxl_doubles {
    struct vxl_double {
        vx_reference original, copy; /* the copy is held */
    } *list;
    size_t count;
    struct vxl_table indices; /* of the originals */
};

/* For that many parameters. False if memory ran out; free it even then. */
bool vxl_doubles_init(struct vxl_doubles *doubles, size_t params);
void vxl_doubles_free(struct vxl_doubles *doubles);

/* Gives the outermost object a double in that scope, unless it has one. False if that fails. */
bool vxl_add_double(struct vxl_doubles *doubles, vx_reference object, uint64_t scope);
/* The same part of that double. NULL for images of a tensor, or without memory. */
vx_reference vxl_double_of(struct vxl_doubles *doubles, vx_reference object);

#endif

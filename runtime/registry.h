/* The rest of what the table of live objects does, and what becomes of a destroyed object. */
#ifndef VXL_RUNTIME_REGISTRY_H
#define VXL_RUNTIME_REGISTRY_H

#include "runtime/reference.h"

/* As vxl_hold, for an object that another thread may have begun to destroy; false if it has. */
bool vxl_try_hold(void *object);

/* Makes the handles of each context that has such an object unknown, but frees nothing. */
void vxl_disown_contexts(bool (*test)(vx_reference object));

/* ---- quarantine.c ---- */

enum {
    VXL_QUARANTINED = 1024
};

/* Frees an object's block once that many more have followed it. Until then no new object has its
 * address, and so a stale handle is refused. */
void vxl_quarantine(void *block);
void vxl_empty_quarantine(void);

#endif

/* What every object has: a type, a context, counts and a name. Also the reporting of errors. */
#ifndef VXL_RUNTIME_REFERENCE_H
#define VXL_RUNTIME_REFERENCE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <vxlite/vxlite.h>

#define VXL_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define VXL_MIN(a, b) ((a) < (b) ? (a) : (b))
#define VXL_MAX(a, b) ((a) > (b) ? (a) : (b))
#define VXL_PRINTF(text, first) __attribute__((format(printf, text, first)))

static inline size_t vxl_round_up(size_t size, size_t multiple)
{
    return (size + multiple - 1) / multiple * multiple;
}

/* The first member of every object. */
struct _vx_reference {
    vx_enum type;
    vx_context context;
    unsigned external; /* held by the application */
    unsigned internal; /* held by other objects */
    uint64_t scope;    /* the id of a virtual object's graph; 0 if the object is not virtual */
    char name[VX_MAX_REFERENCE_NAME];
    void (*destroy)(vx_reference self); /* frees what the object owns, but not the object */
};

/* Whether the application's handle is a live object of that type (any, for VX_TYPE_REFERENCE).
 * Reads nothing through a handle that is not. */
bool vxl_is(const void *handle, vx_enum type);

/* Internal holds, which the application cannot see. Both ignore NULL. */
void vxl_hold(void *object);
void vxl_drop(void *object);

/* Turns the application's one count on a new object into an internal hold, so that the object is
 * not among VX_CONTEXT_REFERENCES. Returns the object, or NULL if its creation failed. */
void *vxl_hide(void *object);

/* "image", "float32", "keypoint": any vx_type_e, for messages. */
const char *vxl_type_name(vx_enum type);

/* Sets this thread's error text, passes it to the log callback of the object's context, and returns
 * status. With a NULL object nothing is logged: a caller that knows more adds to the text, which
 * may be one of its own arguments. */
vx_status vxl_fail(const void *object, vx_status status, const char *format, ...) VXL_PRINTF(3, 4);

#endif

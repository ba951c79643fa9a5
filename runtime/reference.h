/* What every object has: a type, a context, counts and a name. Also the reporting of errors. */
#ifndef VXL_RUNTIME_REFERENCE_H
#define VXL_RUNTIME_REFERENCE_H

#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>

#include <vxlite/vxlite.h>

#define VXL_MAX_TENSOR_DIMS 6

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
    atomic_bool muted;    /* by VX_DIRECTIVE_DISABLE_LOGGING */
    bool read_only;       /* a uniform image or a pattern matrix, or what shares its data */
    atomic_uint lent;     /* user kernels at work on this virtual object, or ROI's root */
    atomic_uint enqueued; /* VX_REFERENCE_ENQUEUE_COUNT */
    vx_context context;
    unsigned external; /* held by the application */
    unsigned internal; /* held by other objects */
    uint64_t scope;    /* the id of a virtual object's graph; 0 if the object is not virtual */
    char name[VX_MAX_REFERENCE_NAME];
    void (*destroy)(vx_reference self); /* frees what the object owns, but not the object */
    /* Optional: runs before the application's last count goes, while the handle still works. A
     * failure, which it logs, keeps the count. */
    vx_status (*wind_down)(const char *function, vx_reference self);
    struct vxl_buffer
        *buffer; /* its bytes, if a stage may use them in any place; an ROI's root's */
    /* An image's planes, a pyramid's levels, an object array's items or a delay's slots, all held.
     * Each has as many parts as the first. A part may outlive its owner, and then has none. */
    vx_reference *parts;
    unsigned part_count;
    vx_reference owner;
    vx_reference next_in_bucket; /* of the table of live objects */
    vx_reference older, newer;   /* a ring of the context and all its objects */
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

/* Hides a new object, and makes it the whole's last part. If its creation failed, returns that
 * status. Sets the error text but does not log it. */
vx_status vxl_add_part(void *whole, void *created);
/* The same for an entry point: it logs what the creation has not. */
vx_status vxl_adopt_part(const char *function, void *whole, void *created);
/* A part with a count for the application, or an error object. */
void *vxl_retain_part(const char *function, void *whole, vx_enum type, unsigned index);
/* The getter of an attribute that is a vx_size. */
vx_status vxl_get_part_count(void *whole, void *value);
/* Destroying an object does this too. */
void vxl_drop_parts(vx_reference whole);

/* The parts, and their parts, that have none of their own; or the object itself. NULL has none. */
size_t vxl_count_leaves(vx_reference object);
vx_reference vxl_leaf(vx_reference object, size_t index);

/* "image", "float32", "keypoint": any vx_type_e, for messages. */
const char *vxl_type_name(vx_enum type);
/* The same with its article: "an image". */
const char *vxl_type_phrase(vx_enum type);

/* Sets this thread's error text, passes it to the log callback of the object's context, and returns
 * status. With a NULL object nothing is logged: a caller that knows more adds to the text, which
 * may be one of its own arguments. */
vx_status vxl_fail(const void *object, vx_status status, const char *format, ...) VXL_PRINTF(3, 4);

/* The rest is for the API's entry points. function is the caller's name, which starts the text. */

/* Logs the error text that a lower layer set, unless status is VX_SUCCESS. Returns status. */
vx_status vxl_report(const char *function, const void *object, vx_status status);

/* As vxl_is, but sets the error text when the answer is no. */
bool vxl_expect(const char *function, const void *handle, vx_enum type);

/* What a handle is, for messages: "NULL", "an image". */
const char *vxl_describe(const void *handle);

/* What a failed creation returns: a constant object that belongs to no context. */
void *vxl_error_object(vx_status status);
/* The status of such an object, or VX_SUCCESS for any other handle. */
vx_status vxl_error_status(const void *handle);

/* A zeroed object of size bytes with one count for the application. A NULL context makes the object
 * a context. Returns NULL, with the error text set, if memory ran out. */
void *vxl_create(const char *function, vx_context context, vx_enum type, size_t size,
                 void (*destroy)(vx_reference self));

/* Destroys a new object that could not be completed, and returns the error object for status. */
void *vxl_abandon(void *object, vx_status status);

/* Adds one of the application's counts. Ignores NULL, and returns the object. */
void *vxl_retain(void *object);
/* Takes one away. False if there was none. */
bool vxl_unretain(void *object);
/* How many there are. */
unsigned vxl_retained(const void *object);

/* Every vxRelease... function. address points to a handle. */
vx_status vxl_release(const char *function, void *address, vx_enum type);

/* The context's objects that the application holds, kernels aside. */
unsigned vxl_count_objects(vx_context context);
/* The context's oldest object of that type that passes the test, held; or NULL. */
void *vxl_find_object(vx_context context, vx_enum type, bool (*test)(const void *object));
/* Destroys all the context's objects, whoever holds them. */
void vxl_destroy_objects(vx_context context);

#endif

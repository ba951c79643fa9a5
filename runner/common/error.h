/* In the loader and the command, a function that fails sets this thread's error text and returns
 * false or NULL. Callers that know more, such as a file's name, put that in front. */
#ifndef VXL_RUNNER_COMMON_ERROR_H
#define VXL_RUNNER_COMMON_ERROR_H

#include <errno.h>
#include <stddef.h>
#include <string.h>

#include <vxlite/VX/vx_khr_user_data_object.h>
#include <vxlite/vxlite_yaml.h>

#define VXY_COUNT(array) (sizeof(array) / sizeof((array)[0]))

const char *vxy_error_text(void);

/* An argument may be the current text. */
void vxy_set_error(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* A macro, so that compilers and analysers see that it is false. */
#define VXY_FAIL(...) (vxy_set_error(__VA_ARGS__), false)

static inline bool vxy_allocated(const void *memory)
{
    return memory || VXY_FAIL("out of memory");
}

/* Returns an array from malloc with room for one more than its count, or NULL with the array as it
 * was. The room follows from the count, so the array must have grown only here. */
void *vxy_grow(void *items, size_t count, size_t size);

/* Puts the path before the error text, or before errno's text. Both are false. */
#define VXY_FAIL_IN(path) VXY_FAIL("%s: %s", path, vxy_error_text())
#define VXY_FAIL_ERRNO(path) VXY_FAIL("%s: %s", path, strerror(errno))

/* These take over the library's error text if its call failed. */
bool vxy_ok(vx_status status);
bool vxy_created(void *object);

/* Ignores NULL, and an object whose creation failed. */
void vxy_release(void *object);

#endif

#include "runner/common/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Room for a path of PATH_MAX and a message. */
static thread_local char error_text[6144];

const char *vxy_error_text(void)
{
    return error_text;
}

void vxy_set_error(const char *format, ...)
{
    char text[sizeof error_text];
    va_list args;
    va_start(args, format);
    vsnprintf(text, sizeof text, format, args);
    va_end(args);
    memcpy(error_text, text, strlen(text) + 1);
}

void *vxy_grow(void *items, size_t count, size_t size)
{
    constexpr size_t least = 8;
    bool is_full = count == 0 || (count >= least && (count & (count - 1)) == 0);
    void *grown = is_full ? realloc(items, (count ? 2 * count : least) * size) : items;
    return vxy_allocated(grown) ? grown : nullptr;
}

bool vxy_ok(vx_status status)
{
    return status == VX_SUCCESS || VXY_FAIL("%s", vxlGetLastError());
}

bool vxy_created(void *object)
{
    /* Copied first: the library's text lasts only until its next call. */
    char cause[1024];
    snprintf(cause, sizeof cause, "%s", vxlGetLastError());
    return vxGetStatus(object) == VX_SUCCESS || VXY_FAIL("%s", cause);
}

void vxy_release(void *object)
{
    vx_reference reference = object;
    if (reference && vxGetStatus(reference) == VX_SUCCESS)
        vxReleaseReference(&reference);
}

/* Error text, error objects and the log. */
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "runtime/context.h"

/* Longer than a log entry, to leave room for a compiler's messages. */
static thread_local char last_error[4 * VX_MAX_LOG_MESSAGE_LEN];
static thread_local bool is_in_callback;

/* Indexed by the negated status. Only their addresses are used. */
static const struct _vx_reference error_objects[-VX_STATUS_MIN];

void *vxl_error_object(vx_status status)
{
    if (status >= VX_SUCCESS || status <= VX_STATUS_MIN)
        status = VX_FAILURE;
    return (void *)&error_objects[-status];
}

vx_status vxl_error_status(const void *handle)
{
    uintptr_t offset = (uintptr_t)handle - (uintptr_t)error_objects;
    return offset < sizeof error_objects ? -(vx_status)(offset / sizeof error_objects[0])
                                         : VX_SUCCESS;
}

const vx_char *vxlGetLastError(void)
{
    return last_error;
}

/* A call that fails inside the callback is not logged, as that could recurse without end. */
static void log_entry(vx_reference object, vx_status status, const char *text)
{
    vx_context context = object->context;
    vx_log_callback_f callback = context->log;
    if (!callback || is_in_callback || object->muted || context->base.muted)
        return;
    bool is_serial = !context->log_is_reentrant;
    is_in_callback = true;
    if (is_serial)
        pthread_mutex_lock(&context->log_lock);
    callback(context, object, status, text);
    if (is_serial)
        pthread_mutex_unlock(&context->log_lock);
    is_in_callback = false;
}

vx_status vxl_fail(const void *object, vx_status status, const char *format, ...)
{
    char text[sizeof last_error];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    size_t size = strlen(text) + 1;
    memcpy(last_error, text, size);
    if (object) {
        char entry[VX_MAX_LOG_MESSAGE_LEN];
        snprintf(entry, sizeof entry, "%.*s", (int)sizeof entry - 1, text);
        log_entry((vx_reference)object, status, entry);
        /* The callback's own calls may have failed. */
        memcpy(last_error, text, size);
    }
    return status;
}

vx_status vxl_report(const char *function, const void *object, vx_status status)
{
    return status == VX_SUCCESS ? status : vxl_fail(object, status, "%s: %s", function, last_error);
}

void vxRegisterLogCallback(vx_context context, vx_log_callback_f callback, vx_bool reentrant)
{
    if (!vxl_expect(__func__, context, VX_TYPE_CONTEXT))
        return;
    context->log_is_reentrant = reentrant != vx_false_e;
    context->log = callback;
}

void vxAddLogEntry(vx_reference ref, vx_status status, const char *format, ...)
{
    if (!vxl_expect(__func__, ref, VX_TYPE_REFERENCE) || status == VX_SUCCESS)
        return;
    if (!format) {
        vxl_fail(ref, VX_ERROR_INVALID_PARAMETERS, "%s: expected a message, given NULL", __func__);
        return;
    }
    char entry[VX_MAX_LOG_MESSAGE_LEN];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(entry, sizeof entry, format, arguments);
    va_end(arguments);
    log_entry(ref, status, entry);
}

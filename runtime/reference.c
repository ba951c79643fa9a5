/* The functions that take any object. */
#include <string.h>

#include <VX/vx_khr_pipelining.h>

#include "runtime/attribute.h"
#include "runtime/context.h"

const char *vxl_describe(const void *handle)
{
    if (!handle)
        return "NULL";
    if (vxl_error_status(handle) != VX_SUCCESS)
        return "the result of a failed creation";
    if (!vxl_is(handle, VX_TYPE_REFERENCE))
        return "a released or unknown handle";
    return vxl_type_phrase(((const struct _vx_reference *)handle)->type);
}

bool vxl_expect(const char *function, const void *handle, vx_enum type)
{
    if (vxl_is(handle, type))
        return true;
    vxl_fail(vxl_is(handle, VX_TYPE_REFERENCE) ? handle : nullptr, VX_ERROR_INVALID_REFERENCE,
             "%s: expected %s, given %s", function, vxl_type_phrase(type), vxl_describe(handle));
    return false;
}

vx_status vxl_release(const char *function, void *address, vx_enum type)
{
    if (!address)
        return vxl_fail(nullptr, VX_ERROR_INVALID_REFERENCE,
                        "%s: expected the address of a handle, given NULL", function);
    /* Handles of different types may not be read through one pointer type. */
    vx_reference object;
    memcpy(&object, address, sizeof object);
    if (vxl_error_status(object) == VX_SUCCESS) {
        if (!vxl_expect(function, object, type))
            return VX_ERROR_INVALID_REFERENCE;
        if (object->wind_down && vxl_retained(object) == 1) {
            vx_status status = object->wind_down(function, object);
            if (status != VX_SUCCESS)
                return status;
        }
        if (!vxl_unretain(object))
            return vxl_fail(object, VX_ERROR_INVALID_REFERENCE,
                            "%s: expected %s, given one that was already released", function,
                            vxl_type_phrase(type));
    }
    object = nullptr;
    memcpy(address, &object, sizeof object);
    return VX_SUCCESS;
}

vx_status vxReleaseReference(vx_reference *ref)
{
    return vxl_release(__func__, ref, VX_TYPE_REFERENCE);
}

vx_status vxRetainReference(vx_reference ref)
{
    if (!vxl_expect(__func__, ref, VX_TYPE_REFERENCE))
        return VX_ERROR_INVALID_REFERENCE;
    vxl_retain(ref);
    return VX_SUCCESS;
}

vx_status vxGetStatus(vx_reference ref)
{
    /* The error text still says why the creation failed. */
    vx_status status = vxl_error_status(ref);
    if (status != VX_SUCCESS)
        return status;
    if (!ref)
        return vxl_fail(nullptr, VX_ERROR_NO_RESOURCES,
                        "vxGetStatus: expected an object, given NULL");
    return vxl_expect(__func__, ref, VX_TYPE_REFERENCE) ? VX_SUCCESS : VX_ERROR_INVALID_REFERENCE;
}

vx_context vxGetContext(vx_reference ref)
{
    return vxl_expect(__func__, ref, VX_TYPE_REFERENCE) ? ref->context : nullptr;
}

static vx_status get_count(void *object, void *value)
{
    *(vx_uint32 *)value = vxl_retained(object);
    return VX_SUCCESS;
}

static vx_status get_enqueue_count(void *object, void *value)
{
    *(vx_uint32 *)value = ((vx_reference)object)->enqueued;
    return VX_SUCCESS;
}

static vx_status get_name(void *object, void *value)
{
    *(vx_char **)value = ((vx_reference)object)->name;
    return VX_SUCCESS;
}

static const struct vxl_attribute attributes[] = {
    {VXL_COMPUTED(VX_REFERENCE_COUNT, vx_uint32, get_count)},
    {VXL_FIELD(VX_REFERENCE_TYPE, vx_reference, type)},
    {VXL_COMPUTED(VX_REFERENCE_NAME, vx_char *, get_name)},
    {VXL_COMPUTED(VX_REFERENCE_ENQUEUE_COUNT, vx_uint32, get_enqueue_count)},
    {},
};

vx_status vxQueryReference(vx_reference ref, vx_enum attribute, void *ptr, vx_size size)
{
    return vxl_query(__func__, ref, VX_TYPE_REFERENCE, attributes, attribute, ptr, size);
}

vx_status vxSetReferenceName(vx_reference ref, const vx_char *name)
{
    if (!vxl_expect(__func__, ref, VX_TYPE_REFERENCE))
        return VX_ERROR_INVALID_REFERENCE;
    if (!name)
        name = "";
    size_t length = strlen(name);
    if (length >= sizeof ref->name)
        return vxl_fail(ref, VX_ERROR_INVALID_PARAMETERS,
                        "%s: expected a name of at most %zu bytes, given %zu", __func__,
                        sizeof ref->name - 1, length);
    memmove(ref->name, name, length + 1);
    return VX_SUCCESS;
}

vx_status vxDirective(vx_reference ref, vx_enum directive)
{
    if (!vxl_expect(__func__, ref, VX_TYPE_REFERENCE))
        return VX_ERROR_INVALID_REFERENCE;
    switch (directive) {
    case VX_DIRECTIVE_DISABLE_LOGGING:
    case VX_DIRECTIVE_ENABLE_LOGGING:
        ref->muted = directive == VX_DIRECTIVE_DISABLE_LOGGING;
        return VX_SUCCESS;
    case VX_DIRECTIVE_DISABLE_PERFORMANCE:
    case VX_DIRECTIVE_ENABLE_PERFORMANCE:
        if (ref->type != VX_TYPE_CONTEXT)
            return vxl_fail(ref, VX_ERROR_NOT_SUPPORTED,
                            "%s: expected a context for a performance directive, given %s",
                            __func__, vxl_describe(ref));
        ref->context->measures = directive == VX_DIRECTIVE_ENABLE_PERFORMANCE;
        return VX_SUCCESS;
    default:
        return vxl_fail(ref, VX_ERROR_NOT_SUPPORTED, "%s: expected a vx_directive_e, given %#x",
                        __func__, directive);
    }
}

/* No hint changes what vxlite does, which the standard allows. */
vx_status vxHint(vx_reference ref, vx_enum hint, const void *, vx_size)
{
    if (!vxl_expect(__func__, ref, VX_TYPE_REFERENCE))
        return VX_ERROR_INVALID_REFERENCE;
    if (hint < VX_HINT_PERFORMANCE_DEFAULT || hint > VX_HINT_PERFORMANCE_HIGH_SPEED)
        return vxl_fail(ref, VX_ERROR_NOT_SUPPORTED, "%s: expected a vx_hint_e, given %#x",
                        __func__, hint);
    return VX_SUCCESS;
}

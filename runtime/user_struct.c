/* The struct types that an application adds to a context. */
#include <stdlib.h>
#include <string.h>

#include "runtime/access.h"
#include "runtime/context.h"
#include "runtime/locks.h"
#include "runtime/objects.h"

enum {
    MAX_STRUCTS = VX_TYPE_USER_STRUCT_END - VX_TYPE_USER_STRUCT_START + 1
};

/* An entry never changes once the count includes it, so only writers take the lock. */
struct vxl_user_struct {
    size_t size;
    char name[VX_MAX_REFERENCE_NAME];
};

static const struct vxl_user_struct *find_code(vx_context context, vx_enum type)
{
    if (type < VX_TYPE_USER_STRUCT_START ||
        type >= VX_TYPE_USER_STRUCT_START + context->user_struct_count)
        return nullptr;
    return &context->user_structs[type - VX_TYPE_USER_STRUCT_START];
}

static vx_enum find_name(vx_context context, const char *name)
{
    for (int i = 0; *name && i < context->user_struct_count; i++) {
        if (strcmp(context->user_structs[i].name, name) == 0)
            return VX_TYPE_USER_STRUCT_START + i;
    }
    return VX_TYPE_INVALID;
}

size_t vxl_item_size(vx_context context, vx_enum type)
{
    const struct vxl_user_struct *entry = find_code(context, type);
    return entry ? entry->size : vxl_type_size(type);
}

vx_status vxl_check_user_type(const char *function, vx_context context, const char *name,
                              size_t size)
{
    if (size < 1 || size > VXL_MAX_BYTES)
        return vxl_fail(context, VX_ERROR_INVALID_PARAMETERS,
                        "%s: expected a size from 1 to %zu, given %zu", function, VXL_MAX_BYTES,
                        size);
    if (name && strlen(name) >= VX_MAX_REFERENCE_NAME)
        return vxl_fail(context, VX_ERROR_INVALID_PARAMETERS,
                        "%s: expected a name of at most %d bytes, given %zu", function,
                        VX_MAX_REFERENCE_NAME - 1, strlen(name));
    return VX_SUCCESS;
}

/* Sets the error text but does not log it. */
static vx_status add_struct(vx_context context, size_t size, const char *name, vx_enum *type)
{
    vx_enum known = find_name(context, name);
    if (known && vxl_item_size(context, known) != size)
        return vxl_fail(nullptr, VX_ERROR_INVALID_PARAMETERS,
                        "expected the %zu bytes that \"%s\" already has, given %zu",
                        vxl_item_size(context, known), name, size);
    if (known) {
        *type = known;
        return VX_SUCCESS;
    }
    if (context->user_struct_count == MAX_STRUCTS)
        return vxl_fail(nullptr, VX_ERROR_NO_RESOURCES,
                        "expected at most %d user structs, given one more", MAX_STRUCTS);
    if (!context->user_structs)
        context->user_structs = calloc(MAX_STRUCTS, sizeof *context->user_structs);
    if (!context->user_structs)
        return vxl_fail(nullptr, VX_ERROR_NO_MEMORY, "out of memory for the user structs");
    struct vxl_user_struct *entry = &context->user_structs[context->user_struct_count];
    entry->size = size;
    memcpy(entry->name, name, strlen(name) + 1);
    *type = VX_TYPE_USER_STRUCT_START + context->user_struct_count++;
    return VX_SUCCESS;
}

static vx_enum register_struct(const char *function, vx_context context, size_t size,
                               const char *name)
{
    vx_enum type = VX_TYPE_INVALID;
    if (!vxl_expect(function, context, VX_TYPE_CONTEXT) ||
        vxl_check_user_type(function, context, name, size) != VX_SUCCESS)
        return type;
    vxl_lock(VXL_STRUCTS_LOCK);
    vx_status status = add_struct(context, size, name ? name : "", &type);
    vxl_unlock(VXL_STRUCTS_LOCK);
    vxl_report(function, context, status);
    return type;
}

vx_enum vxRegisterUserStruct(vx_context context, vx_size size)
{
    return register_struct(__func__, context, size, nullptr);
}

vx_enum vxRegisterUserStructWithName(vx_context context, vx_size size, const vx_char *name)
{
    return register_struct(__func__, context, size, name);
}

vx_status vxGetUserStructNameByEnum(vx_context context, vx_enum type, vx_char *name,
                                    vx_size name_size)
{
    /* The standard lists no status for a bad context here, and the Khronos suite requires this. */
    if (!vxl_expect(__func__, context, VX_TYPE_CONTEXT))
        return VX_ERROR_INVALID_PARAMETERS;
    const struct vxl_user_struct *entry = find_code(context, type);
    /* One of the standard's own types is valid, but has no such name. */
    if (!entry)
        return vxl_fail(context,
                        type < VX_TYPE_USER_STRUCT_START || type > VX_TYPE_USER_STRUCT_END
                            ? VX_FAILURE
                            : VX_ERROR_INVALID_PARAMETERS,
                        "%s: expected the code of a registered struct, given %#x", __func__, type);
    if (!name)
        return vxl_refuse_null(__func__, context, "name");
    size_t size = strlen(entry->name) + 1;
    if (size == 1)
        return vxl_fail(context, VX_FAILURE,
                        "%s: expected a named struct, given one without a name", __func__);
    if (name_size < size)
        return vxl_fail(context, VX_ERROR_NO_MEMORY,
                        "%s: expected %zu bytes for the name, given %zu", __func__, size,
                        name_size);
    memcpy(name, entry->name, size);
    return VX_SUCCESS;
}

vx_status vxGetUserStructEnumByName(vx_context context, const vx_char *name, vx_enum *type)
{
    if (!vxl_expect(__func__, context, VX_TYPE_CONTEXT))
        return VX_ERROR_INVALID_REFERENCE;
    vx_enum found = name ? find_name(context, name) : VX_TYPE_INVALID;
    if (!found)
        return vxl_fail(context, VX_FAILURE,
                        "%s: expected the name of a registered struct, given \"%s\"", __func__,
                        name ? name : "");
    if (!type)
        return vxl_refuse_null(__func__, context, "type");
    *type = found;
    return VX_SUCCESS;
}

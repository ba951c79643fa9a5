/* The Khronos extension for user data objects. */
#include <string.h>

#include "runtime/access.h"
#include "runtime/attribute.h"
#include "runtime/create.h"
#include "runtime/graph.h"

vx_user_data_object vxl_user_data_create(const char *function, vx_context context, uint64_t scope,
                                         const char *name, size_t size)
{
    vx_status status = vxl_check_user_type(function, context, name, size);
    if (status != VX_SUCCESS)
        return vxl_error_object(status);
    vx_user_data_object object = vxl_create(function, context, VX_TYPE_USER_DATA_OBJECT,
                                            sizeof *object, vxl_destroy_buffered);
    if (!object)
        return vxl_error_object(VX_ERROR_NO_MEMORY);
    object->base.scope = scope;
    if (name)
        memcpy(object->type_name, name, strlen(name) + 1);
    object->size = object->valid_size = size;
    return vxl_with_buffer(function, object, &object->buffer, size, 1);
}

vx_user_data_object vxCreateUserDataObject(vx_context context, const vx_char *name, vx_size size,
                                           const void *ptr)
{
    if (!vxl_expect(__func__, context, VX_TYPE_CONTEXT))
        return vxl_error_object(VX_ERROR_INVALID_REFERENCE);
    vx_user_data_object object = vxl_user_data_create(__func__, context, 0, name, size);
    if (ptr && vxl_error_status(object) == VX_SUCCESS)
        memcpy(vxl_view_row(object->buffer.at[VXL_HOST], 0), ptr, size);
    return object;
}

vx_user_data_object vxCreateVirtualUserDataObject(vx_graph graph, const vx_char *name, vx_size size)
{
    if (!vxl_expect(__func__, graph, VX_TYPE_GRAPH))
        return vxl_error_object(VX_ERROR_INVALID_REFERENCE);
    return vxl_user_data_create(__func__, graph->base.context, graph->id, name, size);
}

vx_status vxReleaseUserDataObject(vx_user_data_object *object)
{
    return vxl_release(__func__, object, VX_TYPE_USER_DATA_OBJECT);
}

static const char *get_name(void *object)
{
    return ((vx_user_data_object)object)->type_name;
}

static vx_status set_valid_size(void *self, const void *value)
{
    vx_user_data_object object = self;
    vx_size size = *(const vx_size *)value;
    if (size > object->size)
        return vxl_fail(nullptr, VX_ERROR_INVALID_VALUE,
                        "expected at most the object's %zu bytes, given %zu", object->size, size);
    object->valid_size = size;
    return VX_SUCCESS;
}

static const struct vxl_attribute attributes[] = {
    {VXL_TEXT(VX_USER_DATA_OBJECT_NAME, SIZE_MAX, get_name)},
    {VXL_FIELD(VX_USER_DATA_OBJECT_SIZE, vx_user_data_object, size)},
    {VXL_FIELD(VX_USER_DATA_OBJECT_VALID_SIZE, vx_user_data_object, valid_size),
     .set = set_valid_size},
    {},
};

vx_status vxQueryUserDataObject(vx_user_data_object object, vx_enum attribute, void *ptr,
                                vx_size size)
{
    return vxl_query(__func__, object, VX_TYPE_USER_DATA_OBJECT, attributes, attribute, ptr, size);
}

vx_status vxSetUserDataObjectAttribute(vx_user_data_object object, vx_enum attribute,
                                       const void *ptr, vx_size size)
{
    return vxl_set_attribute(__func__, object, VX_TYPE_USER_DATA_OBJECT, attributes, attribute, ptr,
                             size);
}

static vx_status check_range(const char *function, vx_user_data_object object, size_t offset,
                             size_t size)
{
    if (offset < object->size && size <= object->size - offset)
        return VX_SUCCESS;
    return vxl_fail(object, VX_ERROR_INVALID_PARAMETERS,
                    "%s: expected a range of the object's %zu bytes, given %zu bytes at %zu",
                    function, object->size, size, offset);
}

vx_status vxCopyUserDataObject(vx_user_data_object object, vx_size offset, vx_size size, void *ptr,
                               vx_enum usage, vx_enum memory_type)
{
    vx_status status =
        vxl_check_access(__func__, object, VX_TYPE_USER_DATA_OBJECT, VXL_COPY, usage, memory_type);
    if (status == VX_SUCCESS)
        status = check_range(__func__, object, offset, size);
    if (status != VX_SUCCESS)
        return status;
    const struct vxl_span span = {offset, size ? size : object->size - offset, 1};
    return vxl_copy_span(__func__, &object->base, span, ptr, 0, usage);
}

vx_status vxMapUserDataObject(vx_user_data_object object, vx_size offset, vx_size size,
                              vx_map_id *map_id, void **ptr, vx_enum usage, vx_enum memory_type,
                              vx_uint32)
{
    vx_status status =
        vxl_check_access(__func__, object, VX_TYPE_USER_DATA_OBJECT, VXL_MAP, usage, memory_type);
    if (status == VX_SUCCESS)
        status = check_range(__func__, object, offset, size);
    return status == VX_SUCCESS ? vxl_map_bytes(__func__, &object->base, offset, usage, map_id, ptr)
                                : status;
}

vx_status vxUnmapUserDataObject(vx_user_data_object object, vx_map_id map_id)
{
    return vxl_unmap(__func__, object, VX_TYPE_USER_DATA_OBJECT, map_id);
}

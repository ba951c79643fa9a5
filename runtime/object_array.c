#include "runtime/attribute.h"
#include "runtime/counts.h"
#include "runtime/create.h"
#include "runtime/graph.h"
#include "runtime/meta.h"

vx_object_array vxl_object_array_create(const char *function, vx_context context, uint64_t scope,
                                        vx_reference exemplar, size_t count)
{
    if (!vxl_expect(function, exemplar, VX_TYPE_REFERENCE))
        return vxl_error_object(VX_ERROR_INVALID_REFERENCE);
    if (exemplar->type == VX_TYPE_OBJECT_ARRAY)
        return vxl_error_object(vxl_fail(
            context, VX_ERROR_INVALID_TYPE,
            "%s: expected any other data object as the exemplar, given an object_array", function));
    vx_status status = vxl_check_part_count(function, context, "items", count, exemplar);
    if (status != VX_SUCCESS)
        return vxl_error_object(status);
    vx_object_array array =
        vxl_create(function, context, VX_TYPE_OBJECT_ARRAY, sizeof *array, nullptr);
    if (!array)
        return vxl_error_object(VX_ERROR_NO_MEMORY);
    array->base.scope = scope;
    for (size_t i = 0; i < count && status == VX_SUCCESS; i++)
        status =
            vxl_adopt_part(function, array, vxl_create_like(function, context, scope, exemplar));
    return status == VX_SUCCESS ? array : vxl_abandon(array, status);
}

vx_object_array vxCreateObjectArray(vx_context context, vx_reference exemplar, vx_size count)
{
    if (!vxl_expect(__func__, context, VX_TYPE_CONTEXT))
        return vxl_error_object(VX_ERROR_INVALID_REFERENCE);
    return vxl_object_array_create(__func__, context, 0, exemplar, count);
}

vx_object_array vxCreateVirtualObjectArray(vx_graph graph, vx_reference exemplar, vx_size count)
{
    if (!vxl_expect(__func__, graph, VX_TYPE_GRAPH))
        return vxl_error_object(VX_ERROR_INVALID_REFERENCE);
    return vxl_object_array_create(__func__, graph->base.context, graph->id, exemplar, count);
}

vx_status vxReleaseObjectArray(vx_object_array *array)
{
    return vxl_release(__func__, array, VX_TYPE_OBJECT_ARRAY);
}

static vx_status get_item_type(void *array, void *value)
{
    *(vx_enum *)value = ((vx_reference)array)->parts[0]->type;
    return VX_SUCCESS;
}

static const struct vxl_attribute attributes[] = {
    {VXL_COMPUTED(VX_OBJECT_ARRAY_ITEMTYPE, vx_enum, get_item_type)},
    {VXL_COMPUTED(VX_OBJECT_ARRAY_NUMITEMS, vx_size, vxl_get_part_count)},
    {},
};

vx_status vxQueryObjectArray(vx_object_array array, vx_enum attribute, void *ptr, vx_size size)
{
    return vxl_query(__func__, array, VX_TYPE_OBJECT_ARRAY, attributes, attribute, ptr, size);
}

vx_reference vxGetObjectArrayItem(vx_object_array array, vx_uint32 index)
{
    return vxl_retain_part(__func__, array, VX_TYPE_OBJECT_ARRAY, index);
}

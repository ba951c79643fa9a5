#include "runtime/attribute.h"

#include <string.h>

static const struct vxl_attribute *find(const char *function, vx_reference object, vx_enum type,
                                        const struct vxl_attribute *table, vx_enum id)
{
    for (; table->name; table++) {
        if (table->id == id)
            return table;
    }
    vxl_fail(object, VX_ERROR_NOT_SUPPORTED, "%s: expected a supported attribute of %s, given %#x",
             function, vxl_type_phrase(type), id);
    return nullptr;
}

static size_t value_size(void *object, const struct vxl_attribute *attribute)
{
    return attribute->size * (attribute->count ? attribute->count(object) : 1);
}

static bool fits(const char *function, void *object, const struct vxl_attribute *attribute,
                 const void *value, size_t size)
{
    size_t most = value_size(object, attribute);
    size_t least = attribute->text ? strlen(attribute->text(object)) + 1 : most;
    if (value && size >= least && (size <= most || attribute->may_have_room))
        return true;
    if (!value)
        vxl_fail(object, VX_ERROR_INVALID_PARAMETERS, "%s: expected a pointer for %s, given NULL",
                 function, attribute->name);
    else
        vxl_fail(object, VX_ERROR_INVALID_PARAMETERS, "%s: expected %zu bytes for %s, given %zu",
                 function, size < least ? least : most, attribute->name, size);
    return false;
}

vx_status vxl_query(const char *function, void *object, vx_enum type,
                    const struct vxl_attribute *table, vx_enum id, void *value, size_t size)
{
    if (!vxl_expect(function, object, type))
        return VX_ERROR_INVALID_REFERENCE;
    const struct vxl_attribute *attribute = find(function, object, type, table, id);
    if (!attribute)
        return VX_ERROR_NOT_SUPPORTED;
    if (!fits(function, object, attribute, value, size))
        return VX_ERROR_INVALID_PARAMETERS;

    if (attribute->get)
        return vxl_report(function, object, attribute->get(object, value));
    if (attribute->text) {
        const char *text = attribute->text(object);
        memcpy(value, text, strlen(text) + 1);
    } else {
        memcpy(value,
               attribute->constant ? attribute->constant : (char *)object + attribute->offset,
               value_size(object, attribute));
    }
    return VX_SUCCESS;
}

vx_status vxl_set_attribute(const char *function, void *object, vx_enum type,
                            const struct vxl_attribute *table, vx_enum id, const void *value,
                            size_t size)
{
    if (!vxl_expect(function, object, type))
        return VX_ERROR_INVALID_REFERENCE;
    const struct vxl_attribute *attribute = find(function, object, type, table, id);
    if (!attribute)
        return VX_ERROR_NOT_SUPPORTED;
    if (!attribute->set)
        return vxl_fail(object, VX_ERROR_NOT_SUPPORTED,
                        "%s: expected a writable attribute, given %s, which is read-only", function,
                        attribute->name);
    if (!fits(function, object, attribute, value, size))
        return VX_ERROR_INVALID_PARAMETERS;
    return vxl_report(function, object, attribute->set(object, value));
}

/* Objects that are made of others: planes, levels, items and slots. */
#include <stdlib.h>

#include "runtime/counts.h"
#include "runtime/objects.h"

vx_status vxl_check_part_count(const char *function, vx_context context, const char *noun,
                               size_t count, vx_reference exemplar)
{
    if (count < 1 || count > VXL_MAX_PARTS)
        return vxl_fail(context, VX_ERROR_INVALID_PARAMETERS, "%s: expected 1 to %d %s, given %zu",
                        function, VXL_MAX_PARTS, noun, count);
    size_t each = vxl_count_leaves(exemplar);
    if (count * each > VXL_MAX_LEAVES)
        return vxl_fail(context, VX_ERROR_INVALID_PARAMETERS,
                        "%s: expected at most %d objects in all, given %zu %s of %zu each",
                        function, VXL_MAX_LEAVES, count, noun, each);
    return VX_SUCCESS;
}

vx_status vxl_add_part(void *whole, void *created)
{
    vx_reference owner = whole;
    vx_status status = vxl_error_status(created);
    if (status != VX_SUCCESS)
        return status;
    vx_reference part = vxl_hide(created);
    /* The list doubles whenever its length is a power of two. */
    if (!(owner->part_count & (owner->part_count - 1))) {
        vx_reference *parts =
            realloc(owner->parts, 2 * (size_t)VXL_MAX(owner->part_count, 1) * sizeof(vx_reference));
        if (!parts) {
            vxl_drop(part);
            return vxl_fail(nullptr, VX_ERROR_NO_MEMORY, "out of memory for the parts of %s",
                            vxl_type_phrase(owner->type));
        }
        owner->parts = parts;
    }
    part->owner = owner;
    owner->parts[owner->part_count++] = part;
    return VX_SUCCESS;
}

vx_status vxl_adopt_part(const char *function, void *whole, void *created)
{
    vx_status status = vxl_error_status(created);
    return status == VX_SUCCESS ? vxl_report(function, whole, vxl_add_part(whole, created))
                                : status;
}

void *vxl_retain_part(const char *function, void *whole, vx_enum type, unsigned index)
{
    if (!vxl_expect(function, whole, type))
        return vxl_error_object(VX_ERROR_INVALID_REFERENCE);
    vx_reference owner = whole;
    if (index >= owner->part_count)
        return vxl_error_object(vxl_fail(owner, VX_ERROR_INVALID_PARAMETERS,
                                         "%s: expected an index from 0 to %u, given %u", function,
                                         owner->part_count - 1, index));
    return vxl_retain(owner->parts[index]);
}

vx_status vxl_get_part_count(void *whole, void *value)
{
    *(vx_size *)value = ((vx_reference)whole)->part_count;
    return VX_SUCCESS;
}

void vxl_drop_parts(vx_reference whole)
{
    for (unsigned i = 0; i < whole->part_count; i++) {
        whole->parts[i]->owner = nullptr;
        vxl_drop(whole->parts[i]);
    }
    free(whole->parts);
    whole->parts = nullptr;
    whole->part_count = 0;
}

size_t vxl_count_leaves(vx_reference object)
{
    size_t count = object != nullptr;
    for (; object && object->part_count; object = object->parts[0])
        count *= object->part_count;
    return count;
}

vx_reference vxl_leaf(vx_reference object, size_t index)
{
    while (object->part_count) {
        size_t each = vxl_count_leaves(object) / object->part_count;
        object = object->parts[index / each];
        index %= each;
    }
    return object;
}

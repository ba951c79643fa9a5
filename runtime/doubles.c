#include "runtime/doubles.h"

#include <stdlib.h>

#include "runtime/graph_state.h"

bool vxl_doubles_init(struct vxl_doubles *doubles, size_t params)
{
    /* Each may need an outermost object and an ROI. */
    *doubles = (struct vxl_doubles){calloc(2 * params + 1, sizeof *doubles->list)};
    return doubles->list && vxl_table_init(&doubles->indices, 2 * params);
}

void vxl_doubles_free(struct vxl_doubles *doubles)
{
    for (size_t i = 0; i < doubles->count; i++)
        vxl_drop(doubles->list[i].copy);
    free(doubles->list);
    free(doubles->indices.entries);
}

static vx_reference keep(struct vxl_doubles *doubles, vx_reference object, void *created)
{
    vx_reference copy = vxl_hide(created);
    if (copy) {
        vxl_table_enter(&doubles->indices, object, doubles->count);
        doubles->list[doubles->count++] = (struct vxl_double){object, copy};
    }
    return copy;
}

bool vxl_add_double(struct vxl_doubles *doubles, vx_reference object, uint64_t scope)
{
    vx_reference outer = vxl_outermost(object);
    return vxl_table_find(&doubles->indices, outer) ||
           keep(doubles, outer, vxl_create_like("a stand-in", outer->context, scope, outer));
}

vx_reference vxl_double_of(struct vxl_doubles *doubles, vx_reference object)
{
    if (!vxl_is_repeatable(object))
        return nullptr;
    const size_t *index = vxl_table_find(&doubles->indices, object);
    if (index)
        return doubles->list[*index].copy;
    vx_reference root = vxl_root(object);
    vx_reference outer = vxl_double_of(doubles, root != object ? root : object->owner);
    if (!outer || root == object)
        return outer ? outer->parts[vxl_part_index(object)] : nullptr;
    return keep(doubles, object, vxl_repeat_view(object, outer));
}

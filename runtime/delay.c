/* Delays. Ageing only counts: slot -i is part (i - age) mod the number of slots. Each graph catches
 * up when it next runs, so ageing never waits for one. */
#include <stdlib.h>

#include "runtime/counts.h"
#include "runtime/kernel.h"
#include "runtime/locks.h"
#include "runtime/registry.h"
#include "runtime/runner.h"
#include "runtime/views.h"

struct _vx_delay {
    struct _vx_reference base;
    _Atomic uint64_t age;
    vx_delay real; /* held. Set only in a ring of views, which has no age of its own. */
};

static void destroy_delay(vx_reference self)
{
    /* Queued work may still use a slot that no node holds any more. */
    vxl_settle(self->context, nullptr);
    vx_delay real = ((vx_delay)self)->real;
    if (!real)
        return;
    vxl_lock(VXL_RINGS_LOCK);
    vxl_drop_parts(self);
    vxl_drop(real);
    vxl_announce_change(VXL_RINGS_LOCK);
    vxl_unlock(VXL_RINGS_LOCK);
}

vx_delay vxCreateDelay(vx_context context, vx_reference exemplar, vx_size slots)
{
    if (!vxl_expect(__func__, context, VX_TYPE_CONTEXT) ||
        !vxl_expect(__func__, exemplar, VX_TYPE_REFERENCE))
        return vxl_error_object(VX_ERROR_INVALID_REFERENCE);
    if (!vxl_is_data_type(exemplar->type) || exemplar->type == VX_TYPE_DELAY)
        return vxl_error_object(vxl_fail(context, VX_ERROR_INVALID_TYPE,
                                         "%s: expected a data object other than a delay, given %s",
                                         __func__, vxl_describe(exemplar)));
    vx_status status = vxl_check_part_count(__func__, context, "slots", slots, exemplar);
    if (status != VX_SUCCESS)
        return vxl_error_object(status);
    vx_delay delay = vxl_create(__func__, context, VX_TYPE_DELAY, sizeof *delay, destroy_delay);
    if (!delay)
        return vxl_error_object(VX_ERROR_NO_MEMORY);
    for (size_t i = 0; i < slots && status == VX_SUCCESS; i++)
        status = vxl_adopt_part(__func__, delay, vxl_create_like(__func__, context, 0, exemplar));
    return status == VX_SUCCESS ? delay : vxl_abandon(delay, status);
}

vx_status vxReleaseDelay(vx_delay *delay)
{
    return vxl_release(__func__, delay, VX_TYPE_DELAY);
}

static vx_reference part_before(vx_reference delay, unsigned index, uint64_t steps)
{
    return delay
        ->parts[(index + delay->part_count - steps % delay->part_count) % delay->part_count];
}

vx_reference vxl_part(vx_reference whole, unsigned index)
{
    return whole->type == VX_TYPE_DELAY ? part_before(whole, index, vxl_delay_age((vx_delay)whole))
                                        : whole->parts[index];
}

vx_reference vxGetReferenceFromDelay(vx_delay delay, vx_int32 index)
{
    if (!vxl_expect(__func__, delay, VX_TYPE_DELAY))
        return vxl_error_object(VX_ERROR_INVALID_REFERENCE);
    int oldest = 1 - (int)delay->base.part_count;
    if (index > 0 || index < oldest)
        return vxl_error_object(vxl_fail(delay, VX_ERROR_INVALID_PARAMETERS,
                                         "%s: expected an index from %d to 0, given %d", __func__,
                                         oldest, index));
    return vxl_part(&delay->base, (unsigned)-index);
}

vx_status vxAgeDelay(vx_delay delay)
{
    if (!vxl_expect(__func__, delay, VX_TYPE_DELAY))
        return VX_ERROR_INVALID_REFERENCE;
    delay->age++;
    return VX_SUCCESS;
}

static vx_status get_type(void *delay, void *value)
{
    *(vx_enum *)value = vxl_meta_of(delay).item_type;
    return VX_SUCCESS;
}

static const struct vxl_attribute attributes[] = {
    {VXL_COMPUTED(VX_DELAY_TYPE, vx_enum, get_type)},
    {VXL_COMPUTED(VX_DELAY_SLOTS, vx_size, vxl_get_part_count)},
    {},
};

vx_status vxQueryDelay(vx_delay delay, vx_enum attribute, void *ptr, vx_size size)
{
    return vxl_query(__func__, delay, VX_TYPE_DELAY, attributes, attribute, ptr, size);
}

vx_delay vxl_delay_of(vx_reference object)
{
    vx_reference owner = object ? object->owner : nullptr;
    while (owner && owner->type != VX_TYPE_DELAY)
        owner = owner->owner;
    return (vx_delay)owner;
}

vx_delay vxl_real_delay(vx_delay delay)
{
    return delay->real ? delay->real : delay;
}

uint64_t vxl_delay_age(vx_delay delay)
{
    return delay ? vxl_real_delay(delay)->age : 0;
}

unsigned vxl_part_index(vx_reference part)
{
    unsigned index = 0;
    while (part->owner->parts[index] != part)
        index++;
    return index;
}

/* What has taken the object's place after its delay aged that many times. */
static vx_reference successor(vx_reference object, uint64_t steps)
{
    unsigned index = vxl_part_index(object);
    return object->owner->type == VX_TYPE_DELAY ? part_before(object->owner, index, steps)
                                                : successor(object->owner, steps)->parts[index];
}

/* What stands in that one of the delay's parts where the object stands in its own. */
static vx_reference counterpart(vx_reference object, unsigned part)
{
    vx_reference owner = object->owner;
    return owner->type == VX_TYPE_DELAY ? owner->parts[part]
                                        : counterpart(owner, part)->parts[vxl_part_index(object)];
}

static vx_status make_ring(vx_reference view, vx_delay real, vx_delay *result)
{
    vx_delay ring =
        vxl_hide(vxl_create("a view", view->context, VX_TYPE_DELAY, sizeof *ring, destroy_delay));
    if (!ring)
        return VX_ERROR_NO_MEMORY;
    vx_status status = VX_SUCCESS;
    for (unsigned i = 0; i < real->base.part_count && status == VX_SUCCESS; i++) {
        vx_reference root = counterpart(vxl_root(view), i);
        status = vxl_add_part(ring, root == vxl_root(view) ? vxl_retain(view)
                                                           : vxl_repeat_view(view, root));
    }
    if (status != VX_SUCCESS) {
        /* It has no real delay yet, so its destructor does not take the lock. */
        vxl_drop(ring);
        return status;
    }
    vxl_hold(real);
    ring->real = real;
    *result = ring;
    return VX_SUCCESS;
}

/* Under the lock that guards which ring a view is in, since one thread may bind it while another
 * lets go of it. */
static vx_status find_ring(vx_reference object, vx_reference root, vx_delay *ring)
{
    vx_delay real = vxl_delay_of(root);
    if (!real)
        return VX_SUCCESS;
    if (!vxl_is_repeatable(object))
        return vxl_fail(nullptr, VX_ERROR_NOT_SUPPORTED,
                        "expected an object that can follow its delay, given images of a tensor "
                        "in one; use a view of the tensor, or a delay of images");
    *ring = vxl_delay_of(object);
    if (!*ring)
        return make_ring(object, real, ring);
    if (vxl_try_hold(*ring))
        return VX_SUCCESS;
    *ring = nullptr;
    vxl_await_change(VXL_RINGS_LOCK);
    return find_ring(object, root, ring);
}

vx_status vxl_hold_ring(vx_reference object, vx_delay *ring)
{
    *ring = nullptr;
    vx_reference leaf = object ? vxl_leaf(object, 0) : nullptr;
    if (!leaf || vxl_root(leaf) == leaf)
        return VX_SUCCESS;
    vxl_lock(VXL_RINGS_LOCK);
    vx_status status = find_ring(object, vxl_root(leaf), ring);
    vxl_unlock(VXL_RINGS_LOCK);
    return status;
}

vx_reference vxl_current_param(vx_node node, unsigned index)
{
    const struct vxl_slot *slot = &node->state->slots[index];
    uint64_t steps = vxl_delay_age(slot->delay) - slot->age;
    return steps ? successor(node->params[index], steps) : node->params[index];
}

bool vxl_follow_delays(vx_node node)
{
    bool has_moved = false;
    for (unsigned i = 0; node->state->delayed && i < node->op->info.param_count; i++) {
        struct vxl_slot *slot = &node->state->slots[i];
        uint64_t age = vxl_delay_age(slot->delay);
        if (age == slot->age)
            continue;
        vxl_bind_at_age(node, i, successor(node->params[i], age - slot->age), age);
        has_moved = true;
    }
    return has_moved;
}

static vx_status add_aged(vx_graph graph, vx_delay delay)
{
    for (unsigned i = 0; i < graph->aged_count; i++)
        if (graph->aged[i] == delay)
            return VX_SUCCESS;
    vx_delay *aged = realloc(graph->aged, (graph->aged_count + 1) * sizeof(vx_delay));
    if (!aged)
        return vxl_fail(nullptr, VX_ERROR_NO_MEMORY, "out of memory for another delay");
    vxl_hold(delay);
    graph->aged = aged;
    aged[graph->aged_count++] = delay;
    return VX_SUCCESS;
}

vx_status vxRegisterAutoAging(vx_graph graph, vx_delay delay)
{
    if (!vxl_expect(__func__, graph, VX_TYPE_GRAPH) || !vxl_expect(__func__, delay, VX_TYPE_DELAY))
        return VX_ERROR_INVALID_REFERENCE;
    if (delay->base.context != graph->base.context)
        return vxl_fail(graph, VX_ERROR_INVALID_SCOPE,
                        "%s: expected a delay of the graph's context, given one of another context",
                        __func__);
    vx_status status = vxl_graph_lock(__func__, graph);
    if (status != VX_SUCCESS)
        return status;
    status = add_aged(graph, delay);
    if (vxl_is_pipelined(graph))
        vxl_graph_drop_plan(graph);
    vxl_graph_unlock(graph);
    return vxl_report(__func__, graph, status);
}

void vxl_age_delays(vx_graph graph)
{
    for (unsigned i = 0; i < graph->aged_count; i++)
        graph->aged[i]->age++;
}

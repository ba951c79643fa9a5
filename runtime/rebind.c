/* Gives a plan its nodes' present objects in place of those that it was made for. The plan keeps a
 * record of each object and each of its parts, and never reads through the earlier ones, which may
 * be gone. */
#include <stdlib.h>
#include <string.h>

#include "runtime/plan.h"

/* What the verifier and an op's expand may depend on. It has no padding. */
struct description {
    struct vxl_meta meta;
    vx_bool is_read_only;
    vx_enum variant;                    /* an image's colour space, or a matrix's pattern */
    size_t layout[VXL_MAX_TENSOR_DIMS]; /* a tensor's strides, or a matrix's origin */
};

/* What the planner depends on too. */
struct placement {
    size_t twin, sibling; /* the first bindings with the same object, and with the same root */
    bool is_roi, is_imported;
    enum vxl_place home;
    size_t x, y, offset; /* in a root image, and in a root tensor */
};

struct vxl_binding {
    vx_reference object; /* NULL for a parameter that is not set */
    struct description description;
    struct placement placement;
    bool shares_root; /* with another object, so that its position matters; set in the sibling */
    struct vxl_value *value; /* whose root follows this binding */
};

struct vxl_patch {
    vx_reference *port;
    size_t binding;
};

static struct description describe(vx_reference object)
{
    if (!object)
        return (struct description){};
    struct description description = {vxl_meta_of(object), object->read_only};
    if (object->type == VX_TYPE_IMAGE) {
        description.variant = ((vx_image)object)->space;
    } else if (object->type == VX_TYPE_TENSOR) {
        memcpy(description.layout, ((vx_tensor)object)->strides, sizeof description.layout);
    } else if (object->type == VX_TYPE_MATRIX) {
        description.variant = ((vx_matrix)object)->pattern;
        description.layout[0] = ((vx_matrix)object)->origin.x;
        description.layout[1] = ((vx_matrix)object)->origin.y;
    }
    return description;
}

static bool same_description(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(struct description)) == 0;
}

bool vxl_is_interchangeable(vx_reference a, vx_reference b)
{
    const struct description first = describe(a), second = describe(b);
    return same_description(&first, &second) &&
           (!a || !a->part_count || vxl_is_interchangeable(a->parts[0], b->parts[0]));
}

/* Roots and objects share one table. */
static const void *root_key(vx_reference object)
{
    return (const char *)vxl_root(object) + 1;
}

static struct placement place(const struct vxl_plan *plan, vx_reference object, size_t index)
{
    struct placement placement = {index, index};
    if (!object)
        return placement;
    placement.twin = *vxl_table_enter(&plan->bound, object, index);
    placement.sibling = *vxl_table_enter(&plan->bound, root_key(object), index);
    placement.is_roi = vxl_root(object) != object;
    if (placement.is_roi && vxl_tensor_of(object))
        placement.offset = vxl_tensor_of(object)->offset;
    if (placement.is_roi && object->type == VX_TYPE_IMAGE) {
        placement.x = ((vx_image)object)->x;
        placement.y = ((vx_image)object)->y;
    }
    if (object->buffer) {
        placement.is_imported = object->buffer->imported;
        placement.home = object->buffer->home;
    }
    return placement;
}

/* Visits the binding at an index. A false result ends the walk. */
typedef bool visit_f(struct vxl_plan *plan, vx_reference object, size_t index);

static bool walk_object(struct vxl_plan *plan, vx_reference object, visit_f *visit, size_t *count)
{
    if (visit && !visit(plan, object, *count))
        return false;
    ++*count;
    for (unsigned i = 0; object && i < object->part_count; i++)
        if (!walk_object(plan, vxl_part(object, i), visit, count))
            return false;
    return true;
}

/* The number of bindings, or SIZE_MAX if the walk was ended. The graph's own virtual objects have
 * none, since replacing one invalidates it. */
static size_t walk(struct vxl_plan *plan, visit_f *visit)
{
    vx_graph graph = plan->graph;
    size_t count = 0;
    for (unsigned n = 0; n < graph->order_count; n++) {
        vx_node node = graph->order[n];
        for (unsigned i = 0; i < node->op->info.param_count; i++) {
            vx_reference object = node->params[i];
            if (!(object && vxl_is_own(graph, object)) && !walk_object(plan, object, visit, &count))
                return SIZE_MAX;
        }
    }
    return count;
}

static bool record(struct vxl_plan *plan, vx_reference object, size_t index)
{
    struct vxl_binding *binding = &plan->bindings[index];
    *binding = (struct vxl_binding){object, describe(object), place(plan, object, index)};
    struct vxl_binding *sibling = &plan->bindings[binding->placement.sibling];
    sibling->shares_root |= sibling->object != object;
    if (object && sibling == binding)
        binding->value = vxl_plan_value(plan, object);
    return true;
}

static bool match(struct vxl_plan *plan, vx_reference object, size_t index)
{
    if (index == plan->binding_count)
        return false;
    struct vxl_binding *binding = &plan->bindings[index];
    const struct description description = describe(object);
    if (!same_description(&description, &binding->description))
        return false;
    const struct placement now = place(plan, object, index), *then = &binding->placement;
    binding->object = object;
    return now.twin == then->twin && now.sibling == then->sibling && now.is_roi == then->is_roi &&
           now.is_imported == then->is_imported && now.home == then->home &&
           (!plan->bindings[now.sibling].shares_root ||
            (now.x == then->x && now.y == then->y && now.offset == then->offset));
}

/* Without a list, it only counts. */
static void add_patch(struct vxl_plan *plan, vx_reference *port)
{
    if (!*port || vxl_is_own(plan->graph, *port))
        return;
    const size_t *binding = vxl_table_find(&plan->bound, *port);
    if (binding && plan->patches)
        plan->patches[plan->patch_count] = (struct vxl_patch){port, *binding};
    plan->patch_count += binding != nullptr;
    plan->is_pinned |= !binding && vxl_table_find(&plan->bound, root_key(*port));
}

static void list_patches(struct vxl_plan *plan)
{
    plan->patch_count = 0;
    for (unsigned s = 0; s < plan->stage_count; s++) {
        for (int port = 0; port < VXL_PORTS; port++) {
            add_patch(plan, &plan->stages[s].in[port]);
            add_patch(plan, &plan->stages[s].out[port]);
        }
    }
    for (size_t i = 0; i < plan->use_count; i++)
        add_patch(plan, &plan->uses[i].object);
}

vx_status vxl_plan_bindings(struct vxl_plan *plan)
{
    plan->binding_count = walk(plan, nullptr);
    plan->bindings = calloc(plan->binding_count + 1, sizeof *plan->bindings);
    if (!plan->bindings || !vxl_table_init(&plan->bound, 2 * plan->binding_count))
        return vxl_plan_out_of_memory();
    walk(plan, record);
    list_patches(plan);
    plan->patches = calloc(plan->patch_count + 1, sizeof *plan->patches);
    if (!plan->patches)
        return vxl_plan_out_of_memory();
    list_patches(plan);
    return VX_SUCCESS;
}

bool vxl_plan_accepts(struct vxl_plan *plan)
{
    vxl_table_clear(&plan->bound);
    return !plan->is_pinned && walk(plan, match) == plan->binding_count;
}

vx_status vxl_plan_rebind(struct vxl_plan *plan)
{
    for (size_t i = 0; i < plan->patch_count; i++)
        *plan->patches[i].port = plan->bindings[plan->patches[i].binding].object;
    free(plan->text);
    free(plan->drawing);
    plan->text = plan->drawing = nullptr;
    vx_status status = VX_SUCCESS;
    for (size_t i = 0; i < plan->binding_count && status == VX_SUCCESS; i++) {
        const struct vxl_binding *binding = &plan->bindings[i];
        if (!binding->value)
            continue;
        binding->value->root = vxl_root(binding->object);
        binding->value->buffer = binding->object->buffer;
        /* An object that is new to a device needs memory there, once. */
        if (binding->value->places & ~(1u << VXL_HOST))
            status = vxl_provide(plan, binding->value);
    }
    return status;
}

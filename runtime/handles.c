/* Refuses a run in which two handles share memory and one of them is written. The planner takes
 * them for separate objects, so a step would read what it has already overwritten. Handles may be
 * swapped after verification, and so each run looks whether one has moved. */
#include <stdlib.h>
#include <string.h>

#include "runtime/plan.h"
#include "runtime/views.h"

/* Rows of memory, from the lowest address up. All zeros for a handle that is swapped out. */
struct rows {
    uintptr_t space; /* the place; or for OpenCL, whose memory has no addresses, the buffer */
    uintptr_t start, end;
    size_t pitch, bytes;
};

struct handle {
    const struct vxl_use *use; /* the first, or the one that writes */
    struct rows rows;
};

struct vxl_handles {
    bool are_apart; /* where they were last seen */
    size_t count;
    struct handle list[];
};

static bool is_written(const struct handle *handle)
{
    return handle->use->intent != VXL_READ;
}

static void list_handles(const struct vxl_plan *plan, struct vxl_handles *handles,
                         const struct vxl_table *indices)
{
    for (const struct vxl_use *use = plan->uses; use < plan->uses + plan->use_count; use++) {
        if (!use->value->buffer->imported)
            continue;
        size_t index = *vxl_table_enter(indices, use->object, handles->count);
        if (index == handles->count || use->intent != VXL_READ)
            handles->list[index].use = use;
        handles->count += index == handles->count;
    }
}

vx_status vxl_plan_handles(struct vxl_plan *plan)
{
    unsigned imported = 0;
    bool has_output = false;
    for (const struct vxl_value *it = plan->values; it < plan->values + plan->value_count; it++) {
        imported += it->buffer->imported;
        has_output |= it->buffer->imported && it->written;
    }
    if (imported < 2 || !has_output)
        return VX_SUCCESS;
    struct vxl_table indices;
    plan->handles = calloc(1, sizeof *plan->handles + plan->use_count * sizeof(struct handle));
    if (!plan->handles || !vxl_table_init(&indices, plan->use_count))
        return vxl_plan_out_of_memory();
    list_handles(plan, plan->handles, &indices);
    free(indices.entries);
    return VX_SUCCESS;
}

/* Its rows, and those that would lie in the gaps between its slices. */
static struct rows rows_of_tensor(vx_tensor tensor)
{
    size_t size = vxl_tensor_bytes(tensor), pitch = tensor->strides[1];
    bool is_regular = true;
    for (size_t d = 2; d < tensor->dim_count; d++)
        is_regular &= tensor->strides[d] % pitch == 0;
    uintptr_t start = (uintptr_t)vxl_view_row(vxl_tensor_view(tensor, VXL_HOST), 0);
    return (struct rows){VXL_HOST, start, start + size, is_regular ? pitch : size,
                         is_regular ? tensor->dims[0] * tensor->strides[0] : size};
}

static struct rows rows_of(vx_reference object)
{
    enum vxl_place home = object->buffer->home;
    if (!object->buffer->at[home].memory)
        return (struct rows){};
    if (object->type == VX_TYPE_TENSOR)
        return rows_of_tensor((vx_tensor)object);
    vx_image image = (vx_image)object;
    const struct vxl_view view = vxl_image_view(image, home);
    uintptr_t memory = (uintptr_t)view.memory;
    uintptr_t first = (home == VXL_OPENCL ? 0 : memory) + view.offset;
    uintptr_t last = first + (image->height - 1) * view.pitch;
    size_t bytes = vxl_row_bytes(image->format, image->width);
    return (struct rows){home == VXL_OPENCL ? memory : home, VXL_MIN(first, last),
                         VXL_MAX(first, last) + bytes, VXL_MAX((size_t)labs(view.pitch), bytes),
                         bytes};
}

static bool is_before(const struct handle *a, const struct handle *b)
{
    return a->rows.space != b->rows.space ? a->rows.space < b->rows.space
                                          : a->rows.start < b->rows.start;
}

/* A Shell sort, since qsort allocates. */
static void sort(struct handle *list, size_t count)
{
    for (size_t gap = count; gap > 1;) {
        gap = gap / 3 + 1;
        for (size_t i = gap; i < count; i++) {
            const struct handle moving = list[i];
            size_t at = i;
            for (; at >= gap && is_before(&moving, &list[at - gap]); at -= gap)
                list[at] = list[at - gap];
            list[at] = moving;
        }
    }
}

/* The second starts among the first's addresses. Tiles and fields of one frame do not meet. */
static bool meet(const struct rows *first, const struct rows *second)
{
    for (uintptr_t row = second->start; row < VXL_MIN(first->end, second->end);
         row += second->pitch) {
        size_t offset = (row - first->start) % first->pitch;
        if (offset < first->bytes ||
            (offset + second->bytes > first->pitch && row - offset + first->pitch < first->end))
            return true;
        if (first->pitch == second->pitch)
            break;
    }
    return false;
}

static struct vxl_graph_parameter find_parameter(vx_graph graph, const struct handle *handle)
{
    struct vxl_graph_parameter found = {graph->order[0]};
    for (unsigned n = graph->order_count; n-- > 0;) {
        vx_node node = graph->order[n];
        for (unsigned i = 0; i < node->op->info.param_count; i++)
            if (node->params[i] &&
                (node->op->params[i].direction == VX_OUTPUT) == is_written(handle) &&
                vxl_share_bytes(node->params[i], handle->use->object))
                found = (struct vxl_graph_parameter){node, i};
    }
    return found;
}

static vx_status refuse(vx_graph graph, const struct handle *written, const struct handle *other)
{
    const struct vxl_graph_parameter output = find_parameter(graph, written);
    const struct vxl_graph_parameter rival = find_parameter(graph, other);
    char label[128];
    return vxl_refuse(
        output.node, output.index, VX_ERROR_INVALID_PARAMETERS,
        "expected memory of its own, given a handle that overlaps that of \"%s\" of %s",
        rival.node->op->params[rival.index].name, vxl_node_label(rival.node, label));
}

static vx_status check_sorted(vx_graph graph, const struct handle *list, size_t count)
{
    for (const struct handle *a = list; a < list + count; a++) {
        for (const struct handle *b = a + 1;
             b < list + count && b->rows.space == a->rows.space && b->rows.start < a->rows.end; b++)
            if (a->use->value != b->use->value && (is_written(a) || is_written(b)) &&
                meet(&a->rows, &b->rows))
                return is_written(a) ? refuse(graph, a, b) : refuse(graph, b, a);
    }
    return VX_SUCCESS;
}

vx_status vxl_check_handles(const struct vxl_plan *plan)
{
    struct vxl_handles *handles = plan->handles;
    for (struct handle *it = handles->list; it < handles->list + handles->count; it++) {
        const struct rows rows = rows_of(it->use->object);
        handles->are_apart &= memcmp(&rows, &it->rows, sizeof rows) == 0;
        it->rows = rows;
    }
    if (handles->are_apart)
        return VX_SUCCESS;
    sort(handles->list, handles->count);
    vx_status status = check_sorted(plan->graph, handles->list, handles->count);
    handles->are_apart = status == VX_SUCCESS;
    return status;
}

/* Valid regions: the pixels that depend on no undefined one. */
#include "runtime/valid.h"

#include <stdlib.h>
#include <string.h>

#include "runtime/plan.h"

enum {
    BEYOND_ANY_WINDOW = 1 << 30
};

static const struct vxl_range EVERYTHING = {0, VXL_MAX_DIMENSION};

static struct vxl_range intersect(struct vxl_range a, struct vxl_range b)
{
    return (struct vxl_range){VXL_MAX(a.start, b.start), VXL_MIN(a.end, b.end)};
}

static struct vxl_range within(vx_image image, int axis, struct vxl_range range)
{
    int64_t side = vxl_image_side(image, axis);
    return (struct vxl_range){VXL_MIN(VXL_MAX(range.start, 0), side),
                              VXL_MIN(VXL_MAX(range.end, 0), side)};
}

static struct vxl_range valid_range(vx_image image, int axis, int64_t origin)
{
    const vx_rectangle_t valid = image->valid;
    return (struct vxl_range){(axis ? valid.start_y : valid.start_x) - origin,
                              (axis ? valid.end_y : valid.end_x) - origin};
}

struct vxl_range vxl_readable_range(const struct vxl_stage *stage, int port, int axis)
{
    vx_image input = vxl_input(stage, port);
    const struct vxl_range valid = valid_range(input, axis, 0);
    if (valid.start >= valid.end ||
        (stage->node->op->info.uses_border && stage->node->border.mode == VX_BORDER_UNDEFINED))
        return valid;
    return (struct vxl_range){valid.start > 0 ? valid.start : -BEYOND_ANY_WINDOW,
                              valid.end < vxl_image_side(input, axis) ? valid.end
                                                                      : BEYOND_ANY_WINDOW};
}

struct vxl_range vxl_window_range(const struct vxl_stage *stage, int port, int axis, int before,
                                  int after)
{
    const struct vxl_range readable = vxl_readable_range(stage, port, axis);
    return within(vxl_input(stage, port), axis,
                  (struct vxl_range){readable.start + before, readable.end - after});
}

vx_rectangle_t vxl_region_in(vx_image image, struct vxl_range x, struct vxl_range y)
{
    x = within(image, 0, x);
    y = within(image, 1, y);
    return vxl_zero_if_empty(
        (vx_rectangle_t){(uint32_t)x.start, (uint32_t)y.start, (uint32_t)x.end, (uint32_t)y.end});
}

static bool contains(vx_image outer, vx_image inner)
{
    return outer->root == inner->root && outer->x <= inner->x && outer->y <= inner->y &&
           inner->x + inner->width <= outer->x + outer->width &&
           inner->y + inner->height <= outer->y + outer->height;
}

static bool is_read_roi(const struct vxl_use *use)
{
    return use->intent == VXL_READ && use->object->type == VX_TYPE_IMAGE &&
           use->object != use->value->root;
}

static void find_writers(const struct vxl_step *step, const struct vxl_plan *plan,
                         const struct vxl_region *writes, size_t count)
{
    size_t earlier = (size_t)(step->uses - plan->uses);
    for (struct vxl_use *use = step->uses; use < step->uses + step->use_count; use++) {
        if (!is_read_roi(use))
            continue;
        const struct vxl_region *write;
        for (size_t position = 0;
             !use->writer && (write = vxl_next_overlap(writes, count, use->object, &position));)
            use->writer = write->owner < earlier ? &plan->uses[write->owner] : nullptr;
    }
}

vx_status vxl_plan_regions(struct vxl_plan *plan)
{
    struct vxl_region *writes = calloc(plan->use_count + 1, sizeof *writes);
    if (!writes)
        return vxl_plan_out_of_memory();
    size_t count = 0;
    for (unsigned i = 0; i < plan->use_count; i++)
        if (plan->uses[i].intent != VXL_READ && plan->uses[i].value->aliased)
            writes[count++] = (struct vxl_region){plan->uses[i].object, i};
    vxl_index_regions(writes, count);
    for (unsigned i = 0; i < plan->step_count; i++)
        find_writers(&plan->steps[i], plan, writes, count);
    free(writes);
    return VX_SUCCESS;
}

/* Frames that only read the ROI may do this at once, so it stores only a change. */
static void inherit(vx_image roi, vx_image outer)
{
    struct vxl_range x = EVERYTHING, y = EVERYTHING;
    if (outer->base.type == VX_TYPE_IMAGE && contains(outer, roi)) {
        x = valid_range(outer, 0, roi->x - outer->x);
        y = valid_range(outer, 1, roi->y - outer->y);
    }
    const vx_rectangle_t valid = vxl_region_in(roi, x, y);
    if (memcmp(&valid, &roi->valid, sizeof valid) != 0)
        roi->valid = valid;
}

/* An ROI takes its region from the output that it lies in, and is all valid if it only overlaps
 * one. Outputs are disjoint, so any that overlaps it decides. Otherwise it keeps its own, unless it
 * follows a delay, whose slots each have theirs. */
void vxl_inherit_valid(const struct vxl_step *step)
{
    for (const struct vxl_use *use = step->uses; use < step->uses + step->use_count; use++) {
        vx_image roi = (vx_image)use->object;
        if (use->writer)
            inherit(roi, (vx_image)use->writer->object);
        else if (use->value->aliased && is_read_roi(use) && vxl_delay_of(use->object))
            inherit(roi, roi->root);
    }
}

/* The standard resets a parent's region when a node writes to an ROI that is only part of it. */
static void set_output(vx_image output, struct vxl_range x, struct vxl_range y)
{
    bool is_whole = contains(output, output->root);
    output->root->valid =
        vxl_region_in(output->root, is_whole ? x : EVERYTHING, is_whole ? y : EVERYTHING);
    output->valid = vxl_region_in(output, x, y);
}

void vxl_set_output_region(vx_image output, vx_rectangle_t region)
{
    region = vxl_region_in(output, (struct vxl_range){region.start_x, region.end_x},
                           (struct vxl_range){region.start_y, region.end_y});
    for (unsigned plane = 0; plane < vxl_count_leaves(&output->base); plane++) {
        const vx_rectangle_t part = vxl_plane_rectangle(output, plane, region);
        set_output(vxl_plane(output, plane), (struct vxl_range){part.start_x, part.end_x},
                   (struct vxl_range){part.start_y, part.end_y});
    }
}

void vxl_update_valid(const struct vxl_stage *stage)
{
    struct vxl_range x = EVERYTHING, y = EVERYTHING;
    for (int port = 0; port < VXL_PORTS; port++) {
        vx_image image = vxl_input(stage, port);
        if (!image || image->base.type != VX_TYPE_IMAGE || stage->access == VXL_ACCESS_RESAMPLE)
            continue;
        int radius_x = stage->keeps_valid ? 0 : stage->radius_x;
        int radius_y = stage->keeps_valid ? 0 : stage->radius_y;
        x = intersect(x, vxl_window_range(stage, port, 0, radius_x, radius_x));
        y = intersect(y, vxl_window_range(stage, port, 1, radius_y, radius_y));
    }
    if (stage->valid) {
        vx_rectangle_t valid = stage->valid(stage);
        x = (struct vxl_range){valid.start_x, valid.end_x};
        y = (struct vxl_range){valid.start_y, valid.end_y};
    }
    for (int port = 0; port < VXL_PORTS && !stage->updates; port++)
        if (stage->out[port] && stage->out[port]->type == VX_TYPE_IMAGE)
            set_output(vxl_output(stage, port), x, y);
}

/* Places virtual objects and the steps' scratch space in one block of memory for each place. */
#include <stdlib.h>
#include <string.h>

#include "runtime/plan.h"

enum {
    ALIGNMENT = 256
};

struct block {
    struct vxl_view *view;
    size_t size, pitch, offset;
    unsigned first_step, last_step;
    const struct vxl_step *step; /* to blame, if memory runs out */
    struct block *next;          /* among those with the same last step */
};

/* The free stretches below the arena's present end, in order, with no two adjacent. */
struct holes {
    struct hole {
        size_t start, end;
    } *list;
    size_t count, total;
};

static int earliest_then_largest(const void *left, const void *right)
{
    const struct block *a = left, *b = right;
    if (a->first_step != b->first_step)
        return a->first_step < b->first_step ? -1 : 1;
    return (a->size < b->size) - (a->size > b->size);
}

static void remove_hole(struct holes *holes, struct hole *hole)
{
    memmove(hole, hole + 1, (size_t)(holes->list + --holes->count - hole) * sizeof *hole);
}

/* From the smallest hole that fits, or else at the end. */
static size_t take(struct holes *holes, size_t size)
{
    struct hole *best = nullptr, *end = holes->list + holes->count;
    size_t least = SIZE_MAX;
    for (struct hole *hole = holes->list; hole < end && least != size; hole++) {
        if (hole->end - hole->start >= size && hole->end - hole->start < least) {
            best = hole;
            least = hole->end - hole->start;
        }
    }
    if (!best && holes->count && end[-1].end == holes->total)
        best = end - 1;
    size_t offset = best ? best->start : holes->total;
    holes->total = VXL_MAX(holes->total, offset + size);
    if (best && (best->start += size) >= best->end)
        remove_hole(holes, best);
    return offset;
}

static void give_back(struct holes *holes, struct hole freed)
{
    size_t low = 0;
    for (size_t high = holes->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (holes->list[middle].end < freed.start)
            low = middle + 1;
        else
            high = middle;
    }
    struct hole *hole = &holes->list[low];
    if (low == holes->count || hole->start > freed.end) {
        memmove(hole + 1, hole, (holes->count++ - low) * sizeof *hole);
        *hole = freed;
        return;
    }
    *hole = (struct hole){VXL_MIN(hole->start, freed.start), VXL_MAX(hole->end, freed.end)};
    if (low + 1 < holes->count && hole[1].start == hole->end) {
        hole->end = hole[1].end;
        remove_hole(holes, hole + 1);
    }
}

/* Goes through the steps as a run does, giving each block an offset that is free while it lives. */
static vx_status pack(const struct vxl_plan *plan, struct block *blocks, size_t count,
                      size_t *total)
{
    qsort(blocks, count, sizeof(*blocks), earliest_then_largest);
    struct holes holes = {calloc(count, sizeof(struct hole))};
    struct block **ending = calloc(plan->step_count + 1, sizeof(struct block *));
    bool has_memory = holes.list && ending;
    struct block *block = blocks;
    for (unsigned step = 0; step < plan->step_count && has_memory; step++) {
        for (; block < blocks + count && block->first_step == step; block++) {
            block->offset = take(&holes, block->size);
            block->next = ending[block->last_step];
            ending[block->last_step] = block;
        }
        for (const struct block *ended = ending[step]; ended; ended = ended->next)
            give_back(&holes, (struct hole){ended->offset, ended->offset + ended->size});
    }
    *total = holes.total;
    free(holes.list);
    free(ending);
    return has_memory ? VX_SUCCESS : vxl_plan_out_of_memory();
}

/* An image that is written through ROIs or by a user kernel may be read where nothing wrote, and
 * must hold zeros there, not another image's leftovers. */
static bool in_arena(const struct vxl_value *value)
{
    return value->is_planned && !value->aliased && !value->is_users;
}

static size_t list_blocks(const struct vxl_plan *plan, enum vxl_place place, struct block *blocks)
{
    size_t count = 0;
    for (const struct vxl_value *value = plan->values; value < plan->values + plan->value_count;
         value++) {
        size_t pitch = vxl_buffer_pitch(value->buffer);
        if (in_arena(value) && value->places & 1u << place)
            blocks[count++] = (struct block){
                .view = &value->buffer->at[place],
                .size = vxl_round_up(pitch * value->buffer->rows, ALIGNMENT),
                .pitch = pitch,
                .first_step = value->first_step,
                .last_step = vxl_section_end(plan, value->last_step),
                .step = &plan->steps[value->first_step],
            };
    }
    for (unsigned i = 0; i < plan->step_count; i++) {
        struct vxl_step *step = &plan->steps[i];
        if (step->place == place && step->scratch_size)
            blocks[count++] = (struct block){
                .view = &step->scratch,
                .size = vxl_round_up(step->scratch_size, ALIGNMENT),
                .first_step = i,
                .last_step = vxl_section_end(plan, i),
                .step = step,
            };
    }
    return count;
}

static vx_status fill_arena(struct vxl_plan *plan, enum vxl_place place, struct block *blocks)
{
    size_t count = list_blocks(plan, place, blocks);
    if (count == 0)
        return VX_SUCCESS;
    struct vxl_buffer *arena = &plan->arenas[place];
    size_t total;
    vx_status status = pack(plan, blocks, count, &total);
    if (status != VX_SUCCESS)
        return status;
    vxl_buffer_reshape(arena, total, 1);
    status = vxl_buffer_allocate(arena, place);
    if (status != VX_SUCCESS) {
        const struct block *largest = blocks;
        for (size_t i = 1; i < count; i++)
            largest = blocks[i].size > largest->size ? &blocks[i] : largest;
        return vxl_step_failed(largest->step, status);
    }
    for (size_t i = 0; i < count; i++)
        *blocks[i].view = (struct vxl_view){arena->at[place].memory,
                                            arena->at[place].offset + (ptrdiff_t)blocks[i].offset,
                                            (ptrdiff_t)blocks[i].pitch};
    return VX_SUCCESS;
}

static void set_size(const struct vxl_value *value)
{
    vx_image image = (vx_image)value->root;
    vx_array array = (vx_array)value->root;
    if (value->root->type == VX_TYPE_IMAGE)
        vxl_buffer_reshape(value->buffer, vxl_row_bytes(image->format, image->width),
                           image->height);
    else if (value->root->type == VX_TYPE_TENSOR)
        vxl_buffer_reshape(value->buffer, vxl_tensor_bytes((vx_tensor)value->root), 1);
    else
        vxl_buffer_reshape(value->buffer, array->capacity * array->item_size, 1);
}

vx_status vxl_provide(const struct vxl_plan *plan, const struct vxl_value *value)
{
    struct vxl_buffer *buffer = value->buffer;
    unsigned places = value->places;
    if (in_arena(value) || !places)
        return VX_SUCCESS;
    if (places != 1u << buffer->home)
        places |= 1u << VXL_HOST;
    if (buffer->imported)
        places &= ~(1u << buffer->home);

    vx_status status = VX_SUCCESS;
    pthread_mutex_lock(&buffer->lock);
    for (enum vxl_place place = 0; place < VXL_PLACES && status == VX_SUCCESS; place++) {
        if (!(places & 1u << place))
            continue;
        status = vxl_buffer_allocate(buffer, place);
        vxl_buffer_pin(buffer, place);
    }
    pthread_mutex_unlock(&buffer->lock);
    return status == VX_SUCCESS ? status : vxl_step_failed(&plan->steps[value->first_step], status);
}

vx_status vxl_plan_memory(struct vxl_plan *plan)
{
    struct block *blocks = calloc(plan->value_count + plan->step_count + 1, sizeof(*blocks));
    if (!blocks)
        return vxl_fail(nullptr, VX_ERROR_NO_MEMORY, "out of memory for the graph's arena");
    vx_status status = VX_SUCCESS;
    for (unsigned i = 0; i < plan->value_count && status == VX_SUCCESS; i++) {
        const struct vxl_value *value = &plan->values[i];
        if (value->is_planned)
            set_size(value);
        status = vxl_provide(plan, value);
        for (enum vxl_place place = 0; place < VXL_PLACES && value->is_virtual; place++)
            if (value->buffer->owned & 1u << place)
                plan->private_bytes[place] += vxl_buffer_pitch(value->buffer) * value->buffer->rows;
    }
    for (enum vxl_place place = 0; place < VXL_PLACES && status == VX_SUCCESS; place++)
        status = fill_arena(plan, place, blocks);
    free(blocks);
    return status;
}

size_t vxl_plan_host_memory(const struct vxl_plan *plan)
{
    return vxl_plan_bytes(plan, VXL_HOST);
}

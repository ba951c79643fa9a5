#include "runtime/access.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/context.h"
#include "runtime/locks.h"
#include "runtime/regions.h"

struct map {
    vx_map_id id; /* never 0, and never used again */
    const void *object;
    struct vxl_buffer *buffer;
    enum vxl_intent intent;
    struct map *next;
    struct vxl_map_label label;
};

/* The open maps of the whole process, newest first. There are few at any time. */
static struct map *maps;
static vx_map_id latest_id;

vx_status vxl_check_access(const char *function, const void *handle, vx_enum type,
                           enum vxl_access_kind kind, vx_enum usage, vx_enum memory_type)
{
    if (!vxl_expect(function, handle, type))
        return VX_ERROR_INVALID_REFERENCE;
    if (vxl_is_out_of_reach((vx_reference)handle))
        return vxl_fail(
            handle, VX_ERROR_OPTIMIZED_AWAY,
            "%s: expected %s whose data the application may access, given a virtual one", function,
            vxl_type_phrase(type));
    if (usage != VX_READ_ONLY && usage != VX_WRITE_ONLY &&
        (usage != VX_READ_AND_WRITE || kind == VXL_COPY))
        return vxl_fail(handle, VX_ERROR_INVALID_PARAMETERS,
                        "%s: expected VX_READ_ONLY%s or VX_WRITE_ONLY as the usage, given %#x",
                        function, kind == VXL_MAP ? ", VX_READ_AND_WRITE" : "", usage);
    if (usage != VX_READ_ONLY && ((vx_reference)handle)->read_only)
        return vxl_fail(handle, VX_ERROR_INVALID_PARAMETERS,
                        "%s: expected %s that may be written, given a read-only one", function,
                        vxl_type_phrase(type));
    if (vxl_lacks_memory((vx_reference)handle))
        return vxl_fail(handle, VX_ERROR_NO_MEMORY,
                        "%s: expected %s with memory, given one whose handle was swapped out",
                        function, vxl_type_phrase(type));
    return vxl_check_host_memory(function, handle, memory_type);
}

vx_status vxl_check_host_memory(const char *function, const void *object, vx_enum memory_type)
{
    if (memory_type != VX_MEMORY_TYPE_HOST)
        return vxl_fail(object, VX_ERROR_INVALID_PARAMETERS,
                        "%s: expected VX_MEMORY_TYPE_HOST as the memory type, given %#x", function,
                        memory_type);
    return VX_SUCCESS;
}

vx_status vxl_refuse_null(const char *function, const void *object, const char *argument)
{
    return vxl_fail(object, VX_ERROR_INVALID_PARAMETERS,
                    "%s: expected a pointer for %s, given NULL", function, argument);
}

void vxl_copy_bytes(void *ours, void *theirs, size_t size, vx_enum usage)
{
    /* The application's memory may be the object's own, through a handle or a map. */
    if (usage == VX_READ_ONLY)
        memmove(theirs, ours, size);
    else
        memmove(ours, theirs, size);
}

void vxl_copy_items(void *ours, void *theirs, ptrdiff_t their_stride, size_t item_size,
                    size_t count, vx_enum usage)
{
    if (their_stride == (ptrdiff_t)item_size) {
        vxl_copy_bytes(ours, theirs, count * item_size, usage);
        return;
    }
    for (size_t i = 0; i < count; i++)
        vxl_copy_bytes((char *)ours + i * item_size, (char *)theirs + (ptrdiff_t)i * their_stride,
                       item_size, usage);
}

static void merge_bits(uint8_t *to, uint8_t from, unsigned mask)
{
    *to = (uint8_t)((*to & ~mask) | (from & mask));
}

void vxl_copy_bits(uint8_t *to, const uint8_t *from, unsigned start, size_t end)
{
    size_t last = (end - 1) / 8;
    unsigned head = 0xFFu << start, tail = 0xFFu >> (7 - (end - 1) % 8);
    merge_bits(to, *from, last ? head : head & tail);
    if (last) {
        memmove(to + 1, from + 1, last - 1);
        merge_bits(to + last, from[last], tail);
    }
}

vx_status vxl_copy_span(const char *function, vx_reference object, struct vxl_span span, void *ptr,
                        size_t stride, vx_enum usage)
{
    if (!ptr)
        return vxl_refuse_null(function, object, "ptr");
    if (span.rows > 1 && (stride < span.row_bytes || stride > VXL_MAX_BYTES / span.rows))
        return vxl_fail(object, VX_ERROR_INVALID_PARAMETERS,
                        "%s: expected a stride from a row's %zu bytes to %zu, given %zu", function,
                        span.row_bytes, VXL_MAX_BYTES / span.rows, stride);
    struct vxl_buffer *buffer = object->buffer;
    enum vxl_intent intent =
        vxl_copy_intent(usage, span.row_bytes == buffer->row_bytes && span.rows == buffer->rows);
    vx_status status = vxl_buffer_begin_host(buffer, intent);
    if (status == VX_SUCCESS) {
        for (size_t y = 0; y < span.rows; y++)
            vxl_copy_bytes(vxl_view_row(buffer->at[VXL_HOST], (ptrdiff_t)y) + span.offset,
                           (char *)ptr + y * stride, span.row_bytes, usage);
        status = vxl_buffer_end_host(buffer, intent);
    }
    return vxl_report(function, object, status);
}

vx_status vxl_open_map(const char *function, const void *object, struct vxl_buffer *buffer,
                       vx_enum usage, vx_map_id *id)
{
    struct map *map = malloc(sizeof *map);
    if (!map)
        return vxl_fail(object, VX_ERROR_NO_MEMORY, "%s: out of memory", function);
    enum vxl_intent intent = usage == VX_READ_ONLY ? VXL_READ : VXL_UPDATE;
    vx_status status = vxl_buffer_begin_host(buffer, intent);
    if (status != VX_SUCCESS) {
        free(map);
        return vxl_report(function, object, status);
    }
    vxl_lock(VXL_MAPS_LOCK);
    *id = ++latest_id;
    *map = (struct map){*id, object, buffer, intent, maps};
    maps = map;
    vxl_unlock(VXL_MAPS_LOCK);
    return VX_SUCCESS;
}

vx_status vxl_map_bytes(const char *function, vx_reference object, size_t offset, vx_enum usage,
                        vx_map_id *id, void **ptr)
{
    if (!id || !ptr)
        return vxl_refuse_null(function, object, id ? "ptr" : "map_id");
    vx_status status = vxl_open_map(function, object, object->buffer, usage, id);
    if (status == VX_SUCCESS)
        *ptr = vxl_view_row(object->buffer->at[VXL_HOST], 0) + offset;
    return status;
}

/* Unlinks the object's map with that id, or any of its maps if id is NULL. */
static struct map *take_map(const void *object, const vx_map_id *id)
{
    vxl_lock(VXL_MAPS_LOCK);
    struct map **link = &maps;
    while (*link && ((*link)->object != object || (id && (*link)->id != *id)))
        link = &(*link)->next;
    struct map *map = *link;
    if (map)
        *link = map->next;
    vxl_unlock(VXL_MAPS_LOCK);
    return map;
}

static vx_status finish_map(struct map *map)
{
    vx_status status = vxl_buffer_end_host(map->buffer, map->intent);
    free(map);
    return status;
}

vx_status vxl_unmap(const char *function, const void *object, vx_enum type, vx_map_id id)
{
    if (!vxl_expect(function, object, type))
        return VX_ERROR_INVALID_REFERENCE;
    struct map *map = take_map(object, &id);
    if (!map)
        return vxl_fail(object, VX_ERROR_INVALID_PARAMETERS,
                        "%s: expected the id of an open map of this object, given %" PRIuPTR,
                        function, id);
    return vxl_report(function, object, finish_map(map));
}

void vxl_label_map(vx_map_id id, struct vxl_map_label label)
{
    vxl_lock(VXL_MAPS_LOCK);
    for (struct map *map = maps; map; map = map->next) {
        if (map->id == id)
            map->label = label;
    }
    vxl_unlock(VXL_MAPS_LOCK);
}

vx_map_id vxl_find_map(const void *object, const void *address, struct vxl_map_label *label)
{
    vx_map_id id = 0;
    vxl_lock(VXL_MAPS_LOCK);
    for (const struct map *map = maps; map && address && !id; map = map->next) {
        if (map->object == object && map->label.address == address) {
            *label = map->label;
            id = map->id;
        }
    }
    vxl_unlock(VXL_MAPS_LOCK);
    return id;
}

void vxl_close_maps(const void *object)
{
    for (struct map *map; (map = take_map(object, nullptr));)
        finish_map(map);
}

vx_status vxl_prepare_swap(const char *function, vx_reference object)
{
    for (size_t i = 0; i < vxl_count_leaves(object); i++) {
        if (vxl_leaf(object, i)->buffer->host_users > 0)
            return vxl_fail(object, VX_FAILURE,
                            "%s: expected %s with no open map, given one that is still mapped",
                            function, vxl_type_phrase(object->type));
    }
    /* The application may free the previous memory at once. */
    return vxl_report(function, object, vxl_settle(object->context, nullptr));
}

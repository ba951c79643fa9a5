#include "runtime/buffer.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "runtime/trace.h"

enum {
    HOST_ALIGNMENT = 256,
    PITCH_ALIGNMENT = 128,
    /* A smaller image goes through the staging memory about as fast. */
    MIN_PINNED_BYTES = 128 * 1024,
};

void vxl_buffer_init(struct vxl_buffer *buffer, vx_context context)
{
    *buffer = (struct vxl_buffer){.context = context};
    pthread_mutex_init(&buffer->lock, nullptr);
}

void vxl_buffer_destroy(struct vxl_buffer *buffer)
{
    vxl_buffer_reshape(buffer, 0, 0);
    pthread_mutex_destroy(&buffer->lock);
}

void vxl_buffer_reshape(struct vxl_buffer *buffer, size_t row_bytes, size_t rows)
{
    for (enum vxl_place place = VXL_HOST + 1; place < VXL_PLACES; place++) {
        struct vxl_device *device = nullptr;
        if (!(buffer->owned & 1u << place) ||
            vxl_open_device(buffer->context, place, &device) != VX_SUCCESS)
            continue;
        device->backend->release(device, buffer->at[place].memory);
        if (buffer->pinned & 1u << place)
            device->backend->unpin(device, vxl_view_row(buffer->at[VXL_HOST], 0));
    }
    if (buffer->owned & 1u << VXL_HOST)
        free(buffer->at[VXL_HOST].memory);
    memset(buffer->at, 0, sizeof(buffer->at));
    buffer->owned = buffer->current = buffer->pinned = 0;
    buffer->row_bytes = buffer->used_bytes = row_bytes;
    buffer->rows = rows;
}

size_t vxl_buffer_pitch(const struct vxl_buffer *buffer)
{
    return buffer->packed ? buffer->row_bytes : vxl_round_up(buffer->row_bytes, PITCH_ALIGNMENT);
}

/* An array is one row, of which little may be in use. */
static bool is_worth_pinning(const struct vxl_buffer *buffer)
{
    return buffer->rows > 1 && vxl_buffer_pitch(buffer) * buffer->rows >= MIN_PINNED_BYTES;
}

/* Memory that may be pinned shares no page with any other. */
static size_t host_alignment(const struct vxl_buffer *buffer)
{
    return is_worth_pinning(buffer) ? (size_t)sysconf(_SC_PAGESIZE) : HOST_ALIGNMENT;
}

vx_status vxl_buffer_allocate(struct vxl_buffer *buffer, enum vxl_place place)
{
    if (buffer->at[place].memory)
        return VX_SUCCESS;
    struct vxl_view view = {.pitch = (ptrdiff_t)vxl_buffer_pitch(buffer)};
    if (buffer->rows && buffer->row_bytes > PTRDIFF_MAX / 2 / buffer->rows)
        return vxl_fail(nullptr, VX_ERROR_NO_MEMORY, "out of memory: needed %zu x %zu bytes",
                        buffer->rows, buffer->row_bytes);
    size_t size = (size_t)view.pitch * buffer->rows;
    if (place == VXL_HOST) {
        /* Unlike aligned_alloc and memset, calloc leaves fresh pages untouched. */
        size_t alignment = host_alignment(buffer);
        view.memory = calloc(1, vxl_round_up(size, alignment) + alignment);
        if (!view.memory)
            return vxl_fail(nullptr, VX_ERROR_NO_MEMORY, "out of memory: needed %zu bytes", size);
        view.offset = (ptrdiff_t)(-(uintptr_t)view.memory % alignment);
        if (!buffer->current)
            buffer->current = 1u << VXL_HOST;
    } else {
        struct vxl_device *device = nullptr;
        vx_status status = vxl_open_device(buffer->context, place, &device);
        if (status == VX_SUCCESS)
            status = device->backend->allocate(device, size, &view.memory);
        if (status != VX_SUCCESS)
            return status;
    }
    buffer->at[place] = view;
    buffer->owned |= 1u << place;
    return VX_SUCCESS;
}

void vxl_buffer_pin(struct vxl_buffer *buffer, enum vxl_place place)
{
    unsigned both = 1u << VXL_HOST | 1u << place;
    struct vxl_device *device = nullptr;
    if (place == VXL_HOST || (buffer->owned & both) != both || buffer->pinned & 1u << place ||
        !is_worth_pinning(buffer) ||
        vxl_open_device(buffer->context, place, &device) != VX_SUCCESS || !device->backend->pin)
        return;
    size_t size = vxl_round_up(vxl_buffer_pitch(buffer) * buffer->rows, host_alignment(buffer));
    if (device->backend->pin(device, vxl_view_row(buffer->at[VXL_HOST], 0), size))
        buffer->pinned |= 1u << place;
}

void vxl_buffer_import(struct vxl_buffer *buffer, enum vxl_place home, void *memory,
                       ptrdiff_t pitch)
{
    buffer->imported = true;
    buffer->home = home;
    buffer->at[home] = (struct vxl_view){.memory = memory, .pitch = pitch};
    buffer->current = 1u << home;
}

vx_status vxl_copy_rows(struct vxl_queue *queue, bool to_device, struct vxl_view host,
                        struct vxl_view device, struct vxl_transfer shape)
{
    if (shape.row_bytes == 0)
        return VX_SUCCESS;
    const struct vxl_backend *backend = queue->device->backend;
    shape.host = vxl_view_row(host, 0);
    shape.host_pitch = host.pitch;
    shape.memory = device.memory;
    shape.offset = (size_t)device.offset;
    shape.pitch = (size_t)device.pitch;
    return (to_device ? backend->upload : backend->download)(queue, &shape);
}

static vx_status transfer(struct vxl_buffer *buffer, enum vxl_place place, bool to_device,
                          struct vxl_queue *const queues[VXL_PLACES])
{
    struct vxl_queue *queue = queues ? queues[place] : nullptr;
    bool borrowed = !queue;
    vx_status status = borrowed ? vxl_borrow_queue(buffer->context, place, &queue) : VX_SUCCESS;
    if (status != VX_SUCCESS)
        return status;
    uint64_t begin = buffer->object ? vxl_trace_begin(buffer->context) : 0;
    status = vxl_copy_rows(queue, to_device, buffer->at[VXL_HOST], buffer->at[place],
                           (struct vxl_transfer){.row_bytes = buffer->used_bytes,
                                                 .rows = buffer->rows,
                                                 .spare = !buffer->imported,
                                                 .pinned = buffer->pinned & 1u << place});
    /* Once the copy counts as current, a graph on another queue may read it. */
    if (status == VX_SUCCESS && to_device)
        status = queue->device->backend->wait(queue);
    status = vxl_trace_transfer(buffer->object, place, queue, to_device,
                                buffer->used_bytes * buffer->rows, begin, status);
    if (borrowed)
        vxl_return_queue(buffer->context);
    if (status == VX_SUCCESS)
        buffer->current |= 1u << place | 1u << VXL_HOST;
    return status;
}

/* Data goes from one device to another through the host. */
static vx_status refresh(struct vxl_buffer *buffer, enum vxl_place place,
                         struct vxl_queue *const queues[VXL_PLACES])
{
    if (!buffer->current || buffer->current & 1u << place)
        return VX_SUCCESS;
    vx_status status = VX_SUCCESS;
    if (!(buffer->current & 1u << VXL_HOST)) {
        enum vxl_place source = __builtin_ctz(buffer->current);
        status = vxl_buffer_allocate(buffer, VXL_HOST);
        if (status == VX_SUCCESS)
            status = transfer(buffer, source, false, queues);
    }
    if (status == VX_SUCCESS && place != VXL_HOST)
        status = transfer(buffer, place, true, queues);
    return status;
}

vx_status vxl_buffer_acquire(struct vxl_buffer *buffer, enum vxl_place place,
                             enum vxl_intent intent, struct vxl_queue *const queues[VXL_PLACES])
{
    pthread_mutex_lock(&buffer->lock);
    vx_status status = vxl_buffer_allocate(buffer, place);
    if (status == VX_SUCCESS && !vxl_buffer_writes_through(buffer)) {
        if (intent != VXL_OVERWRITE)
            status = refresh(buffer, place, queues);
        if (status == VX_SUCCESS && intent != VXL_READ)
            buffer->current = 1u << place;
    }
    pthread_mutex_unlock(&buffer->lock);
    return status;
}

vx_status vxl_buffer_hand_back(struct vxl_buffer *buffer,
                               struct vxl_queue *const queues[VXL_PLACES])
{
    pthread_mutex_lock(&buffer->lock);
    vx_status status = refresh(buffer, buffer->home, queues);
    if (status == VX_SUCCESS)
        buffer->current = 1u << buffer->home;
    pthread_mutex_unlock(&buffer->lock);
    return status;
}

vx_status vxl_buffer_begin_host(struct vxl_buffer *buffer, enum vxl_intent intent)
{
    vx_status status = vxl_settle(buffer->context, nullptr);
    if (status == VX_SUCCESS)
        status = vxl_buffer_acquire(buffer, VXL_HOST, intent, nullptr);
    if (status == VX_SUCCESS)
        buffer->host_users++;
    return status;
}

vx_status vxl_buffer_end_host(struct vxl_buffer *buffer, enum vxl_intent intent)
{
    pthread_mutex_lock(&buffer->lock);
    /* Another map may have ended, or a graph run, since this one began. */
    if (intent != VXL_READ)
        buffer->current = 1u << VXL_HOST;
    vx_status status = buffer->imported ? refresh(buffer, buffer->home, nullptr) : VX_SUCCESS;
    /* A download while a map is still open would undo what was written through it. */
    if (--buffer->host_users == 0 && buffer->imported && status == VX_SUCCESS)
        buffer->current = 1u << buffer->home;
    pthread_mutex_unlock(&buffer->lock);
    return status;
}

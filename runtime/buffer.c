#include "runtime/buffer.h"

#include <stdlib.h>
#include <string.h>

#include "runtime/context.h"

enum {
    HOST_ALIGNMENT = 256,
    HOST_PITCH = 64,
    DEVICE_PITCH = 128
};

void vxl_buffer_init(struct vxl_buffer *buffer, vx_context context)
{
    *buffer = (struct vxl_buffer){.context = context};
    pthread_mutex_init(&buffer->lock, NULL);
}

void vxl_buffer_destroy(struct vxl_buffer *buffer)
{
    vxl_buffer_reshape(buffer, 0, 0);
    pthread_mutex_destroy(&buffer->lock);
}

void vxl_buffer_reshape(struct vxl_buffer *buffer, size_t row_bytes, size_t rows)
{
    for (enum vxl_place place = 0; place < VXL_PLACES; place++) {
        struct vxl_device *device = NULL;
        if (!(buffer->owned & 1u << place))
            continue;
        if (place == VXL_HOST)
            free(buffer->at[place].memory);
        else if (vxl_open_device(buffer->context, place, &device) == VX_SUCCESS)
            device->backend->release(device, buffer->at[place].memory);
    }
    memset(buffer->at, 0, sizeof(buffer->at));
    buffer->owned = buffer->current = 0;
    buffer->row_bytes = buffer->used_bytes = row_bytes;
    buffer->rows = rows;
}

size_t vxl_buffer_pitch(const struct vxl_buffer *buffer, enum vxl_place place)
{
    return vxl_round_up(buffer->row_bytes, place == VXL_HOST ? HOST_PITCH : DEVICE_PITCH);
}

vx_status vxl_buffer_allocate(struct vxl_buffer *buffer, enum vxl_place place)
{
    if (buffer->at[place].memory)
        return VX_SUCCESS;
    struct vxl_view view = {.pitch = (ptrdiff_t)vxl_buffer_pitch(buffer, place)};
    if (buffer->rows && buffer->row_bytes > PTRDIFF_MAX / 2 / buffer->rows)
        return vxl_fail(NULL, VX_ERROR_NO_MEMORY, "out of memory: needed %zu x %zu bytes",
                        buffer->rows, buffer->row_bytes);
    size_t size = (size_t)view.pitch * buffer->rows;
    if (place == VXL_HOST) {
        /* Unlike aligned_alloc and memset, calloc leaves fresh pages untouched. */
        view.memory = calloc(1, size + HOST_ALIGNMENT);
        if (!view.memory)
            return vxl_fail(NULL, VX_ERROR_NO_MEMORY, "out of memory: needed %zu bytes", size);
        view.offset = (ptrdiff_t)(-(uintptr_t)view.memory % HOST_ALIGNMENT);
        if (!buffer->current)
            buffer->current = 1u << VXL_HOST;
    } else {
        struct vxl_device *device = NULL;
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

void vxl_buffer_import(struct vxl_buffer *buffer, enum vxl_place home, void *memory,
                       ptrdiff_t pitch)
{
    buffer->imported = true;
    buffer->home = home;
    buffer->at[home] = (struct vxl_view){.memory = memory, .pitch = pitch};
    buffer->current = 1u << home;
}

vx_status vxl_copy_rows(struct vxl_queue *queue, bool to_device, struct vxl_view host,
                        struct vxl_view device, size_t row_bytes, size_t rows, bool spare)
{
    if (row_bytes == 0)
        return VX_SUCCESS;
    const struct vxl_backend *backend = queue->device->backend;
    const struct vxl_transfer transfer = {
        .host = vxl_view_row(host, 0),
        .host_pitch = host.pitch,
        .memory = device.memory,
        .offset = (size_t)device.offset,
        .pitch = (size_t)device.pitch,
        .row_bytes = row_bytes,
        .rows = rows,
        .spare = spare,
    };
    return (to_device ? backend->upload : backend->download)(queue, &transfer);
}

static vx_status transfer(struct vxl_buffer *buffer, enum vxl_place place, bool to_device,
                          struct vxl_queue *const queues[VXL_PLACES])
{
    struct vxl_queue *queue = queues ? queues[place] : NULL;
    bool borrowed = !queue;
    vx_status status = borrowed ? vxl_borrow_queue(buffer->context, place, &queue) : VX_SUCCESS;
    if (status != VX_SUCCESS)
        return status;
    status = vxl_copy_rows(queue, to_device, buffer->at[VXL_HOST], buffer->at[place],
                           buffer->used_bytes, buffer->rows, !buffer->imported);
    /* Once the copy counts as current, a graph on another queue may read it. */
    if (status == VX_SUCCESS && to_device)
        status = queue->device->backend->wait(queue);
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
    vx_status status = vxl_settle(buffer->context, NULL);
    if (status == VX_SUCCESS)
        status = vxl_buffer_acquire(buffer, VXL_HOST, intent, NULL);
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
    vx_status status = buffer->imported ? refresh(buffer, buffer->home, NULL) : VX_SUCCESS;
    /* A download while a map is still open would undo what was written through it. */
    if (--buffer->host_users == 0 && buffer->imported && status == VX_SUCCESS)
        buffer->current = 1u << buffer->home;
    pthread_mutex_unlock(&buffer->lock);
    return status;
}

/* Device work that vxlEnqueueGraph left running. */
#include "runtime/settings.h"

void vxl_leave_pending(vx_context context, struct vxl_pending *pending)
{
    struct vxl_targets *targets = context->targets;
    pthread_mutex_lock(&targets->pending_lock);
    if (!pending->listed) {
        pending->listed = true;
        pending->next = targets->pending;
        targets->pending = pending;
    }
    pthread_mutex_unlock(&targets->pending_lock);
}

static bool same_stream(const struct vxl_targets *targets, const struct vxl_pending *a,
                        const struct vxl_pending *b)
{
    return b->queue && (a == b || targets->places[a->place].application_queue ||
                        (a->adopted && b->adopted && a->stream == b->stream));
}

vx_status vxl_settle(vx_context context, const struct vxl_pending keep[VXL_PLACES])
{
    struct vxl_targets *targets = context->targets;
    if (!targets->pending)
        return VX_SUCCESS;
    vx_status status = VX_SUCCESS;
    struct vxl_pending *kept = nullptr, *next = nullptr;
    pthread_mutex_lock(&targets->pending_lock);
    for (struct vxl_pending *pending = targets->pending; pending; pending = next) {
        next = pending->next;
        pending->listed = keep && same_stream(targets, pending, &keep[pending->place]);
        if (pending->listed) {
            pending->next = kept;
            kept = pending;
        } else {
            vx_status waited = pending->queue->device->backend->wait(pending->queue);
            status = status == VX_SUCCESS ? waited : status;
        }
    }
    targets->pending = kept;
    pthread_mutex_unlock(&targets->pending_lock);
    return status;
}

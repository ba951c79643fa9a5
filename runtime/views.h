/* Views are ROIs, channel images and tensors' views: objects that show some of another's bytes. */
#ifndef VXL_RUNTIME_VIEWS_H
#define VXL_RUNTIME_VIEWS_H

#include "runtime/regions.h"

/* The largest object whose memory the object is part of, short of a delay, or the object itself. */
vx_reference vxl_outermost(vx_reference object);

/* As vxl_overlap, for objects that may have parts. */
bool vxl_share_bytes(vx_reference a, vx_reference b);
/* Whether two objects may be over the same memory of the application's, through two handles. */
bool vxl_share_handles(vx_reference a, vx_reference b);

/* False for images of a tensor's elements, which the next call cannot repeat. */
bool vxl_is_repeatable(vx_reference object);
/* The same view of another root of the same description, or an error object. */
vx_reference vxl_repeat_view(vx_reference view, vx_reference root);

/* ---- delay.c ---- */

/* Makes a view of a delay's slot follow that slot, by putting it in a ring: a hidden delay of that
 * view of each slot, which ages with the real one. The ring is held for the caller to drop once a
 * node has the view; it is NULL for any other object. Sets the error text but does not log it. */
vx_status vxl_hold_ring(vx_reference object, vx_delay *ring);
/* The delay that a ring ages with. Any other delay is its own. */
vx_delay vxl_real_delay(vx_delay delay);

#endif

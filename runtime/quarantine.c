/* Delays the reuse of released objects' addresses. Objects keep their data apart, so that their
 * blocks are small. */
#include <stdlib.h>

#include "runtime/registry.h"

/* AddressSanitizer has a quarantine of its own, in which it also sees each access. */
#if __has_feature(address_sanitizer)
static constexpr bool IS_NEEDED = false;
#else
static constexpr bool IS_NEEDED = true;
#endif

static void *_Atomic ring[VXL_QUARANTINED];
static atomic_uint arrivals;

void vxl_quarantine(void *block)
{
    if (IS_NEEDED)
        block = atomic_exchange(&ring[arrivals++ % VXL_QUARANTINED], block);
    free(block);
}

[[gnu::destructor]] void vxl_empty_quarantine(void)
{
    for (size_t i = 0; i < VXL_QUARANTINED; i++)
        free(atomic_exchange(&ring[i], nullptr));
}

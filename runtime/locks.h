/* The locks that all contexts share. A fork waits for them, so that the child finds them free. */
#ifndef VXL_RUNTIME_LOCKS_H
#define VXL_RUNTIME_LOCKS_H

/* A thread that has one may take only later ones. */
enum vxl_lock {
    VXL_RINGS_LOCK,
    VXL_STRUCTS_LOCK,
    VXL_MAPS_LOCK,
    VXL_REGISTRY_LOCK,
    VXL_FORK_WATCHES_LOCK,
    VXL_LOCKS,
};

void vxl_lock(enum vxl_lock lock);
void vxl_unlock(enum vxl_lock lock);

/* Under the lock: lets go of it until the second call, or a spurious wake-up. */
void vxl_await_change(enum vxl_lock lock);
void vxl_announce_change(enum vxl_lock lock);

/* For the handlers of a fork: before it, in the parent, and in the child. */
void vxl_lock_all(void);
void vxl_unlock_all(void);
void vxl_reset_locks(void);

#endif

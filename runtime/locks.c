#include "runtime/locks.h"

#include <pthread.h>

#define UNLOCKED {PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER}

static struct {
    pthread_mutex_t mutex;
    pthread_cond_t changed;
} locks[] = {UNLOCKED, UNLOCKED, UNLOCKED, UNLOCKED, UNLOCKED};

static_assert(sizeof locks == VXL_LOCKS * sizeof *locks);

void vxl_lock(enum vxl_lock lock)
{
    pthread_mutex_lock(&locks[lock].mutex);
}

void vxl_unlock(enum vxl_lock lock)
{
    pthread_mutex_unlock(&locks[lock].mutex);
}

void vxl_await_change(enum vxl_lock lock)
{
    pthread_cond_wait(&locks[lock].changed, &locks[lock].mutex);
}

void vxl_announce_change(enum vxl_lock lock)
{
    pthread_cond_broadcast(&locks[lock].changed);
}

void vxl_lock_all(void)
{
    for (enum vxl_lock lock = 0; lock < VXL_LOCKS; lock++)
        vxl_lock(lock);
}

void vxl_unlock_all(void)
{
    for (enum vxl_lock lock = 0; lock < VXL_LOCKS; lock++)
        vxl_unlock(lock);
}

void vxl_reset_locks(void)
{
    for (enum vxl_lock lock = 0; lock < VXL_LOCKS; lock++)
        pthread_cond_init(&locks[lock].changed, nullptr);
    vxl_unlock_all();
}

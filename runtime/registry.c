/* The life of objects: the process-wide table of live ones, their counts and their destruction. */
#include <limits.h>
#include <stdlib.h>

#include "runtime/context.h"
#include "runtime/locks.h"
#include "runtime/registry.h"

enum {
    FIRST_BITS = 8
};

/* The table's lock also guards every object's counts and links. No destructor runs under it. */
static vx_reference first_buckets[1 << FIRST_BITS];
static vx_reference *buckets = first_buckets;
static unsigned bucket_bits = FIRST_BITS;
static size_t live_count;

/* The link that points to the handle, or the NULL that ends its bucket. */
static vx_reference *find(const void *handle)
{
    const uint64_t golden_ratio = 0x9E3779B97F4A7C15U;
    vx_reference *link = &buckets[(uintptr_t)handle * golden_ratio >> (64 - bucket_bits)];
    while (*link && *link != handle)
        link = &(*link)->next_in_bucket;
    return link;
}

static void put_in_bucket(vx_reference object)
{
    object->next_in_bucket = nullptr;
    *find(object) = object;
}

static void move_to(vx_reference *empty_buckets, unsigned bits)
{
    vx_reference *old = buckets;
    size_t old_count = (size_t)1 << bucket_bits;
    buckets = empty_buckets;
    bucket_bits = bits;
    for (size_t i = 0; i < old_count; i++) {
        while (old[i]) {
            vx_reference object = old[i];
            old[i] = object->next_in_bucket;
            put_in_bucket(object);
        }
    }
    if (old != first_buckets)
        free(old);
}

static void enter(vx_reference object)
{
    if (++live_count >> bucket_bits) {
        /* Without the memory the table still works, with longer chains. */
        vx_reference *larger = calloc((size_t)2 << bucket_bits, sizeof *larger);
        if (larger)
            move_to(larger, bucket_bits + 1);
    }
    put_in_bucket(object);

    vx_reference head = &object->context->base;
    object->newer = head;
    object->older = object == head ? head : head->older;
    object->older->newer = object;
    head->older = object;
}

static void leave_table(vx_reference object)
{
    vx_reference *link = find(object);
    /* A callback may have forked, and so disowned it. */
    if (!*link)
        return;
    *link = object->next_in_bucket;
    if (--live_count == 0 && buckets != first_buckets)
        move_to(first_buckets, FIRST_BITS);
}

static void leave(vx_reference object)
{
    leave_table(object);
    /* A context stays in its ring, which is how it finds what is left. */
    if (object->type != VX_TYPE_CONTEXT) {
        object->older->newer = object->newer;
        object->newer->older = object->older;
    }
}

bool vxl_is(const void *handle, vx_enum type)
{
    vxl_lock(VXL_REGISTRY_LOCK);
    vx_reference object = *find(handle);
    bool matches = object && (type == VX_TYPE_REFERENCE || object->type == type);
    vxl_unlock(VXL_REGISTRY_LOCK);
    return matches;
}

void *vxl_create(const char *function, vx_context context, vx_enum type, size_t size,
                 void (*destroy)(vx_reference self))
{
    vx_reference object = calloc(1, size);
    if (!object) {
        vxl_fail(context, VX_ERROR_NO_MEMORY, "%s: out of memory: the %s needs %zu bytes", function,
                 vxl_type_name(type), size);
        return nullptr;
    }
    object->type = type;
    object->context = context ? context : (vx_context)object;
    object->external = 1;
    object->destroy = destroy;
    vxl_lock(VXL_REGISTRY_LOCK);
    enter(object);
    vxl_unlock(VXL_REGISTRY_LOCK);
    return object;
}

/* A program that never releases what it gets in each frame must not wrap a count around to 0. At
 * its limit the count stays, and the object lasts as long as its context. */
static void count_up(unsigned *count)
{
    vxl_lock(VXL_REGISTRY_LOCK);
    *count += *count < UINT_MAX;
    vxl_unlock(VXL_REGISTRY_LOCK);
}

static bool count_down(vx_reference object, unsigned *count)
{
    vxl_lock(VXL_REGISTRY_LOCK);
    bool was_held = *count > 0;
    *count -= was_held && *count < UINT_MAX;
    bool is_dead = was_held && object->external == 0 && object->internal == 0;
    if (is_dead)
        leave(object);
    vxl_unlock(VXL_REGISTRY_LOCK);
    if (is_dead) {
        if (object->destroy)
            object->destroy(object);
        vxl_drop_parts(object);
        vxl_quarantine(object);
    }
    return was_held;
}

void vxl_hold(void *object)
{
    if (object)
        count_up(&((vx_reference)object)->internal);
}

bool vxl_try_hold(void *object)
{
    vxl_lock(VXL_REGISTRY_LOCK);
    vx_reference live = *find(object);
    if (live)
        live->internal++;
    vxl_unlock(VXL_REGISTRY_LOCK);
    return live != nullptr;
}

void vxl_drop(void *object)
{
    if (object)
        count_down(object, &((vx_reference)object)->internal);
}

void *vxl_retain(void *object)
{
    if (object)
        count_up(&((vx_reference)object)->external);
    return object;
}

bool vxl_unretain(void *object)
{
    return count_down(object, &((vx_reference)object)->external);
}

unsigned vxl_retained(const void *object)
{
    vxl_lock(VXL_REGISTRY_LOCK);
    unsigned count = ((const struct _vx_reference *)object)->external;
    vxl_unlock(VXL_REGISTRY_LOCK);
    return count;
}

void *vxl_hide(void *object)
{
    if (!vxl_is(object, VX_TYPE_REFERENCE))
        return nullptr;
    vx_reference hidden = object;
    vxl_lock(VXL_REGISTRY_LOCK);
    hidden->internal++;
    hidden->external--;
    vxl_unlock(VXL_REGISTRY_LOCK);
    return hidden;
}

void *vxl_abandon(void *object, vx_status status)
{
    vxl_unretain(object);
    return vxl_error_object(status);
}

unsigned vxl_count_objects(vx_context context)
{
    vx_reference head = &context->base;
    unsigned count = 0;
    vxl_lock(VXL_REGISTRY_LOCK);
    for (vx_reference object = head->older; object != head; object = object->older)
        count += object->external > 0 && object->type != VX_TYPE_KERNEL;
    vxl_unlock(VXL_REGISTRY_LOCK);
    return count;
}

void *vxl_find_object(vx_context context, vx_enum type, bool (*test)(const void *object))
{
    vx_reference head = &context->base;
    vxl_lock(VXL_REGISTRY_LOCK);
    vx_reference object = head->newer;
    while (object != head && (object->type != type || !test(object)))
        object = object->newer;
    object->internal += object != head;
    vxl_unlock(VXL_REGISTRY_LOCK);
    return object == head ? nullptr : object;
}

/* Newest first, so that an ROI goes before its root. */
static void run_destructors(vx_reference head, bool of_graphs)
{
    for (vx_reference object = head->older; object != head; object = object->older) {
        if (object->destroy && (object->type == VX_TYPE_GRAPH) == of_graphs)
            object->destroy(object);
    }
}

void vxl_destroy_objects(vx_context context)
{
    vx_reference head = &context->base;
    /* The extra hold keeps one destructor from freeing an object that another still drops. */
    vxl_lock(VXL_REGISTRY_LOCK);
    for (vx_reference object = head->older; object != head; object = object->older) {
        object->internal++;
        leave_table(object);
    }
    vxl_unlock(VXL_REGISTRY_LOCK);

    /* Plans use the other objects without holding them. */
    run_destructors(head, true);
    run_destructors(head, false);
    for (vx_reference object = head->older; object != head; object = object->older)
        vxl_drop_parts(object);
    for (vx_reference object = head->older, next; object != head; object = next) {
        next = object->older;
        vxl_quarantine(object);
    }
}

static vx_reference find_live(bool (*test)(vx_reference object))
{
    for (size_t i = 0; i < (size_t)1 << bucket_bits; i++)
        for (vx_reference object = buckets[i]; object; object = object->next_in_bucket)
            if (test(object))
                return object;
    return nullptr;
}

void vxl_disown_contexts(bool (*test)(vx_reference object))
{
    vxl_lock(VXL_REGISTRY_LOCK);
    for (vx_reference found; (found = find_live(test));) {
        vx_reference head = &found->context->base;
        leave_table(head);
        for (vx_reference object = head->older; object != head; object = object->older)
            leave_table(object);
    }
    vxl_unlock(VXL_REGISTRY_LOCK);
}

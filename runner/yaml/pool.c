#include "runner/yaml/pool.h"

#include <search.h>
#include <stdlib.h>

/* Small allocations share a block, unless a sanitizer is to watch the bounds of each. */
static constexpr size_t BLOCK_BYTES = __has_feature(address_sanitizer) ? 0 : 16 << 10;

/* Nothing in a pool needs more alignment than a double. */
struct vxy_block {
    struct vxy_block *previous;
    double data[];
};

void *vxy_allocate(struct vxy_pool *pool, size_t count, size_t size)
{
    /* The limits on a document keep the product small. */
    size_t bytes = count * size;
    if (!pool->last || pool->used + bytes > pool->room) {
        size_t room = bytes > BLOCK_BYTES ? bytes : BLOCK_BYTES;
        struct vxy_block *block = calloc(1, sizeof *block + room);
        if (!vxy_allocated(block))
            return nullptr;
        block->previous = pool->last;
        *pool = (struct vxy_pool){block, 0, room};
    }
    void *memory = (char *)pool->last->data + pool->used;
    pool->used += (bytes + sizeof(double) - 1) / sizeof(double) * sizeof(double);
    return memory;
}

char *vxy_copy_text(struct vxy_pool *pool, const char *text)
{
    size_t size = strlen(text) + 1;
    char *copy = vxy_allocate(pool, size, 1);
    return copy ? memcpy(copy, text, size) : nullptr;
}

void vxy_free_pool(struct vxy_pool *pool)
{
    while (pool->last) {
        struct vxy_block *previous = pool->last->previous;
        free(pool->last);
        *pool = (struct vxy_pool){previous};
    }
}

struct named {
    const char *name;
    void *value;
};

static int compare_names(const void *a, const void *b)
{
    return strcmp(((const struct named *)a)->name, ((const struct named *)b)->name);
}

void **vxy_enter(struct vxy_pool *pool, struct vxy_index *index, const char *name)
{
    const char *copy = vxy_copy_text(pool, name);
    struct named *entry = copy ? vxy_allocate(pool, 1, sizeof *entry) : nullptr;
    if (!entry)
        return nullptr;
    entry->name = copy;
    struct named **slot = tsearch(entry, &index->tree, compare_names);
    if (!vxy_allocated(slot))
        return nullptr;
    *slot = entry;
    return &entry->value;
}

static struct named *find_named(const struct vxy_index *index, const char *name)
{
    struct named **found = tfind(&(struct named){name}, &index->tree, compare_names);
    return found ? *found : nullptr;
}

void *vxy_look_up(const struct vxy_index *index, const char *name)
{
    const struct named *entry = find_named(index, name);
    return entry ? entry->value : nullptr;
}

bool vxy_is_entered(const struct vxy_index *index, const char *name)
{
    return find_named(index, name) != nullptr;
}

static void keep(void *) {}

void vxy_free_index(struct vxy_index *index)
{
    tdestroy(index->tree, keep);
    index->tree = nullptr;
}

/* The memory of a document, and look-up by name. */
#ifndef VXL_RUNNER_YAML_POOL_H
#define VXL_RUNNER_YAML_POOL_H

#include "runner/common/error.h"

/* Allocations that are freed together. It starts zeroed. */
struct vxy_pool {
    struct vxy_block *last;
    size_t used, room; /* bytes of that block */
};

/* Zeroed memory. */
void *vxy_allocate(struct vxy_pool *pool, size_t count, size_t size);
char *vxy_copy_text(struct vxy_pool *pool, const char *text);
void vxy_free_pool(struct vxy_pool *pool);

/* Names and what they stand for. It starts zeroed, and is freed before its pool. */
struct vxy_index {
    void *tree;
};

/* Returns the place for the name's value, which replaces any earlier one. */
void **vxy_enter(struct vxy_pool *pool, struct vxy_index *index, const char *name);
void *vxy_look_up(const struct vxy_index *index, const char *name); /* sets no error */
bool vxy_is_entered(const struct vxy_index *index, const char *name);
void vxy_free_index(struct vxy_index *index);

#endif

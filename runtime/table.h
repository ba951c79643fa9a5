/* A map from addresses to numbers, of a size that is known beforehand. */
#ifndef VXL_RUNTIME_TABLE_H
#define VXL_RUNTIME_TABLE_H

#include <stddef.h>

struct vxl_table {
    struct vxl_table_entry {
        const void *key;
        size_t value;
    } *entries;
    unsigned bits;
};

/* For at most that many keys. False if memory ran out. The caller frees `entries`. */
bool vxl_table_init(struct vxl_table *table, size_t most);
void vxl_table_clear(const struct vxl_table *table);

/* The key's value, which a new key gets from `initial`. A key is never NULL. */
size_t *vxl_table_enter(const struct vxl_table *table, const void *key, size_t initial);
/* NULL for a key that was not entered. */
const size_t *vxl_table_find(const struct vxl_table *table, const void *key);

#endif

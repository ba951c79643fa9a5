#include "runtime/table.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

bool vxl_table_init(struct vxl_table *table, size_t most)
{
    /* A third stays empty, which keeps probes short. */
    for (table->bits = 1; (size_t)1 << table->bits <= most + most / 2;)
        table->bits++;
    table->entries = calloc((size_t)1 << table->bits, sizeof *table->entries);
    return table->entries != nullptr;
}

void vxl_table_clear(const struct vxl_table *table)
{
    memset(table->entries, 0, sizeof *table->entries << table->bits);
}

static struct vxl_table_entry *probe(const struct vxl_table *table, const void *key)
{
    const uint64_t golden_ratio = 0x9E3779B97F4A7C15U;
    /* Objects of one size lie at even steps, which one multiplication can map to a few runs. */
    uint64_t hash = (uintptr_t)key * golden_ratio;
    size_t index = (hash ^ hash >> 32) * golden_ratio >> (64 - table->bits);
    while (table->entries[index].key && table->entries[index].key != key)
        index = (index + 1) & (((size_t)1 << table->bits) - 1);
    return &table->entries[index];
}

size_t *vxl_table_enter(const struct vxl_table *table, const void *key, size_t initial)
{
    struct vxl_table_entry *entry = probe(table, key);
    if (!entry->key)
        *entry = (struct vxl_table_entry){key, initial};
    return &entry->value;
}

const size_t *vxl_table_find(const struct vxl_table *table, const void *key)
{
    const struct vxl_table_entry *entry = probe(table, key);
    return entry->key ? &entry->value : nullptr;
}

/* A YAML document as a tree whose values know where they were written. Aliases and merge keys are
 * resolved, and a mapping's keys are distinct. */
#ifndef VXL_RUNNER_YAML_DOCUMENT_H
#define VXL_RUNNER_YAML_DOCUMENT_H

#include "runner/yaml/pool.h"

enum {
    VXY_MAX_FILE_BYTES = 64 << 20,
    /* In these two, an alias counts as all that it stands for. */
    VXY_MAX_DEPTH = 32,
    VXY_MAX_VALUES = 4 << 20,
    VXY_TEXT_PER_VALUE = 64, /* bytes of a long text that count as another value */
};

struct vxy_place {
    const char *path;
    unsigned line, column; /* from 1 */
    const char *param;     /* if not NULL, the value is the caller's, for the param declared here */
};

enum vxy_kind {
    VXY_NOTHING,
    VXY_TEXT,
    VXY_LIST,
    VXY_MAPPING
};

struct vxy_entry {
    const struct vxy_value *key; /* text; NULL in a list */
    struct vxy_value *value;
};

struct vxy_value {
    struct vxy_place place;
    enum vxy_kind kind;
    unsigned height;  /* levels of lists and mappings, its own too */
    const char *text; /* "" for a list or a mapping */
    struct vxy_entry *entries;
    size_t count;
    size_t weight; /* this value and all below it */
};

/* The path must last as long as the pool. */
struct vxy_value *vxy_parse_file(struct vxy_pool *pool, const char *path);

/* csv.c: a list with a mapping for each row, or a list if there is no header. */
struct vxy_value *vxy_parse_csv(struct vxy_pool *pool, const char *path);

/* Every value in the text counts as written at that one place. */
struct vxy_value *vxy_parse_text(struct vxy_pool *pool, const char *text, struct vxy_place place);

/* Puts "file:line:column: " before the error text. */
void vxy_add_place(struct vxy_place place);
/* For a cause that may have no place, such as a lack of memory. */
void vxy_add_path(const char *path);

#define VXY_LOCATE(value) (vxy_add_place((value)->place), false)
#define VXY_FAIL_AT(value, ...) (vxy_set_error(__VA_ARGS__), VXY_LOCATE(value))

#endif

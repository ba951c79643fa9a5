/* Calls every function that the public headers declare: once as it should be, and once for each
 * fault of each argument. A function that arguments.c cannot call properly fails the test. */
#ifndef VXL_CONFORMANCE_MISUSE_H
#define VXL_CONFORMANCE_MISUSE_H

#include <fnmatch.h>
#include <string.h>

#include <VX/vx_khr_pipelining.h>
#include <VX/vx_khr_user_data_object.h>
#include <vxlite/vxlite_yaml.h>

#include "conformance/harness/report.h"

enum {
    MAX_ARGUMENTS = 12,
    SIDE = 8 /* of images, remaps and tensors */
};

/* Any argument or result, in the low bytes. */
typedef uint64_t word;

static inline word word_of(const void *value, size_t size)
{
    word bits = 0;
    memcpy(&bits, value, size < sizeof bits ? size : sizeof bits);
    return bits;
}

static inline void *pointer_of(word bits)
{
    void *pointer;
    memcpy(&pointer, &bits, sizeof pointer);
    return pointer;
}

/* As in a shell, with @(a|b) for alternatives. */
static inline bool matches(const char *pattern, const char *text)
{
    return fnmatch(pattern, text, FNM_EXTMATCH) == 0;
}

struct entry {
    const char *name, *result;
    word (*call)(const word *words);
    int count;
    struct parameter {
        const char *type, *name;
    } params[MAX_ARGUMENTS];
};

/* Written by entries.cmake. */
extern const struct entry ENTRIES[];
extern const int ENTRY_COUNT;

/* ---- world.c ---- */

/* A context with an object of each type, and the application's memory. */
struct world {
    vx_context context;
    vx_graph graph; /* inverts the image, which is its parameter 0 */
    vx_node node;
    vx_kernel kernel;
    vx_parameter parameter;
    vx_meta_format meta_format;
    vx_image image;
    vx_scalar scalar;
    vx_array array;
    vx_matrix matrix;
    vx_threshold threshold;
    vx_convolution convolution;
    vx_lut lut;
    vx_distribution distribution;
    vx_remap remap;
    vx_pyramid pyramid;
    vx_object_array object_array;
    vx_delay delay;
    vx_tensor tensor;
    vx_user_data_object user_data_object;
    vxl_graph_file file;

    vx_enum user_struct;
    vx_map_id map_id;
    vx_graph_parameter_queue_params_t list;
    void *planes[1];
    void *slots[MAX_ARGUMENTS]; /* for a handle that is passed by its address */
    uint64_t buffers[MAX_ARGUMENTS][64];
    uint64_t pixels[64];
};

/* In the state that the function needs. */
void open_world(struct world *world, const char *function);
void close_world(struct world *world);
/* NULL if the type, which may go on with " *", is no handle's. */
void *handle_of(const struct world *world, const char *type);

extern const char *const GRAPH_FILE;
vx_status VX_CALLBACK idle(vx_node node, const vx_reference *params, vx_uint32 count);
vx_status VX_API_CALL publish(vx_context context);

/* ---- arguments.c ---- */

/* Whether it makes or runs a built-in node. values.c calls those with objects that suit them. */
bool is_op(const struct entry *entry);
/* Whether the argument is the address of a handle that the function reads. */
bool points_to_handle(const struct entry *entry, int index);
word good_argument(struct world *world, const struct entry *entry, int index);

/* ---- values.c ---- */

void add_value_tests(TCase *tests);

#endif

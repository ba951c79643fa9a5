/* Stages: what a node expands into, and what a target runs. */
#ifndef VXL_RUNTIME_STAGE_H
#define VXL_RUNTIME_STAGE_H

#include <stdio.h>

#include "runtime/graph.h"

enum {
    VXL_PORTS = 4,
    VXL_CONSTANTS = 4,
    VXL_ARGS = 16,
    VXL_KERNELS = 8,
};

union vxl_word {
    int32_t i;
    float f;
};

/* Computes a span of one row; targets/cpu/row.h has the contract. */
struct vxl_row;
typedef void vxl_row_f(const struct vxl_row *restrict row, const uint8_t *const *restrict lines);

/* A stage's arithmetic: compiled for each instruction set, and as source for the GPU. */
struct vxl_body {
    const char *name; /* of the function in file */
    const char *file;
    vxl_row_f *row[VXL_ISAS];
    bool per_sample; /* it visits each channel of a pixel in turn */
};

#if defined(VXL_HAVE_AVX512)
#define VXL_PER_ISA(generic, vector, wide) {generic, vector, wide}
#elif defined(__x86_64__) || defined(__aarch64__)
#define VXL_PER_ISA(generic, vector, wide) {generic, vector}
#else
#define VXL_PER_ISA(generic, vector, wide) {generic}
#endif

/* Defines `name` as the descriptor's handle on BODY(name, ...) in a .body.c file. */
#define VXL_BODY(name, file)                                                                       \
    VXL_WIDE_VARIANTS(vxl_row_f, name);                                                            \
    static const struct vxl_body name = {#name, file, VXL_WIDE_BY_ISA(name)}

/* The same for SAMPLE_BODY(name, ...). */
#define VXL_SAMPLE_BODY(name, file)                                                                \
    VXL_WIDE_VARIANTS(vxl_row_f, name);                                                            \
    static const struct vxl_body name = {#name, file, VXL_WIDE_BY_ISA(name), true}

/* VXL_VARIANTS declares a function that a .cpu.c file defines as PER_ISA(name), and VXL_BY_ISA
 * initialises an array of VXL_ISAS pointers to it. Gathers have no 512-bit form, so AVX-512 runs
 * the AVX2 code. The WIDE pair is for the files that are also compiled for AVX-512. */
#define VXL_VARIANTS(type, name) type vxl_##name##_generic, vxl_##name##_vector
#define VXL_BY_ISA(name) VXL_PER_ISA(vxl_##name##_generic, vxl_##name##_vector, vxl_##name##_vector)
#define VXL_WIDE_VARIANTS(type, name) VXL_VARIANTS(type, name), vxl_##name##_wide
#define VXL_WIDE_BY_ISA(name)                                                                      \
    VXL_PER_ISA(vxl_##name##_generic, vxl_##name##_vector, vxl_##name##_wide)

/* As VXL_BODY, for a row function in a .cpu.c file and a BODY in a .gpu.h file. */
#define VXL_SPLIT_BODY(name, gpu_file)                                                             \
    VXL_VARIANTS(vxl_row_f, name);                                                                 \
    static const struct vxl_body name = {#name, gpu_file, VXL_BY_ISA(name)}

/* Consecutive stages that run as one: a fused group, or one stage with an algorithm. */
struct vxl_step {
    struct vxl_stage *stages;
    unsigned count;
    enum vxl_place place;
    /* Memory in that place for the step alone, aligned to 256 bytes. It holds anything when the
     * step starts. */
    size_t scratch_size;
    struct vxl_view scratch;

    /* On the host. */
    enum vxl_isa isa;
    struct vxl_pool *pool;
    unsigned threads;

    /* On a device. */
    struct vxl_queue *queue;
    void *kernels[VXL_KERNELS];

    void *state;          /* the target's */
    struct vxl_use *uses; /* the planner's */
    unsigned use_count;
};

/* A stage that owns its loops. It finds its objects in step->stages[0], ready in step->place. */
struct vxl_algorithm {
    size_t (*cpu_scratch)(const struct vxl_step *step); /* optional; in bytes */
    void (*cpu_run)(const struct vxl_step *step);
    bool serial; /* cpu_run does not use the pool */

    /* Without a file, the stage stays on the host under a GPU target. */
    const char *gpu_file;
    const char *gpu_kernels[VXL_KERNELS]; /* their names, in the order of step->kernels */
    /* Optional: writes the #defines that go before the file, and returns the bytes of scratch. */
    size_t (*gpu_prepare)(const struct vxl_step *step, FILE *defines);
    vx_status (*gpu_run)(const struct vxl_step *step);
};

/* A binary threshold's args: it gives one of two values, by whether its input exceeds the bound. */
enum {
    VXL_TEST_BOUND = 1,
    VXL_TEST_UP_TO,
    VXL_TEST_ABOVE,
    VXL_TEST_ARGS
};

/* Describes a point stage whose one output never falls as some measure of its inputs rises. If
 * only a binary threshold reads that output, a target may test the measure instead. */
struct vxl_rising {
    /* Changes the args of a test of the stage's output into those of a test of the measure. */
    void (*move_test)(const struct vxl_stage *stage, union vxl_word *args);
    const struct vxl_body *test; /* from the stage's inputs, with those args and no constants */
    bool measures_input;         /* the measure is its one input, so a test may move on */
};

struct vxl_stage {
    /* Set by the node. */
    const char *name; /* needed only if the node has several stages */
    vxl_access_e access;
    /* Images; and after the first input, tables: LUTs, remaps, arrays, distributions and totals. A
     * reduction's one output is totals, or a list with room for all that it can emit. An algorithm
     * takes any objects. The planner clears outputs that nothing reads. */
    vx_reference in[VXL_PORTS], out[VXL_PORTS];
    bool updates; /* an algorithm that changes only some of an output that an earlier stage wrote */
    bool anywhere;    /* its body never asks where it is, so rows that touch may run as one */
    bool keeps_valid; /* its window is a detail of its node, and does not shrink valid regions */

    const struct vxl_algorithm *algorithm; /* for VXL_ACCESS_WHOLE; the others have a body */
    const struct vxl_body *body;
    const struct vxl_body *element_body; /* a point body that the algorithm applies itself */
    int radius_x, radius_y;
    /* A separable window: this body reduces each column of the window to values of these formats,
     * and `body` reads those, along the row, as its inputs. Both see the stage's tables. */
    const struct vxl_body *columns;
    vx_df_image column_formats[VXL_PORTS];

    /* Optional: the outputs' valid region, for a stage with its own rule; see runtime/valid.h. */
    vx_rectangle_t (*valid)(const struct vxl_stage *stage);

    bool is_test; /* a binary threshold of integers */
    const struct vxl_rising *rising;

    bool prefetches;     /* its bodies fetch their next rows, so that it gains from narrow strips */
    unsigned extra_work; /* that a pixel takes, in point stages; it decides on threads */
    unsigned memo_bytes; /* for each column of a span; see vxl_row.memo */
    unsigned memo_extra; /* more bytes, whatever the span */

    int constants[VXL_CONSTANTS]; /* compiled into GPU kernels */
    /* Sets arg_count args before each run, from the values that may change between runs. */
    void (*load)(struct vxl_stage *stage);
    unsigned params[2]; /* for a stage that several ops share: which of the node's it reads */
    unsigned arg_count;
    union vxl_word args[VXL_ARGS];

    /* Set by vxl_add_stage from the node, which may then change a border's constant. The mode is
     * constant, replicate or mirror. */
    vx_node node;
    vx_border_t borders[VXL_PORTS];

    /* Set by the planner. */
    struct vxl_choice target;
    bool kept_on_host; /* although its node is on a GPU */
    uint32_t width,
        height; /* of the pixels that it visits; for an algorithm, of the node's first image */
    int halo_x, halo_y; /* how far beyond a piece of the group's output it must compute */
    struct {
        struct vxl_stage *stage; /* NULL if the input comes from outside the group */
        int port;
    } producers[VXL_PORTS];
    bool stored[VXL_PORTS]; /* the output goes to memory, not only to the group's other stages */
};

/* These are for a descriptor's expand. The planner notices a failure afterwards, so expand
 * need not check. The returned stage is valid until the next is added. */
struct vxl_stage *vxl_add_stage(struct vxl_plan *plan, vx_node node, const struct vxl_stage *stage);
/* An image of that size, or an array, that carries data between one node's stages. */
vx_reference vxl_add_image(struct vxl_plan *plan, vx_image like, vx_df_image format);
vx_reference vxl_add_sized_image(struct vxl_plan *plan, uint32_t width, uint32_t height,
                                 vx_df_image format);
vx_reference vxl_add_list(struct vxl_plan *plan, size_t capacity);
vx_reference vxl_add_tensor(struct vxl_plan *plan, const struct vxl_meta *like);
/* What a reduction accumulates: a struct totals (targets/portable.h), and that many bins. */
vx_reference vxl_add_totals(struct vxl_plan *plan, size_t bins);
/* A table of zeros that lasts from run to run. NULL after a failure. */
vx_reference vxl_add_table(struct vxl_plan *plan, size_t bytes);
/* The same as a remap between the two images. */
vx_reference vxl_add_remap(struct vxl_plan *plan, vx_image from, vx_image to);
/* Where the node runs. It may change how the work is divided, but never the result. */
enum vxl_place vxl_expansion_place(const struct vxl_plan *plan);

/* For expand and load. Each makes the next step on a device upload the table again: the first
 * always, and the second if the bytes differ. Both take NULL, and the first then gives it. */
void *vxl_edit_table(vx_reference table);
void vxl_set_table(vx_reference table, const void *bytes, size_t size);

/* For an algorithm on the host: the first byte of a port's table, totals or list. */
static inline void *vxl_host_data(vx_reference table)
{
    return vxl_view_row(table->buffer->at[VXL_HOST], 0);
}

static inline vx_image vxl_input(const struct vxl_stage *stage, int port)
{
    return (vx_image)stage->in[port];
}

static inline vx_image vxl_output(const struct vxl_stage *stage, int port)
{
    return (vx_image)stage->out[port];
}

static inline vx_image vxl_node_image(vx_node node, unsigned index)
{
    return (vx_image)node->params[index];
}

/* Kernel arguments. A view is three, which a kernel declares with VIEW_PARAMS. */
#define VXL_ARG_VALUE(variable) {&(variable), sizeof(variable)}
#define VXL_ARG_VIEW(view)                                                                         \
    {(view).memory, 0}, VXL_ARG_VALUE((view).offset), VXL_ARG_VALUE((view).pitch)

static inline vx_status vxl_launch(const struct vxl_step *step, const struct vxl_launch *launch)
{
    return step->queue->device->backend->launch(step->queue, launch);
}

#endif

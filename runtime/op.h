/* The descriptor: all that the runtime knows about a kind of node. */
#ifndef VXL_RUNTIME_OP_H
#define VXL_RUNTIME_OP_H

#include "runtime/meta.h"

enum {
    VXL_MAX_PARAMS = 16
};

struct vxl_plan;

/* Every image and pyramid has the size of the first, unless it is any_size or the output of a
 * VXL_ACCESS_RESAMPLE op, or `shape` says otherwise. A virtual output takes its format from the
 * first signature that fits. */
struct vxl_op {
    vxl_op_info_t info;
    const vxl_param_info_t *params;
    const vxl_signature_t *signatures;
    /* Optional: rules that the tables cannot state, checked after them. Refuses with vxl_refuse. */
    vx_status (*check)(vx_node node);
    /* For an op with an output array: the most items that a width x height input can give. */
    size_t (*capacity)(size_t width, size_t height);
    /* Optional: changes what an output must be, and what a virtual one becomes. It comes with the
     * first image's size and the parameter's types. An any_size image or pyramid may still have
     * another size, and an array another capacity. The inputs' formats are not yet checked. */
    void (*shape)(vx_node node, unsigned index, struct vxl_meta *meta);
    /* Adds the node's stages to the plan (runtime/stage.h). */
    void (*expand)(struct vxl_plan *plan, vx_node node);
};

#define VXL_TABLES(param_table, signature_table)                                                   \
    .params = (param_table), .info.param_count = VXL_COUNT(param_table),                           \
    .signatures = (signature_table), .info.signature_count = VXL_COUNT(signature_table)

/* The starts of rows in a table of parameters. */
#define VXL_PARAM(way, kind, key, text)                                                            \
    .name = (key), .summary = (text), .direction = (way), .type = (kind)
#define VXL_IMAGE_IN(key, text) VXL_PARAM(VX_INPUT, VX_TYPE_IMAGE, key, text)
#define VXL_IMAGE_OUT(key, text) VXL_PARAM(VX_OUTPUT, VX_TYPE_IMAGE, key, text)
#define VXL_SCALAR_IN(item, key, text, initial)                                                    \
    VXL_PARAM(VX_INPUT, VX_TYPE_SCALAR, key, text), .item_type = (item), .has_default = vx_true_e, \
        .default_value = (initial)

/* nodes/list.c; ends at NULL. */
extern const struct vxl_op *const vxl_op_list[];

/* A parameter's value in a call to a vx...Node or vxu... function. */
struct vxl_argument {
    void *object; /* NULL leaves the parameter unset */
    bool is_number;
    double number;      /* becomes a scalar of the parameter's type */
    const void *record; /* in place of the number, for a struct type */
};

#define VXL_OBJECT(handle) ((struct vxl_argument){.object = (handle)})
#define VXL_NUMBER(value) ((struct vxl_argument){.is_number = true, .number = (value)})
/* NULL leaves the parameter unset. */
#define VXL_STRUCT(address)                                                                        \
    ((struct vxl_argument){.is_number = (address) != nullptr, .record = (address)})
#define VXL_ARGUMENTS(...) ((const struct vxl_argument[]){__VA_ARGS__})

/* What every vx...Node and vxu... function calls, with one argument for each parameter. */
vx_node vxl_make_node(vx_graph graph, const struct vxl_op *op, const struct vxl_argument *args);
vx_status vxl_run_now(vx_context context, const struct vxl_op *op, const struct vxl_argument *args);

/* For an argument that is_number. */
void vxl_store_argument(vx_scalar scalar, struct vxl_argument argument);

/* The node's first image, or the first level of its first pyramid; NULL if it has neither. */
vx_image vxl_first_image(vx_node node);

/* An input scalar's current value, or its default if it is unset. */
double vxl_node_number(vx_node node, unsigned index);

/* Logs and returns a refusal that names the node and the parameter. The text goes on
 * "expected ..., given ...". */
vx_status vxl_refuse(vx_node node, unsigned index, vx_status status, const char *format, ...)
    VXL_PRINTF(4, 5);

#endif

/* A graph file, checked as far as it can be without its inputs. Opening it runs params.c,
 * declarations.c, nodes.c, parts.c, delays.c, order.c and types.c. Building it runs build.c, over
 * objects.c and the files that make each kind of object. */
#ifndef VXL_RUNNER_YAML_MODEL_H
#define VXL_RUNNER_YAML_MODEL_H

#include "runner/common/image.h"
#include "runner/yaml/values.h"

enum {
    VXY_MAX_ENTRIES = 1 << 17, /* in each of params, inputs, data, nodes and outputs */
    VXY_MAX_LINKS = 256,       /* in a chain of like, from and of, which is followed by recursion */
    VXY_MAX_STEPS = 4,         /* a delay's slot, its item, that one's level, and a channel */
};

enum vxy_visit {
    VXY_UNSEEN,
    VXY_OPEN,
    VXY_DONE
};

/* What data is of the data that it is from. */
enum vxy_part {
    VXY_SAME,
    VXY_ROI,
    VXY_CHANNEL,
    VXY_ELEMENT
};

/* An input, a declaration, a node's output, an element of one of those, or an inline constant. */
struct vxy_data {
    vxl_port_info_t port;                /* the type is VX_TYPE_REFERENCE until it is known */
    const struct vxy_value *key;         /* where it is introduced */
    const struct vxy_value *declaration; /* NULL if there is none */
    bool is_input, is_output, is_named;

    const struct vxy_value *value;
    const char *path;              /* of a file that holds the value */
    const vxl_param_info_t *param; /* the first that asks for its type */
    struct vxy_grid layout;        /* what is declared of it */
    vx_uint32 count;               /* its capacity, levels, slots, items, bins or camera */
    double scale;                  /* 0 if there is none */
    struct vxy_shape box;          /* that it is shrunk to fit, if any */

    struct vxy_data *like;
    bool has_model_format;  /* of like, since nothing else gives it one */
    bool is_copy;           /* like its writer's input, whatever that is */
    struct vxy_data *of;    /* what the slots or the items are like */
    struct vxy_data *owner; /* whose `of` it is, if it is declared there */
    struct vxy_data *twin;  /* the output that is a copy of it */

    struct vxy_data *from;
    enum vxy_part part;
    int index; /* of an element or a channel */
    vx_rectangle_t roi;

    /* Data that shares memory forms a list, which starts at the one that owns it. */
    struct vxy_data *root, *next_relative;
    int steps[VXY_MAX_STEPS]; /* the indices that lead here from the root */
    int depth;
    vx_rectangle_t area;      /* in the image that they lead to */
    bool is_chroma;           /* so it has other coordinates, and its area is only a bound */
    unsigned links;           /* of the chain of data that it is declared by */
    struct vxy_write *writes; /* of a root: its relatives that nodes write */
    size_t write_count;

    struct vxy_node *writer;
    const struct vxy_value *written_at;
    enum vxy_visit visit;
    bool has_sorted_writers, has_checked_type;

    struct {
        vx_reference object; /* held */
        const vxl_binding_t *binding;
        bool is_wanted, is_virtual, needs_memory, has_needed_writers;
    } built;
};

struct vxy_argument {
    const vxl_param_info_t *param;
    const struct vxy_value *key, *value; /* NULL if the parameter is left out, as is data */
    struct vxy_data *data;
    bool is_replicated; /* the node runs on each of the data's elements */
    vx_uint32 index;    /* of the kernel's parameter */
};

struct vxy_node {
    const struct vxy_value *mapping;
    const vxl_op_info_t *op; /* NULL for a user kernel */
    const char *kernel_name;
    const char *name; /* NULL if it has none */
    struct vxy_argument *arguments;
    size_t argument_count;
    vx_enum border;
    const struct vxy_value *border_constant, *target;
    enum vxy_visit visit;

    struct {
        vx_node node; /* held */
        bool is_needed;
        struct vxy_node *next_needed; /* whose inputs are still to be looked at */
    } built;
};

#define VXY_EACH_ARGUMENT(argument, node)                                                          \
    for (struct vxy_argument * (argument) = (node)->arguments;                                     \
         (argument) < (node)->arguments + (node)->argument_count; (argument)++)

static inline bool vxy_reads(const struct vxy_argument *argument)
{
    return argument->data && argument->param->direction == VX_INPUT;
}

static inline bool vxy_writes(const struct vxy_argument *argument)
{
    return argument->data && argument->param->direction != VX_INPUT;
}

/* Whether a node can complete its description. */
static inline bool vxy_is_written(const struct vxy_data *data)
{
    return data->writer || (data->owner && data->owner->writer);
}

/* The data that it is declared by, if any. */
static inline struct vxy_data *vxy_model_of(const struct vxy_data *data)
{
    return data->from ? data->from : data->like ? data->like : data->of;
}

static inline const char *vxy_type_name(vx_enum type)
{
    const char *name = vxy_choice_name(vxy_object_types, type);
    return name ? name : "object";
}

struct vxl_graph_file_t {
    struct vxy_pool pool;
    const char *path;
    const struct vxy_value *params; /* a mapping */
    struct vxy_index param_index, data_index, node_index;
    struct vxy_data **data; /* from malloc; the inputs come first */
    size_t data_count, input_count;
    const char **paths; /* from malloc: the other files that the declarations name */
    size_t path_count;
    struct vxy_data **outputs;
    size_t output_count;
    struct vxy_node *nodes;
    struct vxy_node **order; /* each after those that it depends on */
    size_t node_count;
    vx_graph graph; /* held, since a graph that ends takes its nodes' handles with it */
};

/* params.c: gives the caller's values to the params, and then each $name its param's value. */
bool vxy_apply_settings(vxl_graph_file file, const vxl_setting_t *settings);
bool vxy_substitute_params(vxl_graph_file file, struct vxy_value *root);

/* data.c */
bool vxy_starts_name(const char *text);
bool vxy_check_name(const struct vxy_value *name);
struct vxy_names vxy_data_names(vxl_graph_file file);
/* The first has a name only for messages, and the second can be looked up by it. */
struct vxy_data *vxy_add_unnamed(vxl_graph_file file, const struct vxy_value *key, const char *name,
                                 vx_enum type);
struct vxy_data *vxy_add_data(vxl_graph_file file, const struct vxy_value *key, vx_enum type);
struct vxy_data *vxy_data_named(vxl_graph_file file, const char *name); /* sets no error */
struct vxy_data *vxy_element(vxl_graph_file file, struct vxy_data *whole, int index,
                             const struct vxy_value *at);
/* A name, or an element such as past[-1][2]. */
struct vxy_data *vxy_resolve(vxl_graph_file file, const struct vxy_value *name);

/* declarations.c */
bool vxy_declare(vxl_graph_file file, const struct vxy_entry *entry, bool is_input);
/* The data's type is the one that it has unless the declaration names another. */
bool vxy_read_declaration(vxl_graph_file file, struct vxy_data *data,
                          const struct vxy_value *declaration);
/* Resolves like, from and of, once every name is known. */
bool vxy_link_declaration(vxl_graph_file file, struct vxy_data *data);

/* nodes.c: the first introduces the names that a node writes, and the second needs them all. */
bool vxy_read_node(vxl_graph_file file, const struct vxy_value *mapping, struct vxy_node *node);
bool vxy_link_node(vxl_graph_file file, struct vxy_node *node);
/* Gives the node its op, and an argument without data for each parameter. */
bool vxy_set_op(vxl_graph_file file, struct vxy_node *node, const vxl_op_info_t *op);

/* user_nodes.c: lists of inputs and outputs, which meet the kernel's parameters when it is built.
 */
bool vxy_read_user_arguments(vxl_graph_file file, struct vxy_node *node);
bool vxy_match_user_kernel(struct vxy_node *node, vx_kernel kernel);

/* delays.c: adds the copies into delays that no node writes, and out of those that hold outputs. */
bool vxy_add_copies(vxl_graph_file file);

/* parts.c */
/* Gives the data its root, and its place in that. */
bool vxy_place_data(struct vxy_data *data);
/* Once all data has its place and its writer. */
bool vxy_index_writes(vxl_graph_file file);
/* Each written data that shares memory with this in turn, and then NULL. *cursor starts at 0. */
const struct vxy_data *vxy_next_written(const struct vxy_data *data, size_t *cursor);

/* order.c */
/* Whether its object can be made before its writer is inferred. */
bool vxy_is_complete(const struct vxy_data *data);
/* Also finds cycles, second writers, and data that nothing writes. */
bool vxy_sort_nodes(vxl_graph_file file);
/* Marks the nodes that the wanted outputs depend on. */
void vxy_mark_needed(vxl_graph_file file);

/* types.c: gives each element and each undeclared output its type, and checks every use. */
bool vxy_check_types(vxl_graph_file file);

/* What an object is made for. All but the first three are 0 where a node has no such thing. */
struct vxy_use {
    vx_context context;
    vx_graph graph;
    vxl_graph_file file;
    struct vxy_shape image;    /* the node's first */
    vx_df_image output_format; /* of its first output image */
    vx_reference whole;        /* its first input that is replicated */
    vx_reference model;        /* its first input that may be any object, or is a tensor */
    vx_enum number;            /* a type for a result of its scalars whose types are open */
};

/* objects.c */
/* Gives the data its object, unless it has one. What a node is to complete is virtual. */
bool vxy_make_object(const struct vxy_use *use, struct vxy_data *data);
/* The same for data that another is declared by, which owes nothing to the node. */
bool vxy_make_model(const struct vxy_use *use, struct vxy_data *model);
/* Once its writer is inferred, replaces a virtual object with a real one if the caller needs it. */
bool vxy_complete_object(const struct vxy_use *use, struct vxy_data *data, bool is_replicated);
bool vxy_must_be_real(const struct vxy_data *data);
/* Takes over a new object, which may be an error. */
bool vxy_adopt(struct vxy_data *data, void *object, bool is_virtual);
/* Always false: says which keys the declaration lacks. */
bool vxy_report_incomplete(const struct vxy_data *data, const char *missing);

/* images.c */
bool vxy_make_image(const struct vxy_use *use, struct vxy_data *data);
bool vxy_make_pyramid(const struct vxy_use *use, struct vxy_data *data);
/* An ROI or a channel, of a parent that has its object. */
bool vxy_make_image_part(struct vxy_data *data);
bool vxy_check_bound_image(const struct vxy_use *use, const struct vxy_data *data, vx_image image);

/* constants.c: an object from its value, or else from its file. */
const char *vxy_path_of(const struct vxy_data *data); /* NULL if it has no file */
vx_reference vxy_make_constant(const struct vxy_use *use, const struct vxy_data *data);

/* tables.c */
/* What the object is to hold, given the type of the numbers at hand, which may be 0. */
vx_enum vxy_item_for(const struct vxy_use *use, const struct vxy_data *data, vx_enum given);
/* Fits the grid to the data, and makes the object that holds it. Errors have no place yet. */
vx_reference vxy_make_table(const struct vxy_use *use, const struct vxy_data *data,
                            struct vxy_grid *grid);
/* One for a node or the caller to fill. */
bool vxy_make_empty(const struct vxy_use *use, struct vxy_data *data);

/* thresholds.c */
bool vxy_make_threshold(const struct vxy_use *use, const struct vxy_data *data,
                        const struct vxy_value *value, vx_reference *result);

/* calibration.c */
/* That the size which the file's top level gives, if any, is that of the node's image. */
bool vxy_check_calibrated_size(const struct vxy_use *use, const struct vxy_value *root);
/* What the calibration has for the argument's parameter: NULL for an optional one that it lacks. */
bool vxy_make_calibrated(const struct vxy_use *use, const struct vxy_argument *argument,
                         vx_reference *result);

/* build.c */
bool vxy_build(vxl_graph_file file, vx_context context, vx_graph graph,
               const vxl_binding_t *bindings);
void vxy_release_built(vxl_graph_file file);

#endif

/* A scene is a graph in plain memory. Its structure, which decides what a GPU must compile, is
 * drawn first; many fills then give it sizes, constants and data. */
#ifndef VXL_CONFORMANCE_SCENE_H
#define VXL_CONFORMANCE_SCENE_H

#include <stdio.h>

#include "conformance/reference/reference.h"

enum {
    MAX_NODES = 16,
    MAX_OBJECTS = 160,
    MAX_SIZES = 80,
    BORDER_MODES = 5
};

/* Images that must agree in size share one of these. */
struct size {
    enum relation {
        FREE,
        SAME, /* unless a reference's `shape` changes it */
        SMALLER,
        LARGER,
        TWICE /* room for two side by side */
    } relation;
    struct size *base;
    int width, height;
    bool is_settled;  /* in this fill */
    bool is_reshaped; /* SAME, but seen to differ from its base */
};

struct object {
    struct value value;
    struct value drawn;            /* what the structure and the fill chose, before any shape */
    struct size *size;             /* of an image, or of the first image of its node */
    int maker;                     /* the first node that has it, and the one that shapes it */
    const vxl_param_info_t *param; /* of an input scalar */
    struct object *parent;         /* of an ROI */
    int x, y;                      /* where in the parent */
    int half;                      /* which one, if the parent's size is TWICE */
    bool is_virtual;
    bool needs_size, needs_format; /* what the verifier cannot infer, if it is virtual */
    bool is_written;               /* by a node, itself and not through an ROI */
    bool is_read;
    bool likes_default; /* a scalar that is left unset if it has its default value */
    bool is_unset;
    int roi_count;
    bool changed; /* since the last run */
};

struct node {
    struct call call;
    const struct reference *reference;
    struct object *objects[MAX_PARAMS];
    int target;                         /* any number; a variant maps it to one of its targets */
    uint64_t structure_seed, fill_seed; /* of its objects' shapes */
};

/* Nodes are in an order in which they can run, and a parent is before its ROIs. */
struct scene {
    struct node nodes[MAX_NODES];
    struct object objects[MAX_OBJECTS];
    struct size sizes[MAX_SIZES];
    int node_count, object_count, size_count;
    /* Set before it is drawn: how much work one run may be, for the reference or the slowest
     * target. */
    double most_steps;
    bool is_unjudged; /* too large for the references, so that only the variants are compared */
    bool is_small;    /* no free size is more than a vector and a few rows */
};

/* ---- structure.c ---- */

/* How many structures cross an op's borders, signatures, optional parameters and settings.
 * Structure n has border n % BORDER_MODES, and later ones repeat the cross with other random
 * choices. */
int count_structures(const vxl_op_info_t *op);
/* False if that point of the cross is no legal node. */
bool draw_one_node(struct scene *scene, struct random *random, const vxl_op_info_t *op, int number);
/* The graph has a node of the op, unless that is NULL. The others of a fusible graph are point and
 * window nodes, and it has no ROIs, so that its groups are deep. False if the op did not fit. */
bool draw_graph(struct scene *scene, struct random *random, const vxl_op_info_t *op, int most_nodes,
                bool fusible);

/* Of the ops, their borders, formats and settings, and their connections. */
uint64_t hash_structure(const struct scene *scene);

/* ---- shape.c ---- */

/* The size that a size is known to equal. */
struct size *origin_of(struct size *size);
/* Gives each object its shape but no memory, from the free sizes and what is drawn. Returns whether
 * the scene is then legal, and quick enough to judge. */
bool shape_scene(struct scene *scene);
/* The same, with these as the free sizes. */
bool scene_fits(struct scene *scene, int width, int height);

/* ---- fill.c ---- */

/* Gives the scene sizes, memory and data. Consecutive numbers sweep the small widths. False if it
 * finds no size that fits. */
bool fill_scene(struct scene *scene, struct random *random, int number, int most_pixels);
/* Memory and data for a scene that has its shapes, as after scene_fits. */
void fill_shaped_scene(struct scene *scene, struct random *random);
/* Changes some of what an application may change between runs. */
void change_scene(struct scene *scene, struct random *random);
void empty_scene(struct scene *scene);

/* ---- print.c ---- */

void print_scene(FILE *out, const struct scene *scene);

#endif

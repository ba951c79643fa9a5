/* A scene is a graph in plain memory. Its structure, which decides what a GPU must compile, is
 * drawn first; many fills then give it sizes, constants and data. */
#ifndef VXL_CONFORMANCE_SCENE_H
#define VXL_CONFORMANCE_SCENE_H

#include <stdio.h>

#include "conformance/harness/random.h"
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
        SMALLER,
        LARGER,
        TWICE /* room for two side by side */
    } relation;
    const struct size *base;
    int width, height;
};

struct object {
    struct value value;
    const struct size *size;       /* of an image, or of the first image of its node */
    const vxl_param_info_t *param; /* of a scalar */
    struct object *parent;         /* of an ROI */
    int x, y;                      /* where in the parent */
    int half;                      /* which one, if the parent's size is TWICE */
    bool is_virtual;
    bool is_written; /* by a node, itself and not through an ROI */
    bool is_read;
    bool is_unset; /* a scalar that is left to its default */
    int roi_count;
    bool changed; /* since the last run */
};

struct node {
    struct call call;
    struct object *objects[MAX_PARAMS];
    int target; /* any number; a variant maps it to one of its targets */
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
};

/* ---- structure.c ---- */

/* How many structures cross an op's borders, signatures, optional parameters and settings.
 * Structure n has border n % BORDER_MODES, and later ones repeat the cross with other random
 * choices. */
int count_structures(const vxl_op_info_t *op);
/* False if that point of the cross is no legal node. */
bool draw_one_node(struct scene *scene, struct random *random, const vxl_op_info_t *op, int number);
/* A fusible graph has only point and window nodes, and no ROIs, so that its groups are deep. */
void draw_graph(struct scene *scene, struct random *random, int most_nodes, bool fusible);

/* ---- fill.c ---- */

/* Whether the scene is legal and quick enough to judge, if its free sizes are these. */
bool scene_fits(struct scene *scene, int width, int height);
/* Gives the scene sizes, memory and data. Consecutive numbers sweep the small widths. False if it
 * finds no size that fits. */
bool fill_scene(struct scene *scene, struct random *random, int number, int most_pixels);
/* Changes some of what an application may change between runs. */
void change_scene(struct scene *scene, struct random *random);
void empty_scene(struct scene *scene);

/* ---- print.c ---- */

void print_scene(FILE *out, const struct scene *scene);

#endif

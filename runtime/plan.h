/* A verified graph as steps that targets run, with the memory and transfers that they need. */
#ifndef VXL_RUNTIME_PLAN_H
#define VXL_RUNTIME_PLAN_H

#include "runtime/graph_state.h"
#include "runtime/regions.h"
#include "runtime/stage.h"
#include "runtime/table.h"

/* An object with a buffer that some stage uses: an image with all its ROIs, an array, a LUT... */
struct vxl_value {
    vx_reference root;
    struct vxl_buffer *buffer;
    bool is_virtual; /* in this graph */
    bool is_planned; /* and the plan provides its memory */
    bool aliased;    /* used through an ROI */
    bool is_users;   /* a user kernel writes it */
    bool needed, written;
    unsigned number; /* in the plan's text */
    unsigned last_stage;
    unsigned first_step, last_step, last_writing_step;
    unsigned places; /* bit per place in which it needs memory */
};

/* A step's use of an image or array in memory. */
struct vxl_use {
    vx_reference object;
    struct vxl_value *value;
    enum vxl_intent intent;
    bool fetch; /* it must be brought to the step's place, when the graph's inputs are new */
    /* For an ROI that is read: an earlier step's use that writes some of it, or NULL. */
    const struct vxl_use *writer;
};

struct vxl_plan {
    vx_graph graph;
    vx_status status;     /* of expansion */
    enum vxl_place place; /* of the node that is being expanded */
    struct vxl_stage *stages;
    unsigned stage_count, stage_capacity;
    struct vxl_stage spare; /* what vxl_add_stage gives after a failure */
    vx_reference *hidden;
    unsigned hidden_count, hidden_capacity;

    struct vxl_value *values;
    unsigned value_count;
    struct vxl_table roots; /* the values' indices; out of date after rebinding */
    struct vxl_step *steps;
    unsigned step_count;
    struct vxl_use *uses;
    size_t use_count; /* until they are listed, the most that there can be */

    /* The application's objects, and the places in the plan that refer to them (rebind.c). */
    struct vxl_binding *bindings;
    struct vxl_patch *patches;
    size_t binding_count, patch_count;
    struct vxl_table bound;
    bool is_pinned; /* a stage has a view of its own on one of them, so none can be replaced */

    struct vxl_buffer arenas[VXL_PLACES];
    size_t private_bytes[VXL_PLACES]; /* of virtual images outside the arenas */
    struct vxl_queue *queues[VXL_PLACES];
    struct vxl_pending pending[VXL_PLACES];
    struct vxl_branches *branches; /* NULL if the steps run strictly in order */
    struct vxl_lane *lane;         /* NULL outside a pipeline */
    struct vxl_handles *handles;   /* NULL unless two of them could overlap to any harm */
    char *text, *drawing;
    enum vxl_place automatic;        /* where the "auto" nodes run */
    uint64_t auto_times[VXL_PLACES]; /* in nanoseconds; UINT64_MAX where "auto" measured none */
};

/* Goes through the leaves with buffers that a stage reads and writes. Start with only `stage`. */
struct vxl_walk {
    const struct vxl_stage *stage;
    vx_reference object;
    bool writes;
    int port; /* for any but a user node, whose parameters stand in for its ports */
    unsigned index;
    size_t leaf;
};

bool vxl_walk_on(struct vxl_walk *walk);

/* Visits what orders a step among others: its nodes, as if written, and the leaves of a node's
 * parameters at that node's first and last stage. */
typedef void vxl_use_f(void *state, vx_reference used, bool writes);
void vxl_visit_step(const struct vxl_plan *plan, const struct vxl_step *step, vxl_use_f *visit,
                    void *state);

static inline bool vxl_uses_devices(const struct vxl_plan *plan)
{
    return plan->queues[VXL_OPENCL] || plan->queues[VXL_CUDA];
}

/* Sets the graph's order: its nodes and their replicas, each after those that write its inputs. */
vx_status vxl_order_nodes(vx_graph graph);
/* Checks the parameters against the descriptor, and infers the virtual outputs. */
vx_status vxl_check_node(vx_node node);
/* Two checks that each run repeats. */
vx_status vxl_check_scope(vx_node node, unsigned index);
vx_status vxl_check_scalar(vx_node node, unsigned index);

/* Whether the parameter is an input scalar that is set, and that has a range. */
static inline bool vxl_is_checked_scalar(vx_node node, unsigned index)
{
    const vxl_param_info_t *param = &node->op->params[index];
    return node->params[index] && param->type == VX_TYPE_SCALAR && param->item_type &&
           param->direction == VX_INPUT && !node->kernel;
}

/* Plans the graph's ordered and checked nodes, with the "auto" ones in that place. Logs nothing. */
vx_status vxl_plan_create(vx_graph graph, enum vxl_place automatic, struct vxl_plan **result);
/* The same, with the "auto" nodes where the graph is measured to run fastest. */
vx_status vxl_plan_fastest(vx_graph graph, struct vxl_plan **result);
void vxl_plan_destroy(struct vxl_plan *plan);
vx_status vxl_plan_out_of_memory(void);
/* NULL for an object that no stage uses, or that has no buffer. */
struct vxl_value *vxl_plan_value(const struct vxl_plan *plan, vx_reference object);
/* The stage's node, or the one that it is a replica of, if the stage is that node's last. */
vx_node vxl_completed_node(const struct vxl_plan *plan, const struct vxl_stage *stage);

/* The planner's passes, in order. */
vx_status vxl_plan_values(struct vxl_plan *plan);
vx_status vxl_plan_fuse(struct vxl_plan *plan);
vx_status vxl_plan_uses(struct vxl_plan *plan);
vx_status vxl_plan_regions(struct vxl_plan *plan);
vx_status vxl_plan_branches(struct vxl_plan *plan);
vx_status vxl_plan_memory(struct vxl_plan *plan);
vx_status vxl_plan_bindings(struct vxl_plan *plan);
vx_status vxl_plan_handles(struct vxl_plan *plan);

/* Refuses, and logs, a run that would write to memory that two of plan->handles share. */
vx_status vxl_check_handles(const struct vxl_plan *plan);

/* Allocates the value's copies that are missing and in no arena, so that a run need not. */
vx_status vxl_provide(const struct vxl_plan *plan, const struct vxl_value *value);

/* What the plan itself needs in that place. */
static inline size_t vxl_plan_bytes(const struct vxl_plan *plan, enum vxl_place place)
{
    return plan->arenas[place].row_bytes + plan->private_bytes[place];
}

/* Whether the plan holds for the nodes' present parameters: they have the same descriptions, share
 * memory in the same way, and are at home in the same places. If so, the second call makes the plan
 * use them; it sets the error text but does not log it. The previous objects need not exist. */
bool vxl_plan_accepts(struct vxl_plan *plan);
vx_status vxl_plan_rebind(struct vxl_plan *plan);

/* Before and after a step runs, and after the last: the transfers that are due. */
vx_status vxl_step_fetch(struct vxl_plan *plan, const struct vxl_step *step);
vx_status vxl_step_publish(const struct vxl_step *step);
vx_status vxl_plan_publish(struct vxl_plan *plan);

/* Valid regions: of the ROIs that a step reads, of a stage's outputs, and of any output. */
void vxl_inherit_valid(const struct vxl_step *step);
void vxl_update_valid(const struct vxl_stage *stage);
void vxl_set_output_region(vx_image output, vx_rectangle_t region);

/* Runs the steps. Unless it is to wait, it may leave device work queued. Only a counted run calls
 * user kernels and callbacks, and shows in the status and performance of the graph and its nodes.
 */
vx_status vxl_plan_run(struct vxl_plan *plan, bool wait, bool counted);

/* Parts of that. The second sets the error text but does not log it, and the third posts the events
 * of the step's nodes. */
vx_status vxl_run_step(struct vxl_plan *plan, struct vxl_step *step, bool counted);
vx_status vxl_wait_for_devices(const struct vxl_plan *plan);
void vxl_announce_step(const struct vxl_plan *plan, const struct vxl_step *step, vx_status status);

/* Only the target's part of a step; and the same for a lane, which may leave it to another thread.
 */
vx_status vxl_run_on_target(struct vxl_step *step);
vx_status vxl_lane_compute(struct vxl_lane *lane, struct vxl_step *step);

/* branches.c: the steps of a counted run, and the last step that may run beside this one. */
vx_status vxl_run_branches(struct vxl_branches *branches);
unsigned vxl_section_end(const struct vxl_plan *plan, unsigned step);
void vxl_free_branches(struct vxl_branches *branches);

/* frames.c, around each step of a lane: waits for earlier frames; finishes the device work and
 * downloads that others wait for, without logging a failure; and lets them go on. */
void vxl_lane_enter(struct vxl_lane *lane, const struct vxl_step *step);
vx_status vxl_lane_flush(struct vxl_lane *lane, const struct vxl_step *step);
void vxl_lane_leave(struct vxl_lane *lane, const struct vxl_step *step, vx_status status);

/* Puts the step's first node and its target before the thread's error text. Returns status. */
vx_status vxl_step_failed(const struct vxl_step *step, vx_status status);

uint64_t vxl_nanoseconds(void);

#endif

/* What the tensor nodes share. */
#ifndef VXL_NODES_TENSOR_TENSOR_H
#define VXL_NODES_TENSOR_TENSOR_H

#include "nodes/algorithm.h"
#include "nodes/node.h"
#include "nodes/tensor/walk.shared.h"

#define VXL_TENSOR_IN(key, text) VXL_PARAM(VX_INPUT, VX_TYPE_TENSOR, key, text)
#define VXL_TENSOR_OUT(key, text) VXL_PARAM(VX_OUTPUT, VX_TYPE_TENSOR, key, text)

static inline vx_tensor vxl_node_tensor(vx_node node, unsigned index)
{
    return (vx_tensor)node->params[index];
}

/* ---- tensor.c ---- */

/* The list of types ends at 0; NULL takes any. With a list, the fixed-point position must be within
 * an integer's bits. */
vx_status vxl_check_tensor(vx_node node, unsigned index, const vx_enum *types);
/* Refuses a fixed-point position other than that of the first parameter. */
vx_status vxl_check_position(vx_node node, unsigned index);
/* Each of the node's tensors is uint8, int8 or int16, with the first's type and position. */
vx_status vxl_check_same_numbers(vx_node node);

struct walk vxl_walk_of(const size_t dims[WALK_DIMS], const ptrdiff_t strides[WALK_DIMS]);

/* How many tasks are worth starting for work that moves that many bytes. */
unsigned vxl_count_tasks(const struct vxl_step *step, size_t bytes);

/* ---- elementwise.c ---- */

/* Adds a stage that runs that point stage's body over tensors, or over the bytes of U1 images. It
 * has one or two inputs, of which the second may be a LUT, and one output. An input is broadcast
 * along its dimensions of 1, after the two in stage->params have changed places. The body sees an
 * element of 8 bytes as two of 4, and one of 2 bytes as signed. */
void vxl_add_elementwise(struct vxl_plan *plan, vx_node node, const struct vxl_stage *stage);

/* Of bodies for each depth, the one that moves the tensor's elements. */
const struct vxl_body *vxl_body_for_tensor(const struct vxl_bodies *bodies, vx_reference tensor);

/* ---- transpose.c ---- */

/* The output is the input with two dimensions swapped. Equal ones make it a copy. */
void vxl_add_transposition(struct vxl_plan *plan, vx_node node, vx_reference from, vx_reference to,
                           unsigned first, unsigned second);

#endif

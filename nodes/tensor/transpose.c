#include "nodes/tensor/planes.h"

VXL_DEPTH_BODIES(copy_samples, "nodes/stages.body.c");

enum {
    INPUT,
    OUTPUT,
    DIMENSION1,
    DIMENSION2
};

static const vxl_param_info_t params[] = {
    [INPUT] = {VXL_TENSOR_IN("input", "The tensor.")},
    [OUTPUT] = {VXL_TENSOR_OUT("output", "The tensor with the two dimensions swapped.")},
    [DIMENSION1] = {VXL_SCALAR_IN(VX_TYPE_SIZE, "dimension1", "One dimension's index.", 0),
                    .max = VXL_MAX_TENSOR_DIMS - 1, .shapes_plan = vx_true_e},
    [DIMENSION2] = {VXL_SCALAR_IN(VX_TYPE_SIZE, "dimension2", "The other's.", 1),
                    .max = VXL_MAX_TENSOR_DIMS - 1, .shapes_plan = vx_true_e},
};

/* Constant 0 is the dimension that changes places with the first. */
static struct transposition shape_of(const struct vxl_stage *stage)
{
    vx_tensor from = (vx_tensor)stage->in[0], to = (vx_tensor)stage->out[0];
    int other = stage->constants[0];
    size_t dims[WALK_DIMS];
    ptrdiff_t from_strides[WALK_DIMS], to_strides[WALK_DIMS];
    for (int d = 0; d < WALK_DIMS; d++) {
        dims[d] = d == 0 || d == other ? 1 : from->dims[d];
        from_strides[d] = (ptrdiff_t)from->strides[d];
        to_strides[d] = (ptrdiff_t)to->strides[d];
    }
    return (struct transposition){
        .from_planes = vxl_walk_of(dims, from_strides),
        .to_planes = vxl_walk_of(dims, to_strides),
        .columns = (int64_t)from->dims[0],
        .rows = (int64_t)from->dims[other],
        .planes = (int64_t)vxl_count_from(dims, 0),
        .from_pitch = from_strides[other],
        .to_pitch = to_strides[other],
    };
}

static void run_on_cpu(const struct vxl_step *step)
{
    vx_tensor from = (vx_tensor)step->stages->in[0], to = (vx_tensor)step->stages->out[0];
    const struct vxl_planes job = {
        .shape = shape_of(step->stages),
        .from = vxl_view_row(vxl_tensor_view(from, VXL_HOST), 0),
        .to = vxl_view_row(vxl_tensor_view(to, VXL_HOST), 0),
        .size = (int)from->strides[0],
        .tasks = vxl_count_tasks(step, 2 * vxl_count_from(from->dims, 0) * from->strides[0]),
    };
    static vxl_task_f *const by_isa[] = VXL_WIDE_BY_ISA(transpose_planes);
    vxl_pool_run(step->pool, step->threads, job.tasks, by_isa[step->isa], &job);
}

static size_t write_defines(const struct vxl_step *step, FILE *defines)
{
    fprintf(defines, "#define ELEMENT uint%zu_t\n",
            8 * ((vx_tensor)step->stages->in[0])->strides[0]);
    return 0;
}

static vx_status run_on_gpu(const struct vxl_step *step)
{
    const struct transposition shape = shape_of(step->stages);
    const struct vxl_view from = vxl_tensor_view((vx_tensor)step->stages->in[0], step->place);
    const struct vxl_view to = vxl_tensor_view((vx_tensor)step->stages->out[0], step->place);
    const struct vxl_kernel_arg args[] = {VXL_ARG_VALUE(shape), VXL_ARG_START(from),
                                          VXL_ARG_START(to)};
    int64_t tiles = ((shape.columns - 1) / TRANSPOSE_TILE + 1) *
                    ((shape.rows - 1) / TRANSPOSE_TILE + 1) * shape.planes;
    return vxl_launch(step, &(struct vxl_launch){step->kernels[0],
                                                 {(unsigned)tiles, 1},
                                                 {TRANSPOSE_TILE, TRANSPOSE_THREADS_Y},
                                                 args,
                                                 VXL_COUNT(args)});
}

static const struct vxl_algorithm turn_planes = {
    .cpu_run = run_on_cpu,
    .gpu_file = "nodes/tensor/transpose.gpu.h",
    .gpu_kernels = {"transpose"},
    .gpu_prepare = write_defines,
    .gpu_run = run_on_gpu,
};

void vxl_add_transposition(struct vxl_plan *plan, vx_node node, vx_reference from, vx_reference to,
                           unsigned first, unsigned second)
{
    struct vxl_stage stage = {
        .name = first == second ? "copy" : "transpose", .in = {from}, .out = {to}};
    if (first == second || (first && second)) {
        /* Rows stay rows. */
        stage.body = vxl_body_for_tensor(&copy_samples, from);
        stage.params[0] = first;
        stage.params[1] = second;
        vxl_add_elementwise(plan, node, &stage);
        return;
    }
    stage.access = VXL_ACCESS_WHOLE;
    stage.algorithm = &turn_planes;
    stage.constants[0] = (int)(first + second);
    vxl_add_stage(plan, node, &stage);
}

static unsigned dimension(vx_node node, unsigned index)
{
    return (unsigned)vxl_node_number(node, index);
}

static void shape(vx_node node, unsigned, struct vxl_meta *meta)
{
    unsigned first = dimension(node, DIMENSION1), second = dimension(node, DIMENSION2);
    *meta = vxl_meta_of(node->params[INPUT]);
    if (VXL_MAX(first, second) < meta->dim_count) {
        meta->dims[first] = vxl_node_tensor(node, INPUT)->dims[second];
        meta->dims[second] = vxl_node_tensor(node, INPUT)->dims[first];
    }
}

static vx_status check(vx_node node)
{
    vx_tensor input = vxl_node_tensor(node, INPUT);
    vx_status status = vxl_check_tensor(node, INPUT, nullptr);
    for (unsigned index = DIMENSION1; index <= DIMENSION2 && status == VX_SUCCESS; index++)
        if (dimension(node, index) >= input->dim_count)
            status = vxl_refuse(node, index, VX_ERROR_INVALID_VALUE,
                                "expected a dimension from 0 to %zu, given %u",
                                input->dim_count - 1, dimension(node, index));
    return status == VX_SUCCESS ? vxl_check_position(node, OUTPUT) : status;
}

static void expand(struct vxl_plan *plan, vx_node node)
{
    vxl_add_transposition(plan, node, node->params[INPUT], node->params[OUTPUT],
                          dimension(node, DIMENSION1), dimension(node, DIMENSION2));
}

const struct vxl_op vxl_tensor_transpose_op = {
    .info.name = "tensor_transpose",
    .info.kernel_name = "org.khronos.openvx.tensor_transpose",
    .info.kernel = VX_KERNEL_TENSOR_TRANSPOSE,
    .info.summary = "Swaps two dimensions of a tensor.",
    .info.details = "The tensor has any type. Dimension 0 is the one whose elements are neighbours "
                    "in memory. Two equal indices give a copy.",
    .info.access = VXL_ACCESS_WHOLE,
    .params = params,
    .info.param_count = VXL_COUNT(params),
    .check = check,
    .shape = shape,
    .expand = expand,
};

vx_node VX_API_CALL vxTensorTransposeNode(vx_graph graph, vx_tensor input, vx_tensor output,
                                          vx_size dimension1, vx_size dimension2)
{
    return vxl_make_node(graph, &vxl_tensor_transpose_op,
                         VXL_ARGUMENTS(VXL_OBJECT(input), VXL_OBJECT(output),
                                       VXL_NUMBER(dimension1), VXL_NUMBER(dimension2)));
}

vx_status VX_API_CALL vxuTensorTranspose(vx_context context, vx_tensor input, vx_tensor output,
                                         vx_size dimension1, vx_size dimension2)
{
    return vxl_run_now(context, &vxl_tensor_transpose_op,
                       VXL_ARGUMENTS(VXL_OBJECT(input), VXL_OBJECT(output), VXL_NUMBER(dimension1),
                                     VXL_NUMBER(dimension2)));
}

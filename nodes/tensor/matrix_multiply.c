#include "nodes/tensor/product.h"

enum {
    INPUT1,
    INPUT2,
    INPUT3,
    PARAMS,
    OUTPUT
};

static const vxl_param_info_t parameters[] = {
    [INPUT1] = {VXL_TENSOR_IN("input1", "The left factor.")},
    [INPUT2] = {VXL_TENSOR_IN("input2", "The right factor.")},
    [INPUT3] = {VXL_TENSOR_IN("input3", "A matrix to add."), .optional = vx_true_e},
    [PARAMS] = {VXL_PARAM(VX_INPUT, VX_TYPE_SCALAR, "params",
                          "Which inputs to transpose first: none, if this is absent."),
                .item_type = VX_TYPE_TENSOR_MATRIX_MULTIPLY_PARAMS, .optional = vx_true_e,
                .shapes_plan = vx_true_e},
    [OUTPUT] = {VXL_TENSOR_OUT("output", "The result.")},
};

static bool is_transposed(vx_node node, unsigned index)
{
    vx_tensor_matrix_multiply_params_t given = {};
    if (node->params[PARAMS])
        memcpy(&given, ((vx_scalar)node->params[PARAMS])->value, sizeof given);
    const vx_bool flags[] = {given.transpose_input1, given.transpose_input2,
                             given.transpose_input3};
    return flags[index];
}

/* An input, as it is after any transposition. */
static struct vxl_meta matrix_of(vx_node node, unsigned index)
{
    struct vxl_meta meta = vxl_meta_of(node->params[index]);
    meta.dims[0] = vxl_node_tensor(node, index)->dims[is_transposed(node, index)];
    meta.dims[1] = vxl_node_tensor(node, index)->dims[!is_transposed(node, index)];
    return meta;
}

static void shape(vx_node node, unsigned, struct vxl_meta *meta)
{
    *meta = matrix_of(node, INPUT1);
    meta->dims[0] = matrix_of(node, INPUT2).dims[0];
}

static vx_status check_side(vx_node node, unsigned index, int dimension, size_t expected)
{
    size_t given = matrix_of(node, index).dims[dimension];
    if (given == expected)
        return VX_SUCCESS;
    return vxl_refuse(node, index, VX_ERROR_INVALID_DIMENSION, "expected %zu %s%s, given %zu",
                      expected, dimension ? "rows" : "columns",
                      is_transposed(node, index) ? " after transposition" : "", given);
}

static vx_status check(vx_node node)
{
    vx_status status = vxl_check_same_numbers(node);
    for (unsigned i = INPUT1; i <= INPUT3 && status == VX_SUCCESS; i++)
        if (node->params[i])
            status = vxl_check_meta(node, i, &(struct vxl_meta){.dim_count = 2});
    if (status == VX_SUCCESS)
        status = check_side(node, INPUT2, 1, matrix_of(node, INPUT1).dims[0]);
    for (int d = 0; d < 2 && node->params[INPUT3] && status == VX_SUCCESS; d++)
        status = check_side(node, INPUT3, d, vxl_node_tensor(node, OUTPUT)->dims[d]);
    return status;
}

static struct vxl_view view_of(vx_reference tensor, enum vxl_place place)
{
    return tensor ? vxl_tensor_view((vx_tensor)tensor, place) : (struct vxl_view){};
}

static struct vxl_product product_of(const struct vxl_step *step)
{
    const struct vxl_stage *stage = step->stages;
    vx_tensor output = (vx_tensor)stage->out[0];
    return (struct vxl_product){
        .columns = (int64_t)output->dims[0],
        .rows = (int64_t)output->dims[1],
        .depth = (int64_t)((vx_tensor)stage->in[INPUT1])->dims[0],
        .item = output->data_type == VX_TYPE_INT16  ? ITEM_S16
                : output->data_type == VX_TYPE_INT8 ? ITEM_S8
                                                    : ITEM_U8,
        .fraction_bits = output->fixed_point,
        .left = view_of(stage->in[INPUT1], step->place),
        .right = view_of(stage->in[INPUT2], step->place),
        .addend = view_of(stage->in[INPUT3], step->place),
        .output = view_of(stage->out[0], step->place),
    };
}

static size_t call_cpu(const struct vxl_step *step, uint8_t *scratch)
{
    static vxl_product_f *const by_isa[] = VXL_WIDE_BY_ISA(multiply_matrices);
    const struct vxl_product product = product_of(step);
    return by_isa[step->isa](step, &product, scratch);
}

static size_t measure_scratch(const struct vxl_step *step)
{
    return call_cpu(step, nullptr);
}

static void run_on_cpu(const struct vxl_step *step)
{
    call_cpu(step, vxl_view_row(step->scratch, 0));
}

static size_t write_defines(const struct vxl_step *step, FILE *defines)
{
    fprintf(defines, "#define ITEM %d\n#define HAS_ADDEND %d\n", product_of(step).item,
            step->stages->in[INPUT3] != nullptr);
    return 0;
}

static vx_status run_on_gpu(const struct vxl_step *step)
{
    const struct vxl_product p = product_of(step);
    const struct vxl_kernel_arg args[] = {VXL_ARG_VALUE(p.columns), VXL_ARG_VALUE(p.rows),
                                          VXL_ARG_VALUE(p.depth),   VXL_ARG_VALUE(p.fraction_bits),
                                          VXL_ARG_VIEW(p.left),     VXL_ARG_VIEW(p.right),
                                          VXL_ARG_VIEW(p.addend),   VXL_ARG_VIEW(p.output)};
    int64_t tiles = ((p.columns - 1) / PRODUCT_TILE + 1) * ((p.rows - 1) / PRODUCT_TILE + 1);
    return vxl_launch(step, &(struct vxl_launch){step->kernels[0],
                                                 {(unsigned)tiles, 1},
                                                 {PRODUCT_THREADS, PRODUCT_THREADS},
                                                 args,
                                                 VXL_COUNT(args)});
}

static const struct vxl_algorithm multiply = {
    .cpu_scratch = measure_scratch,
    .cpu_run = run_on_cpu,
    .gpu_file = "nodes/tensor/product.gpu.h",
    .gpu_kernels = {"product"},
    .gpu_prepare = write_defines,
    .gpu_run = run_on_gpu,
};

static void expand(struct vxl_plan *plan, vx_node node)
{
    struct vxl_stage stage = {.name = "product",
                              .access = VXL_ACCESS_WHOLE,
                              .out = {node->params[OUTPUT]},
                              .algorithm = &multiply};
    for (unsigned i = INPUT1; i <= INPUT3; i++) {
        stage.in[i] = node->params[i];
        if (!node->params[i] || !is_transposed(node, i))
            continue;
        const struct vxl_meta turned = matrix_of(node, i);
        stage.in[i] = vxl_add_tensor(plan, &turned);
        vxl_add_transposition(plan, node, node->params[i], stage.in[i], 0, 1);
    }
    vxl_add_stage(plan, node, &stage);
}

const struct vxl_op vxl_tensor_matrix_multiply_op = {
    .info.name = "tensor_matrix_multiply",
    .info.kernel_name = "org.khronos.openvx.tensor_matrix_multiply",
    .info.kernel = VX_KERNEL_TENSOR_MATRIX_MULTIPLY,
    .info.summary = "Multiplies two matrices, and adds a third.",
    .info.details =
        "input1 × input2 + input3. All have two dimensions, of which the first counts columns, and "
        "are `uint8`, `int8` or `int16`, with one fixed-point position. Each sum is exact. It is "
        "then rounded to nearest with halves up, and saturated.",
    .info.access = VXL_ACCESS_WHOLE,
    .params = parameters,
    .info.param_count = VXL_COUNT(parameters),
    .check = check,
    .shape = shape,
    .expand = expand,
};

vx_node VX_API_CALL vxTensorMatrixMultiplyNode(vx_graph graph, vx_tensor input1, vx_tensor input2,
                                               vx_tensor input3,
                                               const vx_tensor_matrix_multiply_params_t *params,
                                               vx_tensor output)
{
    return vxl_make_node(graph, &vxl_tensor_matrix_multiply_op,
                         VXL_ARGUMENTS(VXL_OBJECT(input1), VXL_OBJECT(input2), VXL_OBJECT(input3),
                                       VXL_STRUCT(params), VXL_OBJECT(output)));
}

vx_status VX_API_CALL vxuTensorMatrixMultiply(vx_context context, vx_tensor input1,
                                              vx_tensor input2, vx_tensor input3,
                                              const vx_tensor_matrix_multiply_params_t *params,
                                              vx_tensor output)
{
    return vxl_run_now(context, &vxl_tensor_matrix_multiply_op,
                       VXL_ARGUMENTS(VXL_OBJECT(input1), VXL_OBJECT(input2), VXL_OBJECT(input3),
                                     VXL_STRUCT(params), VXL_OBJECT(output)));
}

/* Runs a point body over the elements of tensors, whatever their strides, on any target. */
#include "nodes/tensor/sweep.h"
#include "targets/port.h"

typedef vx_status sweep_f(const struct vxl_step *step, const struct vxl_sweep *sweep);

static vx_reference port_of(const struct vxl_stage *stage, int port)
{
    return port == SWEEP_OUTPUT ? stage->out[0] : stage->in[port];
}

static int element_size(vx_reference object)
{
    if (object && object->type == VX_TYPE_TENSOR)
        return (int)VXL_MIN(((vx_tensor)object)->strides[0], 4);
    return vxl_is_image(object);
}

const struct vxl_body *vxl_body_for_tensor(const struct vxl_bodies *bodies, vx_reference tensor)
{
    return bodies->of[element_size(tensor) / 2][0];
}

static struct vxl_sweep start_sweep(const struct vxl_step *step)
{
    const struct vxl_stage *stage = step->stages;
    struct vxl_sweep sweep = {};
    for (int port = 0; port < SWEEP_PORTS; port++) {
        vx_reference object = port_of(stage, port);
        sweep.sizes[port] = element_size(object);
        if (object)
            sweep.views[port] = object->type == VX_TYPE_TENSOR
                                    ? vxl_tensor_view((vx_tensor)object, step->place)
                                    : vxl_port_view(object, step->place);
        if (object && !sweep.sizes[port])
            sweep.shape.table_bytes = (int32_t)object->buffer->row_bytes;
    }
    for (int i = 0; i < SWEEP_ARGS; i++)
        sweep.shape.args[i] = stage->args[i].i;
    return sweep;
}

static vx_status sweep_tensors(const struct vxl_step *step, sweep_f *run)
{
    const struct vxl_stage *stage = step->stages;
    vx_tensor output = (vx_tensor)stage->out[0];
    size_t dims[WALK_DIMS];
    memcpy(dims, output->dims, sizeof dims);
    dims[0] *= (output->strides[0] + 3) / 4;
    struct vxl_sweep sweep = start_sweep(step);
    sweep.shape.count = (int64_t)vxl_count_from(dims, 0);
    for (int port = 0; port < SWEEP_PORTS; port++) {
        if (!sweep.sizes[port])
            continue;
        vx_tensor tensor = (vx_tensor)port_of(stage, port);
        ptrdiff_t strides[WALK_DIMS];
        for (unsigned d = 0; d < WALK_DIMS; d++) {
            bool moves = port != SWEEP_OUTPUT && (d == stage->params[0] || d == stage->params[1]);
            unsigned own = moves ? stage->params[0] + stage->params[1] - d : d;
            ptrdiff_t stride = own ? (ptrdiff_t)tensor->strides[own] : sweep.sizes[port];
            strides[d] = tensor->dims[own] == output->dims[d] ? stride : 0;
        }
        sweep.shape.walks[port] = vxl_walk_of(dims, strides);
    }
    return run(step, &sweep);
}

/* Columns of bytes, from the first on. */
static vx_status sweep_columns(const struct vxl_step *step, sweep_f *run, uint32_t first,
                               uint32_t count, int kept_bits)
{
    struct vxl_sweep sweep = start_sweep(step);
    const size_t dims[WALK_DIMS] = {count, vxl_output(step->stages, 0)->height, 1, 1, 1, 1};
    sweep.shape.count = (int64_t)vxl_count_from(dims, 0);
    sweep.shape.kept_bits = kept_bits;
    for (int port = 0; port < SWEEP_PORTS; port++) {
        sweep.views[port].offset += first;
        sweep.shape.walks[port] =
            vxl_walk_of(dims, (ptrdiff_t[WALK_DIMS]){1, sweep.views[port].pitch});
    }
    return run(step, &sweep);
}

static vx_status sweep_all(const struct vxl_step *step, sweep_f *run)
{
    if (step->stages->out[0]->type == VX_TYPE_TENSOR)
        return sweep_tensors(step, run);
    uint32_t width = vxl_output(step->stages, 0)->width;
    vx_status status = width < 8 ? VX_SUCCESS : sweep_columns(step, run, 0, width / 8, 0);
    if (status == VX_SUCCESS && width % 8)
        status = sweep_columns(step, run, width / 8, 1, 255 << width % 8 & 255);
    return status;
}

static void run_on_cpu(const struct vxl_step *step)
{
    sweep_all(step, vxl_sweep_on_cpu);
}

static size_t write_defines(const struct vxl_step *step, FILE *defines)
{
    const struct vxl_stage *stage = step->stages;
    vx_reference output = stage->out[0];
    /* A sweep has at most as many elements as its output has bytes. */
    size_t bytes = vxl_is_image(output) ? (size_t)stage->width * stage->height
                                        : vxl_tensor_bytes((vx_tensor)output);
    if (bytes <= INT32_MAX)
        fputs("#define WALK_INDEX uint32_t\n", defines);
    for (int port = 0; port < SWEEP_PORTS; port++)
        fprintf(defines, "#define SIZE_%d %d\n", port, element_size(port_of(stage, port)));
    fputs("#define CONSTANTS", defines);
    for (int i = 0; i < VXL_CONSTANTS; i++)
        fprintf(defines, " %d,", stage->constants[i]);
    fprintf(defines,
            "\n#define ELEMENT_BODY %s\n#include \"nodes/tensor/site.gpu.h\"\n#include \"%s\"\n",
            stage->element_body->name, stage->element_body->file);
    return 0;
}

static vx_status launch(const struct vxl_step *step, const struct vxl_sweep *sweep)
{
    const struct vxl_view *views = sweep->views;
    const struct vxl_kernel_arg args[] = {VXL_ARG_VALUE(sweep->shape), VXL_ARG_START(views[0]),
                                          VXL_ARG_START(views[1]), VXL_ARG_START(views[2])};
    int64_t groups = (sweep->shape.count - 1) / (SWEEP_THREADS * SWEEP_EACH) + 1;
    return vxl_launch(
        step,
        &(struct vxl_launch){
            step->kernels[0], {(unsigned)groups, 1}, {SWEEP_THREADS, 1}, args, VXL_COUNT(args)});
}

static vx_status run_on_gpu(const struct vxl_step *step)
{
    return sweep_all(step, launch);
}

static const struct vxl_algorithm elementwise = {
    .cpu_run = run_on_cpu,
    .gpu_file = "nodes/tensor/elementwise.gpu.h",
    .gpu_kernels = {"elementwise"},
    .gpu_prepare = write_defines,
    .gpu_run = run_on_gpu,
};

void vxl_add_elementwise(struct vxl_plan *plan, vx_node node, const struct vxl_stage *stage)
{
    struct vxl_stage whole = *stage;
    whole.access = VXL_ACCESS_WHOLE;
    whole.algorithm = &elementwise;
    whole.element_body = stage->body;
    whole.body = nullptr;
    vxl_add_stage(plan, node, &whole);
}

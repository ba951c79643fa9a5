/* A user kernel's parameters have no names, and are not known until there is a context. So its node
 * lists its inputs and its outputs, each in the kernel's order. */
#include "runner/yaml/model.h"

static bool add_arguments(vxl_graph_file file, struct vxy_node *node, const struct vxy_value *list,
                          vx_enum direction)
{
    if (list && list->kind != VXY_LIST)
        return VXY_EXPECTED(list, "a list, in the order of the kernel's parameters");
    for (size_t i = 0; list && i < list->count; i++) {
        const struct vxy_value *value = list->entries[i].value;
        vxl_param_info_t *param = vxy_allocate(&file->pool, 1, sizeof *param);
        if (!param)
            return false;
        *param = (vxl_param_info_t){direction == VX_INPUT ? "input" : "output",
                                    .direction = direction, .type = VX_TYPE_REFERENCE};
        if (value->kind == VXY_NOTHING)
            value = nullptr;
        node->arguments[node->argument_count++] = (struct vxy_argument){param, value, value};
    }
    return true;
}

bool vxy_read_user_arguments(vxl_graph_file file, struct vxy_node *node)
{
    static const char *const keys[] = {"op",     "inputs", "outputs", "name",
                                       "border", "target", nullptr};
    const struct vxy_value *inputs = vxy_get(node->mapping, "inputs");
    const struct vxy_value *outputs = vxy_get(node->mapping, "outputs");
    size_t count = (inputs ? inputs->count : 0) + (outputs ? outputs->count : 0);
    if (count > VXL_MAX_KERNEL_PARAMETERS)
        return VXY_FAIL_AT(node->mapping, "expected at most %d inputs and outputs, given %zu",
                           VXL_MAX_KERNEL_PARAMETERS, count);
    return vxy_check_keys(node->mapping, keys) &&
           (node->arguments = vxy_allocate(&file->pool, count, sizeof *node->arguments)) &&
           add_arguments(file, node, inputs, VX_INPUT) &&
           add_arguments(file, node, outputs, VX_OUTPUT);
}

/* Moves on to the kernel's next parameter of the argument's direction. */
static bool match(const struct vxy_node *node, struct vxy_argument *argument, vx_kernel kernel,
                  vx_uint32 *next)
{
    vx_uint32 count = 0;
    vxQueryKernel(kernel, VX_KERNEL_PARAMETERS, &count, sizeof count);
    while (*next < count) {
        vx_enum direction = VX_INPUT;
        argument->index = (*next)++;
        vx_parameter parameter = vxGetKernelParameterByIndex(kernel, argument->index);
        if (!vxy_created(parameter))
            return false;
        vxQueryParameter(parameter, VX_PARAMETER_DIRECTION, &direction, sizeof direction);
        vxy_release(parameter);
        if ((direction == VX_INPUT) == (argument->param->direction == VX_INPUT))
            return true;
    }
    return VXY_FAIL("the kernel '%s' has fewer %ss than are given", node->kernel_name,
                    argument->param->name);
}

bool vxy_match_user_kernel(struct vxy_node *node, vx_kernel kernel)
{
    vx_uint32 next_input = 0;
    vx_uint32 next_output = 0;
    VXY_EACH_ARGUMENT (argument, node) {
        bool is_input = argument->param->direction == VX_INPUT;
        if (!match(node, argument, kernel, is_input ? &next_input : &next_output))
            return VXY_LOCATE(argument->key ? argument->key : node->mapping);
    }
    return true;
}

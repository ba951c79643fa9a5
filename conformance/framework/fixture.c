#include <stdio.h>

#include "conformance/framework/framework.h"

struct calls calls;

vx_image flat_image(int level)
{
    vx_image image = image_of(WIDTH, HEIGHT, U8);
    fill_image(image, level);
    return image;
}

vx_node add_box(void *input, void *output)
{
    return with_border(require_object(vxBox3x3Node(graph, input, output)), VX_BORDER_REPLICATE);
}

vx_image box_of(vx_image input)
{
    struct value contents = contents_of(input);
    vx_image output = image_of(contents.width, contents.height, U8);
    free_value(&contents);
    vx_graph fresh = vxCreateGraph(context);
    with_border(vxBox3x3Node(fresh, input, output), VX_BORDER_REPLICATE);
    REQUIRE(vxProcessGraph(fresh));
    REQUIRE(vxReleaseGraph(&fresh));
    return output;
}

vx_enum state_of(vx_graph asked)
{
    vx_enum state = 0;
    REQUIRE(vxQueryGraph(asked, VX_GRAPH_STATE, &state, sizeof state));
    return state;
}

vx_uint32 context_count(vx_enum attribute)
{
    vx_uint32 count = 0;
    REQUIRE(vxQueryContext(context, attribute, &count, sizeof count));
    return count;
}

vx_reference argument_of(vx_node node, vx_uint32 index)
{
    vx_parameter parameter = require_object(vxGetParameterByIndex(node, index));
    vx_reference object = nullptr;
    REQUIRE(vxQueryParameter(parameter, VX_PARAMETER_REF, &object, sizeof object));
    REQUIRE(vxReleaseParameter(&parameter));
    REQUIRE(vxReleaseReference(&(vx_reference){object}));
    return object;
}

vx_kernel define_kernel(struct definition definition)
{
    vx_enum id = 0, type = definition.type ? definition.type : VX_TYPE_IMAGE;
    char name[32];
    REQUIRE(vxAllocateUserKernelId(context, &id));
    snprintf(name, sizeof name, "test.%d", id - VX_KERNEL_BASE(VX_ID_USER, 0));
    vx_kernel kernel =
        require_object(vxAddUserKernel(context, name, id, definition.run, 2, definition.validate,
                                       definition.initialise, definition.deinitialise));
    REQUIRE(vxAddParameterToKernel(kernel, 0, VX_INPUT, type, VX_PARAMETER_STATE_REQUIRED));
    REQUIRE(vxAddParameterToKernel(kernel, 1, VX_OUTPUT, type, VX_PARAMETER_STATE_REQUIRED));
    REQUIRE(vxSetKernelAttribute(kernel, VX_KERNEL_LOCAL_DATA_SIZE, &definition.local_size,
                                 sizeof(vx_size)));
    REQUIRE(vxFinalizeKernel(kernel));
    return kernel;
}

vx_node add_user_node(vx_kernel kernel, void *input, void *output)
{
    vx_node node = require_object(vxCreateGenericNode(graph, kernel));
    REQUIRE(vxSetParameterByIndex(node, 0, input));
    REQUIRE(vxSetParameterByIndex(node, 1, output));
    return node;
}

vx_status VX_CALLBACK increment(vx_node node, const vx_reference *params, vx_uint32 count)
{
    struct value contents = contents_of((vx_image)params[0]);
    for (size_t i = 0; i < contents.pitch * contents.height; i++)
        contents.pixels[i]++;
    const vx_imagepatch_addressing_t layout = {.stride_x = 1, .stride_y = (vx_int32)contents.pitch};
    const vx_rectangle_t all = {0, 0, contents.width, contents.height};
    REQUIRE(vxCopyImagePatch((vx_image)params[1], &all, 0, &layout, contents.pixels, VX_WRITE_ONLY,
                             VX_MEMORY_TYPE_HOST));
    free_value(&contents);
    return do_nothing(node, params, count);
}

vx_status VX_CALLBACK do_nothing(vx_node, const vx_reference *, vx_uint32)
{
    calls.runs++;
    return VX_SUCCESS;
}

vx_status VX_CALLBACK like_input(vx_node, const vx_reference params[], vx_uint32 count,
                                 vx_meta_format metas[])
{
    calls.validations++;
    return vxSetMetaFormatFromReference(metas[count - 1], params[0]);
}

static vx_status VX_CALLBACK count_start(vx_node node, const vx_reference *, vx_uint32)
{
    calls.initialisations++;
    return vxGetStatus(REF(node));
}

static vx_status VX_CALLBACK count_end(vx_node node, const vx_reference *params, vx_uint32)
{
    calls.deinitialisations += vxGetStatus(REF(node)) == VX_SUCCESS &&
                               vxGetStatus(REF(vxGetContext(params[0]))) == VX_SUCCESS;
    return VX_SUCCESS;
}

vx_kernel increment_kernel(void)
{
    return define_kernel((struct definition){increment, like_input, count_start, count_end});
}

bool start_anywhere(int index)
{
    return start_on(TARGETS[index]);
}

void add_anywhere(TCase *anywhere, const TTest *test)
{
    for (int i = 0; i < TARGET_COUNT; i++)
        if (is_wanted(TARGETS[i]))
            tcase_add_loop_test(anywhere, test, i, i + 1);
}

void forget_calls(void)
{
    calls.runs = calls.validations = calls.initialisations = calls.deinitialisations = 0;
}

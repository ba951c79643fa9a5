/* Every kind of object, in a program that checks for failures only at its end. */
#include <stdio.h>

#include <VX/vx_khr_user_data_object.h>

#include "conformance/faults/faults.h"

static vx_status first_failure;
static char first_message[256];

static void note(vx_status status)
{
    if (first_failure == VX_SUCCESS) {
        first_failure = status;
        snprintf(first_message, sizeof first_message, "%s", vxlGetLastError());
    }
}

static void *made(void *object)
{
    note(vxGetStatus(object));
    return object;
}

static void create_data_objects(vx_context context, vx_graph graph)
{
    const vx_rectangle_t part = {0, 0, 2, 2};
    vx_image planar =
        made(vxCreateUniformImage(context, 4, 4, VX_DF_IMAGE_IYUV, &(vx_pixel_value_t){}));
    made(vxCreateImageFromChannel(made(vxCreateImageFromROI(planar, &part)), VX_CHANNEL_V));
    made(vxCreateObjectArray(context, made(vxCreatePyramid(context, 3, 0.5f, 8, 8, VX_DF_IMAGE_U8)),
                             3));
    made(vxCreateVirtualObjectArray(graph, (vx_reference)planar, 2));
    made(vxCreateLUT(context, VX_TYPE_UINT8, 256));
    made(vxCreateDistribution(context, 4, 0, 256));
    made(vxCreateConvolution(context, 3, 3));
    made(vxCreateRemap(context, 4, 4, 4, 4));
    made(vxCreateMatrixFromPattern(context, VX_PATTERN_DISK, 5, 5));
    made(vxCreateUserDataObject(context, "text", 4, "abc"));
    note(vxRegisterUserStruct(context, 8) ? VX_SUCCESS : VX_ERROR_NO_MEMORY);
    vx_tensor tensor = made(vxCreateTensor(context, 3, (vx_size[]){4, 4, 2}, VX_TYPE_UINT8, 0));
    made(vxCreateImageObjectArrayFromTensor(
        made(vxCreateTensorFromView(tensor, 3, nullptr, nullptr)), &part, 2, 16, VX_DF_IMAGE_U8));
}

static vx_status VX_CALLBACK idle(vx_node, const vx_reference *, vx_uint32)
{
    return VX_SUCCESS;
}

static vx_status VX_API_CALL publish(vx_context context)
{
    vx_kernel kernel = made(vxAddUserKernel(context, "idle", VX_KERNEL_BASE(VX_ID_USER, 0), idle, 1,
                                            nullptr, nullptr, nullptr));
    note(vxAddParameterToKernel(kernel, 0, VX_OUTPUT, VX_TYPE_IMAGE, VX_PARAMETER_STATE_REQUIRED));
    note(vxSetKernelAttribute(kernel, VX_KERNEL_LOCAL_DATA_SIZE, &(vx_size){8}, sizeof(vx_size)));
    note(vxFinalizeKernel(kernel));
    return VX_SUCCESS;
}

static vx_status VX_API_CALL unpublish(vx_context context)
{
    return vxGetStatus((vx_reference)context);
}

/* A replicated user node from a module, which writes to a delay through a graph parameter. */
static void add_user_node(vx_context context, vx_graph graph)
{
    vx_status status = vxRegisterKernelLibrary(context, "own", publish, unpublish);
    /* A search for the file would leave the C library's message about it. */
    note(status == VX_SUCCESS ? vxLoadKernels(context, "own") : status);
    vx_delay delay = made(
        vxCreateDelay(context, made(vxCreatePyramid(context, 2, 0.5f, 8, 8, VX_DF_IMAGE_U8)), 2));
    vx_node node = made(vxCreateGenericNode(graph, made(vxGetKernelByName(context, "idle"))));
    note(vxAddParameterToGraph(graph, made(vxGetParameterByIndex(node, 0))));
    note(vxSetGraphParameterByIndex(
        graph, 0, made(vxGetPyramidLevel(made(vxGetReferenceFromDelay(delay, 0)), 0))));
    note(vxReplicateNode(graph, node, (vx_bool[]){vx_true_e}, 1));
    note(vxRegisterAutoAging(graph, delay));
}

/* Goes on after a failure, as a program that checks only at the end would. */
static void use_every_object(void)
{
    const vx_rectangle_t part = {0, 0, 8, 8};
    vx_context context = made(vxCreateContext());
    vx_graph graph = made(vxCreateGraph(context));
    vx_image image = made(vxCreateImage(context, 16, 16, VX_DF_IMAGE_U8));
    vx_image roi = made(vxCreateImageFromROI(image, &part));
    vx_image smooth = made(vxCreateVirtualImage(graph, 0, 0, VX_DF_IMAGE_VIRT));
    vx_image output = made(vxCreateImage(context, 8, 8, VX_DF_IMAGE_S16));
    vx_scalar shift = made(vxCreateScalar(context, VX_TYPE_INT32, nullptr));
    made(vxCreateArray(context, VX_TYPE_KEYPOINT, 10));
    made(vxCreateMatrix(context, VX_TYPE_FLOAT32, 3, 3));
    made(vxCreateThresholdForImage(context, VX_THRESHOLD_TYPE_BINARY, VX_DF_IMAGE_U8,
                                   VX_DF_IMAGE_U8));
    create_data_objects(context, graph);
    made(vxGaussian3x3Node(graph, roi, smooth));
    vx_node node = made(vxConvertDepthNode(graph, smooth, output, VX_CONVERT_POLICY_WRAP, shift));
    made(vxGetParameterByIndex(node, 0));
    add_user_node(context, graph);
    note(vxProcessGraph(graph));
    note(vxScheduleGraph(graph));
    note(vxWaitGraph(graph));
    vx_map_id id;
    vx_imagepatch_addressing_t layout;
    void *pixels;
    note(vxMapImagePatch(output, &part, 0, &id, &layout, &pixels, VX_READ_ONLY, VX_MEMORY_TYPE_HOST,
                         0));
    note(vxReleaseContext(&context));
}

START_TEST(each_failure_is_reported_and_leaks_nothing)
{
    for (long fault = 1;; fault++) {
        first_failure = VX_SUCCESS;
        track_blocks();
        schedule_fault(fault, false);
        use_every_object();
        bool has_failed = end_faults();
        size_t leaks = count_leaks();
        ck_assert_msg(leaks == 0, "failing request %ld leaked %zu blocks", fault, leaks);
        if (!has_failed) {
            ck_assert_int_gt(fault, 100);
            ASSERT_OK(first_failure);
            break;
        }
        ck_assert_msg(is_explained(first_failure, first_message),
                      "failing request %ld gave status %d: %s", fault, first_failure,
                      first_message);
    }
}
END_TEST

void add_object_tests(TCase *tests)
{
    tcase_add_test(tests, each_failure_is_reported_and_leaks_nothing);
}

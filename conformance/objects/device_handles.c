/* The application's access to images over its own OpenCL buffers. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "conformance/suite.h"

#define HOST VX_MEMORY_TYPE_HOST

/* Two rows of three pixels, with one spare byte between them. */
enum {
    BYTES = 7
};
static const vx_imagepatch_addressing_t layout = {3, 2, 1, 4};

static cl_context device_context;
static cl_command_queue queue;
static vx_context context;
static void *buffers[2];
static vx_image image;

static void *new_buffer(const char *bytes, size_t size)
{
    cl_mem buffer =
        clCreateBuffer(device_context, CL_MEM_COPY_HOST_PTR, size, (void *)bytes, nullptr);
    ck_assert_ptr_nonnull(buffer);
    return buffer;
}

static void assert_holds(void *buffer, const char *expected)
{
    char bytes[BYTES + 1] = "";
    ck_assert(!clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, BYTES, bytes, 0, nullptr, nullptr));
    ck_assert_str_eq(bytes, expected);
}

static void assert_reads(const char *expected)
{
    char pixels[BYTES] = "";
    ASSERT_OK(vxCopyImagePatch(image, &(vx_rectangle_t){0, 0, 3, 2}, 0,
                               &(vx_imagepatch_addressing_t){3, 2, 1, 3}, pixels, VX_READ_ONLY,
                               HOST));
    ck_assert_str_eq(pixels, expected);
}

static char *map_pixel(vx_uint32 x, vx_uint32 y, vx_enum usage, vx_map_id *id)
{
    vx_imagepatch_addressing_t mapped;
    void *pixel;
    ASSERT_OK(vxMapImagePatch(image, &(vx_rectangle_t){x, y, x + 1, y + 1}, 0, id, &mapped, &pixel,
                              usage, HOST, 0));
    return pixel;
}

/* NULL if the machine has none. */
static cl_device_id first_device(void)
{
    cl_platform_id platform;
    cl_device_id device;
    if (clGetPlatformIDs(1, &platform, nullptr) != CL_SUCCESS ||
        clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr) != CL_SUCCESS)
        return nullptr;
    return device;
}

static void set_up(void)
{
    cl_device_id device = first_device();
    device_context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
    queue = clCreateCommandQueue(device_context, device, 0, nullptr);
    context = vxCreateContext();
    ASSERT_OK(vxlUseOpenCLQueue(context, queue));
    buffers[0] = new_buffer("abc.def", BYTES);
    buffers[1] = new_buffer("ghi.jkl", BYTES);
    image =
        vxCreateImageFromHandle(context, VX_DF_IMAGE_U8, &layout, buffers, VXL_MEMORY_TYPE_OPENCL);
    ASSERT_OK(vxGetStatus((vx_reference)image));
}

static void tear_down(void)
{
    ASSERT_OK(vxReleaseContext(&context));
    clReleaseMemObject(buffers[0]);
    clReleaseMemObject(buffers[1]);
    clReleaseCommandQueue(queue);
    clReleaseContext(device_context);
}

START_TEST(copies_reach_the_buffer_and_see_its_changes)
{
    assert_reads("abcdef");
    ck_assert(!clEnqueueWriteBuffer(queue, buffers[0], CL_TRUE, 0, 1, "A", 0, nullptr, nullptr));
    vx_image roi = vxCreateImageFromROI(image, &(vx_rectangle_t){2, 0, 3, 2});
    ASSERT_OK(vxSetImagePixelValues(roi, &(vx_pixel_value_t){.U8 = '#'}));
    assert_holds(buffers[0], "Ab#.de#");
    ASSERT_OK(vxSetImagePixelValues(image, &(vx_pixel_value_t){.U8 = '='}));
    assert_holds(buffers[0], "===.===");
}
END_TEST

START_TEST(an_open_map_survives_other_accesses)
{
    vx_map_id first;
    vx_map_id second;
    char *pixel = map_pixel(0, 0, VX_WRITE_ONLY, &first);
    *map_pixel(2, 1, VX_READ_AND_WRITE, &second) = 'F';
    ASSERT_OK(vxUnmapImagePatch(image, second));
    *pixel = 'A';
    ck_assert_int_eq(*map_pixel(1, 1, VX_READ_ONLY, &second), 'e');
    ASSERT_OK(vxUnmapImagePatch(image, first));
    ASSERT_OK(vxUnmapImagePatch(image, second));
    assert_holds(buffers[0], "Abc.deF");
}
END_TEST

START_TEST(a_swap_checks_the_new_buffer)
{
    void *small = new_buffer("abc.de", BYTES - 1);
    ck_assert_int_ne(vxSwapImageHandle(image, &small, nullptr, 1), VX_SUCCESS);
    ck_assert_ptr_nonnull(strstr(vxlGetLastError(), "7 bytes"));
    vx_image refused =
        vxCreateImageFromHandle(context, VX_DF_IMAGE_U8, &layout, &small, VXL_MEMORY_TYPE_OPENCL);
    ck_assert_int_ne(vxGetStatus((vx_reference)refused), VX_SUCCESS);
    clReleaseMemObject(small);
    assert_reads("abcdef");

    void *previous;
    ASSERT_OK(vxSwapImageHandle(image, &buffers[1], &previous, 1));
    ck_assert_ptr_eq(previous, buffers[0]);
    assert_reads("ghijkl");
}
END_TEST

START_TEST(each_plane_has_its_own_buffer)
{
    const vx_imagepatch_addressing_t planes[] = {{2, 2, 1, 4}, {1, 1, 2, 2}};
    vx_image frame =
        vxCreateImageFromHandle(context, VX_DF_IMAGE_NV21, planes, buffers, VXL_MEMORY_TYPE_OPENCL);
    ASSERT_OK(vxSetImagePixelValues(frame, &(vx_pixel_value_t){.YUV = {'Y', 'U', 'V'}}));
    assert_holds(buffers[0], "YYc.YYf");
    assert_holds(buffers[1], "VUi.jkl");
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("device handles");
    if (!first_device()) {
        puts("device_handles: skipped, because there is no OpenCL device");
        return suite;
    }
    /* An OpenCL runtime's threads do not survive a fork. */
    setenv("CK_FORK", "no", 1);
    TCase *tests = tcase_create("opencl");
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, copies_reach_the_buffer_and_see_its_changes);
    tcase_add_test(tests, an_open_map_survives_other_accesses);
    tcase_add_test(tests, a_swap_checks_the_new_buffer);
    tcase_add_test(tests, each_plane_has_its_own_buffer);
    suite_add_tcase(suite, tests);
    return suite;
}

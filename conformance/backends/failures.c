/* Fails each call to a GPU's driver in turn, while an example is built, verified and run. The
 * sanitizers' build finds what that leaks on the host. */
#include "conformance/backends/failures.h"

#include <stdio.h>
#include <string.h>

#include <vxlite/vxlite_yaml.h>

#include "conformance/suite.h"
#include "conformance/switch.h"

static const struct example {
    const char *name, *inputs[2], *output;
    vx_uint32 width, height;
    bool over_handles; /* whose pixels go through the staging memory */
    vxl_setting_t params[3];
} examples[] = {
    {"edges", {"image"}, "edges", 512, 256}, /* large enough to be pinned */
    {"canny", {"image"}, "edges", 40, 30, true},
    {"harris", {"image"}, "overlay", 40, 30},
    {"stereo",
     {"left", "right"},
     "disparity",
     16,
     8,
     .params = {{"levels", "2"}, {"iterations", "1"}}},
};

enum {
    MAX_BYTES = 512 * 256
};

static vx_uint8 pixels[2][MAX_BYTES];

static const struct failing_driver *const drivers[] = {
#ifdef VXL_HAVE_OPENCL
    &failing_opencl,
#endif
#ifdef VXL_HAVE_CUDA
    &failing_cuda,
#endif
};

enum {
    EXAMPLES = sizeof examples / sizeof *examples
};

static vx_image create_input(vx_context context, const struct example *example, void *bytes)
{
    const vx_rectangle_t all = {0, 0, example->width, example->height};
    const vx_imagepatch_addressing_t layout = {all.end_x, all.end_y, 1, (vx_int32)all.end_x};
    if (example->over_handles)
        return vxCreateImageFromHandle(context, VX_DF_IMAGE_U8, &layout, &bytes,
                                       VX_MEMORY_TYPE_HOST);
    vx_image image = vxCreateImage(context, all.end_x, all.end_y, VX_DF_IMAGE_U8);
    ASSERT_OK(vxCopyImagePatch(image, &all, 0, &layout, bytes, VX_WRITE_ONLY, VX_MEMORY_TYPE_HOST));
    return image;
}

/* An example, as far as it has got. */
struct attempt {
    const struct example *example;
    vx_context context;
    vx_graph graph;
    vxl_graph_file file;
    vx_uint8 result[MAX_BYTES];
};

static void load(struct attempt *attempt)
{
    const struct example *example = attempt->example;
    vxl_binding_t bindings[4] = {{example->output}};
    for (int i = 0; i < 2 && example->inputs[i]; i++)
        bindings[i + 1] = (vxl_binding_t){
            example->inputs[i], (vx_reference)create_input(attempt->context, example, pixels[i])};
    char path[4096];
    snprintf(path, sizeof path, "%s/examples/%s.yaml", VXL_SOURCE_DIR, example->name);
    attempt->graph =
        vxlLoadGraph(attempt->context, path, bindings, example->params, &attempt->file);
    ck_assert_msg(attempt->graph, "%s", vxlGetLoadError());
}

static vx_status read_result(struct attempt *attempt)
{
    vx_image output = (vx_image)vxlGetGraphObject(attempt->file, attempt->example->output);
    const vx_rectangle_t all = {0, 0, attempt->example->width, attempt->example->height};
    vx_imagepatch_addressing_t layout = {};
    vx_map_id map = 0;
    void *rows = nullptr;
    vx_status status = vxMapImagePatch(output, &all, 0, &map, &layout, &rows, VX_READ_ONLY,
                                       VX_MEMORY_TYPE_HOST, 0);
    if (status != VX_SUCCESS)
        return status;
    size_t bytes = (size_t)layout.stride_x * all.end_x;
    for (size_t y = 0; y < all.end_y; y++)
        memcpy(attempt->result + y * bytes, (char *)rows + y * layout.stride_y, bytes);
    return vxUnmapImagePatch(output, map);
}

/* After a failure, it can be called again with the same graph. */
static vx_status run(struct attempt *attempt, const char *target)
{
    vx_status status = vxlSetDefaultTarget(attempt->context, target);
    if (status == VX_SUCCESS && !attempt->graph)
        load(attempt);
    if (status == VX_SUCCESS)
        status = vxProcessGraph(attempt->graph);
    return status == VX_SUCCESS ? read_result(attempt) : status;
}

static void finish(struct attempt *attempt)
{
    vxlCloseGraphFile(&attempt->file);
    ASSERT_OK(vxReleaseContext(&attempt->context));
}

/* Returns whether there were that many calls. */
static bool fail_call(const struct failing_driver *driver, const struct attempt *expected,
                      size_t number)
{
    size_t failing = driver->state().calls + number;
    driver->fail_at(failing);
    struct attempt attempt = {expected->example, vxCreateContext()};
    vx_status status = run(&attempt, driver->target);
    const char *call = driver->state().failed_call;
    if (driver->state().calls < failing)
        ASSERT_OK(status);
    else if (status == VX_SUCCESS)
        ck_assert_msg(strstr(driver->harmless, call), "call %zu, %s, failed in silence", number,
                      call);
    else
        ck_assert_msg(strstr(vxlGetLastError(), driver->name) &&
                          (!driver->status || status == driver->status),
                      "%s: status %d: %s", call, status, vxlGetLastError());
    if (status != VX_SUCCESS)
        ASSERT_OK(run(&attempt, driver->target));
    ck_assert_msg(memcmp(attempt.result, expected->result, MAX_BYTES) == 0,
                  "the result is wrong after call %zu, %s", number, call);
    finish(&attempt);

    const struct driver_state end = driver->state();
    ck_assert_msg(!end.holds_something, "call %zu, %s, left something on the device", number,
                  end.failed_call);
    return end.calls >= failing;
}

START_TEST(each_failure_is_reported_and_survived)
{
    const struct failing_driver *driver = drivers[_i / EXAMPLES];
    const char *missing = driver->start();
    if (missing) {
        ck_assert_msg(!is_on("VXLITE_TEST_REQUIRE_GPU"), "%s", missing);
        printf("Skipped: %s\n", missing);
        return;
    }
    struct attempt expected = {&examples[_i % EXAMPLES], vxCreateContext()};
    for (vx_uint32 i = 0; i < 2 * MAX_BYTES; i++)
        pixels[i / MAX_BYTES][i % MAX_BYTES] = (vx_uint8)(i / 5 * 2654435761u >> 24);
    ASSERT_OK(run(&expected, "cpu"));
    finish(&expected);
    size_t number = 1;
    while (fail_call(driver, &expected, number))
        number++;
    ck_assert_uint_gt(number, 10);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("device failures");
    for (int i = 0; i < (int)(sizeof drivers / sizeof *drivers); i++) {
        TCase *tests = tcase_create(drivers[i]->target);
        tcase_add_loop_test(tests, each_failure_is_reported_and_survived, i * EXAMPLES,
                            (i + 1) * EXAMPLES);
        suite_add_tcase(suite, tests);
    }
    return suite;
}

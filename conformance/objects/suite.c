#include "conformance/objects/objects.h"

vx_context context;
vx_graph graph;

void assert_fails(const char *call, int line, vx_status given, vx_status status, const char *text)
{
    ck_assert_msg(given == status && strstr(vxlGetLastError(), text),
                  "line %d: %s: expected %d and \"%s\", given %d and \"%s\"", line, call, status,
                  text, given, vxlGetLastError());
}

vx_uint32 count_references(void)
{
    vx_uint32 count;
    ASSERT_OK(vxQueryContext(context, VX_CONTEXT_REFERENCES, &count, sizeof count));
    return count;
}

vx_image new_image(vx_uint32 width, vx_uint32 height, vx_df_image format)
{
    vx_image image = vxCreateImage(context, width, height, format);
    ASSERT_OK(vxGetStatus(REF(image)));
    return image;
}

vx_status copy_image(vx_image image, void *pixels, vx_enum usage)
{
    vx_rectangle_t all = {};
    vx_df_image format;
    ASSERT_OK(vxQueryImage(image, VX_IMAGE_WIDTH, &all.end_x, sizeof all.end_x));
    ASSERT_OK(vxQueryImage(image, VX_IMAGE_HEIGHT, &all.end_y, sizeof all.end_y));
    ASSERT_OK(vxQueryImage(image, VX_IMAGE_FORMAT, &format, sizeof format));
    vx_int32 pixel_bytes = vxlFindFormat(format)->pixel_bytes;
    vx_imagepatch_addressing_t layout = {all.end_x, all.end_y, pixel_bytes,
                                         pixel_bytes * all.end_x};
    return vxCopyImagePatch(image, &all, 0, &layout, pixels, usage, HOST);
}

static void set_up(void)
{
    context = vxCreateContext();
    graph = vxCreateGraph(context);
    ASSERT_OK(vxGetStatus(REF(graph)));
}

static void tear_down(void)
{
    ASSERT_OK(vxReleaseContext(&context));
}

Suite *test_suite(void)
{
    static const struct {
        const char *name;
        void (*add)(TCase *tests);
    } groups[] = {
        {"references", add_reference_tests},
        {"contexts", add_context_tests},
        {"images", add_image_tests},
        {"handles", add_handle_tests},
        {"data", add_data_tests},
        {"formats", add_format_tests},
        {"containers", add_container_tests},
        {"tables", add_table_tests},
        {"tensors", add_tensor_tests},
        {"legacy", add_legacy_tests},
        {"nodes", add_node_tests},
    };
    Suite *suite = suite_create("objects");
    for (size_t i = 0; i < COUNT(groups); i++) {
        TCase *tests = tcase_create(groups[i].name);
        tcase_add_checked_fixture(tests, set_up, tear_down);
        groups[i].add(tests);
        suite_add_tcase(suite, tests);
    }
    return suite;
}

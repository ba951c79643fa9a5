#include "conformance/features/features.h"

vx_image image_from(struct value picture)
{
    vx_image image = image_of(picture.width, picture.height, picture.format->format);
    set_contents(image, &picture);
    free_value(&picture);
    return image;
}

void paint(struct value *picture, int x, int y, int width, int height, double sample)
{
    for (int i = 0; i < width * height; i++)
        set_sample(picture, x + i % width, y + i / width, 0, sample);
}

size_t read_items(vx_array array, void *items, size_t room)
{
    vx_size count = 0, size = 0;
    ASSERT_OK(vxQueryArray(array, VX_ARRAY_NUMITEMS, &count, sizeof(count)));
    ASSERT_OK(vxQueryArray(array, VX_ARRAY_ITEMSIZE, &size, sizeof(size)));
    if (count && room)
        ASSERT_OK(vxCopyArrayRange(array, 0, count < room ? count : room, size, items, VX_READ_ONLY,
                                   VX_MEMORY_TYPE_HOST));
    return count;
}

vx_scalar count_scalar(void)
{
    return require_object(vxCreateScalar(context, VX_TYPE_SIZE, &(vx_size){SIZE_MAX}));
}

size_t count_in(vx_scalar scalar)
{
    vx_size count = 0;
    ASSERT_OK(vxCopyScalar(scalar, &count, VX_READ_ONLY, VX_MEMORY_TYPE_HOST));
    return count;
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("features");
    if (is_wanted("cpu")) {
        add_blob_tests(add_cpu_case(suite, "blobs"));
        add_line_tests(add_cpu_case(suite, "lines"));
    }
    for (int target = 0; target < TARGET_COUNT; target++) {
        if (!is_wanted(TARGETS[target]))
            continue;
        TCase *tests = add_case(suite, TARGETS[target]);
        tcase_add_checked_fixture(tests, nullptr, finish);
        add_edge_tests(tests, target);
        add_corner_tests(tests, target);
    }
    return suite;
}

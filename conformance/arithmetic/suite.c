#include "conformance/arithmetic/arithmetic.h"

vx_tensor tensor_of(vx_enum type, const vx_size *dims)
{
    vx_size rank = 0;
    while (dims[rank])
        rank++;
    return require_object(vxCreateTensor(context, rank, dims, type, type == VX_TYPE_INT16 ? 8 : 0));
}

void copy_items(vx_tensor tensor, void *items, vx_enum usage)
{
    vx_size rank = 0, start[MAX_RANK] = {}, dims[MAX_RANK] = {}, strides[MAX_RANK];
    vx_enum type = 0;
    ASSERT_OK(vxQueryTensor(tensor, VX_TENSOR_NUMBER_OF_DIMS, &rank, sizeof rank));
    ASSERT_OK(vxQueryTensor(tensor, VX_TENSOR_DIMS, dims, rank * sizeof *dims));
    ASSERT_OK(vxQueryTensor(tensor, VX_TENSOR_DATA_TYPE, &type, sizeof type));
    for (vx_size d = 0; d < rank; d++)
        strides[d] = d ? strides[d - 1] * dims[d - 1] : type_size(type);
    ASSERT_OK(
        vxCopyTensorPatch(tensor, rank, start, dims, strides, items, usage, VX_MEMORY_TYPE_HOST));
}

void assert_refused(vx_status status, const char *text)
{
    ck_assert_int_eq(vxVerifyGraph(graph), status);
    ck_assert_msg(strstr(vxlGetLastError(), text), "expected \"%s\" in: %s", text,
                  vxlGetLastError());
    ASSERT_OK(vxReleaseGraph(&graph));
    graph = require_object(vxCreateGraph(context));
}

static const struct named_case *const lists[] = {control_cases, product_cases, tensor_cases};

START_TEST(on_a_target)
{
    for (const struct named_case *each = lists[_i % COUNT(lists)]; each->name; each++) {
        if (!start_on(TARGETS[_i / COUNT(lists)]))
            return;
        report_case(each->name, nullptr);
        each->run();
        finish();
    }
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("arithmetic");
    for (int i = 0; i < TARGET_COUNT; i++)
        if (is_wanted(TARGETS[i]))
            tcase_add_loop_test(add_case(suite, TARGETS[i]), on_a_target, i * COUNT(lists),
                                (i + 1) * COUNT(lists));
    return suite;
}

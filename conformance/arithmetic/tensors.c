#include "conformance/arithmetic/arithmetic.h"

static const vx_enum WRAP = VX_CONVERT_POLICY_WRAP;

static vx_tensor virtual_tensor(void)
{
    return require_object(vxCreateVirtualTensor(graph, 0, nullptr, 0, 0));
}

static void virtual_tensors_are_inferred(void)
{
    vx_tensor row = TENSOR(INT16, 3), column = TENSOR(INT16, 1, 2), output = TENSOR(FLOAT32, 3, 3);
    vx_tensor sum = virtual_tensor(), turned = virtual_tensor(), product = virtual_tensor(),
              halved = virtual_tensor();
    copy_items(row, (int16_t[]){0, 256, 512}, VX_WRITE_ONLY);
    copy_items(column, (int16_t[]){0, -256}, VX_WRITE_ONLY);
    vxTensorAddNode(graph, row, column, WRAP, sum);
    vxTensorTransposeNode(graph, sum, turned, 0, 1);
    vxTensorMatrixMultiplyNode(graph, turned, sum, nullptr, nullptr, product);
    vxTensorConvertDepthNode(graph, product, WRAP, float_scalar(2), nullptr, halved);
    vxTensorConvertDepthNode(graph, halved, WRAP, nullptr, nullptr, output);
    ASSERT_OK(vxProcessGraph(graph));
    const float expected[] = {0.5f, 0, -0.5f, 0, 0.5f, 1, -0.5f, 1, 2.5f};
    float given[9];
    copy_items(output, given, VX_READ_ONLY);
    for (int i = 0; i < COUNT(given); i++)
        ck_assert_float_eq(given[i], expected[i]);
}

/* Two nodes write views of one parent, in the application's memory and in the library's. */
static void views_leave_the_rest(void)
{
    enum {
        WIDTH = 80,
        ITEMS = WIDTH * 5 * 4
    };
    static uint8_t items[ITEMS], handle[ITEMS];
    const vx_size dims[] = {WIDTH, 5, 4}, strides[] = {1, WIDTH, (vx_size)WIDTH * 5};
    vx_tensor parents[] = {TENSOR(UINT8, WIDTH, 5, 4),
                           vxCreateTensorFromHandle(context, 3, dims, VX_TYPE_UINT8, 0, strides,
                                                    handle, VX_MEMORY_TYPE_HOST)};
    for (int i = 0; i < ITEMS; i++)
        items[i] = (uint8_t)(i % 97);
    for (int i = 0; i < COUNT(parents); i++) {
        copy_items(parents[i], items, VX_WRITE_ONLY);
        vx_tensor wide =
            vxCreateTensorFromView(parents[i], 3, (vx_size[]){5, 1, 1}, (vx_size[]){75, 3, 3});
        vx_tensor thin =
            vxCreateTensorFromView(parents[i], 3, (vx_size[]){2, 1, 1}, (vx_size[]){3, 3, 3});
        vx_tensor beside =
            vxCreateTensorFromView(parents[i], 3, (vx_size[]){77, 1, 1}, (vx_size[]){78, 3, 3});
        vx_tensor ones = TENSOR(UINT8, 70);
        uint8_t row[70];
        copy_items(ones, memset(row, 1, sizeof row), VX_WRITE_ONLY);
        vxTensorAddNode(graph, thin, ones, WRAP, wide);
        vxTensorTransposeNode(graph, thin, beside, 1, 2);
    }
    ASSERT_OK(vxProcessGraph(graph));
    for (int i = 0; i < COUNT(parents); i++) {
        static uint8_t given[ITEMS];
        copy_items(parents[i], given, VX_READ_ONLY);
        for (int k = 0; k < ITEMS; k++) {
            int x = k % WIDTH, y = k / WIDTH % 5, z = k / WIDTH / 5, expected = items[k];
            if (y >= 1 && y < 3 && z >= 1 && z < 3)
                expected = x == 77            ? items[2 + WIDTH * (z + 5 * y)]
                           : x >= 5 && x < 75 ? items[k - x + 2] + 1
                                              : expected;
            ck_assert_msg(given[k] == expected, "parent %d has %d at %d,%d,%d", i, given[k], x, y,
                          z);
        }
    }
}

static void mistakes_are_refused(void)
{
    vx_tensor bytes = TENSOR(UINT8, 4, 3), words = TENSOR(INT16, 4, 3);
    vxTensorAddNode(graph, bytes, TENSOR(UINT8, 4, 2), WRAP, virtual_tensor());
    assert_refused(VX_ERROR_INVALID_DIMENSION,
                   "expected dimension 1 to be 1, or 3 as in \"input1\", given 2");
    vxTensorAddNode(graph, bytes, bytes, WRAP, TENSOR(UINT8, 4, 2));
    assert_refused(VX_ERROR_INVALID_DIMENSION, "dimension 1 to be 3, given 2");
    vxTensorAddNode(graph, bytes, words, WRAP, virtual_tensor());
    assert_refused(VX_ERROR_INVALID_TYPE, "expected a tensor of uint8, given one of int16");
    vxTensorAddNode(graph, TENSOR(INT32, 1), TENSOR(INT32, 1), WRAP, virtual_tensor());
    assert_refused(VX_ERROR_INVALID_TYPE, "of uint8, int8 or int16, given one of int32");
    vxTensorAddNode(graph, words, vxCreateTensor(context, 1, (vx_size[]){4}, VX_TYPE_INT16, 0),
                    WRAP, virtual_tensor());
    assert_refused(VX_ERROR_INVALID_FORMAT, "position 8, as in \"input1\", given 0");
    vxTensorConvertDepthNode(graph, vxCreateTensor(context, 1, (vx_size[]){4}, VX_TYPE_INT16, 40),
                             WRAP, nullptr, nullptr, virtual_tensor());
    assert_refused(VX_ERROR_INVALID_FORMAT, "from 0 to 16, given 40");
    vxTensorTableLookupNode(graph, bytes, vxCreateLUT(context, VX_TYPE_UINT8, 256), words);
    assert_refused(VX_ERROR_INVALID_TYPE, "to be uint8, given int16");
    vxTensorTransposeNode(graph, bytes, virtual_tensor(), 0, 2);
    assert_refused(VX_ERROR_INVALID_VALUE, "expected a dimension from 0 to 1, given 2");
    vxTensorMatrixMultiplyNode(graph, bytes, bytes, nullptr, nullptr, virtual_tensor());
    assert_refused(VX_ERROR_INVALID_DIMENSION, "expected 4 rows, given 3");
    vxTensorMatrixMultiplyNode(graph, bytes, TENSOR(UINT8, 2, 4), bytes, nullptr, virtual_tensor());
    assert_refused(VX_ERROR_INVALID_DIMENSION, "expected 2 columns, given 4");
    vxTensorMatrixMultiplyNode(graph, bytes, TENSOR(UINT8, 2, 4, 2), nullptr, nullptr,
                               virtual_tensor());
    assert_refused(VX_ERROR_INVALID_DIMENSION, "number of dimensions to be 2, given 3");
}

const struct named_case tensor_cases[] = {
    {"virtual tensors are inferred", virtual_tensors_are_inferred},
    {"views leave the rest", views_leave_the_rest},
    {"mistakes are refused", mistakes_are_refused},
    {},
};

#include "conformance/arithmetic/arithmetic.h"

static vx_scalar scalar_of(vx_enum type, const void *value)
{
    return require_object(vxCreateScalar(context, type, value));
}

static void a_scalar_drives_other_nodes(void)
{
    vx_scalar level = int_scalar(0), weight = vxCreateVirtualScalar(graph, VX_TYPE_FLOAT32);
    vx_scalar is_high = vxCreateVirtualScalar(graph, VX_TYPE_BOOL);
    vx_image dark = image_of(70, 3, U8), light = image_of(70, 3, U8), output = image_of(70, 3, U8);
    vx_image blend = virtual_image();
    fill_image(dark, 40);
    fill_image(light, 200);
    vxSelectNode(graph, is_high, (vx_reference)light, (vx_reference)blend, (vx_reference)output);
    vxWeightedAverageNode(graph, light, weight, dark, blend);
    vxScalarOperationNode(graph, VX_SCALAR_OP_DIVIDE, level, float_scalar(8), weight);
    vxScalarOperationNode(graph, VX_SCALAR_OP_GREATER, level, float_scalar(4.5f), is_high);
    static const int levels[][2] = {{2, 80}, {5, 200}, {4, 120}};
    for (int i = 0; i < COUNT(levels); i++) {
        set_int(level, levels[i][0]);
        ASSERT_OK(vxProcessGraph(graph));
        assert_filled(output, levels[i][1]);
    }
    set_int(level, 9);
    ck_assert_int_eq(vxProcessGraph(graph), VX_ERROR_INVALID_VALUE);
    assert_filled(output, 120);
}

static void wide_scalars_are_exact(void)
{
    static const struct {
        vx_enum operation, types[3];
        uint64_t a, b, expected;
    } rows[] = {
        {VX_SCALAR_OP_ADD,
         {VX_TYPE_SIZE, VX_TYPE_INT8, VX_TYPE_SIZE},
         UINT64_MAX,
         0xff,
         UINT64_MAX - 1},
        {VX_SCALAR_OP_SUBTRACT, {VX_TYPE_SIZE, VX_TYPE_SIZE, VX_TYPE_INT64}, 3, 5, UINT64_MAX - 1},
        {VX_SCALAR_OP_MULTIPLY,
         {VX_TYPE_SIZE, VX_TYPE_SIZE, VX_TYPE_UINT8},
         UINT64_MAX,
         UINT64_MAX,
         1},
        {VX_SCALAR_OP_MULTIPLY,
         {VX_TYPE_SIZE, VX_TYPE_SIZE, VX_TYPE_FLOAT64},
         UINT64_MAX,
         UINT64_MAX,
         0x47f0000000000000},
        {VX_SCALAR_OP_DIVIDE,
         {VX_TYPE_INT64, VX_TYPE_INT8, VX_TYPE_UINT64},
         1ull << 63,
         0xff,
         1ull << 63},
        {VX_SCALAR_OP_MODULUS, {VX_TYPE_SIZE, VX_TYPE_UINT8, VX_TYPE_SIZE}, UINT64_MAX, 10, 5},
        {VX_SCALAR_OP_LESS, {VX_TYPE_INT64, VX_TYPE_SIZE, VX_TYPE_BOOL}, UINT64_MAX, 0, 1},
        /* The floats are 2^64. */
        {VX_SCALAR_OP_LESS,
         {VX_TYPE_SIZE, VX_TYPE_FLOAT32, VX_TYPE_BOOL},
         UINT64_MAX,
         0x5f800000,
         1},
        {VX_SCALAR_OP_MAX,
         {VX_TYPE_UINT8, VX_TYPE_FLOAT32, VX_TYPE_SIZE},
         0,
         0x5f800000,
         UINT64_MAX},
    };
    vx_scalar outputs[COUNT(rows)];
    for (int i = 0; i < COUNT(rows); i++) {
        outputs[i] = scalar_of(rows[i].types[2], nullptr);
        vxScalarOperationNode(graph, rows[i].operation, scalar_of(rows[i].types[0], &rows[i].a),
                              scalar_of(rows[i].types[1], &rows[i].b), outputs[i]);
    }
    ASSERT_OK(vxProcessGraph(graph));
    for (int i = 0; i < COUNT(rows); i++) {
        uint64_t given = 0;
        ASSERT_OK(vxCopyScalar(outputs[i], &given, VX_READ_ONLY, VX_MEMORY_TYPE_HOST));
        ck_assert_msg(given == rows[i].expected, "row %d gave %#llx", i, (unsigned long long)given);
    }
}

static void object_arrays_are_copied_deeply(void)
{
    vx_reference exemplar = (vx_reference)image_of(9, 2, S16);
    vx_object_array from = vxCreateObjectArray(context, exemplar, 3);
    vx_object_array to = vxCreateObjectArray(context, exemplar, 3);
    vx_object_array between_them =
        vxCreateVirtualObjectArray(graph, (vx_reference)virtual_image(), 3);
    for (int i = 0; i < 3; i++)
        fill_image((vx_image)vxGetObjectArrayItem(from, i), -1 - i);
    vxCopyNode(graph, (vx_reference)from, (vx_reference)between_them);
    vxCopyNode(graph, (vx_reference)between_them, (vx_reference)to);
    ASSERT_OK(vxProcessGraph(graph));
    for (int i = 0; i < 3; i++)
        assert_filled((vx_image)vxGetObjectArrayItem(to, i), -1 - i);
}

static void copy_and_select_fuse(void)
{
    vx_image input = noise_of(100, 9, U8, 1), output = image_of(100, 9, U8);
    vx_image copy = virtual_image(), inverse = virtual_image();
    vxCopyNode(graph, (vx_reference)input, (vx_reference)copy);
    vxNotNode(graph, copy, inverse);
    vxSelectNode(graph, scalar_of(VX_TYPE_BOOL, nullptr), (vx_reference)inverse, (vx_reference)copy,
                 (vx_reference)output);
    ASSERT_OK(vxProcessGraph(graph));
    assert_same_images(input, output);
    assert_plan_has(1, "step ");
}

static void a_mapped_remap_is_packed(void)
{
    vx_remap remap = vxCreateRemap(context, 4, 4, 5, 3);
    vx_map_id map = 0;
    vx_size stride = 0;
    void *points = nullptr;
    ASSERT_OK(vxMapRemapPatch(remap, &(vx_rectangle_t){0, 0, 5, 3}, &map, &stride, &points,
                              VX_TYPE_COORDINATES2DF, VX_READ_ONLY, VX_MEMORY_TYPE_HOST));
    ck_assert_uint_eq(stride, 5 * sizeof(vx_coordinates2df_t));
    ASSERT_OK(vxUnmapRemapPatch(remap, map));
}

static void mistakes_are_refused(void)
{
    vx_reference image = (vx_reference)image_of(4, 4, U8);
    vxCopyNode(graph, (vx_reference)int_scalar(1), image);
    assert_refused(VX_ERROR_INVALID_TYPE, "to be scalar, given image");
    vxCopyNode(graph, image, (vx_reference)image_of(4, 4, S16));
    assert_refused(VX_ERROR_INVALID_FORMAT, "to be u8, given s16");
    vxCopyNode(graph, (vx_reference)vxCreateArray(context, VX_TYPE_UINT8, 9),
               (vx_reference)vxCreateArray(context, VX_TYPE_UINT8, 8));
    assert_refused(VX_ERROR_INVALID_DIMENSION, "to be 9, given 8");
    vxCopyNode(graph, (vx_reference)vxCreateObjectArray(context, image, 2),
               (vx_reference)vxCreateObjectArray(context, (vx_reference)image_of(3, 4, U8), 2));
    assert_refused(VX_ERROR_INVALID_PARAMETERS, "parts differ");
    vxSelectNode(graph, scalar_of(VX_TYPE_BOOL, nullptr), image, (vx_reference)TENSOR(UINT8, 4, 4),
                 (vx_reference)image_of(4, 4, U8));
    assert_refused(VX_ERROR_INVALID_TYPE, "to be image, given tensor");
    vxScalarOperationNode(graph, VX_SCALAR_OP_MODULUS, int_scalar(1), float_scalar(1),
                          int_scalar(0));
    assert_refused(VX_ERROR_INVALID_TYPE, "expected an integer for modulus, given a float32");
    vxScalarOperationNode(graph, VX_SCALAR_OP_LESS, int_scalar(1), int_scalar(1), int_scalar(0));
    assert_refused(VX_ERROR_INVALID_TYPE, "expected a bool for less, given an int32");
}

const struct named_case control_cases[] = {
    {"a scalar drives other nodes", a_scalar_drives_other_nodes},
    {"wide scalars are exact", wide_scalars_are_exact},
    {"object arrays are copied deeply", object_arrays_are_copied_deeply},
    {"copy and select fuse", copy_and_select_fuse},
    {"a mapped remap is packed", a_mapped_remap_is_packed},
    {"mistakes are refused", mistakes_are_refused},
    {},
};

#include <math.h>
#include <stdlib.h>

#include "conformance/arithmetic/arithmetic.h"

/* Broadcasting a row against a column gives every pair of bytes. */
static void check_byte_products(vx_enum type, vx_enum policy, vx_enum rounding)
{
    static const float scales[] = {1,      0.5f, 0x1p-8f, 0x1p-15f, 1.0f / 255,
                                   0.003f, 0.1f, 1.5f,    64,       100.25f};
    static uint8_t bytes[256], products[256 * 256];
    for (int i = 0; i < 256; i++)
        bytes[i] = (uint8_t)i;
    vx_tensor row = tensor_of(type, (vx_size[]){256, 0}),
              column = tensor_of(type, (vx_size[]){1, 256, 0});
    vx_tensor output = tensor_of(type, (vx_size[]){256, 256, 0});
    copy_items(row, bytes, VX_WRITE_ONLY);
    copy_items(column, bytes, VX_WRITE_ONLY);
    for (int s = 0; s < COUNT(scales); s++) {
        ASSERT_OK(vxuTensorMultiply(context, row, column, float_scalar(scales[s]), policy, rounding,
                                    output));
        copy_items(output, products, VX_READ_ONLY);
        for (int i = 0; i < COUNT(products); i++) {
            double exact =
                load_number(bytes, type, i % 256) * load_number(bytes, type, i / 256) * scales[s];
            double whole = rounding == VX_ROUND_POLICY_TO_ZERO ? trunc(exact) : nearbyint(exact);
            double expected =
                policy == VX_CONVERT_POLICY_WRAP ? wrapped(whole, type) : saturated(whole, type);
            if (load_number(products, type, i) != expected)
                ck_abort_msg("%.9g became %g", exact, load_number(products, type, i));
        }
    }
}

static void every_product_of_bytes(void)
{
    ASSERT_OK(vxSetImmediateModeTarget(context, VX_TARGET_STRING, campaign.target));
    for (int i = 0; i < 8; i += strcmp(campaign.target, "cpu") == 0 ? 1 : 7)
        check_byte_products(i & 1 ? VX_TYPE_INT8 : VX_TYPE_UINT8,
                            i & 2 ? VX_CONVERT_POLICY_WRAP : VX_CONVERT_POLICY_SATURATE,
                            i & 4 ? VX_ROUND_POLICY_TO_ZERO : VX_ROUND_POLICY_TO_NEAREST_EVEN);
}

/* The sum rises far past 32 bits, and comes back to 1.5 * 2^8. */
static void long_sums_are_exact(void)
{
    enum {
        DEPTH = 2001
    };
    static const int16_t sizes[] = {INT16_MIN, 8000, 2000};
    static int16_t left[DEPTH], right[DEPTH];
    vx_tensor row = TENSOR(INT16, DEPTH, 1), column = TENSOR(INT16, 1, DEPTH),
              output = TENSOR(INT16, 1, 1);
    vxTensorMatrixMultiplyNode(graph, row, column, nullptr, nullptr, output);
    for (int s = 0; s < COUNT(sizes); s++) {
        for (int k = 0; k < DEPTH - 1; k++) {
            left[k] = sizes[s];
            right[k] = (int16_t)((k < DEPTH / 2 ? 1 : -1) * (abs(sizes[s]) - 1));
        }
        left[DEPTH - 1] = 3;
        right[DEPTH - 1] = 128;
        copy_items(row, left, VX_WRITE_ONLY);
        copy_items(column, right, VX_WRITE_ONLY);
        ASSERT_OK(vxProcessGraph(graph));
        int16_t result = 0;
        copy_items(output, &result, VX_READ_ONLY);
        ck_assert_int_eq(result, 2);
    }
}

static void new_transpositions_take_effect(void)
{
    vx_tensor left = TENSOR(UINT8, 2, 2), identity = TENSOR(UINT8, 2, 2),
              output = TENSOR(UINT8, 2, 2);
    copy_items(left, (uint8_t[]){1, 2, 3, 4}, VX_WRITE_ONLY);
    copy_items(identity, (uint8_t[]){1, 0, 0, 1}, VX_WRITE_ONLY);
    vx_tensor_matrix_multiply_params_t params = {};
    vx_node node = vxTensorMatrixMultiplyNode(graph, left, identity, nullptr, &params, output);
    vx_scalar scalar = nullptr;
    ASSERT_OK(
        vxQueryParameter(vxGetParameterByIndex(node, 3), VX_PARAMETER_REF, &scalar, sizeof scalar));
    for (int run = 0; run < 4; run++) {
        params.transpose_input1 = run % 2;
        ASSERT_OK(vxCopyScalar(scalar, &params, VX_WRITE_ONLY, VX_MEMORY_TYPE_HOST));
        ASSERT_OK(run < 2
                      ? vxProcessGraph(graph)
                      : vxuTensorMatrixMultiply(context, left, identity, nullptr, &params, output));
        uint8_t result[4];
        copy_items(output, result, VX_READ_ONLY);
        ck_assert_int_eq(result[1], 2 + run % 2);
    }
}

const struct named_case product_cases[] = {
    {"every product of bytes", every_product_of_bytes},
    {"long sums are exact", long_sums_are_exact},
    {"new transpositions take effect", new_transpositions_take_effect},
    {},
};

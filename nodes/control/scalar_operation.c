#include <math.h>
#include <string.h>

#include "nodes/node.h"

enum {
    OPERATION,
    INPUT1,
    INPUT2,
    OUTPUT
};

static const vxl_choice_t operations[] = {
    {"and", VX_SCALAR_OP_AND},           {"or", VX_SCALAR_OP_OR},
    {"xor", VX_SCALAR_OP_XOR},           {"nand", VX_SCALAR_OP_NAND},
    {"equal", VX_SCALAR_OP_EQUAL},       {"not_equal", VX_SCALAR_OP_NOTEQUAL},
    {"less", VX_SCALAR_OP_LESS},         {"less_or_equal", VX_SCALAR_OP_LESSEQ},
    {"greater", VX_SCALAR_OP_GREATER},   {"greater_or_equal", VX_SCALAR_OP_GREATEREQ},
    {"add", VX_SCALAR_OP_ADD},           {"subtract", VX_SCALAR_OP_SUBTRACT},
    {"multiply", VX_SCALAR_OP_MULTIPLY}, {"divide", VX_SCALAR_OP_DIVIDE},
    {"modulus", VX_SCALAR_OP_MODULUS},   {"min", VX_SCALAR_OP_MIN},
    {"max", VX_SCALAR_OP_MAX},           {},
};

static const vxl_param_info_t params[] = {
    [OPERATION] = {VXL_PARAM(VX_INPUT, VX_TYPE_SCALAR, "operation", "What to compute."),
                   .item_type = VX_TYPE_ENUM, .choices = operations, .shapes_plan = vx_true_e},
    [INPUT1] = {VXL_PARAM(VX_INPUT, VX_TYPE_SCALAR, "input1", "The left operand.")},
    [INPUT2] = {VXL_PARAM(VX_INPUT, VX_TYPE_SCALAR, "input2", "The right operand.")},
    [OUTPUT] = {VXL_PARAM(VX_OUTPUT, VX_TYPE_SCALAR, "output", "The result.")},
};

static vx_enum type_of(vx_node node, unsigned index)
{
    return ((vx_scalar)node->params[index])->data_type;
}

static bool is_float(vx_enum type)
{
    return type == VX_TYPE_FLOAT32 || type == VX_TYPE_FLOAT64;
}

/* The enumeration has the logical operations first, then the comparisons, then arithmetic. */
static vx_status check(vx_node node)
{
    vx_enum operation = (vx_enum)vxl_node_number(node, OPERATION);
    for (unsigned index = INPUT1; index <= OUTPUT; index++) {
        vx_enum type = type_of(node, index);
        bool is_logical = operation < (index == OUTPUT ? VX_SCALAR_OP_ADD : VX_SCALAR_OP_EQUAL);
        bool is_whole = operation == VX_SCALAR_OP_MODULUS && index != OUTPUT;
        bool is_number = vxl_is_number_type(type) || type == VX_TYPE_SIZE;
        if (is_logical ? type != VX_TYPE_BOOL : !is_number || (is_whole && is_float(type)))
            return vxl_refuse(node, index, VX_ERROR_INVALID_TYPE, "expected %s for %s, given %s",
                              is_logical ? "a bool"
                              : is_whole ? "an integer"
                                         : "a number",
                              operations[operation - VX_SCALAR_OP_AND].name, vxl_type_phrase(type));
    }
    return VX_SUCCESS;
}

/* Holds any sum or difference of 64-bit integers. */
__extension__ typedef __int128 wide_t;
__extension__ typedef unsigned __int128 wide_size_t;

static wide_t whole_value(vx_scalar scalar)
{
    if (scalar->size < sizeof(uint64_t))
        return (int64_t)vxl_scalar_get(scalar);
    uint64_t bits;
    memcpy(&bits, scalar->value, sizeof bits);
    return scalar->data_type == VX_TYPE_INT64 ? (wide_t)(int64_t)bits : (wide_t)bits;
}

/* A long double holds every integer and float exactly on the supported processors. */
static long double real_value(vx_scalar scalar)
{
    return is_float(scalar->data_type) ? vxl_scalar_get(scalar) : (long double)whole_value(scalar);
}

static bool decide(vx_enum operation, long double a, long double b)
{
    bool p = a != 0, q = b != 0;
    const bool answers[] = {p && q, p || q,  p != q,   !(p && q), a == b,
                            a != b, (a < b), (a <= b), (a > b),   (a >= b)};
    return answers[operation - VX_SCALAR_OP_AND];
}

static double compute_real(vx_enum operation, double a, double b)
{
    switch (operation) {
    case VX_SCALAR_OP_ADD:
        return a + b;
    case VX_SCALAR_OP_SUBTRACT:
        return a - b;
    case VX_SCALAR_OP_MULTIPLY:
        return a * b;
    case VX_SCALAR_OP_DIVIDE:
        return a / b;
    case VX_SCALAR_OP_MIN:
        return a < b || isnan(b) ? a : b;
    default:
        return a > b || isnan(b) ? a : b;
    }
}

/* A product may be too large, but keeps its low bits. */
static wide_t compute_whole(vx_enum operation, wide_t a, wide_t b)
{
    switch (operation) {
    case VX_SCALAR_OP_ADD:
        return a + b;
    case VX_SCALAR_OP_SUBTRACT:
        return a - b;
    case VX_SCALAR_OP_MULTIPLY:
        return (wide_t)((wide_size_t)a * (wide_size_t)b);
    case VX_SCALAR_OP_DIVIDE:
        return b ? a / b : 0;
    case VX_SCALAR_OP_MODULUS:
        return b ? a % b : 0;
    case VX_SCALAR_OP_MIN:
        return VXL_MIN(a, b);
    default:
        return VXL_MAX(a, b);
    }
}

/* The supported processors put the low bytes first. */
static void store_whole(vx_scalar output, wide_t value)
{
    memcpy(output->value, &value, output->size);
}

static void store_real(vx_scalar output, double value)
{
    if (is_float(output->data_type)) {
        vxl_scalar_set(output, value);
        return;
    }
    vx_enum type = output->data_type;
    bool is_signed = type == VX_TYPE_INT8 || type == VX_TYPE_INT16 || type == VX_TYPE_INT32 ||
                     type == VX_TYPE_INT64;
    wide_t limit = (wide_t)1 << (8 * output->size - is_signed);
    wide_t whole = isnan(value) ? 0 : (wide_t)fmin(fmax(value, -0x1p64), 0x1p64);
    store_whole(output, VXL_MIN(VXL_MAX(whole, is_signed ? -limit : 0), limit - 1));
}

static void compute(const struct vxl_step *step)
{
    const struct vxl_stage *stage = step->stages;
    vx_scalar a = (vx_scalar)stage->in[0], b = (vx_scalar)stage->in[1],
              output = (vx_scalar)stage->out[0];
    vx_enum operation = stage->constants[0];
    if (operation < VX_SCALAR_OP_ADD) {
        vxl_scalar_set(output, decide(operation, real_value(a), real_value(b)));
    } else if (is_float(a->data_type) || is_float(b->data_type)) {
        store_real(output, compute_real(operation, vxl_scalar_get(a), vxl_scalar_get(b)));
    } else {
        wide_t result = compute_whole(operation, whole_value(a), whole_value(b));
        if (!is_float(output->data_type))
            store_whole(output, result);
        else if (operation == VX_SCALAR_OP_MULTIPLY && result != 0)
            store_real(output, vxl_scalar_get(a) * vxl_scalar_get(b));
        else
            store_real(output, (double)result);
    }
}

static const struct vxl_algorithm on_host = {.cpu_run = compute, .serial = true};

static void expand(struct vxl_plan *plan, vx_node node)
{
    const struct vxl_stage stage = {
        .access = VXL_ACCESS_WHOLE,
        .in = {node->params[INPUT1], node->params[INPUT2]},
        .out = {node->params[OUTPUT]},
        .algorithm = &on_host,
        .constants = {(int)vxl_node_number(node, OPERATION)},
    };
    vxl_add_stage(plan, node, &stage);
}

const struct vxl_op vxl_scalar_operation_op = {
    .info.name = "scalar_operation",
    .info.kernel_name = "org.khronos.openvx.scalar_operation",
    .info.kernel = VX_KERNEL_SCALAR_OPERATION,
    .info.summary = "Combines or compares two scalars.",
    .info.details =
        "The logical operations take booleans, and the others numbers of any types; `modulus` "
        "takes integers. Comparisons are exact, and give a boolean. Two integers give an exact "
        "integer, which wraps into an integer output: a quotient is rounded toward zero, a "
        "remainder has the sign of input1, and a divisor of 0 gives 0. With a float, the result is "
        "a double, which is rounded toward zero and saturated into an integer output, where NaN "
        "gives 0. `min` and `max` ignore a NaN. It runs on the CPU.",
    .info.access = VXL_ACCESS_WHOLE,
    .params = params,
    .info.param_count = VXL_COUNT(params),
    .check = check,
    .expand = expand,
};

vx_node VX_API_CALL vxScalarOperationNode(vx_graph graph, vx_enum scalar_operation, vx_scalar a,
                                          vx_scalar b, vx_scalar output)
{
    return vxl_make_node(graph, &vxl_scalar_operation_op,
                         VXL_ARGUMENTS(VXL_NUMBER(scalar_operation), VXL_OBJECT(a), VXL_OBJECT(b),
                                       VXL_OBJECT(output)));
}

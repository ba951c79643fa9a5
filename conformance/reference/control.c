#include <math.h>

#include "conformance/reference/reference.h"

static void copy(const struct call *call, run_f *)
{
    copy_value(argument(call, "output"), argument(call, "input"));
}

static void choose(const struct call *call, run_f *)
{
    bool condition = argument(call, "condition")->number != 0;
    copy_value(argument(call, "output"), argument(call, condition ? "true_value" : "false_value"));
}

static bool is_true(vx_enum operation, double a, double b)
{
    switch (operation) {
    case VX_SCALAR_OP_AND:
        return a + b == 2;
    case VX_SCALAR_OP_OR:
        return a + b >= 1;
    case VX_SCALAR_OP_NAND:
        return a + b < 2;
    case VX_SCALAR_OP_EQUAL:
        return a == b;
    case VX_SCALAR_OP_LESS:
        return a < b;
    case VX_SCALAR_OP_LESSEQ:
        return a <= b;
    case VX_SCALAR_OP_GREATER:
        return a > b;
    case VX_SCALAR_OP_GREATEREQ:
        return a >= b;
    default:
        return a != b;
    }
}

/* A long double holds the product of two 32-bit integers. */
static long double result_of(vx_enum operation, long double a, long double b, bool is_whole)
{
    switch (operation) {
    case VX_SCALAR_OP_ADD:
        return a + b;
    case VX_SCALAR_OP_SUBTRACT:
        return a - b;
    case VX_SCALAR_OP_MULTIPLY:
        return a * b;
    case VX_SCALAR_OP_DIVIDE:
        return !is_whole ? a / b : b == 0 ? 0 : truncl(a / b);
    case VX_SCALAR_OP_MODULUS:
        return b == 0 ? 0 : fmodl(a, b);
    case VX_SCALAR_OP_MIN:
        return fminl(a, b);
    default:
        return fmaxl(a, b);
    }
}

static struct allowed scalar_operation(const struct call *call, struct place at)
{
    const struct value *a = argument(call, "input1"), *b = argument(call, "input2");
    vx_enum operation = (vx_enum)argument(call, "operation")->number;
    vx_enum type = call->args[at.output]->item_type;
    if (type == VX_TYPE_BOOL)
        return exactly(is_true(operation, a->number, b->number));
    bool is_whole = !is_real(a->item_type) && !is_real(b->item_type);
    long double result = result_of(operation, a->number, b->number, is_whole);
    if (is_real(type))
        return exactly((float)(double)result);
    if (is_whole)
        return exactly(wrapped((double)fmodl(result, 0x1p32L), type));
    return exactly(isnan(result) ? 0 : saturated(trunc((double)result), type));
}

/* The harness's numbers are doubles, so conformance/arithmetic/ has the 64-bit types. */
static bool shape_operands(const struct call *call, struct random *random)
{
    static const vx_enum types[] = {VX_TYPE_UINT8,   VX_TYPE_INT8,   VX_TYPE_UINT16,
                                    VX_TYPE_INT16,   VX_TYPE_UINT32, VX_TYPE_INT32,
                                    VX_TYPE_FLOAT32, VX_TYPE_FLOAT32};
    vx_enum operation = (vx_enum)argument(call, "operation")->number;
    int count = COUNT(types) - (operation == VX_SCALAR_OP_MODULUS ? 2 : 0);
    argument(call, "input1")->item_type =
        operation <= VX_SCALAR_OP_NAND ? VX_TYPE_BOOL : types[below(random, count)];
    argument(call, "input2")->item_type =
        operation <= VX_SCALAR_OP_NAND ? VX_TYPE_BOOL : types[below(random, count)];
    argument(call, "output")->item_type =
        operation <= VX_SCALAR_OP_GREATEREQ ? VX_TYPE_BOOL : types[below(random, COUNT(types))];
    return true;
}

ENTRY(enter_copy, vxCopyNode, vxuCopy, object_of("input"), object_of("output"))
NODE_ENTRY(enter_select, vxSelectNode, object_of("condition"), object_of("true_value"),
           object_of("false_value"), object_of("output"))
NODE_ENTRY(enter_scalar_operation, vxScalarOperationNode, int_of("operation"), object_of("input1"),
           object_of("input2"), object_of("output"))

const struct reference control_references[] = {
    {"copy", .whole = copy, .enter = enter_copy},
    {"scalar_operation", scalar_operation, .enter = enter_scalar_operation,
     .shape = shape_operands},
    {"select", .whole = choose, .enter = enter_select},
    {},
};

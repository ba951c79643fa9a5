#include <math.h>

#include "conformance/reference/arithmetic.h"

static void take_numbers(struct value *tensor, const struct value *model)
{
    tensor->item_type = model->item_type;
    tensor->fraction_bits = model->fraction_bits;
}

static void vary_fraction(struct value *tensor, struct random *random)
{
    if (one_in(random, 3))
        tensor->fraction_bits = between(random, 0, 8 * (int)type_size(tensor->item_type));
}

/* An input's element at the output's place, where a dimension of 1 or none stands for any. */
static double element_of(const struct call *call, const char *name, struct place at)
{
    const struct value *input = argument(call, name);
    int coordinates[MAX_RANK];
    coordinates_of(argument(call, "output"), at.x, coordinates);
    for (int d = 0; d < MAX_RANK; d++)
        coordinates[d] = d < input->rank && input->dims[d] > 1 ? coordinates[d] : 0;
    return item_at(input, index_of(input, coordinates));
}

static vx_enum output_type(const struct call *call)
{
    return argument(call, "output")->item_type;
}

static struct allowed add(const struct call *call, struct place at)
{
    double sum = element_of(call, "input1", at) + element_of(call, "input2", at);
    return exactly(under_policy(call, sum, output_type(call)));
}

static struct allowed subtract(const struct call *call, struct place at)
{
    double difference = element_of(call, "input1", at) - element_of(call, "input2", at);
    return exactly(under_policy(call, difference, output_type(call)));
}

static struct allowed multiply(const struct call *call, struct place at)
{
    double product = element_of(call, "input1", at) * element_of(call, "input2", at);
    return exactly(scaled_product(call, ldexp(product, -argument(call, "output")->fraction_bits),
                                  output_type(call)));
}

static bool is_fixed_point(const struct value *tensor)
{
    vx_enum type = tensor->item_type;
    return type == VX_TYPE_UINT8 || type == VX_TYPE_INT8 || type == VX_TYPE_INT16;
}

static bool shape_broadcast(const struct call *call, struct random *random)
{
    struct value *first = argument(call, "input1"), *second = argument(call, "input2");
    vary_fraction(first, random);
    take_numbers(second, first);
    take_numbers(argument(call, "output"), first);
    bool broadcasts = !one_in(random, 3);
    for (int d = 0; d < first->rank && broadcasts; d++)
        if (one_in(random, 2))
            (one_in(random, 3) ? first : second)->dims[d] = 1;
    while (second->rank > 1 && second->dims[second->rank - 1] == 1 && one_in(random, 2))
        second->dims[--second->rank] = 0;
    return is_fixed_point(first);
}

/* The standard's parameters are floats, and so is each step. */
static struct allowed convert_depth(const struct call *call, struct place at)
{
    const struct value *input = argument(call, "input"), *output = argument(call, "output");
    float value = ldexpf((float)item_at(input, at.x), -input->fraction_bits);
    value =
        (value - (float)argument(call, "offset")->number) / (float)argument(call, "norm")->number;
    value = ldexpf(value, output->fraction_bits);
    if (output->item_type == VX_TYPE_FLOAT32)
        return exactly(value);
    bool wraps = argument(call, "policy")->number == VX_CONVERT_POLICY_WRAP;
    return exactly(isnan(value) || (wraps && isinf(value))
                       ? 0
                       : under_policy(call, truncf(value), output->item_type));
}

static void give_type(struct value *tensor, vx_enum type, struct random *random)
{
    tensor->item_type = type;
    tensor->fraction_bits = type == VX_TYPE_INT16 ? 8 : 0;
    if (type_size(type) <= 2)
        vary_fraction(tensor, random);
}

static bool shape_conversion(const struct call *call, struct random *random)
{
    static const vx_enum types[] = {VX_TYPE_UINT8, VX_TYPE_INT8, VX_TYPE_UINT16, VX_TYPE_INT16,
                                    VX_TYPE_FLOAT32};
    give_type(argument(call, "input"), types[below(random, COUNT(types))], random);
    give_type(argument(call, "output"), types[below(random, COUNT(types))], random);
    return true;
}

static struct allowed table_lookup(const struct call *call, struct place at)
{
    const struct value *lut = argument(call, "lut");
    double count = (double)lut->count, index = item_at(argument(call, "input"), at.x);
    if (lut->item_type == VX_TYPE_INT16)
        index += floor(count / 2);
    return exactly(item_at(lut, (size_t)(index >= 0 && index < count ? index : count - 1)));
}

static bool shape_lookup(const struct call *call, struct random *random)
{
    struct value *lut = argument(call, "lut");
    give_type(argument(call, "input"), one_in(random, 2) ? VX_TYPE_UINT8 : VX_TYPE_INT16, random);
    lut->item_type = one_in(random, 2) ? VX_TYPE_UINT8 : VX_TYPE_INT16;
    int most = lut->item_type == VX_TYPE_UINT8 ? 256 : 65536;
    lut->count = one_in(random, 3) ? between(random, 1, most) : most;
    give_type(argument(call, "output"), lut->item_type, random);
    return true;
}

static void swap_dimensions(const struct call *call, int values[MAX_RANK])
{
    int first = (int)argument(call, "dimension1")->number,
        second = (int)argument(call, "dimension2")->number;
    int kept = values[first];
    values[first] = values[second];
    values[second] = kept;
}

static struct allowed transpose(const struct call *call, struct place at)
{
    int coordinates[MAX_RANK];
    coordinates_of(argument(call, "output"), at.x, coordinates);
    swap_dimensions(call, coordinates);
    return exactly(
        item_at(argument(call, "input"), index_of(argument(call, "input"), coordinates)));
}

static bool shape_transposition(const struct call *call, struct random *random)
{
    static const vx_enum types[] = {VX_TYPE_UINT8, VX_TYPE_INT16, VX_TYPE_FLOAT32, VX_TYPE_FLOAT64};
    struct value *input = argument(call, "input"), *output = argument(call, "output");
    give_type(input, types[below(random, COUNT(types))], random);
    for (int rank = between(random, 1, MAX_RANK); input->rank < rank;)
        input->dims[input->rank++] = between(random, 1, 2);
    /* Mostly the two long dimensions, which fill whole blocks. */
    bool any = one_in(random, 2) || input->rank == 1;
    argument(call, "dimension1")->number = any ? below(random, input->rank) : 1;
    argument(call, "dimension2")->number = any ? below(random, input->rank) : 0;
    take_numbers(output, input);
    output->rank = input->rank;
    for (int d = 0; d < MAX_RANK; d++)
        output->dims[d] = input->dims[d];
    swap_dimensions(call, output->dims);
    return true;
}

static const char *const MATRICES[] = {"input1", "input2", "input3", "output"};

static bool is_transposed(const struct call *call, int which)
{
    const struct value *params = argument(call, "params");
    return params && which < 3 && number_at(params, 0, 0, which) != 0;
}

static double matrix_entry(const struct call *call, int which, int row, int column)
{
    const struct value *matrix = argument(call, MATRICES[which]);
    return !matrix                      ? 0
           : is_transposed(call, which) ? entry_at(matrix, column, row)
                                        : entry_at(matrix, row, column);
}

static double depth_of(const struct call *call)
{
    return argument(call, "input1")->dims[is_transposed(call, 0)];
}

static struct allowed matrix_multiply(const struct call *call, struct place at)
{
    const struct value *output = argument(call, "output");
    int row = at.x / output->columns, column = at.x % output->columns;
    double sum = 0;
    for (int k = 0, depth = (int)depth_of(call); k < depth; k++)
        sum += matrix_entry(call, 0, row, k) * matrix_entry(call, 1, k, column);
    double exact = ldexp(sum, -output->fraction_bits) + matrix_entry(call, 2, row, column);
    return exactly(saturated(floor(exact + 0.5), output->item_type));
}

static bool shape_product(const struct call *call, struct random *random)
{
    struct value *first = argument(call, "input1");
    int columns = first->width, rows = first->height;
    int depth = one_in(random, 3) ? between(random, 250, 600) : between(random, 1, 70);
    const int sides[][2] = {{depth, rows}, {columns, depth}, {columns, rows}, {columns, rows}};
    vary_fraction(first, random);
    for (int which = 0; which < COUNT(MATRICES); which++) {
        struct value *matrix = argument(call, MATRICES[which]);
        if (!matrix)
            continue;
        take_numbers(matrix, first);
        matrix->rank = 2;
        for (int d = 0; d < MAX_RANK; d++)
            matrix->dims[d] = d < 2 ? sides[which][d != is_transposed(call, which)] : 0;
    }
    return is_fixed_point(first);
}

/* Entries of the full range would nearly always saturate the result. */
static void fill_factors(const struct call *call, struct random *random)
{
    for (int which = 0; which < 2; which++) {
        struct value *matrix = argument(call, MATRICES[which]);
        int shift = below(random, 8 * (int)type_size(matrix->item_type));
        for (size_t i = 0; i < item_room(matrix); i++)
            set_item(matrix, i, trunc(ldexp(item_at(matrix, i), -shift)));
    }
}

#define INPUTS object_of("input1"), object_of("input2")

ENTRY(enter_add, vxTensorAddNode, vxuTensorAdd, INPUTS, int_of("policy"), object_of("output"))
ENTRY(enter_subtract, vxTensorSubtractNode, vxuTensorSubtract, INPUTS, int_of("policy"),
      object_of("output"))
ENTRY(enter_multiply, vxTensorMultiplyNode, vxuTensorMultiply, INPUTS, object_of("scale"),
      int_of("policy"), int_of("rounding_policy"), object_of("output"))
ENTRY(enter_convert_depth, vxTensorConvertDepthNode, vxuTensorConvertDepth, object_of("input"),
      int_of("policy"), object_of("norm"), object_of("offset"), object_of("output"))
ENTRY(enter_table_lookup, vxTensorTableLookupNode, vxuTensorTableLookup, object_of("input"),
      object_of("lut"), object_of("output"))
ENTRY(enter_transpose, vxTensorTransposeNode, vxuTensorTranspose, object_of("input"),
      object_of("output"), int_of("dimension1"), int_of("dimension2"))
ENTRY(enter_matrix_multiply, vxTensorMatrixMultiplyNode, vxuTensorMatrixMultiply, INPUTS,
      object_of("input3"), object_of("params") ? struct_of("params") : nullptr, object_of("output"))

const struct reference tensor_references[] = {
    {"tensor_add", add, .enter = enter_add, .shape = shape_broadcast},
    {"tensor_convert_depth", convert_depth, .enter = enter_convert_depth,
     .shape = shape_conversion},
    {"tensor_matrix_multiply", matrix_multiply, .enter = enter_matrix_multiply, .cost = depth_of,
     .shape = shape_product, .fill = fill_factors},
    {"tensor_multiply", multiply, .enter = enter_multiply, .shape = shape_broadcast,
     .fill = fill_scale},
    {"tensor_subtract", subtract, .enter = enter_subtract, .shape = shape_broadcast},
    {"tensor_table_lookup", table_lookup, .enter = enter_table_lookup, .shape = shape_lookup},
    {"tensor_transpose", transpose, .enter = enter_transpose, .shape = shape_transposition},
    {},
};

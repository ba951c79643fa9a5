/* Each node's C functions, in a legal call with one parameter missing or out of its range. */
#include <math.h>

#include "conformance/harness/campaign.h"
#include "conformance/harness/data.h"
#include "conformance/harness/held.h"
#include "conformance/misuse/misuse.h"

static void expect_refusal(vx_context context, const struct call *call,
                           const vx_reference *references, const vxl_param_info_t *param)
{
    char quoted[TEXT_SIZE];
    explain(quoted, "parameter \"%s\": expected", param->name);
    /* Only the standard's nodes have vxu functions. */
    for (int at_once = 0; at_once <= (VX_VENDOR(call->op->kernel) == VX_ID_KHRONOS); at_once++) {
        vx_graph own = vxCreateGraph(context);
        vx_status status = enter(call, references, context, at_once ? nullptr : own);
        if (status == VX_SUCCESS && !at_once)
            status = vxProcessGraph(own);
        if (status != VX_ERROR_NOT_IMPLEMENTED &&
            (status == VX_SUCCESS || !strstr(vxlGetLastError(), quoted)))
            fail_case("a bad \"%s\" gave %d: %s", param->name, status, vxlGetLastError());
        REQUIRE(vxReleaseGraph(&own));
    }
}

/* Those that the scalar's type can hold. */
static int list_bad_numbers(const vxl_param_info_t *param, double numbers[4])
{
    vx_enum type = param->item_type;
    int count = 0;
    if (param->choices) {
        numbers[count++] = 0x7FFFFFF0;
        return type == VX_TYPE_ENUM;
    }
    if (is_real(type))
        numbers[count++] = NAN;
    if (param->min > type_min(type))
        numbers[count++] = type_min(type);
    if (param->max < fmin(type_max(type), INT32_MAX))
        numbers[count++] = fmin(type_max(type), INT32_MAX);
    if (param->min > 0)
        numbers[count++] = 0;
    return count;
}

static void spoil_scalar(vx_context context, struct call call, vx_reference *references, int index)
{
    const vxl_param_info_t *param = vxlGetOpParam(call.op, index);
    struct value value = *call.args[index];
    struct held scalar = hold(context, &value, OWN, nullptr);
    call.args[index] = &value;
    references[index] = scalar.reference;
    double numbers[4];
    for (int i = list_bad_numbers(param, numbers); i-- > 0;) {
        value.number = numbers[i];
        write_held(&scalar, &value);
        expect_refusal(context, &call, references, param);
    }
    let_go(&scalar);
}

static vx_status spoil_each(vx_graph graph, const struct call *call, const vx_reference *given)
{
    vx_context context = vxGetContext((vx_reference)graph);
    for (int i = 0; i < (int)call->op->param_count; i++) {
        const vxl_param_info_t *param = vxlGetOpParam(call->op, i);
        vx_reference references[MAX_PARAMS];
        memcpy(references, given, sizeof references);
        references[i] = nullptr;
        if (param->type != VX_TYPE_SCALAR && !param->optional)
            expect_refusal(context, call, references, param);
        if (param->type == VX_TYPE_SCALAR && goes(call, i, VX_INPUT) && is_ranged(param) &&
            param->item_type != VX_TYPE_BOOL)
            spoil_scalar(context, *call, references, i);
    }
    return vxProcessGraph(graph);
}

START_TEST(a_missing_object_or_a_bad_number_is_named)
{
    run_small_sample(vxlGetOp(_i), 2, (struct variant){{"cpu"}, 1, vx_true_e, .run = spoil_each});
}
END_TEST

void add_value_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_missing_object_or_a_bad_number_is_named, 0, count_ops());
}

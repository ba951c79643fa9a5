#include "conformance/misuse/misuse.h"

#include <stdio.h>
#include <stdlib.h>

#include "conformance/suite.h"

/* A set of these is an unsigned. */
enum fault {
    NONE = 0,
    NIL = 1,
    RELEASED = 2,
    WRONG_TYPE = 4,
    FOREIGN = 8,
    FAILED = 16,
    WILD = 32,
    BAD_ENUM = 64,
    ZERO = 128,
    VAST = 256,
    WRONG_SIZE = 512,
    ANY = 1023
};

static const struct {
    const char *name, *phrase; /* which a node's refusal has */
} faults[] = {
    {"NULL"},
    {"a released handle", "given a released or unknown handle"},
    {"a handle of another type", "given a kernel"},
    {"a handle of another context", "another context"},
    {"the result of a failed creation", "failed creation"},
    {"a wild handle", "given a released or unknown handle"},
    {"a bad enum"},
    {"0"},
    {"a huge number"},
    {"a wrong size"},
};

/* What is no fault after all. The calls are made, but may succeed. */
static const struct {
    const char *function, *parameter;
    unsigned faults;
} allowed[] = {
    {"vxRelease*", "*", FAILED},
    {"vxRemoveNode", "*", FAILED},
    {"*", "ref", WRONG_TYPE},
    {"vxGetStatus", "ref", FAILED}, /* it keeps the creation's message */
    {"*", "@(callback|validate|init|deinit|user|stream|trigger|prev_ptr|?(new|prev)_ptrs)", NIL},
    {"*", "@(flags|app_value)", ANY},
    {"vxHint", "@(data|size)", ANY},
    {"vxSendUser*", "parameter", NIL},
    {"vxRegister*Event", "index", ANY},
    {"vx@(SetReferenceName|*WithName|Create*UserDataObject)", "name", NIL},
    {"vxCreate@(Scalar*|UserDataObject|TensorFromHandle)", "ptr", NIL},
    {"vxCreateVirtual@(Image|Pyramid|Array|Tensor)", "@(width|height|capacity|dim*)", ZERO | NIL},
    {"vx@(RegisterUserStruct*|@(Create|Copy|Map)*UserDataObject)", "size", WRONG_SIZE},
    {"vx@(Copy|Map)UserDataObject", "size", ZERO},
    {"vxGetUserStructNameByEnum", "name_size", VAST},
    {"vxAddUserKernel", "@(code|param_count)", BAD_ENUM | ZERO | WRONG_SIZE},
    {"*Distribution", "@(offset|range)", VAST},
    {"vx@(AddArrayItems|TruncateArray|GraphParameterEnqueue*)", "count", ZERO},
    {"*Dequeue*", "most", VAST},
    {"*Tensor*", "@(start|end)", NIL},
    {"vx@(SetImageValidRectangle|CommitImagePatch)", "rect", NIL},
    {"vxCommitArrayRange", "@(start|end)", ZERO | VAST}, /* an empty range writes nothing back */
    {"vxl*Graph*", "@(bindings|params|outputs)", NIL},
    {"vxl@(LoadGraph|CloseGraphFile)", "file", NIL},
};

/* Look-ups, whose answer to anything unknown is NULL or false, with no message. */
static const char *const LOOK_UPS = "vxl@(Get|Find|GraphFile)*";
/* Success takes a device, or is an answer of NULL or false. */
static const char *const WITHOUT_SUCCESS =
    "vx@(lSelectDevice|lUseOpenCLQueue|RetrieveNodeCallback|lGetGraphDataPath|lGraphFileKeeps*)";

static unsigned faults_of(const struct world *world, const struct entry *entry, int index)
{
    const struct parameter *param = &entry->params[index];
    if (points_to_handle(entry, index) ||
        (handle_of(world, param->type) && !matches("*\\*", param->type))) {
        bool has_company = false;
        for (int i = 0; i < entry->count; i++)
            has_company |= i != index && handle_of(world, entry->params[i].type) &&
                           !matches("vx_reference \\*", entry->params[i].type);
        return NIL | RELEASED | WRONG_TYPE | FAILED | WILD | (has_company ? FOREIGN : NONE);
    }
    if (matches("@(*\\*|*_f|vxl_graph_file)", param->type))
        return NIL;
    if (matches("@(vx_enum|vx_df_image|enum *)", param->type))
        return BAD_ENUM;
    if (!matches("vx_@(size|?(u)int32|map_id)", param->type))
        return NONE;
    bool may_be_0 = matches("@(index|plane|start|offset|origin_*|[xy])", param->name);
    bool is_exact = matches("@(size|params_size|num_planes|param_count)", param->name);
    return VAST | (may_be_0 ? NONE : ZERO) | (is_exact ? WRONG_SIZE : NONE);
}

static bool is_allowed(const struct entry *entry, int index, enum fault fault)
{
    for (int i = 0; i < COUNT(allowed); i++)
        if (allowed[i].faults & fault && matches(allowed[i].function, entry->name) &&
            matches(allowed[i].parameter, entry->params[index].name))
            return true;
    return is_op(entry) && !faults[__builtin_ctz(fault)].phrase && index > 0;
}

static void *bad_handle(const struct world *world, struct world *other, const char *type,
                        enum fault fault)
{
    if (fault == WRONG_TYPE)
        return matches("vx_kernel*", type) ? (void *)world->image : world->kernel;
    if (fault == FAILED)
        return vxCreateImage(world->context, 0, 0, 0);
    if (fault == WILD)
        return pointer_of(64);
    open_world(other, "");
    void *handle = handle_of(other, type);
    if (fault == RELEASED)
        close_world(other);
    return handle;
}

static void spoil(struct world *world, struct world *other, const struct entry *entry, int index,
                  enum fault fault, word *argument)
{
    const char *type = entry->params[index].type;
    if (fault & (RELEASED | WRONG_TYPE | FOREIGN | FAILED | WILD)) {
        void *handle = bad_handle(world, other, type, fault);
        if (points_to_handle(entry, index))
            world->slots[index] = handle;
        else
            *argument = (uintptr_t)handle;
        return;
    }
    *argument = fault == BAD_ENUM           ? 0x7FFFFFF0
                : fault == WRONG_SIZE       ? *argument + 1
                : fault != VAST             ? 0
                : matches("vx_int32", type) ? INT32_MAX
                                            : UINT64_MAX;
}

struct outcome {
    bool has_failed;
    char message[1024]; /* empty if the call set none */
};

static const char *last_error(const struct entry *entry)
{
#if HAS_LOADER
    if (matches("vxl@(Load|Open|Build)*", entry->name))
        return vxlGetLoadError();
#endif
    (void)entry;
    return vxlGetLastError();
}

static struct outcome call(struct world *world, const struct entry *entry, const word *arguments)
{
    static const char stale[] = "no new message";
    vxGetKernelByName(world->context, stale);
#if HAS_LOADER
    vxlOpenGraphFile(stale, nullptr, &(vxl_graph_file){});
#endif
    word result = entry->call(arguments);
    struct outcome outcome = {result == 0};
    if (!strstr(last_error(entry), stale))
        snprintf(outcome.message, sizeof outcome.message, "%s", last_error(entry));
    if (matches("void", entry->result))
        outcome.has_failed = *outcome.message;
    else if (matches("vx_status", entry->result))
        outcome.has_failed = (vx_status)result != VX_SUCCESS;
    else if (handle_of(world, entry->result))
        outcome.has_failed = vxGetStatus(pointer_of(result)) != VX_SUCCESS;
    if (is_op(entry) && !outcome.has_failed)
        vxProcessGraph(world->graph);
    return outcome;
}

static void list_arguments(struct world *world, const struct entry *entry, word *arguments)
{
    for (int i = 0; i < entry->count; i++)
        arguments[i] = good_argument(world, entry, i);
}

static void expect_success(struct world *world, const struct entry *entry)
{
    if (is_op(entry) || matches(WITHOUT_SUCCESS, entry->name))
        return;
    word arguments[MAX_ARGUMENTS] = {};
    list_arguments(world, entry, arguments);
    const struct outcome outcome = call(world, entry, arguments);
    if (outcome.has_failed)
        fail_case("%s failed with good arguments: %s", entry->name, outcome.message);
}

static void try_fault(const struct entry *entry, int index, enum fault fault)
{
    static struct world world, other;
    char name[TEXT_SIZE];
    explain(name, "%s with %s for \"%s\"", entry->name, faults[__builtin_ctz(fault)].name,
            entry->params[index].name);
    report_case(name, nullptr);
    open_world(&world, entry->name);
    word arguments[MAX_ARGUMENTS] = {};
    list_arguments(&world, entry, arguments);
    spoil(&world, &other, entry, index, fault, &arguments[index]);
    const struct outcome outcome = call(&world, entry, arguments);
    const char *phrase = is_op(entry) ? faults[__builtin_ctz(fault)].phrase : nullptr;
    if (!is_allowed(entry, index, fault)) {
        if (!outcome.has_failed)
            fail_case("the call succeeded");
        if ((!*outcome.message && !matches(LOOK_UPS, entry->name)) ||
            (phrase && !strstr(outcome.message, phrase)))
            fail_case("the message is \"%s\"", outcome.message);
        expect_success(&world, entry);
    }
    if (fault == FOREIGN)
        close_world(&other);
    close_world(&world);
}

START_TEST(each_fault_is_refused_and_changes_nothing)
{
    /* This folder names no OpenCL driver, whose loading would only take time. */
    setenv("OCL_ICD_VENDORS", VXL_SOURCE_DIR "/conformance/misuse", 1);
    const struct entry *entry = &ENTRIES[_i];
    static struct world world;
    unsigned kinds[MAX_ARGUMENTS] = {};
    open_world(&world, entry->name);
    for (int i = 0; i < entry->count; i++)
        kinds[i] = faults_of(&world, entry, i);
    expect_success(&world, entry);
    close_world(&world);
    for (int i = 0; i < entry->count; i++)
        for (unsigned rest = kinds[i]; rest; rest &= rest - 1)
            try_fault(entry, i, rest & -rest);
}
END_TEST

/* Without the quarantine, malloc would give the next image the same address. */
START_TEST(a_stale_handle_is_not_taken_for_a_newer_object)
{
    vx_context context = vxCreateContext();
    vx_image stale = vxCreateImage(context, SIDE, SIDE, VX_DF_IMAGE_U8);
    ASSERT_OK(vxReleaseImage(&(vx_image){stale}));
    for (int i = 0; i < 1000; i++) {
        vx_image newer = vxCreateImage(context, SIDE, SIDE, VX_DF_IMAGE_U8);
        ck_assert_int_eq(vxReleaseImage(&(vx_image){stale}), VX_ERROR_INVALID_REFERENCE);
        ASSERT_OK(vxReleaseImage(&newer));
    }
    ASSERT_OK(vxReleaseContext(&(vx_context){context}));
    vx_context next = vxCreateContext();
    ck_assert_int_eq(vxReleaseContext(&context), VX_ERROR_INVALID_REFERENCE);
    ASSERT_OK(vxReleaseContext(&next));
}
END_TEST

START_TEST(neither_is_that_of_a_large_scalar)
{
    vx_context context = vxCreateContext();
    vx_enum type = vxRegisterUserStruct(context, 1 << 16);
    vx_scalar stale = vxCreateScalar(context, type, nullptr);
    ASSERT_OK(vxReleaseScalar(&(vx_scalar){stale}));
    for (int i = 0; i < 1000; i++) {
        vx_scalar newer = vxCreateScalar(context, type, nullptr);
        ck_assert_int_eq(vxReleaseScalar(&(vx_scalar){stale}), VX_ERROR_INVALID_REFERENCE);
        ASSERT_OK(vxReleaseScalar(&newer));
    }
    ASSERT_OK(vxReleaseContext(&context));
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("misuse");
    TCase *tests = add_case(suite, "entry_points");
    tcase_add_loop_test(tests, each_fault_is_refused_and_changes_nothing, 0, ENTRY_COUNT);
    tcase_add_test(tests, a_stale_handle_is_not_taken_for_a_newer_object);
    tcase_add_test(tests, neither_is_that_of_a_large_scalar);
    add_value_tests(add_case(suite, "values"));
    return suite;
}

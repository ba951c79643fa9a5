/* Sizes and settings at which the CPU algorithm changes its ways. */
#include "conformance/harness/random.h"
#include "conformance/stereo/rig.h"

static const struct named_problem {
    const char *name;
    struct problem problem;
    bool is_calm; /* see draw_patches */
} problems[] = {
    {"many strips", {U8, 1301, 19, {8, 3, 3, 10, 0.07F, 1.7F, 1, S16, PLAIN}}},
    {"many strips of 16 bits", {RGB, 700, 21, {6, 4, 3, 15, 0.1F, 8.5F, 3, S16, PLAIN}}},
    {"many strips of floats", {RGBX, 531, 18, {5, 2, 3, 15, 0.1F, 1.9F, 0.7F, F32, PLAIN}}},
    {"strips with one iteration", {U8, 610, 26, {7, 1, 4, 10, 0.07F, 1.7F, 1, S16, PLAIN}}},
    {"strips on a single level", {U8, 900, 9, {9, 6, 1, 10, 0.07F, 1.7F, 1, S16, PLAIN}}},
    {"rings that wrap", {U8, 35, 703, DEFAULTS_WITH(6, 5, S16)}},
    {"rings that wrap, one iteration", {RGB, 18, 400, {5, 1, 4, 20, 0.2F, 9, 4, S16, PLAIN}}},
    {"rings of floats that wrap", {U8, 11, 330, {6, 2, 3, 20, 0.1F, 2.1F, 0.9F, F32, PLAIN}}},
    {"seven levels", {U8, 130, 135, {3, 2, 7, 10, 0.07F, 1.7F, 1, S16, PLAIN}}},
    {"the most iterations", {U8, 20, 130, {4, 100, 2, 10, 0.07F, 1.7F, 1, S16, PLAIN}}},
    {"one interior pixel", {RGB, 3, 3, DEFAULTS_WITH(64, 1, S16)}},
    {"the largest K of 8 bits", {U8, 90, 31, {20, 5, 4, 40, 0.6F, 6.3F, 4, S16, PLAIN}}},
    {"8 bits with costs of 16", {RGB, 90, 31, {20, 5, 2, 40, 3, 6.3F, 7, S16, PLAIN}}},
    {"the smallest K of 16 bits", {U8, 90, 31, {20, 5, 4, 40, 0.6F, 6.4F, 4, S16, PLAIN}}},
    {"the largest sums of 8 bits", {U8, 90, 15, {12, 5, 1, 15, 0.36F, 5, 5, S16, PLAIN}}},
    {"a cap just past the table", {U8, 90, 15, {12, 3, 2, 16, 0.1F, 1.7F, 1, S16, PLAIN}}},
    {"costs that end in halves", {U8, 90, 15, {12, 3, 2, 15, 0.05F, 0.5F, 0.2F, S16, PLAIN}}},
    {"no K", {U8, 70, 12, {16, 3, 2, 30, 0.1F, 0, 1, S16, PLAIN}}},
    {"no J", {U8, 70, 12, {16, 3, 2, 30, 0.1F, 2, 0, S16, PLAIN}}},
    {"no cost", {RGB, 70, 12, {16, 3, 2, 30, 0, 2, 1, S16, PLAIN}}},
    {"a J far above K", {U8, 70, 12, {16, 3, 2, 30, 0.1F, 2, 1e6F, S16, PLAIN}}},
    {"the largest K", {U8, 70, 12, {40, 30, 1, 20, 10, 615.3F, 300, S16, PLAIN}}},
    {"the largest cost", {U8, 70, 12, {16, 2, 1, 7, 468.09F, 0, 0, S16, PLAIN}}},
    {"the largest sums of 16 bits", {U8, 70, 20, {16, 4, 3, 10, 15, 175.3F, 60, S16, PLAIN}}},
    {"the largest floats", {U8, 70, 20, {16, 4, 3, 1e6F, 1e6F, 1e6F, 1e6F, F32, PLAIN}}},
    {"the longest sums of 8 bits", {U8, 530, 5, {512, 2, 1, 30, 0.5F, 6.3F, 3, S16, PLAIN}}},
    {"the longest sums of 16 bits", {U8, 530, 5, {512, 2, 1, 20, 30, 500, 400, S16, PLAIN}}},
    {"the best settings", {U8, 701, 35, BEST_WITH(24, 3), true}},
    {"the best settings in colour", {RGB, 300, 70, BEST_WITH(9, 4), true}},
    {"a census past the table", {RGBX, 290, 11, {12, 3, 2, 23, 0.1F, 3, 1, S16, CENSUS}}},
    {"a census of 16 bits", {U8, 90, 11, {12, 3, 2, 15, 2, 40, 9, S16, CENSUS}, true}},
    {"a census in floats", {U8, 90, 11, {12, 3, 2, 15, 0.1F, 3.1F, 0.7F, F32, CENSUS}, true}},
    {"a check of plain costs", {RGB, 90, 11, {12, 3, 2, 10, 0.07F, 1.7F, 1, S16, PLAIN, true}}},
    {"a check of the most disparities", {U8, 600, 5, BEST_WITH(512, 1), true}},
    {"level 1's costs made twice", {U8, 701, 19, {96, 2, 4, 10, 0.07F, 1.7F, 1, S16, PLAIN}}, true},
    {"those costs in 16 bits", {U8, 645, 7, {104, 1, 2, 14, 0.9F, 7, 3, S16, CENSUS}}},
    {"narrow supports", {U8, 333, 41, DEFAULTS_WITH(40, 3, S16)}, true},
    {"narrow supports with long slopes",
     {U8, 333, 21, {40, 4, 2, 15, 0.1F, 6, 0.7F, S16, PLAIN}},
     true},
    {"narrow supports of 16 bits", {U8, 333, 21, {40, 4, 3, 15, 0.2F, 7, 2, S16, PLAIN}}, true},
    {"narrow supports with a K of 1",
     {U8, 333, 13, {24, 3, 2, 15, 0.1F, 0.1F, 1, S16, PLAIN}},
     true},
};

/* Patches of many disparities, under so much noise that a message which is off by one shows. Calm
 * ones are wider than a vector and less noisy, so that most disparities are skipped. */
static void draw_patches(const struct rig *rig, const struct named_problem *named, uint64_t seed)
{
    struct random random = {seed};
    int size = (int)rig->left.format->pixel_bytes, disparities = named->problem.params.disparities;
    int patch = named->is_calm ? 139 : 9, noise = named->is_calm ? 5 : 16;
    for (int y = 0; y < rig->left.height; y++) {
        uint8_t *left = pixel_address(&rig->left, 0, y), *right = pixel_address(&rig->right, 0, y);
        for (int i = 0; i < rig->left.width * size; i++) {
            int shift = (int)(mix(i / size / patch, y / 7) % disparities) * size;
            right[i] = (uint8_t)below(&random, 48);
            left[i] = (uint8_t)(below(&random, noise) + (shift <= i ? right[i - shift] : 0));
        }
    }
}

static void judge_rig(struct rig *rig, const struct named_problem *named)
{
    const vxl_stereo_params_t *params = &named->problem.params;
    const double numbers[] = {
        params->disparities, params->iterations,        params->levels, params->max_data,
        params->data_weight, params->max_discontinuity, params->jump,   params->messages,
        params->cost,        params->left_right_check};
    struct value scalars[COUNT(numbers)];
    struct call call = {find_op("stereo_bp"), .args = {&rig->left, &rig->right}};
    for (int i = 0; i < COUNT(numbers); i++) {
        scalars[i] = (struct value){VX_TYPE_SCALAR, .number = numbers[i]};
        call.args[2 + i] = &scalars[i];
    }
    call.args[2 + COUNT(numbers)] = &rig->disparity;
    call.args[3 + COUNT(numbers)] = named->problem.has_subpixel ? &rig->subpixel : nullptr;
    char why[TEXT_SIZE];
    ck_assert_msg(judge(&call, nullptr, why), "%s: %s", named->name, why);
}

static bool has_target(const char *target)
{
    vx_context context = vxCreateContext();
    vx_status status = vxlSetDefaultTarget(context, target);
    ASSERT_OK(vxReleaseContext(&context));
    return status == VX_SUCCESS;
}

/* The instruction set and the thread count each move the seams between strips. "cpu" is the best
 * set, which need not be AVX2. */
static void check_problem(const struct named_problem *named)
{
    static const struct {
        const char *target;
        vx_uint32 threads;
    } ways[] = {{"generic", 16}, {"cpu", 1}, {"cpu", 2}, {"cpu", 16}, {"avx2", 1}, {"avx2", 16}};
    int disparities = named->problem.params.disparities;
    struct rig plain = open_rig(&named->problem, "generic", 1);
    draw_patches(&plain, named, 1);
    run_rig(&plain);
    judge_rig(&plain, named);

    for (int i = 0; i < COUNT(ways); i++) {
        if (!has_target(ways[i].target))
            continue;
        struct rig rig = open_rig(&named->problem, ways[i].target, ways[i].threads);
        /* Another pair may go first, and must leave no trace. */
        for (int seed = ways[i].threads == 2 ? 0 : 1; seed <= 1; seed++) {
            draw_patches(&rig, named, seed);
            run_rig(&rig);
        }
        char why[TEXT_SIZE];
        ck_assert_msg(same_value(&plain.disparity, &rig.disparity, why) &&
                          same_value(&plain.subpixel, &rig.subpixel, why),
                      "%s, %d disparities, on %s with %u threads: %s", named->name, disparities,
                      ways[i].target, ways[i].threads, why);
        close_rig(&rig);
    }
    close_rig(&plain);
}

START_TEST(equals_the_reference_in_every_way)
{
    check_problem(&problems[_i]);
}
END_TEST

static const int disparity_counts[] = {1, 2, 3, 15, 16, 17, 31, 33, 127, 255, 256, 512};

START_TEST(takes_any_count_of_disparities)
{
    int count = disparity_counts[_i];
    const struct named_problem kinds[] = {
        {"8 bits", {U8, count + 20, 5, {count, 2, 2, 15, 0.1F, 1.7F, 1, S16, PLAIN}}},
        {"16 bits", {U8, count + 20, 5, {count, 2, 2, 30, 0.3F, 7, 4, S16, PLAIN}}},
        {"floats", {U8, count + 20, 5, {count, 2, 2, 15, 0.1F, 1.7F, 1, F32, PLAIN}}},
    };
    for (int i = 0; i < COUNT(kinds); i++)
        check_problem(&kinds[i]);
}
END_TEST

START_TEST(finds_the_last_disparity)
{
    int count = disparity_counts[_i];
    const struct problem problem = {RGB, count + 40, 9, DEFAULTS_WITH(count, 1, S16)};
    struct rig rig = open_rig(&problem, "cpu", 2);
    draw_shifted_noise(&rig, count - 1);
    run_rig(&rig);
    assert_flat(&rig.disparity, count - 1, count + 1);
    close_rig(&rig);
}
END_TEST

/* The sides go 65, 33, 17, 9 and 49, 25, 13, 7: no level halves evenly. */
START_TEST(finds_a_shift_through_an_odd_pyramid)
{
    const struct problem problem = {U8, 65, 49, DEFAULTS_WITH(16, 4, _i % 2 ? F32 : S16)};
    struct rig rig = open_rig(&problem, _i / 2 ? "generic" : "cpu", 2);
    draw_shifted_noise(&rig, 4);
    run_rig(&rig);
    assert_flat(&rig.disparity, 4, 0);
    close_rig(&rig);
}
END_TEST

START_TEST(follows_a_setting_that_changes_between_runs)
{
    const struct problem problem = {U8, 65, 49, DEFAULTS_WITH(1, 4, S16)};
    struct rig rig = open_rig(&problem, "cpu", 2);
    draw_shifted_noise(&rig, 4);
    run_rig(&rig);
    assert_flat(&rig.disparity, 0, 0);

    vx_scalar scalar = nullptr;
    vx_int32 disparities = 16;
    ASSERT_OK(vxQueryParameter(vxGetParameterByIndex(rig.node, 2), VX_PARAMETER_REF, &scalar,
                               sizeof(scalar)));
    ASSERT_OK(vxCopyScalar(scalar, &disparities, VX_WRITE_ONLY, VX_MEMORY_TYPE_HOST));
    run_rig(&rig);
    assert_flat(&rig.disparity, 4, 0);
    close_rig(&rig);
}
END_TEST

TCase *result_tests(void)
{
    TCase *tests = tcase_create("results");
    tcase_add_loop_test(tests, equals_the_reference_in_every_way, 0, COUNT(problems));
    tcase_add_loop_test(tests, takes_any_count_of_disparities, 0, COUNT(disparity_counts));
    tcase_add_loop_test(tests, finds_the_last_disparity, 0, COUNT(disparity_counts));
    tcase_add_loop_test(tests, finds_a_shift_through_an_odd_pyramid, 0, 4);
    tcase_add_test(tests, follows_a_setting_that_changes_between_runs);
    return tests;
}

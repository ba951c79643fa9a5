/* Every op on the widest and the tallest image, and on rows that lie gigabytes apart. */
#include <math.h>
#include <sys/mman.h>

#include "conformance/limits/suite.h"

enum {
    /* Of the ops, in a test that is not full. */
    SAMPLED_EVERY = 27,
    STRUCTURES_TRIED = 20
};

static const double MOST_JUDGED_STEPS = 3e7;

/* The cheapest of some structures, with the shortest other side that it takes. */
static bool draw_extreme(struct scene *scene, const vxl_op_info_t *op, bool is_tall)
{
    static const int sides[] = {1, 2, 5, 16, 33};
    for (int effort = 0; effort < 5; effort++) {
        for (int i = 0; i < COUNT(sides) * STRUCTURES_TRIED; i++) {
            int side = sides[i / STRUCTURES_TRIED], step = i % STRUCTURES_TRIED;
            struct random random = random_for(campaign.seed, op->name, step);
            scene->most_steps = MOST_JUDGED_STEPS * pow(5, effort);
            scene->is_unjudged = effort > 0;
            if (draw_one_node(scene, &random, op, structure_at(campaign.seed, op, step)) &&
                scene_fits(scene, is_tall ? side : VXL_MAX_DIMENSION,
                           is_tall ? VXL_MAX_DIMENSION : side))
                return true;
        }
    }
    return false;
}

START_TEST(the_widest_and_the_tallest_image)
{
    static struct scene scene;
    const vxl_op_info_t *op = vxlGetOp(_i / 2);
    bool is_asked = is_on("VXLITE_TEST_FULL") || getenv("VXLITE_TEST_OPS");
    if (is_asked ? !is_chosen(op) : (_i / 2 + campaign.seed) % SAMPLED_EVERY != 0)
        return;
    char name[TEXT_SIZE];
    explain(name, "VXLITE_TEST_OPS=%s (%s)", op->name, _i % 2 ? "tall" : "wide");
    report_case(name, nullptr);
    if (!draw_extreme(&scene, op, _i % 2))
        fail_case("found no legal case");
    struct random random = random_for(campaign.seed, op->name, -2);
    fill_shaped_scene(&scene, &random);
    report_case(name, &scene);
    run_trial(context, &scene, &(struct variant){{"cpu"}, 3, vx_true_e, .guarded = true}, 1, 1,
              &random);
    empty_scene(&scene);
}
END_TEST

/* An image's twin, whose last row is past 2^32 bytes if it has four or more. */
struct twin {
    vx_image image;
    vx_imagepatch_addressing_t layouts[MAX_PLANES];
    void *planes[MAX_PLANES];
};

static const size_t SPAN = (size_t)3 << 31;

static struct twin make_twin(vx_context owner, const struct value *value)
{
    struct twin twin = {};
    for (vx_uint32 i = 0; i < value->format->planes; i++) {
        vx_imagepatch_addressing_t *layout = &twin.layouts[i];
        *layout = tight_layout(value->format, (int)i, value->width, value->height);
        layout->stride_y = (vx_int32)fmin((double)SPAN / layout->dim_y, INT32_MAX) / 48 * 48;
        twin.planes[i] = mmap(nullptr, SPAN, PROT_READ | PROT_WRITE,
                              MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
        ck_assert_ptr_ne(twin.planes[i], MAP_FAILED);
        madvise(twin.planes[i], SPAN, MADV_NOHUGEPAGE);
    }
    twin.image = require_object(vxCreateImageFromHandle(owner, value->format->format, twin.layouts,
                                                        twin.planes, VX_MEMORY_TYPE_HOST));
    return twin;
}

/* Out of the image for VX_READ_ONLY, and else into it. */
static void copy_twin(const struct twin *twin, vx_image image, const struct value *value,
                      vx_enum usage)
{
    vx_rectangle_t region = whole_region(value);
    for (vx_uint32 i = 0; i < value->format->planes; i++)
        REQUIRE(vxCopyImagePatch(image, &region, i, &twin->layouts[i], twin->planes[i], usage,
                                 VX_MEMORY_TYPE_HOST));
    REQUIRE(vxGetValidRegionImage(usage == VX_READ_ONLY ? image : twin->image, &region));
    REQUIRE(vxSetImageValidRectangle(usage == VX_READ_ONLY ? twin->image : image, &region));
}

static vx_status run_on_twins(vx_graph unused, const struct call *call, const vx_reference *given)
{
    vx_context owner = vxGetContext(REF(unused));
    struct twin twins[MAX_PARAMS] = {};
    vx_reference references[MAX_PARAMS];
    for (int i = 0; i < MAX_PARAMS; i++) {
        references[i] = given[i];
        if (!given[i] || call->args[i]->type != VX_TYPE_IMAGE)
            continue;
        twins[i] = make_twin(owner, call->args[i]);
        copy_twin(&twins[i], (vx_image)given[i], call->args[i], VX_READ_ONLY);
        references[i] = REF(twins[i].image);
    }
    vx_graph own = vxCreateGraph(owner);
    add_call(own, call, references, "cpu");
    REQUIRE(vxProcessGraph(own));
    for (int i = 0; i < MAX_PARAMS; i++) {
        if (twins[i].image && goes(call, i, VX_OUTPUT))
            copy_twin(&twins[i], (vx_image)given[i], call->args[i], VX_WRITE_ONLY);
        for (int plane = 0; plane < MAX_PLANES && twins[i].planes[plane]; plane++)
            munmap(twins[i].planes[plane], SPAN);
    }
    return vxReleaseGraph(&own);
}

START_TEST(offsets_past_32_bits)
{
    if (is_chosen(vxlGetOp(_i)))
        run_small_sample(vxlGetOp(_i), is_on("VXLITE_TEST_FULL") ? 30 : 6,
                         (struct variant){{"cpu"}, 1, vx_true_e, .run = run_on_twins});
}
END_TEST

void add_extreme_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_widest_and_the_tallest_image, 0, 2 * count_ops());
    tcase_add_loop_test(tests, offsets_past_32_bits, 0, count_ops());
}

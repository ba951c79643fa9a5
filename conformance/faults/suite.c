#include <string.h>

#include "conformance/faults/faults.h"
#include "conformance/harness/campaign.h"
#include "conformance/switch.h"

enum {
    SAMPLES = 30
};

static int refusals;

bool is_explained(vx_status status, const char *message)
{
    return (status == VX_ERROR_NO_MEMORY && strstr(message, "memory")) ||
           (status == VX_ERROR_NO_RESOURCES && strstr(message, "thread"));
}

bool must_repeat(vx_status status, const char *message, const char *call)
{
    if (status == VX_SUCCESS)
        return false;
    bool has_cause = end_faults();
    if (!has_cause || !is_explained(status, message) || refusals++ > 0)
        fail_case("%s gave %d%s: %s", call, status, refusals > 1 ? " again" : "", message);
    return true;
}

static uint64_t run_scenario(scenario_f *scenario, const void *subject, long fault, bool lasts)
{
    const vx_uint32 threads = 3;
    refusals = 0;
    track_blocks();
    vx_context context = vxCreateContext();
    REQUIRE(vxSetContextAttribute(context, VXL_CONTEXT_THREADS, &threads, sizeof threads));
    schedule_fault(fault, lasts);
    uint64_t sum = scenario(context, subject);
    REQUIRE(vxReleaseContext(&context));
    end_faults();
    size_t leaks = count_leaks();
    /* The first run leaves what the C library sets up once. */
    if (leaks && fault)
        fail_case("%zu blocks leaked", leaks);
    return sum;
}

void fail_each_request(scenario_f *scenario, const void *subject, bool is_long)
{
    uint64_t expected = run_scenario(scenario, subject, 0, false);
    int stride = 1 + (int)count_requests() / SAMPLES, reported = 0;
    for (int lasts = 0; lasts <= 1; lasts++) {
        struct random random = random_for(chosen_seed(), "faults", lasts);
        bool is_sampled = lasts || (is_long && !is_on("VXLITE_TEST_FULL"));
        for (long fault = 0; fault == 0 || end_faults();) {
            char name[TEXT_SIZE];
            fault += is_sampled ? between(&random, 1, 2 * stride - 1) : 1;
            explain(name, "failing request %ld%s", fault, lasts ? " and those after it" : "");
            report_case(name, nullptr);
            if (run_scenario(scenario, subject, fault, lasts) != expected)
                fail_case("the results differ");
            reported += refusals;
        }
    }
    ck_assert_int_gt(reported, 10);
}

uint64_t checksum_of_bytes(uint64_t sum, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        sum = sum * 31 + ((const uint8_t *)bytes)[i];
    return sum;
}

struct mapping {
    vx_map_id id;
    vx_imagepatch_addressing_t layout;
    uint8_t *pixels;
};

static struct mapping map_image(vx_image image, vx_enum usage)
{
    struct mapping map = {};
    vx_rectangle_t all = {};
    void *pixels = nullptr;
    REQUIRE(vxQueryImage(image, VX_IMAGE_WIDTH, &all.end_x, sizeof all.end_x));
    REQUIRE(vxQueryImage(image, VX_IMAGE_HEIGHT, &all.end_y, sizeof all.end_y));
    TRY(vxMapImagePatch(image, &all, 0, &map.id, &map.layout, &pixels, usage, VX_MEMORY_TYPE_HOST,
                        0));
    map.pixels = pixels;
    return map;
}

vx_image make_noise(vx_context context, vx_uint32 width, vx_uint32 height, vx_df_image format)
{
    MAKE(vx_image, image, vxCreateImage(context, width, height, format));
    const struct mapping map = map_image(image, VX_WRITE_ONLY);
    for (size_t y = 0; y < height; y++)
        for (size_t x = 0; x < (size_t)width * map.layout.stride_x; x++)
            map.pixels[y * map.layout.stride_y + x] =
                (uint8_t)((x / 5 * 37 + y / 4 * 101) * (x / 5 + y / 4 + 3));
    REQUIRE(vxUnmapImagePatch(image, map.id));
    return image;
}

uint64_t checksum_of(void *object)
{
    vx_enum type = 0;
    uint64_t sum = 0;
    REQUIRE(vxQueryReference(object, VX_REFERENCE_TYPE, &type, sizeof type));
    if (type == VX_TYPE_SCALAR) {
        REQUIRE(vxCopyScalar(object, &sum, VX_READ_ONLY, VX_MEMORY_TYPE_HOST));
    } else if (type == VX_TYPE_ARRAY) {
        REQUIRE(vxQueryArray(object, VX_ARRAY_NUMITEMS, &sum, sizeof sum));
    } else {
        const struct mapping map = map_image(object, VX_READ_ONLY);
        for (size_t y = 0; y < map.layout.dim_y; y++)
            sum = checksum_of_bytes(sum, map.pixels + y * map.layout.stride_y,
                                    (size_t)map.layout.dim_x * map.layout.stride_x);
        REQUIRE(vxUnmapImagePatch(object, map.id));
    }
    return sum;
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("allocation failures");
    add_object_tests(add_case(suite, "objects"));
    add_graph_tests(add_case(suite, "graphs"));
#if HAS_LOADER
    add_example_tests(add_case(suite, "examples"));
#endif
    return suite;
}

/* The example graphs write the same files on the target under test as with generic code. */
#include <stdio.h>
#include <stdlib.h>

#include "conformance/runner/scratch.h"
#include "conformance/switch.h"

#define ALOE TEST_DATA_DIR "/stereo/aloe/aloe-"

enum {
    WIDTH = 150,
    HEIGHT = 70,
    MAX_ARGUMENTS = 10
};

/* Each writes a.npy unless it names another first file, and some a second too. */
static const struct example {
    const char *name, *second, *arguments[MAX_ARGUMENTS], *first;
} examples[] = {
    {"edges", nullptr, {"image=left.pgm", "edges=a.npy"}},
    {"canny", nullptr, {"image=left.pgm", "edges=a.npy"}},
    {"harris", "b.json", {"image=left.pgm", "overlay=a.npy", "corners=b.json"}},
    {"sobel", "b.npy", {"image=left.pgm", "gx=a.npy", "gy=b.npy"}},
    {"warp", nullptr, {"image=left.pgm", "warped=a.npy"}},
    {"stereo", "b.npy", {"left=left.pgm", "right=right.pgm", "disparity=a.npy", "picture=b.npy"}},
    {"stereo_depth",
     "b.npy",
     {"left=left.pgm", "right=right.pgm", "disparity=a.npy", "depth=b.npy"}},
    {"tracker", "b.csv", {"image=*t.pgm", "overlay=a.raw", "points=b.csv"}, "a.raw"},
    {"rgbd", "b.npy", {"depth=left.pgm", "quarter=a.npy", "dx=b.npy", "--set=sigma_depth=9"}},
    {"thumbnail", nullptr, {"image=left.pgm", "thumbnail=a.npy", "--set=box=[40, 40]"}},
    {"inspection",
     "b.json",
     {"image=left.pgm", "flat=a.npy", "blobs=b.json", "--set=size=[100, 50]",
      "--set=crop={x: 3, y: 2, width: 140, height: 60}"}},
    {"robot",
     "b.json",
     {"left=left.pgm", "right=right.pgm", "left_camera=rig.yaml", "right_camera=rig.yaml",
      "depth=a.npy", "corners=b.json"}},
};

static const struct example aloe = {
    "stereo",
    nullptr,
    {("left=" ALOE "L.png"), ("right=" ALOE "R.png"), "disparity=a.npy", "--set=iterations=8",
     "--set=levels=2", "--set=max_data=25", "--set=data_weight=0.1", "--set=max_discontinuity=15"}};

static const char *target(void)
{
    const char *name = getenv("VXLITE_TEST_TARGETS");
    return name ? name : "cpu";
}

static bool have_target(void)
{
    bool available = vxlSetDefaultTarget(context, target()) == VX_SUCCESS;
    ck_assert_msg(available || !is_on("VXLITE_TEST_REQUIRE_GPU"), "%s", vxlGetLastError());
    if (!available)
        printf("Skipped: the tests on %s: %s\n", target(), vxlGetLastError());
    return available;
}

/* Blocks of random grey, moved left by shift. */
static void write_scene(const char *path, unsigned shift)
{
    char file[32 + WIDTH * HEIGHT];
    int header = snprintf(file, sizeof file, "P5 %d %d 255\n", WIDTH, HEIGHT);
    for (unsigned i = 0; i < WIDTH * HEIGHT; i++) {
        unsigned block = ((i % WIDTH + shift) / 7 + i / WIDTH / 5 * 977) * 2654435761u;
        file[header + i] = (char)((block ^ block << 11) >> 24);
    }
    write_bytes(path, file, (size_t)header + WIDTH * HEIGHT);
}

static void run_example(const struct example *example, const char *where)
{
    char graph[4096];
    snprintf(graph, sizeof graph, "%s/examples/%s.yaml", VXL_SOURCE_DIR, example->name);
    const char *arguments[5 + MAX_ARGUMENTS + 1] = {COMMAND, "run", graph, "--target", where};
    memcpy(arguments + 5, example->arguments, sizeof example->arguments);
    ck_assert_msg(run_program(arguments) == 0, "%.1500s", read_bytes("stderr", nullptr));
}

static void compare(const struct example *example)
{
    const char *files[] = {example->first ? example->first : "a.npy", example->second};
    const char *expected[] = {"first", "second"};
    run_example(example, "generic");
    for (int i = 0; i < 2 && files[i]; i++)
        ck_assert_int_eq(rename(files[i], expected[i]), 0);
    run_example(example, target());
    for (int i = 0; i < 2 && files[i]; i++)
        ck_assert_msg(
            run_program((const char *[]){"/usr/bin/cmp", files[i], expected[i], nullptr}) == 0,
            "%s on %s: %s differs", example->name, target(), files[i]);
}

START_TEST(an_example_gives_the_generic_bytes)
{
    write_scene("left.pgm", 0);
    write_scene("right.pgm", 3);
    write_text("rig.yaml", "K: [99, 0, 75, 0, 99, 35, 0, 0, 1]\nD: [-0.1, 0, 0, 0]\n"
                           "R: [1, 0, 0, 0, 1, 0, 0, 0, 1]\n"
                           "P: [99, 0, 74, -9, 0, 99, 35, 0, 0, 0, 1, 0]\n");
    if (have_target())
        compare(&examples[_i]);
}
END_TEST

START_TEST(aloe_gives_the_generic_bytes)
{
    if (have_target() && have_test_data(__func__))
        compare(&aloe);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("examples");
    TCase *tests = add_scratch_case(suite, target());
    tcase_add_loop_test(tests, an_example_gives_the_generic_bytes, 0, COUNT(examples));
    if (is_on("VXLITE_TEST_FULL"))
        tcase_add_test(tests, aloe_gives_the_generic_bytes);
    return suite;
}

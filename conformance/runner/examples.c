/* The example graphs and programs, from files to files. */
#include <math.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "conformance/runner/rasters.h"

#define EXAMPLE(name) (VXL_SOURCE_DIR "/examples/" name ".yaml")
#define PROGRAM(name) (VXL_BINARY_DIR "/bin/example_" name)
#define SCENES TEST_DATA_DIR "/stereo/"

static double at(const struct vxy_raster *raster, size_t index)
{
    return vxy_load(raster->type, raster->samples, index * raster->channels);
}

/* The first channel. */
static double pixel_of(const char *path, size_t x, size_t y)
{
    struct vxy_raster raster = read_raster(path);
    double value = at(&raster, y * raster.width + x);
    free(raster.samples);
    return value;
}

/* A square of 200 on 0, from 16 to 47 each way, as square.png. */
static void write_square(void)
{
    write_text("square.yaml", "vxlite: 1\noutputs: [out]\ndata:\n"
                              "  out: {format: u8, size: [64, 64], value: 0}\n"
                              "  inside: {from: out, roi: {x: 16, y: 16, width: 32, height: 32}}\n"
                              "  paint: {like: inside, value: 200}\n"
                              "nodes: [{op: gaussian3x3, input: paint, output: inside}]\n");
    ASSERT_RUNS("run", "square.yaml", "out=square.png");
}

START_TEST(edges_sobel_and_warp_give_known_pixels)
{
    write_square();
    ASSERT_RUNS("run", EXAMPLE("edges"), "image=square.png", "edges=edges.png");
    ck_assert_double_eq(pixel_of("edges.png", 16, 32), 255);
    ck_assert_double_eq(pixel_of("edges.png", 32, 32), 0);

    ASSERT_RUNS("run", EXAMPLE("sobel"), "image=square.png", "gx=gx.npy", "gy=gy.npy", "--set",
                "size=7");
    ck_assert_double_eq(pixel_of("gx.npy", 47, 32), -200 * 10 * 64);
    ck_assert_double_eq(pixel_of("gy.npy", 32, 16), 200 * 10 * 64);

    ASSERT_RUNS("run", EXAMPLE("warp"), "image=square.png", "warped=warped.pgm", "--set",
                "matrix=[[1,0,10.5],[0,1,0],[0,0,1]]");
    ck_assert_double_eq(pixel_of("warped.pgm", 5, 16), 100);
    ck_assert_double_eq(pixel_of("warped.pgm", 6, 16), 200);
}

START_TEST(corners_are_written_and_read_back)
{
    write_square();
    ASSERT_RUNS("run", EXAMPLE("harris"), "image=square.png", "corners=corners.json",
                "overlay=overlay.png");
    write_text(
        "draw.yaml",
        "vxlite: 1\ninputs: {image: any, corners: {type: array}}\n"
        "nodes:\n- {op: draw_corners, input: image, corners: corners, radius: 4, output: out}\n"
        "- {op: harris_corners, input: image, threshold: 0.0001, min_distance: 5,\n"
        "   corners: found, num_corners: count}\n"
        "outputs: [out, found, count]\n");
    ASSERT_RUNS("run", "draw.yaml", "image=square.png", "corners=corners.json", "out=again.png",
                "found=found.csv", "count=count.json");
    ck_assert_double_eq(mean_difference("overlay.png", "again.png"), 0);
    ck_assert_double_eq(pixel_of("overlay.png", 12, 16), 255);
    ck_assert_str_eq(read_bytes("count.json", nullptr), "4\n");
    const char *table = read_bytes("found.csv", nullptr);
    ASSERT_HAS(table, "x,y,strength\n16,16,0.03677");

    ASSERT_RUNS("run", EXAMPLE("harris"), "image=square.png", "corners=none.json", "--set",
                "threshold=1");
    ck_assert_str_eq(read_bytes("none.json", nullptr), "[]\n");
}

START_TEST(the_c_examples_run)
{
    write_square();
    ck_assert_int_eq(run_program((const char *[]){PROGRAM("harris"), "square.png", nullptr}), 0);
    const char *text = read_bytes("stdout", nullptr);
    ASSERT_HAS(text, "4 corners\n");

    ck_assert_int_eq(run_program((const char *[]){PROGRAM("load_graph"), EXAMPLE("edges"),
                                                  "square.png", "c.png", nullptr}),
                     0);
    ASSERT_RUNS("run", EXAMPLE("edges"), "image=square.png", "edges=e.png", "--set",
                "threshold=48");
    ck_assert_double_eq(mean_difference("c.png", "e.png"), 0);

    ck_assert_int_eq(
        run_program((const char *[]){PROGRAM("stereo"), "square.png", "e.png", "c.png", nullptr}),
        0);
    ASSERT_RUNS("run", EXAMPLE("stereo"), "left=square.png", "right=e.png", "picture=p.png",
                "--set", "iterations=7");
    ck_assert_double_eq(mean_difference("c.png", "p.png"), 0);
}

/* 1.png to 3.png: the square moves by (3, 2) from each to the next. */
static void write_moving_square(void)
{
    write_square();
    ck_assert_int_eq(mkdir("frames", 0755), 0);
    ck_assert_int_eq(rename("square.png", "frames/1.png"), 0);
    const char *shift = "--set=matrix=[[1,0,-3],[0,1,-2],[0,0,1]]";
    ASSERT_RUNS("run", EXAMPLE("warp"), "image=frames/1.png", "warped=frames/2.png", shift);
    ASSERT_RUNS("run", EXAMPLE("warp"), "image=frames/2.png", "warped=frames/3.png", shift);
}

START_TEST(the_trackers_follow_the_first_corners)
{
    write_moving_square();
    ASSERT_RUNS("run", EXAMPLE("tracker"), "image=frames", "points=points.csv", "restarted=r.csv");
    assert_printed("points.csv", "1.png,0,16,16,");
    assert_printed("points.csv", "2.png,0,19,18,");
    assert_printed("points.csv", "3.png,0,53,51,");
    assert_printed("r.csv", "frames/1.png,0,1\nframes/2.png,0,0\nframes/3.png,0,0\n");
    ck_assert_int_eq(run_program((const char *[]){PROGRAM("tracker"), "frames/1.png",
                                                  "frames/2.png", "frames/3.png", nullptr}),
                     0);
    assert_printed("stdout", "3.png: 4 of 4 points, moved by (3.0, 2.0)\n");
}

START_TEST(the_photo_and_depth_examples_give_known_values)
{
    write_square();
    ASSERT_RUNS("run", EXAMPLE("thumbnail"), "image=square.png", "thumbnail=t.png",
                "--set=box=[99, 16]");
    struct vxy_raster small = read_raster("t.png");
    ck_assert(small.width == 16 && small.height == 16 && at(&small, 8 * 16 + 8) == 200);
    free(small.samples);

    /* As 16 bits, the square's value is 200 * 257. */
    ASSERT_RUNS("run", EXAMPLE("rgbd"), "depth=square.png", "half=half.npy", "dx=dx.npy");
    ck_assert_double_eq_tol(pixel_of("half.npy", 16, 16), 51.4, 1e-4);
    ck_assert_double_eq_tol(pixel_of("dx.npy", 16, 32), 4 * 51.4, 1e-3);

    write_text("h.json", "[[0.5, 0, -0.25], [0, 0.5, -0.25], [0, 0, 1]]");
    ASSERT_RUNS("run", EXAMPLE("inspection"), "image=square.png", "homography=h.json",
                "count=r.csv", "blobs=r.csv", "--set=crop={x: 8, y: 8, width: 48, height: 48}",
                "--set=size=[96, 96]", "--set=threshold=25700");
    assert_printed("r.csv", "\n1,1,");
    assert_printed("r.csv", ",16,16,64,64,47.5,47.5,");
}

/* The cameras are 0.12 apart, with a focal length of 50, and the scene is shifted by 4 pixels. */
START_TEST(the_robot_measures_depth_by_its_calibration)
{
    write_square();
    write_text("camera.yaml", "K: [50, 0, 32, 0, 50, 32, 0, 0, 1]\nD: [0, 0, 0, 0]\n"
                              "R: [1, 0, 0, 0, 1, 0, 0, 0, 1]\n"
                              "P: [50, 0, 32, -6, 0, 50, 32, 0, 0, 0, 1, 0]\n");
    ASSERT_RUNS("run", EXAMPLE("warp"), "image=square.png", "warped=right.png",
                "--set=matrix=[[1,0,4],[0,1,0],[0,0,1]]");
    ASSERT_RUNS("run", EXAMPLE("robot"), "left=square.png", "right=right.png",
                "left_camera=camera.yaml", "right_camera=camera.yaml", "depth=z.npy",
                "corners=c.csv", "--set=disparities=8");
    ck_assert_double_eq_tol(pixel_of("z.npy", 16, 32), 50 * 0.12 / 4, 0.1);
    assert_printed("c.csv", "\n16,16,");

    /* A principal point of its own moves the right view, and no depth. */
    write_text("right.yaml", "K: [50, 0, 32, 0, 50, 32, 0, 0, 1]\nD: []\n"
                             "R: [1, 0, 0, 0, 1, 0, 0, 0, 1]\n"
                             "P: [50, 0, 34, -6, 0, 50, 32, 0, 0, 0, 1, 0]\n");
    write_text("rig.yaml",
               "M1: &k [50, 0, 32, 0, 50, 32, 0, 0, 1]\nM2: *k\n"
               "D1: &d [0, 0, 0, 0]\nD2: *d\nR1: &r [1, 0, 0, 0, 1, 0, 0, 0, 1]\nR2: *r\n"
               "P1: [50, 0, 32, 0, 0, 50, 32, 0, 0, 0, 1, 0]\n"
               "P2: [50, 0, 34, -6, 0, 50, 32, 0, 0, 0, 1, 0]\n");
    static const char *const cameras[][2] = {{"left_camera=camera.yaml", "right_camera=right.yaml"},
                                             {"left_camera=rig.yaml", "right_camera=rig.yaml"}};
    for (int i = 0; i < COUNT(cameras); i++) {
        ASSERT_RUNS("run", EXAMPLE("robot"), "left=square.png", "right=right.png", cameras[i][0],
                    cameras[i][1], "depth=z.npy", "--set=disparities=8");
        ck_assert_double_eq_tol(pixel_of("z.npy", 16, 32), 50 * 0.12 / 4, 0.1);
    }
}

START_TEST(stereo_equals_opencv_on_aloe)
{
    if (!have_test_data(__func__))
        return;
    ASSERT_RUNS("run", EXAMPLE("stereo"), ("left=" SCENES "aloe/aloe-L.png"),
                ("right=" SCENES "aloe/aloe-R.png"), "disparity=d.png", "--set=disparities=64",
                "--set=iterations=8", "--set=levels=2", "--set=max_data=25",
                "--set=data_weight=0.1", "--set=max_discontinuity=15", "--set=jump=1");
    ck_assert_double_eq(mean_difference("d.png", SCENES "aloe/aloe-disp.png"), 0);
}

static const struct scene {
    const char *name, *setting;
    double scale, percent_wrong[2]; /* with stereo.yaml, and with stereo_depth.yaml */
} scenes[] = {
    {"tsukuba", "disparities=16", 16, {2.11, 1.94}},
    {"venus", "disparities=20", 8, {1.61, 0.71}},
    {"teddy", "disparities=60", 4, {12.90, 6.93}},
    {"cones", "disparities=60", 4, {10.10, 3.38}},
};

START_TEST(stereo_has_the_known_error_on_middlebury)
{
    if (!have_test_data(__func__))
        return;
    const struct scene *scene = &scenes[_i / 2];
    char folder[4096];
    snprintf(folder, sizeof folder, "%s%s", SCENES, scene->name);
    ck_assert_int_eq(symlink(folder, "scene"), 0);
    ASSERT_RUNS("run", _i % 2 ? EXAMPLE("stereo_depth") : EXAMPLE("stereo"), "left=scene/imL.png",
                "right=scene/imR.png", "disparity=d.npy", "--set", scene->setting);
    struct vxy_raster found = read_raster("d.npy");
    struct vxy_raster truth = read_raster("scene/groundtruth.png");
    struct vxy_raster mask = read_raster("scene/nonocc.png");
    double scored = 0;
    double wrong = 0;
    for (size_t i = 0; i < found.width * found.height; i++) {
        bool counts = at(&mask, i) == 255;
        scored += counts;
        wrong += counts && fabs(at(&found, i) - at(&truth, i) / scene->scale) > 1;
    }
    ck_assert_double_eq_tol(100 * wrong / scored, scene->percent_wrong[_i % 2], 0.005);
    free(found.samples);
    free(truth.samples);
    free(mask.samples);
}

void add_example_tests(Suite *suite)
{
    TCase *tests = add_scratch_case(suite, "examples");
    tcase_add_test(tests, edges_sobel_and_warp_give_known_pixels);
    tcase_add_test(tests, corners_are_written_and_read_back);
    tcase_add_test(tests, the_c_examples_run);
    tcase_add_test(tests, the_trackers_follow_the_first_corners);
    tcase_add_test(tests, the_photo_and_depth_examples_give_known_values);
    tcase_add_test(tests, the_robot_measures_depth_by_its_calibration);
    tcase_add_test(tests, stereo_equals_opencv_on_aloe);
    tcase_add_loop_test(tests, stereo_has_the_known_error_on_middlebury, 0, 2 * COUNT(scenes));
}

/* The vxlite command, run as a user runs it. */
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "conformance/runner/scratch.h"

static const char edges[] = VXL_SOURCE_DIR "/examples/edges.yaml";
static const char sobel[] = VXL_SOURCE_DIR "/examples/sobel.yaml";
static const char stereo[] = VXL_SOURCE_DIR "/examples/stereo.yaml";

/* It falls to the right, so gx is negative and gy is 0. */
static void write_inputs(void)
{
    write_text("in.pgm", "P2 4 3 255  9 9 0 0  9 9 0 0  9 9 0 0\n");
    write_text("in.ppm", "P3 4 3 255  9 9 9 9 9 9 0 0 0 0 0 0  9 9 9 9 9 9 0 0 0 0 0 0\n"
                         "9 9 9 9 9 9 0 0 0 0 0 0\n");
}

static void assert_no_temporary_files(void)
{
    glob_t found;
    ck_assert_int_eq(glob(".vxlite*", 0, nullptr, &found), GLOB_NOMATCH);
    globfree(&found);
}

static const struct {
    const char *arguments[7];
    int status;
    const char *text; /* in the standard output after success, and otherwise in the errors */
} calls[] = {
    {{"--help"}, 0, "Usage: vxlite run"},
    {{"run", "-h"}, 0, "Usage: vxlite run"},
    {{"--version"}, 0, VXL_VERSION},
    {{"nodes"}, 0, "harris_corners"},
    {{"nodes", "stereo_bp"}, 0, "s32, 1 to 512; default 64"},
    {{"targets"}, 0, "generic"},
    {{"manual"}, 0, "\\fB\\-\\-\\&all\\-fields"},
    {{"completion", "zsh"}, 0, "'*--set=[set one of the graph'\\''s params"},
    {{"completion", "csh"}, 2, "the choices are bash, zsh, fish"},
    {{"plan", edges, "--draw", "plan.gif"}, 2, "one of .svg .png .pdf .dot .gv, given"},
    {{"run", edges, "--trace", "image=in.pgm"}, 2, "ends in .json, given"},
    {{"plan", edges, "image=in.pgm"}, 0, "gaussian3x3"},
    {{"plan", edges, "image=in.pgm", "--module", VXL_TEST_MODULE}, 0, "gaussian3x3"},
    {{"bench", edges, "image=in.pgm", "--json", "--runs=3", "--threads=2"},
     0,
     "\"runs\": 3, \"threads\": 2"},
    {{"bench", edges, "image=in.pgm", "--json", "--runs=1"}, 0, "{\"median_ms\": "},
    {{}, 2, "Usage: vxlite run"},
    {{"rnu"}, 2, "did you mean 'run'?"},
    {{"run"}, 2, "expected a graph file"},
    {{"run", "image=in.pgm", "edges=out.png"}, 2, "a graph file first, given 'image=in.pgm'"},
    {{"nodes", "sobl"}, 2, "did you mean 'sobel'?"},
    {{"run", edges, "--thraeds", "2"}, 2, "did you mean 'threads'?"},
    {{"run", edges, "--threads", "0"}, 2, "from 1 to 256"},
    {{"run", edges, "--threads"}, 2, "--threads needs a value"},
    {{"run", edges, "--json"}, 2, "run does not take --json"},
    {{"run", edges, "--target", "cdua"}, 2, "did you mean 'cuda'?"},
    {{"run", edges, "--target", "gpu"}, 2, "the choices are cpu, opencl, cuda"},
    {{"plan", edges, "image=in.pgm", "--target=cpu", "--device=0"}, 2, "--device needs"},
    {{"run", edges, "--set", "threshold"}, 2, "KEY=VALUE"},
    {{"run", edges, "--set", "treshold=1"}, 2, "did you mean 'threshold'?"},
    {{"run", edges, "threshold=1"}, 2, "--set threshold=1"},
    {{"run", edges, "in.pgm"}, 2, "takes image=FILE edges=FILE"},
    {{"run", edges, "imgae=in.pgm"}, 2, "did you mean 'image'?"},
    {{"run", edges, "image=in.pgm", "image=in.pgm"}, 2, "bound twice"},
    {{"run", edges, "image=in.pgm"}, 2, "no output is bound"},
    {{"run", edges, "edges=out.png"}, 2, "add image=FILE"},
    {{"run", "gone.yaml"}, 1, "gone.yaml: No such file"},
    {{"run", edges, "image=gone.png", "edges=out.png"}, 1, "gone.png: No such file"},
    /* The output is reported, though the input is missing too. */
    {{"run", edges, "image=gone.png", "edges=out.gif"}, 1, "out.gif: expected the image"},
    {{"run", edges, "image=gone.png", "edges=no/out.png"}, 1, "the folder no/"},
    {{"run", edges, "image=in.pgm", "edges=./in.pgm"}, 1, "may not overwrite the input"},
    {{"run", sobel, "image=in.pgm", "gx=out.png", "gy=./out.png"}, 1, "the same file"},
    {{"run", edges, "image=in.pgm", "edges=out.png", "--set", "threshold=256"},
     1,
     "in the value set for 'threshold'"},
    {{"run", sobel, "image=in.pgm", "gx=out.png", "--set", "size=4"}, 1, "sobel.yaml:11:5: "},
    {{"run", stereo, "left=in.pgm", "right=in.ppm", "disparity=out.png"},
     1,
     "right=in.ppm was read as 4x3 rgb (colour)"},
};

START_TEST(calls_end_as_documented)
{
    const char *arguments[9] = {COMMAND};
    memcpy(arguments + 1, calls[_i].arguments, sizeof calls[_i].arguments);
    write_inputs();
    int status = run_program(arguments);
    ck_assert_msg(status == calls[_i].status, "exit %d: %s", status, read_bytes("stderr", nullptr));
    assert_printed(status == 0 ? "stdout" : "stderr", calls[_i].text);
    ck_assert_int_ne(access("out.png", F_OK), 0);
    assert_no_temporary_files();
}

START_TEST(a_failed_run_leaves_every_file_as_it_was)
{
    write_inputs();
    write_text("gx.png", "old gx");
    write_text("gy.png", "old gy");
    write_text("g.yaml", "vxlite: 1\ninputs: {image: u8}\noutputs: [gy, gx]\n"
                         "nodes: [{op: sobel3x3, input: image, output_x: gx, output_y: gy}]");
    ck_assert_int_eq(VXLITE("run", "g.yaml", "image=in.pgm", "gy=gy.png", "gx=gx.png"), 1);
    assert_printed("stderr", "use .npy");
    assert_printed("gx.png", "old gx");
    assert_printed("gy.png", "old gy");
    assert_no_temporary_files();
}

START_TEST(a_failed_write_keeps_the_old_file)
{
    write_text("old.npy", "old");
    write_text("g.yaml", "vxlite: 1\noutputs: [flat]\n"
                         "data: {flat: {format: u8, size: [2000, 1000], value: 1}}");
    struct rlimit before;
    ck_assert_int_eq(getrlimit(RLIMIT_FSIZE, &before), 0);
    ck_assert_int_eq(setrlimit(RLIMIT_FSIZE, &(struct rlimit){1 << 20, before.rlim_max}), 0);
    int status = VXLITE("run", "g.yaml", "flat=old.npy");
    ck_assert_int_eq(setrlimit(RLIMIT_FSIZE, &before), 0);
    ck_assert_int_eq(status, 1);
    assert_printed("stderr", "old.npy: File too large");
    assert_printed("old.npy", "old");
    assert_no_temporary_files();
}

START_TEST(an_output_keeps_its_link_and_its_mode)
{
    struct stat info;
    write_inputs();
    write_text("caf\xC3\xA9 1.pgm", "old");
    ck_assert_int_eq(chmod("caf\xC3\xA9 1.pgm", 0640), 0);
    ck_assert_int_eq(symlink("caf\xC3\xA9 1.pgm", "link.PGM"), 0);
    ASSERT_RUNS("run", edges, "image=in.pgm", "edges=link.PGM");
    assert_printed("caf\xC3\xA9 1.pgm", "P5\n4 3\n255\n");
    ck_assert(stat("link.PGM", &info) == 0 && (info.st_mode & 0777) == 0640);
    assert_no_temporary_files();
    ck_assert_int_eq(VXLITE("run", edges, "image=caf\xC3\xA9 1.pgm", "edges=link.PGM"), 1);
}

/* "second" is like "first", and "out" is its first pixel. */
static int run_with_model(const char *formats, const char *first, const char *second)
{
    char text[256];
    snprintf(text, sizeof text,
             "vxlite: 1\ninputs: {second: {like: first}, first: %s}\noutputs: [out]\n"
             "data: {out: {from: second, roi: {x: 0, y: 0, width: 1, height: 1}}}",
             formats);
    write_text("g.yaml", text);
    return VXLITE("run", "g.yaml", first, second, "out=out.pnm");
}

START_TEST(an_input_takes_the_format_of_the_image_that_it_is_like)
{
    write_inputs();
    ck_assert_int_eq(run_with_model("u8", "first=in.pgm", "second=in.ppm"), 0);
    assert_printed("out.pnm", "P5\n1 1\n255\n\t");
    ck_assert_int_eq(run_with_model("[u8, rgb]", "first=in.ppm", "second=in.ppm"), 0);
    assert_printed("out.pnm", "P6\n");
    ck_assert_int_eq(run_with_model("any", "first=in.pgm", "second=in.ppm"), 1);
    assert_printed("stderr", "'second': expected u8, given rgb");
}

START_TEST(the_node_reference_is_up_to_date)
{
    ASSERT_RUNS("nodes", "--markdown");
    char *generated = strdup(read_bytes("stdout", nullptr));
    bool same = strcmp(generated, read_bytes(VXL_SOURCE_DIR "/docs/nodes.md", nullptr)) == 0;
    free(generated);
    ck_assert_msg(same,
                  "An op, a key or a default has changed. If that was meant, run scripts/refresh");
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("command");
    TCase *tests = add_scratch_case(suite, "command");
    tcase_add_loop_test(tests, calls_end_as_documented, 0, COUNT(calls));
    tcase_add_test(tests, a_failed_run_leaves_every_file_as_it_was);
    tcase_add_test(tests, a_failed_write_keeps_the_old_file);
    tcase_add_test(tests, an_output_keeps_its_link_and_its_mode);
    tcase_add_test(tests, an_input_takes_the_format_of_the_image_that_it_is_like);
    tcase_add_test(tests, the_node_reference_is_up_to_date);
    add_example_tests(suite);
    add_seeing_tests(suite);
    return suite;
}

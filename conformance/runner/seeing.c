/* plan --draw, run --trace and run --dump. */
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "conformance/runner/scratch.h"

static const char edges[] = VXL_SOURCE_DIR "/examples/edges.yaml";
static const char picture[] = "P2 4 3 255  200 200 0 0  200 200 0 0  200 200 0 0\n";

static int count_in(const char *path, const char *part)
{
    int count = 0;
    for (const char *at = read_bytes(path, nullptr); (at = strstr(at, part)); at++)
        count++;
    return count;
}

static void assert_same_files(const char *first, const char *second)
{
    ck_assert_int_eq(run_program((const char *[]){"/usr/bin/cmp", first, second, nullptr}), 0);
}

START_TEST(a_plan_is_drawn_as_dot_or_as_a_picture)
{
    write_text("in.pgm", picture);
    write_text("g.yaml", "vxlite: 1\ninputs: {image: u8}\noutputs: [out]\nnodes:\n"
                         "- {op: gaussian3x3, input: image, output: smooth}\n"
                         "- {op: gaussian3x3, input: smooth, output: out}\n");
    ASSERT_RUNS("plan", "g.yaml", "image=in.pgm", "--draw", "-");
    rename("stdout", "printed.dot");
    ASSERT_RUNS("plan", "g.yaml", "image=in.pgm", "--draw", "plan.dot");
    assert_same_files("printed.dot", "plan.dot");
    ASSERT_RUNS("plan", "g.yaml", "image=in.pgm", "--draw", "a $b;.SVG");
    ck_assert_str_eq(read_bytes("stderr", nullptr), "");
    assert_printed("a $b;.SVG", ">4x3, 2 stages fused</text>");
    assert_printed("a $b;.SVG", ">image</text>");
}

START_TEST(a_drawing_that_fails_keeps_the_old_file)
{
    write_text("in.pgm", picture);
    ASSERT_RUNS("run", edges, "image=in.pgm", "edges=in.png");
    ck_assert_int_eq(VXLITE("plan", edges, "image=in.png", "--draw", "in.png"), 1);
    assert_printed("stderr", "may not overwrite the input");
    write_text("plan.svg", "old");
    ck_assert_int_eq(run_program((const char *[]){"/usr/bin/env", "PATH=.", COMMAND, "plan", edges,
                                                  "image=in.pgm", "--draw=plan.svg", nullptr}),
                     1);
    assert_printed("stderr", "install graphviz");
    ck_assert_str_eq(read_bytes("plan.svg", nullptr), "old");
}

START_TEST(a_trace_has_each_frames_work)
{
    mkdir("in", 0777);
    write_text("in/a.pgm", picture);
    write_text("in/b \"\\.pgm", picture);
    write_text("in/c.pgm", "P2 4");
    ck_assert_int_eq(VXLITE("run", edges, "image=in", "edges=out/{name}.png", "--trace=t.json"), 1);
    ck_assert_int_eq(count_in("t.json", "\"name\": \"decode\""), 3);
    ck_assert_int_eq(count_in("t.json", "\"name\": \"verify\""), 1);
    ck_assert_int_eq(count_in("t.json", "\"name\": \"compute\""), 2);
    ck_assert_int_eq(count_in("t.json", "\"name\": \"gaussian3x3 + sobel"), 2);
    ck_assert_int_eq(count_in("t.json", "\"name\": \"encode\""), 2);
    assert_printed("t.json", "\"file\": \"in/b \\\"\\\\.pgm\"");
    assert_printed("t.json", "}}\n]}\n");
    ASSERT_RUNS("run", edges, "image=in", "edges={name}.png", "--trace=t.json", "--shard=0/2");
    ck_assert_int_eq(count_in("t.0-of-2.json", "\"name\": \"decode\""), 2);
}

START_TEST(a_trace_overwrites_nothing_of_the_job)
{
    const char *harris = VXL_SOURCE_DIR "/examples/harris.yaml";
    write_text("in.pgm", picture);
    ck_assert_int_eq(VXLITE("run", harris, "image=in.pgm", "corners=c.json", "--trace=./c.json"),
                     1);
    assert_printed("stderr", "'corners' and the trace would go to the same file");
    ck_assert_int_eq(symlink("in.pgm", "link.json"), 0);
    ck_assert_int_eq(VXLITE("run", harris, "image=in.pgm", "corners=c.json", "--trace=link.json"),
                     1);
    assert_printed("stderr", "may not overwrite the input");
    ck_assert_int_eq(VXLITE("run", harris, "image=in.pgm", "corners=c.json", "--trace=no/t.json"),
                     1);
    ck_assert_int_ne(access("c.json", F_OK), 0);
}

START_TEST(a_dump_changes_no_other_result)
{
    write_text("in.pgm", picture);
    write_text("g.yaml", "vxlite: 1\ninputs: {image: u8}\noutputs: [out]\nnodes:\n"
                         "- {op: gaussian3x3, input: image, output: smooth, border: replicate}\n"
                         "- {op: sobel, input: smooth, output_x: gx, output_y: gy}\n"
                         "- {op: magnitude, grad_x: gx, grad_y: gy, output: out}\n");
    ASSERT_RUNS("run", "g.yaml", "image=in.pgm", "out=plain.npy");
    ASSERT_RUNS("run", "g.yaml", "image=in.pgm", "out=dumped.npy", "--dump", "smooth=smooth.pgm",
                "--dump", "gx=gx.png", "--view", "gx");
    assert_same_files("plain.npy", "dumped.npy");
    assert_printed("smooth.pgm", "P5\n4 3\n255\n\xC8\x96\x32");
    assert_printed("gx.png", "PNG");
    ASSERT_RUNS("run", "g.yaml", "image=in.pgm", "--dump", "out=alone.npy");
    assert_same_files("plain.npy", "alone.npy");
    ck_assert_int_eq(VXLITE("run", "g.yaml", "image=in.pgm", "--dump", "smoth=s.png"), 2);
    assert_printed("stderr", "did you mean 'smooth'?");
    ck_assert_int_eq(VXLITE("run", "g.yaml", "--dump", "image=in.pgm", "out=s.npy"), 2);
    assert_printed("stderr", "'image' is already an input");
}

void add_seeing_tests(Suite *suite)
{
    TCase *tests = add_scratch_case(suite, "seeing");
    tcase_add_test(tests, a_plan_is_drawn_as_dot_or_as_a_picture);
    tcase_add_test(tests, a_drawing_that_fails_keeps_the_old_file);
    tcase_add_test(tests, a_trace_has_each_frames_work);
    tcase_add_test(tests, a_trace_overwrites_nothing_of_the_job);
    tcase_add_test(tests, a_dump_changes_no_other_result);
}

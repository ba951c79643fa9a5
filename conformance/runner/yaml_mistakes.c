/* Each mistake in a graph file is reported with its place and its cause. */
#include <stdio.h>

#include <vxlite/vxlite_yaml.h>

#include "conformance/runner/scratch.h"

/* Two lines, which leave the loader nothing to ask for. */
#define HEAD "vxlite: 1\ninputs: {in: {format: u8, size: [8, 6]}}\n"
#define TAIL "\noutputs: [out]\n"
/* The node starts at line 4, column 3. */
#define NODE(keys) HEAD "nodes:\n- {" keys "}" TAIL
#define BLUR "op: gaussian3x3, input: in, output: out"
#define WARP "op: warp_affine, input: in, output: out"
#define THRESHOLD "op: threshold, input: in, output: out, threshold: "
/* The declarations start at line 3, column 8. */
#define DATA(entries) HEAD "data: {" entries "}\nnodes: [{" BLUR "}]" TAIL
#define ROI "roi: {x: 0, y: 0, width: 4, height: 4}"

static const struct {
    const char *text, *place, *cause;
} mistakes[] = {
    {"", "1:1", "given nothing"},
    {"- 1", "1:1", "expected a mapping, given a list of 1"},
    {"outputs: [out]", "1:1", "'vxlite: 1'"},
    {"vxlite: 2\nnew: 1", "1:9", "expected the format version 1, given '2'"},
    {HEAD "node: []", "3:1", "unknown key 'node'; did you mean 'nodes'?"},
    {HEAD "inputs: {}", "3:1", "repeated key 'inputs' (the first is on line 2)"},
    {HEAD "nodes:\n\t- op: gray", "4:1", "found a tab"},
    {HEAD "nodes:\n- op: gray\n    input: in", "5:10", "check the indentation"},
    {HEAD "nodes:\n- op: gray\n input: in", "5:2", "check the indentation"},
    {HEAD "outputs: [a\nnodes: 1", "4:6", "expected ',' or ']'"},
    {HEAD "# caf\xE9 au lait\n", "3:7", "UTF-8"},
    {"vxlite:\xC2\xA0"
     "1\nnodes: []",
     "1:1", "no-break space"},
    {"```yaml\n" HEAD, "1:1", "found '`'"},
    {HEAD "---\na: 1", "3:1", "given a second"},
    {HEAD "data: &a {b: *a}", "3:14", "inside its own anchor"},
    {HEAD "data: *b", "3:7", "has no anchor"},
    {HEAD "nodes: {op: gray}", "3:8", "expected a list of nodes"},
    {HEAD, "1:1", "has no outputs"},
    {HEAD "outputs: [in]", "3:11", "already an input"},
    {HEAD "nodes: [{" BLUR "}]\noutputs: [otu]", "4:11", "did you mean 'out'?"},
    {NODE("op: gausian3x3"), "4:8", "unknown op 'gausian3x3'; did you mean 'gaussian3x3'?"},
    {NODE("input: in"), "4:3", "the key 'op' is missing"},
    {NODE("op: gaussian3x3, output: out"), "4:3", "gaussian3x3: the key 'input' is missing"},
    {NODE("op: gaussian3x3, inptu: in"), "4:21", "did you mean 'input'?"},
    {NODE("op: gaussian3x3, input: im, output: out"), "4:28", "did you mean 'in'?"},
    {NODE("op: gaussian3x3, input: 'in[1]', output: out"), "4:28",
     "the image 'in' has no elements"},
    {NODE("op: gaussian3x3, input: 'in[x]', output: out"), "4:28", "such as pyramid[2]"},
    {NODE("op: gaussian3x3, input: in[1], output: out"), "4:30", "needs its quotes"},
    {NODE("op: gaussian3x3, input: in, output: 'out[*]'"), "4:40",
     "no input says what 'out' is like"},
    {NODE("op: gaussian_pyramid, input: in, gaussian: out"), "4:47",
     "declare it as {type: pyramid} with its levels"},
    {NODE("op: table_lookup, input: in, output: out, lut: [1, 256]"), "4:51", "(u8), given 256"},
    {NODE("op: match_template, input: in, output: out, template: {file: t.png}"), "4:65",
     "only as an input"},
    {HEAD "data: {out: {type: distribution, offset: 0.5}}\nnodes: [{op: histogram, input: in, "
          "distribution: out}]" TAIL,
     "3:42", "given 0.5"},
    {NODE("op: table_lookup, input: in, output: out, lut: 3"), "4:51", "a list of entries"},
    {NODE("op: hough_lines_p, input: in, lines: out, params: {rho: 1}"), "4:54",
     "'theta' is missing"},
    {NODE("op: fast_corners, input: in, corners: out, nonmax_suppression: yes"), "4:67",
     "expected true or false, given 'yes'"},
    {NODE("op: my.kernel, inputs: [in], outputs: [out]"), "4:3", "nor a kernel that is loaded"},
    {NODE("op: gaussian3x3, input: in, output: in}\n- {" BLUR), "4:32", "'in' is an input"},
    {NODE(BLUR "}\n- {" BLUR), "5:32", "second writer here; the first is on line 4"},
    {NODE("op: gray, input: a, output: out}\n- {op: gray, input: out, output: a"), "5:14",
     "a cycle: out -> a -> out"},
    {NODE(BLUR ", border: miror"), "4:53", "did you mean 'mirror'?"},
    {NODE(BLUR ", border: {constant: 256}"), "4:64", "from 0 to 255 (u8), given 256"},
    {NODE(BLUR ", border: {constant: [1, 2]}"), "4:64", "a list of 1 for u8"},
    {NODE(BLUR ", target: cdua"), "4:53", "did you mean 'cuda'?"},
    {NODE(BLUR ", name: $nam") "params: {name: a}", "4:51", "did you mean 'name'?"},
    {NODE(BLUR ", name: $n") "params: {n: }", "6:10", "must be set"},
    {NODE(BLUR) "params: {n: [$n]}", "6:14", "cannot use another param"},
    {NODE("op: sobel, input: in, output_x: out, size: 4"), "4:41", "parameter \"size\""},
    {NODE("op: sobel, input: in, output_x: out, size: 3.5"), "4:47", "a whole number"},
    {NODE("op: sobel, input: in, output_x: out, size: '3,0'"), "4:47", "a number, given '3,0'"},
    {NODE("op: magnitude, output: out, grad_x: in, grad_y: in"), "4:32", "given u8"},
    {NODE("op: sobel, input: in, output_x: a, size: 4}\n- {" BLUR), "4:39", "parameter \"size\""},
    {NODE(WARP ", matrix: [[1, 0], [0, 1], [0, 0]]"), "4:53",
     "2 rows and 3 columns, given 3 and 2"},
    {NODE(WARP ", matrix: [[1, 0, 0], [0, 1]]"), "4:65", "a row as long as the first"},
    {NODE(WARP ", matrix: [1, 0, 0, 0, 1, 0]"), "4:53", "a list of rows"},
    {NODE(WARP ", matrix: [[1e39, 0, 0], [0, 1, 0]]"), "4:53", "(f32), given 1e+39"},
    {NODE(WARP ", interpolation: bilnear, matrix: [[1, 0, 0], [0, 1, 0]]"), "4:60",
     "did you mean 'bilinear'?"},
    {NODE(THRESHOLD "level") "params: {level: 3}", "4:54", "'level' is a param; write $level"},
    {NODE(THRESHOLD "300"), "4:54", "from 0 to 255 (u8), given 300"},
    {NODE(THRESHOLD "{lower: 1}"), "4:54", "{lower: N, upper: N}"},
    {NODE(THRESHOLD "{lower: 2, upper: 1}"), "4:54", "at most upper"},
    {NODE("op: harris_corners, input: in, corners: a}\n- {op: gray, input: a, output: out"), "5:21",
     "expected data of type image, given the array 'a'"},
    {DATA("a: rbg"), "3:11", "did you mean 'rgb'?"},
    {DATA("in: u8"), "3:8", "already declared on line 2"},
    {DATA("a: {type: pyramid, levels: 2}"), "3:8", "declared without a size"},
    {DATA("a: {type: pyramid, like: in, levels: 2}, b: {from: 'a[2]'}"), "3:59",
     "an index from 0 to 1 for 'a', given 2"},
    {DATA("a: {type: delay, of: in}, b: {from: 'a[1]'}"), "3:44", "an index from -1 to 0"},
    {DATA("a: {type: delay}"), "3:11", "the key 'of' is missing"},
    {DATA("a: {type: delay, of: in}, b: {from: a, " ROI "}"), "3:44", "an element is written a[0]"},
    {DATA("a: {type: matrix, shape: [2, 2], value: [[1, 2]]}"), "3:48",
     "shape (2, 2), given (1, 2)"},
    {DATA("a: {type: matrix, value: {rows: 2, cols: 2, data: [1]}}"), "3:58",
     "shape (2, 2), given 1"},
    {DATA("a: {type: matrix, pattern: disc, shape: [3, 3]}"), "3:35", "did you mean 'disk'?"},
    {DATA("a: {type: remap, value: [[[1, 2, 3]]]}"), "3:32", "(rows, columns, 2), given (1, 1, 3)"},
    {DATA("a: {type: tensor, shape: [4000000000, 4000000000], value: 0}"), "3:66", "more memory"},
    {HEAD "data: {d: {type: delay, of: out}}\n"
          "nodes: [{op: add, input1: in, input2: 'd[-1]', output: out}]" TAIL,
     "4:31", "what 'out' is like follows from itself"},
    {HEAD "data: {d: {type: delay, of: in}}\nnodes: [{op: not, input: d, output: out}]" TAIL,
     "4:26", "expected a slot such as 'd[-1]'"},
    {NODE("op: resize, input: in, output: out"), "4:27", "'out' needs a size"},
    {NODE("op: scale_image, input: in, output: out"), "4:32", "'out' needs a size"},
    {DATA("a: {from: in, channel: y}"), "3:31", "channel_extract takes any"},
    {DATA("a: {size: [0, 1]}"), "3:19", "from 1 to 1048576"},
    {DATA("a: {scale: 2}"), "3:12", "needs the key 'like'"},
    {DATA("a: {like: in, size: [1, 1]}"), "3:22", "not both"},
    {DATA("a: {like: b}, b: {like: a}"), "3:8", "a cycle"},
    {DATA("a: {from: in, roi: {x: 5, y: 0, width: 4, height: 4}}"), "3:22", "which is 8x6"},
    {DATA("out: {from: in, " ROI "}"), "4:38", "'in' is an input"},
    {DATA("out: {size: [4, 4]}"), "4:38", "parameter \"output\""},
    {DATA("a: {type: matrix, file: gone.npy}"), "3:8", "gone.npy: No such file"},
    {HEAD "data: {a: {like: in}}\nnodes: [{op: gray, input: a, output: out}]" TAIL, "4:20",
     "no node writes it"},
    {HEAD "data: {a: {from: out, " ROI "}}\nnodes:\n- {" BLUR
          "}\n- {op: gray, input: in, output: a}" TAIL,
     "6:25", "it overlaps 'out'"},
    {"vxlite: 1\ninputs: {in: u8}\nnodes: [{" BLUR "}]" TAIL, "2:10", "nothing is bound"},
};

static const char *refusal(void)
{
    vxl_graph_file file;
    ck_assert_ptr_null(vxlLoadGraph(context, "g.yaml", nullptr, nullptr, &file));
    ck_assert_ptr_null(file);
    return vxlGetLoadError();
}

START_TEST(a_mistake_has_a_place_and_a_cause)
{
    char start[32];
    snprintf(start, sizeof start, "g.yaml:%s: ", mistakes[_i].place);
    write_text("g.yaml", mistakes[_i].text);
    const char *error = refusal();
    ASSERT_HAS(error, mistakes[_i].cause);
    ck_assert_msg(strstr(error, start) == error, "expected \"%s\" to start \"%s\"", start, error);
}

void add_mistake_tests(Suite *suite)
{
    TCase *tests = add_scratch_case(suite, "mistakes");
    tcase_add_loop_test(tests, a_mistake_has_a_place_and_a_cause, 0, COUNT(mistakes));
}

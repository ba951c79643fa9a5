/* Folders, patterns, templates and tables. */
#include <stdio.h>
#include <unistd.h>

#include "conformance/runner/footage.h"

START_TEST(a_batch_gives_the_files_of_single_runs)
{
    write_footage(true);
    ASSERT_SHELL("mkdir one; for i in 1 2 3 12; do\n"
                 "run $E/edges.yaml image=in/$i.pgm edges=one/$i.png; done\n"
                 "touch in/notes.txt in/.hidden.png; mkdir in/sub.png\n"
                 "run $E/edges.yaml image=in edges=out/deep/ --threads 4\n"
                 "for i in 1 2 3 12; do cmp one/$i.png out/deep/$i.png; done\n"
                 "test $(ls -A out/deep | wc -l) = 12");
    assert_printed("stderr", "12 of 12 done");
    assert_printed("stderr", "verified 2 times");
    assert_printed("stderr", "image=in leaves out 1 file of another kind, such as in/notes.txt");
}

START_TEST(a_tilde_is_the_home_folder)
{
    write_footage(false);
    ASSERT_SHELL("export HOME=$PWD; run g.yaml 'image=~/in/*.pgm' 'copy=~/out/{name}.pgm'\n"
                 "diff -r in out");
}

START_TEST(templates_name_the_outputs)
{
    write_footage(false);
    ASSERT_SHELL("mkdir -p 'tr[i]p/a b' 'tr[i]p/caf\xC3\xA9'; cp in/1.pgm 'tr[i]p/a b/x.PGM'\n"
                 "cp in/2.pgm 'tr[i]p/caf\xC3\xA9/x.PGM'\n"
                 "run g.yaml 'image=tr[i]p/*/x.PGM' 'copy=out/{name}.{ext}' "
                 "'count=n/{{{index:2}}}-{match}.json'\n"
                 "diff -r 'tr[i]p' out; ls n");
    ck_assert_str_eq(read_bytes("stdout", nullptr), "{00}-a b.json\n{01}-caf\xC3\xA9.json\n");
}

START_TEST(a_table_is_in_input_order)
{
    write_footage(true);
    ASSERT_SHELL("run g.yaml image=in corners=c.csv count=n.jsonl --threads 5\n"
                 "echo source,frame,x,y,strength >expected; for i in $(seq 12); do\n"
                 "run g.yaml image=in/$i.pgm corners=one.csv\n"
                 "sed \"1d; s|^|in/$i.pgm,0,|\" one.csv >>expected; done; diff expected c.csv");
    assert_printed("c.csv", "\nin/10.pgm,0,");
    assert_printed("n.jsonl", "{\"source\": \"in/9.pgm\", \"frame\": 0, \"count\": 4}\n"
                              "{\"source\": \"in/10.pgm\", \"frame\": 0, \"count\": 4}\n");
}

START_TEST(outputs_share_a_table_and_names_are_escaped)
{
    write_footage(false);
    ck_assert_int_eq(rename("in/1.pgm", "in/x,\"\\\n\xC3\xA9\xFF.pgm"), 0);
    ASSERT_SHELL("for t in t.csv t.jsonl; do\n"
                 "run g.yaml 'image=in/x*' corners=$t count=$t --set threshold=1e9; done");
    ck_assert_str_eq(read_bytes("t.csv", nullptr),
                     "source,frame,corners.x,corners.y,corners.strength,count\n"
                     "\"in/x,\"\"\\\n\xC3\xA9\xFF.pgm\",0,,,,0\n");
    ck_assert_str_eq(read_bytes("t.jsonl", nullptr),
                     "{\"source\": \"in/x,\\\"\\\\\\u000a\xC3\xA9\\udcff.pgm\", \"frame\": 0, "
                     "\"corners\": [], \"count\": 0}\n");
}

START_TEST(a_path_is_no_formula)
{
    write_footage(false);
    ASSERT_SHELL("for n in =1 +1 -1 @a,b 'a;=1'; do cp in/1.pgm \"./$n.pgm\"; done\n"
                 "run g.yaml 'image=*.pgm' count=n.csv");
    ck_assert_str_eq(read_bytes("n.csv", nullptr),
                     "source,frame,count\n./+1.pgm,0,4\n./-1.pgm,0,4\n./=1.pgm,0,4\n"
                     "\"./@a,b.pgm\",0,4\n\"a;=1.pgm\",0,4\n");
}

START_TEST(values_are_matched_with_their_images)
{
    write_footage(false);
    write_text("w.yaml", "vxlite: 1\ninputs: {image: u8, m: {type: matrix}, t: {type: threshold}}\n"
                         "outputs: [out]\nnodes:\n"
                         "- {op: warp_affine, input: image, matrix: m, output: moved}\n"
                         "- {op: threshold, input: moved, threshold: t, output: out}\n");
    ASSERT_SHELL("mkdir m one; for i in $(seq 12); do\n"
                 "echo \"[[1, 0, $i], [0, 1, -$i]]\" >m/$i.json; echo $((32 - i)) >t_$i.yaml\n"
                 "run w.yaml image=in/$i.pgm m=m/$i.json t=t_$i.yaml out=one/$i.png; done\n"
                 "run w.yaml image=in m=m 't=t_*.yaml' out=out/; diff -r one out");
    assert_printed("stderr", "verified 1 time");
    ck_assert_int_eq(shell("rm m/7.json; run w.yaml image=in m=m t=t_1.yaml out=none/"), 1);
    assert_printed("stderr", "in/7.pgm: m=m has no file to match the name '7'");
    ck_assert_int_ne(access("none", F_OK), 0);
}

/* The lists differ in length, so that an array has to grow. */
START_TEST(keypoints_come_back_from_csv)
{
    write_footage(false);
    write_text("d.yaml", "vxlite: 1\ninputs: {image: u8, corners: {type: array}}\noutputs: [out]\n"
                         "nodes: [{op: draw_corners, input: image, corners: corners, radius: 4,\n"
                         "         output: out}]");
    ASSERT_SHELL("run g.yaml image=in 'corners=c/{name}.csv' --all-fields\n"
                 "run g.yaml image=in corners=j/; echo x,y >c/1.csv; echo [] >j/1.json\n"
                 "printf '\\357\\273\\277\"x\",\"y\"\\r\\n5, 6\\r\\n' >c/5.csv\n"
                 "echo '[{x: 5, y: 6}]' >j/5.json\n"
                 "run d.yaml image=in corners=c out=a/; run d.yaml image=in corners=j out=b/\n"
                 "run $E/harris.yaml image=in/7.pgm overlay=7.png; diff -r a b; cmp 7.png a/7.png");
    assert_printed("c/2.csv", "x,y,strength,scale,orientation,tracking_status,error\n");
    write_text("bad.csv", "x,y\n1,2\n3,four\n");
    ck_assert_int_eq(shell("run d.yaml image=in/1.pgm corners=bad.csv out=o.png"), 1);
    assert_printed("stderr", "bad.csv:3:3: ");
}

START_TEST(a_bad_file_is_reported_and_skipped)
{
    write_footage(false);
    ASSERT_SHELL("rm in/4.pgm; run g.yaml image=in copy=good/ corners=good/c.csv");
    write_text("in/4.pgm", "P5 64 48 255\nshort");
    ck_assert_int_eq(shell("run g.yaml image=in copy=out/ corners=out/c.csv"), 1);
    assert_printed("stderr", "in/4.pgm: the file is truncated");
    assert_printed("stderr", "11 of 12 done, 1 failed");
    ASSERT_SHELL("diff -r good out");
}

START_TEST(a_mistake_in_the_graph_is_reported_once)
{
    write_footage(true);
    write_text("bad.yaml", "vxlite: 1\ninputs: {image: u8}\noutputs: [out]\ndata: {out: rgb}\n"
                           "nodes: [{op: not, input: image, output: out}]");
    ASSERT_SHELL("run bad.yaml image=in out=out/ --threads 4 2>log || test $? = 1\n"
                 "test $(grep -c 'bad.yaml:5' log) = 1");
    assert_printed("log", "every file would fail");
}

/* The first file is too narrow for the ROI. */
START_TEST(a_refusal_of_one_size_does_not_stop_the_batch)
{
    write_footage(false);
    write_text("in/0.pgm", "P2 1 1 255 0");
    write_text("crop.yaml", "vxlite: 1\ninputs: {image: u8}\noutputs: [out]\n"
                            "data: {out: {from: image, roi: {x: 0, y: 0, width: 9, height: 1}}}");
    ck_assert_int_eq(shell("run crop.yaml image=in out=out/"), 1);
    assert_printed("stderr", "12 of 13 done, 1 failed");
}

START_TEST(signed_images_can_be_viewed)
{
    write_text("in.pgm", "P2 6 1 255  0 0 100 100 50 50\n");
    ASSERT_SHELL("run $E/sobel.yaml image=in.pgm gx=own.pgm --view gx\n"
                 "run $E/sobel.yaml image=in.pgm gx=set.pgm --view gx=-255:255");
    ck_assert_str_eq(read_bytes("own.pgm", nullptr), "P5\n6 1\n255\n\x80\xFF\xFF\x40\x40\x80");
    ck_assert_str_eq(read_bytes("set.pgm", nullptr), "P5\n6 1\n255\n\x80\xFF\xFF\x1C\x1C\x80");
}

static const struct {
    const char *line;
    int status;
    const char *text;
} refusals[] = {
    {"run g.yaml image=in copy=o.png", 1, "for in/1.pgm and for in/2.pgm; put {name}"},
    {"run g.yaml image=in corners=o.json", 1, "or use .csv or .jsonl"},
    {"cp in/1.pgm in/1.png; run g.yaml image=in copy=o/", 1, "put {name} and {ext}"},
    {"run g.yaml image=in 'copy=in/{name}.pgm'", 1, "may not overwrite the input in/1.pgm"},
    {"mkdir l; ln in/9.pgm l/2.png; run g.yaml image=in copy=l", 1, "the input in/9.pgm"},
    {"run g.yaml image=in 'copy=o/../in/{name}_e.png'", 1, "would become an input of image=in"},
    {"run g.yaml 'image=in/*.jpg' copy=o/", 1, "in/*.jpg: no file matches"},
    {"run g.yaml 'image=**/*.pgm' copy=o/", 1, "write */ for each level"},
    {"mkdir e; run g.yaml image=e copy=o/", 1, "the folder has no images"},
    {"sed 's/\\<count\\>/frame/' g.yaml >f.yaml; run f.yaml image=in frame=o.jsonl", 2,
     "a key 'frame' of its own"},
    {"run g.yaml image=in copy=o", 1, "a folder ends in /"},
    {"run g.yaml image=in 'copy=o/{stem}.png'", 2, "expected {name}"},
    {"run g.yaml image=in 'copy=o/{name}{frame:1}.png'", 2, "between {frame} and"},
    {"run g.yaml image=a.mp4 copy=o.png", 2, "put {frame} in its name"},
    {"run g.yaml image=in copy=o.raw --shard 0/2", 2, "shards cannot share it"},
    {"run g.yaml image=in copy=o/ --shard 2/2", 2, "I from 0 to N - 1"},
    {"env -i \"$VXLITE\" run g.yaml image=in copy=o/ --shard auto", 2, "found no rank"},
    {"run g.yaml image=in copy=o/ --view cpy", 2, "did you mean 'copy'?"},
    {"run g.yaml image=in copy=o/ --view copy=1:1", 2, "two different numbers"},
    {"run g.yaml image=clip.u8 copy=o.raw", 1, "raw frames need a format and a size"},
    {"run g.yaml image=clip.u8 copy=o.raw --raw nv21:64x48", 1, "its extension says u8"},
    {"run g.yaml image=- copy=o.raw --raw nv12:63x48 <clip.u8", 1, "an even width and height"},
    {"run g.yaml image=clip.u8 copy=o.png --raw 64x48", 1, "more than one frame"},
    {"run g.yaml image=clip.u8 copy=o.raw --raw 64x47", 1, "frame 12: it is truncated"},
    {"run g.yaml image=clip.u8 copy=o.nv12 --raw 64x48", 1, "raw frames are not converted"},
    {"\"$VXLITE\" merge o.csv t.shard-0-of-2.csv", 1, "expected all 2 parts, given 1"},
};

START_TEST(mistakes_are_refused_and_write_nothing)
{
    write_footage(false);
    ck_assert_int_eq(shell(refusals[_i].line), refusals[_i].status);
    assert_printed("stderr", refusals[_i].text);
    ASSERT_SHELL("test -z \"$(find . -name 'o*' -o -name '.vxlite*')\"");
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("batch");
    TCase *tests = add_scratch_case(suite, "batch");
    tcase_add_test(tests, a_batch_gives_the_files_of_single_runs);
    tcase_add_test(tests, a_tilde_is_the_home_folder);
    tcase_add_test(tests, templates_name_the_outputs);
    tcase_add_test(tests, a_table_is_in_input_order);
    tcase_add_test(tests, outputs_share_a_table_and_names_are_escaped);
    tcase_add_test(tests, a_path_is_no_formula);
    tcase_add_test(tests, values_are_matched_with_their_images);
    tcase_add_test(tests, keypoints_come_back_from_csv);
    tcase_add_test(tests, a_bad_file_is_reported_and_skipped);
    tcase_add_test(tests, a_mistake_in_the_graph_is_reported_once);
    tcase_add_test(tests, a_refusal_of_one_size_does_not_stop_the_batch);
    tcase_add_test(tests, signed_images_can_be_viewed);
    tcase_add_loop_test(tests, mistakes_are_refused_and_write_nothing, 0, COUNT(refusals));
    add_resume_tests(suite);
    add_mishap_tests(suite);
    add_clip_tests(suite);
    add_object_tests(suite);
    return suite;
}

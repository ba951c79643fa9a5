/* Raw frames, video, and graphs that remember a frame. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "conformance/runner/footage.h"
#include "conformance/runner/rasters.h"
#include "runner/files/clips.h"

/* "out" is the whole of "image", in that format. */
static void write_crop(const char *format)
{
    char text[256];
    snprintf(text, sizeof text,
             "vxlite: 1\ninputs: {image: %s}\noutputs: [out]\n"
             "data: {out: {from: image, roi: {x: 0, y: 0, width: %d, height: %d}}}",
             format, WIDTH, HEIGHT);
    write_text("crop.yaml", text);
}

START_TEST(raw_frames_go_through_files_and_pipes)
{
    write_footage(false);
    ASSERT_SHELL(
        "run g.yaml image=in copy=all.raw; cmp all.raw clip.u8\n"
        "cat clip.u8 | run g.yaml image=- --raw u8:64x48 copy=- count=n.csv | cmp - clip.u8\n"
        "run g.yaml image=clip.u8 --raw 64x48 'copy=f/{frame:2}.pgm'; cmp f/11.pgm in/12.pgm\n"
        "run g.yaml image=clip.u8 --raw 64x48 count=- | tail -1");
    assert_printed("n.csv", "source,frame,count\n-,0,4\n-,1,4\n");
    assert_printed("stdout", "{\"source\": \"clip.u8\", \"frame\": 11, \"count\": 4}\n");
}

/* The chroma is that of no colour, as a grey picture's would be. */
START_TEST(an_nv12_frame_is_a_still)
{
    write_footage(false);
    write_crop("{format: nv12, size: [64, 48]}");
    ASSERT_SHELL("{ head -c 3072 clip.u8; head -c 1536 /dev/zero | tr '\\0' '\\200'; } >a.nv12\n"
                 "run g.yaml image=a.nv12 --raw 64x48 copy=luma.pgm; cmp luma.pgm in/1.pgm\n"
                 "run crop.yaml image=in/1.pgm out=b.nv12; cmp a.nv12 b.nv12\n"
                 "run crop.yaml image=- out=rgb.png <a.nv12");
    ck_assert_double_eq(mean_difference("rgb.png", "in/1.pgm"), 0);
}

START_TEST(clips_of_one_source_must_end_together)
{
    write_footage(false);
    ck_assert_int_eq(shell("head -c 6144 clip.u8 >short.u8; run $E/stereo.yaml left=clip.u8 "
                           "right=short.u8 --raw 64x48 --set disparities=4 disparity=d.raw"),
                     1);
    assert_printed("stderr", "short.u8: it ends after 2 frames, and clip.u8 goes on");
    ck_assert_int_ne(access("d.raw", F_OK), 0);
}

struct reading {
    uint64_t hashes[STILLS];
    size_t count;
    bool is_whole;
};

static struct reading read_frames(const char *path)
{
    const vxl_port_info_t port = {"image", .formats = {VX_DF_IMAGE_U8}, .format_count = 1};
    struct vxy_clip clip;
    struct vxy_frame frame = {};
    struct reading reading = {};
    bool ok = vxy_open_clip(&clip, path, &port, (struct vxy_shape){WIDTH, HEIGHT});
    while (ok && (ok = vxy_read_clip(&clip, &frame)) && frame.bytes && reading.count < STILLS) {
        reading.hashes[reading.count++] =
            vxy_mix(VXY_FIRST_STAMP, frame.bytes, vxy_frame_size(frame.shape));
        vxy_frame_free(&frame);
    }
    vxy_frame_free(&frame);
    vxy_close_clip(&clip);
    reading.is_whole = ok;
    return reading;
}

/* What comes before the error is the clip's own first frames. Only an index may be lost without
 * one, or whole frames of a stream that has no container. */
static void check_cuts(const char *path, bool is_bare)
{
    constexpr size_t pieces = 41;
    const struct reading whole = read_frames(path);
    ck_assert_msg(whole.is_whole, "%s", vxy_error_text());
    char cut[16];
    size_t size;
    const char *bytes = read_bytes(path, &size);
    snprintf(cut, sizeof cut, "cut%s", strrchr(path, '.'));
    for (size_t i = 1; i < pieces; i++) {
        write_bytes(cut, bytes, size * i / pieces);
        const struct reading part = read_frames(cut);
        ck_assert_msg(!part.is_whole || part.count == whole.count || is_bare,
                      "cut %zu gave %zu frames", i, part.count);
        for (size_t frame = 0; frame < part.count; frame++) {
            bool is_own = part.hashes[frame] == whole.hashes[frame];
            for (size_t later = frame; is_bare && later < whole.count; later++)
                is_own |= part.hashes[frame] == whole.hashes[later];
            ck_assert_msg(is_own, "cut %zu has a wrong frame %zu", i, frame);
        }
    }
}

START_TEST(raw_frames_are_whole)
{
    write_footage(false);
    check_cuts("clip.u8", false);
}

/* Ten frames of H.264, of which some are stored before those that they follow. */
START_TEST(a_cut_clip_has_no_patched_or_misplaced_frame)
{
    static const char *const extensions[] = {"h264", "mkv", "ts"};
    char path[4096];
    snprintf(path, sizeof path, VXL_SOURCE_DIR "/conformance/runner/clips/reordered.%s",
             extensions[_i]);
    if (have_video(__func__))
        check_cuts(path, _i == 0);
}

/* Zeros, as from a bad sector, at places past the headers. They may fall on unused bytes. */
START_TEST(a_damaged_clip_has_no_patched_or_missing_frame)
{
    constexpr size_t pieces = 24;
    constexpr size_t hole = 100;
    if (!have_video(__func__))
        return;
    const char *path = _i ? "a.avi" : "a.mkv";
    write_footage(false);
    ck_assert_int_eq(setenv("CLIP", path, 1), 0);
    ASSERT_SHELL("seq 20000 | head -c 49152 >a.u8; run g.yaml image=a.u8 --raw 64x64 copy=$CLIP");
    const struct reading whole = read_frames(path);
    ck_assert(whole.is_whole && whole.count == STILLS);
    size_t size;
    char *bytes = (char *)read_bytes(path, &size);
    for (size_t i = pieces / 2; i < pieces; i++) {
        char kept[hole];
        char *place = bytes + size * i / pieces;
        memcpy(kept, place, hole);
        memset(place, 0, hole);
        write_bytes(path, bytes, size);
        memcpy(place, kept, hole);
        const struct reading part = read_frames(path);
        ck_assert_msg(!part.is_whole || part.count == STILLS, "hole %zu cost frames", i);
        ck_assert_msg(memcmp(part.hashes, whole.hashes, part.count * sizeof *part.hashes) == 0,
                      "hole %zu gave a wrong frame", i);
    }
}

#define CLUSTER "\x1F\x43\xB6\x75"

/* Without the mark that starts a cluster or a frame, a container's reader goes on at the next. It
 * meets an early one while it opens the file. */
static const struct {
    const char *path, *mark;
    size_t percent;
} lost_marks[] = {
    {"a.mkv", CLUSTER, 10}, {"a.mkv", CLUSTER, 30}, {"a.mkv", CLUSTER, 70}, {"a.avi", "00dc", 70}};

START_TEST(a_clip_with_a_lost_part_is_an_error)
{
    if (!have_video(__func__))
        return;
    const char *path = lost_marks[_i].path;
    write_footage(false);
    ck_assert_int_eq(setenv("CLIP", path, 1), 0);
    ASSERT_SHELL("cat clip.u8 clip.u8 clip.u8 clip.u8 clip.u8 >a.u8\n"
                 "run g.yaml image=a.u8 --raw 64x48 copy=$CLIP --fps 1");
    size_t size;
    char *bytes = (char *)read_bytes(path, &size);
    size_t from = size * lost_marks[_i].percent / 100;
    char *found = memmem(bytes + from, size - from, lost_marks[_i].mark, 4);
    ck_assert_ptr_nonnull(found);
    *found = 0;
    write_bytes(path, bytes, size);
    ck_assert_int_eq(shell("run g.yaml image=$CLIP copy=a.raw"), 1);
    assert_printed("stderr", "damaged");
}

static const struct {
    const char *extension;
    double tolerance;
} containers[] = {{"mkv", 0}, {"mp4", 3}, {"MOV", 3}, {"avi", 3}, {"webm", 3}, {"y4m", 3}};

START_TEST(video_comes_back_frame_by_frame)
{
    if (!have_video(__func__))
        return;
    write_footage(false);
    write_crop("rgb");
    ck_assert_int_eq(setenv("X", containers[_i].extension, 1), 0);
    ASSERT_SHELL("run $E/harris.yaml image=in overlay=a:b.$X --set threshold=1e9\n"
                 "run crop.yaml image=a:b.$X 'out=rgb/{frame:2}.png'; test $(ls rgb | wc -l) = 12\n"
                 "run g.yaml image=a:b.$X 'copy=grey/{frame:2}.png'");
    ck_assert_double_le(mean_difference("rgb/00.png", "in/1.pgm"), containers[_i].tolerance);
    ck_assert_double_le(mean_difference("grey/11.png", "in/12.pgm"), containers[_i].tolerance);
    ck_assert_int_eq(shell("head -c $(($(wc -c <a:b.$X) * 3 / 4)) a:b.$X >cut.$X\n"
                           "run g.yaml image=cut.$X count=n.csv"),
                     1);
    ck_assert_int_ne(access("n.csv", F_OK), 0);
    char path[16];
    snprintf(path, sizeof path, "a:b.%s", containers[_i].extension);
    check_cuts(path, false);
}

START_TEST(video_keeps_colours_depth_and_odd_sizes)
{
    if (!have_video(__func__))
        return;
    write_text("in.ppm", "P3 3 1 255 200 40 90 200 40 90 200 40 90");
    write_text("in.pgm", "P2 3 1 65535 1 256 65535");
    write_text("g.yaml", "vxlite: 1\ninputs: {image: any}\noutputs: [out]\n"
                         "data: {out: {from: image, roi: {x: 0, y: 0, width: 3, height: 1}}}");
    ASSERT_SHELL("run g.yaml image=in.ppm out=a.mp4; run g.yaml image=a.mp4 'out=a{frame:1}.png'\n"
                 "run g.yaml image=in.pgm out=b.mkv; run g.yaml image=b.mkv 'out=b{frame:1}.png'");
    ck_assert_double_le(mean_difference("a0.png", "in.ppm"), 2);
    ck_assert_double_eq(mean_difference("b0.png", "in.pgm"), 0);
    ck_assert_int_eq(shell("run g.yaml image=in.pgm out=c.mp4"), 1);
    assert_printed("stderr", ".mp4 holds 0 to 255");
}

START_TEST(a_folder_of_clips_is_sharded_by_clip)
{
    if (!have_video(__func__))
        return;
    write_footage(false);
    write_text("in/bad.mp4", "not a video");
    ASSERT_SHELL(
        "for i in 1 2 3; do run g.yaml \"image=in/$i*\" copy=clips/$i.mkv; done\n"
        "job() { f=$1; shift; run g.yaml image=clips \"copy=$f/{name}.mp4\" "
        "\"count=$f/{name}.csv\" corners=$f/c.jsonl \"$@\"; }\n"
        "job plain; job out --shard 1/2 --threads 1; job out --shard 0/2\n"
        "diff -r plain out; mv in/bad.mp4 clips; job bad || test $? = 1; diff -r plain bad");
    assert_printed("stderr", "clips/bad.mp4: cannot open it as video");
    assert_printed("plain/1.csv", "source,frame,count\nclips/1.mkv,0,4\nclips/1.mkv,1,4\n");
}

START_TEST(yuv_from_a_still_keeps_its_colours_in_a_video)
{
    if (!have_video(__func__))
        return;
    ck_assert_int_eq(setenv("X", containers[_i].extension, 1), 0);
    write_text("g.yaml",
               "vxlite: 1\nparams: {format: rgb}\ninputs: {image: rgb}\ndata: {out: $format}\n"
               "nodes: [{op: color_convert, input: image, output: out}]\noutputs: [out]");
    ASSERT_SHELL("{ echo P3 16 16 255; yes 250 9 9 | head -256; } >red.ppm\n"
                 "run g.yaml image=red.ppm out=red.$X --set format=nv12\n"
                 "run g.yaml image=red.$X 'out={frame:1}.ppm' --set format=rgbx");
    ck_assert_double_lt(mean_difference("red.ppm", "0.ppm"), 2);
}

static const struct {
    const char *format, *tags;
} yuv_clips[] = {{"nv12", ""}, {"iyuv", ""}, {"uyvy", ""}, {"iyuv", " XCOLORRANGE=FULL"}};

/* The clip is one colour in BT.601, at limited range unless its tags say otherwise. */
START_TEST(yuv_from_a_clip_has_the_clips_colours)
{
    if (!have_video(__func__))
        return;
    ck_assert_int_eq(setenv("FORMAT", yuv_clips[_i].format, 1), 0);
    ck_assert_int_eq(setenv("TAGS", yuv_clips[_i].tags, 1), 0);
    write_crop("rgb");
    write_text("g.yaml",
               "vxlite: 1\nparams: {format: nv12}\ninputs: {image: $format}\noutputs: [out, same]\n"
               "data: {out: rgb, same: {from: image, roi: {x: 0, y: 0, width: 64, height: 48}}}\n"
               "nodes: [{op: color_convert, input: image, output: out}]");
    ASSERT_SHELL(
        "plane() { head -c $1 /dev/zero | tr '\\0' $2; }\n"
        "{ echo \"YUV4MPEG2 W64 H48 F30:1 C420jpeg$TAGS\"; echo FRAME\n"
        "plane 3072 F; plane 768 n; plane 768 '\\310'; } >a.y4m\n"
        "run crop.yaml image=a.y4m 'out=rgb{frame:1}.ppm'\n"
        "run g.yaml image=a.y4m 'out=converted{frame:1}.ppm' same=b.y4m --set format=$FORMAT\n"
        "run crop.yaml image=b.y4m 'out=written{frame:1}.ppm'");
    ck_assert_double_le(mean_difference("converted0.ppm", "rgb0.ppm"), 2);
    ck_assert_double_le(mean_difference("written0.ppm", "rgb0.ppm"), 2);
}

START_TEST(raw_yuv_keeps_its_samples_in_a_video)
{
    if (!have_video(__func__))
        return;
    write_footage(false);
    write_crop("{format: iyuv, size: [64, 48]}");
    ASSERT_SHELL("head -c 4608 clip.u8 >a.iyuv; run crop.yaml image=a.iyuv out=a.y4m\n"
                 "tail -c 4608 a.y4m | cmp - a.iyuv");
}

/* "change" is each frame's difference from the one before, and "pair" does the same for two. */
static void write_delay(void)
{
    write_footage(false);
    write_text("d.yaml", "vxlite: 1\ninputs: {image: u8}\noutputs: [change]\n"
                         "data: {past: {type: delay, of: image, slots: 2}}\nnodes:\n"
                         "- {op: gray, input: image, output: 'past[0]'}\n"
                         "- {op: abs_diff, input1: image, input2: 'past[-1]', output: change}\n");
    write_text("pair.yaml", "vxlite: 1\ninputs: {a: u8, b: u8}\noutputs: [change]\n"
                            "nodes: [{op: abs_diff, input1: a, input2: b, output: change}]\n");
}

START_TEST(a_delay_sees_stills_in_order)
{
    write_delay();
    ASSERT_SHELL("mkdir one; cp in/1.pgm one; for i in $(seq 2 12); do\n"
                 "run pair.yaml a=in/$i.pgm b=in/$((i - 1)).pgm change=one/$i.pgm; done\n"
                 "job() { run d.yaml image=in 'change=out/{name}.pgm' \"$@\"; }\n"
                 "mv in/5.pgm five; job; mv five in/5.pgm; job --threads 6 --resume\n"
                 "diff -r one out");
    ck_assert_int_eq(shell("run d.yaml image=in change=out/ --shard 0/2"), 2);
    assert_printed("stderr", "has a delay");
    write_text("in/13.pgm", "P2 1 1 255 0");
    ck_assert_int_eq(shell("run d.yaml image=in change=out/"), 1);
    assert_printed("stderr", "each frame must be like the first");
}

START_TEST(a_delay_starts_empty_for_each_clip)
{
    write_delay();
    ASSERT_SHELL("mkdir clips; cp clip.u8 clips/a.u8; cp clip.u8 clips/b.u8\n"
                 "run d.yaml image=in change=stills.raw\n"
                 "run d.yaml image=clips --raw 64x48 'change=out/{name}.raw' --threads 4\n"
                 "cmp stills.raw out/a.raw; cmp stills.raw out/b.raw");
}

/* Each output is the top of the frame before: the first 16 rows, of 1024 bytes. */
START_TEST(an_roi_and_a_channel_follow_their_slot)
{
    write_footage(false);
    write_text("d.yaml", "vxlite: 1\ninputs: {image: nv12}\noutputs: [top, copy]\ndata:\n"
                         "  past: {type: delay, of: image}\n"
                         "  luma: {from: 'past[-1]', channel: y}\n"
                         "  top: {from: luma, roi: {x: 0, y: 0, width: 64, height: 16}}\n"
                         "nodes: [{op: gray, input: top, output: copy}]\n");
    ASSERT_SHELL(
        "mv clip.u8 a.nv12; run d.yaml image=a.nv12 --raw 64x32 top=top.raw copy=copy.raw\n"
        "{ head -c 1024 /dev/zero; for i in $(seq 11); do\n"
        "tail -c 3072 in/$i.pgm | head -c 1024; done; } >expected\n"
        "cmp expected top.raw; cmp expected copy.raw");
}

void add_clip_tests(Suite *suite)
{
    TCase *tests = add_scratch_case(suite, "clips");
    tcase_add_test(tests, raw_frames_go_through_files_and_pipes);
    tcase_add_test(tests, raw_frames_are_whole);
    tcase_add_loop_test(tests, a_cut_clip_has_no_patched_or_misplaced_frame, 0, 3);
    tcase_add_loop_test(tests, a_damaged_clip_has_no_patched_or_missing_frame, 0, 2);
    tcase_add_loop_test(tests, a_clip_with_a_lost_part_is_an_error, 0, COUNT(lost_marks));
    tcase_add_test(tests, an_nv12_frame_is_a_still);
    tcase_add_test(tests, clips_of_one_source_must_end_together);
    tcase_add_loop_test(tests, video_comes_back_frame_by_frame, 0, COUNT(containers));
    tcase_add_test(tests, video_keeps_colours_depth_and_odd_sizes);
    tcase_add_loop_test(tests, yuv_from_a_still_keeps_its_colours_in_a_video, 0, COUNT(containers));
    tcase_add_loop_test(tests, yuv_from_a_clip_has_the_clips_colours, 0, COUNT(yuv_clips));
    tcase_add_test(tests, raw_yuv_keeps_its_samples_in_a_video);
    tcase_add_test(tests, a_folder_of_clips_is_sharded_by_clip);
    tcase_add_test(tests, a_delay_sees_stills_in_order);
    tcase_add_test(tests, a_delay_starts_empty_for_each_clip);
    tcase_add_test(tests, an_roi_and_a_channel_follow_their_slot);
}

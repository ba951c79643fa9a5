/* Every kind of output stays whole when there is no room, no permission, or a kill in mid-write.
 * And with little memory, what is too large is refused. */
#include <linux/capability.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/inotify.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "conformance/runner/footage.h"

/* Each writes one file, in the folder out. */
static const struct {
    const char *arguments;
    bool is_video;
} writers[] = {
    {"run g.yaml image=in/1.pgm copy=out/a.png"},
    {"run g.yaml image=in/1.pgm copy=out/a.jpg"},
    {"run g.yaml image=in/1.pgm copy=out/a.tif"},
    {"run g.yaml image=in/1.pgm copy=out/a.pgm"},
    {"run g.yaml image=in/1.pgm copy=out/a.npy"},
    {"run g.yaml image=in/1.pgm corners=out/a.json"},
    {"run g.yaml image=in corners=out/a.csv"},
    {"run g.yaml image=in corners=out/a.jsonl"},
    {"run g.yaml image=in copy=out/a.raw"},
    {"run g.yaml image=in copy=out/a.mp4", true},
    {"run g.yaml image=in copy=out/a.mkv", true},
    {"run g.yaml image=in copy=out/a.avi", true},
    {"run g.yaml image=in copy=out/a.webm", true},
    {"run g.yaml image=in copy=out/a.y4m", true},
    {"run g.yaml image=in/1.pgm count=n.json --trace out/a.json"},
    {"plan g.yaml image=in/1.pgm --draw out/a.dot"},
    {"plan g.yaml image=in/1.pgm --draw out/a.svg"},
    {"merge out/a.csv a.shard-0-of-1.csv"},
};

#define WRITE "\"$VXLITE\" $ARGUMENTS"
/* It holds for hidden files too. */
#define IS_AS_IT_WAS "diff -r old out"

/* Leaves the whole output in new, and an earlier one in old and in out. */
static bool prepare(int index)
{
    if (writers[index].is_video && !have_video(writers[index].arguments))
        return false;
    write_footage(false);
    ck_assert_int_eq(setenv("ARGUMENTS", writers[index].arguments, 1), 0);
    ASSERT_SHELL("mkdir out; seq 999 >a.shard-0-of-1.csv; " WRITE "; cp -r out new\n"
                 "echo earlier >$(echo out/*); cp -r out old");
    return true;
}

/* The room ends at once, half way, and in the last bytes, which a muxer or a flush writes. A
 * trace's size varies. Messages go through a pipe, which has no such limit. */
static void run_out_of_room(void)
{
    ASSERT_SHELL("size=$(cat new/* | wc -c); last=1; case $ARGUMENTS in *trace*) last=40; esac\n"
                 "for room in 30 $((size / 2)) $((size - last)); do\n"
                 "{ prlimit --fsize=$room " WRITE
                 " 2>&1 || echo status $?; } | cat >said; cat said\n"
                 "grep -q 'status 1$' said; grep -q 'File too large' said\n"
                 "rm -f out/.vxlite-*.journal; " IS_AS_IT_WAS "; done");
}

/* The kill races the writer, and either may win. */
static void kill_at_first_write(void)
{
    int events = inotify_init1(IN_CLOEXEC);
    ck_assert(events >= 0 && inotify_add_watch(events, "out", IN_MODIFY) >= 0);
    pid_t child = start_program((const char *[]){"/bin/sh", "-c", "exec " WRITE, nullptr});
    char bytes[4096];
    ssize_t size;
    do
        size = read(events, bytes, sizeof bytes);
    while (size > 0 && !memmem(bytes, size, ".part", 5));
    ck_assert(kill(child, SIGKILL) == 0 && waitpid(child, nullptr, 0) == child);
    close(events);
    ASSERT_SHELL("is_new() { case $ARGUMENTS in *trace*) test \"$(tail -1 out/*)\" = ']}';;\n"
                 "*) cmp new/* out/*; esac; }\n"
                 "cmp old/* out/* || is_new; " WRITE "; is_new; test $(ls -A out | wc -l) = 1\n"
                 "cp old/* out");
}

static void lose_permission(void)
{
    /* Root would write there anyway, so the command starts without that power. */
    if (geteuid() == 0 && prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE) != 0) {
        printf("%s: skipped, because root can write anywhere\n", __func__);
        return;
    }
    ck_assert_int_eq(shell("chmod 555 out; " WRITE), 1);
    assert_printed("stderr", "Permission denied");
    ASSERT_SHELL("chmod 755 out; " IS_AS_IT_WAS);
}

START_TEST(an_earlier_output_stays_whole)
{
    if (!prepare(_i))
        return;
    run_out_of_room();
    kill_at_first_write();
    lose_permission();
}

static const char *const detours[] = {
    "run g.yaml image=clip.u8 --raw 64x48 copy=new/../clip.u8",
    "run g.yaml image=clip.u8 --raw 64x48 copy=- >>clip.u8",
    "ln clip.u8 link.u8; run g.yaml image=clip.u8 --raw 64x48 copy=link.u8",
};

START_TEST(no_other_name_lets_an_output_replace_an_input)
{
    write_footage(false);
    ASSERT_SHELL("cp clip.u8 old.u8");
    ck_assert_int_eq(shell(detours[_i]), 1);
    assert_printed("stderr", "may not overwrite the input clip.u8");
    ASSERT_SHELL("cmp clip.u8 old.u8");
}

static const struct {
    const char *line, *cause;
} gluttons[] = {
    {"echo P5 40000 40000 255 >a.pgm; capped g.yaml image=a.pgm", "cannot hold 40000x40000"},
    {"echo P5 40000 40000 255 >a.pgm; truncate -s 2G a.pgm; capped g.yaml image=a.pgm",
     "need 1600 MB"},
    {"capped g.yaml image=clip.u8 --raw 40000x40000", "truncated: expected 1600000000 bytes"},
    {"truncate -s 1G g.yaml; capped g.yaml", "over the limit of 64 MiB"},
    {"yes [ | head -99999 >g.yaml; capped g.yaml", "over the limit of 32 levels"},
    {"echo 'a0: &a0 x' >g.yaml; for i in $(seq 30); do\n"
     "echo \"a$i: &a$i [*a$((i - 1)), *a$((i - 1))]\"; done >>g.yaml; capped g.yaml",
     "over the limit of 4194304 values"},
    {"yes - | head -4000000 >g.yaml; capped g.yaml", "g.yaml: out of memory"},
};

START_TEST(a_cap_on_memory_gives_a_clear_refusal)
{
    char line[512];
    if (__has_feature(address_sanitizer)) {
        printf("%s: skipped, because the sanitizer needs the address space\n", __func__);
        return;
    }
    write_footage(false);
    snprintf(line, sizeof line,
             "capped() { ulimit -v 60000; run \"$@\" --threads 1 copy=a.png; }; %s",
             gluttons[_i].line);
    ck_assert_int_eq(shell(line), 1);
    assert_printed("stderr", gluttons[_i].cause);
}

void add_mishap_tests(Suite *suite)
{
    TCase *tests = add_scratch_case(suite, "mishaps");
    tcase_add_loop_test(tests, an_earlier_output_stays_whole, 0, COUNT(writers));
    tcase_add_loop_test(tests, no_other_name_lets_an_output_replace_an_input, 0, COUNT(detours));
    tcase_add_loop_test(tests, a_cap_on_memory_gives_a_clear_refusal, 0, COUNT(gluttons));
}

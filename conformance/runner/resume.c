/* Batches that are killed, run out of room or are split must leave the files of a plain run. */
#include <glob.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "conformance/runner/footage.h"

#define JOB(folder)                                                                                \
    " g.yaml image=in copy=" folder "/ corners=" folder "/c.csv count=" folder "/n.jsonl"

static void wait_for(const char *pattern)
{
    glob_t found;
    while (glob(pattern, 0, nullptr, &found) != 0)
        usleep(1000);
    globfree(&found);
}

/* The sixth input is a pipe that nobody writes. The batch stalls there, with the seventh output
 * written under its temporary name. */
static void kill_midway(void)
{
    int status = 0;
    ASSERT_SHELL("mv in/6.pgm six; mkfifo in/6.pgm");
    pid_t child = start_program((const char *[]){COMMAND, "run", "g.yaml", "image=in", "copy=out/",
                                                 "corners=out/c.csv", "count=out/n.jsonl",
                                                 "--threads=2", nullptr});
    wait_for("out/5.png");
    wait_for("out/.vxlite-*.part");
    ck_assert(kill(child, SIGKILL) == 0 && waitpid(child, &status, 0) == child);
    ASSERT_SHELL("mv six in/6.pgm; test ! -e out/c.csv; test ! -e out/7.png");
}

START_TEST(a_killed_batch_resumes)
{
    write_footage(true);
    kill_midway();
    ASSERT_SHELL("run" JOB(
        "plain") "; ls -i out/[1-4].png >before; rm out/5.png\n"
                 "printf 'VXJ1 cut short' | tee -a out/.vxlite-*.journal\n"
                 "run" JOB("out") " --resume\n"
                                  "diff -r plain out; ls -i out/[1-4].png | diff before -");
    assert_printed("stderr", "12 of 12 done (4 from an earlier run)");
}

START_TEST(resuming_keeps_nothing_of_another_job)
{
    write_footage(true);
    kill_midway();
    ASSERT_SHELL(_i ? "cp in/11.pgm in/2.pgm; run" JOB("plain") "; run" JOB("out") " --resume"
                    : "run" JOB("plain") " --set threshold=1e9\n"
                                         "run" JOB("out") " --set threshold=1e9 --resume");
    ASSERT_SHELL("diff -r plain out");
}

START_TEST(a_finished_batch_takes_up_what_has_changed)
{
    write_footage(true);
    if (setxattr("g.yaml", "user.test", "1", 1, 0) != 0) {
        printf("%s: skipped, because the file system keeps no attributes\n", __func__);
        return;
    }
    ASSERT_SHELL("run g.yaml image=in copy=out/ --quiet; rm out/3.png; cp in/1.pgm in/13.pgm\n"
                 "cp in/1.pgm in/4.pgm; run g.yaml image=in copy=out/ --resume\n"
                 "run g.yaml image=in copy=plain/ --quiet; diff -r plain out");
    assert_printed("stderr", "13 of 13 done (10 from an earlier run)");
}

/* A silent pipe holds the run, and its video or raw file is under way. */
START_TEST(an_interrupted_run_clears_up)
{
    int status = 0;
    write_footage(false);
    ASSERT_SHELL("mkfifo camera; mkdir out");
    pid_t child =
        start_program((const char *[]){COMMAND, "run", "g.yaml", "image=camera", "--raw=u8:1x1",
                                       "copy=out/all.raw", "count=out/{frame}.json", nullptr});
    FILE *camera = fopen("camera", "wb");
    ck_assert(camera && fputs("ab", camera) >= 0 && fflush(camera) == 0);
    wait_for("out/000001.json");
    ck_assert(kill(child, SIGTERM) == 0 && waitpid(child, &status, 0) == child);
    fclose(camera);
    ck_assert(WIFSIGNALED(status) && WTERMSIG(status) == SIGTERM);
    ASSERT_SHELL("ls -A out");
    ck_assert_str_eq(read_bytes("stdout", nullptr), "000000.json\n000001.json\n");
}

START_TEST(failed_writes_keep_the_earlier_outputs)
{
    write_footage(false);
    ASSERT_SHELL("run g.yaml image=in 'copy=out/{name}.pgm'; diff -r in out");
    ck_assert_int_eq(shell("ulimit -f 4; run $E/edges.yaml image=in 'edges=out/{name}.pgm'"), 1);
    assert_printed("stderr", "out/12.pgm: File too large");
    ASSERT_SHELL("diff -r in out");
}

START_TEST(a_rebuilt_module_makes_another_job)
{
    write_footage(false);
    ASSERT_SHELL("export LD_LIBRARY_PATH='" VXL_BINARY_DIR "/lib'\n"
                 "again() { run g.yaml image=in copy=out/ --module ./m.so --resume; }\n"
                 "cp '" VXL_TEST_MODULE
                 "' m.so; again; again 2>same; touch -d 2001-01-01 m.so; again");
    assert_printed("same", "12 from an earlier run");
    ck_assert_ptr_null(strstr(read_bytes("stderr", nullptr), "earlier run"));
}

START_TEST(a_full_disk_stops_the_batch)
{
    write_footage(false);
    ck_assert_int_eq(shell("run g.yaml image=in copy=- corners=c.csv >/dev/full"), 1);
    assert_printed("stderr", "No space left on device");
    assert_printed("stderr", "0 of 12 done, 1 failed");
    ck_assert_int_ne(access("c.csv", F_OK), 0);
}

static const char *const splits[] = {
    "for i in 2 0 1; do run" JOB("out") " --shard $i/3; done",
    /* Some shards have no source. */
    "for i in $(seq 0 14); do run" JOB("out") " --shard $i/15 & done; wait",
    "for i in 0 1; do PMI_RANK=$i PMI_SIZE=2 run" JOB("out") " --shard auto; done",
    "for i in 0 1; do SLURM_PROCID=$i SLURM_NTASKS=9 SLURM_STEP_NUM_TASKS=2 "
    "run" JOB("out") " --shard auto; done",
    "SLURM_PROCID=1 SLURM_NTASKS=2 OMPI_COMM_WORLD_RANK=1 OMPI_COMM_WORLD_SIZE=2 run" JOB("out"),
    "for i in 1 2 3; do run" JOB("out") " & done; wait",
    "for i in 0 0 1; do run" JOB("out") " --shard $i/2 --resume; done",
    "for i in 0 1; do run" JOB("m$i") " --shard $i/2; done; mkdir out; cp m?/*.png out\n"
                                      "\"$VXLITE\" merge out/c.csv m1/c.*.csv m0/c.*.csv; "
                                      "\"$VXLITE\" merge out/n.jsonl m?/n.*",
};

START_TEST(shards_leave_the_files_of_a_plain_run)
{
    write_footage(true);
    ASSERT_SHELL(splits[_i]);
    ASSERT_SHELL("run" JOB("plain") "; diff -r plain out");
}

START_TEST(mpirun_leaves_the_files_of_a_plain_run)
{
    write_footage(true);
    if (shell("mpirun --version | grep 'Open MPI'") != 0) {
        printf("%s: skipped, because Open MPI is not installed\n", __func__);
        return;
    }
    ASSERT_SHELL("mpirun --allow-run-as-root --oversubscribe --host localhost:3 -n 3 "
                 "--mca plm isolated --mca oob_tcp_if_include lo "
                 "\"$VXLITE\" run" JOB("out") " --shard auto </dev/null");
    assert_printed("stderr", "shard 2/3: 4 of 4 done");
    ASSERT_SHELL("run" JOB("plain") "; diff -r plain out");
}

/* The second shard reads a pipe, so it goes on until the test feeds it. */
START_TEST(a_shard_with_a_bad_file_leaves_last)
{
    write_footage(false);
    ASSERT_SHELL(
        "mkdir two; echo bad >two/1.pgm; mkfifo two/2.pgm; export PMI_SIZE=2\n"
        "shard() { PMI_RANK=$1 \"$VXLITE\" run g.yaml image=two count=n.csv --shard auto; }\n"
        "shard 1 & until ls .vxlite-*.journal; do sleep 0.02; done\n"
        "(shard 0 || touch failed) & sleep 1.5; ls >early\n"
        "cat in/2.pgm >two/2.pgm; wait; test -e failed; ! grep failed early");
    ck_assert_str_eq(read_bytes("n.csv", nullptr), "source,frame,count\ntwo/2.pgm,0,4\n");
}

void add_resume_tests(Suite *suite)
{
    TCase *tests = add_scratch_case(suite, "resume");
    tcase_add_test(tests, a_killed_batch_resumes);
    tcase_add_loop_test(tests, resuming_keeps_nothing_of_another_job, 0, 2);
    tcase_add_test(tests, a_finished_batch_takes_up_what_has_changed);
    tcase_add_test(tests, an_interrupted_run_clears_up);
    tcase_add_test(tests, failed_writes_keep_the_earlier_outputs);
    tcase_add_test(tests, a_rebuilt_module_makes_another_job);
    tcase_add_test(tests, a_full_disk_stops_the_batch);
    tcase_add_loop_test(tests, shards_leave_the_files_of_a_plain_run, 0, COUNT(splits));
    tcase_add_test(tests, a_shard_with_a_bad_file_leaves_last);
    tcase_add_test(tests, mpirun_leaves_the_files_of_a_plain_run);
}

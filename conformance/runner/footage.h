/* Inputs for batches, and a shell to run them in. */
#ifndef VXL_CONFORMANCE_RUNNER_FOOTAGE_H
#define VXL_CONFORMANCE_RUNNER_FOOTAGE_H

#include "conformance/runner/scratch.h"

enum {
    STILLS = 12,
    WIDTH = 64,
    HEIGHT = 48
};

/* in/1.pgm to in/12.pgm, each with a square in a place of its own. With two_sizes, every third is
 * narrower. clip.u8 has the same frames at one size, and g.yaml copies its input to "copy", and
 * finds its "corners" and their "count". */
void write_footage(bool two_sizes);

/* Runs a line of shell, in which run is "vxlite run", $VXLITE is the command and $E is the
 * examples' folder. */
int shell(const char *line);
#define ASSERT_SHELL(line) ck_assert_msg(shell(line) == 0, "%.1500s", what_was_printed())
const char *what_was_printed(void);

/* Says that the named test is skipped, if it has to be. */
bool have_video(const char *test);

void add_mishap_tests(Suite *suite);
void add_resume_tests(Suite *suite);
void add_object_tests(Suite *suite);
void add_clip_tests(Suite *suite);

#endif

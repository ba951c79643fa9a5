#include "conformance/runner/footage.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

static void write_pixels(FILE *file, int width, int number)
{
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < width; x++)
            putc(x >= 8 + number && x < 24 + number && y >= 10 && y < 30 ? 200 : 20 + number, file);
    }
}

void write_footage(bool two_sizes)
{
    FILE *clip = fopen("clip.u8", "wb");
    ck_assert(clip && mkdir("in", 0777) == 0);
    for (int number = 1; number <= STILLS; number++) {
        char path[32];
        int width = two_sizes && number % 3 == 0 ? WIDTH - 9 : WIDTH;
        snprintf(path, sizeof path, "in/%d.pgm", number);
        FILE *still = fopen(path, "wb");
        ck_assert_ptr_nonnull(still);
        fprintf(still, "P5\n%d %d\n255\n", width, HEIGHT);
        write_pixels(still, width, number);
        write_pixels(clip, WIDTH, number);
        ck_assert_int_eq(fclose(still), 0);
    }
    ck_assert_int_eq(fclose(clip), 0);
    write_text("g.yaml", "vxlite: 1\nparams: {threshold: 0.0001}\ninputs: {image: u8}\n"
                         "outputs: [copy, corners, count]\nnodes:\n"
                         "- {op: gray, input: image, output: copy}\n"
                         "- {op: harris_corners, input: image, threshold: $threshold,\n"
                         "   corners: corners, num_corners: count}\n");
}

int shell(const char *line)
{
    char script[4096];
    snprintf(script, sizeof script, "set -e; run() { \"$VXLITE\" run \"$@\"; }; E=$1; %s", line);
    ck_assert_int_eq(setenv("VXLITE", COMMAND, 1), 0);
    return run_program(
        (const char *[]){"/bin/sh", "-c", script, "sh", (VXL_SOURCE_DIR "/examples"), nullptr});
}

const char *what_was_printed(void)
{
    static char text[4096];
    int used = snprintf(text, sizeof text, "%.700s", read_bytes("stdout", nullptr));
    snprintf(text + used, sizeof text - used, "%.700s", read_bytes("stderr", nullptr));
    return text;
}

bool have_video(const char *test)
{
#ifdef VXL_HAVE_VIDEO
    return test != nullptr;
#else
    printf("%s: skipped, because this build has no video\n", test);
    return false;
#endif
}

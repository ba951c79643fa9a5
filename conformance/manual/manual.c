/* The manual's links resolve, and its code compiles and runs. docs/testing.md has the rules. */
#include <ctype.h>
#include <glob.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "conformance/runner/footage.h"

#define README VXL_SOURCE_DIR "/README.md"
#define FENCE "\n```"
#define WITH_SETUP(line) ". \"$SOURCE/conformance/manual/setup.sh\"; " line

static glob_t pages;

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* A copy that the caller frees. */
static char *read_page(const char *path)
{
    char *text = strdup(read_bytes(path, nullptr));
    ck_assert_ptr_nonnull(text);
    return text;
}

/* GitHub's rule: lower case, a hyphen for each space, and no other punctuation than - and _. */
static bool has_anchor(const char *heading, const char *anchor)
{
    for (; *heading && *heading != '\n'; heading++) {
        int letter = *heading == ' ' ? '-' : tolower((unsigned char)*heading);
        if ((isalnum(letter) || letter == '-' || letter == '_') && letter != *anchor++)
            return false;
    }
    return !*anchor;
}

static bool has_heading(const char *path, const char *anchor)
{
    const char *text = read_bytes(path, nullptr);
    for (const char *at = strstr(text, "\n##"); at; at = strstr(at + 1, "\n##")) {
        if (has_anchor(at + strspn(at, "\n# "), anchor))
            return true;
    }
    return false;
}

static void check_link(const char *page, char *target)
{
    char *anchor = strchr(target, '#');
    if (anchor)
        *anchor++ = '\0';
    char folder[PATH_MAX], path[2 * PATH_MAX];
    snprintf(folder, sizeof folder, "%s", page);
    snprintf(path, sizeof path, "%s/%s", dirname(folder), target);
    const char *file = *target ? path : page;
    ck_assert_msg(access(file, F_OK) == 0, "%s links to %s, which is missing", page, target);
    ck_assert_msg(!anchor || has_heading(file, anchor), "%s links to #%s, which is not in %s", page,
                  anchor, file);
}

START_TEST(links_resolve)
{
    const char *page = pages.gl_pathv[_i];
    char *text = read_page(page);
    for (char *at = strstr(text, "]("); at; at = strstr(at + 1, "](")) {
        char *target = at + 2;
        at = strchr(target, ')');
        ck_assert_msg(at, "%s has a link with no end", page);
        *at = '\0';
        if (!strstr(target, "://"))
            check_link(page, target);
    }
    free(text);
}

START_TEST(the_readme_links_every_page)
{
    for (size_t i = 1; i < pages.gl_pathc; i++) {
        char link[PATH_MAX];
        snprintf(link, sizeof link, "](%s)", pages.gl_pathv[i] + sizeof VXL_SOURCE_DIR);
        assert_printed(README, link);
    }
}

/* What the blocks of one page have done so far. */
struct reading {
    const char *page;
    char unused[64]; /* a saved file that no command has named yet */
    char *printed;   /* by the latest commands; NULL until the sample files exist */
};

static void run(const struct reading *reading, const char *line, const char *code)
{
    ck_assert_msg(shell(line) == 0, "%s:\n%.400s\n%.1400s", reading->page, code,
                  what_was_printed());
}

static void run_commands(struct reading *reading, const char *code)
{
    if (!reading->printed) {
        write_footage(false);
        run(reading, WITH_SETUP("make_samples"), "The sample files");
    }
    write_text("block.sh", code);
    run(reading, WITH_SETUP(". ./block.sh"), code);
    free(reading->printed);
    reading->printed = read_page("stdout");
    if (strstr(code, reading->unused))
        reading->unused[0] = '\0';
}

static void compile(const struct reading *reading, const char *code)
{
    write_text("block.c", code);
    if (strstr(code, "#include")) {
        run(reading, WITH_SETUP("compile block.c"), code);
        return;
    }
    write_text("fragment.c", "#include \"conformance/manual/fragment.h\"\n"
                             "void fragment(void) {\n#include \"block.c\"\n}\n");
    run(reading, WITH_SETUP("compile -Wno-unused-variable fragment.c"), code);
}

static void assert_used(const struct reading *reading)
{
    ck_assert_msg(!reading->unused[0], "%s: no command uses %s", reading->page, reading->unused);
}

/* Saves a block whose first line is a comment with a name that has that extension. */
static bool save(struct reading *reading, const char *code, const char *extension)
{
    char name[sizeof reading->unused];
    if (sscanf(code, "%*[#/*] %63s", name) != 1 || !strstr(name, extension))
        return false;
    assert_used(reading);
    write_text(name, code);
    memcpy(reading->unused, name, sizeof name);
    return true;
}

static void take_block(struct reading *reading, const char *kind, const char *code)
{
    if (strcmp(kind, "c") == 0) {
        if (!save(reading, code, ".c"))
            compile(reading, code);
    } else if (strcmp(kind, "yaml") == 0) {
        ck_assert_msg(save(reading, code, ".yaml") || !strstr(code, "vxlite: 1"),
                      "%s: a graph has no file name:\n%.400s", reading->page, code);
    } else if (strcmp(kind, "sh") == 0) {
        if (starts_with(code, "vxlite ") || starts_with(code, "build/bin/vxlite ") ||
            starts_with(code, "cc "))
            run_commands(reading, code);
    } else if (strcmp(kind, "text output") == 0) {
        ASSERT_HAS(reading->printed ? reading->printed : "", code);
    }
}

START_TEST(code_works)
{
    ck_assert(setenv("SOURCE", VXL_SOURCE_DIR, 1) == 0 && setenv("BUILD", VXL_BINARY_DIR, 1) == 0 &&
              setenv("COMPILER", VXL_COMPILER, 1) == 0);
    struct reading reading = {.page = pages.gl_pathv[_i]};
    char *text = read_page(reading.page);
    for (char *at = strstr(text, FENCE); at; at = strstr(at + 1, FENCE)) {
        char *kind = at + strlen(FENCE);
        char *code = strchr(kind, '\n');
        at = code ? strstr(code + 1, FENCE) : nullptr;
        ck_assert_msg(at, "%s has a block with no end", reading.page);
        *code++ = *at = '\0';
        take_block(&reading, kind, code);
    }
    assert_used(&reading);
    free(reading.printed);
    free(text);
}

Suite *test_suite(void)
{
    /* The README comes first. A pattern that matches nothing stays in the list, and fails. */
    glob(README, GLOB_NOCHECK, nullptr, &pages);
    glob(VXL_SOURCE_DIR "/docs/*.md", GLOB_NOCHECK | GLOB_APPEND, nullptr, &pages);
    Suite *suite = suite_create("manual");
    TCase *tests = add_scratch_case(suite, "manual");
    tcase_add_test(tests, the_readme_links_every_page);
    tcase_add_loop_test(tests, links_resolve, 0, (int)pages.gl_pathc);
    tcase_add_loop_test(tests, code_works, 0, (int)pages.gl_pathc);
    return suite;
}

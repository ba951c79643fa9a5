#include "conformance/harness/report.h"

#include <stdarg.h>
#include <stdlib.h>

static char current_replay[TEXT_SIZE];
static const struct scene *current_scene;

void report_case(const char *replay, const struct scene *scene)
{
    snprintf(current_replay, sizeof(current_replay), "%s", replay);
    current_scene = scene;
    /* After a crash, Check prints this in place of a file's name. */
    _mark_point(current_replay, 0);
}

void fail_case(const char *format, ...)
{
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof(text), format, arguments);
    va_end(arguments);
    if (current_scene) {
        fprintf(stderr, "%s\n%s\n", text, current_replay);
        print_scene(stderr, current_scene);
    }
    ck_abort_msg("%s%s%s", text,
                 current_scene     ? "\n    replay with "
                 : *current_replay ? "\n    in "
                                   : "",
                 current_replay);
    abort();
}

void require_success(vx_status status, const char *what)
{
    if (status != VX_SUCCESS)
        fail_case("%s gave %d: %s", what, status, vxlGetLastError());
}

void *require_object(void *object)
{
    require_success(vxGetStatus(object), "creating an object");
    return object;
}

TCase *add_case(Suite *suite, const char *name)
{
    TCase *tests = tcase_create(name);
    suite_add_tcase(suite, tests);
    return tests;
}

/* Failures that say how to replay their case. */
#ifndef VXL_CONFORMANCE_REPORT_H
#define VXL_CONFORMANCE_REPORT_H

#include <check.h>

#include "conformance/harness/scene.h"

/* Without a scene, replay is only a name. Check's own assertions would replace it as the place that
 * a crash is blamed on. */
void report_case(const char *replay, const struct scene *scene);

/* Prints the case, and ends the test. */
[[noreturn, gnu::format(printf, 1, 2)]] void fail_case(const char *format, ...);

void require_success(vx_status status, const char *what);
/* Returns the object. */
void *require_object(void *object);

TCase *add_case(Suite *suite, const char *name);

#define REQUIRE(call) require_success(call, #call)

#endif

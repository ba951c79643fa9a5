/* Just past each limit there is a refusal, and just below it a right result. */
#ifndef VXL_CONFORMANCE_LIMITS_SUITE_H
#define VXL_CONFORMANCE_LIMITS_SUITE_H

#include "conformance/framework/framework.h"
#include "conformance/switch.h"

void add_count_tests(TCase *tests);
void add_extreme_tests(TCase *tests);
void add_large_tests(TCase *tests);

#endif

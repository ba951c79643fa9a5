#include "conformance/limits/suite.h"

Suite *test_suite(void)
{
    Suite *suite = suite_create("limits");
    add_count_tests(add_cpu_case(suite, "counts"));
    add_extreme_tests(add_cpu_case(suite, "extremes"));
    add_large_tests(add_cpu_case(suite, "large"));
    return suite;
}

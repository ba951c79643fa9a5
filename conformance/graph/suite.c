#include "conformance/graph/graph.h"

Suite *test_suite(void)
{
    Suite *suite = suite_create("graph");
    if (is_wanted("cpu")) {
        add_refusal_tests(add_cpu_case(suite, "refusals"));
        add_verifier_tests(add_cpu_case(suite, "verifier"));
        add_handle_tests(add_cpu_case(suite, "handles"));
        add_planner_tests(add_cpu_case(suite, "planner"));
        add_shortcut_tests(add_cpu_case(suite, "shortcuts"));
    }
    for (int i = 0; i < TARGET_COUNT; i++) {
        if (!is_wanted(TARGETS[i]))
            continue;
        TCase *tests = add_case(suite, TARGETS[i]);
        tcase_add_checked_fixture(tests, nullptr, finish);
        add_case_tests(tests, i);
        add_geometry_tests(tests, i);
        add_observing_tests(tests, i);
    }
    return suite;
}

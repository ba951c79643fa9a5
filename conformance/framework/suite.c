#include "conformance/framework/framework.h"

Suite *test_suite(void)
{
    static add_tests_f *const parts[] = {
        add_callback_tests, add_delay_tests,      add_immediate_tests,
        add_kernel_tests,   add_module_tests,     add_rebinding_tests,
        add_replica_tests,  add_scheduling_tests, add_user_node_tests,
    };
    Suite *suite = suite_create("framework");
    TCase *anywhere = add_case(suite, "anywhere"), *cpu = add_cpu_case(suite, "cpu");
    tcase_add_checked_fixture(anywhere, forget_calls, finish);
    tcase_add_checked_fixture(cpu, forget_calls, nullptr);
    for (size_t i = 0; i < sizeof parts / sizeof parts[0]; i++)
        parts[i](anywhere, cpu);
    return suite;
}

#include <stdlib.h>

#include "conformance/suite.h"

/* LeakSanitizer can crash on the thread-local storage of a library that was loaded at run time, as
 * the GPU targets' are. A suite may define its own options. */
__attribute__((weak, visibility("default"))) const char *__asan_default_options(void)
{
    return "intercept_tls_get_addr=0";
}

int main(void)
{
    /* Check's timeout is there to end a hang. Emulators and sanitizers need far more than its 4 s.
     */
    setenv("CK_DEFAULT_TIMEOUT", "900", 0);
    SRunner *runner = srunner_create(test_suite());
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

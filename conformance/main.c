#include <stdlib.h>

#include "conformance/suite.h"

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

add_library(vxlite_harness STATIC campaign.c data.c fill.c held.c held_image.c print.c report.c
                                  structure.c trial.c)
target_link_libraries(vxlite_harness PUBLIC vxlite_reference vxlite_test_main)

vxlite_test_on_targets(harness SOURCES harness.c LIBRARIES vxlite_harness)

find_program(VXLITE_OCLGRIND oclgrind)
if(VXLITE_OCLGRIND AND VXL_HAVE_OPENCL AND NOT CMAKE_CROSSCOMPILING AND NOT VXLITE_SANITIZE)
  add_test(NAME harness_oclgrind
           COMMAND ${VXLITE_OCLGRIND} --data-races --check-api $<TARGET_FILE:test_harness>)
  set(environment VXLITE_TEST_TARGETS=opencl VXLITE_TEST_EMULATED=1 VXLITE_TEST_FULL=0
                  VXLITE_TEST_REQUIRE_GPU=1 VXLITE_CACHE_DIR=${PROJECT_BINARY_DIR}/cache)
  # Oclgrind's reports do not change the exit status.
  set_tests_properties(harness_oclgrind PROPERTIES
    LABELS oclgrind
    ENVIRONMENT "${environment}"
    FAIL_REGULAR_EXPRESSION "Kernel:;Oclgrind - ;OCLGRIND FATAL")
else()
  message(STATUS "vxlite: the test harness_oclgrind is left out")
endif()

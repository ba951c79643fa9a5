add_library(vxlite_harness STATIC campaign.c data.c fill.c held.c held_image.c planes.c print.c
                                  report.c shape.c structure.c trial.c)
target_link_libraries(vxlite_harness PUBLIC vxlite_reference vxlite_test_main)

vxlite_test_on_targets(harness SHARDS 4 SOURCES harness.c checksums.c many.c LIBRARIES vxlite_harness)
if(NOT CMAKE_CROSSCOMPILING)
  vxlite_register_on(cpu harness_graphs test_harness VXLITE_TEST_GRAPHS=500)
endif()

# The oclgrind command preloads its runtime, which a library that opens the ICD loader would miss.
find_file(VXLITE_OCLGRIND liboclgrind-rt-icd.so PATH_SUFFIXES lib/oclgrind lib lib64)
if(VXLITE_OCLGRIND AND VXL_HAVE_OPENCL AND NOT CMAKE_CROSSCOMPILING AND NOT VXLITE_SANITIZE)
  add_test(NAME harness_oclgrind COMMAND test_harness)
  set(environment OCL_ICD_VENDORS=${VXLITE_OCLGRIND} OCLGRIND_DATA_RACES=1 OCLGRIND_CHECK_API=1
                  VXLITE_OPENCL_DEVICE=Oclgrind VXLITE_CACHE_DIR=${PROJECT_BINARY_DIR}/cache
                  VXLITE_TEST_TARGETS=opencl VXLITE_TEST_EMULATED=1 VXLITE_TEST_FULL=0
                  VXLITE_TEST_REQUIRE_GPU=1)
  # Oclgrind's reports do not change the exit status, so the output may hold nothing but the
  # summary and its compiler's counts of warnings.
  set_tests_properties(harness_oclgrind PROPERTIES
    LABELS oclgrind
    COST 200
    ENVIRONMENT "${environment}"
    PASS_REGULAR_EXPRESSION "^Running [^\n]*\n([0-9]+ warnings? generated.\n)*opencl: [^\n]*\n100%[^\n]*\n$")
else()
  message(STATUS "vxlite: the test harness_oclgrind is left out")
endif()

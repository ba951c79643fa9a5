file(GLOB sources CONFIGURE_DEPENDS *.c)
vxlite_test(harness SOURCES ${sources} LIBRARIES vxlite_reference)
set_property(TEST harness APPEND PROPERTY ENVIRONMENT VXLITE_TEST_TARGETS=cpu)
set_property(TEST harness APPEND PROPERTY LABELS cpu)
if(CMAKE_CROSSCOMPILING)
  set_property(TEST harness APPEND PROPERTY ENVIRONMENT VXLITE_TEST_EMULATED=1)
  return()
endif()

foreach(target opencl cuda)
  add_test(NAME harness_${target} COMMAND test_harness)
  set_tests_properties(harness_${target} PROPERTIES
    LABELS ${target}
    SKIP_REGULAR_EXPRESSION "Skipped: the tests on"
    ENVIRONMENT "VXLITE_TEST_TARGETS=${target};VXLITE_CACHE_DIR=${PROJECT_BINARY_DIR}/cache")
endforeach()
if(VXL_HAVE_CUDA)
  vxlite_use_standin(harness_cuda)
endif()

# An emulator would take minutes.
if(NOT CMAKE_CROSSCOMPILING)
  vxlite_test(limits SOURCES suite.c counts.c extremes.c large.c ../graph/fixture.c
              LIBRARIES vxlite_harness)
  target_compile_definitions(test_limits PRIVATE SANITIZED=${sanitized})
endif()

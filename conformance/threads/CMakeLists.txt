vxlite_test(threads SOURCES suite.c sharing.c resting.c forks.c ../graph/fixture.c
            ../framework/fixture.c LIBRARIES vxlite_harness)
target_compile_definitions(test_threads PRIVATE SANITIZED=${sanitized})
if(CMAKE_CROSSCOMPILING)
  # An emulator has threads and locks of its own.
  set_property(TEST threads APPEND PROPERTY ENVIRONMENT CK_RUN_CASE=sharing)
endif()

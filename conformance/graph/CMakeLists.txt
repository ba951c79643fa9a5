vxlite_test_on_targets(graph LIBRARIES vxlite_harness
  SOURCES suite.c fixture.c cases.c geometry.c handles.c observing.c planner.c refusals.c shortcuts.c verifier.c)
target_compile_definitions(test_graph PRIVATE VXL_SANITIZE="${VXLITE_SANITIZE}")

# It stands in for malloc, as the sanitizers do.
if(VXLITE_SANITIZE)
  message(STATUS "vxlite: the test allocations is left out under sanitizers")
else()
  vxlite_test(allocations SOURCES allocations.c fixture.c LIBRARIES vxlite_harness)
  set_property(TEST allocations APPEND PROPERTY LABELS cpu)
endif()

# The stand-in fills what it allocates, and stereo at its largest asks for gigabytes.
if(NOT CMAKE_CROSSCOMPILING)
  set_property(TEST graph_cuda APPEND PROPERTY ENVIRONMENT STANDIN_MEMORY_MB=1024)
endif()

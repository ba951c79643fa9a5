if(PKG_CONFIG_FOUND)
  pkg_check_modules(CHECK IMPORTED_TARGET check)
endif()
if(NOT CHECK_FOUND)
  message(STATUS "vxlite: Check is not installed, so the tests are left out")
  return()
endif()

add_library(vxlite_test_main STATIC main.c)
target_include_directories(vxlite_test_main PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(vxlite_test_main PUBLIC PkgConfig::CHECK Threads::Threads m)
target_compile_definitions(vxlite_test_main PUBLIC VXL_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                   VXL_BINARY_DIR="${PROJECT_BINARY_DIR}")
# Check's own macros end in ##__VA_ARGS__.
target_compile_options(vxlite_test_main PUBLIC
                       $<$<C_COMPILER_ID:Clang>:-Wno-gnu-zero-variadic-macro-arguments>)

# vxlite_test(NAME SOURCES file... [LIBRARIES target...]) builds test_NAME from sources that define
# test_suite(), and registers it. The libraries default to the shared vxlite.
function(vxlite_test name)
  cmake_parse_arguments(ARG "" "" "SOURCES;LIBRARIES" ${ARGN})
  if(NOT ARG_LIBRARIES)
    set(ARG_LIBRARIES vxlite)
  endif()
  add_executable(test_${name} ${ARG_SOURCES})
  target_link_libraries(test_${name} PRIVATE vxlite_test_main ${ARG_LIBRARIES})
  add_test(NAME ${name} COMMAND test_${name})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT VXLITE_CACHE_DIR=${PROJECT_BINARY_DIR}/cache)
endfunction()

include(standin.cmake)

# As vxlite_test, for a program that reads VXLITE_TEST_TARGETS. It registers NAME for the CPU,
# NAME_opencl and NAME_cuda, each with its target as a label.
function(vxlite_test_on_targets name)
  vxlite_test(${name} ${ARGN})
  set_property(TEST ${name} APPEND PROPERTY ENVIRONMENT VXLITE_TEST_TARGETS=cpu)
  set_property(TEST ${name} APPEND PROPERTY LABELS cpu)
  if(CMAKE_CROSSCOMPILING)
    set_property(TEST ${name} APPEND PROPERTY ENVIRONMENT VXLITE_TEST_EMULATED=1)
    return()
  endif()
  foreach(target opencl cuda)
    add_test(NAME ${name}_${target} COMMAND test_${name})
    set_tests_properties(${name}_${target} PROPERTIES
      LABELS ${target}
      SKIP_REGULAR_EXPRESSION "Skipped: the tests on.*Failures: 0, Errors: 0"
      ENVIRONMENT "VXLITE_TEST_TARGETS=${target};VXLITE_CACHE_DIR=${PROJECT_BINARY_DIR}/cache")
  endforeach()
  if(VXL_HAVE_CUDA)
    vxlite_use_standin(${name}_cuda)
  endif()
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
  get_filename_component(directory ${suite} DIRECTORY)
  add_subdirectory(${directory})
endforeach()

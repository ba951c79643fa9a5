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

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
  get_filename_component(directory ${suite} DIRECTORY)
  add_subdirectory(${directory})
endforeach()

# Each public header, included alone and twice, under the strictest warnings that users set.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/include
     ${PROJECT_SOURCE_DIR}/include/*.h)
set(sources "")
foreach(header IN LISTS headers)
  string(MAKE_C_IDENTIFIER ${header} source)
  file(CONFIGURE OUTPUT ${source} CONTENT "#include <${header}>\n#include <${header}>\n")
  list(APPEND sources ${source})
endforeach()

function(vxlite_test_headers language standard)
  add_test(NAME headers_${standard}
    COMMAND ${CMAKE_C_COMPILER} -fsyntax-only -std=${standard} -pedantic-errors -Werror -Wall -Wextra
            -Wundef -Wshadow -Wconversion -Wredundant-decls ${ARGN} -I${PROJECT_SOURCE_DIR}/include
            -x ${language} ${sources})
endfunction()
vxlite_test_headers(c c99 -Wstrict-prototypes)
if(NOT CMAKE_CROSSCOMPILING)
  vxlite_test_headers(c++ c++11)
  vxlite_test_headers(c++ c++23)
endif()

function(vxlite_test_exports library needed)
  add_test(NAME exports_${library}
    COMMAND ${CMAKE_COMMAND} -DLIBRARY=$<TARGET_FILE:${library}> "-DHEADERS=${ARGN}"
            "-DNEEDED=${needed}" -DNM=${CMAKE_NM} -DOBJDUMP=${CMAKE_OBJDUMP}
            -P ${CMAKE_CURRENT_SOURCE_DIR}/exports.cmake
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/include)
endfunction()
if(VXLITE_SANITIZE)
  message(STATUS "vxlite: the tests of exports are left out under sanitizers")
  return()
endif()
list(REMOVE_ITEM headers vxlite/vxlite_yaml.h)
vxlite_test_exports(vxlite "c|m|pthread|dl" ${headers})
if(TARGET vxlite_yaml)
  vxlite_test_exports(vxlite_yaml "c|m|vxlite|yaml-0" vxlite/vxlite_yaml.h)
endif()

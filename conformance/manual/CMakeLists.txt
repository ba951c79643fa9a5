if(NOT VXLITE_RUNNER OR NOT VXLITE_EXAMPLES OR CMAKE_CROSSCOMPILING)
  return()
endif()

vxlite_test(manual SOURCES manual.c ../runner/footage.c ../runner/scratch.c)
add_dependencies(test_manual vxlite_command)
# A program that links a library with sanitizers needs them too.
set(compiler ${CMAKE_C_COMPILER} -std=c23 -Wall -Wextra -Werror -Wno-missing-field-initializers)
if(VXLITE_SANITIZE)
  list(APPEND compiler -fsanitize=${VXLITE_SANITIZE})
endif()
list(JOIN compiler " " compiler)
target_compile_definitions(test_manual PRIVATE "VXL_COMPILER=\"${compiler}\"")

file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/*.h)
set(libraries vxlite_harness)
if(TARGET vxlite_yaml)
  list(APPEND libraries vxlite_yaml)
else()
  list(FILTER headers EXCLUDE REGEX "vxlite_yaml.h$")
endif()
add_custom_command(OUTPUT entries.c VERBATIM
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/entries.c "-DHEADERS=${headers}"
          -P ${CMAKE_CURRENT_SOURCE_DIR}/entries.cmake
  DEPENDS entries.cmake ${headers})
vxlite_test(misuse SOURCES misuse.c arguments.c world.c values.c entries.c LIBRARIES ${libraries})
target_compile_definitions(test_misuse PRIVATE HAS_LOADER=$<TARGET_EXISTS:vxlite_yaml>)

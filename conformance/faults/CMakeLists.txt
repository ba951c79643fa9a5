# The program has the library's own objects, so that the linker can route their calls through it.
set(sources suite.c injection.c objects.c graphs.c ${objects})
set(libraries vxlite_harness ${CMAKE_DL_LIBS})
if(TARGET vxlite_yaml)
  list(APPEND sources examples.c $<TARGET_OBJECTS:vxlite_yaml_objects>)
  list(APPEND libraries vxlite_yaml_static)
endif()
vxlite_test(allocation_failures SOURCES ${sources} LIBRARIES ${libraries})
target_compile_definitions(test_allocation_failures PRIVATE
                           SANITIZED=${sanitized} HAS_LOADER=$<TARGET_EXISTS:vxlite_yaml>)
target_link_options(test_allocation_failures PRIVATE LINKER:--wrap=pthread_create)
if(VXLITE_SANITIZE)
  target_link_options(test_allocation_failures PRIVATE
    LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=aligned_alloc,--wrap=free)
endif()
if(CMAKE_CROSSCOMPILING)
  set_property(TEST allocation_failures APPEND PROPERTY ENVIRONMENT CK_RUN_CASE=objects)
endif()

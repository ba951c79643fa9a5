if(NOT VXL_HAVE_OPENCL AND NOT VXL_HAVE_CUDA)
  return()
endif()

# Run without ctest, test_backends uses the machine's own CUDA driver.
vxlite_test(backends LIBRARIES vxlite_static
            SOURCES harness.c images.c devices.c transfers.c kernels.c cache.c graphs.c zero_copy.c)
vxlite_test(backends_missing LIBRARIES vxlite_static SOURCES missing.c)

foreach(NAME OPENCL CUDA)
  string(TOLOWER ${NAME} name)
  if(VXL_HAVE_${NAME})
    target_sources(test_backends PRIVATE ${name}.c)
    target_link_libraries(test_backends PRIVATE vxlite_${name}_headers)
    target_compile_definitions(test_backends PRIVATE VXL_HAVE_${NAME}
                               ${NAME}_REQUIRED=$<STREQUAL:$<UPPER_CASE:${VXLITE_${NAME}}>,ON>)
    target_compile_definitions(test_backends_missing PRIVATE VXL_HAVE_${NAME})
  endif()
endforeach()
if(VXL_HAVE_CUDA)
  target_sources(test_backends PRIVATE standin.c)
  target_compile_definitions(test_backends PRIVATE HAVE_REAL_NVRTC=$<BOOL:${VXLITE_NVRTC_LIBRARY}>)
  vxlite_use_standin(backends)
  if(VXLITE_RUNNER)
    vxlite_test(device_failures SOURCES failures.c LIBRARIES vxlite_yaml vxlite ${CMAKE_DL_LIBS})
    vxlite_use_standin(device_failures)
  endif()
endif()

# Empty files, found before any real runtime: DT_RPATH comes before LD_LIBRARY_PATH.
set(absent ${CMAKE_CURRENT_BINARY_DIR}/absent)
file(WRITE ${absent}/libOpenCL.so.1 "")
file(WRITE ${absent}/libcuda.so.1 "")
set_target_properties(test_backends_missing PROPERTIES BUILD_RPATH ${absent})
target_link_options(test_backends_missing PRIVATE LINKER:--disable-new-dtags)

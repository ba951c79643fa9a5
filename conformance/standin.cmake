# vxlite_use_standin(TEST_NAME) makes a registered test's cuda target run on the stand-in driver.
# It is for builds where VXL_HAVE_CUDA is true. Call it after setting the test's own ENVIRONMENT.
set(VXLITE_STANDIN_DIR ${PROJECT_BINARY_DIR}/standin)

function(vxlite_use_standin name)
  set(path ${VXLITE_STANDIN_DIR})
  if(NOT "$ENV{LD_LIBRARY_PATH}" STREQUAL "")
    string(APPEND path ":$ENV{LD_LIBRARY_PATH}")
  endif()
  set_property(TEST ${name} APPEND PROPERTY ENVIRONMENT LD_LIBRARY_PATH=${path})
  set_property(TEST ${name} APPEND PROPERTY LABELS standin)
endfunction()

if(VXL_HAVE_CUDA)
  find_library(VXLITE_NVRTC_LIBRARY NAMES libnvrtc.so.13 libnvrtc.so.12 NAMES_PER_DIR
               HINTS ${VXLITE_NVRTC_H_DIR}/..
               PATH_SUFFIXES lib64 lib lib/${CMAKE_LIBRARY_ARCHITECTURE} NO_CMAKE_FIND_ROOT_PATH)
endif()

# A sanitizer's own memory is not flat, and an emulator's threads are not the program's.
if(NOT VXLITE_SANITIZE AND NOT CMAKE_CROSSCOMPILING)
  vxlite_test(soak SOURCES soak.c ../graph/fixture.c LIBRARIES vxlite_harness)
endif()

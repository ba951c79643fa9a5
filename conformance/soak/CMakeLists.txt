# A sanitizer's own memory is not flat, and an emulator's threads are not the program's.
if(NOT VXLITE_SANITIZE AND NOT CMAKE_CROSSCOMPILING)
  vxlite_test(soak SOURCES soak.c ../graph/fixture.c LIBRARIES vxlite_harness)
  # Blocks in malloc's caches count as in use, and those go on filling for a long time.
  set_property(TEST soak APPEND PROPERTY ENVIRONMENT GLIBC_TUNABLES=glibc.malloc.tcache_count=0)
endif()

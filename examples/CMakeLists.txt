# They also build on their own, against an installed vxlite:
#   cmake -S examples -B out -DCMAKE_PREFIX_PATH=PREFIX && cmake --build out
cmake_minimum_required(VERSION 4.4)
project(vxlite_examples LANGUAGES C)

set(CMAKE_C_STANDARD 23)
if(NOT TARGET vxlite::vxlite)
  find_package(vxlite REQUIRED COMPONENTS yaml)
endif()
find_package(PkgConfig REQUIRED)
pkg_check_modules(PNG REQUIRED IMPORTED_TARGET libpng)

foreach(example harris stereo tracker user_kernel)
  add_executable(example_${example} ${example}.c png_file.c)
  target_link_libraries(example_${example} PRIVATE vxlite::vxlite PkgConfig::PNG)
endforeach()

add_executable(example_load_graph load_graph.c png_file.c)
target_link_libraries(example_load_graph PRIVATE vxlite::yaml PkgConfig::PNG)

add_executable(example_stream stream.c)
target_link_libraries(example_stream PRIVATE vxlite::vxlite)
